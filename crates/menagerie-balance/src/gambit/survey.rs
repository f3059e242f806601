//! Has a bot play Gambit runs, and adds up how they went.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::gambit::{ACTS, Command, Family, GambitEvent, Rank, Room, Run, Stage};
use monster_definition::MonsterId;

use super::Bot;
use super::trials::build_of;
use crate::tally::win_rate_interval;

/// A fight that takes more turns is given up.
const MOST_TURNS: u32 = 200;

/// The totals over some runs. They are all whole numbers, so the order in which runs are merged cannot change them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub runs: u64,
    pub wins: u64,
    /// The runs that were given up, neither won nor lost.
    pub unfinished: u64,
    pub acts: [ActSurvey; ACTS],
    /// For each foe that was met, the number of fights with it and then the number of those in which the hero died.
    pub met: BTreeMap<MonsterId, [u64; 2]>,
    /// The hands that were scored.
    pub turns: u64,
    /// The most turns that one fight took.
    pub longest_fight: u32,
    pub health_lost: u64,
    /// The wins by a hero whose relics were mostly of each family.
    pub winning_builds: BTreeMap<Family, u64>,
}

/// The totals for one act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActSurvey {
    /// The runs that reached the act.
    pub entered: u64,
    /// The runs that were lost in it.
    pub deaths: u64,
    /// The damage of a scored hand.
    pub damage: Mean,
    /// The turn of its fight on which a basic foe was killed.
    pub basic_life: Mean,
    /// The turns that a won combat room took for each of its foes.
    pub basic_share: Mean,
    /// The turn of its fight on which a boss was killed.
    pub boss_life: Mean,
    /// The share of killed basic foes that had acted at least twice.
    pub acted_twice: Mean,
}

/// A mean that is kept as whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    pub sum: u64,
    /// The number of things that were summed.
    pub count: u64,
}

impl Mean {
    /// Returns the mean, or 0 if nothing was summed.
    pub fn value(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    fn add(&mut self, value: u32) {
        self.merge(Self { sum: value.into(), count: 1 });
    }

    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

impl ActSurvey {
    fn merge(&mut self, other: Self) {
        self.entered += other.entered;
        self.deaths += other.deaths;
        self.damage.merge(other.damage);
        self.basic_life.merge(other.basic_life);
        self.basic_share.merge(other.basic_share);
        self.boss_life.merge(other.boss_life);
        self.acted_twice.merge(other.acted_twice);
    }
}

impl Survey {
    /// Plays a run to its end. `watch` sees each command, and the run after it.
    pub fn of_run(mut run: Run, bot: &mut Bot, watch: &mut dyn FnMut(Command, &Run)) -> Self {
        let mut survey = Self { runs: 1, ..Self::default() };
        // The bot's dice must not fall as the game's do, so its seed is the complement of the run's.
        let mut dice = Dice::new(!u64::from(run.seed()));
        while run.fight().is_none_or(|fight| fight.turn() <= MOST_TURNS) {
            let Some(command) = bot.choose(&run, &mut dice) else { break };
            if run.command(command).is_err() {
                break;
            }
            survey.count_events(&run);
            watch(command, &run);
        }
        match run.stage() {
            Stage::Won => {
                survey.wins = 1;
                survey.winning_builds.extend(build_of(run.hero(), &run.rules().hoard).map(|family| (family, 1)));
            }
            Stage::Lost => survey.count_death(&run),
            _ => survey.unfinished = 1,
        }
        survey
    }

    /// Counts what the last command led to.
    fn count_events(&mut self, run: &Run) {
        let act = &mut self.acts[run.act()];
        act.entered = 1;
        let Some(fight) = run.fight() else { return };
        self.longest_fight = self.longest_fight.max(fight.turn());
        for event in run.events() {
            match *event {
                GambitEvent::Hurt { wound, .. } | GambitEvent::Paid(wound) => self.health_lost += u64::from(wound),
                GambitEvent::Scored(_, score, _) => {
                    self.turns += 1;
                    act.damage.add(score.damage);
                }
                _ => {}
            }
        }
        let fallen = run.events().iter().filter_map(|event| match *event {
            GambitEvent::Scored(id, _, hit) if hit.kills => Some(&fight.foes[id.0]),
            GambitEvent::Struck { foe, kills: true, .. } => Some(&fight.foes[foe.0]),
            _ => None,
        });
        for foe in fallen.clone() {
            match run.rules().row(&foe.monster).rank {
                Rank::Basic => {
                    act.basic_life.add(fight.turn());
                    act.acted_twice.add((foe.acted >= 2).into());
                }
                Rank::Boss => act.boss_life.add(fight.turn()),
                Rank::Elite => {}
            }
        }
        if fallen.count() > 0 && fight.is_won() && !run.is_over() {
            for foe in &fight.foes {
                let [fights, _] = self.met.entry(foe.monster.clone()).or_default();
                *fights += 1;
            }
            if run.node().is_some_and(|node| node.room == Room::Combat) {
                act.basic_share.merge(Mean { sum: fight.turn().into(), count: fight.foes.len() as u64 });
            }
        }
    }

    fn count_death(&mut self, run: &Run) {
        self.acts[run.act()].deaths = 1;
        let Some(fight) = run.fight() else { return };
        for foe in &fight.foes {
            let [fights, deaths] = self.met.entry(foe.monster.clone()).or_default();
            *fights += 1;
            *deaths = 1;
        }
    }

    /// Adds two surveys together.
    pub fn merge(mut self, other: Self) -> Self {
        for (id, [other_fights, other_deaths]) in other.met {
            let [fights, deaths] = self.met.entry(id).or_default();
            *fights += other_fights;
            *deaths += other_deaths;
        }
        for (act, other) in self.acts.iter_mut().zip(other.acts) {
            act.merge(other);
        }
        for (family, wins) in other.winning_builds {
            *self.winning_builds.entry(family).or_default() += wins;
        }
        self.runs += other.runs;
        self.wins += other.wins;
        self.unfinished += other.unfinished;
        self.turns += other.turns;
        self.longest_fight = self.longest_fight.max(other.longest_fight);
        self.health_lost += other.health_lost;
        self
    }

    /// Divides one of its totals by the number of runs.
    pub fn mean(&self, total: u64) -> f64 {
        Mean { sum: total, count: self.runs }.value()
    }

    /// Returns the low and high ends of the win rate's 95% confidence interval.
    pub fn interval(&self) -> [f64; 2] {
        win_rate_interval(self.wins, self.runs)
    }
}
