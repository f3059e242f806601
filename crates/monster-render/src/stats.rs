//! What was really submitted, counted as each draw call is planned.

use crate::Owner;

/// The part of a frame that a draw call is counted under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Depth from the key light, into the shadow map.
    Shadow,
    /// The lit meshes.
    Main,
    /// Wireframes, glows, fills and lines.
    Marks,
}

impl Pass {
    /// In the order in which they are drawn.
    pub const ALL: [Self; 3] = [Self::Shadow, Self::Main, Self::Marks];

    /// Its name in lower case, for a label or a key.
    pub fn as_str(self) -> &'static str {
        ["shadow", "main", "marks"][self as usize]
    }
}

/// A sum over some of a frame's draw calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// An instanced call counts once, however many it draws.
    pub draw_calls: u32,
    /// Counted for every instance. A glow or a line is two, and a wireframe none.
    pub triangles: u64,
    /// The different mesh textures that were bound.
    pub textures: u32,
}

#[derive(Clone, Copy, Debug)]
struct Draw {
    pass: Pass,
    owner: Owner,
    triangles: u64,
    /// The address of its texture, to tell textures apart.
    texture: Option<usize>,
}

/// A record of one frame's draw calls, to be summed by [`cost`](Self::cost).
#[derive(Clone, Debug, Default)]
pub struct FrameStats {
    draws: Vec<Draw>,
}

impl FrameStats {
    pub(crate) fn clear(&mut self) {
        self.draws.clear();
    }

    pub(crate) fn count(&mut self, pass: Pass, owner: Owner, triangles: u32, instances: u32, texture: Option<usize>) {
        self.draws.push(Draw { pass, owner, triangles: u64::from(triangles) * u64::from(instances), texture });
    }

    /// The cost of one pass or all, for one owner or all.
    pub fn cost(&self, pass: Option<Pass>, owner: Option<Owner>) -> Cost {
        let wanted = |draw: &&Draw| pass.is_none_or(|it| it == draw.pass) && owner.is_none_or(|it| it == draw.owner);
        let draws = || self.draws.iter().filter(wanted);
        let is_new = |&(index, draw): &(usize, &Draw)| {
            draw.texture.is_some() && draws().take(index).all(|earlier| earlier.texture != draw.texture)
        };
        Cost {
            draw_calls: draws().count() as u32,
            triangles: draws().map(|draw| draw.triangles).sum(),
            textures: draws().enumerate().filter(is_new).count() as u32,
        }
    }
}

/// What a renderer holds on the GPU, its render targets included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    /// Of vertices, indices, instances and uniforms.
    pub buffers: u32,
    /// Images of every kind, with the joint matrices and the shadow map.
    pub textures: u32,
    /// Of both, worked out from their sizes and formats. A driver may use more.
    pub bytes: u64,
}
