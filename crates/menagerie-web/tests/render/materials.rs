//! Each texture of a material must look like the same values given at the vertices.

use std::sync::Arc;

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat4, Vec2, Vec3};
use menagerie_web::screen::Screen;
use monster_render::{
    Camera, DrawList, Instance, Lighting, Material, Mesh, MorphOffset, Owner, Section, Texture, Vertex, Wrap,
};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::{BACKENDS, SIDE, connect, read};

/// A square that faces the camera and fills the view.
#[derive(Clone)]
struct Square {
    material: Material,
    normal: Vec3,
    /// The direction on the screen of the texture's right, and of its top.
    texture_axes: [Vec2; 2],
    section: Section,
    morph_offsets: Vec<MorphOffset>,
    /// The weight of the one morph target.
    weight: f32,
    key_direction: Vec3,
}

fn grey_square(key_direction: Vec3) -> Square {
    Square {
        material: Material { color: Vec3::splat(0.3), ..Material::default() },
        normal: Vec3::Z,
        texture_axes: [Vec2::X, Vec2::Y],
        section: Section { indices: 0..6, ..Section::default() },
        morph_offsets: Vec::new(),
        weight: 0.0,
        key_direction,
    }
}

/// Makes a texture whose left half is one colour, and whose right half is another.
fn halves(left: [u8; 3], right: [u8; 3]) -> Option<Arc<Texture>> {
    let texels = [[left; 4], [right; 4]].concat();
    let pixels = texels.into_iter().flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
    Some(Arc::new(Texture { width: 8, height: 1, pixels }))
}

/// Gives the colours in the middle of the left half of the view, and of its right half.
fn colors(screen: &mut Screen, square: &Square) -> [Vec3; 2] {
    let mut list = DrawList::default();
    let eye = Vec3::Z * 20.0;
    let projection = directx::orthographic(-0.5, 0.5, -0.5, 0.5, 10.0, 30.0);
    list.camera = Camera { eye, view: Mat4::from_translation(-eye), projection };
    list.lighting = Lighting { key_direction: square.key_direction, key_color: Vec3::ONE, ..Lighting::default() };
    let [right, top] = square.texture_axes;
    let vertices = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from).map(|corner| {
        let uv = Vec2::new(0.5 + corner.dot(right), 0.5 - corner.dot(top));
        Vertex::new(corner.extend(0.0), square.normal, square.material).with_uv(uv)
    });
    let mesh = Mesh {
        vertices: vertices.into(),
        indices: vec![0, 1, 2, 0, 2, 3],
        sections: vec![square.section.clone()],
        morph_offsets: square.morph_offsets.clone(),
    };
    let pose = list.add_pose([Affine3A::IDENTITY, Affine3A::from_translation(Vec3::X * square.weight)].into_iter());
    list.add(&Arc::new(mesh), Owner(1), [Instance::new(Affine3A::IDENTITY, pose)]);
    let pixels = read(screen, &list);
    [SIDE / 4, SIDE * 3 / 4].map(|x| {
        let first = ((SIDE / 2 * SIDE + x) * 4) as usize;
        Vec3::from(std::array::from_fn(|channel| f32::from(pixels[first + channel])))
    })
}

/// Checks that each half of the textured square looks like an untextured one, and that those two can be told apart.
#[track_caller]
fn check(screen: &mut Screen, textured: &Square, left: &Square, right: &Square) {
    let found = colors(screen, textured);
    let expected = [colors(screen, left)[0], colors(screen, right)[1]];
    assert!(!expected[0].abs_diff_eq(expected[1], 15.0), "the halves are too alike: {expected:?}");
    let is_near = found[0].abs_diff_eq(expected[0], 2.0) && found[1].abs_diff_eq(expected[1], 2.0);
    assert!(is_near, "{:?}: found {found:?}, expected {expected:?}", screen.backend);
}

#[wasm_bindgen_test]
async fn a_base_colour_texture_is_srgb_and_multiplies_the_colour() {
    let colored = |color| Square { material: Material { color, ..Material::default() }, ..grey_square(Vec3::Z) };
    let mut textured = colored(Vec3::splat(0.5));
    // In sRGB, 188 is half as bright as 255.
    textured.section.texture = halves([255, 188, 0], [0, 255, 188]);
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        check(&mut screen, &textured, &colored(Vec3::new(0.5, 0.25, 0.0)), &colored(Vec3::new(0.0, 0.5, 0.25)));
    }
}

#[wasm_bindgen_test]
async fn a_normal_texture_tilts_the_surface_along_the_textures_axes() {
    let flat = grey_square(Vec3::new(1.0, -0.6, 1.0));
    let tilted = |toward: Vec2| Square { normal: (toward * 0.6).extend(0.8), ..flat.clone() };
    let mut textured = flat.clone();
    // The left half leans to the texture's right, and the right half to its top.
    textured.section.normal_texture = halves([204, 128, 230], [128, 204, 230]);
    let mirrored =
        Square { texture_axes: [-Vec2::X, Vec2::Y], key_direction: Vec3::new(0.6, 1.0, 1.0), ..textured.clone() };
    let lit_as_mirrored = |toward| Square { key_direction: mirrored.key_direction, ..tilted(toward) };
    let turned = Square { texture_axes: [-Vec2::X, -Vec2::Y], ..textured.clone() };
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        check(&mut screen, &textured, &tilted(Vec2::X), &tilted(Vec2::Y));
        check(&mut screen, &mirrored, &lit_as_mirrored(Vec2::Y), &lit_as_mirrored(-Vec2::X));
        check(&mut screen, &turned, &tilted(-Vec2::Y), &tilted(-Vec2::X));
    }
}

#[wasm_bindgen_test]
async fn a_roughness_textures_green_multiplies_the_roughness() {
    let matte = grey_square(Vec3::Z);
    let glossy = |gloss| Square { material: Material { gloss, ..matte.material }, ..matte.clone() };
    let mut textured = glossy(0.2);
    textured.section.roughness_texture = halves([0, 255, 0], [255, 64, 255]);
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        check(&mut screen, &textured, &glossy(0.2), &glossy(0.8));
    }
}

#[wasm_bindgen_test]
async fn a_glow_texture_adds_its_light() {
    let dark = Square { material: Material::default(), ..grey_square(Vec3::Z) };
    let mut textured = dark.clone();
    textured.section.glow_texture = halves([0, 0, 0], [0, 255, 0]);
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        let [left, right] = colors(&mut screen, &textured);
        assert_eq!(left, colors(&mut screen, &dark)[0]);
        assert!(right.y > 240.0 && right.x < right.y - 60.0, "{right}");
    }
}

#[wasm_bindgen_test]
async fn an_unlit_section_shows_its_texture_as_each_wrap_lays_it() {
    let [red, blue] = [[200, 30, 30], [30, 30, 200]];
    // The middles of the view's halves fall at -0.25 and 1.25 across the texture.
    let mut square = Square { texture_axes: [Vec2::X * 3.0, Vec2::Y], ..grey_square(-Vec3::Z) };
    square.material.color = Vec3::ONE;
    square.section.texture = halves(red, blue);
    square.section.is_unlit = true;
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        for (wrap, expected) in [(Wrap::Repeat, [blue, red]), (Wrap::Clamp, [red, blue]), (Wrap::Mirror, [red, blue])] {
            square.section.wrap = [wrap; 2];
            for (found, expected) in colors(&mut screen, &square).into_iter().zip(expected) {
                assert!(found.abs_diff_eq(expected.map(f32::from).into(), 2.0), "{wrap:?}: {found}");
            }
        }
    }
}

#[wasm_bindgen_test]
async fn a_morph_target_moves_its_vertices_by_its_weight() {
    let pulled_left = |vertex| MorphOffset { vertex, weight_matrix: 1, position: -Vec3::X, normal: Vec3::ZERO };
    let whole = Square { morph_offsets: [1, 2].map(pulled_left).into(), ..grey_square(Vec3::Z) };
    for backend in BACKENDS {
        let mut screen = connect(backend).await;
        let [grey, _] = colors(&mut screen, &grey_square(Vec3::Z));
        for (weight, covered) in [(0.0, [true, true]), (0.5, [true, false]), (0.9, [false, false])] {
            let found = colors(&mut screen, &Square { weight, ..whole.clone() });
            assert_eq!(found.map(|color| color.abs_diff_eq(grey, 4.0)), covered, "{backend:?} at {weight}");
        }
    }
}
