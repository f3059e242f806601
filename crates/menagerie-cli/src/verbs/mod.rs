//! Each verb returns the text to print.

mod fixtures;
mod list;
mod new;
mod sample;
mod show;

use monster_definition::{json_schema, readable_json};

use crate::args::Verb;
use crate::failure::Failure;
use crate::input::open;

pub fn run(verb: &Verb, json: bool) -> Result<String, Failure> {
    match verb {
        Verb::List => list::run(json),
        Verb::Show { monster } if json => Ok(open(monster)?.loaded.definition.to_json()),
        Verb::Show { monster } => show::frame_data(monster, open(monster)?.loaded.definition),
        Verb::Sample { monster, moveset, ms } => sample::run(open(monster)?.loaded.definition, moveset, ms, json),
        Verb::Fixtures { monster, base_url, only } => fixtures::run(open(monster)?, base_url, only, json),
        Verb::New { id, from, full, output } => new::run(id, &open(from)?, *full, output.as_deref(), json),
        Verb::Schema => Ok(readable_json(&json_schema())),
    }
}
