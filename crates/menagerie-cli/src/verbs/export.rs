//! `menagerie export` writes a monster as a `.glb` model, with its skin, sockets and baked clips.

use std::path::{Path, PathBuf};

use monster_definition::{Lod, Unknown};
use monster_exchange::{Contents, Engine, ExportOptions, export_with};
use monster_gltf::exported_name;
use serde::Serialize;

use crate::failure::Failure;
use crate::input::open;
use crate::paths::DASH;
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
    /// The boss phase to show; 0 is the monster before any. "all" also writes FILE.phase-1.glb and so on
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_phases)]
    boss_phase: Phases,
    /// Name the clips that repeat, and colour the materials, as this engine needs
    #[arg(long = "for", value_name = "ENGINE", value_parser = ["godot"])]
    engine: Option<String>,
    /// Make a smaller file, without the clips of movesets or the definition with which it is imported again
    #[arg(long)]
    lean: bool,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy)]
enum Phases {
    One(usize),
    All,
}

/// What has gone into one file.
#[derive(Serialize)]
struct Written {
    file: String,
    bytes: usize,
    triangles: usize,
    joints: usize,
    sockets: usize,
    /// The files of the later boss phases.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    phases: Vec<Self>,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let Options { output, lod, .. } = options;
    write::require_binary_place(output, "an export", &["glb"])?;
    let level = Lod::ALL.iter().copied().find(|level| level.as_str() == lod);
    let lod = level.ok_or_else(|| Unknown::new("level", lod, Lod::ALL.iter().map(|level| level.as_str())))?;
    let input = open(&options.monster)?;
    let definition = &input.loaded.definition;
    let mut forms = Vec::new();
    match options.boss_phase {
        Phases::One(phase) => forms.push((output.clone(), definition.in_phase(phase)?)),
        Phases::All if output == Path::new(DASH) => {
            return Err(Failure::Usage(
                "--boss-phase all writes a file for each phase, so -o must name a file".to_owned(),
            ));
        }
        Phases::All => {
            for phase in 0..=definition.phases.len() {
                let path =
                    if phase == 0 { output.clone() } else { output.with_extension(format!("phase-{phase}.glb")) };
                forms.push((path, definition.in_phase(phase)?));
            }
        }
    }
    let import = input.import()?;
    let recognises = |bytes: &[u8]| exported_name(bytes).as_deref() == Some(definition.id.as_str());
    let own_output = || OwnOutput { description: format!("an export of {}", definition.id), recognises: &recognises };
    let destinations = forms.iter().map(|(path, _)| Destination::claim(path, options.force, Some(own_output())));
    let destinations = destinations.collect::<Result<Vec<_>, _>>()?;
    let export_options = ExportOptions {
        engine: if options.engine.is_some() { Engine::Godot } else { Engine::Any },
        contents: if options.lean { Contents::Lean } else { Contents::Whole },
    };

    let mut text = Text::new();
    let mut files = Vec::new();
    for ((path, monster), destination) in forms.iter().zip(destinations) {
        let rig = input.rig_of(monster, import.as_ref())?;
        let bytes = export_with(monster, &rig, lod, import.as_ref(), export_options);
        destination.write(&bytes)?;
        let triangles = rig.mesh(lod).triangle_count();
        let joints = rig.skeleton().joints().len();
        let sockets = rig.sockets().len();
        text.line(format!(
            "Wrote {} ({} kB): {triangles} triangles, {joints} joints, {sockets} sockets, and a clip for each {}.",
            write::name_of(path),
            bytes.len().div_ceil(1000),
            if options.lean { "state and move" } else { "state, move and moveset" },
        ));
        let file = path.display().to_string();
        files.push(Written { file, bytes: bytes.len(), triangles, joints, sockets, phases: Vec::new() });
    }
    if json {
        let first = files.remove(0);
        return Ok(Text::json(&serde_json::json!(Written { phases: files, ..first })));
    }
    if forms.len() <= definition.phases.len() {
        text.line(format!("It has {} forms; --boss-phase all writes a file for each.", definition.phases.len() + 1));
    }
    Ok(text)
}

fn parse_phases(text: &str) -> Result<Phases, &'static str> {
    if text == "all" {
        Ok(Phases::All)
    } else {
        text.parse().map(Phases::One).map_err(|_| "it must be a whole number, or all")
    }
}
