//! Generates the branching map of one act of Gambit. It depends on the seed and the act alone.

use std::ops::RangeInclusive;

use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::{ActRoster, Rules};
use crate::Dice;

/// An act has this many floors. The last is the boss's.
pub const FLOORS: usize = 15;
/// A floor has at most this many nodes, side by side.
pub const LANES: usize = 4;
/// No elite appears below this floor. Floors count from 1.
pub const FIRST_ELITE: usize = 5;
/// This many trails are walked up the map, and its nodes are where they pass.
const TRAILS: usize = 5;
/// A sort of room that is drawn by lot.
#[derive(Clone, Copy)]
struct Lot {
    room: Room,
    /// Its share of the draws, against the weights of the others.
    weight: usize,
    first_floor: usize,
}

const LOTS: [Lot; 6] = [
    Lot { room: Room::Combat, weight: 9, first_floor: 1 },
    Lot { room: Room::Elite, weight: 3, first_floor: FIRST_ELITE },
    Lot { room: Room::Rest, weight: 2, first_floor: 4 },
    Lot { room: Room::Shop, weight: 2, first_floor: 3 },
    Lot { room: Room::Shrine, weight: 1, first_floor: 2 },
    Lot { room: Room::Event, weight: 3, first_floor: 2 },
];

/// What waits at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Room {
    Combat,
    Elite,
    Rest,
    Shop,
    Shrine,
    Boss,
    Event,
}

/// One stop on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Its place across its floor, counted from 0.
    pub lane: usize,
    pub room: Room,
    /// The lanes of the next floor that it leads to.
    pub next: Vec<usize>,
    /// Its foes from left to right. A node with no fight has none.
    pub foes: Vec<MonsterId>,
}

impl Room {
    pub fn name(self) -> &'static str {
        ["Combat", "Elite", "Rest", "Shop", "Shrine", "Boss", "Event"][self as usize]
    }
}

/// Returns the nodes of each floor, from the bottom up. `act` counts from 0.
pub(super) fn generate(rules: &Rules, seed: u32, act: usize) -> Vec<Vec<Node>> {
    let dice = &mut Dice::new(((act as u64 + 1) << 32) | u64::from(seed));
    let mut map = vec![Vec::new(); FLOORS];
    for trail in 0..TRAILS {
        let first_lane = match trail {
            0 => 0,
            1 => LANES - 1,
            _ => dice.pick(0..LANES).unwrap_or(0),
        };
        walk_trail(&mut map, first_lane, dice);
    }
    for floor in 1..=FLOORS {
        let (below, above) = map.split_at_mut(floor - 1);
        for node in &mut above[0] {
            let leading_here: Vec<&Node> =
                below.last().into_iter().flatten().filter(|lower| lower.next.contains(&node.lane)).collect();
            node.room = draw_room(floor, &leading_here, dice);
            node.foes = draw_foes(&rules.roster().acts[act], node.room, floor, &leading_here, dice);
        }
    }
    map
}

/// Wanders up the map from a lane, adding nodes and the ways between them. A trail crosses no other, and ends at the
/// boss.
fn walk_trail(map: &mut [Vec<Node>], mut lane: usize, dice: &mut Dice) {
    const BOSS_LANE: usize = 1;
    for (floor, nodes) in (1..).zip(map) {
        let crosses = |to: usize| to != lane && nodes.iter().any(|node| node.lane == to && node.next.contains(&lane));
        let open = (lane.saturating_sub(1)..LANES.min(lane + 2)).filter(|&to| !crosses(to));
        let to = if floor + 1 >= FLOORS { BOSS_LANE } else { dice.pick(open).unwrap_or(lane) };
        let place = nodes.partition_point(|node| node.lane < lane);
        if nodes.get(place).is_none_or(|node| node.lane != lane) {
            nodes.insert(place, Node { lane, room: Room::Combat, next: Vec::new(), foes: Vec::new() });
        }
        if floor < FLOORS && !nodes[place].next.contains(&to) {
            nodes[place].next.push(to);
        }
        lane = to;
    }
}

/// Draws the room of a node. Only a combat may follow its like, and there is always a rest before the boss.
fn draw_room(floor: usize, leading_here: &[&Node], dice: &mut Dice) -> Room {
    if floor == FLOORS {
        return Room::Boss;
    }
    if floor == FLOORS - 1 {
        return Room::Rest;
    }
    let is_open = |lot: &Lot| {
        let follows_its_like = leading_here.iter().any(|lower| lower.room == lot.room);
        let precedes_its_like = lot.room == Room::Rest && floor == FLOORS - 2;
        lot.room == Room::Combat || (lot.first_floor <= floor && !follows_its_like && !precedes_its_like)
    };
    let lots = LOTS.into_iter().filter(is_open).flat_map(|lot| std::iter::repeat_n(lot.room, lot.weight));
    dice.pick(lots).unwrap_or(Room::Combat)
}

/// Draws one of an act's encounters for a room. It prefers one of the right size that no node just below has.
fn draw_foes(act: &ActRoster, room: Room, floor: usize, leading_here: &[&Node], dice: &mut Dice) -> Vec<MonsterId> {
    let encounters = match room {
        Room::Combat => &act.combat,
        Room::Elite => &act.elite,
        Room::Boss => &act.boss,
        Room::Rest | Room::Shop | Room::Shrine | Room::Event => return Vec::new(),
    };
    let fits = |foes: &&Vec<MonsterId>| {
        let is_right_size = room != Room::Combat || combat_size(floor).contains(&foes.len());
        is_right_size && leading_here.iter().all(|lower| lower.foes != **foes)
    };
    let drawn = dice.pick(encounters.iter().filter(fits)).or_else(|| dice.pick(encounters.iter()));
    drawn.cloned().unwrap_or_default()
}

/// Returns how many foes a combat on a floor should have.
fn combat_size(floor: usize) -> RangeInclusive<usize> {
    match floor {
        ..3 => 1..=2,
        3..7 => 2..=2,
        7.. => 2..=3,
    }
}
