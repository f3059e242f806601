//! Finds where each guess is written in a draft's file, and reads its value back from there.

use serde_json::Value;

use crate::Draft;

/// The keys and list positions that lead to a value from the top of the file. In a list, a step that is not a number
/// is an item's `id`.
type Place = Vec<String>;

/// Returns the places whose values, in this order, make up a guess.
pub fn of_guess(draft: &Draft, key: &str) -> Vec<Place> {
    // In a path, `*` stands for `name`.
    let place = |path: &str, name: &str| -> Place {
        path.split('/').map(|step| if step == "*" { name } else { step }.to_owned()).collect()
    };
    let (topic, name) = key.split_once('.').unwrap_or((key, ""));
    let paths: &[&str] = match topic {
        "id" => &["id"],
        "name" => &["name"],
        "license" => &["asset/license"],
        "provenance" => &["asset/provenance"],
        "scale" => &["asset/meters_per_unit"],
        "up" => &["body/model/up"],
        "clip" => &["body/model/clips/*/ms"],
        "yaw" => &["body/model/yaw"],
        "offset" => &["body/model/offset"],
        "speed" => &["stats/speed"],
        "radius" => &["locomotion/radius"],
        "hovering" => &["body/model/hovering"],
        "mesh" => &["body/model/hidden"],
        "state" => &["body/states/*/clip"],
        "joint" => &["body/model/joints/*"],
        "socket" => &["body/sockets/*/joint"],
        "hurt" => {
            let index = list_index(draft, key, |guess| guess.starts_with("hurt."));
            return vec![place("colliders/hurt/*", &index)];
        }
        "attack" => {
            let (slot, part) = name.split_once('.').unwrap_or((name, ""));
            let index = list_index(draft, &format!("attack.{slot}.timing"), |guess| guess.ends_with(".timing"));
            let paths: &[&str] = match part {
                "" if draft.guesses.iter().any(|guess| guess.key == key && guess.value == "none") => &[],
                "" => &["body/moves/*/active/clip"],
                "timing" => &["attacks/*/startup_ms", "attacks/*/active_ms", "attacks/*/recovery_ms"],
                "reach" => &["attacks/*/contact/radius", "attacks/*/lunge/active"],
                "window" => &["body/moves/*/active/clip_range"],
                _ => &[],
            };
            return paths.iter().map(|path| place(path, &index)).collect();
        }
        _ => &[],
    };
    paths.iter().map(|path| place(path, name)).collect()
}

/// Returns a guess's index in its list in the file: the number of earlier guesses of its kind that are not `none`.
fn list_index(draft: &Draft, key: &str, is_same_kind: fn(&str) -> bool) -> String {
    let before = draft.guesses.iter().take_while(|guess| guess.key != key);
    before.filter(|guess| is_same_kind(&guess.key) && guess.value != "none").count().to_string()
}

/// Returns a guess's value in `file`, written as a correction would be.
pub fn read_guess(draft: &Draft, key: &str, file: &Value) -> String {
    let values: Vec<&Value> = of_guess(draft, key).iter().map(|place| get(file, place)).collect();
    let Some(&first) = values.first() else { return String::new() };
    let (topic, name) = key.split_once('.').unwrap_or((key, ""));
    match topic {
        "mesh" if first.as_array().is_some_and(|hidden| hidden.contains(&name.into())) => "hidden".to_owned(),
        "mesh" => "shown".to_owned(),
        "state" | "attack" if first.is_null() && !name.contains('.') => "generated".to_owned(),
        "up" if first.is_null() => "+y".to_owned(),
        "joint" | "hurt" | "hovering" | "clip" if first.is_null() => "none".to_owned(),
        "hovering" => words(first).join(", "),
        "hurt" => ["shape", "offset", "axis", "size", "radius"].map(|key| words(&first[key])).concat().join(" "),
        "attack" if name.ends_with(".window") => window_in_ms(draft, key, first),
        "attack" => values.iter().map(|value| words(value).pop().unwrap_or("0".into())).collect::<Vec<_>>().join(" "),
        _ => words(first).join(" "),
    }
}

/// Turns the file's shares of a clip into the milliseconds of an `attack.N.window` guess.
fn window_in_ms(draft: &Draft, key: &str, shares: &Value) -> String {
    // The draft has the blow's end both in milliseconds and as a share, and the two give the clip's length.
    let length_ms = || {
        let guess = draft.guesses.iter().find(|guess| guess.key == key)?;
        let end_ms: f64 = guess.value.rsplit([' ', ',']).next()?.parse().ok()?;
        let drafted = super::text::parse(&draft.text)?;
        let end_share = get(&drafted, of_guess(draft, key).first()?)[1].as_f64()?;
        Some(end_ms / end_share)
    };
    let in_ms = |share: &Value| (share.as_f64().unwrap_or(0.0) * length_ms().unwrap_or(0.0)).round();
    format!("{} {}", in_ms(&shares[0]), in_ms(&shares[1]))
}

/// Returns each string and number in a value, as text.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()).into_iter().collect(),
        other => vec![other.to_string()],
    }
}

/// Returns the value at a place, or null if the file has nothing there.
pub fn get<'a>(file: &'a Value, place: &[String]) -> &'a Value {
    place.iter().fold(file, |value, step| match value {
        Value::Array(items) => index_in(items, step).map_or(&Value::Null, |index| &items[index]),
        _ => &value[step],
    })
}

/// Sets the value at a place, unless the way there is missing. Null removes the value, and any object left empty.
pub fn set(file: &mut Value, place: &[String], new: Value) {
    let Some((step, rest)) = place.split_first() else {
        *file = new;
        return;
    };
    match file {
        Value::Array(items) => {
            if let Some(index) = index_in(items, step) {
                set(&mut items[index], rest, new);
            }
            items.retain(|item| !item.is_null());
        }
        Value::Object(members) => {
            set(members.entry(step).or_insert(Value::Null), rest, new);
            members.retain(|_, member| !member.is_null() && member.as_object().is_none_or(|inner| !inner.is_empty()));
        }
        _ => {}
    }
}

fn index_in(items: &[Value], step: &str) -> Option<usize> {
    let by_id = || items.iter().position(|item| item["id"] == step);
    step.parse().ok().filter(|&index| index < items.len()).or_else(by_id)
}
