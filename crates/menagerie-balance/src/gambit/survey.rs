//! What came of some runs. It holds only sums of whole numbers, so their order cannot change it.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::gambit::{ACTS, Command, GambitEvent, Rank, Room, Run, Stage};
use monster_definition::MonsterId;

use super::Bot;
use crate::Tally;

/// A fight that takes more turns is given up.
const MOST_TURNS: u32 = 200;

/// A sum, and how many things it is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean(pub u64, pub u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActSurvey {
    pub entered: u64,
    pub deaths: u64,
    /// By the hand.
    pub damage: Mean,
    /// Over won fights. Turns: that a basic foe lived, that a combat took for each of its foes, and that a boss lived.
    pub basic_life: Mean,
    pub basic_share: Mean,
    pub boss_life: Mean,
    /// The share of basic foes that acted at least twice.
    pub acted_twice: Mean,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub runs: u64,
    pub wins: u64,
    pub unfinished: u64,
    pub acts: [ActSurvey; ACTS],
    /// Each foe's fights, and the deaths in them.
    pub met: BTreeMap<MonsterId, [u64; 2]>,
    pub turns: u64,
    pub longest_fight: u32,
    pub health_lost: u64,
}

impl Mean {
    pub fn value(self) -> f64 {
        self.0 as f64 / self.1.max(1) as f64
    }

    fn add(&mut self, sum: u32, of: u32) {
        *self = Self(self.0 + u64::from(sum), self.1 + u64::from(of));
    }
}

impl Survey {
    /// Plays it to its end. `watch` sees each command, and the run after it.
    pub fn of_run(mut run: Run, bot: &mut Bot, watch: &mut dyn FnMut(Command, &Run)) -> Self {
        let (mut it, dice) = (Self { runs: 1, ..Self::default() }, &mut Dice::new(!u64::from(run.seed())));
        while run.fight().is_none_or(|it| it.turn() <= MOST_TURNS) {
            let Some(command) = bot.choose(&run, dice).filter(|&it| run.command(it).is_ok()) else { break };
            it.note(&run);
            watch(command, &run);
        }
        let (won, lost) = (u64::from(run.stage() == Stage::Won), u64::from(run.stage() == Stage::Lost));
        for foe in run.fight().filter(|_| lost > 0).into_iter().flat_map(|it| &it.foes) {
            let met = it.met.entry(foe.monster.clone()).or_default();
            *met = [met[0] + 1, 1];
        }
        it.acts[run.act()].deaths = lost;
        Self { wins: won, unfinished: 1 - won - lost, ..it }
    }

    fn note(&mut self, run: &Run) {
        let act = &mut self.acts[run.act()];
        act.entered = 1;
        let Some(fight) = run.fight() else { return };
        self.longest_fight = self.longest_fight.max(fight.turn());
        for report in run.events() {
            match *report {
                GambitEvent::Hurt { wound, .. } | GambitEvent::Paid(wound) => self.health_lost += u64::from(wound),
                GambitEvent::Scored(id, score, hit) => {
                    let foe = &fight.foes[id.0];
                    self.turns += 1;
                    act.damage.add(score.damage, 1);
                    match run.rules().row(&foe.monster).rank {
                        Rank::Basic if hit.kills => {
                            act.basic_life.add(fight.turn(), 1);
                            act.acted_twice.add((foe.acted >= 2).into(), 1);
                        }
                        Rank::Boss if hit.kills => act.boss_life.add(fight.turn(), 1),
                        _ => {}
                    }
                    if fight.is_won() && !run.is_over() {
                        fight.foes.iter().for_each(|it| self.met.entry(it.monster.clone()).or_default()[0] += 1);
                        if run.node().is_some_and(|it| it.room == Room::Combat) {
                            act.basic_share.add(fight.turn(), fight.foes.len() as u32);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (id, [fights, deaths]) in other.met {
            let met = self.met.entry(id).or_default();
            *met = [met[0] + fights, met[1] + deaths];
        }
        for (act, other) in self.acts.iter_mut().zip(other.acts) {
            (act.entered, act.deaths) = (act.entered + other.entered, act.deaths + other.deaths);
            let means =
                [&mut act.damage, &mut act.basic_life, &mut act.basic_share, &mut act.boss_life, &mut act.acted_twice];
            for (mean, other) in means.into_iter().zip([
                other.damage,
                other.basic_life,
                other.basic_share,
                other.boss_life,
                other.acted_twice,
            ]) {
                *mean = Mean(mean.0 + other.0, mean.1 + other.1);
            }
        }
        (self.runs, self.wins, self.unfinished) =
            (self.runs + other.runs, self.wins + other.wins, self.unfinished + other.unfinished);
        (self.turns, self.health_lost) = (self.turns + other.turns, self.health_lost + other.health_lost);
        Self { longest_fight: self.longest_fight.max(other.longest_fight), ..self }
    }

    /// One of its sums, for each run.
    pub fn mean(&self, sum: u64) -> f64 {
        Mean(sum, self.runs).value()
    }

    /// Of the win rate, at 95%.
    pub fn interval(&self) -> [f64; 2] {
        Tally { fights: self.runs, wins: self.wins, ..Tally::default() }.interval()
    }
}
