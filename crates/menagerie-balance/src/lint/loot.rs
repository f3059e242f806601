//! What it drops: `broken-reference`, `drop-cap` and `overpowered-drop`.

use menagerie_game::names::the;
use std::collections::BTreeMap;

use menagerie_game::descent::{Attribute, Attributes};
use monster_definition::{Id, KeyPath, Loot, MonsterDefinition, Unknown};

use super::{Fault, number};
use crate::{Bundle, Code, Tier};

/// Chances are added and compared in millionths, where 0.04 + 0.06 is 0.1.
const WHOLE: f64 = 1e6;

pub(super) fn check(monster: &MonsterDefinition, tier: Option<&Tier>, bundle: &Bundle, faults: &mut Vec<Fault>) {
    let mut tradable: BTreeMap<&Id, Vec<usize>> = BTreeMap::new();
    for (index, loot) in monster.loot.iter().enumerate() {
        let (key, item) = (KeyPath::root("loot").index(index), bundle.campaign.content.item(&loot.item));
        if item.is_none() && loot.adds.is_none() && loot.soulbound.is_none() {
            let unknown =
                Unknown::new("item", loot.item.as_str(), bundle.campaign.content.items.iter().map(|it| it.id.as_str()));
            let (summary, nearest) =
                (format!("{unknown}. An item of your own needs \"adds\""), unknown.nearest.first());
            let fault = Fault::new(Code::BrokenReference, &key.key("item"), summary, String::new());
            faults.push(fault.or(&key.key("item"), nearest.cloned()));
        }
        if !loot.soulbound.or(item.map(|it| it.soulbound)).unwrap_or(false) {
            tradable.entry(&loot.item).or_default().push(index);
        }
        let own = loot.adds.as_ref().map(|adds| attributes(adds, &key, faults));
        let item_tier = item.filter(|_| own.is_none()).map_or(tier, |it| bundle.table.tier(it.tier));
        if let Some((adds, tier)) = own.or(item.map(|it| it.adds)).zip(item_tier) {
            faults.extend(overpowered(loot, adds, tier, &key));
        }
    }
    if let Some(tier) = tier {
        faults.extend(tradable.values().filter_map(|entries| over_cap(monster, entries, tier)));
    }
}

fn attributes(adds: &BTreeMap<Id, u32>, key: &KeyPath, faults: &mut Vec<Fault>) -> Attributes {
    let mut all = Attributes::default();
    for (name, &value) in adds {
        match Attribute::ALL.into_iter().find(|it| it.id() == name.as_str()) {
            Some(attribute) => all[attribute] = value,
            None => {
                let unknown = Unknown::new("attribute", name.as_str(), Attribute::ALL.map(Attribute::id));
                let key = key.key("adds").key(name.as_str());
                faults.push(Fault::new(Code::BrokenReference, &key, unknown.to_string(), String::new()));
            }
        }
    }
    all
}

fn overpowered(loot: &Loot, adds: Attributes, tier: &Tier, key: &KeyPath) -> Vec<Fault> {
    let has = tier.reference().attributes;
    let faults = adds.stated().filter(|&(it, value)| value > has[it]).map(|(it, value)| {
        let (name, key) = (it.id().to_uppercase(), key.key("adds").key(it.id()));
        let summary = format!("{} adds more {name} than {} has", loot.item, the(&tier.hero));
        Fault::new(Code::OverpoweredDrop, &key, summary, format!("+{value} > {} {name}", has[it])).nearest(has[it])
    });
    faults.collect()
}

/// `entries` all drop the same item, so their chances add up.
fn over_cap(monster: &MonsterDefinition, entries: &[usize], tier: &Tier) -> Option<Fault> {
    let chances = || entries.iter().map(|&it| monster.loot[it].chance);
    let excess = chances().map(|it| (it * WHOLE).round()).sum::<f64>() - (tier.drop_cap * WHOLE).round();
    let last = *entries.last().filter(|_| excess > 0.0)?;
    let (loot, key) = (&monster.loot[last], KeyPath::root("loot").index(last));
    let summary = format!("{} can be traded, and drops more often than tier {} allows", loot.item, tier.tier);
    let sum: Vec<String> = chances().map(|it| it.to_string()).collect();
    let fault =
        Fault::new(Code::DropCap, &key.key("chance"), summary, format!("{} > {}", sum.join(" + "), tier.drop_cap));
    let chance = Some((loot.chance * WHOLE).round() - excess).filter(|&it| it >= 0.0).map(|it| number(it / WHOLE));
    Some(fault.or(&key.key("chance"), chance).or(&key.key("soulbound"), (entries.len() == 1).then_some(true)))
}
