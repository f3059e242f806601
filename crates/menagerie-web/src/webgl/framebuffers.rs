//! Where each pass draws, and how a finished frame reaches the canvas.

use wasm_bindgen::JsCast;
use web_sys::{WebGl2RenderingContext as Gl, WebGlFramebuffer};

use super::slices::SliceCalls;
use monster_render::backend::SHADOW_SIZE;

pub struct Framebuffers {
    pub shadow: Option<WebGlFramebuffer>,
    pub main: Option<WebGlFramebuffer>,
    pub resolved: Option<WebGlFramebuffer>,
}

impl Framebuffers {
    pub fn new(gl: &Gl) -> Self {
        Self { shadow: gl.create_framebuffer(), main: gl.create_framebuffer(), resolved: gl.create_framebuffer() }
    }

    pub fn begin_shadow_pass(&self, gl: &Gl) {
        begin(gl, self.shadow.as_ref(), [SHADOW_SIZE as i32; 2], Gl::DEPTH_BUFFER_BIT);
    }

    pub fn begin_main_pass(&self, gl: &Gl, size: [i32; 2], background: [u8; 3]) {
        let [r, g, b] = background.map(|byte| f32::from(byte) / 255.0);
        gl.clear_color(r, g, b, 1.0);
        begin(gl, self.main.as_ref(), size, Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
    }

    /// Takes two copies, since one cannot both resolve samples and turn the frame the right way up.
    pub fn show(&self, gl: &Gl, [width, height]: [i32; 2]) {
        let copy = |from, to, [first_row, last_row]: [i32; 2]| {
            gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, from);
            gl.bind_framebuffer(Gl::DRAW_FRAMEBUFFER, to);
            gl.blit_framebuffer(0, first_row, width, last_row, 0, 0, width, height, Gl::COLOR_BUFFER_BIT, Gl::NEAREST);
        };
        copy(self.main.as_ref(), self.resolved.as_ref(), [0, height]);
        // Spares a phone's GPU from writing the samples out to memory.
        gl.unchecked_ref::<SliceCalls>()
            .invalidate(Gl::READ_FRAMEBUFFER, &[Gl::COLOR_ATTACHMENT0, Gl::DEPTH_ATTACHMENT]);
        copy(self.resolved.as_ref(), None, [height, 0]);
    }

    pub fn free_all(&self, gl: &Gl) {
        [&self.shadow, &self.main, &self.resolved].into_iter().for_each(|it| gl.delete_framebuffer(it.as_ref()));
    }
}

fn begin(gl: &Gl, framebuffer: Option<&WebGlFramebuffer>, [width, height]: [i32; 2], cleared: u32) {
    gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    // Clearing obeys the mask that the last pipeline left.
    gl.depth_mask(true);
    gl.clear(cleared);
}
