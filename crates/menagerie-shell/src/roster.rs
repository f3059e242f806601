//! Which monsters a link casts in a game that has a roster, which is a table of its foes' numbers.

use menagerie_game::Bestiary;
use monster_definition::{MonsterDefinition, MonsterId, Unknown};

use crate::link::{Link, LinkError};

/// Gives the bestiary with the link's own monster in the place of any that has its ID.
pub fn with_guest(bundled: &Bestiary, guest: &MonsterDefinition) -> Bestiary {
    let mut bestiary = bundled.clone();
    bestiary.add(guest);
    bestiary
}

/// Gives the one foe of `roster` that the link asks to fight, or `None` if it asks for a whole run.
pub fn single_foe(
    link: &Link,
    guest: Option<&MonsterDefinition>,
    roster: &[&MonsterId],
) -> Result<Option<MonsterId>, LinkError> {
    let (key, id) = match (link.encounter(), guest) {
        (Some(_), Some(_)) => return Err(LinkError::Conflict("encounter", "monster")),
        (Some(id), None) => ("encounter", id),
        (None, Some(guest)) => ("monster", guest.id.as_str()),
        (None, None) => return Ok(None),
    };
    match roster.iter().find(|listed| listed.as_str() == id) {
        Some(&foe) => Ok(Some(foe.clone())),
        None => {
            let unknown = Unknown::new("monster of this game", id, roster.iter().map(|listed| listed.as_str()));
            Err(LinkError::Unknown { key, unknown })
        }
    }
}
