//! Builds an act's map, from its first floor at the foot to its boss at the top.

use glam::Vec2;
use menagerie_game::gambit::{Command, LANES, Room, Run};
use menagerie_game::names::the;
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::portrait;

use super::foes::sign;
use crate::Order;

/// CSS pixels from lane to lane, and from floor to floor.
const STEP: Vec2 = Vec2::new(76.0, 54.0);
const ROOMS: [Room; 7] = [Room::Combat, Room::Elite, Room::Rest, Room::Shop, Room::Shrine, Room::Event, Room::Boss];

fn icon_id(room: Room) -> String {
    format!("node-{}", room.name().to_lowercase())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The rooms that can be entered next are buttons.
    Choosing,
    Viewing,
}

/// Builds the map from the floor that the hero is on upward. What can no longer be reached is faded.
pub fn chart(run: &Run, purpose: Purpose) -> Node {
    let map = run.map();
    let floors_entered = run.path().len();
    let first = floors_entered.saturating_sub(1);
    let place = |floor: usize, lane: usize| {
        let is_boss_floor = floor + 1 == map.len();
        let lane = if is_boss_floor { (LANES - 1) as f32 / 2.0 } else { lane as f32 };
        Vec2::new(lane + 0.5, (floor - first) as f32 + 0.5) * STEP
    };
    let mut reachable: Vec<usize> = map[first].iter().map(|node| node.lane).collect();
    if let Some(own_lane) = run.path().last() {
        reachable.retain(|lane| lane == own_lane);
    }
    let mut links = Vec::new();
    let mut stops = Vec::new();
    for (floor, nodes) in map.iter().enumerate().skip(first) {
        let offers_ways = purpose == Purpose::Choosing && floor == floors_entered;
        for node in nodes {
            let at = place(floor, node.lane);
            let is_reachable = reachable.contains(&node.lane);
            let faded = if is_reachable { "" } else { "passed" };
            let spot = format!("left: {}px; bottom: {}px", at.x as i32, at.y as i32);
            for &lane in &node.next {
                links.push(link(&spot, place(floor + 1, lane) - at, faded));
            }
            let here = if floor < floors_entered && is_reachable { " here" } else { "" };
            let class = format!("stop {faded} sign {}{here}", icon_id(node.room));
            let stop = match run.ways().position(|way| way.lane == node.lane) {
                Some(way) if offers_ways => button(&class, "", Order::Do(Command::Go(node.lane)))
                    .with("data-digit", (way + 1).to_string())
                    .with("data-lane", node.lane.to_string()),
                _ => text("span", &class, "").with("role", "img"),
            };
            let name = format!("{}, floor {}", node.room.name(), floor + 1);
            let stop =
                stop.keyed(format!("{floor} {}", node.lane)).with("style", spot).child(icon(&icon_id(node.room)));
            stops.push(stop.with("title", &name).with("aria-label", name));
        }
        reachable =
            nodes.iter().filter(|node| reachable.contains(&node.lane)).flat_map(|node| node.next.clone()).collect();
    }
    let size = format!("width: {}px; height: {}px", STEP.x as usize * LANES, STEP.y as usize * (map.len() - first));
    let key = group("legend", ROOMS.map(|room| sign(&icon_id(room), room.name().to_owned())));
    let scroll = group("scroll", [group("stops", links.into_iter().chain(stops)).with("style", size)]);
    group("trail", [scroll.with("tabindex", if purpose == Purpose::Choosing { "-1" } else { "0" }), key])
}

/// Builds the line from one room to the next. `spot` is the CSS of its start, and `way` is in CSS pixels.
fn link(spot: &str, way: Vec2, faded: &str) -> Node {
    let degrees = -way.to_angle().to_degrees() as i32;
    let style = format!("{spot}; width: {}px; rotate: {degrees}deg", way.length() as i32);
    text("i", &format!("link {faded}"), "").with("style", style)
}

/// Builds the panel in which the next room is chosen. `news` tells what came of the last.
pub fn choosing(run: &Run, news: &str) -> Node {
    let act = &run.rules().content.acts[run.act()];
    let boss = run.map().last().and_then(|floor| floor[0].foes.iter().max_by_key(|id| run.rules().row(id).hp));
    let face = boss.map(|id| portrait(id, id.as_str()));
    let boss = boss
        .map(|id| format!(" At the top waits {}.", the(run.rules().definition(id).display_name())))
        .unwrap_or_default();
    let parts = [
        text("h2", "", format!("Act {}: {}", run.act() + 1, act.name)),
        group("omen", [face.into(), text("p", "", format!("{}{boss}", act.about))]),
        text("p", "outcome", news).with("role", "status"),
        chart(run, Purpose::Choosing),
    ];
    group("sheet route", parts).with("role", "group").with("aria-label", "Choose your way").with("data-menu", "")
}
