//! Puts Delve's wares, heroes and vaults into plain words, for the page and for the command.

use super::{Calling, Class, Effect, Matter, Rules, Stat, VaultKind, Ware};
use crate::names::capitalized;

impl Matter {
    /// Says what it does to those who stand in it, and to the rest of the ground.
    pub fn words(self) -> String {
        let damage = self.damage();
        match self {
            Self::Fire => {
                format!("Takes {damage} HP from whoever ends a turn in it. It spreads through grass, doors and gas.")
            }
            Self::Gas => format!(
                "Takes {damage} HP from whoever ends a turn in it. It drifts, stops at doors, and burns all at once."
            ),
            Self::Smoke => "Nobody sees past the next tile through it, so it spoils any aim.".to_owned(),
            Self::Water => "Puts out fire in a cloud of steam, carries lightning, and harms what is fiery.".to_owned(),
            Self::Grass => "Foes notice you in it at half the distance. It burns.".to_owned(),
        }
    }
}

impl Ware {
    /// Says what an item of this ware does, in a sentence or a few.
    pub fn words(&self, rules: &Rules) -> String {
        let does = Effect::words_of(&self.does, self.class == Class::Scroll && self.range == 0, rules);
        let mut words = match (self.class, self.raises) {
            (Class::Weapon, _) => format!("Power die +{}.", self.die),
            (Class::Suit, _) => format!("Armour die +{}.", self.die),
            (Class::Launcher, _) => {
                let shot = rules.ware(self.fires.as_ref().unwrap_or(&self.id));
                format!(
                    "Shoots {}s for d{}, up to {} tiles. Swung, it deals at most 1.",
                    shot.name, shot.die, self.range
                )
            }
            (Class::Ammunition, _) => {
                let launcher = rules.wares(Class::Launcher).find(|bow| bow.fires.as_ref() == Some(&self.id));
                let venom = if self.venom > 0 { format!(", and 1 a turn for {}", self.venom) } else { String::new() };
                format!("d{} from a {}{venom}.", self.die, launcher.map_or("launcher", |bow| &bow.name))
            }
            (Class::Wand, _) => {
                let besides = if does.is_empty() { String::new() } else { format!(" It also {does}.") };
                format!("Wielded, it deals {} magic, up to {} tiles.{besides}", self.magic(), self.range)
            }
            (Class::Ring, Some(Stat::Power)) => "Its bonus goes on each swing.".to_owned(),
            (Class::Ring, Some(Stat::Armor)) => "Its bonus goes on your armour.".to_owned(),
            (Class::Ring, None) => String::new(),
            (Class::Potion, _) => format!("Drunk or thrown, it {does}."),
            (Class::Scroll, _) if self.range > 0 => {
                format!("It works on every foe within {} tiles, and {does}.", self.range)
            }
            (Class::Scroll, _) => format!("{}.", capitalized(&does.replace("gains ", "gives you "))),
        };
        for each in rules.content.traits(&self.traits) {
            words += &format!(" {}", each.words_for_hero(rules));
        }
        words.trim_start().to_owned()
    }
}

impl Calling {
    /// Says what the hero starts with, and what its traits do.
    pub fn words(&self, rules: &Rules) -> String {
        let gear: Vec<String> = self
            .gear
            .iter()
            .map(|(id, bonus)| rules.ware(id).with_bonus(*bonus).name(rules).replace("+0 ", ""))
            .collect();
        let mut words = format!("{}.", capitalized(&gear.join(", ")));
        for each in rules.content.traits(&self.traits) {
            words += &format!(" {}", each.words_for_hero(rules));
        }
        words
    }
}

impl VaultKind {
    /// Says what the vault holds and costs, as its gate does. `guard` names the foe inside.
    pub fn words(&self, guard: Option<&str>, rules: &Rules) -> String {
        let mut classes: Vec<&str> = Vec::new();
        for id in self.prizes.iter().flatten() {
            let class = ["weapons", "weapons", "wands", "ammunition", "armour", "rings", "potions", "scrolls"]
                [rules.ware(id).class as usize];
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
        let mut words = format!("It holds {} prizes, none cursed ({}).", self.prizes.len(), classes.join(", "));
        if self.is_guarded {
            words += &format!(" {} waits inside.", capitalized(guard.unwrap_or("a foe from deeper down")));
        }
        if !self.toll.is_empty() {
            words += &format!(" Opening it {}.", Effect::words_of(&self.toll, false, rules));
        }
        words
    }
}
