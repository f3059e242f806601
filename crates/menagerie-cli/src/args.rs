//! The command line.

use clap::{Parser, Subcommand};
use menagerie_game::ring::{LONGEST_MS, Recording};

use crate::links::BaseUrl;
use crate::print::visible;
use crate::reference::Reference;
use crate::rules;
use crate::verbs::{campaign, check, export, import, inspect, new, sheet, simulate, view};

/// Start, import, check, balance, compare, view and export Menagerie monster files.
#[derive(Parser)]
#[command(
    name = "menagerie",
    version,
    after_help = "MONSTER is a bundled ID, a file, or - for standard input.\n\
                  Exit status: 0 fine, 1 the monster has errors, 2 bad usage or unreadable input."
)]
pub struct Args {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub verb: Verb,
}

impl Args {
    /// Exits after `--help`, or with a complaint.
    pub fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|complaint| {
            // A complaint quotes arguments, and a shell's `*` can make one of any file's name.
            let escaped = std::env::args_os().map(|argument| visible(&argument.to_string_lossy()));
            Self::try_parse_from(escaped).err().unwrap_or(complaint).exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Verb {
    /// List the bundled monsters
    List,
    /// Print a monster's frame data; with --json, its resolved definition
    Show {
        /// A bundled ID or a file
        monster: String,
    },
    /// Say what a moveset is doing at each time
    Sample {
        /// A bundled ID or a file
        monster: String,
        moveset: String,
        /// Whole milliseconds since the moveset began
        #[arg(required = true, allow_negative_numbers = true)]
        ms: Vec<i64>,
    },
    /// List a monster's fixtures, each with the link that freezes it
    Fixtures {
        /// A bundled ID, or a file, which the links then carry
        monster: String,
        #[command(flatten)]
        site: BaseUrl,
        /// Only the fixtures whose IDs start with this
        #[arg(long, value_name = "PREFIX", default_value = "", hide_default_value = true)]
        only: String,
    },
    /// Measure monsters against the contract, and give each a verdict
    Check(check::Options),
    /// Judge monsters' numbers against the reference hero of their tier, or against Delve's or Gambit's bands
    Balance {
        /// Bundled IDs, folders, or files of monsters or zones; all bundled monsters by default
        #[arg(value_name = "MONSTER or FOLDER")]
        monsters: Vec<String>,
        /// A zone's file, whose spawns and swarms are judged with them
        #[arg(long, value_name = "FILE")]
        encounter: Option<String>,
        #[command(flatten)]
        reference: Reference,
        #[command(flatten)]
        rules: rules::Options,
        /// Print the exact cost of each interference and steal instead
        #[arg(long, help_heading = "Gambit", conflicts_with_all = ["monsters", "roster"])]
        costs: bool,
    },
    /// Have bots fight a monster, or play whole runs of Delve or Gambit, and say how it went
    Simulate(simulate::Options),
    /// Have a bot play all of Descent, and say how each zone went
    Campaign(campaign::Options),
    /// Print a bundled zone's file, to start a room of your own
    Zone {
        /// A zone's ID
        id: String,
    },
    /// Print the reference table, or a game's roster, to start one of your own
    Reference {
        /// The game whose table to print
        #[arg(long, value_enum, default_value_t)]
        rules: rules::Mode,
    },
    /// Say what changed in timing, reach, cost and balance
    Diff {
        /// A bundled ID or a file
        before: String,
        /// A bundled ID or a file
        after: String,
        #[command(flatten)]
        site: BaseUrl,
    },
    /// Replay a bout of the sparring ring, and print its events and state hash
    Bout {
        /// A bundled ID or a file
        monster: String,
        /// The ring= of a bout's link
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u32,
        /// The inputs= of a bout's link; without them the hero stands still
        #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
        inputs: Recording,
        /// The millisecond to stop at
        #[arg(long, value_name = "MS", default_value_t = 20_000, value_parser = clap::value_parser!(i64).range(0..=LONGEST_MS))]
        t: i64,
    },
    /// Draw a labelled contact sheet of a monster's fixtures
    Sheet(sheet::Options),
    /// Serve the games on this computer, or the viewer with a file that it reloads at each save
    #[command(visible_alias = "play")]
    View(view::Options),
    /// Describe a glTF model as it stands, in its own units
    Inspect(inspect::Options),
    /// Draft a monster around a glTF model, and print each guess
    Import(import::Options),
    /// Write a monster as a .glb, with its skin, sockets and baked clips
    Export(export::Options),
    /// Print a starting file for a new monster
    New(new::Options),
    /// Print the JSON Schema of monster files
    Schema,
}
