//! Tests the effects and sounds of cues.

use glam::Vec3;
use monster_definition::{Affinity, Library, Substance, Voice, load_bundled};
use monster_render::{Camera, DrawList};
use monster_view::sound::{Hearing, synthesise};
use monster_view::{Cue, CueKind, EffectPool};

fn cue(kind: CueKind, at_ms: i64) -> Cue {
    Cue {
        kind,
        at_ms,
        seen_at: Vec3::Y,
        heard_at: Vec3::Y,
        height: 1.8,
        color: None,
        voice: Voice::default(),
        substance: Substance::Flesh,
        affinity: Affinity::Physical,
        floor: Vec3::ZERO,
    }
}

fn drawn(cues: impl IntoIterator<Item = Cue>, now_ms: i64, reduced_motion: bool) -> DrawList {
    let mut pool = EffectPool::default();
    let mut list = DrawList::default();
    cues.into_iter().for_each(|cue| pool.start(cue));
    pool.draw(now_ms, reduced_motion, &mut list);
    list
}

#[test]
fn each_cue_has_its_own_look_and_sound_and_both_end() {
    let seen = CueKind::ALL.map(|kind| drawn([cue(kind, 0)], 150, false).lines.len());
    let sounds = CueKind::ALL.map(|kind| synthesise(kind, Voice::default()));
    for (index, kind) in CueKind::ALL.into_iter().enumerate() {
        assert!(!seen[..index].contains(&seen[index]) && !sounds[..index].contains(&sounds[index]), "{kind:?}");
        let peak = sounds[index].iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.2..=1.0).contains(&peak) && sounds[index][0] == 0.0 && sounds[index].last().unwrap().abs() < 0.01);
        assert!([-1, EffectPool::LONGEST_MS].iter().all(|&ms| drawn([cue(kind, 0)], ms, false).lines.is_empty()));
    }
}

#[test]
fn every_bundled_monster_has_an_audible_voice_of_its_own() {
    let mut heard = Vec::new();
    for id in menagerie_assets::monsters() {
        let voice = load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap().definition.body.voice;
        let cry = synthesise(CueKind::Stagger, voice.expect(id));
        assert!(cry.iter().any(|sample| sample.abs() > 0.15) && !heard.contains(&cry), "{id}");
        heard.push(cry);
    }
}

#[test]
fn a_flood_of_cues_is_capped_and_keeps_the_newest() {
    let one = drawn([cue(CueKind::Contact, 0)], 100, false).lines.len();
    let flood = (0..5000).map(|index| cue(if index < 4000 { CueKind::Death } else { CueKind::Contact }, 0));
    assert_eq!(drawn(flood, 100, false).lines.len(), one * EffectPool::CAP);
}

#[test]
fn reduced_motion_leaves_a_still_mark_and_no_flash() {
    let ends = |list: DrawList| list.lines.iter().map(|line| line.to).collect::<Vec<_>>();
    let at = |ms, reduced| drawn([cue(CueKind::Contact, 0)], ms, reduced);
    assert!(at(20, true).glows.is_empty() && !at(20, false).glows.is_empty());
    assert!(ends(at(20, true)) == ends(at(200, true)) && ends(at(20, false)) != ends(at(200, false)));
}

#[test]
fn a_sound_is_heard_from_its_side_and_fades_with_distance() {
    let hear = |heard_at| Hearing::of(&Cue { heard_at, ..cue(CueKind::Death, 0) }, &Camera::default());
    let [left, right, far] = [Vec3::new(-2.0, 0.0, -7.0), Vec3::new(2.0, 0.0, -7.0), Vec3::NEG_Z * 20.0].map(hear);
    assert!(left.pan < -0.3 && right.pan == -left.pan && far.gain < left.gain * 0.75);
}
