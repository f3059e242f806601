//! What every mode of the page shares: the runner that holds a mode, typed input, panels as plain trees, menus,
//! preferences, links and the policy for saves.
//!
//! It knows no game and no browser. A game comes in through [`GameEntry`], and a browser through [`Platform`].

mod catalog;
mod fault;
pub mod game;
mod host;
pub mod input;
mod journal;
pub mod link;
mod mode;
mod notices;
pub mod open;
pub mod panel;
pub mod platform;
pub mod play;
mod preferences;
pub mod roster;
mod runner;
mod saved_games;
mod services;
pub mod stats;
mod task;
mod title;

pub use catalog::{Catalog, Fact, GameEntry, Lineup, NewGame, Picks, RoomVisit, Rulebook, SaveSummary};
pub use fault::FaultLink;
pub use host::{Failure, History, Host, ShellMessage};
pub use journal::{Journal, ReplaySource};
pub use menagerie_worker::LIBRARY;
pub use mode::{Home, Mode, Music, Panels, Role, Sound};
pub use platform::Platform;
pub use preferences::{Dial, Preferences};
pub use runner::{LoadId, LoadStatus, Page, Runner};
pub use saved_games::{SavedGame, SavedGames};
pub use services::Services;
pub use task::{Reply, Task};
