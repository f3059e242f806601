//! Bytes from the network and from dropped files, and pixels from images.

use js_sys::{Array, Reflect, Uint8Array};
use monster_gltf::limits::{FILE_BYTES, TEXTURE_SIDE};
use monster_rig::Image;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ReadableStreamDefaultReader, Response};

use crate::dom;

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20)
}

/// The error is the cause, in words.
pub async fn url(url: &str) -> Result<Vec<u8>, String> {
    let unreachable = |error: JsValue| {
        format!(
            "it could not be fetched ({}); a file on another site needs that site to allow it (CORS)",
            dom::describe(&error)
        )
    };
    let response: Response =
        JsFuture::from(dom::window().fetch_with_str(url)).await.map_err(unreachable)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {} {}", response.status(), response.status_text())
            .trim_end()
            .to_owned());
    }
    let mut bytes = Vec::new();
    let Some(body) = response.body() else { return Ok(bytes) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    // In chunks, so that a huge file is refused without being downloaded.
    loop {
        let chunk = JsFuture::from(reader.read()).await.map_err(|error| dom::describe(&error))?;
        let Ok(Ok(chunk)) = Reflect::get(&chunk, &"value".into()).map(JsCast::dyn_into::<Uint8Array>) else {
            return Ok(bytes);
        };
        bytes.extend(chunk.to_vec());
        if bytes.len() > FILE_BYTES {
            let _ = reader.cancel();
            return Err(too_large());
        }
    }
}

pub async fn file(file: &Blob) -> Result<Vec<u8>, String> {
    if file.size() > FILE_BYTES as f64 {
        return Err(too_large());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| dom::describe(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// The browser decodes images, which keeps the decoders out of the download.
pub async fn pixels(encoded: &[u8]) -> Result<Image, JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(encoded)))?;
    let bitmap: ImageBitmap =
        JsFuture::from(dom::window().create_image_bitmap_with_blob(&blob)?).await?.unchecked_into();
    let [width, height] = [bitmap.width(), bitmap.height()].map(|side| side.clamp(1, TEXTURE_SIDE));
    let canvas: HtmlCanvasElement = dom::create("canvas");
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("there is no 2D canvas")?.unchecked_into();
    context.draw_image_with_image_bitmap_and_dw_and_dh(&bitmap, 0.0, 0.0, width.into(), height.into())?;
    bitmap.close();
    Ok(Image { width, height, pixels: context.get_image_data(0.0, 0.0, width.into(), height.into())?.data().0 })
}
