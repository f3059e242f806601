//! Puts Delve's gear, foes and chances into words.

use menagerie_game::delve::{Class, Effect, Foe, Hero, Item, Mood, Row, Rules, Run, Source, TrapKind, Who};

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
    let does = match (ware.class, ware.effect, ware.fires.as_ref().map(|id| rules.ware(id))) {
        (_, _, Some(shot)) => {
            format!("Shoots {}s for d{}, up to {} tiles. Swung, it deals at most 1.", shot.name, shot.die, ware.range)
        }
        (_, Some(Effect::Blast), _) => format!("{} magic to every foe within {} tiles.", ware.magic(), ware.range),
        (_, Some(effect), _) => self::effect(effect).to_owned(),
        (Class::Weapon, ..) => format!("Power die +{}.", ware.die),
        (Class::Suit, ..) => format!("Armour die +{}.", ware.die),
        (Class::Wand, ..) => format!("Wielded, it deals {} magic, up to {} tiles.", ware.magic(), ware.range),
        _ => {
            let launcher = rules.wares(Class::Launcher).find(|bow| bow.fires.as_ref() == Some(&ware.id));
            let venom = if ware.venom > 0 { format!(", and 1 a turn for {}", ware.venom) } else { String::new() };
            format!("d{} from a {}{venom}.", ware.die, launcher.map_or("launcher", |bow| &bow.name))
        }
    };
    does + match (item.is_known, item.is_cursed, item.is_worn) {
        (false, ..) => " Two in three are cursed.",
        (true, true, true) => " It will not come off.",
        (true, true, false) => " Once on, it will not come off.",
        _ => "",
    }
}

fn effect(effect: Effect) -> &'static str {
    match effect {
        Effect::Power => "Its bonus goes on each swing.",
        Effect::Armor => "Its bonus goes on your armour.",
        Effect::Stealth => "Foes notice you at half the distance.",
        Effect::EnchantWeapon => "Lifts the curse of what you wield, and raises its bonus by 1, or to 0.",
        Effect::EnchantArmor => "Lifts the curse of your suit, and raises its bonus by 1, or to 0.",
        Effect::EnchantRing => "Lifts the curse of your ring, and raises its bonus by 1, or to 0.",
        Effect::RemoveCurse => "Destroys one cursed thing that you wear.",
        Effect::Identify => "Shows the bonus and the curse of all that you carry.",
        Effect::Mapping => "Shows the whole floor, and its traps.",
        Effect::Teleport => "Takes you to a far part of the floor.",
        Effect::Blast => "",
    }
}

/// Tells a monster's numbers and traits, from its row of the roster.
pub fn row(row: &Row, rules: &Rules) -> String {
    let numbers = format!("{} HP, power {}, armour {}", row.hp, row.power(), row.armor());
    [vec![numbers], traits(row, rules)].concat().join(", ")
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
