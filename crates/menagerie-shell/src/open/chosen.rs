//! Reads the files and folders that the user has dropped or chosen, and finds the one to open among them.

use futures::FutureExt;
use menagerie_worker::Files;
use monster_definition::limits::CLIP_SOURCES;
use monster_definition::{Source, decode_text};

use super::{OpenError, Reading};
use crate::Services;
use crate::platform::Later;

/// The most entries of a folder that are looked at, with those of the folders in it.
pub const MOST_ENTRIES: usize = 2000;
/// The most that several files may come to together. A single file has no limit here.
const MOST_BYTES: u64 = 256 << 20;
/// If the first model of a folder does not open, this many others are tried. Each of a character's clips may be a file.
const MOST_OTHER_MODELS: usize = CLIP_SOURCES;
/// The endings of what a monster or a model can use. The rest of a folder is left unread.
const USEFUL_ENDINGS: [&str; 13] =
    [".json", ".jsonc", ".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".ktx2", ".bin", ".png", ".jpg", ".jpeg", ".webp"];
/// The endings of what an artist may open by mistake.
const MISTAKEN_ENDINGS: [&str; 10] =
    [".bin", ".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".obj", ".blend", ".dae", ".zip"];

/// A file that the user has dropped or chosen, which has not been read yet.
pub struct ChosenFile {
    /// Its name, after its folders if a folder was chosen.
    pub path: String,
    /// Its length in bytes.
    pub size: u64,
    /// Nothing is read until this is awaited.
    pub bytes: Later<Result<Vec<u8>, String>>,
}

/// The files, once any folders have been walked.
pub type Chosen = Later<Result<Vec<ChosenFile>, OpenError>>;

/// Wraps files that need no walking.
pub fn chosen(files: Vec<ChosenFile>) -> Chosen {
    async { Ok(files) }.boxed_local()
}

/// Gives the error for a folder with too much in it. `path` is that of anything in the folder.
pub fn too_many_files(path: &str) -> OpenError {
    OpenError::file(top_folder(path), format!("it holds over {MOST_ENTRIES} files; drop the model's own folder"))
}

pub async fn read_chosen(chosen: Chosen) -> Result<Files, OpenError> {
    let mut files = Files::default();
    for ChosenFile { path, bytes, .. } in worth_reading(chosen.await?)? {
        files.insert(path, bytes.await);
    }
    Ok(files)
}

impl Reading {
    /// Opens the main one of several files: the definition that no other names, or else the model.
    pub async fn among(files: &Files, services: &Services) -> Result<Self, OpenError> {
        let mut models: Vec<&String> = files.paths().filter(|path| monster_gltf::is_model(path, &[])).collect();
        // A download often has each model as FBX too, which the page cannot read. Of the others, the one that is least deep in
        // folders comes first, and then the one with the shortest name.
        models.sort_by_key(|path| (monster_gltf::is_fbx(path, &[]), path.matches('/').count(), path.len()));
        if let Some(reading) = main_definition(files, !models.is_empty(), services).await {
            return reading;
        }
        let Some((first, others)) = models.split_first() else {
            let path = files.paths().next().map_or("", String::as_str);
            let cause = "it is neither a monster file nor a glTF model. Export a model as glTF 2, and open a side file together with its model";
            let reading = Self::file(path, files, services).await;
            return reading
                .map_err(|error| if ends_in(path, &MISTAKEN_ENDINGS) { OpenError::file(path, cause) } else { error });
        };
        // A download often holds one model in several forms, and any that opens will do.
        let mut opened = Self::file(first, files, services).await;
        for other in others.iter().take(MOST_OTHER_MODELS) {
            if opened.is_err() {
                opened = Self::file(other, files, services).await.or(opened);
            }
        }
        let mut reading = opened?;
        let count = models.len() - reading.import.as_ref().map_or(0, |import| import.clip_files.len());
        if count > 1 {
            let path = &reading.path;
            let notice = format!(
                "There are {count} models here, and this is {path}. For another, open it with its own side files."
            );
            reading.notices.push(notice);
        }
        Ok(reading)
    }
}

/// Gives the reading of the definition that no other names, if there is one.
async fn main_definition(files: &Files, has_models: bool, services: &Services) -> Option<Result<Reading, OpenError>> {
    // Models come with JSON of their own, such as a list of credits.
    let looks_like_definition = |path: &str| {
        let bytes = files.read(path).unwrap_or_default();
        let text = decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        text.contains("format") || text.contains("extends")
    };
    let mut readings = Vec::new();
    for path in files.paths().filter(|path| ends_in(path, &[".json", ".jsonc"]) && !path.ends_with(".schema.json")) {
        if !has_models || looks_like_definition(path) {
            readings.push(Reading::file(path, files, services).await);
        }
    }
    // A file for `body.include` is no monster by itself, and its error is no fault.
    let named: Vec<&String> = readings.iter().flatten().flat_map(|reading| reading.also_read.paths()).collect();
    let is_named = |path: &str| named.iter().any(|other| Files::name_of(other) == Files::name_of(path));
    let main = readings.iter().position(|reading| match reading {
        Ok(reading) => !is_named(&reading.path),
        Err(OpenError::Definition(error)) => !is_named(&error.problems[0].at.file),
        Err(_) => true,
    })?;
    Some(readings.swap_remove(main))
}

/// Leaves out what a folder holds that no monster can use, and refuses more than can be held in memory.
fn worth_reading(mut files: Vec<ChosenFile>) -> Result<Vec<ChosenFile>, OpenError> {
    let first = files.first().map_or("the folder", |file| &file.path).to_owned();
    if files.len() > MOST_ENTRIES {
        return Err(too_many_files(&first));
    }
    // Only what came in a folder is filtered. A file that was chosen by itself is read whatever its name is.
    let is_hidden = |path: &str| path.split('/').skip(1).any(|step| step.starts_with('.'));
    files.retain(|ChosenFile { path, .. }| !path.contains('/') || (ends_in(path, &USEFUL_ENDINGS) && !is_hidden(path)));
    if files.is_empty() {
        return Err(OpenError::file(top_folder(&first), "it holds no .glb, .gltf, .vrm or .json file"));
    }
    if files.len() > 1 && files.iter().map(|file| file.size).sum::<u64>() > MOST_BYTES {
        let cause = format!("they come to over {} MiB; choose one model with its side files", MOST_BYTES >> 20);
        return Err(OpenError::file(&format!("{} and the files with it", files[0].path), cause));
    }
    Ok(files)
}

fn ends_in(path: &str, endings: &[&str]) -> bool {
    let path = path.to_lowercase();
    endings.iter().any(|ending| path.ends_with(ending))
}

fn top_folder(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}
