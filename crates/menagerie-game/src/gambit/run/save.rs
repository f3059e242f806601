//! Saves, resumes and replays a run of Gambit. A save holds all of the run, as JSON that every later release reads.

use std::sync::Arc;

use monster_definition::{KeyPath, LoadError, MonsterId, Origin};

use super::{Command, Run, Stage, State};
use crate::Playable;
use crate::chronicle::MOST_PAST_RUNS;
use crate::gambit::{ACTS, BELT, FLOORS, Fight, Foe, FoeId, ForgedSide, LANES, MOST_CHANCE, Rules};
use crate::replay::ReplayError;
use crate::save_file::{Glance, RawSave, Save, SavedRun};

/// No amount in a save may be larger than this.
const LARGEST: u32 = 100_000;
/// No list of offers, actions or hexes in a save may be longer than this.
const LONGEST: usize = 32;

impl Playable for Run {
    const MODE: &'static str = "gambit";
    const TITLE: &'static str = "Gambit";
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
            has_ended: matches!(save.value("/run/stage").as_str(), Some("won" | "lost")),
            advance: [save.number("/run/act"), save.length("/run/path"), save.number("/run/hands")],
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

    fn restore(state: State, rules: &Arc<Rules>, origin: &Origin) -> Result<Self, LoadError> {
        let run = Self { rules: rules.clone(), state, events: Vec::new() };
        Check { run: &run, origin }.all()?;
        Ok(run)
    }
}

/// Checks that a saved run could be played without a panic.
struct Check<'a> {
    run: &'a Run,
    origin: &'a Origin,
}

impl Check<'_> {
    /// `key` is a path under `run`.
    fn require(&self, holds: bool, key: &str, message: &str) -> Result<(), LoadError> {
        self.origin.require(holds, &KeyPath::parse(&format!("run.{key}")), message)
    }

    fn all(&self) -> Result<(), LoadError> {
        let State { act, stage, path, fight, offers, .. } = &self.run.state;
        self.require(*act < ACTS, "act", "goes from 0 to 2")?;
        self.hero()?;
        self.treasures()?;
        self.map()?;
        let is_placed = if *stage == Stage::Map { self.run.ways().next().is_some() } else { self.run.node().is_some() };
        self.require(path.len() <= FLOORS && is_placed, "path", "is not on the map")?;
        let are_modest = offers.len() <= LONGEST && offers.iter().all(|offer| offer.amount <= LARGEST);
        self.require(are_modest, "offers", "has more than it can")?;
        match fight {
            Some(fight) => self.fight(fight),
            None => self.require(*stage != Stage::Fight, "stage", "needs a fight"),
        }
    }

    fn hero(&self) -> Result<(), LoadError> {
        let hero = self.run.hero();
        let may_play = hero.health > 0 || self.run.stage() == Stage::Lost;
        self.require(may_play && hero.health <= hero.max_health, "hero.health", "is from 1 to its max_health")?;
        let is_modest = are_small(&[hero.max_health, hero.gold, hero.scoring.might])
            && are_small(&hero.scoring.levels)
            && hero.chance <= MOST_CHANCE
            && hero.charms.len() <= BELT;
        self.require(is_modest, "hero", "has more of something than it can")
    }

    fn treasures(&self) -> Result<(), LoadError> {
        let State { hero, offers, forging, difficulty, chronicle, .. } = &self.run.state;
        let hoard = &self.run.rules.hoard;
        let offered = offers.iter().filter_map(|offer| offer.item);
        let mut named = hero.relics.iter().chain(&hero.calling).chain(forging).copied().chain(offered);
        let are_known = hero.relics.len() <= hoard.relics.len() && named.all(|id| hoard.treasure(id).is_some());
        self.require(are_known, "hero.relics", "has, or is offered, something that is not in this release")?;
        self.require(self.is_bag_sound(&hero.bag), "hero.bag", "has a side that no die can have")?;
        self.require(forging.is_none() || self.run.stage() == Stage::Offers, "forging", "needs an offer to be from")?;
        self.require(*difficulty <= hoard.steps.len(), "difficulty", "is past the last step")?;
        self.require(chronicle.runs.len() <= MOST_PAST_RUNS, "chronicle.runs", "has more than it can")
    }

    fn is_bag_sound(&self, bag: &[ForgedSide]) -> bool {
        let is_sound =
            |side: &ForgedSide| (1..=6).contains(&side.number) && self.run.rules.hoard.face(side.face).is_some();
        bag.len() <= LONGEST && bag.iter().all(is_sound)
    }

    fn map(&self) -> Result<(), LoadError> {
        let map = self.run.map();
        self.require(map.len() == FLOORS, "map", "needs 15 floors")?;
        for (floor, nodes) in map.iter().enumerate() {
            let key = format!("map[{floor}]");
            let leads_on = |next: &[usize]| {
                let Some(above) = map.get(floor + 1) else { return next.is_empty() };
                (1..=LANES).contains(&next.len()) && next.iter().all(|&lane| above.iter().any(|node| node.lane == lane))
            };
            let is_joined = (1..=LANES).contains(&nodes.len())
                && nodes.iter().all(|node| node.lane < LANES && leads_on(&node.next));
            self.require(is_joined, &key, "has a node that leads nowhere")?;
            let are_known = |foes: &[MonsterId]| foes.len() <= 4 && foes.iter().all(|monster| self.has_row(monster));
            let is_cast = nodes.iter().all(|node| are_known(&node.foes));
            self.require(is_cast, &key, "has a foe that is not on the roster of this release")?;
        }
        Ok(())
    }

    fn fight(&self, fight: &Fight) -> Result<(), LoadError> {
        let Fight { foes, tray, .. } = fight;
        let are_foes_sound = (1..=4).contains(&foes.len())
            && foes.iter().all(|foe| self.is_sound(foe))
            && !(fight.is_won() && fight.is_rolling);
        self.require(are_foes_sound, "fight.foes", "has a foe that cannot be")?;

        let is_tray_sound = (1..=6).contains(&tray.dice.len())
            && tray.dice.iter().all(|die| (1..=6).contains(&die.face))
            && self.is_bag_sound(&tray.bag)
            && are_small(&[tray.rerolls, tray.rerolled, fight.block, fight.turn()]);
        self.require(is_tray_sound, "fight.tray", "needs one to six dice, with faces from 1 to 6")?;

        crate::rule_files::check_saved_statuses(&fight.statuses, &KeyPath::parse("run.fight.statuses"), self.origin)?;

        let effects = || tray.effects.iter().chain(&fight.coming);
        let are_effects_sound = effects().count() <= LONGEST && effects().all(|effect| effect.by.0 < foes.len());
        self.require(are_effects_sound, "fight.coming", "has an effect of no foe")?;
        self.require(fight.turns.all().eq((0..foes.len()).map(FoeId)), "fight.turns", "must give each foe one go")
    }

    fn is_sound(&self, foe: &Foe) -> bool {
        are_small(&[foe.max_health, foe.block, foe.strength, foe.acted, foe.stunned_in.unwrap_or(0)])
            && foe.health <= foe.max_health
            && foe.intent.len() <= LONGEST
            && self.has_row(&foe.monster)
    }

    fn has_row(&self, monster: &MonsterId) -> bool {
        self.run.rules.roster().find(monster).is_some()
    }
}

fn are_small(amounts: &[u32]) -> bool {
    amounts.iter().all(|&amount| amount <= LARGEST)
}
