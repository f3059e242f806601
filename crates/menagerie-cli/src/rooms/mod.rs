//! The rooms of `menagerie host`. Each open room is a task of its own, and so is each connection. They share only the list
//! of codes, so no room waits for another.

mod admission;
mod clock;
mod connection;
mod keeper;
mod listen;
mod shelf;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use admission::Origin;
pub use clock::Clock;
pub use connection::routes;
use keeper::{Call, Keeper};
pub use listen::serve;
use menagerie_coop::{Plan, Room};
use menagerie_game::descent::Campaign;
pub use shelf::Shelf;
use tokio::sync::{Semaphore, mpsc};

use crate::print;

/// One address has at most this many rooms open that it has opened.
const ROOMS_AN_ADDRESS: usize = 8;
/// A room's code and a player's key have this many letters, which is 100 bits.
const SECRET_LETTERS: usize = 20;
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const NAME_LETTERS: usize = 16;
/// A connection waits once this many calls are queued for its room.
const INBOX: usize = 256;

pub struct Settings {
    /// The sites whose pages may connect, besides the host's own.
    pub origins: Vec<Origin>,
    /// What each code begins with.
    pub name: Option<String>,
    pub most_rooms: usize,
}

pub struct Rooms {
    settings: Settings,
    bundled: Arc<Campaign>,
    shelf: Shelf,
    clock: Clock,
    /// The way into each open room, by its code.
    doors: Mutex<HashMap<String, Door>>,
    /// Packs are read one at a time, so that they cannot take every core.
    pack_reader: Semaphore,
}

struct Door {
    inbox: mpsc::Sender<Call>,
    opened_by: Option<IpAddr>,
}

/// Takes a room off the list when its task ends, even by a panic.
struct Listing {
    rooms: Arc<Rooms>,
    code: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.rooms.doors().remove(&self.code);
    }
}

impl Rooms {
    pub fn new(settings: Settings, bundled: Arc<Campaign>, shelf: Shelf, clock: Clock) -> Arc<Self> {
        Arc::new(Self { settings, bundled, shelf, clock, doors: Mutex::default(), pack_reader: Semaphore::new(1) })
    }

    fn doors(&self) -> MutexGuard<'_, HashMap<String, Door>> {
        self.doors.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a room, and returns its code. Like every error here, its own is a clause for the guest to read.
    async fn open(self: &Arc<Self>, plan: Plan, caller: Option<IpAddr>) -> Result<String, String> {
        if self.shelf.is_full() {
            return Err("this host has no space for another campaign".to_owned());
        }
        let code = self.settings.name.as_ref().map_or(String::new(), |name| format!("{name}-")) + &secret();
        let (listing, calls) = self.list(&mut self.doors(), &code, caller)?;
        let is_pack = !(plan.zones.is_empty() && plan.monsters.is_empty());
        let _turn = if is_pack { self.pack_reader.acquire().await.ok() } else { None };
        let rooms = self.clone();
        let opened = tokio::task::spawn_blocking(move || Room::open(plan, &rooms.bundled, rooms.clock.now_ms())).await;
        let room = opened.map_err(|_| "the host could not read this game")??;
        tokio::spawn(Keeper::new(room, listing).run(calls));
        Ok(code)
    }

    /// Finds the way into a room. One that is closed is opened again from the shelf.
    fn find(self: &Arc<Self>, code: &str, caller: Option<IpAddr>) -> Result<mpsc::Sender<Call>, String> {
        if let Some(door) = self.doors().get(code) {
            return Ok(door.inbox.clone());
        }
        if !is_code(code) || !self.shelf.has(code) {
            return Err(
                "no room here has this code. The link may be cut short, or its lobby may have closed".to_owned()
            );
        }
        let mut doors = self.doors();
        if !doors.contains_key(code) {
            let (listing, calls) = self.list(&mut doors, code, caller)?;
            tokio::spawn(reopen(listing, calls));
        }
        Ok(doors[code].inbox.clone())
    }

    fn list(
        self: &Arc<Self>,
        doors: &mut HashMap<String, Door>,
        code: &str,
        opened_by: Option<IpAddr>,
    ) -> Result<(Listing, mpsc::Receiver<Call>), String> {
        if doors.len() >= self.settings.most_rooms {
            return Err(format!("this host is full, with {} rooms open", doors.len()));
        }
        if opened_by.is_some() && doors.values().filter(|door| door.opened_by == opened_by).count() >= ROOMS_AN_ADDRESS
        {
            return Err(format!(
                "one address may have {ROOMS_AN_ADDRESS} rooms open. An empty one closes in ten minutes"
            ));
        }
        let (inbox, calls) = mpsc::channel(INBOX);
        doors.insert(code.to_owned(), Door { inbox, opened_by });
        Ok((Listing { rooms: self.clone(), code: code.to_owned() }, calls))
    }
}

async fn reopen(listing: Listing, calls: mpsc::Receiver<Call>) {
    let rooms = listing.rooms.clone();
    let code = listing.code.clone();
    let read = move || {
        let name = rooms.shelf.path(&code).display().to_string();
        let kept = rooms.shelf.read(&code).map_err(|error| format!("{name}: {error}"))?;
        Room::reopen(&name, kept, &rooms.bundled, rooms.clock.now_ms())
    };
    match tokio::task::spawn_blocking(read).await.unwrap_or_else(|panic| Err(panic.to_string())) {
        Ok(room) => Keeper::new(room, listing).run(calls).await,
        Err(why) => {
            print::warning(why);
            keeper::refuse(
                calls,
                "the host cannot read its file of this room. Open another, and carry on from your own save",
            )
            .await;
        }
    }
}

/// Makes a text that cannot be guessed.
fn secret() -> String {
    let mut bytes = [0; SECRET_LETTERS];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

fn is_word(text: &str) -> bool {
    text.bytes().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
}

/// Says whether a text has the form of a code, and so is safe as the name of a file.
fn is_code(text: &str) -> bool {
    (SECRET_LETTERS..=NAME_LETTERS + 1 + SECRET_LETTERS).contains(&text.len()) && text.split('-').all(is_word)
}

pub fn parse_name(text: &str) -> Result<String, String> {
    if (1..=NAME_LETTERS).contains(&text.len()) && is_word(text) {
        Ok(text.to_owned())
    } else {
        Err(format!("expected 1 to {NAME_LETTERS} small letters or digits"))
    }
}
