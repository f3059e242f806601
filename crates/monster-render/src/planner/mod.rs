//! Decides what a frame uploads and draws, for every back end.

use crate::device::{BufferKind, Device, ImageKind};
use crate::gpu::{Buffer, Gpu, Image, Ledger};
use crate::marks::Marks;
use crate::mesh_pass::MeshPass;
use crate::plan::{Draws, Plan};
use crate::rows::RowTexture;
use crate::targets::{SHADOW_SIZE, Targets};
use crate::uniforms::Uniforms;
use crate::{DrawList, FrameStats, Resources};

/// Turns each [`DrawList`] into uploads to a [`Device`] and a [`Plan`] of draws, and keeps track of what the device
/// holds.
pub struct Planner {
    uniforms: Buffer,
    rows: RowTexture,
    shadow_map: Image,
    targets: Targets,
    meshes: MeshPass,
    marks: Marks,
    draws: Draws,
    ledger: Ledger,
}

impl Planner {
    /// Every later call must be given the same device.
    pub fn new(device: &mut dyn Device) -> Self {
        let mut ledger = Ledger::default();
        let gpu = &mut Gpu { device, ledger: &mut ledger };
        Self {
            uniforms: gpu.buffer(BufferKind::Uniforms, size_of::<Uniforms>()),
            rows: RowTexture::new(gpu, 1),
            shadow_map: gpu.image(ImageKind::ShadowMap, [SHADOW_SIZE; 2]),
            targets: Targets::new(gpu, [1, 1]),
            meshes: MeshPass::new(gpu),
            marks: Marks::new(gpu),
            draws: Draws::default(),
            ledger,
        }
    }

    /// What the last plan draws. Empty before the first.
    pub fn stats(&self) -> &FrameStats {
        &self.draws.stats
    }

    /// What it has allocated on the device and not yet freed.
    pub fn resources(&self) -> Resources {
        self.ledger.live
    }

    /// Uploads what `list` needs, and frees the copies of meshes and textures that have been dropped.
    pub fn plan(&mut self, device: &mut dyn Device, list: &DrawList, size: [u32; 2]) -> Plan<'_> {
        let gpu = &mut Gpu { device, ledger: &mut self.ledger };
        self.targets.resize(gpu, size);
        self.rows.upload(gpu, list);
        let uniforms = Uniforms::new(list, size, self.rows.frame_start);
        gpu.device.write_buffer(self.uniforms.id, bytemuck::bytes_of(&uniforms));
        self.meshes.upload(gpu, list);
        self.marks.upload(gpu, list);

        let (draws, has_shadows) = (&mut self.draws, list.lighting.shadow.is_some());
        draws.clear();
        if has_shadows {
            self.meshes.draw_shadows(list, draws);
        }
        self.meshes.draw_lit(list, draws);
        self.meshes.draw_wires(list, draws);
        self.marks.draw(list, draws);
        Plan {
            uniforms: self.uniforms.id,
            rows: self.rows.image.id,
            shadow_map: self.shadow_map.id,
            color: self.targets.color.id,
            depth: self.targets.depth.id,
            background: list.lighting.background,
            shadow: has_shadows.then_some(draws.shadow()),
            main: draws.main(),
        }
    }
}

#[cfg(test)]
mod tests;
