//! Unpacks Draco meshes and KTX2 textures. The reader calls both through pointers, so that a page can load their code
//! only for a file that needs it.

use std::collections::BTreeMap;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use draco_core::decode_limits::DecodeLimits;
use draco_core::{DecoderBuffer, MeshDecoder};
use glam::Vec4;

use crate::limits;

pub const KTX2_MAGIC: &[u8] = b"\xabKTX 20\xbb";
/// A KTX2 file lists its mip levels from this byte. Each entry has its offset, length and unpacked length, in 8 bytes each.
const LEVEL_INDEX: usize = 80;

/// Each error is the cause, in words.
type UnpackMesh = fn(&[u8]) -> Result<UnpackedMesh, String>;
type ToPng = fn(&[u8]) -> Result<Vec<u8>, String>;

/// Says whether Draco meshes and KTX2 textures can be read.
#[derive(Clone, Copy, Debug)]
pub struct Decoders {
    pub(crate) draco: Option<UnpackMesh>,
    pub(crate) ktx2: Option<ToPng>,
}

impl Decoders {
    /// Both can.
    pub const ALL: Self = Self { draco: Some(unpack_draco), ktx2: Some(ktx2_to_png) };
    /// A file that needs either gives [`GltfError::NeedsDecoders`](crate::GltfError::NeedsDecoders).
    pub const NONE: Self = Self { draco: None, ktx2: None };
}

pub struct UnpackedMesh {
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// Each attribute's value at every vertex, by the attribute's ID. Components that it lacks are 1.
    pub attributes: BTreeMap<u32, Vec<Vec4>>,
}

fn unpack_draco(bytes: &[u8]) -> Result<UnpackedMesh, String> {
    let most = DecodeLimits::default()
        .with_max_points(limits::TRIANGLES as u64 * 3)
        .with_max_faces(limits::TRIANGLES as u64)
        .with_max_decoded_bytes(limits::FILE_BYTES as u64);
    let mut mesh = draco_core::Mesh::new();
    let outcome = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(most), &mut mesh);
    outcome.map_err(|error| error.to_string())?;
    let vertex_count = mesh.num_points();
    if vertex_count.saturating_mul(mesh.num_attributes() as usize) > limits::ELEMENTS {
        return Err(format!("it holds over {} values", limits::ELEMENTS));
    }
    let mut attributes = BTreeMap::new();
    for attribute in (0..mesh.num_attributes()).map(|index| mesh.attribute(index)) {
        let components = usize::from(attribute.num_components()).clamp(1, 4);
        let padded = |value: &[f32]| Vec4::from_array(std::array::from_fn(|index| *value.get(index).unwrap_or(&1.0)));
        let values = attribute.read_f32s(vertex_count, components);
        attributes.insert(attribute.unique_id(), values.chunks_exact(components).map(padded).collect());
    }
    let indices = mesh.faces().iter().flatten().map(|point| point.0).collect();
    Ok(UnpackedMesh { vertex_count, indices, attributes })
}

/// Gives a PNG, so that a browser and an export can treat it as any other image. Of a texture that would be scaled down,
/// it takes the first mip level that is small enough.
fn ktx2_to_png(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let unreadable = |error: basisu::Error| format!("it is not a whole ETC1S or UASTC texture ({error:?})");
    let texture = Transcoder::new(bytes).map_err(unreadable)?;
    let (width, height) = texture.base_dimensions();
    let halvings = width.max(height).div_ceil(limits::TEXTURE_SIDE).next_power_of_two().ilog2();
    let level = halvings.min(texture.level_count().saturating_sub(1));
    // The transcoder takes as much memory as the level's entry in the file's index asks for.
    let unpacked_length = bytes.get(LEVEL_INDEX + 24 * level as usize + 16..).and_then(<[u8]>::first_chunk);
    if unpacked_length.is_none_or(|&length| u64::from_le_bytes(length) > limits::FILE_BYTES as u64) {
        return Err(format!("it would unpack to over {} bytes", limits::FILE_BYTES));
    }
    let size = texture.image_level_info(level).map_err(unreadable)?;
    let pixels = texture.transcode(level, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(unreadable)?;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.map_err(|error| error.to_string())?;
    Ok(file)
}
