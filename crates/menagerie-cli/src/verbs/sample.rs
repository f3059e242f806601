//! `menagerie sample` says what a moveset is doing at each of some times.

use monster_definition::MonsterDefinition;
use monster_runtime::{ActionId, MonsterRuntime};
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
        let sample = timeline.sample(ms);
        [
            ms.to_string(),
            sample.state.to_string(),
            or_dash(sample.attack.or(sample.action)),
            or_dash(sample.phase),
            sample.phase_index.to_string(),
            // This is rounded down, since progress through a span never reaches 1.
            format!("{:.3}", (sample.normalized * 1000.0).floor() / 1000.0),
            yes_or_no(sample.active),
            yes_or_no(sample.interruptible),
            sample.cycle.to_string(),
            or_dash(sample.action_id.map(|ActionId(number)| number)),
        ]
    });
    Ok(Text::table(
        ["MS", "STATE", "MOVE", "PHASE", "SPAN", "NORMALIZED", "ACTIVE", "INTERRUPTIBLE", "CYCLE", "ACTION ID"],
        rows,
    ))
}
