//! Synthesised sound for each cue, and where it lies between the ears. Playing it is the caller's job.

use std::f32::consts::TAU;

use monster_definition::Voice;
use monster_render::Camera;

use crate::{Cue, CueKind};

/// Samples a second in what [`synthesise`] gives.
pub const SAMPLE_RATE: u32 = 22_050;
/// The most sounds to play at once.
pub const VOICES: usize = 8;

/// One strand of a sound. Its pitch glides, and a filter that follows the pitch colours its noise.
struct Strand {
    seconds: f32,
    /// The share of its length over which it swells.
    swell: f32,
    /// Times the voice's pitch, at its start and end.
    glide: [f32; 2],
    voice: Voice,
}

const SILENT: Voice = Voice { pitch: 1.0, tone: 0.0, rasp: 0.0, breath: 0.0, ring: 0.0, tremor: 0.0 };

fn strands(kind: CueKind, voice: Voice) -> Vec<Strand> {
    let strand = |seconds, swell, glide, voice| Strand { seconds, swell, glide, voice };
    let hiss = Voice { breath: 0.9, ..SILENT };
    match kind {
        CueKind::Telegraph => {
            vec![strand(0.42, 0.6, [0.7, 1.3], voice), strand(0.3, 0.004, [1760.0; 2], Voice { tone: 0.08, ..SILENT })]
        }
        CueKind::Swing => vec![strand(0.2, 0.35, [900.0, 170.0], hiss)],
        CueKind::Contact => vec![
            strand(0.2, 0.02, [150.0, 45.0], Voice { tone: 1.0, breath: 0.3, ..SILENT }),
            strand(0.07, 0.02, [1000.0, 300.0], hiss),
        ],
        CueKind::Parry => vec![
            strand(0.6, 0.004, [1180.0; 2], Voice { tone: 0.4, ring: 0.6, ..SILENT }),
            strand(0.04, 0.02, [1700.0; 2], hiss),
        ],
        CueKind::Stagger => vec![strand(0.4, 0.08, [1.9, 0.9], voice)],
        CueKind::Death => vec![
            strand(1.2, 0.08, [1.4, 0.35], voice),
            strand(1.1, 0.5, [700.0, 1500.0], Voice { tone: 0.04, breath: 0.06, ..SILENT }),
        ],
    }
}

/// Mono samples from -1 to 1, at [`SAMPLE_RATE`].
pub fn synthesise(kind: CueKind, voice: Voice) -> Vec<f32> {
    let (mut samples, rate) = (Vec::new(), SAMPLE_RATE as f32);
    for Strand { seconds, swell, glide, voice } in strands(kind, voice) {
        let length = (seconds * rate) as usize;
        samples.resize(samples.len().max(length), 0.0);
        let (mut turns, mut random, mut hiss, mut buzz) = (0.0f32, 1u32, 0.0, 0.0);
        for (index, sample) in samples.iter_mut().enumerate().take(length) {
            let through = index as f32 / length as f32;
            let hertz = voice.pitch * glide[0] * (glide[1] / glide[0]).powf(through);
            turns += hertz / rate;
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            hiss += (random as i32 as f32 / i32::MAX as f32 - hiss) * (3.0 * hertz * TAU / rate).clamp(0.1, 0.9);
            buzz += (turns.fract() * 2.0 - 1.0 - buzz) * 0.25;
            let note = |overtone: f32| ((turns * overtone).fract() * TAU).sin();
            let mix = voice.tone * note(1.0)
                + voice.rasp * buzz
                + voice.breath * hiss
                + voice.ring * (note(1.62) + note(2.61)) / 2.0;
            let tremor = 0.7 + 0.3 * (index as f32 / rate * voice.tremor * TAU).cos();
            let loudness = if through < swell { through / swell } else { ((1.0 - through) / (1.0 - swell)).powi(2) };
            *sample += loudness * tremor * mix;
        }
    }
    samples.into_iter().map(f32::tanh).collect()
}

/// How to play a cue's sound for a listener at the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hearing {
    /// -1 is left, 1 right.
    pub pan: f32,
    /// Multiplies the samples: 0.5 within 6 m, and falling with the distance beyond.
    pub gain: f32,
}

impl Hearing {
    /// From where the cue's `heard_at` lies in the camera's view. Walls make no difference.
    pub fn of(cue: &Cue, camera: &Camera) -> Self {
        let seen = camera.view.transform_point3(cue.heard_at);
        Self { pan: (seen.normalize_or_zero().x * 2.2).clamp(-1.0, 1.0), gain: (6.0 / seen.length()).min(1.0) * 0.5 }
    }
}
