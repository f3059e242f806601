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
mod dig;
mod duel;
mod floor;
mod foe;
mod hero;
mod item;
mod roster;
mod rules;
mod run;
mod spread;
mod stock;
mod trap;

pub use blow::{Blow, DamageKind, EXCELLENT_PERCENT, Exchange, Quality, Rating, Roll, Rolled};
pub use duel::{Duel, MOST_ROUNDS};
pub use floor::{Floor, FloorItem, WAYS, steps_between};
pub use foe::{Foe, FoeId, Mood};
pub use hero::{Hero, PACK, Shot, THROW_RANGE};
pub use item::{Class, Effect, Item, Shape, Slot, Ware};
pub use roster::{Band, Roster, Row, Spell};
pub use rules::{Content, FLOORS, Rules};
pub use run::{Command, DelveEvent, Ending, Line, Refusal, Run, Source, Who};
pub use spread::Spread;
pub use trap::{Trap, TrapKind};
