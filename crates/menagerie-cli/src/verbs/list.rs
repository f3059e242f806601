//! `menagerie list`.

use serde_json::json;

use crate::failure::Failure;
use crate::input::bundled;
use crate::print::{Text, or_dash};

pub fn run(json: bool) -> Result<Text, Failure> {
    let monsters = menagerie_assets::monsters().map(|id| bundled(id).map(|input| input.loaded.definition));
    let monsters = monsters.collect::<Result<Vec<_>, _>>()?;
    if json {
        let rows = monsters.iter().map(|it| {
            json!({ "id": it.id, "name": it.display_name(), "archetype": it.archetype, "role": it.role, "tier": it.stats.tier })
        });
        return Ok(Text::json(&rows.collect()));
    }
    let rows = monsters.iter().map(|it| {
        let attacks: Vec<&str> = it.attacks.iter().map(|attack| attack.id.as_str()).collect();
        [
            it.id.to_string(),
            or_dash(it.archetype.as_ref()),
            it.role.to_string(),
            or_dash(it.stats.tier),
            attacks.join(", "),
        ]
    });
    Ok(Text::table(["ID", "ARCHETYPE", "ROLE", "TIER", "ATTACKS"], rows))
}
