//! `menagerie content --rules delve` lists Delve's heroes, traits, items, mixes, vaults and steps of difficulty.

use menagerie_game::delve::{Calling, Rules, Trait};
use monster_definition::MonsterId;
use serde_json::{Value, json};

use crate::bundled::{DELVE, LIBRARY};
use crate::failure::Failure;
use crate::print::Text;

pub fn run(json: bool) -> Result<Text, Failure> {
    let rules = &Rules::load(LIBRARY, DELVE).map_err(Failure::Data)?;
    if json {
        return Ok(Text::json(&as_json(rules)));
    }
    let content = &rules.content;
    let heroes = content.callings.iter().map(|calling| [calling.id.to_string(), calling.words(rules)]);
    let traits = content.traits.iter().map(|each| [each.id.to_string(), each.words(rules)]);
    let items = content.wares.iter().map(|ware| [ware.id.to_string(), ware.words(rules)]);
    let mixes = content.mixes.iter().map(|[one, other, made]| [format!("{one} + {other}"), made.to_string()]);
    let vaults = content.vaults.iter().map(|vault| [vault.id.to_string(), vault.words(None, rules)]);
    let steps = content.steps.iter().zip(1..).map(|(step, number): (_, u32)| [number.to_string(), step.about.clone()]);
    let mut text = Text::table(["HERO", "STARTS WITH"], heroes);
    for table in [
        Text::table(["TRAIT", "DOES"], traits),
        Text::table(["ITEM", "DOES"], items),
        Text::table(["MIX", "MAKES"], mixes),
        Text::table(["VAULT", "HOLDS"], vaults),
        Text::table(["DIFFICULTY", "ADDS"], steps),
    ] {
        text.blank();
        text.append(table);
    }
    Ok(text)
}

fn as_json(rules: &Rules) -> Value {
    let content = &rules.content;
    let hero = |calling: &Calling| {
        let gear: Vec<Value> = calling.gear.iter().map(|(id, bonus)| json!({ "id": id, "bonus": bonus })).collect();
        json!({ "id": calling.id, "icon": calling.icon, "does": calling.words(rules), "gear": gear, "traits": calling.traits })
    };
    let described = |each: &Trait| {
        let rows = rules.roster().rows.iter().filter(|row| row.traits.contains(&each.id));
        let monsters: Vec<&MonsterId> = rows.map(|row| &row.monster).collect();
        json!({ "id": each.id, "icon": each.icon, "does": each.words(rules), "monsters": monsters })
    };
    let items = content.wares.iter().map(|ware| {
        json!({ "id": ware.id, "name": ware.name, "class": ware.class, "icon": ware.icon(), "does": ware.words(rules) })
    });
    let mixes = content
        .mixes
        .iter()
        .map(|[one, other, made]| json!({ "id": format!("{one}+{other}"), "of": [one, other], "makes": made }));
    let vaults = content.vaults.iter().map(|vault| json!({ "id": vault.id, "does": vault.words(None, rules) }));
    json!({
        "traits": content.traits.iter().map(described).collect::<Value>(),
        "items": items.collect::<Value>(),
        "heroes": content.callings.iter().map(hero).collect::<Value>(),
        "mixes": mixes.collect::<Value>(),
        "vaults": vaults.collect::<Value>(),
        "difficulties": content.steps.iter().map(|step| json!({ "about": step.about })).collect::<Value>(),
    })
}
