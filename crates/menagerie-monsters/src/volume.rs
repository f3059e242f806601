//! Gives colliders, contacts and hazards as plain numbers.

use monster_definition::{Layer, MonsterDefinition};
use monster_runtime::{Patch, Solid};
use serde::Serialize;

use crate::{Ground, Point};

/// A collider, or an attack's contact, placed in the world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Volume {
    /// What it is for: blocking, being hit, hitting and so on.
    pub layer: Layer,
    /// The collider's label, or the attack's ID.
    pub part: String,
    /// The space that it fills.
    #[serde(flatten)]
    pub shape: Shape,
    /// The sRGB colour of a blow that the body does not show, such as a bolt or a shock wave. A game should draw those.
    pub glow: Option<[u8; 3]>,
}

/// The space that a volume fills, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// All that lies within a radius of a segment. It is a sphere if the ends meet.
    Capsule {
        /// The centre of one end.
        from: Point,
        /// The centre of the other.
        to: Point,
        /// The radius.
        radius: f32,
    },
    /// An upright box.
    Box {
        /// Its middle.
        center: Point,
        /// Its whole width, height and depth, before it is turned.
        size: Point,
        /// Its rotation, in radians about +Y.
        yaw: f32,
    },
    /// A level band round an upright axis.
    Ring {
        /// Its middle.
        center: Point,
        /// The distance from the axis to the middle of the band.
        radius: f32,
        /// The distance from its inner edge to its outer one.
        width: f32,
        /// The distance from its bottom to its top.
        height: f32,
    },
}

/// A patch of the floor that gives statuses to the enemies who stand in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hazard {
    /// Its middle.
    pub center: Ground,
    /// Its radius, in metres.
    pub radius: f32,
    /// The sRGB colour of its status.
    pub color: [u8; 3],
    /// When it is gone.
    pub until_ms: i64,
}

impl Volume {
    pub(crate) fn of(volume: monster_runtime::Volume<'_>, monster: &MonsterDefinition) -> Self {
        let shape = match volume.solid {
            Solid::Capsule { from, to, radius } => Shape::Capsule { from: from.into(), to: to.into(), radius },
            Solid::Box { center, size, yaw } => Shape::Box { center: center.into(), size: size.into(), yaw },
            Solid::Ring { center, radius, width, height } => {
                Shape::Ring { center: center.into(), radius, width, height }
            }
        };
        let glow = if volume.layer == Layer::Attack { glow_of(volume.part, monster) } else { None };
        Self { layer: volume.layer, part: volume.part.to_owned(), shape, glow }
    }
}

fn glow_of(attack: &str, monster: &MonsterDefinition) -> Option<[u8; 3]> {
    Some(monster.effect(monster.find_move(attack).ok()?)?.color.0)
}

impl From<Patch> for Hazard {
    fn from(Patch { center, radius, color, until_ms, .. }: Patch) -> Self {
        Self { center: center.into(), radius, color, until_ms }
    }
}
