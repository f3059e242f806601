//! Reads and checks Gambit's roster: the file that gives each act its foes, with their health, moves and brains.

use std::collections::BTreeMap;

use monster_definition::{
    Brain, Id, KeyPath, LoadError, MonsterId, MovesetId, Origin, Status, Trigger, Unknown, load_data,
};
use serde::Deserialize;

use super::{ACTS, Action, Room};
use crate::rule_files;

const MOST_HEALTH: u32 = 9999;
/// An encounter has at most this many foes, and a move at most this many actions.
const MOST_AT_ONCE: usize = 4;

const MOST_MINDS: usize = 8;
const MOST_RULES: usize = 16;
/// Any other list has at most this many entries.
const LONGEST: usize = 64;
/// The facts that a brain's rule can test.
const FACTS: [&str; 4] = ["health", "turn", "allies", "element_chance"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Basic,
    Elite,
    Boss,
}

/// The numbers that the linter expects of one rank in one act, each as the least and the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub hp: [u32; 2],
    /// The damage of one hit.
    pub damage: [u32; 2],
}

/// How a foe chooses its moves during one part of a fight.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    /// The condition on which this mind takes over.
    #[serde(default)]
    pub trigger: Trigger,
    /// The monster's own phase that it looks like in this mind. 0 is its first form.
    #[serde(default)]
    pub form: usize,
    /// The first of its rules that matches names the move. If none does, its cycle names it.
    pub brain: Brain,
}

/// One monster's numbers.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub monster: MonsterId,
    pub rank: Rank,
    pub hp: u32,
    /// The actions of each move that its brains can name.
    pub moves: BTreeMap<MovesetId, Vec<Action>>,
    /// The first holds from the start, and the last whose trigger holds is in force.
    pub minds: Vec<Mind>,
    /// The statuses that the hero gets from each of its blows that wounds.
    #[serde(default)]
    pub inflicts: Vec<Id>,
}

/// One act's foes and encounters.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActRoster {
    /// The bands of the basic, elite and boss ranks, in that order.
    pub bands: [Band; 3],
    pub foes: Vec<Row>,
    /// The encounters of a combat node, each with its foes from left to right.
    pub combat: Vec<Vec<MonsterId>>,
    /// The encounters of an elite node.
    pub elite: Vec<Vec<MonsterId>>,
    /// The encounters of the boss's node.
    pub boss: Vec<Vec<MonsterId>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    acts: [ActRoster; ACTS],
    #[serde(default)]
    statuses: Vec<Status>,
}

#[derive(Clone, Debug)]
pub struct Roster {
    pub acts: [ActRoster; ACTS],
    /// The statuses that its rows can name, beside the bundled ones.
    pub statuses: Vec<Status>,
    /// The file's text, so that a later fault can be reported at its line.
    pub origin: Origin,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["basic", "elite", "boss"][self as usize]
    }
}

impl ActRoster {
    /// Returns each sort of room that has a fight, with its key in the file and its encounters.
    pub fn encounters(&self) -> [(Room, &'static str, &[Vec<MonsterId>]); 3] {
        [(Room::Combat, "combat", &self.combat), (Room::Elite, "elite", &self.elite), (Room::Boss, "boss", &self.boss)]
    }
}

impl Roster {
    pub const PATH: &str = "gambit/roster.json";

    /// Reads a roster, and refuses one that could not be played. Whether it is balanced is for the linter to say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (File { acts, statuses }, origin) = load_data(name, bytes)?;
        let roster = Self { acts, statuses, origin };
        roster.origin.check_statuses(&KeyPath::root("statuses"), &roster.statuses)?;
        for (number, act) in roster.acts.iter().enumerate() {
            let key = KeyPath::root("acts").index(number);
            let is_rising = act.bands.iter().all(|band| band.hp.is_sorted() && band.damage.is_sorted());
            roster.origin.require(is_rising, &key.key("bands"), "each range is the least, and then the most")?;
            roster.check_count(act.foes.len(), LONGEST, &key.key("foes"))?;
            for (index, row) in act.foes.iter().enumerate() {
                roster.check_row(row, &key.key("foes").index(index))?;
            }
            for (_, name, encounters) in act.encounters() {
                roster.check_encounters(encounters, &key.key(name))?;
            }
        }
        Ok(roster)
    }

    /// Returns the statuses that a row's blows give.
    pub fn inflicted_by<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Status> {
        row.inflicts.iter().filter_map(|id| Status::find(id, &self.statuses))
    }

    fn check_count(&self, count: usize, most: usize, key: &KeyPath) -> Result<(), LoadError> {
        self.origin.require((1..=most).contains(&count), key, &format!("needs from 1 to {most}"))
    }

    fn check_row(&self, row: &Row, key: &KeyPath) -> Result<(), LoadError> {
        self.check_count(row.hp as usize, MOST_HEALTH as usize, &key.key("hp"))?;
        self.check_count(row.minds.len(), MOST_MINDS, &key.key("minds"))?;
        rule_files::check_statuses(&row.inflicts, &self.statuses, &key.key("inflicts"), &self.origin)?;
        for (id, actions) in &row.moves {
            self.check_count(actions.len(), MOST_AT_ONCE, &key.key("moves").key(id.as_str()))?;
        }
        for (number, mind) in row.minds.iter().enumerate() {
            self.check_brain(&mind.brain, row, &key.key("minds").index(number).key("brain"))?;
        }
        Ok(())
    }

    fn check_brain(&self, brain: &Brain, row: &Row, key: &KeyPath) -> Result<(), LoadError> {
        self.check_count(brain.cycle.len(), LONGEST, &key.key("cycle"))?;
        self.origin.require(
            brain.rules.len() <= MOST_RULES,
            &key.key("rules"),
            &format!("holds at most {MOST_RULES}"),
        )?;
        for (index, rule) in brain.rules.iter().enumerate() {
            if let Some(fact) = rule.when.keys().find(|fact| !FACTS.contains(&fact.as_str())) {
                let key = key.key("rules").index(index).key("when");
                return Err(self.origin.fault(&key, Unknown::new("fact", fact, FACTS)));
            }
        }
        for id in brain.cycle.iter().chain(brain.rules.iter().map(|rule| &rule.moveset)) {
            if !row.moves.contains_key(id) {
                let unknown = Unknown::new("move", id.as_str(), row.moves.keys().map(|known| known.as_str()));
                return Err(self.origin.fault(key, unknown));
            }
        }
        Ok(())
    }

    fn check_encounters(&self, all: &[Vec<MonsterId>], key: &KeyPath) -> Result<(), LoadError> {
        self.check_count(all.len(), LONGEST, key)?;
        for (number, foes) in all.iter().enumerate() {
            self.check_count(foes.len(), MOST_AT_ONCE, &key.index(number))?;
            if let Some(id) = foes.iter().find(|id| self.find(id).is_none()) {
                let unknown = Unknown::new("foe", id.as_str(), self.rows().map(|(_, row)| row.monster.as_str()));
                return Err(self.origin.fault(&key.index(number), unknown));
            }
        }
        Ok(())
    }

    /// Returns every row, after the index of its act.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Row)> + Clone {
        self.acts.iter().enumerate().flat_map(|(number, act)| act.foes.iter().map(move |row| (number, row)))
    }

    /// Returns a monster's first row, after the index of its act.
    pub fn find(&self, monster: &MonsterId) -> Option<(usize, &Row)> {
        self.rows().find(|(_, row)| row.monster == *monster)
    }

    /// Returns the rule that these foes would break at such a node of an act, if any. `act` counts from 0.
    pub fn fault_of(&self, act: usize, room: Room, foes: &[MonsterId]) -> Option<&'static str> {
        let rank_of = |id: &MonsterId| self.acts[act].foes.iter().find(|row| row.monster == *id).map(|row| row.rank);
        if foes.iter().any(|id| rank_of(id).is_none()) {
            return Some("an act's foes are from its own pool");
        }
        let count = |rank| foes.iter().filter(|id| rank_of(id) == Some(rank)).count();
        let counts = [Rank::Basic, Rank::Elite, Rank::Boss].map(count);
        let (is_legal, rule) = match (room, act) {
            (Room::Elite, _) => (matches!(counts, [0 | 1, 1, 0]), "an elite node has an elite and at most one basic"),
            (Room::Boss, 0) => (counts == [0, 0, 1], "the boss of act 1 is alone"),
            (Room::Boss, 1) => (matches!(counts, [0 | 1, 0, 1]), "the boss of act 2 may have one basic"),
            (Room::Boss, _) => (counts == [0, 1, 1], "the boss of act 3 has one elite"),
            _ => (matches!(counts, [1..=3, 0, 0]), "a combat node has 1 to 3 basics"),
        };
        if is_legal { None } else { Some(rule) }
    }
}
