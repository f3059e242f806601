//! Finds Descent's zones, bundled or the user's, and the encounter in which a monster is to be fought.

use std::path::Path;
use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use monster_definition::{Library, MonsterId, Unknown};

use crate::bundled::DESCENT;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::Input;
use crate::neighbours;
use crate::paths::DASH;
use crate::print::Text;

/// One encounter, in a campaign that has all its monsters.
pub struct Room {
    pub campaign: Arc<Campaign>,
    /// The index in the campaign's zones.
    pub zone: usize,
    /// The index in that zone's encounters.
    pub encounter: usize,
}

/// The file of a bundled zone.
pub fn bundled_text(id: &str) -> Result<Text, Failure> {
    if let Some(text) = DESCENT.text(&format!("descent/zones/{id}.json")) {
        return Ok(text.lines().collect());
    }
    let Library(files) = DESCENT;
    let ids = files.iter().filter_map(|(path, _)| path.strip_prefix("descent/zones/")?.strip_suffix(".json"));
    Err(Unknown::new("zone", id, ids).into())
}

pub fn read(path: &str) -> Result<Zone, Failure> {
    let bytes = Disk::default().data_file(path)?;
    let zone = Zone::load(path, &bytes).map_err(Failure::Data)?;
    zone.check_scenery(Library(menagerie_assets::FILES)).map_err(Failure::Data)?;
    Ok(zone)
}

/// The ID of each monster that a zone places, with repeats.
pub fn monsters_of(zone: &Zone) -> impl Iterator<Item = &MonsterId> {
    zone.plan.encounters.iter().flat_map(|encounter| encounter.monsters())
}

/// Finds where to fight a monster. `name` is the ID of a bundled encounter, or the path of a zone, whose first
/// encounter with the monster is taken. The monster replaces any other with its ID.
pub fn find_room(name: &str, input: &Input, bundled: &Campaign) -> Result<Room, Failure> {
    let monster = &input.loaded.definition;
    let mut campaign = bundled.clone();
    campaign.add_monster(monster);
    let is_a_path = name == DASH || Path::new(name).exists() || name.contains(['.', '/']);
    let (zone, mut candidates) = match bundled.encounter(name) {
        Some((zone, encounter)) => (zone, encounter..encounter + 1),
        None if is_a_path => {
            let own_zone = read(name)?;
            for neighbour in neighbours::open(name, monsters_of(&own_zone), &[input]) {
                campaign.add_monster(&neighbour.input?.loaded.definition);
            }
            let zone = campaign.add_zone(own_zone).map_err(Failure::Data)?;
            (zone, 0..campaign.zones[zone].plan.encounters.len())
        }
        None => {
            let encounters = bundled.descent().iter().flat_map(|zone| &zone.plan.encounters);
            return Err(Unknown::new("encounter", name, encounters.map(|encounter| encounter.id.as_str())).into());
        }
    };
    let encounters = &campaign.zones[zone].plan.encounters;
    let Some(encounter) = candidates.find(|&index| encounters[index].monsters().any(|id| *id == monster.id)) else {
        return Err(Failure::Usage(format!("{name} does not place {}", monster.id)));
    };
    Ok(Room { campaign: campaign.into(), zone, encounter })
}
