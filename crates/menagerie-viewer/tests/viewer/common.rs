//! Builds monsters and viewers for the tests, and draws them.

use std::rc::Rc;

use menagerie_headless::{block_on, services};
use menagerie_shell::link::{Link, Origin};
use menagerie_shell::open::{Files, OpenError, Reading};
use menagerie_stage::Viewport;
use menagerie_viewer::scene::{Scenery, Subject, Viewer};
use monster_render::DrawList;

pub const VIEWPORT: Viewport = Viewport { size: [800, 600], pixel_ratio: 1.0 };
/// A small rigged model with clips, and no definition.
pub const MODEL: &[u8] = include_bytes!("../../../../tests/fixtures/release-1a4c787/files/grub.glb");

pub fn link(query: &str) -> Link {
    let (link, _notices) = Link::parse(query).unwrap();
    link
}

pub fn bundled(id: &str) -> Subject {
    block_on(Subject::bundled(id, &services())).unwrap()
}

pub fn ghoul(query: &str) -> Viewer {
    Viewer::new(bundled("ghoul"), &link(query)).unwrap()
}

/// Builds a monster of the user's own. It may take over the meshes of `earlier`.
pub fn build(reading: Reading, earlier: Option<&Subject>) -> Subject {
    block_on(Subject::build(Origin::Local("mine.json".into()), Rc::new(reading), 0, earlier, &services())).unwrap()
}

pub fn scenery_with_hero() -> Scenery {
    let mut scenery = Scenery::default();
    scenery.set_hero(bundled("warden"));
    scenery
}

pub fn draw(viewer: &mut Viewer) -> DrawList {
    let mut list = DrawList::default();
    viewer.draw(&mut Scenery::default(), VIEWPORT, &mut list);
    list
}

/// Turns the viewer to a link, and draws it.
pub fn show(viewer: &mut Viewer, query: &str) -> DrawList {
    viewer.show(&link(query)).unwrap();
    draw(viewer)
}

/// Opens the main one of some files, each given by its name and text, as if they had been dropped together.
pub fn open_among(files: &[(&str, &str)]) -> Result<Reading, OpenError> {
    let files: Files = files.iter().map(|(name, text)| (name.to_string(), Ok(text.as_bytes().to_vec()))).collect();
    block_on(Reading::among(&files, &services()))
}

pub fn open_file(name: &str, text: &str) -> Reading {
    let files = Files::from_iter([(name.to_owned(), Ok(text.as_bytes().to_vec()))]);
    block_on(Reading::file(name, &files, &services())).unwrap()
}
