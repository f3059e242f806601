//! Synthesises the sound of each cue, and works out its pan and gain. Playing it is the caller's job.

use std::f32::consts::TAU;

use monster_definition::{Affinity, Substance, Voice};
#[cfg(feature = "render")]
use monster_render::Camera;

use crate::{Cue, CueKind};

/// The samples a second that [`synthesise`] gives.
pub const SAMPLE_RATE: u32 = 22_050;
/// The most sounds to play at once.
pub const VOICES: usize = 8;

/// One layer of a sound. Its pitch glides, and a filter that follows the pitch colours its noise.
struct Layer {
    seconds: f32,
    /// The share of its length over which it swells.
    swell: f32,
    /// The factors on the voice's pitch at the layer's start and end.
    glide: [f32; 2],
    voice: Voice,
}

/// A voice to build on. Its pitch is 1 Hz, so a layer's `glide` is then in hertz.
const SILENT: Voice = Voice { pitch: 1.0, tone: 0.0, rasp: 0.0, breath: 0.0, ring: 0.0, tremor: 0.0 };
const HISS: Voice = Voice { breath: 0.9, ..SILENT };

fn layer(seconds: f32, swell: f32, glide: [f32; 2], voice: Voice) -> Layer {
    Layer { seconds, swell, glide, voice }
}

/// A hit is the body's own note, with the blow's over it.
fn hit(substance: Substance, affinity: Affinity) -> Vec<Layer> {
    let tone = |tone: f32| Voice { tone, ..SILENT };
    let body = match substance {
        Substance::Flesh => layer(0.2, 0.02, [150.0, 45.0], Voice { breath: 0.3, ..tone(1.0) }),
        Substance::Bone => layer(0.13, 0.01, [820.0, 560.0], Voice { ring: 0.8, tremor: 45.0, ..tone(0.7) }),
        Substance::Metal => layer(0.55, 0.004, [470.0, 462.0], Voice { ring: 1.0, ..tone(0.4) }),
        Substance::Stone => layer(0.3, 0.01, [80.0, 50.0], Voice { breath: 1.0, rasp: 0.7, tremor: 32.0, ..tone(0.5) }),
        Substance::Wood => layer(0.14, 0.01, [300.0, 230.0], Voice { rasp: 0.3, ..tone(1.0) }),
        Substance::Jelly => layer(0.28, 0.1, [90.0, 380.0], Voice { breath: 0.2, tremor: 22.0, ..tone(1.0) }),
        Substance::Spirit => layer(0.45, 0.15, [640.0, 310.0], Voice { breath: 0.8, tremor: 7.0, ..tone(0.4) }),
    };
    let blow = match affinity {
        Affinity::Physical => layer(0.07, 0.02, [1000.0, 300.0], HISS),
        Affinity::Precision => layer(0.12, 0.01, [3400.0, 1500.0], Voice { breath: 0.3, ..tone(0.6) }),
        Affinity::Arcane => layer(0.3, 0.03, [500.0, 2100.0], Voice { rasp: 0.5, tremor: 38.0, ..SILENT }),
        Affinity::Holy => layer(0.7, 0.01, [1320.0; 2], Voice { ring: 0.15, ..tone(0.4) }),
        Affinity::Shadow => layer(0.5, 0.45, [210.0, 70.0], Voice { rasp: 0.8, tremor: 11.0, ..SILENT }),
        Affinity::Luck => layer(0.35, 0.01, [1980.0, 2640.0], Voice { ring: 0.3, tremor: 16.0, ..tone(0.35) }),
    };
    vec![body, blow]
}

fn layers(kind: CueKind, voice: Voice) -> Vec<Layer> {
    match kind {
        CueKind::Telegraph => {
            vec![layer(0.42, 0.6, [0.7, 1.3], voice), layer(0.3, 0.004, [1760.0; 2], Voice { tone: 0.25, ..SILENT })]
        }
        CueKind::Swing => vec![layer(0.2, 0.35, [900.0, 170.0], HISS)],
        CueKind::Contact => hit(Substance::Flesh, Affinity::Physical),
        CueKind::Parry => vec![
            layer(0.6, 0.004, [1180.0; 2], Voice { tone: 0.4, ring: 0.6, ..SILENT }),
            layer(0.04, 0.02, [1700.0; 2], HISS),
        ],
        CueKind::Stagger => vec![layer(0.4, 0.08, [1.9, 0.9], voice)],
        CueKind::Death => vec![
            layer(1.2, 0.08, [1.4, 0.35], voice),
            layer(1.1, 0.5, [700.0, 1500.0], Voice { tone: 0.04, breath: 0.06, ..SILENT }),
        ],
    }
}

/// Makes the sound of a kind of cue, as mono samples from -1 to 1 at [`SAMPLE_RATE`]. A hit is a plain one on flesh.
pub fn synthesise(kind: CueKind, voice: Voice) -> Vec<f32> {
    mixed(layers(kind, voice))
}

/// All that a cue's sound depends on, so that samples can be kept and played again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// A blow of an affinity has landed on a substance.
    Hit(Substance, Affinity),
    /// Any other cue, in a monster's voice.
    Voiced(CueKind, Voice),
}

impl Timbre {
    /// Gives the timbre of a cue.
    pub fn of(cue: &Cue) -> Self {
        if cue.kind == CueKind::Contact {
            Self::Hit(cue.substance, cue.affinity)
        } else {
            Self::Voiced(cue.kind, cue.voice)
        }
    }

    /// Makes its sound, as [`synthesise`] does.
    pub fn samples(self) -> Vec<f32> {
        match self {
            Self::Hit(substance, affinity) => mixed(hit(substance, affinity)),
            Self::Voiced(kind, voice) => synthesise(kind, voice),
        }
    }
}

fn mixed(layers: Vec<Layer>) -> Vec<f32> {
    let mut samples = Vec::new();
    let rate = SAMPLE_RATE as f32;
    for Layer { seconds, swell, glide, voice } in layers {
        let length = (seconds * rate) as usize;
        samples.resize(samples.len().max(length), 0.0);
        // The oscillator's phase, in whole turns.
        let mut turns = 0.0f32;
        let mut random = 1u32;
        // Low-pass filtered noise, and a low-pass filtered sawtooth.
        let mut hiss = 0.0;
        let mut buzz = 0.0;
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
    /// The place between the ears, from -1 on the left to 1 on the right.
    pub pan: f32,
    /// The factor on the samples: 0.5 within 6 m, falling with the distance beyond, and never under 0.3, so that it stands
    /// above music.
    pub gain: f32,
}

#[cfg(feature = "render")]
impl Hearing {
    /// Works it out from where the cue's `heard_at` lies in the camera's view. Walls make no difference.
    pub fn of(cue: &Cue, camera: &Camera) -> Self {
        let seen = camera.view.transform_point3(cue.heard_at);
        Self {
            pan: (seen.normalize_or_zero().x * 2.2).clamp(-1.0, 1.0),
            gain: (6.0 / seen.length()).clamp(0.6, 1.0) * 0.5,
        }
    }
}
