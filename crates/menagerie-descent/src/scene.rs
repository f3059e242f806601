//! What Descent's picture keeps from frame to frame. It reads a game, and changes nothing in it.

use menagerie_game::descent::battle::FighterId;
use menagerie_game::descent::game::Game;
use menagerie_stage::scenery::Dungeon;
use monster_definition::{Id, MonsterId};
use monster_runtime::Kind;

/// The scenery and the passing effects of one game.
#[derive(Default)]
pub struct Scene {
    /// The monster that there was last news of, for the Book to open at.
    pub subject: Option<MonsterId>,
    /// The scenery of the zone that was last drawn, with that zone's ID.
    pub(crate) dungeon: Option<(Id, Dungeon)>,
    /// The hits of this battle that their victims still recoil from.
    pub(crate) hits: Vec<Hit>,
    /// True if the last blow at a hero was parried.
    pub(crate) was_parried: bool,
}

/// A blow that has landed on a fighter.
pub(crate) struct Hit {
    pub fighter: FighterId,
    /// When it landed, on the game's clock.
    pub at_ms: i64,
}

/// Gives everyone who may be seen in the game's zone.
pub fn cast(game: &Game) -> Vec<Kind> {
    let campaign = game.campaign();
    let mut ids: Vec<&MonsterId> = game.progress().party.iter().map(|member| &member.sheet.calling).collect();
    if !game.zone().plan.chests.is_empty() {
        ids.push(&campaign.content.chest_figure);
    }
    ids.extend(game.world().roamers().iter().map(|roamer| &roamer.monster));
    let mut cast: Vec<Kind> = campaign.kinds().filter(|kind| ids.contains(&&kind.definition().id)).cloned().collect();
    let summoned: Vec<Kind> = cast.iter().flat_map(|kind| kind.summoned().to_vec()).collect();
    for kind in summoned {
        if cast.iter().all(|other| other.definition().id != kind.definition().id) {
            cast.push(kind);
        }
    }
    cast
}
