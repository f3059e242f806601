//! Duel's rules, saves and replays. They touch no clock, screen or shell.

use std::sync::Arc;

use menagerie_game::replay::ReplayError;
use menagerie_game::save_file::{Glance, RawSave, Save, SavedRun};
use menagerie_game::{Book, Dice, Playable};
use monster_definition::{KeyPath, LoadError, Origin};
use monster_runtime::Kind;
use serde::{Deserialize, Serialize};

const LEAST_HEALTH: u32 = 6;
const MOST_HEALTH: u32 = 9;
/// A strike deals 1 damage, and this much more after a turn of aiming.
const AIM_BONUS: u32 = 2;

/// All that stays the same throughout a run.
pub struct Rules {
    pub foe: Kind,
}

/// One turn of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Strike,
    Aim,
}

/// All that changes in a run. A save holds this, and the state hash is made from it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub seed: u32,
    /// Counts the turns that have been taken.
    pub turns: u32,
    /// The run is won when this is 0.
    pub foe_health: u32,
    pub is_aiming: bool,
    pub book: Book,
}

pub struct Run {
    rules: Arc<Rules>,
    state: State,
}

impl Run {
    /// `book` is what the player knows already.
    pub fn new(rules: Arc<Rules>, seed: u32, mut book: Book) -> Self {
        book.meet(&rules.foe.definition().id);
        let foe_health = Dice::new(seed.into()).roll(LEAST_HEALTH..=MOST_HEALTH);
        Self { rules, state: State { seed, turns: 0, foe_health, is_aiming: false, book } }
    }

    pub fn is_won(&self) -> bool {
        self.state.foe_health == 0
    }

    /// Takes a turn, unless the run is over.
    pub fn command(&mut self, command: Command) {
        if self.is_won() {
            return;
        }
        let state = &mut self.state;
        if command == Command::Strike {
            let damage = if state.is_aiming { 1 + AIM_BONUS } else { 1 };
            state.foe_health = state.foe_health.saturating_sub(damage);
        }
        state.is_aiming = command == Command::Aim;
        state.turns = state.turns.saturating_add(1);
    }
}

impl SavedRun for Run {
    type Rules = Rules;
    type State = State;

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(state: State, rules: &Arc<Rules>, origin: &Origin) -> Result<Self, LoadError> {
        let key = KeyPath::parse("run.foe_health");
        origin.require(state.foe_health <= MOST_HEALTH, &key, "is more than any foe has")?;
        Ok(Self { rules: rules.clone(), state })
    }
}

impl Playable for Run {
    const MODE: &'static str = "duel";
    const TITLE: &'static str = "Duel";
    type Step = Command;

    fn save_text(&self, saved_at: u64) -> String {
        Save::write(self, saved_at)
    }

    fn resume(&self, name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Save::read(name, bytes, &self.rules)?.run)
    }

    fn glance(text: &str) -> Option<Glance> {
        let save = RawSave::parse::<Self>(text)?;
        Some(Glance {
            saved_at: save.saved_at()?,
            seed: save.number("/run/seed"),
            has_ended: save.value("/run/foe_health") == 0,
            advance: [save.number("/run/turns"), 0, 0],
        })
    }

    fn replay(&mut self, steps: &[Command], _until_ms: i64) -> Result<(), ReplayError> {
        for &command in steps {
            self.command(command);
        }
        Ok(())
    }
}
