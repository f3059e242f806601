//! A save: all of a run, as JSON that every later release reads.

use std::sync::Arc;

use glam::IVec2;
use monster_definition::{KeyPath, LoadError, Origin};

use super::{Command, Run, State};
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{FLOORS, Item, PACK, Rules, Slot};
use crate::replay::ReplayError;
use crate::save_file::{Glance, RawSave, Save, SavedRun};
use crate::{Layout, Playable};

/// Of any count of things or of turns, and of any list on a floor.
const LARGEST: u32 = 1_000_000;
const MOST_ON_A_FLOOR: usize = 256;

impl Playable for Run {
    const MODE: &'static str = "delve";
    const TITLE: &'static str = "Delve";
    type Step = Command;

    fn save_text(&self, saved_at: u64) -> String {
        Save::write(self, saved_at)
    }

    fn resume(&self, name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Save::read(name, bytes, &self.rules)?.run)
    }

    fn glance(text: &str) -> Option<Glance> {
        let save = RawSave::parse::<Self>(text)?;
        Some(Glance {
            saved_at: save.saved_at()?,
            seed: save.value("/run/seed").as_u64()?,
            has_ended: !save.value("/run/ending").is_null(),
            advance: [save.number("/run/floor/depth"), save.number("/run/turn"), 0],
        })
    }

    fn replay(&mut self, steps: &[Command], _until_ms: i64) -> Result<(), ReplayError> {
        for &command in steps {
            _ = self.command(command);
        }
        Ok(())
    }
}

impl SavedRun for Run {
    type Rules = Rules;
    type State = State;

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(mut state: State, rules: &Arc<Rules>, origin: &Origin) -> Result<Self, LoadError> {
        let layout = Layout::new(&state.floor.map).map_err(|(KeyPath(within_floor), message)| {
            let KeyPath(floor) = KeyPath::parse("run.floor");
            origin.fault(&KeyPath([floor, within_floor].concat()), message)
        })?;
        let check = Check { origin, rules, layout: &layout };
        check.hero(&state)?;
        check.floor(&state)?;
        // A later release may give a monster less health than it had when it was saved.
        for foe in &mut state.floor.foes {
            foe.health = foe.health.min(rules.row(&foe.monster).hp);
        }
        Ok(Self { rules: rules.clone(), state, layout, events: Vec::new() })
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
