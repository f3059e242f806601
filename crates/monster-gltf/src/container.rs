//! Opens a glTF file: parses its JSON, and finds the bytes that its buffers and buffer views point to.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use monster_definition::{Undecodable, decode_text};

use crate::error::{at_most, invalid, item};
use crate::schema::{Root, View};
use crate::{Decoders, GltfError, ReadSideFile, glb, limits, meshopt};

const MESHOPT_EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// A file may also require an extension whose name starts with one of these. Each is read, or else its absence shows
/// only as plainer shading.
const OTHER_EXTENSIONS: [&str; 11] = [
    "KHR_draco_mesh_compression",
    "KHR_texture_basisu",
    "VRM",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_texture_webp",
    "KHR_materials_",
    "KHR_lights_punctual",
    "KHR_node_visibility",
    "KHR_animation_pointer",
    "EXT_mesh_gpu_instancing",
];

pub struct File<'a> {
    pub root: Root,
    /// Where its JSON first has a byte that is not UTF-8.
    pub stray_byte: Option<Undecodable>,
    pub decoders: Decoders,
    buffers: Vec<Cow<'a, [u8]>>,
    /// For each buffer view, its bytes once they have been unpacked from meshopt compression.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    side_files: ReadSideFile<'a>,
    /// The bytes of buffers so far, which count against `limits::FILE_BYTES`.
    bytes_held: Cell<usize>,
    /// The accessor elements so far, which count against `limits::ELEMENTS`.
    pub elements_read: Cell<usize>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], side_files: ReadSideFile<'a>, decoders: Decoders) -> Result<Self, GltfError> {
        at_most(bytes.len(), limits::FILE_BYTES, "bytes")?;
        let (text, mut binary) = if bytes.starts_with(glb::MAGIC) { glb::split(bytes)? } else { (bytes, None) };
        let (root, stray_byte) = parse(text)?;
        let is_supported =
            |name: &str| MESHOPT_EXTENSIONS.iter().chain(&OTHER_EXTENSIONS).any(|known| name.starts_with(known));
        if let Some(name) = root.extensions_required.iter().find(|name| !is_supported(name)) {
            return Err(GltfError::Unsupported(name.clone()));
        }
        at_most(root.buffers.len(), limits::NODES, "buffers")?;
        let mut file = Self {
            unpacked: vec![OnceCell::new(); root.buffer_views.len()],
            root,
            stray_byte,
            decoders,
            buffers: Vec::new(),
            side_files,
            bytes_held: Cell::new(0),
            elements_read: Cell::new(0),
        };
        for (index, buffer) in file.root.buffers.iter().enumerate() {
            let place = format!("buffers[{index}]");
            // A fallback buffer is only for programs that cannot unpack the real one.
            let is_fallback = MESHOPT_EXTENSIONS.iter().any(|name| buffer["extensions"][name]["fallback"] == true);
            let absent = || invalid(&place, "it has no uri, and the file has no whole binary chunk");
            let bytes: Cow<'_, [u8]> = match buffer["uri"].as_str() {
                _ if is_fallback => Cow::default(),
                Some(uri) => file.fetch(uri, &place)?.into(),
                None => binary.take().ok_or_else(absent)?.into(),
            };
            file.count_bytes(bytes.len())?;
            file.buffers.push(bytes);
        }
        Ok(file)
    }

    /// Counts bytes against the limit on all buffers.
    fn count_bytes(&self, bytes: usize) -> Result<(), GltfError> {
        self.bytes_held.set(self.bytes_held.get().saturating_add(bytes));
        at_most(self.bytes_held.get(), limits::FILE_BYTES, "bytes of buffers")
    }

    /// Returns the bytes of a data URI, or of a file in the model's own folder.
    pub fn fetch(&self, uri: &str, place: &str) -> Result<Vec<u8>, GltfError> {
        if let Some(data) = uri.strip_prefix("data:") {
            let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
            let encoded = data.split_once(";base64,").map_or("?", |(_, encoded)| encoded);
            let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(encoded);
            return decoded.map_err(|_| invalid(place, "its data is not Base64"));
        }
        let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        if may_leave_folder(&path) {
            let uri: String = uri.chars().take(200).collect();
            let advice = "put that file beside the model and export it again, or export a .glb";
            return Err(invalid(place, format!("{uri:?} is outside the model's own folder; {advice}")));
        }
        // Some exporters write a name as it stands, and it may have a percent sign in it.
        let literal = uri.replace('\\', "/");
        (self.side_files)(&path).or_else(|cause| {
            if literal != path
                && let Ok(bytes) = (self.side_files)(&literal)
            {
                return Ok(bytes);
            }
            Err(GltfError::MissingFile { path, cause })
        })
    }

    /// Fetches an image. Its path is often that of the artist's own machine, so its bare name is tried too.
    pub fn fetch_image(&self, uri: &str, place: &str) -> Result<Vec<u8>, GltfError> {
        self.fetch(uri, place).or_else(|error| match uri.rsplit_once(['/', '\\']) {
            Some((_, name)) if !uri.starts_with("data:") => self.fetch(name, place).map_err(|beside| {
                // No file outside the folder is read, so the user is told of the one that would be.
                if matches!(error, GltfError::MissingFile { .. }) { error } else { beside }
            }),
            _ => Err(error),
        })
    }

    /// Returns a buffer view's bytes and its stride. The stride is 0 if the elements are tightly packed.
    pub fn view(&self, index: usize) -> Result<(&[u8], usize), GltfError> {
        let view = item(&self.root.buffer_views, index, "bufferViews")?;
        let fault = |cause: &str| invalid(format!("bufferViews[{index}]"), cause);
        let stored = |view: &View| {
            let buffer = item(&self.buffers, view.buffer, "buffers")?;
            let length = usize::try_from(view.byte_length).unwrap_or(usize::MAX);
            let bytes = skip(buffer, view.byte_offset).get(..length);
            bytes.ok_or_else(|| fault("it runs past the end of its buffer, which may have been cut short"))
        };
        let bytes = match (&view.extensions.meshopt, self.unpacked[index].get()) {
            (None, _) => stored(view)?,
            (Some(_), Some(bytes)) => bytes,
            (Some(packed), None) => {
                self.count_bytes(
                    usize::try_from(packed.count).unwrap_or(usize::MAX).saturating_mul(packed.byte_stride),
                )?;
                let bytes = meshopt::unpack(packed, stored(packed)?);
                let bytes = bytes.ok_or_else(|| fault("its meshopt data is damaged"))?;
                self.unpacked[index].get_or_init(|| bytes)
            }
        };
        Ok((bytes, view.byte_stride))
    }
}

/// Returns whether a decoded path could lead out of the model's folder, even if it were decoded once more.
fn may_leave_folder(path: &str) -> bool {
    let is_parent = |step: &str| step.to_ascii_lowercase().replace("%2e", ".").trim() == "..";
    path.starts_with('/') || path.contains(':') || path.contains(char::is_control) || path.split('/').any(is_parent)
}

/// Returns the bytes after an offset. There are none if the offset is past the end.
pub fn skip(bytes: &[u8], offset: u64) -> &[u8] {
    usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)).unwrap_or_default()
}

/// Parses the file's JSON, and also returns where it first has a byte that is not UTF-8.
fn parse(bytes: &[u8]) -> Result<(Root, Option<Undecodable>), GltfError> {
    let unreadable = |cause: &str| GltfError::Unreadable(cause.to_owned());
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(unreadable("it is a Git LFS pointer; fetch the real file with git lfs pull"));
    }
    if crate::is_fbx("", bytes) {
        return Err(unreadable("it is an FBX file"));
    }
    if bytes.is_empty() {
        return Err(unreadable("it is empty"));
    }
    at_most(bytes.iter().filter(|&&byte| byte == b'{').count(), limits::JSON_OBJECTS, "JSON objects")?;
    // Nobody can save a .glb again in an editor, so a stray byte spoils one name and not the whole model.
    let decoded = decode_text(bytes);
    let stray_byte = decoded.as_ref().err().copied();
    let text = decoded.unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
    // Some exporters pad the chunk with zeros.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if !text.trim_start().starts_with('{') {
        return Err(unreadable("it is neither a .glb nor JSON; export the model as glTF 2, VRM or FBX"));
    }
    let root: Root = serde_json::from_str(text).map_err(|error| {
        let hint = if error.is_eof() { "; it may have been cut short" } else { "" };
        unreadable(&format!("{error}{hint}"))
    })?;
    match root.asset["version"].as_str() {
        Some(version) if version.starts_with('2') => Ok((root, stray_byte)),
        _ => Err(unreadable("it does not have an asset.version of 2.0; export the model as glTF 2")),
    }
}
