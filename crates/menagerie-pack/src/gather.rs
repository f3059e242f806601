//! Makes a pack: copies zones and rosters, and every file that their monsters read, and draws the monsters' portraits.

use std::collections::BTreeMap;
use std::sync::Arc;

use monster_audit::sheet;
use monster_definition::{MonsterDefinition, Source, load, readable_json, resolve_path, tidy_path};
use monster_gltf::{Decoders, GltfError, Import};
use monster_rig::MonsterRig;
use serde_json::json;

use crate::archive::{MANIFEST, PORTRAITS};
use crate::{Archive, Contents, PackError, limits, side_files};

/// The width of a portrait, in pixels.
const PORTRAIT_SIZE: usize = 96;

/// Where the files of a pack are taken from. Each error is the cause, in words.
pub trait Folder: Source {
    /// Reads a model, as glTF.
    fn model(&self, path: &str) -> Result<Vec<u8>, String>;
    /// Reads a buffer or an image that a model names.
    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String>;

    /// Gives the decoders that this program has. A model that needs another gets no portrait.
    fn decoders(&self) -> Decoders {
        Decoders::NONE
    }

    /// Turns a model's images into pixels, if this program can.
    fn decode_images(&self, _import: &mut Import) {}
}

pub struct Gathered {
    pub contents: Contents,
    pub archive: Archive,
    pub zip: Vec<u8>,
}

struct Gatherer<'a> {
    folder: &'a dyn Folder,
    files: BTreeMap<String, Vec<u8>>,
}

/// Packs the zones and rosters at `paths`. It refuses a pack that could not be played.
pub fn gather(paths: &[String], folder: &dyn Folder) -> Result<Gathered, PackError> {
    let name = paths.first().map_or("the pack", String::as_str);
    let contents = Contents::of(name, paths, folder)?;
    let mut gatherer = Gatherer { folder, files: BTreeMap::new() };
    for path in paths {
        gatherer.copy(path, folder.read(path))?;
    }
    let mut monsters = Vec::new();
    let mut portraits = Vec::new();
    for path in &contents.monsters {
        let loaded = load(path, &gatherer.copy(path, folder.read(path))?, folder)?;
        for other in &loaded.also_read {
            gatherer.copy(other, folder.read(other))?;
        }
        if let Some(png) = gatherer.portray(path, &loaded.definition)? {
            portraits.push((format!("{PORTRAITS}{}.png", loaded.definition.id), png));
        }
        monsters.push(loaded.definition);
    }
    contents.check(&monsters, folder)?;

    // The folders that all the files share are left out, since they are the maker's own business.
    let shared = shared_folder(gatherer.files.keys()).len();
    let mut archive =
        Archive(gatherer.files.into_iter().map(|(path, bytes)| (path[shared..].to_owned(), bytes)).collect());
    let listed: Vec<String> = paths.iter().map(|path| tidy_path(path)[shared..].to_owned()).collect();
    if archive.0.contains_key(MANIFEST) {
        return Err(PackError::file(MANIFEST, "a pack uses this name for its list of zones; rename the file"));
    }
    let manifest = readable_json(&json!({ "format": 1, "id": contents.id, "files": listed }));
    archive.0.insert(MANIFEST.to_owned(), manifest.into_bytes());
    archive.0.extend(portraits);
    let zip = archive.zip();
    // What is past a limit is refused here, and not by whoever is given it.
    let contents = Archive::unzip(name, &zip)?.contents(name, &archive)?;
    Ok(Gathered { contents, archive, zip })
}

impl Gatherer<'_> {
    fn copy(&mut self, path: &str, bytes: Result<Vec<u8>, String>) -> Result<Vec<u8>, PackError> {
        let bytes = bytes.map_err(|cause| PackError::file(path, cause))?;
        self.files.insert(tidy_path(path), bytes.clone());
        if self.files.values().map(Vec::len).sum::<usize>() > limits::UNPACKED_BYTES {
            return Err(PackError::file(
                path,
                format!("with it, the pack is over {} MiB", limits::UNPACKED_BYTES >> 20),
            ));
        }
        Ok(bytes)
    }

    /// Copies a monster's model, if it has one, and draws the monster as a PNG file.
    fn portray(&mut self, path: &str, monster: &MonsterDefinition) -> Result<Option<Vec<u8>>, PackError> {
        let mut import = None;
        if let Some(model) = monster.model_path().map(|model| resolve_path(path, model)) {
            import = self.copy_model(&model)?;
            for file in &monster.asset.clips {
                let clips = self.copy_model(&resolve_path(&model, file))?;
                import = import
                    .zip(clips)
                    .and_then(|(mut import, clips)| import.add_clips(file, clips).ok().map(|_| import));
            }
            let Some(import) = &mut import else { return Ok(None) };
            self.folder.decode_images(import);
        }
        let rig = MonsterRig::build(monster, import.as_ref().map(|import| &import.model));
        let rig = rig.map_err(|error| PackError::file(path, error))?;
        Ok(Some(sheet::portrait(monster.clone(), Arc::new(rig), PORTRAIT_SIZE).to_png()))
    }

    /// Copies a model with its side files, and reads it if this program has the decoders.
    fn copy_model(&mut self, path: &str) -> Result<Option<Import>, PackError> {
        let folder = self.folder;
        let bytes = self.copy(path, folder.model(path))?;
        for name in side_files::named_by(&bytes) {
            // A name has two spellings, and the reader says if neither is there.
            if let Ok(side_file) = folder.side_file(path, &name) {
                self.copy(&resolve_path(path, &name), Ok(side_file))?;
            }
        }
        match monster_gltf::inspect_with(&bytes, &|name| folder.side_file(path, name), folder.decoders()) {
            Ok(import) => Ok(Some(import)),
            Err(GltfError::NeedsDecoders) => Ok(None),
            Err(error) => Err(PackError::file(path, error)),
        }
    }
}

/// Gives the longest start of all the paths that ends in a slash.
fn shared_folder<'a>(paths: impl Iterator<Item = &'a String> + Clone) -> &'a str {
    let first = paths.clone().next().map_or("", String::as_str);
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default()
}
