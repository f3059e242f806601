//! The collision volumes that are on at a moment, placed in the world.

use glam::Vec3;
use monster_definition::{Collider, ColliderShape, Contact, ContactShape, Layer, MonsterDefinition, MoveIndex, State};

use crate::Moment;

/// Where a monster's root stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    /// Radians about +Y. 0 faces +Z.
    pub yaw: f32,
}

impl Placement {
    /// A point of root space, in the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.position + turned(point, self.yaw)
    }

    /// This placement, carried forward by the moment's lunge.
    pub fn at(self, moment: &Moment) -> Self {
        Self { position: self.to_world(Vec3::Z * moment.ahead), ..self }
    }
}

fn turned(point: Vec3, yaw: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw);
    Vec3::new(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
}

/// A volume in the world. A sphere is a capsule whose ends meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    Capsule { from: Vec3, to: Vec3, radius: f32 },
    Box { center: Vec3, size: Vec3, yaw: f32 },
}

impl Solid {
    fn capsule(root: Placement, center: Vec3, axis: Vec3, radius: Option<f32>) -> Self {
        let [from, to] = [-0.5, 0.5].map(|side| root.to_world(center + axis * side));
        Self::Capsule { from, to, radius: radius.unwrap_or_default() }
    }

    fn cuboid(root: Placement, center: Vec3, size: Option<[f32; 3]>) -> Self {
        Self::Box { center: root.to_world(center), size: size.unwrap_or_default().into(), yaw: root.yaw }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        match *self {
            Self::Capsule { from, to, radius } => {
                let axis = to - from;
                let along = ((point - from).dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
                point.distance_squared(from + axis * along) <= radius * radius
            }
            Self::Box { center, size, yaw } => turned(point - center, -yaw).abs().cmple(size / 2.0).all(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume<'a> {
    pub layer: Layer,
    /// The collider's label, or the attack's ID.
    pub part: &'a str,
    pub solid: Solid,
}

/// A contact's volume when its active window is `progress` (0 to 1) through.
pub fn contact_solid(contact: &Contact, progress: f32, root: Placement) -> Solid {
    let point = contact.point_at(progress);
    match contact.shape {
        ContactShape::Sphere => Solid::capsule(root, point, Vec3::ZERO, contact.radius),
        ContactShape::Capsule => Solid::capsule(root, point, contact.axis.unwrap_or_default().into(), contact.radius),
        ContactShape::Box => Solid::cuboid(root, point, contact.size),
        ContactShape::Sweep => {
            let pivot = Vec3::from(contact.at.unwrap_or_default());
            Solid::capsule(root, pivot.midpoint(point), point - pivot, contact.radius)
        }
    }
}

fn collider_solid(collider: &Collider, root: Placement) -> Solid {
    let center = collider.offset.into();
    match collider.shape {
        ColliderShape::Sphere => Solid::capsule(root, center, Vec3::ZERO, collider.radius),
        ColliderShape::Capsule => {
            Solid::capsule(root, center, collider.axis.unwrap_or_default().into(), collider.radius)
        }
        ColliderShape::Box => Solid::cuboid(root, center, collider.size),
    }
}

/// Every volume that is on, for a monster that began its move at `placement`.
pub fn volumes<'a>(
    monster: &'a MonsterDefinition,
    moment: &Moment,
    placement: Placement,
) -> impl Iterator<Item = Volume<'a>> + use<'a> {
    let (root, span) = (placement.at(moment), *moment.current());
    let colliders = Layer::ALL.iter().flat_map(move |&layer| {
        let on =
            monster.colliders.in_layer(layer).iter().filter(move |c| c.is_on(span.state, monster.body.stance.as_ref()));
        on.map(move |collider| Volume { layer, part: &collider.part, solid: collider_solid(collider, root) })
    });
    let contact = match (span.state, span.play) {
        (State::Attack, Some(MoveIndex::Attack(index))) => monster.attacks.get(index).map(|attack| Volume {
            layer: Layer::Attack,
            part: attack.id.as_str(),
            solid: contact_solid(&attack.contact, moment.progress, root),
        }),
        _ => None,
    };
    colliders.chain(contact)
}
