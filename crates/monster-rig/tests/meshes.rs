//! Tests the meshes that shapes make, at each level of detail.

mod common;

use std::f32::consts::PI;

use common::{LIBRARY, bundled, definition, with_body};
use glam::Vec3;
use monster_definition::{Color, FleshTriangles, Lod};
use monster_rig::{Mesh, MonsterRig, Pose, RigBuilder, RigError, RigMeshes};
use serde_json::{Value, json};

fn near_mesh(shapes: Value) -> Mesh {
    let body = json!({ "shapes": shapes, "flesh_triangles": { "near": 3000, "mid": 600, "far": 100 } });
    Mesh::clone(MonsterRig::build(&with_body(body), None).unwrap().mesh(Lod::Near))
}

/// Positive only if the faces look outward.
fn volume(mesh: &Mesh) -> f32 {
    let corner = |index: u32| mesh.vertices[index as usize].position;
    mesh.indices
        .chunks(3)
        .map(|triangle| corner(triangle[0]).dot(corner(triangle[1]).cross(corner(triangle[2]))) / 6.0)
        .sum()
}

/// Points spread over each triangle, since a flat face can be wide and have no vertex in its middle.
fn surface_points(mesh: &Mesh) -> impl Iterator<Item = Vec3> {
    mesh.indices.chunks(3).flat_map(|triangle| {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        (0..=4).flat_map(move |i| (0..=4 - i).map(move |j| a + ((b - a) * i as f32 + (c - a) * j as f32) / 4.0))
    })
}

#[test]
fn each_shape_encloses_the_volume_that_it_should_on_both_sides_of_a_mirror() {
    let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let ball = 4.0 / 3.0 * PI * 0.125;
    for (mut shape, expected) in [
        (json!({ "shape": "blob", "size": 0.5 }), ball),
        (json!({ "shape": "limb", "path": [[0, 0, 0], [0, 1, 0]], "radii": [0.5] }), ball + PI * 0.25),
        (json!({ "shape": "ball", "size": [0.5, 1, 0.25] }), ball),
        (json!({ "shape": "tube", "path": [[0, 0, 0], [0, 0, 9]], "radii": [0.3] }), PI * 0.09 * 9.1),
        (json!({ "shape": "lathe", "sharp": true, "outline": square }), PI),
        (json!({ "shape": "plate", "sharp": true, "thickness": 0.2, "outline": square }), 0.2 * 0.77),
    ] {
        shape["at"] = json!([1.5, 0, 0]);
        shape["mirror"] = json!(true);
        let found = volume(&near_mesh(json!([shape]))) / 2.0;
        assert!((found / expected - 1.0).abs() < 0.04, "{shape}: {found} for {expected}");
    }
}

#[test]
fn a_carve_removes_flesh_a_blend_adds_some_and_a_paint_does_neither() {
    let with = |second: Value| volume(&near_mesh(json!([{ "shape": "blob", "size": 0.5 }, second])));
    let second = |op: &str, blend: f32| {
        with(json!({ "shape": "blob", "at": [0.6, 0, 0], "size": 0.4, "op": op, "blend": blend }))
    };
    assert!(second("carve", 0.01) < second("paint", 0.01) - 0.03);
    assert!((second("paint", 0.01) - PI / 6.0).abs() < 0.01);
    assert!(second("add", 0.3) > second("add", 0.01) + 0.01);
}

#[test]
fn bundled_meshes_are_whole_and_each_lod_is_much_lighter_than_the_last() {
    for rig in LIBRARY.ids().map(bundled) {
        let bindings = rig.skin(&Pose::at_rest(&rig)).len();
        for vertex in Lod::ALL.iter().flat_map(|&lod| &rig.mesh(lod).vertices) {
            assert!(vertex.position.is_finite() && vertex.normal.is_normalized());
            assert!((vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            assert!(vertex.bindings.iter().all(|&binding| usize::from(binding) < bindings));
        }
        let [near, mid, far] = [Lod::Near, Lod::Mid, Lod::Far].map(|lod| rig.mesh(lod).triangle_count());
        assert!(near > mid * 2 && mid > far * 2 && far > 0, "{near} {mid} {far}");
    }
}

#[test]
fn sockets_are_the_same_at_every_lod_and_no_lod_leaves_one_behind() {
    for id in LIBRARY.ids() {
        let rig = bundled(id);
        let mut coarse = definition(id);
        coarse.body.flesh_triangles = Some(FleshTriangles { near: 100, mid: 50, far: 24 });
        let coarse = MonsterRig::build(&coarse, None).unwrap();
        let pose = Pose::at_rest(&rig);
        for (socket, other) in rig.sockets().iter().zip(coarse.sockets()) {
            assert_eq!((&socket.id, socket.position(&pose)), (&other.id, other.position(&Pose::at_rest(&coarse))));
            let gaps = [Lod::Near, Lod::Mid, Lod::Far].map(|lod| {
                surface_points(rig.mesh(lod))
                    .map(|point| point.distance(socket.position(&pose)))
                    .fold(f32::MAX, f32::min)
            });
            assert!(gaps[1].max(gaps[2]) - gaps[0] < 0.06 * rig.height(), "{id} {}: {gaps:?}", socket.id);
        }
    }
}

#[test]
fn building_in_slices_gives_the_same_meshes() {
    let mut builder = RigBuilder::new(&definition("slime"), None).unwrap();
    let mut steps = 0;
    while builder.step().unwrap() {
        steps += 1;
    }
    assert!(steps > 20);
    let sliced = builder.finish().unwrap();
    let whole = bundled("slime");
    assert!(Lod::ALL.iter().all(|&lod| sliced.mesh(lod) == whole.mesh(lod)));
}

#[test]
fn repeats_step_and_orbit() {
    let mesh = near_mesh(
        json!([{ "shape": "ball", "size": 0.01, "at": [0, 0, 1], "repeat": { "count": 3, "step": [0, 1, 0], "orbit": [0, 90, 0] } }]),
    );
    let places = [Vec3::Z, Vec3::new(1.0, 1.0, 0.0), Vec3::new(0.0, 2.0, -1.0)];
    let counts =
        places.map(|place| mesh.vertices.iter().filter(|vertex| vertex.position.distance(place) < 0.011).count());
    assert_eq!(counts, [mesh.vertices.len() / 3; 3]);
}

#[test]
fn bodies_past_the_limits_are_refused() {
    let build = |shape: Value| MonsterRig::build(&with_body(json!({ "shapes": vec![shape; 16] })), None).map(drop);
    assert_eq!(
        build(json!({ "shape": "ball", "size": 1, "repeat": { "count": 64, "scale": 2 } })),
        Err(RigError::OutOfScale)
    );
    assert_eq!(
        build(json!({ "shape": "ball", "size": 9, "repeat": { "count": 64 } })),
        Err(RigError::TooManyTriangles)
    );
}

#[test]
fn meshes_that_are_given_new_colours_are_those_of_a_fresh_build() {
    // Between them these have mottles, fades, paint, and halos on flesh and on hard shapes.
    for id in ["ghoul", "slime", "crypt-tyrant", "bell-ringer"] {
        let (before, rig) = (definition(id), bundled(id));
        let mut after = before.clone();
        for material in &mut after.body.materials {
            material.color = Color(material.color.0.map(|byte| 255 - byte));
            material.glow = Some(0.5);
            material.mottle.iter_mut().for_each(|mottle| mottle.color = Color([9, 200, 9]));
        }
        assert!(RigMeshes::have_one_shape(&after, &before) && !RigMeshes::are_shared(&after, &before), "{id}");
        let mut builder = RigBuilder::new(&after, None).unwrap().reusing(&after, (&before, &rig));
        assert!(!builder.step().unwrap(), "{id} was meshed again");
        let repainted = builder.finish().unwrap().meshes();
        assert!(repainted == MonsterRig::build(&after, None).unwrap().meshes(), "{id}");
        assert!(repainted != rig.meshes(), "{id}");
    }
}
