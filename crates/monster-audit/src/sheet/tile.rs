//! Draws one tile of a contact sheet: the floor, the body's shadow, the lit body, and any contact volume.

use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use monster_definition::{Layer, Lod, State};
use monster_rig::{Alpha, Image, Vertex, Wrap};
use monster_runtime::{Placement, contact_solid, volumes};

use super::Picture;
use crate::raster::{Camera, Fragment, triangles};
use crate::specimen::{Frame, Specimen};

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 2;
/// The direction toward the main light.
const TO_LIGHT: Vec3 = Vec3::new(-0.115, 0.766, 0.632);
/// The tint of a contact volume, in linear RGB.
const CONTACT_COLOR: Vec3 = Vec3::new(1.0, 0.1, 0.07);
const COLLIDER_COLOR: Vec3 = Vec3::new(0.1, 0.9, 0.3);
const NOTE_INK: [u8; 3] = [255, 140, 128];

/// Returns the battle camera for a monster that is `height` metres tall, zoomed to hold some points. `size` is a tile's
/// width in pixels.
pub fn camera_for(height: f32, points: impl Iterator<Item = Vec3>, size: usize, yaw: f32) -> Camera {
    let camera = Camera::around(height, size * SAMPLES, yaw);
    let mut min = Vec2::INFINITY;
    let mut max = Vec2::NEG_INFINITY;
    for point in points.chain([Vec3::ZERO, Vec3::Y * height]) {
        let from_center = camera.project(point).xy() - camera.center;
        min = min.min(from_center);
        max = max.max(from_center);
    }
    let zoom = camera.size as f32 / (max - min).max_element() / 1.1;
    Camera { focal: camera.focal * zoom, center: camera.center - min.midpoint(max) * zoom, ..camera }
}

/// Returns the points of the body at a frame, for a camera to hold.
pub fn body_points(specimen: &Specimen, frame: Frame<'_>) -> Vec<Vec3> {
    specimen.points(&specimen.pose(frame), Lod::Far)
}

/// Returns the outermost points of a frame's contact, unless it is thrown. A huge one is cut short, so that a camera
/// which holds it still shows the body.
pub fn contact_points(specimen: &Specimen, frame: Frame<'_>) -> Vec<Vec3> {
    let moment = frame.moment();
    let attack = specimen.monster().attack(moment.current().play).filter(|_| moment.current().state == State::Attack);
    let Some(attack) = attack.filter(|attack| !attack.contact.projectile) else { return Vec::new() };
    let solid = contact_solid(&attack.contact, moment.progress, Placement::default());
    let edges = Vec3::AXES.into_iter().flat_map(|axis| [solid.furthest(axis), solid.furthest(-axis)]);
    edges.map(|edge| edge.with_y(edge.y.max(0.0)).clamp_length_max(specimen.size() * 1.6)).collect()
}

/// Draws a frame, with the volumes of one layer over it. The camera follows a lunge, so it is the floor that shows the
/// movement.
pub fn draw(specimen: &Specimen, frame: Frame<'_>, camera: Camera, layer: Layer) -> Picture {
    let pose = specimen.pose(frame);
    let points = specimen.points(&pose, Lod::Near);
    let skin: Vec<Affine3A> = specimen.rig.skin(&pose).collect();
    let root = frame.root().position;
    let floor = (0..camera.size.pow(2)).map(|pixel| floor_color(camera, pixel, root, specimen.height()));
    let mut canvas = Canvas { camera, colors: floor.collect() };

    let cast_on_floor = |point: Vec3| point - TO_LIGHT * point.y.max(0.0) / TO_LIGHT.y;
    let body = triangles::of_mesh(&points, &specimen.rig.mesh(Lod::Near).indices);
    canvas.tint(body.map(|triangle| triangle.map(cast_on_floor)), |color| color * 0.45);
    canvas.draw_body(specimen, &points, &skin);

    let moment = frame.moment();
    let volumes = volumes(specimen.monster(), &moment, Placement { position: -root, yaw: 0.0 });
    let contacts = volumes.filter(|volume| volume.layer == layer);
    let contacts: Vec<_> = contacts.flat_map(|volume| triangles::of_solid(&volume.solid)).collect();
    let tint = if layer == Layer::Attack { CONTACT_COLOR } else { COLLIDER_COLOR };
    let is_contact_seen = canvas.tint(contacts.iter().copied(), |color| color.lerp(tint, 0.16));
    let mut picture = canvas.to_picture();
    // A projectile soon leaves a frame that is fitted to the body, and the blow would seem to have no contact.
    if !contacts.is_empty() && !is_contact_seen {
        picture.write([4, 4], "contact off frame", NOTE_INK, usize::MAX);
    }
    picture
}

/// A tile while it is being drawn.
struct Canvas {
    camera: Camera,
    /// The linear RGB of each sample, row after row.
    colors: Vec<Vec3>,
}

impl Canvas {
    /// Draws the near mesh, whose vertices `skin` has moved to `points`.
    fn draw_body(&mut self, specimen: &Specimen, points: &[Vec3], skin: &[Affine3A]) {
        let mesh = specimen.rig.mesh(Lod::Near);
        let posed = mesh.vertices.iter().zip(points);
        let lit: Vec<Vec3> =
            posed.map(|(vertex, &point)| lit_color(vertex, skin, (self.camera.eye - point).normalize())).collect();
        let mut depths = vec![f32::MAX; self.colors.len()];
        for section in &mesh.sections {
            let coat = section.coat;
            let [image, glow_image] = [section.image, coat.glow_image].map(|index| specimen.rig.images().get(index?));
            let (triangles, _) = mesh.indices_of(section).as_chunks::<3>();
            for triangle in triangles {
                let corners = triangle.map(|index| index as usize);
                let [a, b, c] =
                    corners.map(|corner| if coat.is_unlit { mesh.vertices[corner].surface.color } else { lit[corner] });
                let glow_uvs =
                    Mat3::from_cols_array_2d(&corners.map(|corner| mesh.vertices[corner].glow_uv.extend(0.0).into()));
                // Each column has one corner's u, v and translucency.
                let attributes = Mat3::from_cols_array_2d(&corners.map(|corner| {
                    let vertex = &mesh.vertices[corner];
                    [vertex.uv.x, vertex.uv.y, vertex.surface.translucency]
                }));
                self.camera.fill(corners.map(|corner| points[corner]), |Fragment { pixel, weights, depth }| {
                    if depth < depths[pixel] {
                        let [u, v, translucency] = (attributes * weights).to_array();
                        let glow =
                            glow_image.map_or(Vec4::ZERO, |image| texel(image, (glow_uvs * weights).xy(), coat.wrap));
                        let texel = image.map_or(Vec4::ONE, |image| texel(image, Vec2::new(u, v), coat.wrap));
                        let (color, opacity) = color_and_opacity(coat.alpha, texel, translucency);
                        let light = a * weights.x + b * weights.y + c * weights.z;
                        self.colors[pixel] = self.colors[pixel].lerp(light * color + glow.truncate() * 2.0, opacity);
                        if opacity >= 1.0 {
                            depths[pixel] = depth;
                        }
                    }
                });
            }
        }
    }

    /// Changes each sample that the triangles cover, once, and returns whether they covered any.
    fn tint(&mut self, triangles: impl Iterator<Item = [Vec3; 3]>, change: impl Fn(Vec3) -> Vec3) -> bool {
        let mut covered = vec![false; self.colors.len()];
        for triangle in triangles {
            self.camera.fill(triangle, |fragment| covered[fragment.pixel] = true);
        }
        for (color, &is_covered) in self.colors.iter_mut().zip(&covered) {
            if is_covered {
                *color = change(*color);
            }
        }
        covered.contains(&true)
    }

    /// Tone-maps the samples, averages them into pixels, and encodes those as sRGB.
    fn to_picture(&self) -> Picture {
        let samples_across = self.camera.size;
        let size = samples_across / SAMPLES;
        let mut pixels = Vec::with_capacity(size * size);
        for y in 0..size {
            for x in 0..size {
                let mut sum = Vec3::ZERO;
                for row in y * SAMPLES..(y + 1) * SAMPLES {
                    for &color in &self.colors[row * samples_across + x * SAMPLES..][..SAMPLES] {
                        sum += 1.0 - (color * -1.25).exp();
                    }
                }
                let mean = sum / (SAMPLES * SAMPLES) as f32;
                pixels.push(mean.to_array().map(|channel| (channel.powf(1.0 / 2.2) * 255.0) as u8));
            }
        }
        Picture { width: size, height: size, pixels }
    }
}

fn color_and_opacity(alpha: Alpha, texel: Vec4, translucency: f32) -> (Vec3, f32) {
    let color = texel.truncate();
    match alpha {
        Alpha::Opaque => (color, 1.0),
        Alpha::Blend => (color, texel.w * (1.0 - translucency)),
        Alpha::Cutout(cutoff) if texel.w * 255.0 >= f32::from(cutoff) => (color, 1.0),
        Alpha::Cutout(_) => (color, 0.0),
    }
}

/// Returns the linear RGB and the fourth channel of an image at `uv`.
fn texel(image: &Image, uv: Vec2, [across, down]: [Wrap; 2]) -> Vec4 {
    let wrapped = |share: f32, wrap: Wrap| match wrap {
        Wrap::Repeat => share.rem_euclid(1.0),
        Wrap::Mirror => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
        Wrap::Clamp => share.clamp(0.0, 1.0),
    };
    let size = UVec2::new(image.width, image.height);
    let UVec2 { x, y } =
        (Vec2::new(wrapped(uv.x, across), wrapped(uv.y, down)) * size.as_vec2()).as_uvec2().min(size - 1);
    let (texels, _) = image.pixels.as_chunks();
    let texel = Vec4::from(texels[(y * size.x + x) as usize].map(f32::from)) / 255.0;
    texel.truncate().powf(2.2).extend(texel.w)
}

/// Returns the colour of the floor behind a pixel: a chequer of 1 m squares that fades with distance from the monster.
fn floor_color(camera: Camera, pixel: usize, root: Vec3, height: f32) -> Vec3 {
    let pixel = Vec2::new((pixel % camera.size) as f32, (pixel / camera.size) as f32);
    let slope = (pixel - camera.center) / camera.focal;
    let ray = camera.world_to_view.inverse() * Vec3::new(slope.x, -slope.y, -1.0);
    let on_floor = (camera.eye - ray * camera.eye.y / ray.y.min(-1e-4)).xz();
    let chequer = (on_floor + root.xz() + 0.5).floor().element_sum().rem_euclid(2.0);
    let square = Vec3::new(0.062, 0.062, 0.08) * (1.0 + 0.25 * chequer);
    let fade = (on_floor.length() / (2.4 * height.max(1.5))).min(1.0);
    square.lerp(Vec3::new(0.012, 0.013, 0.022), fade)
}

/// Returns a posed vertex's colour under the lights, in linear RGB.
fn lit_color(vertex: &Vertex, skin: &[Affine3A], to_eye: Vec3) -> Vec3 {
    let surface = vertex.surface;
    let influences = vertex.bindings.iter().zip(vertex.weights);
    let turned =
        influences.map(|(&binding, weight)| skin[usize::from(binding)].transform_vector3(vertex.normal) * weight);
    let normal = turned.sum::<Vec3>().normalize_or(Vec3::Y);
    let direct = Vec3::new(1.5, 1.25, 0.98) * (normal.dot(TO_LIGHT).max(0.0) + surface.translucency * 0.3);
    let ambient = Vec3::new(0.16, 0.12, 0.13).lerp(Vec3::new(0.3, 0.35, 0.52), normal.y * 0.5 + 0.5);
    let rim = Vec3::new(0.1, 0.17, 0.36) * (1.0 - normal.dot(to_eye).abs()).powi(3);
    let halfway = (TO_LIGHT + to_eye).normalize();
    let shine = normal.dot(halfway).max(0.0).powf(8.0 + 40.0 * surface.gloss) * surface.gloss * 0.5;
    let reflected = surface.color * (direct + ambient) + rim + shine;
    reflected * (0.3 + 0.7 * vertex.openness) + surface.color * surface.glow * 2.0
}
