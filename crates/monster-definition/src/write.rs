//! Writes a definition back out as text that a person can edit.

use serde::Deserialize;
use serde_json::Value;

use crate::{MonsterDefinition, tree};

/// The column before which a value must end to stay on one line.
const WIDTH: usize = 120;

impl MonsterDefinition {
    /// Writes every key on one line, for [`read_back`](Self::read_back).
    pub fn write_out(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Reads what [`write_out`](Self::write_out) wrote of a definition that was valid. It merges and checks nothing, so
    /// use [`load`] for any other text.
    ///
    /// [`load`]: crate::load
    pub fn read_back(text: &str) -> Result<Self, String> {
        let tree = tree::parse(text, 0).map_err(|error| error.message)?;
        Self::deserialize(&tree).map_err(|mismatch| mismatch.to_string())
    }

    /// The resolved definition as a JSON value, without the keys that say nothing.
    pub fn to_value(&self) -> Value {
        // By way of text, so that 0.1 stays 0.1 instead of widening to an f64's digits.
        let mut value: Value = serde_json::from_str(&self.write_out()).expect("serde_json reads what it wrote");
        prune(&mut value, &Value::is_null);
        if let Some(body) = value.get_mut("body") {
            prune(body, &|value| match value {
                Value::Bool(flag) => !flag,
                Value::Array(items) => items.is_empty(),
                Value::Object(members) => members.is_empty(),
                _ => false,
            });
        }
        value
    }

    /// The resolved definition as a file that loads to the same definition, with no library.
    pub fn to_json(&self) -> String {
        readable_json(&self.to_value())
    }
}

/// Removes, at any depth, each member of an object whose value says nothing.
fn prune(value: &mut Value, says_nothing: &dyn Fn(&Value) -> bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| prune(item, says_nothing)),
        Value::Object(members) => members.retain(|_, member| {
            prune(member, says_nothing);
            !says_nothing(member)
        }),
        _ => {}
    }
}

/// Indented JSON in which whatever fits on a line stays on one.
pub fn readable_json(value: &Value) -> String {
    let mut out = String::new();
    write(value, 0, 0, &mut out);
    out.push('\n');
    out
}

pub(crate) fn one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(members) if !members.is_empty() => {
            let members: Vec<String> = members.iter().map(|(key, value)| label(key) + &one_line(value)).collect();
            format!("{{ {} }}", members.join(", "))
        }
        _ => {
            let text = value.to_string();
            text.strip_suffix(".0").unwrap_or(&text).to_owned()
        }
    }
}

pub(crate) fn label(key: &str) -> String {
    format!("{}: ", Value::from(key))
}

/// Writes a value on one line if it fits after its indent and its key, and otherwise with a line for each child.
fn write(value: &Value, indent: usize, label_width: usize, out: &mut String) {
    let line = one_line(value);
    let fits = indent > 0 && indent + label_width + line.len() < WIDTH;
    let (open, close, children): (char, char, Vec<(String, &Value)>) = match value {
        Value::Array(items) if !fits && !items.is_empty() => {
            ('[', ']', items.iter().map(|item| (String::new(), item)).collect())
        }
        Value::Object(members) if !fits && !members.is_empty() => {
            ('{', '}', members.iter().map(|(key, member)| (label(key), member)).collect())
        }
        _ => return out.push_str(&line),
    };
    out.push(open);
    for (index, (label, child)) in children.iter().enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        out.push_str(&" ".repeat(indent + 2));
        out.push_str(label);
        write(child, indent + 2, label.len(), out);
    }
    out.push('\n');
    out.push_str(&" ".repeat(indent));
    out.push(close);
}
