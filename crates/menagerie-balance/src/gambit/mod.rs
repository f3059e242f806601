//! Judges Gambit's balance: lints its roster, works out what each hex costs, and has bots play whole runs.

mod aim;
mod bot;
mod cost;
mod lint;
mod shopper;
mod solver;
mod survey;
mod trials;

pub use bot::{Bot, Style};
pub use cost::Cost;
pub use lint::lint;
pub use solver::{Solver, Worth};
pub use survey::{ActSurvey, Mean, Survey};
pub use trials::starting_with;
