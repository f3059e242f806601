//! The task of one open room. It runs the room's clock, keeps its campaign on the shelf, and sends its letters.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant, SystemTime};

use menagerie_coop::{Guest, Joining, Letter, News, Request, Room, limits, pack};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::sleep_until;

use super::{Listing, secret};
use crate::print;

/// The guests are told the time this often while the game runs. Otherwise the room wakes only at the longer interval.
const TICK_MS: u64 = 50;
const REST_MS: u64 = 1000;
/// Where the party stands is kept this often. Whatever is earned is kept at once.
const KEEP_EVERY: Duration = Duration::from_secs(10);
/// A room is closed if it takes over half of a core in a stretch of this length.
const BUSY_STRETCH: Duration = Duration::from_secs(20);

/// What a connection tells its room.
pub enum Call {
    Join { guest: Guest, joining: Joining, outbox: mpsc::Sender<Letter> },
    Request(Guest, Request),
    Leave(Guest),
}

pub struct Keeper {
    room: Room,
    listing: Listing,
    outboxes: BTreeMap<Guest, mpsc::Sender<Letter>>,
    /// When someone was last in the room, and when its game last ran, on the rooms' clock.
    visited_ms: i64,
    played_ms: i64,
    kept: Instant,
    writing: Option<JoinHandle<io::Result<()>>>,
    /// True if the game has run since it was last kept.
    has_moved_on: bool,
    has_failed_to_keep: bool,
    /// The time that the room has taken since its latest stretch began.
    busy: Duration,
    stretch_began: Instant,
}

impl Keeper {
    pub(super) fn new(room: Room, listing: Listing) -> Self {
        let now_ms = listing.rooms.clock.now_ms();
        Self {
            room,
            listing,
            outboxes: BTreeMap::new(),
            visited_ms: now_ms,
            played_ms: now_ms,
            kept: Instant::now(),
            writing: None,
            has_moved_on: false,
            has_failed_to_keep: false,
            busy: Duration::ZERO,
            stretch_began: Instant::now(),
        }
    }

    pub async fn run(mut self, mut calls: mpsc::Receiver<Call>) {
        let clock = self.listing.rooms.clock;
        let mut ticked = Instant::now();
        let why = loop {
            let due = ticked + clock.real(if self.room.is_running() { TICK_MS } else { REST_MS });
            let call = tokio::select! {
                biased;
                () = sleep_until(due.into()) => None,
                call = calls.recv() => call,
            };
            let began = Instant::now();
            self.room.advance(clock.now_ms());
            match call {
                Some(call) => self.answer(call),
                None => {
                    ticked = began;
                    self.room.tell_time();
                }
            }
            self.busy += began.elapsed();
            self.has_moved_on |= self.room.is_running();
            let is_keep_due = self.has_moved_on && (!self.room.is_running() || self.kept.elapsed() >= KEEP_EVERY);
            let has_earned = self.room.take_has_earned();
            if has_earned || is_keep_due {
                self.start_keeping().await;
            }
            if has_earned {
                self.finish_keeping().await;
            }
            self.send_letters();
            if let Some(why) = self.why_to_close(clock.now_ms()) {
                break why;
            }
        };
        self.start_keeping().await;
        self.finish_keeping().await;
        for (&guest, outbox) in &self.outboxes {
            let _ = outbox.try_send(refusal(guest, why));
        }
    }

    fn answer(&mut self, call: Call) {
        match call {
            Call::Join { guest, joining, outbox } => {
                self.outboxes.insert(guest, outbox);
                self.room.join(guest, &joining, secret());
            }
            Call::Request(guest, request) => self.room.hear(guest, request),
            Call::Leave(guest) => {
                self.outboxes.remove(&guest);
                self.room.leave(guest);
            }
        }
    }

    /// Starts to write the campaign, once any earlier writing has ended. Only this room ever waits for the disk.
    async fn start_keeping(&mut self) {
        self.finish_keeping().await;
        self.kept = Instant::now();
        self.has_moved_on = false;
        let saved_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let rooms = self.listing.rooms.clone();
        let code = self.listing.code.clone();
        let write = |kept| tokio::task::spawn_blocking(move || rooms.shelf.keep(&code, &kept));
        self.writing = self.room.keep(saved_at).map(write);
    }

    async fn finish_keeping(&mut self) {
        let Some(writing) = self.writing.take() else { return };
        let written = writing.await;
        let error = written.unwrap_or_else(|panic| Err(panic.into())).err();
        if let Some(error) = error.as_ref().filter(|_| !self.has_failed_to_keep) {
            print::warning(format!(
                "a campaign could not be kept in {}: {error}",
                self.listing.rooms.shelf.folder().display()
            ));
            self.room.warn("the host cannot save this campaign; your browser still does");
        }
        self.has_failed_to_keep = error.is_some();
    }

    /// A guest who has not kept up with its letters is dropped, so that nobody waits for it.
    fn send_letters(&mut self) {
        for letter in self.room.take_letters() {
            let guest = letter.to;
            if self.outboxes.get(&guest).is_some_and(|outbox| outbox.try_send(letter).is_err()) {
                self.answer(Call::Leave(guest));
            }
        }
    }

    fn why_to_close(&mut self, now_ms: i64) -> Option<&'static str> {
        if !self.room.is_empty() {
            self.visited_ms = now_ms;
        }
        if self.room.is_running() {
            self.played_ms = now_ms;
        }
        if self.busy > BUSY_STRETCH / 2 {
            return Some("this room has taken too much of the host's time");
        }
        if self.stretch_began.elapsed() >= BUSY_STRETCH {
            self.stretch_began = Instant::now();
            self.busy = Duration::ZERO;
        }
        let is_idle = now_ms - self.visited_ms > limits::EMPTY_MS || now_ms - self.played_ms > limits::IDLE_MS;
        is_idle.then_some("the room has closed, since nobody has played for an hour")
    }
}

/// Turns away those who are waiting for a room that cannot be opened.
pub async fn refuse(mut calls: mpsc::Receiver<Call>, why: &str) {
    let mut next = tokio::time::timeout(Duration::from_millis(REST_MS), calls.recv()).await.ok().flatten();
    while let Some(call) = next {
        if let Call::Join { guest, outbox, .. } = call {
            let _ = outbox.try_send(refusal(guest, why));
        }
        next = calls.try_recv().ok();
    }
}

fn refusal(to: Guest, why: &str) -> Letter {
    Letter { to, bytes: pack(&News::Refused(why.to_owned())), is_last: true }
}
