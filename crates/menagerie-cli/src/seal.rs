//! Ends a report with a hidden line of hashes, by which a verb later knows that it may replace the file: the report is
//! its own, and nobody has edited it.

use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;

use crate::bundled::LIBRARY;
use crate::failure::Failure;
use crate::paths::{DASH, is_dash, is_json, relative_path};
use crate::print::Text;

pub struct Seal {
    /// Starts a link definition that nothing uses, which Markdown does not show. The hash of the arguments, the hash of
    /// the report and a `)` follow it.
    opening: String,
    /// A hash of the arguments. With the same ones it is the same report, though a folder's monsters come and go.
    arguments: String,
}

/// What the end of a file says of the report above it.
pub enum Sealed<'a> {
    No,
    Edited,
    Unedited { report: &'a str, has_same_arguments: bool },
}

impl Seal {
    pub fn new(verb: &str, arguments: &[String], report_path: Option<&Path>) -> Self {
        let as_seen_from_report = |argument: &String| {
            let file = Path::new(argument).canonicalize().ok()?;
            relative_path(report_path.unwrap_or(Path::new(DASH)), &file).ok()
        };
        let arguments: Vec<String> = arguments
            .iter()
            .map(|argument| as_seen_from_report(argument).unwrap_or_else(|| argument.clone()))
            .collect();
        Self { opening: format!("[//]: # (menagerie {verb} "), arguments: hash_of(arguments.join("\n").as_bytes()) }
    }

    /// Adds the hidden last line.
    pub fn close(&self, mut report: Text) -> Text {
        report.line(format!("{}{} {})", self.opening, self.arguments, hash_of(report.as_str().as_bytes())));
        report
    }

    pub fn read<'a>(&self, text: &'a str) -> Sealed<'a> {
        let Some((report, seal)) = text.rsplit_once(&self.opening) else { return Sealed::No };
        match seal.trim_end().strip_suffix(')').and_then(|hashes| hashes.split_once(' ')) {
            Some((arguments, hash)) if hash == hash_of(report.as_bytes()) => {
                Sealed::Unedited { report, has_same_arguments: arguments == self.arguments }
            }
            _ => Sealed::Edited,
        }
    }
}

/// Returns the file that `--markdown` names, or `None` if there is none or the report is to be printed.
pub fn report_path(markdown: Option<&Path>, json: bool) -> Result<Option<&Path>, Failure> {
    match markdown {
        Some(path) if is_dash(path) && json => {
            Err(Failure::Usage("--json and --markdown - would both print; give --markdown a file".to_owned()))
        }
        // A monster's name follows `--markdown` if the user took that for a flag with no value.
        Some(path) if is_json(path) || path.to_str().is_some_and(|name| LIBRARY.definition(name).is_some()) => {
            let path = path.display();
            Err(Failure::Usage(format!("--markdown names the report to write, such as report.md, and not {path}")))
        }
        _ => Ok(markdown.filter(|path| !is_dash(path))),
    }
}

pub fn hash_of(bytes: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
