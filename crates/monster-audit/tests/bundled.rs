//! Checks that the bundled monsters and heroes keep the contract.

mod common;

use common::LIBRARY;
use monster_audit::check;
use monster_definition::{Exception, Lod, State, load_bundled};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};

#[test]
fn every_bundled_monster_and_hero_conforms() {
    for id in LIBRARY.ids() {
        let loaded = load_bundled(id, LIBRARY).unwrap().unwrap();
        let report = check(&loaded.definition, &loaded.origin, None).sharing_exceptions(["unmeetable-window"]);
        assert!(report.verdict.passes() && report.notes.is_empty(), "{report:#?}");
        assert!(loaded.definition.exceptions.iter().all(Exception::is_narrow), "{id}");
    }
}

#[test]
fn every_bundled_monster_has_two_attacks_and_a_loop_and_is_as_tall_as_it_says() {
    let mut wrong = Vec::new();
    for id in menagerie_assets::monsters() {
        let monster = load_bundled(id, LIBRARY).unwrap().unwrap().definition;
        assert!(monster.attacks.len() >= 2 && monster.movesets.iter().any(|moveset| moveset.looping), "{id}");
        let rig = MonsterRig::build(&monster, None).unwrap();
        let mut pose = Pose::at_rest(&rig);
        let idle = [PoseSpan::settled(State::Idle)];
        rig.pose(&PoseInput { lift: monster.locomotion.hover, ..PoseInput::new(0, &idle) }, &mut pose);
        let skin: Vec<_> = rig.skin(&pose).collect();
        let top = rig.mesh(Lod::Mid).vertices.iter().map(|vertex| vertex.skinned(&skin).y).fold(0.0, f32::max);
        if (top / rig.height() - 1.0).abs() >= 0.05 {
            wrong.push(format!("{id} stands {top} m tall, not {}", rig.height()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn every_bundled_file_is_indented_since_authors_read_it_in_the_source_tab() {
    for (path, text) in menagerie_assets::FILES {
        let is_flush = |line: &&str| line.starts_with(['"', '[']) || line.starts_with("{\"");
        assert_eq!(text.lines().find(is_flush), None, "{path}");
    }
}
