//! Reads the monster that a link names, and fetches each file that it turns out to need.

use std::cell::OnceCell;

use menagerie_worker::{Files, LIBRARY};
use monster_definition::{Library, Source, load, pack};
use percent_encoding::percent_decode_str;

use super::{OpenError, Reading};
use crate::Services;
use crate::link::Origin;

/// The most files that one `src=` may pull in.
const MOST_FILES: usize = 160;

impl Reading {
    /// Reads the monster of a link. A file at a URL is fetched each time, since it may have been saved again.
    pub async fn of_origin(origin: &Origin, services: &Services) -> Result<Self, OpenError> {
        match origin {
            Origin::Bundled(id) => Self::bundled(id),
            Origin::Packed(packed) => Self::packed(packed),
            Origin::Url(url) => Fetched::of(url, services).await?.monster(services).await,
            Origin::Edited { url, packed } => match Self::packed(packed) {
                // The text needs nothing from the URL.
                Ok(mut reading) => {
                    reading.notices.push("The link's def is shown instead of its src.".to_owned());
                    Ok(reading)
                }
                // The text may need a model or another file from there.
                Err(_) => {
                    let text = String::from_utf8_lossy(&pack::unpack(packed)?).into_owned();
                    Fetched::of(url, services).await?.monster(services).await?.edited(&text)
                }
            },
            Origin::Local(name) => Err(OpenError::NotCarried(name.clone())),
        }
    }
}

/// The file at an address, before anything that it needs has been fetched.
pub(crate) struct Fetched {
    /// The address without its query, and the part of it up to the last slash.
    pub path: String,
    folder: String,
    pub files: Files,
}

impl Fetched {
    pub async fn of(url: &str, services: &Services) -> Result<Self, OpenError> {
        let address = url.split(['?', '#']).next().unwrap_or(url);
        let (folder, name) = address.split_at(address.rfind('/').map_or(0, |slash| slash + 1));
        let path = format!("{folder}{}", name_on_disk(name));
        let mut files = Files::default();
        files.insert(path.clone(), services.fetch(url).await?);
        // A `data:` URL has no folder, and any piece of it would be answered.
        files.can_fetch_more = !url.starts_with("data:");
        Ok(Self { path, folder: folder.to_owned(), files })
    }

    /// Reads it as a definition or a model, with all the files that it needs.
    ///
    /// The loader cannot wait for the network, so it is tried again after each file that it lacked has been fetched.
    pub async fn monster(self, services: &Services) -> Result<Reading, OpenError> {
        let Self { path, folder, mut files } = self;
        loop {
            let has_room = files.count_at_hand() < MOST_FILES;
            files.can_fetch_more &= has_room;
            let neighbour = untried_neighbour(&path, &files).filter(|_| files.can_fetch_more);
            let wanted = match neighbour {
                Some(neighbour) => neighbour,
                None => {
                    let reading = Reading::file(&path, &files, services).await;
                    match reading.as_ref().err().and_then(OpenError::wanted) {
                        Some(wanted) if has_room && !files.has_tried(wanted) => wanted.to_owned(),
                        _ => return reading,
                    }
                }
            };
            let name = wanted.strip_prefix(&folder).unwrap_or(&wanted);
            let escaped = name.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
            let mut bytes = services.fetch(&format!("{folder}{escaped}")).await?;
            // A definition may give a name that is escaped already.
            if bytes.is_err() && escaped != name {
                bytes = services.fetch(&wanted).await?.or(bytes);
            }
            files.insert(wanted, bytes);
        }
    }
}

/// Undoes the escapes in a model's name. That name goes into its definition, which must find it on a disk too.
fn name_on_disk(name: &str) -> String {
    match percent_decode_str(name).decode_utf8() {
        Ok(plain) if monster_gltf::is_model(&plain, &[]) && !plain.contains(['/', '\\']) => plain.into_owned(),
        _ => name.to_owned(),
    }
}

/// Gives the first neighbour that the definition at `path` would look for, and that nobody has yet tried to fetch.
///
/// A neighbour is a file beside the definition. It is used in place of a bundled file of the same name.
fn untried_neighbour(path: &str, files: &Files) -> Option<String> {
    let bytes = files.read(path).ok().filter(|bytes| !monster_gltf::is_model(path, bytes))?;
    let search = NeighbourSearch { files, untried: OnceCell::new() };
    // Its faults are reported when it is loaded with every neighbour known.
    let _ = load(path, &bytes, &search);
    search.untried.into_inner()
}

/// Notes the first file that the loader looks for and that has not been tried.
struct NeighbourSearch<'a> {
    files: &'a Files,
    untried: OnceCell<String>,
}

impl Source for NeighbourSearch<'_> {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.read(path)
    }

    fn has(&self, path: &str) -> bool {
        if !self.files.has_tried(path) {
            self.untried.get_or_init(|| path.to_owned());
        }
        self.files.has(path)
    }
}
