#![allow(dead_code)]

use std::rc::Rc;

use menagerie_scene::{Files, Link, Origin, Reading, Scenery, Subject, SubjectBuilder, Viewer, Viewport};
use monster_render::DrawList;

pub const VIEWPORT: Viewport = Viewport { size: [800, 600], pixel_ratio: 1.0 };

pub fn link(query: &str) -> Link {
    Link::parse(query).unwrap().0
}

pub fn bundled(id: &str) -> Subject {
    SubjectBuilder::bundled(id).unwrap().finish().unwrap()
}

pub fn ghoul(query: &str) -> Viewer {
    Viewer::new(bundled("ghoul"), &link(query)).unwrap()
}

pub fn builder(reading: Reading) -> SubjectBuilder {
    SubjectBuilder::new(Origin::Local("mine.json".into()), Rc::new(reading), 0).unwrap()
}

pub fn draw(viewer: &mut Viewer) -> DrawList {
    let mut list = DrawList::default();
    viewer.draw(&mut Scenery::new(None), VIEWPORT, &mut list);
    list
}

pub fn show(viewer: &mut Viewer, query: &str) -> DrawList {
    viewer.show(&link(query)).unwrap();
    draw(viewer)
}

pub fn files(entries: &[(&str, &str)]) -> Files {
    Files(entries.iter().map(|(name, text)| (name.to_string(), Ok(text.as_bytes().to_vec()))).collect())
}
