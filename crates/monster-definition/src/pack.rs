//! Compresses a definition's text so that it can travel in a URL's fragment as `#def=...`.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::limits;

/// The fragment's key.
pub const KEY: &str = "def";
/// The fragment's key for an earlier version, to compare with.
pub const BEFORE_KEY: &str = "before";

/// Why a link gave no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    /// It is not Base64 or not zlib, or its checksum is wrong.
    #[error("the definition in this link is damaged; the link may have been cut short")]
    Damaged,
    /// It would unpack to more than [`limits::FILE_BYTES`].
    #[error("the definition in this link is larger than the limit of {} bytes", limits::FILE_BYTES)]
    TooLarge,
}

/// Compresses text with zlib, and encodes it as URL-safe Base64. zlib's checksum tells a damaged link from an edited
/// monster.
pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9))
}

/// Undoes [`pack`]. The bytes have yet to be [loaded](crate::load), and so checked.
pub fn unpack(packed: &str) -> Result<Vec<u8>, UnpackError> {
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| UnpackError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&bytes, limits::FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => UnpackError::TooLarge,
        _ => UnpackError::Damaged,
    })
}
