//! What monsters do between battles: the eight signatures first.

mod crypt;

use crypt::*;
use glam::Vec2;
use menagerie_game::descent::battle::{BattleEvent, FighterId, FoeId};
use menagerie_game::descent::game::{Command, DescentEvent, TimedEvent};
use menagerie_game::descent::world::{Mood, wave_seconds};
use menagerie_game::descent::{Attribute, Skill};
use monster_runtime::EventKind;
use serde_json::json;

#[test]
fn the_slime_goes_to_the_corridor_and_nobody_gets_past_it() {
    let map = [
        ".........",
        ".........",
        "......a..",
        ".........",
        "###...###",
        "###...###",
        "###...###",
        "###...###",
        "....@....",
    ];
    let mut play = Play::new(&map, pack(&["slime"]));
    let start = play.mark('@');
    let mouth = play.mark('@') - Vec2::Y * 4.0;
    play.tell(Command::Steer(Vec2::NEG_Y)).until(|play| play.count(&DescentEvent::Noticed(0)) > 0);
    play.tell(Command::WalkTo(start)).run(8000);
    assert!(play.game.battle().is_none() && play.at(0).distance(mouth) < 1.5, "{}", play.at(0));
    for side in [-1.0, 1.0] {
        let mut sneak = play.clone();
        sneak
            .tell(Command::WalkTo(start + Vec2::new(side, -1.0)))
            .run(1000)
            .tell(Command::Steer(Vec2::new(side * 0.2, -1.0)));
        assert!(sneak.run(1500).game.battle().is_some());
    }
}

#[test]
fn the_ghoul_runs_straight_at_you_and_the_rest_of_a_pack_flanks() {
    let widest = |monsters: &[&str], number: usize| {
        let mut play = Play::new(&HALL, pack(monsters));
        let mut widest = 0.0f32;
        play.approach(5.8);
        while play.run(20).game.battle().is_none() {
            widest = widest.max(play.at(number).x.abs());
            assert!(play.game.now_ms() < 4000);
        }
        widest
    };
    assert!(widest(&["ghoul"], 0) < 0.05);
    assert!(widest(&["ghoul", "ghoul", "ghoul"], 2) > 1.2);
}

#[test]
fn the_necromancer_keeps_its_distance_and_opens_the_fight_from_there() {
    let mut play = Play::new(&HALL[..], pack(&["necromancer"]));
    play.approach(6.5).until(|play| play.gap(0) < 5.6);
    let before = play.at(0);
    play.tell(Command::WalkTo(before + Vec2::Y * 2.0)).run(1500);
    assert!(play.at(0).y < before.y - 0.7 && play.game.battle().is_none());
    assert!(play.until_battle().game.battle().unwrap().arena().actors().len() == 2 && play.at(0).y < before.y);
}

#[test]
fn the_squire_keeps_between_you_and_its_caster() {
    let mut play = Play::new(&HALL, pack(&["necromancer", "rust-squire"]));
    play.tell(Command::WalkTo(play.mark('a') + Vec2::new(4.0, 4.5)))
        .until(|play| play.count(&DescentEvent::Noticed(1)) > 0)
        .run(2700);
    let ward = play.at(0);
    let hero = play.game.world().here();
    assert!((play.at(1) - ward).normalize().dot((hero - ward).normalize()) > 0.95 && play.gap(1) < play.gap(0) - 1.0);
}

#[test]
fn the_wisp_keeps_you_in_sight_round_a_corner_and_closes_only_when_you_stop() {
    let map = [
        "..a..############",
        ".....############",
        ".....############",
        ".....############",
        ".....############",
        ".....############",
        ".....############",
        "..@..............",
        ".................",
        ".................",
    ];
    let mut play = Play::new(&map, pack(&["gallows-wisp"]));
    play.run(1500).tell(Command::Steer(Vec2::X)).run(2200);
    let mut gaps = Vec::new();
    for way in [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_Y, Vec2::Y, Vec2::NEG_Y, Vec2::Y, Vec2::NEG_Y, Vec2::Y] {
        gaps.push(play.tell(Command::Steer(way)).run(500).gap(0));
    }
    assert!(play.game.zone().layout.grid.can_see(play.at(0), play.game.world().here()));
    assert!(play.game.battle().is_none() && (2.4..4.8).contains(&gaps[7]), "{gaps:?}");
    assert!(play.tell(Command::Steer(Vec2::ZERO)).run(3800).game.battle().is_some());
}

#[test]
fn the_moth_jinks_and_once_wounded_leaves_the_battle_and_runs_from_you() {
    let mut play = Play::new(&HALL, pack(&["carrion-moth"]));
    play.approach(4.9).until(|play| play.at(0).x.abs() > 0.5 || play.game.battle().is_some());
    assert!(play.game.battle().is_none());
    let hurts = |event: &&TimedEvent| matches!(event.report, DescentEvent::Battle(BattleEvent::FoeHurt { .. }));
    play.attack(Skill::Strike).until(|play| play.log.iter().filter(hurts).count() == 2).order = Some(Command::Guard);
    play.until(|play| play.count(&DescentEvent::Disengaged) > 0).run(1500);
    assert_eq!(play.count(&DescentEvent::Battle(BattleEvent::Escaped(FoeId(0)))), 1);
    assert!(play.game.world().is_fleeing(play.roamer(0)) && play.gap(0) > 7.0, "{}", play.gap(0));
}

#[test]
fn the_mimic_lies_still_in_plain_sight_until_you_are_close() {
    let mut play = Play::new(&HALL, pack(&["crypt-mimic"]));
    play.approach(2.5).run(10_000);
    assert_eq!((play.roamer(0).mood, play.at(0)), (Mood::Resting, play.mark('a')));
    play.tell(Command::Steer(Vec2::NEG_Y)).run(300);
    assert!(play.game.battle().is_some());
}

#[test]
fn the_grave_root_changes_form_and_grows_fiercer_under_half_health() {
    let mut play = Play::new(&HALL, pack(&["grave-root"])).seasoned(40, Attribute::Hp);
    let foe = |play: &Play| {
        let battle = play.game.battle().unwrap();
        (
            battle.arena().actor(battle.actor(FighterId::Foe(FoeId(0)))).health(),
            battle.definition(FighterId::Foe(FoeId(0))).clone(),
        )
    };
    let has_changed = |play: &Play| {
        play.log.iter().any(|event| {
            let DescentEvent::Battle(BattleEvent::Arena(inner)) = &event.report else { return false };
            inner.kind == EventKind::ChangedPhase { phase: 1 }
        })
    };
    let (_, calm) = foe(play.approach(7.0).until_battle());
    let (health, fierce) = foe(play.attack(Skill::Strike).until(has_changed));
    assert!(
        (160..210).contains(&health) && fierce.stats.damage_max > calm.stats.damage_max && fierce.body != calm.body
    );
}

#[test]
fn a_wall_hides_you_and_a_hunter_finds_its_way_round_one_or_gives_up_and_heals() {
    let map = ["..a......", ".........", "######...", ".........", "..@......"];
    let mut play = Play::new(&map, pack(&["ghoul"]));
    assert_eq!(play.run(5000).roamer(0).mood, Mood::Resting);
    play.tell(Command::WalkTo(play.mark('a') + Vec2::new(5.0, 1.0)))
        .until(|play| play.count(&DescentEvent::Noticed(0)) > 0);
    assert!(play.tell(Command::WalkTo(play.game.zone().layout.start)).run(6000).game.battle().is_some());

    let long = format!("a....@{}", ".".repeat(40));
    let mut play = Play::new(&[&".".repeat(46), &long, &".".repeat(46)], pack(&["ghoul"]));
    play.attack(Skill::Strike).until(|play| {
        play.log.iter().any(|event| matches!(event.report, DescentEvent::Battle(BattleEvent::FoeHurt { .. })))
    });
    play.order = Some(Command::Flee);
    play.until(|play| play.game.battle().is_none()).tell(Command::Steer(Vec2::X));
    let health = |play: &Play| play.game.world().arena().actor(play.roamer(0).actor).health();
    assert!(health(&play) < 52);
    assert_eq!(
        (health(play.until(|play| play.roamer(0).mood == Mood::Resting)), play.count(&DescentEvent::Engaged(0))),
        (52, 1)
    );
}

const CHOKE: [&str; 9] = [
    "......######...........",
    "..1...######...........",
    "......######.....a.....",
    "..2....................",
    "......######...........",
    "..3...######...........",
    "......######.....@.....",
    "......######...........",
    "......######...........",
];

fn swarm(respawn_time: u32, spawns: &str) -> Play {
    let adds: Vec<_> =
        spawns.chars().map(|at| json!({ "monster": "skeleton", "at": at, "respawn_time": respawn_time })).collect();
    Play::new(&CHOKE, json!({ "encounters": [{ "id": "room", "at": "a", "pack": ["dark-mage"], "adds": adds }] }))
        .seasoned(30, Attribute::Hp)
}

fn time_of(play: &Play, report: BattleEvent) -> Option<i64> {
    play.log.iter().find(|event| event.report == DescentEvent::Battle(report.clone())).map(|event| event.at_ms)
}

#[test]
fn adds_come_through_a_chokepoint_in_single_file_and_each_acts_from_the_next_turn() {
    let mut play = swarm(30, "123");
    play.order = Some(Command::Guard);
    while time_of(play.run(20), BattleEvent::Joined(FoeId(3))).is_none() {
        let slot: Vec<Vec2> =
            (1..4).map(|roamer| play.at(roamer)).filter(|place| (-5.0..0.0).contains(&place.x)).collect();
        assert!(
            slot.iter().all(|a| slot.iter().all(|b| a == b || (a.x - b.x).abs() > 0.4)) && play.game.now_ms() < 30_000,
            "{slot:?}"
        );
    }
    play.run(60_000);
    for foe in [1, 2, 3].map(FoeId) {
        let joined = time_of(&play, BattleEvent::Joined(foe));
        let called = time_of(&play, BattleEvent::Called(FighterId::Foe(foe)));
        let between = play.log.iter().filter(|event| (joined.unwrap()..=called.unwrap()).contains(&event.at_ms));
        assert_eq!(
            between.filter(|event| matches!(event.report, DescentEvent::Battle(BattleEvent::TurnBegan(_)))).count(),
            1
        );
    }
}

#[test]
fn a_wave_arrives_near_its_predicted_time_and_none_comes_once_the_anchor_is_dead() {
    for respawn_time in [30, 60] {
        let mut play = swarm(respawn_time, "2");
        play.order = Some(Command::Guard);
        play.until(|play| time_of(play, BattleEvent::Joined(FoeId(1))).is_some()).order = None;
        play.until(|play| play.game.battle().unwrap().choosing().is_some())
            .tell(Command::Skill(skill("smite"), FoeId(1)));
        play.until(|play| play.game.battle().unwrap().choosing().is_some())
            .game
            .command(Command::Skill(skill("smite"), FoeId(1)))
            .ok();
        play.order = Some(Command::Guard);
        play.until(|play| time_of(play, BattleEvent::Joined(FoeId(2))).is_some());
        let took = time_of(&play, BattleEvent::Joined(FoeId(2))).unwrap()
            - time_of(&play, BattleEvent::Fell(FighterId::Foe(FoeId(1)))).unwrap();
        let predicted = wave_seconds(play.game.zone(), 0, 0, CAMPAIGN.definition(&play.roamer(1).monster)).unwrap();
        assert!((took as f32 / 1000.0 - predicted).abs() < 2.0, "{took} ms against {predicted} s");
        play.attack(Skill::Strike).until(|play| play.game.battle().is_none()).run(120_000);
        assert!(play.game.world().roamers().iter().all(|roamer| !roamer.is_abroad()));
    }
}

#[test]
fn the_world_runs_on_for_four_seconds_at_most_while_a_menu_waits() {
    let mut play = swarm(30, "123");
    play.until(|play| play.game.battle().is_some_and(|battle| battle.choosing().is_some()));
    let before_ms = play.game.world().arena().now_ms();
    assert!((3800..=4000).contains(&(play.run(60_000).game.world().arena().now_ms() - before_ms)));
    assert!(play.tell(Command::Guard).run(1000).game.world().arena().now_ms() > before_ms + 4700);
}

#[test]
fn a_sixth_foe_waits_at_the_edge_of_a_battle_and_joins_when_there_is_room() {
    let mut play = Play::new(&HALL, pack(&["rat"; 6])).seasoned(12, Attribute::Def);
    play.tell(Command::Steer(Vec2::NEG_Y)).until_battle().run(4000);
    let waiting = (0..6).find(|&roamer| play.roamer(roamer).is_abroad()).unwrap();
    let out = play.at(waiting).distance(play.game.battle().unwrap().formation().middle);
    assert!((3.4..4.2).contains(&out), "{out}");
    play.attack(Skill::Strike).until(|play| matches!(play.roamer(waiting).mood, Mood::Fighting(_)));
}
