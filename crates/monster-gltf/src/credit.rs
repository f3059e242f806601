//! Reads what a glTF file says of who made it, and on what terms.

use serde_json::Value;

/// Each text from the file is cut to this many characters.
const MOST_CHARS: usize = 400;

/// Who made a model and on what terms, as far as its file says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credit {
    /// The licence is `asset.extras.license`, or else a Creative Commons licence named in the copyright.
    pub license: Option<String>,
    /// Its author, source and copyright, joined by semicolons. `None` if the file states none of them.
    pub provenance: Option<String>,
}

impl Credit {
    /// Reads `asset.copyright`, and the keys that model sites put in `asset.extras`.
    pub(crate) fn read(asset: &Value) -> Self {
        let text = |value: &Value| Some(value.as_str()?.trim().chars().take(MOST_CHARS).collect::<String>());
        let copyright = text(&asset["copyright"]);
        let extras = &asset["extras"];
        let makers = [text(&extras["author"]), text(&extras["source"]), copyright.clone()].into_iter().flatten();
        let provenance = makers.filter(|maker| !maker.is_empty()).reduce(|all, next| format!("{all}; {next}"));
        Self { license: text(&extras["license"]).or_else(|| license_in(&copyright?)), provenance }
    }
}

/// Finds a Creative Commons licence, such as "CC-BY 4.0", named in a sentence.
fn license_in(sentence: &str) -> Option<String> {
    let continues_name = |word: &&str| word.starts_with("CC") || word.starts_with("BY") || word.parse::<f32>().is_ok();
    let words = sentence.split([' ', ',', ';', '(', ')']).map(|word| word.trim_end_matches('.'));
    let starts_name = |word: &str| word == "CC" || word.starts_with("CC0") || word.starts_with("CC-");
    let name: Vec<&str> = words.skip_while(|word| !starts_name(word)).take_while(continues_name).collect();
    (!name.is_empty()).then(|| name.join(" "))
}
