//! WGSL to GLSL ES 3.00, as Rust source for the `Stage` table of `gl_backend/programs.rs`.

use std::error::Error;

use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{EntryPoint, GlobalVariable, Handle, Module};

pub fn table(sources: &[&str]) -> Result<String, Box<dyn Error>> {
    let mut stages = Vec::new();
    for source in sources {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
        for entry in &module.entry_points {
            stages.push(stage(&module, entry, &mut validator)?);
        }
    }
    Ok(format!("&[{}]", stages.join(",\n")))
}

fn stage(whole: &Module, entry: &EntryPoint, validator: &mut Validator) -> Result<String, Box<dyn Error>> {
    let mut module = Module { entry_points: vec![entry.clone()], ..whole.clone() };
    compact(&mut module, KeepUnused::No);
    let info = validator.validate(&module)?;
    let options = Options {
        version: Version::Embedded { version: 300, is_webgl: true },
        // Gives WebGPU's depth range and row order, which leaves the frame upside down until it is shown.
        writer_flags: WriterFlags::ADJUST_COORDINATE_SPACE,
        ..Options::default()
    };
    let pipeline = PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut source = String::new();
    let reflection = Writer::new(&mut source, &module, &info, &options, &pipeline, Default::default())?.write()?;
    let source = source.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");

    let group = |global: Handle<GlobalVariable>| module.global_variables[global].binding.as_ref().map(|it| it.group);
    let mut blocks: Vec<_> = reflection.uniforms.iter().filter_map(|(&it, name)| Some((name, group(it)?))).collect();
    let mut samplers: Vec<_> =
        reflection.texture_mapping.iter().filter_map(|(name, it)| Some((name, group(it.texture)?))).collect();
    blocks.sort();
    samplers.sort();
    Ok(format!("Stage {{ entry: {:?}, source: {source:?}, blocks: &{blocks:?}, samplers: &{samplers:?} }}", entry.name))
}
