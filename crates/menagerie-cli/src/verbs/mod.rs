//! Runs the verb that was asked for. Each verb returns its text, and `main` prints it.

pub mod animate;
pub mod balance;
pub mod bout;
pub mod campaign;
pub mod check;
pub mod content;
pub mod diff;
pub mod export;
mod fixtures;
pub mod host;
pub mod import;
pub mod inspect;
mod list;
pub mod new;
pub mod pack;
pub mod review;
mod sample;
pub mod sheet;
mod show;
pub mod simulate;
pub mod view;

use monster_definition::json_schema;

use crate::args::Verb;
use crate::failure::{Failure, Status};
use crate::input::open;
use crate::print::{Text, progress};
use crate::{reference, zone};

/// What a verb that ran to its end has to print, and the status to exit with.
pub struct Output {
    pub text: Text,
    pub status: Status,
}

pub fn run(verb: &Verb, json: bool) -> Result<Output, Failure> {
    let doing = match verb {
        Verb::Check(_) => "Checking",
        Verb::Import(_) => "Importing",
        Verb::Balance(_) => "Judging",
        Verb::Review(_) | Verb::Diff(_) => "Comparing",
        Verb::Campaign(_) | Verb::Simulate(_) => "Playing",
        Verb::Animate(_) | Verb::Sheet(_) => "Drawing",
        Verb::Export(_) => "Exporting",
        Verb::Pack(_) => "Packing",
        _ => return carry_out(verb, json),
    };
    progress::during(doing, || carry_out(verb, json))
}

fn carry_out(verb: &Verb, json: bool) -> Result<Output, Failure> {
    let text = match verb {
        Verb::Check(options) => return check::run(options, json),
        Verb::Import(options) => return import::run(options, json),
        Verb::Balance(options) => return balance::run(options, json),
        Verb::Review(options) => return review::run(options, json),
        Verb::Campaign(options) => campaign::run(options, json),
        Verb::Zone { id } => zone::bundled_text(id),
        Verb::Simulate(options) => simulate::run(options, json),
        Verb::Reference { rules } => Ok(reference::bundled_text(*rules, json)),
        Verb::Bout(options) => bout::run(options, json),
        Verb::List => list::run(json),
        Verb::Show { monster } if json => Ok(Text::json(&open(monster)?.loaded.definition.to_value())),
        Verb::Show { monster } => show::frame_data(open(monster)?),
        Verb::Sample { monster, moveset, ms } => sample::run(open(monster)?.loaded.definition, moveset, ms, json),
        Verb::Fixtures { monster, site, only } => fixtures::run(open(monster)?, site, only, json),
        Verb::Content(options) => content::run(options, json),
        Verb::Diff(options) => diff::run(options, json),
        Verb::Animate(options) => animate::run(options, json),
        Verb::Sheet(options) => sheet::run(options, json),
        Verb::View(options) => view::run(options, view::Purpose::Edit, json),
        Verb::Host(options) => host::run(options, json),
        Verb::Play(options) => view::run(options, view::Purpose::Play, json),
        Verb::Pack(options) => pack::run(options, json),
        Verb::Inspect(options) => inspect::run(options, json),
        Verb::Export(options) => export::run(options, json),
        Verb::New(options) => new::run(options, json),
        Verb::Schema => Ok(Text::json(&json_schema())),
    };
    Ok(Output { text: text?, status: Status::Fine })
}
