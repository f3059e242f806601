//! `menagerie import` drafts a monster file around a model, and prints each guess that it made.

use std::path::{Path, PathBuf};

use monster_definition::limits::CLIP_SOURCES;
use monster_exchange::{Corrections, Draft, DraftError, Group, Guess, Request};
use monster_gltf::Import;
use serde_json::json;

use super::Output;
use crate::bundled::LIBRARY;
use crate::disk::Disk;
use crate::failure::{Failure, Status};
use crate::model_files::ModelFiles;
use crate::paths::{DASH, is_input_stream, real_path, relative_path};
use crate::print::Text;
use crate::write::{self, Destination, Force};

/// Keys are padded to the longest, up to this many characters.
const WIDEST_KEY_COLUMN: usize = 28;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb, .gltf, .vrm or .fbx file
    model: String,
    /// Files with more clips, made for this skeleton or for another
    #[arg(long, value_name = "FILE", num_args = 1..)]
    clips: Vec<PathBuf>,
    /// The definition to write, which names the model by a relative path; "-" is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// An export whose definition to use, for an edited copy that has lost it
    #[arg(long, value_name = "FILE.glb")]
    like: Option<String>,
    /// Correct a guess, by the key that is printed beside it; repeat for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_correction)]
    set: Vec<Correction>,
    /// The model's licence, such as CC0-1.0
    #[arg(long, value_name = "TEXT")]
    license: Option<String>,
    /// Who made it, or where it was found
    #[arg(long, value_name = "TEXT")]
    provenance: Option<String>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone)]
struct Correction {
    key: String,
    value: String,
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let model = Path::new(&options.model);
    let file = options.output.display().to_string();
    if monster_gltf::is_model(&file, &[]) {
        return Err(Failure::Usage(format!(
            "{file}: -o names the definition to write, such as monster.json, and not a model"
        )));
    }
    if is_input_stream(model) {
        return Err(Failure::Usage(format!(
            "{}: a definition names its model's file, so save the model first",
            options.model
        )));
    }
    let destination = Destination::claim(&options.output, options.force, None)?;
    let mut import = Disk::default().model(&options.model, &clip_files(options)?)?;
    import.decode_images().map_err(|error| Failure::Model { path: options.model.clone(), error })?;
    if let Some(original) = &options.like {
        let lacks =
            || Failure::Usage(format!("{original}: --like needs a file that `menagerie export` wrote without --lean"));
        import.definition = Some(Disk::default().inspect(original)?.definition.ok_or_else(lacks)?);
    }
    // A stream has no folder, so the model's path is written as if for a file in the working folder.
    let saved_at = if destination.is_a_stream() { Path::new(DASH) } else { &options.output };
    let draft = draft(&import, &relative_path(saved_at, model)?, options)?;
    destination.write(draft.text.as_bytes())?;

    let text = if json {
        Text::json(&json!({
            "file": file,
            "id": draft.report.id,
            "guesses": doubts_first(&draft).map(guess_as_json).collect::<Vec<_>>(),
            "notes": draft.notes,
            "warnings": import.warnings,
            "verdict": draft.report.verdict,
            "findings": draft.report.findings,
        }))
    } else {
        as_text(&draft, &import.warnings, &write::name_of(&options.output))
    };
    Ok(Output { text, status: Status::of_verdict(draft.report.verdict.passes()) })
}

/// Gives each file of clips once, by its path from the model's folder. A pattern such as `*.fbx` also names the model.
fn clip_files(options: &Options) -> Result<Vec<String>, Failure> {
    let model = Path::new(&options.model);
    let mut files = Vec::new();
    for path in options.clips.iter().filter(|path| real_path(path) != real_path(model)) {
        let file = relative_path(model, path)?;
        if !files.contains(&file) {
            files.push(file);
        }
    }
    if files.is_empty() && !options.clips.is_empty() {
        return Err(Failure::Usage("--clips names only the model itself, whose own clips are always read".to_owned()));
    }
    if files.len() > CLIP_SOURCES {
        return Err(Failure::Usage(format!("--clips names {} files, and the limit is {CLIP_SOURCES}", files.len())));
    }
    Ok(files)
}

fn parse_correction(text: &str) -> Result<Correction, &'static str> {
    let (key, value) = text.split_once('=').ok_or("it must be KEY=VALUE, such as yaw=180")?;
    Ok(Correction { key: key.trim().to_owned(), value: value.to_owned() })
}

/// `source` is the model's path as the definition is to state it.
fn draft(import: &Import, source: &str, options: &Options) -> Result<Draft, Failure> {
    let mut corrections = Corrections::new();
    for (key, credit) in [("license", &options.license), ("provenance", &options.provenance)] {
        if let Some(credit) = credit {
            corrections.insert(key.to_owned(), credit.clone());
        }
    }
    for Correction { key, value } in &options.set {
        corrections.insert(key.clone(), value.clone());
    }
    let request = Request { import, source, corrections: &corrections };
    let draft = request.borrowing(LIBRARY).draft().map_err(|error| match error {
        DraftError::Correction { .. } => Failure::Usage(format!("--set {error}")),
        _ => Failure::Usage(format!("{}: {error}", options.model)),
    })?;
    if let Some(unused) = draft.unused.first() {
        return Err(Failure::Usage(format!("--set: {unused}")));
    }
    Ok(draft)
}

fn as_text(draft: &Draft, warnings: &[String], file: &str) -> Text {
    let mut text = guesses_by_group(draft);
    text.blank();
    text.extend(draft.notes.iter().map(|note| format!("note: {note}")));
    text.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    let mut remarks: Vec<String> = Vec::new();
    for finding in &draft.report.findings {
        let remark = match &finding.exception {
            Some(reason) => format!("exception for {}: {reason}", finding.code),
            None => format!("error {}: {}", finding.code, finding.message),
        };
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    text.extend(remarks);
    text.line(format!("Wrote {file}: {}.", draft.report.verdict));
    text.line(
        "`menagerie view` shows it. To correct a guess, edit the file; \
         or run this again with --force and every --set KEY=VALUE,",
    );
    text.line("which drafts it afresh and keeps no edit.");
    text
}

/// Leaves out the guess's choices, which may list every node of the model.
fn guess_as_json(Guess { key, group, value, why, confidence, is_corrected, .. }: &Guess) -> serde_json::Value {
    json!({ "key": key, "group": group, "value": value, "why": why, "confidence": confidence, "is_corrected": is_corrected })
}

fn doubts_first(draft: &Draft) -> impl Iterator<Item = &Guess> {
    draft.doubts().chain(beyond_doubt(draft))
}

fn beyond_doubt(draft: &Draft) -> impl Iterator<Item = &Guess> {
    draft.guesses.iter().filter(|guess| draft.doubts().all(|doubt| doubt.key != guess.key))
}

fn guesses_by_group(draft: &Draft) -> Text {
    let longest_key = draft.guesses.iter().map(|guess| guess.key.chars().count()).max().unwrap_or(0);
    let width = longest_key.min(WIDEST_KEY_COLUMN);
    let mut text = section("In doubt: look at these first", draft.doubts().collect(), width);
    for group in Group::ALL {
        text.append(section(group.title(), beyond_doubt(draft).filter(|guess| guess.group == group).collect(), width));
    }
    text
}

/// Lists guesses under a title, with their keys padded to `width`. With no guesses there is no title either.
fn section(title: &str, guesses: Vec<&Guess>, width: usize) -> Text {
    let mut text = Text::new();
    if !guesses.is_empty() {
        text.line(title);
    }
    let mut keys_with_none = Vec::new();
    for guess in guesses {
        if guess.value == "none" {
            keys_with_none.push(guess.key.as_str());
            continue;
        }
        let remark = match (guess.is_corrected, guess.why.as_str()) {
            (true, _) => "corrected".to_owned(),
            (false, "") => guess.confidence.as_str().to_owned(),
            (false, why) => format!("{}: {why}", guess.confidence.as_str()),
        };
        let value = if guess.value.is_empty() { "-" } else { &guess.value };
        text.line(format!("  {:width$}  {value}  ({remark})", guess.key));
    }
    if !keys_with_none.is_empty() {
        text.line(format!("  None for {}", keys_with_none.join(", ")));
    }
    text
}
