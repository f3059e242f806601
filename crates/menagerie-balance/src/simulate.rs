//! Has bots fight seeded Descent battles, through the game's own code: in an open arena, or in a room of a zone.

use std::ops::Range;
use std::sync::Arc;

use menagerie_game::Dice;
use menagerie_game::descent::battle::{Battle, BattleEvent, Formation, HeroId};
use menagerie_game::descent::game::{self, Game, Standing};
use menagerie_game::descent::{Campaign, Hero};
use menagerie_game::timing::{Accuracy, Aids};
use monster_runtime::{Kind, OpenGround};
use serde::{Deserialize, Serialize};

use crate::{Bot, Bundle, Pilot, Tally};

/// A fight that has gone on for this many turns, or this long, is given up.
const MOST_TURNS: u32 = 200;
const LONGEST_MS: i64 = 30 * 60_000;

/// Who fights, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Matchup {
    /// The heroes' level, from 1.
    pub level: u32,
    /// The number of heroes, from 1 to 4.
    pub party: usize,
    /// How well the heroes time their presses.
    #[serde(rename = "skill")]
    pub accuracy: Accuracy,
}

#[derive(Clone, Debug)]
enum Venue {
    Open { foes: Vec<Kind>, heroes: Vec<(Kind, Hero)> },
    Room { campaign: Arc<Campaign>, encounter: (usize, usize) },
}

/// An endless series of fights, each of which depends only on the seed and its own number.
#[derive(Clone, Debug)]
pub struct Simulation {
    venue: Venue,
    matchup: Matchup,
    seed: u32,
    /// If true, each hero has a player of its own.
    is_shared: bool,
}

/// One player, and its hero. With `None` it plays them all.
struct Seated {
    hero: Option<HeroId>,
    bot: Bot,
}

impl Simulation {
    /// Sets up fights in an open arena. The heroes have the reference table's numbers for their level, and the plain skills
    /// that they would know by then.
    pub fn new(foes: Vec<Kind>, matchup: Matchup, bundle: &Bundle, seed: u32) -> Self {
        let Matchup { level, party, .. } = matchup;
        let heroes = bundle.campaign.content.heroes.iter().take(party).map(|calling| {
            let hero = Hero {
                skills: bundle.campaign.content.skills.plain(calling, level, party == 1),
                ..bundle.table.hero_at(level)
            };
            (bundle.campaign.kind(&calling.id).clone(), hero)
        });
        Self { venue: Venue::Open { foes, heroes: heroes.collect() }, matchup, seed, is_shared: false }
    }

    /// Sets up fights in a whole encounter, with its walls, its pack, its adds and whoever hears the noise. The heroes
    /// are those of a [skirmish](Game::skirmish). `encounter` is the zone's index, and the encounter's within it.
    pub fn of_room(campaign: Arc<Campaign>, encounter: (usize, usize), matchup: Matchup, seed: u32) -> Self {
        Self { venue: Venue::Room { campaign, encounter }, matchup, seed, is_shared: false }
    }

    /// Gives each hero a player of its own, who times its own strikes and answers for it alone.
    pub fn with_separate_players(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// Plays the fight with this number.
    pub fn fight(&self, number: u32) -> Tally {
        let mut dice = Dice::new(u64::from(self.seed) << 32 | u64::from(number));
        let heroes = (0..self.matchup.party).map(HeroId);
        let players: Vec<Option<HeroId>> = if self.is_shared { heroes.map(Some).collect() } else { vec![None] };
        let seat = |&hero: &Option<HeroId>| Seated { hero, bot: Bot::new(self.matchup.accuracy, dice.fork()) };
        let seated: Vec<Seated> = players.iter().map(seat).collect();
        match &self.venue {
            Venue::Open { foes, heroes } => self.in_the_open(foes, heroes, seated, dice),
            Venue::Room { campaign, encounter } => {
                let Matchup { level, party, .. } = self.matchup;
                let mut game = Game::skirmish(campaign.clone(), *encounter, party, level, dice.roll(0..=u32::MAX));
                if self.is_shared {
                    game.command(game::Command::Share(true)).expect("a game can be shared at any time");
                }
                let pilot = |Seated { hero, bot }| match hero {
                    Some(HeroId(hero)) => Pilot::new(bot, dice.fork()).playing(hero),
                    None => Pilot::new(bot, dice.clone()),
                };
                Self::in_a_room(game, seated.into_iter().map(pilot).collect())
            }
        }
    }

    /// Plays a game up to the end of its first battle.
    fn in_a_room(mut game: Game, mut pilots: Vec<Pilot>) -> Tally {
        let mut tally = Tally::default();
        let goes_on = |battle: &Battle| {
            battle.outcome().is_none() && battle.turns().turn() <= MOST_TURNS && battle.now_ms() < LONGEST_MS
        };
        while game.standing() == Standing::Playing && game.battle().is_some_and(goes_on) {
            if let Some(game::DescentEvent::Battle(event)) =
                Pilot::step_all(&mut pilots, &mut game).map(|timed| timed.report)
            {
                tally.count(&event);
            }
        }
        if let Some(battle) = game.battle() {
            tally.count_ending(battle, MOST_TURNS);
        }
        tally
    }

    fn in_the_open(&self, foes: &[Kind], heroes: &[(Kind, Hero)], mut seated: Vec<Seated>, dice: Dice) -> Tally {
        let mut battle = Battle::new(Formation::OPEN, dice);
        let mut tally = Tally::default();
        for (figure, hero) in heroes {
            battle.enlist(figure, hero.clone(), None, &OpenGround);
        }
        for kind in foes {
            battle.join(kind, None, &OpenGround);
        }
        if self.is_shared {
            battle.share(vec![Aids::default(); heroes.len()]);
        }
        while battle.now_ms() < LONGEST_MS {
            if let Some(hero) = battle.choosing() {
                let bot = &seated[if self.is_shared { hero.0 } else { 0 }].bot;
                battle.order(bot.choose(&battle, hero)).expect("the bot gives legal orders");
            }
            let until_ms = seated.iter().filter_map(|seat| seat.bot.press_ms()).fold(LONGEST_MS, i64::min);
            if let Some(event) = battle.next_event(until_ms, &OpenGround) {
                for seat in &mut seated {
                    seat.bot.watch_as(seat.hero, &battle, &event.report);
                }
                tally.count(&event.report);
                if matches!(event.report, BattleEvent::Ended(_)) || battle.turns().turn() > MOST_TURNS {
                    break;
                }
            } else if let Some((hero, press)) =
                seated.iter_mut().find_map(|seat| Some((seat.hero, seat.bot.take_press(battle.now_ms())?)))
            {
                press.make(&mut battle, hero);
            }
        }
        tally.count_ending(&battle, MOST_TURNS);
        tally
    }

    /// Plays the fights with these numbers, and adds them up.
    pub fn run(&self, numbers: Range<u32>) -> Tally {
        numbers.map(|number| self.fight(number)).fold(Tally::default(), Tally::merge)
    }

    /// Gives the result of [`run`](Self::run), using every thread of the current pool. It calls `on_fight` after each.
    #[cfg(feature = "parallel")]
    pub fn run_in_parallel(&self, numbers: Range<u32>, on_fight: impl Fn() + Sync) -> Tally {
        use rayon::prelude::*;
        numbers
            .into_par_iter()
            .map(|number| self.fight(number))
            .inspect(|_| on_fight())
            .reduce(Tally::default, Tally::merge)
    }
}
