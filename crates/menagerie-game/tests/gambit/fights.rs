//! Brains, block and stun.

use menagerie_game::gambit::*;

use crate::table::*;

fn mind_of(name: &str, facts: [u32; 3], health: u32) -> String {
    let [turn, allies, chance] = facts;
    let row = RULES.row(&id(name));
    let brain = &row.minds[row.mind_at(health, turn)].brain;
    let chosen = row
        .with_facts(Situation { health, turn, allies, element_chance: chance }, |facts| {
            monster_runtime::choose_by(brain, facts)
        })
        .unwrap();
    row.moves[chosen].iter().map(Action::to_string).collect::<Vec<_>>().join(",")
}

#[test]
fn the_slime_cycles_attack_attack_defend() {
    let mut run = against(&RULES, &["slime", "dread-engine"], hero(0, &[]), 1);
    let seen = [(); 7].map(|()| {
        let shown = fight(&run).foes[0].intent[0].intent();
        end_turn(&mut run, FoeId(1));
        shown
    });
    let attack = Intent::Attack;
    let defend = Intent::Defend;
    assert_eq!(seen, [attack, attack, defend, attack, attack, defend, attack]);
}

#[test]
fn the_frost_wraith_strips_only_from_a_chance_of_5_percent() {
    let strips = [3, 4, 5, 25].map(|chance| {
        let run = against(&RULES, &["frost-wraith"], Hero { chance, ..hero(0, &[]) }, 1);
        assert!(intent(&run, 0).contains("attack"));
        intent(&run, 0).contains("strip-element")
    });
    assert_eq!(strips, [false, false, true, true]);
}

#[test]
fn the_surgeon_buffs_then_attacks_and_heals_under_30_percent() {
    let hp = RULES.row(&id("war-surgeon")).hp;
    let under = (hp * 30).div_ceil(100) - 1;
    let seen = [(1, hp), (2, hp), (5, under + 1), (5, under)]
        .map(|(turn, health)| mind_of("war-surgeon", [turn, 1, 3], health));
    assert_eq!(seen, ["buff-all 2", "attack 12", "attack 12", "heal 15"]);
    let mut run = against(&RULES, &["war-surgeon", "saw-wheel"], hero(0, &[]), 1);
    assert_eq!(intent(&run, 1), "attack 13");
    end_turn(&mut run, FIRST);
    assert_eq!((fight(&run).foes[1].strength, run.hero().health), (2, 9000 - 13));
}

#[test]
fn block_absorbs_until_its_owners_next_action() {
    let mut run = against(&scripted(9999, ["block 500", "attack 5", "attack 5"]), &["slime"], hero(0, &[]), 1);
    end_turn(&mut run, FIRST);
    let health = fight(&run).foes[0].health;
    let damage = run.score().unwrap().damage;
    run.command(Command::Score(FIRST)).unwrap();
    assert_eq!((fight(&run).foes[0].health, fight(&run).foes[0].block), (health, 500 - damage));
    run.command(Command::Next).unwrap();
    assert_eq!(fight(&run).foes[0].block, 0);
}

#[test]
fn a_hit_over_30_percent_stuns_but_not_before_it_acts_nor_twice_running() {
    let mut run = against(&scripted(100, ["heal 999"; 3]), &["slime"], hero(0, &[]), 1);
    assert!(!fight(&run).forecast(FIRST, 99).stuns);
    end_turn(&mut run, FIRST);
    assert_eq!([30, 31].map(|damage| fight(&run).forecast(FIRST, damage).stuns), [false, true]);

    let rules = scripted(100, ["attack 5,heal 999"; 3]);
    let mut stuns = 0;
    for seed in 0..20 {
        let mut run = against(&rules, &["slime"], hero(200, &[]), seed);
        let mut was_stunned = true;
        while run.stage() == Stage::Fight && fight(&run).turn() < 12 {
            let damage = run.score().unwrap().damage;
            let hero_health = run.hero().health;
            let foe_health = fight(&run).foes[0].health;
            run.command(Command::Score(FIRST)).unwrap();
            let is_stunned = fight(&run).is_stunned(FIRST);
            assert_eq!(is_stunned, !was_stunned && damage > 30 && damage < foe_health);
            assert_eq!(intent(&run, 0).is_empty(), is_stunned || damage >= foe_health);
            while run.command(Command::Next).is_ok() {}
            assert!(!is_stunned || run.hero().health == hero_health);
            was_stunned = is_stunned;
            stuns += u32::from(is_stunned);
        }
    }
    assert!(stuns > 10);
}

#[test]
fn no_buff_takes_a_hit_over_20() {
    let mut run = against(&scripted(9999, ["buff 9,attack 5"; 3]), &["slime"], hero(0, &[]), 1);
    let seen = [(); 4].map(|()| {
        let shown = fight(&run).foes[0].intent[1];
        end_turn(&mut run, FIRST);
        shown
    });
    assert_eq!(seen, [5, 14, 20, 20].map(Action::Attack));
}

#[test]
fn a_wound_gives_the_statuses_of_the_foes_row() {
    let plain = scripted(9000, ["attack 6", "block 1", "block 1"]);
    let mut roster = plain.roster().clone();
    roster.acts[0].foes[0].inflicts = ["poison", "bind", "weaken"].map(|id| id.parse().unwrap()).into();
    let [library, files] = [menagerie_assets::FILES, menagerie_assets::GAMBIT].map(monster_definition::Library);
    let rules = Rules::new(roster, &|monster| Some(plain.kind(monster).clone()), library, files).unwrap();
    let mut run = against(&rules.into(), &["slime"], hero(0, &[]), 1);
    end_turn(&mut run, FIRST);
    assert_eq!((fight(&run).tray.rerolls, fight(&run).forecast(FIRST, 100).wound), (0, 75));
    end_turn(&mut run, FIRST);
    assert_eq!(run.hero().health, 9000 - 6 - 4);
}
