//! One exchange: by enumeration, by hand, and as the game rolls it.

use menagerie_game::Dice;
use menagerie_game::delve::*;

use crate::table::*;

const FIRST: FoeId = FoeId(0);

fn agrees(spread: &Spread, rolled: &[u32]) -> bool {
    let count = |damage| rolled.iter().filter(|&&dealt| dealt == damage).count();
    rolled.iter().all(|&dealt| dealt <= spread.most())
        && (0..).zip(spread.chances()).all(|(damage, chance)| is_near(count(damage), rolled.len(), chance))
}

#[test]
fn the_hero_starts_as_stated_and_gear_adds_to_dice_and_enchantment_to_bonuses() {
    let dice = |worn: &[&str]| format!("{} {}", hero(worn).power(&RULES), hero(worn).armor(&RULES));
    assert_eq!((hero(&[]).health, dice(&[])), (12, "d[9]+1 d[6]+1".into()));
    assert_eq!(dice(&["dagger-5", "leather+5"]), "d[7]-5 d[5]+5");
    assert_eq!(dice(&["long-sword", "chain", "ring-of-strength+3"]), "d[11]+3 d[7]");
    assert_eq!(dice(&["two-handed-sword", "splint", "ring-of-protection-3"]), "d[13] d[8]-3");
    assert_eq!(dice(&["wand", "plate"]), "d[3] d[9]");
}

#[test]
fn enumeration_matches_the_formula_counted_die_by_die() {
    for (power, bonus, armor, armor_bonus) in [(9, 1, 4, 1), (3, -2, 6, 0), (5, 0, 0, -2), (0, 2, 3, 0), (-2, 0, 2, 0)]
    {
        let faces = |sides: i32| if sides > 0 { 1..=sides } else { 0..=0 };
        let mut ways = [0u64; 40];
        for (a, b, c) in faces(power).flat_map(|a| faces(power).flat_map(move |b| faces(power).map(move |c| (a, b, c))))
        {
            for (x, y) in faces(armor).flat_map(|x| faces(armor).map(move |y| (x, y))) {
                let stopped = (x + y) / 2 + armor_bonus;
                ways[((a + b) / 2 + bonus - stopped).max(1) as usize] += 85;
                ways[(a + b + c + bonus - stopped).max(1) as usize] += 15;
            }
        }
        let swing = Blow { is_heros_swing: true, ..Blow::melee(Rating { die: power, bonus }) };
        let spread = swing.spread(Rating { die: armor, bonus: armor_bonus }, 99);
        assert_eq!((&spread.ways[..], spread.total), (&ways[..spread.ways.len()], ways.iter().sum()));
    }
    let two_of_three = Blow::melee(Rating { die: 3, bonus: 0 }).spread(Rating::default(), 9);
    assert_eq!((two_of_three.ways, two_of_three.total), (vec![0, 3, 5, 1], 9));
}

#[test]
fn enumeration_matches_the_games_own_rolls_against_every_row_whose_traits_leave_the_dice_alone() {
    let meddles = |each: &Trait| {
        matches!(each.is, Some(Nature::Deflecting | Nature::Spellproof))
            || each.when == Some(Trigger::Struck)
            || each.id.as_str() == "stunning"
    };
    for row in RULES.roster().rows.iter().filter(|row| !RULES.content.traits(&row.traits).any(meddles)) {
        for (worn, command) in
            [("mace+1", EAST), ("bow+1", EAST), ("crossbow-2", Command::Shoot(FIRST)), ("wand", Command::Shoot(FIRST))]
        {
            // With this much health it lives to strike back, and does not run.
            let hero = hero(&[worn]);
            let foe = Foe { health: 99, ..Foe::new(row) };
            let table = Table::of(hero.clone()).with(foe.clone(), [1, 0]);
            let mut dealt = Vec::new();
            let mut taken = Vec::new();
            let first = table.run(0);
            for seed in 0..1500 {
                let mut run =
                    Run::staged(RULES.clone(), hero.clone(), (first.floor().clone(), first.layout().clone()), seed);
                run.command(command).unwrap();
                for Landed { on, exchange, .. } in exchanges(&run) {
                    (if on == Who::Hero { &mut taken } else { &mut dealt }).push(exchange.damage);
                }
            }
            let blow = if command == EAST { hero.swing(&RULES) } else { hero.shot(&RULES).unwrap().blow };
            assert_eq!((dealt.len(), taken.len()), (1500, 1500));
            assert!(agrees(&blow.spread(foe.armor(&RULES), 99), &dealt), "{worn} on {}", row.monster);
            assert!(agrees(&foe.blow(&RULES).spread(hero.armor(&RULES), 12), &taken), "{}", row.monster);
            if worn == "mace+1" {
                assert!(
                    !agrees(&Blow { bonus: 2, ..blow }.spread(foe.armor(&RULES), 99), &dealt),
                    "the test sees a point"
                );
            }
        }
    }
}

#[test]
fn chip_never_kills_and_only_the_hero_has_it_or_excellent_hits() {
    let dice = &mut Dice::new(1);
    let wall = Rating { die: 6, bonus: 50 };
    let mut land = |blow: Blow, health| (0..4000).map(|_| blow.land(wall, health, dice)).collect::<Vec<_>>();
    let swing = hero(&[]).swing(&RULES);
    let is_excellent = |exchange: &&Exchange| exchange.quality == Quality::Excellent;
    assert!(land(swing, 2).iter().all(|exchange| exchange.damage == 1));
    let last = land(swing, 1);
    assert!(last.iter().all(|exchange| exchange.damage == u32::from(is_excellent(&exchange))
        && exchange.attack.faces.len() == 2 + exchange.damage as usize));
    assert!(is_near(last.iter().filter(is_excellent).count(), 4000, 0.15));
    for blow in [foe("dragon").blow(&RULES), Hero::THROW, hero(&["bow"]).shot(&RULES).unwrap().blow] {
        assert!(land(blow, 12).iter().all(|exchange| (exchange.quality, exchange.damage) == (Quality::Plain, 0)));
    }
}

#[test]
fn a_swung_bow_deals_far_less_than_fists_and_fists_than_a_long_sword() {
    let bare = hero(&[]).wearing(Slot::Hand, None, &RULES);
    let [bow, fists, sword] = [hero(&["bow+5"]), bare, hero(&["long-sword"])].map(|hero| {
        let dice = &mut Dice::new(2);
        (0..300).map(|_| hero.swing(&RULES).land(Rating::default(), 9999, dice).damage).sum::<u32>()
    });
    assert!(bow <= 300 && bow * 2 < fists && fists * 2 < sword, "{bow} {fists} {sword}");
}

#[test]
fn each_kind_of_damage_meets_its_own_part_of_the_armour() {
    let lost = |kind, die, bonus| 20.0 - Blow::new(kind, Roll::NONE, 20).spread(Rating { die, bonus }, 99).mean();
    let by_kind = [DamageKind::Melee, DamageKind::Missile, DamageKind::Magic]
        .map(|kind| [lost(kind, 1, 0), lost(kind, 0, 3), lost(kind, 0, -2)]);
    assert_eq!(by_kind, [[1.0, 3.0, -2.0], [0.0, 3.0, -2.0], [0.0, 0.0, 0.0]]);
    let shot =
        |worn| hero(&[worn]).shot(&RULES).map(|shot| (shot.blow.to_string(), shot.blow.kind, shot.venom > 0)).unwrap();
    assert_eq!(shot("bow+2"), ("d8+2".into(), DamageKind::Missile, false));
    assert_eq!(shot("crossbow-1"), ("d10-1".into(), DamageKind::Missile, false));
    assert_eq!(shot("blowgun"), ("d3".into(), DamageKind::Missile, true));
    assert_eq!(shot("wand"), ("2d4".into(), DamageKind::Magic, false));
}

#[test]
fn a_bow_does_most_to_a_foe_that_closes_from_its_furthest_range() {
    let before_it_arrives = |worn| {
        let shot = hero(&[worn]).shot(&RULES).unwrap();
        shot.blow.spread(Rating::default(), 99).mean() * f64::from(shot.range - 1)
    };
    assert!(["crossbow", "blowgun", "wand"].into_iter().all(|worn| before_it_arrives(worn) < before_it_arrives("bow")));
}

#[test]
fn an_excellent_hit_shatters_a_suit_and_a_cursed_one_splinters_on_foes_within_two_tiles() {
    for suit in ["plate+2", "!plate+2"] {
        let orc = Foe { suit: Some(item(suit)), health: 99, ..foe("orc") };
        assert_eq!(orc.armor(&RULES).to_string(), "d[10]+2");
        let table =
            Table::of(hero(&[])).with(orc, [1, 0]).with(foe("stone-golem"), [3, 2]).with(foe("stone-golem"), [4, 0]);
        let mut splinters = Vec::new();
        for run in (0..400).map(|seed| table.after(seed, &[EAST])) {
            let all = exchanges(&run);
            assert_eq!(run.foe(FIRST).suit.is_none(), all[0].exchange.quality == Quality::Excellent);
            splinters.extend(
                all.into_iter()
                    .filter(|landed| landed.source == Source::Splinters(FIRST))
                    .map(|landed| (landed.on, landed.exchange.kind, landed.exchange.damage)),
            );
        }
        splinters.sort_by_key(|&(_, _, damage)| damage);
        splinters.dedup();
        let expected =
            (1..=6).map(|damage| (Who::Foe(FoeId(1)), DamageKind::Magic, damage)).filter(|_| suit.contains('!'));
        assert_eq!(splinters, expected.collect::<Vec<_>>());
    }
}
