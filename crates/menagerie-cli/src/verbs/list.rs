//! `menagerie list`.

use monster_definition::readable_json;
use serde_json::json;

use crate::failure::Failure;
use crate::input::open;
use crate::table::{or_dash, table};

pub fn run(json: bool) -> Result<String, Failure> {
    let monsters = menagerie_assets::monsters().map(|id| open(id).map(|input| input.loaded.definition));
    let monsters = monsters.collect::<Result<Vec<_>, _>>()?;
    if json {
        let rows = monsters.iter().map(|it| {
            json!({ "id": it.id, "name": it.display_name(), "archetype": it.archetype, "role": it.role, "tier": it.stats.tier })
        });
        return Ok(readable_json(&rows.collect()));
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
    Ok(table(["ID", "ARCHETYPE", "ROLE", "TIER", "ATTACKS"], rows))
}
