//! Who should wear what: an item's worth to one hero, and the best use of a find.

use monster_definition::{DamageType, Id};

use super::{Attribute, Content, Hero, Item, Progress, Sheet, Slot};

/// Worth is counted in thousandths of the points that would buy as much.
const A_POINT: i64 = 1000;
/// Speed only breaks ties in the order of play.
const A_POINT_OF_SPEED: i64 = A_POINT / 10;

/// Who puts on a find, who puts on what that one wore, and so on.
#[derive(Default)]
struct Handing {
    wearers: Vec<usize>,
    /// The worth that the whole party gains by it.
    gain: i64,
}

impl Item {
    /// STR and INT share two points between them, by the part that each plays in the hero's skills.
    fn worth_to(&self, hero: &Hero) -> i64 {
        let part = |kind: DamageType| {
            let skills = hero.skills.iter().filter(|skill| skill.damage_type() == kind);
            skills.count() as i64 * i64::from(hero.attributes.power(kind))
        };
        let (physical, magic) = (part(DamageType::Physical), part(DamageType::Magic));
        let weight = |attribute| match attribute {
            Attribute::Str => 2 * A_POINT * physical / (physical + magic),
            Attribute::Int => 2 * A_POINT * magic / (physical + magic),
            Attribute::Spd => A_POINT_OF_SPEED,
            _ => A_POINT / i64::from(attribute.for_a_point()),
        };
        self.adds.stated().map(|(attribute, value)| weight(attribute) * i64::from(value)).sum()
    }
}

impl Progress {
    /// What it wore in that slot goes into the bag. Says whether the item was in the bag and can be worn.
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

    /// Puts what a hero wears in a slot into the bag, and says what it was.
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
        for hero in self.best_handing(item, &everyone, content).wearers {
            let Some(item) = handed else { break };
            handed = self.take_off(hero, slot);
            self.equip(hero, &item, content);
        }
    }

    /// Nobody is given anything worse than what they wear. Among equals, the first of the party is served.
    fn best_handing(&self, item: &Item, heroes: &[usize], content: &Content) -> Handing {
        let mut best = Handing::default();
        for &number in heroes {
            let sheet = &self.party[number].sheet;
            let bare = Sheet { gear: Default::default(), ..sheet.clone() };
            let Some(hero) = bare.hero(content, self.party.len() == 1) else { continue };
            let worn = item.slot.and_then(|slot| content.item(sheet.gear.get(&slot)?));
            let gain = item.worth_to(&hero) - worn.map_or(0, |worn| worn.worth_to(&hero));
            if gain <= 0 {
                continue;
            }
            let others: Vec<usize> = heroes.iter().copied().filter(|&other| other != number).collect();
            let rest = worn.map(|worn| self.best_handing(worn, &others, content)).unwrap_or_default();
            if gain + rest.gain > best.gain {
                best = Handing { wearers: [vec![number], rest.wearers].concat(), gain: gain + rest.gain };
            }
        }
        best
    }
}
