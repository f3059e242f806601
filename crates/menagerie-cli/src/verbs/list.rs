//! `menagerie list` lists the bundled monsters.

use serde_json::json;

use crate::failure::Failure;
use crate::input::open_bundled;
use crate::print::{Text, or_dash};

pub fn run(json: bool) -> Result<Text, Failure> {
    let monsters = menagerie_assets::monsters().map(|id| open_bundled(id).map(|input| input.loaded.definition));
    let monsters = monsters.collect::<Result<Vec<_>, _>>()?;
    if json {
        let rows = monsters.iter().map(|monster| {
            json!({
                "id": monster.id,
                "name": monster.display_name(),
                "archetype": monster.archetype,
                "role": monster.role,
                "tier": monster.stats.tier,
            })
        });
        return Ok(Text::json(&rows.collect()));
    }
    let rows = monsters.iter().map(|monster| {
        let attacks: Vec<&str> = monster.attacks.iter().map(|attack| attack.id.as_str()).collect();
        [
            monster.id.to_string(),
            or_dash(monster.archetype.as_ref()),
            monster.role.to_string(),
            or_dash(monster.stats.tier),
            attacks.join(", "),
        ]
    });
    Ok(Text::table(["ID", "ARCHETYPE", "ROLE", "TIER", "ATTACKS"], rows))
}
