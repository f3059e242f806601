//! What each trait does, to the hero and to foes alike.

use std::collections::BTreeSet;

use glam::IVec2;
use menagerie_game::delve::*;

use crate::table::*;

/// A hero whom every swing wounds, and whose own swing deals exactly 1.
fn soft_hero() -> Hero {
    hero(&["leather-6", "bow"])
}

/// Returns the run after the first foe's first swing. The hero lives through it, and has not attacked.
fn swung_at(id: &str) -> Run {
    let table = Table::of(carrying(soft_hero(), &["healing"])).with(Foe { health: 2, ..foe(id) }, [1, 0]);
    let is_wounded =
        |run: &Run| run.ending().is_none() && exchanges(run).first().is_some_and(|blow| blow.exchange.damage > 0);
    (0..200).map(|seed| table.after(seed, &[Command::Drop(0)])).find(is_wounded).unwrap()
}

fn swing_at(foe: Foe) -> Run {
    Table::of(hero(&["plate+20", "bow"])).with(foe, [1, 0]).after(1, &[EAST])
}

fn statuses(run: &Run, who: Who) -> Vec<&str> {
    run.statuses_of(who).doses().iter().map(|dose| dose.status.id.as_str()).collect()
}

#[test]
fn there_is_as_much_as_a_hundred_runs_need_and_all_of_it_has_an_icon_and_words() {
    let icons = include_str!("../../../../web/icons.svg");
    let content = &RULES.content;
    let rows = &RULES.roster().rows;
    let in_use: BTreeSet<_> = rows.iter().flat_map(|row| &row.traits).collect();
    let plain = rows.iter().filter(|row| row.traits.is_empty() && row.regenerates == 0 && row.spell.is_none());
    assert!(rows.len() >= 30 && in_use.len() >= 14 && plain.count() == 0 && content.wares.len() >= 60);
    let traits = content.traits.iter().map(|each| (each.icon.clone(), each.words(&RULES)));
    let wares = content.wares.iter().map(|ware| (ware.icon(), ware.words(&RULES)));
    let heroes = content.callings.iter().map(|calling| (calling.icon.clone(), calling.words(&RULES)));
    for (icon, words) in traits.chain(wares).chain(heroes) {
        assert!(
            icons.contains(&format!("id=\"{icon}\"")) && words.len() > 10 && words.ends_with('.'),
            "{icon}: {words}"
        );
    }
}

#[test]
fn a_wound_can_poison_chill_rust_drain_feed_shove_and_rob() {
    assert_eq!(statuses(&swung_at("poison-mamba"), Who::Hero), ["poison"]);
    assert_eq!(statuses(&swung_at("frost-wraith"), Who::Hero), ["slow"]);
    assert_eq!(statuses(&swung_at("wheel-spider"), Who::Hero), ["bind"]);
    assert_eq!(swung_at("rust-squire").hero().armor(&RULES).bonus, -7);
    assert_eq!(swung_at("gallows-wisp").hero().drained, 1);
    assert_eq!(swung_at("ghoul").foe(FIRST).health, 4);
    let shoved = swung_at("bulwark-beetle");
    assert_eq!(steps_between(shoved.hero().at, shoved.foe(FIRST).at), 3);
    let robbed = swung_at("key-magpie");
    assert!(robbed.foe(FIRST).loot.is_some() && robbed.foe(FIRST).is_fleeing(&RULES) && robbed.hero().pack.len() == 2);
}

#[test]
fn the_stair_scours_off_rust_and_a_thief_drops_its_loot() {
    let rusty = Hero { rust: 2, ..hero(&[]) };
    assert_eq!(Table { map: &["@>"], ..Table::of(rusty) }.after(1, &[EAST, Command::Descend]).hero().rust, 0);
    let thief = Foe { health: 1, loot: Some(item("healing")), ..foe("key-magpie") };
    let run = Table::of(hero(&["mace+20"])).with(thief, [1, 0]).after(1, &[EAST]);
    assert_eq!(run.floor().lying[0].item.id.as_str(), "healing");
}

#[test]
fn a_swing_can_split_enrage_or_be_answered_and_a_shot_does_none_of_that() {
    let healths = |run: &Run| run.floor().living().map(|(_, foe)| foe.health).collect::<Vec<_>>();
    assert_eq!(healths(&swing_at(foe("slime"))), [3, 2]);
    assert_eq!(statuses(&swing_at(foe("orc")), Who::Foe(FIRST)), ["fury"]);
    assert_eq!(swing_at(foe("saw-wheel")).hero().health, 11);
    for id in ["slime", "orc", "saw-wheel"] {
        let run = Table::of(hero(&["plate+20", "blowgun"])).with(foe(id), [1, 0]).after(1, &[Command::Shoot(FIRST)]);
        assert!(run.hero().health == 12 && run.floor().foes.len() == 1 && run.foe(FIRST).statuses.is_empty(), "{id}");
    }
}

#[test]
fn the_swift_take_two_steps_and_the_lumbering_half_of_one() {
    let steps = |id| {
        let hunter = Foe { resting: 9, ..foe(id) };
        let run = Table::of(hero(&["plate+20"])).with(hunter, [6, 0]).after(1, &IDLE);
        6 - steps_between(run.hero().at, run.foe(FIRST).at)
    };
    assert_eq!(["scrap-hound", "orc", "mortar-toad"].map(steps), [4, 2, 1]);
}

#[test]
fn the_unseen_show_only_close_by_in_water_or_to_keen_eyes() {
    let is_seen = |table: Table, at| table.with(foe("shadow-stalker"), [at, 0]).run(1).foes_in_sight().count() == 1;
    let plain = || Table::of(hero(&[]));
    assert!(!is_seen(plain(), 3) && is_seen(plain(), 1) && is_seen(Table::of(hero(&["ring-of-sight"])), 3));
    assert!(is_seen(Table { spills: vec![(Matter::Water, [3, 0])], ..plain() }, 3));
}

#[test]
fn a_foe_that_was_not_in_sight_cannot_strike_until_it_has_been() {
    let table = Table::of(hero(&["plate+20"])).with(foe("shadow-stalker"), [2, 0]);
    let stepped_up = table.after(1, &[EAST]);
    assert!(exchanges(&stepped_up).is_empty() && stepped_up.foes_in_sight().count() == 1);
    assert_eq!(exchanges(&table.after(1, &[EAST, IDLE[0]])).len(), 1);
}

#[test]
fn a_trap_that_could_kill_is_always_noticed() {
    let is_known = |health| {
        let table =
            Table { traps: vec![(TrapKind::Arrow, [1, 0])], ..Table::of(Hero { health, ..hero(&["leather"]) }) };
        table.run(1).floor().traps[0].is_known
    };
    assert_eq!([is_known(4), is_known(3)], [false, true]);
}

#[test]
fn a_shriek_wakes_the_floor_and_a_summoner_calls_no_more_than_its_share() {
    let map = &["@..#....", "...#...>", "........"];
    let wakes = |id| {
        Table { map, ..Table::of(hero(&[])) }
            .with(foe(id), [2, 0])
            .with(foe("orc"), [5, 0])
            .run(1)
            .foe(FoeId(1))
            .is_hunting()
    };
    assert!(wakes("rat") && !wakes("orc"));
    let necromancer = Foe { resting: 99, ..foe("necromancer") };
    let run = Table::of(hero(&["mace", "plate+20"]))
        .with(necromancer, [4, 0])
        .after(1, &[Command::Remove(1), Command::Equip(1)].repeat(15));
    assert_eq!(run.floor().foes.len() as u32, 1 + MOST_SUMMONED);
}

#[test]
fn proof_stops_one_kind_of_blow_and_the_odds_know_it() {
    for (id, weapon, is_harmed) in [
        ("skeleton", "bow+9", false),
        ("skeleton", "wand", true),
        ("storm-coil", "wand", false),
        ("storm-coil", "bow+9", true),
    ] {
        let run = Table::of(hero(&[weapon])).with(foe(id), [4, 0]).after(1, &[Command::Shoot(FIRST)]);
        assert_eq!(run.foe(FIRST).health < foe(id).health, is_harmed, "{id}");
        assert_eq!(hero(&[weapon]).shot_at(&foe(id), &RULES).is_some(), is_harmed);
    }
    assert_eq!(Duel::leaves_out(&hero(&["frost-axe"]), &foe("dragon"), &RULES), ["kindling", "chilling", "breath"]);
    assert!(Duel::leaves_out(&hero(&[]), &foe("troll"), &RULES).is_empty());
}

#[test]
fn gear_gives_the_hero_the_same_traits() {
    let struck =
        |worn: &[&str]| Table::of(hero(worn)).with(Foe { health: 99, ..foe("crypt-mimic") }, [1, 0]).after(1, &[EAST]);
    assert_eq!(statuses(&struck(&["frost-axe+20", "plate+20"]), Who::Foe(FIRST)), ["slow"]);
    assert!(statuses(&struck(&["ring-of-purity", "plate+20"]), Who::Hero).is_empty());
    let hungry = Hero { health: 5, ..hero(&["ghouls-fang+20"]) };
    let fed = |prey: Foe| Table::of(hungry.clone()).with(prey, [1, 0]).after(1, &[EAST]).hero().health;
    assert_eq!([fed(foe("orc")), fed(Foe { is_spawn: true, ..foe("orc") })], [6, 5]);
    let floating = Table { traps: vec![(TrapKind::Bear, [1, 0])], ..Table::of(hero(&["ring-of-feathers"])) };
    assert_eq!(floating.after(1, &[Command::Step(IVec2::X)]).hero().pinned, 0);
}

#[test]
fn a_monster_with_every_trait_at_once_loops_and_overflows_nothing() {
    let [library, files] = [menagerie_assets::FILES, menagerie_assets::DELVE].map(monster_definition::Library);
    let all: Vec<_> = RULES.content.traits.iter().map(|each| each.id).filter(|id| id.as_str() != "elusive").collect();
    let row =
        format!(r#""hp": 100, "regenerates": 100, "power": 6, "armor": 4, "traits": {} }}"#, serde_json::json!(all));
    let text = files.text(Roster::PATH).unwrap();
    let start = text.find(r#""hp": 4"#).unwrap();
    let text = format!("{}{row}{}", &text[..start], &text[start + text[start..].find('}').unwrap() + 1..]);
    let find = |monster: &_| menagerie_game::bundled_kind(monster, library);
    let rules = std::sync::Arc::new(
        Rules::new(Roster::load("mine.json", text.as_bytes()).unwrap(), &find, library, files).unwrap(),
    );
    for seed in 0..20 {
        let rat = Foe::new(rules.row(&"rat".parse().unwrap()));
        let mut run = Run::duel(rules.clone(), hero(&["spiked-mail+99", "ring-of-rage", "fire-brand+3"]), rat, 1, seed);
        for turn in 0..300 {
            _ = run.command(Command::Step(WAYS[(turn * 3 + seed as usize) % 8]));
            assert!(run.events().len() < 1000 && run.floor().foes.len() <= MOST_FOES);
        }
    }
}

#[test]
fn a_roster_is_told_of_a_trait_that_does_not_exist_or_cannot_work() {
    let [library, files] = [menagerie_assets::FILES, menagerie_assets::DELVE].map(monster_definition::Library);
    for (right, wrong, said) in [
        ("\"venomous\"", "\"venemous\"", "venomous"),
        ("\"monster\": \"rat\"", "\"monster\": \"loan-shark\"", "summons rat, which has no row"),
    ] {
        let roster =
            Roster::load("mine.json", files.text(Roster::PATH).unwrap().replacen(right, wrong, 1).as_bytes()).unwrap();
        let error = Rules::new(roster, &|id| menagerie_game::bundled_kind(id, library), library, files)
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("mine.json: line") && error.contains("traits[0]") && error.contains(said), "{error}");
    }
}
