//! Writes a review and, beside it, one picture for each monster.

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use monster_audit::sheet::Picture;
use monster_definition::decode_text;

use super::compared::{Compared, Pictures};
use super::report::{self, Entry};
use crate::failure::Failure;
use crate::print::fit;
use crate::seal::{Seal, Sealed, hash_of};
use crate::write::{Destination, Force, OwnOutput};

/// A picture has the hash of its pixels under this key, by which it is known to be unedited.
const HASH_KEY: &str = "menagerie diff";

/// A review that is to be written.
pub struct ReviewFile<'a> {
    path: &'a Path,
    force: Force,
    seal: Seal,
    /// A pipe or a device has no folder to put pictures in.
    pub pictures: Pictures,
}

impl<'a> ReviewFile<'a> {
    /// Refuses at once a file that may not be replaced. `arguments` say what is compared.
    pub fn claim(path: &'a Path, arguments: &[String], force: Force) -> Result<Self, Failure> {
        let mut file = Self { path, force, seal: Seal::new("diff", arguments, Some(path)), pictures: Pictures::Drawn };
        if file.with_destination(|destination| Ok(destination.is_a_stream()))? {
            file.pictures = Pictures::Skipped;
        }
        Ok(file)
    }

    /// Writes nothing unless every file may be written. It returns the pictures' paths.
    pub fn write(&self, all: &[Compared]) -> Result<Vec<PathBuf>, Failure> {
        let names = self.picture_names(all);
        let entries = all.iter().zip(&names).map(|(compared, name)| Entry { compared, picture: name.as_deref() });
        let text = self.seal.close(report::markdown(&entries.collect::<Vec<_>>(), fit::COMMENT));
        let paths: Vec<PathBuf> = names.iter().flatten().map(|name| self.path.with_file_name(name)).collect();
        let mut destinations = Vec::new();
        for path in &paths {
            let own_output =
                OwnOutput { description: "an unedited picture of a review".to_owned(), recognises: &is_unedited };
            destinations.push(Destination::claim(path, self.force, Some(own_output))?);
        }
        self.with_destination(|review| {
            for (destination, picture) in
                destinations.into_iter().zip(all.iter().filter_map(|compared| compared.picture.as_ref()))
            {
                destination.write(&encode(picture).map_err(io::Error::from).map_err(Failure::file(self.path))?)?;
            }
            review.write(text.as_str().as_bytes())
        })?;
        Ok(paths)
    }

    fn with_destination<T>(&self, then: impl FnOnce(Destination<'_>) -> Result<T, Failure>) -> Result<T, Failure> {
        let recognises = |bytes: &[u8]| {
            decode_text(bytes)
                .is_ok_and(|text| matches!(self.seal.read(&text), Sealed::Unedited { has_same_arguments: true, .. }))
        };
        let own_output = OwnOutput {
            description: "an unedited review of the same folder or files".to_owned(),
            recognises: &recognises,
        };
        then(Destination::claim(self.path, self.force, Some(own_output))?)
    }

    /// Names each picture after the review and the monster, as `review.ghoul.png`. A repeated ID gets a number.
    fn picture_names(&self, all: &[Compared]) -> Vec<Option<String>> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut taken = BTreeSet::new();
        let names = all.iter().map(|Compared { id, picture, .. }| {
            let numbered = (2..).map(|number| format!("{stem}.{id}.{number}.png"));
            let mut candidates = std::iter::once(format!("{stem}.{id}.png")).chain(numbered);
            picture.as_ref().and_then(|_| candidates.find(|name| taken.insert(name.clone())))
        });
        names.collect()
    }
}

fn encode(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(HASH_KEY.to_owned(), hash_of(picture.pixels.as_flattened()))?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

fn is_unedited(file: &[u8]) -> bool {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(file)).read_info() else { return false };
    let notes = &reader.info().uncompressed_latin1_text;
    let Some(hash) = notes.iter().find(|note| note.keyword == HASH_KEY).map(|note| note.text.clone()) else {
        return false;
    };
    let mut pixels = Vec::new();
    while let Ok(Some(row)) = reader.next_row() {
        pixels.extend_from_slice(row.data());
    }
    hash_of(&pixels) == hash
}
