//! The job of opening a pack, or a zone or a roster with the files that lie beside it.

use std::cell::RefCell;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use menagerie_pack::{Archive, Contents, game_of, is_zip};
use monster_definition::{Library, Source};
use serde::{Deserialize, Serialize};

use crate::{Caller, Files, Job, LIBRARY};

#[derive(Serialize, Deserialize)]
pub struct OpenPack {
    /// The path of the zip, or of one of the zones or rosters.
    pub path: String,
    pub files: Files,
}

#[derive(Serialize, Deserialize)]
pub struct OpenedPack {
    pub contents: Contents,
    pub files: Files,
    /// A style sheet that shows each of its portraits in the place of the usual one.
    pub portrait_styles: String,
}

#[derive(Serialize, Deserialize)]
pub enum PackFault {
    /// The caller should fetch these files, and ask again.
    Wanted(Vec<String>),
    /// It holds the whole message, which names the file.
    Refused(String),
}

/// Says whether a file is a pack, a zone or a roster.
pub fn is_playable(bytes: &[u8]) -> bool {
    is_zip(bytes) || game_of(bytes).is_some()
}

/// Notes each file that is looked for, and that nobody has tried to fetch.
struct Search<'a> {
    files: &'a Files,
    untried: RefCell<Vec<String>>,
}

impl Job for OpenPack {
    const NAME: &'static str = "open-pack";
    type Answer = Result<OpenedPack, PackFault>;

    async fn run(self, _: &dyn Caller) -> Self::Answer {
        let refused = |error: menagerie_pack::PackError| PackFault::Refused(error.to_string());
        let bytes = self.files.read(&self.path).unwrap_or_default();
        let archive = if is_zip(&bytes) {
            Archive::unzip(&self.path, &bytes).map_err(refused)?
        } else if self.files.can_fetch_more {
            let search = Search { files: &self.files, untried: RefCell::default() };
            let contents = Contents::of(&self.path, std::slice::from_ref(&self.path), &search).map_err(refused)?;
            let untried = search.untried.into_inner();
            if !untried.is_empty() {
                return Err(PackFault::Wanted(untried));
            }
            return Ok(OpenedPack { contents, files: self.files, portrait_styles: String::new() });
        } else {
            Archive(self.files.paths().filter_map(|path| Some((path.clone(), self.files.read(path).ok()?))).collect())
        };
        let contents = archive.contents(&self.path, &archive).map_err(refused)?;
        let portrait_styles = contents.monsters.iter().filter_map(|path| portrait_style(path, &archive)).collect();
        let files = archive.0.into_iter().map(|(path, bytes)| (path, Ok(bytes))).collect();
        Ok(OpenedPack { contents, files, portrait_styles })
    }
}

/// A monster's file is named after its ID, so that and Base64 are all that the rule takes from the pack.
fn portrait_style(monster: &str, archive: &Archive) -> Option<String> {
    let (id, _) = Files::name_of(monster).split_once('.')?;
    let png = STANDARD.encode(archive.portrait(id)?);
    Some(format!(
        ".portrait:is([src='portraits/{id}.webp'], [data-monster='{id}']) {{ content: url('data:image/png;base64,{png}'); }}\n"
    ))
}

impl Source for Search<'_> {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.read(path)
    }

    fn has(&self, path: &str) -> bool {
        if !self.files.has_tried(path) && !self.untried.borrow().iter().any(|known| known == path) {
            self.untried.borrow_mut().push(path.to_owned());
        }
        self.files.has(path)
    }
}
