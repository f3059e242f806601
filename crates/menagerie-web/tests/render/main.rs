//! Real frames in a browser, on both back ends, read back from the canvas.
#![cfg(target_arch = "wasm32")]

mod alpha;
mod host;
mod materials;
mod offscreen;
mod srgb;

use std::mem::ManuallyDrop;

use menagerie_headless::{block_on, services};
use menagerie_shell::link::{Backend, Link};
use menagerie_stage::Viewport;
use menagerie_viewer::scene::{Scenery, Subject, Viewer};
use menagerie_web::screen::Screen;
use monster_render::DrawList;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

const BACKENDS: [Backend; 2] = [Backend::WebGpu, Backend::WebGl2];
const SIDE: u32 = 160;
const VIEWPORT: Viewport = Viewport { size: [SIDE; 2], pixel_ratio: 1.0 };

/// The screen is never dropped, since Chromium sometimes hangs in reading a canvas once earlier screens have been.
async fn connect(backend: Backend) -> ManuallyDrop<Screen> {
    ManuallyDrop::new(Screen::connect(Some(backend)).await.unwrap())
}

fn ghoul() -> Viewer {
    Viewer::new(block_on(Subject::bundled("ghoul", &services())).unwrap(), &Link::default()).unwrap()
}

fn pixels(screen: &mut Screen, viewer: &mut Viewer, scenery: &mut Scenery, query: &str) -> Vec<u8> {
    let mut list = DrawList::default();
    viewer.show(&Link::parse(query).unwrap().0).unwrap();
    viewer.draw(scenery, VIEWPORT, &mut list);
    read(screen, &list)
}

fn read(screen: &mut Screen, list: &DrawList) -> Vec<u8> {
    assert!(screen.draw(list, VIEWPORT));
    let document = web_sys::window().unwrap().document().unwrap();
    let copy: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
    copy.set_width(SIDE);
    copy.set_height(SIDE);
    let context: CanvasRenderingContext2d = copy.get_context("2d").unwrap().unwrap().unchecked_into();
    context.draw_image_with_html_canvas_element(&screen.canvas, 0.0, 0.0).unwrap();
    context.get_image_data(0.0, 0.0, SIDE.into(), SIDE.into()).unwrap().data().0
}

fn share(pixels: &[u8], test: impl Fn(&[u8]) -> bool) -> f32 {
    pixels.chunks(4).filter(|pixel| test(pixel)).count() as f32 / (SIDE * SIDE) as f32
}

fn is_green(pixel: &[u8]) -> bool {
    pixel[1] > 70 && pixel[1] > pixel[0] && pixel[1] > pixel[2]
}

async fn draws_a_posed_monster(backend: Backend) {
    let (mut screen, mut viewer, mut scenery) = (connect(backend).await, ghoul(), Scenery::default());
    assert_eq!(screen.backend, backend);
    let mut frame = |query: &str| pixels(&mut screen, &mut viewer, &mut scenery, query);
    let idle = frame("camera=close&fixture=state.idle.start");
    assert!(share(&idle, is_green) > 0.03, "the ghoul's skin is on the canvas");
    assert_eq!(share(&frame("camera=0,20,2&pan=0,30,0&t=0"), is_green), 0.0, "and is not when the camera looks away");
    assert_eq!(frame("camera=close&fixture=state.idle.start"), idle);

    // Only skinning on the GPU can lay the same vertices down on the floor.
    let mut ink_in_top_half = |fixture: &str| {
        let silhouette = frame(&format!("camera=front&overlay=silhouette&fixture={fixture}"));
        share(&silhouette[..silhouette.len() / 2], |pixel| pixel[0] < 40)
    };
    assert!(ink_in_top_half("state.idle.start") > 0.03);
    assert_eq!(ink_in_top_half("state.defeated.end"), 0.0);
    assert!(
        share(&frame("count=12&t=0&camera=top"), is_green)
            > 2.0 * share(&frame("count=1&t=0&camera=0,90,17"), is_green)
    );
}

#[wasm_bindgen_test]
async fn webgpu_draws_a_posed_monster() {
    draws_a_posed_monster(Backend::WebGpu).await;
}

#[wasm_bindgen_test]
async fn webgl2_draws_a_posed_monster() {
    draws_a_posed_monster(Backend::WebGl2).await;
}

#[wasm_bindgen_test]
async fn the_gpu_poses_a_crowd_as_the_cpu_does() {
    for backend in BACKENDS {
        let (mut screen, mut viewer, mut list) = (connect(backend).await, ghoul(), DrawList::default());
        let mut both_ways = |t_ms: u32| {
            viewer.show(&Link::parse(&format!("count=9&t={t_ms}&overlay=silhouette&lod=far")).unwrap().0).unwrap();
            viewer.draw(&mut Scenery::default(), VIEWPORT, &mut list);
            let on_gpu = read(&mut screen, &list);
            let (members, mesh): (Vec<_>, _) = (list.instances_of(0).collect(), list.batches[0].mesh.clone());
            list.batches[0].mesh = Default::default();
            list.add(&mesh, Default::default(), members);
            (on_gpu, read(&mut screen, &list))
        };
        let apart = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 70).count();
        let ((on_gpu, on_cpu), (later, _)) = (both_ways(700), both_ways(1200));
        assert!(apart(&on_gpu, &on_cpu) < 10 && apart(&on_gpu, &later) > 100);
    }
}

#[wasm_bindgen_test]
async fn dropping_a_monster_returns_its_gpu_resources() {
    for backend in BACKENDS {
        let (mut screen, mut kept, mut scenery) = (connect(backend).await, ghoul(), Scenery::default());
        let first = pixels(&mut screen, &mut kept, &mut scenery, "t=0");
        let (before, mut other) = (screen.resources(), ghoul());
        pixels(&mut screen, &mut other, &mut scenery, "t=0&overlay=wireframe&count=3");
        assert!(screen.resources().bytes > before.bytes);
        drop(other);
        assert!(pixels(&mut screen, &mut kept, &mut scenery, "t=0") == first);
        assert_eq!(screen.resources(), before);
    }
}
