//! Gambit's panels, each a tree made from the run's state.

mod foes;
mod map;
mod menus;
mod table;

use menagerie_shell::play::MenuPage;
pub use menus::{help, route, summary};
pub use table::hud;

pub const HANDS: MenuPage = MenuPage::Own("hands");
pub const HANDS_TITLE: &str = "Hands and signs";
