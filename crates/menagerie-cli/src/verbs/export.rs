//! `menagerie export` writes a monster as a `.glb` model, with its skin, sockets and baked clips.

use std::path::PathBuf;

use monster_definition::{Lod, Unknown};
use monster_gltf::exported_name;
use serde_json::json;

use crate::failure::Failure;
use crate::input::open;
use crate::print::Text;
use crate::write::{self, Destination, Force, OwnOutput};

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file
    monster: String,
    /// The model to write; "-" is standard output
    #[arg(short, long, value_name = "FILE.glb")]
    output: PathBuf,
    /// The level of detail: near, mid or far
    #[arg(long, default_value = "near")]
    lod: String,
    /// The boss phase to show; 0 is the monster before any
    #[arg(long, value_name = "N", default_value_t = 0)]
    boss_phase: usize,
    #[command(flatten)]
    force: Force,
}

pub fn run(Options { monster, output, lod, boss_phase, force }: &Options, json: bool) -> Result<Text, Failure> {
    write::require_binary_place(output, "an export", &["glb"])?;
    let level = Lod::ALL.iter().copied().find(|level| level.as_str() == lod);
    let lod = level.ok_or_else(|| Unknown::new("level", lod, Lod::ALL.iter().map(|level| level.as_str())))?;
    let input = open(monster)?;
    let monster = input.loaded.definition.in_phase(*boss_phase)?;
    let import = input.import()?;
    let recognises = |bytes: &[u8]| exported_name(bytes).as_deref() == Some(monster.id.as_str());
    let own_output = OwnOutput { description: format!("an export of {}", monster.id), recognises: &recognises };
    let destination = Destination::claim(output, *force, Some(own_output))?;

    let rig = input.rig_of(&monster, import.as_ref())?;
    let bytes = monster_exchange::export(&monster, &rig, lod, import.as_ref());
    destination.write(&bytes)?;

    let triangles = rig.mesh(lod).triangle_count();
    let joints = rig.skeleton().joints().len();
    let sockets = rig.sockets().len();
    if json {
        let file = output.display().to_string();
        return Ok(Text::json(&json!({
            "file": file,
            "bytes": bytes.len(),
            "triangles": triangles,
            "joints": joints,
            "sockets": sockets,
        })));
    }
    Ok(Text::of(format!(
        "Wrote {} ({} kB): {triangles} triangles, {joints} joints, {sockets} sockets, \
         and a clip for each state and move.",
        write::name_of(output),
        bytes.len().div_ceil(1000)
    )))
}
