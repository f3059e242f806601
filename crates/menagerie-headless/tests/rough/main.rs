//! Rough use: monkeys, fuzzing, and the links that bring a fault back.

mod findings;
mod fuzz;
mod monkey;
mod mutate;
mod replays;
mod seat;
