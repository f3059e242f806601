//! A frame as plain records, which a back end carries out in order.

use std::ops::Range;

use crate::device::{BufferId, ImageId};
use crate::pipelines::Pipeline;
use crate::{FrameStats, Owner, Pass};

/// Where a run of vertices or instances starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub buffer: BufferId,
    /// In bytes, since WebGL2 cannot start a draw at a later instance.
    pub offset: u32,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub pipeline: Pipeline,
    /// Back faces are drawn, whatever the recipe says.
    pub both_sides: bool,
    /// One for each of the pipeline's layouts.
    pub inputs: [Option<Input>; 2],
    pub indices: Option<BufferId>,
    /// Counts indices if there are any, and otherwise vertices.
    pub elements: Range<u32>,
    pub instances: u32,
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

pub struct Plan<'a> {
    pub uniforms: BufferId,
    pub rows: ImageId,
    pub shadow_map: ImageId,
    pub color: ImageId,
    pub depth: ImageId,
    pub background: [u8; 3],
    /// `None` if the frame has no shadow pass. With no draws, the pass still clears the map.
    pub shadow: Option<&'a [Draw]>,
    pub main: &'a [Draw],
}
