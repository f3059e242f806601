//! Paints Descent's shrines, chests and monsters on the map.

use menagerie_game::descent::game::Game;
use menagerie_game::descent::world::{Mood, behaviour};
use menagerie_stage::chart::{CHEST, Chart, MONSTER, SHRINE};
use monster_definition::BehaviorKind;

/// Monsters are shown within this many metres of the party.
const SENSED: f32 = 14.0;

/// The map's key: each sign's CSS class, and its label.
pub const KEY: [(&str, &str); 5] =
    [("you", "▲ you"), ("shrine", "✚ shrine"), ("chest", "■ chest"), ("stair", "◎ stair"), ("monster", "✖ monster")];

/// A monster that waits in ambush is shown as the chest that it passes for.
pub fn paint(game: &Game, chart: &mut Chart) {
    let zone = game.zone();
    let world = game.world();
    let shrines = zone.layout.shrines.iter().map(|&place| (place, SHRINE));
    let shut_chests = zone.plan.chests.iter().filter(|chest| !game.is_open(chest));
    let chests = shut_chests.map(|chest| (zone.layout.mark(chest.at), CHEST));
    let monsters = world.roamers().iter().filter(|roamer| roamer.is_abroad()).filter_map(|roamer| {
        let place = world.place_of(roamer.actor);
        let is_ambusher = behaviour(world.arena().definition(roamer.actor)) == BehaviorKind::Ambush;
        if is_ambusher && roamer.mood == Mood::Resting {
            Some((place, CHEST))
        } else if place.distance(world.here()) < SENSED {
            Some((place, MONSTER))
        } else {
            None
        }
    });
    chart.paint(&zone.layout, &world.seen, world.here(), &mut shrines.chain(chests).chain(monsters));
}
