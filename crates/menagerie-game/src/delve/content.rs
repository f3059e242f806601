//! Reads and checks Delve's `content.json`: its heroes, floors, traits, wares, vaults and steps of difficulty.

use monster_definition::{Color, Id, KeyPath, Library, LoadError, MonsterId, Status, Unknown};
use serde::Deserialize;

use super::{Effect, Matter, Trait, Ware};
use crate::{Look, ShortId, rule_files};

/// The keys of Delve's `content.json`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub hero: Start,
    pub callings: Vec<Calling>,
    /// The monsters that stand behind the lobby.
    pub poster: Vec<MonsterId>,
    pub steps: Vec<Step>,
    pub crowds: Vec<Crowd>,
    pub regions: Vec<Region>,
    /// Pairs of a floor's number and the wares that it always holds, besides its other finds.
    pub caches: Vec<(u32, Vec<Id>)>,
    pub vaults: Vec<VaultKind>,
    /// These take the place of the bundled statuses of the same IDs, whose numbers are too large for twelve hit points.
    pub statuses: Vec<Status>,
    pub traits: Vec<Trait>,
    /// What unknown potions look like. Each run deals them out afresh.
    pub brews: Vec<Brew>,
    /// The IDs of two potions, and of the one that they make.
    pub mixes: Vec<[Id; 3]>,
    /// Every type of item. An [`Item`](super::Item) is one of a ware, with its own bonus.
    pub wares: Vec<Ware>,
}

/// What every hero has at the start of a run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub health: u32,
    /// The number of sides of the power die, without gear.
    pub power: i32,
    /// The number of sides of the armour die, without gear.
    pub armor: i32,
}

/// One of the heroes. Its figure is the file `delve/ID.json`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    pub id: ShortId,
    pub icon: String,
    /// What it starts with, as pairs of a ware's ID and a bonus. The first for each slot is worn.
    pub gear: Vec<(Id, i32)>,
    #[serde(default)]
    pub traits: Vec<ShortId>,
    /// What becomes of it after a win.
    pub epilogue: String,
}

/// What one step of difficulty adds to those before it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub about: String,
    /// Each floor has this many more foes.
    pub foes: u32,
    /// Each floor has this many fewer finds.
    pub fewer_finds: u32,
    /// Each band of foes begins this many floors sooner.
    pub sooner: u32,
    /// Each stair heals this much less.
    pub less_rest: u32,
}

/// How large and how full the floors are, from the floor `from` until the next such entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    pub from: u32,
    /// The number of rooms across and down.
    pub rooms: [i32; 2],
    pub foes: u32,
    pub traps: u32,
    /// The number of items that lie on the floor.
    pub finds: u32,
}

/// The name and the look of the floors, from the floor `from` until the next such entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub from: u32,
    pub name: String,
    /// What is spilt in the rooms of each floor, one entry to a room.
    pub cover: Vec<Matter>,
    pub look: Look,
}

/// A sealed room, whose gate tells what it holds and what it costs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VaultKind {
    pub id: ShortId,
    /// If true, it holds a foe of the next band down.
    #[serde(default)]
    pub is_guarded: bool,
    /// What happens to the hero who opens it.
    #[serde(default)]
    pub toll: Vec<Effect>,
    /// It holds one ware of each of these lists, known and not cursed.
    pub prizes: Vec<Vec<Id>>,
    /// A prize that can have a bonus has this much more than a plain one.
    #[serde(default)]
    pub bonus: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brew {
    pub name: String,
    pub color: Color,
}

impl Content {
    pub const PATH: &str = "delve/content.json";

    pub fn crowd(&self, depth: u32) -> &Crowd {
        self.crowds.iter().rfind(|crowd| crowd.from <= depth).unwrap_or(&self.crowds[0])
    }

    pub fn region(&self, depth: u32) -> &Region {
        self.regions.iter().rfind(|region| region.from <= depth).unwrap_or(&self.regions[0])
    }

    pub fn ware(&self, id: &str) -> Option<&Ware> {
        self.wares.iter().find(|ware| ware.id.as_str() == id)
    }

    pub fn status(&self, id: &Id) -> Option<&Status> {
        Status::find(id, &self.statuses)
    }

    pub fn vault(&self, id: ShortId) -> Option<&VaultKind> {
        self.vaults.iter().find(|vault| vault.id == id)
    }

    pub fn traits<'a>(&'a self, ids: &'a [ShortId]) -> impl Iterator<Item = &'a Trait> + Clone {
        ids.iter().filter_map(|&id| self.traits.iter().find(|each| each.id == id))
    }

    /// Returns the place among the callings of the one that has this ID. With no ID, it is the first.
    pub fn find_calling(&self, id: Option<&str>) -> Result<usize, Unknown> {
        let Some(id) = id else { return Ok(0) };
        let ids = self.callings.iter().map(|calling| calling.id.as_str());
        ids.clone().position(|own| own == id).ok_or_else(|| Unknown::new("hero", id, ids))
    }

    /// Returns what two potions make, in either order.
    pub fn mix_of(&self, one: &Id, other: &Id) -> Option<&Id> {
        let is_recipe =
            |[first, second, _]: &&[Id; 3]| [first, second] == [one, other] || [second, first] == [one, other];
        self.mixes.iter().find(is_recipe).map(|[_, _, made]| made)
    }

    /// Adds up one number of all the steps that are in force at a difficulty.
    pub fn hardship(&self, difficulty: usize, number: fn(&Step) -> u32) -> u32 {
        self.steps.iter().take(difficulty).map(number).sum()
    }

    pub(super) fn load(files: Library) -> Result<Self, LoadError> {
        let (content, origin) = rule_files::load::<Self>(files, Self::PATH)?;
        let require = |holds: bool, key: &str, message: &str| origin.require(holds, &KeyPath::root(key), message);
        require(!content.callings.is_empty(), "callings", "needs an entry")?;
        require(!content.crowds.is_empty(), "crowds", "needs an entry")?;
        require(!content.regions.is_empty(), "regions", "needs an entry")?;
        let potions = content.wares.iter().filter(|ware| ware.class == super::Class::Potion).count();
        require(content.brews.len() >= potions, "brews", "needs one for each potion")?;

        let mut wares: Vec<&Id> = content.mixes.iter().flatten().collect();
        let mut traits: Vec<&ShortId> = Vec::new();
        let mut effects: Vec<&Effect> = content.traits.iter().flat_map(|each| &each.does).collect();
        wares.extend(content.caches.iter().flat_map(|(_, ids)| ids));
        for calling in &content.callings {
            wares.extend(calling.gear.iter().map(|(id, _)| id));
            traits.extend(&calling.traits);
        }
        for vault in &content.vaults {
            wares.extend(vault.prizes.iter().flatten());
            effects.extend(&vault.toll);
        }
        for ware in &content.wares {
            wares.extend(&ware.fires);
            traits.extend(&ware.traits);
            effects.extend(&ware.does);
        }
        for id in wares {
            require(content.ware(id.as_str()).is_some(), "wares", &format!("lacks {id}"))?;
        }
        for id in traits {
            require(content.traits.iter().any(|each| each.id == *id), "traits", &format!("lacks {id}"))?;
        }
        for effect in effects {
            if let Effect::Status(id) = effect {
                require(content.status(id).is_some(), "statuses", &format!("lacks {id}"))?;
            }
        }
        Ok(content)
    }
}
