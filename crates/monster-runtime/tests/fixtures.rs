//! Tests the names and times of fixtures, and the volumes that are on at each.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use monster_definition::{Layer, Library, State, load, load_bundled};
use monster_runtime::{Moment, MonsterRuntime, Placement, Solid, contact_solid, volumes};

const LIBRARY: Library = Library(menagerie_assets::FILES);

fn bundled(id: &str) -> MonsterRuntime {
    MonsterRuntime::new(load_bundled(id, LIBRARY).unwrap().unwrap().definition.into())
}

fn boss(phase: usize) -> MonsterRuntime {
    let text = include_bytes!("../../../tests/fixtures/format-1/bell-warden.json");
    MonsterRuntime::new(load("boss", text, &LIBRARY).unwrap().definition.in_phase(phase).unwrap().into())
}

fn moment(runtime: &MonsterRuntime, fixture: &str) -> Moment {
    let fixture = runtime.fixture(fixture).unwrap();
    runtime.track(&fixture.track).unwrap().moment(fixture.t_ms)
}

fn parts(runtime: &MonsterRuntime, fixture: &str, layer: Layer) -> Vec<String> {
    let on = volumes(runtime.definition(), &moment(runtime, fixture), Placement::default());
    on.filter(|volume| volume.layer == layer).map(|volume| volume.part.to_owned()).collect()
}

#[test]
fn a_fixture_is_the_first_middle_or_last_millisecond_of_its_span() {
    // Toll is 900, 1 and 701 ms.
    let times =
        |span: &str| ["start", "mid", "end"].map(|point| boss(0).fixture(&format!("{span}.{point}")).unwrap().t_ms);
    assert_eq!(times("attack.toll.startup"), [0, 450, 899]);
    assert_eq!(times("attack.toll.active"), [900, 900, 900]);
    assert_eq!(times("attack.toll.recovery"), [901, 1251, 1601]);
    assert_eq!(times("action.crack.active"), [300, 500, 699]);
    assert_eq!(times("moveset.vigil.4"), [2400, 2650, 2899]);
}

#[test]
fn every_fixture_has_one_id_and_shows_what_it_names() {
    for runtime in LIBRARY.ids().map(bundled).chain([boss(0)]) {
        let fixtures = runtime.fixtures();
        let monster = runtime.definition();
        let spans: usize =
            monster.movesets.iter().map(|moveset| runtime.timeline(moveset.id.as_str()).unwrap().spans().len()).sum();
        let expected = 3 * (9 + 3 * (monster.attacks.len() + monster.actions.len()) + spans) + 4;
        assert_eq!(fixtures.iter().map(|fixture| &fixture.id).collect::<BTreeSet<_>>().len(), expected);
        for fixture in &fixtures {
            assert_eq!(runtime.fixture(&fixture.id).as_ref(), Ok(fixture));
            let timeline = runtime.track(&fixture.track).unwrap();
            let sample = timeline.sample(fixture.t_ms);
            match fixture.id.split('.').collect::<Vec<_>>()[..] {
                ["state", state, _] => assert_eq!(sample.state.as_str(), state),
                ["attack", id, phase, _] => {
                    assert_eq!((sample.attack.unwrap().as_str(), sample.phase.unwrap().as_str()), (id, phase))
                }
                ["action", id, phase, _] => {
                    assert_eq!((sample.action.unwrap().as_str(), sample.phase.unwrap().as_str()), (id, phase))
                }
                ["moveset", _, index, _] => assert_eq!(sample.phase_index.to_string(), index),
                ["scenario", "interrupt"] => assert_eq!(sample.state, State::Stagger),
                ["scenario", "death"] => assert_eq!(sample.state, State::Defeated),
                ["scenario", "lod-switch"] => assert!(sample.active),
                ["scenario", "reset"] => assert_eq!(sample.state, State::Idle),
                _ => panic!("{} has no known form", fixture.id),
            }
        }
    }
}

#[test]
fn an_unknown_fixture_gets_the_nearest_ones() {
    assert_eq!(bundled("ghoul").fixture("attack.rak.active.mid").unwrap_err().nearest[0], "attack.rake.active.mid");
}

#[test]
fn an_interrupt_waits_for_a_phase_that_allows_it() {
    let states: Vec<State> = moment(&boss(0), "scenario.interrupt").recent().iter().map(|span| span.state).collect();
    assert_eq!(states[..2], [State::Stagger, State::Recover]);
}

#[test]
fn the_attack_volume_is_on_only_in_an_attacks_active_window() {
    let ghoul = bundled("ghoul");
    for fixture in ghoul.fixtures() {
        let timeline = ghoul.track(&fixture.track).unwrap();
        let sample = timeline.sample(fixture.t_ms);
        let expected: Vec<String> = sample.attack.filter(|_| sample.active).iter().map(|id| id.to_string()).collect();
        assert_eq!(parts(&ghoul, &fixture.id, Layer::Attack), expected, "{}", fixture.id);
    }
}

#[test]
fn states_and_stances_swap_colliders() {
    assert_eq!(parts(&boss(0), "state.idle.mid", Layer::Hurt), ["bell"]);
    assert_eq!(parts(&boss(1), "state.idle.mid", Layer::Hurt), ["crack"]);
    assert!(parts(&boss(0), "state.idle.mid", Layer::Trigger).is_empty());
    assert_eq!(parts(&boss(0), "state.defeated.mid", Layer::Trigger), ["loot"]);
    assert!(parts(&boss(0), "state.defeated.mid", Layer::Hurt).is_empty());
}

#[test]
fn volumes_turn_with_the_monster() {
    let slime = bundled("slime");
    // A box 1.5 m wide and 1.1 m deep.
    let contact = &slime.definition().attacks[0].contact;
    for eighth in 0..8 {
        let root = Placement { position: Vec3::new(3.0, 0.0, -2.0), yaw: eighth as f32 * FRAC_PI_4 };
        let solid = contact_solid(contact, 1.0, root);
        assert!(matches!(solid, Solid::Box { .. }));
        assert!(solid.contains(root.to_world(contact.point_at(1.0) + Vec3::X * 0.7)));
        assert!(!solid.contains(root.to_world(contact.point_at(1.0) + Vec3::Z * 0.7)));
    }
    let facing_left = Placement { position: Vec3::ZERO, yaw: 2.0 * FRAC_PI_4 };
    assert!(facing_left.to_world(Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
}

#[test]
fn lunging_and_hovering_are_the_runtimes_motion() {
    assert!((moment(&boss(0), "attack.spark.recovery.start").ahead - 0.2).abs() < 1e-6);
    assert_eq!(moment(&boss(0), "state.idle.mid").lift, 0.4);
    assert_eq!(moment(&boss(0), "state.defeated.end").lift, 0.0);
}
