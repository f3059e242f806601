//! Draws frames of two versions of a monster, the earlier over the later, each pair from one camera.

use monster_definition::Layer;
use monster_definition::contract::encounter::YAW_DEGREES;
use monster_runtime::TrackId;

use super::{CAPTION, FAINT_INK, GAP, INK, PAPER, Picture, color_of, tile};
use crate::specimen::{Rigged, Specimen};

const TILE: usize = 280;

/// One frame of each version. A version that is `None`, or lacks the track, is left out.
#[derive(Clone, Debug)]
pub struct FramePair<'a> {
    /// The state, move or moveset.
    pub track: TrackId,
    /// The earlier version, and the time in its track.
    pub before: Option<(&'a Rigged, i64)>,
    /// The later version, and the time in its track.
    pub after: Option<(&'a Rigged, i64)>,
    /// The layer whose volumes are drawn.
    pub layer: Layer,
}

/// Draws a column for each pair. A row that no pair has a version for is left out.
pub fn pairs(pairs: &[FramePair<'_>]) -> Picture {
    let has_before = pairs.iter().any(|pair| pair.before.is_some());
    let has_after = pairs.iter().any(|pair| pair.after.is_some());
    let down = TILE + CAPTION + GAP;
    let rows = usize::from(has_before) + usize::from(has_after);
    let mut picture = Picture::new(pairs.len() * (TILE + GAP) + GAP, rows * down + GAP, PAPER);
    for (column, pair) in pairs.iter().enumerate() {
        let specimens = [pair.before, pair.after].map(|side| side.map(|(rigged, t_ms)| (Specimen::from(rigged), t_ms)));
        let sides = specimens.each_ref().map(|side| {
            let (specimen, t_ms) = side.as_ref()?;
            Some((specimen, specimen.track(&pair.track)?.at(*t_ms)))
        });
        let height = sides.iter().flatten().map(|(specimen, _)| specimen.height()).fold(0.01, f32::max);
        let points = sides.iter().flatten().flat_map(|&(specimen, frame)| {
            [tile::body_points(specimen, frame), tile::contact_points(specimen, frame)].concat()
        });
        let camera = tile::camera_for(height, points, TILE, YAW_DEGREES);
        let x = GAP + column * (TILE + GAP);
        let [before, after] = sides;
        let rows = [("BEFORE", has_before, before), ("AFTER", has_after, after)];
        for (row, (name, _, side)) in rows.into_iter().filter(|(_, is_shown, _)| *is_shown).enumerate() {
            let y = GAP + row * down;
            picture.write([x + 2, y + TILE + 5], &format!("{name} {}", pair.track), INK, TILE);
            let Some((specimen, frame)) = side else {
                picture.write([x + 2, y + TILE + 21], "this version has none", FAINT_INK, TILE);
                continue;
            };
            let state = frame.moment().current().state;
            picture.paste([x, y], &tile::draw(specimen, frame, camera, pair.layer));
            picture.paste([x, y + TILE], &Picture::new(TILE, 3, color_of(state)));
            let doing = state.phase().map_or(state.as_str(), |phase| phase.as_str());
            picture.write([x + 2, y + TILE + 21], &format!("at {} ms: {doing}", frame.t_ms), FAINT_INK, TILE);
        }
    }
    picture
}
