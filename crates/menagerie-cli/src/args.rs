//! Defines the command line. The doc comments here are the text of `--help`.

use clap::{Parser, Subcommand};

use crate::links::BaseUrl;
use crate::print::visible;
use crate::rules::Ruleset;
use crate::verbs::{
    animate, balance, bout, campaign, check, content, diff, export, host, import, inspect, new, pack, review, sheet,
    simulate, view,
};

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
    /// Parses the arguments. After `--help` or a mistake, it prints and exits instead of returning.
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
    Balance(balance::Options),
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
        rules: Ruleset,
    },
    /// Say what changed in timing, reach, pose, cost and balance, between two monsters or since a git revision
    Diff(diff::Options),
    /// Judge the monsters that changed since a git revision, and print their findings as GitHub annotations
    Review(review::Options),
    /// Replay a bout of the sparring ring, and print its events and state hash
    Bout(bout::Options),
    /// Draw a labelled contact sheet of a monster's fixtures
    Sheet(sheet::Options),
    /// Film one move, moveset or state as a GIF or an animated WebP
    Animate(animate::Options),
    /// Serve the viewer or the zone editor on this computer, with a file that it follows and can save
    View(view::Options),
    /// Serve the games on this computer, or play a pack, a zone or a roster
    Play(view::Options),
    /// Serve the games, and rooms in which two to four people play Descent together
    Host(host::Options),
    /// Put zones or rosters, with the monsters and models beside them, in one file to give away
    Pack(pack::Options),
    /// List what Gambit or Delve has: heroes, relics, traits, items and so on
    Content(content::Options),
    /// Describe a model as it stands, in its own units
    Inspect(inspect::Options),
    /// Draft a monster around a model, and print each guess
    Import(import::Options),
    /// Write a monster as a .glb, with its skin, sockets and baked clips
    Export(export::Options),
    /// Print a starting file for a new monster
    New(new::Options),
    /// Print the JSON Schema of monster files
    Schema,
}
