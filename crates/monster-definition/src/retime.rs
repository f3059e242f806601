//! Changes one duration in a file's text, and leaves every other character as the author wrote it.

use jsonc_parser::ast::{Object, Value as Ast};
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};

use crate::write::one_line;
use crate::{MonsterDefinition, MoveIndex, Phase, tree};

/// An authored duration, by its indices in the resolved definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Phase(MoveIndex, Phase),
    Intent { moveset: usize, step: usize },
    LoopDelay { moveset: usize },
    Stagger,
    Defeat,
}

/// One step down into a file.
#[derive(Clone, Copy)]
enum Way<'a> {
    Key(&'a str),
    WithId(&'a str),
    Index(usize),
}

impl Duration {
    /// Its milliseconds as the definition has them.
    pub fn of(self, monster: &MonsterDefinition) -> Option<u32> {
        match self {
            Self::Phase(play, phase) => Some(monster.timing(play)?.lengths[phase as usize]),
            Self::Intent { moveset, step } => monster.movesets.get(moveset)?.steps.get(step)?.duration_ms,
            Self::LoopDelay { moveset } => Some(monster.movesets.get(moveset)?.loop_delay_ms),
            Self::Stagger => Some(monster.reactions.stagger_ms),
            Self::Defeat => Some(monster.reactions.defeat_ms),
        }
    }

    /// `text`, which loads as `monster`, with this duration set to `ms`. An inherited value gets an override.
    pub fn set(self, text: &str, monster: &MonsterDefinition, ms: u32) -> Option<String> {
        let root = tree::syntax(text)?;
        let in_list = |list, id, key| vec![Way::Key(list), Way::WithId(id), Way::Key(key)];
        let way = match self {
            Self::Phase(play, phase) => {
                let list = if matches!(play, MoveIndex::Attack(_)) { "attacks" } else { "actions" };
                in_list(
                    list,
                    monster.timing(play)?.id.as_str(),
                    ["startup_ms", "active_ms", "recovery_ms"][phase as usize],
                )
            }
            Self::LoopDelay { moveset } => {
                in_list("movesets", monster.movesets.get(moveset)?.id.as_str(), "loop_delay_ms")
            }
            Self::Stagger => vec![Way::Key("reactions"), Way::Key("stagger_ms")],
            Self::Defeat => vec![Way::Key("reactions"), Way::Key("defeat_ms")],
            Self::Intent { moveset, step } => {
                let steps = in_list("movesets", monster.movesets.get(moveset)?.id.as_str(), "steps");
                if !descend(&root, &steps).1.is_empty() {
                    // Steps have no IDs, so inherited ones can only be replaced all together.
                    let mut whole = monster.to_value()["movesets"][moveset]["steps"].take();
                    *whole.get_mut(step)?.get_mut("duration_ms")? = ms.into();
                    return put(text, &root, &steps, whole);
                }
                [steps, vec![Way::Index(step), Way::Key("duration_ms")]].concat()
            }
        };
        put(text, &root, &way, ms.into())
    }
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
