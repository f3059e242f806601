//! Zones: the bundled ones, and the user's.

use std::path::Path;
use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use monster_definition::{MonsterDefinition, Unknown, limits};

use crate::failure::Failure;
use crate::input::Disk;
use crate::reference::DESCENT;

pub fn bundled_text(id: &str) -> Result<String, Failure> {
    let ids = DESCENT.0.iter().filter_map(|it| it.0.strip_prefix("descent/zones/")?.strip_suffix(".json"));
    let text = DESCENT.text(&format!("descent/zones/{id}.json"));
    text.map(str::to_owned).ok_or_else(|| Failure::Usage(Unknown::new("zone", id, ids).to_string()))
}

pub fn read(path: &str) -> Result<Zone, Failure> {
    let bytes = Disk::default().bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))?;
    Zone::load(path, &bytes).map_err(Failure::Data)
}

/// A bundled encounter by its ID, or else the first in a zone's file that has the monster. `monster` takes the place
/// of any with its ID.
pub fn room(
    name: &str,
    monster: &MonsterDefinition,
    bundled: &Campaign,
) -> Result<(Arc<Campaign>, (usize, usize)), Failure> {
    let mut campaign = bundled.clone();
    campaign.add_monster(monster);
    let (zone, rooms) = match bundled.encounter(name) {
        Some((zone, encounter)) => (zone, encounter..encounter + 1),
        None if Path::new(name).exists() || name.contains(['.', '/']) => {
            let zone = campaign.add_zone(read(name)?).map_err(Failure::Data)?;
            (zone, 0..campaign.zones[zone].plan.encounters.len())
        }
        None => {
            let ids = bundled.descent().iter().flat_map(|it| &it.plan.encounters).map(|it| it.id.as_str());
            return Err(Failure::Usage(Unknown::new("encounter", name, ids).to_string()));
        }
    };
    let room =
        rooms.into_iter().find(|&it| campaign.zones[zone].plan.encounters[it].monsters().any(|it| *it == monster.id));
    let room = room.ok_or_else(|| Failure::Usage(format!("{name} does not place {}", monster.id)))?;
    Ok((campaign.into(), (zone, room)))
}
