//! A save: all of a run, as JSON that every later release reads.

use std::sync::Arc;

use glam::IVec2;
use monster_definition::{KeyPath, LoadError, Origin};

use super::{Run, State};
use crate::Layout;
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{FLOORS, Item, PACK, Rules, Slot};
use crate::save_file::{read_run, write_run};
/// Of any count of things or of turns, and of any list on a floor.
const LARGEST: u32 = 1_000_000;
const MOST_ON_A_FLOOR: usize = 256;

#[derive(Clone, Debug)]
pub struct Save {
    /// Seconds since 1970, as the caller gave them.
    pub saved_at: u64,
    pub run: Run,
}

impl Run {
    pub const MODE: &str = "delve";

    pub fn save(&self, saved_at: u64) -> String {
        write_run(Self::MODE, saved_at, &self.state)
    }
}

impl Save {
    /// Refuses anything that could not be played, and says where and why.
    pub fn read(name: &str, bytes: &[u8], rules: &Arc<Rules>) -> Result<Self, LoadError> {
        let (saved_at, mut state, origin) = read_run::<State>(name, bytes, Run::MODE, "Delve")?;
        let layout = Layout::new(&state.floor.map).map_err(|(path, message)| {
            origin.fault(&KeyPath([KeyPath::parse("run.floor").0, path.0].concat()), message)
        })?;
        let check = Check { origin: &origin, rules, layout: &layout };
        check.hero(&state).and(check.floor(&state))?;
        // A later release may have given less health to a kind.
        state.floor.foes.iter_mut().for_each(|it| it.health = it.health.min(rules.row(&it.monster).hp));
        Ok(Self { saved_at, run: Run { rules: rules.clone(), state, layout, reports: Vec::new() } })
    }
}

struct Check<'a> {
    origin: &'a Origin,
    rules: &'a Rules,
    layout: &'a Layout,
}

impl Check<'_> {
    fn place(&self, at: IVec2, key: &KeyPath) -> Result<(), LoadError> {
        self.origin.require(!self.layout.grid.is_wall(at), key, "is not on the floor of the map")
    }

    fn counts(&self, counts: &[(&str, u32, u32)], key: &KeyPath) -> Result<(), LoadError> {
        counts.iter().try_for_each(|&(name, count, most)| {
            self.origin.require(count <= most, &key.key(name), &format!("is at most {most}"))
        })
    }

    fn item(&self, item: &Item, key: &KeyPath) -> Result<(), LoadError> {
        let is_known = self.rules.content.ware(item.id.as_str()).is_some();
        self.origin.require(is_known, &key.key("id"), "is no item of this release")?;
        self.counts(&[("count", item.count, LARGEST), ("bonus", item.bonus.unsigned_abs(), LARGEST_BONUS as u32)], key)
    }

    fn hero(&self, State { hero, ending, .. }: &State) -> Result<(), LoadError> {
        let (key, full) = (KeyPath::parse("run.hero"), self.rules.content.hero.health);
        self.place(hero.at, &key.key("at"))?;
        let counts = [("health", hero.health, full), ("drained", hero.drained, LARGEST), ("pinned", hero.pinned, 9)];
        self.counts(&counts, &key)?;
        self.origin.require(hero.health > 0 || ending.is_some(), &key.key("health"), "is 0, in a run that goes on")?;
        self.origin.require(hero.pack.len() <= PACK, &key.key("pack"), &format!("holds at most {PACK}"))?;
        (0..).zip(&hero.pack).try_for_each(|(place, it)| self.item(it, &key.key("pack").index(place)))?;
        let worn = || hero.pack.iter().filter(|it| it.is_worn).map(|it| self.rules.ware(&it.id).class.slot());
        let filled = Slot::ALL.into_iter().filter(|&slot| worn().any(|it| it == Some(slot))).count();
        self.origin.require(filled == worn().count(), &key.key("pack"), "wears two things in one place, or one in none")
    }

    fn floor(&self, State { floor, .. }: &State) -> Result<(), LoadError> {
        let key = KeyPath::parse("run.floor");
        self.origin.require((1..=FLOORS).contains(&floor.depth), &key.key("depth"), "goes from 1 to 13")?;
        self.origin.require(floor.seen.fits(self.layout), &key.key("seen"), "is not of this map")?;
        let lists = [("foes", floor.foes.len()), ("traps", floor.traps.len()), ("lying", floor.lying.len())];
        for (name, length) in
            lists.into_iter().chain([("blood", floor.blood.len()), ("turns", floor.turns.all().count())])
        {
            self.origin.require(
                length <= MOST_ON_A_FLOOR,
                &key.key(name),
                &format!("holds at most {MOST_ON_A_FLOOR}"),
            )?;
        }
        let is_in_order = floor.turns.turn() < u32::MAX / 2 && floor.turns.all().all(|it| it.0 < floor.foes.len());
        self.origin.require(is_in_order, &key.key("turns"), "names a foe or a turn that cannot be")?;
        for (number, foe) in floor.foes.iter().enumerate() {
            let key = key.key("foes").index(number);
            let is_known = self.rules.roster().find(&foe.monster).is_some();
            self.origin.require(is_known, &key.key("monster"), "is not on the roster of this release")?;
            for (name, at) in [("at", foe.at), ("home", foe.home), ("quarry", foe.quarry)] {
                self.place(at, &key.key(name))?;
            }
            let long =
                [("hunted", foe.hunted, LARGEST), ("unseen", foe.unseen, LARGEST), ("drained", foe.drained, LARGEST)];
            self.counts(&long, &key).and(self.counts(&[("venom", foe.venom, 9)], &key))?;
            for (name, item) in [("suit", &foe.suit), ("hoard", &foe.hoard)] {
                item.iter().try_for_each(|it| self.item(it, &key.key(name)))?;
            }
        }
        for (number, it) in floor.lying.iter().enumerate() {
            let key = key.key("lying").index(number);
            self.place(it.at, &key.key("at")).and(self.item(&it.item, &key.key("item")))?;
        }
        (0..)
            .zip(&floor.traps)
            .try_for_each(|(number, it)| self.place(it.at, &key.key("traps").index(number).key("at")))?;
        (0..).zip(&floor.blood).try_for_each(|(number, it)| self.place(*it, &key.key("blood").index(number)))
    }
}
