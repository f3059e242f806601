//! Recipes as linked programs and the state that goes with them.

use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram, WebGlShader};

use super::GlError;
use monster_render::backend::{Pipeline, STAGES, Stage};

fn stages(pipeline: Pipeline) -> [&'static Stage; 2] {
    let recipe = pipeline.recipe();
    [recipe.vertex, recipe.fragment]
        .map(|entry| STAGES.iter().find(|it| it.entry == entry).expect("a recipe names entry points that exist"))
}

pub struct Programs {
    gl: Gl,
    /// By [`Pipeline`].
    programs: Vec<WebGlProgram>,
}

impl Programs {
    pub fn link(gl: &Gl) -> Result<Self, GlError> {
        let mut all = Self { gl: gl.clone(), programs: Vec::new() };
        // All are started before any is asked about, so that the driver can work on them at once.
        let mut shaders = Vec::new();
        for pipeline in Pipeline::ALL {
            let program = all.programs.push_mut(gl.create_program().ok_or(GlError::Lost)?);
            for (kind, stage) in [Gl::VERTEX_SHADER, Gl::FRAGMENT_SHADER].into_iter().zip(stages(pipeline)) {
                let shader = shaders.push_mut(gl.create_shader(kind).ok_or(GlError::Lost)?);
                gl.shader_source(shader, stage.source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
        }
        let mut linked = Pipeline::ALL.into_iter().zip(&all.programs).zip(shaders.chunks(2));
        let result = linked.try_for_each(|((pipeline, program), shaders)| finish(gl, pipeline, program, shaders));
        shaders.iter().for_each(|shader| gl.delete_shader(Some(shader)));
        result.map(|()| all)
    }

    pub fn select(&self, pipeline: Pipeline, both_sides: bool) {
        let (gl, recipe) = (&self.gl, pipeline.recipe());
        gl.use_program(Some(&self.programs[pipeline as usize]));
        gl.depth_mask(!recipe.blended);
        for (capability, on) in [(Gl::BLEND, recipe.blended), (Gl::CULL_FACE, recipe.culls_back && !both_sides)] {
            if on { gl.enable(capability) } else { gl.disable(capability) }
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        self.programs.iter().for_each(|program| self.gl.delete_program(Some(program)));
    }
}

/// Waits for a program, and points its blocks and samplers at their groups.
fn finish(gl: &Gl, pipeline: Pipeline, program: &WebGlProgram, shaders: &[WebGlShader]) -> Result<(), GlError> {
    if gl.get_program_parameter(program, Gl::LINK_STATUS).is_falsy() {
        let logs = shaders.iter().map(|shader| gl.get_shader_info_log(shader));
        let log = logs.chain([gl.get_program_info_log(program)]).flatten().collect();
        let name = pipeline.recipe().fragment;
        return Err(if gl.is_context_lost() { GlError::Lost } else { GlError::Link { name, log } });
    }
    gl.use_program(Some(program));
    for stage in stages(pipeline) {
        for &(name, group) in stage.blocks {
            // A driver may drop a block that has no effect.
            let index = gl.get_uniform_block_index(program, name);
            if index != Gl::INVALID_INDEX {
                gl.uniform_block_binding(program, index, group);
            }
        }
        for &(name, group) in stage.samplers {
            gl.uniform1i(gl.get_uniform_location(program, name).as_ref(), group);
        }
    }
    Ok(())
}
