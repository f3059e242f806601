//! One fixture, lit and shadowed, with its contact volume.

use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use monster_definition::{Layer, Lod};
use monster_rig::{Alpha, Image, Vertex};
use monster_runtime::{Placement, volumes};

use super::Picture;
use crate::raster::{Lens, triangles};
use crate::specimen::{Frame, Specimen};

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 2;
const KEY: Vec3 = Vec3::new(-0.115, 0.766, 0.632);
const CONTACT: Vec3 = Vec3::new(1.0, 0.1, 0.07);
const NOTE: [u8; 3] = [255, 140, 128];

/// The battle camera, zoomed to hold the body in all of these frames.
pub fn lens_for<'a>(it: &Specimen, frames: impl Iterator<Item = Frame<'a>>, size: usize, yaw: f32) -> Lens {
    let lens = Lens::around(it.height(), size * SAMPLES, yaw);
    let points =
        frames.flat_map(|frame| it.points(&it.pose(frame), Lod::Far)).chain([Vec3::ZERO, Vec3::Y * it.height()]);
    let seen = points.map(|point| lens.project(point).xy() - lens.center);
    let (min, max) = seen.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), it| (min.min(it), max.max(it)));
    let zoom = lens.size as f32 / (max - min).max_element() / 1.1;
    Lens { focal: lens.focal * zoom, center: lens.center - min.midpoint(max) * zoom, ..lens }
}

/// The camera follows a lunge, so the floor shows it.
pub fn draw(it: &Specimen, frame: Frame<'_>, lens: Lens) -> Picture {
    let (pose, mesh, ahead) = (it.pose(frame), it.rig.mesh(Lod::Near), frame.root().position);
    let (points, skin) = (it.points(&pose, Lod::Near), it.rig.skin(&pose).collect::<Vec<Affine3A>>());
    let mut colors: Vec<Vec3> = (0..lens.size.pow(2)).map(|index| floor(lens, index, ahead, it.height())).collect();
    let on_floor = |point: Vec3| point - KEY * point.y.max(0.0) / KEY.y;
    tint(&mut colors, lens, triangles::of_mesh(&points, &mesh.indices).map(|it| it.map(on_floor)), |color| {
        color * 0.45
    });
    let lit: Vec<Vec3> = mesh
        .vertices
        .iter()
        .zip(&points)
        .map(|(vertex, &at)| light(vertex, &skin, (lens.eye - at).normalize()))
        .collect();
    let mut depths = vec![f32::MAX; colors.len()];
    for section in &mesh.sections {
        let image = section.image.and_then(|index| it.rig.images().get(index));
        for corners in mesh.indices_of(section).as_chunks::<3>().0.iter().map(|it| it.map(|index| index as usize)) {
            let [vertices, [a, b, c]] = [
                corners.map(|it| mesh.vertices[it].uv.extend(mesh.vertices[it].surface.translucency)),
                corners.map(|it| lit[it]),
            ];
            lens.fill(corners.map(|it| points[it]), |index, weights, depth| {
                let uv = Mat3::from_cols_array_2d(&vertices.map(Into::into)) * weights;
                let texel = image.map_or(Vec4::ONE, |image| texel(image, uv.xy()));
                let (opacity, color) = match section.coat.alpha {
                    Alpha::Blend => (texel.w * (1.0 - uv.z), texel.truncate()),
                    Alpha::Cutout(under) => (f32::from(texel.w * 255.0 >= f32::from(under)), texel.truncate()),
                    // Its vertices were lit as if all of it glowed.
                    Alpha::Glow => (1.0, texel.truncate() * (1.0 - 0.6 * texel.w)),
                    Alpha::Opaque => (1.0, texel.truncate()),
                };
                if depth < depths[index] {
                    colors[index] =
                        colors[index].lerp((a * weights.x + b * weights.y + c * weights.z) * color, opacity);
                    depths[index] = if opacity < 1.0 { depths[index] } else { depth };
                }
            });
        }
    }
    let behind = Placement { position: -ahead, yaw: 0.0 };
    let contacts = volumes(it.monster(), &frame.moment(), behind).filter(|volume| volume.layer == Layer::Attack);
    let contacts: Vec<_> = contacts.flat_map(|volume| triangles::of_solid(&volume.solid)).collect();
    let is_seen = tint(&mut colors, lens, contacts.iter().copied(), |color| color.lerp(CONTACT, 0.16));
    let mut picture = resolve(&colors, lens.size / SAMPLES);
    // A projectile soon leaves a frame that is fitted to the body, and the blow would seem to have no contact.
    if !contacts.is_empty() && !is_seen {
        picture.write([4, 4], "contact off frame", NOTE, usize::MAX);
    }
    picture
}

/// Linear RGB and opacity. The image repeats.
fn texel(image: &Image, uv: Vec2) -> Vec4 {
    let size = UVec2::new(image.width, image.height);
    let at = (uv.fract_gl() * size.as_vec2()).as_uvec2().min(size - 1);
    let texel = Vec4::from(image.pixels.as_chunks().0[(at.y * size.x + at.x) as usize].map(f32::from)) / 255.0;
    texel.truncate().powf(2.2).extend(texel.w)
}

/// Changes each pixel that the triangles cover, once, and says whether there was any.
fn tint(
    colors: &mut [Vec3],
    lens: Lens,
    triangles: impl Iterator<Item = [Vec3; 3]>,
    change: impl Fn(Vec3) -> Vec3,
) -> bool {
    let mut covered = vec![false; colors.len()];
    triangles.for_each(|triangle| lens.fill(triangle, |index, _, _| covered[index] = true));
    colors.iter_mut().zip(&covered).filter(|it| *it.1).for_each(|(color, _)| *color = change(*color));
    covered.contains(&true)
}

fn floor(lens: Lens, index: usize, ahead: Vec3, height: f32) -> Vec3 {
    let (dark, pixel) =
        (Vec3::new(0.012, 0.013, 0.022), Vec2::new((index % lens.size) as f32, (index / lens.size) as f32));
    let across = (pixel - lens.center) / lens.focal;
    let ray = lens.turn.inverse() * Vec3::new(across.x, -across.y, -1.0);
    let at = (lens.eye - ray * lens.eye.y / ray.y.min(-1e-4)).xz();
    let square = (at + ahead.xz() + 0.5).floor().element_sum().rem_euclid(2.0);
    (Vec3::new(0.062, 0.062, 0.08) * (1.0 + 0.25 * square)).lerp(dark, (at.length() / (2.4 * height.max(1.5))).min(1.0))
}

fn light(vertex: &Vertex, skin: &[Affine3A], to_eye: Vec3) -> Vec3 {
    let influences = vertex.bindings.iter().zip(vertex.weights);
    let normal: Vec3 =
        influences.map(|(&it, weight)| skin[usize::from(it)].transform_vector3(vertex.normal) * weight).sum();
    let (normal, surface) = (normal.normalize_or(Vec3::Y), vertex.surface);
    let key = Vec3::new(1.5, 1.25, 0.98) * (normal.dot(KEY).max(0.0) + surface.translucency * 0.3);
    let ambient = Vec3::new(0.16, 0.12, 0.13).lerp(Vec3::new(0.3, 0.35, 0.52), normal.y * 0.5 + 0.5);
    let rim = Vec3::new(0.1, 0.17, 0.36) * (1.0 - normal.dot(to_eye).abs()).powi(3);
    let shine = normal.dot((KEY + to_eye).normalize()).max(0.0).powf(8.0 + 40.0 * surface.gloss) * surface.gloss * 0.5;
    (surface.color * (key + ambient) + rim + shine) * (0.3 + 0.7 * vertex.openness) + surface.color * surface.glow * 2.0
}

fn resolve(colors: &[Vec3], size: usize) -> Picture {
    let pixel = |index: usize| {
        let corner = (index / size * size * SAMPLES + index % size) * SAMPLES;
        let samples = (0..SAMPLES * SAMPLES).map(|it| colors[corner + it / SAMPLES * size * SAMPLES + it % SAMPLES]);
        let mean = samples.map(|color| 1.0 - (color * -1.25).exp()).sum::<Vec3>() / (SAMPLES * SAMPLES) as f32;
        mean.to_array().map(|channel| (channel.powf(1.0 / 2.2) * 255.0) as u8)
    };
    Picture { width: size, height: size, pixels: (0..size * size).map(pixel).collect() }
}
