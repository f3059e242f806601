//! Puts Delve's gear, foes and chances into words.

use menagerie_game::delve::{Class, Foe, Hero, Item, Mood, Row, Rules, Run, Source, TrapKind, Who};
use menagerie_game::names::the;

/// Writes a chance from 0 to 1 as a whole percentage. It says 0% or 100% only of what is certain.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() as u32 {
        0 if chance > 1e-9 => "<1%".to_owned(),
        100 if chance < 1.0 - 1e-9 => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

pub fn name(run: &Run, who: Who) -> &str {
    match who {
        Who::Hero => "You",
        Who::Foe(id) => run.rules().definition(&run.foe(id).monster).display_name(),
    }
}

/// Names who or what dealt a blow.
pub fn source(run: &Run, source: Source) -> &str {
    match source {
        Source::Swing(who) | Source::Shot(who) => name(run, who),
        Source::Throw => "Throw",
        Source::Blast => "Blast",
        Source::Splinters(_) => "Splinters",
        Source::Trap(_) => "Trap",
        Source::Venom => "Venom",
        Source::Trait(who, _) => name(run, who),
        Source::Ground(_) => "Ground",
        Source::Toll => "Seal",
    }
}

/// Tells a hero who is in a bear trap what they can do.
pub fn pinned(hero: &Hero) -> String {
    let step = if hero.health > TrapKind::STRAIN {
        format!("costs {} HP", TrapKind::STRAIN)
    } else {
        "would kill you".to_owned()
    };
    format!("Pinned for {} more. A step {step}; fighting, or changing gear, passes a turn for nothing.", hero.pinned)
}

/// Tells what an item does, and what is known of its curse.
pub fn item(item: &Item, rules: &Rules) -> String {
    let ware = rules.ware(&item.id);
    if ware.class == Class::Potion && !item.is_known {
        return "Drink it or throw it to learn what it is. Some heal, and some spread fire or gas.".to_owned();
    }
    if ware.class == Class::Wand && item.count == 0 {
        return "It is spent, until it is recharged.".to_owned();
    }
    let partners = rules.content.mixes.iter().filter_map(|[one, other, _]| match &item.id {
        id if id == one => Some(other.as_str()),
        id if id == other => Some(one.as_str()),
        _ => None,
    });
    let partners = partners.collect::<Vec<_>>().join(" or ");
    let mixes = if partners.is_empty() { String::new() } else { format!(" It mixes with {partners}.") };
    ware.words(rules)
        + &mixes
        + match (item.is_known, item.is_cursed, item.is_worn) {
            (false, ..) => " Two in three are cursed.",
            (true, true, true) => " It will not come off.",
            (true, true, false) => " Once on, it will not come off.",
            _ => "",
        }
}

/// Tells what is written on the gate of the floor's vault.
pub fn vault(run: &Run) -> Option<String> {
    let kind = run.vault_kind()?;
    let guard = run.vault_guard().map(|foe| the(&run.rules().definition(&foe.monster).display_name().to_lowercase()));
    let about = kind.words(guard.as_deref(), run.rules());
    Some(format!("A sealed {}. {about} Step into the gate to open it.", kind.id.as_str().replace('-', " ")))
}

/// Tells a monster's numbers and traits, from its row of the roster.
pub fn row(row: &Row, rules: &Rules) -> String {
    let numbers = format!("{} HP, power {}, armour {}", row.hp, row.power(), row.armor());
    let mut words = format!("{}.", [vec![numbers], traits(row, rules)].concat().join(", "));
    for each in rules.content.traits(&row.traits) {
        words += &format!(" {}", each.words(rules));
    }
    words.trim_end_matches('.').to_owned()
}

fn traits(row: &Row, rules: &Rules) -> Vec<String> {
    let mut traits = Vec::new();
    if rules.flies(&row.monster) {
        traits.push("flies".to_owned());
    }
    if row.regenerates > 0 {
        traits.push(format!("regenerates {}", row.regenerates));
    }
    if let Some(spell) = &row.spell {
        traits.push(format!("{} {} at {} tiles", spell.attack.as_str().replace('-', " "), spell.blow(), spell.range));
    }
    traits
}

/// Tells what a foe is doing, what it wears, and what ails it.
pub fn condition(foe: &Foe, rules: &Rules) -> String {
    let mood = match foe.mood {
        Mood::Aiming => "casts next turn",
        Mood::Resting | Mood::Returning => "has not noticed you",
        Mood::Hunting if foe.loot.is_some() => "fleeing with what it stole",
        Mood::Hunting if foe.is_fleeing(rules) => "fleeing",
        Mood::Hunting => "hunting",
    };
    let mut parts = vec![mood.to_owned()];
    if let Some(suit) = &foe.suit {
        parts.push(format!("wears {}", rules.ware(&suit.id).name));
    }
    if foe.venom > 0 {
        parts.push("poisoned".to_owned());
    }
    if foe.pinned > 0 {
        parts.push("pinned".to_owned());
    }
    parts.extend(traits(rules.row(&foe.monster), rules));
    parts.join(" · ")
}
