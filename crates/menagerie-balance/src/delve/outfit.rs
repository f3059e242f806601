//! Decides what a Delve bot wears, reads, tries on and throws away.
//!
//! An item's worth is counted in tenths of a point of damage, dealt or stopped. An item is named by its index in the
//! hero's pack.

use menagerie_game::delve::{Class, Command, Effect, Item, PACK, Run, Slot, Stat, Ware};

use super::Style;
use super::bot::first_allowed;

/// What putting on a cursed item costs.
const CURSE_COST: i32 = 10;
/// What an unidentified item may turn out to gain.
const HOPED_GAIN: i32 = 25;
/// What an archer adds for any launcher that has ammunition.
const ARCHERS_LIKING: i32 = 30;
/// What each of an item's traits adds.
const TRAIT_WORTH: i32 = 12;
/// The worth of something that the bot should not keep in hand.
const USELESS: i32 = -100;

/// The hero's pack, as a bot of one style sees it.
pub(super) struct Outfit<'a> {
    pub run: &'a Run,
    pub style: Style,
}

/// An item that is not worn, and could be.
struct Swap {
    index: usize,
    /// Its worth, less that of the item that it would replace.
    gain: i32,
}

impl Outfit<'_> {
    /// Returns the first item that passes a test. The ware is the kind of thing that the item is.
    pub fn find(&self, test: impl Fn(&Item, &Ware) -> bool) -> Option<usize> {
        self.run.hero().pack.iter().position(|item| test(item, self.ware(item)))
    }

    pub fn read_scroll(&self, effect: &Effect) -> Option<Command> {
        self.find(|_, ware| ware.class == Class::Scroll && ware.does.contains(effect))
            .map(|index| Command::Read(index, None))
    }

    /// Returns the class of what the hero has in hand.
    pub fn held(&self) -> Option<Class> {
        self.run.hero().worn(Slot::Hand, self.run.rules()).map(|(_, ware)| ware.class)
    }

    /// Takes up the best known weapon, in place of a launcher, a wand or a worse weapon.
    pub fn equip_for_melee(&self) -> Option<Command> {
        let pack = self.run.hero().pack.iter().enumerate();
        let weapons = pack.filter(|(_, item)| self.ware(item).class == Class::Weapon && item.is_known);
        let (index, best) = weapons.max_by_key(|(_, item)| (self.worth(item), item.is_worn))?;
        (!best.is_worn).then_some(Command::Equip(index))
    }

    /// Returns an item that the bot would not miss.
    pub fn junk(&self) -> Option<usize> {
        self.find(|item, ware| !item.is_worn && self.is_junk(item, ware))
    }

    /// Returns a chore to do while no foe is hunting: read a scroll, make room in the pack, or improve what is worn.
    pub fn tidy(&self) -> Option<Command> {
        let pack = &self.run.hero().pack;
        let mut commands = Vec::new();
        if pack.iter().filter(|item| !item.is_known).count() >= 2 {
            commands.extend(self.read_scroll(&Effect::Identify));
        }
        if self.run.floor().traps.iter().all(|trap| !trap.is_known) {
            commands.extend(self.read_scroll(&Effect::Mapping));
        }
        if self.find(|item, ware| ware.class == Class::Wand && item.count < 2).is_some() {
            let scroll = self.find(|_, ware| matches!(ware.does[..], [Effect::Recharge(_)]));
            commands.extend(scroll.map(|index| Command::Read(index, None)));
        }
        if pack.len() >= PACK - 1 {
            let unknown = || self.find(|item, ware| !item.is_known && !ware.class.stacks());
            let spare = self.junk().or_else(unknown).or_else(|| self.find(|item, _| !item.is_worn));
            commands.extend(spare.map(Command::Drop));
        }
        commands.extend(Slot::ALL.into_iter().filter_map(|slot| self.improve(slot)));
        first_allowed(self.run, commands)
    }

    /// Says whether the bot uses launchers, by its style or by its hero's calling.
    fn shoots(&self) -> bool {
        let rules = self.run.rules();
        let gear = &rules.calling(self.run.hero().calling).gear;
        self.style == Style::Archer || gear.iter().any(|(id, _)| rules.ware(id).class == Class::Launcher)
    }

    fn ware(&self, item: &Item) -> &Ware {
        self.run.rules().ware(&item.id)
    }

    /// Returns an item's worth. An unidentified item is taken to have no bonus and no curse.
    fn worth(&self, item: &Item) -> i32 {
        let ware = self.ware(item);
        let bonus = if item.is_known { 10 * item.bonus } else { 0 };
        let worth = match (ware.class, ware.raises) {
            (Class::Weapon, _) => 6 * ware.die + bonus,
            (Class::Suit, _) => 5 * ware.die + bonus,
            (Class::Launcher, _) => {
                let ammunition = self.run.hero().pack.iter().find(|other| Some(&other.id) == ware.fires.as_ref());
                match ammunition {
                    Some(ammunition) if self.shoots() => {
                        ARCHERS_LIKING + 5 * self.ware(ammunition).die + 2 * bonus + 3 * ware.range
                    }
                    _ => USELESS,
                }
            }
            (_, Some(Stat::Armor)) => 2 * bonus,
            (_, Some(Stat::Power)) => bonus,
            (Class::Wand, _) => USELESS,
            _ => 0,
        };
        let worth = worth + TRAIT_WORTH * ware.traits.len() as i32;
        if item.is_known && item.is_cursed && !item.is_worn { worth - CURSE_COST } else { worth }
    }

    fn worn_worth(&self, slot: Slot) -> i32 {
        self.run.hero().worn(slot, self.run.rules()).map_or(0, |(item, _)| self.worth(item))
    }

    /// Returns the best swap for a slot, among the items that pass a test.
    fn best_swap(&self, slot: Slot, test: fn(&Item) -> bool) -> Option<Swap> {
        let pack = self.run.hero().pack.iter().enumerate();
        let spare = pack.filter(|(_, item)| self.ware(item).class.slot() == Some(slot) && !item.is_worn && test(item));
        let swaps = spare.map(|(index, item)| Swap { index, gain: self.worth(item) - self.worn_worth(slot) });
        swaps.max_by_key(|swap| swap.gain)
    }

    fn equip_better(&self, slot: Slot) -> Option<Command> {
        let swap = self.best_swap(slot, |item| item.is_known)?;
        (swap.gain > 0).then_some(Command::Equip(swap.index))
    }

    fn is_junk(&self, item: &Item, ware: &Ware) -> bool {
        let is_known_bad = item.is_known && item.bonus < 0;
        match ware.class {
            Class::Wand => item.count == 0,
            Class::Ammunition | Class::Launcher if !self.shoots() => true,
            Class::Ammunition | Class::Potion | Class::Scroll => false,
            Class::Launcher => is_known_bad,
            // A hero who holds no weapon keeps any sound one to fall back on.
            Class::Weapon if self.held() != Some(Class::Weapon) => is_known_bad,
            class => item.is_known && class.slot().is_some_and(|slot| self.worth(item) < self.worn_worth(slot) - 10),
        }
    }

    /// Returns a command that improves what the hero wears in a slot.
    fn improve(&self, slot: Slot) -> Option<Command> {
        let hero = self.run.hero();
        let enchant = self.find(|_, ware| ware.enchants() == Some(slot));
        let remove_curse = self.find(|_, ware| ware.does.contains(&Effect::RemoveCurse));
        let mut commands = Vec::new();
        commands.extend(self.equip_better(slot));
        // An unidentified item is tried on only while there is a scroll that would lift a curse.
        if (enchant.is_some() || remove_curse.is_some())
            && let Some(swap) = self.best_swap(slot, |item| !item.is_known)
            && swap.gain + HOPED_GAIN > 0
        {
            commands.push(Command::Equip(swap.index));
        }
        commands.extend(enchant.map(|index| Command::Read(index, None)));
        let gain_by_swapping = self.best_swap(slot, |item| item.is_known).map_or(0, |swap| swap.gain);
        let gain_by_removing = -self.worn_worth(slot);
        if gain_by_swapping.max(gain_by_removing) >= CURSE_COST {
            commands.extend(remove_curse.map(|index| Command::Read(index, Some(slot))));
        }
        if slot == Slot::Finger && hero.worn(slot, self.run.rules()).is_some_and(|(ring, _)| ring.bonus < 0) {
            commands.extend(hero.place_of(slot, self.run.rules()).map(Command::Remove));
        }
        first_allowed(self.run, commands)
    }
}
