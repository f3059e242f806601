//! The rules of the page, and the run that a link starts.

use menagerie_game::descent::Campaign;
use menagerie_game::gambit::{Rules, Run};
use monster_definition::{Library, LoadError, MonsterDefinition};

use crate::cast::{finder, foe_of};
use crate::{LIBRARY, Link, LinkError};

const FILES: Library = Library(menagerie_assets::GAMBIT);

/// With the monsters that `bundled` has read already. `guest` takes the place of any with its ID.
pub fn rules(bundled: &Campaign, guest: Option<&MonsterDefinition>) -> Result<Rules, LoadError> {
    Rules::new(Rules::bundled_roster(FILES)?, &finder(bundled, guest), LIBRARY, FILES)
}

/// `guest` is the link's own monster. `seed` serves if the link gives none.
pub fn start(link: &Link, guest: Option<&MonsterDefinition>, bundled: &Campaign, seed: u32) -> Result<Run, LinkError> {
    let seed = link.play.as_ref().and_then(|it| it.seed).unwrap_or(seed);
    let rules = rules(bundled, guest).map_err(|it| LinkError::Roster(it.to_string()))?;
    let run = match foe_of(link, guest, &rules.roster().rows().map(|it| &it.1.monster).collect::<Vec<_>>())? {
        Some(foe) => Run::single(rules.into(), &[foe], None, seed),
        None => Run::new(rules.into(), seed),
    };
    Ok(link.replay()?.play(run)?)
}
