//! Checks the rules that span battles in Descent: secrets, dread that relents, choices of skill, and the boss rush.

mod crypt;

use crypt::*;
use menagerie_game::Playable;
use menagerie_game::descent::game::*;
use menagerie_game::descent::*;
use serde_json::json;

fn edited(play: &Play, edit: impl Fn(&mut Progress)) -> Play {
    let mut save = Save::read("save", play.game.save_text(0).as_bytes(), play.game.campaign()).unwrap();
    edit(&mut save.progress);
    let mut resumed = Play::of(save.resume(play.game.campaign().clone()).0);
    resumed.tell(Command::Aid(play.game.aids()));
    resumed
}

#[test]
fn a_defeat_lifts_a_rooms_dread_unless_the_game_is_harsh() {
    let room = json!({ "encounters": [{ "id": "room", "at": "a", "pack": ["ghoul"], "dread": [3, 5] }] });
    let dread_after = |difficulty| {
        let mut play = Play::new(&HALL, room.clone());
        play.tell(Command::Difficulty(difficulty)).approach(5.0).order = Some(Command::Guard);
        assert_eq!(play.until_battle().game.battle().unwrap().foes()[0].dread, 3);
        play.until(|play| play.game.standing() == Standing::Defeated);
        edited(&play, |_| {}).game.dread(0)
    };
    assert_eq!(Difficulty::ALL.map(dread_after), [1, 2, 3]);
}

#[test]
fn each_zone_has_a_story_and_a_secret_that_can_be_walked_to() {
    for (number, zone) in CAMPAIGN.descent().iter().enumerate() {
        assert!(
            zone.plan.tales.len() >= 3 && zone.plan.encounters.iter().filter(|room| room.story.is_some()).count() >= 4
        );
        let secret = zone.plan.chests.iter().position(|chest| chest.secret.is_some()).unwrap();
        let mut play = edited(
            &Play::of(Game::new(CAMPAIGN.clone(), &["warden".parse().unwrap()], 1, Default::default()).unwrap()),
            |progress| {
                progress.zone = CAMPAIGN.zones[number].plan.id.clone();
                for room in &zone.plan.encounters {
                    progress.milestones.extend((0..8).map(|place| Milestone::Slain(room.id.clone(), place)));
                }
            },
        );
        // With the last keeper dead, the game has just been won.
        _ = play.game.command(Command::GoOn);
        play.tell(Command::WalkTo(zone.layout.mark(zone.plan.chests[secret].at)));
        play.until(|play| play.count(&DescentEvent::Secret(secret)) == 1);
    }
}

#[test]
fn a_choice_opens_with_its_level_and_takes_the_place_of_its_twin() {
    let mut play = Play::new(&HALL, json!({}));
    assert_eq!(play.game.command(Command::Choose(0, skill("rally"))), Err(Refusal::NoChoice));
    let mut play = play.seasoned(2, Attribute::Hp);
    assert_eq!(play.game.command(Command::Choose(0, skill("volley"))), Err(Refusal::NoChoice));
    play.tell(Command::Choose(0, skill("rally"))).tell(Command::Choose(0, skill("shield-bash")));
    let hero = edited(&play, |_| {}).game.hero(0);
    assert_eq!(["rally", "shield-bash"].map(|id| hero.technique(skill(id)).is_some()), [false, true]);
}

#[test]
fn the_boss_rush_opens_with_the_ending_and_keeps_its_best_time() {
    let mut fresh = Play::new(&HALL, json!({})).seasoned(40, Attribute::Str);
    assert_eq!(fresh.game.command(Command::Rush), Err(Refusal::NotNow));
    let mut play = edited(&fresh, |progress| _ = progress.milestones.insert(Milestone::Won));
    play.tell(Command::Rush).attack(Skill::Strike);
    assert_eq!(play.game.world().roamers().len(), 4);
    while play.game.standing() == Standing::Playing {
        if let Some(next) = (0..4).find(|&roamer| play.roamer(roamer).is_abroad()) {
            _ = play.game.command(Command::WalkTo(play.at(next)));
        }
        play.run(500);
    }
    assert_eq!((play.game.standing(), play.game.progress().best_rush_ms), (Standing::Victorious, play.game.rush_ms()));
    assert_eq!(play.tell(Command::GoOn).game.zone().plan.id.as_str(), "roots");
    assert!(play.tell(Command::Rush).roamer(0).is_abroad());
}
