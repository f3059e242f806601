//! `menagerie new`.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;

use monster_definition::{MonsterId, json_schema, readable_json};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::input::Input;

const INHERITS: &str = "Whatever you delete from it is still inherited. To drop an attack, write { \"id\": \"NAME\", \"remove\": true }.\n";
const SCHEMA_FILE: &str = "monster.schema.json";
/// What an author changes first. The rest is inherited.
const LAID_OUT: [&str; 4] = ["stats", "affinities", "attacks", "movesets"];

pub fn run(id: &MonsterId, from: &Input, full: bool, output: Option<&Path>, json: bool) -> Result<String, Failure> {
    let text = readable_json(&starting_file(id, from, full));
    let Some(path) = output else {
        if std::io::stdout().is_terminal() {
            eprintln!("Add -o {id}.json to save this, with the schema beside it.");
        }
        return Ok(text);
    };
    create(path, &text)?;
    let schema = path.with_file_name(SCHEMA_FILE);
    if !schema.exists() {
        create(&schema, &readable_json(&json_schema()))?;
    }
    let (path, note) = (path.display().to_string(), if from.is_bundled && !full { INHERITS } else { "" });
    Ok(match json {
        true => readable_json(&json!({ "id": id, "file": path })),
        false => format!(
            "Wrote {path}. Edit it while `menagerie view` shows it, and let `menagerie check` judge it.\n{note}"
        ),
    })
}

/// A file is always copied whole: the new one could be saved anywhere, so no path to it would be safe.
fn starting_file(id: &MonsterId, from: &Input, full: bool) -> Value {
    let mut parent = from.loaded.definition.clone();
    parent.tags.retain(|tag| tag != "featured");
    let whole = parent.to_value();
    let header = json!({ "$schema": format!("./{SCHEMA_FILE}"), "format": parent.format, "id": id, "name": title(id) });
    let mut file: Map<String, Value> = header.as_object().cloned().unwrap_or_default();
    if from.is_bundled && !full {
        file.insert("extends".to_owned(), json!(parent.id));
        file.insert("tags".to_owned(), json!(parent.tags));
        file.extend(LAID_OUT.map(|key| (key.to_owned(), whole[key].clone())));
        file.insert("body".to_owned(), json!({ "materials": whole["body"]["materials"] }));
    } else {
        for (key, value) in whole.as_object().into_iter().flatten() {
            file.entry(key).or_insert_with(|| value.clone());
        }
    }
    Value::Object(file)
}

fn title(id: &MonsterId) -> String {
    let words: Vec<String> = id.as_str().split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    words.join(" ")
}

fn create(path: &Path, text: &str) -> Result<(), Failure> {
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::Usage(format!("{} exists already, and was left as it is", path.display())),
        _ => Failure::File { path: path.display().to_string(), error },
    })
}
