//! `menagerie export`.

use std::path::PathBuf;

use monster_definition::{Lod, Unknown, readable_json};
use serde_json::json;

use crate::failure::Failure;
use crate::input::{Disk, open};
use crate::table::printable;

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file
    monster: String,
    #[arg(short, long, value_name = "FILE.glb")]
    output: PathBuf,
    /// The level of detail: near, mid or far
    #[arg(long, default_value = "near")]
    lod: String,
    #[arg(long, value_name = "N", default_value_t = 0)]
    boss_phase: usize,
    /// Replace the file even if it is not an earlier export
    #[arg(long)]
    force: bool,
}

/// Whether a file says that this program wrote it.
fn is_an_export(file: &str) -> bool {
    let bytes = Disk::default().bytes(file, monster_gltf::limits::FILE_BYTES).unwrap_or_default();
    String::from_utf8_lossy(&bytes).contains(r#""generator":"Menagerie "#)
}

pub fn run(Options { monster, output, lod, boss_phase, force }: &Options, json: bool) -> Result<String, Failure> {
    let file = output.display().to_string();
    if !output.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb")) {
        return Err(Failure::Usage(format!("{file}: an export's name must end in .glb")));
    }
    let level = Lod::ALL.iter().copied().find(|it| it.as_str() == lod);
    let lod = level.ok_or_else(|| Unknown::new("level", lod, Lod::ALL.iter().map(|it| it.as_str())))?;
    let input = open(monster)?;
    let own_model = input.model_path().and_then(|path| std::fs::canonicalize(path).ok());
    if own_model.is_some() && own_model == output.canonicalize().ok() {
        return Err(Failure::Usage(format!("{file} is the monster's own model; export it under another name")));
    }
    if !force && output.metadata().is_ok_and(|it| it.len() > 0) && !is_an_export(&file) {
        return Err(Failure::Usage(format!(
            "{file} is there already, and is not an export; pass --force to replace it"
        )));
    }
    let (monster, import) = (input.loaded.definition.in_phase(*boss_phase)?, input.import()?);
    let rig = input.rig_on(&monster, import.as_ref())?;
    let bytes = monster_exchange::export(&monster, &rig, lod, import.as_ref());
    std::fs::write(output, &bytes).map_err(Failure::file(output))?;
    let (triangles, joints, sockets) =
        (rig.mesh(lod).triangle_count(), rig.skeleton().joints().len(), rig.sockets().len());
    Ok(match json {
        true => readable_json(
            &json!({ "file": file, "bytes": bytes.len(), "triangles": triangles, "joints": joints, "sockets": sockets }),
        ),
        false => printable(&format!(
            "Wrote {file} ({} kB): {triangles} triangles, {joints} joints, {sockets} sockets, and a clip for each state and move.\n",
            bytes.len().div_ceil(1000)
        )),
    })
}
