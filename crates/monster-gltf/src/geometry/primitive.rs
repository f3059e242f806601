//! Reads the vertices and triangles of one glTF primitive: the part of a mesh that has one material.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use monster_rig::{Alpha, Coat, Surface, Vertex};

use super::BindingRun;
use super::material::Material;
use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::schema::Primitive;
use crate::{GltfError, Import, limits};

// These are glTF's codes for a primitive's `mode`. Lower ones draw points and lines.
const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// A primitive's vertices, and three indices into them for each triangle.
#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub coat: Coat,
}

/// One joint's pull on a vertex.
#[derive(Clone, Copy, Default)]
struct Influence {
    /// The joint's index in the skin.
    joint: usize,
    weight: f32,
}

pub struct PrimitiveReader<'a> {
    pub file: &'a File<'a>,
    pub primitive: &'a Primitive,
    /// The primitive's path in the file's JSON, for errors.
    pub place: String,
    /// The default weight of each morph target.
    pub morph_weights: &'a [f32],
}

impl PrimitiveReader<'_> {
    pub fn read(&self, material: &Material, run: BindingRun, import: &mut Import) -> Result<Piece, GltfError> {
        let mode @ TRIANGLES..=FAN = self.primitive.mode.unwrap_or(TRIANGLES) else {
            import.warn("Points and lines are not drawn; give them faces to see them.");
            return Ok(Piece::default());
        };
        let Some(positions) = self.primitive.attributes.get("POSITION") else { return Ok(Piece::default()) };
        let count = item(&self.file.root.accessors, *positions, "accessors")?.count;
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        at_most(count, limits::TRIANGLES * 3, "vertices")?;
        let positions = self.morphed_attribute("POSITION", count)?.unwrap_or_default();
        let normals = self.morphed_attribute("NORMAL", count)?;
        let uvs = self.attribute(&format!("TEXCOORD_{}", material.uv_set), 2, count)?;
        let colors = self.attribute("COLOR_0", 3, count)?;
        if colors.as_ref().is_some_and(|colors| colors.iter().all(|color| color.truncate() == Vec3::ZERO)) {
            import.warn(
                "A mesh's vertex colours are all black, and glTF multiplies its material by them, so it is drawn black. \
                 If that is not meant, delete its colour attribute and export it again.",
            );
        }
        let vertices = positions.iter().enumerate().map(|(index, position)| {
            let color = colors.as_ref().map_or(Vec4::ONE, |colors| colors[index].clamp(Vec4::ZERO, Vec4::ONE));
            let opacity = if material.coat.alpha == Alpha::Blend { material.opacity * color.w } else { 1.0 };
            Vertex {
                position: position.truncate(),
                normal: normals.as_ref().map_or(Vec3::Y, |normals| normals[index].truncate().normalize_or(Vec3::Y)),
                uv: uvs.as_ref().map_or(Vec2::ZERO, |uvs| material.uv(uvs[index].xy())),
                surface: Surface {
                    color: material.color(color.truncate()),
                    translucency: 1.0 - opacity,
                    ..material.surface
                },
                openness: 1.0,
                bindings: [run.first as u16; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
            }
        });
        let mut piece =
            Piece { vertices: vertices.collect(), indices: self.triangles(mode, count)?, coat: material.coat };
        piece
            .mask(|vertex| material.opacity * colors.as_ref().map_or(1.0, |colors| colors[vertex].w) < material.cutoff);
        if run.is_skin {
            self.apply_skin(run, &mut piece.vertices)?;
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

    /// Reads an attribute, if the primitive has it. It must have `count` values of at least `fewest` components.
    fn attribute(&self, name: &str, fewest: usize, count: usize) -> Result<Option<Vec<Vec4>>, GltfError> {
        self.primitive.attributes.get(name).map(|&accessor| self.values(accessor, fewest, count)).transpose()
    }

    /// Reads an attribute with the morph targets applied at their default weights.
    fn morphed_attribute(&self, name: &str, count: usize) -> Result<Option<Vec<Vec4>>, GltfError> {
        let Some(mut values) = self.attribute(name, 3, count)? else { return Ok(None) };
        for (target, weight) in
            self.primitive.targets.iter().zip(self.morph_weights).filter(|&(_, &weight)| weight != 0.0)
        {
            let Some(&accessor) = target.get(name) else { continue };
            for (value, change) in values.iter_mut().zip(self.values(accessor, 3, count)?) {
                *value += change * weight.clamp(-100.0, 100.0);
            }
        }
        Ok(Some(values))
    }

    /// Sets each vertex's bindings and weights. It keeps the four largest weights of all sets, scaled to sum to 1.
    fn apply_skin(&self, run: BindingRun, vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let mut strongest_by_vertex = vec![[Influence::default(); 4]; vertices.len()];
        for set in 0.. {
            let joints = self.attribute(&format!("JOINTS_{set}"), 4, vertices.len())?;
            let weights = self.attribute(&format!("WEIGHTS_{set}"), 4, vertices.len())?;
            let (Some(joints), Some(weights)) = (joints, weights) else { break };
            for ((strongest, joints), weights) in strongest_by_vertex.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.to_array().into_iter().zip(weights.to_array()) {
                    if weight <= 0.0 {
                        continue;
                    }
                    if joint as usize >= run.count {
                        return Err(self.fault(&format!("a vertex names joint {joint} of {}", run.count)));
                    }
                    if let Some(rank) = strongest.iter().position(|influence| influence.weight < weight) {
                        strongest[rank..].rotate_right(1);
                        strongest[rank] = Influence { joint: joint as usize, weight };
                    }
                }
            }
        }
        for (vertex, strongest) in vertices.iter_mut().zip(strongest_by_vertex) {
            let total: f32 = strongest.iter().map(|influence| influence.weight).sum();
            if total > 0.0 {
                vertex.weights = strongest.map(|influence| influence.weight / total);
                vertex.bindings = strongest.map(|influence| (run.first + influence.joint) as u16);
            }
        }
        Ok(())
    }

    /// Returns three indices for each triangle. `count` is the number of vertices.
    fn triangles(&self, mode: usize, count: usize) -> Result<Vec<u32>, GltfError> {
        let order: Vec<u32> = match self.primitive.indices {
            Some(accessor) => self.file.floats::<1>(accessor, 1)?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..count as u32).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| index as usize >= count) {
            return Err(self.fault(&format!("it names vertex {index} of {count}")));
        }
        at_most(if mode == TRIANGLES { order.len() / 3 } else { order.len() }, limits::TRIANGLES, "triangles")?;
        let triples = order.array_windows::<3>();
        Ok(match mode {
            // Every second triangle of a strip is wound the other way.
            STRIP => triples
                .enumerate()
                .flat_map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] })
                .collect(),
            FAN => triples.flat_map(|&[_, b, c]| [order[0], b, c]).collect(),
            _ => order[..order.len() / 3 * 3].to_vec(),
        })
    }
}

impl Piece {
    /// Leaves out each triangle whose corners are all masked, whatever a texture says. If that is every one, they are
    /// kept and made clear, so that the mesh still has a size.
    fn mask(&mut self, is_masked: impl Fn(usize) -> bool) {
        let (triangles, _) = self.indices.as_chunks::<3>();
        let shown = triangles.iter().filter(|corners| !corners.iter().all(|&corner| is_masked(corner as usize)));
        let shown: Vec<u32> = shown.flatten().copied().collect();
        if shown.is_empty() {
            self.coat.alpha = Alpha::Blend;
            for vertex in &mut self.vertices {
                vertex.surface.translucency = 1.0;
            }
        } else {
            self.indices = shown;
        }
    }

    /// Gives each triangle vertices of its own, with the normal of its face.
    fn shaded_flat(self) -> Self {
        let faces = self.indices.chunks_exact(3).flat_map(|triangle| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.vertices[triangle[corner] as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            [a, b, c].map(|vertex| Vertex { normal, ..vertex })
        });
        Self { vertices: faces.collect(), indices: (0..self.indices.len() as u32).collect(), coat: self.coat }
    }
}
