//! Gambit on screen: links, orders, and poses.

use std::sync::LazyLock;

use menagerie_gambit::{GAME, GambitRules, Order, Playing, words};
use menagerie_game::Bestiary;
use menagerie_game::gambit::*;
use menagerie_headless::Tab;
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::{LIBRARY, Platform};
use monster_definition::Library;

static BUNDLED: LazyLock<GambitRules> = LazyLock::new(|| GambitRules::new(&Bestiary::load(LIBRARY).unwrap()).unwrap());

fn start(query: &str) -> Result<Run, LinkError> {
    let (link, _) = Link::parse(query).unwrap();
    Ok(BUNDLED.session(&link, None, 0.0)?.playing.run().clone())
}

fn against(foes: &[&str], charms: &[Charm]) -> Playing {
    let rules = BUNDLED.rules.clone();
    let hero = Hero { charms: charms.into(), ..rules.content.hero.clone() };
    let foes: Vec<_> = foes.iter().map(|id| id.parse().unwrap()).collect();
    Playing::new(Run::single(rules, &foes, Some(hero), 1), 0)
}

#[test]
fn a_link_starts_a_run_or_one_fight() {
    assert_eq!(start("play=gambit&seed=4").unwrap().seed(), 4);
    let unseeded = Tab::open(&[GAME], "?play=gambit");
    assert_eq!(unseeded.game()["seed"], unseeded.browser.random_seed());
    assert!(start("play=gambit&encounter=croupier").unwrap().is_single());
    assert!(start("play=gambit&encounter=crupier").unwrap_err().to_string().contains("croupier"));
}

#[test]
fn a_set_takes_a_die_and_then_a_face_and_can_be_put_back() {
    let mut playing = against(&["croupier"], &[Charm::Set]);
    let die = |playing: &Playing| playing.run().fight().unwrap().tray.dice[2];
    let face = die(&playing).face % 6 + 1;
    [Order::Charm(0), Order::Charm(0), Order::Die(2)].into_iter().for_each(|order| playing.order(order, 0));
    assert!(die(&playing).is_held && playing.run().hero().charms.len() == 1);
    [Order::Charm(0), Order::Die(2), Order::Face(face)].into_iter().for_each(|order| playing.order(order, 0));
    assert_eq!((die(&playing).face, playing.run().hero().charms.len()), (face, 0));
}

#[test]
fn a_consumable_that_needs_no_die_is_spent_only_by_a_second_press() {
    let mut playing = against(&["croupier"], &[Charm::Shield]);
    [Order::Charm(0), Order::Die(2), Order::Charm(0)].into_iter().for_each(|order| playing.order(order, 0));
    assert!(playing.run().fight().unwrap().tray.dice[2].is_held && playing.run().hero().charms.len() == 1);
    playing.order(Order::Charm(0), 0);
    assert_eq!((playing.run().fight().unwrap().block, playing.run().hero().charms.len()), (Charm::STRENGTH, 0));
}

#[test]
fn an_intent_says_how_long_its_hex_lasts() {
    let told = |hex| words::action(Action::Hex(hex, false));
    assert!(told(Hex::Snipe).contains("on your next turn") && told(Hex::Rig).contains("for two turns"));
    assert!(told(Hex::TakeDie).starts_with("Take die, from your next turn"));
}

#[test]
fn foes_act_one_by_one_in_their_own_time_unless_they_are_hurried() {
    let actors = |is_hurried: bool| {
        let mut playing = against(&["croupier", "lady-luck"], &[]);
        let mut seen = Vec::new();
        playing.order(Order::NextTarget, 0);
        playing.order(Order::Score, 0);
        let foes = &playing.run().fight().unwrap().foes;
        assert!(foes[0].health == foes[0].max_health && foes[1].health < foes[1].max_health);
        for now_ms in (0..).step_by(50) {
            if is_hurried {
                playing.order(Order::Score, now_ms)
            } else {
                _ = playing.advance(now_ms)
            }
            seen.extend(playing.actor().filter(|actor| seen.last() != Some(actor)));
            if playing.run().fight().unwrap().is_rolling {
                return (seen, playing.run().hash(), now_ms);
            }
        }
        unreachable!()
    };
    let (slow_actors, slow_hash, slow_ms) = actors(false);
    let (_, hurried_hash, hurried_ms) = actors(true);
    assert_eq!((slow_actors, slow_hash), (vec![FoeId(0), FoeId(1)], hurried_hash));
    assert!(slow_ms > 2000 && hurried_ms < 400);
}

#[test]
fn aiming_reads_the_intent_and_health_falls_as_the_blow_lands() {
    let mut playing = against(&["slime"], &[]);
    playing.order(Order::NextTarget, 0);
    assert_eq!(playing.news, "Slime: Attacks for 6. It cannot be stunned before it has acted.");
    let health = playing.health();
    (0..2).for_each(|_| playing.order(Order::Score, 0));
    assert_eq!((playing.health(), playing.run().hero().health), (health, health - 6));
    assert_eq!([playing.advance(400), playing.advance(500)], [false, true]);
    assert_eq!(playing.health(), health - 6);
}

/// A fight with a foe who has this much health and does these actions each turn.
fn scripted(monster: &str, hp: u32, actions: &str, hero: impl FnOnce(&mut Hero)) -> Playing {
    let bundled = BUNDLED.rules.clone();
    let mut roster = bundled.roster().clone();
    let mut rows = roster.acts.iter_mut().flat_map(|act| &mut act.foes);
    let row = rows.find(|row| row.monster.as_str() == monster).unwrap();
    row.hp = hp;
    for known in row.moves.values_mut() {
        *known = actions.split(',').map(|action| action.parse().unwrap()).collect();
    }
    let foe = row.monster.clone();
    let files = Library(menagerie_assets::GAMBIT);
    let rules = Rules::new(roster, &|id| Some(bundled.kind(id).clone()), LIBRARY, files).unwrap();
    let mut player = rules.content.hero.clone();
    hero(&mut player);
    Playing::new(Run::single(rules.into(), &[foe], Some(player), 1), 0)
}

/// Scores, and plays on to the next roll. Gives the news of the score, and of each action.
fn turn(playing: &mut Playing) -> Vec<String> {
    playing.order(Order::Do(Command::Score(FoeId(0))), 0);
    let mut news = vec![playing.news.clone()];
    while playing.run().allows(Command::Next).is_ok() {
        playing.order(Order::Do(Command::Next), 0);
        news.push(playing.news.clone());
    }
    news
}

#[test]
fn the_news_tells_what_block_stopped() {
    let mut playing = scripted("slime", 999, "attack 20,attack 20,block 99", |hero| hero.charms = vec![Charm::Shield]);
    (0..2).for_each(|_| playing.order(Order::Charm(0), 0));
    let expected = ["The Slime hit you for 0 (20 blocked).", "The Slime hit you for 15 (5 blocked)."];
    assert_eq!(turn(&mut playing)[1..3], expected);
    let score = playing.run().score().unwrap();
    assert_eq!(turn(&mut playing)[0], format!("{} hit the Slime for 0 ({} blocked).", score.hand.name(), score.damage));
}

#[test]
fn the_news_tells_of_the_healing_and_the_strength_that_were_gained() {
    let mut playing = scripted("slime", 999, "heal 99,heal-all 5,buff 99,buff 1", |_| {});
    let lost = playing.run().score().unwrap().damage;
    let expected = [
        format!("The Slime regained {lost} HP."),
        "The Slime had nothing to heal.".to_owned(),
        format!("The Slime gained {MOST_DAMAGE} strength."),
        "The Slime could add no more strength.".to_owned(),
    ];
    assert_eq!(turn(&mut playing)[1..5], expected);
}

#[test]
fn a_salve_and_an_offer_tell_the_health_that_they_give() {
    let mut playing = scripted("slime", 999, "block 1", |hero| {
        hero.health = hero.max_health - 3;
        hero.charms = vec![Charm::Salve];
    });
    let heal = Offer::of(Gain::Health, 40);
    assert_eq!(words::offer(&heal, playing.run().hero()).does, "Regain 3 HP, which is all that you lack.");
    (0..2).for_each(|_| playing.order(Order::Charm(0), 0));
    assert_eq!(playing.news, "You regained 3 HP.");
}

#[test]
fn a_name_takes_one_article_and_a_title_none() {
    for (monster, name) in [("croupier", "the Croupier"), ("lady-luck", "Lady Luck"), ("slime", "the Slime")] {
        let news = turn(&mut scripted(monster, 999, "block 1", |_| {}));
        assert!(news[0].contains(&format!(" hit {name} for ")), "{news:?}");
    }
}

#[test]
fn aiming_tells_what_would_stun() {
    let mut playing = scripted("slime", 100, "block 5", |_| {});
    turn(&mut playing);
    playing.order(Order::Aim(FoeId(0)), 0);
    assert!(playing.news.ends_with("A hit of 36 stuns it."), "{}", playing.news);
}

/// With 2 HP, at a roll whose best hand has the cursed die in it.
fn at_a_fatal_curse() -> Playing {
    let mut playing = scripted("slime", 9999, "curse", |hero| hero.health = 2);
    while playing.run().score().unwrap().cost == 0 {
        turn(&mut playing);
    }
    playing
}

/// With 2 HP, holding a burning die.
fn at_a_fatal_burn() -> Playing {
    let mut playing = scripted("slime", 9999, "burn-die", |hero| hero.health = 2);
    turn(&mut playing);
    let burning = playing.run().fight().unwrap().tray.dice.iter().position(|die| die.marks.has(Hex::BurnDie));
    playing.order(Order::Die(burning.unwrap()), 0);
    playing
}

#[test]
fn dice_that_would_kill_the_hero_stop_the_first_press_with_a_warning() {
    for (mut playing, order) in [(at_a_fatal_curse(), Order::Score), (at_a_fatal_burn(), Order::Do(Command::Reroll))] {
        playing.order(order, 9000);
        assert!(playing.run().hero().health == 2 && playing.news.contains("would kill you"), "{}", playing.news);
        playing.order(order, 9000);
        assert_eq!(playing.run().stage(), Stage::Lost);
    }
}

#[test]
fn a_lost_run_names_its_cause() {
    let mut beaten = scripted("croupier", 999, "attack 20", |hero| hero.health = 2);
    turn(&mut beaten);
    let mut cursed = at_a_fatal_curse();
    let mut burnt = at_a_fatal_burn();
    for _ in 0..2 {
        cursed.order(Order::Score, 9000);
        burnt.order(Order::Do(Command::Reroll), 9000);
    }
    assert_eq!(
        [beaten, cursed, burnt].map(|playing| words::downfall(playing.run()).unwrap()),
        ["Killed by the Croupier", "Killed by scoring with a cursed die", "Killed by holding a burning die"]
    );
}

#[test]
fn a_warning_holds_only_for_the_next_order() {
    let mut playing = at_a_fatal_curse();
    [Order::Score, Order::Die(1), Order::Score].into_iter().for_each(|order| playing.order(order, 9000));
    assert_eq!(playing.run().hero().health, 2);
}

#[test]
fn a_set_can_be_cancelled_once_it_has_its_die() {
    let mut playing = against(&["croupier"], &[Charm::Set]);
    let before = playing.run().hash();
    [Order::Charm(0), Order::Die(2), Order::Cancel].into_iter().for_each(|order| playing.order(order, 0));
    assert_eq!((playing.wielded, playing.run().hash()), (None, before));
}
