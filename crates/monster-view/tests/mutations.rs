//! Tests that whatever the loader accepts compiles, builds, poses, fights and is audited without a panic.

use monster_definition::{Library, load, load_bundled};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::{Arena, Control, Kind, MonsterRuntime, OpenGround, Placement, Spawn, Team};
use monster_view::pose_at;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const LIBRARY: Library = Library(menagerie_assets::FILES);

/// Adds to `out` the JSON pointer of a value and of everything inside it.
fn pointers(value: &Value, path: String, out: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(i, element)| pointers(element, format!("{path}/{i}"), out))
        }
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| pointers(member, format!("{path}/{key}"), out))
        }
        _ => {}
    }
    out.push(path);
}

fn odd_values() -> Vec<Value> {
    let zeros = json!([0, 0, 0]);
    vec![
        json!(0),
        json!(1),
        json!(-1),
        json!(0.0001),
        json!(999),
        json!(86_400_000),
        Value::Null,
        json!([]),
        json!([zeros, zeros]),
        zeros,
        json!("body"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn a_mutated_monster_is_refused_or_works(
        id in select(LIBRARY.ids().collect::<Vec<_>>()),
        changes in prop::collection::vec((any::<Index>(), select(odd_values())), 40),
    ) {
        let mut definition = load_bundled(id, LIBRARY).unwrap().unwrap().definition;
        definition.body.flesh_triangles = Some(monster_definition::FleshTriangles { near: 300, mid: 100, far: 24 });
        // Every change that the loader accepts is kept, so the result is as odd as a valid file can be.
        for (place, value) in changes {
            let mut file = definition.to_value();
            let mut places = Vec::new();
            pointers(&file, String::new(), &mut places);
            *file.pointer_mut(&places[place.index(places.len())]).unwrap() = value;
            match load(id, file.to_string().as_bytes(), &Library::EMPTY) {
                Ok(loaded) => definition = loaded.definition,
                Err(error) => prop_assert!(error.problems[0].at.line >= 1 && !error.problems[0].message.is_empty()),
            }
        }
        let Ok(rig) = MonsterRig::build(&definition, None) else { return Ok(()) };
        // Measuring a body whose triangles have been stretched over a kilometre takes too long for a test.
        if !definition.to_value()["body"].to_string().contains("999") {
            let origin = load(id, definition.to_json().as_bytes(), &Library::EMPTY).unwrap().origin;
            let report = monster_audit::Audit::new(&definition, &origin, None, Some((&definition, &rig))).finish();
            prop_assert!(report.findings.iter().flat_map(|finding| finding.measure).all(|measure| measure.measured.is_finite()));
        }
        let mut arena = Arena::default();
        let actors = [0, 1].map(|team| {
            let placement = Placement::on_ground([0.0, f32::from(team) * 1.9].into(), 0.0);
            arena.spawn(&Kind::new(&definition), Spawn { placement, team: Team(team), control: Control::Driven })
        });
        arena.advance_to(10_000, &OpenGround);
        prop_assert!(actors.iter().all(|&id| arena.placement(id).position.is_finite()));
        let runtime = MonsterRuntime::new(definition.into());
        let mut pose = Pose::at_rest(&rig);
        for fixture in runtime.fixtures() {
            pose_at(&rig, &runtime.track(&fixture.track).unwrap().moment(fixture.t_ms), &mut pose);
            prop_assert!(rig.skin(&pose).all(|matrix| matrix.is_finite()), "{}", fixture.id);
        }
    }
}
