//! What came of some runs or duels. It holds only sums of whole numbers, so their order cannot change it.

use std::collections::BTreeMap;

use menagerie_game::delve::{Command, DelveEvent, FLOORS, FoeId, Run, Source, Who};

use super::Style;
use crate::Tally;

/// A run that takes more turns is given up.
const MOST_TURNS: u32 = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub runs: u64,
    pub wins: u64,
    pub unfinished: u64,
    /// By floor from the first, the runs that ended on it. A win ends on the last.
    pub depths: [u64; FLOORS as usize],
    /// The deaths, by what dealt the last wound.
    pub causes: BTreeMap<String, u64>,
    pub turns: u64,
    pub kills: u64,
    pub health_lost: u64,
    /// The hero's swings, shots and throws; those that were shots; and the damage of each.
    pub blows: u64,
    pub shots: u64,
    pub damage: u64,
    pub shot_damage: u64,
}

impl Survey {
    /// Plays it to its end. `watch` sees each command, and the run after it.
    pub fn of_run(run: Run, style: Style, watch: &mut dyn FnMut(Command, &Run)) -> Self {
        Self::play(run, &|it| style.choose(it), watch)
    }

    /// The hero shoots if that can be done, and otherwise closes and swings.
    pub fn of_duel(run: Run) -> Self {
        let foe = FoeId(0);
        let choose = |run: &Run| {
            let shot = Some(Command::Shoot(foe)).filter(|&it| run.allows(it).is_ok());
            shot.or_else(|| run.way_to(run.foe(foe).at).map(Command::Step))
        };
        Self::play(run, &choose, &mut |_, _| {})
    }

    fn play(mut run: Run, choose: &dyn Fn(&Run) -> Option<Command>, watch: &mut dyn FnMut(Command, &Run)) -> Self {
        let mut it = Self { runs: 1, ..Self::default() };
        while run.ending().is_none() && run.turn() < MOST_TURNS {
            let health = run.hero().health;
            let Some(command) = choose(&run).filter(|&it| run.command(it).is_ok()) else { break };
            it.health_lost += u64::from(health.saturating_sub(run.hero().health));
            for report in run.events() {
                if let DelveEvent::Exchanged(
                    by @ (Source::Swing(_) | Source::Shot(_) | Source::Throw),
                    Who::Foe(_),
                    dice,
                ) = report
                {
                    let (is_shot, damage) = (u64::from(matches!(by, Source::Shot(_))), u64::from(dice.damage));
                    (it.blows, it.damage) = (it.blows + 1, it.damage + damage);
                    (it.shots, it.shot_damage) = (it.shots + is_shot, it.shot_damage + is_shot * damage);
                }
            }
            watch(command, &run);
        }
        match run.ending() {
            Some(ending) if ending.is_won => it.wins = 1,
            Some(ending) => it.causes.extend([(ending.cause.clone(), 1)]),
            None => it.unfinished = 1,
        }
        it.depths[run.floor().depth as usize - 1] = 1;
        Self { turns: run.turn().into(), kills: run.kills().into(), ..it }
    }

    pub fn merge(mut self, other: Self) -> Self {
        other.causes.into_iter().for_each(|(cause, count)| *self.causes.entry(cause).or_default() += count);
        Self {
            runs: self.runs + other.runs,
            wins: self.wins + other.wins,
            unfinished: self.unfinished + other.unfinished,
            depths: std::array::from_fn(|it| self.depths[it] + other.depths[it]),
            causes: self.causes,
            turns: self.turns + other.turns,
            kills: self.kills + other.kills,
            health_lost: self.health_lost + other.health_lost,
            blows: self.blows + other.blows,
            shots: self.shots + other.shots,
            damage: self.damage + other.damage,
            shot_damage: self.shot_damage + other.shot_damage,
        }
    }

    /// One of its sums, for each run.
    pub fn mean(&self, sum: u64) -> f64 {
        sum as f64 / self.runs.max(1) as f64
    }

    /// Of the win rate, at 95%.
    pub fn interval(&self) -> [f64; 2] {
        Tally { fights: self.runs, wins: self.wins, ..Tally::default() }.interval()
    }

    /// The floors that were entered, over all runs.
    pub fn floors(&self) -> u64 {
        (1..).zip(self.depths).map(|(depth, runs)| depth * runs).sum()
    }
}
