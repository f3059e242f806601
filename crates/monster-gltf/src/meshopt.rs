//! Unpacks buffer views that were compressed with meshopt.

use bytemuck::cast_slice_mut;
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter::{
    decode_filter_color8, decode_filter_color16, decode_filter_exp, decode_filter_oct8, decode_filter_oct16,
    decode_filter_quat,
};

use crate::schema::View;

/// Returns a view's bytes, or `None` if they are damaged. The caller must have checked that they fit in memory.
pub fn unpack(view: &View, packed: &[u8]) -> Option<Vec<u8>> {
    let count = view.count as usize;
    let stride = view.byte_stride;
    match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            let mut words = vec![0u32; count * stride / 4];
            decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed).ok()?;
            match (view.filter.as_str(), stride) {
                ("" | "NONE", _) => {}
                ("OCTAHEDRAL", 4) => decode_filter_oct8(cast_slice_mut(&mut words)),
                ("OCTAHEDRAL", 8) => decode_filter_oct16(cast_slice_mut(&mut words)),
                ("QUATERNION", 8) => decode_filter_quat(cast_slice_mut(&mut words)),
                ("COLOR", 4) => decode_filter_color8(cast_slice_mut(&mut words)),
                ("COLOR", 8) => decode_filter_color16(cast_slice_mut(&mut words)),
                ("EXPONENTIAL", _) => decode_filter_exp(&mut words),
                _ => return None,
            }
            Some(cast_slice_mut(&mut words).to_vec())
        }
        (mode, 2 | 4) => {
            let mut indices = vec![0u32; count];
            match mode {
                "TRIANGLES" if count.is_multiple_of(3) => decode_index_buffer(&mut indices, packed).ok()?,
                "INDICES" => decode_index_sequence(&mut indices, packed).ok()?,
                _ => return None,
            }
            Some(indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
        }
        _ => None,
    }
}
