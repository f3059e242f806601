//! The file's JSON and the bytes that it points to.

use std::borrow::Cow;
use std::cell::Cell;

use base64::Engine as _;
use gltf::json::{self, Index};

use crate::error::{at_most, invalid, item};
use crate::{GltfError, ReadSideFile, limits};

/// Required extensions that change nothing that is read here, or whose absence shows only as plainer shading.
const HARMLESS: [&str; 3] = ["KHR_mesh_quantization", "KHR_materials_", "KHR_lights_punctual"];

pub struct File<'a> {
    pub root: json::Root,
    buffers: Vec<Cow<'a, [u8]>>,
    side_files: ReadSideFile<'a>,
    pub elements_read: Cell<usize>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], side_files: ReadSideFile<'a>) -> Result<Self, GltfError> {
        at_most(bytes.len(), limits::FILE_BYTES, "bytes")?;
        let (text, mut binary) = split(bytes)?;
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
        let root = json::Root::from_slice(text).map_err(|error| unparsed(text, &error))?;
        refuse_extensions(&root.extensions_required)?;
        let mut file = Self { root, buffers: Vec::new(), side_files, elements_read: Cell::new(0) };
        for (index, buffer) in file.root.buffers.iter().enumerate() {
            let place = format!("buffers[{index}]");
            file.buffers.push(match &buffer.uri {
                Some(uri) => file.fetch(uri, &place)?.into(),
                None => {
                    binary.take().ok_or_else(|| invalid(place, "it has no uri, and the file has no binary chunk"))?
                }
            });
            at_most(file.buffers.iter().map(|it| it.len()).sum(), limits::FILE_BYTES, "bytes of buffers")?;
            at_most(file.buffers.len(), limits::NODES, "buffers")?;
        }
        Ok(file)
    }

    /// The bytes of a data URI, or of a file in the model's own folder.
    pub fn fetch(&self, uri: &str, place: &str) -> Result<Vec<u8>, GltfError> {
        if let Some(data) = uri.strip_prefix("data:") {
            let encoded = data.split_once(";base64,").map_or("?", |(_, encoded)| encoded);
            return base64::engine::general_purpose::STANDARD
                .decode(encoded)
                .map_err(|_| invalid(place, "its data is not Base64"));
        }
        let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let climbs = |step: &str| step.to_ascii_lowercase().replace("%2e", ".").trim() == "..";
        if path.starts_with('/') || path.contains(|c: char| c == ':' || c.is_control()) || path.split('/').any(climbs) {
            return Err(invalid(place, format!("{uri:?} is outside the model's own folder")));
        }
        (self.side_files)(&path).map_err(|cause| GltfError::MissingFile { path, cause })
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), GltfError> {
        let view = item(&self.root.buffer_views, index, "bufferViews")?;
        item(&self.root.buffers, view.buffer, "buffers")?;
        let from_offset = skip(&self.buffers[view.buffer.value()], view.byte_offset.map_or(0, |it| it.0));
        let bytes = usize::try_from(view.byte_length.0).ok().and_then(|length| from_offset.get(..length));
        let bytes =
            bytes.ok_or_else(|| invalid(format!("bufferViews[{index}]"), "it runs past the end of its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }
}

/// What is left after an offset, which may be nothing.
pub fn skip(bytes: &[u8], offset: u64) -> &[u8] {
    usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)).unwrap_or_default()
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

/// The JSON, and the binary chunk if there is one.
fn split(bytes: &[u8]) -> Result<Chunks<'_>, GltfError> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.into(), None));
    }
    const HEADER_BYTES: usize = 12;
    let stated = bytes.get(8..HEADER_BYTES).and_then(|it| it.try_into().ok()).map_or(0, u32::from_le_bytes) as usize;
    if stated < HEADER_BYTES || stated > bytes.len() {
        let cause =
            format!("its header promises {stated} bytes and it has {}; it may have been cut short", bytes.len());
        return Err(GltfError::Unreadable(cause));
    }
    let glb = gltf::Glb::from_slice(&bytes[..stated]).map_err(|error| GltfError::Unreadable(error.to_string()))?;
    Ok((glb.json, glb.bin))
}

fn refuse_extensions(required: &[String]) -> Result<(), GltfError> {
    let refused = required.iter().find(|name| !HARMLESS.iter().any(|start| name.starts_with(start)));
    refused.map_or(Ok(()), |name| Err(GltfError::Unsupported(name.clone())))
}

/// An extension can make a file's JSON depart from the core form, and is then the better thing to name.
fn unparsed(text: &[u8], error: &serde_json::Error) -> GltfError {
    let loose: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
    let required = loose["extensionsRequired"].as_array().into_iter().flatten().filter_map(|it| it.as_str());
    let refused = refuse_extensions(&required.map(str::to_owned).collect::<Vec<_>>());
    refused.err().unwrap_or_else(|| GltfError::Unreadable(error.to_string()))
}
