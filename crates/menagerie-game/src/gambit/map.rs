//! An act's branching map. It depends on the seed and the act alone.

use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::Dice;

pub const FLOORS: usize = 15;
pub const LANES: usize = 4;
/// Floors count from 1.
pub const FIRST_ELITE: usize = 5;
const TRAILS: usize = 5;
/// Each sort of node that is drawn by lot: its share, and its first floor.
const LOTS: [(Room, usize, usize); 5] =
    [(Room::Combat, 9, 1), (Room::Elite, 3, FIRST_ELITE), (Room::Rest, 2, 4), (Room::Shop, 2, 3), (Room::Shrine, 3, 2)];
/// The ramp: from each floor on, the fewest and the most foes of a combat.
const CROWDS: [(usize, usize, usize); 3] = [(1, 1, 2), (3, 2, 2), (7, 2, 3)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Room {
    Combat,
    Elite,
    Rest,
    Shop,
    Shrine,
    Boss,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub lane: usize,
    pub room: Room,
    /// The lanes of the next floor that it leads to.
    pub next: Vec<usize>,
    pub foes: Vec<MonsterId>,
}

impl Room {
    pub fn name(self) -> &'static str {
        ["Combat", "Elite", "Rest", "Shop", "Shrine", "Boss"][self as usize]
    }
}

/// Floor by floor. Trails wander up it without crossing, and all end at the boss.
pub(super) fn generate(rules: &Rules, seed: u32, act: usize) -> Vec<Vec<Node>> {
    let (mut map, dice) = (vec![Vec::<Node>::new(); FLOORS], &mut Dice::new((act as u64 + 1) << 32 | u64::from(seed)));
    for trail in 0..TRAILS {
        let mut lane = [0, LANES - 1].get(trail).copied().or_else(|| dice.pick(0..LANES)).unwrap_or(0);
        for (floor, nodes) in map.iter_mut().enumerate() {
            let crosses = |to: usize| nodes.iter().any(|it| it.lane == to && to != lane && it.next.contains(&lane));
            let open = (lane.saturating_sub(1)..LANES.min(lane + 2)).filter(|&it| !crosses(it));
            let to = if floor + 2 >= FLOORS { Some(1) } else { dice.pick(open) }.unwrap_or(lane);
            let place = nodes.partition_point(|it| it.lane < lane);
            if nodes.get(place).is_none_or(|it| it.lane != lane) {
                nodes.insert(place, Node { lane, room: Room::Combat, next: Vec::new(), foes: Vec::new() });
            }
            let next = &mut nodes[place].next;
            next.extend((floor + 1 < FLOORS && !next.contains(&to)).then_some(to));
            lane = to;
        }
    }
    for floor in 1..=FLOORS {
        let (below, above) = map.split_at_mut(floor - 1);
        for node in &mut above[0] {
            let before = below.last().into_iter().flatten().filter(|it| it.next.contains(&node.lane));
            node.room = room(floor, &|room| before.clone().any(|it| it.room == room), dice);
            let all = rules.roster().acts[act]
                .encounters()
                .into_iter()
                .find(|it| it.0 == node.room)
                .map_or(&[][..], |it| it.2);
            let &(_, fewest, most) = CROWDS.iter().rfind(|it| it.0 <= floor).unwrap_or(&CROWDS[0]);
            let fits = |foes: &&Vec<MonsterId>| {
                (node.room != Room::Combat || (fewest..=most).contains(&foes.len()))
                    && before.clone().all(|it| it.foes != **foes)
            };
            node.foes =
                dice.pick(all.iter().filter(fits)).or_else(|| dice.pick(all.iter())).cloned().unwrap_or_default();
        }
    }
    map
}

/// Only a combat follows its like, and there is always a rest before the boss.
fn room(floor: usize, follows: &dyn Fn(Room) -> bool, dice: &mut Dice) -> Room {
    let is_open = |&(room, _, from): &(Room, usize, usize)| {
        room == Room::Combat || from <= floor && !follows(room) && (room, floor) != (Room::Rest, FLOORS - 2)
    };
    match FLOORS - floor {
        0 => Room::Boss,
        1 => Room::Rest,
        _ => dice
            .pick(LOTS.into_iter().filter(is_open).flat_map(|it| std::iter::repeat_n(it.0, it.1)))
            .unwrap_or(Room::Combat),
    }
}
