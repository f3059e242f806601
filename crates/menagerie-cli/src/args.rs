//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use monster_definition::MonsterId;

/// Read, sample and start Menagerie monster files.
#[derive(Parser)]
#[command(
    name = "menagerie",
    version,
    after_help = "MONSTER is a bundled ID or a file.\n\
                  Exit status: 0 fine, 1 the monster has errors, 2 bad usage or unreadable input."
)]
pub struct Args {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub verb: Verb,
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
        /// Where the site is served
        #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
        base_url: String,
        /// Only the fixtures whose IDs start with this
        #[arg(long, value_name = "PREFIX", default_value = "", hide_default_value = true)]
        only: String,
    },
    /// Print a starting file for a new monster
    New {
        /// Lower-case letters and digits, joined by hyphens
        id: MonsterId,
        /// The bundled ID or file to start from
        #[arg(long, value_name = "MONSTER")]
        from: String,
        /// Copy all of it, body included, instead of extending it
        #[arg(long)]
        full: bool,
        /// Write to this new file, with the JSON Schema beside it
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Print the JSON Schema of monster files
    Schema,
}
