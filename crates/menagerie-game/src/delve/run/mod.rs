//! One run of Delve. It takes a player's commands, and answers with events. It has no clock: a command is a whole turn.

mod afflict;
mod command;
mod event;
mod foes;
mod harm;
mod kit;
mod save;
mod travel;
mod walk;

use std::sync::Arc;

pub use command::{Command, Refusal};
pub use event::{DelveEvent, Line, Source, Who};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Floor, Foe, FoeId, Hero, Rules};
use crate::names::{capitalized, the};
use crate::{Book, Dice, Grid, Layout, Seen, Tone, state_hash};

/// The log keeps this many lines.
const LOG: usize = 100;
/// The map of a single fight. It has no stair.
const PIT: [&str; 7] = ["##!###!##", "#*.....*#", "#.......#", "#.@.....#", "#.......#", "#%.....,#", "#########"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub is_won: bool,
    /// What dealt the last wound, such as "the troll". It is empty after a win.
    pub cause: String,
}

/// All that changes in a run. A save holds exactly this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    seed: u32,
    /// How many turns have been played.
    turn: u32,
    /// The turns since the hero last took a step.
    still: u32,
    /// How many foes have died, other than by traps.
    kills: u32,
    ending: Option<Ending>,
    #[serde(with = "crate::packed")]
    dice: Dice,
    hero: Hero,
    floor: Floor,
    book: Book,
    log: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Run {
    rules: Arc<Rules>,
    state: State,
    /// The floor's map, as read from its rows.
    layout: Layout,
    /// What came of the last command.
    events: Vec<DelveEvent>,
}

impl Run {
    pub fn new(rules: Arc<Rules>, seed: u32) -> Self {
        let hero = Hero::new(&rules);
        let floor = Floor::generate(&rules, seed, 1);
        Self::staged(rules, hero, floor, seed)
    }

    /// Starts a fight with one foe in a bare room, `apart` tiles away. It ends when either dies.
    pub fn duel(rules: Arc<Rules>, hero: Hero, foe: Foe, apart: i32, seed: u32) -> Self {
        let depth = rules.roster().band_of(rules.row(&foe.monster)).map_or(1, |band| band.from);
        let (mut floor, layout) = Floor::bare(PIT.map(str::to_owned).into(), depth);
        let at = Grid::tile_at(layout.start) + IVec2::X * apart.clamp(1, 5);
        floor.foes.push(foe.placed(at));
        Self::staged(rules, hero, (floor, layout), seed)
    }

    /// Starts a run on a floor of the caller's, with the hero at its start.
    pub fn staged(rules: Arc<Rules>, hero: Hero, (floor, layout): (Floor, Layout), seed: u32) -> Self {
        let state = State {
            seed,
            turn: 0,
            still: 0,
            kills: 0,
            ending: None,
            dice: Dice::new(seed.into()),
            hero,
            floor,
            book: Book::default(),
            log: Vec::new(),
        };
        let mut run = Self { rules, state, layout, events: Vec::new() };
        run.arrive();
        run
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn seed(&self) -> u32 {
        self.state.seed
    }

    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    pub fn kills(&self) -> u32 {
        self.state.kills
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.state.ending.as_ref()
    }

    pub fn hero(&self) -> &Hero {
        &self.state.hero
    }

    pub fn floor(&self) -> &Floor {
        &self.state.floor
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// # Panics
    /// May panic on the ID of a foe of another floor.
    pub fn foe(&self, id: FoeId) -> &Foe {
        &self.state.floor.foes[id.0]
    }

    pub fn book(&self) -> &Book {
        &self.state.book
    }

    /// Adds what other games have taught to this run's Book.
    pub fn remember(&mut self, book: &Book) {
        self.state.book.merge(book);
    }

    /// Returns the latest lines of the log, the newest last.
    pub fn log(&self) -> &[Line] {
        &self.state.log
    }

    pub fn is_duel(&self) -> bool {
        self.layout.stair.is_none()
    }

    /// Returns a hash of the whole state. It is the same natively and in wasm.
    pub fn hash(&self) -> u64 {
        state_hash(&self.state)
    }

    /// Returns what came of the last command that was carried out.
    pub fn events(&self) -> &[DelveEvent] {
        &self.events
    }

    pub fn has_seen(&self, tile: IVec2) -> bool {
        self.state.floor.seen.has(&self.layout, tile)
    }

    /// Says whether the hero sees a tile now.
    pub fn sees(&self, tile: IVec2) -> bool {
        self.has_seen(tile) && self.is_in_sight(self.state.hero.at, tile)
    }

    fn is_in_sight(&self, from: IVec2, to: IVec2) -> bool {
        from.distance_squared(to) <= Seen::SIGHT.pow(2) && self.layout.grid.is_clear(from, to)
    }

    pub fn foes_in_sight(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.state.floor.living().filter(|(_, foe)| self.sees(foe.at))
    }

    /// Adds a line to the log.
    fn say(&mut self, tone: Tone, text: &str) {
        let log = &mut self.state.log;
        log.drain(..log.len().saturating_sub(LOG - 1));
        log.push(Line { turn: self.state.turn, text: capitalized(text), tone });
    }

    /// Adds a line about what happens at a tile, if the hero sees that tile.
    fn say_if_seen(&mut self, at: IVec2, tone: Tone, text: &str) {
        if self.sees(at) {
            self.say(tone, text);
        }
    }

    /// Names someone for the log, such as "you" or "the orc".
    pub fn name(&self, who: Who) -> String {
        match who {
            Who::Hero => "you".to_owned(),
            Who::Foe(id) => the(&self.rules.definition(&self.foe(id).monster).display_name().to_lowercase()),
        }
    }

    pub fn place_of(&self, who: Who) -> IVec2 {
        match who {
            Who::Hero => self.state.hero.at,
            Who::Foe(id) => self.foe(id).at,
        }
    }
}
