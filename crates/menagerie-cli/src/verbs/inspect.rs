//! `menagerie inspect` describes a model as it stands, in its own units.

use glam::{Affine3A, Vec3};
use monster_definition::Unknown;
use monster_gltf::{GltfError, Import};
use monster_rig::{Clip, JointIndex, Model};
use serde_json::{Map, Value, json};

use crate::disk::Disk;
use crate::failure::Failure;
use crate::model_files::ModelFiles;
use crate::print::Text;

/// A deeper node is indented no further than this, in spaces.
const DEEPEST_INDENT: usize = 24;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb, .gltf, .vrm or .fbx file
    model: String,
    /// Pose it in a clip, given by its index or its name
    #[arg(long, value_name = "INDEX")]
    clip: Option<String>,
    /// The millisecond of the clip
    #[arg(long = "t", value_name = "MS", requires = "clip", default_value_t = 0.0, value_parser = parse_milliseconds)]
    clip_ms: f32,
}

/// A model at rest, or at one moment of a clip.
struct PosedModel {
    import: Import,
    /// Each node's transform in the model's space, by its index in the model.
    worlds: Vec<Affine3A>,
    /// The box around every vertex, or `None` if the model has no mesh.
    bounds: Option<Bounds>,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let mut import = Disk::default().inspect(&options.model)?;
    let playing = match &options.clip {
        Some(given) => Some((find_clip(&import.model, given)?, options.clip_ms)),
        None => None,
    };
    let worlds = import.model.worlds(playing);
    let bounds = Bounds::around(&import.model.points(&worlds));
    if bounds.is_none() {
        import.warnings.push(format!("It cannot be a monster by itself: {}.", GltfError::NoMesh));
    }
    let posed = PosedModel { import, worlds, bounds };
    Ok(if json { Text::json(&posed.to_json()) } else { posed.to_text(&options.model) })
}

fn parse_milliseconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|ms: &f32| ms.is_finite() && *ms >= 0.0).ok_or("it must be 0 or more")
}

/// Finds a clip by its index, or else by its name.
fn find_clip<'a>(model: &'a Model, given: &str) -> Result<&'a Clip, Unknown> {
    let by_index = given.parse().ok().and_then(|index: usize| model.clips.get(index));
    let by_name = model.clips.iter().find(|clip| clip.name == given);
    let choices = model.clips.iter().enumerate().map(|(index, clip)| format!("{index} ({})", clip.name));
    by_index.or(by_name).ok_or_else(|| Unknown::new("clip", given, choices))
}

impl Bounds {
    fn around(points: &[Vec3]) -> Option<Self> {
        let min = points.iter().copied().reduce(Vec3::min)?;
        let max = points.iter().copied().reduce(Vec3::max)?;
        Some(Self { min, max })
    }
}

impl PosedModel {
    fn to_json(&self) -> Value {
        let Import { model, nodes, warnings, credit, recipes, .. } = &self.import;
        let mut positions = Map::new();
        let mut names = Map::new();
        for (index_in_file, &JointIndex(node)) in nodes.iter().enumerate() {
            positions.insert(index_in_file.to_string(), point_as_json(self.worlds[node].translation.into()));
            names.insert(index_in_file.to_string(), model.label(node).into());
        }
        let bounds =
            self.bounds.map(|Bounds { min, max }| json!({ "min": point_as_json(min), "max": point_as_json(max) }));
        let clips = model.clips.iter().enumerate();
        let clips =
            clips.map(|(index, clip)| json!({ "index": index, "name": clip.name, "duration_ms": clip.duration_ms }));
        json!({
            "triangles": model.mesh.triangle_count(),
            "textures": recipes.len(),
            "bounds": bounds,
            "nodes": positions,
            "node_names": names,
            "clips": clips.collect::<Value>(),
            "license": credit.license,
            "provenance": credit.provenance,
            "warnings": warnings,
        })
    }

    fn to_text(&self, path: &str) -> Text {
        let Import { model, nodes, warnings, credit, recipes, .. } = &self.import;
        let triangles = model.mesh.triangle_count();
        let mut text =
            Text::of(format!("{path}: {triangles} triangles, {} textures, {} nodes", recipes.len(), nodes.len()));
        if let Some(Bounds { min, max }) = self.bounds {
            text.line(format!("Bounds: {min:.4} to {max:.4}, in its own units"));
        }
        if let Some(license) = &credit.license {
            text.line(format!("Licence: {license}"));
        }
        if let Some(maker) = &credit.provenance {
            text.line(format!("Made by: {maker}"));
        }
        text.blank();
        text.line(if model.clips.is_empty() { "No clips" } else { "Clips" });
        for (index, clip) in model.clips.iter().enumerate() {
            text.line(format!("{index:>4}  {:>6} ms  {}", clip.duration_ms, clip.name));
        }
        text.blank();
        text.line("Nodes");
        text.append(self.node_tree());
        for warning in warnings {
            text.blank();
            text.line(format!("warning: {warning}"));
        }
        text
    }

    /// Lists the nodes in the model's order, which has parents first. Each is numbered as the file numbers it.
    fn node_tree(&self) -> Text {
        let Import { model, nodes, .. } = &self.import;
        let mut indices_in_file = vec![0; nodes.len()];
        for (index_in_file, &JointIndex(node)) in nodes.iter().enumerate() {
            indices_in_file[node] = index_in_file;
        }
        let mut text = Text::new();
        for (node, index_in_file) in indices_in_file.into_iter().enumerate() {
            let indent = " ".repeat(model.lineage(node).count().min(DEEPEST_INDENT));
            text.line(format!(
                "{index_in_file:>4} {indent}{}  {:.4}",
                model.label(node),
                self.worlds[node].translation
            ));
        }
        text
    }
}

/// Goes through text so that each number has the digits of an `f32`, and no more. Adding zero turns -0 into 0.
fn point_as_json(point: Vec3) -> Value {
    json!(point.to_array().map(|coordinate| (coordinate + 0.0).to_string().parse::<f64>().ok()))
}
