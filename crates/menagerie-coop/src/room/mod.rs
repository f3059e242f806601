//! One room as its host keeps it. It runs the game that counts, and answers each guest with letters.

mod lobby;
mod seating;

use std::sync::Arc;

use menagerie_game::Playable;
use menagerie_game::descent::Campaign;
use menagerie_game::descent::battle::BattleEvent;
use menagerie_game::descent::game::{Command, DescentEvent, Game, MOST_LAG_MS, Presence, Save};
use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use crate::{News, Plan, PlayerCard, Request, Venue, limits, pack};

/// The version of the format of a [`KeptRoom`].
const FORMAT: u32 = 1;
/// The room waits this much longer for a press than a player's worst recent lag.
const LAG_MARGIN_MS: i64 = 120;
/// That wait is rounded up to a multiple of this, so that it seldom changes.
const LAG_STEP_MS: i64 = 100;
/// The worst recent lag is forgotten by this much with each report.
const LAG_FADE_MS: i64 = 25;
/// After a stall of the host's, the game goes on from where it was, and makes up no more than this.
const LONGEST_STEP_MS: i64 = 500;

/// One connection to the room. The host gives each a number of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guest(pub u64);

/// A packed message for one guest.
#[derive(Clone, Debug)]
pub struct Letter {
    pub to: Guest,
    pub bytes: Vec<u8>,
    /// If true, the connection is to be closed after it.
    pub is_last: bool,
}

/// All of a room that outlasts its host's process.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptRoom {
    format: u32,
    plan: Plan,
    players: Vec<Player>,
    /// The game, as the text of an ordinary save.
    save: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    name: String,
    hero: MonsterId,
    /// Whoever joins with one of these takes this seat.
    keys: Vec<String>,
    #[serde(skip)]
    line: Line,
}

/// What the room knows of a player's connection.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    guest: Option<Guest>,
    /// The place among the seat's keys of the one that the guest has.
    key: usize,
    /// When the player was last heard from, or dropped, on the host's clock.
    heard_ms: i64,
    is_attending: bool,
    /// True while the guest has the game, and is sent all that happens in it.
    is_following: bool,
    worst_lag_ms: i64,
}

pub struct Room {
    plan: Plan,
    venue: Venue,
    /// They are in the order of their heroes in the party.
    players: Vec<Player>,
    /// The guests who wait for a battle to end, to be given a hero.
    arrivals: Vec<seating::Arrival>,
    /// It is `None` while the players are in the lobby.
    game: Option<Game>,
    /// The number of commands that have been confirmed, and the game's hash after the last.
    sequence: u64,
    hash: u64,
    /// The host's time when the room was last advanced.
    now_ms: i64,
    /// The game's time that the guests have last been told.
    told_ms: i64,
    letters: Vec<Letter>,
    has_earned: bool,
}

impl Room {
    /// Opens a lobby. `now_ms` is the time on the host's clock, and the error is a sentence.
    pub fn open(plan: Plan, bundled: &Arc<Campaign>, now_ms: i64) -> Result<Self, String> {
        let venue = plan.venue(bundled)?;
        Ok(Self {
            plan,
            venue,
            players: Vec::new(),
            arrivals: Vec::new(),
            game: None,
            sequence: 0,
            hash: 0,
            now_ms,
            told_ms: 0,
            letters: Vec::new(),
            has_earned: false,
        })
    }

    /// Opens a room again from what the host has kept of it. `name` is what an error calls that.
    pub fn reopen(name: &str, kept: KeptRoom, bundled: &Arc<Campaign>, now_ms: i64) -> Result<Self, String> {
        if kept.format != FORMAT {
            return Err(format!("{name} is of format {}, from a later release", kept.format));
        }
        let mut room = Self::open(kept.plan, bundled, now_ms)?;
        let save = Save::read(name, kept.save.as_bytes(), &room.venue.campaign).map_err(|error| error.to_string())?;
        let (game, _) = save.resume(room.venue.campaign.clone());
        room.players = kept.players;
        room.start(game);
        room.has_earned = false;
        Ok(room)
    }

    /// Returns what the host should keep of the room. A lobby and a single fight have nothing to keep.
    pub fn keep(&self, saved_at: u64) -> Option<KeptRoom> {
        let game = self.game.as_ref().filter(|game| !game.is_skirmish())?;
        Some(KeptRoom {
            format: FORMAT,
            plan: self.plan.clone(),
            players: self.players.clone(),
            save: game.save_text(saved_at),
        })
    }

    /// Says whether anything has been earned since this was last asked. If so, the host keeps the room before it sends the
    /// letters, so that no player sees a gain which a crash could undo.
    pub fn take_has_earned(&mut self) -> bool {
        std::mem::take(&mut self.has_earned)
    }

    pub fn take_letters(&mut self) -> Vec<Letter> {
        std::mem::take(&mut self.letters)
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.players.iter().all(|player| player.line.guest.is_none())
    }

    /// Says whether the game's clock is running, which it does only while someone attends to it.
    pub fn is_running(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.seats().iter().any(|seat| !seat.presence.is_away))
    }

    /// Runs the game up to a time on the host's clock. Call it before each [`hear`](Self::hear), and before each
    /// [`tell_time`](Self::tell_time).
    pub fn advance(&mut self, now_ms: i64) {
        let elapsed_ms = (now_ms - std::mem::replace(&mut self.now_ms, now_ms)).clamp(0, LONGEST_STEP_MS);
        self.run_game(if self.is_running() { elapsed_ms } else { 0 });
        self.free_dropped_seats();
        self.admit_arrivals();
        for seat in 0..self.players.len() {
            let line = &mut self.players[seat].line;
            if line.is_following && now_ms - line.heard_ms > limits::SILENCE_MS {
                line.is_following = false;
            }
            self.update_presence(seat);
        }
    }

    /// Tells the guests how far the game has got. Call it about twenty times a second.
    pub fn tell_time(&mut self) {
        let now_ms = self.game.as_ref().map_or(0, Game::now_ms);
        if std::mem::replace(&mut self.told_ms, now_ms) != now_ms {
            self.tell_followers(&News::Clock(now_ms));
        }
    }

    /// Acts on a request of a guest who has [joined](Self::join).
    pub fn hear(&mut self, guest: Guest, request: Request) {
        let Some(seat) = self.seat_of(guest) else { return };
        self.players[seat].line.heard_ms = self.now_ms;
        match request {
            Request::Do(command) => {
                if !(self.players[seat].line.is_following && self.confirm(Command::As(seat, command.into()))) {
                    self.send(guest, &News::Ignored);
                }
            }
            Request::Seen { at_ms, is_attending } => self.note_report(seat, at_ms, is_attending),
            Request::Resync => self.send_snapshot(seat),
            request => self.hear_in_lobby(seat, request),
        }
    }

    /// Notes that a connection has closed. The assist takes over its hero.
    pub fn leave(&mut self, guest: Guest) {
        self.arrivals.retain(|arrival| arrival.guest != guest);
        let Some(seat) = self.seat_of(guest) else { return };
        self.players[seat].line = Line { heard_ms: self.now_ms, ..Line::default() };
        self.update_presence(seat);
        self.tell_players();
    }

    /// Turns a guest away, and closes its connection.
    pub fn dismiss(&mut self, guest: Guest, why: &str) {
        self.leave(guest);
        self.letters.push(Letter { to: guest, bytes: pack(&News::Refused(why.to_owned())), is_last: true });
    }

    /// Tells every guest that something has gone wrong.
    pub fn warn(&mut self, why: &str) {
        for guest in self.players.iter().filter_map(|player| player.line.guest).collect::<Vec<_>>() {
            self.send(guest, &News::Declined(why.to_owned()));
        }
    }

    fn seat_of(&self, guest: Guest) -> Option<usize> {
        self.players.iter().position(|player| player.line.guest == Some(guest))
    }

    fn start(&mut self, mut game: Game) {
        _ = game.command(Command::Share(true));
        self.hash = game.hash();
        self.game = Some(game);
        self.has_earned = true;
        for seat in 0..self.players.len() {
            self.players[seat].line.is_attending = false;
            self.update_presence(seat);
        }
        self.tell_players();
        for seat in 0..self.players.len() {
            self.send_snapshot(seat);
        }
    }

    fn run_game(&mut self, ms: i64) {
        let Some(game) = &mut self.game else { return };
        let until_ms = game.now_ms() + ms;
        while let Some(event) = game.next_event(until_ms) {
            self.has_earned |= match event.report {
                DescentEvent::Battle(event) => matches!(event, BattleEvent::Fell(_) | BattleEvent::Ended(_)),
                DescentEvent::Noticed(_) | DescentEvent::Engaged(_) | DescentEvent::Sealed => false,
                _ => true,
            };
        }
    }

    /// Carries out a command, and tells every guest. Says whether the rules allowed it.
    fn confirm(&mut self, command: Command) -> bool {
        self.run_game(0);
        let Some(game) = &mut self.game else { return false };
        let progress_before = game.progress().clone();
        if game.command(command.clone()).is_err() {
            return false;
        }
        self.has_earned |= *game.progress() != progress_before;
        self.sequence += 1;
        self.hash = game.hash();
        let news = News::Confirmed { sequence: self.sequence, at_ms: game.now_ms(), command, hash: self.hash };
        self.tell_followers(&news);
        true
    }

    fn note_report(&mut self, seat: usize, seen_ms: i64, is_attending: bool) {
        let Some(now_ms) = self.game.as_ref().map(Game::now_ms) else { return };
        if !self.players[seat].line.is_following {
            return self.send_snapshot(seat);
        }
        let line = &mut self.players[seat].line;
        line.is_attending = is_attending;
        line.worst_lag_ms = now_ms.saturating_sub(seen_ms).clamp(0, MOST_LAG_MS).max(line.worst_lag_ms - LAG_FADE_MS);
        self.update_presence(seat);
    }

    /// Tells the game whether a player is there, and how long to wait for its presses, if either has changed.
    fn update_presence(&mut self, seat: usize) {
        let Some(known) = self.game.as_ref().and_then(|game| game.seats().get(seat)).map(|seat| seat.presence) else {
            return;
        };
        let line = self.players[seat].line;
        let lag_ms = (line.worst_lag_ms + LAG_MARGIN_MS + LAG_STEP_MS - 1) / LAG_STEP_MS * LAG_STEP_MS;
        let presence = Presence { is_away: !(line.is_following && line.is_attending), lag_ms: lag_ms.min(MOST_LAG_MS) };
        let is_settled = (0..=LAG_STEP_MS).contains(&(known.lag_ms - presence.lag_ms));
        if presence.is_away != known.is_away || !presence.is_away && !is_settled {
            self.confirm(Command::Seat(seat, presence));
        }
    }

    fn send_snapshot(&mut self, seat: usize) {
        self.run_game(0);
        let line = &mut self.players[seat].line;
        let Some((guest, game)) = line.guest.zip(self.game.as_ref()) else { return };
        line.is_following = true;
        line.heard_ms = self.now_ms;
        // Until the guest's own reports say otherwise, its presses are given the longest wait.
        line.worst_lag_ms = MOST_LAG_MS / 2;
        let news = News::Snapshot { save: game.save_text(0), sequence: self.sequence, hash: self.hash };
        self.send(guest, &news);
    }

    fn tell_players(&mut self) {
        let card = |player: &Player| PlayerCard {
            name: player.name.clone(),
            hero: player.hero.clone(),
            is_connected: player.line.guest.is_some(),
        };
        let players: Vec<PlayerCard> = self.players.iter().map(card).collect();
        for you in 0..self.players.len() {
            if let Some(guest) = self.players[you].line.guest {
                self.send(guest, &News::Players { players: players.clone(), you });
            }
        }
    }

    fn tell_followers(&mut self, news: &News) {
        let bytes = pack(news);
        let guests =
            self.players.iter().filter(|player| player.line.is_following).filter_map(|player| player.line.guest);
        self.letters.extend(guests.map(|to| Letter { to, bytes: bytes.clone(), is_last: false }));
    }

    fn send(&mut self, to: Guest, news: &News) {
        self.letters.push(Letter { to, bytes: pack(news), is_last: false });
    }
}
