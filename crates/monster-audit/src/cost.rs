//! Counts what a built rig costs to draw.

use std::collections::BTreeSet;

use monster_definition::Lod;
use monster_rig::{Alpha, MonsterRig};
use serde::{Deserialize, Serialize};

/// What one monster costs to draw, counted on its rig without a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// The triangles of the near, mid and far levels of detail.
    pub triangles: [usize; 3],
    /// There is one call for each section of the near mesh, and one for the shadow. If any section can be seen
    /// through, the shadow takes one for each section too.
    pub draw_calls: usize,
    /// The number of different textures that the near mesh uses.
    pub textures: usize,
    /// The number of halos, which are drawn as sprites and not counted in `draw_calls`.
    pub glows: usize,
}

impl Cost {
    /// Counts the meshes as they were built; it poses nothing, and compares with no budget.
    pub fn of(rig: &MonsterRig) -> Self {
        let sections = &rig.mesh(Lod::Near).sections;
        let is_solid = sections.iter().all(|section| section.coat.alpha == Alpha::Opaque);
        let shadow_calls = if is_solid { sections.len().min(1) } else { sections.len() };
        Self {
            triangles: [Lod::Near, Lod::Mid, Lod::Far].map(|lod| rig.mesh(lod).triangle_count()),
            draw_calls: sections.len() + shadow_calls,
            textures: sections.iter().filter_map(|section| section.image).collect::<BTreeSet<_>>().len(),
            glows: rig.halos().len(),
        }
    }
}
