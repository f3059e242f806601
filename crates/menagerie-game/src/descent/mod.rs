//! Descent's rules. The linter, the simulator and the game all call these functions.

pub mod battle;
mod content;
pub mod damage;
mod hero;
mod item;
mod ratio;
mod sheet;
mod skill;
pub mod timing;

pub use content::{Calling, Content};
pub use hero::{
    Attribute, Attributes, HIGHEST_LEVEL, HIGHEST_TIER, Hero, LARGEST_PARTY, hero_tier, kill_xp, level_at,
    skill_scaling, xp_for_level,
};
pub use item::{Item, Remedy, Slot};
pub use ratio::Ratio;
pub use sheet::{POINTS_A_LEVEL, Sheet};
pub use skill::Skill;
