//! One primitive's vertices and triangles.

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use monster_rig::{Surface, Vertex};

use super::material::Look;
use super::{Bound, warn_once};
use crate::container::File;
use crate::error::{at_most, invalid};
use crate::{GltfError, limits};

#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

struct Attributes<'a> {
    file: &'a File<'a>,
    primitive: &'a Primitive,
    place: &'a str,
    count: usize,
}

impl Attributes<'_> {
    fn get<const N: usize>(&self, semantic: Semantic, fewest: usize) -> Result<Option<Vec<[f32; N]>>, GltfError> {
        let Some(&accessor) = self.primitive.attributes.get(&Valid(semantic)) else { return Ok(None) };
        let values = self.file.floats(accessor, fewest)?;
        match values.len() == self.count {
            true => Ok(Some(values)),
            false => Err(invalid(self.place, "its attributes differ in length")),
        }
    }

    /// Keeps each vertex's four largest weights over all sets, scaled to sum to 1.
    fn skin(&self, bound: Bound, vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let mut strongest = vec![[(0.0f32, 0usize); 5]; self.count];
        for set in 0.. {
            let joints = self.get::<4>(Semantic::Joints(set), 4)?;
            let Some((joints, weights)) = joints.zip(self.get::<4>(Semantic::Weights(set), 4)?) else { break };
            for ((best, joints), weights) in strongest.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                    if joint as usize >= bound.count {
                        return Err(invalid(self.place, format!("a vertex names joint {joint} of {}", bound.count)));
                    }
                    best[4] = (weight.min(1e6), joint as usize);
                    best.sort_by(|a, b| b.0.total_cmp(&a.0));
                }
            }
        }
        for (vertex, best) in vertices.iter_mut().zip(strongest).filter(|(_, best)| best[0].0 > 0.0) {
            let total: f32 = best[..4].iter().map(|(weight, _)| weight).sum();
            vertex.weights = std::array::from_fn(|i| best[i].0 / total);
            vertex.bindings = std::array::from_fn(|i| (bound.first + best[i].1) as u16);
        }
        Ok(())
    }
}

pub fn read(
    file: &File<'_>,
    primitive: &Primitive,
    place: &str,
    look: &Look,
    bound: Bound,
    warnings: &mut Vec<String>,
) -> Result<Piece, GltfError> {
    if primitive.targets.as_ref().is_some_and(|targets| !targets.is_empty()) {
        warn_once(warnings, "Morph targets are not played; the base shape is shown.");
    }
    let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
        warn_once(warnings, "Points and lines are not drawn.");
        return Ok(Piece::default());
    };
    let positions =
        primitive.attributes.get(&Valid(Semantic::Positions)).ok_or_else(|| invalid(place, "it has no positions"))?;
    let positions = file.floats::<3>(*positions, 3)?;
    at_most(positions.len(), limits::TRIANGLES * 3, "vertices")?;
    let attributes = Attributes { file, primitive, place, count: positions.len() };
    let normals = attributes.get::<3>(Semantic::Normals, 3)?;
    let uvs = attributes.get::<2>(Semantic::TexCoords(look.uv_set), 2)?;
    let colors = attributes.get::<4>(Semantic::Colors(0), 3)?;
    let vertices = positions.iter().enumerate().map(|(i, &position)| Vertex {
        position: position.into(),
        normal: normals.as_ref().map_or(Vec3::Y, |it| Vec3::from(it[i]).normalize_or(Vec3::Y)),
        uv: uvs.as_ref().map_or(Vec2::ZERO, |it| it[i].into()),
        surface: Surface {
            color: look.surface.color * colors.as_ref().map_or(Vec3::ONE, |it| Vec3::from_slice(&it[i])),
            ..look.surface
        },
        openness: 1.0,
        bindings: [bound.first as u16; 4],
        weights: [1.0, 0.0, 0.0, 0.0],
    });
    let mut piece = Piece { vertices: vertices.collect(), indices: triangles(&attributes, mode)? };
    if bound.skinned {
        attributes.skin(bound, &mut piece.vertices)?;
    }
    if normals.is_none() {
        piece.shade_flat();
    }
    if look.double_sided {
        piece.add_back_faces();
    }
    Ok(piece)
}

fn triangles(attributes: &Attributes<'_>, mode: Mode) -> Result<Vec<u32>, GltfError> {
    let order: Vec<u32> = match attributes.primitive.indices {
        Some(accessor) => attributes.file.floats::<1>(accessor, 1)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..attributes.count as u32).collect(),
    };
    if let Some(index) = order.iter().find(|&&index| index as usize >= attributes.count) {
        return Err(invalid(attributes.place, format!("it names vertex {index} of {}", attributes.count)));
    }
    at_most(if mode == Mode::Triangles { order.len() / 3 } else { order.len() }, limits::TRIANGLES, "triangles")?;
    let runs = order.windows(3);
    Ok(match mode {
        Mode::TriangleStrip => runs.enumerate().flat_map(|(i, it)| [it[0], it[1 + i % 2], it[2 - i % 2]]).collect(),
        Mode::TriangleFan => runs.flat_map(|it| [order[0], it[1], it[2]]).collect(),
        _ => order[..order.len() / 3 * 3].to_vec(),
    })
}

impl Piece {
    fn shade_flat(&mut self) {
        let faces = self.indices.chunks_exact(3).flat_map(|triangle| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.vertices[triangle[corner] as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            [a, b, c].map(|vertex| Vertex { normal, ..vertex })
        });
        self.vertices = faces.collect();
        self.indices = (0..self.vertices.len() as u32).collect();
    }

    /// The renderer culls back faces, so a double-sided material gets its other side as triangles of their own.
    fn add_back_faces(&mut self) {
        let count = self.vertices.len();
        self.vertices.extend_from_within(..);
        self.vertices[count..].iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        let back: Vec<u32> = self.indices.iter().rev().map(|index| index + count as u32).collect();
        self.indices.extend(back);
    }
}
