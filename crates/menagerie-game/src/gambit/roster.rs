//! The table that gives monsters this mode's numbers, brains and actions, act by act.

use std::collections::BTreeMap;

use monster_definition::{Brain, KeyPath, LoadError, MonsterId, MovesetId, Origin, Trigger, Unknown, load_data};
use serde::Deserialize;

use super::{ACTS, Action, Room};

const MOST_HEALTH: u32 = 9999;
/// Of the foes of an encounter and the actions of a move; and of any other list.
const MOST_AT_ONCE: usize = 4;
const LONGEST: usize = 64;
/// What a rule can test.
const FACTS: [&str; 4] = ["health", "turn", "allies", "element_chance"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Basic,
    Elite,
    Boss,
}

/// The least and the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub hp: [u32; 2],
    pub damage: [u32; 2],
}

/// How a foe chooses, from its trigger on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    #[serde(default)]
    pub trigger: Trigger,
    /// The monster's own phase that it then looks like.
    #[serde(default)]
    pub form: usize,
    /// Its cycle serves when no rule matches.
    pub brain: Brain,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub monster: MonsterId,
    pub rank: Rank,
    pub hp: u32,
    pub moves: BTreeMap<MovesetId, Vec<Action>>,
    /// The first holds from the start, and the last whose trigger holds is in force.
    pub minds: Vec<Mind>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActRoster {
    /// By rank.
    pub bands: [Band; 3],
    pub foes: Vec<Row>,
    /// The encounters of each sort of node, with their foes from left to right.
    pub combat: Vec<Vec<MonsterId>>,
    pub elite: Vec<Vec<MonsterId>>,
    pub boss: Vec<Vec<MonsterId>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    acts: [ActRoster; ACTS],
}

#[derive(Clone, Debug)]
pub struct Roster {
    pub acts: [ActRoster; ACTS],
    pub origin: Origin,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["basic", "elite", "boss"][self as usize]
    }
}

impl ActRoster {
    /// Each with its key in the file.
    pub fn encounters(&self) -> [(Room, &'static str, &[Vec<MonsterId>]); 3] {
        [(Room::Combat, "combat", &self.combat), (Room::Elite, "elite", &self.elite), (Room::Boss, "boss", &self.boss)]
    }
}

impl Roster {
    pub const PATH: &str = "gambit/roster.json";

    /// Refuses what could not be played. Whether it is within the rules is for the linter to say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (File { acts }, origin) = load_data(name, bytes)?;
        let roster = Self { acts, origin };
        for (number, act) in roster.acts.iter().enumerate() {
            let key = KeyPath::root("acts").index(number);
            let is_rising = act.bands.iter().all(|it| it.hp.is_sorted() && it.damage.is_sorted());
            roster.origin.require(is_rising, &key.key("bands"), "each range is the least, and then the most")?;
            roster.counted(act.foes.len(), LONGEST, &key.key("foes"))?;
            (0..).zip(&act.foes).try_for_each(|(at, row)| roster.check_row(row, &key.key("foes").index(at)))?;
            act.encounters().into_iter().try_for_each(|(_, name, all)| roster.check_encounters(all, &key.key(name)))?;
        }
        Ok(roster)
    }

    fn counted(&self, count: usize, most: usize, key: &KeyPath) -> Result<(), LoadError> {
        self.origin.require((1..=most).contains(&count), key, &format!("needs from 1 to {most}"))
    }

    fn check_row(&self, row: &Row, key: &KeyPath) -> Result<(), LoadError> {
        self.counted(row.hp as usize, MOST_HEALTH as usize, &key.key("hp"))?;
        self.counted(row.minds.len(), 2 * MOST_AT_ONCE, &key.key("minds"))?;
        for (id, actions) in &row.moves {
            self.counted(actions.len(), MOST_AT_ONCE, &key.key("moves").key(id.as_str()))?;
        }
        for (number, Mind { brain, .. }) in row.minds.iter().enumerate() {
            let key = key.key("minds").index(number).key("brain");
            self.counted(brain.cycle.len(), LONGEST, &key.key("cycle"))?;
            self.origin.require(brain.rules.len() <= 16, &key.key("rules"), "holds at most 16")?;
            let mut tested = brain.rules.iter().enumerate().flat_map(|(at, it)| it.when.keys().map(move |it| (at, it)));
            if let Some((at, fact)) = tested.find(|it| !FACTS.contains(&it.1.as_str())) {
                return Err(self
                    .origin
                    .fault(&key.key("rules").index(at).key("when"), Unknown::new("fact", fact, FACTS)));
            }
            let mut named = brain.cycle.iter().chain(brain.rules.iter().map(|it| &it.moveset));
            if let Some(id) = named.find(|it| !row.moves.contains_key(*it)) {
                return Err(self
                    .origin
                    .fault(&key, Unknown::new("move", id.as_str(), row.moves.keys().map(|it| it.as_str()))));
            }
        }
        Ok(())
    }

    fn check_encounters(&self, all: &[Vec<MonsterId>], key: &KeyPath) -> Result<(), LoadError> {
        self.counted(all.len(), LONGEST, key)?;
        for (number, foes) in all.iter().enumerate() {
            self.counted(foes.len(), MOST_AT_ONCE, &key.index(number))?;
            if let Some(id) = foes.iter().find(|it| self.find(it).is_none()) {
                let unknown = Unknown::new("foe", id.as_str(), self.rows().map(|it| it.1.monster.as_str()));
                return Err(self.origin.fault(&key.index(number), unknown));
            }
        }
        Ok(())
    }

    /// Each with its act, from 0.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Row)> + Clone {
        self.acts.iter().enumerate().flat_map(|(number, act)| act.foes.iter().map(move |it| (number, it)))
    }

    pub fn find(&self, monster: &MonsterId) -> Option<(usize, &Row)> {
        self.rows().find(|it| it.1.monster == *monster)
    }

    /// Why these foes may not meet the hero at such a node of an act.
    pub fn fault_of(&self, act: usize, room: Room, foes: &[MonsterId]) -> Option<&'static str> {
        let rank = |id: &MonsterId| self.acts[act].foes.iter().find(|it| it.monster == *id).map(|it| it.rank);
        let counts =
            [Rank::Basic, Rank::Elite, Rank::Boss].map(|of| foes.iter().filter(|it| rank(it) == Some(of)).count());
        let (is_legal, rule) = match (room, act) {
            _ if foes.iter().any(|it| rank(it).is_none()) => (false, "an act's foes are from its own pool"),
            (Room::Elite, _) => (matches!(counts, [0 | 1, 1, 0]), "an elite node has an elite and at most one basic"),
            (Room::Boss, 0) => (counts == [0, 0, 1], "the boss of act 1 is alone"),
            (Room::Boss, 1) => (matches!(counts, [0 | 1, 0, 1]), "the boss of act 2 may have one basic"),
            (Room::Boss, _) => (counts == [0, 1, 1], "the boss of act 3 has one elite"),
            _ => (matches!(counts, [1..=3, 0, 0]), "a combat node has 1 to 3 basics"),
        };
        (!is_legal).then_some(rule)
    }
}
