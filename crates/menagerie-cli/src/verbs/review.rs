//! `menagerie review` is the whole of the GitHub Action: it judges the monsters that a pull request changes, prints each
//! finding as an annotation of its line, and writes the job's summary.

use std::path::{Path, PathBuf};

use menagerie_review::{Remark, Weight};
use monster_definition::Location;

use super::Output;
use super::diff::compared::{Compared, Pictures, compare};
use super::diff::files::ReviewFile;
use super::diff::versions::Versions;
use super::diff::{self, text};
use crate::failure::{Failure, Status};
use crate::git::Revision;
use crate::links::BaseUrl;
use crate::paths::relative_path;
use crate::print::{Text, fit};
use crate::reference::Reference;
use crate::seal;
use crate::write::{Destination, Force};

#[derive(clap::Args)]
pub struct Options {
    /// The git revision that the changes were made to
    #[arg(value_name = "REV")]
    revision: String,
    /// The folder to look in
    #[arg(default_value = ".")]
    folder: String,
    /// Write the review here, with no pictures, as a job's summary shows none
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write the review here, with pictures beside it
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    site: BaseUrl,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let bundle = Reference::default().bundle()?;
    let revision = Revision::open(&options.revision, Path::new(&options.folder))?;
    let versions = Versions::changed_since(&revision, &bundle)?;
    seal::report_path(options.markdown.as_deref(), json)?;
    let claim = |path| ReviewFile::claim(path, std::slice::from_ref(&options.folder), options.force);
    let review = options.markdown.as_deref().map(claim).transpose()?;
    let summary = options.summary.as_deref().map(|path| Destination::claim(path, options.force, None)).transpose()?;

    let all =
        compare(versions, &bundle, &options.site, review.as_ref().map_or(Pictures::Skipped, |review| review.pictures))?;
    if let Some(review) = review {
        review.write(&all)?;
    }
    if let Some(summary) = summary {
        summary.write(diff::without_pictures(&all, fit::JOB_SUMMARY).as_str().as_bytes())?;
    }
    let failing =
        all.iter().filter(|compared| compared.after.as_ref().is_some_and(|after| after.standing.has_errors())).count();
    let text = if json {
        Text::json(&all.iter().map(text::monster_as_json).collect())
    } else {
        let mut text = annotations(&all, &revision.root);
        text.line(format!("Changed monsters: {}. With errors: {failing}.", all.len()));
        text
    };
    Ok(Output { text, status: Status::of_verdict(failing == 0) })
}

/// GitHub shows only the first few annotations of each kind, so those of new findings come first.
fn annotations(all: &[Compared], root: &Path) -> Text {
    let mut lines = Vec::new();
    for compared in all {
        let new_remarks = compared.new_remarks();
        for remark in compared.after.iter().flat_map(|after| &after.standing.remarks) {
            let is_old = !new_remarks.contains(&remark);
            if remark.weight > Weight::Excused || !is_old {
                lines.push((is_old, annotation(compared, remark, root)));
            }
        }
    }
    lines.sort_by_key(|(is_old, _)| *is_old);
    lines.into_iter().map(|(_, line)| line).collect()
}

fn annotation(compared: &Compared, remark: &Remark, root: &Path) -> String {
    let kind = match remark.weight {
        Weight::Error => "error",
        Weight::Warning => "warning",
        Weight::Excused => "notice",
    };
    let mut message = remark.message.clone();
    if let Some(reason) = &remark.exception {
        message += &format!(". Excused: {reason}");
    }
    let Location { line, column, .. } = remark.place;
    let place = match path_in_repository(&remark.place, root) {
        Some(file) if !remark.place.is_unopened() => format!("file={},line={line},col={column}", property(&file)),
        // The value is in a bundled file or a model, so the monster's own file is marked.
        _ => {
            message += &format!(". See {}", remark.place);
            format!("file={},line=1", property(&compared.source))
        }
    };
    format!("::{kind} {place},title={}::{}", property(&format!("{}: {}", compared.id, remark.code)), data(&message))
}

fn path_in_repository(place: &Location, root: &Path) -> Option<String> {
    let file = Path::new(&place.file);
    let path = relative_path(&root.join(".git"), file).ok()?;
    if file.is_file() && !path.starts_with("../") { Some(path) } else { None }
}

/// Escapes a workflow command's message. A runner also obeys an older form of command anywhere in a line, so that is
/// broken up.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
