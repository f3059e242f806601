//! Checks Delve's linter, odds and bots.

mod common;

use common::*;
use menagerie_balance::delve::{Odds, Style, Survey, lint};
use menagerie_game::chronicle::Setup;
use menagerie_game::delve::*;
use monster_definition::Library;

fn with_roster(right: &str, wrong: &str) -> Rules {
    let files = Library(menagerie_assets::DELVE);
    let roster = Roster::load("mine.json", files.text(Roster::PATH).unwrap().replacen(right, wrong, 1).as_bytes());
    Rules::new(roster.unwrap(), &|id| BUNDLE.campaign.find(id).cloned(), LIBRARY, files).unwrap()
}

fn said(id: &str, rules: &Rules) -> Vec<String> {
    lint(&id.parse().unwrap(), rules)
        .iter()
        .map(|finding| {
            format!("{}: {}", finding.code, finding.fixes.first().map_or(String::new(), |fix| fix.to_string()))
        })
        .collect()
}

#[test]
fn the_bands_are_as_stated_and_every_row_is_in_its_own() {
    let bands: Vec<_> = RULES.roster().bands.iter().map(|band| (band.hp, band.power, band.armor, band.from)).collect();
    assert_eq!(bands, [([3, 6], [4, 6], [4, 6], 1), ([3, 10], [4, 10], [4, 12], 5), ([13, 13], [8, 12], [6, 10], 10)]);
    for row in &RULES.roster().rows {
        assert_eq!(said(row.monster.as_str(), &RULES), [""; 0]);
    }
}

#[test]
fn a_row_outside_its_band_is_flagged_with_the_nearest_value() {
    let kestral = |wrong| said("kestral", &with_roster(r#""hp": 3, "power": 4, "armor": 4"#, wrong));
    assert_eq!(
        kestral(r#""hp": 7, "power": 4, "armor": 3"#),
        ["out-of-band: kestral.hp = 6", "out-of-band: kestral.armor = 4"]
    );
    assert_eq!(
        kestral(r#""hp": 3, "power": 2, "armor": 4"#),
        ["damage-below-defense: kestral.power = 3", "out-of-band: kestral.power = 4"]
    );
    assert_eq!(
        kestral(r#""hp": 3, "power": 4, "power_bonus": 50, "armor": 4"#),
        ["out-of-band: kestral.power_bonus = 2"]
    );
    let plain = with_roster(r#""power_bonus": 2, "armor": 10, "armor_bonus": 2, "hoards": 100"#, r#""armor": 10"#);
    assert_eq!(said("dragon", &plain), ["out-of-band: dragon.armor_bonus = 1"]);
    assert_eq!(said("grave-root", &RULES), ["unrated: "]);
}

#[test]
fn the_odds_of_a_duel_match_duels_in_the_game() {
    let gear = |slot, text| RULES.gear(slot, text).unwrap();
    let cases = [
        ("troll", "mace+1", "none"),
        ("dragon", "long-sword+2", "none"),
        ("troll", "blowgun", "none"),
        ("stone-golem", "wand", "none"),
        ("scrap-hound", "dagger-3", "plate+3"),
        ("skeleton", "none", "none"),
    ];
    for (id, weapon, suit) in cases {
        let hero = Hero { health: 8, ..Hero::new(&RULES) }.wearing(Slot::Hand, gear(Slot::Hand, weapon), &RULES);
        let foe = Foe { suit: gear(Slot::Body, suit), ..Foe::new(RULES.row(&id.parse().unwrap())) };
        let duels = (0..4000).map(|seed| Survey::of_duel(Run::duel(RULES.clone(), hero.clone(), foe.clone(), 1, seed)));
        let played = duels.fold(Survey::default(), Survey::merge);
        let exact = Duel::new(&hero, &foe, &RULES);
        assert_survives_json(&Odds::new(&hero, &foe, &RULES));
        let gaps = [
            played.mean(played.wins) - exact.win,
            (played.mean(played.health_lost) - exact.health_lost) / 8.0,
            played.mean(played.turns) / exact.rounds - 1.0,
        ];
        assert!(
            gaps.iter().all(|gap| gap.abs() < 0.03) && (exact.win + exact.loss - 1.0).abs() < 1e-9,
            "{id}: {gaps:?}"
        );
    }
}

fn survey(style: Style, watch: &mut dyn FnMut(Command, &Run)) -> Survey {
    let runs = (1..=150).map(|seed| Survey::of_run(Run::new(RULES.clone(), seed), style, watch));
    let survey = runs.fold(Survey::default(), Survey::merge);
    assert!((0.05..=0.3).contains(&survey.mean(survey.wins)) && survey.unfinished <= 1, "{survey:?}");
    assert_eq!(survey.unforeseen, 0);
    assert!((3.0..5.0).contains(&(survey.kills as f64 / survey.floors() as f64)), "{survey:?}");
    survey
}

#[test]
fn a_fighter_wins_some_runs_and_loses_most() {
    let runs = survey(Style::Fighter, &mut |_, run| {
        let held = run.hero().worn(Slot::Hand, run.rules());
        assert!(held.is_none_or(|(_, ware)| ware.class != Class::Launcher), "a fighter shoots only wands");
    });
    assert!(runs.causes.len() > 8);
}

#[test]
fn so_does_an_archer() {
    let runs = survey(Style::Archer, &mut |_, _| {});
    assert!(runs.shot_damage * 3 > runs.damage);
}

#[test]
fn over_a_thousand_runs_a_fighter_deals_under_a_tenth_of_its_damage_by_shots() {
    let runs = (1..=1000).map(|seed| Survey::of_run(Run::new(RULES.clone(), seed), Style::Fighter, &mut |_, _| {}));
    let survey = runs.fold(Survey::default(), Survey::merge);
    assert!(survey.shot_damage * 10 < survey.damage, "{survey:?}");
}

#[test]
fn a_monster_that_only_delve_has_counts_as_placed() {
    let orc = bundled("orc");
    let without = menagerie_balance::Bundle { delve: None, ..BUNDLE.clone() };
    let report = menagerie_balance::lint(&orc.definition, &orc.origin, &without, &Default::default());
    assert_eq!(codes(&report), ["never-spawned"]);
}

/// Sums how far the damage of blows has been from what the odds said.
#[derive(Default)]
struct Drift {
    blows: u32,
    gap: f64,
    variance: f64,
}

impl Drift {
    fn note(&mut self, spread: &Spread, damage: u32) {
        assert!(
            spread.ways.get(damage as usize).is_some_and(|&ways| ways > 0),
            "{damage} was said to be impossible: {spread:?}"
        );
        let mean = spread.mean();
        self.blows += 1;
        self.gap += f64::from(damage) - mean;
        self.variance +=
            (0..).zip(spread.chances()).map(|(each, chance)| chance * (f64::from(each) - mean).powi(2)).sum::<f64>();
    }
}

/// Plays whole runs, and holds each blow to the odds that were on show. A foe's blow counts when nothing has changed about
/// either side since then. It also holds a spell to the tiles that were striped.
fn check_what_is_shown(runs: u32) {
    let mut drift = Drift::default();
    for seed in 0..runs {
        let setup =
            Setup { seed, calling: Some(RULES.content.callings[seed as usize % 3].id), difficulty: seed as usize % 4 };
        let mut before = Run::of(RULES.clone(), setup);
        let survey = Survey::of_run(before.clone(), Style::NAMED[seed as usize % 2].0, &mut |command, run| {
            let mut is_unchanged =
                matches!(command, Command::Step(_) | Command::Shoot(_)) && run.hero().rust == before.hero().rust;
            let mut has_struck = false;
            for event in run.events() {
                let odds = |id| Odds::new(before.hero(), before.foe(id), &RULES);
                match *event {
                    DelveEvent::Exchanged(Source::Swing(Who::Hero), Who::Foe(id), ref dice) => {
                        drift.note(&odds(id).swing.spread, dice.damage)
                    }
                    DelveEvent::Exchanged(Source::Shot(Who::Hero), Who::Foe(id), ref dice) => {
                        drift.note(&odds(id).shot.unwrap().spread, dice.damage)
                    }
                    DelveEvent::Exchanged(source, Who::Hero, ref dice) => {
                        match source {
                            Source::Swing(Who::Foe(id)) if is_unchanged => {
                                drift.note(&odds(id).taken.spread, dice.damage)
                            }
                            Source::Shot(Who::Foe(id))
                                if is_unchanged && !has_struck && run.hero().at == before.hero().at =>
                            {
                                assert!(
                                    before.is_aimed_at(before.hero().at) || !before.hero().statuses.is_empty(),
                                    "seed {seed}"
                                );
                                drift.note(&odds(id).spell.unwrap().spread, dice.damage);
                            }
                            _ => {}
                        }
                        has_struck = true;
                        is_unchanged &= before.hero().statuses.is_empty();
                    }
                    DelveEvent::Affected(_) => is_unchanged = false,
                    _ => {}
                }
            }
            before = run.clone();
        });
        assert_eq!(survey.unforeseen, 0, "seed {seed}");
    }
    assert!(
        drift.blows > runs * 50 && drift.gap.abs() < 4.0 * drift.variance.sqrt(),
        "{} over {} blows",
        drift.gap,
        drift.blows
    );
}

#[test]
fn blows_fall_as_the_odds_said_and_no_death_is_unforeseen() {
    check_what_is_shown(60);
}

#[test]
fn blows_fall_as_the_odds_said_over_a_thousand_runs() {
    check_what_is_shown(1000);
}

#[test]
fn over_a_thousand_runs_each_hero_wins_some_early_floors_kill_and_each_step_is_harder() {
    let play = |calling, difficulty| {
        let runs = (1..=1000).map(|seed| Run::of(RULES.clone(), Setup { seed, calling, difficulty }));
        runs.map(|run| Survey::of_run(run, Style::Fighter, &mut |_, _| {})).fold(Survey::default(), Survey::merge)
    };
    let heroes: Vec<Survey> = RULES.content.callings.iter().map(|calling| play(Some(calling.id), 0)).collect();
    for survey in &heroes {
        let early: u64 = survey.depths[..4].iter().sum();
        assert!((50..=300).contains(&survey.wins) && early * 20 >= survey.runs - survey.wins, "{survey:?}");
    }
    let steps = (1..=RULES.content.steps.len()).map(|difficulty| play(None, difficulty).floors());
    let floors: Vec<u64> = [heroes[0].floors()].into_iter().chain(steps).collect();
    assert!(floors.is_sorted_by(|easier, harder| easier > harder), "{floors:?}");
}
