//! Reads a primitive's attributes and indices, from its accessors or from its Draco data.

use glam::Vec4;

use crate::accessor::{LARGEST, normalized};
use crate::container::File;
use crate::decoders::UnpackedMesh;
use crate::error::{at_most, invalid, item};
use crate::schema::Primitive;
use crate::{GltfError, limits};

pub struct Attributes<'a> {
    file: &'a File<'a>,
    pub primitive: &'a Primitive,
    /// The primitive's path in the file's JSON, for errors.
    place: String,
    /// It is 0 for a primitive that has no positions.
    pub vertex_count: usize,
    unpacked: Option<UnpackedMesh>,
}

impl<'a> Attributes<'a> {
    pub fn new(file: &'a File<'a>, primitive: &'a Primitive, place: String) -> Result<Self, GltfError> {
        let mut attributes = Self { file, primitive, place, vertex_count: 0, unpacked: None };
        let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(attributes) };
        let positions = item(&file.root.accessors, positions, "accessors")?;
        attributes.vertex_count = usize::try_from(positions.count).unwrap_or(usize::MAX);
        at_most(attributes.vertex_count, limits::TRIANGLES * 3, "vertices")?;
        // A file may hold the same mesh uncompressed too.
        if let Some(draco) = primitive.extensions.draco.as_ref().filter(|_| positions.buffer_view.is_none()) {
            let unpack = file.decoders.draco.ok_or(GltfError::NeedsDecoders)?;
            let (bytes, _) = file.view(draco.buffer_view)?;
            let mesh =
                unpack(bytes).map_err(|cause| attributes.fault(&format!("its Draco data cannot be read: {cause}")))?;
            file.count_elements(mesh.vertex_count * mesh.attributes.len() + mesh.indices.len(), 1)?;
            attributes.vertex_count = mesh.vertex_count;
            attributes.unpacked = Some(mesh);
        }
        Ok(attributes)
    }

    pub fn fault(&self, cause: &str) -> GltfError {
        invalid(&self.place, cause)
    }

    /// Reads an attribute, if the primitive has it. Its values must have at least `fewest` components.
    pub fn get(&self, name: &str, fewest: usize) -> Result<Option<Vec<Vec4>>, GltfError> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        let id = self.primitive.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
        let Some((mesh, id)) = self.unpacked.as_ref().zip(id) else { return self.values(accessor, fewest).map(Some) };
        let values = mesh.attributes.get(id).ok_or_else(|| self.fault(&format!("its Draco data has no {name}")))?;
        if !values.iter().all(|value| value.abs().cmplt(Vec4::splat(LARGEST)).all()) {
            return Err(self.fault("its Draco data holds a NaN, an infinity or an absurdly large number"));
        }
        self.file.count_elements(values.len(), 1)?;
        let accessor = item(&self.file.root.accessors, accessor, "accessors")?;
        if !accessor.normalized {
            return Ok(Some(values.clone()));
        }
        let as_shares = |value: &Vec4| {
            let shares = value.map(|component| normalized(component, accessor.component_type));
            if accessor.shape == "VEC4" { shares } else { shares.with_w(1.0) }
        };
        Ok(Some(values.iter().map(as_shares).collect()))
    }

    /// Reads how a morph target changes an attribute, if it does.
    pub fn of_target(&self, target: usize, name: &str) -> Result<Option<Vec<Vec4>>, GltfError> {
        let accessor = self.primitive.targets.get(target).and_then(|target| target.get(name));
        accessor.map(|&accessor| self.values(accessor, 3)).transpose()
    }

    /// Returns the vertices in the order in which they are drawn.
    pub fn indices(&self) -> Result<Vec<u32>, GltfError> {
        let count = self.vertex_count;
        let order: Vec<u32> = match (&self.unpacked, self.primitive.indices) {
            (Some(mesh), _) => mesh.indices.clone(),
            (None, Some(accessor)) => {
                self.file.floats::<1>(accessor, 1)?.into_iter().map(|[index]| index as u32).collect()
            }
            (None, None) => (0..count as u32).collect(),
        };
        match order.iter().find(|&&index| index as usize >= count) {
            Some(index) => Err(self.fault(&format!("it names vertex {index} of {count}"))),
            None => Ok(order),
        }
    }

    /// Draco gives a list of triangles, whatever the primitive's `mode` says.
    pub fn is_unpacked(&self) -> bool {
        self.unpacked.is_some()
    }

    fn values(&self, accessor: usize, fewest: usize) -> Result<Vec<Vec4>, GltfError> {
        let values: Vec<Vec4> = self.file.floats::<4>(accessor, fewest)?.into_iter().map(Vec4::from).collect();
        if values.len() == self.vertex_count { Ok(values) } else { Err(self.fault("its attributes differ in length")) }
    }
}
