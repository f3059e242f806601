//! An act's map, from its first floor at the foot to its boss at the top.

use glam::Vec2;
use menagerie_game::gambit::{Command, LANES, Room, Run};
use menagerie_game::names::the;
use menagerie_shell::panel::{Node, button, group, text};

use crate::Order;

/// CSS pixels from lane to lane, and from floor to floor.
const STEP: Vec2 = Vec2::new(72.0, 46.0);
const ROOMS: [Room; 6] = [Room::Combat, Room::Elite, Room::Rest, Room::Shop, Room::Shrine, Room::Boss];

fn class(room: Room) -> String {
    format!("sign {}", room.name().to_lowercase())
}

/// From the floor that the hero is on, up. With `is_open`, the next nodes can be pressed.
pub fn chart(run: &Run, is_open: bool) -> Node {
    let (first, map) = (run.path().len().saturating_sub(1), run.map());
    let place = |floor: usize, lane: usize| {
        let lane = if floor + 1 == map.len() { (LANES - 1) as f32 / 2.0 } else { lane as f32 };
        Vec2::new(lane + 0.5, (floor - first) as f32 + 0.5) * STEP
    };
    let (mut reached, mut links, mut nodes): (Vec<usize>, _, _) =
        (map[first].iter().map(|it| it.lane).collect(), Vec::new(), Vec::new());
    reached.retain(|it| run.path().last().is_none_or(|last| last == it));
    for (floor, all) in map.iter().enumerate().skip(first) {
        for node in all {
            let (at, is_ahead) = (place(floor, node.lane), reached.contains(&node.lane));
            let (faded, spot) =
                (if is_ahead { "" } else { "passed" }, format!("left: {}px; bottom: {}px", at.x as i32, at.y as i32));
            links.extend(node.next.iter().map(|&lane| place(floor + 1, lane) - at).map(|way| {
                let style = format!(
                    "{spot}; width: {}px; rotate: {}deg",
                    way.length() as i32,
                    -way.to_angle().to_degrees() as i32
                );
                text("i", &format!("link {faded}"), "").with("style", style)
            }));
            let way = run.ways().position(|it| it.lane == node.lane).filter(|_| is_open && floor == run.path().len());
            let (class, name) =
                (format!("stop {faded} {}", class(node.room)), format!("{}, floor {}", node.room.name(), floor + 1));
            let shown = match way {
                Some(way) => button(&class, "", Order::Do(Command::Go(node.lane)))
                    .with("data-digit", (way + 1).to_string())
                    .with("data-lane", node.lane.to_string()),
                None => text("span", &(class + if floor < run.path().len() && is_ahead { " here" } else { "" }), "")
                    .with("role", "img"),
            };
            nodes.push(
                shown
                    .keyed(format!("{floor} {}", node.lane))
                    .with("style", spot)
                    .with("title", &name)
                    .with("aria-label", name),
            );
        }
        reached = all.iter().filter(|it| reached.contains(&it.lane)).flat_map(|it| it.next.clone()).collect();
    }
    let size = format!("width: {}px; height: {}px", STEP.x as usize * LANES, STEP.y as usize * (map.len() - first));
    let key = group("legend", ROOMS.map(|it| text("span", &class(it), it.name())));
    let scroll = group("scroll", [group("stops", links.into_iter().chain(nodes)).with("style", size)]);
    group("trail", [scroll.with("tabindex", if is_open { "-1" } else { "0" }), key])
}

pub fn choosing(run: &Run) -> Node {
    let (act, boss) = (
        &run.rules().content.acts[run.act()],
        run.map().last().and_then(|it| it[0].foes.iter().max_by_key(|it| run.rules().row(it).hp)),
    );
    let boss = boss
        .map(|it| format!(" At the top waits {}.", the(run.rules().definition(it).display_name())))
        .unwrap_or_default();
    let parts = [
        text("h2", "", format!("Act {}: {}", run.act() + 1, act.name)),
        text("p", "muted", format!("{}{boss}", act.about)),
        chart(run, true),
    ];
    group("sheet route", parts).with("role", "group").with("aria-label", "Choose your way").with("data-menu", "")
}
