//! A model's images as pixels. The browser decodes them, which keeps the decoders out of the download.

use js_sys::{Array, Function, Reflect, Uint8Array};
use menagerie_shell::platform::UndecodedImage;
use monster_rig::Image;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, ColorSpaceConversion, HtmlCanvasElement, ImageBitmap, ImageBitmapOptions, PremultiplyAlpha,
    WebGl2RenderingContext as Gl,
};

use crate::dom;

/// An image with a side of more than `most_side` pixels is scaled down.
pub async fn decode_all(encoded: Vec<Vec<u8>>, most_side: u32) -> Result<Vec<Image>, UndecodedImage> {
    let undecoded = |index: usize, error: JsValue| UndecodedImage { index, cause: dom::describe(&error) };
    let mut images = Vec::new();
    if !encoded.is_empty() {
        let decoder = Decoder::new().map_err(|error| undecoded(0, error))?;
        for (index, file) in encoded.iter().enumerate() {
            images.push(decoder.pixels(file, most_side).await.map_err(|error| undecoded(index, error))?);
        }
    }
    Ok(images)
}

/// Reads pixels back through WebGL2. A 2D canvas multiplies colour by alpha, and so blackens whatever has none.
struct Decoder(Gl);

impl Decoder {
    fn new() -> Result<Self, JsValue> {
        let context = dom::create::<HtmlCanvasElement>("canvas").get_context("webgl2")?;
        let gl: Gl = context.ok_or("the browser gave no WebGL2 context")?.unchecked_into();
        let texture = gl.create_texture();
        gl.bind_texture(Gl::TEXTURE_2D, texture.as_ref());
        gl.bind_framebuffer(Gl::FRAMEBUFFER, gl.create_framebuffer().as_ref());
        gl.framebuffer_texture_2d(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::TEXTURE_2D, texture.as_ref(), 0);
        Ok(Self(gl))
    }

    async fn pixels(&self, encoded: &[u8], most_side: u32) -> Result<Image, JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(encoded)))?;
        let options = ImageBitmapOptions::new();
        options.set_premultiply_alpha(PremultiplyAlpha::None);
        options.set_color_space_conversion(ColorSpaceConversion::None);
        let decode = async || -> Result<ImageBitmap, JsValue> {
            let decoding = dom::window().create_image_bitmap_with_blob_and_image_bitmap_options(&blob, &options)?;
            Ok(JsFuture::from(decoding).await?.unchecked_into())
        };
        let mut bitmap = decode().await?;
        let [width, height] = [bitmap.width(), bitmap.height()].map(|side| side.clamp(1, most_side));
        if [width, height] != [bitmap.width(), bitmap.height()] {
            bitmap.close();
            options.set_resize_width(width);
            options.set_resize_height(height);
            bitmap = decode().await?;
        }
        let gl = &self.0;
        let mut pixels = vec![0; (width * height * 4) as usize];
        gl.tex_image_2d_with_u32_and_u32_and_image_bitmap(
            Gl::TEXTURE_2D,
            0,
            Gl::RGBA as i32,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            &bitmap,
        )?;
        bitmap.close();
        gl.read_pixels_with_opt_u8_array(
            0,
            0,
            width as i32,
            height as i32,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(&mut pixels),
        )?;
        if gl.get_error() != Gl::NO_ERROR {
            return Err("the GPU would not give its pixels back".into());
        }
        Ok(Image { width, height, pixels })
    }
}

/// A browser allows few contexts, and takes the oldest away when there are more. That would be the stage's.
impl Drop for Decoder {
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.0.get_extension("WEBGL_lose_context")
            && let Ok(lose) = Reflect::get(&extension, &"loseContext".into())
        {
            let _ = lose.unchecked_into::<Function>().call0(&extension);
        }
    }
}
