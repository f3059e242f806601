//! What an author can pick on the stage, where each thing is, and where it is written.

use glam::{Affine3A, Vec3};
use monster_definition::{KeyPath, Layer, MoveIndex, Shape, Size, mirror};
use monster_rig::{JointIndex, turn_to_quat};
use serde::{Deserialize, Serialize};

use crate::subject::Posed;

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Thing {
    Joint {
        name: String,
    },
    /// The wrist or the ankle of a limb, which IK places.
    Limb {
        name: String,
    },
    Socket {
        name: String,
    },
    /// `is_twin` picks the copy that `mirror` adds.
    Shape {
        index: usize,
        is_twin: bool,
    },
    Collider {
        layer: Layer,
        index: usize,
    },
    /// A point of a contact's `path`, or with none its `at`.
    Contact {
        attack: usize,
        point: Option<usize>,
    },
}

/// A thing as it stands at one frame.
#[derive(Clone, Debug, Serialize)]
pub struct Handle {
    pub thing: Thing,
    pub label: String,
    /// Its place in the world, in metres.
    pub at: Vec3,
    /// The far end of a line that is drawn to it: a joint's parent, or the point before it on a path.
    pub from: Option<Vec3>,
    /// The directions in the world along which it is sized.
    pub axes: [Vec3; 3],
    /// The joint that carries it.
    pub joint: Option<String>,
    /// Its entry in the resolved definition. A model's joint has none.
    pub path: Option<KeyPath>,
    /// The transform to the world from the space that its entry is written in. For a twin it is a reflection.
    #[serde(skip)]
    pub(crate) to_world: Affine3A,
}

impl Handle {
    fn new(thing: Thing, label: String, to_world: Affine3A, local: Vec3) -> Self {
        let axes = Vec3::AXES.map(|axis| to_world.transform_vector3(axis).normalize_or(axis));
        Self { thing, label, at: to_world.transform_point3(local), from: None, axes, joint: None, path: None, to_world }
    }
}

impl Posed<'_> {
    pub fn handles(&self) -> Vec<Handle> {
        [self.joints(), self.limbs(), self.sockets(), self.shapes(), self.colliders(), self.contacts()].concat()
    }

    fn joints(&self) -> Vec<Handle> {
        let skeleton = self.subject.rig.skeleton();
        let body = &self.subject.monster().body;
        let written = body.all_joints();
        let place = |joint: JointIndex| self.root.transform_point3(self.pose.position(joint));
        let handles = skeleton.joints().iter().enumerate().skip(JointIndex::BODY.0).map(|(index, joint)| {
            let entry = written.iter().find(|(_, entry)| entry.id.as_str() == joint.name).map(|(entry, _)| *entry);
            let is_twin = entry.is_some_and(|entry| body.joints[entry].id.as_str() != joint.name);
            let to_world = self.above(JointIndex(index)) * side(is_twin);
            Handle {
                at: place(JointIndex(index)),
                from: joint.parent.filter(|&parent| parent > JointIndex::MOTION).map(place),
                axes: Vec3::AXES
                    .map(|axis| self.carried_by(JointIndex(index)).transform_vector3(axis).normalize_or(axis)),
                joint: Some(joint.name.clone()),
                path: entry.map(|entry| KeyPath::parse("body.joints").index(entry)),
                ..Handle::new(Thing::Joint { name: joint.name.clone() }, joint.name.clone(), to_world, Vec3::ZERO)
            }
        });
        handles.collect()
    }

    fn limbs(&self) -> Vec<Handle> {
        let limbs = self.subject.monster().body.all_limbs().into_iter().zip(self.subject.rig.limbs());
        let to_world = self.root * self.pose.world(JointIndex::MOTION);
        let handles = limbs.map(|((entry, limb), [_, _, end])| Handle {
            at: self.root.transform_point3(self.pose.position(end)),
            joint: Some(limb.joints[2].clone()),
            path: Some(KeyPath::parse("body.limbs").index(entry)),
            ..Handle::new(Thing::Limb { name: limb.id.to_string() }, limb.id.to_string(), to_world, Vec3::ZERO)
        });
        handles.collect()
    }

    fn sockets(&self) -> Vec<Handle> {
        let body = &self.subject.monster().body;
        let sockets = body.all_sockets().into_iter().zip(self.subject.rig.sockets());
        let handles = sockets.map(|((entry, written), socket)| {
            let to_world = self.carried_by(socket.joint) * side(body.sockets[entry].id != written.id);
            Handle {
                at: self.root.transform_point3(socket.position(&self.pose)),
                joint: Some(written.joint),
                path: Some(KeyPath::parse("body.sockets").index(entry)),
                ..Handle::new(
                    Thing::Socket { name: socket.id.to_string() },
                    socket.id.to_string(),
                    to_world,
                    Vec3::ZERO,
                )
            }
        });
        handles.collect()
    }

    fn shapes(&self) -> Vec<Handle> {
        let body = &self.subject.monster().body;
        let is_shown = |shape: &Shape| shape.group.as_ref().is_none_or(|group| !body.hidden.contains(group));
        let shown = body.shapes.iter().enumerate().filter(|(_, shape)| is_shown(shape));
        let sides = shown.flat_map(|(index, shape)| [Some((index, false)), shape.mirror.then_some((index, true))]);
        sides.flatten().filter_map(|(index, is_twin)| self.shape(index, is_twin)).collect()
    }

    fn shape(&self, index: usize, is_twin: bool) -> Option<Handle> {
        let shape = &self.subject.monster().body.shapes[index];
        let skeleton = self.subject.rig.skeleton();
        let own_joint = shape.joint.as_deref().unwrap_or("body");
        let joint = if is_twin { mirror::twin(own_joint) } else { own_joint.to_owned() };
        let origin = skeleton.rest_position(skeleton.find(own_joint)?);
        let to_world = self.carried_by(skeleton.find(&joint)?) * side(is_twin) * Affine3A::from_translation(origin);
        let at = Vec3::from(shape.at.unwrap_or_default());
        let rotation = turn_to_quat(shape.turn.unwrap_or_default().into());
        // A rod is held by its middle, since several often start at one joint.
        let middle = match (shape.to.as_deref(), shape.path.as_slice()) {
            (Some(to), _) => at.midpoint(skeleton.rest_position(skeleton.find(to)?) - origin),
            (None, []) => at,
            (None, path) => {
                let mean = path.iter().copied().map(Vec3::from).sum::<Vec3>() / path.len() as f32;
                at + rotation * (mean * Vec3::from(shape.scale.map_or([1.0; 3], Size::xyz)))
            }
        };
        let name = shape.id.as_ref().or(shape.part.as_ref()).map_or(shape.shape.as_str(), |id| id.as_str());
        let label = format!("{name} on {joint}");
        Some(Handle {
            axes: Vec3::AXES.map(|axis| to_world.transform_vector3(rotation * axis).normalize_or(axis)),
            joint: Some(joint),
            path: Some(KeyPath::parse("body.shapes").index(index)),
            ..Handle::new(Thing::Shape { index, is_twin }, label, to_world, middle)
        })
    }

    fn colliders(&self) -> Vec<Handle> {
        let mut handles = Vec::new();
        for &layer in Layer::ALL {
            for (index, collider) in self.subject.monster().colliders.in_layer(layer).iter().enumerate() {
                let label = format!("{layer}: {}", collider.part);
                handles.push(Handle {
                    path: Some(KeyPath::root("colliders").key(layer.as_str()).index(index)),
                    ..Handle::new(Thing::Collider { layer, index }, label, self.root, collider.offset.into())
                });
            }
        }
        handles
    }

    /// Gives the points of the contact of the attack that is playing.
    fn contacts(&self) -> Vec<Handle> {
        let Some(MoveIndex::Attack(attack)) = self.timeline.moment(self.t_ms).current().play else { return Vec::new() };
        let written = &self.subject.monster().attacks[attack];
        let contact = KeyPath::root("attacks").index(attack).key("contact");
        let mut handles: Vec<Handle> = Vec::new();
        for (number, &point) in written.contact.path.iter().enumerate() {
            let thing = Thing::Contact { attack, point: Some(number) };
            handles.push(Handle {
                from: handles.last().map(|earlier| earlier.at),
                path: Some(contact.key("path").index(number)),
                ..Handle::new(thing, format!("{}: point {}", written.id, number + 1), self.root, point.into())
            });
        }
        if let Some(at) = written.contact.at {
            let label = format!("{}: {}", written.id, if handles.is_empty() { "centre" } else { "pivot" });
            let thing = Thing::Contact { attack, point: None };
            handles.push(Handle { path: Some(contact.key("at")), ..Handle::new(thing, label, self.root, at.into()) });
        }
        handles
    }

    /// Gives the way that a socket goes through the move or the state that is playing, in the world.
    pub fn arc(&self, socket: &str) -> Vec<Vec3> {
        const STEPS_A_SPAN: i64 = 16;
        let Some(socket) = self.subject.rig.socket(socket) else { return Vec::new() };
        let spans = self.timeline.spans();
        let current = self.span_index();
        let range = match spans[current].phase() {
            Some(phase) => current.saturating_sub(phase as usize)..(current + 3 - phase as usize).min(spans.len()),
            None => current..current + 1,
        };
        let times = spans[range].iter().flat_map(|span| {
            (0..=STEPS_A_SPAN).map(|step| span.start_ms + (i64::from(span.length_ms) - 1).max(0) * step / STEPS_A_SPAN)
        });
        let place = |t_ms| {
            let pose = self.subject.pose(&self.timeline, t_ms, monster_audit::Steering::Off);
            self.root_at(t_ms).transform_point3(socket.position(&pose))
        };
        times.map(place).collect()
    }
}

fn side(is_twin: bool) -> Affine3A {
    if is_twin { Affine3A::from_scale(MIRROR) } else { Affine3A::IDENTITY }
}
