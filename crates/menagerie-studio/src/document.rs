//! A file's text while a gesture changes it, beside the JSON that the text resolves to.

use glam::Vec3;
use monster_definition::{KeyPath, Segment, edit, load_data};
use serde_json::{Value, json};

use crate::Refusal;

const NOT_THERE: &str = "that is no longer in the file";

pub struct Document {
    pub text: String,
    resolved: Value,
}

/// Rounds a number for a file, to three decimals.
pub fn number(value: f32) -> Value {
    // Adding 0 turns "-0" into "0".
    json!((f64::from(value) * 1000.0).round() / 1000.0 + 0.0)
}

pub fn point(value: Vec3) -> Value {
    value.to_array().map(number).into()
}

impl Document {
    pub fn new(text: &str, resolved: Value) -> Self {
        Self { text: text.to_owned(), resolved }
    }

    /// Gives the resolved value at a path, or null.
    pub fn get(&self, path: &KeyPath) -> &Value {
        edit::value_at(&self.resolved, path)
    }

    pub fn items(&self, list: &KeyPath) -> &[Value] {
        self.get(list).as_array().map_or(&[], Vec::as_slice)
    }

    /// Gives the path of the item that has this ID.
    pub fn find(&self, list: &KeyPath, id: &str) -> Option<KeyPath> {
        Some(list.index(self.items(list).iter().position(|item| item["id"] == id)?))
    }

    /// Gives what the text itself says, with nothing inherited.
    pub fn written(&self) -> Value {
        load_data("", self.text.as_bytes()).map(|(value, _)| value).unwrap_or_default()
    }

    /// Gives `stem`, or that with a number, so that no item of the list has it and the text removes none that had it.
    pub fn unused_id(&self, list: &KeyPath, stem: &str) -> String {
        let stem = stem[..stem.floor_char_boundary(48)].trim_end_matches('-');
        let written = self.written();
        let own_items = edit::value_at(&written, list).as_array().map_or(&[][..], Vec::as_slice);
        let is_free = |id: &String| self.items(list).iter().chain(own_items).all(|item| item["id"] != **id);
        let mut ids = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
        ids.find(is_free).expect("the numbers do not run out")
    }

    /// Sets a value. An object is merged with any that is inherited, so a gesture sets the members that it changes.
    pub fn set(&mut self, path: &KeyPath, value: Value) -> Result<(), Refusal> {
        if !is_same(self.get(path), &value) {
            self.text = edit::set_in(&self.text, &self.resolved, path, value.clone()).ok_or(NOT_THERE)?;
            *self.place(path)? = value;
        }
        Ok(())
    }

    pub fn insert(&mut self, list: &KeyPath, index: usize, item: Value) -> Result<(), Refusal> {
        self.text = edit::insert(&self.text, &self.resolved, list, index, item.clone()).ok_or(NOT_THERE)?;
        let mut items = self.items(list).to_vec();
        items.insert(if item["id"].is_string() { items.len() } else { index.min(items.len()) }, item);
        *self.place(list)? = items.into();
        Ok(())
    }

    /// Puts an item last in its list, and gives its path.
    pub fn push(&mut self, list: &KeyPath, item: Value) -> Result<KeyPath, Refusal> {
        let index = self.items(list).len();
        self.insert(list, index, item)?;
        Ok(list.index(index))
    }

    /// Takes out what the text has at a path. What it overrode then shows again.
    pub fn remove(&mut self, path: &KeyPath) -> Result<(), Refusal> {
        self.text = edit::remove(&self.text, &self.resolved, path).ok_or(NOT_THERE)?;
        let (last, to_owner) = path.0.split_last().ok_or(NOT_THERE)?;
        let owner = KeyPath(to_owner.to_vec());
        match (self.place(&owner)?, last) {
            (Value::Array(items), &Segment::Index(index)) => _ = items.remove(index),
            (Value::Object(members), Segment::Key(key)) => _ = members.shift_remove(key),
            _ => {}
        }
        // An empty list would replace all that is inherited.
        let written = self.written();
        if edit::value_at(&written, &owner).as_array().is_some_and(Vec::is_empty) && !self.items(&owner).is_empty() {
            self.text = edit::remove(&self.text, &written, &owner).ok_or(NOT_THERE)?;
        }
        Ok(())
    }

    /// Drops a key, even if it is inherited.
    pub fn forget(&mut self, path: &KeyPath) -> Result<(), Refusal> {
        let written = self.written();
        let may_be_inherited = !written["extends"].is_null() || !written["body"]["include"].is_null();
        if may_be_inherited { self.set(path, Value::Null) } else { self.remove(path) }
    }

    fn place(&mut self, path: &KeyPath) -> Result<&mut Value, Refusal> {
        let mut at = &mut self.resolved;
        for segment in &path.0 {
            at = match segment {
                Segment::Key(key) if at.is_object() || at.is_null() => &mut at[key],
                Segment::Key(_) => return Err(NOT_THERE.into()),
                Segment::Index(index) => at.get_mut(index).ok_or(NOT_THERE)?,
            };
        }
        Ok(at)
    }
}

/// Compares two values as a file means them, in which 1 and 1.0 are one number.
fn is_same(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Number(first), Value::Number(second)) => first.as_f64() == second.as_f64(),
        (Value::Array(first), Value::Array(second)) => {
            first.len() == second.len() && first.iter().zip(second).all(|(first, second)| is_same(first, second))
        }
        _ => first == second,
    }
}
