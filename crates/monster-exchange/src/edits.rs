//! Carries what a user has changed by hand from one draft to the next.

use monster_definition::readable_json;
use serde_json::Value;

use crate::Draft;

impl Draft {
    /// Its text, with each value in which `edited` differs from the `earlier` draft's text, unless this draft has changed
    /// that value too. `None` if `edited` is not plain JSON.
    pub fn keeping(&self, earlier: &str, edited: &str) -> Option<String> {
        let [new, old, own] = [&self.text, earlier, edited].map(|it| serde_json::from_str::<Value>(it).ok());
        Some(readable_json(&merged(&new?, &old?, &own?)))
    }
}

fn merged(new: &Value, old: &Value, own: &Value) -> Value {
    match (new, own) {
        _ if own == old => new.clone(),
        _ if new == old => own.clone(),
        (Value::Object(members), Value::Object(own_members)) => {
            let keys = members.keys().chain(own_members.keys().filter(|it| !members.contains_key(*it)));
            let all = keys.map(|key| (key.clone(), merged(&new[key], &old[key], &own[key])));
            Value::Object(all.filter(|it| !it.1.is_null()).collect())
        }
        (Value::Array(items), Value::Array(own_items)) if items.len() == own_items.len() => {
            (0..items.len()).map(|it| merged(&new[it], &old[it], &own[it])).collect()
        }
        _ => new.clone(),
    }
}
