//! Expands parts, repeats and mirrors to a flat list of shapes in root space.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use monster_definition::{Body, Id, Lod, Shape, Size, Xyz, limits, mirror};

use super::material::{FadeStop, MaterialIndex, Materials};
use super::weights::ChainLink;
use crate::transform::turn_to_quat;
use crate::{JointIndex, RigError, Skeleton};

/// One copy of a shape, with all that it inherits filled in.
pub struct PlacedShape {
    pub shape: Rc<Shape>,
    /// The index of the entry of `body.shapes` that placed it.
    pub entry: usize,
    pub hovering: bool,
    pub halo: Option<f32>,
    /// The transform from the shape's space to root space, at rest. It may be a reflection.
    pub transform: Affine3A,
    pub joint: JointIndex,
    /// The shape's `path`, or the line that its `to` gives.
    pub path: Vec<Vec3>,
    pub material: Option<MaterialIndex>,
    pub fade: Vec<FadeStop>,
    /// The joints that the shape bends with: `joint` and then those of `bend`. It is empty for a rigid shape.
    pub chain: Vec<ChainLink>,
    pub cling: bool,
    pub last_lod: Lod,
}

/// What a shape takes from the part that holds it.
#[derive(Clone)]
struct Context {
    entry: usize,
    hovering: bool,
    transform: Affine3A,
    joint: JointIndex,
    material: Option<MaterialIndex>,
    chain: Vec<ChainLink>,
    cling: bool,
    last_lod: Lod,
    /// The point that `to` names, before any mirroring.
    to: Option<Vec3>,
}

struct Placer<'a> {
    body: &'a Body,
    parts: BTreeMap<&'a Id, &'a [Shape]>,
    materials: &'a Materials,
    placed: Vec<PlacedShape>,
}

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

pub fn place(body: &Body, skeleton: &Skeleton, materials: &Materials) -> Result<Vec<PlacedShape>, RigError> {
    let parts = body.parts.iter().map(|part| (&part.id, part.shapes.as_slice())).collect();
    let mut placer = Placer { body, parts, materials, placed: Vec::new() };
    for (index, shape) in body.shapes.iter().enumerate() {
        let key = format!("body.shapes[{index}]");
        let own = shape.joint.as_deref().unwrap_or("body");
        let origin = skeleton.rest_position(skeleton.require(own, &key)?);
        let to = shape.to.as_deref().map(|name| skeleton.require(name, &key)).transpose()?;
        for side in sides(shape) {
            let find = |name: &str| {
                if side == MIRROR { skeleton.require(&mirror::twin(name), &key) } else { skeleton.require(name, &key) }
            };
            let names = std::iter::once(own).chain(shape.bend.iter().map(String::as_str));
            let chain =
                names.map(|name| find(name).map(|joint| ChainLink { joint, at: skeleton.rest_position(joint) }));
            let context = Context {
                transform: Affine3A::from_scale(side) * Affine3A::from_translation(origin),
                joint: find(own)?,
                entry: index,
                hovering: false,
                material: None,
                chain: if shape.bend.is_empty() { Vec::new() } else { chain.collect::<Result<_, _>>()? },
                cling: false,
                last_lod: Lod::Far,
                to: to.map(|joint| skeleton.rest_position(joint) - origin),
            };
            placer.add(shape, &context)?;
        }
    }
    Ok(placer.placed)
}

/// The scale of each side on which a shape is placed: its own, and with `mirror` the other.
fn sides(shape: &Shape) -> impl Iterator<Item = Vec3> {
    [Vec3::ONE, MIRROR].into_iter().take(if shape.mirror { 2 } else { 1 })
}

impl Placer<'_> {
    fn add(&mut self, shape: &Shape, outer: &Context) -> Result<(), RigError> {
        if shape.group.as_ref().is_some_and(|group| self.body.hidden.contains(group)) {
            return Ok(());
        }
        let shared = Rc::new(shape.clone());
        for copy in 0..shape.repeat.as_ref().map_or(1, |repeat| repeat.count) {
            let local = local_transform(shape, copy as f32);
            let context = Context {
                transform: outer.transform * local,
                material: shape.material.as_ref().and_then(|id| self.materials.find(id)).or(outer.material),
                cling: outer.cling || shape.cling,
                hovering: outer.hovering || shape.hovering,
                last_lod: shape.last_lod.unwrap_or(Lod::Far).min(outer.last_lod),
                to: None,
                ..outer.clone()
            };
            let axes = [context.transform.x_axis, context.transform.y_axis, context.transform.z_axis];
            let in_scale = axes.iter().all(|axis| (1e-6..=limits::MAGNITUDE).contains(&axis.length()));
            if !in_scale || context.transform.translation.length() > limits::MAGNITUDE {
                return Err(RigError::OutOfScale);
            }
            let first = self.placed.len();
            if let Some(&shapes) = shape.part.as_ref().and_then(|id| self.parts.get(id)) {
                for (inner, side) in shapes.iter().flat_map(|inner| sides(inner).map(move |side| (inner, side))) {
                    let transform = context.transform * Affine3A::from_scale(side);
                    self.add(inner, &Context { transform, ..context.clone() })?;
                }
                // A part's halo goes to its first shape.
                if let Some(placed) = self.placed.get_mut(first) {
                    placed.halo = shape.halo.or(placed.halo);
                }
                continue;
            }
            let fade = shape
                .fade
                .iter()
                .filter_map(|stop| Some(FadeStop { at: stop.at, material: self.materials.find(&stop.material)? }));
            self.placed.push(PlacedShape {
                shape: shared.clone(),
                entry: context.entry,
                halo: shape.halo,
                hovering: context.hovering,
                path: match outer.to {
                    Some(to) => vec![Vec3::ZERO, local.inverse().transform_point3(to)],
                    None => shape.path.iter().map(|&point| point.into()).collect(),
                },
                fade: fade.collect(),
                transform: context.transform,
                joint: context.joint,
                material: context.material,
                chain: context.chain,
                cling: context.cling,
                last_lod: context.last_lod,
            });
        }
        Ok(())
    }
}

/// Where a shape stands relative to its joint or part. `copy` counts the copies of a `repeat` from 0.
fn local_transform(shape: &Shape, copy: f32) -> Affine3A {
    let vector = |value: Option<Xyz>| Vec3::from(value.unwrap_or_default());
    let at = vector(shape.at);
    let turn = vector(shape.turn);
    let scale = Vec3::from(shape.scale.map_or([1.0; 3], Size::xyz));
    let Some(repeat) = &shape.repeat else {
        return Affine3A::from_scale_rotation_translation(scale, turn_to_quat(turn), at);
    };
    let pivot = vector(repeat.pivot);
    Affine3A::from_rotation_translation(turn_to_quat(vector(repeat.orbit) * copy), pivot)
        * Affine3A::from_scale_rotation_translation(
            scale * repeat.scale.unwrap_or(1.0).powf(copy),
            turn_to_quat(turn + vector(repeat.turn) * copy),
            at + vector(repeat.step) * copy - pivot,
        )
}
