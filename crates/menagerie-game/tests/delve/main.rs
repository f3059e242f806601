//! Delve's rules.

mod dice;
mod floors;
mod foes;
mod gear;
mod ground;
mod potions;
mod runs;
mod saves;
mod table;
mod traits;
mod traps;
