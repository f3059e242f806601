//! `menagerie animate` films one track of a monster, as a GIF or an animated WebP.

use std::path::PathBuf;

use menagerie_review::animation::{self, Animation, Format, Shoot, USUAL_FPS, USUAL_WIDTH};
use monster_audit::Rigged;
use monster_definition::contract::encounter::YAW_DEGREES;
use rayon::prelude::*;
use serde_json::json;

use crate::failure::Failure;
use crate::input::open;
use crate::paths::has_ending;
use crate::print::{Text, progress};
use crate::write::{self, Destination, Force, OwnOutput};

/// This many frames are drawn at once, on all cores, before they are encoded.
const FRAMES_AT_ONCE: usize = 32;

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file
    monster: String,
    /// A moveset, attack, action or state, such as hunt, attack.rake or state.defeated
    track: String,
    /// The animation to write, whose name ends in .gif or .webp; "-" sends a GIF to standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The width of the picture
    #[arg(long, value_name = "PIXELS", default_value_t = USUAL_WIDTH, value_parser = clap::value_parser!(u16).range(128..=1024))]
    size: u16,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = USUAL_FPS, value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: u8,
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
    write::require_binary_place(&options.output, "an animation", &["gif", "webp"])?;
    let format = if has_ending(&options.output, "webp") { Format::WebP } else { Format::Gif };
    let input = open(&options.monster)?;
    let monster = input.loaded.definition.in_phase(options.boss_phase)?;
    let import = input.import_with_images()?;
    let recognises = |bytes: &[u8]| animation::is_unedited(input.id(), bytes);
    let own_output = OwnOutput { description: format!("an animation of {}", input.id()), recognises: &recognises };
    let destination = Destination::claim(&options.output, options.force, Some(own_output))?;

    let rigged = Rigged { rig: input.rig_of(&monster, import.as_ref())?.into(), monster };
    let shoot = Shoot { width: options.size.into(), yaw: options.yaw.into() };
    let mut animation = Animation::new(&rigged, &options.track, shoot, options.fps, format)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    let times = animation.times();
    progress::count(times.len(), "frames");
    for batch in times.chunks(FRAMES_AT_ONCE) {
        let frames: Vec<_> = batch.par_iter().map(|&t_ms| animation.film().frame(t_ms)).collect();
        for frame in &frames {
            animation.add(frame);
            progress::advance();
        }
    }
    let track = animation.film().track().to_string();
    let duration_ms = animation.film().duration_ms();
    let [width, height] = animation.film().size();
    let bytes = animation.finish();
    destination.write(&bytes)?;

    if json {
        return Ok(Text::json(&json!({
            "file": options.output.display().to_string(),
            "track": track,
            "frames": times.len(),
            "duration_ms": duration_ms,
            "width": width,
            "height": height,
            "bytes": bytes.len(),
        })));
    }
    let file = write::name_of(&options.output);
    Ok(Text::of(format!("Wrote {} frames of {track}, {duration_ms} ms, to {file}.", times.len())))
}
