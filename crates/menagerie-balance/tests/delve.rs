//! Checks Delve's linter, odds and bots.

mod common;

use common::*;
use menagerie_balance::delve::{Odds, Style, Survey, lint};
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
        ("orc", "dagger-3", "plate+3"),
        ("ghoul", "none", "none"),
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

fn survey(style: Style) -> Survey {
    let runs = (1..=150).map(|seed| Survey::of_run(Run::new(RULES.clone(), seed), style, &mut |_, _| {}));
    let survey = runs.fold(Survey::default(), Survey::merge);
    assert!((0.05..=0.3).contains(&survey.mean(survey.wins)) && survey.unfinished == 0, "{survey:?}");
    assert!((3.0..5.0).contains(&(survey.kills as f64 / survey.floors() as f64)), "{survey:?}");
    survey
}

#[test]
fn a_fighter_wins_some_runs_and_loses_most() {
    let runs = survey(Style::Fighter);
    assert!(runs.causes.len() > 8 && runs.shot_damage * 10 < runs.damage);
}

#[test]
fn so_does_an_archer() {
    let runs = survey(Style::Archer);
    assert!(runs.shot_damage * 5 > runs.damage * 2);
}

#[test]
fn a_monster_that_only_delve_has_counts_as_placed() {
    let orc = bundled("orc");
    let without = menagerie_balance::Bundle { delve: None, ..BUNDLE.clone() };
    let report = menagerie_balance::lint(&orc.definition, &orc.origin, &without, &Default::default());
    assert_eq!(codes(&report), ["never-spawned"]);
}
