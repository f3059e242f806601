//! What the format leaves out on purpose, or lacks. These get the reason, not a spelling suggestion.

use serde_json::Value;

use crate::{Breach, Unknown};

const POSE_DERIVED: &str = "damage cannot be tied to a clip, an animation event or a mesh; \
                            an attack's milliseconds and its contact shape decide when and where it lands";

pub type Refusal = (String, Option<Breach>);

/// For an unknown key. The object is known by the keys that it does have.
pub fn of_key(key: &str, valid: &[&str]) -> Option<Refusal> {
    let has_word = |words: &[&str]| words.iter().any(|word| key.contains(word));
    let is_combat = ["posture_damage", "projectile", "stances"].iter().any(|it| valid.contains(it));
    let is_motion = ["clip_range", "ease", "startup"].iter().any(|it| valid.contains(it));
    let names_pose = has_word(&["clip", "anim", "event", "frame", "mesh", "bone", "joint", "pose", "notify"]);
    if (is_combat && names_pose && !is_typo(key, valid))
        || (is_motion && has_word(&["damage", "hit", "event", "contact"]))
    {
        return Some((POSE_DERIVED.to_owned(), Some(Breach::PoseDerivedDamage)));
    }
    let reason = match key {
        "remove" => "there is no inherited item with this ID to remove",
        "attack" if valid.contains(&"hurt") => "the attack layer is made of each attack's \"contact\"; set it there",
        "startup_ms" | "active_ms" | "recovery_ms" if valid.contains(&"intent") => {
            "a step never copies an attack's timing; change the attack, or use \"recovery_extra_ms\""
        }
        _ if valid.contains(&"parry_window_ms") && has_word(&["start", "end", "override", "input"]) => {
            "an attack has one qte, centred on the contact, so that ring and result cannot disagree; \
             only parry_window_ms and dodge_window_ms can be set"
        }
        _ => return None,
    };
    Some((reason.to_owned(), None))
}

/// For a word that is not in the set that the type `set` holds.
pub fn of_word(set: &str, word: &str, valid: &[&str]) -> Option<Refusal> {
    let what = match set {
        "ContactShape" => "contact shape",
        "ColliderShape" => "collider shape",
        "ShapeKind" => "body shape",
        "BehaviorKind" => "behaviour",
        _ => return None,
    };
    if word.is_empty() || is_typo(word, valid) {
        return None;
    }
    let synonyms = [("sphere", "ball"), ("capsule", "tube"), ("cylinder", "tube"), ("ball", "sphere")];
    if let Some((_, ours)) = synonyms.iter().find(|(theirs, ours)| *theirs == word && valid.contains(ours)) {
        return Some((format!("as a {what}, a {word} is called {ours:?}"), None));
    }
    if what.starts_with("co") && ["mesh", "clip", "anim", "skin"].iter().any(|it| word.contains(it)) {
        return Some((POSE_DERIVED.to_owned(), Some(Breach::PoseDerivedDamage)));
    }
    Some((Unknown::new(what, word, valid).to_string(), Some(Breach::Capability)))
}

pub fn is_typo(word: &str, valid: &[&str]) -> bool {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    valid.iter().any(|it| strsim::damerau_levenshtein(&word, it) <= 1 + it.len() / 7)
}

/// For the value of a key that ends in `_ms`.
pub fn of_duration(value: &Value) -> Option<String> {
    let (number, unit) = match value {
        Value::Number(number) if number.is_f64() => (number.as_f64()?, ""),
        Value::String(text) => {
            let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ');
            (digits.parse().ok()?, text[digits.len()..].trim())
        }
        _ => return None,
    };
    let in_seconds = unit.starts_with('s') || (unit.is_empty() && number.fract() != 0.0 && number < 60.0);
    (in_seconds && number > 0.0 && number < 1e6).then(|| {
        format!("{value} looks like seconds, but durations are whole milliseconds: write {:.0}", number * 1000.0)
    })
}
