//! Generates the JSON Schema that editors use for completion and hints.

use serde_json::{Value, json};

use crate::MonsterDefinition;

/// Describes a file as written, so it allows `extends` and `include`, and lets inherited keys be left out.
pub fn json_schema() -> Value {
    let mut schema = schemars::schema_for!(MonsterDefinition).to_value();
    if let Some(types) = schema["$defs"].as_object_mut() {
        types.values_mut().for_each(allow_partial);
    }
    schema["required"] = json!(["format", "id"]);
    schema["properties"]["extends"] = json!({
        "description": "The monster that this one changes: an ID, or a path relative to this file. An ID means the \
                        file of that name beside this one, or else the bundled monster. Objects merge, lists whose \
                        items have IDs merge by ID, and other lists are replaced.",
        "type": "string",
    });
    schema["$defs"]["Body"]["properties"]["include"] = json!({
        "description": "Shared files laid under this body, such as \"parts/bones\".",
        "type": "array",
        "items": { "type": "string" },
    });
    schema
}

/// Makes all of a type's keys but `id` optional, since a file may inherit them, and allows `remove` beside an `id`.
fn allow_partial(schema: &mut Value) {
    let Some(object) = schema.as_object_mut() else { return };
    let required = object.shift_remove("required");
    if schema.pointer("/properties/id").is_none() {
        return;
    }
    if required.is_some_and(|keys| keys.as_array().is_some_and(|keys| keys.contains(&json!("id")))) {
        schema["required"] = json!(["id"]);
    }
    schema["properties"]["remove"] =
        json!({ "description": "Drops the inherited item with this ID.", "type": "boolean" });
}
