//! Sets up the runs that measure what each of Delve's wares is worth.

use menagerie_game::delve::{Class, Effect, Hero, Item, Rules, Slot, Ware};

use super::Style;

/// A hero is given this many of a potion or a scroll.
const SUPPLY: u32 = 4;
/// It is given this many finds' worth of ammunition, or of a wand's charges.
const SHOT_SUPPLY: u32 = 2;

/// Two heroes who differ by one ware, and the bot that plays both.
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub with: Hero,
    pub without: Hero,
    pub style: Style,
}

impl Trial {
    /// A weapon, a suit or a ring is tried against a bare slot, and anything else against not having it. A launcher and its
    /// ammunition come together. A scroll that needs something to work on has that in both heroes' packs.
    pub fn of(ware: &Ware, hero: &Hero, rules: &Rules) -> Self {
        let supply = |ware: &Ware| {
            let item = ware.with_bonus(0);
            Item { count: item.count * if ware.count.is_some() { SHOT_SUPPLY } else { SUPPLY }, ..item }
        };
        let mut without = hero.clone();
        if let (Class::Weapon | Class::Suit | Class::Ring, Some(slot)) = (ware.class, ware.class.slot()) {
            without = without.wearing(slot, None, rules);
            let with = without.clone().wearing(slot, Some(ware.with_bonus(ware.plain_bonus())), rules);
            return Self { with, without, style: Style::Fighter };
        }
        if ware.enchants() == Some(Slot::Finger) {
            let ring = rules.wares(Class::Ring).find(|ring| ring.has_bonus());
            without = without.wearing(Slot::Finger, ring.map(|ring| ring.with_bonus(ring.plain_bonus())), rules);
        }
        if let ([Effect::Recharge(_)], Some(wand)) = (&ware.does[..], rules.wares(Class::Wand).next()) {
            without.stow(Item { count: 0, ..wand.with_bonus(0) }, rules);
        }
        let mut with = without.clone();
        let launcher =
            rules.wares(Class::Launcher).find(|bow| bow.id == ware.id || bow.fires.as_ref() == Some(&ware.id));
        let Some((launcher, ammunition)) = launcher.and_then(|bow| Some((bow, rules.ware(bow.fires.as_ref()?)))) else {
            with.stow(supply(ware), rules);
            return Self { with, without, style: Style::Fighter };
        };
        with.stow(launcher.with_bonus(1), rules);
        with.stow(supply(ammunition), rules);
        Self { with, without, style: Style::Archer }
    }
}
