//! Puts gear on heroes and takes it off, and decides who should wear a find.

use monster_definition::{DamageType, Id};

use super::{Attribute, Content, Hero, Item, Progress, Sheet, Slot};

/// An item's worth to a hero is counted in thousandths of the attribute points that would buy as much.
const A_POINT: i64 = 1000;
/// Speed is worth little, since it only breaks ties in the order of play.
const A_POINT_OF_SPEED: i64 = A_POINT / 10;

/// One way to use a find.
#[derive(Default)]
struct HandOver {
    /// The first of these heroes puts on the find, the second puts on what the first wore, and so on.
    wearers: Vec<usize>,
    /// The worth that the whole party gains by it.
    gain: i64,
}

impl Item {
    /// Returns what the item's bonuses are worth to a hero. A point each of STR and INT are together worth two points,
    /// which they share by how much the hero's skills rely on each. A perk is worth a point more than the item's tier.
    pub fn worth_to(&self, hero: &Hero) -> i64 {
        let reliance = |kind: DamageType| {
            let skills = hero.skills.iter().filter(|skill| skill.damage_type == kind);
            skills.count() as i64 * i64::from(hero.attributes.power(kind))
        };
        let physical = reliance(DamageType::Physical);
        let magic = reliance(DamageType::Magic);
        let weight = |attribute| match attribute {
            Attribute::Str => 2 * A_POINT * physical / (physical + magic),
            Attribute::Int => 2 * A_POINT * magic / (physical + magic),
            Attribute::Spd => A_POINT_OF_SPEED,
            _ => A_POINT / i64::from(attribute.for_a_point()),
        };
        let perk = if self.perk.is_some() { A_POINT * i64::from(self.tier + 1) } else { 0 };
        perk + self.adds.stated().map(|(attribute, value)| weight(attribute) * i64::from(value)).sum::<i64>()
    }
}

impl Progress {
    /// Puts an item from the bag on a hero, and what the hero wore in that slot into the bag. Returns false, and
    /// changes nothing, if the item is not in the bag or cannot be worn.
    pub(super) fn equip(&mut self, hero: usize, item: &Id, content: &Content) -> bool {
        let Some(slot) = content.item(item).and_then(|known| known.slot) else { return false };
        if hero >= self.party.len() || !self.bag.contains_key(item) {
            return false;
        }
        self.take(item);
        self.take_off(hero, slot);
        self.party[hero].sheet.gear.insert(slot, item.clone());
        true
    }

    /// Puts what a hero wears in a slot into the bag, and returns what it was.
    pub(super) fn take_off(&mut self, hero: usize, slot: Slot) -> Option<Id> {
        let item = self.party.get_mut(hero)?.sheet.gear.remove(&slot)?;
        self.stow(item.clone());
        Some(item)
    }

    /// Takes in a find. Gear is worn in the way that gains the party most: what it replaces may pass to another hero.
    pub(super) fn receive(&mut self, item: &Item, content: &Content) {
        self.stow(item.id.clone());
        let Some(slot) = item.slot else { return };
        let everyone: Vec<usize> = (0..self.party.len()).collect();
        let mut handed = Some(item.id.clone());
        for hero in self.best_hand_over(item, &everyone, content).wearers {
            let Some(item) = handed else { break };
            handed = self.take_off(hero, slot);
            self.equip(hero, &item, content);
        }
    }

    /// Finds the hand-over among `heroes` that gains most. Nobody is given anything worse than what they wear, and
    /// among equals the first of the party is served.
    fn best_hand_over(&self, item: &Item, heroes: &[usize], content: &Content) -> HandOver {
        let mut best = HandOver::default();
        for &number in heroes {
            let sheet = &self.party[number].sheet;
            let bare = Sheet { gear: Default::default(), ..sheet.clone() };
            let Some(hero) = bare.hero(content, &self.callings()) else { continue };
            let worn = item.slot.and_then(|slot| content.item(sheet.gear.get(&slot)?));
            let gain = item.worth_to(&hero) - worn.map_or(0, |worn| worn.worth_to(&hero));
            if gain <= 0 {
                continue;
            }
            let others: Vec<usize> = heroes.iter().copied().filter(|&other| other != number).collect();
            let rest = worn.map(|worn| self.best_hand_over(worn, &others, content)).unwrap_or_default();
            if gain + rest.gain > best.gain {
                best = HandOver { wearers: [vec![number], rest.wearers].concat(), gain: gain + rest.gain };
            }
        }
        best
    }
}
