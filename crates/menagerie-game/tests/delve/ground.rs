//! Doors, water, grass, fire, gas and smoke, and vaults.

use glam::IVec2;
use menagerie_game::delve::*;

use crate::table::*;

const CORRIDOR: &[&str] = &["@...........>"];

fn corridor(surfaces: &[(Surface, i32)], spills: &[(Matter, i32)]) -> Table {
    Table {
        map: CORRIDOR,
        surfaces: surfaces.iter().map(|&(surface, x)| (surface, [x, 0])).collect(),
        spills: spills.iter().map(|&(matter, x)| (matter, [x, 0])).collect(),
        ..Table::of(hero(&["mace", "plate+20"]))
    }
}

fn wait(table: &Table, turns: usize) -> Run {
    table.after(1, &[Command::Remove(1), Command::Equip(1)].repeat(turns)[..turns])
}

/// Draws the corridor, a character to a tile.
fn picture(run: &Run) -> String {
    let first = run.layout().first;
    let sign = |patch: Patch| match patch.surface {
        _ if patch.fire > 0 => '^',
        _ if patch.gas > 0 => 'g',
        _ if patch.smoke > 0 => 's',
        surface => ['.', '"', '~', '+', '#', '_'][surface as usize],
    };
    (0..12).map(|x| sign(run.patch(first + IVec2::X * x))).collect()
}

#[test]
fn fire_creeps_through_grass_and_doors_and_stops_at_water() {
    let table = corridor(
        &[(Surface::Grass, 4), (Surface::Grass, 5), (Surface::Door, 6), (Surface::Water, 7), (Surface::Grass, 8)],
        &[(Matter::Fire, 3)],
    );
    assert_eq!(
        [0, 1, 3, 9].map(|turns| picture(&wait(&table, turns))),
        ["...^\"\"+~\"...", "...^^\"+~\"...", "...^^^^~\"...", "...____~\"..."]
    );
}

#[test]
fn gas_drifts_up_to_a_door_and_burns_all_at_once_and_water_makes_steam_of_fire() {
    assert_eq!(picture(&wait(&corridor(&[(Surface::Door, 6)], &[(Matter::Gas, 5)]), 2)), "....gg+.....");
    let cloud = [4, 5, 6, 7].map(|x| (Matter::Gas, x));
    assert_eq!(picture(&wait(&corridor(&[], &[&cloud[..], &[(Matter::Fire, 3)]].concat()), 1)), "...^^^^^^...");
    assert_eq!(picture(&wait(&corridor(&[], &[(Matter::Fire, 3), (Matter::Water, 3)]), 0)), "...s........");
}

#[test]
fn the_ground_harms_the_hero_and_foes_alike_unless_they_are_proof() {
    let hero_loses = |matter, worn| {
        12 - Table { spills: vec![(matter, [1, 0])], ..Table::of(hero(&[worn])) }.after(1, &[EAST]).hero().health
    };
    assert_eq!(
        [hero_loses(Matter::Fire, "mace"), hero_loses(Matter::Gas, "mace"), hero_loses(Matter::Water, "mace")],
        [2, 1, 0]
    );
    assert_eq!([hero_loses(Matter::Fire, "scale-of-embers"), hero_loses(Matter::Gas, "ring-of-purity")], [0, 0]);
    let loses =
        |id, matter| foe(id).health - wait(&corridor(&[], &[(matter, 11)]).with(foe(id), [11, 0]), 1).foe(FIRST).health;
    assert_eq!(
        [
            loses("orc", Matter::Fire),
            loses("orc", Matter::Gas),
            loses("dragon", Matter::Fire),
            loses("fire-spirit", Matter::Water)
        ],
        [2, 1, 0, 3]
    );
}

#[test]
fn a_foe_will_not_walk_into_fire_and_a_fiery_one_lights_the_grass() {
    let orc = wait(&corridor(&[], &[(Matter::Fire, 2)]).with(foe("orc"), [4, 0]), 3);
    assert_eq!((orc.foe(FIRST).at - orc.hero().at).x, 3);
    assert_eq!(
        picture(&wait(&corridor(&[(Surface::Grass, 11)], &[]).with(foe("pyre-strider"), [11, 0]), 1)),
        "...........^"
    );
}

#[test]
fn a_shut_door_and_smoke_hide_what_is_beyond() {
    let seen = |table: Table, commands: &[Command]| {
        table.with(foe("crypt-mimic"), [6, 0]).after(1, commands).foes_in_sight().count()
    };
    assert_eq!(seen(corridor(&[], &[]), &[]), 1);
    assert_eq!([0, 1, 2].map(|steps| seen(corridor(&[(Surface::Door, 2)], &[]), &vec![EAST; steps])), [0, 0, 1]);
    assert_eq!(seen(corridor(&[], &[(Matter::Smoke, 3)]), &[]), 0);
}

#[test]
fn lightning_runs_through_water_and_walking_goes_round_fire() {
    let wet = (2..=4).map(|x| (Matter::Water, [x, 0])).collect();
    let table = Table { spills: wet, ..Table::of(hero(&["wand-of-storms"])) };
    let run = table
        .with(foe("troll"), [2, 0])
        .with(foe("fallen-knight"), [4, 0])
        .with(foe("fallen-knight"), [5, 0])
        .after(1, &[Command::Shoot(FIRST)]);
    assert_eq!([1, 2].map(|id| run.foe(FoeId(id)).health < 13), [true, false]);
    let run = Table { spills: vec![(Matter::Fire, [1, 0])], ..Table::of(hero(&[])) }.run(1);
    assert!(!run.route_to(run.hero().at + IVec2::X * 2).unwrap().contains(&(run.hero().at + IVec2::X)));
}

#[test]
fn a_vault_stays_sealed_until_it_is_opened_and_never_kills_by_its_toll() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..80 {
        let (mut floor, layout) = Floor::generate(&RULES, seed, 1, 0);
        let Some(vault) = floor.vault else { continue };
        floor.foes.retain(|foe| vault.holds(foe.at));
        floor.traps.clear();
        let prizes = floor.lying.iter().filter(|lying| vault.holds(lying.at));
        assert!(
            prizes.clone().count() >= 2 && prizes.clone().all(|prize| prize.item.is_known && !prize.item.is_cursed)
        );
        let mut run = Run::staged(RULES.clone(), Hero { health: 4, ..hero(&[]) }, (floor, layout), seed);
        while let Some(way) =
            run.way_to_explore().or_else(|| run.way_to(vault.gate).filter(|&way| run.hero().at + way != vault.gate))
        {
            run.command(Command::Step(way)).unwrap();
        }
        assert!(run.floor().vault.is_some() && run.foes_in_sight().count() == 0);
        let is_too_dear = run.toll() >= 4;
        let opened = run.command(Command::Step(vault.gate - run.hero().at));
        assert_eq!((opened.err(), run.floor().vault.is_some()), (is_too_dear.then_some(Refusal::Toll), is_too_dear));
        assert!(run.ending().is_none());
        kinds.insert(vault.id);
    }
    assert_eq!(kinds.len(), RULES.content.vaults.len());
}
