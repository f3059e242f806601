//! Accessors of any component type, stride or sparseness, as floats. The `gltf` crate's own readers trust the file.

use gltf::json::Index;
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked;

use crate::container::{File, skip};
use crate::error::{at_most, invalid, item};
use crate::{GltfError, limits};

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

impl Layout {
    fn element_bytes(self) -> usize {
        self.component.size() * self.components
    }

    fn component(self, bytes: &[u8]) -> f32 {
        let (value, full) = match self.component {
            ComponentType::I8 => (f32::from(bytes[0] as i8), 127.0),
            ComponentType::U8 => (f32::from(bytes[0]), 255.0),
            ComponentType::I16 => (f32::from(i16::from_le_bytes([bytes[0], bytes[1]])), 32_767.0),
            ComponentType::U16 => (f32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 65_535.0),
            // Only indices have this type, and every one within the limits is exact in a float.
            ComponentType::U32 => return u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
            ComponentType::F32 => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        };
        if self.normalized { (value / full).max(-1.0) } else { value }
    }

    /// `None` if the bytes run out. Components beyond the element's own are 0.
    fn read<const N: usize>(self, bytes: &[u8], stride: Option<usize>, count: usize) -> Option<Vec<[f32; N]>> {
        let stride = stride.unwrap_or(0).max(self.element_bytes());
        let elements = (0..count).map(|index| {
            let element = bytes.get(index.checked_mul(stride)?..)?.get(..self.element_bytes())?;
            let mut components = element.chunks_exact(self.component.size());
            Some(std::array::from_fn(|_| components.next().map_or(0.0, |bytes| self.component(bytes))))
        });
        elements.collect()
    }
}

impl File<'_> {
    /// An accessor's elements, which must have from `fewest` to `N` components.
    pub fn floats<const N: usize>(&self, index: Index<Accessor>, fewest: usize) -> Result<Vec<[f32; N]>, GltfError> {
        let accessor = item(&self.root.accessors, index, "accessors")?;
        let fault = |cause: &str| invalid(format!("accessors[{index}]"), cause);
        let (Checked::Valid(component), Checked::Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(fault("its type is not one that glTF has"));
        };
        let layout =
            Layout { component: component.0, components: shape.multiplicity(), normalized: accessor.normalized };
        if !(fewest..=N).contains(&layout.components) {
            return Err(fault(&format!("it has {} components where {N} are needed", layout.components)));
        }
        let overrun = || fault("it runs past the end of its buffer view");
        let count = self.spend(accessor.count.0, N)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let (bytes, stride) = self.view(view)?;
                layout
                    .read(skip(bytes, accessor.byte_offset.map_or(0, |it| it.0)), stride, count)
                    .ok_or_else(overrun)?
            }
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(component) = &sparse.indices.component_type else {
                return Err(fault("its sparse indices have no valid type"));
            };
            let count = self.spend(sparse.count.0, N)?;
            let places = skip(self.view(sparse.indices.buffer_view)?.0, sparse.indices.byte_offset.0);
            let places = Layout { component: component.0, components: 1, normalized: false }.read(places, None, count);
            let values =
                layout.read(skip(self.view(sparse.values.buffer_view)?.0, sparse.values.byte_offset.0), None, count);
            for ([place], value) in places.ok_or_else(overrun)?.into_iter().zip(values.ok_or_else(overrun)?) {
                *elements.get_mut(place as usize).ok_or_else(|| fault("a sparse index is out of range"))? = value;
            }
        }
        match elements.as_flattened().iter().all(|value| value.is_finite()) {
            true => Ok(elements),
            false => Err(fault("it holds a NaN or an infinity")),
        }
    }

    /// Counts elements against the limit before any memory is taken for them. A matrix counts as four.
    fn spend(&self, count: u64, components: usize) -> Result<usize, GltfError> {
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.elements_read.set(self.elements_read.get().saturating_add(count.saturating_mul(components.div_ceil(4))));
        at_most(self.elements_read.get(), limits::ELEMENTS, "accessor elements").map(|()| count)
    }
}
