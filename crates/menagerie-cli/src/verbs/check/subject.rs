//! Knows a report that `check` wrote on the same monsters, which it may replace.

use std::collections::BTreeSet;
use std::path::Path;

use monster_definition::decode_text;

use super::report::TITLE;
use crate::batch::{self, Batch};
use crate::print::markdown::Inline;
use crate::seal::{Seal, Sealed};

/// The monsters that a report is about.
pub struct Subject {
    pub seal: Seal,
    /// Each name that the summary could give one of the monsters: its ID, or its file's stem if it did not load.
    names: BTreeSet<String>,
}

impl Subject {
    pub fn new(arguments: &[String], batch: &Batch, report_path: Option<&Path>) -> Self {
        let stems = batch.monsters.iter().map(|monster| batch::stem(&monster.source));
        let names = stems.chain(batch.inputs().map(|input| input.id().to_string()));
        let names = names.map(|name| Inline::text(name).as_str().to_owned()).collect();
        Self { seal: Seal::new("check", arguments, report_path), names }
    }

    /// Whether a file is an unedited report on this subject.
    pub fn recognises(&self, file: &[u8]) -> bool {
        let Ok(text) = decode_text(file) else { return false };
        match self.seal.read(&text) {
            // The first release wrote no seal. Words added to such a report would most likely be at its end.
            Sealed::No => text.trim_end().ends_with('|') && self.covers(&text),
            Sealed::Edited => false,
            Sealed::Unedited { report, has_same_arguments } => has_same_arguments || self.covers(report),
        }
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
