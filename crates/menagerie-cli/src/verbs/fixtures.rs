//! `menagerie fixtures`.

use monster_definition::Unknown;
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::links::{BaseUrl, warn_if_it_has_a_model};
use crate::print::Text;

pub fn run(input: Input, site: &BaseUrl, only: &str, json: bool) -> Result<Text, Failure> {
    let links = site.links(&input)?;
    warn_if_it_has_a_model(&input);
    let url = |id: &str| links.fixture(id);
    let all = MonsterRuntime::new(input.loaded.definition.into()).fixtures();
    let fixtures: Vec<_> = all.iter().filter(|fixture| fixture.id.starts_with(only)).collect();
    if fixtures.is_empty() {
        return Err(Unknown::new("fixture", only, all.iter().map(|fixture| &fixture.id)).into());
    }
    Ok(match json {
        true => {
            Text::json(&fixtures.iter().map(|it| json!({ "id": it.id, "t_ms": it.t_ms, "url": url(&it.id) })).collect())
        }
        false => Text::table(
            ["FIXTURE", "MS", "URL"],
            fixtures.iter().map(|it| [it.id.clone(), it.t_ms.to_string(), url(&it.id)]),
        ),
    })
}
