//! Checks that a zone's file can be played, and that the monsters and items that it names exist.

use monster_definition::{KeyPath, LoadError, MonsterId, Unknown};

use super::Zone;
use crate::descent::battle::MOST_DREAD;
use crate::descent::{Content, HIGHEST_TIER, LARGEST_PARTY, Perk, Remedy};

/// Each of an encounter's lists holds at most this many monsters.
const MOST_MONSTERS: usize = 8;
/// An item adds or restores at most this much.
const MOST_POINTS: u32 = 9999;

impl Zone {
    pub(super) fn validate(&self) -> Result<(), LoadError> {
        let plan = &self.plan;
        let require = |holds, path: KeyPath, message: &str| self.origin.require(holds, &path, message);
        let mut used = Vec::new();
        let mut claim_mark = |key: &KeyPath, sign: char, is_right: fn(&char) -> bool, what: &str| {
            require(is_right(&sign), key.key("at"), &format!("must be {what}"))?;
            require(self.layout.has_mark(sign), key.key("at"), &format!("{sign:?} is not on the map"))?;
            require(!used.contains(&sign), key.key("at"), &format!("{sign:?} is used twice"))?;
            used.push(sign);
            Ok::<(), LoadError>(())
        };
        require((1..=HIGHEST_TIER).contains(&plan.tier), KeyPath::root("tier"), "goes from 1 to 10")?;
        let is_tune = (30..=500).contains(&plan.look.keynote)
            && plan.look.scale.iter().max().is_some_and(|&highest| highest < 12);
        require(is_tune, KeyPath::root("look"), "needs a keynote from 30 to 500, and a scale of semitones under 12")?;
        for letter in plan.look.landmarks.keys() {
            let is_on_map = letter.parse().is_ok_and(|sign| self.layout.has_mark(sign));
            require(is_on_map, KeyPath::root("look").key("landmarks").key(letter), "is no letter of the map")?;
        }
        for (index, chest) in plan.chests.iter().enumerate() {
            claim_mark(&KeyPath::root("chests").index(index), chest.at, char::is_ascii_uppercase, "a capital letter")?;
        }
        for (index, encounter) in plan.encounters.iter().enumerate() {
            let key = KeyPath::root("encounters").index(index);
            claim_mark(&key, encounter.at, char::is_ascii_lowercase, "a small letter")?;
            require(self.encounter(encounter.id.as_str()) == Some(index), key.key("id"), "is used twice")?;
            require(!encounter.pack.is_empty(), key.key("pack"), "needs a monster")?;
            let is_bearable =
                encounter.dread.len() <= LARGEST_PARTY && encounter.dread.iter().all(|&dread| dread <= MOST_DREAD);
            require(is_bearable, key.key("dread"), "has up to four figures, one for each size of party, from 0 to 5")?;
            for (name, length) in
                [("pack", encounter.pack.len()), ("more", encounter.more.len()), ("adds", encounter.adds.len())]
            {
                require(length <= MOST_MONSTERS, key.key(name), "holds at most 8")?;
            }
            for (index, add) in encounter.adds.iter().enumerate() {
                let key = key.key("adds").index(index);
                claim_mark(&key, add.at, char::is_ascii_digit, "a digit")?;
                require((1..=3600).contains(&add.respawn_time), key.key("respawn_time"), "is in seconds, 1 to 3600")?;
            }
        }
        for (index, item) in plan.items.iter().enumerate() {
            let Remedy { hp, mp, .. } = item.remedy.unwrap_or_default();
            let perk_points = match &item.perk {
                Some(Perk::When { does, .. }) => vec![does.damage, does.posture, does.heals, does.mana],
                Some(Perk::Thrift(points) | Perk::Lasting(points)) => vec![*points],
                _ => Vec::new(),
            };
            let mut points = item.adds.stated().map(|(_, points)| points).chain([hp, mp]).chain(perk_points);
            let key = KeyPath::root("items").index(index);
            require(points.all(|points| points <= MOST_POINTS), key.clone(), "gives at most 9,999 of anything")?;
            require((1..=HIGHEST_TIER).contains(&item.tier), key.key("tier"), "goes from 1 to 10")?;
        }
        let has_keeper = plan.keeper.as_ref().is_none_or(|keeper| self.encounter(keeper.as_str()).is_some());
        require(has_keeper, KeyPath::root("keeper"), "is not one of the encounters")
    }

    /// Returns each name of a monster that is not among `monsters`, or of an item that the content lacks, with its key.
    pub fn dangling(&self, monsters: &[&MonsterId], content: &Content) -> Vec<(KeyPath, Unknown)> {
        let mut dangling = Vec::new();
        let mut check = |key: KeyPath, what: &'static str, id: &str, known: &[&str]| {
            if !known.contains(&id) {
                dangling.push((key, Unknown::new(what, id, known)));
            }
        };
        let monsters: Vec<&str> = monsters.iter().map(|id| id.as_str()).collect();
        let items: Vec<&str> = content.items.iter().chain(&self.plan.items).map(|item| item.id.as_str()).collect();
        for (index, encounter) in self.plan.encounters.iter().enumerate() {
            let key = KeyPath::root("encounters").index(index);
            for (list, ids) in [("pack", &encounter.pack), ("more", &encounter.more)] {
                for (place, id) in ids.iter().enumerate() {
                    check(key.key(list).index(place), "monster", id.as_str(), &monsters);
                }
            }
            for (place, add) in encounter.adds.iter().enumerate() {
                check(key.key("adds").index(place).key("monster"), "monster", add.monster.as_str(), &monsters);
            }
        }
        for id in self.plan.tales.keys() {
            check(KeyPath::root("tales").key(id.as_str()), "monster", id.as_str(), &monsters);
        }
        for (index, chest) in self.plan.chests.iter().enumerate() {
            let key = KeyPath::root("chests").index(index);
            for (list, ids) in [("items", &chest.items), ("each", &chest.each)] {
                for (place, id) in ids.iter().enumerate() {
                    check(key.key(list).index(place), "item", id.as_str(), &items);
                }
            }
        }
        dangling
    }
}
