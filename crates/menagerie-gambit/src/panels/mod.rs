//! Gambit's panels, each a tree made from the run's state.

mod foes;
mod hud;
mod lobby;
mod map;
mod menus;
mod table;
mod treasures;

pub use hud::hud;
pub use lobby::{found, history, lobby};
use menagerie_shell::play::MenuPage;
pub use menus::{help, route, summary};
pub use treasures::bag;

pub const HANDS: MenuPage = MenuPage::Own("hands");
pub const HANDS_TITLE: &str = "Hands and signs";
pub const BAG: MenuPage = MenuPage::Own("bag");
const BAG_TITLE: &str = "Relics and dice";
