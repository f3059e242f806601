//! Declares the parts of a glTF file's JSON that are read. All else is passed over, so an extension or an exporter's
//! slip elsewhere in the file does no harm.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Makes each struct a glTF object: its keys are in camel case, and any of them may be left out.
macro_rules! object {
    ($($item:item)*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $item
    )*};
}

object! {
    pub struct Root {
        pub asset: Value,
        pub extensions: Value,
        pub extensions_required: Vec<String>,
        pub scene: usize,
        pub scenes: Vec<Scene>,
        pub nodes: Vec<Node>,
        pub skins: Vec<Skin>,
        pub meshes: Vec<Mesh>,
        /// Materials, textures, samplers, images and buffers have mostly optional keys, so they are left as JSON.
        pub materials: Vec<Value>,
        pub textures: Vec<Value>,
        pub samplers: Vec<Value>,
        pub images: Vec<Value>,
        pub animations: Vec<Animation>,
        pub accessors: Vec<Accessor>,
        pub buffer_views: Vec<View>,
        pub buffers: Vec<Value>,
    }

    pub struct Scene {
        pub nodes: Vec<usize>,
    }

    pub struct Node {
        pub name: Option<String>,
        pub children: Vec<usize>,
        pub mesh: Option<usize>,
        pub skin: Option<usize>,
        pub matrix: Option<[f32; 16]>,
        pub translation: [f32; 3],
        pub rotation: Option<[f32; 4]>,
        pub scale: Option<[f32; 3]>,
        pub weights: Option<Vec<f32>>,
        pub extensions: NodeExtensions,
        pub extras: Value,
    }

    pub struct NodeExtensions {
        #[serde(rename = "KHR_node_visibility")]
        pub visibility: Visibility,
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        pub instancing: Option<Instancing>,
    }

    pub struct Visibility {
        pub visible: Option<bool>,
    }

    pub struct Instancing {
        pub attributes: BTreeMap<String, usize>,
    }

    pub struct Skin {
        pub joints: Vec<usize>,
        pub inverse_bind_matrices: Option<usize>,
    }

    pub struct Mesh {
        pub primitives: Vec<Primitive>,
        pub weights: Vec<f32>,
        pub extras: Value,
    }

    pub struct Primitive {
        pub attributes: BTreeMap<String, usize>,
        pub indices: Option<usize>,
        pub material: Option<usize>,
        pub mode: Option<usize>,
        pub targets: Vec<BTreeMap<String, usize>>,
        pub extensions: PrimitiveExtensions,
    }

    pub struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        pub draco: Option<Draco>,
    }

    pub struct Draco {
        pub buffer_view: usize,
        /// The ID that each attribute has in the compressed data.
        pub attributes: BTreeMap<String, u32>,
    }

    pub struct Animation {
        pub name: Option<String>,
        pub channels: Vec<Channel>,
        pub samplers: Vec<Sampler>,
    }

    pub struct Channel {
        pub sampler: usize,
        pub target: Target,
    }

    pub struct Target {
        pub node: Option<usize>,
        pub path: String,
        pub extensions: Value,
    }

    pub struct Sampler {
        pub input: usize,
        pub output: usize,
        pub interpolation: String,
    }

    /// This also serves for the `indices` and `values` of a sparse accessor, which have some of the same keys.
    pub struct Accessor {
        pub buffer_view: Option<usize>,
        #[serde(deserialize_with = "whole")]
        pub byte_offset: u64,
        #[serde(deserialize_with = "whole")]
        pub component_type: usize,
        pub normalized: bool,
        #[serde(deserialize_with = "whole")]
        pub count: u64,
        #[serde(rename = "type")]
        pub shape: String,
        pub sparse: Option<Box<Sparse>>,
    }

    pub struct Sparse {
        #[serde(deserialize_with = "whole")]
        pub count: u64,
        pub indices: Accessor,
        pub values: Accessor,
    }

    /// This is a buffer view. It also serves for the object of the meshopt extension, which has the last three keys besides.
    pub struct View {
        pub buffer: usize,
        #[serde(deserialize_with = "whole")]
        pub byte_offset: u64,
        #[serde(deserialize_with = "whole")]
        pub byte_length: u64,
        #[serde(deserialize_with = "whole")]
        pub byte_stride: usize,
        pub extensions: ViewExtensions,
        #[serde(deserialize_with = "whole")]
        pub count: u64,
        pub mode: String,
        pub filter: String,
    }

    pub struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        pub meshopt: Option<Box<View>>,
    }
}

// These are glTF's codes for an accessor's `componentType`.
pub const BYTE: usize = 5120;
pub const UNSIGNED_BYTE: usize = 5121;
pub const SHORT: usize = 5122;
pub const UNSIGNED_SHORT: usize = 5123;
pub const UNSIGNED_INT: usize = 5125;
pub const FLOAT: usize = 5126;

// These are glTF's codes for a sampler's filter and wrap modes.
pub const NEAREST: u64 = 9728;
pub const CLAMP_TO_EDGE: u64 = 33_071;
pub const MIRRORED_REPEAT: u64 = 33_648;

/// Reads a count or an offset. JSON has one kind of number, so `24.0` is as good as `24`.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let is_whole = number >= 0.0 && number.fract() == 0.0;
    let converted = T::try_from(number as u64).ok().filter(|_| is_whole);
    converted.ok_or_else(|| D::Error::custom(format!("{number} is not a count or an offset")))
}

/// Reads an index into one of the file's lists.
pub fn index(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| usize::try_from(index).unwrap_or(usize::MAX))
}

/// Reads a number, and keeps it within a million either way, so that no product of a few of them overflows.
pub fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number.clamp(-1e6, 1e6) as f32)
}

pub fn numbers<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|index| number(&value[index], default))
}
