//! Words that come and go by themselves, and the sounds that come with them.

use glam::Vec2;
use menagerie_stage::{Note, Theatre};

use crate::Sound;
use crate::panel::{Node, element, icon, text};

const POP_MS: usize = 1300;
const VERDICT_MS: usize = 1400;

#[derive(Default)]
pub(super) struct News {
    /// The words that are on screen, oldest first.
    items: Vec<Item>,
    /// Counts the items so far, which gives each its key.
    count: u64,
    sounds: Vec<Sound>,
}

struct Item {
    corner: Corner,
    node: Node,
    /// When it is taken away, on the page's clock.
    until_ms: f64,
}

/// Where an item is shown.
#[derive(Clone, Copy, PartialEq)]
enum Corner {
    /// Over a place in the picture.
    Pops,
    /// Across the middle.
    Banner,
    /// In a list at the side.
    Toasts,
}

impl Corner {
    /// Gives how many items fit here. Beyond that, the oldest make way.
    fn room(self) -> usize {
        match self {
            Self::Pops => 12,
            Self::Banner => 1,
            Self::Toasts => 5,
        }
    }
}

impl News {
    /// Takes in the theatre's notes, and drops the items whose time is up. Says whether the words have changed.
    pub fn update(&mut self, theatre: &mut Theatre, now_ms: f64) -> bool {
        let before = (self.count, self.items.len());
        self.items.retain(|item| item.until_ms > now_ms);
        let mut notes = std::mem::take(&mut theatre.notes);
        for note in notes.drain(..) {
            self.add(note, theatre, now_ms);
        }
        theatre.notes = notes;
        before != (self.count, self.items.len())
    }

    pub fn take_sounds(&mut self, play: &mut dyn FnMut(Sound)) {
        self.sounds.drain(..).for_each(play);
    }

    pub fn panels(&self) -> [Node; 3] {
        let list = |id: &str, corner: Corner| {
            let items = self.items.iter().filter(|item| item.corner == corner);
            element("div").with("id", id).holding(items.map(|item| item.node.clone()))
        };
        [list("pops", Corner::Pops), list("banner", Corner::Banner), list("toasts", Corner::Toasts).with("role", "log")]
    }

    fn add(&mut self, note: Note, theatre: &Theatre, now_ms: f64) {
        let reading_ms = |words: &str| 2400 + 45 * words.len();
        let mut place = String::new();
        let (corner, life_ms, node) = match note {
            Note::Sound(cue) => return self.sounds.push(Sound::Cue(cue)),
            Note::Jingle(jingle) => return self.sounds.push(Sound::Jingle(jingle)),
            Note::Pop(point, words, tone) => {
                let percent = (theatre.project(point) * 100.0).clamp(Vec2::splat(8.0), Vec2::splat(92.0)).as_ivec2();
                place = format!("left: {}%; top: {}%", percent.x, percent.y);
                (Corner::Pops, POP_MS, text("p", tone.word(), words))
            }
            Note::Verdict(grade, error, tone) => {
                let node = text("p", &format!("grade {}", tone.word()), grade).child(text("small", "", error));
                (Corner::Banner, VERDICT_MS, node)
            }
            Note::Toast(words, tone) => (Corner::Toasts, reading_ms(&words), text("p", tone.word(), words)),
            Note::Reward(icon_id, words) => {
                (Corner::Toasts, reading_ms(&words), text("p", "reward good", "").child(icon(&icon_id)).child(words))
            }
            Note::Banner(name, about) => {
                (Corner::Banner, reading_ms(&about), text("p", "place", name).child(text("small", "", about)))
            }
        };
        self.count += 1;
        let node = node.with("style", format!("--life: {life_ms}ms; {place}")).keyed(self.count.to_string());
        self.items.push(Item { corner, node, until_ms: now_ms + life_ms as f64 });
        let is_crowded = self.items.iter().filter(|item| item.corner == corner).count() > corner.room();
        if is_crowded && let Some(oldest) = self.items.iter().position(|item| item.corner == corner) {
            self.items.remove(oldest);
        }
    }
}
