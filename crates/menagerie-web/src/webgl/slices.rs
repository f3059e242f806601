//! Methods of the context, declared to take slices of wasm memory so that nothing is copied into JavaScript first.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// A `WebGL2RenderingContext`.
    pub type SliceCalls;

    #[wasm_bindgen(method, js_name = texSubImage2D)]
    pub fn write_floats(
        this: &SliceCalls,
        target: u32,
        level: i32,
        left: i32,
        top: i32,
        width: i32,
        height: i32,
        format: u32,
        kind: u32,
        texels: &[f32],
    );

    #[wasm_bindgen(method, js_name = texSubImage2D)]
    pub fn write_bytes(
        this: &SliceCalls,
        target: u32,
        level: i32,
        left: i32,
        top: i32,
        width: i32,
        height: i32,
        format: u32,
        kind: u32,
        texels: &[u8],
    );

    #[wasm_bindgen(method, js_name = invalidateFramebuffer)]
    pub fn invalidate(this: &SliceCalls, target: u32, attachments: &[u32]);
}
