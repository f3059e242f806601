//! Has a bot play Delve runs or duels, and adds up how they went.

use std::collections::BTreeMap;

use menagerie_game::delve::{Command, DelveEvent, FLOORS, FoeId, MOST_ROUNDS, Run, Source, Who, steps_between};

use super::{Bot, Style};
use crate::tally::win_rate_interval;

/// A run that takes more turns is given up.
const MOST_TURNS: u32 = 20_000;
/// So is one that goes this many turns with no kill, no new floor and no new tile seen. A duel is given up as its exact
/// odds are.
const MOST_IDLE_TURNS: u32 = MOST_ROUNDS;

/// The totals over some runs. They are all whole numbers, so the order in which runs are merged cannot change them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub runs: u64,
    pub wins: u64,
    /// The runs that were given up, neither won nor lost.
    pub unfinished: u64,
    /// The number of runs that ended on each floor, starting with the first. A win ends on the last.
    pub depths: [u64; FLOORS as usize],
    /// The number of deaths, by what dealt the last wound.
    pub causes: BTreeMap<String, u64>,
    /// The deaths by something that was not in sight, or not known, when the last command was given.
    pub unforeseen: u64,
    pub turns: u64,
    pub kills: u64,
    pub health_lost: u64,
    /// The hero's swings, shots and throws.
    pub blows: u64,
    /// Those of the `blows` that were shots.
    pub shots: u64,
    /// The damage of all the `blows`.
    pub damage: u64,
    /// The damage of the `shots`.
    pub shot_damage: u64,
}

impl Survey {
    /// Plays a run to its end. `watch` sees each command, and the run after it.
    pub fn of_run(run: Run, style: Style, watch: &mut dyn FnMut(Command, &Run)) -> Self {
        let mut bot = Bot::new(style);
        Self::play(run, &mut |run| bot.choose(run), watch)
    }

    /// Plays a run that begins with one foe. The hero shoots the nearest if that can do harm, and otherwise closes in and swings.
    pub fn of_duel(run: Run) -> Self {
        let mut choose = |run: &Run| {
            let (foe, _) = run.floor().living().min_by_key(|(_, foe)| steps_between(run.hero().at, foe.at))?;
            if run.allows(Command::Shoot(foe)).is_ok() && run.hero().shot_at(run.foe(foe), run.rules()).is_some() {
                return Some(Command::Shoot(foe));
            }
            run.way_to(run.foe(foe).at).map(Command::Step)
        };
        Self::play(run, &mut choose, &mut |_, _| {})
    }

    fn play(
        mut run: Run,
        choose: &mut dyn FnMut(&Run) -> Option<Command>,
        watch: &mut dyn FnMut(Command, &Run),
    ) -> Self {
        let mut survey = Self { runs: 1, ..Self::default() };
        let progress = |run: &Run| [run.kills(), run.floor().depth, run.floor().seen.count()];
        let mut idle_since = 0;
        while run.ending().is_none() && run.turn() < MOST_TURNS.min(idle_since + MOST_IDLE_TURNS) {
            let progress_before = progress(&run);
            let health_before = run.hero().health;
            let Some(command) = choose(&run) else { break };
            let in_sight: Vec<FoeId> = run.foes_in_sight().map(|(id, _)| id).collect();
            let trap_is_known =
                matches!(command, Command::Step(way) if run.floor().known_trap_at(run.hero().at + way).is_some());
            let is_pinned = run.hero().pinned > 0;
            if run.command(command).is_err() {
                break;
            }
            survey.unforeseen += u64::from(run.events().iter().any(|event| match *event {
                DelveEvent::Died(
                    Who::Hero,
                    Source::Swing(Who::Foe(id)) | Source::Shot(Who::Foe(id)) | Source::Trait(Who::Foe(id), _),
                ) => !in_sight.contains(&id),
                DelveEvent::Died(Who::Hero, Source::Trap(_)) => !trap_is_known && !is_pinned,
                _ => false,
            }));
            if progress(&run) != progress_before {
                idle_since = run.turn();
            }
            survey.health_lost += u64::from(health_before.saturating_sub(run.hero().health));
            for event in run.events() {
                survey.count_blow(event);
            }
            watch(command, &run);
        }
        match run.ending() {
            Some(ending) if ending.is_won => survey.wins = 1,
            Some(ending) => survey.causes = BTreeMap::from([(ending.cause.clone(), 1)]),
            None => survey.unfinished = 1,
        }
        survey.depths[run.floor().depth as usize - 1] = 1;
        survey.turns = run.turn().into();
        survey.kills = run.kills().into();
        survey
    }

    /// Counts an event if it is a blow by the hero.
    fn count_blow(&mut self, event: &DelveEvent) {
        let DelveEvent::Exchanged(source, Who::Foe(_), exchange) = event else { return };
        if matches!(source, Source::Swing(_) | Source::Shot(_) | Source::Throw) {
            self.blows += 1;
            self.damage += u64::from(exchange.damage);
        }
        if matches!(source, Source::Shot(_)) {
            self.shots += 1;
            self.shot_damage += u64::from(exchange.damage);
        }
    }

    /// Adds two surveys together.
    pub fn merge(mut self, other: Self) -> Self {
        for (cause, deaths) in other.causes {
            *self.causes.entry(cause).or_default() += deaths;
        }
        Self {
            runs: self.runs + other.runs,
            wins: self.wins + other.wins,
            unfinished: self.unfinished + other.unfinished,
            depths: std::array::from_fn(|floor| self.depths[floor] + other.depths[floor]),
            causes: self.causes,
            unforeseen: self.unforeseen + other.unforeseen,
            turns: self.turns + other.turns,
            kills: self.kills + other.kills,
            health_lost: self.health_lost + other.health_lost,
            blows: self.blows + other.blows,
            shots: self.shots + other.shots,
            damage: self.damage + other.damage,
            shot_damage: self.shot_damage + other.shot_damage,
        }
    }

    /// Divides one of its totals by the number of runs.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.runs.max(1) as f64
    }

    /// Returns the low and high ends of the win rate's 95% confidence interval.
    pub fn interval(&self) -> [f64; 2] {
        win_rate_interval(self.wins, self.runs)
    }

    /// Returns the number of floors that were entered, over all runs.
    pub fn floors(&self) -> u64 {
        (1..).zip(self.depths).map(|(depth, runs)| depth * runs).sum()
    }
}
