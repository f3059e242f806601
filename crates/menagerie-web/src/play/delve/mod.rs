//! Delve in the page: its keys, its pointer and its turns.

mod dice;
mod hud;
mod menus;
mod pack;

use glam::{IVec2, Vec2};
use menagerie_game::Playable;
use menagerie_game::delve::{FoeId, Run, WAYS};
use menagerie_game::store::Slot;
use menagerie_scene::delve::{Delving, Order};
pub use menus::{help, lobby, sheet, slot};

pub use self::hud::hud;
use super::settings::Action;
use super::{Intent, Page, Play};
use crate::dom;

/// Of a stick's travel.
const PUSHED: f32 = 0.6;
/// In the order of the last four of [`WAYS`].
const DIAGONAL_KEYS: [&str; 4] = ["KeyQ", "KeyE", "KeyZ", "KeyC"];

/// Delve's own keys, beside the bound ones. The number pad and Q, E, Z and C give the diagonals.
pub fn key(code: &str) -> Option<Intent> {
    let number_pad = ["Numpad8", "Numpad2", "Numpad4", "Numpad6", "Numpad7", "Numpad9", "Numpad1", "Numpad3"];
    let mut steps = number_pad.into_iter().zip(WAYS).chain(DIAGONAL_KEYS.into_iter().zip(WAYS.into_iter().skip(4)));
    if let Some((_, way)) = steps.find(|(step_key, _)| *step_key == code) {
        return Some(Intent::Order(Order::Hold(way)));
    }
    Some(match code {
        "KeyF" => Intent::Order(Order::Attack),
        "KeyT" => Intent::Order(Order::NextTarget),
        "KeyX" | "4" => Intent::Order(Order::Explore),
        "Period" | "6" => Intent::Order(Order::ToStair),
        "KeyI" => Intent::Open(Page::Pack),
        "KeyL" => Intent::Open(Page::Log),
        "KeyH" => Intent::Open(Page::Help),
        _ => return None,
    })
}

impl Play {
    pub fn begin_run(&mut self, run: Run, slot: Option<Slot>) {
        self.clear_table(slot);
        self.journal.begin(&self.link, menagerie_scene::Mode::Delve, (!run.is_duel()).then(|| run.save_text(0)), 0);
        self.delving.insert(Delving::new(run, dom::now_ms() as i64)).journal = self.journal.clone();
        self.recast();
    }

    /// The run, if no menu covers it and its figures are built.
    pub(super) fn delving(&self) -> Option<&Delving> {
        self.delving
            .as_ref()
            .filter(|it| self.pages.is_empty() && self.readiness >= 1.0 && !it.is_over(dom::now_ms() as i64))
    }

    /// An order closes the pack.
    pub(super) fn press_order(&mut self, order: Order) {
        self.pages.clear();
        self.order(order);
    }

    pub(super) fn order(&mut self, order: Order) {
        self.turn(|it| it.order(order, dom::now_ms() as i64));
        self.is_stale = true;
    }

    /// There is one life, so each turn is saved as it is taken.
    pub(super) fn turn(&mut self, act: impl FnOnce(&mut Delving)) {
        let Some(delving) = &mut self.delving else { return };
        let before = (delving.run().turn(), delving.run().floor().depth, delving.is_travelling());
        act(delving);
        let after = (delving.run().turn(), delving.run().floor().depth, delving.is_travelling());
        self.is_stale |= after != before;
        if after.1 != before.1 {
            self.theatre.reset();
            self.recast();
        }
        if after.0 != before.0 {
            self.charted_ms = f64::NEG_INFINITY;
            self.autosave();
        }
    }

    /// What a key or a button means in a run, even while a floor is being built. A binding comes first, but for the next
    /// target's.
    pub(super) fn delve_button(&self, code: &str) -> Option<Intent> {
        self.delving.as_ref().filter(|it| self.pages.is_empty() && !it.is_over(dom::now_ms() as i64))?;
        let bound = match self.settings.action(code) {
            Some(way @ (Action::Up | Action::Down | Action::Left | Action::Right)) => Order::Hold(WAYS[way as usize]),
            Some(Action::Act) => Order::Use,
            Some(Action::Target) if key(code).is_none() => Order::NextTarget,
            Some(Action::Target) | None => return key(code),
            Some(_) => return None,
        };
        Some(Intent::Order(bound))
    }

    /// What a press at a place on the stage asks for.
    pub(super) fn delve_touch(&self, place: Vec2) -> Order {
        self.delving().and_then(|delving| delving.tile_at(&self.theatre, place)).map_or(Order::Halt, Order::Press)
    }

    pub(super) fn delve_hover(&mut self, place: Option<Vec2>) {
        let tile = self.delving().map(|delving| place.and_then(|place| delving.tile_at(&self.theatre, place)));
        if let Some((tile, delving)) = tile.zip(self.delving.as_mut()) {
            self.is_stale |= delving.point(tile);
        }
    }

    /// A stick walks in eight directions.
    pub(super) fn delve_stick(&mut self, was: Vec2, now: Vec2) {
        let way = |it: Vec2| Some((it.normalize_or_zero() * 1.3).round().as_ivec2()).filter(|_| it.length() > PUSHED);
        match (way(was), way(now)) {
            (None, Some(way)) => self.order(Order::Hold(way)),
            (Some(old), new) if new != Some(old) => self.order(Order::LetGo(old)),
            _ => {}
        }
    }
}

/// For `menagerie.game()`.
#[derive(serde::Serialize)]
pub struct State {
    mode: &'static str,
    page: Option<Page>,
    standing: &'static str,
    hash: String,
    seed: u32,
    turn: u32,
    depth: u32,
    health: u32,
    position: IVec2,
    target: Option<FoeId>,
    is_travelling: bool,
    /// Where the hero's tile is on the stage, from 0 to 1 across and down; and those of the foes in sight.
    place: Vec2,
    foes: Vec<Sighted>,
}

#[derive(serde::Serialize)]
struct Sighted {
    id: FoeId,
    monster: String,
    health: u32,
    position: IVec2,
    place: Vec2,
}

impl State {
    pub fn new(play: &Play, delving: &Delving) -> Self {
        let run = delving.run();
        let place = |tile: IVec2| play.theatre.project(glam::Vec3::new(tile.x as f32, 0.0, tile.y as f32));
        let foes = run.foes_in_sight().map(|(id, it)| Sighted {
            id,
            monster: it.monster.to_string(),
            health: it.health,
            position: it.at,
            place: place(it.at),
        });
        Self {
            mode: Run::MODE,
            page: play.page(),
            standing: run.ending().map_or("playing", |it| if it.is_won { "victorious" } else { "defeated" }),
            hash: format!("{:016x}", run.hash()),
            seed: run.seed(),
            turn: run.turn(),
            depth: run.floor().depth,
            health: run.hero().health,
            position: run.hero().at,
            target: delving.target(),
            is_travelling: delving.is_travelling(),
            place: place(run.hero().at),
            foes: foes.collect(),
        }
    }
}
