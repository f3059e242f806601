//! A draft's text after its user has changed it by hand: what the guesses now are, and the changes in the next draft.

mod places;
mod text;

use serde_json::Value;

use crate::{Draft, Guess};

impl Draft {
    /// Its guesses, each with the value that the `edited` text gives it. Text that is not JSON changes none.
    pub fn guesses_in(&self, edited: &str) -> Vec<Guess> {
        let mut guesses = self.guesses.clone();
        let Some((drafted, own)) = text::read(&self.text).zip(text::read(edited)) else { return guesses };
        for guess in &mut guesses {
            let stated = places::value(self, &guess.key, &own);
            if stated != places::value(self, &guess.key, &drafted) {
                guess.value = stated;
                guess.is_corrected = true;
                guess.why = "as you have it in Source".to_owned();
            }
        }
        guesses
    }

    /// The `edited` text, with all in which this draft differs from the `earlier` one. Comments stay. So does each value
    /// that was changed by hand, except those of the guesses that were just `corrected`. `None` if `edited` is not JSON.
    pub fn keeping(&self, earlier: &str, edited: &str, corrected: &[String]) -> Option<String> {
        if edited == earlier {
            return Some(self.text.clone());
        }
        let (new, old, mut own) = (text::read(&self.text)?, text::read(earlier)?, text::read(edited)?);
        for place in corrected.iter().flat_map(|key| places::of(self, key)) {
            places::put(&mut own, &place, places::get(&old, &place).clone());
        }
        text::rewritten(edited, &merged(&new, &old, &own))
    }
}

fn merged(new: &Value, old: &Value, own: &Value) -> Value {
    match (new, own) {
        _ if own == old => new.clone(),
        _ if new == old => own.clone(),
        (Value::Object(members), Value::Object(own_members)) => {
            let keys = own_members.keys().chain(members.keys().filter(|key| !own_members.contains_key(*key)));
            let all = keys.map(|key| (key.clone(), merged(&new[key], &old[key], &own[key])));
            Value::Object(all.filter(|(_, member)| !member.is_null()).collect())
        }
        (Value::Array(items), Value::Array(own_items))
            if items.iter().chain(own_items).all(|item| id(item).is_some()) =>
        {
            let added = items.iter().filter(|item| places::with_id(own, id(item)).is_null());
            let merge = |item: &Value| {
                let [new, old, own] = [new, old, own].map(|list| places::with_id(list, id(item)));
                merged(new, old, own)
            };
            own_items.iter().chain(added).map(merge).filter(|item| !item.is_null()).collect()
        }
        (Value::Array(items), Value::Array(own_items)) if items.len() == own_items.len() => {
            (0..items.len()).map(|index| merged(&new[index], &old[index], &own[index])).collect()
        }
        _ => own.clone(),
    }
}

fn id(item: &Value) -> Option<&str> {
    item["id"].as_str()
}
