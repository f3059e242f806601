//! Reads the model that a definition names, with its side files and its files of clips.

use monster_definition::{LoadError, Loaded, Source, resolve_path};
use monster_gltf::{Decoders, GltfError, Import};

use crate::loader::unreadable;

#[cfg(feature = "decoders")]
const DECODERS: Decoders = Decoders::ALL;
#[cfg(not(feature = "decoders"))]
const DECODERS: Decoders = Decoders::NONE;

pub fn read(loaded: &Loaded, source: &dyn Source) -> Result<Option<Import>, LoadError> {
    let Some(named) = loaded.definition.model_path() else { return Ok(None) };
    let path = resolve_path(loaded.origin.file_name(), named);
    let refusal = |error: GltfError| unreadable(&path, error.to_string());
    let mut import = read_file(&path, source)?.with_a_mesh().map_err(refusal)?;
    for file in &loaded.definition.asset.clips {
        import.add_clips(file, read_file(&resolve_path(&path, file), source)?).map_err(refusal)?;
    }
    #[cfg(feature = "decoders")]
    import.decode_images().map_err(refusal)?;
    Ok(Some(import))
}

fn read_file(path: &str, source: &dyn Source) -> Result<Import, LoadError> {
    let bytes = source.read(path).map_err(|cause| unreadable(path, format!("cannot read this model: {cause}")))?;
    let repack = "write the monster out with `menagerie export`, and import that file";
    if monster_gltf::is_fbx(path, &bytes) {
        return Err(unreadable(path, format!("only the command reads FBX; {repack}")));
    }
    let side_files = |name: &str| source.read(&resolve_path(path, name));
    monster_gltf::inspect_with(&bytes, &side_files, DECODERS).map_err(|error| match error {
        GltfError::NeedsDecoders => unreadable(path, format!("{error}; {repack}")),
        _ => unreadable(path, error.to_string()),
    })
}
