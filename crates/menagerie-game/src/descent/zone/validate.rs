//! The rules of a zone's file, and the names in it.

use monster_definition::{KeyPath, LoadError, MonsterId, Unknown};

use super::Zone;
use crate::descent::{Content, HIGHEST_TIER};

/// In each of an encounter's lists.
const MOST_MONSTERS: usize = 8;

impl Zone {
    pub(super) fn validate(&self) -> Result<(), LoadError> {
        let plan = &self.plan;
        let require = |holds, path: KeyPath, message: &str| self.origin.require(holds, &path, message);
        let mut used = Vec::new();
        let mut mark = |key: &KeyPath, sign: char, is_right: fn(&char) -> bool, what: &str| {
            require(is_right(&sign), key.key("at"), &format!("must be {what}"))?;
            require(self.layout.has_mark(sign), key.key("at"), &format!("{sign:?} is not on the map"))?;
            require(!used.contains(&sign), key.key("at"), &format!("{sign:?} is used twice"))?;
            used.push(sign);
            Ok::<(), LoadError>(())
        };
        require((1..=HIGHEST_TIER).contains(&plan.tier), KeyPath::root("tier"), "goes from 1 to 10")?;
        let is_tune =
            (30..=500).contains(&plan.look.keynote) && plan.look.scale.iter().max().is_some_and(|&it| it < 12);
        require(is_tune, KeyPath::root("look"), "needs a keynote from 30 to 500, and a scale of semitones under 12")?;
        for (index, chest) in plan.chests.iter().enumerate() {
            mark(&KeyPath::root("chests").index(index), chest.at, char::is_ascii_uppercase, "a capital letter")?;
        }
        for (index, it) in plan.encounters.iter().enumerate() {
            let key = KeyPath::root("encounters").index(index);
            mark(&key, it.at, char::is_ascii_lowercase, "a small letter")?;
            require(self.encounter(it.id.as_str()) == Some(index), key.key("id"), "is used twice")?;
            require(!it.pack.is_empty(), key.key("pack"), "needs a monster")?;
            for (name, length) in [("pack", it.pack.len()), ("more", it.more.len()), ("adds", it.adds.len())] {
                require(length <= MOST_MONSTERS, key.key(name), "holds at most 8")?;
            }
            for (index, add) in it.adds.iter().enumerate() {
                let key = key.key("adds").index(index);
                mark(&key, add.at, char::is_ascii_digit, "a digit")?;
                require((1..=3600).contains(&add.respawn_time), key.key("respawn_time"), "is in seconds, 1 to 3600")?;
            }
        }
        let has_keeper = plan.keeper.as_ref().is_none_or(|it| self.encounter(it.as_str()).is_some());
        require(has_keeper, KeyPath::root("keeper"), "is not one of the encounters")
    }

    /// Each monster that is not among `monsters`, and each item that the content lacks.
    pub fn dangling(&self, monsters: &[&MonsterId], content: &Content) -> Vec<(KeyPath, Unknown)> {
        let mut all = Vec::new();
        let mut check = |key: KeyPath, what: &'static str, id: &str, known: &[&str]| {
            all.extend((!known.contains(&id)).then(|| (key, Unknown::new(what, id, known))));
        };
        let monsters: Vec<&str> = monsters.iter().map(|it| it.as_str()).collect();
        let items: Vec<&str> = content.items.iter().map(|it| it.id.as_str()).collect();
        for (index, it) in self.plan.encounters.iter().enumerate() {
            let key = KeyPath::root("encounters").index(index);
            for (list, ids) in [("pack", &it.pack), ("more", &it.more)] {
                (0..).zip(ids).for_each(|(at, id)| check(key.key(list).index(at), "monster", id.as_str(), &monsters));
            }
            for (at, add) in it.adds.iter().enumerate() {
                check(key.key("adds").index(at).key("monster"), "monster", add.monster.as_str(), &monsters);
            }
        }
        for (index, it) in self.plan.chests.iter().enumerate() {
            for (list, ids) in [("items", &it.items), ("each", &it.each)] {
                let key = KeyPath::root("chests").index(index).key(list);
                (0..).zip(ids).for_each(|(at, id)| check(key.index(at), "item", id.as_str(), &items));
            }
        }
        all
    }
}
