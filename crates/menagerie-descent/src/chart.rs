//! Paints Descent's shrines, chests and monsters on the map.

use menagerie_game::descent::game::{Game, Marked};
use menagerie_game::descent::world::{Mood, behaviour};
use menagerie_stage::chart::{CHEST, Chart, FLAG, FRIEND, MONSTER, SHRINE};
use monster_definition::BehaviorKind;

use crate::outlook::Outlook;

/// Monsters are shown within this many metres of the party.
const SENSED: f32 = 14.0;

/// The map's key: each sign's CSS class, and its label.
pub const KEY: [(&str, &str); 5] =
    [("you", "▲ you"), ("shrine", "✚ shrine"), ("chest", "■ chest"), ("stair", "◎ stair"), ("monster", "✖ monster")];

/// A monster that waits in ambush is shown as the chest that it passes for.
pub fn paint(game: &Game, outlook: Outlook, chart: &mut Chart) {
    let zone = game.zone();
    let world = game.world();
    let here = outlook.here(game);
    let shrines = zone.layout.shrines.iter().map(|&place| (place, SHRINE));
    let shut_chests = zone.plan.chests.iter().filter(|chest| !game.is_open(chest));
    let chests = shut_chests.map(|chest| (zone.layout.mark(chest.at), CHEST));
    let monsters = world.roamers().iter().filter(|roamer| roamer.is_abroad()).filter_map(|roamer| {
        let place = world.place_of(roamer.actor);
        let is_ambusher = behaviour(world.arena().definition(roamer.actor)) == BehaviorKind::Ambush;
        if is_ambusher && roamer.mood == Mood::Resting {
            Some((place, CHEST))
        } else if place.distance(here) < SENSED {
            Some((place, MONSTER))
        } else {
            None
        }
    });
    let others = (0..game.seats().len()).filter(|&hero| hero != outlook.own.unwrap_or(0));
    let friends = others.map(|hero| (world.place_of_hero(hero), FRIEND));
    let flags = (0..game.seats().len()).filter_map(|hero| match game.mark_of(hero)?.on {
        Marked::Place(place) => Some((place, FLAG)),
        Marked::Foe(_) => None,
    });
    chart.paint(
        &zone.layout,
        &world.seen,
        here,
        &mut shrines.chain(chests).chain(monsters).chain(friends).chain(flags),
    );
}
