//! What Descent's picture keeps from frame to frame. It reads a game, and changes nothing in it.

use glam::Vec2;
use menagerie_game::LARGEST_PARTY;
use menagerie_game::descent::battle::FighterId;
use menagerie_game::descent::game::Game;
use menagerie_game::descent::world::{Foresight, Mood, Roamer};
use menagerie_stage::Orbit;
use menagerie_stage::scenery::Dungeon;
use monster_definition::{Id, MonsterId};
use monster_runtime::Kind;

use crate::outlook::Outlook;

/// The picture ends in the dark a little short of this many metres from the party.
const AT_HAND_WITHIN: f32 = 18.0;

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
    /// When the party last rested at a shrine, on the game's clock.
    pub(crate) rested_ms: Option<i64>,
    /// The camera, while the zone is being looked over and not played.
    pub(crate) survey: Option<Orbit>,
    pub(crate) outlook: Outlook,
    /// The walk of this screen's own hero, played ahead of the host.
    pub(crate) foresight: Option<Foresight>,
    /// Where that hero was last drawn. It eases toward the foresight, which jumps a little as the host's news comes.
    pub(crate) eased: Option<Vec2>,
    /// When each player's last mark that has been told of was made.
    pub(crate) marked_ms: [Option<i64>; LARGEST_PARTY],
}

impl Scene {
    /// Gives the place that the picture follows, outside a battle.
    pub(crate) fn here(&self, game: &Game) -> Vec2 {
        self.foresight.as_ref().map_or_else(|| self.outlook.here(game), |foresight| foresight.placement().ground())
    }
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

/// Says whether a figure is in the party or its battle, or near enough to `here` to come into the picture soon.
pub fn is_at_hand(game: &Game, here: Vec2, figure: &MonsterId) -> bool {
    let world = game.world();
    let zone = game.zone();
    let is_near = |place: Vec2| place.distance(here) < AT_HAND_WITHIN;
    let brings = |kind: &Kind| kind.summoned().iter().chain([kind]).any(|brought| brought.definition().id == *figure);
    let is_hero = game.progress().party.iter().any(|member| member.sheet.calling == *figure);
    let is_chest = game.campaign().content.chest_figure == *figure
        && zone.plan.chests.iter().any(|chest| is_near(zone.layout.mark(chest.at)));
    let is_met = |roamer: &&Roamer| {
        matches!(roamer.mood, Mood::Fighting(_)) || (roamer.is_abroad() && is_near(world.place_of(roamer.actor)))
    };
    let mut near = world.roamers().iter().filter(is_met);
    is_hero || is_chest || near.any(|roamer| brings(game.campaign().kind(&roamer.monster)))
}
