//! Each verb returns the text to print.

mod balance;
mod bout;
pub mod campaign;
mod check;
mod diff;
pub mod export;
mod fixtures;
pub mod import;
pub mod inspect;
mod list;
mod new;
mod sample;
mod sheet;
mod show;
pub mod simulate;
mod view;

use monster_audit::sheet::Layout;
use monster_definition::{json_schema, readable_json};

use crate::args::Verb;
use crate::failure::Failure;
use crate::input::open;
use crate::reference::Reference;
use crate::rules::Mode;

pub struct Output {
    pub text: String,
    pub status: u8,
}

pub fn run(verb: &Verb, json: bool) -> Result<Output, Failure> {
    let text = match verb {
        Verb::Check { monsters, markdown, site } => return check::run(monsters, markdown.as_deref(), site, json),
        Verb::Balance { monsters, encounter, reference, rules, costs } => {
            return match rules.mode([
                &[("encounter", encounter.is_some()), reference.flag()],
                &[],
                &[("costs", *costs)],
            ])? {
                Mode::Descent => balance::run(monsters, encounter.as_deref(), reference.bundle()?, json),
                Mode::Delve => balance::delve::run(monsters, rules, json),
                Mode::Gambit if *costs => Ok(balance::gambit::costs(json)),
                Mode::Gambit => balance::gambit::run(monsters, rules, json),
            };
        }
        Verb::Campaign(options) => campaign::run(options, json),
        Verb::Zone { id } => crate::zone::bundled_text(id),
        Verb::Simulate(options) => simulate::run(options, json),
        Verb::Reference { rules } => Ok(Reference::bundled_text(*rules, json)),
        Verb::Bout { monster, seed, inputs, t } => bout::run(&open(monster)?, *seed, inputs, *t, json),
        Verb::List => list::run(json),
        Verb::Show { monster } if json => Ok(open(monster)?.loaded.definition.to_json()),
        Verb::Show { monster } => show::frame_data(open(monster)?),
        Verb::Sample { monster, moveset, ms } => sample::run(open(monster)?.loaded.definition, moveset, ms, json),
        Verb::Fixtures { monster, site, only } => fixtures::run(open(monster)?, site, only, json),
        Verb::Diff { before, after, site } => diff::run([open(before)?, open(after)?], site, json),
        Verb::Sheet { monster, output, only, tile, yaw, boss_phase } => {
            let layout = Layout { only, tile: (*tile).into(), yaw: (*yaw).into() };
            sheet::run(&open(monster)?, output, layout, *boss_phase, json)
        }
        Verb::View { file, site, port } => view::run(file.as_deref(), site.as_deref(), *port, json),
        Verb::Inspect(options) => inspect::run(options, json),
        Verb::Import(options) => import::run(options, json),
        Verb::Export(options) => export::run(options, json),
        Verb::New { id, from, full, output } => new::run(id, &open(from)?, *full, output.as_deref(), json),
        Verb::Schema => Ok(readable_json(&json_schema())),
    };
    Ok(Output { text: text?, status: 0 })
}
