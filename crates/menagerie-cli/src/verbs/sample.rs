//! `menagerie sample`.

use monster_definition::MonsterDefinition;
use monster_runtime::MonsterRuntime;
use serde_json::json;

use crate::failure::Failure;
use crate::print::{Text, or_dash};

pub fn run(monster: MonsterDefinition, moveset: &str, times: &[i64], json: bool) -> Result<Text, Failure> {
    let runtime = MonsterRuntime::new(monster.into());
    let timeline = runtime.timeline(moveset)?;
    if json {
        return Ok(Text::json(&times.iter().map(|&ms| json!(timeline.sample(ms))).collect()));
    }
    let yes_or_no = |flag: bool| if flag { "yes" } else { "no" }.to_owned();
    let rows = times.iter().map(|&ms| {
        let it = timeline.sample(ms);
        [
            ms.to_string(),
            it.state.to_string(),
            or_dash(it.attack.or(it.action)),
            or_dash(it.phase),
            it.phase_index.to_string(),
            // Rounded down, since it is never 1.
            format!("{:.3}", (it.normalized * 1000.0).floor() / 1000.0),
            yes_or_no(it.active),
            yes_or_no(it.interruptible),
            it.cycle.to_string(),
            or_dash(it.action_id.map(|id| id.0)),
        ]
    });
    Ok(Text::table(
        ["MS", "STATE", "MOVE", "PHASE", "SPAN", "NORMALIZED", "ACTIVE", "INTERRUPTIBLE", "CYCLE", "ACTION ID"],
        rows,
    ))
}
