//! `menagerie diff` says what differs between two monsters, or in each monster that has changed since a git revision.

pub mod compared;
pub mod files;
pub mod report;
pub mod text;
pub mod versions;

use std::path::{Path, PathBuf};

use compared::{Compared, Pictures, compare};
use files::ReviewFile;
use report::Entry;
use versions::Versions;

use crate::failure::Failure;
use crate::git::Revision;
use crate::input::open;
use crate::links::{BaseUrl, warn_of_model};
use crate::paths::is_dash;
use crate::print::{Text, fit};
use crate::reference::Reference;
use crate::seal;
use crate::write::{self, Force};

#[derive(clap::Args)]
#[command(
    override_usage = "menagerie diff [OPTIONS] <BEFORE> <AFTER>\n       menagerie diff [OPTIONS] --git <REV> [FOLDER]"
)]
pub struct Options {
    /// A bundled ID or a file; with --git, the folder to look in, which is this one by default
    #[arg(required_unless_present = "git")]
    before: Option<String>,
    /// A bundled ID or a file
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    after: Option<String>,
    /// Compare each monster that has changed since this revision with what it was then
    #[arg(long, value_name = "REV")]
    git: Option<String>,
    /// Also write a review for a pull request, with pictures beside it; "-" prints it, with none, instead of the usual text
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    site: BaseUrl,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let review_path = seal::report_path(options.markdown.as_deref(), json)?;
    let bundle = Reference::default().bundle()?;
    // With --git, the one argument is the folder. The revision is no part of the seal, since it moves on with the work.
    let arguments: Vec<String> = match (&options.before, &options.after) {
        (Some(before), Some(after)) => vec![before.clone(), after.clone()],
        (folder, _) => vec![folder.clone().unwrap_or_else(|| ".".to_owned())],
    };
    let versions = match &options.git {
        Some(name) => Versions::changed_since(&Revision::open(name, Path::new(&arguments[0]))?, &bundle)?,
        None => Versions::of_inputs(open(&arguments[0])?, open(&arguments[1])?)?,
    };
    let review = review_path.map(|path| ReviewFile::claim(path, &arguments, options.force)).transpose()?;
    let all =
        compare(versions, &bundle, &options.site, review.as_ref().map_or(Pictures::Skipped, |review| review.pictures))?;
    let pictures = review.map(|review| review.write(&all)).transpose()?;

    if options.markdown.as_deref().is_some_and(is_dash) {
        return Ok(without_pictures(&all, fit::COMMENT));
    }
    warn_of_models(&all);
    let mut text = match (&options.git, &all[..]) {
        (None, [only]) if json => return Ok(Text::json(&text::changes_as_json(only))),
        _ if json => return Ok(Text::json(&all.iter().map(text::monster_as_json).collect())),
        (None, [only]) if only.changes.is_empty() => Text::of("Nothing differs."),
        (None, [only]) => text::changes(only),
        (Some(name), []) => Text::of(format!("No monster has changed since {name}.")),
        _ => text::all_changes(&all),
    };
    if let Some((path, pictures)) = review_path.zip(pictures) {
        let beside = match pictures.len() {
            0 => String::new(),
            1 => ", and 1 picture beside it".to_owned(),
            count => format!(", and {count} pictures beside it"),
        };
        text.line(format!("Wrote the review to {}{beside}.", write::name_of(path)));
    }
    Ok(text)
}

/// Writes the review for a place that shows no picture from a file. `longest` is the most bytes that it may take.
pub fn without_pictures(all: &[Compared], longest: usize) -> Text {
    report::markdown(&all.iter().map(|compared| Entry { compared, picture: None }).collect::<Vec<_>>(), longest)
}

fn warn_of_models(all: &[Compared]) {
    let with_links = all.iter().filter(|compared| compared.changes.iter().any(|change| change.sight().is_some()));
    for judged in with_links.flat_map(|compared| compared.before.iter().chain(&compared.after)) {
        warn_of_model(judged.model.as_deref());
    }
}
