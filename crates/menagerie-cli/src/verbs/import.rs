//! `menagerie import`.

use std::path::{Path, PathBuf};

use monster_exchange::{Corrections, Draft, DraftError, Group, Request};
use serde_json::json;

use super::Output;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::paths::{is_input_stream, relative_path};
use crate::print::Text;
use crate::write::{self, Destination, Force};

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file
    model: String,
    /// The definition to write, which names the model by a relative path; "-" is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Correct a guess, by the key that is printed beside it; repeat for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = correction)]
    set: Vec<(String, String)>,
    /// The model's licence, such as CC0-1.0
    #[arg(long, value_name = "TEXT")]
    license: Option<String>,
    /// Who made it, or where it was found
    #[arg(long, value_name = "TEXT")]
    provenance: Option<String>,
    #[command(flatten)]
    force: Force,
}

fn correction(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it must be KEY=VALUE, such as yaw=180")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let (model, output) = (Path::new(&options.model), &options.output);
    let (file, usage) = (output.display().to_string(), |cause: String| Err(Failure::Usage(cause)));
    if monster_gltf::is_gltf(&file, &[]) {
        return usage(format!("{file}: -o names the definition to write, such as monster.json, and not a model"));
    }
    if is_input_stream(model) {
        return usage(format!("{}: a definition names its model's file, so save the model first", options.model));
    }
    let destination = Destination::claim(output, options.force, None)?;
    let mut import = Disk::default().gltf(&options.model, monster_gltf::import)?;
    import.decode_images().map_err(|error| Failure::Model { path: options.model.clone(), error })?;
    // A stream has no folder, so what goes down it is written as if for this one.
    let source = relative_path(if destination.is_a_stream() { Path::new("-") } else { output }, model)?;
    let credit = [("license", &options.license), ("provenance", &options.provenance)];
    let credit = credit.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value.clone()?)));
    let corrections: Corrections = credit.chain(options.set.iter().cloned()).collect();
    let draft = match (Request { import: &import, source: &source, corrections: &corrections }).draft() {
        Ok(Draft { unused, .. }) if !unused.is_empty() => return usage(format!("--set: {}", unused[0])),
        Ok(draft) => draft,
        Err(error @ DraftError::Correction { .. }) => return usage(format!("--set {error}")),
        Err(error) => return usage(format!("{}: {error}", options.model)),
    };
    destination.write(draft.text.as_bytes())?;
    let Draft { guesses, notes, report, .. } = &draft;
    let text = if json {
        Text::json(&json!({
            "file": file, "id": report.id, "guesses": guesses, "notes": notes, "warnings": import.warnings,
            "verdict": report.verdict, "findings": report.findings,
        }))
    } else {
        in_words(&draft, &import.warnings, &write::name_of(output))
    };
    Ok(Output { text, status: u8::from(!report.verdict.passes()) })
}

fn in_words(Draft { guesses, notes, report, .. }: &Draft, warnings: &[String], file: &str) -> Text {
    let mut text = Text::new();
    let width = guesses.iter().map(|guess| guess.key.chars().count()).max().unwrap_or(0).min(28);
    for group in Group::ALL {
        text.line(group.title());
        let (absent, made): (Vec<_>, Vec<_>) =
            guesses.iter().filter(|guess| guess.group == group).partition(|guess| guess.value == "none");
        for guess in made {
            let why = if guess.is_corrected { "corrected" } else { &guess.why };
            let why = if why.is_empty() { String::new() } else { format!("  ({why})") };
            let value = if guess.value.is_empty() { "-" } else { &guess.value };
            text.line(format!("  {:width$}  {value}{why}", guess.key));
        }
        if !absent.is_empty() {
            let keys: Vec<&str> = absent.iter().map(|guess| guess.key.as_str()).collect();
            text.line(format!("  None for {}", keys.join(", ")));
        }
    }
    text.blank();
    text.extend(notes.iter().map(|note| format!("note: {note}")));
    text.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    let mut remarks: Vec<String> = Vec::new();
    for finding in &report.findings {
        let remark = match &finding.exception {
            Some(reason) => format!("exception for {}: {reason}", finding.code),
            None => format!("error {}: {}", finding.code, finding.message),
        };
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    text.extend(remarks);
    text.line(format!("Wrote {file}: {}.", report.verdict));
    text.line(
        "`menagerie view` shows it. To correct a guess, edit the file; or run this again with --force and every --set KEY=VALUE,");
    text.line("which drafts it afresh and keeps no edit.");
    text
}
