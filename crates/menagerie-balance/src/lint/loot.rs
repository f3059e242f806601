//! Checks what a monster drops: `broken-reference`, `drop-cap` and `overpowered-drop`.

use std::collections::BTreeMap;

use menagerie_game::descent::{Attribute, Attributes};
use menagerie_game::names::the;
use monster_definition::{Id, KeyPath, Loot, MonsterDefinition, Unknown};

use super::{Fault, number_to_json};
use crate::{Bundle, Code, Tier};

/// Chances are added and compared in whole millionths, so that 0.04 + 0.06 is exactly 0.1.
const MILLION: f64 = 1e6;

pub(super) fn check(monster: &MonsterDefinition, tier: Option<&Tier>, bundle: &Bundle, faults: &mut Vec<Fault>) {
    let content = &bundle.campaign.content;
    // For each item that is not soulbound, these are the indices in `loot` that drop it.
    let mut tradable: BTreeMap<&Id, Vec<usize>> = BTreeMap::new();
    for (index, loot) in monster.loot.iter().enumerate() {
        let key = KeyPath::root("loot").index(index);
        let known_item = content.item(&loot.item);
        if known_item.is_none() && loot.adds.is_none() && loot.soulbound.is_none() {
            let unknown = Unknown::new("item", loot.item.as_str(), content.items.iter().map(|item| item.id.as_str()));
            let summary = format!("{unknown}. An item of your own needs \"adds\"");
            let fault = Fault::new(Code::BrokenReference, &key.key("item"), summary, String::new());
            faults.push(fault.fixed_at(&key.key("item"), unknown.nearest.first().cloned()));
        }
        let is_soulbound = loot.soulbound.unwrap_or(known_item.is_some_and(|item| item.soulbound));
        if !is_soulbound {
            tradable.entry(&loot.item).or_default().push(index);
        }
        // An item of the author's own is judged by the monster's tier, and one of the game's by its own tier.
        if let Some(adds) = &loot.adds {
            let adds = read_attributes(adds, &key, faults);
            check_power(loot, adds, tier, &key, faults);
        } else if let Some(item) = known_item {
            check_power(loot, item.adds, bundle.table.tier(item.tier), &key, faults);
        }
    }
    if let Some(tier) = tier {
        faults.extend(tradable.values().filter_map(|indices| over_cap(monster, indices, tier)));
    }
}

/// Reads the `adds` of the loot at `key`, and raises a fault for each name that is not an attribute.
fn read_attributes(adds: &BTreeMap<Id, u32>, key: &KeyPath, faults: &mut Vec<Fault>) -> Attributes {
    let mut attributes = Attributes::default();
    for (name, &value) in adds {
        match Attribute::ALL.into_iter().find(|attribute| attribute.id() == name.as_str()) {
            Some(attribute) => attributes[attribute] = value,
            None => {
                let unknown = Unknown::new("attribute", name.as_str(), Attribute::ALL.map(Attribute::id));
                let key = key.key("adds").key(name.as_str());
                faults.push(Fault::new(Code::BrokenReference, &key, unknown.to_string(), String::new()));
            }
        }
    }
    attributes
}

/// An item must not add more to an attribute than the reference hero of its tier has.
fn check_power(loot: &Loot, adds: Attributes, tier: Option<&Tier>, key: &KeyPath, faults: &mut Vec<Fault>) {
    let Some(tier) = tier else { return };
    let reference = tier.reference().attributes;
    for (attribute, added) in adds.stated() {
        let most = reference[attribute];
        if added > most {
            let name = attribute.id().to_uppercase();
            let key = key.key("adds").key(attribute.id());
            let summary = format!("{} adds more {name} than {} has", loot.item, the(&tier.hero));
            let arithmetic = format!("+{added} > {most} {name}");
            faults.push(
                Fault::new(Code::OverpoweredDrop, &key, summary, arithmetic).measuring(added, most).fixed_by(most),
            );
        }
    }
}

/// The entries of `loot` at `indices` all drop the same item, so their chances add up. The last one gets the fault.
fn over_cap(monster: &MonsterDefinition, indices: &[usize], tier: &Tier) -> Option<Fault> {
    let millionths = |chance: f64| (chance * MILLION).round();
    let chances: Vec<f64> = indices.iter().map(|&index| monster.loot[index].chance).collect();
    let excess = chances.iter().copied().map(millionths).sum::<f64>() - millionths(tier.drop_cap);
    if excess <= 0.0 {
        return None;
    }
    let last = *indices.last()?;
    let loot = &monster.loot[last];
    let key = KeyPath::root("loot").index(last);
    let summary = format!("{} can be traded, and drops more often than tier {} allows", loot.item, tier.tier);
    let terms: Vec<String> = chances.iter().map(f64::to_string).collect();
    let arithmetic = format!("{} > {}", terms.join(" + "), tier.drop_cap);
    let mut fault = Fault::new(Code::DropCap, &key.key("chance"), summary, arithmetic);
    let lowered = millionths(loot.chance) - excess;
    if lowered >= 0.0 {
        fault = fault.fixed_by(number_to_json(lowered / MILLION));
    }
    if indices.len() == 1 {
        fault = fault.fixed_at(&key.key("soulbound"), Some(true));
    }
    Some(fault)
}
