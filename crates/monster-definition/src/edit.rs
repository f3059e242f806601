//! Changes one value in a file's text, and leaves every other character as the author wrote it.

use jsonc_parser::ast::{Object, Value as Ast};
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};

use crate::write::one_line;
use crate::{KeyPath, MonsterDefinition, Segment, tree};

/// One step from a value in a file's text to a value inside it.
#[derive(Clone, Copy)]
enum Step<'a> {
    /// To an object's member.
    Key(&'a str),
    /// To the list's item with this ID, whose index in the file may differ from that in the resolved definition.
    WithId(&'a str),
    /// To an item of a list that has no IDs.
    Index(usize),
}

/// Returns `text` with `value` set at `path`. `text` must load as `monster`, and `path` is a path in that resolved
/// definition. An inherited value gets an override. `None` means that the text could not be changed.
pub fn set(text: &str, monster: &MonsterDefinition, path: &KeyPath, value: Value) -> Option<String> {
    let root = tree::syntax(text)?;
    let resolved = monster.to_value();
    let mut steps = Vec::new();
    let mut at = &resolved;
    for (depth, segment) in path.0.iter().enumerate() {
        match segment {
            Segment::Key(key) => {
                steps.push(Step::Key(key));
                at = &at[key];
            }
            Segment::Index(index) => {
                let (_, missing) = descend(&root, &steps);
                let is_list_written = missing.is_empty();
                match at[index]["id"].as_str() {
                    Some(id) => steps.push(Step::WithId(id)),
                    None if is_list_written => steps.push(Step::Index(*index)),
                    // Inherited items without IDs can only be replaced all together.
                    None => return put(text, &root, &steps, with_value_at(at.clone(), &path.0[depth..], value)?),
                }
                at = &at[index];
            }
        }
    }
    put(text, &root, &steps, value)
}

fn with_value_at(mut whole: Value, path: &[Segment], value: Value) -> Option<Value> {
    let place = path.iter().try_fold(&mut whole, |at, segment| match segment {
        Segment::Key(key) => Some(at.as_object_mut()?.entry(key).or_insert(json!({}))),
        Segment::Index(index) => at.get_mut(index),
    });
    *place? = value;
    Some(whole)
}

/// Follows the steps as far as the text has them. Returns the deepest value reached, and the steps that are left.
fn descend<'t, 'w>(mut at: &'t Ast<'t>, mut steps: &'w [Step<'w>]) -> (&'t Ast<'t>, &'w [Step<'w>]) {
    let has_id = |object: &Object<'_>, id: &str| object.get_string("id").is_some_and(|written| written.value == id);
    while let Some((step, rest)) = steps.split_first() {
        let next = match (step, at) {
            (Step::Key(key), Ast::Object(object)) => object.get(key).map(|member| &member.value),
            (Step::Index(index), Ast::Array(list)) => list.elements.get(*index),
            (Step::WithId(id), Ast::Array(list)) => {
                list.elements.iter().find(|item| item.as_object().is_some_and(|object| has_id(object, id)))
            }
            _ => None,
        };
        let Some(next) = next else { break };
        at = next;
        steps = rest;
    }
    (at, steps)
}

/// Writes `value` at the end of the steps, adding whichever objects and lists on the way the text lacks.
fn put(text: &str, root: &Ast<'_>, steps: &[Step<'_>], value: Value) -> Option<String> {
    let (found, missing) = descend(root, steps);
    let wrapped = missing.iter().rev().try_fold(value, |inner, step| match step {
        Step::Key(key) => Some(json!({ *key: inner })),
        Step::WithId(id) => {
            let members = std::iter::once(("id".to_owned(), json!(id))).chain(inner.as_object()?.clone());
            Some(json!([Value::Object(members.collect())]))
        }
        Step::Index(_) => None,
    });
    let written = one_line(&wrapped?);
    let last_child = match found {
        Ast::Object(object) => object.properties.last().map(Ranged::range),
        Ast::Array(list) => list.elements.last().map(Ranged::range),
        _ => None,
    };
    match last_child {
        // Append to the object or list that was reached, with the indentation of its last child.
        Some(last) if !missing.is_empty() => {
            let before = &text[text[..last.start].rfind('\n').unwrap_or(0)..last.start];
            let gap = if before.trim().is_empty() { before } else { " " };
            let without_brackets = written[1..written.len() - 1].trim();
            Some(format!("{},{gap}{without_brackets}{}", &text[..last.end], &text[last.end..]))
        }
        _ => Some(format!("{}{written}{}", &text[..found.start()], &text[found.end()..])),
    }
}
