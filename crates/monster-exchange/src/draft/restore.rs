//! Gives one of our own exports back the definition that it carries, with nothing guessed.

use monster_definition::{Library, load_data};
use monster_gltf::Import;
use serde_json::Value;

use super::guess::{Confidence, Group, Guesser, Topic};
use super::{DraftError, Request};

/// The key of the guess that says whether the carried definition is used.
const KEY: &str = "definition";
const CHOICES: [&str; 2] = ["kept", "guessed"];
/// These corrections leave the carried definition in use. Any other is about a guess, and so asks for guessing.
const CREDIT_KEYS: [&str; 2] = ["license", "provenance"];
const LOST: &str = "This looks like an export of Menagerie's that has lost its definition, so all of it is guessed. In Blender's \
                    exporter, tick Custom Properties under Include; or give the first export to `menagerie import --like`.";

/// Gives the file of the monster that the model was exported from, if it carries that and the user wants it.
pub fn carried_file(request: Request<'_>, guesser: &mut Guesser<'_>) -> Result<Option<Value>, DraftError> {
    let Some(text) = &request.import.definition else {
        if looks_exported(request.import) {
            guesser.notes.push(LOST.to_owned());
        }
        return Ok(None);
    };
    let corrects_a_guess = request.corrections.keys().any(|key| key != KEY && !CREDIT_KEYS.contains(&key.as_str()));
    let topic = Topic::new(Group::Credit, KEY).why("the model is an export, and carries its monster's definition");
    let choices = CHOICES.map(str::to_owned);
    if guesser.choice(topic.confidence(Confidence::Sure), usize::from(corrects_a_guess), &choices)? != 0 {
        return Ok(None);
    }
    let unfit = |cause: String| DraftError::Unfit(format!("the definition that it carries cannot be read: {cause}"));
    let (mut file, _): (Value, _) =
        load_data("its extras", text.as_bytes()).map_err(|error| unfit(error.to_string()))?;
    if !file["asset"].is_object() || !file["body"].is_object() {
        return Err(unfit("it lacks an asset or a body".to_owned()));
    }
    file["asset"]["source"] = request.source.into();
    for key in CREDIT_KEYS {
        let credit = guesser.text(
            Topic::new(Group::Credit, key).confidence(Confidence::Sure),
            file["asset"][key].as_str().unwrap_or_default(),
        );
        file["asset"][key] = if credit.is_empty() { Value::Null } else { credit.into() };
    }
    rename_clips(&mut file["body"], request.import);
    let mut whole = serde_json::json!({ "format": monster_definition::FORMAT_VERSION });
    whole.as_object_mut().expect("it is an object").extend(file.as_object().cloned().into_iter().flatten());
    // Loading and writing it leaves out the keys that say nothing.
    let loaded = monster_definition::load("its extras", whole.to_string().as_bytes(), &Library::EMPTY);
    Ok(Some(loaded.map_err(|error| unfit(error.to_string()))?.definition.to_value()))
}

/// An export with no movesets never had a definition to lose.
fn looks_exported(import: &Import) -> bool {
    let model = &import.model;
    model.nodes.iter().any(|node| node.name == "socket-target")
        && model.clips.iter().any(|clip| clip.name.starts_with("moveset."))
}

/// Follows the names that other programs give clips: `state.idle_Armature`, or `state.idle-loop`.
fn rename_clips(value: &mut Value, import: &Import) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_clips(item, import)),
        Value::Object(members) => {
            if let Some(Value::String(wanted)) = members.get_mut("clip") {
                let names = import.model.clips.iter().map(|clip| clip.name.as_str());
                let is_it = |name: &&str| {
                    name.split('_')
                        .next()
                        .is_some_and(|stem| stem == wanted || stem.strip_suffix("-loop") == Some(wanted))
                };
                if let Some(name) = names.filter(is_it).min_by_key(|name| name.len()) {
                    name.clone_into(wanted);
                }
            }
            members.values_mut().for_each(|member| rename_clips(member, import));
        }
        _ => {}
    }
}
