//! `menagerie view` serves the built site on loopback, and with it the user's file if one is named.

mod routes;
mod saving;
mod watched;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use menagerie_game::Playable;
use menagerie_game::descent::game::Game as Descent;
use serde_json::json;
use watched::WatchedFiles;

use crate::bundled::LIBRARY;
use crate::failure::Failure;
use crate::print::{self, Text};
use crate::server::{self, Port, Site, USUAL_PORT};

const RELOAD_SCRIPT: &str = include_str!("reload.js");

#[derive(clap::Args)]
pub struct Options {
    /// A monster, a model, a zone, a roster or a pack; with none, the title screen
    file: Option<PathBuf>,
    /// The built site; by default site/ or dist/ beside this program, or dist/ here
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// By default 8080, or the next free port if that is taken. A browser keeps saves by address
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// What is to be done with a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Edit,
    Play,
}

/// Serves until the program is stopped, and so returns only on a failure.
pub fn run(options: &Options, purpose: Purpose, json: bool) -> Result<Text, Failure> {
    let file = options.file.as_deref();
    let bundled = file.and_then(bundled_id);
    let watched = match file {
        Some(file) if bundled.is_none() => Some(WatchedFiles::new(file)?),
        _ => None,
    };
    let site = Site::find(options.site.as_deref())?;
    let query = match (&watched, bundled) {
        (Some(watched), _) if let Some(game) = watched.game()? => match purpose {
            Purpose::Edit if game == Descent::MODE => format!("zones.html?{}", watched.parameter()),
            _ => format!("?play={game}&{}", watched.parameter()),
        },
        (Some(watched), _) => {
            let tab = if monster_gltf::is_model(&watched.address(), &[]) { "import" } else { "checks" };
            format!("?{}&tab={tab}", watched.parameter())
        }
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
            site.routes(RELOAD_SCRIPT).merge(routes::for_files(watched))
        }
        None => {
            announce(port.number(), "Open that in a browser.");
            site.routes("")
        }
    };
    Err(server::run(port, routes))
}

/// The argument as a bundled ID, unless a file has that name.
fn bundled_id(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|name| !argument.is_file() && LIBRARY.definition(name).is_some())
}

/// Prints the address to open.
fn announce(port: u16, query: &str, advice: &str, json: bool) {
    if port != USUAL_PORT {
        print::warning(format!(
            "saves and drafts belong to the address: those of http://localhost:{USUAL_PORT} are safe, \
             but are not seen at http://localhost:{port}"
        ));
    }
    let url = format!("http://localhost:{port}/{query}");
    let text = if json {
        Text::json_line(&json!({ "url": url }))
    } else {
        let mut text = Text::of(url);
        text.line(format!("{advice} Ctrl-C stops."));
        if port == USUAL_PORT {
            text.line(format!(
                "Saves belong to the address. Any that were made at http://127.0.0.1:{port} are still there."
            ));
        }
        text
    };
    // Nobody may be reading the output, and the page should be served all the same.
    let _ = print::output(&text);
}
