//! Places in the world the colliders and the attack contact that are switched on at a moment.

use glam::{Vec2, Vec3};
use monster_definition::{
    Collider, ColliderShape, Contact, ContactShape, HurtShift, Layer, MonsterDefinition, MoveIndex, State,
};

use crate::placement::turned;
use crate::{BrokenParts, Moment, Placement, Solid};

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
        ContactShape::Ring => Solid::Ring {
            center: root.to_world(point),
            radius: contact.ring_radius(progress).unwrap_or_default(),
            width: contact.width.unwrap_or_default(),
            height: contact.height.unwrap_or_default(),
        },
    }
}

/// The root from which one projectile of a fan flies along the written path, if the thrower's is `root`.
pub fn shot_root(contact: &Contact, shot: u32, root: Placement) -> Placement {
    if contact.shots() == 1 {
        return root;
    }
    let start = contact.point_at(0.0);
    let yaw = root.yaw + contact.shot_yaw(shot);
    Placement { position: root.to_world(start) - turned(start, yaw), yaw }
}

fn collider_solid(collider: &Collider, root: Placement) -> Solid {
    let center = collider.offset.into();
    match collider.shape {
        ColliderShape::Sphere => capsule(root, center, Vec3::ZERO, collider.radius),
        ColliderShape::Capsule => capsule(root, center, collider.axis.unwrap_or_default().into(), collider.radius),
        ColliderShape::Box => cuboid(root, center, collider.size),
    }
}

/// All of a monster's state that switches or moves its colliders.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    pub state: State,
    pub play: Option<MoveIndex>,
    /// How far through its span it is, from 0 to 1.
    pub progress: f32,
    pub broken: BrokenParts,
}

impl Bearing {
    /// How the attack that is being played moves hurt volumes.
    pub fn shifts(self, monster: &MonsterDefinition) -> &[HurtShift] {
        monster.attack(self.play).map_or(&[], |attack| &attack.hurt)
    }

    pub fn colliders(
        self,
        monster: &MonsterDefinition,
        layer: Layer,
        root: Placement,
    ) -> impl Iterator<Item = Volume<'_>> {
        let stance = monster.body.stance.as_ref();
        let shifts = if layer == Layer::Hurt { self.shifts(monster) } else { &[] };
        let is_broken = move |collider: &Collider| {
            layer == Layer::Hurt && breakable_index(monster, &collider.part).is_some_and(|part| self.broken.has(part))
        };
        let all = monster.colliders.in_layer(layer).iter();
        all.filter(move |collider| collider.is_on(self.state, stance) && !is_broken(collider)).map(move |collider| {
            let root = match shifts.iter().find(|shift| shift.part == collider.part) {
                Some(shift) => Placement { position: root.to_world(shift.at(self.state, self.progress)), ..root },
                None => root,
            };
            Volume { layer, part: &collider.part, solid: collider_solid(collider, root) }
        })
    }
}

/// The furthest that a hurt volume reaches from the root in any state or attack, in metres over the ground.
pub(crate) fn hurt_reach(monster: &MonsterDefinition) -> f32 {
    let colliders = monster.colliders.in_layer(Layer::Hurt).iter();
    let reaches = colliders.map(|collider| collider_solid(collider, Placement::default()).reach_from(Vec2::ZERO));
    let shifts = monster.attacks.iter().flat_map(|attack| &attack.hurt);
    let offsets = shifts.flat_map(|shift| State::ALL.iter().flat_map(|&state| shift.ends(state)));
    reaches.fold(0.0, f32::max) + offsets.map(Vec3::length).fold(0.0, f32::max)
}

/// The index in `breakable` of the part that a hurt volume's label names, if it can be broken.
pub(crate) fn breakable_index(monster: &MonsterDefinition, label: &str) -> Option<usize> {
    monster.breakable.iter().position(|part| part.id.as_str() == label)
}

/// The colliders of one layer that are on in a state, each in its usual place and with no part broken.
pub fn colliders(
    monster: &MonsterDefinition,
    layer: Layer,
    state: State,
    root: Placement,
) -> impl Iterator<Item = Volume<'_>> {
    Bearing { state, play: None, progress: 0.0, broken: BrokenParts::default() }.colliders(monster, layer, root)
}

/// The colliders of one layer that are on at a moment, each where the attack that is being played has carried it.
pub fn colliders_at<'a>(
    monster: &'a MonsterDefinition,
    layer: Layer,
    moment: &Moment,
    root: Placement,
) -> impl Iterator<Item = Volume<'a>> + use<'a> {
    let span = moment.current();
    let bearing = Bearing { state: span.state, play: span.play, progress: moment.progress, broken: moment.broken };
    bearing.colliders(monster, layer, root)
}

/// The root of each contact volume that is on, for a monster that began its move at `placement`. There is one for each
/// projectile of a fan.
pub fn contact_roots<'a>(
    monster: &'a MonsterDefinition,
    moment: &Moment,
    placement: Placement,
) -> impl Iterator<Item = Placement> + use<'a> {
    let root = placement.at(moment);
    let span = moment.current();
    let attack = monster.attack(span.play).filter(|_| span.state == State::Attack);
    attack.into_iter().flat_map(move |attack| {
        // A projectile or a ring goes on from where it was let go.
        let released_at = placement.to_world(Vec3::Z * attack.lunge.unwrap_or_default().startup);
        let root = if attack.contact.is_let_go() { Placement { position: released_at, ..root } } else { root };
        (0..attack.contact.shots()).map(move |shot| shot_root(&attack.contact, shot, root))
    })
}

/// Every volume that is on, for a monster that began its move at `placement`.
pub fn volumes<'a>(
    monster: &'a MonsterDefinition,
    moment: &Moment,
    placement: Placement,
) -> impl Iterator<Item = Volume<'a>> + use<'a> {
    let moment = *moment;
    let root = placement.at(&moment);
    let contacts = contact_roots(monster, &moment, placement).filter_map(move |root| {
        let attack = monster.attack(moment.current().play)?;
        let solid = contact_solid(&attack.contact, moment.progress, root);
        Some(Volume { layer: Layer::Attack, part: attack.id.as_str(), solid })
    });
    Layer::ALL.iter().flat_map(move |&layer| colliders_at(monster, layer, &moment, root)).chain(contacts)
}
