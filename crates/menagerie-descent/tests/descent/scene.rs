//! Tests Descent's links, camera, clock and words, with no shell and no GPU.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use menagerie_descent::{Pace, Scene, start, words};
use menagerie_game::Book;
use menagerie_game::descent::battle::{Aim, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::descent::{Campaign, Skill};
use menagerie_shell::LIBRARY;
use menagerie_shell::link::Link;
use menagerie_stage::{Frame, FreeArea, Note, Theatre, Viewport};
use monster_definition::Library;
use monster_render::DrawList;

pub static CAMPAIGN: LazyLock<Arc<Campaign>> =
    LazyLock::new(|| Campaign::load(LIBRARY, Library(menagerie_assets::DESCENT)).unwrap().into());

fn started(query: &str) -> Game {
    let mut game = start(&Link::parse(&format!("play=descent&seed=1&{query}")).unwrap().0, None, &CAMPAIGN).unwrap();
    while game.battle().is_some_and(|battle| battle.choosing().is_none()) {
        game.next_event(i64::MAX);
    }
    game
}

fn drawn(scene: &mut Scene, theatre: &mut Theatre, game: &Game, size: [u32; 2], area: FreeArea) -> DrawList {
    let mut list = DrawList::default();
    let frame = Frame { viewport: Viewport { size, pixel_ratio: 1.0 }, area, now_ms: 0, elapsed_ms: f32::INFINITY };
    scene.draw(game, None, theatre, frame, &mut list);
    list
}

#[test]
fn a_game_link_is_written_as_it_was_read() {
    let text = "?play=descent&encounter=den&seed=7&level=5&party=2";
    assert_eq!(Link::parse(text).unwrap().0.to_string(), text);
    let game = started("encounter=den&level=5&party=2");
    assert_eq!((game.progress().level(), game.progress().party.len(), game.zone().plan.tier), (5, 2, 2));
}

/// Courses of wall are the only instances that are tinted with the zone's dark.
fn is_hidden(list: &DrawList, game: &Game, point: Vec3) -> bool {
    let walls = list
        .instances
        .iter()
        .filter(|instance| instance.tint[..3] == game.zone().plan.look.dark.0)
        .map(|instance| instance.transform.translation());
    let walls: Vec<Vec3> = walls.map(|foot| foot + Vec3::Y * 0.25).collect();
    assert!(walls.len() > 20);
    (0..200)
        .map(|step| point.lerp(list.camera.eye, step as f32 / 200.0))
        .any(|at| walls.iter().any(|wall| (at - *wall).abs().cmplt(Vec3::new(0.5, 0.25, 0.5)).all()))
}

#[test]
fn in_every_encounter_every_fighter_is_in_the_window_and_behind_no_wall() {
    let mut scene = Scene::default();
    let mut theatre = Theatre::default();
    // This leaves out the close look at a boss as it enters.
    theatre.reduced_motion = true;
    let window = FreeArea { min: Vec2::new(0.0, 0.2), max: Vec2::new(1.0, 0.7) };
    for encounter in CAMPAIGN.descent().iter().flat_map(|zone| &zone.plan.encounters) {
        for (party, size) in [(1, [1200, 700]), (4, [1200, 700]), (3, [390, 844])] {
            let game = started(&format!("encounter={}&party={party}&level=20", encounter.id));
            let list = drawn(&mut scene, &mut theatre, &game, size, window);
            let battle = game.battle().unwrap();
            for fighter in battle.living_heroes().map(FighterId::Hero).chain(battle.standing_foes().map(FighterId::Foe))
            {
                let middle = battle.mark(fighter).position
                    + Vec3::Y * (battle.definition(fighter).locomotion.height * 0.6).max(0.6);
                let at = theatre.project(middle);
                assert!(at.cmpge(window.min).all() && at.cmple(window.max).all(), "{} {party}: {at}", encounter.id);
                assert!(!is_hidden(&list, &game, middle), "{} {party}: {fighter:?}", encounter.id);
            }
        }
    }
}

#[test]
fn no_wall_hides_the_leader_who_walks_along_one_and_a_place_on_screen_is_a_place_on_the_ground() {
    let mut scene = Scene::default();
    let mut theatre = Theatre::default();
    let mut game = started("");
    for way in [Vec2::Y, Vec2::X, Vec2::new(1.0, -1.0), Vec2::NEG_X, Vec2::Y] {
        game.command(Command::Steer(way)).unwrap();
        for _ in 0..8 {
            let until_ms = game.now_ms() + 250;
            while game.next_event(until_ms).is_some() {}
            let list = drawn(&mut scene, &mut theatre, &game, [1200, 700], FreeArea::WHOLE);
            let here = game.world().here();
            assert!(!is_hidden(&list, &game, Vec3::new(here.x, 0.7, here.y)));
            assert!(
                theatre
                    .ground_at(theatre.project(Vec3::new(here.x + 3.0, 0.0, here.y)))
                    .unwrap()
                    .distance(here + Vec2::X * 3.0)
                    < 0.02
            );
        }
    }
    let game = started("");
    let list = drawn(&mut scene, &mut theatre, &game, [1200, 700], FreeArea::WHOLE);
    let behind_a_wall = game.world().here() + Vec2::new(3.5, -6.0);
    assert!(is_hidden(&list, &game, Vec3::new(behind_a_wall.x, 0.7, behind_a_wall.y)));
}

#[test]
fn a_forecast_gives_no_hidden_weakness_away_and_an_intent_gives_its_damage() {
    let game = started("encounter=ghoul&level=2");
    let mut book = Book::default();
    let smite = game.campaign().content.skills.find("smite".parse().unwrap()).unwrap();
    let forecast = |book: &Book| words::forecast(game.battle().unwrap(), book, HeroId(0), smite, Aim::at(FoeId(0)));
    let words::Forecast { damage: plain, affinity: word, .. } = forecast(&book);
    book.learn(&"ghoul".parse().unwrap(), smite.affinity);
    assert_eq!(
        (word, forecast(&book)),
        ("", words::Forecast { damage: plain * 2, affinity: "weak", breaks_cast: false })
    );
    let words::IntentText { brief, details } = words::intent(game.battle().unwrap(), FoeId(0)).unwrap();
    assert_eq!(
        (brief.as_str(), details[0].as_str()),
        ("2 blows, gives bleed", "Rake: 2 to 6 on one hero; parry within 80 ms")
    );
}

#[test]
fn the_games_clock_loses_no_fraction_of_a_frame_and_owes_nothing_after_a_pause() {
    for rate in [15.0, 60.0, 144.0] {
        let mut pace = Pace::default();
        for frame in 1..=10 * rate as u32 {
            let page_ms = f64::from(frame) * 1000.0 / rate;
            pace.settle(page_ms, pace.game_ms(page_ms));
        }
        assert_eq!([9990.0, 10_007.0, 99_000.0].map(|page_ms| pace.game_ms(page_ms)), [9990, 10_007, 10_250]);
        pace.settle(99_000.0, 10_000);
        assert_eq!(pace.game_ms(99_016.0), 10_016);
    }
}

/// Gives each hero this order until a test holds. Gives the toasts and the words that rose meanwhile.
fn fight_until(game: &mut Game, order: Command, test: impl Fn(&Game) -> bool) -> Vec<String> {
    let mut scene = Scene::default();
    let mut theatre = Theatre::default();
    while !test(game) {
        _ = game.command(order.clone());
        let event = game.next_event(game.now_ms() + 60_000).expect("the fight goes on");
        scene.watch(game, &event, &mut theatre);
    }
    let said = theatre.notes.into_iter().filter_map(|note| match note {
        Note::Toast(text, _) | Note::Pop(_, text, _) => Some(text),
        _ => None,
    });
    said.collect()
}

const STRIKE: Command = Command::Skill(Skill::Strike, FoeId(0));

fn first_foe(game: &Game) -> &monster_runtime::Actor {
    let battle = game.battle().unwrap();
    battle.arena().actor(battle.foes()[0].actor)
}

#[test]
fn a_boss_that_changes_form_says_so_and_what_it_means() {
    let mut game = started("encounter=grave-root&level=20&party=4");
    let has_changed = |game: &Game| first_foe(game).phase() == 1 && game.battle().unwrap().choosing().is_some();
    let said = fight_until(&mut game, STRIKE, has_changed);
    assert!(said.contains(&"The Grave Root changes form. It hits harder and has new moves.".to_owned()), "{said:?}");
    assert!(!said.contains(&String::new()));
}

#[test]
fn an_intent_for_the_next_turn_gives_the_damage_of_the_form_that_will_deal_it() {
    let mut foreseen = 0;
    for seed in 1..=6 {
        let link = Link::parse(&format!("play=descent&encounter=grave-root&level=12&party=4&seed={seed}")).unwrap().0;
        let mut game = start(&link, None, &CAMPAIGN).unwrap();
        fight_until(&mut game, STRIKE, |game| first_foe(game).health() * 2 < first_foe(game).max_health());
        if game.battle().unwrap().turns().is_due(FighterId::Foe(FoeId(0))) {
            continue;
        }
        let shown = words::intent(game.battle().unwrap(), FoeId(0));
        fight_until(&mut game, STRIKE, |game| first_foe(game).phase() == 1);
        assert_eq!(shown, words::intent(game.battle().unwrap(), FoeId(0)));
        foreseen += 1;
    }
    assert!(foreseen > 0);
}

#[test]
fn a_guard_that_restores_nothing_raises_no_empty_words() {
    let mut game = started("encounter=goblin&party=1");
    let said = fight_until(&mut game, Command::Guard, |game| game.battle().unwrap().turns().turn() > 2);
    assert!(!said.is_empty() && !said.contains(&String::new()), "{said:?}");
}

#[test]
fn the_item_order_tells_an_empty_bag_from_a_party_that_needs_nothing() {
    let mut game = started("encounter=ghoul&party=1");
    let mut said = vec![words::bag(&start(&Link::parse("play=descent").unwrap().0, None, &CAMPAIGN).unwrap())];
    for remedy in game.campaign().content.provisions.clone() {
        let can_drink = |game: &Game| game.battle().unwrap().choosing().is_some() && game.can_use(&remedy, 0);
        fight_until(&mut game, Command::Guard, can_drink);
        game.command(Command::Use(remedy.clone(), 0)).unwrap();
        said.push(words::bag(&game));
    }
    assert_eq!((said[0], said[3]), ("none would help", "none left"));
}

#[test]
fn a_pinned_foe_is_not_said_to_be_fleeing() {
    let mut briefs = Vec::new();
    let moth = FoeId(0);
    let ranger = HeroId(1);
    let mut sturdy = CAMPAIGN.definition(&"carrion-moth".parse().unwrap()).clone();
    sturdy.stats.max_health = Some(90);
    for seed in 1..=12 {
        let link = Link::parse(&format!("play=descent&party=2&seed={seed}")).unwrap().0;
        let mut game = start(&link, Some(&sturdy), &CAMPAIGN).unwrap();
        let can_be_stopped = |game: &Game| {
            let battle = game.battle().unwrap();
            let is_fleeing = words::intent(battle, moth).is_some_and(|intent| intent.brief == "Flees");
            is_fleeing && battle.turns().is_due(FighterId::Foe(moth)) && battle.choosing() == Some(ranger)
        };
        let is_over = |game: &Game| !game.battle().unwrap().is_standing(FighterId::Foe(moth));
        fight_until(&mut game, STRIKE, |game| can_be_stopped(game) || is_over(game));
        let is_pinned = |game: &Game| game.battle().unwrap().foes()[moth.0].is_pinned;
        fight_until(&mut game, Command::Skill("aimed-shot".parse().unwrap(), moth), |game| {
            is_pinned(game) || is_over(game)
        });
        briefs.extend(words::intent(game.battle().unwrap(), moth).map(|intent| intent.brief));
    }
    assert!(!briefs.is_empty() && briefs.iter().all(|brief| brief == "Cannot flee"), "{briefs:?}");
}

#[test]
fn the_book_opens_at_its_newest_page_and_has_one_for_any_monster_that_is_fought() {
    let mut game = start(&Link::parse("play=descent&encounter=troll&seed=1").unwrap().0, None, &CAMPAIGN).unwrap();
    let mut scene = Scene::default();
    let troll = "troll".parse().unwrap();
    while let Some(event) = game.next_event(100) {
        scene.watch(&game, &event, &mut Theatre::default());
    }
    assert!(game.campaign().monsters_in_order().contains(&&troll));
    assert_eq!(scene.subject, Some(troll));
}
