//! Delve on screen: links, orders, and what a frame shows.

use std::sync::LazyLock;

use glam::{IVec2, Vec3};
use menagerie_delve::{DelveRules, Delving, GAME, Order};
use menagerie_game::Bestiary;
use menagerie_game::delve::*;
use menagerie_headless::{Tab, block_on, services};
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::{LIBRARY, Platform};
use menagerie_stage::{Frame, FreeArea, Theatre, Viewport};
use monster_render::DrawList;

pub static BUNDLED: LazyLock<DelveRules> =
    LazyLock::new(|| DelveRules::new(&Bestiary::load(LIBRARY).unwrap()).unwrap());

fn link(query: &str) -> Link {
    Link::parse(query).unwrap().0
}

fn start(query: &str) -> Result<Run, LinkError> {
    Ok(BUNDLED.session(&link(query), None, 0.0)?.delving.run().clone())
}

/// A corridor, with a goblin at this distance and a known trap at that one.
fn corridor(foe: Option<i32>, trap: Option<i32>) -> Delving {
    let rules = BUNDLED.rules.clone();
    let (mut floor, layout) = Floor::bare(vec!["#".into(), format!("#@{}>#", ".".repeat(20)), "#".into()], 1);
    let at = |x: i32| layout.start.as_ivec2() + IVec2::X * x;
    floor.foes.extend(foe.map(|distance| Foe::new(rules.row(&"goblin".parse().unwrap())).placed(at(distance))));
    floor.traps.extend(trap.map(|distance| Trap {
        kind: TrapKind::Bear,
        at: at(distance),
        is_crude: true,
        is_known: true,
        is_sprung: false,
    }));
    let hero = Hero::new(&rules);
    Delving::new(Run::staged(rules, hero, (floor, layout), 1), 0)
}

/// Gives the turns taken.
fn follow(delving: &mut Delving, order: Order) -> u32 {
    let before = delving.run().turn();
    delving.order(order, 0);
    (0..400).for_each(|frame| _ = delving.travel(frame * 16));
    delving.run().turn() - before
}

fn draw(delving: &mut Delving, theatre: &mut Theatre, now_ms: i64) -> DrawList {
    let mut list = DrawList::default();
    for kind in delving.cast() {
        if !theatre.cast.has(&kind) {
            let rig = block_on(services().build_rig(kind.definition(), None, None)).unwrap();
            theatre.cast.add(kind.definition().id.clone(), vec![rig]);
        }
    }
    let viewport = Viewport { size: [800, 600], pixel_ratio: 1.0 };
    delving.draw(theatre, Frame { viewport, area: FreeArea::WHOLE, now_ms, elapsed_ms: f32::INFINITY }, &mut list);
    list
}

#[test]
fn a_link_starts_a_run_or_one_fight() {
    assert_eq!(link("play=delve&encounter=orc&seed=4").to_string(), "?play=delve&encounter=orc&seed=4");
    assert_eq!(start("play=delve&seed=4").unwrap().seed(), 4);
    let unseeded = Tab::open(&[GAME], "?play=delve");
    assert_eq!(unseeded.game()["seed"], unseeded.browser.random_seed());
    assert!(start("play=delve&encounter=troll").unwrap().is_duel());
    assert!(start("play=delve&encounter=kestrel").unwrap_err().to_string().contains("kestral"));
}

#[test]
fn a_walk_goes_to_its_tile_and_stops_for_a_new_foe_or_a_known_trap() {
    let tile = |delving: &Delving, x| delving.run().hero().at + IVec2::X * x;
    let mut empty = corridor(None, None);
    let near = tile(&empty, 6);
    let unseen = tile(&empty, 20);
    assert_eq!([Order::Press(unseen), Order::Press(near)].map(|order| follow(&mut empty, order)), [0, 6]);
    follow(&mut empty, Order::Explore);
    follow(&mut empty, Order::Explore);
    assert_eq!(
        (empty.here(), follow(&mut empty, Order::Use), empty.run().floor().depth),
        (Some(Command::Descend), 1, 2)
    );

    assert_eq!(follow(&mut corridor(Some(12), None), Order::Explore), 3);
    assert_eq!(follow(&mut corridor(None, Some(5)), Order::Hold(IVec2::X)), 4);
    let mut pinned = corridor(None, Some(1));
    assert_eq!([Order::Hold(IVec2::X), Order::Explore].map(|order| follow(&mut pinned, order)), [1, 0]);
    let mut held = corridor(None, None);
    held.order(Order::Hold(IVec2::X), 0);
    assert_eq!(follow(&mut held, Order::LetGo(IVec2::X)), 0);
}

#[test]
fn no_animation_holds_up_an_order_and_a_walk_never_attacks() {
    let mut delving = corridor(Some(1), None);
    let beyond = delving.run().hero().at + IVec2::X * 4;
    assert_eq!((follow(&mut delving, Order::Press(beyond)), delving.hint()), (0, Some("A foe is in the way.")));
    (0..6).for_each(|_| delving.order(Order::Hold(IVec2::X), 0));
    assert_eq!((delving.run().turn(), delving.run().kills()), (6, 1));
}

#[test]
fn nothing_unseen_is_drawn_and_the_pointer_finds_tiles_and_foes() {
    let mut theatre = Theatre::default();
    let mut delving = corridor(Some(12), None);
    let is_drawn = |list: &DrawList, at: IVec2| {
        list.instances.iter().any(|instance| {
            instance.transform.translation().with_y(0.0).distance(Vec3::new(at.x as f32, 0.0, at.y as f32)) < 0.25
        })
    };
    let foe = delving.run().foe(FoeId(0)).at;
    let list = draw(&mut delving, &mut theatre, 0);
    assert!(!is_drawn(&list, foe) && is_drawn(&list, delving.run().hero().at));
    follow(&mut delving, Order::Explore);
    assert!(is_drawn(&draw(&mut delving, &mut theatre, 9000), foe));
    for (tile, height) in [(foe, 0.0), (foe, 0.75), (foe - IVec2::X * 3, 0.0)] {
        let place = theatre.project(Vec3::new(tile.x as f32, height, tile.y as f32));
        assert!(
            place.min_element() > 0.0 && place.max_element() < 1.0 && delving.tile_at(&theatre, place) == Some(tile)
        );
    }
}

/// A run on a floor of this picture, where `^` is a known bear trap and `g` a goblin.
fn pictured(rows: &[&str]) -> Delving {
    let rules = BUNDLED.rules.clone();
    let (mut floor, layout) = Floor::bare(rows.iter().map(|row| row.replace(['^', 'g'], ".")).collect(), 1);
    let signs = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| (x, y, sign)));
    let origin = signs.clone().find(|&(_, _, sign)| sign == '@').map(|(x, y, _)| IVec2::new(x, y)).unwrap();
    for (x, y, sign) in signs {
        let at = layout.start.as_ivec2() + IVec2::new(x, y) - origin;
        if sign == '^' {
            floor.traps.push(Trap { kind: TrapKind::Bear, at, is_crude: true, is_known: true, is_sprung: false });
        } else if sign == 'g' {
            floor.foes.push(Foe::new(rules.row(&"goblin".parse().unwrap())).placed(at));
        }
    }
    let hero = Hero::new(&rules);
    Delving::new(Run::staged(rules, hero, (floor, layout), 1), 0)
}

#[test]
fn every_walk_stops_before_a_known_trap_and_says_so() {
    let corridor = ["@..^...>............"];
    let start = pictured(&corridor).run().hero().at;
    let trap = start + IVec2::X * 3;
    let beyond = start + IVec2::X * 5;
    for order in [Order::Explore, Order::ToStair, Order::Press(beyond), Order::Press(trap), Order::Hold(IVec2::X)] {
        let mut delving = pictured(&corridor);
        assert_eq!(follow(&mut delving, order), 2, "{order:?}");
        assert!(delving.hint().is_some_and(|hint| hint.starts_with("A bear trap is in the way")), "{order:?}");
        assert_eq!([Order::Explore, Order::ToStair].map(|again| follow(&mut delving, again)), [0, 0]);
        assert_eq!((follow(&mut delving, Order::Press(trap)), delving.run().hero().pinned), (1, TrapKind::PINS));
    }
    let mut closing = pictured(&["@^.......g>"]);
    assert_eq!((follow(&mut closing, Order::Attack), closing.run().hero().pinned), (0, 0));
}

/// Fights what is in sight, and otherwise explores. `check` is given the run before each order, and after each step.
fn rush(seed: u32, check: impl Fn(&Run, Option<FoeId>, &Delving)) {
    let mut delving = Delving::new(start(&format!("play=delve&seed={seed}")).unwrap(), 0);
    for _ in 0..60 {
        let before = delving.run().clone();
        let target = delving.target();
        delving.order(if target.is_some() { Order::Attack } else { Order::Explore }, 0);
        check(&before, target, &delving);
        for frame in 0..200 {
            if delving.travel(frame * 200) {
                check(&before, target, &delving);
            }
        }
    }
}

#[test]
fn no_hurried_player_is_walked_onto_a_known_trap() {
    for seed in 80..=100 {
        rush(seed, |before, _, delving| {
            let trap = before.floor().trap_at(delving.run().hero().at);
            assert!(trap.is_none_or(|trap| !before.floor().traps[trap].is_known), "seed {seed}");
        });
    }
}

#[test]
fn closing_in_keeps_its_target_round_a_corner() {
    for seed in 1..=40 {
        rush(seed, |_, target, delving| {
            let run = delving.run();
            let Some(target) = target.filter(|&foe| run.foe(foe).is_alive() && run.ending().is_none()) else { return };
            let has_a_reason = delving.hint().is_some() || run.foes_in_sight().any(|(_, foe)| foe.is_hunting());
            assert!(delving.target() == Some(target) || has_a_reason, "seed {seed}, turn {}", run.turn());
        });
    }
}

#[test]
fn closing_in_swings_at_no_other_foe() {
    let mut delving = pictured(&["@gg>"]);
    delving.order(Order::NextTarget, 0);
    assert_eq!((follow(&mut delving, Order::Attack), delving.hint()), (0, Some("A foe is in the way.")));
}

#[test]
fn in_a_bear_trap_only_a_step_that_is_asked_for_costs_health() {
    let mut delving = pictured(&["@^.......g>"]);
    follow(&mut delving, Order::Hold(IVec2::X));
    let here = delving.run().hero().at;
    let foe = delving.run().foe(FoeId(0)).at;
    for order in [Order::Attack, Order::Use, Order::Press(foe), Order::Explore, Order::Press(here + IVec2::X * 3)] {
        assert_eq!((follow(&mut delving, order), delving.run().hero().health), (0, 12), "{order:?}");
        assert!(delving.hint().is_some_and(|hint| hint.starts_with("The trap holds you")), "{order:?}");
    }
    assert_eq!((follow(&mut delving, Order::Press(here + IVec2::X)), delving.run().hero().health), (1, 11));
}

#[test]
fn a_thing_dropped_on_the_stair_is_picked_up_before_the_stair_is_taken() {
    let mut delving = pictured(&["@>"]);
    for order in [Order::ToStair, Order::Do(Command::Drop(0)), Order::Use] {
        follow(&mut delving, order);
    }
    assert_eq!((delving.run().floor().depth, delving.run().hero().pack.len()), (1, 2));
    follow(&mut delving, Order::Use);
    assert_eq!(delving.run().floor().depth, 2);
}
