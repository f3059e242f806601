//! Gambit's rules, one by one.

mod fights;
mod hands;
mod hexes;
mod route;
mod saves;
mod table;
mod treasures;
#[path = "../whole/mod.rs"]
mod whole;
