//! A save: all of a run, as JSON that every later release reads.

use std::sync::Arc;

use monster_definition::{KeyPath, LoadError, Origin};

use super::{Command, Run, Stage, State};
use crate::Playable;
use crate::gambit::{ACTS, BELT, FLOORS, Fight, LANES, MOST_CHANCE, Rules};
use crate::replay::ReplayError;
use crate::save_file::{Glance, RawSave, Save, SavedRun};

/// Of any amount, and of any list in a fight.
const LARGEST: u32 = 100_000;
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
        check(&run, origin)?;
        Ok(run)
    }
}

fn check(run: &Run, origin: &Origin) -> Result<(), LoadError> {
    let State { act, stage, hero, map, path, fight, offers, .. } = &run.state;
    let require =
        |holds: bool, key: &str, message: &str| origin.require(holds, &KeyPath::parse(&format!("run.{key}")), message);
    require(*act < ACTS, "act", "goes from 0 to 2")?;
    let is_alive = hero.health > 0 || *stage == Stage::Lost;
    require(is_alive && hero.health <= hero.max_health, "hero.health", "is from 1 to its max_health")?;
    let is_small =
        [hero.max_health, hero.gold, hero.scoring.might].iter().chain(&hero.scoring.levels).all(|&it| it <= LARGEST);
    require(
        is_small && hero.chance <= MOST_CHANCE && hero.charms.len() <= BELT,
        "hero",
        "has more of something than it can",
    )?;
    require(map.len() == FLOORS, "map", "needs 15 floors")?;
    for (floor, nodes) in map.iter().enumerate() {
        let leads_on = |next: &[usize]| match map.get(floor + 1) {
            Some(above) => {
                (1..=LANES).contains(&next.len()) && next.iter().all(|&lane| above.iter().any(|it| it.lane == lane))
            }
            None => next.is_empty(),
        };
        let is_joined =
            (1..=LANES).contains(&nodes.len()) && nodes.iter().all(|it| it.lane < LANES && leads_on(&it.next));
        require(is_joined, &format!("map[{floor}]"), "has a node that leads nowhere")?;
        let is_cast =
            nodes.iter().all(|it| it.foes.len() <= 4 && it.foes.iter().all(|it| run.rules.roster().find(it).is_some()));
        require(is_cast, &format!("map[{floor}]"), "has a foe that is not on the roster of this release")?;
    }
    let is_placed = if *stage == Stage::Map { run.ways().next().is_some() } else { run.node().is_some() };
    require(path.len() <= FLOORS && is_placed, "path", "is not on the map")?;
    require(offers.len() <= LONGEST && offers.iter().all(|it| it.amount <= LARGEST), "offers", "has more than it can")?;
    require(fight.is_some() || *stage != Stage::Fight, "stage", "needs a fight")?;
    fight
        .iter()
        .flat_map(|it| faults(it, &run.rules))
        .try_for_each(|(holds, key, message)| require(holds, key, message))
}

fn faults(fight: &Fight, rules: &Rules) -> [(bool, &'static str, &'static str); 4] {
    let (tray, foes) = (&fight.tray, &fight.foes);
    let is_sound = foes.iter().all(|it| {
        let is_small = [it.max_health, it.block, it.strength, it.acted, it.stunned_in.unwrap_or(0)]
            .iter()
            .all(|&it| it <= LARGEST);
        is_small
            && it.health <= it.max_health
            && it.intent.len() <= LONGEST
            && rules.roster().find(&it.monster).is_some()
    });
    let is_rolled = (1..=6).contains(&tray.dice.len()) && tray.dice.iter().all(|it| (1..=6).contains(&it.face));
    let is_small = [tray.rerolls, tray.rerolled, fight.block, fight.turn()].iter().all(|&it| it <= LARGEST);
    let effects = || tray.effects.iter().chain(&fight.coming);
    [
        (
            is_sound && (1..=4).contains(&foes.len()) && !(fight.is_won() && fight.is_rolling),
            "fight.foes",
            "has a foe that cannot be",
        ),
        (is_rolled && is_small, "fight.tray", "needs one to six dice, with faces from 1 to 6"),
        (
            effects().count() <= LONGEST && effects().all(|it| it.by.0 < foes.len()),
            "fight.coming",
            "has an effect of no foe",
        ),
        (fight.turns.all().eq((0..foes.len()).map(crate::gambit::FoeId)), "fight.turns", "must give each foe one go"),
    ]
}
