//! Delve on screen: links, orders, and what a frame shows.

mod common;

use std::sync::LazyLock;

use common::{VIEWPORT, link};
use glam::{IVec2, Vec3};
use menagerie_game::delve::*;
use menagerie_game::descent::Campaign;
use menagerie_scene::delve::{self, Delving, Order};
use menagerie_scene::theatre::{Theatre, Window};
use menagerie_scene::{LIBRARY, LinkError};
use monster_definition::Library;
use monster_render::DrawList;

static CAMPAIGN: LazyLock<Campaign> =
    LazyLock::new(|| Campaign::load(LIBRARY, Library(menagerie_assets::DESCENT)).unwrap());

fn start(query: &str) -> Result<Run, LinkError> {
    delve::start(&link(query), None, &CAMPAIGN, 77)
}

/// A corridor, with a goblin at this distance and a known trap at that one.
fn corridor(foe: Option<i32>, trap: Option<i32>) -> Delving {
    let rules = delve::rules(&CAMPAIGN, None).unwrap();
    let (mut floor, layout) = Floor::bare(vec!["#".into(), format!("#@{}>#", ".".repeat(20)), "#".into()], 1);
    let at = |x: i32| layout.start.as_ivec2() + IVec2::X * x;
    floor.foes.extend(foe.map(|it| Foe::new(rules.row(&"goblin".parse().unwrap())).placed(at(it))));
    floor.traps.extend(trap.map(|it| Trap {
        kind: TrapKind::Bear,
        at: at(it),
        is_crude: true,
        is_known: true,
        is_sprung: false,
    }));
    let hero = Hero::new(&rules);
    Delving::new(Run::staged(rules.into(), hero, (floor, layout), 1), 0)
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
    while theatre.cast.step(&delving.cast()).unwrap() {}
    delving.draw(theatre, (VIEWPORT, Window::WHOLE), (now_ms, f32::INFINITY), &mut Vec::new(), &mut list);
    list
}

#[test]
fn a_link_starts_a_run_or_one_fight() {
    assert_eq!(link("play=delve&encounter=orc&seed=4").to_string(), "?play=delve&encounter=orc&seed=4");
    assert_eq!([start("play=delve&seed=4"), start("play=delve")].map(|it| it.unwrap().seed()), [4, 77]);
    assert!(start("play=delve&encounter=troll").unwrap().is_duel());
    assert!(start("play=delve&encounter=kestrel").unwrap_err().to_string().contains("kestral"));
}

#[test]
fn a_walk_goes_to_its_tile_and_stops_for_a_new_foe_or_a_known_trap() {
    let tile = |it: &Delving, x| it.run().hero().at + IVec2::X * x;
    let mut empty = corridor(None, None);
    let (near, unseen) = (tile(&empty, 6), tile(&empty, 20));
    assert_eq!([Order::Press(unseen), Order::Press(near)].map(|it| follow(&mut empty, it)), [0, 6]);
    follow(&mut empty, Order::Explore);
    follow(&mut empty, Order::Explore);
    assert_eq!(
        (empty.here(), follow(&mut empty, Order::Use), empty.run().floor().depth),
        (Some(Command::Descend), 1, 2)
    );

    assert_eq!(follow(&mut corridor(Some(12), None), Order::Explore), 3);
    assert_eq!(follow(&mut corridor(None, Some(5)), Order::Hold(IVec2::X)), 4);
    let mut pinned = corridor(None, Some(1));
    assert_eq!([Order::Hold(IVec2::X), Order::Explore].map(|it| follow(&mut pinned, it)), [1, 0]);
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
    let (mut theatre, mut delving) = (Theatre::default(), corridor(Some(12), None));
    let is_drawn = |list: &DrawList, at: IVec2| {
        list.instances
            .iter()
            .any(|it| it.transform.translation().with_y(0.0).distance(Vec3::new(at.x as f32, 0.0, at.y as f32)) < 0.1)
    };
    let (foe, list) = (delving.run().foe(FoeId(0)).at, draw(&mut delving, &mut theatre, 0));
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
