//! Changes one value in a file's text, and leaves every other character as the author wrote it.

use jsonc_parser::ast::{Object, Value as Ast};
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};

use crate::write::one_line;
use crate::{KeyPath, MonsterDefinition, Segment, tree};

/// One step down into a file.
#[derive(Clone, Copy)]
enum Way<'a> {
    Key(&'a str),
    WithId(&'a str),
    Index(usize),
}

/// `text`, which loads as `monster`, with `value` at `path` of the resolved definition. An inherited value gets an
/// override.
pub fn set(text: &str, monster: &MonsterDefinition, path: &KeyPath, value: Value) -> Option<String> {
    let (root, resolved) = (tree::syntax(text)?, monster.to_value());
    let (mut way, mut at) = (Vec::new(), &resolved);
    for (depth, segment) in path.0.iter().enumerate() {
        let (step, next) = match segment {
            Segment::Key(key) => (Way::Key(key), &at[key]),
            Segment::Index(index) => match at[index]["id"].as_str() {
                Some(id) => (Way::WithId(id), &at[index]),
                None if descend(&root, &way).1.is_empty() => (Way::Index(*index), &at[index]),
                // Inherited items without IDs can only be replaced all together.
                None => return put(text, &root, &way, with(at.clone(), &path.0[depth..], value)?),
            },
        };
        way.push(step);
        at = next;
    }
    put(text, &root, &way, value)
}

fn with(mut whole: Value, path: &[Segment], value: Value) -> Option<Value> {
    let place = path.iter().try_fold(&mut whole, |at, segment| match segment {
        Segment::Key(key) => Some(at.as_object_mut()?.entry(key).or_insert(json!({}))),
        Segment::Index(index) => at.get_mut(index),
    });
    *place? = value;
    Some(whole)
}

/// The deepest value on the way, and the steps that are left.
fn descend<'t, 'w>(mut at: &'t Ast<'t>, mut way: &'w [Way<'w>]) -> (&'t Ast<'t>, &'w [Way<'w>]) {
    let has_id = |object: &Object<'_>, id: &str| object.get_string("id").is_some_and(|it| it.value == id);
    while let Some((step, rest)) = way.split_first() {
        let next = match (step, at) {
            (Way::Key(key), Ast::Object(object)) => object.get(key).map(|member| &member.value),
            (Way::Index(index), Ast::Array(list)) => list.elements.get(*index),
            (Way::WithId(id), Ast::Array(list)) => {
                list.elements.iter().find(|item| item.as_object().is_some_and(|it| has_id(it, id)))
            }
            _ => None,
        };
        let Some(next) = next else { break };
        (at, way) = (next, rest);
    }
    (at, way)
}

fn put(text: &str, root: &Ast<'_>, way: &[Way<'_>], value: Value) -> Option<String> {
    let (found, missing) = descend(root, way);
    let wrapped = missing.iter().rev().try_fold(value, |inner, step| match step {
        Way::Key(key) => Some(json!({ *key: inner })),
        Way::WithId(id) => {
            let members = std::iter::once(("id".to_owned(), json!(id))).chain(inner.as_object()?.clone());
            Some(json!([Value::Object(members.collect())]))
        }
        Way::Index(_) => None,
    });
    let written = one_line(&wrapped?);
    let last_child = match found {
        Ast::Object(object) => object.properties.last().map(Ranged::range),
        Ast::Array(list) => list.elements.last().map(Ranged::range),
        _ => None,
    };
    Some(match last_child.filter(|_| !missing.is_empty()) {
        None => format!("{}{written}{}", &text[..found.start()], &text[found.end()..]),
        Some(last) => {
            let before = &text[text[..last.start].rfind('\n').unwrap_or(0)..last.start];
            let gap = if before.trim().is_empty() { before } else { " " };
            format!("{},{gap}{}{}", &text[..last.end], written[1..written.len() - 1].trim(), &text[last.end..])
        }
    })
}
