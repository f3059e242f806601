//! `menagerie content` lists what a run of a game can be built from.

mod delve;
mod gambit;

use crate::failure::Failure;
use crate::print::Text;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    Delve,
    Gambit,
}

#[derive(clap::Args)]
pub struct Options {
    /// The game whose content is listed
    #[arg(long, value_enum)]
    rules: Game,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    match options.rules {
        Game::Delve => delve::run(json),
        Game::Gambit => gambit::run(json),
    }
}
