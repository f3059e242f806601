//! Places in the world the colliders and the attack contact that are switched on at a moment.

use glam::Vec3;
use monster_definition::{Collider, ColliderShape, Contact, ContactShape, Layer, MonsterDefinition, State};

use crate::{Moment, Placement, Solid};

/// A collider or an attack's contact that is on, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume<'a> {
    /// [`Layer::Attack`] for a contact, and otherwise the list that the collider is written in.
    pub layer: Layer,
    /// The collider's label, or the attack's ID.
    pub part: &'a str,
    /// The space that it fills, with any lunge counted in.
    pub solid: Solid,
}

fn capsule(root: Placement, center: Vec3, axis: Vec3, radius: Option<f32>) -> Solid {
    let [from, to] = [-0.5, 0.5].map(|side| root.to_world(center + axis * side));
    Solid::Capsule { from, to, radius: radius.unwrap_or_default() }
}

fn cuboid(root: Placement, center: Vec3, size: Option<[f32; 3]>) -> Solid {
    Solid::Box { center: root.to_world(center), size: size.unwrap_or_default().into(), yaw: root.yaw }
}

/// A contact's volume when its active window is `progress` (0 to 1) through.
pub fn contact_solid(contact: &Contact, progress: f32, root: Placement) -> Solid {
    let point = contact.point_at(progress);
    match contact.shape {
        ContactShape::Sphere => capsule(root, point, Vec3::ZERO, contact.radius),
        ContactShape::Capsule => capsule(root, point, contact.axis.unwrap_or_default().into(), contact.radius),
        ContactShape::Box => cuboid(root, point, contact.size),
        ContactShape::Sweep => {
            let pivot = Vec3::from(contact.at.unwrap_or_default());
            capsule(root, pivot.midpoint(point), point - pivot, contact.radius)
        }
    }
}

fn collider_solid(collider: &Collider, root: Placement) -> Solid {
    let center = collider.offset.into();
    match collider.shape {
        ColliderShape::Sphere => capsule(root, center, Vec3::ZERO, collider.radius),
        ColliderShape::Capsule => capsule(root, center, collider.axis.unwrap_or_default().into(), collider.radius),
        ColliderShape::Box => cuboid(root, center, collider.size),
    }
}

/// The colliders of one layer that are on in a state.
pub fn colliders(
    monster: &MonsterDefinition,
    layer: Layer,
    state: State,
    root: Placement,
) -> impl Iterator<Item = Volume<'_>> {
    let stance = monster.body.stance.as_ref();
    let switched_on = monster.colliders.in_layer(layer).iter().filter(move |collider| collider.is_on(state, stance));
    switched_on.map(move |collider| Volume { layer, part: &collider.part, solid: collider_solid(collider, root) })
}

/// Every volume that is on, for a monster that began its move at `placement`.
pub fn volumes<'a>(
    monster: &'a MonsterDefinition,
    moment: &Moment,
    placement: Placement,
) -> impl Iterator<Item = Volume<'a>> + use<'a> {
    let root = placement.at(moment);
    let span = *moment.current();
    let contact = monster.attack(span.play).filter(|_| span.state == State::Attack).map(|attack| {
        // A projectile flies on from where it was let go.
        let released_at = placement.to_world(Vec3::Z * attack.lunge.unwrap_or_default().startup);
        let root = if attack.contact.projectile { Placement { position: released_at, ..root } } else { root };
        Volume {
            layer: Layer::Attack,
            part: attack.id.as_str(),
            solid: contact_solid(&attack.contact, moment.progress, root),
        }
    });
    Layer::ALL.iter().flat_map(move |&layer| colliders(monster, layer, span.state, root)).chain(contact)
}
