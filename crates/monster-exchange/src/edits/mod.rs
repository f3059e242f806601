//! Keeps a user's hand edits of a draft's text: reads the guesses back from it, and merges the next draft into it.

mod places;
mod text;

use serde_json::Value;
pub(crate) use text::parse;

use crate::{Draft, Guess};

impl Draft {
    /// Returns its guesses, each with the value that the `edited` text gives it. Text that is not JSON changes none.
    pub fn guesses_in(&self, edited: &str) -> Vec<Guess> {
        let mut guesses = self.guesses.clone();
        let (Some(drafted), Some(edited)) = (text::parse(&self.text), text::parse(edited)) else { return guesses };
        for guess in &mut guesses {
            let stated = places::read_guess(self, &guess.key, &edited);
            if stated != places::read_guess(self, &guess.key, &drafted) {
                guess.value = stated;
                guess.is_corrected = true;
                guess.why = "as you have it in Source".to_owned();
            }
        }
        guesses
    }

    /// Merges this draft into a text that the user has `edited` by hand, starting from the text of an `earlier` draft.
    ///
    /// The result takes each value in which this draft differs from the earlier one. It keeps the user's comments, and
    /// each value that the user changed, except those of the guesses whose keys are in `corrected`. Returns `None` if
    /// `edited` is not JSON.
    pub fn keeping(&self, earlier: &str, edited: &str, corrected: &[String]) -> Option<String> {
        if edited == earlier {
            return Some(self.text.clone());
        }
        let new = text::parse(&self.text)?;
        let base = text::parse(earlier)?;
        let mut own = text::parse(edited)?;
        // Undoing the user's edit of a corrected guess lets the new draft's value win there.
        for place in corrected.iter().flat_map(|key| places::of_guess(self, key)) {
            places::set(&mut own, &place, places::get(&base, &place).clone());
        }
        text::rewrite(edited, &merge(&new, &base, &own))
    }
}

/// Merges three ways: `new` and the user's `own` both grew from `base`, and the user wins where both have changed.
/// Null stands for a value that is absent.
fn merge(new: &Value, base: &Value, own: &Value) -> Value {
    if own == base {
        return new.clone();
    }
    if new == base {
        return own.clone();
    }
    match (new, own) {
        (Value::Object(new_members), Value::Object(own_members)) => {
            let added_keys = new_members.keys().filter(|key| !own_members.contains_key(*key));
            let keys = own_members.keys().chain(added_keys);
            let members = keys.map(|key| (key.clone(), merge(&new[key], &base[key], &own[key])));
            Value::Object(members.filter(|(_, member)| !member.is_null()).collect())
        }
        // A list whose items all have IDs is merged by ID, and any other by position.
        (Value::Array(new_items), Value::Array(own_items))
            if new_items.iter().chain(own_items).all(|item| item["id"].is_string()) =>
        {
            let added_items = new_items.iter().filter(|item| counterpart(own, item).is_null());
            let items = own_items.iter().chain(added_items);
            let merged =
                items.map(|item| merge(counterpart(new, item), counterpart(base, item), counterpart(own, item)));
            merged.filter(|item| !item.is_null()).collect()
        }
        (Value::Array(new_items), Value::Array(own_items)) if new_items.len() == own_items.len() => {
            (0..new_items.len()).map(|index| merge(&new[index], &base[index], &own[index])).collect()
        }
        _ => own.clone(),
    }
}

/// Returns the item of `list` that has the same `id` as `item`, or null.
fn counterpart<'a>(list: &'a Value, item: &Value) -> &'a Value {
    let mut candidates = list.as_array().into_iter().flatten();
    candidates.find(|candidate| candidate["id"] == item["id"]).unwrap_or(&Value::Null)
}
