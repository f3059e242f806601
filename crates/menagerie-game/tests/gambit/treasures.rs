//! Relics, forged faces, heroes, events, difficulty, and what a run leaves behind.

use std::collections::BTreeSet;

use menagerie_game::chronicle::*;
use menagerie_game::gambit::*;
use menagerie_game::{Dice, Playable, ShortId};

use crate::table::{FIRST, RULES, against, end_turn, fight, hero, lying, monkey, scripted};

fn item(name: &str) -> ShortId {
    name.parse().unwrap()
}

fn owning(relics: &[&str]) -> Hero {
    Hero { relics: relics.iter().map(|name| item(name)).collect(), ..hero(0, &[]) }
}

fn reckon(relics: &[&str], tray: &Tray) -> Reckoning {
    Scoring::default().reckon(tray, &RULES.hoard.perks(&owning(relics), tray), Circumstances::default())
}

/// Gives random commands until the run ends, and calls `watch` after each that is taken.
fn play_out(run: &mut Run, mut watch: impl FnMut(&Run)) {
    let dice = &mut Dice::new(run.seed().into());
    for _ in 0..200_000 {
        if run.is_over() {
            return;
        }
        if run.command(monkey(dice)).is_ok() {
            watch(run);
        }
    }
    panic!("the run of seed {} did not end", run.seed());
}

#[test]
fn everything_has_whole_words_and_an_icon_and_names_what_there_is() {
    let Hoard { heroes, relics, faces, events, steps } = &RULES.hoard;
    assert!(relics.len() >= 60 && faces.len() >= 12 && events.len() >= 20 && heroes.len() == 4 && steps.len() == 10);
    let icons = include_str!("../../../../web/icons.svg");
    for treasure in RULES.hoard.treasures() {
        assert!(icons.contains(&format!("id=\"{}\"", treasure.icon)), "{}", treasure.id);
        assert!(!treasure.does().contains("{}") && treasure.does().ends_with('.'), "{}", treasure.id);
        assert!(treasure.perks.iter().all(Perk::is_sound), "{}", treasure.id);
    }
    assert_eq!(relics.iter().map(|relic| &relic.icon).collect::<BTreeSet<_>>().len(), relics.len());
    let of_events = events.iter().flat_map(|event| &event.choices).filter_map(|choice| choice.item);
    let of_bags = heroes.iter().flat_map(|calling| &calling.bag).map(|forging| forging.face);
    assert!(of_events.chain(of_bags).all(|id| RULES.hoard.face(id).is_some()));
    assert!(events.iter().all(|event| event.choices.len() >= 2 && RULES.hoard.treasure(event.id).is_none()));
    // A kill that wounded could kill again.
    assert!(!Perk { on: Trigger::Kill, per: Count::Once, gives: Boon::Splash, amount: 1 }.is_sound());
}

#[test]
fn relics_change_which_hand_scores_and_each_has_its_part() {
    let hand = |relics: &[&str], faces: &[u8]| reckon(relics, &lying(faces)).score.hand;
    assert_eq!([hand(&[], &[2, 3, 4, 5, 5]), hand(&["short-ladder"], &[2, 3, 4, 5, 5])], [Hand::Pair, Hand::Straight]);
    assert_eq!(
        [hand(&[], &[1, 2, 4, 5, 6]), hand(&["rope-bridge"], &[1, 2, 4, 5, 6])],
        [Hand::HighDie, Hand::Straight]
    );

    let Reckoning { score, parts } = reckon(&["widows-mite", "beggars-crown", "plumb-line"], &lying(&[1, 1, 1, 6, 5]));
    let [pips, might] = parts[..] else { panic!("{parts:?}") };
    assert_eq!([pips.source, might.source], [item("widows-mite"), item("beggars-crown")]);
    let wanted = (f64::from(3 + pips.amount) * 0.6 + 2.0) * f64::from(100 + might.amount) / 100.0;
    assert_eq!((score.hand, score.damage), (Hand::ThreeOfAKind, wanted.round() as u32));
}

#[test]
fn a_relic_that_counts_block_counts_what_a_later_one_gives() {
    let parts = reckon(&["spiked-boss", "palisade"], &lying(&[1, 2, 3, 4, 5])).parts;
    let [block, damage] = parts[..] else { panic!("{parts:?}") };
    assert_eq!((block.boon, damage.boon, damage.amount), (Boon::Block, Boon::Damage, block.amount / 2));
}

#[test]
fn a_foe_that_dies_of_its_own_hex_acts_no_more_and_keeps_no_die() {
    let rules = scripted(999, ["take-die,attack 9"; 3]);
    // With 1 HP left after the hero's hit, the hex is its last act.
    let damage = against(&rules, &["slime", "rat"], owning(&["witch-bottle"]), 1).score().unwrap().damage;
    let rules = scripted(damage + 1, ["take-die,attack 9"; 3]);
    let mut run = against(&rules, &["slime", "rat"], owning(&["witch-bottle"]), 1);
    run.command(Command::Score(FIRST)).unwrap();
    run.command(Command::Next).unwrap();
    assert!(run.events().iter().any(|event| matches!(event, GambitEvent::Struck { foe: FIRST, kills: true, .. })));
    while run.command(Command::Next).is_ok() {
        assert!(!run.events().iter().any(|event| matches!(event, GambitEvent::Acted(FIRST, _))));
    }
    assert_eq!(fight(&run).tray.dice.len(), 5);
}

#[test]
fn a_forged_side_shows_one_throw_in_six_and_a_wild_one_turns_to_the_best_number() {
    let mut forged = hero(0, &[]);
    RULES.hoard.forge(&mut forged, Forging { face: item("loaded"), die: 0, side: 1 });
    RULES.hoard.forge(&mut forged, Forging { face: item("joker"), die: 1, side: 2 });
    let mut run = against(&scripted(9999, ["block 1"; 3]), &["slime"], forged, 1);
    let mut loaded = 0;
    for _ in 0..600 {
        let tray = &fight(&run).tray;
        assert_ne!(tray.dice[0].face, 1);
        loaded += u32::from(tray.dice[0].forged.is_some());
        for face in (1..=6).filter(|_| tray.dice[1].forged.is_some()) {
            let mut other = fight(&run).clone();
            other.tray.dice[1].face = face;
            assert!(other.reckon(run.hero(), &RULES).score.damage <= run.score().unwrap().damage);
        }
        end_turn(&mut run, FIRST);
    }
    assert!((75..=125).contains(&loaded), "{loaded}");
}

#[test]
fn a_hero_with_everything_ends_every_run_and_every_save_of_it_opens() {
    for seed in 0..6 {
        let run = Run::of(RULES.clone(), Setup { seed, calling: None, difficulty: 10 });
        let mut rich = Hero {
            relics: RULES.hoard.relics.iter().map(|relic| relic.id).collect(),
            gold: 9000,
            ..run.hero().clone()
        };
        for (place, face) in RULES.hoard.faces.iter().cycle().take(30).enumerate() {
            RULES.hoard.forge(&mut rich, Forging { face: face.id, die: place / 6, side: place as u8 % 6 + 1 });
        }
        let mut commands = 0;
        play_out(&mut run.with_hero(rich), |run| {
            commands += 1;
            assert!(run.events().len() < 100);
            if commands % 20 == 0 {
                assert_eq!(run.resume("save", run.save_text(0).as_bytes()).unwrap().hash(), run.hash());
            }
        });
    }
}

#[test]
fn a_runs_script_plays_it_again_and_its_end_is_chronicled() {
    let mut chronicle = Chronicle::default();
    for seed in 0..20 {
        let setup = Setup {
            seed,
            calling: Some(RULES.hoard.heroes[seed as usize % 4].power.id),
            difficulty: seed as usize % 3,
        };
        let mut run = Run::of(RULES.clone(), setup);
        play_out(&mut run, |_| {});
        let [past] = &run.chronicle().runs[..] else { panic!("it is chronicled once") };
        let mut again = Run::of(RULES.clone(), past.setup);
        for command in Command::all_in(past.script.as_ref().unwrap()).unwrap() {
            again.command(command).unwrap();
            while again.command(Command::Next).is_ok() {}
        }
        assert_eq!(again.hash(), run.hash());
        chronicle.merge(&Chronicle::of_saves(&["no save", &run.save_text(0)]));
    }
    assert_eq!(chronicle.runs.iter().map(|past| past.setup.seed).collect::<Vec<_>>(), (8..20).collect::<Vec<_>>());
    assert!(chronicle.steps_open == 0 && !chronicle.found.is_empty());
    assert_eq!(Command::all_in(&Script("g0h".to_owned())), None);
}

#[test]
fn what_earlier_runs_have_left_changes_nothing_in_a_run() {
    let found = RULES.hoard.treasures().map(|treasure| treasure.id).collect();
    let [mut fresh, mut veteran] = [0, 1].map(|_| Run::new(RULES.clone(), 3));
    veteran.inherit(&Chronicle { found, steps_open: 10, runs: Vec::new() });
    play_out(&mut fresh, |_| {});
    play_out(&mut veteran, |_| {});
    assert_eq!((fresh.hero(), fresh.script()), (veteran.hero(), veteran.script()));
}
