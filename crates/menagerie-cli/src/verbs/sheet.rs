//! `menagerie sheet` draws a monster's fixtures as labelled tiles in one PNG.

use std::io::Cursor;
use std::path::PathBuf;

use monster_audit::sheet::{HEADING, Layout, Picture, Sheet, is_sheet_of, sheet};
use monster_definition::contract::encounter::YAW_DEGREES;
use monster_definition::{MonsterDefinition, Unknown};
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::input::open;
use crate::print::{self, Text};
use crate::write::{self, Destination, Force, OwnOutput};

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file
    monster: String,
    /// The picture to write; "-" is standard output
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Every fixture whose ID starts with one of these, instead of the telling ones; "" gives all
    #[arg(long, value_name = "PREFIX,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The width of one picture
    #[arg(long, value_name = "PIXELS", default_value_t = 256, value_parser = clap::value_parser!(u16).range(128..=1024))]
    tile: u16,
    /// The side to look from: 0 is the front, 90 its left
    #[arg(long, value_name = "DEGREES", default_value_t = YAW_DEGREES as i16, allow_negative_numbers = true)]
    yaw: i16,
    /// The boss phase to show; 0 is the monster before any
    #[arg(long, value_name = "N", default_value_t = 0)]
    boss_phase: usize,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let file = options.output.display().to_string();
    write::require_binary_place(&options.output, "a sheet", &["png"])?;
    let input = open(&options.monster)?;
    let monster = input.loaded.definition.in_phase(options.boss_phase)?;
    let import = input.import_with_images()?;
    let recognises = |bytes: &[u8]| heading_in(bytes).is_some_and(|heading| is_sheet_of(input.id(), &heading));
    let own_output = OwnOutput { description: format!("a sheet of {}", input.id()), recognises: &recognises };
    let destination = Destination::claim(&options.output, options.force, Some(own_output))?;

    check_prefixes(&options.only, &monster)?;
    let rig = input.rig_of(&monster, import.as_ref())?;
    let layout = Layout { only: &options.only, tile: options.tile.into(), yaw: options.yaw.into() };
    let Sheet { picture, fixtures, left_off } = sheet(monster, rig.into(), layout);

    destination.write(&picture.to_png())?;

    if json {
        let Picture { width, height, .. } = picture;
        let facts =
            json!({ "file": file, "width": width, "height": height, "fixtures": fixtures, "left_off": left_off });
        return Ok(Text::json(&facts));
    }
    let file = write::name_of(&options.output);
    if left_off.is_empty() {
        return Ok(Text::of(format!("Wrote {} fixtures to {file}.", fixtures.len())));
    }
    let mut text =
        Text::of(format!("Wrote {} of {} fixtures to {file}.", fixtures.len(), fixtures.len() + left_off.len()));
    text.line("These did not fit. Give a smaller --tile, or draw them on another sheet with --only:");
    text.extend(left_off.iter().map(|id| format!("  {id}")));
    Ok(text)
}

/// Warns of each prefix that matches no fixture. If none of them matches any, that is an error.
fn check_prefixes(prefixes: &[String], monster: &MonsterDefinition) -> Result<(), Unknown> {
    let fixtures = MonsterRuntime::new(monster.clone().into()).fixtures();
    let mut unknowns = Vec::new();
    for prefix in prefixes {
        if !fixtures.iter().any(|fixture| fixture.id.starts_with(prefix)) {
            unknowns.push(Unknown::new("fixture", prefix, fixtures.iter().map(|fixture| &fixture.id)));
        }
    }
    if !unknowns.is_empty() && unknowns.len() == prefixes.len() {
        return Err(unknowns.remove(0));
    }
    for unknown in unknowns {
        print::warning(unknown);
    }
    Ok(())
}

/// Reads the top rows of a PNG, where a sheet names its monster. It gives `None` unless the PNG is as bare as
/// [`Picture::to_png`] writes one. An editor adds a resolution, a colour space, a comment or transparency, and a sheet that was
/// edited is the user's.
fn heading_in(bytes: &[u8]) -> Option<Picture> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let has_colour_space = info.srgb.is_some() || info.icc_profile.is_some() || info.gama_chunk.is_some();
    let has_notes =
        info.pixel_dims.is_some() || !info.uncompressed_latin1_text.is_empty() || !info.utf8_text.is_empty();
    if has_colour_space || has_notes || reader.output_color_type() != (png::ColorType::Rgb, png::BitDepth::Eight) {
        return None;
    }
    let width = info.width as usize;
    let mut pixels = Vec::new();
    for _ in 0..HEADING {
        let (row, _) = reader.next_row().ok()??.data().as_chunks();
        pixels.extend_from_slice(row);
    }
    Some(Picture { width, height: HEADING, pixels }).filter(|picture| picture.pixels.len() == width * HEADING)
}
