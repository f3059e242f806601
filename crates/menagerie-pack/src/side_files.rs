//! Lists every file that a glTF model names, including those that Menagerie never reads, such as an unused texture.

use monster_definition::decode_text;
use percent_encoding::percent_decode_str;
use serde_json::Value;

/// A `.glb` file has its JSON after a header of 12 bytes and a chunk's header of 8.
const GLB_JSON_OFFSET: usize = 20;

/// The paths that a `.gltf` or `.glb` file names, relative to its folder. A file that does not parse names none.
pub fn named_by(model: &[u8]) -> Vec<String> {
    let mut paths = Vec::new();
    if let Some(root) = parse(model) {
        collect_uris(&root, &mut paths);
    }
    paths
}

/// Reads the first JSON value, and ignores the padding or the binary chunk after it.
fn parse(model: &[u8]) -> Option<Value> {
    let json = if model.starts_with(b"glTF") { model.get(GLB_JSON_OFFSET..)? } else { model };
    let text = decode_text(json).unwrap_or_else(|_| String::from_utf8_lossy(json).into_owned());
    serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter().next()?.ok()
}

/// Searches the whole tree, since an extension may name files of its own.
fn collect_uris(value: &Value, paths: &mut Vec<String>) {
    if let Some(uri) = value["uri"].as_str().filter(|uri| !uri.starts_with("data:")) {
        paths.push(percent_decode_str(uri).decode_utf8_lossy().into_owned());
        // Some exporters write a name as it stands, and it may have a percent sign in it.
        paths.push(uri.to_owned());
    }
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    let items = value.as_array().into_iter().flatten();
    for child in members.chain(items) {
        collect_uris(child, paths);
    }
}
