//! Uses the crate as a game would.

use menagerie_monsters::prelude::*;
use menagerie_monsters::{CueKind, Refusal, Terrain};

fn duel(first: &str, second: &str, seed: u64) -> (Fight, [ActorId; 2]) {
    let mut fight = Fight::new(seed);
    let mut spawn = |id, team, z| fight.spawn(&Monster::bundled(id).unwrap(), Spawn::new(Team(team), [0.0, z]));
    let ids = [spawn(first, 0, 0.0), spawn(second, 1, 3.0)];
    (fight, ids)
}

#[test]
fn a_seed_gives_one_fight_at_any_frame_rate_and_another_seed_another() {
    let play = |seed, frame_ms| {
        let (mut fight, _) = duel("ghoul", "rat", seed);
        let events: Vec<_> = (0..=30_000).step_by(frame_ms).flat_map(|now_ms| fight.advance(now_ms)).collect();
        (events, fight.hash())
    };
    assert_eq!(play(1, 8), play(1, 30_000));
    assert_ne!(play(1, 30_000).1, play(2, 30_000).1);
}

#[test]
fn a_game_can_change_a_contacts_damage_or_turn_it_aside() {
    let (mut fight, [ghoul, rat]) = duel("ghoul", "rat", 1);
    let mut hits_on_rat = 0;
    while let Some(event) = fight.next_event(20_000) {
        match &event.kind {
            EventKind::Contact(contact) if contact.target == ghoul => {
                fight.turn_aside();
                assert_eq!(fight.cue(&event).unwrap().kind, CueKind::Parry);
            }
            EventKind::Contact(_) => {
                fight.set_damage(1);
                hits_on_rat += 1;
            }
            EventKind::Upkeep(upkeep) => hits_on_rat += upkeep.damage,
            _ => {}
        }
    }
    let lost = |id| fight.fighter(id).map(|fighter| fighter.max_health() - fighter.health()).unwrap();
    assert!(hits_on_rat > 0);
    assert_eq!([lost(ghoul), lost(rat)], [0, hits_on_rat]);
}

#[test]
fn a_wall_hides_an_enemy_and_stops_a_walk() {
    let (mut fight, [ghoul, _]) = duel("ghoul", "rat", 1);
    fight.set_terrain(Walls(vec![Wall { from: [-50.0, 1.5], to: [50.0, 1.5] }]));
    assert!(!fight.advance(5000).iter().any(|event| matches!(event.kind, EventKind::Noticed { .. })));
    fight.order(ghoul, Order::Shove { by: [0.0, 30.0], over_ms: 100 }).unwrap();
    fight.advance(5200);
    assert!((0.5..1.5).contains(&fight.fighter(ghoul).unwrap().position()[2]));

    let room = Walls::around(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]);
    assert_eq!(room.step([0.5, 0.5], [0.4, 0.4], 0.5), [0.5, 0.5]);
    assert_eq!(room.step([0.05, 2.0], [-0.1, 2.0], 0.01), [0.05, 2.0]);
}

#[test]
fn summoned_monsters_can_be_drawn_and_a_removed_ones_id_is_used_again() {
    let (mut fight, [ringer, foe]) = duel("bell-ringer", "rat", 1);
    fight.remove(foe);
    assert_eq!(fight.order(foe, Order::Cure), Err(Refusal::NoSuchActor(1)));
    let monster = fight.fighter(ringer).unwrap().monster().clone();
    let call = monster.definition().actions.iter().find(|action| !action.summons.is_empty()).unwrap();
    fight.order(ringer, Order::Perform(call.id.to_string())).unwrap();
    let events = fight.advance(4000);
    assert!(events.iter().all(|event| event.actor != foe));
    let summoned: Vec<_> = fight.fighters().skip(1).collect();
    assert!(!summoned.is_empty() && summoned.iter().all(|fighter| fighter.monster().is(&monster.summoned()[0])));
    assert!(summoned[0].pose().socket("target").is_ok());
    assert_eq!(fight.spawn(&monster, Spawn::new(Team(0), [5.0, 5.0])), foe);
}

#[test]
fn each_fault_of_loading_is_one_error_that_names_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let open = |keys: &str| {
        let path = folder.path().join("mine.json");
        std::fs::write(&path, format!("{{ \"format\": 1, \"id\": \"mine\", \"extends\": \"rat\",\n{keys} }}")).unwrap();
        Monster::open(path)
    };
    let fault = |keys: &str| open(keys).unwrap_err().to_string();
    assert!(Monster::bundled("goul").unwrap_err().to_string().contains("ghoul"));
    assert!(Monster::open("absent.json").unwrap_err().to_string().starts_with("absent.json: cannot read it"));
    assert!(fault(r#""stats": { "speed": "fast" }"#).contains("mine.json: line 2, column 12, at stats.speed"));
    assert!(
        fault(r#""asset": { "kind": "glb", "source": "gone.glb", "license": "MIT" }"#)
            .contains("gone.glb: cannot read")
    );

    std::fs::write(folder.path().join("rat.json"), r#"{ "format": 1, "id": "rat", "extends": "slime" }"#).unwrap();
    assert_eq!(open("").unwrap().definition().archetype, Monster::bundled("slime").unwrap().definition().archetype);
}
