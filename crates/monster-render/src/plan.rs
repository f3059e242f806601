//! A frame as plain records, which a back end carries out in order.

use std::ops::Range;

use crate::device::{BufferId, ImageId};
use crate::pipelines::Pipeline;
use crate::{FrameStats, Owner, Pass};

/// Where a run of vertices or instances starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// A buffer of vertices, or a stream.
    pub buffer: BufferId,
    /// In bytes, since WebGL2 cannot start a draw at a later instance.
    pub offset: u32,
}

/// One draw call, with all that it binds beyond what the [`Plan`] does.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Its recipe says how to read the inputs.
    pub pipeline: Pipeline,
    /// Back faces are drawn, whatever the recipe says.
    pub both_sides: bool,
    /// One for each of the pipeline's layouts.
    pub inputs: [Option<Input>; 2],
    /// A buffer of 32-bit indices. With `None`, the vertices are taken in order.
    pub indices: Option<BufferId>,
    /// Counts indices if there are any, and otherwise vertices.
    pub elements: Range<u32>,
    /// How many to draw, at least 1.
    pub instances: u32,
    /// To bind as [`Group::Texture`](crate::backend::Group::Texture). `None` if the pipeline reads no texture.
    pub texture: Option<ImageId>,
}

/// Kept from frame to frame for its memory.
#[derive(Default)]
pub struct Draws {
    shadow: Vec<Draw>,
    main: Vec<Draw>,
    pub stats: FrameStats,
}

impl Draws {
    pub fn clear(&mut self) {
        self.shadow.clear();
        self.main.clear();
        self.stats.clear();
    }

    /// `texture` tells the caller's textures apart in the count.
    pub fn push(&mut self, draw: Draw, owner: Owner, texture: Option<usize>) {
        let recipe = draw.pipeline.recipe();
        let triangles = if recipe.lines { 0 } else { draw.elements.len() as u32 / 3 };
        self.stats.count(recipe.pass, owner, triangles, draw.instances, texture);
        if recipe.pass == Pass::Shadow { &mut self.shadow } else { &mut self.main }.push(draw);
    }

    pub fn shadow(&self) -> &[Draw] {
        &self.shadow
    }

    pub fn main(&self) -> &[Draw] {
        &self.main
    }
}

/// One frame for a back end to carry out: the shadow pass, if any, and then the main pass. All that it names has been
/// uploaded.
pub struct Plan<'a> {
    /// The camera and lighting, bound for both passes.
    pub uniforms: BufferId,
    /// The joint matrices, bound for both passes.
    pub rows: ImageId,
    /// The shadow pass clears it to 1 and draws into it; the main pass reads it.
    pub shadow_map: ImageId,
    /// The main pass's multisampled target, to be resolved onto the screen.
    pub color: ImageId,
    /// The main pass's depth, to be cleared to 1.
    pub depth: ImageId,
    /// What `color` is cleared to. It is sRGB already, and is written as it stands.
    pub background: [u8; 3],
    /// `None` if the frame has no shadow pass. With no draws, the pass still clears the map.
    pub shadow: Option<&'a [Draw]>,
    /// In the order to draw them: meshes, wireframes, glows, fills and lines.
    pub main: &'a [Draw],
}
