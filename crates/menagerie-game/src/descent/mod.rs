//! Descent. The linter, the simulator and the page all call these functions.

pub mod battle;
mod book;
mod campaign;
mod content;
pub mod damage;
mod deed;
pub mod game;
mod gear;
mod hero;
mod item;
mod progress;
mod ratio;
mod sheet;
mod skill;
pub mod timing;
pub mod world;
pub mod zone;

pub use book::{Book, weaknesses};
pub use campaign::Campaign;
pub use content::{Calling, Content};
pub use deed::Deed;
pub use hero::{
    Attribute, Attributes, HIGHEST_LEVEL, HIGHEST_TIER, Hero, LARGEST_PARTY, hero_tier, kill_xp, level_at,
    skill_scaling, xp_for_level,
};
pub use item::{Item, Remedy, Slot};
pub use progress::{Adventurer, Progress};
pub use ratio::Ratio;
pub use sheet::{POINTS_A_LEVEL, Sheet};
pub use skill::Skill;
