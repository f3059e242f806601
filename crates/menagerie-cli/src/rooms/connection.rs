//! One guest's WebSocket. It passes requests to the room and letters back, and is closed at any limit.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use menagerie_coop::{Guest, Letter, News, Request, limits, pack, unpack};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::keeper::Call;
use super::listen::Peer;
use super::{Clock, Rooms, admission};

/// A guest may send this many messages a second, and this many at once.
const RATE: f64 = 60.0;
const BURST: f64 = 240.0;
/// A request for a whole game, or with one, counts as this many.
const HEAVY: f64 = 60.0;
/// A guest has this long to send its first message, and to take each that it is sent.
const PATIENCE: Duration = Duration::from_secs(10);
/// A connection that answers no ping for this long is dead.
const DEAD_AFTER: Duration = Duration::from_secs(30);
/// A guest who falls this many letters behind is dropped.
const OUTBOX: usize = 1024;
/// Most messages are a few bytes long, and the usual buffer would be most of a room's memory.
const READ_BUFFER_BYTES: usize = 4096;
const NOT_UNDERSTOOD: &str = "the host did not understand this page, which may be of another release";

/// Why a connection ends. The guest is told any reason.
type Farewell = Option<String>;

pub fn routes(rooms: Arc<Rooms>) -> Router {
    Router::new().route("/rooms/{code}", get(upgrade)).with_state(rooms)
}

async fn upgrade(
    State(rooms): State<Arc<Rooms>>,
    Path(code): Path<String>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let caller = admission::caller(peer.address, &headers);
    if !admission::is_welcome(&headers, caller, &rooms.settings.origins) {
        return (
            StatusCode::FORBIDDEN,
            "This site may not use these rooms. Start the host with --origin and its address.",
        )
            .into_response();
    }
    let is_new = code == "new";
    let most_bytes = if is_new { limits::PLAN_BYTES } else { limits::MESSAGE_BYTES };
    let upgrade = upgrade.max_message_size(most_bytes).max_frame_size(most_bytes).read_buffer_size(READ_BUFFER_BYTES);
    upgrade.on_upgrade(move |socket| async move {
        let mut line =
            Line { socket, allowance: Allowance::full(rooms.clock), most_bytes, heard: Instant::now(), _peer: peer };
        let ended = if is_new { line.open_room(&rooms, caller).await } else { line.visit(&rooms, &code, caller).await };
        if let Err(Some(why)) = ended {
            let _ = line.send(pack(&News::Refused(why))).await;
        }
        let _ = timeout(PATIENCE, line.socket.send(Message::Close(None))).await;
    })
}

struct Line {
    socket: WebSocket,
    allowance: Allowance,
    most_bytes: usize,
    heard: Instant,
    _peer: Peer,
}

impl Line {
    async fn open_room(&mut self, rooms: &Arc<Rooms>, caller: Option<IpAddr>) -> Result<(), Farewell> {
        let Request::Open(plan) = self.first_request().await? else { return Err(Some(NOT_UNDERSTOOD.to_owned())) };
        let code = rooms.open(plan, caller).await?;
        self.send(pack(&News::Opened(code))).await
    }

    async fn visit(&mut self, rooms: &Arc<Rooms>, code: &str, caller: Option<IpAddr>) -> Result<(), Farewell> {
        static GUESTS: AtomicU64 = AtomicU64::new(0);
        let Request::Join(joining) = self.first_request().await? else { return Err(Some(NOT_UNDERSTOOD.to_owned())) };
        let inbox = rooms.find(code, caller)?;
        let guest = Guest(GUESTS.fetch_add(1, Ordering::Relaxed));
        let (outbox, letters) = mpsc::channel(OUTBOX);
        inbox.send(Call::Join { guest, joining, outbox }).await.map_err(|_| None)?;
        let ended = self.relay(guest, &inbox, letters).await;
        let _ = inbox.send(Call::Leave(guest)).await;
        ended
    }

    async fn relay(
        &mut self,
        guest: Guest,
        inbox: &mpsc::Sender<Call>,
        mut letters: mpsc::Receiver<Letter>,
    ) -> Result<(), Farewell> {
        let mut pulses = interval(Duration::from_millis(limits::PULSE_MS as u64));
        pulses.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                request = self.request() => inbox.send(Call::Request(guest, request?)).await.map_err(|_| None)?,
                letter = letters.recv() => {
                    let letter = letter.ok_or(None)?;
                    self.send(letter.bytes).await?;
                    if letter.is_last {
                        return Ok(());
                    }
                }
                _ = pulses.tick() => self.pulse().await?,
            }
        }
    }

    async fn first_request(&mut self) -> Result<Request, Farewell> {
        timeout(PATIENCE, self.request()).await.map_err(|_| None)?
    }

    async fn request(&mut self) -> Result<Request, Farewell> {
        loop {
            let message = self.socket.recv().await.ok_or(None)?;
            let message = message.map_err(|_| format!("a message may have {} KB at most", self.most_bytes >> 10))?;
            self.heard = Instant::now();
            self.allowance.spend(1.0)?;
            let request = match message {
                Message::Binary(bytes) => unpack(&bytes),
                Message::Text(_) => None,
                Message::Close(_) => return Err(None),
                Message::Ping(_) | Message::Pong(_) => continue,
            };
            if matches!(request, Some(Request::Resync | Request::CarryOn(_))) {
                self.allowance.spend(HEAVY - 1.0)?;
            }
            return request.ok_or_else(|| Some(NOT_UNDERSTOOD.to_owned()));
        }
    }

    /// A browser answers a ping even from a hidden tab, and a page cannot see one, so it is sent both kinds.
    async fn pulse(&mut self) -> Result<(), Farewell> {
        if self.heard.elapsed() > DEAD_AFTER {
            return Err(None);
        }
        self.send_message(Message::Ping(Default::default())).await?;
        self.send(pack(&News::Pulse)).await
    }

    async fn send(&mut self, bytes: Vec<u8>) -> Result<(), Farewell> {
        self.send_message(Message::Binary(bytes.into())).await
    }

    async fn send_message(&mut self, message: Message) -> Result<(), Farewell> {
        timeout(PATIENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(None)
    }
}

/// How many more messages a guest may send just now. It refills by the rooms' clock.
struct Allowance {
    clock: Clock,
    left: f64,
    counted_ms: i64,
}

impl Allowance {
    fn full(clock: Clock) -> Self {
        Self { clock, left: BURST, counted_ms: clock.now_ms() }
    }

    fn spend(&mut self, messages: f64) -> Result<(), String> {
        let now_ms = self.clock.now_ms();
        let elapsed_ms = now_ms - std::mem::replace(&mut self.counted_ms, now_ms);
        self.left = (self.left + elapsed_ms as f64 * RATE / 1000.0).min(BURST) - messages;
        if self.left < 0.0 { Err(format!("a player may send {RATE} messages a second")) } else { Ok(()) }
    }
}
