//! Music, made from a zone's keynote and scale. Mono samples, at the rate of the other sounds.

use std::f32::consts::TAU;

use menagerie_game::{Dice, Look};
use monster_view::sound::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// The degree of the scale that each bar's harmony stands on.
const BARS: [usize; 8] = [0, 0, 5, 4, 0, 3, 1, 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jingle {
    Find,
    Level,
    Rest,
    Victory,
    Defeat,
    Alarm,
    /// Of dice.
    Rattle,
}

struct Track(Vec<f32>);

impl Track {
    /// A struck note that dies away. Its tail wraps round, so a loop has no seam.
    fn note(&mut self, at: f32, seconds: f32, hertz: f32, loudness: f32, brightness: f32) {
        let (first, length, turn) =
            ((at * RATE) as usize, (seconds * RATE) as usize, glam::Vec2::from_angle(hertz * TAU / RATE));
        let (mut phase, whole) = (glam::Vec2::X, self.0.len());
        for index in 0..length {
            let left = 1.0 - index as f32 / length as f32;
            let overtones = 2.0 * phase.x * phase.y + 0.5 * phase.y * (3.0 - 4.0 * phase.y * phase.y);
            self.0[(first + index) % whole] +=
                loudness * left * left * (index as f32 / 90.0).min(1.0) * (phase.y + overtones * brightness * left);
            phase = turn.rotate(phase);
        }
    }

    fn drum(&mut self, at: f32, loudness: f32) {
        let (first, length, whole) = ((at * RATE) as usize, (0.22 * RATE) as usize, self.0.len());
        for index in 0..length {
            let through = index as f32 / length as f32;
            self.0[(first + index) % whole] += loudness * (1.0 - through).powi(3) * (through.sqrt() * 13.0 * TAU).sin();
        }
    }

    fn finish(self) -> Vec<f32> {
        self.0.into_iter().map(|it| it / (1.0 + it.abs())).collect()
    }
}

/// A loop: slow bells over a drone, or for a battle, the same harmony over a drum. The drum is soft and the blows
/// keep no time with it.
pub fn tune(look: &Look, is_battle: bool) -> Vec<f32> {
    let hertz = |degree: usize| {
        let semitones = look.scale[degree % look.scale.len()] as usize + 12 * (degree / look.scale.len());
        look.keynote as f32 * (semitones as f32 / 12.0).exp2()
    };
    let (step, mut dice) =
        (if is_battle { 0.21 } else { 0.42 }, Dice::new(u64::from(look.keynote) + u64::from(is_battle)));
    let (mut track, octave) = (Track(vec![0.0; (step * 64.0 * RATE) as usize]), look.scale.len());
    let motif: [u32; 16] =
        std::array::from_fn(|it| if it % 8 == 0 { 0 } else { dice.roll(0..=if is_battle { 6 } else { 10 }) });
    for beat in 0..64 {
        let (at, root) = (beat as f32 * step, BARS[beat / 8]);
        if beat % 8 == 0 {
            [0, 4].into_iter().for_each(|it| track.note(at, step * 11.0, hertz(root + it), 0.16, 0.25));
        }
        if let Some(&above) = [0, 2, 4, 7, 3].get(motif[beat % 16] as usize) {
            track.note(at, step * 4.0, hertz(root + above + octave) * 2.0, 0.11, if is_battle { 0.7 } else { 0.3 });
        }
        if is_battle {
            track.note(at, step, hertz(root), if beat % 2 == 0 { 0.2 } else { 0.1 }, 1.0);
            [0, 3, 6].into_iter().filter(|&it| beat % 8 == it).for_each(|_| track.drum(at, 0.35));
        }
    }
    track.finish()
}

pub fn jingle(kind: Jingle) -> Vec<f32> {
    let (step, semitones): (f32, &[i32]) = match kind {
        Jingle::Find => (0.08, &[12, 19]),
        Jingle::Level => (0.1, &[0, 4, 7, 12, 16, 19]),
        Jingle::Rest => (0.2, &[7, 12, 14, 19]),
        Jingle::Victory => (0.12, &[0, 7, 12]),
        Jingle::Defeat => (0.32, &[0, -1, -5, -12]),
        Jingle::Alarm => (0.07, &[-12, -11]),
        Jingle::Rattle => (0.055, &[17, 11, 20, 14, 9, 16]),
    };
    let mut track = Track(vec![0.0; ((step * semitones.len() as f32 + 0.7) * RATE) as usize]);
    for (number, &semitone) in semitones.iter().enumerate() {
        track.note(
            number as f32 * step,
            if kind == Jingle::Rattle { 0.03 } else { 0.7 },
            440.0 * (semitone as f32 / 12.0).exp2(),
            0.3,
            0.4,
        );
    }
    track.finish()
}
