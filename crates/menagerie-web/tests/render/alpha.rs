//! Each kind of alpha, on squares that face the camera.

use std::sync::Arc;

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat4, Vec3};
use menagerie_shell::link::Backend;
use menagerie_web::screen::Screen;
use monster_render::{
    Alpha, Camera, DrawList, Instance, Lighting, Material, Mesh, Owner, RowIndex, Shadow, Texture, Vertex,
};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{SIDE, connect, read};

const KEY: Vec3 = Vec3::new(1.0, 0.0, 1.0);

/// Half a metre wide, which just fills the view when it is straight ahead.
#[derive(Clone, Copy)]
struct Square {
    center: Vec3,
    color: Vec3,
    /// At its left and right edges.
    alpha: [Alpha; 2],
    texture_alpha: u8,
    tint: [u8; 4],
    faces_away: bool,
    both_sides: bool,
}

const WALL: Square = Square {
    center: Vec3::ZERO,
    color: Vec3::Z,
    alpha: [Alpha::Opaque; 2],
    texture_alpha: 255,
    tint: [0; 4],
    faces_away: false,
    both_sides: false,
};

/// In front of the wall.
fn red(alpha: Alpha, texture_alpha: u8) -> Square {
    Square { center: Vec3::Z * 0.01, color: Vec3::X, alpha: [alpha; 2], texture_alpha, ..WALL }
}

fn add(list: &mut DrawList, square: Square) {
    let material = Material { color: square.color, ..Material::default() };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let side = if square.faces_away { -1.0 } else { 1.0 };
        let vertex = Vertex::new(Vec3::new(x, y * side, 0.0) * 0.25, Vec3::Z * side, material);
        vertex.with_both_sides(square.both_sides).with_alpha(square.alpha[usize::from(x > 0.0)])
    });
    let mut mesh = Mesh::plain(corners.into(), vec![0, 1, 2, 0, 2, 3]);
    let pixels = vec![255, 255, 255, square.texture_alpha];
    mesh.sections[0].texture = Some(Arc::new(Texture { width: 1, height: 1, pixels }));
    let placed = Instance::new(Affine3A::from_translation(square.center), RowIndex::NONE);
    list.add(&Arc::new(mesh), Owner(1), [Instance { tint: square.tint, ..placed }]).casts_shadow = true;
}

/// The colours across the middle of the canvas.
fn row(screen: &mut Screen, squares: &[Square]) -> Vec<[u8; 3]> {
    let (mut list, eye) = (DrawList::default(), Vec3::Z * 20.0);
    let projection = directx::orthographic(-0.25, 0.25, -0.25, 0.25, 10.0, 30.0);
    list.camera = Camera { eye, view: Mat4::from_translation(-eye), projection };
    let shadow = Some(Shadow { center: Vec3::ZERO, radius: 4.0 });
    list.lighting = Lighting { key_direction: KEY, key_color: Vec3::ONE, shadow, ..Lighting::default() };
    squares.iter().for_each(|&square| add(&mut list, square));
    let pixels = read(screen, &list);
    pixels
        .chunks(4)
        .skip((SIDE * SIDE / 2) as usize)
        .take(SIDE as usize)
        .map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect()
}

fn middle(screen: &mut Screen, squares: &[Square]) -> [u8; 3] {
    row(screen, squares)[SIDE as usize / 2]
}

#[track_caller]
fn assert_mixed(found: [u8; 3], under: [u8; 3], over: [u8; 3], opacity: f32) {
    let [found, under, over] = [found, under, over].map(|color| Vec3::from(color.map(f32::from)));
    assert!(found.abs_diff_eq(under.lerp(over, opacity), 3.0), "{found} is not {opacity} from {under} to {over}");
}

/// The wall's colour and the red square's, which is the same whatever its texture's alpha.
fn opaque(screen: &mut Screen) -> [[u8; 3]; 2] {
    let [wall, solid] = [middle(screen, &[WALL]), middle(screen, &[red(Alpha::Opaque, 255), WALL])];
    assert!(wall[2] > 150 && wall[0] < 60 && solid[0] > 150 && solid[2] < 60, "{wall:?} {solid:?}");
    assert_eq!(middle(screen, &[red(Alpha::Opaque, 0), WALL]), solid);
    [wall, solid]
}

fn cuts_out(screen: &mut Screen, [wall, solid]: [[u8; 3]; 2]) {
    for (threshold, alpha, expected) in [
        (0.5, 128, solid),
        (0.5, 127, wall),
        (100.0 / 255.0, 100, solid),
        (0.0, 0, solid),
        (1.0, 255, solid),
        (1.00001, 255, wall),
    ] {
        assert_eq!(middle(screen, &[red(Alpha::Cutout(threshold), alpha), WALL]), expected, "{threshold} {alpha}");
    }
}

fn blends(screen: &mut Screen, [wall, solid]: [[u8; 3]; 2]) {
    // The wall comes later in the list, and must still be drawn first.
    for (opacity, alpha, expected) in [(1.0, 255, 1.0), (0.5, 255, 0.5), (0.5, 128, 0.25), (0.0, 255, 0.0)] {
        assert_mixed(middle(screen, &[red(Alpha::Blend(opacity), alpha), WALL]), wall, solid, expected);
    }
    let half = red(Alpha::Blend(0.5), 255);
    let fading = row(screen, &[Square { alpha: [Alpha::Blend(0.0), Alpha::Blend(0.6)], ..half }, WALL]);
    assert_mixed(fading[SIDE as usize / 4], wall, solid, 0.15);
    assert_mixed(fading[SIDE as usize * 3 / 4], wall, solid, 0.45);

    assert_eq!(middle(screen, &[Square { center: Vec3::Z * -0.01, ..half }, WALL]), wall, "it is depth-tested");
    let nearer = Square { center: Vec3::Z * 0.02, ..half };
    assert_mixed(middle(screen, &[nearer, half, WALL]), wall, solid, 0.75);

    let tint = [10, 200, 30, 255];
    assert_eq!(middle(screen, &[Square { tint, ..red(Alpha::Blend(0.2), 255) }, WALL]), [10, 200, 30]);
    let green_in_front = Square { tint, center: Vec3::Z * 0.02, ..red(Alpha::Blend(1.0), 255) };
    assert_eq!(middle(screen, &[green_in_front, half, WALL]), [10, 200, 30], "the nearer one is drawn last");
    assert_eq!(middle(screen, &[Square { tint, ..red(Alpha::Blend(1.0), 0) }, WALL]), wall);
}

fn casts_shadows(screen: &mut Screen, [wall, _]: [[u8; 3]; 2]) {
    for (alpha, texture_alpha, casts) in [
        (Alpha::Opaque, 0, true),
        (Alpha::Cutout(0.5), 200, true),
        (Alpha::Cutout(0.5), 50, false),
        (Alpha::Cutout(1.5), 255, false),
        (Alpha::Blend(0.9), 255, true),
        (Alpha::Blend(0.9), 128, false),
        (Alpha::Blend(0.5), 255, false),
    ] {
        // Out of sight, between the wall and the light.
        let seen = middle(screen, &[Square { center: KEY, ..red(alpha, texture_alpha) }, WALL]);
        assert_eq!(seen, if casts { [0; 3] } else { wall }, "{alpha:?} {texture_alpha}");
    }
}

fn shows_backs(screen: &mut Screen, [wall, solid]: [[u8; 3]; 2]) {
    for alpha in [Alpha::Opaque, Alpha::Cutout(0.5), Alpha::Blend(1.0)] {
        let back = Square { faces_away: true, ..red(alpha, 255) };
        assert_eq!(middle(screen, &[back, WALL]), wall, "{alpha:?}");
        let both = Square { both_sides: true, ..back };
        assert_eq!(middle(screen, &[Square { center: KEY, ..both }, WALL]), [0; 3], "{alpha:?} casts a shadow");
        assert_mixed(middle(screen, &[both, WALL]), wall, solid, 1.0);
    }
}

async fn draws_each_alpha(backend: Backend) {
    let mut screen = connect(backend).await;
    let colors = opaque(&mut screen);
    for check in [cuts_out, blends, casts_shadows, shows_backs] {
        check(&mut screen, colors);
    }
}

#[wasm_bindgen_test]
async fn webgpu_draws_each_alpha() {
    draws_each_alpha(Backend::WebGpu).await;
}

#[wasm_bindgen_test]
async fn webgl2_draws_each_alpha() {
    draws_each_alpha(Backend::WebGl2).await;
}
