//! Gambit's panels, each a tree made from the run's state.

mod foes;
mod hud;
mod map;
mod menus;
mod table;

pub use hud::hud;
use menagerie_shell::play::MenuPage;
pub use menus::{help, route, summary};

pub const HANDS: MenuPage = MenuPage::Own("hands");
pub const HANDS_TITLE: &str = "Hands and signs";
