//! The viewer's scene: cameras, overlays, levels of detail, crowds, stepping and boss phases.

use std::rc::Rc;

use glam::{Vec2, Vec3};
use menagerie_headless::{block_on, services};
use menagerie_shell::link::Origin;
use menagerie_shell::stats::MONSTER;
use menagerie_viewer::scene::Direction::{Back, Forward};
use menagerie_viewer::scene::{Playback, Scenery, Subject, Viewer};
use monster_definition::Lod;
use monster_render::DrawList;

use crate::common::{VIEWPORT, draw, ghoul, link, open_among, open_file, show};

#[test]
fn the_encounter_camera_is_the_contracts() {
    let camera = draw(&mut ghoul("")).camera;
    let from_target = camera.eye - Vec3::Y * 0.9;
    assert!((from_target.length() - 7.0).abs() < 1e-4);
    assert!(((from_target.y / 7.0).asin().to_degrees() - 20.0).abs() < 1e-3);
    assert!((2.0 * camera.projection.y_axis.y.recip().atan().to_degrees() - 40.0).abs() < 1e-3);
}

#[test]
fn the_attack_overlay_is_never_a_millisecond_off() {
    let mut viewer = ghoul("");
    for (fixture, drawn) in
        [("startup.end", false), ("active.start", true), ("active.end", true), ("recovery.start", false)]
    {
        let list = show(&mut viewer, &format!("overlay=attack&effects=0&fixture=attack.rake.{fixture}"));
        assert_eq!(!list.lines.is_empty(), drawn, "{fixture}");
    }
    assert!(show(&mut viewer, "overlay=attack,hurt,solid&fixture=scenario.death").lines.is_empty());
    assert!(show(&mut viewer, "fixture=attack.rake.active.mid&effects=0").lines.is_empty());
}

#[test]
fn the_attack_overlay_is_around_the_socket_whichever_way_the_monster_faces() {
    let mut viewer = ghoul("");
    for facing in (0..360).step_by(45) {
        let list = show(&mut viewer, &format!("overlay=attack&fixture=attack.pounce.active.end&facing={facing}"));
        let center = list.lines.iter().map(|line| line.from).sum::<Vec3>() / list.lines.len() as f32;
        let ahead = Vec2::from_angle((facing as f32).to_radians());
        assert!(center.distance(viewer.snapshot().sockets["attack-bite"].into()) < 0.4);
        assert!(Vec2::new(center.z, center.x).dot(ahead) > 2.0);
    }
}

#[test]
fn a_lod_changes_the_mesh_and_nothing_else() {
    let mut viewer = ghoul("");
    let mut index_counts = Vec::new();
    let [near, mid, far] = ["near", "mid", "far"].map(|lod| {
        let list = show(
            &mut viewer,
            &format!("fixture=attack.rake.active.mid&overlay=skeleton,sockets,hurt,attack&lod={lod}"),
        );
        index_counts.push(list.batches[0].mesh.indices.len());
        (list.lines, format!("{:?}", viewer.snapshot().sockets))
    });
    assert!(index_counts.is_sorted_by(|nearer, further| nearer > further));
    assert!(near == mid && mid == far);
    for (query, lod) in [
        ("", Lod::Near),
        ("distance=18", Lod::Mid),
        ("distance=60", Lod::Far),
        ("fixture=scenario.lod-switch", Lod::Far),
    ] {
        show(&mut viewer, query);
        assert_eq!(viewer.lod(), lod, "{query}");
    }
}

#[test]
fn a_crowd_is_one_batch_all_in_view_with_each_at_its_own_time() {
    let mut viewer = ghoul("");
    for count in [2, 100, 10_000] {
        let list = show(&mut viewer, &format!("count={count}&t=0"));
        assert_eq!(list.batches.iter().filter(|batch| batch.owner == MONSTER).count(), 1);
        let crowd: Vec<_> = list.instances_of(0).collect();
        assert_eq!(crowd.len(), count);
        for instance in &crowd {
            let head = list.camera.projection
                * list.camera.view
                * (instance.transform.translation() + Vec3::Y * 1.8).extend(1.0);
            assert!(head.truncate().abs().max_element() < head.w);
        }
        assert!(crowd.windows(2).all(|pair| (pair[0].poses, pair[0].blend) != (pair[1].poses, pair[1].blend)));
        let later = show(&mut viewer, &format!("count={count}&t=16"));
        assert!(crowd.iter().zip(later.instances_of(0)).skip(1).all(|(before, after)| *before != after));
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut viewer = ghoul("count=50&overlay=skeleton,hurt");
    let mut scenery = Scenery::default();
    let mut list = DrawList::default();
    let mut frame = || {
        viewer.playback.advance(16.0);
        viewer.draw(&mut scenery, VIEWPORT, &mut list);
    };
    (0..400).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(|| (0..400).for_each(|_| frame())).count_total, 0);
}

#[test]
fn the_link_reproduces_the_frame_after_any_gesture() {
    let mut viewer = ghoul("moveset=hunt&overlay=sockets");
    viewer.playback.advance(7654.321);
    viewer.playback.toggle();
    viewer.move_camera(VIEWPORT, |orbit| {
        orbit.turned(Vec2::new(0.123_456, 0.07)).panned(Vec2::splat(0.031_41)).zoomed(0.777)
    });
    viewer.settle();
    let seen = draw(&mut viewer);
    let again = draw(&mut ghoul(&viewer.link().to_string()));
    assert_eq!((seen.camera, seen.lines, seen.instances), (again.camera, again.lines, again.instances));
}

#[test]
fn stepping_lands_on_frames_and_edges() {
    let mut playback = ghoul("fixture=attack.rake.startup.start").playback;
    let mut after = |step: &dyn Fn(&mut Playback)| {
        step(&mut playback);
        playback.t_ms()
    };
    assert_eq!(
        [Forward, Forward, Forward, Back].map(|direction| after(&|playback| playback.step_frame(direction))),
        [17, 33, 50, 33]
    );
    assert_eq!(
        [Forward, Forward, Forward, Back, Back, Back].map(|direction| after(&|playback| playback.step_edge(direction))),
        [620, 780, 1339, 780, 620, 0]
    );
    assert_eq!([-1, 1].map(|ms| after(&|playback| playback.step_ms(ms))), [0, 1]);
}

#[test]
fn a_bad_link_changes_nothing() {
    let mut viewer = ghoul("fixture=state.idle.mid");
    let before = viewer.link();
    for query in ["fixture=nope&lod=far", "moveset=nope", "track=nope", "clip=nope"] {
        assert!(viewer.show(&link(query)).unwrap_err().to_string().contains("\"nope\""));
    }
    assert_eq!(viewer.link(), before);
}

#[test]
fn a_boss_phase_has_its_own_form_and_moves() {
    let reading = Rc::new(open_file("boss.json", include_str!("../../../../tests/fixtures/format-1/bell-warden.json")));
    let [base, cracked] = [0, 1].map(|phase| {
        let subject =
            block_on(Subject::build(Origin::Url("boss.json".into()), reading.clone(), phase, None, &services()))
                .unwrap();
        Viewer::new(subject, &link("t=0")).unwrap()
    });
    assert_eq!(base.link().to_string(), "?src=boss.json&moveset=vigil&t=0");
    assert_eq!(cracked.link().to_string(), "?src=boss.json&boss_phase=1&moveset=knell&t=0");
    assert_ne!(
        base.subject().rig().mesh(Lod::Near).indices.len(),
        cracked.subject().rig().mesh(Lod::Near).indices.len()
    );
    assert!(cracked.snapshot().joints["clapper"][0] > base.snapshot().joints["clapper"][0] + 0.05);
}

#[test]
fn among_dropped_files_the_one_that_names_the_others_is_opened() {
    let dropped = [
        (
            "a-base.json",
            r#"{ "format": 1, "id": "base", "extends": "slime", "body": { "include": ["lib/b-poses.json"] } }"#,
        ),
        ("b-poses.json", r#"{ "poses": [{ "id": "extra" }] }"#),
        ("c-child.json", r#"{ "format": 1, "id": "child", "extends": "a-base.json" }"#),
        ("monster.schema.json", "{}"),
    ];
    assert_eq!(open_among(&dropped).unwrap().definition.id.as_str(), "child");
    assert!(open_among(&[("notes.txt", "hello")]).unwrap_err().to_string().starts_with("notes.txt: line 1"));
}

#[test]
fn the_fitted_cameras_keep_a_whole_attack_in_view() {
    let mut viewer = ghoul("");
    for camera in ["close", "front", "side", "top"] {
        for fixture in ["attack.rake.startup.end", "attack.pounce.active.end"] {
            let list =
                show(&mut viewer, &format!("camera={camera}&fixture={fixture}&facing=70&overlay=attack,skeleton"));
            let on_screen = |point: Vec3| (list.camera.projection * list.camera.view).project_point3(point).truncate();
            let furthest = list.lines.iter().map(|line| on_screen(line.from).abs().max_element()).fold(0.0, f32::max);
            assert!((0.3..1.0).contains(&furthest), "{camera} {fixture}: {furthest}");
        }
    }
}
