//! Descent's saves: those of earlier releases, damaged ones, and ones whose data has changed.

mod crypt;

use std::sync::Arc;

use crypt::*;
use menagerie_game::descent::Progress;
use menagerie_game::descent::game::Command;
use menagerie_game::descent::game::{Game, Resumed, Save, Standing};
use menagerie_game::descent::{Campaign, Skill};
use menagerie_game::{Bestiary, Dice, Playable};
use monster_definition::{Library, MonsterDefinition};
use monster_runtime::Kind;
use serde_json::{Value, json};

/// A save from the middle of the second zone. It is never edited.
const FIXTURE: &str = include_str!("../../../tests/fixtures/format-1/descent-save.json");

/// A save from a battle in which two rats of three have fallen, and one has dropped its tail.
const MID_BATTLE: &str = include_str!("../../../tests/fixtures/release-1a4c787/browser/descent-mid-battle.json");

fn read(text: &str) -> Result<Save, String> {
    Save::read("save.json", text.as_bytes(), &CAMPAIGN).map_err(|error| error.to_string())
}

fn with(pointer: &str, value: Value) -> String {
    let mut save: Value = serde_json::from_str(FIXTURE).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    save.to_string()
}

#[test]
fn a_save_of_format_1_opens_with_all_of_its_progress() {
    let (game, _) = read(FIXTURE).unwrap().resume(CAMPAIGN.clone());
    let [mut was, mut is] =
        [FIXTURE, &game.save_text(0)].map(|text| serde_json::from_str::<Value>(text).unwrap()["progress"].take());
    // A save from another release resumes at its shrine, rested.
    for hero in [&mut was, &mut is].into_iter().flat_map(|progress| progress["party"].as_array_mut().unwrap()) {
        hero["hurt"] = json!(0);
        hero["drained"] = json!(0);
    }
    // It was saved in a battle that had earned 100 XP.
    for hero in was["party"].as_array_mut().unwrap() {
        hero["sheet"]["xp"] = json!(hero["sheet"]["xp"].as_u64().unwrap() + 100);
    }
    assert_eq!((is, game.zone().plan.id.as_str()), (was, "ossuary"));
}

#[test]
fn a_damaged_moment_or_changed_progress_resumes_at_the_shrine() {
    let text = game_in(&CAMPAIGN, FIXTURE).save_text(0);
    let how = |text: &str| how_resumed(&CAMPAIGN, text);
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    assert_eq!(how(&format!("\u{feff}{}", pretty.replace('\n', "\r\n"))), Resumed::Exactly);
    for (from, to) in [("\"moment\":\"", "\"moment\":\"AAAA"), ("\"defeats\":", "\"defeats\":1")] {
        assert_eq!(how(&text.replace(from, to)), Resumed::AtShrine);
    }
}

#[test]
fn a_save_that_cannot_be_played_is_refused_with_its_place_and_cause() {
    let cases = [
        (FIXTURE[..FIXTURE.len() / 2].to_owned(), "it may have been cut short"),
        (r#"{ "format": 1, "id": "bog", "extends": "ghoul" }"#.to_owned(), "this is not a saved game"),
        (with("/format", json!(2)), "at format: format 2 is newer than this release"),
        (with("/mode", json!("delve")), "at mode: this is a save of \"delve\""),
        (with("/progress/zone", json!("pit")), "at progress.zone"),
        (with("/progress/party", json!([])), "one to four"),
        (with("/progress/party/0/sheet/calling", json!("ghoul")), "at progress.party[0].sheet.calling"),
        (
            with("/progress/party/0/sheet/spent", json!({ "hp": 4_000_000_000u32, "mp": 4_000_000_000u32 })),
            "more than its level",
        ),
        (with("/progress/party/0/sheet/gear", json!({ "weapon": "tonic" })), "wrong place"),
        (with("/progress/bag", json!({ "pie": 1 })), "at progress.bag.pie"),
        (with("/progress/deeds/0", json!("ate pie")), "no deed"),
    ];
    for (text, words) in cases {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with("save.json: line") && error.contains(words), "{error}");
    }
}

#[test]
fn no_change_of_a_digit_or_letter_makes_a_save_panic() {
    let mut dice = Dice::new(1);
    let end = FIXTURE.find("\"moment\"").unwrap() as u32 + 400;
    let mut opened = 0;
    for _ in 0..600 {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        bytes[dice.roll(0..=end) as usize] = *dice.pick(b"0199az".iter()).unwrap();
        if let Ok(save) = Save::read("save", &bytes, &CAMPAIGN) {
            let (game, _) = save.resume(CAMPAIGN.clone());
            opened += Play::of(game).run(300).game.hero(0).health.min(1);
        }
    }
    assert!(opened > 50);
}

/// Returns the campaign of a release that has changed the rat.
fn release_with(change: fn(&mut MonsterDefinition)) -> Arc<Campaign> {
    let changed = |kind: &Kind| {
        let mut monster = kind.definition().clone();
        if monster.id.as_str() == "rat" {
            change(&mut monster);
        }
        Kind::new(&monster)
    };
    Campaign::new(Bestiary::new(CAMPAIGN.kinds().map(changed).collect()), Library(menagerie_assets::DESCENT))
        .unwrap()
        .into()
}

fn resume_in(campaign: &Arc<Campaign>, text: &str) -> (Game, Resumed) {
    Save::read("save.json", text.as_bytes(), campaign).unwrap().resume(campaign.clone())
}

fn game_in(campaign: &Arc<Campaign>, text: &str) -> Game {
    let (game, _) = resume_in(campaign, text);
    game
}

fn how_resumed(campaign: &Arc<Campaign>, text: &str) -> Resumed {
    let (_, how) = resume_in(campaign, text);
    how
}

/// Plays a new game until one of the first room's two rats has fallen.
fn half_won() -> Play {
    let party = ["warden", "ranger"].map(|id| id.parse().unwrap());
    let mut play = Play::of(Game::new(CAMPAIGN.clone(), &party, 1, Default::default()).unwrap());
    play.tell(Command::Aid(menagerie_game::timing::Aids { is_assisted: true, ..Default::default() }));
    play.approach(1.0).attack(Skill::Strike);
    play.until(|play| play.game.battle().is_some_and(|battle| battle.spoils().xp > 0));
    play
}

#[test]
fn the_released_save_of_a_battle_wakes_at_its_shrine_with_what_the_battle_had_earned() {
    let saved: Value = serde_json::from_str(MID_BATTLE).unwrap();
    let saved: Progress = serde_json::from_value(saved["progress"].clone()).unwrap();
    let (game, how) = resume_in(&CAMPAIGN, MID_BATTLE);
    let owned = |progress: &Progress| {
        progress.bag.values().sum::<u32>() + progress.party.iter().map(|hero| hero.sheet.gear.len() as u32).sum::<u32>()
    };
    assert_eq!((how, owned(game.progress())), (Resumed::AtShrine, owned(&saved) + 1));
    assert!(game.progress().party[0].sheet.xp >= saved.party[0].sheet.xp + 20);
    assert!(game.progress().milestones.is_superset(&saved.milestones) && game.progress().book == saved.book);
}

#[test]
fn a_battle_that_cannot_go_on_pays_what_it_had_earned() {
    let text = half_won().game.save_text(0);
    let (game, how) = resume_in(&release_with(|rat| rat.attacks[0].startup_ms += 1), &text);
    assert_eq!((how, game.progress().party[0].sheet.xp), (Resumed::AtShrine, read(&text).unwrap().xp()));
    assert!(game.progress().party[0].sheet.xp >= half_won().game.progress().party[0].sheet.xp + 10);
}

#[test]
fn a_battle_that_has_ended_is_not_paid_twice() {
    let mut play = half_won();
    play.until(|play| play.game.battle().unwrap().outcome().is_some());
    let woken = game_in(&release_with(|rat| rat.attacks[0].startup_ms += 1), &play.game.save_text(0));
    assert_eq!(woken.progress().party[0].sheet, play.game.progress().party[0].sheet);
}

#[test]
fn new_words_and_looks_leave_a_moment_alone() {
    let reworded = release_with(|rat| {
        rat.lore = None;
        rat.body.materials.reverse();
    });
    assert_eq!(how_resumed(&reworded, &half_won().game.save_text(0)), Resumed::Exactly);
}

#[test]
fn a_party_that_loses_the_moment_of_the_last_kill_has_still_won() {
    let last = &CAMPAIGN.descent().last().unwrap().plan;
    let mut save: Value = serde_json::from_str(FIXTURE).unwrap();
    save["progress"]["zone"] = json!(last.id);
    assert_eq!(game_in(&CAMPAIGN, &save.to_string()).standing(), Standing::Playing);
    save["progress"]["deeds"] = json!([format!("slain {} 0", last.keeper.as_ref().unwrap())]);
    assert_eq!(game_in(&CAMPAIGN, &save.to_string()).standing(), Standing::Victorious);
}
