//! Works out whether a monster is fair, against whom, and what to change. Every number comes from the games' own rules.
//!
//! The items at the top of this crate are for Descent: [`lint`] judges a monster's numbers, and [`Simulation`] has bots
//! fight it. [`delve`] and [`gambit`] do the same for those games.
//!
//! ```
//! use menagerie_balance::{Bundle, Likeness, lint};
//! use monster_definition::{Library, load_bundled};
//!
//! let library = Library(menagerie_assets::FILES);
//! let bundle = Bundle::load(library, Library(menagerie_assets::DESCENT))?;
//! let goblin = load_bundled("goblin", library)??;
//! let report = lint(&goblin.definition, &goblin.origin, &bundle, &Likeness::default());
//! assert_eq!((report.max_hit(), report.turns_to_kill()), (Some(7), Some(6)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
mod bot;
mod bundle;
pub mod checklist;
mod code;
pub mod delve;
mod figures;
pub mod gambit;
mod lint;
mod outfitter;
mod pilot;
mod playthrough;
mod race;
mod report;
mod simulate;
mod study;
mod table;
mod tally;

pub use appraisal::Tactics;
pub use bot::{Bot, PlannedPress};
pub use bundle::Bundle;
pub use code::{Code, Severity};
pub use figures::{Figures, Form, Gauge, Hit, PhaseSpan};
pub use lint::{Likeness, lint, lint_zone};
pub use pilot::Pilot;
pub use playthrough::{Leg, Player, Playthrough, Usage};
pub use report::{Finding, Fix, Report, Wave};
pub use simulate::{Matchup, Simulation};
pub use study::{Study, StudyResults};
pub use table::{Band, Elite, Table, Tier};
pub use tally::Tally;
