//! Tells from a file's content whether it is meant to be a monster or a zone, whether or not it loads.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use jsonc_parser::ast::Value;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};
use monster_definition::{decode_text, limits};

use crate::disk;
use crate::paths::is_json;
use crate::print::Stream;

/// Monsters and zones both have these keys, and so may any JSON.
const HEADER_KEYS: [&str; 2] = ["format", "id"];
const MONSTER_KEYS: [&str; 7] = ["extends", "locomotion", "body", "stats", "attacks", "movesets", "colliders"];
const ZONE_KEYS: [&str; 2] = ["encounters", "map"];
/// How much is read of a file that is not named as JSON, to see whether the rest is worth reading.
const HEAD_BYTES: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Monster,
    Zone,
    /// Anything else, with the reason to pass it over.
    Other(&'static str),
}

impl FileKind {
    /// A file that might be a broken monster is taken for one, so that its fault is reported.
    pub fn of(path: &Path) -> Self {
        if path.is_file() && Stream::named_by(path).is_some() {
            return Self::Other("this run's output goes there");
        }
        Self::by_content(path).unwrap_or(Self::Monster)
    }

    /// Tells what a file named as JSON is from its bytes.
    pub fn of_json(bytes: &[u8]) -> Self {
        Self::by_text(&text_of(bytes))
    }

    fn by_content(path: &Path) -> io::Result<Self> {
        const NOT_JSON: FileKind = FileKind::Other("it is not JSON");
        let head = disk::peek_at_most(path, HEAD_BYTES)?;
        if monster_gltf::is_model(&path.to_string_lossy(), &head) {
            return Ok(Self::Other("it is a model"));
        }
        if is_json(path) {
            return Ok(Self::of_json(&disk::peek(path)?));
        }
        if !may_start_json(&head) {
            return Ok(NOT_JSON);
        }
        let bytes = disk::peek_at_most(path, limits::FILE_BYTES)?;
        if bytes.len() > limits::FILE_BYTES {
            return Ok(Self::Other("it is larger than a monster file may be"));
        }
        let text = text_of(&bytes);
        Ok(if opens_an_object(&text) { Self::by_text(&text) } else { NOT_JSON })
    }

    fn by_text(text: &str) -> Self {
        let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        match parsed.ok().and_then(|parsed| parsed.value) {
            Some(root) => Self::by_keys(&root),
            None => Self::Monster,
        }
    }

    /// It takes two known keys, since other tools' files have an `id` or an `extends`.
    fn by_keys(root: &Value<'_>) -> Self {
        // A monster may be wrapped in a list, or have its keys in capitals.
        let first_item = root.as_array().and_then(|list| list.elements.first());
        let members = first_item.unwrap_or(root).as_object().into_iter().flat_map(|object| &object.properties);
        let keys: BTreeSet<String> = members.map(|member| member.name.as_str().trim().to_lowercase()).collect();
        let count = |known: &[&str]| known.iter().filter(|key| keys.contains(**key)).count();
        let header_keys = count(&HEADER_KEYS);
        let monster_keys = count(&MONSTER_KEYS);
        let zone_keys = count(&ZONE_KEYS);
        if zone_keys > monster_keys && header_keys + zone_keys >= 2 {
            Self::Zone
        } else if header_keys + monster_keys >= 2 {
            Self::Monster
        } else {
            Self::Other("it is JSON, but no monster")
        }
    }
}

fn text_of(bytes: &[u8]) -> String {
    decode_text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}

/// Whether the first character that shows could begin an object, a list or a comment, in UTF-8 or UTF-16.
fn may_start_json(head: &[u8]) -> bool {
    // These are the bytes of the byte-order marks, and the empty half of an ASCII character in UTF-16.
    let is_blank = |byte: &u8| byte.is_ascii_whitespace() || b"\xef\xbb\xbf\xfe\xff\0".contains(byte);
    head.iter().find(|byte| !is_blank(byte)).is_none_or(|first| b"{[/".contains(first))
}

/// Whether an object begins after any comments, alone or in a list. This tells JSON from a commented script.
fn opens_an_object(text: &str) -> bool {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    while let Ok(Some(token)) = scanner.scan() {
        if !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_) | Token::OpenBracket) {
            return matches!(token, Token::OpenBrace);
        }
    }
    false
}
