//! Judges Delve's balance: lints its roster, works out the exact odds of a fight, and has bots play whole runs.

mod bot;
mod lint;
mod odds;
mod outfit;
mod survey;

pub use bot::Style;
pub use lint::lint;
pub use odds::{BlowOdds, Odds};
pub use survey::Survey;
