//! `menagerie import`.

use std::fs;
use std::path::{Path, PathBuf};

use monster_definition::readable_json;
use monster_exchange::{Corrections, Draft, DraftError, Group, Request};
use serde_json::json;

use crate::failure::Failure;
use crate::input::Disk;
use crate::table::printable;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file
    model: String,
    /// The definition to write. It names the model where that lies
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
    /// Replace the definition if it is there already
    #[arg(long)]
    force: bool,
}

fn correction(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it must be KEY=VALUE, such as yaw=180")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// The way from a folder to a file, with `/` between its steps.
fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| "..".into());
    up.chain(to.components().skip(shared).map(|it| it.as_os_str().to_string_lossy())).collect::<Vec<_>>().join("/")
}

fn folder_of(file: &Path) -> Result<PathBuf, Failure> {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.canonicalize().map_err(Failure::file(folder))
}

pub fn run(options: &Options, json: bool) -> Result<String, Failure> {
    let (model, output) = (Path::new(&options.model), &options.output);
    let (file, usage) = (output.display().to_string(), |cause: String| Err(Failure::Usage(cause)));
    if monster_gltf::is_gltf(&file, &[]) {
        return usage(format!("{file}: -o names the definition to write, such as monster.json, and not a model"));
    }
    if output.exists() && !options.force {
        return usage(format!("{file} is there already; pass --force to replace it, or choose another name"));
    }
    let mut import = Disk::default().gltf(&options.model, monster_gltf::import)?;
    import.decode_images().map_err(|error| Failure::Model { path: options.model.clone(), error })?;
    let source = way(&folder_of(output)?, &folder_of(model)?.join(model.file_name().unwrap_or_default()));
    let credit = [("license", &options.license), ("provenance", &options.provenance)];
    let credit = credit.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value.clone()?)));
    let corrections: Corrections = credit.chain(options.set.iter().cloned()).collect();
    let draft = match (Request { import: &import, source: &source, corrections: &corrections }).draft() {
        Ok(Draft { unused, .. }) if !unused.is_empty() => return usage(format!("--set: {}", unused[0])),
        Ok(draft) => draft,
        Err(error @ DraftError::Correction { .. }) => return usage(format!("--set {error}")),
        Err(error) => return usage(format!("{}: {error}", options.model)),
    };
    fs::write(output, &draft.text).map_err(Failure::file(output))?;
    let Draft { guesses, notes, report, .. } = &draft;
    Ok(match json {
        true => readable_json(&json!({
            "file": file, "id": report.id, "guesses": guesses, "notes": notes, "warnings": import.warnings,
            "verdict": report.verdict, "findings": report.findings,
        })),
        false => printable(&in_words(&draft, &import.warnings, &file)),
    })
}

fn in_words(Draft { guesses, notes, report, .. }: &Draft, warnings: &[String], file: &str) -> String {
    let (mut lines, width) = (Vec::new(), guesses.iter().map(|it| it.key.chars().count()).max().unwrap_or(0).min(28));
    for group in Group::ALL {
        lines.push(group.title().to_owned());
        let (absent, made): (Vec<_>, Vec<_>) =
            guesses.iter().filter(|it| it.group == group).partition(|it| it.value == "none");
        for guess in made {
            let why = if guess.is_corrected { "corrected" } else { &guess.why };
            let (why, value) = (if why.is_empty() { String::new() } else { format!("  ({why})") }, &guess.value);
            lines.push(format!("  {:width$}  {}{why}", guess.key, if value.is_empty() { "-" } else { value }));
        }
        let absent = absent.iter().map(|it| it.key.clone()).reduce(|all, key| format!("{all}, {key}"));
        lines.extend(absent.map(|keys| format!("  None for {keys}")));
    }
    lines.push(String::new());
    lines.extend(notes.iter().map(|it| format!("note: {it}")));
    lines.extend(warnings.iter().map(|it| format!("warning: {it}")));
    let mut remarks: Vec<String> = Vec::new();
    for finding in &report.findings {
        let remark = match &finding.exception {
            Some(reason) => format!("exception for {}: {reason}", finding.code),
            None => format!("error {}: {}", finding.code, finding.message),
        };
        remarks.extend((!remarks.contains(&remark)).then_some(remark));
    }
    lines.extend(remarks);
    lines.push(format!("Wrote {file}: {}.", report.verdict));
    lines.push("To correct a guess, run this again with --force --set KEY=VALUE, or edit the file. `menagerie view` shows it.\n".to_owned());
    lines.join("\n")
}
