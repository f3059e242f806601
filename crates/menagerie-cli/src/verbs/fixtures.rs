//! `menagerie fixtures`.

use monster_definition::{Unknown, pack, readable_json};
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::table::table;

pub fn run(Input { loaded, is_bundled }: Input, base_url: &str, only: &str, json: bool) -> Result<String, Failure> {
    if base_url.contains('#') {
        return Err(Failure::Usage(format!("--base-url {base_url:?} has a fragment; give it without the \"#\" part")));
    }
    if let Some(model) = loaded.definition.model_path().filter(|_| !is_bundled) {
        eprintln!("A link cannot carry the model {model:?}. Serve both files, and open the definition with src=.");
    }
    // IDs are kebab-case and packed text is URL-safe, so nothing here needs escaping.
    let (subject, fragment) = match is_bundled {
        true => (format!("monster={}&", loaded.definition.id), String::new()),
        false => (String::new(), format!("#{}={}", pack::KEY, pack::pack(&loaded.portable_text))),
    };
    let (base, joiner) =
        (base_url.trim_end_matches(['?', '&']), if base_url.trim_end_matches('?').contains('?') { '&' } else { '?' });
    let url = |id: &str| format!("{base}{joiner}{subject}fixture={id}{fragment}");
    let all = MonsterRuntime::new(loaded.definition.into()).fixtures();
    let fixtures: Vec<_> = all.iter().filter(|fixture| fixture.id.starts_with(only)).collect();
    if fixtures.is_empty() {
        return Err(Unknown::new("fixture", only, all.iter().map(|fixture| &fixture.id)).into());
    }
    Ok(match json {
        true => readable_json(
            &fixtures.iter().map(|it| json!({ "id": it.id, "t_ms": it.t_ms, "url": url(&it.id) })).collect(),
        ),
        false => {
            table(["FIXTURE", "MS", "URL"], fixtures.iter().map(|it| [it.id.clone(), it.t_ms.to_string(), url(&it.id)]))
        }
    })
}
