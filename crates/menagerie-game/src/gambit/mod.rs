//! The rules of Gambit, in which the hero scores hands of dice against foes who show what they will do, over three
//! acts. The page, the linter and the bots all call these same functions.
//!
//! ```
//! use menagerie_game::gambit::{Command, Rules, Run, Stage};
//! use monster_definition::Library;
//!
//! let rules = Rules::load(Library(menagerie_assets::FILES), Library(menagerie_assets::GAMBIT))?;
//! let mut run = Run::new(rules.into(), 7);
//! let lane = run.ways().next().expect("a map has a first floor").lane;
//! run.command(Command::Go(lane))?;
//! assert_eq!(run.stage(), Stage::Fight);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod boons;
mod dealer;
mod fight;
mod foe;
mod hand;
mod hero;
mod hex;
mod hoard;
mod map;
mod offer;
pub mod perk;
mod roster;
mod rules;
mod run;
mod script;
mod tray;

pub use action::{Action, Intent, MOST_DAMAGE};
pub use fight::{Fight, Forecast};
pub use foe::{Foe, FoeId, STUNS_OVER, Situation};
pub use hand::{Hand, Reckoning, Score, Scoring};
pub use hero::{BELT, Charm, Hero, MOST_CHANCE};
pub use hex::{Effect, Hex};
pub use hoard::{Calling, Choice, Event, Family, Forging, Hoard, Step, Treasure};
pub use map::{FIRST_ELITE, FLOORS, LANES, Node, Room};
pub use offer::{Gain, Offer};
pub use perk::{Boon, Circumstances, Count, Held, Part, Perk, Trigger};
pub use roster::{ActRoster, Band, Mind, Rank, Roster, Row};
pub use rules::{ACTS, Act, Content, Rules};
pub use run::{Command, Downfall, GambitEvent, Refusal, Run, Stage};
pub use tray::{DICE, Die, Element, ForgedSide, MOST_DICE, Marks, Tray};
