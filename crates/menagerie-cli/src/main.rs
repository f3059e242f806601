//! The `menagerie` command. It needs no GPU, and has the bundled assets built in.

mod args;
mod batch;
mod failure;
mod input;
mod links;
mod reference;
mod rules;
mod table;
mod verbs;
mod zone;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let args = args::Args::parse();
    let (text, status) = match verbs::run(&args.verb, args.json) {
        Ok(verbs::Output { text, status }) => (text, status),
        Err(failure) => {
            eprintln!("{}", table::printable(&failure.to_string()));
            (if args.json { failure.to_json() } else { String::new() }, failure.exit_status())
        }
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("cannot write the output: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::from(status),
    }
}
