//! `menagerie view`: the built site on loopback, and perhaps one of the user's files.

mod routes;
mod watched;

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use serde_json::json;
use watched::Watched;

use crate::failure::Failure;
use crate::input::LIBRARY;
use crate::print::{self, Text};
use crate::server::{self, Port, Site, USUAL_PORT};

const RELOAD_SCRIPT: &str = include_str!("reload.js");

#[derive(clap::Args)]
pub struct Options {
    /// A monster file, a glTF model or a bundled ID; with none, the title screen
    file: Option<PathBuf>,
    /// The built site; by default site/ or dist/ beside this program, or dist/ here
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// By default 8080, or the next free port if that is taken. A browser keeps saves by address
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// Returns only on a failure.
pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let file = options.file.as_deref();
    let name = file.filter(|file| !file.is_file()).and_then(|file| file.to_str());
    let bundled = name.filter(|name| LIBRARY.definition(name).is_some());
    let watched = file.filter(|_| bundled.is_none()).map(Watched::new).transpose()?;
    let site = Site::find(options.site.as_deref())?;
    let query = match (&watched, bundled) {
        (Some(watched), _) => format!("?{}&tab=checks", watched.parameter()),
        (None, Some(id)) => format!("?monster={id}"),
        (None, None) => String::new(),
    };
    let announce = |port: u16, advice: &str| announce(port, &query, advice, json);
    let wanted = options.port.unwrap_or(USUAL_PORT);
    let cannot_listen = |error: io::Error| Failure::Usage(format!("cannot listen on port {wanted}: {error}"));

    let port = match Port::take(wanted) {
        Ok(port) => port,
        // Only the run that was given a file can serve it, but any can serve the games, and their saves are there.
        Err(error) if error.kind() == ErrorKind::AddrInUse && watched.is_none() && site.is_served_on(wanted) => {
            announce(wanted, "Another menagerie is serving that. This one takes over if it stops.");
            return Err(server::run(Port::when_free(wanted).map_err(cannot_listen)?, site.routes("")));
        }
        Err(error) if options.port.is_some() => return Err(cannot_listen(error)),
        Err(_) => {
            print::warning(format!("port {wanted} is in use; for the usual address, stop what has it and try again"));
            Port::after(wanted).map_err(cannot_listen)?
        }
    };
    let routes = match watched {
        Some(watched) => {
            announce(port.number(), "The page follows each save.");
            site.routes(RELOAD_SCRIPT).merge(routes::of(watched))
        }
        None => {
            announce(port.number(), "Open that in a browser.");
            site.routes("")
        }
    };
    Err(server::run(port, routes))
}

fn announce(port: u16, query: &str, advice: &str, json: bool) {
    if port != USUAL_PORT {
        print::warning(format!(
            "saves and drafts belong to the address: those of http://localhost:{USUAL_PORT} are safe, \
             but are not seen at http://localhost:{port}"
        ));
    }
    let url = format!("http://localhost:{port}/{query}");
    let mut text = if json { Text::json_line(&json!({ "url": url })) } else { Text::of(url) };
    if !json {
        text.line(format!("{advice} Ctrl-C stops."));
    }
    if !json && port == USUAL_PORT {
        text.line(format!(
            "Saves belong to the address. Any that were made at http://127.0.0.1:{port} are still there."
        ));
    }
    // Nobody may be reading the output, and the page should be served all the same.
    let _ = print::output(&text);
}
