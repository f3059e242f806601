//! What Descent puts on the map.

use menagerie_game::descent::game::Game;
use menagerie_game::descent::world::{Mood, behaviour};
use monster_definition::BehaviorKind;

use crate::theatre::chart::{CHEST, Chart, MONSTER, SHRINE};

/// Monsters are shown within this many metres.
const SENSED: f32 = 14.0;

impl Chart {
    pub fn draw(&mut self, game: &Game) {
        let (zone, world, layout) = (game.zone(), game.world(), &game.zone().layout);
        let chests = zone.plan.chests.iter().filter(|it| !game.is_open(it)).map(|it| (layout.mark(it.at), CHEST));
        let monsters = world.roamers().iter().filter(|it| it.is_abroad()).filter_map(|it| {
            let (at, monster) = (world.place_of(it.actor), world.arena().definition(it.actor));
            let is_disguised = behaviour(monster) == BehaviorKind::Ambush && it.mood == Mood::Resting;
            if is_disguised { Some((at, CHEST)) } else { (at.distance(world.here()) < SENSED).then_some((at, MONSTER)) }
        });
        let shrines = layout.shrines.iter().map(|&it| (it, SHRINE));
        self.paint(layout, &world.seen, world.here(), &mut shrines.chain(chests).chain(monsters));
    }
}
