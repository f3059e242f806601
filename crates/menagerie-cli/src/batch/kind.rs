//! What a file is meant to be, whether or not it loads.

use std::collections::BTreeSet;
use std::path::Path;

use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use monster_definition::decode_text;

use crate::disk;
use crate::paths::is_json;
use crate::print::Stream;

/// Zones have these too, and so may any JSON.
const HEADER_KEYS: [&str; 2] = ["format", "id"];
const MONSTER_KEYS: [&str; 7] = ["extends", "locomotion", "body", "stats", "attacks", "movesets", "colliders"];
const ZONE_KEYS: [&str; 2] = ["encounters", "map"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Monster,
    Zone,
    /// It holds the reason to pass the file over.
    Other(&'static str),
}

impl Kind {
    /// A file that might be a broken monster is taken for one, so that its fault is reported.
    pub fn of(path: &Path) -> Self {
        if Stream::redirected_to(path).is_some() {
            return Self::Other("this run's output goes there");
        }
        // A stream can be read only once.
        let is_plain = path.is_file() && !path.starts_with("/dev");
        let Some(Ok(bytes)) = is_plain.then(|| disk::peek(path)) else { return Self::Monster };
        if monster_gltf::is_gltf(&path.to_string_lossy(), &bytes) {
            return Self::Other("it is a model");
        }
        let text = decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        if !is_json(path) && !text.trim_start().starts_with(['{', '/']) {
            return Self::Other("it is not JSON");
        }
        let parsed = parse_to_ast(&text, &CollectOptions::default(), &ParseOptions::default());
        parsed.ok().and_then(|parsed| parsed.value).map_or(Self::Monster, |root| Self::by_keys(&root))
    }

    /// One key is not enough, since other tools' files have an `id` or an `extends`.
    fn by_keys(root: &Value<'_>) -> Self {
        // A monster may be wrapped in a list, or have its keys in capitals.
        let first_item = root.as_array().and_then(|list| list.elements.first());
        let members = first_item.unwrap_or(root).as_object().into_iter().flat_map(|object| &object.properties);
        let keys: BTreeSet<String> = members.map(|member| member.name.as_str().trim().to_lowercase()).collect();
        let count = |known: &[&str]| known.iter().filter(|key| keys.contains(**key)).count();
        let (header, monster, zone) = (count(&HEADER_KEYS), count(&MONSTER_KEYS), count(&ZONE_KEYS));
        if zone > monster && header + zone >= 2 {
            Self::Zone
        } else if header + monster >= 2 {
            Self::Monster
        } else {
            Self::Other("it is JSON, but no monster")
        }
    }
}
