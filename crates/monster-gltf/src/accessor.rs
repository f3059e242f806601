//! Reads a glTF accessor (a typed array in a buffer) as floats, whatever its component type, stride or sparseness.

use crate::container::{File, skip};
use crate::error::{at_most, invalid, item};
use crate::schema::{Accessor, BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use crate::{GltfError, limits};

/// A number this large is refused. No real model has one, and products of smaller ones stay finite.
pub const LARGEST: f32 = 1e12;

/// A run of elements in a buffer view: an accessor's own, or the indices or the values of a sparse one.
#[derive(Clone, Copy)]
struct Elements {
    /// With no view, every element is zero.
    view: Option<usize>,
    byte_offset: u64,
    count: u64,
    component_type: usize,
    /// True if integers stand for shares of their largest value.
    normalized: bool,
    /// The number of components that each element has in the file.
    components: usize,
}

impl Elements {
    fn new(accessor: &Accessor, count: u64, components: usize) -> Self {
        let &Accessor { buffer_view: view, byte_offset, component_type, normalized, .. } = accessor;
        Self { view, byte_offset, count, component_type, normalized, components }
    }

    fn decode_component(&self, bytes: &[u8]) -> f32 {
        let value = match self.component_type {
            BYTE => f32::from(bytes[0] as i8),
            UNSIGNED_BYTE => f32::from(bytes[0]),
            SHORT => f32::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            UNSIGNED_SHORT => f32::from(u16::from_le_bytes([bytes[0], bytes[1]])),
            // Only indices have this type, and every one within the limits is exact in a float.
            UNSIGNED_INT => return u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
            _ => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        };
        if self.normalized { normalized(value, self.component_type) } else { value }
    }
}

/// Turns an integer component into the share of its type's largest value that it stands for.
pub fn normalized(value: f32, component_type: usize) -> f32 {
    let largest = match component_type {
        BYTE => 127.0,
        UNSIGNED_BYTE => 255.0,
        SHORT => 32_767.0,
        UNSIGNED_SHORT => 65_535.0,
        _ => return value,
    };
    (value / largest).max(-1.0)
}

fn fault(accessor: usize, cause: &str) -> GltfError {
    invalid(format!("accessors[{accessor}]"), cause)
}

impl File<'_> {
    /// Reads an accessor whose elements must have from `fewest` to `N` components. Components that they lack are 1.
    pub fn floats<const N: usize>(&self, index: usize, fewest: usize) -> Result<Vec<[f32; N]>, GltfError> {
        let accessor = item(&self.root.accessors, index, "accessors")?;
        let components = match accessor.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        };
        if !(fewest..=N).contains(&components) {
            return Err(fault(index, &format!("its type is {:?}, where {N} components are needed", accessor.shape)));
        }
        let dense = Elements::new(accessor, accessor.count, components);
        let mut elements = self.read_elements::<N>(dense, index)?;
        if let Some(sparse) = &accessor.sparse {
            let positions = self.read_elements::<1>(Elements::new(&sparse.indices, sparse.count, 1), index)?;
            let Accessor { buffer_view: view, byte_offset, .. } = sparse.values;
            let changes =
                self.read_elements::<N>(Elements { view, byte_offset, count: sparse.count, ..dense }, index)?;
            for ([position], change) in positions.into_iter().zip(changes) {
                let element = elements.get_mut(position as usize);
                *element.ok_or_else(|| fault(index, "a sparse index is out of range"))? = change;
            }
        }
        if !elements.as_flattened().iter().all(|value| value.abs() < LARGEST) {
            return Err(fault(index, "it holds a NaN, an infinity or an absurdly large number"));
        }
        Ok(elements)
    }

    /// Decodes a run of elements. A fault names the accessor at `index`.
    fn read_elements<const N: usize>(&self, run: Elements, index: usize) -> Result<Vec<[f32; N]>, GltfError> {
        let component_bytes = match run.component_type {
            BYTE | UNSIGNED_BYTE => 1,
            SHORT | UNSIGNED_SHORT => 2,
            UNSIGNED_INT | FLOAT => 4,
            _ => return Err(fault(index, "its componentType is not one that glTF has")),
        };
        let count = usize::try_from(run.count).unwrap_or(usize::MAX);
        self.count_elements(count, N)?;
        let Some(view) = run.view else { return Ok(vec![[0.0; N]; count]) };
        let (bytes, stride) = self.view(view)?;
        let bytes = skip(bytes, run.byte_offset);
        let element_bytes = component_bytes * run.components;
        let stride = stride.max(element_bytes);
        if count > 0 && stride.saturating_mul(count - 1).saturating_add(element_bytes) > bytes.len() {
            return Err(fault(index, "it runs past the end of its buffer view"));
        }
        let mut elements = vec![[1.0; N]; count];
        for (element, bytes) in elements.iter_mut().zip(bytes.chunks(stride)) {
            for (component, bytes) in element[..run.components].iter_mut().zip(bytes.chunks_exact(component_bytes)) {
                *component = run.decode_component(bytes);
            }
        }
        Ok(elements)
    }

    /// Counts elements against the limit, before any memory is taken for them. A matrix counts as four.
    pub fn count_elements(&self, count: usize, components: usize) -> Result<(), GltfError> {
        let total = self.elements_read.get().saturating_add(count.saturating_mul(components.div_ceil(4)));
        self.elements_read.set(total);
        at_most(total, limits::ELEMENTS, "accessor elements")
    }
}
