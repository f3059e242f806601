//! Gives a form's skeleton and meshes as plain arrays, for an engine to make its own from.
//!
//! Make a node for each of the [`joints`], and a skinned mesh for each of the [`pieces`], on the [`bindings`]. Then in
//! each frame copy a [`Pose`](crate::Pose)'s joints to the nodes.

use glam::{Mat4, Vec3};
use monster_definition::Lod;
use monster_rig::{Alpha, Wrap};
use serde::Serialize;

use crate::{Form, Point};

/// A node's place relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Transform {
    /// Metres along x, y and z.
    pub translation: Point,
    /// A quaternion: x, y, z and w.
    pub rotation: [f32; 4],
    /// The factor along each axis.
    pub scale: [f32; 3],
}

/// A joint or a socket.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// A joint's name, or a socket's ID.
    pub name: String,
    /// The index of the joint that it hangs from. Only the first joint has none.
    pub parent: Option<usize>,
    /// Its place at rest.
    pub rest: Transform,
}

/// Ties vertices to a joint.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Binding {
    /// The joint's index.
    pub joint: usize,
    /// The matrix from the mesh's space to the joint's, column by column.
    pub inverse_bind: [f32; 16],
}

/// Triangles that share one material. Each list but `indices` has one entry for each vertex.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The places before skinning.
    pub positions: Vec<Point>,
    /// The outward directions.
    pub normals: Vec<Point>,
    /// Linear RGB and opacity, with creases darkened.
    pub colors: Vec<[f32; 4]>,
    /// The places in the textures, from the top left.
    pub uvs: Vec<[f32; 2]>,
    /// Indices into the [`bindings`].
    pub bindings: Vec<[u16; 4]>,
    /// How strongly each of those is followed.
    pub weights: Vec<[f32; 4]>,
    /// Three vertices for each triangle, wound counter-clockwise.
    pub indices: Vec<u32>,
    /// For each of the [`morph_joints`], what its target adds to each position. It is empty if none moves this piece.
    pub morphs: Vec<Vec<Point>>,
    /// How it takes light.
    pub material: Material,
}

/// A material in the terms of glTF. Its base colour is white, and is multiplied by the vertices' colours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Material {
    /// From 0 for a mirror to 1 for matte.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The light that it gives off, in linear RGB.
    pub emissive: [f32; 3],
    /// The index of its colour texture among the model's images.
    pub image: Option<usize>,
    /// True if that texture starts again beyond its edges, and false if its edges go on.
    pub repeats: bool,
    /// There is a hole wherever the texture's alpha is under this, from 0 to 1.
    pub cutout: Option<f32>,
    /// True if it can be seen through.
    pub is_blended: bool,
    /// True if the backs of its triangles are drawn too.
    pub is_two_sided: bool,
    /// True if it shows its plain colour in any light.
    pub is_unlit: bool,
}

/// Gives its joints, parents first.
pub fn joints(form: &Form) -> Vec<Node> {
    let node = |joint: &monster_rig::Joint| Node {
        name: joint.name.clone(),
        parent: joint.parent.map(|parent| parent.0),
        rest: joint.rest.into(),
    };
    form.rig().skeleton().joints().iter().map(node).collect()
}

/// Gives its sockets. At rest each is upright, faces +Z and is in metres, whatever axes and units a model has.
pub fn sockets(form: &Form) -> Vec<Node> {
    let node = |socket: &monster_rig::Socket| {
        let (scale, rotation, _) =
            form.rig().skeleton().joint(socket.joint).rest_world.inverse().to_scale_rotation_translation();
        let rest = monster_rig::Transform { translation: socket.offset, rotation, scale };
        Node { name: socket.id.to_string(), parent: Some(socket.joint.0), rest: rest.into() }
    };
    form.rig().sockets().iter().map(node).collect()
}

/// Gives the bindings that all of its pieces index.
pub fn bindings(form: &Form) -> Vec<Binding> {
    let plain = |binding: &monster_rig::Binding| Binding {
        joint: binding.joint.0,
        inverse_bind: Mat4::from(binding.inverse_bind).to_cols_array(),
    };
    form.rig().bindings().iter().map(plain).collect()
}

/// Gives the joint behind each of a model's morph targets. A target's weight is that joint's scale along x, less 1.
pub fn morph_joints(form: &Form) -> Vec<usize> {
    form.rig().morphs().targets.iter().map(|joint| joint.0).collect()
}

/// Gives its mesh at a level of detail, in a few pieces.
pub fn pieces(form: &Form, lod: Lod) -> Vec<Piece> {
    let plain = |piece: monster_rig::Piece| {
        let vertices = || piece.vertices.iter();
        Piece {
            positions: vertices().map(|vertex| vertex.position.into()).collect(),
            normals: vertices().map(|vertex| vertex.normal.normalize_or(Vec3::Y).into()).collect(),
            colors: piece.colors().collect(),
            uvs: vertices().map(|vertex| vertex.uv.into()).collect(),
            bindings: vertices().map(|vertex| vertex.bindings).collect(),
            weights: vertices().map(|vertex| vertex.weights).collect(),
            morphs: morphs_of(&piece, form.rig().morphs()),
            material: material_of(&piece),
            indices: piece.indices,
        }
    };
    form.rig().mesh(lod).pieces().into_iter().map(plain).collect()
}

fn morphs_of(piece: &monster_rig::Piece, morphs: &monster_rig::Morphs) -> Vec<Vec<Point>> {
    let mut targets = Vec::new();
    for (index, vertex) in piece.vertices.iter().enumerate() {
        for offset in morphs.of(vertex) {
            targets.resize_with(morphs.targets.len(), || vec![[0.0; 3]; piece.vertices.len()]);
            targets[usize::from(offset.target)][index] = offset.position.into();
        }
    }
    targets
}

fn material_of(piece: &monster_rig::Piece) -> Material {
    let finish = piece.finish();
    Material {
        roughness: finish.roughness,
        metallic: finish.metallic,
        emissive: finish.emissive.into(),
        image: piece.image,
        repeats: piece.coat.wrap != [Wrap::Clamp; 2],
        cutout: if let Alpha::Cutout(under) = piece.coat.alpha { Some(f32::from(under) / 255.0) } else { None },
        is_blended: piece.coat.alpha == Alpha::Blend,
        is_two_sided: piece.coat.two_sided,
        is_unlit: piece.coat.is_unlit,
    }
}

impl From<monster_rig::Transform> for Transform {
    fn from(monster_rig::Transform { translation, rotation, scale }: monster_rig::Transform) -> Self {
        Self { translation: translation.into(), rotation: rotation.normalize().into(), scale: scale.into() }
    }
}
