//! WebGL2's textures and renderbuffers, by ID.

use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::{WebGl2RenderingContext as Gl, WebGlRenderbuffer, WebGlTexture};

use super::framebuffers::Framebuffers;
use super::slices::SliceCalls;
use monster_render::backend::Group;
use monster_render::backend::{ImageId, ImageKind, ImageShape, Region};

/// Each holds `None` if the context was lost, when every call does nothing.
enum Image {
    Sampled(Option<WebGlTexture>, Group),
    Target(Option<WebGlRenderbuffer>),
}

#[derive(Default)]
pub struct Images(BTreeMap<ImageId, Image>);

// What differs from a new texture, which repeats, magnifies linearly and compares with `LEQUAL`.
const REPEATING: &[(u32, u32)] = &[(Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR)];
const UNFILTERED: &[(u32, u32)] = &[(Gl::TEXTURE_MIN_FILTER, Gl::NEAREST), (Gl::TEXTURE_MAG_FILTER, Gl::NEAREST)];
const COMPARING: &[(u32, u32)] = &[
    (Gl::TEXTURE_MIN_FILTER, Gl::LINEAR),
    (Gl::TEXTURE_WRAP_S, Gl::CLAMP_TO_EDGE),
    (Gl::TEXTURE_WRAP_T, Gl::CLAMP_TO_EDGE),
    (Gl::TEXTURE_COMPARE_MODE, Gl::COMPARE_REF_TO_TEXTURE),
];

impl Images {
    /// An image that is drawn into takes its place in `framebuffers`.
    pub fn create(&mut self, gl: &Gl, framebuffers: &Framebuffers, id: ImageId, shape: ImageShape) {
        let [width, height] = shape.size.map(|side| side as i32);
        let sampled = |group, format, parameters: &[(u32, u32)]| {
            let texture = gl.create_texture();
            bind(gl, texture.as_ref(), group);
            gl.tex_storage_2d(Gl::TEXTURE_2D, shape.mip_levels() as i32, format, width, height);
            parameters.iter().for_each(|&(name, value)| gl.tex_parameteri(Gl::TEXTURE_2D, name, value as i32));
            if group == Group::ShadowMap {
                gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffers.shadow.as_ref());
                gl.framebuffer_texture_2d(Gl::FRAMEBUFFER, Gl::DEPTH_ATTACHMENT, Gl::TEXTURE_2D, texture.as_ref(), 0);
            }
            Image::Sampled(texture, group)
        };
        let target = |framebuffer, attachment, format| {
            let renderbuffer = gl.create_renderbuffer();
            // WebGL2 takes 1 to mean at least one sample, and 0 to mean no multisampling.
            let samples = if shape.samples() > 1 { shape.samples() as i32 } else { 0 };
            gl.bind_renderbuffer(Gl::RENDERBUFFER, renderbuffer.as_ref());
            gl.renderbuffer_storage_multisample(Gl::RENDERBUFFER, samples, format, width, height);
            gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer);
            gl.framebuffer_renderbuffer(Gl::FRAMEBUFFER, attachment, Gl::RENDERBUFFER, renderbuffer.as_ref());
            Image::Target(renderbuffer)
        };
        let image = match shape.kind {
            ImageKind::Texture => sampled(Group::Texture, Gl::SRGB8_ALPHA8, REPEATING),
            ImageKind::Rows => sampled(Group::Rows, Gl::RGBA32F, UNFILTERED),
            ImageKind::ShadowMap => sampled(Group::ShadowMap, Gl::DEPTH_COMPONENT32F, COMPARING),
            ImageKind::Color => target(framebuffers.main.as_ref(), Gl::COLOR_ATTACHMENT0, Gl::RGBA8),
            ImageKind::Depth => target(framebuffers.main.as_ref(), Gl::DEPTH_ATTACHMENT, Gl::DEPTH_COMPONENT24),
            ImageKind::Resolved => target(framebuffers.resolved.as_ref(), Gl::COLOR_ATTACHMENT0, Gl::RGBA8),
        };
        self.0.insert(id, image);
    }

    pub fn write(&self, gl: &Gl, id: ImageId, region: Region, bytes: &[u8]) {
        let [level, top, width, height] =
            [region.mip_level, region.top, region.size[0], region.size[1]].map(|it| it as i32);
        self.bind(gl, id);
        let calls: &SliceCalls = gl.unchecked_ref();
        if let Image::Sampled(_, Group::Rows) = self.0[&id] {
            let floats = bytemuck::cast_slice(bytes);
            calls.write_floats(Gl::TEXTURE_2D, level, 0, top, width, height, Gl::RGBA, Gl::FLOAT, floats);
        } else {
            calls.write_bytes(Gl::TEXTURE_2D, level, 0, top, width, height, Gl::RGBA, Gl::UNSIGNED_BYTE, bytes);
        }
    }

    /// Puts a texture in its group's unit.
    pub fn bind(&self, gl: &Gl, id: ImageId) {
        if let Image::Sampled(texture, group) = &self.0[&id] {
            bind(gl, texture.as_ref(), *group);
        }
    }

    pub fn free(&mut self, gl: &Gl, id: ImageId) {
        match self.0.remove(&id) {
            Some(Image::Sampled(texture, _)) => gl.delete_texture(texture.as_ref()),
            Some(Image::Target(renderbuffer)) => gl.delete_renderbuffer(renderbuffer.as_ref()),
            None => {}
        }
    }

    pub fn free_all(&mut self, gl: &Gl) {
        while let Some(&id) = self.0.keys().next() {
            self.free(gl, id);
        }
    }
}

fn bind(gl: &Gl, texture: Option<&WebGlTexture>, group: Group) {
    gl.active_texture(Gl::TEXTURE0 + group as u32);
    gl.bind_texture(Gl::TEXTURE_2D, texture);
}
