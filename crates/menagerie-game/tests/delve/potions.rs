//! Potions: their looks, and what drinking, throwing and mixing them does.

use menagerie_game::chronicle::Setup;
use menagerie_game::delve::*;

use crate::table::*;

#[test]
fn a_potion_has_one_look_in_a_run_and_is_known_once_tasted() {
    let looks = |seed| {
        let potions = RULES.wares(Class::Potion).map(|ware| Item { is_known: false, ..ware.with_bonus(0) });
        let run = Table::of(Hero { pack: potions.collect(), ..hero(&[]) }).run(seed);
        pack(&run)
    };
    let distinct: std::collections::BTreeSet<String> = looks(1).into_iter().collect();
    assert!(
        distinct.len() == looks(1).len()
            && looks(1) != looks(2)
            && distinct.iter().all(|name| name.ends_with(" potion"))
    );
    let mut thirsty = carrying(Hero { health: 3, ..hero(&[]) }, &["?healing"]);
    thirsty.pack[2].count = 2;
    let run = Table::of(thirsty).after(1, &[Command::Drink(2)]);
    assert_eq!((run.hero().health, &*pack(&run)[2]), (7, "potion of healing"));
}

#[test]
fn the_alchemist_knows_every_potion() {
    let unknown = |calling: &str| {
        let runs =
            (0..20).map(|seed| Run::of(RULES.clone(), Setup { seed, calling: calling.parse().ok(), difficulty: 0 }));
        let is_unknown_potion = |item: &Item| !item.is_known && RULES.ware(&item.id).class == Class::Potion;
        runs.map(|run| run.floor().lying.iter().filter(|lying| is_unknown_potion(&lying.item)).count()).sum::<usize>()
    };
    assert!(unknown("alchemist") == 0 && unknown("delver") > 10);
}

#[test]
fn a_thrown_potion_works_on_the_foe() {
    let thrown = |id| {
        let knight = Foe { health: 9, ..foe("fallen-knight") };
        Table::of(carrying(hero(&[]), &[id])).with(knight, [4, 0]).after(1, &[Command::Throw(2, FIRST)])
    };
    let asleep = thrown("sleep");
    assert!(asleep.foe(FIRST).statuses.is_stunned() && steps_between(asleep.hero().at, asleep.foe(FIRST).at) == 4);
    assert!(
        asleep.floor().lying.is_empty()
            && thrown("healing").foe(FIRST).health > 9
            && thrown("fire").foe(FIRST).health < 8
    );
}

#[test]
fn two_known_potions_make_a_third() {
    let table = |potions| Table::of(carrying(hero(&[]), potions));
    assert_eq!(pack(&table(&["gas", "fire"]).after(1, &[Command::Mix(3, 2)]))[2..], ["potion of thunder"]);
    for potions in [&["gas", "?fire"], &["gas", "healing"]] {
        assert_eq!(table(potions).run(1).allows(Command::Mix(2, 3)), Err(Refusal::NoItem));
    }
}
