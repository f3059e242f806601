//! Exploring, rewards, the Book, lessons and defeat.

mod crypt;

use crypt::*;
use glam::Vec2;
use menagerie_game::descent::battle::{self, FoeId};
use menagerie_game::descent::game::*;
use menagerie_game::descent::zone::Zone;
use menagerie_game::descent::*;
use menagerie_game::timing::{Aids, Grade};
use menagerie_game::{Book, Playable, damage, weaknesses};
use monster_definition::Affinity;
use serde_json::json;

#[test]
fn nineteen_monsters_are_placed_and_everything_can_be_walked_to() {
    assert_eq!(CAMPAIGN.monsters_in_order().len(), 19);
    for Zone { plan, layout, .. } in &CAMPAIGN.zones {
        let marks = plan
            .encounters
            .iter()
            .map(|encounter| encounter.at)
            .chain(plan.chests.iter().map(|chest| chest.at))
            .map(|sign| layout.mark(sign));
        for at in marks.chain(layout.shrines.clone()).chain(layout.stair) {
            let beside = layout.grid.nearest_floor(at, 0.35, |floor| floor.distance(at) <= 1.0);
            assert!(beside.and_then(|floor| layout.grid.distance(layout.start, floor)).is_some(), "{}: {at}", plan.id);
        }
    }
}

#[test]
fn walking_straight_ahead_starts_the_first_fight_within_five_seconds() {
    let mut play = Play::of(Game::new(CAMPAIGN.clone(), &["ranger".parse().unwrap()], 1, Book::default()).unwrap());
    assert_eq!(play.tell(Command::Steer(Vec2::NEG_Y)).run(5000).count(&DescentEvent::Engaged(0)), 1);
}

#[test]
fn packs_grow_with_the_party_and_bosses_do_not() {
    let foes = |id, party| {
        Game::skirmish(CAMPAIGN.clone(), CAMPAIGN.encounter(id).unwrap(), party, 10, 1).battle().unwrap().foes().len()
    };
    assert_eq!(
        [1, 3].map(|party| [foes("toll-keeper", party), foes("heart-of-the-yard", party), foes("throne", party)]),
        [[1, 1, 1], [3, 1, 1]]
    );
}

#[test]
fn a_chest_opens_once_and_its_gear_is_worn_if_it_is_better() {
    let chests = json!({ "chests": [{ "at": "A", "items": ["notched-cleaver", "sextons-spade", "tonic"] }] });
    let mut play = Play::new(&["A....", "....@"], chests);
    for to in [play.mark('A'), play.mark('@'), play.mark('A')] {
        play.tell(Command::WalkTo(to)).run(3000);
    }
    let bag =
        |play: &Play| play.game.progress().bag.iter().map(|(id, count)| format!("{count} {id}")).collect::<Vec<_>>();
    assert_eq!(
        (bag(&play), play.game.hero(0).attributes[Attribute::Str]),
        (vec!["1 bitterroot".into(), "1 sextons-spade".into(), "3 tonic".to_owned()], 14)
    );
    play.tell(Command::Equip(0, "sextons-spade".parse().unwrap()));
    assert_eq!((bag(&play)[1].as_str(), play.game.hero(0).attributes[Attribute::Str]), ("1 notched-cleaver", 12));
    let refused = [
        Command::Equip(0, "tonic".parse().unwrap()),
        Command::Use("tonic".parse().unwrap(), 0),
        Command::Spend(0, Attribute::Hp),
        Command::Guard,
    ];
    assert_eq!(
        refused.map(|command| play.game.command(command).unwrap_err()),
        [Refusal::NoItem, Refusal::NoItem, Refusal::NoPoint, Refusal::NotNow]
    );
}

#[test]
fn the_book_hides_a_weakness_until_it_lands_and_then_tells_of_it_once() {
    let id = "ghoul".parse().unwrap();
    let mut play = Play::new(&HALL, pack(&["ghoul"]));
    let ghoul = CAMPAIGN.definition(&id);
    let book = |play: &Play| play.game.progress().book.clone();
    assert!(!book(&play).has_met(&id) && book(play.approach(5.0).until_battle()).has_met(&id));
    assert!(book(&play).advice(ghoul).contains("and ??? it"));
    assert_eq!(
        [Affinity::Holy, Affinity::Shadow].map(|kind| book(&play).affinity(ghoul, kind).thousandths()),
        [1000, 500]
    );
    play.attack(skill("smite")).until(|play| play.game.battle().is_none());
    assert_eq!(play.count(&DescentEvent::Weakness(id.clone(), Affinity::Holy)), 1);
    assert!(book(&play).advice(ghoul).contains("and Smite it") && book(&play).hidden(ghoul).count() == 0);
    let paid = CAMPAIGN.content.discoveries;
    assert_eq!(play.game.progress().party[0].sheet.xp, 10 + paid.entry + paid.weakness);
}

fn plain_skills() -> Vec<std::sync::Arc<Technique>> {
    CAMPAIGN.content.skills.plain(&CAMPAIGN.content.heroes[0], 11, true)
}

#[test]
fn no_advice_gives_a_hidden_weakness_away_and_each_names_a_skill() {
    for monster in CAMPAIGN.monsters_in_order().into_iter().map(|monster| CAMPAIGN.definition(monster)) {
        let whole = monster.lore.clone().unwrap().advice.unwrap();
        let shown = Book::default().advice(monster).to_lowercase();
        assert!(plain_skills().iter().any(|known| whole.contains(&known.name)), "{}", monster.id);
        let mut secrets =
            plain_skills().into_iter().filter(|known| weaknesses(monster).any(|kind| kind == known.affinity));
        assert!(secrets.all(|known| !shown.contains(&known.name.to_lowercase())), "{}", monster.id);
    }
}

#[test]
fn a_defeat_returns_to_the_last_shrine_with_all_that_was_earned() {
    let mut map = HALL;
    map[12] = "+....................";
    let mut play = Play::new(&map, pack(&["rat", "stone-golem"]));
    let shrine = play.game.zone().layout.shrines[0];
    play.tell(Command::WalkTo(shrine)).until(|play| play.count(&DescentEvent::Rested) == 1);
    play.approach(4.0).attack(skill("smite")).until(|play| {
        play.count(&DescentEvent::Battle(battle::BattleEvent::Fell(battle::FighterId::Foe(FoeId(0))))) > 0
            || play.game.standing() != Standing::Playing
    });
    play.order = Some(Command::Guard);
    play.until(|play| play.game.standing() == Standing::Defeated);
    let earned = play.game.progress().clone();
    assert_eq!(play.game.command(Command::Guard), Err(Refusal::NotNow));
    play.tell(Command::GoOn);
    assert!(play.game.world().here().distance(shrine) < 1.5 && play.game.hero(0).health == 110);
    let progress = play.game.progress();
    assert_eq!((progress.defeats, &progress.milestones, progress.party[0].sheet.xp > 0), (1, &earned.milestones, true));
    let slain = progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Slain(..))).count();
    assert_eq!(play.game.world().roamers().len(), 2 - slain);
}

#[test]
fn a_party_that_flees_runs_for_its_shrine_by_itself() {
    let mut play = Play::new(&HALL, pack(&["slime"]));
    play.approach(3.0).order = Some(Command::Flee);
    play.until(|play| play.count(&DescentEvent::Disengaged) == 1).run(3500);
    assert!(play.game.battle().is_none() && play.game.world().here().distance(play.mark('@')) < 0.5);
}

#[test]
fn the_stair_is_sealed_until_its_keeper_falls() {
    let mut map = HALL;
    map[12] = "..........>..........";
    let mut play =
        Play::new(&map, json!({ "keeper": "room", "encounters": [{ "id": "room", "at": "a", "pack": ["rat"] }] }));
    let stair = play.mark('>');
    assert_eq!(play.run(100).tell(Command::WalkTo(stair)).run(3000).count(&DescentEvent::Sealed), 1);
    play.approach(4.0)
        .attack(Skill::Strike)
        .until(|play| play.count(&DescentEvent::Disengaged) == 1)
        .tell(Command::WalkTo(stair))
        .run(6000);
    assert_eq!(
        (play.count(&DescentEvent::Unsealed), play.count(&DescentEvent::Level(2)), play.game.zone().plan.id.as_str()),
        (1, 1, "ossuary")
    );
}

fn defences(play: &Play) -> Vec<(Option<i64>, Grade)> {
    play.log
        .iter()
        .filter_map(|event| {
            if let DescentEvent::Battle(battle::BattleEvent::Defended { error_ms, grade, .. }) = event.report {
                Some((error_ms, grade))
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn the_first_sweep_and_ring_wait_at_their_marks_and_cannot_be_failed() {
    let mut play = Play::new(&HALL, pack(&["goblin"]));
    let mut taught = Vec::new();
    play.tell(Command::Aid(Aids { latency_ms: 90, ..Aids::default() })).approach(4.0).attack(Skill::Strike);
    for _ in 0..2 {
        let ActiveLesson { lesson, mark_ms } = play.until(|play| play.game.lesson().is_some()).game.lesson().unwrap();
        play.tell(Command::Press(play.game.now_ms()));
        assert_eq!(play.run(60_000).game.now_ms(), mark_ms);
        taught.push(lesson);
        play.tell(Command::Press(mark_ms));
    }
    play.run(20_000);
    assert!(taught.contains(&Lesson::Strike) && taught.contains(&Lesson::Defend));
    assert_eq!(defences(&play)[..2], [(Some(0), Grade::Perfect), (None, Grade::Hit)]);
}

/// The first defence of a fight, with a press this long after the contact that is heard of only at the next frame.
fn graded(error_ms: i64, frame_ms: f64, aids: Aids) -> (Option<i64>, Grade) {
    let mut play = Play::of(Game::skirmish(CAMPAIGN.clone(), CAMPAIGN.encounter("toll-keeper").unwrap(), 1, 2, 1));
    play.tell(Command::Aid(aids)).order = Some(Command::Guard);
    let mut press_ms = None;
    for frame in 1.. {
        play.run((f64::from(frame) * frame_ms) as i64 - play.game.now_ms());
        press_ms = press_ms.or(play.game.battle().unwrap().ring().map(|shown| shown.ring.contact_ms + error_ms));
        if let Some(at_ms) = press_ms.filter(|&press_ms| press_ms <= play.game.now_ms()) {
            play.tell(Command::Press(at_ms));
        }
        if let Some(&first) = defences(&play).first() {
            return first;
        }
    }
    unreachable!()
}

#[test]
fn one_press_time_gets_one_grade_at_15_60_and_144_frames_a_second() {
    let aids = Aids { grace_ms: 80, ..Aids::default() };
    for (error, grade) in
        [(-20, Grade::Perfect), (21, Grade::Parry), (81, Grade::Dodge), (200, Grade::Dodge), (201, Grade::Hit)]
    {
        assert_eq!([15.0, 60.0, 144.0].map(|rate| graded(error, 1000.0 / rate, aids)), [(Some(error), grade); 3]);
    }
}

#[test]
fn latency_is_taken_off_a_press_and_the_assist_plays_neutral_timing() {
    assert_eq!(graded(250, 16.0, Aids { latency_ms: 240, ..Aids::default() }), (Some(10), Grade::Perfect));
    assert_eq!(graded(-60, 16.0, Aids { latency_ms: -60, ..Aids::default() }), (Some(0), Grade::Perfect));
    assert_eq!(graded(0, 16.0, Aids { is_assisted: true, ..Aids::default() }), (Some(110), Grade::Dodge));
    let mut play = Play::new(&HALL, pack(&["goblin"]));
    play.approach(4.0).attack(Skill::Strike).run(20_000);
    assert!(
        play.count(&DescentEvent::Battle(battle::BattleEvent::FoeHurt {
            foe: FOE,
            by: battle::HeroId(0),
            affinity: Affinity::Physical,
            skill: Skill::Strike,
            damage: 11 - 3
        })) > 0
    );
}

const FOE: FoeId = FoeId(0);

#[test]
fn steps_of_1_16_33_and_500_ms_give_the_same_game() {
    let hash = |step_ms: i64| {
        let mut play = Play::of(Game::skirmish(CAMPAIGN.clone(), CAMPAIGN.encounter("bone-choir").unwrap(), 2, 12, 1));
        play.attack(Skill::Strike);
        while play.game.now_ms() < 30_000 && play.game.standing() == Standing::Playing {
            play.run(step_ms.min(30_000 - play.game.now_ms()));
        }
        (play.game.hash(), play.log)
    };
    assert!([1, 16, 33, 500].iter().all(|&step_ms| hash(step_ms) == hash(30_000)));
}

#[test]
fn a_bad_zone_is_refused_with_its_place_and_cause() {
    let room = |at: &str| json!({ "encounters": [{ "id": "room", "at": at, "pack": ["ratt"] }] });
    let wide = ".".repeat(129);
    let cases = [
        (&["@.$"][..], json!({}), "at map[0]: '$', at tile 3, is no tile"),
        (&["..."], json!({}), "at map: needs an @"),
        (&["@a", "a."], room("a"), "at map[1]: 'a', at tile 1, is on the map twice"),
        (&["@", &wide], json!({}), "at most 128"),
        (&["@a"], room("b"), "at encounters[0].at: 'b' is not on the map"),
        (&["@a"], room("A"), "must be a small letter"),
        (&["@a"], json!({ "keeper": "nobody" }), "at keeper: is not one"),
        (&["@a"], room("a"), "at encounters[0].pack[0]: unknown monster \"ratt\""),
    ];
    for (map, keys, words) in cases {
        let zone = Zone::load("mine.json", zone_text(map, keys).as_bytes());
        let error = zone.and_then(|zone| Campaign::clone(&CAMPAIGN).add_zone(zone)).unwrap_err().to_string();
        assert!(error.starts_with("mine.json: line ") && error.contains(words), "{error}");
    }
}

/// A warden, a ranger and an arcanist, who have opened a chest of these items.
fn after_finding(items: &[&str]) -> Play {
    let chests = json!({ "chests": [{ "at": "A", "items": items }] });
    let mut play = Play::with_party(&["A....", "....@"], chests, &["warden", "ranger", "arcanist"]);
    let chest = play.mark('A');
    play.tell(Command::WalkTo(chest)).run(3000);
    play
}

/// What each hero wears in a slot.
fn worn(play: &Play, slot: Slot) -> Vec<&str> {
    let party = play.game.progress().party.iter();
    party.map(|member| member.sheet.gear.get(&slot).map_or("", |item| item.as_str())).collect()
}

#[test]
fn gear_goes_to_the_hero_whose_skills_use_it() {
    assert_eq!(worn(&after_finding(&["violet-grimoire"]), Slot::Weapon), ["", "", "violet-grimoire"]);
    assert_eq!(worn(&after_finding(&["notched-cleaver"]), Slot::Weapon), ["", "notched-cleaver", ""]);
    assert_eq!(worn(&after_finding(&["venom-fang"]), Slot::Charm), ["", "", "venom-fang"]);
}

#[test]
fn gear_that_a_find_replaces_passes_to_another_hero() {
    let play = after_finding(&["silvered-blade", "violet-grimoire"]);
    assert_eq!(worn(&play, Slot::Weapon), ["silvered-blade", "", "violet-grimoire"]);
    let told =
        |item: &str, wearer| play.count(&DescentEvent::Found { item: item.parse().unwrap(), wearer: Some(wearer) });
    assert_eq!([told("silvered-blade", 0), told("silvered-blade", 2), told("violet-grimoire", 2)], [1, 0, 1]);
}

#[test]
fn gear_can_be_given_and_taken_off_and_none_is_lost() {
    let mut play = after_finding(&["violet-grimoire", "notched-cleaver"]);
    let in_bag = |play: &Play, item: &str| play.game.progress().bag.get(&item.parse().unwrap()).copied();
    play.tell(Command::Give { from: 2, slot: Slot::Weapon, to: 1 });
    assert_eq!(
        (worn(&play, Slot::Weapon), in_bag(&play, "notched-cleaver")),
        (vec!["", "violet-grimoire", ""], Some(1))
    );
    let before = play.game.hash();
    for refused in [
        Command::TakeOff(0, Slot::Weapon),
        Command::TakeOff(9, Slot::Weapon),
        Command::Give { from: 1, slot: Slot::Weapon, to: 9 },
        Command::Give { from: 0, slot: Slot::Weapon, to: 1 },
    ] {
        assert!(play.game.command(refused).is_err() && play.game.hash() == before);
    }
    play.tell(Command::TakeOff(1, Slot::Weapon));
    assert_eq!((worn(&play, Slot::Weapon), in_bag(&play, "violet-grimoire")), (vec![""; 3], Some(1)));
}

#[test]
fn a_remedy_gives_all_that_it_says_to_a_hero_whose_gear_bore_its_wound() {
    let mut play = Play::new(&HALL, pack(&["skeleton"]));
    let mut save = Save::read("save", play.game.save_text(0).as_bytes(), play.game.campaign()).unwrap();
    save.progress.party[0].sheet.gear.insert(Slot::Armour, "root-plate".parse().unwrap());
    (play.game, _) = save.resume(play.game.campaign().clone());
    play.tell(Command::Aid(Aids { is_assisted: true, ..Aids::default() }));
    play.approach(4.0).order = Some(Command::Guard);
    play.until(|play| play.game.hero(0).health < 60).order = Some(Command::Flee);
    play.until(|play| play.game.battle().is_none()).tell(Command::TakeOff(0, Slot::Armour));
    assert_eq!(play.game.hero(0).health, 1);
    assert_eq!(play.tell(Command::Use("tonic".parse().unwrap(), 0)).game.hero(0).health, 51);
}

fn single_fight(encounter: &str, level: u32) -> Play {
    let mut play = Play::of(Game::skirmish(CAMPAIGN.clone(), CAMPAIGN.encounter(encounter).unwrap(), 1, level, 1));
    play.tell(Command::Aid(Aids { is_assisted: true, ..Aids::default() }));
    play
}

/// Plays a single fight out. Gives the hero and the bag that it began with, and each wound with its time.
fn course(play: &mut Play) -> String {
    let began_ms = play.game.now_ms();
    let opening = format!("{:?} {:?}", play.game.hero(0), play.game.progress().bag);
    play.log.clear();
    play.order = None;
    let is_hurt = |play: &Play| play.game.can_use(&"tonic".parse().unwrap(), 0);
    while play.game.standing() == Standing::Playing {
        let Some(event) = play.game.next_event(play.game.now_ms() + 1000) else { continue };
        if let DescentEvent::Battle(battle::BattleEvent::Called(battle::FighterId::Hero(_))) = event.report {
            let foe = play.game.battle().unwrap().standing_foes().next().unwrap();
            let drink = Command::Use("tonic".parse().unwrap(), 0);
            play.tell(if is_hurt(play) { drink } else { Command::Skill(Skill::Strike, foe) });
        }
        play.log.push(event);
    }
    let wounds = play.log.iter().filter_map(|event| match event.report {
        DescentEvent::Battle(battle::BattleEvent::HeroHurt { damage, .. }) => Some((event.at_ms - began_ms, damage)),
        _ => None,
    });
    format!("{opening} {:?}", wounds.collect::<Vec<_>>())
}

#[test]
fn a_single_fight_is_the_same_fight_again_after_a_defeat_or_a_win() {
    for (encounter, level, standing) in [("throne", 4, Standing::Defeated), ("armoury", 4, Standing::Victorious)] {
        let mut play = single_fight(encounter, level);
        let first = course(&mut play);
        assert_eq!(play.game.standing(), standing);
        assert_eq!(course(play.tell(Command::GoOn)), first);
    }
}

#[test]
fn fleeing_ends_a_single_fight() {
    let mut play = single_fight("toll-keeper", 2);
    play.order = Some(Command::Flee);
    play.run(60_000);
    assert_eq!((play.game.standing(), play.game.progress().defeats), (Standing::Defeated, 0));
    assert!(play.tell(Command::GoOn).game.battle().is_some_and(|battle| battle.outcome().is_none()));
}

#[test]
fn advice_names_only_moves_that_battle_has_and_that_work() {
    // Nobody chooses where to stand in a battle.
    let footwork = ["sidestep", "walk", "roll", "retreat", "flank", "circle", "get", "stay", "move"];
    let mut faults = Vec::new();
    for monster in CAMPAIGN.kinds().map(|kind| kind.definition()) {
        let advice = monster.lore.clone().and_then(|lore| lore.advice).unwrap_or_default();
        let words: Vec<String> = advice.split(|sign: char| !sign.is_alphabetic()).map(str::to_lowercase).collect();
        let says = |word: &str| words.iter().any(|said| said == word);
        let can = |kind: &str| monster.actions.iter().flat_map(|action| &action.kind).any(|own| own.as_str() == kind);
        let mut fault = |what: &str| faults.push(format!("{}: {what}", monster.id));
        footwork.into_iter().filter(|verb| says(verb)).for_each(&mut fault);
        let has_wave = monster.attacks.iter().any(|attack| attack.is_ground_wave());
        let has_hazard = monster.attacks.iter().any(|attack| attack.hazard.is_some());
        for (word, holds) in [("guards", can("guard")), ("mend", can("heal")), ("jump", has_wave), ("step", has_hazard)]
        {
            if says(word) && !holds {
                fault(word);
            }
        }
        for known in plain_skills().into_iter().filter(|known| advice.contains(&known.name)) {
            if damage::affinity(monster, known.affinity.as_str()).thousandths() < 1000 {
                fault(&known.name);
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_weakness_is_hidden_at_the_start_of_a_sentence_too() {
    let advice = Book::default().advice(CAMPAIGN.definition(&"iron-matriarch".parse().unwrap()));
    assert!(advice.contains("??? light"), "{advice}");
}
