//! Seeded fights by bots, in an open arena, through the game's own battle.

use std::ops::Range;

use menagerie_game::Dice;
use menagerie_game::descent::Hero;
use menagerie_game::descent::battle::{Battle, Formation, Report};
use menagerie_game::descent::timing::Accuracy;
use monster_runtime::{Kind, OpenGround};
use serde::Serialize;

use crate::{Bot, Bundle, Tally};

/// A fight that has gone on for this many turns, or this long, is given up.
const MOST_TURNS: u32 = 200;
const LONGEST_MS: i64 = 30 * 60_000;

/// Who fights, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Matchup {
    pub level: u32,
    /// 1 to 4.
    pub party: usize,
    #[serde(rename = "skill")]
    pub accuracy: Accuracy,
}

#[derive(Clone, Debug)]
pub struct Simulation {
    foes: Vec<Kind>,
    heroes: Vec<(Kind, Hero)>,
    accuracy: Accuracy,
    seed: u32,
}

impl Simulation {
    /// The heroes have the table's numbers for their level, and the skills that they would know by then.
    pub fn new(foes: Vec<Kind>, matchup: Matchup, bundle: &Bundle, seed: u32) -> Self {
        let Matchup { level, party, accuracy } = matchup;
        let heroes = bundle.content.heroes.iter().zip(&bundle.figures).take(party).map(|(calling, figure)| {
            (figure.clone(), Hero { skills: calling.skills_at(level, party == 1), ..bundle.table.hero_at(level) })
        });
        Self { foes, heroes: heroes.collect(), accuracy, seed }
    }

    /// The fight with this number, which depends on no other.
    pub fn fight(&self, number: u32) -> Tally {
        let mut dice = Dice::new(u64::from(self.seed) << 32 | u64::from(number));
        let (mut bot, mut tally) = (Bot::new(self.accuracy, dice.fork()), Tally::default());
        let mut battle = Battle::new(Formation::OPEN, dice);
        for (figure, hero) in &self.heroes {
            battle.enlist(figure, hero.clone(), None, &OpenGround);
        }
        for kind in &self.foes {
            battle.join(kind, None, &OpenGround);
        }
        while battle.now_ms() < LONGEST_MS {
            if let Some(hero) = battle.choosing() {
                battle.order(bot.choose(&battle, hero)).expect("the bot gives legal orders");
            }
            match battle.next_event(bot.press_ms().unwrap_or(LONGEST_MS).min(LONGEST_MS), &OpenGround) {
                Some(event) => {
                    bot.watch(&event);
                    tally.watch(&event.report);
                    if matches!(event.report, Report::Ended(_)) || battle.turns().turn() > MOST_TURNS {
                        break;
                    }
                }
                None => bot.take_press(battle.now_ms()).into_iter().for_each(|at_ms| battle.press(at_ms)),
            }
        }
        tally.close(&battle, MOST_TURNS);
        tally
    }

    pub fn run(&self, numbers: Range<u32>) -> Tally {
        numbers.map(|it| self.fight(it)).fold(Tally::default(), Tally::merge)
    }

    /// [`run`](Self::run) on every thread of the current pool, with the same result. `on_fight` is told of each.
    #[cfg(feature = "parallel")]
    pub fn run_in_parallel(&self, numbers: Range<u32>, on_fight: impl Fn() + Sync) -> Tally {
        use rayon::prelude::*;
        numbers.into_par_iter().map(|it| self.fight(it)).inspect(|_| on_fight()).reduce(Tally::default, Tally::merge)
    }
}
