//! The sparring ring in the viewer: its log, its controls, its links and its effects.

use glam::Vec2;
use menagerie_game::ring::{Bout, Input, Side};
use menagerie_headless::{block_on, services};
use menagerie_shell::link::Link;
use menagerie_shell::open::Reading;
use menagerie_shell::stats::MONSTER;
use menagerie_viewer::scene::{Direction, Scenery, Viewer};
use monster_render::DrawList;
use monster_runtime::Kind;
use monster_view::CueKind;

use crate::common::{VIEWPORT, build, bundled, draw, ghoul, link, open_file, scenery_with_hero};

const INPUTS: &str = "400w16.500h.200s.1100w8.300d.600w20.500h.100s.1200s.1100w0.900w24.700h.900s.1000d.800s.1100s";

fn play(viewer: &mut Viewer, frames: usize) {
    let mut scenery = scenery_with_hero();
    let mut list = DrawList::default();
    for _ in 0..frames {
        viewer.playback.advance(50.0);
        viewer.draw(&mut scenery, VIEWPORT, &mut list);
    }
}

#[test]
fn a_fights_log_is_identical_with_no_rig_and_at_every_lod() {
    let kind = |id| Kind::new(&Reading::bundled(id).unwrap().definition);
    let mut bare = Bout::new(&kind("ghoul"), &kind("warden"), 7, INPUTS.parse().unwrap());
    bare.seek(10_000);
    assert!(bare.log().iter().filter(|entry| entry.outcome.is_some()).count() > 3);
    let mut viewer = ghoul("");
    for settings in ["lod=near", "lod=mid", "lod=far", "overlay=trail,attack,skeleton"] {
        viewer.show(&link(&format!("ring=7&inputs={INPUTS}&{settings}"))).unwrap();
        play(&mut viewer, 200);
        let bout = viewer.playback.bout().unwrap();
        assert_eq!((bout.log(), bout.fight().hash()), (bare.log(), bare.fight().hash()), "{settings}");
    }
}

#[test]
fn a_played_bout_is_reproduced_by_its_link_to_the_last_mark() {
    let mut viewer = ghoul("ring=3&t=0&overlay=hurt,trail");
    for (stick, button) in
        [(Vec2::NEG_X, None), (Vec2::ZERO, Some(Input::Strike)), (Vec2::Y, Some(Input::Dodge)), (Vec2::ZERO, None)]
    {
        viewer.spar(stick, button).unwrap();
        (0..40).for_each(|_| viewer.playback.advance(16.67));
    }
    viewer.playback.toggle();
    let mut shared = ghoul(&viewer.link().to_string());
    let [ours, theirs] = [&mut viewer, &mut shared].map(draw);
    assert_eq!(
        (ours.lines, ours.glows, ours.instances, ours.camera),
        (theirs.lines, theirs.glows, theirs.instances, theirs.camera)
    );
    assert_eq!(viewer.snapshot(), shared.snapshot());
}

#[test]
fn the_stick_moves_the_hero_that_way_on_screen() {
    for (camera, stick) in
        ["encounter", "side", "top", "170,30,9"].into_iter().flat_map(|camera| [(camera, Vec2::X), (camera, Vec2::Y)])
    {
        let mut viewer = Viewer::new(bundled("warden"), &link(&format!("ring=1&t=0&camera={camera}"))).unwrap();
        let view = draw(&mut viewer).camera.view;
        let hero = |viewer: &Viewer| {
            view.transform_point3(viewer.playback.bout().unwrap().fight().placement(Side::Hero).position)
        };
        let before = hero(&viewer);
        viewer.spar(stick, None).unwrap();
        viewer.playback.advance(200.0);
        let moved = hero(&viewer) - before;
        assert!(Vec2::new(moved.x, moved.y - moved.z).normalize().dot(stick) > 0.95, "{camera} {stick}");
    }
}

#[test]
fn letting_go_leaves_a_replay_alone_and_a_press_takes_it_over() {
    let mut viewer = ghoul(&format!("ring=7&inputs={INPUTS}&t=600"));
    viewer.spar(Vec2::ZERO, None).unwrap();
    assert!(viewer.link().to_string().ends_with(INPUTS) && !viewer.playback.is_playing());
    viewer.spar(Vec2::ZERO, Some(Input::Strike)).unwrap();
    assert!(viewer.link().to_string().ends_with("inputs=400w16.200h.0s") && viewer.playback.is_playing());
}

#[test]
fn stepping_finds_the_contact_and_the_attack_overlay_follows_the_live_volume() {
    let mut viewer = ghoul("ring=1&t=0&overlay=attack&effects=0");
    let mut seen = Vec::new();
    for _ in 0..5 {
        viewer.playback.step_edge(Direction::Forward);
        seen.push((viewer.playback.moment().unwrap().current().state.as_str(), !draw(&mut viewer).lines.is_empty()));
    }
    assert_eq!(seen, [("pursue", false), ("attack", true), ("attack", true), ("recover", false), ("idle", false)]);
}

#[test]
fn a_bout_stops_after_a_defeat_and_a_phase_changes_the_form() {
    let text = r#"{ "format": 1, "id": "mine", "extends": "warden", "stats": { "damage_min": 40, "damage_max": 40 },
        "body": { "hidden": ["crown"], "shapes": [{ "id": "crown", "shape": "ball", "size": 0.5, "group": "crown" }] },
        "phases": [{ "trigger": { "turn_count_above": 1 }, "form": { "show": ["crown"] } }] }"#;
    let subject = build(open_file("mine.json", text), None);
    let mut viewer = Viewer::new(subject, &link("ring=1&lod=near")).unwrap();
    viewer.set_forms(block_on(viewer.build_forms(&services())));
    let triangles = |viewer: &mut Viewer| {
        draw(viewer).batches.iter().find(|batch| batch.owner == MONSTER).unwrap().mesh.indices.len()
    };
    let before = triangles(&mut viewer);
    (0..400).for_each(|_| viewer.playback.advance(100.0));
    assert!(!viewer.playback.is_playing() && viewer.playback.t_ms() < 20_000 && triangles(&mut viewer) > before);
    assert_eq!(viewer.snapshot().bout.unwrap().hero.health, 0);
    viewer.playback.seek(0);
    assert_eq!(triangles(&mut viewer), before);
}

#[test]
fn cues_come_once_each_from_their_sockets() {
    let mut viewer = ghoul("track=attack.rake");
    let mut cues = Vec::new();
    for _ in 0..70 {
        let since_ms = viewer.playback.t_ms();
        viewer.playback.advance(10.0);
        draw(&mut viewer);
        let claw = viewer.snapshot().sockets["attack-claw-r"];
        viewer.cues(&Scenery::default(), since_ms, |cue| {
            cues.push((cue.kind, cue.at_ms, cue.seen_at.to_array() == claw))
        });
    }
    assert_eq!(cues, [(CueKind::Telegraph, 0, true), (CueKind::Swing, 620, true)]);
}

#[test]
fn reduced_motion_removes_the_shake_and_the_flash() {
    let mut viewer = ghoul("ring=1&t=5000");
    let hit_ms =
        viewer.playback.bout().unwrap().log().iter().find(|entry| entry.outcome.is_some()).unwrap().event.at_ms;
    viewer.playback.seek(hit_ms + 30);
    let mut scenery = scenery_with_hero();
    let [full, reduced] = [false, true].map(|reduced_motion| {
        let mut list = DrawList::default();
        viewer.reduced_motion = reduced_motion;
        viewer.draw(&mut scenery, VIEWPORT, &mut list);
        let shakes = list.camera.view.transform_point3(list.camera.eye).length() > 0.01;
        let flashes = list.instances.iter().any(|instance| instance.tint[3] > 0);
        (shakes, flashes)
    });
    assert_eq!([full, reduced], [(true, true), (false, false)]);
}

#[test]
fn a_bad_bout_link_says_what_is_wrong() {
    for (query, words) in [
        ("ring=x", "seed"),
        ("ring=1&inputs=5q", "input 1"),
        ("inputs=5s", "ring=SEED"),
        ("ring=1&moveset=hunt", "together"),
    ] {
        assert!(Link::parse(query).unwrap_err().to_string().contains(words), "{query}");
    }
}
