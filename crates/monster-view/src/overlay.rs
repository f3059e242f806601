//! Draws lines and fills that show what the mesh hides: joints, sockets and collision volumes.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};
use monster_definition::{Layer, Range};
use monster_render::{DrawList, FlatVertex, Line, Paint};
use monster_rig::{Joint, JointIndex, MonsterRig, Pose};
use monster_runtime::{Placement, Solid};

/// The sRGB colour of joints and bones: ivory.
pub const SKELETON_COLOR: [u8; 3] = [240, 236, 224];
/// The sRGB colour of joints that trail or swing, and of their bones: pale blue.
pub const SECONDARY_COLOR: [u8; 3] = [150, 200, 255];
/// The sRGB colour of sockets' dots: pink.
pub const SOCKET_COLOR: [u8; 3] = [255, 122, 217];
const OUTLINE: Paint = Paint::new([12, 12, 18], 0.8).on_top();

/// The number of segments in a full circle.
const ROUND: usize = 32;

/// The sRGB colour in which a layer's volumes are drawn, for a legend to match.
pub fn layer_color(layer: Layer) -> [u8; 3] {
    match layer {
        Layer::Solid => [110, 168, 255],
        Layer::Navigation => [94, 224, 210],
        Layer::Hurt => [140, 230, 110],
        Layer::Attack => [255, 92, 80],
        Layer::Trigger => [255, 210, 90],
    }
}

/// Draws a dot `width` CSS pixels wide, with a dark edge so that it shows on any colour.
pub fn dot(list: &mut DrawList, at: Vec3, width: f32, color: [u8; 3]) {
    list.lines.push(Line { from: at, to: at, width: width + 2.5, paint: OUTLINE });
    list.lines.push(Line { from: at, to: at, width, paint: Paint::new(color, 1.0).on_top() });
}

/// Joins points of the world in order, with lines `width` CSS pixels wide. Fewer than two draw nothing.
pub fn polyline(list: &mut DrawList, points: impl IntoIterator<Item = Vec3>, width: f32, paint: Paint) {
    let mut points = points.into_iter();
    let Some(mut from) = points.next() else { return };
    for to in points {
        list.lines.push(Line { from, to, width, paint });
        from = to;
    }
}

/// Draws a dot for each joint and a line for each bone, through the mesh. `root` takes root space to the world.
pub fn skeleton(list: &mut DrawList, rig: &MonsterRig, pose: &Pose, root: Affine3A) {
    let at = |joint: JointIndex| root.transform_point3(pose.position(joint));
    let joints = || rig.skeleton().joints().iter().enumerate().map(|(index, joint)| (JointIndex(index), joint));
    let color = |joint: &Joint| if joint.is_secondary() { SECONDARY_COLOR } else { SKELETON_COLOR };
    for (index, joint) in joints() {
        // `root` and `motion` are not part of the body, so no bone starts from them.
        if let Some(parent) = joint.parent
            && parent >= JointIndex::BODY
        {
            let from = at(parent);
            let to = at(index);
            list.lines.push(Line { from, to, width: 3.5, paint: OUTLINE });
            list.lines.push(Line { from, to, width: 1.6, paint: Paint::new(color(joint), 1.0).on_top() });
        }
    }
    for (index, joint) in joints() {
        dot(list, at(index), 4.0, color(joint));
    }
}

/// Draws a dot for each socket, through the mesh. `root` takes root space to the world.
pub fn sockets(list: &mut DrawList, rig: &MonsterRig, pose: &Pose, root: Affine3A) {
    for socket in rig.sockets() {
        dot(list, root.transform_point3(socket.position(pose)), 7.0, SOCKET_COLOR);
    }
}

/// Draws a volume as a tinted shape with an outline. The attack layer's is the boldest, so colour is not the only cue.
pub fn volume(list: &mut DrawList, solid: Solid, layer: Layer) {
    volume_in(list, solid, layer, layer_color(layer));
}

/// Like [`volume`], in an sRGB colour that is not the layer's own.
pub fn volume_in(list: &mut DrawList, solid: Solid, layer: Layer, color: [u8; 3]) {
    let (width, opacity) = if layer == Layer::Attack { (2.6, 0.26) } else { (1.5, 0.08) };
    let [line, faint, fill] = [1.0, 0.5, opacity].map(|opacity| Paint::new(color, opacity).on_top());
    match solid {
        Solid::Capsule { from, to, radius } => {
            let eye = list.camera.eye;
            let outline = || capsule_outline(from, to, radius, eye);
            fan(list, outline(), from.midpoint(to), fill);
            polyline(list, outline(), width, line);
            let (across, up) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
            for center in [from, to].into_iter().take(if from == to { 1 } else { 2 }) {
                let ring = arc(0.0, TAU, ROUND).map(|point| center + (across * point.x + up * point.y) * radius);
                polyline(list, ring, 1.0, faint);
            }
        }
        Solid::Ring { center, radius, width: band, height } => {
            let circle = |radius: f32, up: f32| {
                arc(0.0, TAU, 2 * ROUND).map(move |point| center + Vec3::new(point.x * radius, up, point.y * radius))
            };
            let [inner, outer] = [(radius - band / 2.0).max(0.0), radius + band / 2.0];
            strip(list, circle(inner, height / 2.0), circle(outer, height / 2.0), [fill; 2]);
            for radius in [inner, outer] {
                polyline(list, circle(radius, height / 2.0), width, line);
                polyline(list, circle(radius, -height / 2.0), 1.0, faint);
            }
        }
        Solid::Box { center, size, yaw } => {
            for axis in 0..3 {
                let [normal, across, up] =
                    [0, 1, 2].map(|i| Quat::from_rotation_y(yaw) * (Vec3::AXES[(axis + i) % 3] * size / 2.0));
                for normal in [normal, -normal] {
                    let corners = [across + up, across - up, -across - up, up - across, across + up]
                        .map(|corner| center + normal + corner);
                    let faces_eye = normal.dot(list.camera.eye - center - normal) > 0.0;
                    if faces_eye {
                        fan(list, corners.into_iter(), center + normal, fill);
                        polyline(list, corners, width, line);
                    } else {
                        polyline(list, corners, 1.0, faint);
                    }
                }
            }
        }
    }
}

/// Outlines the band of floor in which an attack is used, ahead of `root`.
pub fn range(list: &mut DrawList, range: Range, root: Placement) {
    let at = |distance: f32| {
        arc(-0.3, 0.6, 8).map(move |point| root.to_world(Vec3::new(point.y * distance, 0.02, point.x * distance)))
    };
    let edge = || at(range.min).chain(at(range.max).rev());
    polyline(list, edge().chain(edge().take(1)), 1.5, Paint::new(layer_color(Layer::Attack), 0.7));
}

/// Points of the unit circle, from the angle `start` through a further `turn`, both in radians.
pub(crate) fn arc(start: f32, turn: f32, segments: usize) -> impl DoubleEndedIterator<Item = Vec2> {
    (0..=segments).map(move |step| Vec2::from_angle(start + turn * step as f32 / segments as f32))
}

/// The closed edge of a capsule as it is seen from `eye`: the far halves of its two ends.
fn capsule_outline(from: Vec3, to: Vec3, radius: f32, eye: Vec3) -> impl Iterator<Item = Vec3> {
    let half = move |center: Vec3, start: f32| {
        let view = (eye - center).normalize_or(Vec3::Z);
        let along = (to - from).reject_from_normalized(view).normalize_or(view.any_orthonormal_vector());
        // From close by, the edge of a sphere is a smaller circle, nearer to the eye.
        let sine = (radius / eye.distance(center)).min(0.95);
        let center = center + view * radius * sine;
        let radius = radius * (1.0 - sine * sine).sqrt();
        arc(start, PI, ROUND / 2).map(move |point| center + (view.cross(along) * point.x + along * point.y) * radius)
    };
    half(to, 0.0).chain(half(from, PI)).chain(half(to, 0.0).take(1))
}

/// Fills the space between two lines of as many points. Each line has its own paint.
pub(crate) fn strip(
    list: &mut DrawList,
    first: impl Iterator<Item = Vec3>,
    second: impl Iterator<Item = Vec3>,
    [first_paint, second_paint]: [Paint; 2],
) {
    let mut rungs = first.zip(second).map(|(from, to)| {
        [FlatVertex { position: from, paint: first_paint }, FlatVertex { position: to, paint: second_paint }]
    });
    let Some(mut before) = rungs.next() else { return };
    for rung in rungs {
        list.fills.extend([before[0], before[1], rung[0], rung[0], before[1], rung[1]]);
        before = rung;
    }
}

/// Fills a convex outline with triangles that meet at `center`.
fn fan(list: &mut DrawList, mut edge: impl Iterator<Item = Vec3>, center: Vec3, paint: Paint) {
    let Some(mut from) = edge.next() else { return };
    for to in edge {
        list.fills.extend([center, from, to].map(|position| FlatVertex { position, paint }));
        from = to;
    }
}
