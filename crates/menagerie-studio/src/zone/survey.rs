//! Says how a zone will play: what each encounter sees, the ways that are walked, the waves, and the linter's findings.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use menagerie_balance::{Bundle, lint_zone};
use menagerie_game::Grid;
use menagerie_game::descent::Campaign;
use menagerie_game::descent::world::wave_seconds;
use menagerie_game::descent::zone::Zone;
use menagerie_pack::Archive;
use monster_definition::{KeyPath, LoadError, Source, load_bundled, load_data};
use monster_runtime::Terrain;
use serde::Serialize;
use serde_json::Value;

use super::own_monsters;
use crate::LIBRARY;

/// The number of corners of the outline of what an encounter sees, and the metres between the points that are tried.
const SIGHT_CORNERS: usize = 64;
const SIGHT_STEP: f32 = 0.2;
/// The radius of a hero, in metres.
const WALKER_RADIUS: f32 = 0.4;
/// A drawn way has at most this many corners.
const MOST_CORNERS: usize = 200;

/// Places are in metres east and south of the map's middle.
#[derive(Debug, Default, Serialize)]
pub struct Survey {
    /// The file's values. It is null if the text does not load.
    pub zone: Value,
    /// The place of the tile at the top left.
    pub first: IVec2,
    pub sights: Vec<Outline>,
    pub ways: Vec<Outline>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Serialize)]
pub struct Outline {
    /// The letter or the digit that it is about.
    pub sign: char,
    pub points: Vec<Vec2>,
    /// For a spawn's way, the seconds from its monster's death until the next one reaches the fight.
    pub wave_seconds: Option<f32>,
}

#[derive(Debug, Serialize)]
pub struct Remark {
    /// Its line in the zone's file, from 1, if it is there.
    pub line: Option<usize>,
    pub text: String,
    /// True if the zone cannot be played.
    pub is_problem: bool,
}

pub fn survey(path: &str, files: &Archive, bundle: &Bundle) -> Survey {
    let bytes = files.read(path).unwrap_or_default();
    let zone = match Zone::load(path, &bytes) {
        Ok(zone) => zone,
        Err(error) => return Survey { remarks: problems(&error, path), ..Survey::default() },
    };
    let written = load_data(path, &bytes).map(|(written, _)| written).unwrap_or_default();
    let mut survey = Survey { zone: written, first: zone.layout.first, ..Survey::default() };
    let own = own_monsters(files);
    let mut campaign = Campaign::clone(&bundle.campaign);
    for loaded in &own {
        campaign.add_monster(&loaded.definition);
    }
    if let Err(error) = campaign.add_zone(zone.clone()) {
        return Survey { remarks: problems(&error, path), ..survey };
    }
    survey.add_encounters(&zone, &campaign);
    survey.add_unreachable(&zone);

    let find = |id: &monster_definition::MonsterId| {
        let bundled = || load_bundled(id.as_str(), LIBRARY).ok()?.ok();
        own.iter().find(|loaded| loaded.definition.id == *id).cloned().or_else(bundled)
    };
    for finding in lint_zone(&zone, &Bundle { campaign: campaign.into(), ..bundle.clone() }, &find) {
        let arithmetic =
            if finding.arithmetic.is_empty() { String::new() } else { format!(" ({})", finding.arithmetic) };
        survey.remarks.push(Remark {
            line: Some(finding.place.line).filter(|_| finding.place.file == path),
            text: format!("{}: {}{arithmetic}", finding.code.as_str(), finding.summary),
            is_problem: false,
        });
    }
    survey
}

fn problems(error: &LoadError, path: &str) -> Vec<Remark> {
    let remarks = error.problems.iter().map(|problem| Remark {
        line: Some(problem.at.line).filter(|_| problem.at.file == path),
        text: problem.to_string(),
        is_problem: true,
    });
    remarks.collect()
}

impl Survey {
    fn add_encounters(&mut self, zone: &Zone, campaign: &Campaign) {
        let layout = &zone.layout;
        for (number, encounter) in zone.plan.encounters.iter().enumerate() {
            let mark = layout.mark(encounter.at);
            let ranges = encounter.pack.iter().map(|id| campaign.definition(id).stats.notices_within());
            let points = sight(&layout.grid, mark, ranges.fold(0.0, f32::max));
            self.sights.push(Outline { sign: encounter.at, points, wave_seconds: None });
            self.ways.push(Outline {
                sign: encounter.at,
                points: way(&layout.grid, layout.start, mark),
                wave_seconds: None,
            });
            for (index, add) in encounter.adds.iter().enumerate() {
                self.ways.push(Outline {
                    sign: add.at,
                    points: way(&layout.grid, layout.mark(add.at), mark),
                    wave_seconds: wave_seconds(zone, number, index, campaign.definition(&add.monster)),
                });
            }
        }
    }

    fn add_unreachable(&mut self, zone: &Zone) {
        let Zone { plan, layout, origin } = zone;
        let is_reached = |place: Vec2| layout.grid.distance(layout.start, place).is_some();
        let mut remark = |key: KeyPath, text: String| {
            self.remarks.push(Remark { line: Some(origin.locate(&key).line), text, is_problem: false });
        };
        if plan.encounters.is_empty() {
            remark(KeyPath::root("encounters"), "There is no encounter yet, so nothing can be won.".to_owned());
        }
        for (index, encounter) in
            plan.encounters.iter().enumerate().filter(|(_, encounter)| !is_reached(layout.mark(encounter.at)))
        {
            remark(
                KeyPath::root("encounters").index(index),
                format!("No way leads from the start to the encounter {}.", encounter.at),
            );
        }
        for (index, chest) in plan.chests.iter().enumerate() {
            let mut beside = Grid::around(Grid::tile_at(layout.mark(chest.at)), 1);
            if !beside.any(|tile| !layout.grid.is_wall(tile) && is_reached(tile.as_vec2())) {
                remark(
                    KeyPath::root("chests").index(index),
                    format!("No way leads from the start to the chest {}.", chest.at),
                );
            }
        }
        if layout.stair.is_some_and(|stair| !is_reached(stair)) {
            remark(KeyPath::root("map"), "No way leads from the start to the stair.".to_owned());
        }
    }
}

/// Gives the outline of all that can be seen from a place, within a range.
fn sight(grid: &Grid, from: Vec2, range: f32) -> Vec<Vec2> {
    let steps = (range.min(128.0) / SIGHT_STEP) as usize;
    let corners = (0..SIGHT_CORNERS).map(|corner| {
        let direction = Vec2::from_angle(corner as f32 / SIGHT_CORNERS as f32 * TAU);
        let points = (1..=steps).map(|step| from + direction * step as f32 * SIGHT_STEP);
        points.take_while(|&point| !grid.is_wall(Grid::tile_at(point))).last().unwrap_or(from)
    });
    corners.collect()
}

/// Gives the corners of the way that a walker takes. It is empty if there is none.
fn way(grid: &Grid, from: Vec2, to: Vec2) -> Vec<Vec2> {
    if grid.distance(from, to).is_none() {
        return Vec::new();
    }
    let corners = std::iter::successors(Some(from), |&here| {
        Some(grid.waypoint(here, to, WALKER_RADIUS)).filter(|&next| next != here)
    });
    corners.take(MOST_CORNERS).collect()
}
