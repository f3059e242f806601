//! Draws a contact sheet: a monster's fixtures in labelled rows, from the battle camera's angle and all at one scale.

mod film;
mod pairs;
mod picture;
mod tile;

use std::sync::Arc;

pub use film::{Film, Shoot};
use monster_definition::{Layer, MonsterDefinition, MonsterId, State};
use monster_rig::MonsterRig;
use monster_runtime::TrackId;
pub use pairs::{FramePair, pairs};
pub use picture::Picture;

use crate::specimen::{Frame, Specimen};

/// Tiles go across as far as they fit in this many pixels.
const WIDTH: usize = 1600;
/// The rows of pixels under each tile, for its caption.
const CAPTION: usize = 40;
/// The pixels between two tiles.
const GAP: usize = 6;
/// The rows of pixels above the first tiles.
pub const HEADING: usize = 36;
/// The pixels across and down to the heading's top left corner.
const HEADING_AT: [usize; 2] = [GAP + 4, 10];
/// Fixtures past this many pixels of tiles are left off, and the heading says so: 240 tiles of the usual size.
const MOST_PIXELS: usize = 240 * 256 * 256;
/// A portrait is seen from this many degrees around the monster.
const PORTRAIT_YAW: f32 = -32.0;
const PAPER: [u8; 3] = [17, 18, 26];
const INK: [u8; 3] = [236, 232, 222];
const FAINT_INK: [u8; 3] = [160, 162, 178];

/// A drawn contact sheet, and what is on it.
pub struct Sheet {
    /// The picture is at most about 1,600 pixels wide, and as tall as its rows need.
    pub picture: Picture,
    /// The IDs of the fixtures on it, in order.
    pub fixtures: Vec<String>,
    /// The IDs of the fixtures that were asked for and did not fit.
    pub left_off: Vec<String>,
}

/// Which fixtures go on a sheet, how large, and from which side.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// The sheet shows every fixture whose ID starts with one of these. If there are none, it shows one fixture of each
    /// state and six of each move.
    pub only: &'a [String],
    /// The width of a tile, in pixels. It is brought within 128 to 1,024.
    pub tile: usize,
    /// The camera's degrees around the monster: 0 is in front of it, 90 at its left.
    pub yaw: f32,
}

/// Draws a monster's fixtures on the CPU. `rig` must have been built from `monster`. Fixtures that do not fit are left
/// off, past 240 at 256 pixels a tile, and the heading says so.
pub fn sheet(monster: MonsterDefinition, rig: Arc<MonsterRig>, Layout { only, tile, yaw }: Layout<'_>) -> Sheet {
    let tile = tile.clamp(128, 1024);
    let specimen = Specimen::new(monster, rig);
    let mut frames: Vec<(&str, Frame<'_>)> = Vec::new();
    for track in &specimen.tracks {
        for fixture in &track.fixtures {
            let is_wanted = if only.is_empty() {
                is_shown_by_default(&track.id, &fixture.id)
            } else {
                only.iter().any(|prefix| fixture.id.starts_with(prefix))
            };
            if is_wanted {
                frames.push((&fixture.id, track.at(fixture.t_ms)));
            }
        }
    }
    let fitting = frames.len().min(MOST_PIXELS / (tile * tile));
    let left_off: Vec<String> = frames.drain(fitting..).map(|(id, _)| id.to_owned()).collect();
    let body = frames.iter().flat_map(|&(_, frame)| tile::body_points(&specimen, frame));
    let camera = tile::camera_for(specimen.height(), body, tile, yaw);
    let columns = WIDTH / (tile + GAP);
    let across = tile + GAP;
    let down = tile + CAPTION + GAP;
    let mut picture = Picture::new(columns * across + GAP, frames.len().div_ceil(columns) * down + HEADING, PAPER);
    picture.write(HEADING_AT, &heading(&specimen, left_off.len()), INK, usize::MAX);
    for (index, (id, frame)) in frames.iter().enumerate() {
        let x = GAP + index % columns * across;
        let y = HEADING + index / columns * down;
        picture.paste([x, y], &tile::draw(&specimen, *frame, camera, Layer::Attack));
        let state = frame.moment().current().state;
        picture.paste([x, y + tile], &Picture::new(tile, 3, color_of(state)));
        picture.write([x + 2, y + tile + 5], id, INK, tile);
        picture.write([x + 2, y + tile + 21], &format!("{} ms, {state}", frame.t_ms), FAINT_INK, tile);
    }
    Sheet { picture, fixtures: frames.iter().map(|(id, _)| (*id).to_owned()).collect(), left_off }
}

/// Draws a monster at idle, in a square of `size` pixels. `rig` must have been built from `monster`.
pub fn portrait(monster: MonsterDefinition, rig: Arc<MonsterRig>, size: usize) -> Picture {
    let specimen = Specimen::new(monster, rig);
    let idle = specimen.idle();
    let camera =
        tile::camera_for(specimen.height(), tile::body_points(&specimen, idle).into_iter(), size, PORTRAIT_YAW);
    tile::draw(&specimen, idle, camera, Layer::Attack)
}

/// Returns whether a picture is headed as a [`sheet`] of this monster is. Only its first [`HEADING`] rows are needed.
pub fn is_sheet_of(monster: &MonsterId, picture: &Picture) -> bool {
    if picture.width <= HEADING_AT[0] || picture.height < HEADING {
        return false;
    }
    let mut expected = Picture::new(picture.width, HEADING, PAPER);
    expected.write(HEADING_AT, &format!("{monster}:"), INK, usize::MAX);
    let inked = expected.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != PAPER);
    let Some(last_column) = inked.map(|(index, _)| index % picture.width).max() else { return false };
    let mut rows = expected.pixels.chunks(picture.width).zip(picture.pixels.chunks(picture.width));
    rows.all(|(expected, found)| expected[..=last_column] == found[..=last_column])
}

fn is_shown_by_default(track: &TrackId, fixture: &str) -> bool {
    let suffixes: &[&str] = match track {
        TrackId::State(State::Defeated) => &["end"],
        TrackId::State(state) if state.phase().is_none() => &["mid"],
        TrackId::Attack(_) | TrackId::Action(_) => {
            &["startup.mid", "startup.end", "active.mid", "active.end", "recovery.mid", "recovery.end"]
        }
        _ => &[],
    };
    suffixes.iter().any(|suffix| fixture.ends_with(suffix))
}

fn heading(specimen: &Specimen, left_off: usize) -> String {
    let id = &specimen.monster().id;
    let height = specimen.height();
    let [near, mid, far] = crate::Cost::of(&specimen.rig).triangles;
    let rest = if left_off > 0 { format!("; {left_off} more fixtures are left off") } else { String::new() };
    format!("{id}: {height} m tall; {near}, {mid} and {far} triangles; floor squares are 1 m{rest}")
}

fn color_of(state: State) -> [u8; 3] {
    match state {
        State::Windup => [240, 184, 74],
        State::Attack => [255, 92, 80],
        State::Recover => [110, 168, 255],
        _ => [96, 100, 122],
    }
}
