//! `menagerie sheet`.

use std::path::Path;

use monster_audit::sheet::{Layout, Picture, sheet};
use monster_definition::{Unknown, readable_json};
use monster_gltf::Import;
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::table::printable;

pub fn run(input: &Input, output: &Path, layout: Layout<'_>, boss_phase: usize, json: bool) -> Result<String, Failure> {
    if !output.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
        return Err(Failure::Usage(format!("{}: a sheet's name must end in .png", output.display())));
    }
    let monster = input.loaded.definition.in_phase(boss_phase)?;
    let mut import = input.import()?;
    let path = input.model_path().unwrap_or_default();
    import.iter_mut().try_for_each(Import::decode_images).map_err(|error| Failure::Model { path, error })?;
    let sheet = sheet(monster.clone(), input.rig_on(&monster, import.as_ref())?.into(), layout);
    if sheet.fixtures.is_empty() {
        let all = MonsterRuntime::new(monster.into()).fixtures();
        return Err(Unknown::new("fixture", &layout.only.join(","), all.iter().map(|it| &it.id)).into());
    }
    encode(&sheet.picture)
        .map_err(std::io::Error::from)
        .and_then(|bytes| std::fs::write(output, bytes))
        .map_err(Failure::file(output))?;
    let (file, Picture { width, height, .. }) = (output.display().to_string(), sheet.picture);
    Ok(match json {
        true => readable_json(&json!({ "file": file, "width": width, "height": height, "fixtures": sheet.fixtures })),
        false => printable(&format!("Wrote {} fixtures to {file}.\n", sheet.fixtures.len())),
    })
}

fn encode(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
