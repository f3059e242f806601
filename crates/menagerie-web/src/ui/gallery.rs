//! The searchable gallery of bundled monsters and heroes.

use menagerie_scene::{CameraChoice, Link, Origin, Reading, Settings};
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{b, h2, img, input, li, nav, p, small, span, ul};

use wasm_bindgen_futures::spawn_local;

use super::widgets::{each, flag, inner_link};
use super::{Screen, Ui};
use crate::dom::{self, Slices};

#[derive(Clone)]
struct Card {
    id: &'static str,
    name: String,
    about: String,
    /// All that a search looks in, in lower case.
    words: String,
}

impl Card {
    fn of(id: &'static str) -> Option<Self> {
        let monster = Reading::bundled(id).ok()?.definition;
        let about =
            monster.archetype.as_ref().map_or_else(|| monster.role.to_string(), |it| it.as_str().replace('-', " "));
        let name = monster.display_name().to_owned();
        let words = format!("{id} {name} {about} {} {}", monster.role, monster.tags.join(" ")).to_lowercase();
        Some(Self { id, name, about, words })
    }

    fn matches(&self, search: &str) -> bool {
        search.to_lowercase().split_whitespace().all(|word| self.words.contains(word))
    }
}

async fn read(ids: impl Iterator<Item = &'static str>, slices: &mut Slices) -> Vec<Card> {
    let mut cards = Vec::new();
    for id in ids {
        cards.extend(Card::of(id));
        slices.share().await;
    }
    cards
}

pub fn gallery(ui: Ui) -> View {
    let search = create_signal(String::new());
    let cards = create_signal(None);
    // Reading every file at once would hold up the first frame.
    spawn_local(async move {
        let mut slices = Slices::begin();
        cards.set(Some([
            read(menagerie_assets::monsters(), &mut slices).await,
            read(menagerie_assets::heroes(), &mut slices).await,
        ]));
    });
    // The browser looks for lazy pictures in every frame, even hidden ones, so a game is spared them.
    let is_in_viewer = create_selector(move || ui.screen.get() == Screen::Viewer);
    create_effect(move || {
        is_in_viewer.track();
        cards.track();
        ui.shown.track();
        ui.sheet.track();
        dom::after(0, || dom::reveal(".gallery [aria-current=true]"));
    });
    let results = move || {
        let Some([monsters, heroes]) = cards.get_clone().filter(|_| is_in_viewer.get()) else { return View::default() };
        let text = search.get_clone();
        let groups = [("Monsters", &monsters), ("Heroes", &heroes)].map(|(name, cards)| {
            let found: Vec<View> = cards.iter().filter(|it| it.matches(&text)).map(|it| card(ui, it)).collect();
            (!found.is_empty()).then(|| View::from((h2().children(name), ul().children(found))))
        });
        match groups {
            [None, None] => p().attr("role", "status").children("Nothing matches.").into(),
            groups => each(groups),
        }
    };
    let field = input().attr("type", "search").attr("placeholder", "Search").attr("aria-label", "Search the gallery");
    let hint = p().children("Drop a monster file or a glTF model anywhere to open it.");
    nav()
        .class("gallery")
        .attr("aria-label", "Gallery")
        .children((field.bind(bind::value, search), results, hint))
        .into()
}

fn card(ui: Ui, card: &Card) -> View {
    let id = card.id;
    let origin = move || Origin::Bundled(id.to_owned());
    // Overlays and a preset camera carry over, for comparing monsters. A free camera was set for another body.
    let href = move || {
        let settings = ui.settings.get_clone();
        let camera =
            if let CameraChoice::Preset(_) = settings.camera { settings.camera } else { Settings::default().camera };
        Link { origin: Some(origin()), settings: Settings { camera, ..settings }, ..Link::default() }.to_string()
    };
    let is_shown = move || flag(ui.shown.with(|shown| shown.as_ref().is_some_and(|it| it.origin == origin())));
    let picture = img().attr("loading", "lazy").attr("alt", "").attr("src", format!("portraits/{id}.webp"));
    let words = span().children((b().children(card.name.clone()), small().children(card.about.clone())));
    li().children(inner_link(href).attr("aria-current", is_shown).children((picture, words))).into()
}
