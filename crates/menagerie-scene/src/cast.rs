//! Whom a link casts in a game that has a roster.

use menagerie_game::descent::Campaign;
use monster_definition::{MonsterDefinition, MonsterId, Unknown};
use monster_runtime::Kind;

use crate::{Link, LinkError};

/// Finds a row's monster among those that `bundled` has read. `guest` takes the place of any with its ID.
pub fn finder<'a>(
    bundled: &'a Campaign,
    guest: Option<&'a MonsterDefinition>,
) -> impl Fn(&MonsterId) -> Option<Kind> + 'a {
    move |id| guest.filter(|it| it.id == *id).map(Kind::new).or_else(|| bundled.find(id).cloned())
}

/// The one foe of `roster` that the link asks to fight; `None` for a whole run.
pub fn foe_of(
    link: &Link,
    guest: Option<&MonsterDefinition>,
    roster: &[&MonsterId],
) -> Result<Option<MonsterId>, LinkError> {
    let (key, id) = match (link.play.as_ref().and_then(|it| it.encounter.as_deref()), guest) {
        (Some(_), Some(_)) => return Err(LinkError::Conflict("encounter", "monster")),
        (Some(id), None) => ("encounter", id),
        (None, Some(guest)) => ("monster", guest.id.as_str()),
        (None, None) => return Ok(None),
    };
    let unknown = || LinkError::Unknown {
        key,
        unknown: Unknown::new("monster of this game", id, roster.iter().map(|it| it.as_str())),
    };
    roster.iter().find(|it| it.as_str() == id).map(|&it| Some(it.clone())).ok_or_else(unknown)
}
