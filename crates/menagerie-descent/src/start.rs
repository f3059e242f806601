//! Starts the game that a link asks for: a whole descent, or a single fight.

use std::sync::Arc;

use menagerie_game::Book;
use menagerie_game::descent::game::{Command, Game, usual_level};
use menagerie_game::descent::{Campaign, Difficulty};
use menagerie_shell::link::{Link, LinkError};
use monster_definition::{MonsterDefinition, Role, Unknown};

/// Starts the link's game, and plays its replay if it has one. `guest` is the link's own monster.
pub fn start(link: &Link, guest: Option<&MonsterDefinition>, bundled: &Arc<Campaign>) -> Result<Game, LinkError> {
    let mut game = fresh_game(link, guest, bundled)?;
    set_difficulty(&mut game, link.settings.difficulty);
    Ok(link.replay()?.play(game)?)
}

/// Gives a new game the difficulty of this number, from 1. A number past the last is the harshest.
pub fn set_difficulty(game: &mut Game, number: Option<usize>) {
    if let Some(number) = number {
        let difficulty = Difficulty::numbered(number).unwrap_or(Difficulty::Harsh);
        game.command(Command::Difficulty(difficulty)).expect("a difficulty can be set at any time");
    }
}

fn fresh_game(link: &Link, guest: Option<&MonsterDefinition>, bundled: &Arc<Campaign>) -> Result<Game, LinkError> {
    let party = link.settings.party;
    let seed = link.seed();
    let mut campaign = Campaign::clone(bundled);
    let monsters = || bundled.kinds().map(|kind| kind.definition()).filter(|monster| monster.role != Role::Hero);
    let (zone, encounter) = match (link.encounter(), guest) {
        (Some(_), Some(_)) => return Err(LinkError::Conflict("encounter", "monster")),
        (None, Some(guest)) => {
            // An edited hero must not change the party that it fights.
            let is_hero = bundled.content.calling(&guest.id).is_some();
            let id = if is_hero {
                format!("rival-{}", guest.id).parse().unwrap_or(guest.id.clone())
            } else {
                guest.id.clone()
            };
            campaign.add_monster(&MonsterDefinition { id: id.clone(), ..guest.clone() });
            (campaign.stage(&id), 0)
        }
        (Some(id), None) => match (bundled.encounter(id), monsters().find(|monster| monster.id.as_str() == id)) {
            (Some(room), _) => room,
            (None, Some(monster)) => (campaign.stage(&monster.id), 0),
            (None, None) => {
                let rooms =
                    bundled.descent().iter().flat_map(|zone| &zone.plan.encounters).map(|room| room.id.as_str());
                let unknown = Unknown::new("encounter", id, rooms.chain(monsters().map(|monster| monster.id.as_str())));
                return Err(LinkError::Unknown { key: "encounter", unknown });
            }
        },
        (None, None) => {
            let party: Vec<_> = bundled.content.heroes.iter().take(party).map(|calling| calling.id.clone()).collect();
            return Ok(
                Game::new(bundled.clone(), &party, seed, Book::default()).expect("a link's party is of one to four")
            );
        }
    };
    let level = link.settings.level.unwrap_or(usual_level(campaign.zones[zone].plan.tier));
    Ok(Game::skirmish(campaign.into(), (zone, encounter), party, level, seed))
}
