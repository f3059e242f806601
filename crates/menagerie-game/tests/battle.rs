//! Turns, orders, phases, newcomers and spoils.

mod common;

use std::collections::BTreeSet;

use common::*;
use glam::Vec2;
use menagerie_game::descent::battle::*;
use menagerie_game::descent::{Attributes, Hero, Remedy, Skill};
use menagerie_game::state_hash;
use menagerie_game::turns::Intent;
use monster_runtime::{Kind, OpenGround, Placement};

fn called(fight: &Fight) -> Vec<FighterId> {
    fight.all(|event| if let BattleEvent::Called(seat) = *event { Some(seat) } else { None })
}

#[test]
fn everyone_acts_once_a_turn_in_an_order_that_the_seed_sets() {
    let order = |seed| {
        let called = called(Fight::new(&[slasher(), slasher()], &[sturdy(), sturdy()], seed).through_turn(2));
        assert_eq!(called[..4], called[4..]);
        assert!((0..4).all(|place| !called[..place].contains(&called[place])));
        format!("{called:?}")
    };
    assert_eq!(order(1), order(1));
    assert!((0..12).map(order).collect::<BTreeSet<_>>().len() > 6);
}

#[test]
fn the_sweep_decides_a_strike() {
    let dealt = |sweep_error| {
        let mut fight = Fight::duel(slasher());
        fight.sweep_error = sweep_error;
        let (_, dealt) = fight.dealt();
        assert_eq!(fight.foe().health(), 1000 - dealt);
        dealt
    };
    assert_eq!([Some(0), Some(-260), Some(-500), Some(500), None].map(dealt), [30, 20, 10, 10, 10]);
}

#[test]
fn a_novice_needs_six_turns_for_a_goblin_and_an_adventurer_four_for_a_stalker() {
    for (id, hero, turns) in
        [("goblin", hero(1, [120, 13, 7, 7]), 6), ("shadow-stalker", hero(2, [180, 19, 14, 11]), 4)]
    {
        let mut fight = Fight::new(&[bundled(id)], &[hero], 1);
        assert_eq!((fight.outcome(), fight.battle.turns().turn()), (Outcome::Won, turns));
    }
}

#[test]
fn a_veteran_who_cannot_die_needs_twenty_turns_for_the_tyrant_and_three_need_seven() {
    for (party, turns) in [(1, 20), (3, 7)] {
        let mut fight = Fight::new(&[bundled("crypt-tyrant")], &vec![hero(3, [100_000, 28, 17, 15]); party], 1);
        assert_eq!((fight.outcome(), fight.battle.turns().turn()), (Outcome::Won, turns));
    }
}

#[test]
fn a_new_hero_dies_to_the_tyrant_within_three_undefended_hits() {
    let tyrant = [bundled("crypt-tyrant")];
    for seed in 0..40 {
        let mut fight = Fight::new(&tyrant, &[Hero::new(1, Attributes::LEVEL_ONE)], seed);
        assert_eq!(fight.outcome(), Outcome::Lost);
        assert!((2..=3).contains(&fight.count(|event| matches!(event, BattleEvent::HeroHurt { .. }))));
    }
}

#[test]
fn the_intent_shown_is_the_moveset_played() {
    for id in ["goblin", "necromancer", "grave-root", "crypt-tyrant"] {
        let mut fight = Fight::new(&[changed(id, r#""stats": { "max_health": 900 }"#)], &[sturdy(), sturdy()], 2);
        fight.through_turn(0);
        for turn in 1..=16 {
            let Some(Intent::Play(moveset)) = fight.battle.intent(FOE) else { panic!("{id} shows no moveset") };
            let monster = fight.battle.definition(FighterId::Foe(FOE)).clone();
            let shown = monster.moveset(moveset.as_str()).unwrap().steps.iter().filter_map(|step| step.attack.clone());
            fight.log.clear();
            let rung = |event: &BattleEvent| {
                if let BattleEvent::RingSet(ring) = event
                    && ring.foe == FOE
                {
                    Some(monster.attacks[ring.attack].id.clone())
                } else {
                    None
                }
            };
            assert_eq!(fight.through_turn(turn).all(rung), shown.collect::<Vec<_>>(), "{id} on turn {turn}");
        }
    }
}

#[test]
fn each_trigger_changes_the_phase_as_a_turn_begins_and_is_asked_afresh() {
    let phases = r#""phases": [{ "trigger": { "hp_pct_below": 96 }, "stats": { "defense": 10 } },
        { "trigger": { "turn_count_above": 5 } }, { "trigger": { "players_alive_below": 2 } }]"#;
    let boss = [drilled(r#"{ "action": "cackle" }"#, phases)];
    let mut fight = Fight::new(&boss, &[sturdy(), sturdy()], 1);
    let course = [0, 1, 2, 3, 4, 5].map(|turn| (fight.through_turn(turn).foe().phase(), fight.foe().health()));
    assert_eq!(course, [(0, 1000), (0, 960), (1, 920), (1, 900), (1, 880), (2, 860)]);

    let mut fight = Fight::new(&boss, &[sturdy(), Hero { health: 0, ..sturdy() }], 1);
    fight.give(Order::Use(Remedy { hp: 30, mp: 0, revives: true, cures: false }, HeroId(1)));
    assert_eq!((fight.foe().phase(), fight.through_turn(1).foe().phase()), (3, 0));
}

#[test]
fn a_newcomer_walks_in_acts_from_the_next_turn_and_must_be_beaten_too() {
    let mut fight = Fight::duel(changed("goblin", r#""stats": { "max_health": 30 }"#));
    fight.through_turn(0);
    let door = Placement::on_ground(Vec2::new(6.0, -6.0), 0.0);
    let late = fight.battle.join(&Kind::new(&bundled("ghoul")), Some(door), &OpenGround);
    assert!(!called(fight.through_turn(1)).contains(&FighterId::Foe(late)));
    let stands = fight.battle.arena().placement(fight.battle.actor(FighterId::Foe(late))).ground();
    assert!(stands.distance(fight.battle.mark(FighterId::Foe(late)).ground()) < 0.1);
    assert!(called(fight.through_turn(2)).contains(&FighterId::Foe(late)));
    assert_eq!(fight.battle.standing_foes().collect::<Vec<_>>(), [late]);
    fight.order = Order::Skill(Skill::Strike, late);
    assert_eq!((fight.outcome(), fight.battle.spoils().xp), (Outcome::Won, 20));
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut fight = Fight::new(
        &[slasher()],
        &[Hero { mana: 19, skills: ["strike", "arcane-burst"].map(technique).into(), ..sturdy() }],
        1,
    );
    assert_eq!(fight.battle.order(Order::Guard), Err(Refusal::NotNow));
    let battle = &mut fight.until(BattleEvent::Called(FighterId::Hero(HERO))).battle;
    let before = state_hash(battle);
    assert_eq!(
        [skill("arcane-burst"), skill("smite")].map(|skill| battle.order(Order::Skill(skill, FOE))),
        [Err(Refusal::CannotUse); 2]
    );
    let revive = Remedy { revives: true, ..Remedy::default() };
    let astray =
        [Order::Skill(Skill::Strike, FoeId(7)), Order::Use(revive, HERO), Order::Use(Remedy::default(), HeroId(7))];
    assert_eq!(astray.map(|order| battle.order(order)), [Err(Refusal::NoTarget); 3]);
    assert_eq!(state_hash(battle), before);
}

#[test]
fn a_burst_costs_twenty_mp_and_does_half_to_the_others() {
    let mut fight = Fight::new(&[slasher(), slasher(), slasher()], &[sturdy()], 1);
    fight.give(Order::Skill(skill("arcane-burst"), FoeId(1)));
    assert_eq!([fight.dealt(), fight.dealt(), fight.dealt()], [(FoeId(1), 20), (FoeId(0), 10), (FoeId(2), 10)]);
    assert_eq!(fight.battle.heroes()[0].hero.mana, 30);
}

#[test]
fn a_hex_weakens_two_goes_and_a_guard_halves_one_and_gives_mp_back() {
    let mut fight = Fight::duel(slasher());
    fight.give(Order::Skill(skill("shadow-hex"), FOE));
    assert_eq!([fight.taken(), fight.taken(), fight.taken()], [15, 15, 20]);
    fight.give(Order::Guard);
    assert_eq!([fight.taken(), fight.taken(), fight.battle.heroes()[0].hero.mana], [10, 20, 50]);
}

#[test]
fn a_squire_with_its_shield_up_takes_blows_for_others_until_its_guard_is_broken() {
    let mut fight = Fight::new(&[slasher(), bundled("rust-squire")], &[sturdy()], 1);
    let squire = FoeId(1);
    fight.until(BattleEvent::Guarded(FighterId::Foe(squire)));
    let mut hexed = fight.clone();
    // (20 - 8 defense) x 0.5 affinity x 0.5 guard.
    assert_eq!(fight.dealt(), (squire, 3));
    assert_eq!(
        hexed.give(Order::Skill(skill("shadow-hex"), squire)).until(BattleEvent::GuardBroken(squire)).dealt(),
        (squire, 32)
    );
    assert_eq!(hexed.battle.struck_instead(FOE, &technique("strike")), None);
}

#[test]
fn a_wounded_moth_escapes_with_its_loot_unless_it_is_pinned() {
    let moth =
        changed("carrion-moth", r#""stats": { "max_health": 100 }, "loot": [{ "item": "wing-dust", "chance": 1 }]"#);
    let mut fight = Fight::duel(moth.clone());
    assert_eq!(
        (fight.until(BattleEvent::Escaped(FOE)).outcome(), fight.battle.spoils()),
        (Outcome::Won, &Spoils::default())
    );
    let mut fight = Fight::duel(moth);
    assert_eq!(fight.give(Order::Skill(skill("aimed-shot"), FOE)).outcome(), Outcome::Won);
    assert_eq!(fight.battle.spoils(), &Spoils { xp: 10, items: vec!["wing-dust".parse().unwrap()] });
}

#[test]
fn loot_drops_as_often_as_its_chance() {
    let rat = [changed("rat", r#""stats": { "max_health": 1 }, "loot": [{ "item": "rat-tail", "chance": 0.25 }]"#)];
    let drops = |seed| {
        let mut fight = Fight::new(&rat, &[sturdy()], seed);
        fight.outcome();
        fight.battle.spoils().items.len()
    };
    assert!((75..=125).contains(&(0..400).map(drops).sum::<usize>()));
}

#[test]
fn a_healer_mends_the_most_wounded_of_its_side() {
    let mut fight = Fight::new(&[slasher(), bundled("necromancer")], &[sturdy()], 1);
    let healed = fight
        .find(|event| if let BattleEvent::Healed { who, health, .. } = event { Some((who, health)) } else { None });
    assert_eq!(healed, (FighterId::Foe(FOE), 13));
}

#[test]
fn a_remedy_restores_up_to_the_most_and_fleeing_ends_the_battle() {
    let mut fight =
        Fight::new(&[drilled(r#"{ "action": "cackle" }"#, "")], &[Hero { health: 5, mana: 45, ..sturdy() }], 1);
    fight.give(Order::Use(Remedy { hp: 30, mp: 30, revives: false, cures: false }, HERO));
    assert_eq!(fight.next(), BattleEvent::Healed { who: FighterId::Hero(HERO), health: 30, mana: 5 });
    assert_eq!(fight.give(Order::Flee).outcome(), Outcome::Fled);
}

fn skirmish() -> Fight {
    let foes = [changed("grave-root", ""), bundled("necromancer"), bundled("goblin")];
    let mut fight = Fight::new(&foes, &[sturdy(), sturdy(), sturdy()], 5);
    fight.ring_error = Some(37);
    fight
}

#[test]
fn steps_of_1_16_33_and_500_ms_give_the_same_battle() {
    let whole = skirmish().through_turn(4).log.clone();
    for step_ms in [1, 16, 33, 500] {
        let mut fight = skirmish();
        fight.step_ms = step_ms;
        assert!(fight.through_turn(4).log == whole, "{step_ms}");
    }
}

#[test]
fn a_battle_that_is_saved_at_any_event_goes_on_the_same() {
    let mut fight = skirmish();
    let whole = skirmish().through_turn(2).log.clone();
    let arena = fight.battle.arena();
    let kinds: Vec<Kind> = arena.actors().iter().map(|actor| arena.kind(actor.id()).clone()).collect();
    while fight.next() != BattleEvent::TurnBegan(3) {
        let saved: Battle = serde_json::from_str(&serde_json::to_string(&fight.battle).unwrap()).unwrap();
        fight.battle = saved.with_kinds(kinds.clone()).unwrap();
    }
    assert!(fight.log == whole);
}
