//! Carries out a plan on a WebGL2 context. Nothing in a frame waits for the GPU.

mod buffers;
mod device;
mod framebuffers;
mod images;
mod programs;
mod slices;

use web_sys::WebGl2RenderingContext as Gl;

use self::device::GlDevice;
use self::programs::Programs;
use monster_render::backend::Draw;
use monster_render::backend::Planner;
use monster_render::{DrawList, FrameStats, Resources};

#[derive(Debug, thiserror::Error)]
pub enum GlError {
    #[error("the WebGL2 context is lost")]
    Lost,
    #[error("the shader {name} would not link: {log}")]
    Link { name: &'static str, log: String },
}

/// Draws what a [`Renderer`](monster_render::Renderer) draws, without wgpu.
pub struct GlRenderer {
    planner: Planner,
    programs: Programs,
    device: GlDevice,
}

impl GlRenderer {
    /// The context must be new, made with `antialias: false`, and left to this renderer.
    pub fn new(gl: Gl) -> Result<Self, GlError> {
        let programs = Programs::link(&gl)?;
        gl.enable(Gl::DEPTH_TEST);
        gl.depth_func(Gl::LEQUAL);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        gl.disable(Gl::DITHER);
        // The shaders draw upside down, which reverses the winding.
        gl.front_face(Gl::CW);
        let mut device = GlDevice::new(gl);
        Ok(Self { planner: Planner::new(&mut device), programs, device })
    }

    /// What the last frame submitted.
    pub fn stats(&self) -> &FrameStats {
        self.planner.stats()
    }

    pub fn resources(&self) -> Resources {
        self.planner.resources()
    }

    /// Fills the context's canvas, and frees the copies of meshes and textures that have been dropped. After
    /// [`GlError::Lost`], make a new renderer.
    pub fn render(&mut self, list: &DrawList) -> Result<(), GlError> {
        let (device, programs) = (&mut self.device, &self.programs);
        if device.gl.is_context_lost() {
            return Err(GlError::Lost);
        }
        let size = [device.gl.drawing_buffer_width(), device.gl.drawing_buffer_height()];
        let plan = self.planner.plan(device, list, size.map(i32::unsigned_abs));
        device.buffers.bind_uniforms(&device.gl, plan.uniforms);
        device.images.bind(&device.gl, plan.rows);
        device.images.bind(&device.gl, plan.shadow_map);
        if let Some(draws) = plan.shadow {
            device.framebuffers.begin_shadow_pass(&device.gl);
            draw(device, programs, draws);
        }
        device.framebuffers.begin_main_pass(&device.gl, size, plan.background);
        draw(device, programs, plan.main);
        device.framebuffers.show(&device.gl, size);
        Ok(())
    }
}

fn draw(device: &mut GlDevice, programs: &Programs, draws: &[Draw]) {
    let GlDevice { gl, buffers, images, .. } = device;
    let (mut pipeline, mut texture) = (None, None);
    for draw in draws {
        let recipe = draw.pipeline.recipe();
        let wanted = (draw.pipeline, draw.both_sides);
        if pipeline.replace(wanted) != Some(wanted) {
            programs.select(draw.pipeline, draw.both_sides);
        }
        if let Some(wanted) = draw.texture
            && texture.replace(wanted) != Some(wanted)
        {
            images.bind(gl, wanted);
        }
        buffers.bind_inputs(gl, draw, recipe.layouts);
        let mode = if recipe.lines { Gl::LINES } else { Gl::TRIANGLES };
        let (first, count, instances) = (draw.elements.start as i32, draw.elements.len() as i32, draw.instances as i32);
        if draw.indices.is_some() {
            gl.draw_elements_instanced_with_i32(mode, count, Gl::UNSIGNED_INT, first * 4, instances);
        } else {
            gl.draw_arrays_instanced(mode, first, count, instances);
        }
    }
    // Or the next upload of indices would change the last vertex array.
    gl.bind_vertex_array(None);
}
