//! What the bot wears, reads, gambles on and throws away.

use menagerie_game::delve::{Class, Command, Effect, Item, PACK, Run, Slot, Ware};

use super::Style;
use super::bot::first_allowed;

/// Tenths of a point of damage: what a curse costs, and what an unknown thing may turn out to gain.
const CURSE: i32 = 10;
const HOPE: i32 = 25;
/// What being an archer's launcher counts for.
const PREFERRED: i32 = 70;

pub(super) struct Outfit<'a> {
    pub run: &'a Run,
    pub style: Style,
}

impl Outfit<'_> {
    fn items(&self) -> impl Iterator<Item = (usize, &Item, &Ware)> {
        self.run.hero().pack.iter().enumerate().map(|(place, it)| (place, it, self.run.rules().ware(&it.id)))
    }

    pub fn find(&self, test: impl Fn(&Item, &Ware) -> bool) -> Option<usize> {
        self.items().find(|it| test(it.1, it.2)).map(|it| it.0)
    }

    pub fn read(&self, effect: Effect) -> Option<Command> {
        self.find(|_, ware| ware.effect == Some(effect)).map(|it| Command::Read(it, None))
    }

    pub fn held(&self) -> Option<Class> {
        self.run.hero().worn(Slot::Hand, self.run.rules()).map(|it| it.1.class)
    }

    pub fn is_a_gamble(&self, place: usize) -> bool {
        let item = &self.run.hero().pack[place];
        !item.is_known || item.is_cursed
    }

    /// Tenths of a point of damage, dealt or stopped. An unknown bonus counts as 0.
    fn worth(&self, item: &Item, ware: &Ware) -> i32 {
        let (bonus, is_cursed) = if item.is_known { (10 * item.bonus, item.is_cursed) } else { (0, false) };
        let worth = match (ware.class, ware.effect) {
            (Class::Weapon, _) => 6 * ware.die + bonus,
            (Class::Suit, _) => 5 * ware.die + bonus,
            (Class::Launcher, _) => {
                let shots = self.items().find(|it| Some(&it.1.id) == ware.fires.as_ref());
                let worth = shots.map(|it| PREFERRED + 5 * it.2.die + 2 * bonus + 3 * ware.range - 40);
                worth.filter(|_| self.style == Style::Archer).unwrap_or(-100)
            }
            (_, Some(Effect::Armor)) => 2 * bonus,
            (_, Some(Effect::Power)) => bonus,
            (Class::Wand, _) => -100,
            _ => 0,
        };
        worth - if is_cursed && !item.is_worn { CURSE } else { 0 }
    }

    fn worn_worth(&self, slot: Slot) -> i32 {
        self.run.hero().worn(slot, self.run.rules()).map_or(0, |it| self.worth(it.0, it.1))
    }

    /// Of those that are known, or of those that are not: its place, and how much it would gain.
    fn best(&self, slot: Slot, is_known: bool) -> Option<(usize, i32)> {
        let spare =
            self.items().filter(|it| it.2.class.slot() == Some(slot) && !it.1.is_worn && it.1.is_known == is_known);
        spare.map(|it| (it.0, self.worth(it.1, it.2) - self.worn_worth(slot))).max_by_key(|it| it.1)
    }

    fn better(&self, slot: Slot) -> Option<Command> {
        self.best(slot, true).filter(|it| it.1 > 0).map(|it| Command::Equip(it.0))
    }

    pub fn better_in_hand(&self) -> Option<Command> {
        self.better(Slot::Hand)
    }

    /// What it would miss least.
    pub fn junk(&self) -> Option<usize> {
        let is_spare_blade = |ware: &Ware| ware.class == Class::Weapon && self.held() != Some(Class::Weapon);
        self.find(|item, ware| match ware.class {
            _ if item.is_worn => false,
            Class::Wand => item.count == 0,
            Class::Ammunition | Class::Launcher if self.style == Style::Fighter => true,
            Class::Ammunition | Class::Scroll => false,
            _ if is_spare_blade(ware) => item.is_known && item.bonus < 0,
            Class::Launcher => item.is_known && item.bonus < 0,
            class => item.is_known && class.slot().is_some_and(|it| self.worth(item, ware) < self.worn_worth(it) - 10),
        })
    }

    fn improve(&self, slot: Slot) -> Option<Command> {
        let worn = self.run.hero().worn(slot, self.run.rules()).map(|it| it.0);
        let enchant = self.find(|_, ware| ware.effect.and_then(Effect::enchants) == Some(slot));
        let uncurse = self.find(|_, ware| ware.effect == Some(Effect::RemoveCurse));
        let gain = self.best(slot, true).map_or(0, |it| it.1).max(-self.worn_worth(slot));
        let has_remedy = enchant.or(uncurse).is_some();
        let choices = [
            self.better(slot),
            self.best(slot, false).filter(|it| has_remedy && it.1 + HOPE > 0).map(|it| Command::Equip(it.0)),
            enchant.map(|it| Command::Read(it, None)),
            uncurse.filter(|_| gain >= CURSE).map(|it| Command::Read(it, Some(slot))),
            worn.filter(|it| it.bonus < 0 && slot == Slot::Finger)
                .and_then(|_| self.run.hero().place_of(slot, self.run.rules()).map(Command::Remove)),
        ];
        first_allowed(self.run, choices)
    }

    /// With no foe about.
    pub fn tidy(&self) -> Option<Command> {
        let unknown = self.items().filter(|it| !it.1.is_known).count();
        let spare = || self.junk().or_else(|| self.find(|item, ware| !item.is_worn && !ware.class.stacks()));
        let chores = [
            self.read(Effect::Identify).filter(|_| unknown >= 2),
            self.read(Effect::Mapping).filter(|_| self.run.floor().traps.iter().all(|it| !it.is_known)),
            spare().filter(|_| self.run.hero().pack.len() >= PACK - 1).map(Command::Drop),
        ];
        first_allowed(self.run, chores.into_iter().chain(Slot::ALL.map(|it| self.improve(it))))
    }
}
