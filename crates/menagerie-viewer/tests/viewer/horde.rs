//! Hordes in the viewer: their fight, their links and their cost.

use glam::Vec2;
use menagerie_game::ring::{Bout, Recording, Side};
use menagerie_headless::Tab;
use menagerie_shell::link::Link;
use menagerie_shell::open::Reading;
use menagerie_viewer::scene::Viewer;
use monster_render::DrawList;
use monster_runtime::Kind;

use crate::common::{draw, ghoul, link};

fn horde_of(id: &str, count: u32) -> Bout {
    let hero = Kind::new(&Reading::bundled("warden").unwrap().definition);
    Bout::of_horde(&Reading::bundled(id).unwrap().definition, &hero, 1, count, Recording::default())
}

/// Turns the viewer to a link, and draws it once the horde has fought on to the link's time.
fn show(viewer: &mut Viewer, query: &str) -> DrawList {
    viewer.show(&link(query)).unwrap();
    while viewer.playback.is_catching_up() {
        viewer.playback.advance(0.0);
    }
    draw(viewer)
}

#[test]
fn both_armies_fall_and_come_again_whatever_the_monster() {
    for id in ["ghoul", "dark-mage", "bell-ringer"] {
        let mut bout = horde_of(id, 21);
        bout.seek(120_000);
        let [blue, red] = bout.fight().horde().unwrap().armies;
        assert_eq!([blue.strength, red.strength], [11, 10]);
        assert!(blue.losses > 0 && red.losses > 0, "{id}: {blue:?} {red:?}");
        assert!(blue.standing + blue.losses > blue.strength, "{id}: nobody came again");
    }
}

#[test]
fn a_horde_is_the_same_at_a_time_however_that_is_reached() {
    let mut straight = horde_of("ghoul", 60);
    straight.seek(20_000);
    let mut winding = horde_of("ghoul", 60);
    (0..30_000).step_by(173).for_each(|t_ms| winding.seek(t_ms));
    assert_ne!(winding.fight().hash(), straight.fight().hash());
    winding.seek(20_000);
    assert_eq!(winding.fight().hash(), straight.fight().hash());
}

#[test]
fn ten_times_the_soldiers_take_no_more_batches() {
    let mut viewer = ghoul("");
    let [few, many] = [100, 1000].map(|count| show(&mut viewer, &format!("horde={count}&t=200&lod=far&effects=0")));
    assert!(many.instances.len() > few.instances.len() + 400);
    assert!(many.batches.len() <= few.batches.len(), "{} and {}", few.batches.len(), many.batches.len());
}

#[test]
fn soldiers_outside_the_picture_are_not_drawn() {
    let mut viewer = ghoul("");
    let [whole, close] =
        ["top", "0,60,6"].map(|camera| show(&mut viewer, &format!("horde=1000&t=0&camera={camera}")).instances.len());
    assert!(whole > 1000 && close < whole / 2, "{whole} and {close}");
}

#[test]
fn the_hero_walks_in_and_the_link_shows_the_same_fight() {
    let mut viewer = ghoul("horde=40&t=0");
    let hero = |viewer: &Viewer| viewer.playback.bout().unwrap().fight().placement(Side::Hero).ground();
    let start = hero(&viewer);
    viewer.spar(Vec2::Y, None).unwrap();
    (0..120).for_each(|_| viewer.playback.advance(16.67));
    viewer.playback.toggle();
    assert!(hero(&viewer).distance(start) > 2.0);

    let mut shared = ghoul("");
    show(&mut shared, &viewer.link().to_string());
    draw(&mut viewer);
    assert_eq!(shared.snapshot(), viewer.snapshot());
}

#[test]
fn a_count_out_of_range_is_refused_with_the_range() {
    for count in ["1", "10001", "many"] {
        let message = Link::parse(&format!("horde={count}")).unwrap_err().to_string();
        assert!(message.contains("horde") && message.contains("10"), "{message}");
    }
}

#[test]
fn the_page_counts_each_army() {
    let tab = Tab::open(&[], "?monster=rat&horde=9&t=0");
    let page = tab.page().to_string();
    assert!(page.contains("Blue") && page.contains("Red") && page.contains("0 fallen"), "{page}");
}
