//! Keeps a mesh's morph offsets in a float texture, which is bound beside the joint matrices.
//!
//! It starts with one texel for each vertex, whose x and y are where that vertex's offsets start and end. Each offset
//! is two texels: its position with its weight's matrix in w, and then its normal.

use glam::Vec4;
use wgpu::{TextureFormat, TextureUsages};

use super::joints::JointTexture;
use crate::Mesh;
use crate::gpu::{Gpu, Image, ImageDescriptor};

/// `skin.wgsl` has the same constant.
const TEXELS_PER_LINE: usize = 2048;

pub struct MorphTexture {
    /// Binds it with the joint matrices, in place of [`JointTexture::group`].
    pub group: wgpu::BindGroup,
    /// The group of the joint texture that `group` was made for.
    made_for: wgpu::BindGroup,
    image: Image,
}

impl MorphTexture {
    /// Uploads a mesh's offsets, if it has any.
    pub fn new(gpu: &Gpu, mesh: &Mesh, joints: &JointTexture) -> Option<Self> {
        if mesh.morph_offsets.is_empty() {
            return None;
        }
        let mut texels = vec![Vec4::ZERO; mesh.vertices.len()];
        for offsets in mesh.morph_offsets.chunk_by(|first, second| first.vertex == second.vertex) {
            let start = texels.len();
            for offset in offsets {
                texels.extend([offset.position.extend(f32::from(offset.weight_matrix)), offset.normal.extend(0.0)]);
            }
            let run = Vec4::new(start as f32, texels.len() as f32, 0.0, 0.0);
            if let Some(texel) = texels[..mesh.vertices.len()].get_mut(offsets[0].vertex as usize) {
                *texel = run;
            }
        }
        texels.resize(texels.len().next_multiple_of(TEXELS_PER_LINE), Vec4::ZERO);
        let size = [TEXELS_PER_LINE as u32, (texels.len() / TEXELS_PER_LINE) as u32];
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let image = Image::new(gpu, ImageDescriptor::new("morph offsets", size, TextureFormat::Rgba32Float, usage));
        image.write(gpu, 0, size, bytemuck::cast_slice(&texels));
        Some(Self { group: joints.group_with(gpu, &image), made_for: joints.group.clone(), image })
    }

    /// Binds it again if the joint texture has been replaced.
    pub fn follow(&mut self, gpu: &Gpu, joints: &JointTexture) {
        if self.made_for != joints.group {
            self.group = joints.group_with(gpu, &self.image);
            self.made_for = joints.group.clone();
        }
    }
}
