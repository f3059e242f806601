//! Delve's roster against its bands, the exact odds of a fight, and bots that play whole runs.

mod bot;
mod lint;
mod odds;
mod outfit;
mod survey;

pub use bot::Style;
pub use lint::lint;
pub use odds::Odds;
pub use survey::Survey;
