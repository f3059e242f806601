//! The rules of the page, and the run that a link starts.

use std::sync::Arc;

use menagerie_game::delve::{Foe, Hero, Rules, Run};
use menagerie_game::descent::Campaign;
use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId, Unknown};
use monster_runtime::Kind;

use crate::{LIBRARY, Link, LinkError};

const FILES: Library = Library(menagerie_assets::DELVE);
/// Tiles between the hero and the foe of a single fight.
const APART: i32 = 4;

/// With the monsters that `bundled` has read already. `guest` takes the place of any with its ID.
pub fn rules(bundled: &Campaign, guest: Option<&MonsterDefinition>) -> Result<Rules, LoadError> {
    let find = |id: &MonsterId| guest.filter(|it| it.id == *id).map(Kind::new).or_else(|| bundled.find(id).cloned());
    Rules::new(Rules::bundled_roster(FILES)?, &find, LIBRARY, FILES)
}

/// `guest` is the link's own monster. `seed` serves if the link gives none.
pub fn start(link: &Link, guest: Option<&MonsterDefinition>, bundled: &Campaign, seed: u32) -> Result<Run, LinkError> {
    let play = link.play.clone().unwrap_or_default();
    let (seed, rules) =
        (play.seed.unwrap_or(seed), rules(bundled, guest).map_err(|it| LinkError::Roster(it.to_string()))?);
    let (key, id) = match (play.encounter.as_deref(), guest) {
        (Some(_), Some(_)) => return Err(LinkError::Conflict("encounter", "monster")),
        (Some(id), None) => ("encounter", id),
        (None, Some(guest)) => ("monster", guest.id.as_str()),
        (None, None) => return Ok(Run::new(rules.into(), seed)),
    };
    let rows = &rules.roster().rows;
    let unknown = || Unknown::new("monster of Delve's roster", id, rows.iter().map(|it| it.monster.as_str()));
    let row = rows
        .iter()
        .find(|it| it.monster.as_str() == id)
        .ok_or_else(|| LinkError::Unknown { key, unknown: unknown() })?;
    let (hero, foe) = (Hero::new(&rules), Foe::new(row));
    Ok(Run::duel(Arc::new(rules), hero, foe, APART, seed))
}
