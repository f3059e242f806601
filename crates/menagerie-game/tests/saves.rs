//! Descent's saves: those of earlier releases, damaged ones, and ones whose data has changed.

mod crypt;

use std::sync::Arc;

use crypt::*;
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

#[test]
fn the_released_save_of_a_battle_goes_on_in_that_battle() {
    // Once a release changes a moment's types or data, this save takes the way of the next test instead.
    let (game, how) = resume_in(&CAMPAIGN, MID_BATTLE);
    assert_eq!((how, game.now_ms(), game.battle().unwrap().standing_foes().count()), (Resumed::Exactly, 65_500, 1));
    assert_eq!(format!("{:016x}", game.hash()), "9105230f8ff8608e");
}

#[test]
fn a_battle_that_cannot_go_on_pays_what_it_had_earned() {
    let battle = game_in(&CAMPAIGN, MID_BATTLE);
    let earned = battle.battle().unwrap().spoils().clone();
    assert_eq!((earned.xp, earned.items.len()), (20, 1));
    for text in [MID_BATTLE, &battle.save_text(0)] {
        let (game, how) = resume_in(&release_with(|rat| rat.attacks[0].startup_ms += 1), text);
        let progress = game.progress();
        let worn = progress.party.iter().flat_map(|hero| hero.sheet.gear.values());
        assert_eq!(how, Resumed::AtShrine);
        assert!(progress.party[0].sheet.xp >= battle.progress().party[0].sheet.xp + earned.xp);
        assert_eq!(progress.party[0].sheet.xp, read(text).unwrap().xp());
        assert!(worn.chain(progress.bag.keys()).any(|item| *item == earned.items[0]));
    }
}

#[test]
fn a_battle_that_has_ended_is_not_paid_twice() {
    let mut play = Play::of(game_in(&CAMPAIGN, MID_BATTLE));
    play.attack(Skill::Strike).until(|play| play.game.battle().unwrap().outcome().is_some());
    let woken = game_in(&release_with(|rat| rat.attacks[0].startup_ms += 1), &play.game.save_text(0));
    assert_eq!(woken.progress().party[0].sheet, play.game.progress().party[0].sheet);
}

#[test]
fn new_words_and_looks_leave_a_moment_alone() {
    let reworded = release_with(|rat| {
        rat.lore = None;
        rat.body.materials.reverse();
    });
    for text in [MID_BATTLE, &game_in(&CAMPAIGN, MID_BATTLE).save_text(0)] {
        assert_eq!(how_resumed(&reworded, text), Resumed::Exactly);
    }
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
