//! The rules of Descent: a party explores a crypt in real time, and fights turn-based battles with timed presses.
//!
//! [`game::Game`] is one whole game. It holds a [`world::World`] for walking, and a [`battle::Battle`] while there is
//! one. The linter, the simulator and the page all call these same functions.

pub mod battle;
mod campaign;
mod content;
mod difficulty;
pub mod game;
mod gear;
mod hero;
mod hero_blows;
mod item;
mod milestone;
mod perk;
mod progress;
mod sheet;
mod skill;
mod skills;
pub mod world;
pub mod zone;

pub use campaign::Campaign;
pub use content::{Calling, Content};
pub use difficulty::{Difficulty, Severity};
pub use hero::{
    Attribute, Attributes, HIGHEST_LEVEL, HIGHEST_TIER, Hero, LARGEST_PARTY, hero_tier, kill_xp, level_at,
    skill_scaling, xp_for_level,
};
pub use item::{Item, Remedy, Slot};
pub use milestone::Milestone;
pub use perk::{Ailment, Boost, Effects, Occasion, Opening, Perk};
pub use progress::{Adventurer, Progress};
pub use sheet::{POINTS_A_LEVEL, Sheet};
pub use skill::{Skill, Technique, Timing};
pub use skills::{Choice, Skills};
