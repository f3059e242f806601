//! Counts what a frame cost, as each draw call is recorded.

use crate::Owner;
use crate::gpu::Recipe;

/// The part of a frame that a draw call is counted under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The depth that the key light sees, drawn into the shadow map.
    Shadow,
    /// The lit meshes.
    Main,
    /// All that follows the lit meshes: wireframes, glows, fills, lines, and one triangle that copies the picture to
    /// the target.
    Marks,
}

impl Pass {
    /// Every part, in the order in which they are drawn.
    pub const ALL: [Self; 3] = [Self::Shadow, Self::Main, Self::Marks];

    /// Gives its name in lower case, for a label or a key.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Shadow => "shadow",
            Self::Main => "main",
            Self::Marks => "marks",
        }
    }
}

/// A sum over some of a frame's draw calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// An instanced call counts once, however many it draws.
    pub draw_calls: u32,
    /// Triangles are counted for every instance. A glow or a line has two, and a wireframe none.
    pub triangles: u64,
    /// How many different mesh textures were read.
    pub textures: u32,
}

/// A record of one frame's draw calls, to be summed by [`cost`](Self::cost).
#[derive(Clone, Debug, Default)]
pub struct FrameStats {
    pub(crate) draws: Vec<DrawRecord>,
}

impl FrameStats {
    /// Gives the cost of one pass for one owner. `None` stands for all passes, or all owners.
    pub fn cost(&self, pass: Option<Pass>, owner: Option<Owner>) -> Cost {
        let is_wanted = |draw: &&DrawRecord| {
            pass.is_none_or(|pass| pass == draw.recipe.counted_under) && owner.is_none_or(|owner| owner == draw.owner)
        };
        let draws = self.draws.iter().filter(is_wanted);
        // This runs every frame, so it finds repeats by looking back and allocates no set.
        let textures = draws.clone().flat_map(|draw| draw.textures).flatten();
        let is_first_use =
            |&(index, texture): &(usize, usize)| textures.clone().take(index).all(|used| used != texture);
        Cost {
            draw_calls: draws.clone().count() as u32,
            triangles: draws.map(DrawRecord::triangles).sum(),
            textures: textures.clone().enumerate().filter(is_first_use).count() as u32,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.draws.clear();
    }

    pub(crate) fn push(&mut self, draw: DrawRecord) {
        self.draws.push(draw);
    }
}

/// What a renderer holds on the GPU, its render targets included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    /// The number of buffers of vertices, indices, instances and uniforms.
    pub buffers: u32,
    /// The number of images of every kind, with the joint matrices and the shadow map.
    pub textures: u32,
    /// The size of both, worked out from their dimensions and formats. A driver may use more.
    pub bytes: u64,
}

/// The addresses of a section's base colour, normal, roughness and glow textures, which tell the caller's textures apart.
pub(crate) type TextureAddresses = [Option<usize>; 4];

#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRecord {
    pub recipe: &'static Recipe,
    pub owner: Owner,
    /// The indices, or else the vertices, of each instance.
    pub elements: u32,
    pub instances: u32,
    pub textures: TextureAddresses,
}

impl DrawRecord {
    fn triangles(&self) -> u64 {
        if self.recipe.topology == wgpu::PrimitiveTopology::TriangleList {
            u64::from(self.elements / 3) * u64::from(self.instances)
        } else {
            0
        }
    }
}
