//! The hero, and the four totals that gear comes to.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Blow, Class, DamageKind, Effect, Item, Rating, Roll, Rules, Slot, Ware};

/// Items or stacks, with those that are worn.
pub const PACK: usize = 24;
/// Tiles.
pub const THROW_RANGE: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub at: IVec2,
    pub health: u32,
    /// What darts have taken from the power die.
    pub drained: u32,
    /// Turns left in a bear trap.
    pub pinned: u32,
    pub pack: Vec<Item>,
}

/// What the launcher or the wand in hand would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub blow: Blow,
    pub range: i32,
    pub venom: u32,
    /// The place in the pack of what it uses up, and how many shots that holds.
    pub from: usize,
    pub left: u32,
}

impl Hero {
    /// Anything thrown by hand.
    pub const THROW: Blow = Blow::new(DamageKind::Missile, Roll::Plain(1, 3), 0);

    pub fn new(rules: &Rules) -> Self {
        let start = &rules.content.hero;
        let worn = start.gear.iter().map(|(id, bonus)| Item { is_worn: true, ..rules.ware(id).with_bonus(*bonus) });
        Self { at: IVec2::ZERO, health: start.health, drained: 0, pinned: 0, pack: worn.collect() }
    }

    /// For working out odds: with this in its slot, or with the slot bare. A launcher comes with plenty to shoot.
    pub fn wearing(mut self, slot: Slot, item: Option<Item>, rules: &Rules) -> Self {
        self.pack.retain(|it| !(it.is_worn && rules.ware(&it.id).class.slot() == Some(slot)));
        let ammunition = item.as_ref().and_then(|it| rules.ware(&it.id).fires.as_ref());
        let plenty = ammunition.map(|id| Item { count: 999, ..rules.ware(id).with_bonus(0) });
        self.pack.splice(0..0, plenty.into_iter().chain(item.map(|it| Item { is_worn: true, ..it })));
        self
    }

    /// Its place in the pack.
    pub fn place_of(&self, slot: Slot, rules: &Rules) -> Option<usize> {
        self.pack.iter().position(|it| it.is_worn && rules.ware(&it.id).class.slot() == Some(slot))
    }

    pub fn worn<'a>(&'a self, slot: Slot, rules: &'a Rules) -> Option<(&'a Item, &'a Ware)> {
        let item = &self.pack[self.place_of(slot, rules)?];
        Some((item, rules.ware(&item.id)))
    }

    /// The bonus of a worn ring that has this effect.
    pub fn ring(&self, effect: Effect, rules: &Rules) -> Option<i32> {
        self.worn(Slot::Finger, rules).filter(|it| it.1.effect == Some(effect)).map(|it| it.0.bonus)
    }

    pub fn power(&self, rules: &Rules) -> Rating {
        let held = self.worn(Slot::Hand, rules);
        let die = held.filter(|it| it.1.class == Class::Weapon).map_or(0, |it| it.1.die);
        Rating {
            die: rules.content.hero.power - self.drained as i32 + die,
            bonus: held.map_or(0, |it| it.0.bonus) + self.ring(Effect::Power, rules).unwrap_or(0),
        }
    }

    pub fn armor(&self, rules: &Rules) -> Rating {
        let (die, bonus) = self.worn(Slot::Body, rules).map_or((0, 0), |it| (it.1.die, it.0.bonus));
        Rating { die: rules.content.hero.armor + die, bonus: bonus + self.ring(Effect::Armor, rules).unwrap_or(0) }
    }

    pub fn swing(&self, rules: &Rules) -> Blow {
        let is_launcher = self.worn(Slot::Hand, rules).is_some_and(|it| it.1.class == Class::Launcher);
        Blow { is_heros_swing: true, cap: if is_launcher { 1 } else { u32::MAX }, ..Blow::melee(self.power(rules)) }
    }

    /// `None` with nothing to shoot.
    pub fn shot(&self, rules: &Rules) -> Option<Shot> {
        let (held, ware) = self.worn(Slot::Hand, rules)?;
        let (from, blow, venom) = match &ware.fires {
            Some(id) => {
                let blow = Blow::new(DamageKind::Missile, Roll::Plain(1, rules.ware(id).die), held.bonus);
                (self.pack.iter().position(|it| it.id == *id)?, blow, rules.ware(id).venom)
            }
            None if ware.class == Class::Wand => (self.place_of(Slot::Hand, rules)?, ware.magic(), 0),
            None => return None,
        };
        Some(Shot { blow, range: ware.range, venom, from, left: self.pack[from].count }).filter(|it| it.left > 0)
    }

    fn stack_for(&self, item: &Item, rules: &Rules) -> Option<usize> {
        self.pack.iter().position(|it| it.id == item.id).filter(|_| rules.ware(&item.id).class.stacks())
    }

    pub fn has_room_for(&self, item: &Item, rules: &Rules) -> bool {
        self.pack.len() < PACK || self.stack_for(item, rules).is_some()
    }

    /// The pack is kept in the order of the classes.
    pub(super) fn stow(&mut self, item: Item, rules: &Rules) {
        let class = |it: &Item| rules.ware(&it.id).class;
        match self.stack_for(&item, rules) {
            Some(stack) => self.pack[stack].count += item.count,
            None => self.pack.insert(self.pack.partition_point(|it| class(it) <= class(&item)), item),
        }
    }

    /// One of a stack, or the whole of anything else.
    pub(super) fn take_one(&mut self, place: usize, rules: &Rules) -> Item {
        let item = &mut self.pack[place];
        if rules.ware(&item.id).class.stacks() && item.count > 1 {
            item.count -= 1;
            return Item { count: 1, ..item.clone() };
        }
        Item { is_worn: false, ..self.pack.remove(place) }
    }
}

impl Ware {
    /// A wand's, or a blast's.
    pub fn magic(&self) -> Blow {
        Blow::new(DamageKind::Magic, Roll::Plain(self.dice, self.die), 0)
    }
}
