//! Plays chains, waves, statuses, hazards, casts, parts, summons and dread in Descent's battle.

mod common;

use common::*;
use menagerie_game::descent::battle::*;
use menagerie_game::descent::*;
use menagerie_game::ring::{Bout, Recording, Side};
use menagerie_game::timing::Grade;
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_runtime::{EventKind, Kind};

const ME: FighterId = FighterId::Hero(HERO);

/// The bell-ringer, made tireless, with one moveset for every turn.
fn ringer(moveset: &str) -> MonsterDefinition {
    let keys = r#""stats": { "max_health": 9000, "posture": 9000 }, "phases": []"#;
    changed("bell-ringer", &format!(r#"{keys}, "brain": {{ "cycle": ["{moveset}"] }}"#))
}

fn gaps(times_ms: &[i64]) -> Vec<i64> {
    times_ms.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn statuses(fight: &Fight, who: FighterId) -> Vec<&str> {
    fight.battle.statuses(who).doses().iter().map(|dose| dose.status.id.as_str()).collect()
}

fn wearing(perk: Perk) -> Hero {
    Hero { perks: vec![perk], ..sturdy() }
}

#[test]
fn a_chain_has_the_same_gaps_in_the_ring_and_in_battle() {
    let mut bout = Bout::new(&Kind::new(&ringer("peal")), &Kind::new(&bundled("warden")), 1, Recording::default());
    bout.seek(12_000);
    let monster = bout.fight().actor(Side::Monster).id();
    let blows = bout.log().iter().map(|entry| &entry.event);
    let blows = blows.filter(|event| event.actor == monster && matches!(event.kind, EventKind::Contact { .. }));
    let in_the_ring = gaps(&blows.take(3).map(|event| event.at_ms).collect::<Vec<_>>());

    let mut fight = Fight::duel(ringer("peal"));
    let rings = [fight.ring(), fight.ring(), fight.ring()];
    let in_battle = gaps(&rings.map(|ring| ring.contact_ms));
    assert!(in_battle[0] < 800 && in_battle[1] > 1600, "{in_battle:?}");
    // The ring's monster may stand a few centimetres from where a battle's does.
    assert!(in_battle.iter().zip(&in_the_ring).all(|(a, b)| (a - b).abs() <= 15), "{in_battle:?}, {in_the_ring:?}");
    assert!(rings[1].shown_ms < rings[0].contact_ms);
    assert!(rings.iter().all(|ring| (1000..=1500).contains(&(ring.contact_ms - ring.shown_ms))));
}

#[test]
fn every_ring_of_the_crypt_is_shown_in_time_and_is_true_to_its_blow() {
    let campaign = Campaign::load(
        monster_definition::Library(menagerie_assets::FILES),
        monster_definition::Library(menagerie_assets::DESCENT),
    )
    .unwrap();
    for id in campaign.monsters_in_order() {
        for moveset in &campaign.definition(id).movesets {
            let brain = format!(r#""brain": {{ "rules": null, "cycle": ["{}"] }}"#, moveset.id);
            let keys = format!(r#""stats": {{ "max_health": 9000, "posture": 9000 }}, "phases": [], {brain}"#);
            let mut fight = Fight::duel(changed(id.as_str(), &keys));
            fight.order = Order::Guard;
            fight.ring_error = Some(0);
            fight.through_turn(1);
            let rings = fight.all(|event| if let BattleEvent::RingSet(ring) = event { Some(*ring) } else { None });
            let perfect = fight.count(|event| matches!(event, BattleEvent::Defended { grade: Grade::Perfect, .. }));
            let blows = moveset.steps.iter().filter(|step| step.attack.is_some()).count();
            assert_eq!((rings.len(), perfect), (blows, blows), "{id} {}", moveset.id);
            assert!(rings.iter().all(|ring| ring.contact_ms - ring.shown_ms >= 1000), "{id} {}", moveset.id);
            // What is written as a chain is played as one.
            if moveset.steps.iter().any(|step| step.recovery_extra_ms.is_some_and(|extra_ms| extra_ms < 0)) {
                assert!(rings.iter().all(|ring| ring.chain == blows), "{id} {}: {rings:?}", moveset.id);
            }
        }
    }
}

#[test]
fn only_a_whole_chain_parried_earns_a_counter() {
    let counters = |error_ms| {
        let mut fight = Fight::duel(ringer("peal"));
        fight.order = Order::Guard;
        fight.ring_error = Some(error_ms);
        fight.through_turn(2).count(|event| matches!(event, BattleEvent::FoeHurt { .. }))
    };
    assert_eq!([80, 81].map(counters), [2, 0]);
}

#[test]
fn a_wave_is_jumped_and_a_parry_does_nothing_to_it() {
    let mut fight = Fight::duel(ringer("tremor"));
    let ring = fight.ring();
    assert_eq!(ring.answer, Answer::Jump);
    let taken = |press: fn(&mut Battle, i64)| {
        let mut fight = fight.clone();
        while fight.battle.next_event(ring.contact_ms, fight.terrain).is_some() {}
        press(&mut fight.battle, ring.contact_ms);
        fight.taken()
    };
    assert_eq!(taken(Battle::jump), 0);
    assert!(taken(Battle::press) > 0);
}

#[test]
fn poison_ticks_after_each_go_and_a_guard_steps_out_of_its_pool() {
    let mut fight = Fight::duel(ringer("plague"));
    fight.until(BattleEvent::LeftHazard(HERO));
    assert_eq!(statuses(&fight, ME), ["plague"]);
    let mut staying = fight.clone();
    let suffered =
        staying.find(|event| if let BattleEvent::Suffered { damage, .. } = event { Some(damage) } else { None });
    assert_eq!((suffered, staying.battle.hazards_under(HERO).count()), (6, 1));
    fight.give(Order::Guard).find(|event| matches!(event, BattleEvent::Suffered { .. }).then_some(()));
    assert_eq!(fight.battle.hazards_under(HERO).count(), 0);

    let mut parrying = Fight::duel(ringer("plague"));
    parrying.ring_error = Some(80);
    assert!(statuses(parrying.until(BattleEvent::LeftHazard(HERO)), ME).is_empty());
    let mut immune = Fight::new(&[ringer("plague")], &[wearing(Perk::Immune(Ailment::Wasting))], 1);
    assert!(statuses(immune.until(BattleEvent::LeftHazard(HERO)), ME).is_empty());
}

#[test]
fn nobody_loses_two_goes_running_to_a_stun() {
    let mut fight = Fight::duel(ringer("peal"));
    fight.through_turn(6);
    let goes = fight.all(|event| match event {
        BattleEvent::LostGo(ME) => Some(false),
        BattleEvent::Called(ME) => Some(true),
        _ => None,
    });
    assert!(goes.contains(&false) && goes.windows(2).all(|pair| pair[0] || pair[1]), "{goes:?}");
}

#[test]
fn summoned_rats_keep_to_their_cap_fall_with_their_summoner_and_give_no_xp() {
    let mut fight = Fight::duel(ringer("vermin"));
    fight.order = Order::Guard;
    fight.through_turn(4);
    assert_eq!(fight.battle.standing_foes().count(), 4);
    fight.battle.wound(FOE, 9000);
    fight.order = Order::Skill(Skill::Strike, FOE);
    assert_eq!((fight.outcome(), fight.battle.spoils().xp), (Outcome::Won, 40));
}

#[test]
fn a_broken_bell_staggers_him_and_takes_the_knell_out_of_his_chain() {
    let mut fight = Fight::new(&[ringer("peal")], &[hero(3, [100_000, 60, 5, 5])], 1);
    assert_eq!(fight.through_turn(0).battle.coming_moves(FOE).len(), 3);
    fight.give(Order::AtPart(Skill::Strike, FOE, 0)).until(BattleEvent::Staggered(FOE));
    assert_eq!(fight.foe().health(), 9000 - 84 / 2);
    fight.until(BattleEvent::LostGo(FighterId::Foe(FOE)));
    assert_eq!(fight.battle.coming_moves(FOE), [0, 1].map(MoveIndex::Attack));
    assert_eq!(fight.battle.aims().count(), 1);
}

#[test]
fn a_cast_is_broken_only_by_an_affinity_that_it_shows() {
    let wisp = changed("gallows-wisp", r#""stats": { "max_health": 9000 }, "brain": { "cycle": ["keen"] }"#);
    let is_broken = |id: &str| {
        let mut fight = Fight::duel(wisp.clone());
        fight.give(Order::Skill(skill(id), FOE)).dealt();
        assert_eq!(fight.battle.cast(FOE).is_some(), !fight.battle.foes()[0].is_staggered);
        fight.through_turn(2).count(|event| *event == BattleEvent::CastBroken(FOE)) > 0
    };
    assert_eq!(["smite", "aimed-shot", "strike"].map(is_broken), [true, false, false]);
}

#[test]
fn a_hold_is_timed_by_its_release_and_a_volley_by_every_press() {
    let mut fight = Fight::duel(slasher());
    fight.sweep_error = None;
    fight.give(Order::Skill(skill("judgement"), FOE));
    let pressed_ms = fight.battle.sweep().unwrap().start_ms + 400;
    for (at_ms, gesture) in
        [(pressed_ms, Battle::press as fn(&mut Battle, i64)), (pressed_ms + HOLD_MS, Battle::release)]
    {
        while fight.battle.next_event(at_ms, fight.terrain).is_some() {}
        gesture(&mut fight.battle, at_ms);
    }
    assert_eq!(fight.dealt(), (FOE, 57));

    let volley = |error_ms| {
        let mut fight = Fight::duel(slasher());
        fight.sweep_error = error_ms;
        let (_, damage) = fight.give(Order::Skill(skill("volley"), FOE)).dealt();
        (fight.count(|event| matches!(event, BattleEvent::Timed { .. })), damage)
    };
    assert_eq!([Some(0), None].map(volley), [(3, 42), (3, 14)]);
}

#[test]
fn a_skill_for_two_costs_both_their_mana_and_the_partners_go() {
    let mut fight = Fight::new(&[slasher()], &[sturdy(), sturdy()], 1);
    fight.give(Order::Skill(skill("hammer-and-nail"), FOE)).dealt();
    let [first, second] = fight.battle.heroes() else { panic!() };
    assert_eq!((first.hero.mana, second.hero.mana, second.owes_a_go), (35, 35, true));
    assert!(!Fight::duel(slasher()).battle.can_use(HERO, skill("hammer-and-nail")));
}

#[test]
fn each_calling_has_six_skills_of_its_own_and_thirty_pieces_of_gear_change_a_rule() {
    let own = CONTENT.heroes.iter().flat_map(|calling| &calling.choices).flat_map(|choice| choice.between);
    assert_eq!(own.collect::<std::collections::BTreeSet<_>>().len(), 6 * CONTENT.heroes.len());
    assert!(CONTENT.items.iter().filter(|item| item.perk.is_some()).count() >= 30);
}

#[test]
fn gear_sets_off_its_effects_and_can_keep_a_hero_standing_once() {
    let does = Effects { damage: 7, ..Effects::default() };
    let mut thorny = Fight::new(&[slasher()], &[wearing(Perk::When { on: Occasion::Hit, does })], 1);
    thorny.order = Order::Guard;
    assert_eq!(thorny.through_turn(2).foe().health(), 1000 - 2 * 7);

    let mut frail = Fight::new(&[slasher()], &[Hero { health: 5, ..wearing(Perk::LastStand) }], 1);
    assert_eq!(frail.until(BattleEvent::LastStand(HERO)).battle.heroes()[0].hero.health, 1);
    assert_eq!(frail.outcome(), Outcome::Lost);
}

#[test]
fn dread_raises_a_foes_tier_and_wards_its_body_but_not_its_parts() {
    let mut fight = Fight::new(&[slasher()], &[hero(1, [100_000, 20, 5, 5])], 1);
    fight.battle.set_dread(FOE, 2);
    fight.give(Order::AtPart(Skill::Strike, FOE, 0)).until(BattleEvent::Staggered(FOE));
    assert_eq!((fight.foe().health(), fight.battle.foes()[0].statuses.shield()), (1000, 990));
    // This is 25 x 1.6 x 1.6, less 5 DEF.
    assert_eq!(fight.taken(), 59);
}
