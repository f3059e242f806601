//! Another game's target may be an sRGB one.

use menagerie_scene::{Link, Scenery};
use monster_render::{DrawList, Renderer};
use wasm_bindgen_test::wasm_bindgen_test;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::{VIEWPORT, ghoul};

/// A row is then the 256 bytes that a copy needs.
const SIDE: u32 = 64;

async fn bytes(device: &wgpu::Device, queue: &wgpu::Queue, format: TextureFormat, list: &DrawList) -> Vec<u8> {
    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let mut renderer = Renderer::new(device.clone(), queue.clone(), format);
    renderer.render(list, &target);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(SIDE * SIDE * 4),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIDE * 4), rows_per_image: None };
    encoder.copy_texture_to_buffer(target.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, size);
    queue.submit([encoder.finish()]);
    let mapped = js_sys::Promise::new(&mut |resolve, _| {
        buffer.map_async(wgpu::MapMode::Read, .., move |_| drop(resolve.call0(&resolve)));
    });
    wasm_bindgen_futures::JsFuture::from(mapped).await.unwrap();
    buffer.get_mapped_range(..).unwrap().to_vec()
}

#[wasm_bindgen_test]
async fn an_srgb_target_gets_the_same_picture() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = instance.request_adapter(&Default::default()).await.unwrap();
    let (device, queue) = adapter.request_device(&Default::default()).await.unwrap();
    let (mut viewer, mut list) = (ghoul(), DrawList::default());
    viewer.show(&Link::parse("camera=close&t=0").unwrap().0).unwrap();
    viewer.draw(&mut Scenery::new(None), VIEWPORT, &mut list);
    let plain = bytes(&device, &queue, TextureFormat::Rgba8Unorm, &list).await;
    let srgb = bytes(&device, &queue, TextureFormat::Rgba8UnormSrgb, &list).await;
    assert!(plain.chunks(4).any(crate::is_green));
    assert!(plain.iter().zip(&srgb).all(|(plain, srgb)| plain.abs_diff(*srgb) <= 1));
}
