//! Builds a rig in short steps, so that a page can keep drawing meanwhile.

use std::sync::Arc;

use glam::Vec3;
use monster_definition::{Lod, MonsterDefinition, Unknown};

use crate::body::{BodyMesher, MOST_TRIANGLES, MeshedBody};
use crate::model::{reduced, travel};
use crate::motion::Motions;
use crate::{Binding, JointIndex, Mesh, Model, MonsterRig, RigMeshes, Skeleton, Socket};

/// A model with no more triangles than this uses one mesh for all three levels of detail.
const FEWEST_TO_REDUCE: usize = 100;
const MOST_MID_TRIANGLES: usize = 25_000;
/// This leaves room in the default budget for a hybrid's shapes.
const MOST_FAR_TRIANGLES: usize = 8000;

/// Why a definition that loaded gave no rig. [`key`](Self::key) says where in it the fault lies.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RigError {
    /// The definition names a joint, node or clip that neither it nor its model has.
    #[error("at {key}: {unknown}")]
    Unknown {
        /// The place in the definition, such as `body.sockets[2].joint`.
        key: String,
        /// The name, and the nearest that exist.
        unknown: Unknown,
    },
    /// An entry of `body.joints` has the name of one of the model's joints.
    #[error("at {key}: the model already has a joint named {name:?}")]
    JointTaken {
        /// That entry's place, such as `body.joints[0]`.
        key: String,
        /// The name that both have.
        name: String,
    },
    /// The definition names a model, at this path, and none was given.
    #[error("at asset.source: the model {0:?} was not supplied")]
    ModelMissing(String),
    /// The generated near mesh passes 500,000 triangles.
    #[error("at body.shapes: the shapes make more than the limit of {MOST_TRIANGLES} triangles")]
    TooManyTriangles,
    /// A shape ends up over 1,000 m from the origin, or scaled by over 1,000 or under a millionth.
    #[error("at body.shapes: repeats and scales carry a shape beyond a kilometre, or shrink it to nothing")]
    OutOfScale,
    /// `body.model.clips` makes a clip with the name of one that the model has.
    #[error("at body.model.clips: the model already has a clip named {0:?}")]
    ClipTaken(String),
    /// `body.model.parents` hangs this node from itself, or from a node under it.
    #[error("at body.model.parents: {0:?} would hang from itself")]
    OwnParent(String),
}

impl RigError {
    /// The place in the definition, such as `body.shapes[3]`.
    pub fn key(&self) -> &str {
        match self {
            Self::Unknown { key, .. } | Self::JointTaken { key, .. } => key,
            Self::ModelMissing(_) => "asset.source",
            Self::ClipTaken(_) => "body.model.clips",
            Self::OwnParent(_) => "body.model.parents",
            Self::TooManyTriangles | Self::OutOfScale => "body.shapes",
        }
    }
}

/// A level of a model's mesh that is still to be simplified.
struct Reduction {
    lod: Lod,
    most_triangles: usize,
}

/// Builds a [`MonsterRig`] in slices: call [`step`](Self::step) as time allows, and then [`finish`](Self::finish).
pub struct RigBuilder {
    /// The rig, which is complete but for the generated meshes.
    rig: MonsterRig,
    mesher: BodyMesher,
    /// The levels of a model that are still to be made. The last is made first.
    reductions: Vec<Reduction>,
    /// True if the meshes came from an earlier rig.
    is_meshed: bool,
}

impl RigBuilder {
    /// Checks every name, and leaves the meshing to [`step`](Self::step).
    pub fn new(monster: &MonsterDefinition, model: Option<&Model>) -> Result<Self, RigError> {
        if let (Some(path), None) = (monster.model_path(), model) {
            return Err(RigError::ModelMissing(path.to_owned()));
        }
        let mapping = monster.body.model.clone().unwrap_or_default();
        let model = model.map(|model| model.fitted(&mapping)).transpose()?;
        let skeleton = Skeleton::build(monster, model.as_ref())?;
        for name in &mapping.hovering {
            skeleton.require(name, "body.model.hovering")?;
        }
        let model = model.unwrap_or_default();
        let in_root_space = |travel| skeleton.joint(JointIndex::MODEL).rest_world.transform_vector3(travel);
        let travels = model.clips.iter().map(|clip| in_root_space(travel(&model, clip))).collect();
        let sockets = sockets(monster, &skeleton)?;
        let Model { mut bindings, mesh, images, mut clips, mut morphs, .. } = model;
        let channels = clips.iter_mut().flat_map(|clip| &mut clip.channels).map(|channel| &mut channel.joint);
        let bound = bindings.iter_mut().map(|binding| &mut binding.joint);
        for joint in channels.chain(bound).chain(&mut morphs.targets) {
            joint.0 += Skeleton::FIRST_NODE;
        }
        let mesher = BodyMesher::new(monster, &skeleton, bindings.len())?;
        if !mesher.is_empty() {
            for (index, joint) in skeleton.joints().iter().enumerate() {
                bindings.push(Binding { joint: JointIndex(index), inverse_bind: joint.rest_world.inverse() });
            }
        }
        let mut reductions = Vec::new();
        if mesh.triangle_count() > FEWEST_TO_REDUCE {
            reductions.push(Reduction { lod: Lod::Far, most_triangles: MOST_FAR_TRIANGLES });
            reductions.push(Reduction { lod: Lod::Mid, most_triangles: MOST_MID_TRIANGLES });
        }
        if let Some(most) = mapping.most_triangles
            && mesh.triangle_count() > most as usize
        {
            reductions.push(Reduction { lod: Lod::Near, most_triangles: most as usize });
        }
        let mesh = Arc::new(mesh);
        let rig = MonsterRig {
            motions: Motions::compile(monster, &skeleton, &sockets, &clips)?,
            meshes: RigMeshes { levels: [mesh.clone(), mesh.clone(), mesh], halos: Vec::new(), sources: Vec::new() },
            height: monster.locomotion.height,
            ghostliness: monster.body.ghostliness.unwrap_or(0.0),
            skeleton,
            sockets,
            clips,
            travels,
            bindings,
            morphs,
            images,
        };
        Ok(Self { rig, mesher, reductions, is_meshed: false })
    }

    /// Takes the meshes of an earlier rig, on the same model, if nothing that shapes them differs between its
    /// definition and this builder's. A change of timing, of a pose or of a colour then costs no meshing.
    pub fn reusing(mut self, monster: &MonsterDefinition, (earlier, rig): (&MonsterDefinition, &MonsterRig)) -> Self {
        if RigMeshes::are_shared(monster, earlier) {
            self.rig.meshes = rig.meshes();
            self.is_meshed = true;
        } else if RigMeshes::have_one_shape(monster, earlier) {
            return self.repainting(rig.meshes());
        }
        self
    }

    /// Takes the meshes of a monster for which [`RigMeshes::have_one_shape`] holds, and gives them this one's colours.
    pub fn repainting(mut self, mut meshes: RigMeshes) -> Self {
        self.mesher.repaint(&mut meshes);
        self.rig.meshes = meshes;
        self.is_meshed = true;
        self
    }

    /// Gives the rig at once, for posing. It has none of the generated meshes.
    pub fn unmeshed(self) -> MonsterRig {
        self.rig
    }

    pub(crate) fn with_meshes(self, meshes: RigMeshes) -> MonsterRig {
        MonsterRig { meshes, ..self.rig }
    }

    /// Does one slice of the work, and says whether there is more.
    pub fn step(&mut self) -> Result<bool, RigError> {
        if self.is_meshed {
            return Ok(false);
        }
        let Some(Reduction { lod, most_triangles }) = self.reductions.pop() else {
            return self.mesher.step();
        };
        let mesh = Arc::new(reduced(&self.rig, lod, most_triangles));
        self.rig.meshes.levels[lod as usize..].fill(mesh);
        Ok(true)
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Result<MonsterRig, RigError> {
        while self.step()? {}
        if !self.is_meshed && !self.mesher.is_empty() {
            let MeshedBody { meshes, halos, mut sources } = self.mesher.finish();
            let after_model = self.rig.meshes.levels[0].vertices.len() as u32;
            for source in &mut sources {
                source.vertices = source.vertices.start + after_model..source.vertices.end + after_model;
            }
            for (shared, generated) in self.rig.meshes.levels.iter_mut().zip(meshes) {
                let mut mesh = Mesh::clone(shared);
                mesh.append(&generated.vertices, &generated.indices, None);
                *shared = Arc::new(mesh);
            }
            self.rig.meshes.halos = halos;
            self.rig.meshes.sources = sources;
        }
        Ok(self.rig)
    }
}

fn sockets(monster: &MonsterDefinition, skeleton: &Skeleton) -> Result<Vec<Socket>, RigError> {
    let sockets = monster.body.all_sockets().into_iter().map(|(index, socket)| {
        let joint = skeleton.require(&socket.joint, &format!("body.sockets[{index}].joint"))?;
        let offset = Vec3::from(socket.at.unwrap_or_default());
        Ok(Socket {
            id: socket.id,
            joint,
            offset: skeleton.joint(joint).rest_world.inverse().transform_vector3(offset),
        })
    });
    sockets.collect()
}
