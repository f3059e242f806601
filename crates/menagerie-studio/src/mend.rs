//! Gives the gesture that mends a finding, where there is only one that an author would want.

use monster_audit::{Code, Finding, Unit};
use monster_definition::{KeyPath, MonsterDefinition};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mend {
    /// The words of its button.
    pub label: String,
    /// A [`Gesture`](crate::Gesture), as JSON.
    pub gesture: String,
}

pub fn mend_for(finding: &Finding, monster: &MonsterDefinition) -> Option<Mend> {
    let mend = |label: &str, gesture: Value| Some(Mend { label: label.to_owned(), gesture: gesture.to_string() });
    let measure = finding.measure.filter(|_| finding.exception.is_none())?;
    // A subject is a path with IDs in the place of indices, such as `attacks.rake.startup_ms`.
    let words: Vec<&str> = finding.subject.split(['.', ' ']).collect();
    let attack = monster.attacks.iter().enumerate().find(|(_, attack)| words.get(1) == Some(&attack.id.as_str()));
    let set_to_limit = |owner: KeyPath, key: &str| {
        let limit_ms = measure.limit as u32;
        mend(&format!("Set {key} to {limit_ms}"), json!({ "do": "set", "path": owner.key(key), "value": limit_ms }))
    };
    match (finding.code, measure.unit, attack) {
        (Code::StrikeMissesVolume, _, Some((_, attack))) => mend(
            "Fit the contact to its socket",
            json!({ "do": "fit-contact", "attack": attack.id, "socket": attack.contact.socket }),
        ),
        (Code::UnreachableAttack, Unit::Movesets, Some((_, attack))) => {
            mend("Add a moveset that plays it", json!({ "do": "add-moveset", "attack": attack.id }))
        }
        (Code::UnreachableAttack, _, Some((_, attack))) => {
            mend("Fit its range", json!({ "do": "fit-range", "attack": attack.id }))
        }
        (Code::WeakTelegraph, Unit::Milliseconds, Some((index, _))) => {
            set_to_limit(KeyPath::root("attacks").index(index), "startup_ms")
        }
        (Code::UnseenBlow | Code::LingeringContact, Unit::Milliseconds, Some((index, _))) => {
            set_to_limit(KeyPath::root("attacks").index(index), "active_ms")
        }
        (Code::WeakStagger, Unit::Milliseconds, _) => set_to_limit(KeyPath::root("reactions"), "stagger_ms"),
        (Code::WeakDeath, Unit::Milliseconds, _) => set_to_limit(KeyPath::root("reactions"), "defeat_ms"),
        (Code::ColliderCoverage, ..) if words.get(1) == Some(&"hurt") => {
            mend("Fit the hurt volumes", json!({ "do": "fit-hurt" }))
        }
        (Code::WrongHeight, ..) => mend("Fit the height", json!({ "do": "fit-height" })),
        _ => None,
    }
}
