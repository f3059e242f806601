//! Collects the JSON and the binary data of a `.glb` as it is written.

use monster_rig::JointIndex;
use serde_json::{Value, json};

use crate::glb;
use crate::schema::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};

/// What a buffer view is for, by glTF's own codes.
#[derive(Clone, Copy)]
pub enum Target {
    /// The attributes of vertices.
    Vertices = 34_962,
    /// The indices of triangles.
    Indices = 34_963,
}

/// A `.glb` while it is being written. Each method that adds an entry returns its index in its list.
#[derive(Default)]
pub struct Writer {
    /// The file's JSON so far.
    pub json: Value,
    binary: Vec<u8>,
}

/// Adds to a list, which need not be there yet. Returns the new item's index.
pub fn push(list: &mut Value, item: Value) -> usize {
    let mut items = if let Value::Array(items) = list.take() { items } else { Vec::new() };
    items.push(item);
    let index = items.len() - 1;
    *list = items.into();
    index
}

impl Writer {
    /// Adds an item to a top-level list, such as `meshes`.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        push(&mut self.json[list], item)
    }

    /// Returns the bytes of binary data so far.
    pub fn binary_length(&self) -> usize {
        self.binary.len()
    }

    /// Adds a node, under the one with the index `parent`.
    pub fn node(&mut self, node: Value, parent: Option<JointIndex>) -> usize {
        let index = self.push("nodes", node);
        if let Some(parent) = parent {
            push(&mut self.json["nodes"][parent.0]["children"], index.into());
        }
        index
    }

    /// Adds a buffer view that holds these bytes.
    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor of `count` elements that each have `width` components.
    fn accessor(
        &mut self,
        bytes: &[u8],
        component_type: usize,
        count: usize,
        width: usize,
        target: Option<Target>,
    ) -> usize {
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4");
        let view = self.view(bytes, target);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component_type, "count": count, "type": shape }),
        )
    }

    /// Adds an accessor of the four joints of each vertex.
    pub fn joints(&mut self, joints: &[[u16; 4]]) -> usize {
        self.accessor(bytemuck::cast_slice(joints), UNSIGNED_SHORT, joints.len(), 4, Some(Target::Vertices))
    }

    /// Adds an accessor of indices.
    pub fn indices(&mut self, indices: &[u32]) -> usize {
        self.accessor(bytemuck::cast_slice(indices), UNSIGNED_INT, indices.len(), 1, Some(Target::Indices))
    }

    /// Adds an accessor whose elements each take `width` of the values.
    pub fn floats(&mut self, values: &[f32], width: usize, target: Option<Target>) -> usize {
        self.accessor(bytemuck::cast_slice(values), FLOAT, values.len() / width, width, target)
    }

    /// Adds an accessor with the `min` and `max` that positions and key times must have.
    pub fn floats_with_bounds(&mut self, values: &[f32], width: usize, target: Option<Target>) -> usize {
        let accessor = self.floats(values, width, target);
        let along = |axis: usize| values.iter().skip(axis).step_by(width).copied();
        let entry = &mut self.json["accessors"][accessor];
        entry["min"] = (0..width).map(|axis| along(axis).reduce(f32::min)).collect();
        entry["max"] = (0..width).map(|axis| along(axis).reduce(f32::max)).collect();
        accessor
    }

    /// Returns the bytes of the file.
    pub fn finish(mut self) -> Vec<u8> {
        if !self.binary.is_empty() {
            self.push("buffers", json!({ "byteLength": self.binary.len() }));
        }
        glb::join(self.json.to_string().as_bytes(), &self.binary)
    }
}
