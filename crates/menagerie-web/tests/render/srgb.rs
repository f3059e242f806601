//! Another game's target may be an sRGB one.

use menagerie_shell::link::Link;
use menagerie_viewer::scene::Scenery;
use monster_render::{DrawList, Renderer};
use wasm_bindgen_test::wasm_bindgen_test;
use wgpu::TextureFormat;

use crate::offscreen::Offscreen;
use crate::{BACKENDS, VIEWPORT, ghoul};

async fn bytes(gpu: &Offscreen, format: TextureFormat, list: &DrawList) -> Vec<u8> {
    let target = gpu.texture(format, 1);
    let mut renderer = Renderer::new(gpu.device.clone(), gpu.queue.clone(), format);
    renderer.render(list, &target);
    gpu.read(&target).await
}

#[wasm_bindgen_test]
async fn an_srgb_target_gets_the_same_picture() {
    let (mut viewer, mut list) = (ghoul(), DrawList::default());
    viewer.show(&Link::parse("camera=close&t=0").unwrap().0).unwrap();
    viewer.draw(&mut Scenery::default(), VIEWPORT, &mut list);
    for backend in BACKENDS {
        let gpu = Offscreen::new(backend).await;
        let plain = bytes(&gpu, TextureFormat::Rgba8Unorm, &list).await;
        let srgb = bytes(&gpu, TextureFormat::Rgba8UnormSrgb, &list).await;
        assert!(plain.chunks(4).any(crate::is_green));
        assert!(plain.iter().zip(&srgb).all(|(plain, srgb)| plain.abs_diff(*srgb) <= 1));
    }
}
