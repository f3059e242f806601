//! GPU copies of the caller's meshes and textures, and the draw calls for a list's batches.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use wgpu::{BindingResource, BufferUsages, IndexFormat, TextureUsages};

use crate::gpu::{Buffer, Gpu, GrowingBuffer, Image, ImageShape};
use crate::pipelines::Pipelines;
use crate::{Batch, DrawList, FrameStats, Instance, Mesh, Pass, Texture};

/// Copies by the address of their source. The weak reference keeps that address from being used again.
struct Copies<Source, Copy>(BTreeMap<usize, (Weak<Source>, Copy)>);

fn address<T>(source: &Arc<T>) -> usize {
    Arc::as_ptr(source).addr()
}

impl<Source, Copy> Copies<Source, Copy> {
    fn ensure(&mut self, source: &Arc<Source>, make: impl FnOnce() -> Copy) -> &mut Copy {
        &mut self.0.entry(address(source)).or_insert_with(|| (Arc::downgrade(source), make())).1
    }

    fn get(&self, source: &Arc<Source>) -> &Copy {
        &self.0[&address(source)].1
    }

    fn drop_orphans(&mut self) {
        self.0.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

struct GpuMesh {
    vertices: Buffer,
    indices: Buffer,
    edges: Option<Buffer>,
}

struct GpuTexture {
    _image: Image,
    group: wgpu::BindGroup,
}

pub struct MeshPass {
    meshes: Copies<Mesh, GpuMesh>,
    textures: Copies<Texture, GpuTexture>,
    white: GpuTexture,
    sampler: wgpu::Sampler,
    instances: GrowingBuffer,
}

fn drawn(list: &DrawList) -> impl Iterator<Item = &Batch> {
    list.batches.iter().filter(|batch| !batch.instances.is_empty() && !batch.mesh.indices.is_empty())
}

impl MeshPass {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            meshes: Copies(BTreeMap::new()),
            textures: Copies(BTreeMap::new()),
            white: upload_texture(gpu, pipelines, &sampler, &Texture { width: 1, height: 1, pixels: vec![255; 4] }),
            sampler,
            instances: GrowingBuffer::new(gpu),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, pipelines: &Pipelines, list: &DrawList) {
        self.meshes.drop_orphans();
        self.textures.drop_orphans();
        self.instances.write(gpu, &list.instances);
        for Batch { mesh, wireframe, .. } in drawn(list) {
            let copy = self.meshes.ensure(mesh, || GpuMesh {
                vertices: gpu.buffer_with(&mesh.vertices, BufferUsages::VERTEX),
                indices: gpu.buffer_with(&mesh.indices, BufferUsages::INDEX),
                edges: None,
            });
            if *wireframe {
                copy.edges.get_or_insert_with(|| gpu.buffer_with(&mesh.edges(), BufferUsages::INDEX));
            }
            for texture in mesh.sections.iter().filter_map(|section| section.texture.as_ref()) {
                self.textures.ensure(texture, || upload_texture(gpu, pipelines, &self.sampler, texture));
            }
        }
    }

    /// Returns the number of instances. They are bound by offset, since WebGL2 cannot start a draw at a later one.
    fn bind(&self, pass: &mut wgpu::RenderPass<'_>, batch: &Batch, indices: &Buffer) -> u32 {
        pass.set_vertex_buffer(0, self.meshes.get(&batch.mesh).vertices.slice(..));
        pass.set_vertex_buffer(
            1,
            self.instances.slice(u64::from(batch.instances.start) * size_of::<Instance>() as u64..),
        );
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
        batch.instances.len() as u32
    }

    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>, list: &DrawList, stats: &mut FrameStats) {
        for batch in drawn(list).filter(|batch| batch.casts_shadow) {
            let instances = self.bind(pass, batch, &self.meshes.get(&batch.mesh).indices);
            let indices = batch.mesh.indices.len() as u32;
            pass.draw_indexed(0..indices, 0, 0..instances);
            stats.count(Pass::Shadow, batch.owner, indices / 3, instances, None);
        }
    }

    pub fn draw_lit(&self, pass: &mut wgpu::RenderPass<'_>, list: &DrawList, stats: &mut FrameStats) {
        for batch in drawn(list) {
            let instances = self.bind(pass, batch, &self.meshes.get(&batch.mesh).indices);
            for section in &batch.mesh.sections {
                let texture = section.texture.as_ref();
                pass.set_bind_group(2, &texture.map_or(&self.white, |it| self.textures.get(it)).group, &[]);
                pass.draw_indexed(section.indices.clone(), 0, 0..instances);
                stats.count(Pass::Main, batch.owner, section.indices.len() as u32 / 3, instances, texture.map(address));
            }
        }
    }

    pub fn draw_wires(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipelines: &Pipelines,
        list: &DrawList,
        stats: &mut FrameStats,
    ) {
        for batch in drawn(list).filter(|batch| batch.wireframe) {
            let Some(edges) = &self.meshes.get(&batch.mesh).edges else { continue };
            pass.set_pipeline(&pipelines.wire);
            let instances = self.bind(pass, batch, edges);
            pass.draw_indexed(0..(edges.size() / 4) as u32, 0, 0..instances);
            stats.count(Pass::Marks, batch.owner, 0, instances, None);
        }
    }
}

fn upload_texture(gpu: &Gpu, pipelines: &Pipelines, sampler: &wgpu::Sampler, texture: &Texture) -> GpuTexture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let image = gpu.image(&ImageShape {
        mip_levels: texture.width.max(texture.height).ilog2() + 1,
        ..ImageShape::new([texture.width, texture.height], wgpu::TextureFormat::Rgba8UnormSrgb, usage)
    });
    for (mip, level) in (0..).zip(std::iter::successors(Some(texture.clone()), Texture::halved)) {
        gpu.write_image(&image, mip, 0, [level.width, level.height], &level.pixels);
    }
    let resources = [BindingResource::TextureView(&image.view), BindingResource::Sampler(sampler)];
    GpuTexture { group: gpu.bind(&pipelines.texture_layout, &resources), _image: image }
}
