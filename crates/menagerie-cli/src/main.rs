//! The `menagerie` command. It needs no GPU, and has the bundled assets built in.

mod args;
mod batch;
mod bundled;
mod disk;
mod failure;
mod file_kind;
mod git;
mod input;
mod links;
mod model_files;
mod neighbours;
mod paths;
mod print;
mod reference;
mod rooms;
mod rules;
mod seal;
mod server;
mod verbs;
mod write;
mod zone;

use std::process::ExitCode;

use failure::Status;
use print::Text;
use verbs::Output;

fn main() -> ExitCode {
    let args = args::Args::from_command_line();
    let output = verbs::run(&args.verb, args.json).unwrap_or_else(|failure| {
        print::to_standard_error(&failure.to_text());
        let text = if args.json { failure.to_json() } else { Text::new() };
        Output { text, status: failure.exit_status() }
    });
    if let Err(error) = print::output(&output.text) {
        print::to_standard_error(&Text::of(format!("cannot write the output: {error}")));
        return Status::CannotRun.into();
    }
    output.status.into()
}
