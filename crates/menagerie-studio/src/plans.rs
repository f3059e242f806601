//! The body plans that a new monster starts from. Each is the plainest bundled monster of its archetype, as a file of its own.

use std::collections::BTreeMap;

use monster_definition::{KeyPath, MonsterDefinition, MonsterId, load_vetted};
use serde::Serialize;
use serde_json::json;

use crate::document::Document;
use crate::{LIBRARY, Refusal};

/// What a copy leaves behind, since it tells of the one monster. Its budgets would leave no room for new parts.
const NOT_COPIED: [&str; 6] = ["$schema", "tags", "asset", "lore", "loot", "budgets"];

#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    pub archetype: String,
    /// The bundled monster that it copies.
    pub monster: MonsterId,
}

pub fn plans() -> Vec<Plan> {
    // An ordinary foe of a low tier can be beaten by a new party, and a short file has the least to learn.
    let rank = |monster: &MonsterDefinition| {
        let length = LIBRARY.definition(monster.id.as_str()).map(|(_, text)| text.len());
        (monster.exceptions.len(), monster.role, monster.summons().count(), monster.stats.tier, length)
    };
    let mut plainest: BTreeMap<String, MonsterDefinition> = BTreeMap::new();
    for monster in menagerie_assets::monsters().map(|id| load_vetted(id, LIBRARY)) {
        let Some(archetype) = monster.archetype.as_ref().map(ToString::to_string) else { continue };
        if plainest.get(&archetype).is_none_or(|known| rank(&monster) < rank(known)) {
            plainest.insert(archetype, monster);
        }
    }
    plainest.into_iter().map(|(archetype, monster)| Plan { archetype, monster: monster.id }).collect()
}

/// Gives the text of a new monster that starts as a copy of the bundled `monster`.
pub fn start(monster: &str, id: &MonsterId, name: &str) -> Result<String, Refusal> {
    let (_, text) = LIBRARY.definition(monster).ok_or("there is no such body plan")?;
    let mut document = Document::new(text, Document::new(text, json!({})).written());
    document.set(&KeyPath::root("id"), json!(id))?;
    document.set(&KeyPath::root("name"), name.into())?;
    for key in NOT_COPIED {
        document.remove(&KeyPath::root(key))?;
    }
    Ok(document.text)
}
