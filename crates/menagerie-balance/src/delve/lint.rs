//! A row against its band.

use menagerie_game::delve::{Blow, Hero, Rules};
use monster_definition::{KeyPath, MonsterId};

use crate::{Code, Finding, Fix};

/// Errors first.
pub fn lint(monster: &MonsterId, rules: &Rules) -> Vec<Finding> {
    let (roster, rows) = (rules.roster(), KeyPath::root("rows"));
    let found =
        roster.number_of(monster).and_then(|it| Some((it, &roster.rows[it], roster.band_of(&roster.rows[it])?)));
    let Some((number, row, band)) = found else {
        let summary = format!("the roster has no row for {monster}; add one to a roster of your own");
        return vec![Finding::bare(Code::Unrated, summary, roster.origin.locate(&rows))];
    };
    let finding = |code, name: &str, summary: String, nearest: i32| {
        let key = rows.index(number).key(name);
        let (place, label) = (roster.origin.locate(&key), format!("{monster}.{name}"));
        Finding { fixes: vec![Fix { key, label, value: nearest.into() }], ..Finding::bare(code, summary, place) }
    };
    let (hero, mut findings) = (Hero::new(rules), Vec::new());
    let armor = hero.armor(rules);
    if row.spell.is_none() && Blow::melee(row.power()).spread(armor, hero.health).most() == 0 {
        let summary = format!("its power of {} cannot beat a new hero's {armor}, so it can hurt nobody", row.power());
        // The least that the armour can come to is 1 and its bonus.
        findings.push(finding(Code::DamageBelowDefense, "power", summary, (armor.bonus + 2 - row.power_bonus).max(1)));
    }
    let most = i32::from(band.most_bonus);
    let banded = [
        ("hp", row.hp as i32, band.hp),
        ("power", row.power, band.power),
        ("armor", row.armor, band.armor),
        ("power_bonus", row.power_bonus, [-most, most]),
        ("armor_bonus", row.armor_bonus, [if band.needs_bonus { 1.min(most) } else { -most }, most]),
    ];
    for (name, value, [least, most]) in banded.into_iter().filter(|it| !(it.2[0]..=it.2[1]).contains(&it.1)) {
        let span = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let summary = format!("its {name} is {value}, and the {} band's is {span}", band.id);
        findings.push(finding(Code::OutOfBand, name, summary, value.clamp(least, most)));
    }

    findings
}
