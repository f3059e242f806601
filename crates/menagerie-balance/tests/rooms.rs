//! Checks the codes about spawns and swarms, and fights in a whole room.

mod common;

use common::*;
use menagerie_balance::*;
use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use menagerie_game::timing::Accuracy;
use serde_json::{Value, json};

fn adds(all: &[(&str, char, u32)]) -> Value {
    all.iter().map(|(monster, at, time)| json!({ "monster": monster, "at": at, "respawn_time": time })).collect()
}

/// Lints a mage that leads an encounter with these adds.
/// Spawns 1 and 2 are near, 3 is walled in, and 4 is a long way off.
fn anchored(keys: &str, adds: Value) -> Report {
    let map = [format!(".@..a...1.2{}4", ".".repeat(60)), "#".repeat(9), "3".to_owned()];
    let zone = json!({ "format": 1, "id": "mine", "tier": 2, "map": map, "encounters": [{ "id": "hall", "at": "a", "pack": ["test"], "adds": adds }] });
    let loaded = read(&file("dark-mage", keys)).unwrap();
    let mut campaign = Campaign::clone(&BUNDLE.campaign);
    campaign.add_monster(&loaded.definition);
    campaign.add_zone(Zone::load("mine.json", zone.to_string().as_bytes()).unwrap()).unwrap();
    lint(
        &loaded.definition,
        &loaded.origin,
        &Bundle { campaign: campaign.into(), ..BUNDLE.clone() },
        &Likeness::default(),
    )
}

#[test]
fn a_sound_swarm_passes_and_its_next_wave_is_worked_out() {
    let report = anchored("", adds(&[("skeleton", '1', 40), ("skeleton", '2', 30)]));
    assert_eq!((report.verdict(), report.waves[0].seconds), ("fair".into(), 32.0));
    assert_eq!(report.waves[0].arithmetic, "in hall, the skeleton at 2: 30 + 6 m / (8 x 0.4)");
}

#[test]
fn each_way_of_gutting_a_swarm_or_overtuning_an_add_is_raised() {
    let near = ("skeleton", '1', 30);
    let cases = [
        (vec![near], "gutted-swarm", "it needs 2 to 4 adds"),
        (vec![near, ("skeleton", '2', 90)], "gutted-swarm", "respawn_time = 60"),
        (vec![near, ("skeleton", '3', 30)], "gutted-swarm", "has no way"),
        (vec![near, ("skeleton", '4', 30)], "gutted-swarm", "67 m / (8 x 0.4) = 21 s > 15; bring it within 48 m"),
        (vec![near, ("stone-golem", '2', 30)], "overtuned-add", "its tier is 3"),
    ];
    for (all, code, words) in cases {
        let report = anchored("", adds(&all));
        assert_eq!((codes(&report), report.findings[0].place.file.as_str()), (vec![code], "mine.json"));
        assert!(report.findings[0].message().contains(words), "{}", report.findings[0].message());
    }
    let copies = anchored(r#""stats": { "max_health": 150 }"#, adds(&[near, ("test", '2', 30)]));
    assert!(
        copies
            .findings
            .iter()
            .any(|finding| finding.code == Code::OvertunedAdd && finding.arithmetic == "HP: 150 > 140")
    );
}

#[test]
fn an_anchor_that_falls_before_the_second_wave_is_told_the_health_that_would_do() {
    let with = |health: u32| {
        anchored(
            &format!(r#""stats": {{ "max_health": {health} }}"#),
            adds(&[("skeleton", '1', 30), ("skeleton", '2', 30)]),
        )
    };
    let gutted = |health| with(health).findings.into_iter().find(|finding| finding.code == Code::GuttedSwarm);
    let message = gutted(64).unwrap().message();
    assert!(message.ends_with("4 turns x 7 s = 28 s < 31 s. Nearest that passes: stats.max_health = 65"), "{message}");
    assert!(gutted(65).is_none());
}

#[test]
fn a_monster_of_the_bundle_that_no_zone_places_is_never_spawned() {
    let loaded = read(&file("rat", "")).unwrap();
    let mut campaign = Campaign::clone(&BUNDLE.campaign);
    campaign.add_monster(&loaded.definition);
    let bundle = Bundle { campaign: campaign.into(), ..BUNDLE.clone() };
    assert_eq!(codes(&lint(&loaded.definition, &loaded.origin, &bundle, &Likeness::default())), ["never-spawned"]);
}

#[test]
fn a_room_is_harder_than_its_anchor_alone_because_adds_join() {
    let campaign = &BUNDLE.campaign;
    let matchup = Matchup { level: 7, party: 1, accuracy: Accuracy::Average };
    let room = Simulation::of_room(campaign.clone(), campaign.encounter("bone-choir").unwrap(), matchup, 1).run(0..30);
    let alone =
        Simulation::new(vec![campaign.kind(&"dark-mage".parse().unwrap()).clone()], matchup, &BUNDLE, 1).run(0..30);
    assert_eq!((alone.foes_joined, room.misses, room.unfinished), (0, 0, 0));
    assert!(room.foes_joined >= 30 * 3 && room.damage_taken > alone.damage_taken * 2);
}

#[test]
fn every_encounter_opens_in_battle_and_is_fought_to_an_end_with_no_blow_astray() {
    for (number, zone) in BUNDLE.campaign.descent().iter().enumerate() {
        for (encounter, party) in (0..zone.plan.encounters.len()).flat_map(|encounter| [(encounter, 1), (encounter, 4)])
        {
            let matchup = Matchup { level: BUNDLE.table.level_for(zone.plan.tier), party, accuracy: Accuracy::Average };
            let tally = Simulation::of_room(BUNDLE.campaign.clone(), (number, encounter), matchup, 1).run(0..2);
            assert_eq!(
                (tally.fights, tally.unfinished, tally.misses),
                (2, 0, 0),
                "{}",
                zone.plan.encounters[encounter].id
            );
        }
    }
}
