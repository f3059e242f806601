//! Writes the page's text to the user's file, if the request is from that page and the file is as the page last saw it.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use monster_definition::{decode_text, limits};
use serde::Deserialize;

use crate::disk;
use crate::write::save_edited;

/// A request to save has the token in this header. Only a page of this server can read the token, or send the header.
const TOKEN_HEADER: &str = "menagerie-token";

#[derive(Deserialize)]
pub struct Save {
    /// The text that the page takes the file to hold.
    base: String,
    text: String,
}

/// A status, and a sentence for the user.
pub type Refusal = (StatusCode, String);

/// Makes a secret that lasts for one run. A `RandomState` is seeded by the system.
pub fn new_token() -> String {
    [0, 1].map(|half: u8| format!("{:016x}", RandomState::new().hash_one(half))).concat()
}

pub fn require_own_page(headers: &HeaderMap, token: &str) -> Result<(), Refusal> {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let own_origin = header(HOST.as_str()).map(|host| format!("http://{host}"));
    if header(TOKEN_HEADER) == Some(token) && header(ORIGIN.as_str()) == own_origin.as_deref() {
        Ok(())
    } else {
        Err((StatusCode::FORBIDDEN, "Only the page that `menagerie view` serves can save this file.".to_owned()))
    }
}

pub fn save(file: &Path, Save { base, text }: &Save) -> Result<(), Refusal> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let not_saved = |status, cause: &str| (status, format!("{name} was not saved: {cause}."));
    let old = disk::peek_at_most(file, limits::FILE_BYTES)
        .map_err(|error| not_saved(StatusCode::CONFLICT, &error.to_string()))?;
    if monster_gltf::is_model(&name, &old) {
        return Err(not_saved(
            StatusCode::FORBIDDEN,
            "it is a model. Download the definition, and put it beside the model",
        ));
    }
    if decode_text(&old).ok().as_ref() != Some(base) {
        return Err(not_saved(
            StatusCode::CONFLICT,
            "it has changed on disk since this page read it. Download keeps your text",
        ));
    }
    save_edited(file, &encoded_like(text, &old))
        .map_err(|error| not_saved(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()))
}

/// Gives a text the line ends and the byte-order mark of the file that it replaces.
fn encoded_like(text: &str, old: &[u8]) -> Vec<u8> {
    let has_returns = old.contains(&b'\r');
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    let marked = format!("\u{feff}{text}");
    match old {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}
