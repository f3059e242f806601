//! Reads the vertices and triangles of one glTF primitive: the part of a mesh that has one material.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use monster_rig::{Alpha, Coat, MorphOffset, MorphRun, Surface, Vertex};

use super::BindingRun;
use super::attributes::Attributes;
use super::material::{Material, UvLayout};
use crate::error::at_most;
use crate::morphs::MovingTarget;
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
    pub attributes: Attributes<'a>,
    /// The default weight of each morph target.
    pub default_weights: &'a [f32],
    pub moving_targets: &'a [MovingTarget],
}

impl PrimitiveReader<'_> {
    /// `morph_room` is the number of morph offsets that the model may still take.
    pub fn read(
        &self,
        material: &Material,
        run: BindingRun,
        morph_room: &mut usize,
        import: &mut Import,
    ) -> Result<Piece, GltfError> {
        let mode @ TRIANGLES..=FAN = self.attributes.primitive.mode.unwrap_or(TRIANGLES) else {
            import.warn("Points and lines are not drawn; give them faces to see them.");
            return Ok(Piece::default());
        };
        let Some(positions) = self.morphed_attribute("POSITION")? else { return Ok(Piece::default()) };
        let normals = self.morphed_attribute("NORMAL")?;
        let uvs = self.uvs(material.layout)?;
        let glow_uvs =
            if material.glow_layout == material.layout { uvs.clone() } else { self.uvs(material.glow_layout)? };
        let colors = self.attributes.get("COLOR_0", 3)?;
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
                uv: uvs[index],
                glow_uv: glow_uvs[index],
                surface: Surface {
                    color: material.color(color.truncate()),
                    translucency: 1.0 - opacity,
                    ..material.surface
                },
                openness: 1.0,
                bindings: [run.first as u16; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
                morphs: MorphRun::default(),
            }
        });
        let mut piece = Piece { vertices: vertices.collect(), indices: self.triangles(mode)?, coat: material.coat };
        piece
            .mask(|vertex| material.opacity * colors.as_ref().map_or(1.0, |colors| colors[vertex].w) < material.cutoff);
        if run.is_skin {
            self.apply_skin(run, &mut piece.vertices)?;
        }
        // Flat shading gives each corner of a triangle its own vertex, and the renderer holds offsets for each.
        let mut copies = vec![usize::from(normals.is_some()); piece.vertices.len()];
        for &index in piece.indices.iter().filter(|_| normals.is_none()) {
            copies[index as usize] += 1;
        }
        self.add_morph_offsets(&mut piece.vertices, &copies, morph_room, import)?;
        Ok(if normals.is_some() { piece } else { piece.shaded_flat() })
    }

    fn uvs(&self, UvLayout { set, transform }: UvLayout) -> Result<Vec<Vec2>, GltfError> {
        Ok(match self.attributes.get(&format!("TEXCOORD_{set}"), 2)? {
            Some(stored) => stored.into_iter().map(|uv| transform.transform_point2(uv.xy())).collect(),
            None => vec![Vec2::ZERO; self.attributes.vertex_count],
        })
    }

    /// Reads an attribute with the morph targets applied at their default weights.
    fn morphed_attribute(&self, name: &str) -> Result<Option<Vec<Vec4>>, GltfError> {
        let Some(mut values) = self.attributes.get(name, 3)? else { return Ok(None) };
        for (target, weight) in self.default_weights.iter().enumerate().filter(|&(_, &weight)| weight != 0.0) {
            for (value, change) in values.iter_mut().zip(self.attributes.of_target(target, name)?.unwrap_or_default()) {
                *value += change * weight.clamp(-100.0, 100.0);
            }
        }
        Ok(Some(values))
    }

    /// Adds to the model what each moving target does to each vertex, wherever that is anything. Each takes `room` once
    /// for each of its vertex's `copies`.
    fn add_morph_offsets(
        &self,
        vertices: &mut [Vertex],
        copies: &[usize],
        room: &mut usize,
        import: &mut Import,
    ) -> Result<(), GltfError> {
        let mut by_vertex = vec![Vec::new(); if self.moving_targets.is_empty() { 0 } else { vertices.len() }];
        for target in self.moving_targets {
            let Some(positions) = self.attributes.of_target(target.index_in_mesh, "POSITION")? else { continue };
            let normals = self.attributes.of_target(target.index_in_mesh, "NORMAL")?;
            let moved = || {
                positions.iter().map(|change| change.truncate()).enumerate().filter(|&(_, change)| change != Vec3::ZERO)
            };
            let Some(room_left) = room.checked_sub(moved().map(|(vertex, _)| copies[vertex].max(1)).sum()) else {
                let most = limits::MORPH_OFFSETS;
                import.warn(&format!(
                    "Its morph targets (shape keys) move over {most} vertices in all, so some are not played."
                ));
                break;
            };
            *room = room_left;
            for (vertex, position) in moved() {
                let normal = normals.as_ref().map_or(Vec3::ZERO, |normals| normals[vertex].truncate());
                by_vertex[vertex].push(MorphOffset { target: target.index_in_model, position, normal });
            }
        }
        let all = &mut import.model.morphs.offsets;
        for (vertex, offsets) in vertices.iter_mut().zip(by_vertex) {
            vertex.morphs = MorphRun { first: all.len() as u32, count: offsets.len() as u32 };
            all.extend(offsets);
        }
        Ok(())
    }

    /// Sets each vertex's bindings and weights. It keeps the four largest weights of all sets, scaled to sum to 1.
    fn apply_skin(&self, run: BindingRun, vertices: &mut [Vertex]) -> Result<(), GltfError> {
        let mut strongest_by_vertex = vec![[Influence::default(); 4]; vertices.len()];
        for set in 0.. {
            let joints = self.attributes.get(&format!("JOINTS_{set}"), 4)?;
            let weights = self.attributes.get(&format!("WEIGHTS_{set}"), 4)?;
            let (Some(joints), Some(weights)) = (joints, weights) else { break };
            for ((strongest, joints), weights) in strongest_by_vertex.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.to_array().into_iter().zip(weights.to_array()) {
                    if weight <= 0.0 {
                        continue;
                    }
                    if joint as usize >= run.count {
                        return Err(self.attributes.fault(&format!("a vertex names joint {joint} of {}", run.count)));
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

    /// Returns three indices for each triangle.
    fn triangles(&self, mode: usize) -> Result<Vec<u32>, GltfError> {
        let mode = if self.attributes.is_unpacked() { TRIANGLES } else { mode };
        let order = self.attributes.indices()?;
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
