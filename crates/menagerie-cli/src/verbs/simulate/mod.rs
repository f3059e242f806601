//! `menagerie simulate` has bots fight a monster or play whole runs. This file holds what the games share.

mod delve;
mod descent;
mod gambit;
mod treasures;
mod wares;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use menagerie_balance::Study;
use menagerie_game::descent::{HIGHEST_LEVEL, LARGEST_PARTY};
use menagerie_game::timing::Accuracy;
use monster_definition::Unknown;

use crate::failure::Failure;
use crate::print::{Text, progress};
use crate::reference::Reference;
use crate::rules::{Flag, GameFlags, Ruleset, refuse};

const MOST_FIGHTS: i64 = 10_000_000;
const MOST_FOES: i64 = 8;

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file; with --rules delve or gambit, leave it out for whole runs
    monster: Option<String>,
    /// The heroes' level; by default that of the reference hero of the monster's tier
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=HIGHEST_LEVEL.into()))]
    level: Option<u32>,
    /// How many heroes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=LARGEST_PARTY as i64))]
    party: u8,
    /// Give each hero a player of its own, as in co-op
    #[arg(long)]
    coop: bool,
    /// How well they time a press: never, or with a standard deviation of 90, 40 or 0 ms
    #[arg(long, value_name = "S", default_value = "average", value_parser = accuracy_parser())]
    skill: Accuracy,
    /// Fight it in its room: a zone's file, or the ID of one of Descent's encounters
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    encounter: Option<String>,
    /// How many of the monster
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MOST_FOES))]
    count: u8,
    /// How many fights, or runs
    #[arg(long, visible_alias = "runs", value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=MOST_FIGHTS))]
    fights: u32,
    /// The same seed gives the same fights
    #[arg(long, value_name = "N", default_value_t = Study::SEED)]
    seed: u32,
    /// By default, one for each core. The result is the same with any number
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    reference: Reference,
    #[command(flatten)]
    rules: crate::rules::Options,
    /// Who plays: in Delve the fighter (default) or the archer, and in Gambit a good (default) or a random bot
    #[arg(long, value_name = "STYLE")]
    bot: Option<String>,
    /// Print the one run of Delve or Gambit that has this seed
    #[arg(long)]
    trace: bool,
    /// The hero of whole runs, as `menagerie content` names it; by default the first
    #[arg(long, value_name = "ID", conflicts_with = "monster", help_heading = "Whole runs")]
    hero: Option<String>,
    /// The steps of difficulty of whole runs; by default none
    #[arg(long, value_name = "N", conflicts_with = "monster", help_heading = "Whole runs")]
    difficulty: Option<usize>,
    /// Measure the effect of each relic and face, or of each item, on the win rate, with --runs runs for each
    #[arg(long, conflicts_with_all = ["monster", "trace", "bot"], help_heading = "Whole runs")]
    survey: bool,
    /// Survey only these items of Delve
    #[arg(long, value_name = "ID,...", value_delimiter = ',', requires = "survey", help_heading = "Whole runs")]
    only: Vec<String>,
}

/// How a set of runs or duels of Delve or Gambit went.
struct Outcome {
    /// The share that were won, from 0 to 1.
    win_rate: f64,
    /// The 95% confidence interval of the win rate.
    interval: [f64; 2],
    mean_turns: f64,
    mean_damage_taken: f64,
    /// How many were given up as endless.
    unfinished: u64,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let ruleset = options.rules.ruleset(GameFlags {
        descent_only: &[
            Flag::new("level", options.level.is_some()),
            Flag::new("party", options.party != 1),
            Flag::new("coop", options.coop),
            Flag::new("skill", options.skill != Accuracy::default()),
            Flag::new("encounter", options.encounter.is_some()),
            Flag::new("count", options.count != 1),
            options.reference.flag(),
        ],
        delve_or_gambit: &[
            Flag::new("bot", options.bot.is_some()),
            Flag::new("trace", options.trace),
            Flag::new("hero", options.hero.is_some()),
            Flag::new("difficulty", options.difficulty.is_some()),
            Flag::new("survey", options.survey),
        ],
        gambit_only: &[],
    })?;
    refuse(&[Flag::new("only", ruleset == Ruleset::Gambit && !options.only.is_empty())], "is for --rules delve")?;
    match (ruleset, &options.monster) {
        (Ruleset::Descent, Some(monster)) => descent::battles(monster, options, json),
        (Ruleset::Descent, None) => {
            Err(Failure::Usage("name a MONSTER to fight, or give --rules for whole runs".to_owned()))
        }
        (Ruleset::Delve, Some(monster)) => delve::duels(monster, options, json),
        (Ruleset::Delve, None) => delve::runs(options, json),
        (Ruleset::Gambit, _) => gambit::run(options, json),
    }
}

/// Parses `--skill`, and lists its values in `--help`.
pub fn accuracy_parser() -> impl TypedValueParser<Value = Accuracy> {
    let names = Accuracy::NAMED.map(|(_, name)| name);
    PossibleValuesParser::new(names).map(|name| find_named(&Accuracy::NAMED, &name).unwrap_or_default())
}

fn find_named<T: Copy>(choices: &[(T, &str)], wanted: &str) -> Option<T> {
    choices.iter().find(|(_, name)| *name == wanted).map(|(choice, _)| *choice)
}

impl Options {
    fn bot_flags(&self) -> [Flag; 2] {
        [Flag::new("bot", self.bot.is_some()), Flag::new("trace", self.trace)]
    }

    /// The steps that `--difficulty` asks for, in a game that has this many.
    fn difficulty(&self, steps: usize) -> Result<usize, Failure> {
        let difficulty = self.difficulty.unwrap_or(0);
        if difficulty > steps {
            return Err(Failure::Usage(format!("--difficulty is from 0 to {steps}")));
        }
        Ok(difficulty)
    }

    /// The style that `--bot` names, or by default the first.
    fn bot<Style: Copy>(&self, styles: &[(Style, &str)]) -> Result<Style, Unknown> {
        let (_, default_name) = styles[0];
        let wanted = self.bot.as_deref().unwrap_or(default_name);
        find_named(styles, wanted).ok_or_else(|| Unknown::new("bot", wanted, styles.iter().map(|(_, name)| name)))
    }

    /// Runs `work` on `--threads` threads. It must call its argument after each fight, to move the progress bar.
    fn in_parallel<T: Send>(&self, work: impl FnOnce(&(dyn Fn() + Sync)) -> T + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| Failure::Usage(format!("cannot start threads: {error}")))?;
        progress::count(self.fights as usize, "fights");
        Ok(pool.install(|| work(&progress::advance)))
    }
}

impl Outcome {
    fn to_text(&self) -> Text {
        let mut text = Text::of(win_rate_line(self.win_rate, self.interval));
        text.line(format!("turns         {:.1}", self.mean_turns));
        text.line(format!("damage taken  {:.2}", self.mean_damage_taken));
        if self.unfinished > 0 {
            text.line(format!("note: {} were given up as endless", self.unfinished));
        }
        text
    }
}

fn win_rate_line(win_rate: f64, [low, high]: [f64; 2]) -> String {
    format!("win rate      {:.1}% (95% interval {:.1} to {:.1})", win_rate * 100.0, low * 100.0, high * 100.0)
}
