//! Delve's hero: the pack, and the power, armour, swing and shot that its gear comes to.

use glam::IVec2;
use monster_definition::Id;
use monster_runtime::Statuses;
use serde::{Deserialize, Serialize};

use super::{Blow, Class, DamageKind, Foe, Item, Nature, Rating, Roll, Rules, Slot, Stat, Trait, Ware, is_default};
use crate::ShortId;

/// The pack holds this many items or stacks, with those that are worn.
pub const PACK: usize = 24;
/// The hero can throw an item this many tiles.
pub const THROW_RANGE: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    /// The ID of its calling. With none, it is the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub calling: Option<ShortId>,
    pub at: IVec2,
    pub health: u32,
    /// What dart traps and foes have taken from the power die.
    pub drained: u32,
    /// What potions have added to the power die.
    #[serde(default, skip_serializing_if = "is_default")]
    pub might: u32,
    /// What rust takes from the armour's bonus, until the next stair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rust: u32,
    /// The IDs of the potions that it has learnt in this run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tasted: Vec<Id>,
    /// The turns left in which a bear trap holds the hero.
    pub pinned: u32,
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub statuses: Statuses,
    /// All that the hero carries or wears.
    pub pack: Vec<Item>,
}

/// What the launcher or the wand in hand would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub blow: Blow,
    /// How many tiles it reaches.
    pub range: i32,
    /// The turns of venom that it gives a foe that it wounds.
    pub venom: u32,
    /// The place in the pack of the ammunition or the wand that it uses up.
    pub from: usize,
    /// How many shots are left.
    pub left: u32,
}

impl Hero {
    /// The blow of anything that is thrown by hand.
    pub const THROW: Blow = Blow::new(DamageKind::Missile, Roll::Plain(1, 3), 0);

    /// Returns the first hero, as it starts a run.
    pub fn new(rules: &Rules) -> Self {
        Self::of(None, rules)
    }

    /// Returns the hero of a calling, as it starts a run.
    pub fn of(calling: Option<ShortId>, rules: &Rules) -> Self {
        let mut hero = Self {
            calling: calling.filter(|&id| id != rules.calling(None).id),
            at: IVec2::ZERO,
            health: rules.content.hero.health,
            drained: 0,
            might: 0,
            rust: 0,
            tasted: Vec::new(),
            pinned: 0,
            statuses: Statuses::default(),
            pack: Vec::new(),
        };
        for (id, bonus) in &rules.calling(calling).gear {
            let ware = rules.ware(id);
            let is_worn = ware.class.slot().is_some_and(|slot| hero.place_of(slot, rules).is_none());
            hero.stow(Item { is_worn, ..ware.with_bonus(*bonus) }, rules);
        }
        hero
    }

    /// Returns the traits of its calling, and of all that it wears.
    pub fn traits<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a Trait> {
        let worn = self.pack.iter().filter(|item| item.is_worn).map(|item| &rules.ware(&item.id).traits);
        worn.chain([&rules.calling(self.calling).traits]).flat_map(|ids| rules.content.traits(ids))
    }

    pub fn is(&self, nature: Nature, rules: &Rules) -> bool {
        self.traits(rules).any(|each| each.is == Some(nature))
    }

    /// Returns the hero with this item in a slot, or with the slot bare, for working out odds. What was there is gone,
    /// and a launcher comes with plenty to shoot.
    pub fn wearing(mut self, slot: Slot, item: Option<Item>, rules: &Rules) -> Self {
        self.pack.retain(|carried| !carried.is_worn_in(slot, rules));
        let Some(item) = item else { return self };
        let ware = rules.ware(&item.id);
        self.pack.insert(0, Item { is_worn: true, ..item });
        if let Some(ammunition) = &ware.fires {
            self.pack.insert(0, Item { count: 999, ..rules.ware(ammunition).with_bonus(0) });
        }
        self
    }

    /// Returns the place in the pack of what is worn in a slot.
    pub fn place_of(&self, slot: Slot, rules: &Rules) -> Option<usize> {
        self.pack.iter().position(|item| item.is_worn_in(slot, rules))
    }

    /// Returns what is worn in a slot, and the kind of thing that it is.
    pub fn worn<'a>(&'a self, slot: Slot, rules: &'a Rules) -> Option<(&'a Item, &'a Ware)> {
        let item = &self.pack[self.place_of(slot, rules)?];
        Some((item, rules.ware(&item.id)))
    }

    /// Returns what the ring that is worn adds to a stat.
    fn ring(&self, stat: Stat, rules: &Rules) -> i32 {
        self.worn(Slot::Finger, rules).filter(|(_, ware)| ware.raises == Some(stat)).map_or(0, |(ring, _)| ring.bonus)
    }

    pub fn power(&self, rules: &Rules) -> Rating {
        let mut power = Rating {
            die: rules.content.hero.power + self.might as i32 - self.drained as i32,
            bonus: self.ring(Stat::Power, rules),
        };
        if let Some((held, ware)) = self.worn(Slot::Hand, rules) {
            power.bonus += held.bonus;
            if ware.class == Class::Weapon {
                power.die += ware.die;
            }
        }
        power
    }

    pub fn armor(&self, rules: &Rules) -> Rating {
        let mut armor =
            Rating { die: rules.content.hero.armor, bonus: self.ring(Stat::Armor, rules) - self.rust as i32 };
        if let Some((suit, ware)) = self.worn(Slot::Body, rules) {
            armor.die += ware.die;
            armor.bonus += suit.bonus;
        }
        armor
    }

    /// Returns the hero's melee blow. A launcher that is swung deals at most 1.
    pub fn swing(&self, rules: &Rules) -> Blow {
        let is_launcher = self.worn(Slot::Hand, rules).is_some_and(|(_, ware)| ware.class == Class::Launcher);
        Blow { is_heros_swing: true, cap: if is_launcher { 1 } else { u32::MAX }, ..Blow::melee(self.power(rules)) }
    }

    /// Returns `None` unless the hero holds a launcher and has its ammunition, or holds a wand that has charges.
    pub fn shot(&self, rules: &Rules) -> Option<Shot> {
        let (held, ware) = self.worn(Slot::Hand, rules)?;
        let shot = if let Some(id) = &ware.fires {
            let ammunition = rules.ware(id);
            let from = self.pack.iter().position(|item| item.id == *id)?;
            let blow = Blow::new(DamageKind::Missile, Roll::Plain(1, ammunition.die), held.bonus);
            Shot { blow, range: ware.range, venom: ammunition.venom, from, left: self.pack[from].count }
        } else if ware.class == Class::Wand {
            let from = self.place_of(Slot::Hand, rules)?;
            Shot { blow: ware.magic(), range: ware.range, venom: 0, from, left: held.count }
        } else {
            return None;
        };
        if shot.left > 0 { Some(shot) } else { None }
    }

    /// Like [`shot`](Self::shot), but returns `None` too if the shot could do nothing to this foe.
    pub fn shot_at(&self, foe: &Foe, rules: &Rules) -> Option<Shot> {
        self.shot(rules).filter(|shot| !shot.blow.kind.stopped_by().is_some_and(|nature| foe.is(nature, rules)))
    }

    /// Returns the place in the pack of a stack that this item would join.
    fn stack_for(&self, item: &Item, rules: &Rules) -> Option<usize> {
        self.pack.iter().position(|carried| carried.id == item.id).filter(|_| rules.ware(&item.id).class.stacks())
    }

    pub fn has_room_for(&self, item: &Item, rules: &Rules) -> bool {
        self.pack.len() < PACK || self.stack_for(item, rules).is_some()
    }

    /// Puts an item into the pack, which is kept in the order of the classes.
    pub fn stow(&mut self, item: Item, rules: &Rules) {
        let class = |item: &Item| rules.ware(&item.id).class;
        match self.stack_for(&item, rules) {
            Some(stack) => self.pack[stack].count += item.count,
            None => self.pack.insert(self.pack.partition_point(|carried| class(carried) <= class(&item)), item),
        }
    }

    /// Takes one of a stack out of the pack, or the whole of anything else.
    pub(super) fn take_one(&mut self, place: usize, rules: &Rules) -> Item {
        let item = &mut self.pack[place];
        if rules.ware(&item.id).class.stacks() && item.count > 1 {
            item.count -= 1;
            return Item { count: 1, ..item.clone() };
        }
        Item { is_worn: false, ..self.pack.remove(place) }
    }
}

impl Item {
    fn is_worn_in(&self, slot: Slot, rules: &Rules) -> bool {
        self.is_worn && rules.ware(&self.id).class.slot() == Some(slot)
    }
}

impl Ware {
    /// Returns the blow of a wand.
    pub fn magic(&self) -> Blow {
        Blow::new(DamageKind::Magic, Roll::Plain(self.dice, self.die), 0)
    }
}
