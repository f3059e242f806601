//! Measures the music, and the cues that must be heard over it.

use glam::Vec3;
use menagerie_stage::music::{self, Tension};
use monster_definition::{Affinity, Library, Substance, load_bundled};
use monster_render::Camera;
use monster_view::sound::{Hearing, SAMPLE_RATE, Timbre};
use monster_view::{Cue, CueKind};

use crate::bundled_looks;

fn root_mean_square(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

/// Gives the loudness of a sound's loudest twentieth of a second.
fn loudest_moment(samples: &[f32]) -> f32 {
    samples.windows(SAMPLE_RATE as usize / 20).step_by(64).map(root_mean_square).fold(0.0, f32::max)
}

fn hits() -> impl Iterator<Item = Timbre> {
    Substance::ALL.iter().flat_map(|&substance| Affinity::ALL.iter().map(move |&blow| Timbre::Hit(substance, blow)))
}

#[test]
fn each_layer_of_each_place_is_its_own_and_loops_without_a_click() {
    let layers: Vec<Vec<f32>> =
        bundled_looks().iter().flat_map(|look| Tension::ALL.map(|tension| music::layer(look, tension))).collect();
    for (index, layer) in layers.iter().enumerate() {
        assert!((0.05..0.9).contains(&peak(layer)), "layer {index}");
        assert!((layer[0] - layer[layer.len() - 1]).abs() < 0.06, "layer {index}");
        assert!(!layers[..index].contains(layer), "layer {index}");
    }
}

#[test]
fn each_substance_and_affinity_has_a_hit_of_its_own() {
    let sounds: Vec<Vec<f32>> = hits().map(Timbre::samples).collect();
    for (index, sound) in sounds.iter().enumerate() {
        assert!(peak(sound) < 1.0);
        for other in &sounds[..index] {
            let difference: Vec<f32> = sound.iter().zip(other).map(|(one, other)| one - other).collect();
            assert!(loudest_moment(&difference) > 0.1 * loudest_moment(sound), "hit {index}");
        }
    }
}

#[test]
fn the_furthest_cue_stands_3_decibels_above_the_loudest_music() {
    let loudness_of = |look| {
        let [first, rest @ ..] = Tension::ALL.map(|tension| music::layer(look, tension));
        let sum = rest.iter().fold(first, |sum, layer| sum.iter().zip(layer).map(|(sum, added)| sum + added).collect());
        assert!(peak(&sum) * music::LOUDEST < 0.5);
        root_mean_square(&sum) * music::LOUDEST
    };
    let music = bundled_looks().iter().map(loudness_of).fold(0.0, f32::max);
    let mut timbres: Vec<Timbre> = hits().collect();
    for id in menagerie_assets::monsters() {
        let voice = load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap().definition.body.voice.unwrap();
        timbres.extend(CueKind::ALL.map(|kind| Timbre::Voiced(kind, voice)));
    }
    let far_off = Cue {
        kind: CueKind::Contact,
        at_ms: 0,
        seen_at: Vec3::ZERO,
        heard_at: Vec3::NEG_Z * 100.0,
        height: 1.0,
        color: None,
        voice: Default::default(),
        substance: Substance::Flesh,
        affinity: Affinity::Physical,
        floor: Vec3::ZERO,
    };
    let gain = Hearing::of(&far_off, &Camera::default()).gain;
    let decibels = |timbre: &Timbre| 20.0 * (loudest_moment(&timbre.samples()) * gain / music).log10();
    let faintest = timbres.iter().min_by(|one, other| decibels(one).total_cmp(&decibels(other))).unwrap();
    println!("{faintest:?} is {:.1} dB above the music", decibels(faintest));
    assert!(decibels(faintest) >= 3.0);
}
