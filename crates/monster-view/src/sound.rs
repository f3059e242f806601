//! Synthesised sound for each cue, and where it lies between the ears. Playing it is the caller's job.

use std::f32::consts::TAU;

use monster_render::Camera;

use crate::{Cue, CueKind};

pub const SAMPLE_RATE: u32 = 22_050;
/// The most sounds to play at once.
pub const VOICES: usize = 8;

/// One strand of a sound. Its pitch glides, and a filter that follows the pitch colours its noise.
struct Strand {
    seconds: f32,
    /// The share of its length over which it swells.
    swell: f32,
    hertz: [f32; 2],
    tone: f32,
    /// A buzz with a tremor, as of a throat.
    growl: f32,
    noise: f32,
}

const fn strand(seconds: f32, swell: f32, hertz: [f32; 2], [tone, growl, noise]: [f32; 3]) -> Strand {
    Strand { seconds, swell, hertz, tone, growl, noise }
}

fn strands(kind: CueKind) -> Vec<Strand> {
    let bell = |seconds: f32, hertz: f32, loudness: f32| strand(seconds, 0.004, [hertz; 2], [loudness, 0.0, 0.0]);
    match kind {
        CueKind::Telegraph => vec![strand(0.42, 0.6, [80.0, 150.0], [0.3, 0.6, 0.2]), bell(0.3, 1760.0, 0.08)],
        CueKind::Swing => vec![strand(0.2, 0.35, [2600.0, 500.0], [0.0, 0.0, 0.9])],
        CueKind::Contact => vec![
            strand(0.2, 0.02, [150.0, 45.0], [1.0, 0.0, 0.3]),
            strand(0.07, 0.02, [3000.0, 900.0], [0.0, 0.0, 0.9]),
        ],
        CueKind::Parry => vec![
            bell(0.6, 1180.0, 0.4),
            bell(0.45, 1910.0, 0.3),
            bell(0.3, 3070.0, 0.2),
            strand(0.04, 0.02, [5000.0; 2], [0.0, 0.0, 0.6]),
        ],
        CueKind::Stagger => vec![strand(0.4, 0.08, [240.0, 110.0], [0.3, 0.6, 0.15])],
        CueKind::Death => vec![
            strand(1.2, 0.08, [170.0, 38.0], [0.4, 0.6, 0.3]),
            strand(1.1, 0.5, [700.0, 1500.0], [0.05, 0.0, 0.08]),
        ],
    }
}

/// Mono samples from -1 to 1, at [`SAMPLE_RATE`].
pub fn synthesise(kind: CueKind) -> Vec<f32> {
    let (mut samples, rate) = (Vec::new(), SAMPLE_RATE as f32);
    for it in strands(kind) {
        let length = (it.seconds * rate) as usize;
        samples.resize(samples.len().max(length), 0.0);
        let (mut phase, mut random, mut hiss, mut buzz) = (0.0f32, 1u32, 0.0, 0.0);
        for (index, sample) in samples.iter_mut().enumerate().take(length) {
            let through = index as f32 / length as f32;
            let hertz = it.hertz[0] * (it.hertz[1] / it.hertz[0]).powf(through);
            phase = (phase + hertz / rate).fract();
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            hiss += (random as i32 as f32 / i32::MAX as f32 - hiss) * (hertz * TAU / rate).clamp(0.1, 0.9);
            buzz += (phase * 2.0 - 1.0 - buzz) * 0.25;
            let tremor = 0.7 + 0.3 * (index as f32 / rate * 31.0 * TAU).sin();
            let loudness =
                if through < it.swell { through / it.swell } else { ((1.0 - through) / (1.0 - it.swell)).powi(2) };
            *sample += loudness * (it.tone * (phase * TAU).sin() + it.growl * buzz * tremor + it.noise * hiss);
        }
    }
    samples.into_iter().map(f32::tanh).collect()
}

/// How to play a cue's sound for a listener at the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hearing {
    /// -1 is left, 1 right.
    pub pan: f32,
    pub gain: f32,
    /// Larger monsters sound deeper.
    pub rate: f32,
}

impl Hearing {
    pub fn of(cue: &Cue, camera: &Camera) -> Self {
        let seen = camera.view.transform_point3(cue.heard_at);
        Self {
            pan: (seen.normalize_or_zero().x * 2.2).clamp(-1.0, 1.0),
            gain: (6.0 / seen.length()).min(1.0) * 0.5,
            rate: (1.8 / cue.height).sqrt().clamp(0.5, 2.0),
        }
    }
}
