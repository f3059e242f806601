//! Delve's rules.

mod dice;
mod floors;
mod foes;
mod gear;
mod saves;
mod table;
mod traps;
