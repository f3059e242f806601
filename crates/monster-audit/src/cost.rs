//! What a built rig costs to draw.

use std::collections::BTreeSet;

use monster_definition::Lod;
use monster_rig::{Alpha, MonsterRig};
use serde::Serialize;

/// What one monster costs to draw, counted on its rig without a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cost {
    /// Near, mid and far.
    pub triangles: [usize; 3],
    /// One for each run of triangles, and one for the shadow; or twice the runs, if any can be seen through.
    pub draw_calls: usize,
    /// The different ones that the near mesh uses.
    pub textures: usize,
    /// Its halos, which are drawn as sprites and not counted in `draw_calls`.
    pub glows: usize,
}

impl Cost {
    /// Counts the meshes as they were built; it poses nothing, and compares with no budget.
    pub fn of(rig: &MonsterRig) -> Self {
        let sections = &rig.mesh(Lod::Near).sections;
        let is_solid = sections.iter().all(|it| matches!(it.coat.alpha, Alpha::Opaque | Alpha::Glow));
        Self {
            triangles: [Lod::Near, Lod::Mid, Lod::Far].map(|lod| rig.mesh(lod).triangle_count()),
            draw_calls: sections.len() + if is_solid { sections.len().min(1) } else { sections.len() },
            textures: sections.iter().filter_map(|it| it.image).collect::<BTreeSet<_>>().len(),
            glows: rig.halos().len(),
        }
    }
}
