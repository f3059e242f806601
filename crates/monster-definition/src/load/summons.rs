//! Loads the monsters that a monster summons, so that whoever has its definition has theirs too.

use std::collections::BTreeMap;

use super::resolve::Resolver;
use crate::tree::{KeyPath, Node};
use crate::{LoadError, MonsterDefinition, MonsterId, ProblemKind, Source};

/// Gives each summon the monster that it names, unless that is written out or is the summoner itself.
pub fn fill(
    monster: &mut MonsterDefinition,
    tree: &Node,
    resolver: &mut Resolver<'_>,
    source: &dyn Source,
) -> Result<(), LoadError> {
    let mut loaded: BTreeMap<MonsterId, MonsterDefinition> = BTreeMap::new();
    for (action_index, action) in monster.actions.iter_mut().enumerate() {
        for (index, summon) in action.summons.iter_mut().enumerate() {
            if summon.definition.is_some() || summon.monster == monster.id {
                continue;
            }
            let key = KeyPath::root("actions").index(action_index).key("summons").index(index).key("monster");
            let called = match loaded.get(&summon.monster) {
                Some(called) => called.clone(),
                None => load_called(&summon.monster, tree.at(&key), resolver, source)?,
            };
            summon.definition = Some(Box::new(called.clone()));
            loaded.insert(summon.monster.clone(), called);
        }
    }
    Ok(())
}

/// `name` is where the summon gives the monster's ID.
fn load_called(
    id: &MonsterId,
    name: &Node,
    resolver: &mut Resolver<'_>,
    source: &dyn Source,
) -> Result<MonsterDefinition, LoadError> {
    let file = resolver.fetch_summoned(name)?;
    let mut own_resolver = Resolver::new(source);
    let tree = own_resolver.monster(&file)?;
    let mut definition = super::validated(&own_resolver, &tree)?;
    let (_, also_read) = own_resolver.finish(tree);
    resolver.note_read(also_read);
    let refusal = if definition.id != *id {
        Some(format!("{} has the ID \"{}\"; a summoned monster's file is named for its ID", file.name, definition.id))
    } else if definition.model_path().is_some() {
        Some(format!("{} has a model, and only a monster that is made of shapes can be summoned by another", file.name))
    } else {
        None
    };
    if let Some(message) = refusal {
        return Err(resolver.problem(ProblemKind::Invalid, name.place, message).into());
    }
    for action in &mut definition.actions {
        action.summons.clear();
    }
    Ok(definition)
}
