//! A contact sheet: a monster's fixtures in labelled rows, from the battle camera's angle and all at one scale.

mod picture;
mod tile;

use std::sync::Arc;

use monster_definition::{MonsterDefinition, State};
use monster_rig::MonsterRig;
use monster_runtime::TrackId;
pub use picture::Picture;

use crate::specimen::{Frame, Specimen};

const TILE: usize = 256;
const CAPTION: usize = 40;
const GAP: usize = 6;
const HEADING: usize = 36;
const COLUMNS: usize = 6;
/// Further fixtures are left off, and the heading says so.
pub const MOST_TILES: usize = 240;
const PAPER: [u8; 3] = [17, 18, 26];
const INK: [u8; 3] = [236, 232, 222];
const FAINT: [u8; 3] = [160, 162, 178];

pub struct Sheet {
    pub picture: Picture,
    /// The IDs of the fixtures on it, in order.
    pub fixtures: Vec<String>,
}

/// With `only`, every fixture whose ID starts with that. Otherwise the telling ones: each state, and six of each move.
pub fn sheet(monster: MonsterDefinition, rig: Arc<MonsterRig>, only: Option<&str>) -> Sheet {
    let specimen = Specimen::new(monster, rig);
    let wanted = specimen.tracks.iter().flat_map(|track| {
        let is_wanted = move |id: &str| only.map_or_else(|| is_telling(&track.id, id), |start| id.starts_with(start));
        track.fixtures.iter().filter(move |it| is_wanted(&it.id)).map(|it| (it.id.as_str(), track.at(it.t_ms)))
    });
    let mut frames: Vec<(&str, Frame<'_>)> = wanted.collect();
    let left_off = frames.drain(frames.len().min(MOST_TILES)..).count();
    let lens = tile::lens_for(&specimen, frames.iter().map(|it| it.1), TILE);
    let [across, down] = [TILE + GAP, TILE + CAPTION + GAP];
    let mut picture = Picture::new(COLUMNS * across + GAP, frames.len().div_ceil(COLUMNS) * down + HEADING, PAPER);
    picture.write([GAP + 4, 10], &heading(&specimen, left_off), INK, usize::MAX);
    for (index, (id, frame)) in frames.iter().enumerate() {
        let [x, y] = [GAP + index % COLUMNS * across, HEADING + index / COLUMNS * down];
        picture.paste([x, y], &tile::draw(&specimen, *frame, lens));
        let state = frame.moment().current().state;
        picture.paste([x, y + TILE], &Picture::new(TILE, 3, color_of(state)));
        picture.write([x + 2, y + TILE + 5], id, INK, TILE);
        picture.write([x + 2, y + TILE + 21], &format!("{} ms, {state}", frame.t_ms), FAINT, TILE);
    }
    Sheet { picture, fixtures: frames.iter().map(|it| it.0.to_owned()).collect() }
}

fn is_telling(track: &TrackId, fixture: &str) -> bool {
    let ends: &[&str] = match track {
        TrackId::State(State::Defeated) => &["end"],
        TrackId::State(state) if state.phase().is_none() => &["mid"],
        TrackId::Attack(_) | TrackId::Action(_) => {
            &["startup.mid", "startup.end", "active.mid", "active.end", "recovery.mid", "recovery.end"]
        }
        _ => &[],
    };
    ends.iter().any(|end| fixture.ends_with(end))
}

fn heading(it: &Specimen, left_off: usize) -> String {
    let (monster, [near, mid, far]) = (it.monster(), crate::Cost::of(&it.rig).triangles);
    let rest = if left_off > 0 { format!("; {left_off} more fixtures are left off") } else { String::new() };
    format!("{}: {} m tall; {near}, {mid} and {far} triangles; floor squares are 1 m{rest}", monster.id, it.height())
}

fn color_of(state: State) -> [u8; 3] {
    match state {
        State::Windup => [240, 184, 74],
        State::Attack => [255, 92, 80],
        State::Recover => [110, 168, 255],
        _ => [96, 100, 122],
    }
}
