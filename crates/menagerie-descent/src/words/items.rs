//! Tells what gear and remedies do, from their data.

use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Ailment, Item, Occasion, Perk, Remedy};
use monster_definition::Id;

use super::listed;
use super::skills::{boost, effects};

/// Gives the caption of the Item order: what it costs, or why there is nothing to choose.
pub fn bag(game: &Game) -> &'static str {
    let progress = game.progress();
    let content = &game.campaign().content;
    let mut remedies = progress.bag.keys().filter(|id| content.item(id).is_some_and(|item| item.remedy.is_some()));
    if remedies.clone().next().is_none() {
        "none left"
    } else if remedies.any(|id| (0..progress.party.len()).any(|hero| game.can_use(id, hero))) {
        "takes a go"
    } else {
        "none would help"
    }
}

pub fn item(item: &Item) -> String {
    let adds = item.adds.stated().map(|(attribute, value)| format!("+{value} {}", attribute.id().to_uppercase()));
    let wards = item.affinities.iter().map(|(name, factor)| format!("{name} damage x{factor}"));
    let numbers = adds.chain(wards).chain(item.remedy.map(remedy)).collect::<Vec<_>>().join(", ");
    match &item.perk {
        Some(rule) if numbers.is_empty() => perk(rule),
        Some(rule) => format!("{numbers}; {}", perk(rule)),
        None => numbers,
    }
}

pub fn remedy(remedy: Remedy) -> String {
    let mut parts = Vec::new();
    if remedy.revives {
        parts.push("revives".to_owned());
    }
    if remedy.hp > 0 {
        parts.push(format!("{} HP", remedy.hp));
    }
    if remedy.mp > 0 {
        parts.push(format!("{} MP", remedy.mp));
    }
    if remedy.cures {
        parts.push("cures".to_owned());
    }
    parts.join(", ")
}

fn perk(perk: &Perk) -> String {
    match perk {
        Perk::When { on, does } => format!("{} {}", occasion(*on), listed(effects(does, Id::to_string), "and")),
        Perk::Boost(opening) => format!("damage {}", boost(*opening)),
        Perk::Immune(harm) => format!("no {} takes hold", ailment(*harm)),
        Perk::Imbue(affinity) => format!("Strike is {}", affinity.as_str()),
        Perk::Thrift(mana) => format!("skills cost {mana} MP less"),
        Perk::Counter(factor) => format!("counters hit ×{factor}"),
        Perk::Lasting(1) => "the statuses that you give last a turn longer".to_owned(),
        Perk::Lasting(turns) => format!("the statuses that you give last {turns} turns longer"),
        Perk::Surefooted => "hazards do nothing to you".to_owned(),
        Perk::First => "you act first".to_owned(),
        Perk::LastStand => "once a battle, you survive with 1 HP".to_owned(),
    }
}

fn occasion(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::Start => "each battle's start",
        Occasion::Strike => "Strike",
        Occasion::Weakness => "hitting a weakness",
        Occasion::Kill => "a kill",
        Occasion::Break => "breaking a part or a cast",
        Occasion::Counter => "a counter",
        Occasion::Guard => "Guard",
        Occasion::Parry => "a parry",
        Occasion::PerfectParry => "a perfect parry",
        Occasion::Jump => "a clean jump",
        Occasion::Hit => "being hit",
    }
}

fn ailment(ailment: Ailment) -> &'static str {
    match ailment {
        Ailment::Wasting => "poison, bleed or burn",
        Ailment::Stun => "stun",
        Ailment::Bind => "bind",
        Ailment::Slow => "slow",
        Ailment::Weaken => "weakening",
        Ailment::Mark => "mark",
    }
}

/// Gives the ID of an item's icon. One that a zone has brought shares that of its kind.
pub fn item_icon(item: &Item) -> String {
    let of_its_kind = item.slot.map_or("potion", |slot| slot.name());
    format!("item-{}", if item.is_from_zone { of_its_kind } else { item.id.as_str() })
}
