//! Loads monsters in rounds, between which JavaScript fetches the files that are wanted.

use menagerie_monsters::{Library, LoadError, Progress};
use wasm_bindgen::prelude::*;

use crate::json;
use crate::monster::Monster;

/// The bundled files. Each has an empty text until it is needed and supplied.
#[wasm_bindgen]
pub struct Bundle(Library);

/// What a round of loading came to: the monster, or else what is wanted.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Round {
    pub monster: Option<Monster>,
    /// The path of a bundled file, for [`Bundle::supply`].
    pub bundled: Option<String>,
    /// The paths of the user's files, for [`Loader::supply`].
    pub files: Vec<String>,
}

#[wasm_bindgen]
pub struct Loader(menagerie_monsters::Loader);

#[wasm_bindgen]
impl Bundle {
    #[wasm_bindgen(constructor)]
    pub fn new(paths: Vec<String>) -> Self {
        Self(Library(paths.into_iter().map(|path| (&*path.leak(), "")).collect::<Vec<_>>().leak()))
    }

    /// A library lasts as long as the program, so each file is leaked once, with a new list.
    pub fn supply(&mut self, path: &str, text: String) {
        if self.lacks(path) {
            let text = &*text.leak();
            let files = self.0.0.iter().map(|&(known, old)| (known, if known == path { text } else { old }));
            self.0 = Library(files.collect::<Vec<_>>().leak());
        }
    }

    pub fn load(&self, id: &str) -> Result<Round, String> {
        self.round(menagerie_monsters::Monster::from_library(id, self.0).map(Progress::Loaded))
    }

    fn lacks(&self, path: &str) -> bool {
        self.0.text(path) == Some("")
    }

    fn round(&self, outcome: Result<Progress, LoadError>) -> Result<Round, String> {
        match outcome {
            Ok(Progress::Loaded(monster)) => Ok(Round { monster: Some(Monster(monster)), ..Round::default() }),
            Ok(Progress::Wants(files)) => Ok(Round { files, ..Round::default() }),
            // A file with no text cannot be parsed, which is how it is found to be needed.
            Err(LoadError { problems, .. }) => match problems.iter().find(|problem| self.lacks(&problem.at.file)) {
                Some(problem) => Ok(Round { bundled: Some(problem.at.file.clone()), ..Round::default() }),
                None => Err(json(&problems)),
            },
        }
    }
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str) -> Self {
        Self(menagerie_monsters::Loader::new(path))
    }

    pub fn supply(&mut self, path: String, bytes: Vec<u8>) {
        self.0.supply(path, Ok(bytes));
    }

    pub fn refuse(&mut self, path: String, cause: String) {
        self.0.supply(path, Err(cause));
    }

    pub fn load(&mut self, bundle: &Bundle) -> Result<Round, String> {
        self.0.set_library(bundle.0);
        bundle.round(self.0.load())
    }
}
