//! Reads and writes the `.glb` wrapper: a 12-byte header, a chunk of JSON and a chunk of binary data.

use crate::GltfError;

pub const MAGIC: &[u8] = b"glTF";
const JSON: &[u8] = b"JSON";
const BINARY: &[u8] = b"BIN\0";

/// Reads the little-endian 32-bit number at an offset.
fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Returns the JSON, and the binary chunk if there is one.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), GltfError> {
    let unreadable = |cause: String| Err(GltfError::Unreadable(cause));
    let stated = word(bytes, 8).unwrap_or(0);
    let Some(mut rest) = bytes.get(12..stated) else {
        let has = bytes.len();
        return unreadable(format!("its header promises {stated} bytes and it has {has}; it may have been cut short"));
    };
    if let Some(version) = word(bytes, 4)
        && version != 2
    {
        return unreadable(format!("it is of version {version}; export it again as glTF 2"));
    }
    // A chunk is four bytes of length, four of kind, and then its data.
    let mut next_chunk = |kind: &[u8]| {
        if rest.get(4..8)? != kind {
            return None;
        }
        let (chunk, after) = rest[8..].split_at_checked(word(rest, 0)?)?;
        rest = after;
        Some(chunk)
    };
    match next_chunk(JSON) {
        Some(text) => Ok((text, next_chunk(BINARY))),
        None => unreadable("it does not start with a whole chunk of JSON".to_owned()),
    }
}

/// Wraps JSON and binary data as a `.glb`. An empty chunk is left out.
pub fn join(text: &[u8], binary: &[u8]) -> Vec<u8> {
    let mut file = [MAGIC, &2u32.to_le_bytes(), &[0; 4]].concat();
    for (kind, chunk, padding) in [(JSON, text, b' '), (BINARY, binary, 0)] {
        if chunk.is_empty() {
            continue;
        }
        let padded_length = chunk.len().next_multiple_of(4) as u32;
        file.extend([&padded_length.to_le_bytes(), kind, chunk].concat());
        file.resize(file.len().next_multiple_of(4), padding);
    }
    let total = file.len() as u32;
    file[8..12].copy_from_slice(&total.to_le_bytes());
    file
}
