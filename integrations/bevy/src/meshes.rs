//! Makes Bevy's meshes, materials and textures for a form, once for all the monsters that have it.

use std::sync::{Arc, Weak};

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use menagerie_monsters::rig::MonsterRig;
use menagerie_monsters::{Form, Lod, skin};

#[derive(Resource, Default)]
pub struct Looks(Vec<Look>);

/// The assets of one form.
struct Look {
    rig: Weak<MonsterRig>,
    pieces: Vec<Piece>,
}

pub struct Piece {
    pub mesh: Handle<Mesh>,
    pub material: Handle<StandardMaterial>,
    pub inverse_bindposes: Handle<SkinnedMeshInverseBindposes>,
    /// The index of the joint behind each of those.
    pub joints: Vec<usize>,
}

#[derive(SystemParam)]
pub struct LookStore<'w> {
    looks: ResMut<'w, Looks>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    images: ResMut<'w, Assets<Image>>,
    inverse_bindposes: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
}

impl LookStore<'_> {
    /// Lets go of the assets of each monster that has been dropped.
    pub fn forget_unused(&mut self) {
        self.looks.0.retain(|look| look.rig.strong_count() > 0);
    }

    pub fn of(&mut self, form: &Form) -> &[Piece] {
        let rig = Arc::downgrade(form.rig());
        let index = self.looks.0.iter().position(|look| look.rig.ptr_eq(&rig)).unwrap_or_else(|| {
            let bindings = skin::bindings(form);
            let pieces =
                skin::pieces(form, Lod::Near).into_iter().map(|piece| self.add(piece, &bindings, form)).collect();
            self.looks.0.push(Look { rig, pieces });
            self.looks.0.len() - 1
        });
        &self.looks.0[index].pieces
    }

    fn add(&mut self, piece: skin::Piece, bindings: &[skin::Binding], form: &Form) -> Piece {
        // Bevy skins a mesh with at most 256 joints, so each piece is given only those that it uses.
        let mut used: Vec<u16> = piece.bindings.iter().flatten().copied().collect();
        used.sort_unstable();
        used.dedup();
        let slot_of = |binding: u16| used.partition_point(|&earlier| earlier < binding) as u16;
        let slots = piece.bindings.iter().map(|of_vertex| of_vertex.map(slot_of)).collect();
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, piece.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, piece.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, piece.colors)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, piece.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(slots))
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, piece.weights)
            .with_inserted_indices(Indices::U32(piece.indices));
        mesh.generate_skinned_mesh_bounds().expect("it has positions, joints and weights");
        let used = used.iter().map(|&binding| bindings[usize::from(binding)]);
        let matrices: Vec<Mat4> = used.clone().map(|binding| Mat4::from_cols_array(&binding.inverse_bind)).collect();
        let texture = piece.material.image.and_then(|index| form.rig().images().get(index));
        let texture = texture.map(|image| self.images.add(image_of(image, piece.material)));
        Piece {
            mesh: self.meshes.add(mesh),
            material: self.materials.add(material_of(piece.material, texture)),
            inverse_bindposes: self.inverse_bindposes.add(matrices),
            joints: used.map(|binding| binding.joint).collect(),
        }
    }
}

fn material_of(material: skin::Material, base_color_texture: Option<Handle<Image>>) -> StandardMaterial {
    let mut standard = StandardMaterial {
        base_color_texture,
        perceptual_roughness: material.roughness,
        metallic: material.metallic,
        emissive: LinearRgba::from_f32_array_no_alpha(material.emissive),
        unlit: material.is_unlit,
        alpha_mode: match material.cutout {
            Some(under) => AlphaMode::Mask(under),
            None if material.is_blended => AlphaMode::Blend,
            None => AlphaMode::Opaque,
        },
        ..default()
    };
    if material.is_two_sided {
        standard.double_sided = true;
        standard.cull_mode = None;
    }
    standard
}

fn image_of(source: &menagerie_monsters::rig::Image, material: skin::Material) -> Image {
    let size = Extent3d { width: source.width, height: source.height, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new(size, TextureDimension::D2, source.pixels.clone(), format, RenderAssetUsages::default());
    let mode = if material.repeats { ImageAddressMode::Repeat } else { ImageAddressMode::ClampToEdge };
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: mode,
        address_mode_v: mode,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
