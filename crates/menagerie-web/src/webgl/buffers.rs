//! WebGL2's buffers by ID, and the vertex arrays that read them.

use std::collections::BTreeMap;

use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer, WebGlVertexArrayObject};
use wgpu::{VertexBufferLayout, VertexFormat, VertexStepMode};

use monster_render::backend::Group;
use monster_render::backend::{BufferId, BufferKind};
use monster_render::backend::{Draw, Input};

struct Buffer {
    /// `None` if the context was lost, when every call does nothing.
    raw: Option<WebGlBuffer>,
    target: u32,
}

/// What a vertex array points at, so that a draw sets only what differs.
struct VertexArray {
    raw: Option<WebGlVertexArrayObject>,
    inputs: [Option<Input>; 2],
    indices: Option<BufferId>,
}

#[derive(Default)]
pub struct Buffers {
    buffers: BTreeMap<BufferId, Buffer>,
    /// By the buffer of their first input, which is always read with the same layouts.
    arrays: BTreeMap<BufferId, VertexArray>,
}

impl Buffers {
    pub fn create(&mut self, gl: &Gl, id: BufferId, kind: BufferKind, bytes: usize) {
        let (target, usage) = match kind {
            BufferKind::Vertices => (Gl::ARRAY_BUFFER, Gl::STATIC_DRAW),
            BufferKind::Indices => (Gl::ELEMENT_ARRAY_BUFFER, Gl::STATIC_DRAW),
            BufferKind::Stream => (Gl::ARRAY_BUFFER, Gl::DYNAMIC_DRAW),
            BufferKind::Uniforms => (Gl::UNIFORM_BUFFER, Gl::DYNAMIC_DRAW),
        };
        self.buffers.entry(id).or_insert(Buffer { raw: gl.create_buffer(), target }).bind(gl);
        gl.buffer_data_with_i32(target, bytes as i32, usage);
    }

    pub fn write(&self, gl: &Gl, id: BufferId, bytes: &[u8]) {
        let buffer = &self.buffers[&id];
        buffer.bind(gl);
        gl.buffer_sub_data_with_i32_and_u8_array(buffer.target, 0, bytes);
    }

    pub fn free(&mut self, gl: &Gl, id: BufferId) {
        // A deleted buffer keeps its memory for as long as a vertex array points at it.
        let reads_it = |_: &BufferId, array: &mut VertexArray| {
            array.indices == Some(id) || array.inputs.iter().flatten().any(|input| input.buffer == id)
        };
        self.arrays.extract_if(.., reads_it).for_each(|(_, array)| gl.delete_vertex_array(array.raw.as_ref()));
        gl.delete_buffer(self.buffers.remove(&id).and_then(|buffer| buffer.raw).as_ref());
    }

    pub fn free_all(&mut self, gl: &Gl) {
        while let Some(&id) = self.buffers.keys().next() {
            self.free(gl, id);
        }
    }

    pub fn bind_uniforms(&self, gl: &Gl, id: BufferId) {
        gl.bind_buffer_base(Gl::UNIFORM_BUFFER, Group::Uniforms as u32, self.buffers[&id].raw.as_ref());
    }

    pub fn bind_inputs(&mut self, gl: &Gl, draw: &Draw, layouts: &[VertexBufferLayout]) {
        let Some(first) = draw.inputs[0] else { return };
        let new = || VertexArray { raw: gl.create_vertex_array(), inputs: [None; 2], indices: None };
        let array = self.arrays.entry(first.buffer).or_insert_with(new);
        gl.bind_vertex_array(array.raw.as_ref());
        for ((bound, wanted), layout) in array.inputs.iter_mut().zip(draw.inputs.into_iter().flatten()).zip(layouts) {
            let before = bound.replace(wanted);
            if before.is_none() {
                enable(gl, layout);
            }
            if before != Some(wanted) {
                self.buffers[&wanted.buffer].bind(gl);
                point(gl, layout, wanted.offset);
            }
        }
        if let Some(wanted) = draw.indices
            && array.indices.replace(wanted) != Some(wanted)
        {
            self.buffers[&wanted].bind(gl);
        }
    }
}

impl Buffer {
    fn bind(&self, gl: &Gl) {
        gl.bind_buffer(self.target, self.raw.as_ref());
    }
}

fn enable(gl: &Gl, layout: &VertexBufferLayout) {
    for attribute in layout.attributes {
        gl.enable_vertex_attrib_array(attribute.shader_location);
        gl.vertex_attrib_divisor(attribute.shader_location, u32::from(layout.step_mode == VertexStepMode::Instance));
    }
}

fn point(gl: &Gl, layout: &VertexBufferLayout, start: u32) {
    let stride = layout.array_stride as i32;
    for attribute in layout.attributes {
        let (location, offset) = (attribute.shader_location, start as i32 + attribute.offset as i32);
        let float =
            |count, kind| gl.vertex_attrib_pointer_with_i32(location, count, kind, kind != Gl::FLOAT, stride, offset);
        let integer = |count, kind| gl.vertex_attrib_i_pointer_with_i32(location, count, kind, stride, offset);
        match attribute.format {
            VertexFormat::Float32 => float(1, Gl::FLOAT),
            VertexFormat::Float32x2 => float(2, Gl::FLOAT),
            VertexFormat::Float32x3 => float(3, Gl::FLOAT),
            VertexFormat::Float32x4 => float(4, Gl::FLOAT),
            VertexFormat::Unorm8x4 => float(4, Gl::UNSIGNED_BYTE),
            VertexFormat::Unorm16x4 => float(4, Gl::UNSIGNED_SHORT),
            VertexFormat::Snorm16x4 => float(4, Gl::SHORT),
            VertexFormat::Uint16x4 => integer(4, Gl::UNSIGNED_SHORT),
            VertexFormat::Uint32x2 => integer(2, Gl::UNSIGNED_INT),
            _ => unreachable!("no layout has another format"),
        }
    }
}
