//! Changes one value in a file's text, and leaves every other character as the author wrote it.
//!
//! Each function takes the text, and a path in what the text resolves to. An inherited value gets an override. `None`
//! means that the text could not be changed.

mod splice;

use jsonc_parser::ast::Value as Ast;
use serde_json::{Value, json};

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

/// Returns `text` with `value` set at `path`. `text` must load as `monster`.
pub fn set(text: &str, monster: &MonsterDefinition, path: &KeyPath, value: Value) -> Option<String> {
    set_in(text, &monster.to_value(), path, value)
}

/// Does as [`set`] for any file. `resolved` is the JSON that its text stands for.
pub fn set_in(text: &str, resolved: &Value, path: &KeyPath, value: Value) -> Option<String> {
    let (text, steps) = route(text, resolved, path)?;
    put(&text, &steps, value)
}

/// Puts an item into the list at `path`, before the item that is at `index`. An item that has an ID always goes last.
pub fn insert(text: &str, resolved: &Value, path: &KeyPath, index: usize, mut item: Value) -> Option<String> {
    let (text, steps) = route(text, resolved, path)?;
    if let Some(Value::String(id)) = item.as_object_mut().and_then(|members| members.shift_remove("id")) {
        return put(&text, &[&steps[..], &[Step::WithId(&id)]].concat(), item);
    }
    let root = tree::syntax(&text)?;
    if let Some(list) = whole_list(&root, &steps) {
        return Some(splice::insert(&text, list, index, "", &item));
    }
    let mut items = value_at(resolved, path).as_array().cloned().unwrap_or_default();
    items.insert(index.min(items.len()), item);
    put(&text, &steps, items.into())
}

/// Takes out what the text itself has at `path`, so an inherited value may show again. An item that is inherited and has
/// no ID is taken out of a copy of its list.
pub fn remove(text: &str, resolved: &Value, path: &KeyPath) -> Option<String> {
    let (text, steps) = route(text, resolved, path)?;
    let root = tree::syntax(&text)?;
    let (last, to_owner) = steps.split_last()?;
    match descend(&root, to_owner) {
        (owner, []) if let Some((index, _)) = child(owner, *last) => Some(splice::remove(&text, owner, index)),
        _ => Some(text.clone()),
    }
}

/// Returns the value at a path, or null if there is none.
pub fn value_at<'a>(root: &'a Value, path: &KeyPath) -> &'a Value {
    path.0.iter().fold(root, |at, segment| match segment {
        Segment::Key(key) => &at[key],
        Segment::Index(index) => &at[index],
    })
}

/// Gives the steps through the text that stand for `path`. Inherited items without IDs can only be replaced all together,
/// so it also gives the text with a copy of each such list on the way.
fn route<'a>(text: &str, resolved: &'a Value, path: &'a KeyPath) -> Option<(String, Vec<Step<'a>>)> {
    let mut text = text.to_owned();
    let mut steps = Vec::new();
    let mut at = resolved;
    for segment in &path.0 {
        match segment {
            Segment::Key(key) => {
                steps.push(Step::Key(key));
                at = &at[key];
            }
            Segment::Index(index) => {
                let id = at.get(index)?["id"].as_str();
                if id.is_none() && whole_list(&tree::syntax(&text)?, &steps).is_none() {
                    text = put(&text, &steps, at.clone())?;
                }
                steps.push(id.map_or(Step::Index(*index), Step::WithId));
                at = &at[index];
            }
        }
    }
    Some((text, steps))
}

/// Gives the list at the end of the steps, if the text has one there that replaces what is inherited.
fn whole_list<'t>(root: &'t Ast<'t>, steps: &[Step<'_>]) -> Option<&'t Ast<'t>> {
    let (found, missing) = descend(root, steps);
    let items = &found.as_array().filter(|_| missing.is_empty())?.elements;
    let merges_by_id = !items.is_empty() && items.iter().all(|item| id_of(item).is_some());
    if merges_by_id { None } else { Some(found) }
}

fn id_of<'t>(item: &'t Ast<'t>) -> Option<&'t str> {
    Some(&item.as_object()?.get_string("id")?.value)
}

/// Gives the child that a step leads to, after its place among the others.
fn child<'t>(owner: &'t Ast<'t>, step: Step<'_>) -> Option<(usize, &'t Ast<'t>)> {
    match (step, owner) {
        (Step::Key(key), Ast::Object(object)) => {
            let index = object.properties.iter().position(|member| member.name.as_str() == key)?;
            Some((index, &object.properties[index].value))
        }
        (Step::Index(index), Ast::Array(list)) => Some((index, list.elements.get(index)?)),
        (Step::WithId(id), Ast::Array(list)) => {
            list.elements.iter().enumerate().find(|(_, item)| id_of(item) == Some(id))
        }
        _ => None,
    }
}

/// Follows the steps as far as the text has them. Returns the deepest value reached, and the steps that are left.
fn descend<'t, 'w, 'k>(mut at: &'t Ast<'t>, mut steps: &'w [Step<'k>]) -> (&'t Ast<'t>, &'w [Step<'k>]) {
    while let Some((&step, rest)) = steps.split_first()
        && let Some((_, next)) = child(at, step)
    {
        at = next;
        steps = rest;
    }
    (at, steps)
}

/// Writes `value` at the end of the steps, adding whichever objects and lists on the way the text lacks.
fn put(text: &str, steps: &[Step<'_>], value: Value) -> Option<String> {
    let root = tree::syntax(text)?;
    let (found, missing) = descend(&root, steps);
    let wrapped = missing.iter().rev().try_fold(value, |inner, step| match step {
        Step::Key(key) => Some(json!({ *key: inner })),
        Step::WithId(id) => {
            let members = std::iter::once(("id".to_owned(), json!(id))).chain(inner.as_object()?.clone());
            Some(json!([Value::Object(members.collect())]))
        }
        Step::Index(_) => None,
    })?;
    Some(match (found, missing.first()) {
        (Ast::Object(_), Some(Step::Key(key))) => splice::insert(text, found, usize::MAX, key, &wrapped[key]),
        (Ast::Array(_), Some(Step::WithId(_))) => splice::insert(text, found, usize::MAX, "", &wrapped[0]),
        _ => splice::replace(text, found, &wrapped),
    })
}
