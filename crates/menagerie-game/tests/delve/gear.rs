//! Drops, the one hand, curses and scrolls.

use std::collections::BTreeSet;

use menagerie_game::Dice;
use menagerie_game::delve::*;

use crate::table::*;

#[test]
fn gear_drops_unknown_in_the_stated_shares_and_ranges() {
    let weapon = [0..=0, 1..=3, -5..=5];
    let ring = [2..=2, 3..=3, -3..=2];
    for (id, ranges) in [("mace", &weapon), ("bow", &weapon), ("plate", &weapon), ("ring-of-protection", &ring)] {
        let dice = &mut Dice::new(3);
        let drops: Vec<Item> = (0..20_000).map(|_| RULES.content.ware(id).unwrap().roll(dice)).collect();
        let sort = |item: &Item| if item.is_cursed { 2 } else { usize::from(!ranges[0].contains(&item.bonus)) };
        for (number, share) in [0.25, 0.1, 0.65].into_iter().enumerate() {
            let bonuses: Vec<i32> = drops.iter().filter(|item| sort(item) == number).map(|item| item.bonus).collect();
            assert!(is_near(bonuses.len(), drops.len(), share), "{id}: {}", bonuses.len());
            assert_eq!(BTreeSet::from_iter(bonuses), ranges[number].clone().collect());
        }
        assert!(drops.iter().all(|item| item.name(&RULES) == format!("unknown {}", RULES.ware(&item.id).name)));
    }
}

#[test]
fn a_swap_costs_a_turn_and_a_refusal_costs_nothing() {
    let table = Table::of(carrying(hero(&[]), &["long-sword"])).with(foe("rat"), [1, 0]);
    let mut run = table.after(1, &[Command::Equip(2)]);
    assert_eq!((run.turn(), exchanges(&run)[0].on, run.hero().power(&RULES).die), (1, Who::Hero, 11));
    assert_eq!(run.hero().pack.iter().filter(|item| item.is_worn).count(), 2);
    let hash = run.hash();
    let refused = [
        (Command::Step(glam::IVec2::ZERO), Refusal::Blocked),
        (Command::Step(glam::IVec2::MAX), Refusal::Blocked),
        (Command::Shoot(FoeId(0)), Refusal::NoShot),
        (Command::Throw(0, FoeId(7)), Refusal::NoTarget),
        (Command::Equip(2), Refusal::NoItem),
        (Command::Read(99, None), Refusal::NoItem),
        (Command::Take, Refusal::NoItem),
        (Command::Descend, Refusal::NoStair),
    ];
    for (command, refusal) in refused {
        assert_eq!((run.command(command), run.hash()), (Err(refusal), hash));
    }
}

#[test]
fn cursed_gear_shows_itself_sticks_and_yields_to_scrolls() {
    let table = Table::of(carrying(hero(&[]), &["?!long-sword-4", "remove-curse", "enchant-weapon", "enchant-armor"]));
    let table = table.with(foe("crypt-mimic"), [4, 0]);
    assert_eq!(table.run(1).allows(Command::Read(3, Some(Slot::Hand))), Err(Refusal::NoUse));
    let run = table.after(1, &[Command::Equip(2)]);
    assert!(run.events().contains(&DelveEvent::Cursed) && pack(&run)[2] == "cursed -4 long sword");
    for command in [Command::Equip(0), Command::Remove(2), Command::Drop(2), Command::Throw(2, FoeId(0))] {
        assert_eq!(run.allows(command), Err(Refusal::Cursed));
    }
    let read =
        |scroll| pack(&table.after(1, &[Command::Equip(2), Command::Read(scroll, Some(Slot::Hand))]))[1..3].join(", ");
    assert_eq!(read(3), "+1 ring mail, scroll of enchant weapon");
    assert_eq!(read(4), "+1 ring mail, +0 long sword");
    assert_eq!(read(5), "+2 ring mail, cursed -4 long sword");
    let ring =
        Table::of(carrying(hero(&["!ring-of-protection+2"]), &["enchant-ring"])).after(1, &[Command::Read(3, None)]);
    assert_eq!(pack(&ring)[0], "+3 ring of protection");
}

#[test]
fn the_other_scrolls_identify_map_blast_and_teleport() {
    let mut table = Table::of(carrying(hero(&[]), &["?!plate-2", "identify", "mapping", "blast", "teleport"]));
    table.traps.push((TrapKind::Dart, [11, 2]));
    let table = table.with(foe("stone-golem"), [2, 2]).with(foe("stone-golem"), [3, 0]);
    let before = table.run(1);
    let read = |scroll| table.after(1, &[Command::Read(scroll, None)]);
    assert_eq!([&pack(&before)[2], &pack(&read(3))[2]], ["unknown plate armour", "cursed -2 plate armour"]);
    let knows = |run: &Run| [run.has_seen(run.stair().unwrap()), run.floor().traps[0].is_known];
    assert_eq!([knows(&before), knows(&read(4))], [[false; 2], [true; 2]]);
    assert_eq!(read(5).floor().foes.iter().map(|foe| foe.health < 13).collect::<Vec<_>>(), [true, false]);
    assert!(steps_between(read(6).hero().at, before.hero().at) >= 7);
}

#[test]
fn a_wand_has_six_charges_and_a_launcher_needs_its_ammunition_and_range() {
    let golem = Foe { health: 99, pinned: 9, ..foe("stone-golem") };
    let shoot = Command::Shoot(FoeId(0));
    let run = Table::of(hero(&["wand"])).with(golem.clone(), [4, 0]).after(1, &[shoot; 6]);
    assert_eq!((run.allows(shoot), &*pack(&run)[0]), (Err(Refusal::NoShot), "wand (0)"));
    assert_eq!(Table::of(hero(&["bow"])).with(golem.clone(), [7, 0]).run(1).allows(shoot), Err(Refusal::OutOfRange));
    let table = Table::of(carrying(hero(&[]), &["crossbow", "arrow"])).with(golem, [3, 0]);
    assert_eq!(table.after(1, &[Command::Equip(2)]).allows(shoot), Err(Refusal::NoShot));
}

#[test]
fn anything_thrown_rolls_d3_and_can_be_picked_up_again() {
    for id in ["two-handed-sword+5", "arrow", "identify"] {
        let table = Table::of(carrying(hero(&[]), &[id])).with(foe("rat"), [3, 0]);
        let runs: Vec<Run> = (0..60).map(|seed| table.after(seed, &[Command::Throw(2, FoeId(0))])).collect();
        assert_eq!(runs.iter().map(|run| exchanges(run)[0].exchange.damage).collect::<BTreeSet<_>>(), [1, 2, 3].into());
        assert_eq!((runs[0].floor().lying[0].item.count, &runs[0].floor().lying[0].item.id), (1, &item(id).id));
    }
    let mut run = Table::of(hero(&[])).after(1, &[Command::Drop(0), EAST, WEST]);
    assert_eq!(pack(&run), ["+1 ring mail"]);
    run.command(Command::Take).unwrap();
    assert_eq!((pack(&run), place(&run, "mace")), (vec!["+1 mace".into(), "+1 ring mail".into()], 0));
}
