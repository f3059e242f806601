//! Ends a report with a hidden line of hashes, by which `check` later knows that it may replace the file: the report is
//! its own, on the same monsters, and nobody has edited it.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;
use monster_definition::decode_text;

use super::report::TITLE;
use crate::batch::{self, Batch};
use crate::paths::{DASH, relative_path};
use crate::print::Text;
use crate::print::markdown::Inline;

/// Starts a link definition that nothing uses, which Markdown does not show. The hash of the arguments, the hash of the
/// report and a `)` follow it.
const SEAL: &str = "[//]: # (menagerie check ";

/// The monsters that a report is about.
pub struct Subject {
    /// A hash of the arguments. With the same ones it is the same report, though a folder's monsters come and go.
    arguments: String,
    /// Each name that the summary could give one of the monsters: its ID, or its file's stem if it did not load.
    names: BTreeSet<String>,
}

impl Subject {
    pub fn new(arguments: &[String], batch: &Batch, report_path: Option<&Path>) -> Self {
        let as_seen_from_report = |argument: &String| {
            let file = Path::new(argument).canonicalize().ok()?;
            relative_path(report_path.unwrap_or(Path::new(DASH)), &file).ok()
        };
        let arguments: Vec<String> = arguments
            .iter()
            .map(|argument| as_seen_from_report(argument).unwrap_or_else(|| argument.clone()))
            .collect();
        let stems = batch.monsters.iter().map(|monster| batch::stem(&monster.source));
        let names = stems.chain(batch.inputs().map(|input| input.id().to_string()));
        let names = names.map(|name| Inline::text(name).as_str().to_owned()).collect();
        Self { arguments: hash_of(&arguments.join("\n")), names }
    }

    /// Adds the hidden last line.
    pub fn seal(&self, mut report: Text) -> Text {
        report.line(format!("{SEAL}{} {})", self.arguments, hash_of(report.as_str())));
        report
    }

    /// Whether a file is an unedited report on this subject.
    pub fn recognises(&self, file: &[u8]) -> bool {
        let Ok(text) = decode_text(file) else { return false };
        let Some((report, seal)) = text.rsplit_once(SEAL) else {
            // The first release wrote no seal. Words added to such a report would most likely be at its end.
            let ends_in_a_table = text.trim_end().ends_with('|');
            return ends_in_a_table && self.covers(&text);
        };
        let Some((arguments, hash)) = seal.trim_end().strip_suffix(')').and_then(|hashes| hashes.split_once(' '))
        else {
            return false;
        };
        hash == hash_of(report) && (arguments == self.arguments || self.covers(report))
    }

    /// Whether every monster in a report's summary is judged again.
    fn covers(&self, report: &str) -> bool {
        let mut blocks = report.split("\n\n");
        if !blocks.next().is_some_and(|title| title.starts_with(&format!("## {TITLE}: "))) {
            return false;
        }
        // The summary is the second block, and its first two lines are the table's heading.
        let rows: Vec<&str> = blocks.next().unwrap_or_default().lines().skip(2).collect();
        let is_judged_again = |row: &&str| {
            let name = row.strip_prefix("| ").and_then(|cells| cells.split(" | ").next());
            name.is_some_and(|name| self.names.contains(name))
        };
        !rows.is_empty() && rows.iter().all(is_judged_again)
    }
}

fn hash_of(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}
