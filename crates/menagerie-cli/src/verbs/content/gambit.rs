//! `menagerie content --rules gambit` lists Gambit's heroes, relics, faces, events and steps of difficulty.

use menagerie_game::gambit::{Hoard, Treasure};
use serde_json::{Value, json};

use crate::bundled::GAMBIT;
use crate::failure::Failure;
use crate::print::Text;

pub fn run(json: bool) -> Result<Text, Failure> {
    let hoard = Hoard::load(GAMBIT)?;
    if json {
        return Ok(Text::json(&as_json(&hoard)));
    }
    let mut text = Text::new();
    let powers: Vec<Treasure> = hoard.heroes.iter().map(|calling| calling.power.clone()).collect();
    for (heading, treasures) in [("HERO", &powers), ("RELIC", &hoard.relics), ("FACE", &hoard.faces)] {
        let rows = treasures.iter().map(|each| [each.id.to_string(), each.family.name().to_owned(), each.does()]);
        text.append(Text::table([heading, "FAMILY", "DOES"], rows));
        text.blank();
    }
    text.append(Text::table(
        ["EVENT", "ABOUT"],
        hoard.events.iter().map(|event| [event.id.to_string(), event.about.clone()]),
    ));
    text.blank();
    let steps = hoard.steps.iter().zip(1..).map(|(step, number): (_, u32)| [number.to_string(), step.about.clone()]);
    text.append(Text::table(["DIFFICULTY", "ADDS"], steps));
    Ok(text)
}

fn as_json(hoard: &Hoard) -> Value {
    let described = |treasure: &Treasure| {
        let mut value = json!(treasure);
        value["does"] = treasure.does().into();
        value
    };
    let heroes = hoard.heroes.iter().map(|calling| {
        let mut hero = described(&calling.power);
        hero["health"] = calling.health.into();
        hero["charms"] = json!(calling.charms);
        hero["bag"] = json!(calling.bag);
        hero
    });
    json!({
        "relics": hoard.relics.iter().map(described).collect::<Value>(),
        "faces": hoard.faces.iter().map(described).collect::<Value>(),
        "events": hoard.events,
        "heroes": heroes.collect::<Value>(),
        "difficulties": hoard.steps,
    })
}
