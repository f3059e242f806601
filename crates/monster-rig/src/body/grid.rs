//! Samples the flesh's distance field on a grid, for meshing and for ambient occlusion.

use glam::{UVec3, Vec3, Vec3A};
use monster_definition::FleshOp;

use super::field::{FAR, Field, Lump};

/// The grid is cut for this many times the near mesh's triangles, so that reduction has detail to choose from.
const OVERSAMPLING: f32 = 4.5;
/// A body past either limit gets a coarser grid, so no file can ask for unbounded work.
const MOST_CELLS: f32 = 6e6;
const MOST_WORK: f32 = 8e7;

pub struct Grid {
    /// The position of the first sample, in root space.
    pub origin: Vec3A,
    /// The distance between samples, in metres.
    cell: f32,
    /// The number of samples along each axis.
    pub size: UVec3,
    /// The signed distance at each sample. The index runs through x fastest, and then y and z.
    pub values: Vec<f32>,
    /// How far, in metres, ambient occlusion looks for flesh.
    shade_reach: f32,
}

impl Grid {
    /// An empty grid that holds all the flesh, and is fine enough for a mesh of `near_triangles`.
    pub fn around(field: &Field, near_triangles: u32, height: f32) -> Self {
        let shade_reach = 0.1 * height;
        let solid = || field.lumps.iter().filter(|lump| lump.op == FleshOp::Add);
        let min = solid().map(|lump| lump.min).reduce(Vec3A::min);
        let max = solid().map(|lump| lump.max).reduce(Vec3A::max);
        let (Some(min), Some(max)) = (min, max) else {
            return Self { origin: Vec3A::ZERO, cell: 1.0, size: UVec3::ZERO, values: Vec::new(), shade_reach };
        };
        // About half of the lumps' area is buried, and surface nets give three triangles for a cell's face of area.
        let area = solid().map(|lump| lump.area).sum::<f32>() * 0.5;
        let volume =
            |min: Vec3A, max: Vec3A, cell: f32| ((max - min + 2.0 * field.margin) / cell + 5.0).element_product();
        let mut cell = (3.0 * area / (OVERSAMPLING * near_triangles as f32)).sqrt().max(1e-5);
        let work = |cell: f32| {
            let each =
                field.lumps.iter().map(|lump| volume(lump.min, lump.max, cell).min(MOST_CELLS) * lump.cost() as f32);
            each.sum::<f32>()
        };
        while volume(min, max, cell) > MOST_CELLS || work(cell) > MOST_WORK {
            cell *= 1.1;
        }
        let border = field.margin * 0.5 + 2.0 * cell;
        let size = ((max - min + 2.0 * border) / cell).ceil().as_uvec3() + 1;
        // Centred, so that a symmetric body gets a symmetric mesh.
        let origin = (min + max - (size - 1).as_vec3a() * cell) / 2.0;
        Self { origin, cell, size, values: vec![FAR; size.element_product() as usize], shade_reach }
    }

    pub fn cell(&self) -> f32 {
        self.cell
    }

    fn index(&self, at: UVec3) -> usize {
        (at.x + self.size.x * (at.y + self.size.y * at.z)) as usize
    }

    /// Blends one lump in. The outermost cells stay empty, which keeps the surface closed.
    pub fn sample(&mut self, field: &Field, index: usize) {
        let lump: &Lump = &field.lumps[index];
        if lump.op == FleshOp::Paint || self.values.is_empty() {
            return;
        }
        let margin = field.margin.max(2.0 * self.cell);
        let from = ((lump.min - margin - self.origin) / self.cell).ceil().max(Vec3A::ONE).as_uvec3();
        let to = ((lump.max + margin - self.origin) / self.cell).ceil().as_uvec3().min(self.size - 1);
        for z in from.z..to.z {
            for y in from.y..to.y {
                let row = self.index(UVec3::new(0, y, z));
                let mut x = from.x;
                while x < to.x {
                    let distance = lump.distance(self.origin + UVec3::new(x, y, z).as_vec3a() * self.cell);
                    let value = &mut self.values[row + x as usize];
                    *value = lump.combine(*value, distance);
                    // Most of a slanted limb's box is empty, and the distance says how much can be stepped over.
                    x = x.saturating_add(1 + ((distance - margin) * 0.5 / self.cell) as u32);
                }
            }
        }
    }

    /// How solid the flesh is at a point: 1 inside and 0 outside, with a ramp a few cells wide.
    fn fullness(&self, point: Vec3A) -> f32 {
        let at = ((point - self.origin) / self.cell).round();
        if at.cmplt(Vec3A::ZERO).any() || at.cmpge(self.size.as_vec3a()).any() {
            return 0.0;
        }
        (0.5 - self.values[self.index(at.as_uvec3())] / (2.0 * self.cell)).clamp(0.0, 1.0)
    }

    /// The share of the sky that flesh leaves open above a point.
    pub fn openness(&self, point: Vec3, normal: Vec3) -> f32 {
        const RAYS: usize = 10;
        const STEPS: [f32; 3] = [0.3, 0.6, 1.0];
        let normal = Vec3A::from(normal);
        let point = Vec3A::from(point);
        let (across, along) = normal.any_orthonormal_pair();
        let mut blocked = 0.0;
        // The rays spiral out over the hemisphere, each a golden angle on from the last.
        let mut turn = glam::Vec2::X;
        let golden_turn = glam::Vec2::new(-0.737_369, 0.675_490);
        for ray in 0..RAYS {
            let spread = ((ray as f32 + 0.5) / RAYS as f32 * 0.9).sqrt();
            turn = turn.rotate(golden_turn);
            let direction = (across * turn.x + along * turn.y) * spread + normal * (1.0 - spread * spread).sqrt();
            let hits = STEPS
                .iter()
                .map(|step| self.fullness(point + direction * step * self.shade_reach) * (1.2 - 0.5 * step));
            blocked += hits.fold(0.0, f32::max);
        }
        (1.0 - blocked / RAYS as f32).clamp(0.0, 1.0)
    }
}
