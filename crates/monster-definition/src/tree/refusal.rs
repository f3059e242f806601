//! Explains an unknown key or enum value for which a spelling suggestion would not help: a key that ties damage to an
//! animation, which the contract forbids, or a shape that the format lacks. It also spots seconds in a `_ms` key.

use serde_json::Value;

use crate::{Breach, Unknown};

const POSE_DERIVED: &str = "damage cannot be tied to a clip, an animation event or a mesh; \
                            an attack's milliseconds and its contact shape decide when and where it lands";

/// Why a key or a word is refused.
pub struct Refusal {
    pub message: String,
    /// The conformance code that `menagerie check` reports it under. With `None` the file is simply invalid.
    pub breach: Option<Breach>,
}

impl Refusal {
    fn pose_derived() -> Self {
        Self { message: POSE_DERIVED.to_owned(), breach: Some(Breach::PoseDerivedDamage) }
    }
}

/// The reason for refusing an unknown key, if it has one. The kind of object is told from its `valid` keys.
pub fn of_key(key: &str, valid: &[&str]) -> Option<Refusal> {
    let contains_any = |words: &[&str]| words.iter().any(|word| key.contains(word));
    // The markers are keys of an attack, its contact and the behaviour; and of a motion, a key frame and a move.
    let is_combat = ["posture_damage", "projectile", "stances"].iter().any(|marker| valid.contains(marker));
    let is_motion = ["clip_range", "ease", "startup"].iter().any(|marker| valid.contains(marker));
    let names_pose = contains_any(&["clip", "anim", "event", "frame", "mesh", "bone", "joint", "pose", "notify"]);
    if (is_combat && names_pose && !is_typo(key, valid))
        || (is_motion && contains_any(&["damage", "hit", "event", "contact"]))
    {
        return Some(Refusal::pose_derived());
    }
    let reason = match key {
        "remove" => "there is no inherited item with this ID to remove",
        "attack" if valid.contains(&"hurt") => "the attack layer is made of each attack's \"contact\"; set it there",
        "status" | "statuses" | "effects" if valid.contains(&"inflicts") => {
            "the statuses that a hit gives are listed in \"inflicts\", as in [\"poison\"]"
        }
        "count" | "fan" | "projectile" if valid.contains(&"contact") => "this key belongs in the attack's \"contact\"",
        "startup_ms" | "active_ms" | "recovery_ms" if valid.contains(&"intent") => {
            "a step never copies an attack's timing; change the attack, or use \"recovery_extra_ms\""
        }
        _ if valid.contains(&"parry_window_ms") && contains_any(&["start", "end", "override", "input"]) => {
            "an attack has one qte, centred on the contact, so that ring and result cannot disagree; \
             only parry_window_ms and dodge_window_ms can be set"
        }
        _ => return None,
    };
    Some(Refusal { message: reason.to_owned(), breach: None })
}

/// The reason for refusing a word that the enum named `set` lacks, if it has one.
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
    // A collider is a "sphere", and a body's shape is a "ball", so each word is a slip in the other place.
    let synonyms = [("sphere", "ball"), ("capsule", "tube"), ("cylinder", "tube"), ("ball", "sphere")];
    if let Some((_, ours)) = synonyms.iter().find(|(theirs, ours)| *theirs == word && valid.contains(ours)) {
        return Some(Refusal { message: format!("as a {what}, a {word} is called {ours:?}"), breach: None });
    }
    let is_collision_shape = matches!(set, "ContactShape" | "ColliderShape");
    if is_collision_shape && ["mesh", "clip", "anim", "skin"].iter().any(|part| word.contains(part)) {
        return Some(Refusal::pose_derived());
    }
    Some(Refusal { message: Unknown::new(what, word, valid).to_string(), breach: Some(Breach::Capability) })
}

/// Says whether a word is near a valid one: within one edit, and one more for each seven letters.
pub fn is_typo(word: &str, valid: &[&str]) -> bool {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    valid.iter().any(|name| strsim::damerau_levenshtein(&word, name) <= 1 + name.len() / 7)
}

/// The message for the value of a key that ends in `_ms`, if it looks like seconds.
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
