//! Accessors of any component type, stride or sparseness, as floats.

use crate::container::{File, skip};
use crate::error::{at_most, invalid, item};
use crate::schema::{Accessor, BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use crate::{GltfError, limits};

/// No real model has a larger number, and products of these stay finite.
const LARGEST: f32 = 1e12;

fn component(kind: usize, normalized: bool, bytes: &[u8]) -> f32 {
    let (value, full) = match kind {
        BYTE => (f32::from(bytes[0] as i8), 127.0),
        UNSIGNED_BYTE => (f32::from(bytes[0]), 255.0),
        SHORT => (f32::from(i16::from_le_bytes([bytes[0], bytes[1]])), 32_767.0),
        UNSIGNED_SHORT => (f32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 65_535.0),
        // Only indices have this type, and every one within the limits is exact in a float.
        UNSIGNED_INT => return u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
        _ => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    };
    if normalized { (value / full).max(-1.0) } else { value }
}

impl File<'_> {
    /// An accessor's elements, which must have from `fewest` to `N` components. Those that it lacks are 1.
    pub fn floats<const N: usize>(&self, index: usize, fewest: usize) -> Result<Vec<[f32; N]>, GltfError> {
        Ok(self.flat(index, fewest, N)?.as_chunks().0.to_vec())
    }

    fn flat(&self, index: usize, fewest: usize, width: usize) -> Result<Vec<f32>, GltfError> {
        let accessor = item(&self.root.accessors, index, "accessors")?;
        let fault = |cause: &str| invalid(format!("accessors[{index}]"), cause);
        let shapes = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let components = shapes.iter().find(|it| it.0 == accessor.shape).map_or(0, |it| it.1);
        if !(fewest..=width).contains(&components) {
            return Err(fault(&format!("its type is {:?}, where {width} components are needed", accessor.shape)));
        }
        // `place` has the view and the offset, and `kind` the type.
        let read = |place: &Accessor, kind: &Accessor, count: u64, [components, width]: [usize; 2]| {
            let size = match kind.component_type {
                BYTE | UNSIGNED_BYTE => 1,
                SHORT | UNSIGNED_SHORT => 2,
                UNSIGNED_INT | FLOAT => 4,
                _ => return Err(fault("its componentType is not one that glTF has")),
            };
            let count = self.spend(count, width)?;
            let Some(view) = place.buffer_view else { return Ok(vec![0.0; count * width]) };
            let (bytes, stride) = self.view(view)?;
            let (bytes, stride) = (skip(bytes, place.byte_offset), stride.max(size * components));
            if count > 0 && stride.saturating_mul(count - 1).saturating_add(size * components) > bytes.len() {
                return Err(fault("it runs past the end of its buffer view"));
            }
            let mut values = vec![1.0; count * width];
            for (element, bytes) in values.chunks_exact_mut(width).zip(bytes.chunks(stride)) {
                for (value, bytes) in element[..components].iter_mut().zip(bytes.chunks_exact(size)) {
                    *value = component(kind.component_type, kind.normalized, bytes);
                }
            }
            Ok(values)
        };
        let mut values = read(accessor, accessor, accessor.count, [components, width])?;
        if let Some(sparse) = &accessor.sparse {
            let places = read(&sparse.indices, &sparse.indices, sparse.count, [1, 1])?;
            let changes = read(&sparse.values, accessor, sparse.count, [components, width])?;
            for (place, change) in places.into_iter().zip(changes.chunks_exact(width)) {
                let element = values.chunks_exact_mut(width).nth(place as usize);
                element.ok_or_else(|| fault("a sparse index is out of range"))?.copy_from_slice(change);
            }
        }
        match values.iter().all(|value| value.abs() < LARGEST) {
            true => Ok(values),
            false => Err(fault("it holds a NaN, an infinity or an absurdly large number")),
        }
    }

    /// Counts elements against the limit before any memory is taken for them. A matrix counts as four.
    fn spend(&self, count: u64, components: usize) -> Result<usize, GltfError> {
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.elements_read.set(self.elements_read.get().saturating_add(count.saturating_mul(components.div_ceil(4))));
        at_most(self.elements_read.get(), limits::ELEMENTS, "accessor elements").map(|()| count)
    }
}
