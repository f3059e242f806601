//! Delve's panels, each a tree made from the run's state.

mod damage_chart;
mod dice;
mod gear_odds;
mod hud;
mod lobby;
mod menus;
mod odds;
mod pack;
mod signs;

pub use gear_odds::gear_odds;
pub use hud::hud;
pub use lobby::{found, lobby, past_runs};
use menagerie_shell::play::MenuPage;
pub use menus::{help, log, summary};
pub use pack::pack;

pub const PACK: MenuPage = MenuPage::Own("pack");
pub const LOG: MenuPage = MenuPage::Own("log");
pub const HELP: MenuPage = MenuPage::Own("help");
pub const HELP_TITLE: &str = "How to delve";
