//! Descent's arithmetic, with no battle.

mod common;

use common::*;
use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, rolls};
use menagerie_game::descent::*;
use menagerie_game::timing::{Grade, Windows, strike};
use menagerie_game::turns::{Initiative, Turns};
use monster_definition::{DamageType, Library, MonsterDefinition, Qte};
use monster_runtime::{PhaseFacts, choose_phase};

fn reference(tier: u32) -> Hero {
    hero(tier, [[120, 13, 7, 7], [180, 19, 14, 11], [280, 28, 17, 15]][tier as usize - 1])
}

fn lands(monster: &MonsterDefinition, attack: &str, roll: u32, hero: &Hero) -> u32 {
    let attack = monster.attacks.iter().find(|known| known.id.as_str() == attack).unwrap();
    Blow::by_monster(&monster.stats, attack, roll, hero).on_hero(Ratio::ONE)
}

fn strikes(hero: &Hero, monster: &MonsterDefinition) -> u32 {
    Blow::neutral(hero, DamageType::Physical, &monster.stats).on_monster(Ratio::ONE)
}

#[test]
fn the_fixed_monsters_trade_their_stated_blows_with_the_reference_heroes() {
    let goblin = bundled("goblin");
    let stalker = bundled("shadow-stalker");
    let tyrant = bundled("crypt-tyrant");
    let top = |monster: &MonsterDefinition| *rolls(&monster.stats).end();
    assert_eq!((lands(&goblin, "slash", top(&goblin), &reference(1)), strikes(&reference(1), &goblin)), (7, 10));
    assert_eq!((lands(&stalker, "pounce", top(&stalker), &reference(2)), strikes(&reference(2), &stalker)), (13, 18));
    assert_eq!([20, top(&tyrant)].map(|roll| lands(&tyrant, "soul-beam", roll, &reference(3))), [25, 35]);
    assert_eq!([&tyrant, &tyrant.in_phase(1).unwrap()].map(|phase| strikes(&reference(3), phase)), [32, 30]);
}

#[test]
fn levels_tiers_experience_and_speed() {
    assert_eq!([1, 2, 5, 10].map(xp_for_level), [0, 100, 1600, 8100]);
    assert_eq!([0, 99, 100, 1599, 1600, 8100, u32::MAX].map(level_at), [1, 1, 2, 4, 5, 10, HIGHEST_LEVEL]);
    assert_eq!([1, 3, 4, 7, 8, 11, 36, 99].map(hero_tier), [1, 1, 2, 2, 3, 3, 10, 10]);
    assert_eq!([1, 2, 3].map(kill_xp), [10, 40, 90]);
    assert_eq!([1, 2, 3].map(|tier| skill_scaling(tier).thousandths()), [1000, 1200, 1500]);
    assert_eq!(bundled("skeleton").stats.speed, Some(8.0));
    assert!((bundled("skeleton").stats.ground_speed() - 3.2).abs() < 1e-6);
}

#[test]
fn a_level_gives_three_points_and_gear_adds_to_what_they_buy() {
    let content = Content::load(Library(menagerie_assets::DESCENT)).unwrap();
    let mut sheet = Sheet::new("ranger".parse().unwrap());
    assert!(!sheet.spend(Attribute::Str));
    sheet.xp = xp_for_level(2);
    assert_eq!(
        [Attribute::Hp, Attribute::Mp, Attribute::Def, Attribute::Def].map(|attribute| sheet.spend(attribute)),
        [true, true, true, false]
    );
    sheet.gear.insert(Slot::Weapon, "notched-cleaver".parse().unwrap());
    let hero = sheet.hero(&content, &[&sheet.calling, &sheet.calling]).unwrap();
    assert_eq!(Attribute::ALL.map(|attribute| hero.attributes[attribute]), [110, 55, 10 + 2 + 3, 10, 6, 5, 10 + 1]);
    assert_eq!(hero.skills, ["strike", "aimed-shot"].map(technique));
    for calling in &content.heroes {
        let [alone, in_a_party] = [true, false].map(|is_alone| content.skills.plain(calling, 11, is_alone));
        let affinities: std::collections::BTreeSet<_> = alone.iter().map(|known| known.affinity).collect();
        assert_eq!((affinities.len(), in_a_party.len()), (6, 4));
    }
}

#[test]
fn the_tier_multiplier_compounds_is_floored_once_and_never_helps_the_monster_below() {
    let tyrant = bundled("crypt-tyrant");
    let on = |tier| lands(&tyrant, "verdict", 16, &hero(tier, [100, 10, 5, 5]));
    // floor(16 x 1.2) = 19; 19 x 1.6 = 30.4; 19 x 2.56 = 48.64.
    assert_eq!([4, 3, 2, 1].map(on), [14, 14, 25, 43]);
    // 21 x 2.56 = 53.76, where flooring at each tier would give 52.
    assert_eq!(lands(&tyrant, "verdict", 18, &hero(1, [100, 10, 0, 0])), 53);
}

#[test]
fn armour_subtracts_by_kind_and_stops_at_zero() {
    let tyrant = bundled("crypt-tyrant");
    let foe = changed("goblin", r#""stats": { "defense": 4, "resistance": 30 }"#);
    let hero = hero(3, [100, 10, 99, 8]);
    assert_eq!([lands(&tyrant, "verdict", 25, &hero), lands(&tyrant, "soul-beam", 25, &hero)], [0, 42]);
    assert_eq!(
        ["strike", "smite"].map(|id| Blow::by_hero(&hero, &technique(id), &foe).on_monster(Ratio::ONE)),
        [11, 0]
    );
}

#[test]
fn affinity_comes_after_armour_and_is_rounded_once_with_the_timing() {
    let foe = changed("goblin", r#""affinities": { "physical": 0.5, "precision": 0, "luck": 2 }"#);
    let hits = |id| Blow::by_hero(&hero(1, [100, 10, 5, 5]), &technique(id), &foe).on_monster(strike(Some(0)));
    // 7 x 0.5 x 1.5 = 5.25, where flooring twice would give 4.
    assert_eq!(["strike", "aimed-shot", "lucky-riposte"].map(hits), [5, 0, 21]);

    let mut masked = reference(2);
    masked.affinities.insert("shadow".parse().unwrap(), Ratio::HALF.factor());
    assert_eq!(lands(&bundled("shadow-stalker"), "pounce", 18, &masked), 7);
}

#[test]
fn the_leak_and_the_grade_early_or_late() {
    let windows = Windows::clamped(Qte::default());
    let table = [
        (0, Ratio::ZERO, Grade::Perfect),
        (20, Ratio::ZERO, Grade::Perfect),
        (21, Ratio::new(1, 180), Grade::Parry),
        (80, Ratio::new(1, 3), Grade::Parry),
        (81, Ratio::new(61, 180), Grade::Dodge),
        (110, Ratio::HALF, Grade::Dodge),
        (200, Ratio::ONE, Grade::Dodge),
        (201, Ratio::ONE, Grade::Hit),
        (i64::MAX, Ratio::ONE, Grade::Hit),
    ];
    for (error, leak, grade) in table {
        for error in [Some(error), Some(-error)] {
            assert_eq!((windows.leak(error), windows.grade(error)), (leak, grade), "{error:?}");
        }
    }
    assert_eq!((windows.leak(None), windows.grade(None)), (Ratio::ONE, Grade::Hit));
}

#[test]
fn wider_windows_clamp_and_tighter_ones_do_not() {
    let played = |parry_window_ms, dodge_window_ms| Windows::clamped(Qte { parry_window_ms, dodge_window_ms });
    assert_eq!(played(580, 700), Windows { parry_ms: 80, dodge_ms: 200 });
    assert_eq!(played(60, 201), Windows { parry_ms: 60, dodge_ms: 200 });
    assert_eq!(
        [5, 6, 40].map(|error_ms| played(20, 40).leak(Some(error_ms))),
        [Ratio::ZERO, Ratio::new(1, 35), Ratio::ONE]
    );
    assert_eq!([0, 1].map(|error_ms| played(0, 0).leak(Some(error_ms))), [Ratio::ZERO, Ratio::ONE]);
}

#[test]
fn a_strike_at_its_middle_at_its_ends_and_with_no_press() {
    let best = Ratio::new(3, 2);
    assert_eq!([0, 20, -20].map(|error_ms| strike(Some(error_ms))), [best; 3]);
    assert_eq!([21, 260, -260].map(|error_ms| strike(Some(error_ms))), [Ratio::new(719, 480), Ratio::ONE, Ratio::ONE]);
    assert_eq!([Some(500), Some(-500), Some(9000), None].map(strike), [Ratio::HALF; 4]);
}

#[test]
fn triggers_are_strict_all_must_hold_and_the_last_wins() {
    let tyrant = bundled("crypt-tyrant");
    let phase = |health, turn, players_alive| {
        choose_phase(&tyrant, PhaseFacts { health, max_health: 600, turn, players_alive })
    };
    assert_eq!([phase(240, 1, 3), phase(239, 1, 3)], [0, 1]);
    assert_eq!([phase(600, 14, 3), phase(600, 15, 3)], [0, 2]);
    assert_eq!([phase(600, 8, 2), phase(600, 9, 3), phase(600, 9, 2)], [0, 0, 3]);
    assert_eq!([phase(1, 15, 4), phase(1, 15, 1)], [2, 3]);
}

#[test]
fn the_roll_sets_the_order_and_speed_only_breaks_ties() {
    let mut turns = Turns::default();
    for (who, roll, speed) in [('a', 5, 1), ('b', 4, 99), ('c', 5, 2), ('d', 20, 0)] {
        turns.join(who, Initiative { roll, speed });
    }
    turns.begin_turn();
    assert_eq!((turns.turn(), std::iter::from_fn(|| turns.call()).collect::<String>()), (1, "dcab".into()));
}
