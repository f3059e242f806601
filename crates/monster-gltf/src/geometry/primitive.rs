//! One primitive's vertices and triangles.

use glam::{Vec2, Vec3, Vec4};
use monster_rig::{Alpha, Surface, Vertex};

use super::Bound;
use super::material::Look;
use crate::container::File;
use crate::error::{at_most, invalid};
use crate::schema::Primitive;
use crate::{GltfError, Import, limits};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

pub struct Source<'a> {
    pub file: &'a File<'a>,
    pub primitive: &'a Primitive,
    pub place: String,
    pub morph_weights: &'a [f32],
}

impl Source<'_> {
    pub fn read(&self, look: &Look, bound: Bound, import: &mut Import) -> Result<Piece, GltfError> {
        let mode @ TRIANGLES..=FAN = self.primitive.mode.unwrap_or(TRIANGLES) else {
            import.warn("Points and lines are not drawn; give them faces to see them.");
            return Ok(Piece::default());
        };
        let positions = self.primitive.attributes.get("POSITION").ok_or_else(|| self.fault("it has no positions"))?;
        let count = crate::error::item(&self.file.root.accessors, *positions, "accessors")?.count;
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        at_most(count, limits::TRIANGLES * 3, "vertices")?;
        let [positions, normals] = ["POSITION", "NORMAL"].map(|name| self.morphed(name, count));
        let (positions, normals) = (positions?.unwrap_or_default(), normals?);
        let uvs = self.get(&format!("TEXCOORD_{}", look.uv_set), 2, count)?;
        let colors = self.get("COLOR_0", 3, count)?;
        let vertices = positions.iter().enumerate().map(|(i, position)| {
            let color = colors.as_ref().map_or(Vec4::ONE, |it| it[i].clamp(Vec4::ZERO, Vec4::ONE));
            let opacity = if look.coat.alpha == Alpha::Blend { look.opacity * color.w } else { 1.0 };
            Vertex {
                position: position.truncate(),
                normal: normals.as_ref().map_or(Vec3::Y, |it| it[i].truncate().normalize_or(Vec3::Y)),
                uv: uvs.as_ref().map_or(Vec2::ZERO, |it| look.uv(it[i].truncate().truncate())),
                surface: Surface { color: look.color(color.truncate()), translucency: 1.0 - opacity, ..look.surface },
                openness: 1.0,
                bindings: [bound.first as u16; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
            }
        });
        let mut piece = Piece { vertices: vertices.collect(), indices: self.triangles(mode, count)? };
        if bound.skinned {
            self.skin(bound, &mut piece.vertices)?;
        }
        Ok(if normals.is_some() { piece } else { piece.shaded_flat() })
    }

    fn fault(&self, cause: &str) -> GltfError {
        invalid(&self.place, cause)
    }

    fn values(&self, accessor: usize, fewest: usize, count: usize) -> Result<Vec<Vec4>, GltfError> {
        let values: Vec<Vec4> = self.file.floats::<4>(accessor, fewest)?.into_iter().map(Vec4::from).collect();
        if values.len() == count { Ok(values) } else { Err(self.fault("its attributes differ in length")) }
    }

    fn get(&self, name: &str, fewest: usize, count: usize) -> Result<Option<Vec<Vec4>>, GltfError> {
        self.primitive.attributes.get(name).map(|&accessor| self.values(accessor, fewest, count)).transpose()
    }

    /// With the morph targets at their default weights.
    fn morphed(&self, name: &str, count: usize) -> Result<Option<Vec<Vec4>>, GltfError> {
        let Some(mut values) = self.get(name, 3, count)? else { return Ok(None) };
        for (target, weight) in self.primitive.targets.iter().zip(self.morph_weights).filter(|it| *it.1 != 0.0) {
            let Some(&accessor) = target.get(name) else { continue };
            for (value, change) in values.iter_mut().zip(self.values(accessor, 3, count)?) {
                *value += change * weight.clamp(-100.0, 100.0);
            }
        }
        Ok(Some(values))
    }

    /// Keeps each vertex's four largest weights over all sets, scaled to sum to 1.
    fn skin(&self, bound: Bound, vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let mut strongest = vec![[(0.0f32, 0usize); 4]; vertices.len()];
        for set in 0.. {
            let [joints, weights] = ["JOINTS", "WEIGHTS"].map(|it| self.get(&format!("{it}_{set}"), 4, vertices.len()));
            let Some((joints, weights)) = joints?.zip(weights?) else { break };
            for ((best, joints), weights) in strongest.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.to_array().into_iter().zip(weights.to_array()).filter(|it| it.1 > 0.0) {
                    if joint as usize >= bound.count {
                        return Err(self.fault(&format!("a vertex names joint {joint} of {}", bound.count)));
                    }
                    if let Some(rank) = best.iter().position(|it| it.0 < weight) {
                        best[rank..].rotate_right(1);
                        best[rank] = (weight, joint as usize);
                    }
                }
            }
        }
        for (vertex, best) in vertices.iter_mut().zip(strongest).filter(|(_, best)| best[0].0 > 0.0) {
            let total: f32 = best.iter().map(|(weight, _)| weight).sum();
            vertex.weights = best.map(|(weight, _)| weight / total);
            vertex.bindings = best.map(|(_, joint)| (bound.first + joint) as u16);
        }
        Ok(())
    }

    fn triangles(&self, mode: usize, count: usize) -> Result<Vec<u32>, GltfError> {
        let order: Vec<u32> = match self.primitive.indices {
            Some(accessor) => self.file.floats::<1>(accessor, 1)?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..count as u32).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| index as usize >= count) {
            return Err(self.fault(&format!("it names vertex {index} of {count}")));
        }
        at_most(if mode == TRIANGLES { order.len() / 3 } else { order.len() }, limits::TRIANGLES, "triangles")?;
        let runs = order.windows(3);
        Ok(match mode {
            STRIP => runs.enumerate().flat_map(|(i, it)| [it[0], it[1 + i % 2], it[2 - i % 2]]).collect(),
            FAN => runs.flat_map(|it| [order[0], it[1], it[2]]).collect(),
            _ => order[..order.len() / 3 * 3].to_vec(),
        })
    }
}

impl Piece {
    fn shaded_flat(self) -> Self {
        let faces = self.indices.chunks_exact(3).flat_map(|triangle| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.vertices[triangle[corner] as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            [a, b, c].map(|vertex| Vertex { normal, ..vertex })
        });
        Self { vertices: faces.collect(), indices: (0..self.indices.len() as u32).collect() }
    }
}
