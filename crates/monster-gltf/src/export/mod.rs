//! Writes a rig as a `.glb`: its joints and sockets, one skinned mesh, and baked clips.

mod clips;
mod materials;
mod mesh;
mod writer;

pub use clips::Take;
use monster_definition::Lod;
use monster_rig::{JointIndex, MonsterRig, Palette};
use serde_json::{Value, json};
pub use writer::{Target, Writer};

use crate::{Credit, Import, glb};

/// What `asset.generator` starts with. A program that saves the file again writes its own name there.
const GENERATOR: &str = "Menagerie ";

/// The key of a node's `extras` that holds [`Export::definition`]. It is one string, which programs keep as it is.
pub(crate) const DEFINITION_KEY: &str = "menagerie_definition";

/// Where an export keeps a body's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coloring {
    /// Every material is white, and the vertices have the exact colours.
    InVertices,
    /// Each material has its own colour, which the vertices only shade. A program that drops those still shows colour.
    InMaterials,
}

/// Returns the [`name`](Export::name) in a `.glb`, if [`Export::to_glb`] was the last to write it.
pub fn exported_name(bytes: &[u8]) -> Option<String> {
    let (text, _) = glb::split(bytes).ok()?;
    let root: Value = serde_json::from_slice(text).ok()?;
    if !root["asset"]["generator"].as_str()?.starts_with(GENERATOR) {
        return None;
    }
    root["scenes"][0]["name"].as_str().map(str::to_owned)
}

/// All that goes into one `.glb`, which [`to_glb`](Self::to_glb) writes.
pub struct Export<'a> {
    /// The name of the scene and of the mesh.
    pub name: &'a str,
    /// The rig gives the joints, the sockets and the mesh.
    pub rig: &'a MonsterRig,
    /// The one level of detail that is written.
    pub lod: Lod,
    /// The model that the rig was built on, whose images are copied as they came.
    pub import: Option<&'a Import>,
    /// Each take becomes a clip, unless no joint moves in any of them.
    pub takes: &'a [Take<'a>],
    /// The credit is written as `asset.copyright` and `asset.extras.license`.
    pub credit: Credit,
    /// This JSON is put on the first node, where every program that keeps extras finds it.
    pub extras: Value,
    /// The text of a monster file that plays this very export. It is read back as [`Import::definition`].
    pub definition: Option<&'a str>,
    /// The body's materials, by which the file's are named. With none they are numbered.
    pub palette: Option<&'a Palette>,
    /// Where the colours go.
    pub coloring: Coloring,
}

impl Export<'_> {
    /// Returns the file's bytes. Node `i` is the skeleton's joint `i`. A socket is a node named `socket-ID`.
    pub fn to_glb(&self) -> Vec<u8> {
        let mut file = Writer::default();
        for joint in self.rig.skeleton().joints() {
            let node = json!({
                "name": joint.name,
                "translation": joint.rest.translation,
                "rotation": joint.rest.rotation.normalize(),
                "scale": joint.rest.scale,
            });
            file.node(node, joint.parent);
        }
        file.json["nodes"][JointIndex::ROOT.0]["extras"] = self.extras.clone();
        for socket in self.rig.sockets() {
            let name = format!("socket-{}", socket.id);
            let extras = json!({ "socket": socket.id });
            file.node(json!({ "name": name, "translation": socket.offset, "extras": extras }), Some(socket.joint));
        }
        let mut top_nodes = vec![JointIndex::ROOT.0];
        let mesh_node = mesh::write(self, &mut file);
        top_nodes.extend(mesh_node);
        clips::write(self.rig, self.takes, mesh_node, &mut file);
        file.push("scenes", json!({ "name": self.name, "nodes": top_nodes }));
        file.json["scene"] = 0.into();
        let generator = format!("{GENERATOR}{}", env!("CARGO_PKG_VERSION"));
        file.json["asset"] = json!({ "version": "2.0", "generator": generator });
        if let Some(provenance) = &self.credit.provenance {
            file.json["asset"]["copyright"] = json!(provenance);
        }
        if let Some(license) = &self.credit.license {
            file.json["asset"]["extras"] = json!({ "license": license });
        }
        file.finish()
    }
}
