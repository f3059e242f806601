//! Saves, resumes and replays a run of Delve. A save holds all of the run, as JSON that every later release reads.

use std::sync::Arc;

use glam::IVec2;
use monster_definition::{KeyPath, LoadError, Origin};

use super::{Command, Run, State};
use crate::chronicle::MOST_PAST_RUNS;
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{FLOORS, Foe, FoeId, Item, MOST_RUST, PACK, Rules, Slot};
use crate::replay::ReplayError;
use crate::save_file::{Glance, RawSave, Save, SavedRun};
use crate::{Layout, Playable, ShortId};

/// No count of items or of turns in a save may be larger than this.
const LARGEST: u32 = 1_000_000;
/// No list on a saved floor may be longer than this.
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
        let layout = Layout::new(&state.floor.map).map_err(|fault| {
            let KeyPath(floor) = KeyPath::parse("run.floor");
            let KeyPath(within_floor) = fault.key;
            origin.fault(&KeyPath([floor, within_floor].concat()), fault.message)
        })?;
        let check = Check { origin, rules, layout: &layout };
        check.hero(&state)?;
        check.floor(&state)?;
        check.at_most(
            state.chronicle.runs.len() as u32,
            MOST_PAST_RUNS as u32,
            &KeyPath::parse("run.chronicle.runs"),
        )?;
        check.at_most(
            state.difficulty.min(99) as u32,
            rules.content.steps.len() as u32,
            &KeyPath::parse("run.difficulty"),
        )?;
        // A later release may give a monster less health than it had when it was saved.
        for foe in &mut state.floor.foes {
            foe.health = foe.health.min(rules.row(&foe.monster).hp);
        }
        Ok(Self::in_state(rules.clone(), state, layout))
    }
}

/// Checks that a saved state could be played without a panic.
struct Check<'a> {
    origin: &'a Origin,
    rules: &'a Rules,
    layout: &'a Layout,
}

impl Check<'_> {
    fn place(&self, at: IVec2, key: &KeyPath) -> Result<(), LoadError> {
        self.origin.require(!self.layout.grid.is_wall(at), key, "is not on the floor of the map")
    }

    fn at_most(&self, count: u32, most: u32, key: &KeyPath) -> Result<(), LoadError> {
        self.origin.require(count <= most, key, &format!("is at most {most}"))
    }

    fn item(&self, item: &Item, key: &KeyPath) -> Result<(), LoadError> {
        let is_known = self.rules.content.ware(item.id.as_str()).is_some();
        self.origin.require(is_known, &key.key("id"), "is no item of this release")?;
        self.at_most(item.count, LARGEST, &key.key("count"))?;
        self.at_most(item.bonus.unsigned_abs(), LARGEST_BONUS as u32, &key.key("bonus"))
    }

    fn hero(&self, State { hero, ending, .. }: &State) -> Result<(), LoadError> {
        let key = KeyPath::parse("run.hero");
        self.place(hero.at, &key.key("at"))?;
        self.at_most(hero.health, self.rules.content.hero.health, &key.key("health"))?;
        self.at_most(hero.drained, LARGEST, &key.key("drained"))?;
        self.at_most(hero.might, LARGEST_BONUS as u32, &key.key("might"))?;
        self.at_most(hero.rust, MOST_RUST, &key.key("rust"))?;
        let is_calling = self.rules.content.find_calling(hero.calling.as_ref().map(ShortId::as_str)).is_ok();
        self.origin.require(is_calling, &key.key("calling"), "is no hero of this release")?;
        self.at_most(hero.pinned, 9, &key.key("pinned"))?;
        crate::rule_files::check_saved_statuses(&hero.statuses, &key.key("statuses"), self.origin)?;
        self.origin.require(hero.health > 0 || ending.is_some(), &key.key("health"), "is 0, in a run that goes on")?;
        self.origin.require(hero.pack.len() <= PACK, &key.key("pack"), &format!("holds at most {PACK}"))?;
        for (place, item) in hero.pack.iter().enumerate() {
            self.item(item, &key.key("pack").index(place))?;
        }
        let worn = hero.pack.iter().filter(|item| item.is_worn).count();
        let filled = Slot::ALL.into_iter().filter(|&slot| hero.place_of(slot, self.rules).is_some()).count();
        self.origin.require(filled == worn, &key.key("pack"), "wears two things in one place, or one in none")
    }

    fn floor(&self, State { floor, .. }: &State) -> Result<(), LoadError> {
        let key = KeyPath::parse("run.floor");
        self.origin.require((1..=FLOORS).contains(&floor.depth), &key.key("depth"), "goes from 1 to 13")?;
        self.origin.require(floor.seen.fits(self.layout), &key.key("seen"), "is not of this map")?;
        let lengths = [
            ("foes", floor.foes.len()),
            ("traps", floor.traps.len()),
            ("lying", floor.lying.len()),
            ("blood", floor.blood.len()),
            ("turns", floor.turns.all().count()),
        ];
        for (name, length) in lengths {
            let message = format!("holds at most {MOST_ON_A_FLOOR}");
            self.origin.require(length <= MOST_ON_A_FLOOR, &key.key(name), &message)?;
        }
        let is_in_order =
            floor.turns.turn() < u32::MAX / 2 && floor.turns.all().all(|FoeId(index)| index < floor.foes.len());
        self.origin.require(is_in_order, &key.key("turns"), "names a foe or a turn that cannot be")?;
        for (number, foe) in floor.foes.iter().enumerate() {
            self.foe(foe, &key.key("foes").index(number))?;
        }
        for (number, lying) in floor.lying.iter().enumerate() {
            let key = key.key("lying").index(number);
            self.place(lying.at, &key.key("at"))?;
            self.item(&lying.item, &key.key("item"))?;
        }
        for (number, trap) in floor.traps.iter().enumerate() {
            self.place(trap.at, &key.key("traps").index(number).key("at"))?;
        }
        for (number, &tile) in floor.blood.iter().enumerate() {
            self.place(tile, &key.key("blood").index(number))?;
        }
        let patches = floor.ground.patches();
        for patch in patches {
            self.place(patch.at, &key.key("ground"))?;
        }
        let is_in_order = patches.is_sorted_by(|one, next| [one.at.y, one.at.x] < [next.at.y, next.at.x]);
        self.origin.require(is_in_order, &key.key("ground"), "is damaged")?;
        if let Some(vault) = floor.vault {
            self.place(vault.gate, &key.key("vault").key("gate"))?;
            let is_known = self.rules.content.vault(vault.id).is_some();
            self.origin.require(is_known, &key.key("vault").key("id"), "is no vault of this release")?;
        }
        Ok(())
    }

    fn foe(&self, foe: &Foe, key: &KeyPath) -> Result<(), LoadError> {
        let is_known = self.rules.roster().find(&foe.monster).is_some();
        self.origin.require(is_known, &key.key("monster"), "is not on the roster of this release")?;
        for (name, at) in [("at", foe.at), ("home", foe.home), ("quarry", foe.quarry)] {
            self.place(at, &key.key(name))?;
        }
        for (name, count) in [("hunted", foe.hunted), ("unseen", foe.unseen), ("drained", foe.drained)] {
            self.at_most(count, LARGEST, &key.key(name))?;
        }
        crate::rule_files::check_saved_statuses(&foe.statuses, &key.key("statuses"), self.origin)?;
        self.at_most(foe.venom, 9, &key.key("venom"))?;
        for (name, item) in [("suit", &foe.suit), ("hoard", &foe.hoard), ("loot", &foe.loot)] {
            if let Some(item) = item {
                self.item(item, &key.key(name))?;
            }
        }
        Ok(())
    }
}
