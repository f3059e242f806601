//! The roster, and what its monsters do.

use glam::IVec2;
use menagerie_game::delve::*;

use crate::table::*;

#[test]
fn the_four_new_rows_are_as_stated() {
    let row = |id| {
        let monster = foe(id);
        let row = RULES.row(&id.parse().unwrap());
        (
            format!("{} {} {}", monster.health, monster.power(&RULES), monster.armor(&RULES)),
            [RULES.flies(&monster.monster), row.wears > 0, row.regenerates > 0, row.spell.is_some()],
        )
    };
    assert_eq!(row("kestral"), ("3 d[4] d[4]+1".into(), [true, false, false, false]));
    assert_eq!(row("orc"), ("4 d[6] d[4]".into(), [false, true, false, false]));
    assert_eq!(row("troll"), ("8 d[10] d[6]+1".into(), [false, false, true, false]));
    assert_eq!(row("dragon"), ("13 d[12]+2 d[10]+2".into(), [true, false, false, true]));
    assert!(RULES.roster().rows.len() >= 14);
}

#[test]
fn a_troll_regenerates_unless_it_is_poisoned() {
    let health =
        |troll: Foe| Table::of(hero(&[])).with(troll, [11, 0]).after(1, &[IDLE, IDLE].concat()).foe(FIRST).health;
    let troll = |health, venom| Foe { health, venom, ..foe("troll") };
    assert_eq!([troll(1, 0), troll(7, 0), troll(5, 3), troll(2, 3)].map(health), [5, 8, 3, 0]);
}

#[test]
fn a_dragon_aims_for_a_turn_and_its_breath_ignores_armour_but_not_range() {
    let table = Table::of(hero(&["plate+20"])).with(foe("dragon"), [5, 0]);
    let aiming = table.after(1, &[Command::Drop(1)]);
    assert!(
        aiming.foe(FIRST).mood == Mood::Aiming && aiming.is_aimed_at(aiming.hero().at) && exchanges(&aiming).is_empty()
    );
    let [burnt, spared] = [EAST, WEST].map(|step| table.after(1, &[Command::Drop(1), step]));
    assert!(exchanges(&burnt)[0].exchange.kind == DamageKind::Magic && burnt.hero().health <= 10);
    assert!(spared.events().contains(&DelveEvent::Fizzled(FIRST)) && spared.hero().health == 12);
}

#[test]
fn each_behaviour_hunts_in_its_own_way() {
    let gap = |foe: Foe, at, commands: &[Command]| {
        let run = Table::of(hero(&["plate+20"])).with(foe, [at, 0]).after(1, commands);
        steps_between(run.hero().at, run.foe(FIRST).at)
    };
    let still = [Command::Remove(1), Command::Equip(1)].repeat(2);
    let pacing = [WEST, EAST].repeat(2);
    assert_eq!([gap(foe("orc"), 4, &still), gap(foe("orc"), 11, &still)], [1, 11], "it chases only what it notices");
    assert_eq!([gap(foe("crypt-mimic"), 3, &still), gap(foe("crypt-mimic"), 2, &still)], [3, 1], "an ambush waits");
    assert!(gap(foe("shadow-stalker"), 4, &pacing) > 2 && gap(foe("shadow-stalker"), 4, &still) == 1);
    assert!(gap(Foe { health: 1, ..foe("carrion-moth") }, 1, &still) > 3, "the wounded run");
    assert!(gap(Foe { resting: 9, ..foe("necromancer") }, 4, &still[..2]) > 2, "a caster holds off");
}

#[test]
fn stealth_halves_the_distance_of_notice_and_nobody_swings_round_a_corner() {
    let is_noticed = |worn| Table::of(hero(worn)).with(foe("goblin"), [4, 0]).run(1).foe(FIRST).is_hunting();
    assert!(is_noticed(&[]) && !is_noticed(&["ring-of-stealth"]));
    let table = Table { map: &["@#", "..", ">."], ..Table::of(hero(&[])) }.with(foe("rat"), [1, 1]);
    assert_eq!(table.run(1).allows(Command::Step(IVec2::ONE)), Err(Refusal::Blocked));
    assert!(exchanges(&table.after(1, &IDLE[..1])).is_empty());
}

#[test]
fn a_bad_roster_is_refused_with_its_place_and_cause() {
    let text = monster_definition::Library(menagerie_assets::DELVE).text(Roster::PATH).unwrap();
    let faults = [
        (r#""hp": 4"#, r#""hp": 0"#, "rows[0].hp: goes from 1 to 100"),
        (r#""band": "fodder""#, r#""band": "foder""#, "rows[0].band: unknown band"),
        (r#""monster": "orc""#, r#""monster": "rat""#, "rows[2].monster: has two rows"),
        (r#""dice": 2,"#, r#""dice": 200,"#, "spell.dice: goes from 1 to 4"),
        (r#""from": 5"#, r#""from": 1"#, "bands[1].from"),
    ];
    for (right, wrong, said) in faults {
        let error = Roster::load("mine.json", text.replacen(right, wrong, 1).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("mine.json: line") && error.contains(said), "{error}");
    }
}

#[test]
fn a_wound_gives_the_statuses_of_the_foes_row() {
    let [library, files] = [menagerie_assets::FILES, menagerie_assets::DELVE].map(monster_definition::Library);
    let text = files.text(Roster::PATH).unwrap().replacen(
        r#""hp": 4, "power": 6"#,
        r#""hp": 99, "power": 6, "inflicts": ["tar"]"#,
        1,
    );
    assert!(Roster::load("mine.json", text.as_bytes()).unwrap_err().to_string().contains("unknown status \"tar\""));
    let tar = r#""statuses": [{ "id": "tar", "turns": 3, "damage": 1, "binds": true }], "rows""#;
    let roster = Roster::load("mine.json", text.replacen(r#""rows""#, tar, 1).as_bytes()).unwrap();
    let find = |monster: &_| menagerie_game::bundled_kind(monster, library);
    let rules = std::sync::Arc::new(Rules::new(roster, &find, library, files).unwrap());
    let rat = Foe::new(rules.row(&"rat".parse().unwrap()));
    let mut run = Run::duel(rules.clone(), Hero::new(&rules), rat, 1, 1);
    let toward = run.foe(FoeId(0)).at - run.hero().at;
    while run.hero().statuses.is_empty() {
        run.command(Command::Step(toward)).unwrap();
    }
    let stood = run.hero().at;
    run.command(Command::Step(-toward)).unwrap();
    assert_eq!(run.hero().at, stood);
    assert!(run.events().contains(&DelveEvent::Changed(Who::Hero, -1)));
}
