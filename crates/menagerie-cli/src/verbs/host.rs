//! `menagerie host` serves the built site, and rooms in which people play Descent together.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;

use menagerie_game::descent::Campaign;
use serde_json::json;

use crate::bundled::{DESCENT, LIBRARY};
use crate::failure::Failure;
use crate::print::{self, Text};
use crate::rooms::{self, Clock, Origin, Rooms, Settings, Shelf};
use crate::server::{Port, Site, USUAL_PORT};

#[derive(clap::Args)]
pub struct Options {
    /// The built site; by default site/ or dist/ beside this program, or dist/ here
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// With 0, any that is free
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// By default only this computer can connect. With 0.0.0.0, any that can reach it
    #[arg(long, value_name = "ADDRESS", value_parser = parse_listen)]
    listen: Option<Listen>,
    /// A site whose pages may use the rooms, as in https://games.example. It can be repeated
    #[arg(long, value_name = "URL")]
    origin: Vec<Origin>,
    /// Where campaigns are kept; by default menagerie/rooms in your folder for programs' data
    #[arg(long, value_name = "DIR")]
    rooms: Option<PathBuf>,
    /// Begin each room's code with this and a dash, so that a proxy can route by it
    #[arg(long, value_name = "WORD", value_parser = rooms::parse_name)]
    name: Option<String>,
    /// How many rooms may be open at once
    #[arg(long, value_name = "N", default_value_t = 500)]
    most_rooms: usize,
    /// Run every room this many times as fast, for bots
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=50))]
    speed: u32,
}

/// An address to listen on. Any port that came with it takes the place of `--port`.
#[derive(Clone, Copy)]
struct Listen {
    address: IpAddr,
    port: Option<u16>,
}

fn parse_listen(text: &str) -> Result<Listen, &'static str> {
    let text = text.replace("localhost", "127.0.0.1");
    match (text.parse(), text.parse::<SocketAddr>()) {
        (Ok(address), _) => Ok(Listen { address, port: None }),
        (_, Ok(whole)) => Ok(Listen { address: whole.ip(), port: Some(whole.port()) }),
        _ => Err("expected an IP address of this computer, or 0.0.0.0 for all of them"),
    }
}

/// Serves until the program is stopped, and so returns only on a failure.
pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let site = Site::find(options.site.as_deref())?;
    let usual_folder = || dirs::data_local_dir().map(|data| data.join("menagerie").join("rooms"));
    let folder = options.rooms.clone().or_else(usual_folder);
    let folder = folder.ok_or_else(|| Failure::Usage("name a folder for the campaigns with --rooms DIR".to_owned()))?;
    let shelf = Shelf::open(&folder).map_err(Failure::file(&folder))?;
    let bundled = Campaign::load(LIBRARY, DESCENT).map_err(Failure::Data)?;

    let listen = options.listen.map(|listen| listen.address);
    let wanted = options.listen.and_then(|listen| listen.port).unwrap_or(options.port);
    let cannot_listen = |error: io::Error| {
        let place = listen.map_or(String::new(), |address| format!(" of {address}"));
        Failure::Usage(format!("cannot listen on port {wanted}{place}: {error}. Choose another with --port N"))
    };
    let listeners = match listen {
        Some(address) => vec![TcpListener::bind((address, wanted)).map_err(cannot_listen)?],
        None => Port::take(wanted).map_err(cannot_listen)?.into_listeners(),
    };
    let port = listeners[0].local_addr().map_err(cannot_listen)?.port();
    announce(&addresses(listen, port), listen.is_none_or(|address| address.is_loopback()), &shelf, json);

    let settings =
        Settings { origins: options.origin.clone(), name: options.name.clone(), most_rooms: options.most_rooms };
    let rooms = Rooms::new(settings, bundled.into(), shelf, Clock::at_speed(options.speed));
    Err(Failure::Usage(format!(
        "the host stopped: {}",
        rooms::serve(listeners, site.routes("").merge(rooms::routes(rooms)))
    )))
}

/// Gives the addresses at which the site can be opened, the likeliest first.
fn addresses(listen: Option<IpAddr>, port: u16) -> Vec<String> {
    let url = |address: IpAddr| format!("http://{}/", SocketAddr::new(address, port));
    let own = format!("http://localhost:{port}/");
    match listen {
        None => vec![own],
        Some(every) if every.is_unspecified() => {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
            let outward =
                interfaces.filter(|interface| !interface.is_loopback() && interface.ip().is_ipv4() == every.is_ipv4());
            outward.map(|interface| url(interface.ip())).chain([own]).collect()
        }
        Some(address) => vec![url(address)],
    }
}

fn announce(urls: &[String], is_private: bool, shelf: &Shelf, json: bool) {
    let text = if json {
        Text::json_line(&json!({ "url": urls[0], "urls": urls, "rooms": shelf.folder().to_string_lossy() }))
    } else {
        let mut text = Text::of(&urls[0]);
        text.line("Open that, press Play, Together and Online, and send the invitation. Ctrl-C stops.");
        if urls.len() > 1 {
            text.line(format!("It is also at {}.", urls[1..].join(" and ")));
        }
        if is_private {
            text.line("Only this computer can reach it. For friends on your network, add --listen 0.0.0.0.");
        }
        text.line(format!("Campaigns are kept in {}.", shelf.folder().display()));
        text
    };
    // Nobody may be reading the output, and the rooms should be served all the same.
    let _ = print::output(&text);
}
