//! Where each guess stands in a draft's file, and its value as read from there.

use serde_json::Value;

use crate::Draft;

/// Keys and list positions from the top of the file. In a list, a step that is no number is an item's `id`.
type Place = Vec<String>;

/// The places whose values, in this order, are the guess's own.
pub fn of(draft: &Draft, key: &str) -> Vec<Place> {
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
            let index = position(draft, key, |guess| guess.starts_with("hurt."));
            return vec![place("colliders/hurt/*", &index)];
        }
        "attack" => {
            let (slot, part) = name.split_once('.').unwrap_or((name, ""));
            let index = position(draft, &format!("attack.{slot}.timing"), |guess| guess.ends_with(".timing"));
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

/// How many filled guesses of its sort come before this one.
fn position(draft: &Draft, key: &str, is_of_sort: fn(&str) -> bool) -> String {
    let before = draft.guesses.iter().take_while(|guess| guess.key != key);
    before.filter(|guess| is_of_sort(&guess.key) && guess.value != "none").count().to_string()
}

/// The guess's value in `file`, written as a correction would be.
pub fn value(draft: &Draft, key: &str, file: &Value) -> String {
    let values: Vec<&Value> = of(draft, key).iter().map(|place| get(file, place)).collect();
    let Some(&first) = values.first() else { return String::new() };
    let (topic, name) = key.split_once('.').unwrap_or((key, ""));
    match topic {
        "mesh" if first.as_array().is_some_and(|hidden| hidden.contains(&name.into())) => "hidden".to_owned(),
        "mesh" => "shown".to_owned(),
        "state" | "attack" if first.is_null() && !name.contains('.') => "generated".to_owned(),
        "joint" | "hurt" | "hovering" if first.is_null() => "none".to_owned(),
        "hovering" => words(first).join(", "),
        "hurt" => ["shape", "offset", "axis", "size", "radius"].map(|key| words(&first[key])).concat().join(" "),
        "attack" if name.ends_with(".window") => window(draft, key, first),
        "attack" => values.iter().map(|value| words(value).pop().unwrap_or("0".into())).collect::<Vec<_>>().join(" "),
        _ => words(first).join(" "),
    }
}

/// The file has shares of the clip, and the guess milliseconds. The draft's own two give the clip's length.
fn window(draft: &Draft, key: &str, shares: &Value) -> String {
    let length_ms = || {
        let guess = draft.guesses.iter().find(|guess| guess.key == key)?;
        let end_ms: f64 = guess.value.rsplit([' ', ',']).next()?.parse().ok()?;
        Some(end_ms / get(&super::text::read(&draft.text)?, of(draft, key).first()?)[1].as_f64()?)
    };
    let in_ms = |share: &Value| (share.as_f64().unwrap_or(0.0) * length_ms().unwrap_or(0.0)).round();
    format!("{} {}", in_ms(&shares[0]), in_ms(&shares[1]))
}

fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()).into_iter().collect(),
        other => vec![other.to_string()],
    }
}

/// Null if the list has none.
pub fn with_id<'a>(list: &'a Value, id: Option<&str>) -> &'a Value {
    let mut items = list.as_array().into_iter().flatten();
    items.find(|item| item["id"].as_str() == id).unwrap_or(&Value::Null)
}

/// Null if the file has nothing there.
pub fn get<'a>(file: &'a Value, place: &[String]) -> &'a Value {
    place.iter().fold(file, |value, step| match value {
        Value::Array(items) => index_in(items, step).map_or(&Value::Null, |index| &items[index]),
        _ => &value[step],
    })
}

/// Does nothing if the way there is missing.
pub fn put(file: &mut Value, place: &[String], new: Value) {
    let Some((step, rest)) = place.split_first() else { return *file = new };
    match file {
        Value::Array(items) => {
            if let Some(index) = index_in(items, step) {
                put(&mut items[index], rest, new);
            }
            items.retain(|item| !item.is_null());
        }
        Value::Object(members) => {
            put(members.entry(step).or_insert(Value::Null), rest, new);
            members.retain(|_, member| !member.is_null() && member.as_object().is_none_or(|inner| !inner.is_empty()));
        }
        _ => {}
    }
}

fn index_in(items: &[Value], step: &str) -> Option<usize> {
    let by_id = || items.iter().position(|item| item["id"] == step);
    step.parse().ok().filter(|&index| index < items.len()).or_else(by_id)
}
