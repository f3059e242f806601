//! The page's connection to a host. Once it has worked, it is made again whenever it drops.

use std::rc::Rc;

use menagerie_coop::{News, Request, limits, pack, unpack};
use menagerie_shell::Platform;
use menagerie_shell::link::RoomAddress;
use menagerie_shell::platform::{Socket, SocketEvent};

/// A connection that has dropped is tried again after this long.
const RETRY_MS: f64 = 1000.0;
/// One that has been silent for this long has dropped.
const SILENCE_MS: f64 = 4.0 * limits::PULSE_MS as f64;

/// Why a guest cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// Nothing has answered at the host's address. A browser does not tell a page why.
    NoHost,
    /// Holds the host's reason, as a clause.
    Refused(String),
}

pub enum Heard {
    /// The socket is open, and awaits its first request.
    Opened,
    News(News),
    Dropped,
}

pub struct Line {
    platform: Rc<dyn Platform>,
    socket: Option<Box<dyn Socket>>,
    /// When anything last happened to the socket, on the page's clock.
    heard_ms: f64,
}

impl Line {
    pub fn new(platform: Rc<dyn Platform>) -> Self {
        Self { platform, socket: None, heard_ms: f64::NEG_INFINITY }
    }

    /// Closes the socket, so that the next is opened at once.
    pub fn hang_up(&mut self) {
        self.socket = None;
        self.heard_ms = f64::NEG_INFINITY;
    }

    pub fn send(&self, request: &Request) {
        if let Some(socket) = &self.socket {
            socket.send(&pack(request));
        }
    }

    /// Takes the next thing that has happened, and opens a socket to the room if one is due.
    pub fn listen(&mut self, room: &RoomAddress) -> Option<Heard> {
        let now_ms = self.platform.now_ms();
        let quiet_ms = now_ms - self.heard_ms;
        let heard = match self.socket.as_ref().map(|socket| socket.take_event()) {
            None if quiet_ms >= RETRY_MS => {
                self.socket = Some(self.platform.connect(&self.url_of(room)));
                None
            }
            Some(Some(SocketEvent::Opened)) => Some(Heard::Opened),
            Some(Some(SocketEvent::Message(bytes))) => {
                let strange =
                    || News::Refused("the host runs another release of the game than this page does".to_owned());
                Some(Heard::News(unpack(&bytes).unwrap_or_else(strange)))
            }
            Some(None) if quiet_ms < SILENCE_MS => return None,
            None => return None,
            Some(_) => {
                self.socket = None;
                Some(Heard::Dropped)
            }
        };
        self.heard_ms = now_ms;
        heard
    }

    /// Gives the address of the page itself, with no query.
    pub fn page(&self) -> String {
        self.platform.absolute("")
    }

    /// A host may be given as people copy it: with or without a scheme, a last slash or a query.
    pub fn url_of(&self, room: &RoomAddress) -> String {
        let page = self.page();
        let given = room.host.as_deref().unwrap_or(&page).trim();
        let given = given.split(['?', '#']).next().unwrap_or_default();
        let (scheme, place) = given.split_once("://").unwrap_or((page.split(':').next().unwrap_or_default(), given));
        let scheme = if scheme.ends_with('s') && scheme != "ws" { "wss" } else { "ws" };
        let folder = place.trim_end_matches("index.html").trim_end_matches('/');
        format!("{scheme}://{folder}/rooms/{}", room.code.as_deref().unwrap_or("new"))
    }
}
