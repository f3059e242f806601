//! Checks a monster's row of Delve's roster against its band: the ranges allowed on the floors where it appears.

use menagerie_game::delve::{Blow, Hero, Rules};
use monster_definition::{KeyPath, MonsterId};

use crate::{Code, Finding, Fix};

/// Returns the findings on a monster's row, errors first.
pub fn lint(monster: &MonsterId, rules: &Rules) -> Vec<Finding> {
    let roster = rules.roster();
    let rows_key = KeyPath::root("rows");
    let unrated = || {
        let summary = format!("the roster has no row for {monster}; add one to a roster of your own");
        vec![Finding::bare(Code::Unrated, summary, roster.origin.locate(&rows_key))]
    };
    let Some(index) = roster.number_of(monster) else { return unrated() };
    let row = &roster.rows[index];
    let Some(band) = roster.band_of(row) else { return unrated() };
    let finding = |code: Code, name: &str, summary: String, nearest: i32| {
        let key = rows_key.index(index).key(name);
        let place = roster.origin.locate(&key);
        let fix = Fix { key, label: format!("{monster}.{name}"), value: nearest.into() };
        Finding { fixes: vec![fix], ..Finding::bare(code, summary, place) }
    };

    let mut findings = Vec::new();
    let hero = Hero::new(rules);
    let armor = hero.armor(rules);
    if row.spell.is_none() && Blow::melee(row.power()).spread(armor, hero.health).most() == 0 {
        let summary = format!("its power of {} cannot beat a new hero's {armor}, so it can hurt nobody", row.power());
        // The armour's roll is at least 1 plus its bonus, and the power must be able to come to one more than that.
        let least_power = (armor.bonus + 2 - row.power_bonus).max(1);
        findings.push(finding(Code::DamageBelowDefense, "power", summary, least_power));
    }
    let most_bonus = i32::from(band.most_bonus);
    let least_armor_bonus = if band.needs_bonus { most_bonus.min(1) } else { -most_bonus };
    let banded_values = [
        ("hp", row.hp as i32, band.hp),
        ("power", row.power, band.power),
        ("armor", row.armor, band.armor),
        ("power_bonus", row.power_bonus, [-most_bonus, most_bonus]),
        ("armor_bonus", row.armor_bonus, [least_armor_bonus, most_bonus]),
    ];
    for (name, value, [least, most]) in banded_values {
        if !(least..=most).contains(&value) {
            let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let summary = format!("its {name} is {value}, and the {} band's is {range}", band.id);
            findings.push(finding(Code::OutOfBand, name, summary, value.clamp(least, most)));
        }
    }
    findings
}
