//! One run of Delve. It takes a player's commands, and answers with events. It has no clock: a command is a whole turn.

mod afflict;
mod command;
mod effects;
mod elements;
mod event;
mod foes;
mod harm;
mod kit;
mod potions;
mod save;
mod sight;
mod travel;
mod triggers;
mod walk;

use std::sync::Arc;

pub use command::{Command, Refusal};
pub use event::{DelveEvent, Line, Source, Who};
use glam::IVec2;
use monster_runtime::Statuses;
use serde::{Deserialize, Serialize};

use self::sight::Screen;
use super::{Floor, Foe, FoeId, Hero, Nature, Rules, is_default};
use crate::chronicle::{Chronicle, PastRun, Script, Setup};
use crate::names::{capitalized, the};
use crate::{Book, Dice, Grid, Layout, Tone, state_hash};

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
    /// The steps of difficulty.
    #[serde(default, skip_serializing_if = "is_default")]
    difficulty: usize,
    /// The most damage that one of the hero's blows has dealt.
    #[serde(default, skip_serializing_if = "is_default")]
    best_hit: u32,
    /// The commands so far. Only a run that began from its setup alone has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    script: Option<Script>,
    #[serde(default, skip_serializing_if = "is_default")]
    chronicle: Chronicle,
}

#[derive(Clone, Debug)]
pub struct Run {
    rules: Arc<Rules>,
    state: State,
    /// The floor's map, as read from its rows.
    layout: Layout,
    /// What came of the last command.
    events: Vec<DelveEvent>,
    /// The shut doors and the smoke of the floor, as they now are.
    screens: Vec<Screen>,
    /// The foes that the hero saw as the last command was given. No other foe may attack in answer to it.
    foreseen: Vec<FoeId>,
}

/// The parts that the hero and a foe both have.
struct Body<'a> {
    at: &'a mut IVec2,
    health: &'a mut u32,
    pinned: &'a mut u32,
    drained: &'a mut u32,
    statuses: &'a mut Statuses,
}

impl Run {
    /// Starts a run of the first hero, at the base difficulty.
    pub fn new(rules: Arc<Rules>, seed: u32) -> Self {
        Self::of(rules, Setup { seed, ..Setup::default() })
    }

    /// Starts a run. A difficulty beyond the last step is the last step.
    pub fn of(rules: Arc<Rules>, setup: Setup) -> Self {
        let hero = Hero::of(setup.calling, &rules);
        Self::with_hero(rules, hero, setup)
    }

    /// Starts a run with a hero of the caller's, such as one who has other gear. It then keeps no script.
    pub fn with_hero(rules: Arc<Rules>, hero: Hero, setup: Setup) -> Self {
        let difficulty = setup.difficulty.min(rules.content.steps.len());
        let floor = Floor::generate(&rules, setup.seed, 1, difficulty);
        let is_as_set_up = hero == Hero::of(setup.calling, &rules);
        let mut run = Self::staged(rules, hero, floor, setup.seed);
        run.state.difficulty = difficulty;
        run.state.script = is_as_set_up.then(Script::default);
        run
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
            difficulty: 0,
            best_hit: 0,
            script: None,
            chronicle: Chronicle::default(),
        };
        let mut run = Self::in_state(rules, state, layout);
        run.arrive();
        run
    }

    fn in_state(rules: Arc<Rules>, state: State, layout: Layout) -> Self {
        let mut run = Self { rules, state, layout, events: Vec::new(), screens: Vec::new(), foreseen: Vec::new() };
        run.find_screens();
        run
    }

    pub fn setup(&self) -> Setup {
        Setup { seed: self.seed(), calling: self.hero().calling, difficulty: self.state.difficulty }
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.state.chronicle
    }

    /// Carries on the chronicle of earlier runs.
    pub fn inherit(&mut self, chronicle: &Chronicle) {
        self.state.chronicle.merge(chronicle);
    }

    /// Ends the run, and enters it in the chronicle. A run that is won has no killer.
    fn end(&mut self, killer: Option<String>) {
        self.state.ending = Some(Ending { is_won: killer.is_none(), cause: killer.clone().unwrap_or_default() });
        if self.is_duel() {
            return;
        }
        let depth = self.floor().depth;
        let worn = self.hero().pack.iter().filter(|item| item.is_worn);
        let past = PastRun {
            setup: self.setup(),
            act: self.rules.content.regions.iter().filter(|region| region.from <= depth).count(),
            floor: depth as usize,
            killer,
            build: worn.filter_map(|item| item.id.as_str().parse().ok()).collect(),
            best_hit: self.state.best_hit,
            script: self.state.script.clone(),
        };
        self.state.chronicle.record(past);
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

    pub fn is(&self, who: Who, nature: Nature) -> bool {
        match who {
            Who::Hero => self.hero().is(nature, &self.rules),
            Who::Foe(id) => self.foe(id).is(nature, &self.rules),
        }
    }

    pub fn health_of(&self, who: Who) -> u32 {
        match who {
            Who::Hero => self.hero().health,
            Who::Foe(id) => self.foe(id).health,
        }
    }

    pub fn statuses_of(&self, who: Who) -> &Statuses {
        match who {
            Who::Hero => &self.hero().statuses,
            Who::Foe(id) => &self.foe(id).statuses,
        }
    }

    /// Returns the hero, and then each living foe.
    fn everyone(&self) -> Vec<Who> {
        std::iter::once(Who::Hero).chain(self.floor().living().map(|(id, _)| Who::Foe(id))).collect()
    }

    fn body(&mut self, who: Who) -> Body<'_> {
        match who {
            Who::Hero => {
                let Hero { at, health, pinned, drained, statuses, .. } = &mut self.state.hero;
                Body { at, health, pinned, drained, statuses }
            }
            Who::Foe(id) => {
                let Foe { at, health, pinned, drained, statuses, .. } = &mut self.state.floor.foes[id.0];
                Body { at, health, pinned, drained, statuses }
            }
        }
    }

    /// Adds a line about someone, if the hero sees them. `verbs` is the verb for the hero, and then for a foe.
    /// The line is bad news if it `is_harm` to the hero, or a help to a foe.
    fn tell(&mut self, who: Who, verbs: [&str; 2], rest: &str, is_harm: bool) {
        let tone = if is_harm == (who == Who::Hero) { Tone::Bad } else { Tone::Good };
        let text = format!("{} {}{rest}.", self.name(who), verbs[usize::from(who != Who::Hero)]);
        self.say_if_seen(self.place_of(who), tone, &text);
    }

    pub fn place_of(&self, who: Who) -> IVec2 {
        match who {
            Who::Hero => self.state.hero.at,
            Who::Foe(id) => self.foe(id).at,
        }
    }
}
