//! A guest of `menagerie host`, on a real socket.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use menagerie_coop::{Follower, Happening, News, Plan, Request, pack, unpack};
use menagerie_game::descent::Campaign;
use menagerie_game::descent::game::{Game, TimedEvent};
use monster_definition::Library;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::Folder;
use super::server::Server;

/// Ends a test whose answer never comes. It measures nothing.
const PATIENCE: Duration = Duration::from_secs(60);

pub static BUNDLED: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
    Campaign::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DESCENT)).unwrap().into()
});

/// Starts a host that keeps its rooms in the folder.
pub fn host(folder: &Folder, flags: &str, port: u16) -> Server {
    folder.write("dist/index.html", "<p>site</p>");
    Server::start_on(folder, format!("host --rooms rooms {flags}").trim(), port)
}

pub struct Line(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Line {
    pub async fn to(port: u16, code: &str) -> Option<Self> {
        let (socket, _) =
            connect_async_with_config(format!("ws://127.0.0.1:{port}/rooms/{code}"), None, true).await.ok()?;
        Some(Self(socket))
    }

    pub async fn send(&mut self, request: &Request) {
        _ = self.0.send(Message::binary(pack(request))).await;
    }

    /// Gives `None` once the connection has closed.
    pub async fn news(&mut self) -> Option<News> {
        loop {
            if let Message::Binary(bytes) =
                tokio::time::timeout(PATIENCE, self.0.next()).await.expect("it answers")?.ok()?
            {
                return unpack(&bytes);
            }
        }
    }

    /// Reads until the connection closes, and gives any reason that came with that.
    pub async fn farewell(&mut self) -> Option<String> {
        loop {
            if let News::Refused(why) = self.news().await? {
                return Some(why);
            }
        }
    }
}

/// Gives the room's code, or why there is none.
pub async fn open_room(port: u16, plan: Plan) -> Result<String, String> {
    let mut line = Line::to(port, "new").await.unwrap();
    line.send(&Request::Open(plan)).await;
    match line.news().await {
        Some(News::Opened(code)) => Ok(code),
        other => Err(format!("{other:?}")),
    }
}

pub struct Guest {
    pub line: Line,
    pub follower: Follower,
    pub game: Option<Game>,
    /// Counts the copies of the game that it has been sent.
    pub copies: u32,
}

impl Guest {
    /// Returns once it has a seat.
    pub async fn join(port: u16, code: &str) -> Self {
        let line = Line::to(port, code).await.unwrap();
        let mut guest = Self { line, follower: Follower::new(BUNDLED.clone()), game: None, copies: 0 };
        guest.follower.join(String::new(), None, Vec::new());
        while guest.follower.players.is_empty() {
            assert!(guest.listen().await);
        }
        guest
    }

    /// Seats some guests in a new room, and begins its game.
    pub async fn party(port: u16, plan: Plan, size: usize) -> (String, Vec<Self>) {
        let code = open_room(port, plan).await.unwrap();
        let mut guests = Vec::new();
        for _ in 0..size {
            guests.push(Self::join(port, &code).await);
        }
        guests[0].line.send(&Request::Begin).await;
        for guest in &mut guests {
            while guest.game.is_none() {
                assert!(guest.listen().await);
            }
        }
        (code, guests)
    }

    /// Connects again, however long the host takes to come back.
    pub async fn rejoin(&mut self, port: u16, code: &str) {
        self.line = loop {
            match Line::to(port, code).await {
                Some(line) => break line,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        };
        self.follower.join(String::new(), None, Vec::new());
    }

    /// Sends what is waiting, and takes in one message. Says whether the connection is still open.
    pub async fn listen(&mut self) -> bool {
        for request in self.follower.take_requests() {
            self.line.send(&request).await;
        }
        let Some(news) = self.line.news().await else { return false };
        match self.follower.hear(news) {
            Some(Happening::Replaced(game)) => {
                self.game = Some(*game);
                self.copies += 1;
            }
            Some(Happening::Refused(why) | Happening::Declined(why)) => panic!("{why}"),
            _ => {}
        }
        true
    }

    /// Runs its copy to the next event, or to a time, as far as the host has confirmed.
    pub fn next_event(&mut self, until_ms: i64) -> Option<TimedEvent> {
        self.follower.next_event(self.game.as_mut()?, until_ms, &mut |_, _| {})
    }

    pub fn game(&self) -> &Game {
        self.game.as_ref().unwrap()
    }

    /// `now_ms` is on the guest's own clock.
    pub fn report(&mut self, now_ms: i64) {
        self.follower.report(self.game.as_ref().unwrap(), now_ms, true);
    }

    pub fn command(&mut self, command: menagerie_game::descent::game::Command) {
        self.follower.command(self.game.as_ref().unwrap(), command);
    }
}
