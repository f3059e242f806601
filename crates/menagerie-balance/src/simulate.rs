//! Seeded fights by bots, through the game's own battle: in an open arena, or in a room of a zone.

use std::ops::Range;
use std::sync::Arc;

use menagerie_game::Dice;
use menagerie_game::descent::battle::{Battle, BattleEvent, Formation};
use menagerie_game::descent::game::{self, Game, Standing};
use menagerie_game::descent::{Campaign, Hero};
use menagerie_game::timing::Accuracy;
use monster_runtime::{Kind, OpenGround};
use serde::Serialize;

use crate::{Bot, Bundle, Pilot, Tally};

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
enum Venue {
    Open { foes: Vec<Kind>, heroes: Vec<(Kind, Hero)> },
    Room { campaign: Arc<Campaign>, encounter: (usize, usize) },
}

#[derive(Clone, Debug)]
pub struct Simulation {
    venue: Venue,
    matchup: Matchup,
    seed: u32,
}

impl Simulation {
    /// The heroes have the table's numbers for their level, and the skills that they would know by then.
    pub fn new(foes: Vec<Kind>, matchup: Matchup, bundle: &Bundle, seed: u32) -> Self {
        let Matchup { level, party, .. } = matchup;
        let heroes = bundle.campaign.content.heroes.iter().take(party).map(|calling| {
            let hero = Hero { skills: calling.skills_at(level, party == 1), ..bundle.table.hero_at(level) };
            (bundle.campaign.kind(&calling.id).clone(), hero)
        });
        Self { venue: Venue::Open { foes, heroes: heroes.collect() }, matchup, seed }
    }

    /// A whole encounter, with its walls, its pack, its adds and whoever hears the noise, and heroes as a
    /// [skirmish](Game::skirmish) has them. `encounter` is the zone's number, and its own.
    pub fn of_room(campaign: Arc<Campaign>, encounter: (usize, usize), matchup: Matchup, seed: u32) -> Self {
        Self { venue: Venue::Room { campaign, encounter }, matchup, seed }
    }

    /// The fight with this number, which depends on no other.
    pub fn fight(&self, number: u32) -> Tally {
        let mut dice = Dice::new(u64::from(self.seed) << 32 | u64::from(number));
        let bot = Bot::new(self.matchup.accuracy, dice.fork());
        match &self.venue {
            Venue::Open { foes, heroes } => Self::in_the_open(foes, heroes, bot, dice),
            Venue::Room { campaign, encounter } => {
                let Matchup { level, party, .. } = self.matchup;
                Self::in_a_room(
                    Game::skirmish(campaign.clone(), *encounter, party, level, dice.roll(0..=u32::MAX)),
                    bot,
                )
            }
        }
    }

    /// Up to the end of its first battle.
    fn in_a_room(mut game: Game, bot: Bot) -> Tally {
        let (mut pilot, mut tally) = (Pilot::new(bot), Tally::default());
        let goes_on =
            |it: &Battle| it.outcome().is_none() && it.turns().turn() <= MOST_TURNS && it.now_ms() < LONGEST_MS;
        while game.standing() == Standing::Playing && game.battle().is_some_and(goes_on) {
            if let Some(game::DescentEvent::Battle(report)) = pilot.step(&mut game).map(|it| it.report) {
                tally.watch(&report);
            }
        }
        game.battle().into_iter().for_each(|it| tally.close(it, MOST_TURNS));
        tally
    }

    fn in_the_open(foes: &[Kind], heroes: &[(Kind, Hero)], mut bot: Bot, dice: Dice) -> Tally {
        let (mut battle, mut tally) = (Battle::new(Formation::OPEN, dice), Tally::default());
        for (figure, hero) in heroes {
            battle.enlist(figure, hero.clone(), None, &OpenGround);
        }
        for kind in foes {
            battle.join(kind, None, &OpenGround);
        }
        while battle.now_ms() < LONGEST_MS {
            if let Some(hero) = battle.choosing() {
                battle.order(bot.choose(&battle, hero)).expect("the bot gives legal orders");
            }
            match battle.next_event(bot.press_ms().unwrap_or(LONGEST_MS).min(LONGEST_MS), &OpenGround) {
                Some(event) => {
                    bot.watch(&event.report);
                    tally.watch(&event.report);
                    if matches!(event.report, BattleEvent::Ended(_)) || battle.turns().turn() > MOST_TURNS {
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
