//! `menagerie new` makes a starting file for a monster, which extends a bundled one or copies any other.

use std::path::{Path, PathBuf};

use monster_definition::{MonsterDefinition, MonsterId, Source, json_schema};
use serde_json::{Map, Value, json};

use crate::batch::SCHEMA_FILE;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::{Input, open};
use crate::paths::{folder_of, relative_path};
use crate::print::{self, Stream, Text};
use crate::write::{Destination, Force};

const INHERITANCE_NOTE: &str =
    r#"Whatever you delete from it is still inherited. To drop an attack, write { "id": "NAME", "remove": true }."#;
/// The keys that an author changes first, which an extending file restates in full. The rest is inherited.
const LAID_OUT: [&str; 4] = ["stats", "affinities", "attacks", "movesets"];

#[derive(clap::Args)]
pub struct Options {
    /// Lower-case letters and digits, joined by hyphens
    id: MonsterId,
    /// The bundled ID or file to start from
    #[arg(long, value_name = "MONSTER")]
    from: String,
    /// Copy all of it, body included, instead of extending it
    #[arg(long)]
    full: bool,
    /// Write to this new file, with the JSON Schema beside it; "-" is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// How the new file gets the values of the monster that it starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Extend,
    Copy,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let from = open(&options.from)?;
    let Some(path) = &options.output else { return Ok(unsaved(options, &from)) };
    if path.ends_with(SCHEMA_FILE) || monster_gltf::is_model(&path.to_string_lossy(), &[]) {
        let id = &options.id;
        return Err(Failure::Usage(format!("{}: -o names the monster's file, such as {id}.json", path.display())));
    }
    let destination = Destination::claim(path, options.force, None)?;
    if destination.is_a_stream() {
        destination.write(unsaved(options, &from).as_str().as_bytes())?;
        return Ok(Text::new());
    }
    let mut parent = from.loaded.definition.clone();
    let has_relative_model = parent.model_path().is_some_and(|model| Path::new(model).is_relative());
    if has_relative_model && let Some(model) = from.model_path() {
        parent.asset.source = Some(relative_path(path, Path::new(&model))?);
    }
    let start = choose_start(options, &from, path);
    // The schema goes first, so that a failure leaves no monster file in the way of another try. One that is there
    // already is the user's to keep.
    if let Ok(schema) = Destination::claim(&path.with_file_name(SCHEMA_FILE), Force::default(), None) {
        schema.write(Text::json(&json_schema()).as_str().as_bytes())?;
    }
    destination.write(starting_file(&options.id, parent, start).as_str().as_bytes())?;

    let path = path.display().to_string();
    if json {
        return Ok(Text::json(&json!({ "id": options.id, "file": path })));
    }
    let mut text =
        Text::of(format!("Wrote {path}. Edit it while `menagerie view` shows it, and let `menagerie check` judge it."));
    if start == Start::Extend {
        text.line(INHERITANCE_NOTE);
    }
    Ok(text)
}

/// The starting file for printing. Nothing says where it will be saved, so that is taken to be `ID.json` here.
fn unsaved(options: &Options, from: &Input) -> Text {
    let likely_path = format!("{}.json", options.id);
    if Stream::Output.is_terminal() {
        print::to_standard_error(&Text::of(format!("Add -o {likely_path} to save this, with the schema beside it.")));
    }
    let folder = folder_of(Path::new(&from.name));
    if from.model_path().is_some() && folder != Path::new(".") {
        let folder = folder.display();
        print::warning(format!("its model's path holds only in {folder}; to save it elsewhere, give -o FILE"));
    }
    let start = choose_start(options, from, Path::new(&likely_path));
    starting_file(&options.id, from.loaded.definition.clone(), start)
}

/// A file is always copied whole, since the new one could be moved and no path to the old one would be safe. So is a
/// bundled monster that has a namesake beside `path`, the new file.
fn choose_start(options: &Options, from: &Input, path: &Path) -> Start {
    if options.full || !from.is_bundled {
        return Start::Copy;
    }
    let id = from.id();
    let neighbours = ["json", "jsonc"].map(|ending| path.with_file_name(format!("{id}.{ending}")));
    let namesake = neighbours.iter().find(|file| *file != path && Disk::default().has(&file.to_string_lossy()));
    let Some(namesake) = namesake else { return Start::Extend };
    let namesake = namesake.display();
    print::warning(format!("the bundled {id} is copied whole, since \"extends\": \"{id}\" could mean {namesake}"));
    Start::Copy
}

fn starting_file(id: &MonsterId, mut parent: MonsterDefinition, start: Start) -> Text {
    parent.tags.retain(|tag| tag != "featured");
    let whole = parent.to_value();
    let header = json!({ "$schema": format!("./{SCHEMA_FILE}"), "format": parent.format, "id": id, "name": title(id) });
    let mut file: Map<String, Value> = header.as_object().cloned().unwrap_or_default();
    if start == Start::Extend {
        file.insert("extends".to_owned(), json!(parent.id));
        file.insert("tags".to_owned(), json!(parent.tags));
        file.extend(LAID_OUT.map(|key| (key.to_owned(), whole[key].clone())));
        file.insert("body".to_owned(), json!({ "materials": whole["body"]["materials"] }));
    } else {
        for (key, value) in whole.as_object().into_iter().flatten() {
            file.entry(key).or_insert_with(|| value.clone());
        }
    }
    Text::json(&Value::Object(file))
}

/// Turns "bog-ghoul" into "Bog Ghoul".
fn title(id: &MonsterId) -> String {
    let words: Vec<String> = id.as_str().split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    words.join(" ")
}
