//! `menagerie pack` puts zones or rosters, with the monsters and models beside them, in a zip file or a static site.

use std::path::{Path, PathBuf};

use menagerie_pack::{Archive, Gathered, gather};
use serde_json::json;

use crate::disk::Disk;
use crate::failure::Failure;
use crate::links::BaseUrl;
use crate::print::Text;
use crate::server::Site;
use crate::write::{Destination, Force, NewFolder, OwnOutput, name_of, require_binary_place};

/// The name of the pack in a static site.
const IN_A_SITE: &str = "pack.zip";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("made").required(true).multiple(true))]
pub struct Options {
    /// Zones from the top down, and any roster of Delve or Gambit
    #[arg(required = true, value_name = "ZONE")]
    files: Vec<PathBuf>,
    /// Write the pack to this zip file
    #[arg(short, long, value_name = "FILE", group = "made")]
    output: Option<PathBuf>,
    /// Write a static site that opens on the pack, to this new or empty folder
    #[arg(long, value_name = "DIR", group = "made")]
    publish: Option<PathBuf>,
    /// Print a link that carries the pack, if it is small enough
    #[arg(long, group = "made")]
    link: bool,
    /// The built site to copy; by default site/ or dist/ beside this program, or dist/ here
    #[arg(long, value_name = "DIR", requires = "publish")]
    site: Option<PathBuf>,
    #[command(flatten)]
    base_url: BaseUrl,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    if let Some(path) = &options.output {
        require_binary_place(path, "a pack", &["zip"])?;
    }
    let site = options
        .publish
        .as_deref()
        .map(|folder| Ok::<_, Failure>((Site::find(options.site.as_deref())?, NewFolder::claim(folder)?)));
    let site = site.transpose()?;
    // Absolute paths keep files of different folders apart.
    let paths = options
        .files
        .iter()
        .map(|file| Ok(std::path::absolute(file).map_err(Failure::file(file))?.to_string_lossy().replace('\\', "/")));
    let Gathered { contents, archive, zip } = gather(&paths.collect::<Result<Vec<_>, Failure>>()?, &Disk::default())?;
    let game = &contents.game_files[0].game;
    let link = options.link.then(|| options.base_url.pack_link(game, &zip)).transpose()?;

    let mut text = Text::new();
    if let Some(path) = &options.output {
        let recognises = |bytes: &[u8]| is_earlier_version(bytes, &archive);
        let own_output =
            OwnOutput { description: format!("an earlier pack of {}", contents.id), recognises: &recognises };
        let destination = Destination::claim(path, options.force, Some(own_output))?;
        if destination.is_a_stream() {
            destination.write(&zip)?;
            return Ok(text);
        }
        destination.write(&zip)?;
        text.line(format!("Wrote {}: {}.", name_of(path), archive.0.keys().cloned().collect::<Vec<_>>().join(", ")));
        text.line("Play it with `menagerie play`, or drop it on the page.");
    }
    if let Some((site, folder)) = site {
        publish(&site, &folder, game, &zip)?;
        text.line(format!(
            "Wrote {}. Put that folder on any static host, and its page opens on the pack.",
            folder.path().display()
        ));
    }
    if let Some(link) = &link {
        text.line(link);
    }
    if json {
        let files: Vec<&String> = archive.0.keys().collect();
        let [file, site] = [&options.output, &options.publish].map(|path| path.as_deref().map(Path::to_string_lossy));
        return Ok(Text::json(
            &json!({ "id": contents.id, "game": game, "files": files, "bytes": zip.len(), "file": file, "site": site, "url": link }),
        ));
    }
    Ok(text)
}

/// A pack may be the only copy of a zone that the editor has made, so only one of the same ID and files is replaced.
fn is_earlier_version(bytes: &[u8], new: &Archive) -> bool {
    let manifest = |archive: &Archive| archive.0.get("pack.json").cloned();
    Archive::unzip("", bytes)
        .is_ok_and(|old| manifest(&old) == manifest(new) && old.0.keys().all(|path| new.0.contains_key(path)))
}

fn publish(site: &Site, folder: &NewFolder<'_>, game: &str, zip: &[u8]) -> Result<(), Failure> {
    let opener = format!(
        "<script>if (!location.search && !location.hash) history.replaceState(null, \"\", \"?play={game}&src={IN_A_SITE}\");</script></head>"
    );
    for (name, mut bytes) in site.files()? {
        if name == Path::new("index.html") {
            bytes = String::from_utf8_lossy(&bytes).replacen("</head>", &opener, 1).into_bytes();
        }
        folder.write(&name, &bytes)?;
    }
    folder.write(Path::new(IN_A_SITE), zip)
}
