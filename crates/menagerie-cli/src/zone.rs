//! Zones: the bundled ones, and the user's.

use std::path::Path;
use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use monster_definition::{MonsterId, Unknown};

use crate::beside;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::Input;
use crate::paths::DASH;
use crate::print::Text;
use crate::reference::DESCENT;

pub fn bundled_text(id: &str) -> Result<Text, Failure> {
    let ids = DESCENT.0.iter().filter_map(|it| it.0.strip_prefix("descent/zones/")?.strip_suffix(".json"));
    let text = DESCENT.text(&format!("descent/zones/{id}.json"));
    text.map(|text| text.lines().collect()).ok_or_else(|| Failure::Usage(Unknown::new("zone", id, ids).to_string()))
}

pub fn read(path: &str) -> Result<Zone, Failure> {
    let bytes = Disk::default().data_file(path)?;
    Zone::load(path, &bytes).map_err(Failure::Data)
}

pub fn monsters_of(zone: &Zone) -> impl Iterator<Item = &MonsterId> {
    zone.plan.encounters.iter().flat_map(|encounter| encounter.monsters())
}

/// A bundled encounter by its ID, or else the first in a zone's file that has the monster. `monster` takes the place
/// of any with its ID.
pub fn room(name: &str, input: &Input, bundled: &Campaign) -> Result<(Arc<Campaign>, (usize, usize)), Failure> {
    let monster = &input.loaded.definition;
    let mut campaign = bundled.clone();
    campaign.add_monster(monster);
    let (zone, rooms) = match bundled.encounter(name) {
        Some((zone, encounter)) => (zone, encounter..encounter + 1),
        None if name == DASH || Path::new(name).exists() || name.contains(['.', '/']) => {
            let zone = read(name)?;
            for neighbour in beside::monsters(name, monsters_of(&zone), &[input]) {
                campaign.add_monster(&neighbour.input?.loaded.definition);
            }
            let zone = campaign.add_zone(zone).map_err(Failure::Data)?;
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
