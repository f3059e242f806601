//! All that a run of Gambit can be built from: its heroes, relics, faces, events and steps of difficulty. They are data.

use monster_definition::{KeyPath, Library, LoadError, Unknown};
use serde::{Deserialize, Serialize};

use super::{Charm, Element, ForgedSide, Gain, Hand, Held, Hero, Perk, Tray};
use crate::{ShortId, rule_files};

/// A way to win. Relics of one family count the same things, and so are worth more together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    Straights,
    LowDice,
    Elements,
    Block,
    FirstRoll,
    Hexes,
    Sets,
    Fortune,
}

/// A relic, a face that can be forged onto a die, or a hero's power. A face's perks are in play while it shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Treasure {
    pub id: ShortId,
    pub name: String,
    pub icon: String,
    pub family: Family,
    /// Its words, in which each `{}` stands for the amount of the next perk.
    #[serde(skip_serializing)]
    does: String,
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// A face with a number has that in the place of its side's own.
    pub number: Option<u8>,
    pub element: Option<Element>,
    /// A wild face turns to whichever number deals most.
    #[serde(default)]
    pub is_wild: bool,
}

/// One of the heroes that a run can be played with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// It has the hero's own ID, name and icon.
    pub power: Treasure,
    pub health: u32,
    pub charms: Vec<Charm>,
    /// The faces that its dice start with, each with its die from 0 and its side from 1.
    pub bag: Vec<Forging>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forging {
    pub face: ShortId,
    pub die: usize,
    pub side: u8,
}

/// Something that is met on the map, with a choice to be made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub id: ShortId,
    pub name: String,
    pub about: String,
    pub choices: Vec<Choice>,
}

/// One way to answer an event. It becomes an [`Offer`](super::Offer) as the event is met.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    pub gain: Gain,
    #[serde(default)]
    pub amount: u32,
    /// The relic or face that is given. With none, one is drawn, from `family` if that is named.
    pub item: Option<ShortId>,
    pub family: Option<Family>,
    pub hand: Option<Hand>,
    pub charm: Option<Charm>,
    /// Its prices, in gold, in health, and in full health.
    #[serde(default)]
    pub gold: u32,
    #[serde(default)]
    pub health: u32,
    #[serde(default)]
    pub vigor: u32,
    /// If true, it also costs one of the hero's relics.
    #[serde(default)]
    pub trades: bool,
    /// The percentage of times that the gain is given. The price is paid regardless.
    pub odds: Option<u32>,
}

/// What one step of difficulty adds to those below it. Each list is for basic foes, elites and bosses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Step {
    pub about: String,
    /// The percentage that is added to foes' health.
    pub foe_health: [u32; 3],
    /// The damage that is added to their hits.
    pub foe_strength: [u32; 3],
    /// The full health that the hero loses.
    pub frailty: u32,
    /// The percentage points of full health by which a rest heals less.
    pub unrest: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hoard {
    pub heroes: Vec<Calling>,
    pub relics: Vec<Treasure>,
    pub faces: Vec<Treasure>,
    pub events: Vec<Event>,
    pub steps: Vec<Step>,
}

impl Family {
    pub const NAMED: [(Self, &str); 8] = [
        (Self::Straights, "straights"),
        (Self::LowDice, "low dice"),
        (Self::Elements, "elements"),
        (Self::Block, "block"),
        (Self::FirstRoll, "first roll"),
        (Self::Hexes, "hexes"),
        (Self::Sets, "sets"),
        (Self::Fortune, "fortune"),
    ];

    pub fn name(self) -> &'static str {
        let (_, name) = Self::NAMED[self as usize];
        name
    }
}

impl Treasure {
    /// Tells what it does, in whole sentences.
    pub fn does(&self) -> String {
        self.perks.iter().fold(self.does.clone(), |words, perk| words.replacen("{}", &perk.amount.to_string(), 1))
    }

    fn held(&self) -> impl Iterator<Item = Held<'_>> {
        self.perks.iter().map(|perk| Held { source: self.id, perk })
    }
}

impl Hoard {
    pub const PATH: &str = "gambit/hoard.json";

    pub fn load(files: Library) -> Result<Self, LoadError> {
        let (hoard, origin) = rule_files::load::<Self>(files, Self::PATH)?;
        for (list, treasures) in [("relics", &hoard.relics), ("faces", &hoard.faces)] {
            for (index, treasure) in treasures.iter().enumerate() {
                let key = KeyPath::root(list).index(index);
                let is_alone = hoard.treasures().filter(|other| other.id == treasure.id).count() == 1;
                origin.require(is_alone, &key.key("id"), "is used twice")?;
                origin.require(
                    treasure.perks.iter().all(Perk::is_sound),
                    &key.key("perks"),
                    "has a boon that its trigger cannot give",
                )?;
            }
        }
        Ok(hoard)
    }

    /// Gives every relic, face and power.
    pub fn treasures(&self) -> impl Iterator<Item = &Treasure> {
        self.relics.iter().chain(&self.faces).chain(self.heroes.iter().map(|calling| &calling.power))
    }

    pub fn treasure(&self, id: ShortId) -> Option<&Treasure> {
        self.treasures().find(|treasure| treasure.id == id)
    }

    pub fn face(&self, id: ShortId) -> Option<&Treasure> {
        self.faces.iter().find(|face| face.id == id)
    }

    pub fn event(&self, id: ShortId) -> Option<&Event> {
        self.events.iter().find(|event| event.id == id)
    }

    /// Gives the place among the heroes of the one with this ID.
    pub fn find_hero(&self, id: &str) -> Result<usize, Unknown> {
        let ids = self.heroes.iter().map(|calling| calling.power.id.as_str());
        ids.clone().position(|own| own == id).ok_or_else(|| Unknown::new("hero", id, ids))
    }

    /// Gives a hero's power, and then its relics in the order of finding.
    pub fn owned_by<'a>(&'a self, hero: &Hero) -> impl Iterator<Item = &'a Treasure> {
        hero.calling.iter().chain(&hero.relics).filter_map(|&id| self.treasure(id))
    }

    /// Gives the perks of the faces that show, and then those of all that the hero owns.
    pub fn perks<'a>(&'a self, hero: &Hero, tray: &Tray) -> Vec<Held<'a>> {
        let faces = tray.dice.iter().filter_map(|die| self.face(die.forged?));
        faces.chain(self.owned_by(hero)).flat_map(Treasure::held).collect()
    }

    /// Puts a face on a side of one of the hero's dice, in the place of any that is there.
    pub fn forge(&self, hero: &mut Hero, Forging { face, die, side }: Forging) {
        let Some(Treasure { number, element, .. }) = self.face(face) else { return };
        hero.bag.retain(|forged| (forged.die, forged.side) != (die, side));
        hero.bag.push(ForgedSide { die, side, face, number: number.unwrap_or(side), element: *element });
    }

    /// Adds up the steps of a difficulty. 0 has none.
    pub fn severity(&self, difficulty: usize) -> Step {
        let mut sum = Step::default();
        for step in self.steps.iter().take(difficulty) {
            for rank in 0..3 {
                sum.foe_health[rank] += step.foe_health[rank];
                sum.foe_strength[rank] += step.foe_strength[rank];
            }
            sum.frailty += step.frailty;
            sum.unrest += step.unrest;
        }
        sum
    }
}
