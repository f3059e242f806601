//! Synthesises the layers of a place's music from its keynote and scale, and the jingles. All are mono samples from -1 to 1, at the
//! sample rate of the other sounds.

use std::f32::consts::TAU;

use glam::Vec2;
use menagerie_game::{Dice, Look};
use monster_definition::{MonsterDefinition, Role};
use monster_view::sound::SAMPLE_RATE;

/// The number of samples in a second.
const RATE: f32 = SAMPLE_RATE as f32;
/// The root of each bar's harmony, as a degree of the scale. Degree 0 is the keynote.
const BAR_ROOTS: [usize; 8] = [0, 0, 5, 4, 0, 3, 1, 4];
const BEAT_SECONDS: f32 = 0.28;
const BEATS_PER_BAR: usize = 8;
const BEATS: usize = BAR_ROOTS.len() * BEATS_PER_BAR;
/// The melody repeats after this many beats.
const MOTIF_BEATS: usize = 16;
/// The notes that the melody chooses from, in degrees above the bar's root.
const MELODY_DEGREES: [usize; 5] = [0, 2, 4, 7, 3];
/// The beats of each bar on which a battle's drum sounds.
const DRUM_BEATS: [usize; 3] = [0, 3, 6];
/// A note rises to its full loudness over this many samples, so that it does not click.
const ATTACK_SAMPLES: f32 = 90.0;

/// The factor on all the layers together, with the music at its loudest.
pub const LOUDEST: f32 = 0.22;

/// A short phrase that marks an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jingle {
    /// Something has been found.
    Find,
    /// A level has been gained.
    Level,
    Rest,
    Victory,
    Defeat,
    Alarm,
    /// Dice are being rolled.
    Rattle,
}

/// How tense a place is. The music has a layer for each, and plays those up to the present one together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tension {
    /// Slow bells over a drone.
    Calm,
    /// A foe is hunting or fighting. It adds a bass and a soft drum.
    Danger,
    /// A boss or an elite is fighting. It adds horns.
    Boss,
    /// That boss is in a later phase. It adds running notes and more drums.
    Climax,
}

impl Tension {
    pub const ALL: [Self; 4] = [Self::Calm, Self::Danger, Self::Boss, Self::Climax];

    /// Gives the tension of a fight with one monster, which is in this phase.
    pub fn of_fight_with(monster: &MonsterDefinition, phase: usize) -> Self {
        match (monster.role, phase) {
            (Role::Elite | Role::Boss | Role::PartyBoss, 0) => Self::Boss,
            (Role::Elite | Role::Boss | Role::PartyBoss, _) => Self::Climax,
            _ => Self::Danger,
        }
    }
}

/// Gives the loop that a tension adds to a place's music. All of them are equally long.
///
/// The drums are soft, since the blows keep no time with them.
pub fn layer(look: &Look, tension: Tension) -> Vec<f32> {
    let octave = look.scale.len();
    let motif = compose_motif(look);
    let mut track = Track::silent(BEAT_SECONDS * BEATS as f32);
    for beat in 0..BEATS {
        let root = BAR_ROOTS[beat / BEATS_PER_BAR];
        let beat_of_bar = beat % BEATS_PER_BAR;
        let mut play = |after_beats: f32, degree: usize, beats: f32, loudness: f32, brightness: f32| {
            let note =
                StruckNote { seconds: beats * BEAT_SECONDS, hertz: hertz_of(look, degree), loudness, brightness };
            track.add_note((beat as f32 + after_beats) * BEAT_SECONDS, note);
        };
        match tension {
            Tension::Calm => {
                if beat_of_bar == 0 {
                    play(0.0, root, 12.0, 0.13, 0.25);
                    play(0.0, root + 4, 12.0, 0.11, 0.25);
                }
                if let Some(above_root) = motif[beat % MOTIF_BEATS] {
                    play(0.0, root + above_root + 2 * octave, 5.0, 0.1, 0.3);
                }
            }
            Tension::Danger => play(0.0, root, 0.9, if beat % 2 == 0 { 0.17 } else { 0.1 }, 1.0),
            Tension::Boss if DRUM_BEATS.contains(&beat_of_bar) => {
                for above_root in [0, 2, 4] {
                    play(0.0, root + above_root + octave, 2.6, 0.06, 1.0);
                }
            }
            Tension::Boss => {}
            Tension::Climax => {
                for half in 0..2 {
                    play(half as f32 / 2.0, root + [0, 4, 2, 7][(beat * 2 + half) % 4] + 2 * octave, 0.7, 0.07, 0.8);
                }
            }
        }
        let has_drum = DRUM_BEATS.contains(&beat_of_bar);
        if (tension == Tension::Danger && has_drum) || (tension == Tension::Climax && !has_drum) {
            track.add_drum(beat as f32 * BEAT_SECONDS, if has_drum { 0.28 } else { 0.16 });
        }
    }
    track.finish()
}

/// Gives the samples of a jingle, which is played once.
pub fn jingle(kind: Jingle) -> Vec<f32> {
    // The pitches are in semitones above 440 Hz.
    let (beat_seconds, pitches): (f32, &[i32]) = match kind {
        Jingle::Find => (0.08, &[12, 19]),
        Jingle::Level => (0.1, &[0, 4, 7, 12, 16, 19]),
        Jingle::Rest => (0.2, &[7, 12, 14, 19]),
        Jingle::Victory => (0.12, &[0, 7, 12]),
        Jingle::Defeat => (0.32, &[0, -1, -5, -12]),
        Jingle::Alarm => (0.07, &[-12, -11]),
        Jingle::Rattle => (0.055, &[17, 11, 20, 14, 9, 16]),
    };
    let seconds = if kind == Jingle::Rattle { 0.03 } else { 0.7 };
    let mut track = Track::silent(beat_seconds * pitches.len() as f32 + 0.7);
    for (beat, &semitones) in pitches.iter().enumerate() {
        let hertz = 440.0 * (semitones as f32 / 12.0).exp2();
        track.add_note(beat as f32 * beat_seconds, StruckNote { seconds, hertz, loudness: 0.3, brightness: 0.4 });
    }
    track.finish()
}

/// Gives the melody's note on each beat, in degrees above the bar's root, or `None` for a rest.
fn compose_motif(look: &Look) -> [Option<usize>; MOTIF_BEATS] {
    let mut dice = Dice::new(u64::from(look.keynote));
    // A roll beyond the list of degrees is a rest.
    std::array::from_fn(|beat| {
        let roll = if beat % BEATS_PER_BAR == 0 { 0 } else { dice.roll(0..=11) };
        MELODY_DEGREES.get(roll as usize).copied()
    })
}

/// Gives the frequency of a degree of the scale. Degrees beyond the scale's end go on into higher octaves.
fn hertz_of(look: &Look, degree: usize) -> f32 {
    let octaves = degree / look.scale.len();
    let semitones = look.scale[degree % look.scale.len()] as usize + 12 * octaves;
    look.keynote as f32 * (semitones as f32 / 12.0).exp2()
}

/// A note that starts sharply and dies away.
#[derive(Clone, Copy)]
struct StruckNote {
    seconds: f32,
    hertz: f32,
    /// The amplitude at its start, from 0 to 1.
    loudness: f32,
    /// The strength of its overtones, from 0 for a pure tone to 1.
    brightness: f32,
}

/// Samples that sounds are mixed into. A sound that runs past the end wraps round, so a loop has no seam.
struct Track {
    samples: Vec<f32>,
}

impl Track {
    fn silent(seconds: f32) -> Self {
        Self { samples: vec![0.0; (seconds * RATE) as usize] }
    }

    fn add_note(&mut self, start_seconds: f32, note: StruckNote) {
        let first = (start_seconds * RATE) as usize;
        let length = (note.seconds * RATE) as usize;
        // Turning a unit vector gives each sample's sine and cosine far more cheaply than calling `sin` does.
        let turn_per_sample = Vec2::from_angle(note.hertz * TAU / RATE);
        let mut phase = Vec2::X;
        for index in 0..length {
            let Vec2 { x: cos, y: sin } = phase;
            let remaining = 1.0 - index as f32 / length as f32;
            let attack = (index as f32 / ATTACK_SAMPLES).min(1.0);
            let envelope = note.loudness * remaining * remaining * attack;
            // This is sin 2x + ½ sin 3x.
            let overtones = 2.0 * cos * sin + 0.5 * sin * (3.0 - 4.0 * sin * sin);
            self.mix(first + index, envelope * (sin + overtones * note.brightness * remaining));
            phase = turn_per_sample.rotate(phase);
        }
    }

    /// Adds a thump, which is 13 cycles of a sine whose pitch falls.
    fn add_drum(&mut self, start_seconds: f32, loudness: f32) {
        let first = (start_seconds * RATE) as usize;
        let length = (0.22 * RATE) as usize;
        for index in 0..length {
            let progress = index as f32 / length as f32;
            let envelope = loudness * (1.0 - progress).powi(3);
            self.mix(first + index, envelope * (progress.sqrt() * 13.0 * TAU).sin());
        }
    }

    fn mix(&mut self, index: usize, sample: f32) {
        let wrapped = index % self.samples.len();
        self.samples[wrapped] += sample;
    }

    /// Gives the samples, with their peaks rounded off so that none passes ±1.
    fn finish(self) -> Vec<f32> {
        self.samples.into_iter().map(|sample| sample / (1.0 + sample.abs())).collect()
    }
}
