//! Reads what a glTF file says of who made it, and on what terms.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::schema::Root;

/// Each text from the file is cut to this many characters.
const MOST_CHARS: usize = 400;
const MOST_AUTHORS: usize = 8;

/// Who made a model and on what terms, as far as its file says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    /// The licence is a VRM's own, `asset.extras.license`, or else a Creative Commons licence named in the copyright.
    pub license: Option<String>,
    /// Its author, source and copyright, joined by semicolons. `None` if the file states none of them.
    pub provenance: Option<String>,
}

impl Credit {
    /// Reads `asset.copyright`, the keys that model sites put in `asset.extras`, and a VRM's `meta`.
    pub(crate) fn read(root: &Root) -> Self {
        let copyright = text(&root.asset["copyright"]);
        let extras = &root.asset["extras"];
        let vrm_0 = &root.extensions["VRM"]["meta"];
        let vrm_1 = &root.extensions["VRMC_vrm"]["meta"];
        let authors = vrm_1["authors"].as_array().into_iter().flatten().take(MOST_AUTHORS);
        let others = [&vrm_1["copyrightInformation"], &vrm_0["author"], &extras["author"], &extras["source"]];
        let makers = authors.chain(others).filter_map(text).chain(copyright.clone());
        let named_license = text(&vrm_0["licenseName"]).filter(|name| name != "Other");
        let license = named_license.map(|name| name.replace('_', "-")).or_else(|| {
            [&vrm_0["otherLicenseUrl"], &vrm_1["licenseUrl"], &extras["license"]].into_iter().find_map(text)
        });
        Self {
            license: license.or_else(|| license_in(&copyright?)),
            provenance: makers.reduce(|all, next| format!("{all}; {next}")),
        }
    }
}

fn text(value: &Value) -> Option<String> {
    Some(value.as_str()?.trim().chars().take(MOST_CHARS).collect::<String>()).filter(|text| !text.is_empty())
}

/// Finds a Creative Commons licence, such as "CC-BY 4.0", named in a sentence.
fn license_in(sentence: &str) -> Option<String> {
    let continues_name = |word: &&str| word.starts_with("CC") || word.starts_with("BY") || word.parse::<f32>().is_ok();
    let words = sentence.split([' ', ',', ';', '(', ')']).map(|word| word.trim_end_matches('.'));
    let starts_name = |word: &str| word == "CC" || word.starts_with("CC0") || word.starts_with("CC-");
    let name: Vec<&str> = words.skip_while(|word| !starts_name(word)).take_while(continues_name).collect();
    (!name.is_empty()).then(|| name.join(" "))
}
