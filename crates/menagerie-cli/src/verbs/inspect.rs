//! `menagerie inspect`: a glTF file as it stands, in its own units.

use monster_definition::Unknown;
use monster_gltf::{GltfError, Import};
use serde_json::{Map, Value, json};

use crate::disk::Disk;
use crate::failure::Failure;
use crate::print::Text;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file
    model: String,
    /// Pose it in a clip, given by its index or its name
    #[arg(long, value_name = "INDEX")]
    clip: Option<String>,
    /// The millisecond of the clip
    #[arg(long, value_name = "MS", requires = "clip", default_value_t = 0.0, value_parser = milliseconds)]
    t: f32,
}

fn milliseconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|ms: &f32| ms.is_finite() && *ms >= 0.0).ok_or("it must be 0 or more")
}

/// With the digits of an `f32`, and no more.
fn numbers(values: [f32; 3]) -> Value {
    json!(values.map(|value| (value + 0.0).to_string().parse::<f64>().ok()))
}

pub fn run(Options { model: path, clip, t }: &Options, json: bool) -> Result<Text, Failure> {
    let Import { model, nodes, mut warnings, credit, recipes, .. } =
        Disk::default().gltf(path, monster_gltf::inspect)?;
    let clip = clip.as_deref().map(|given| {
        let by_index = given.parse().ok().and_then(|index: usize| model.clips.get(index));
        let listed = || model.clips.iter().enumerate().map(|(index, clip)| format!("{index} ({})", clip.name));
        by_index.or(model.clips.iter().find(|it| it.name == given)).ok_or_else(|| Unknown::new("clip", given, listed()))
    });
    let worlds = model.worlds(clip.transpose()?.map(|clip| (clip, *t)));
    let points = model.points(&worlds).into_iter();
    let bounds = points.map(|it| [it, it]).reduce(|[min, max], [it, _]| [min.min(it), max.max(it)]);
    warnings.extend(bounds.is_none().then(|| format!("It cannot be a monster by itself: {}.", GltfError::NoMesh)));
    let clips = model.clips.iter().enumerate();
    let clips = clips.map(|(index, it)| json!({ "index": index, "name": it.name, "duration_ms": it.duration_ms }));
    let by_index = |value: &dyn Fn(usize) -> Value| -> Map<String, Value> {
        nodes.iter().enumerate().map(|(index, node)| (index.to_string(), value(node.0))).collect()
    };
    let facts = json!({
        "triangles": model.mesh.triangle_count(),
        "textures": recipes.len(),
        "bounds": bounds.map(|[min, max]| json!({ "min": numbers(min.into()), "max": numbers(max.into()) })),
        "nodes": by_index(&|node| numbers(worlds[node].translation.into())),
        "node_names": by_index(&|node| model.label(node).into()),
        "clips": clips.collect::<Value>(),
        "license": credit.license,
        "provenance": credit.provenance,
        "warnings": warnings,
    });
    if json {
        return Ok(Text::json(&facts));
    }
    let (triangles, textures) = (model.mesh.triangle_count(), recipes.len());
    let mut text = Text::of(format!("{path}: {triangles} triangles, {textures} textures, {} nodes", nodes.len()));
    text.extend(bounds.map(|[min, max]| format!("Bounds: {min:.4} to {max:.4}, in its own units")));
    text.extend(credit.license.map(|license| format!("Licence: {license}")));
    text.extend(credit.provenance.map(|maker| format!("Made by: {maker}")));
    text.blank();
    text.line(if model.clips.is_empty() { "No clips" } else { "Clips" });
    for (index, clip) in model.clips.iter().enumerate() {
        text.line(format!("{index:>4}  {:>6} ms  {}", clip.duration_ms, clip.name));
    }
    text.blank();
    text.line("Nodes");
    let mut indices = vec![0; nodes.len()];
    nodes.iter().enumerate().for_each(|(index, node)| indices[node.0] = index);
    for (node, index) in indices.into_iter().enumerate() {
        let indent = " ".repeat(model.lineage(node).count().min(24));
        text.line(format!("{index:>4} {indent}{}  {:.4}", model.label(node), worlds[node].translation));
    }
    for warning in &warnings {
        text.blank();
        text.line(format!("warning: {warning}"));
    }
    Ok(text)
}
