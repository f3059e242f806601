//! Rewords serde's messages for someone who writes JSON and not Rust.

use crate::Unknown;
use crate::tree::{KeyPath, Segment};

const PLAIN_WORDS: [(&str, &str); 11] = [
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("invalid length ", "found a list of "),
    ("floating point ", "the number "),
    ("found sequence", "found a list"),
    ("found map", "found an object"),
    ("expected u32", "expected a whole number, 0 or more"),
    ("expected i32", "expected a whole number"),
    ("expected f32", "expected a number"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected a list"),
];

pub fn explain(message: &str, path: &KeyPath) -> String {
    // Serde quotes the wrong name and then each valid one in backticks.
    let mut names = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown field") {
        let key = names.next().unwrap_or_default();
        return refusal(key, path).map_or_else(|| Unknown::new("key", key, names).to_string(), str::to_owned);
    }
    if message.starts_with("unknown variant") {
        return Unknown::new("value", names.next().unwrap_or_default(), names).to_string();
    }
    if message.starts_with("missing field") {
        return format!("the key {:?} is missing", names.next().unwrap_or_default());
    }
    let message = match message.split_once("expected struct ").or_else(|| message.split_once("expected a map")) {
        Some((found, _)) => format!("{found}expected an object"),
        None => message.replace("expected string or map", "expected a name in quotes"),
    };
    PLAIN_WORDS.iter().fold(message, |text, (theirs, ours)| text.replace(theirs, ours))
}

/// Keys that are left out of the format on purpose get the reason, not a spelling suggestion.
fn refusal(key: &str, path: &KeyPath) -> Option<&'static str> {
    let inside = |name: &str| path.0.iter().rev().skip(1).any(|s| matches!(s, Segment::Key(key) if key == name));
    let sets_window = ["start", "end", "override", "input"].iter().any(|word| key.contains(word));
    match key {
        "remove" => Some("there is no inherited item with this ID to remove"),
        "attack" if inside("colliders") => Some("the attack layer is made of each attack's \"contact\"; set it there"),
        "startup_ms" | "active_ms" | "recovery_ms" if inside("steps") => {
            Some("a step never copies an attack's timing; change the attack, or use \"recovery_extra_ms\"")
        }
        _ if inside("qte") && sets_window => Some(
            "an attack has one qte, centred on the contact, so that ring and result cannot disagree; \
             only parry_window_ms and dodge_window_ms can be set",
        ),
        _ => None,
    }
}
