//! Adds posed monsters to a draw list in one batch for each level of detail.

use std::sync::Arc;

use glam::Affine3A;
use monster_definition::{Lod, State};
use monster_render::{Crowd, Cycle, DrawList, Glow, Instance, Mesh, Owner, PointLight, PoseBlend, Veil};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::{Moment, Placement};

use crate::{BakedPoses, root_matrix, upload};

/// A halo lights its surroundings from this radius in metres. Smaller ones, such as eyes, would wash out the face.
const LIGHT_FROM_RADIUS: f32 = 0.3;

/// A batch of more actors than this has no outline.
const MOST_OUTLINED: usize = 16;

/// A tint of this strength, out of 255, leaves no glow.
const GLOWS_OUT_AT: u8 = 90;

/// One monster on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    /// Where its root stands, with any lunge already in it.
    pub placement: Placement,
    /// Which of the three meshes is drawn. A [`LodChooser`](crate::LodChooser) can pick it.
    pub lod: Lod,
    /// An sRGB colour laid over the monster, and in the fourth byte how strongly: 0 is not at all.
    pub tint: [u8; 4],
}

impl Actor {
    /// The tint that dims a monster as it dies, and puts its glows out.
    pub fn pall(moment: &Moment) -> [u8; 4] {
        let dying =
            if moment.current().state == State::Defeated { (moment.progress * 2.0 - 1.0).max(0.0) } else { 0.0 };
        [22, 22, 32, (dying * f32::from(GLOWS_OUT_AT)).ceil() as u8]
    }

    /// The share of its glows, from 0 to 1, that the tint leaves.
    fn glow(self) -> f32 {
        (1.0 - f32::from(self.tint[3]) / f32::from(GLOWS_OUT_AT)).max(0.0)
    }
}

/// How an actor is shown, beyond its place and its tint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Styling {
    /// The factor on its size.
    pub scale: f32,
    /// How far it has faded or dissolved.
    pub veil: Veil,
}

impl Default for Styling {
    fn default() -> Self {
        Self { scale: 1.0, veil: Veil::NONE }
    }
}

/// Draws any number of monsters that share one rig. Add actors each frame, and then call [`submit`](Self::submit).
///
/// Dropping it disposes of the monster: the renderer frees its meshes and textures on the next frame.
#[derive(Debug)]
pub struct MonsterViewAdapter {
    rig: Arc<MonsterRig>,
    meshes: [Arc<Mesh>; 3],
    /// The actors added since the last submit, by level of detail.
    waiting: [Vec<Instance>; 3],
    /// Those that can be seen through. Each becomes a batch of its own, so that they can be sorted.
    veiled: Vec<VeiledActor>,
    /// The crowd added since the last submit, by level of detail.
    crowds: [Option<WaitingCrowd>; 3],
    /// The joint matrices of the actor being added. It is kept only to reuse its memory.
    skin: Vec<Affine3A>,
}

#[derive(Debug)]
struct VeiledActor {
    lod: Lod,
    instance: Instance,
}

#[derive(Debug)]
struct WaitingCrowd {
    crowd: Arc<Crowd>,
    cycle: Cycle,
}

impl MonsterViewAdapter {
    /// Converts the rig's meshes and textures to the renderer's form, so make one for each kind and keep it.
    pub fn new(rig: Arc<MonsterRig>) -> Self {
        Self::with_meshes(upload::meshes(&rig), rig)
    }

    /// Gives another adapter with the same meshes on the GPU, and batches of its own.
    pub fn sharing_meshes(&self) -> Self {
        Self::with_meshes(self.meshes.clone(), self.rig.clone())
    }

    fn with_meshes(meshes: [Arc<Mesh>; 3], rig: Arc<MonsterRig>) -> Self {
        Self {
            meshes,
            rig,
            waiting: Default::default(),
            veiled: Vec::new(),
            crowds: Default::default(),
            skin: Vec::new(),
        }
    }

    /// The rig that every pose given to this adapter must have been made for.
    pub fn rig(&self) -> &Arc<MonsterRig> {
        &self.rig
    }

    /// Adds an actor in an exact pose, with its glows.
    pub fn add_posed(&mut self, list: &mut DrawList, pose: &Pose, actor: Actor) {
        self.add_scaled(list, pose, actor, 1.0);
    }

    /// Like [`add_posed`](Self::add_posed), with the actor's size multiplied by `scale`.
    pub fn add_scaled(&mut self, list: &mut DrawList, pose: &Pose, actor: Actor, scale: f32) {
        self.add_styled(list, pose, actor, Styling { scale, ..Styling::default() });
    }

    /// Like [`add_posed`](Self::add_posed), with the actor scaled, faded or dissolving.
    pub fn add_styled(&mut self, list: &mut DrawList, pose: &Pose, actor: Actor, Styling { scale, veil }: Styling) {
        let root = root_matrix(actor.placement) * Affine3A::from_scale(glam::Vec3::splat(scale));
        self.skin.clear();
        self.skin.extend(self.rig.skin(pose));
        let rows = list.add_pose(self.skin.iter().copied());
        // A tint makes a ghost solid, so that its silhouette is whole.
        let veil = veil.ghostly(self.rig.ghostliness() * (1.0 - f32::from(actor.tint[3]) / 255.0));
        let instance = Instance { tint: actor.tint, veil, ..Instance::new(root, rows) };
        if veil == Veil::NONE {
            self.waiting[actor.lod as usize].push(instance);
        } else {
            self.veiled.push(VeiledActor { lod: actor.lod, instance });
        }
        let glow_share = actor.glow();
        if glow_share > 0.0 {
            for halo in self.rig.halos() {
                // A glow shrinks with its joint, so scaling an eye to nothing puts its light out.
                let matrix = self.skin[usize::from(halo.center.bindings[0])].matrix3;
                list.glows.push(Glow {
                    center: root.transform_point3(halo.center.skinned(&self.skin)),
                    radius: halo.radius * scale * matrix.determinant().abs().cbrt(),
                    color: halo.center.surface.color * glow_share,
                });
            }
        }
    }

    /// Lets the largest of an actor's glows light its surroundings, if it is large enough. Call it after the list's
    /// lighting is set.
    pub fn add_light(&self, list: &mut DrawList, pose: &Pose, actor: Actor) {
        let Some(halo) = self.rig.halos().iter().max_by(|a, b| a.radius.total_cmp(&b.radius)) else { return };
        let binding = self.rig.bindings()[usize::from(halo.center.bindings[0])];
        let matrix = root_matrix(actor.placement) * pose.world(binding.joint) * binding.inverse_bind;
        let radius = halo.radius * matrix.matrix3.determinant().abs().cbrt();
        if halo.radius >= LIGHT_FROM_RADIUS {
            let position = matrix.transform_point3(halo.center.position);
            list.lighting.add(PointLight {
                position,
                color: halo.center.surface.color * 1.6 * actor.glow(),
                range: (radius * 5.0).min(4.5),
            });
        }
    }

    /// Adds actors, each at its own time in milliseconds in a set of baked poses. Each costs one instance and no
    /// posing.
    pub fn add_baked(&mut self, list: &mut DrawList, baked: &BakedPoses, actors: impl Iterator<Item = (Actor, f64)>) {
        let cycle = baked.cycle(list);
        for (actor, time_ms) in actors {
            self.add_blended(cycle.poses_at(baked.phase(time_ms)), actor);
        }
    }

    /// Adds an actor between two baked poses, such as those that a [`PoseAtlas`](crate::PoseAtlas) gives.
    pub fn add_blended(&mut self, PoseBlend { poses, blend }: PoseBlend, actor: Actor) {
        let transform = root_matrix(actor.placement).into();
        self.waiting[actor.lod as usize].push(Instance { transform, poses, blend, tint: actor.tint, veil: Veil::NONE });
    }

    /// Adds a crowd that plays baked poses, each member at its own lead on `time_ms`. Keep the crowd from frame to
    /// frame: it then stays on the GPU, and costs the same whatever its size.
    /// Of several crowds of one LOD in a submit, all but the last are sampled on the CPU.
    pub fn add_crowd(&mut self, list: &mut DrawList, baked: &BakedPoses, crowd: &Arc<Crowd>, lod: Lod, time_ms: f64) {
        let cycle = Cycle { phase: baked.phase(time_ms), ..baked.cycle(list) };
        if let Some(earlier) = self.crowds[lod as usize].replace(WaitingCrowd { crowd: crowd.clone(), cycle }) {
            self.waiting[lod as usize].extend(earlier.crowd.sampled(earlier.cycle));
        }
    }

    /// Turns the actors added so far into batches. The renderer's stats give their cost under `owner`.
    pub fn submit(&mut self, list: &mut DrawList, owner: Owner, wireframe: bool) {
        for ((mesh, waiting), crowd) in self.meshes.iter().zip(&mut self.waiting).zip(&mut self.crowds) {
            // Outlines would double the triangles of a crowd.
            let has_outline = crowd.is_none() && waiting.len() <= MOST_OUTLINED;
            let batch = match crowd.take() {
                Some(WaitingCrowd { crowd, cycle }) => list.add_crowd(mesh, owner, waiting.drain(..), &crowd, cycle),
                None if waiting.is_empty() => continue,
                None => list.add(mesh, owner, waiting.drain(..)),
            };
            batch.casts_shadow = true;
            batch.wireframe = wireframe;
            batch.has_outline = has_outline;
        }
        for VeiledActor { lod, instance } in self.veiled.drain(..) {
            let batch = list.add(&self.meshes[lod as usize], owner, [instance]);
            batch.casts_shadow = !instance.veil.is_dissolving();
            batch.wireframe = wireframe;
            batch.is_veiled = true;
        }
    }
}
