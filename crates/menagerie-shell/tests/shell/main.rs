//! Tests the shell with no browser. Whatever needs a game uses Duel, a toy that exists only here.

mod bindings;
mod duel;
mod fourth_game;
mod free_area;
mod input;
mod links;
mod neighbours;
mod panels;
mod saved_games;
mod saving;

use menagerie_shell::GameEntry;

/// The list of games, as an app has one. This line is all that the shell is told of Duel.
const GAMES: &[GameEntry] = &[duel::GAME];
