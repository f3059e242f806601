//! Judges Delve's balance: lints its roster, works out the exact odds of a fight, and has bots play whole runs.

mod bot;
mod fight;
mod lint;
mod odds;
mod outfit;
mod remedies;
mod survey;
mod trials;

pub use bot::{Bot, Style};
pub use lint::lint;
pub use odds::{BlowOdds, Odds};
pub use survey::Survey;
pub use trials::Trial;
