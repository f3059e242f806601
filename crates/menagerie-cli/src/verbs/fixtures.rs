//! `menagerie fixtures` lists a monster's named frozen moments, each with the link that shows it.

use monster_definition::Unknown;
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::links::{BaseUrl, warn_of_model};
use crate::print::Text;

pub fn run(input: Input, site: &BaseUrl, only: &str, json: bool) -> Result<Text, Failure> {
    let links = site.links(&input)?;
    warn_of_model(input.model_path().as_deref());
    let all = MonsterRuntime::new(input.loaded.definition.into()).fixtures();
    let fixtures: Vec<_> = all.iter().filter(|fixture| fixture.id.starts_with(only)).collect();
    if fixtures.is_empty() {
        return Err(Unknown::new("fixture", only, all.iter().map(|fixture| &fixture.id)).into());
    }
    if json {
        let rows = fixtures
            .iter()
            .map(|fixture| json!({ "id": fixture.id, "t_ms": fixture.t_ms, "url": links.fixture(&fixture.id) }));
        return Ok(Text::json(&rows.collect()));
    }
    let rows =
        fixtures.iter().map(|fixture| [fixture.id.clone(), fixture.t_ms.to_string(), links.fixture(&fixture.id)]);
    Ok(Text::table(["FIXTURE", "MS", "URL"], rows))
}
