//! Describes the game that a room is opened for, so that the host and each guest build the same campaign.

use std::sync::Arc;

use menagerie_game::Book;
use menagerie_game::descent::game::{Command, Game, usual_level};
use menagerie_game::descent::zone::Zone;
use menagerie_game::descent::{Campaign, Difficulty, HIGHEST_LEVEL};
use monster_definition::{Library, MonsterId, Role, Unknown, load};
use serde::{Deserialize, Serialize};

use crate::limits;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: u32,
    /// The number of the difficulty, from 1. With none, it is the usual one.
    pub difficulty: Option<usize>,
    /// The ID of the encounter or the monster of a single fight. With none, the whole campaign is played.
    pub encounter: Option<String>,
    /// The heroes' level in a single fight. With none, it is the usual one for the encounter.
    pub level: Option<u32>,
    /// A pack's zones, from the top down. With none, the bundled ones are played.
    pub zones: Vec<ZoneFile>,
    /// The whole text of each monster that is not bundled.
    pub monsters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoneFile {
    /// What an error calls the file.
    pub path: String,
    pub text: String,
}

/// A plan's campaign, and the place in it of any single fight.
#[derive(Clone)]
pub struct Venue {
    pub campaign: Arc<Campaign>,
    fight: Option<(usize, usize)>,
}

impl Plan {
    /// Checks the plan, and builds its campaign on the bundled one. The error is a sentence.
    pub fn venue(&self, bundled: &Arc<Campaign>) -> Result<Venue, String> {
        if self.zones.len() > limits::ZONES || self.monsters.len() > limits::MONSTERS {
            return Err(format!(
                "a room has at most {} zones and {} monsters of its own",
                limits::ZONES,
                limits::MONSTERS
            ));
        }
        // Rooms that add nothing share the one bundled campaign.
        let mut campaign = bundled.clone();
        for text in &self.monsters {
            let loaded = load("the room's monster", text.as_bytes(), &Library(menagerie_assets::FILES));
            Arc::make_mut(&mut campaign).add_monster(&loaded.map_err(|error| error.to_string())?.definition);
        }
        if !self.zones.is_empty() {
            let zones =
                self.zones.iter().map(|file| Zone::load(&file.path, file.text.as_bytes())).collect::<Result<_, _>>();
            zones
                .and_then(|zones| Arc::make_mut(&mut campaign).descend_through(zones))
                .map_err(|error| error.to_string())?;
        }
        let fight = self.encounter.as_deref().map(|id| stage(&mut campaign, id)).transpose()?;
        Ok(Venue { campaign, fight })
    }

    /// Starts the plan's game. Returns `None` unless the party is one to four of the callings.
    pub fn begin(&self, venue: &Venue, party: &[MonsterId]) -> Option<Game> {
        let mut game = Game::new(venue.campaign.clone(), party, self.seed, Book::default())?;
        if let Some((zone, encounter)) = venue.fight {
            let level = self.level.unwrap_or(usual_level(venue.campaign.zones[zone].plan.tier)).clamp(1, HIGHEST_LEVEL);
            game = Game::skirmish_of(venue.campaign.clone(), (zone, encounter), party, level, self.seed);
        }
        if let Some(number) = self.difficulty {
            game.command(Command::Difficulty(Difficulty::numbered(number).unwrap_or(Difficulty::Harsh))).ok()?;
        }
        Some(game)
    }
}

/// Finds an encounter by its ID, or else puts the monster of that ID in the pit.
fn stage(campaign: &mut Arc<Campaign>, id: &str) -> Result<(usize, usize), String> {
    if let Some(room) = campaign.encounter(id) {
        return Ok(room);
    }
    let monsters = || campaign.kinds().map(|kind| kind.definition()).filter(|monster| monster.role != Role::Hero);
    let Some(monster) = monsters().find(|monster| monster.id.as_str() == id).map(|monster| monster.id.clone()) else {
        let rooms = campaign.descent().iter().flat_map(|zone| &zone.plan.encounters).map(|room| room.id.as_str());
        return Err(
            Unknown::new("encounter", id, rooms.chain(monsters().map(|monster| monster.id.as_str()))).to_string()
        );
    };
    Ok((Arc::make_mut(campaign).stage(&monster), 0))
}
