//! The rules of Delve, a turn-based roguelike of thirteen floors on twelve hit points. The page, the linter and the
//! bots all call these same functions.
//!
//! ```
//! use menagerie_game::delve::{Command, Rules, Run};
//! use monster_definition::Library;
//!
//! let rules = Rules::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DELVE))?;
//! let mut run = Run::new(rules.into(), 7);
//! let way = run.way_to_explore().expect("a new floor has more to see");
//! run.command(Command::Step(way))?;
//! assert_eq!(run.turn(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blow;
mod content;
mod dig;
mod duel;
mod effect;
mod floor;
mod foe;
mod ground;
mod hero;
mod item;
mod roster;
mod rules;
mod run;
mod script;
mod spread;
mod stock;
mod traits;
mod trap;
mod words;

pub use blow::{Blow, DamageKind, EXCELLENT_PERCENT, Exchange, Quality, Rating, Roll, Rolled, Sway};
pub use content::{Brew, Calling, Content, Step, VaultKind};
pub use duel::{Duel, MOST_ROUNDS};
pub use effect::{Effect, MOST_RUST, MOST_SUMMONED, Magic, status_words};
pub use floor::{Floor, FloorItem, MOST_FOES, Vault, WAYS, steps_between};
pub use foe::{Foe, FoeId, Mood};
pub use ground::{Ground, Matter, Patch, Surface};
pub use hero::{Hero, PACK, Shot, THROW_RANGE};
pub use item::{Class, Item, Shape, Slot, Stat, Ware};
pub use roster::{Band, Roster, Row, Spell};
pub use rules::{FLOORS, Rules};
pub use run::{Command, DelveEvent, Ending, Line, Refusal, Run, Source, Who};
pub use spread::Spread;
pub use traits::{HUNT_TURNS, Nature, Trait, Trigger};
pub use trap::{Trap, TrapKind};

/// A save leaves out a value that is at its default.
fn is_default<Value: Default + PartialEq>(value: &Value) -> bool {
    *value == Value::default()
}
