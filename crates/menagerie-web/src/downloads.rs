//! Handing things to the user: a file to save, or text on the clipboard.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, Url};

use crate::dom;

/// By this time the browser has begun the download.
const KEEP_BLOB_MS: u32 = 30_000;

pub fn save(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let anchor: HtmlAnchorElement = dom::create("a");
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    dom::after(KEEP_BLOB_MS, move || _ = Url::revoke_object_url(&url));
    Ok(())
}

/// Puts text on the clipboard, and says whether that worked. It starts at once, while the user's press still counts.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    // Only a secure page has a clipboard.
    let writing = dom::window().is_secure_context().then(|| dom::window().navigator().clipboard().write_text(text));
    async {
        match writing {
            Some(writing) => JsFuture::from(writing).await.is_ok(),
            None => false,
        }
    }
}
