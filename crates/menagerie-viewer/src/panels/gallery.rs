//! The searchable gallery of bundled monsters and heroes.

use std::rc::Rc;

use menagerie_shell::link::{CameraChoice, Link, Origin, ViewSettings};
use menagerie_shell::open::Reading;
use menagerie_shell::panel::{Listen, Node, element, inner_link, text};
use menagerie_shell::{Mode, Platform};

use super::state::Memos;
use crate::ViewerMode;
use crate::mode::Command;

pub struct GalleryCards {
    monsters: Vec<Card>,
    heroes: Vec<Card>,
}

struct Card {
    id: &'static str,
    name: String,
    about: String,
    /// All that a search looks in, in lower case.
    words: String,
}

/// What the gallery is built from.
#[derive(Clone, PartialEq)]
pub struct Inputs {
    is_read: bool,
    search: String,
    shown: Option<Origin>,
    /// The settings that each card's link carries over.
    settings: ViewSettings,
}

impl GalleryCards {
    /// Reads the files one by one, so that the first frame is not held up.
    pub async fn read(platform: Rc<dyn Platform>) -> Self {
        let read_all = async |ids: Vec<&'static str>| {
            let mut cards = Vec::new();
            for id in ids {
                platform.pause().await;
                cards.extend(Card::of(id));
            }
            cards
        };
        Self {
            monsters: read_all(menagerie_assets::monsters().collect()).await,
            heroes: read_all(menagerie_assets::heroes().collect()).await,
        }
    }
}

impl Card {
    fn of(id: &'static str) -> Option<Self> {
        let monster = Reading::bundled(id).ok()?.definition;
        let about = match &monster.archetype {
            Some(archetype) => archetype.as_str().replace('-', " "),
            None => monster.role.to_string(),
        };
        let name = monster.display_name().to_owned();
        let words = format!("{id} {name} {about} {} {}", monster.role, monster.tags.join(" ")).to_lowercase();
        Some(Self { id, name, about, words })
    }

    fn matches(&self, search: &str) -> bool {
        search.to_lowercase().split_whitespace().all(|word| self.words.contains(word))
    }

    fn panel(&self, inputs: &Inputs) -> Node {
        let origin = Some(Origin::Bundled(self.id.to_owned()));
        let is_shown = origin == inputs.shown;
        let picture =
            element("img").with("loading", "lazy").with("alt", "").with("src", format!("portraits/{}.webp", self.id));
        let words = element("span").holding([text("b", "", &self.name), text("small", "", &self.about)]);
        let link = inner_link(&Link { origin, settings: inputs.settings.clone(), ..Link::default() });
        element("li").keyed(self.id).child(link.state("aria-current", is_shown).holding([picture, words]))
    }
}

pub fn gallery(mode: &ViewerMode, memos: &mut Memos) -> Node {
    // Overlays and a preset camera carry over, for comparing monsters. A free camera was set for another body.
    let mut settings = mode.settings().cloned().unwrap_or_default();
    if let CameraChoice::Orbit(_) = settings.camera {
        settings.camera = ViewSettings::default().camera;
    }
    // A text that is compared with is an earlier version of this monster alone, and would make every link long.
    settings.against.take_if(|against| !matches!(against, Origin::Bundled(_)));
    // Any other origin matches no card, and may be long.
    let shown = mode
        .viewer
        .as_ref()
        .map(|viewer| &viewer.subject().origin)
        .filter(|origin| matches!(origin, Origin::Bundled(_)));
    let inputs = Inputs {
        is_read: mode.panels.gallery_cards.is_some(),
        search: mode.panels.search.clone(),
        shown: shown.cloned(),
        settings,
    };
    memos.gallery.get(inputs.clone(), || {
        let field = element("input")
            .with("type", "search")
            .with("placeholder", "Search")
            .with("aria-label", "Search the gallery")
            .valued(&inputs.search)
            .on(&[Listen::Typing], Command::Search);
        let results = mode.panels.gallery_cards.as_ref().map(|gallery_cards| results(gallery_cards, &inputs));
        let hint = text("p", "", "Drop a monster file or a glTF model anywhere to open it.").keyed("hint");
        text("nav", "gallery", "")
            .with("aria-label", "Gallery")
            .child(field)
            .holding(results.unwrap_or_default())
            .child(hint)
    })
}

fn results(gallery_cards: &GalleryCards, inputs: &Inputs) -> Vec<Node> {
    let mut parts = Vec::new();
    for (name, cards) in [("Monsters", &gallery_cards.monsters), ("Heroes", &gallery_cards.heroes)] {
        let found: Vec<Node> =
            cards.iter().filter(|card| card.matches(&inputs.search)).map(|card| card.panel(inputs)).collect();
        if !found.is_empty() {
            parts.extend([text("h2", "", name), element("ul").keyed(name).holding(found)]);
        }
    }
    if parts.is_empty() {
        parts.push(text("p", "", "Nothing matches.").with("role", "status"));
    }
    parts
}
