//! A guest's side of a room. It keeps a copy of the host's game, and never runs it past what the host has confirmed.
//!
//! A press is stamped with the time of this copy, which is the time of the ring that the player saw. The host holds each
//! window open until that press could have arrived.

use std::collections::VecDeque;
use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::battle::{Battle, Gesture, HeroId};
use menagerie_game::descent::game::{Command, Game, MOST_LAG_MS, Save, TimedEvent};
use menagerie_game::descent::world::Foresight;
use monster_definition::MonsterId;

use crate::{Joining, News, Plan, PlayerCard, Request, Venue, limits};

/// After this many fresh copies in a row that have gone wrong, the guest gives up.
const MOST_RESYNCS: u32 = 3;
const OTHER_RELEASE: &str = "the host runs another release of the game than this page does";

/// The last command that the host has confirmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Confirmation {
    pub sequence: u64,
    /// The hash of the game just after it.
    pub hash: u64,
}

/// What news has meant, for whoever shows the room.
#[derive(Debug)]
pub enum Happening {
    /// The guest has a seat, and should keep this key.
    Seated(String),
    PlayersChanged,
    /// Holds a fresh copy of the game, which takes the place of any that the guest had.
    Replaced(Box<Game>),
    Declined(String),
    /// The guest cannot go on in this room, for this reason.
    Refused(String),
}

/// Something that the host has sent, and that the guest's game has yet to reach.
enum Awaiting {
    Confirmed { at_ms: i64, command: Command, confirmation: Confirmation },
    Ignored,
}

/// One of the guest's own commands, on its way to the host and back.
#[derive(Clone, Debug)]
pub struct Pending {
    pub command: Command,
    /// When it was sent, on the clock of the guest's game.
    pub sent_ms: i64,
}

pub struct Follower {
    bundled: Arc<Campaign>,
    /// The room's plan and its campaign, once the guest has been welcomed.
    pub plan: Option<(Plan, Venue)>,
    pub players: Vec<PlayerCard>,
    /// The guest's own place among the players, and its hero's in the party.
    pub you: usize,
    pub confirmation: Confirmation,
    key: Option<String>,
    awaiting: VecDeque<Awaiting>,
    /// The guest's own commands that its game has not been given yet, the oldest first.
    pending: VecDeque<Pending>,
    /// How long the guest's commands have lately taken to reach its own game.
    round_trip_ms: i64,
    /// The latest time that the host's game is known to have reached.
    horizon_ms: i64,
    /// True while the guest's game is the host's, as far as it knows.
    is_in_step: bool,
    failed_resyncs: u32,
    /// When the guest last said what it had seen, on its own clock, and whether it was attending.
    reported: Option<(i64, bool)>,
    requests: Vec<Request>,
}

impl Follower {
    pub fn new(bundled: Arc<Campaign>) -> Self {
        Self {
            bundled,
            plan: None,
            players: Vec::new(),
            you: 0,
            confirmation: Confirmation::default(),
            key: None,
            awaiting: VecDeque::new(),
            pending: VecDeque::new(),
            round_trip_ms: 0,
            horizon_ms: 0,
            is_in_step: false,
            failed_resyncs: 0,
            reported: None,
            requests: Vec::new(),
        }
    }

    /// Starts afresh on a new connection. `keys` are any that this room gave on an earlier visit.
    pub fn join(&mut self, name: String, hero: Option<MonsterId>, keys: Vec<String>) {
        self.is_in_step = false;
        self.reported = None;
        let joining = match self.key.clone() {
            Some(key) => Joining { keys: vec![key], name, hero, is_returning: true },
            None => Joining { keys, name, hero, is_returning: false },
        };
        self.requests = vec![Request::Join(joining)];
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Takes what is to be sent to the host, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn is_in_step(&self) -> bool {
        self.is_in_step
    }

    pub fn horizon_ms(&self) -> i64 {
        self.horizon_ms
    }

    pub fn pending(&self) -> impl Iterator<Item = &Pending> + Clone {
        self.pending.iter()
    }

    /// Sends a command for the guest's own hero. Its game is given it once the host has confirmed it.
    pub fn command(&mut self, game: &Game, command: Command) {
        if self.is_in_step {
            self.pending.push_back(Pending { command: command.clone(), sent_ms: game.now_ms() });
            self.ask(Request::Do(command));
        }
    }

    /// Plays the guest's own walk a round trip ahead, with the commands that are on their way, so that it answers at once.
    pub fn foresee_walk(&self, game: &Game) -> Foresight {
        let grid = &game.zone().layout.grid;
        let mut foresight = Foresight::new(game.world(), self.you);
        let mut reached_ms = game.now_ms() - self.round_trip_ms;
        for Pending { command, sent_ms } in &self.pending {
            foresight.pass(sent_ms - reached_ms, grid);
            reached_ms = reached_ms.max(*sent_ms);
            match *command {
                Command::Steer(toward) => foresight.steer(toward),
                Command::WalkTo(point) => foresight.walk_to(point, grid),
                _ => {}
            }
        }
        foresight.pass(game.now_ms() - reached_ms, grid);
        foresight
    }

    /// Gives the battle with the guest's own presses that are on their way, if any are, so that a needle stops at once.
    pub fn foresee_presses(&self, game: &Game) -> Option<Battle> {
        let mut gestures = self
            .pending
            .iter()
            .filter_map(|pending| match pending.command {
                Command::Press(at_ms) => Some((Gesture::Press, at_ms)),
                Command::Release(at_ms) => Some((Gesture::Release, at_ms)),
                Command::Jump(at_ms) => Some((Gesture::Jump, at_ms)),
                _ => None,
            })
            .peekable();
        gestures.peek()?;
        let mut battle = game.battle()?.clone();
        for (gesture, at_ms) in gestures {
            battle.gesture(Some(HeroId(self.you)), gesture, at_ms - game.battle_began_ms());
        }
        Some(battle)
    }

    /// Tells the host what is on screen, if that is due. `now_ms` is on the guest's own clock.
    pub fn report(&mut self, game: &Game, now_ms: i64, is_attending: bool) {
        let is_due = self
            .reported
            .is_none_or(|(at_ms, was_attending)| now_ms - at_ms >= limits::REPORT_MS || was_attending != is_attending);
        if is_due && self.is_in_step {
            self.reported = Some((now_ms, is_attending));
            self.ask(Request::Seen { at_ms: game.now_ms(), is_attending });
        }
    }

    pub fn hear(&mut self, news: News) -> Option<Happening> {
        match news {
            News::Refused(why) => return Some(Happening::Refused(why)),
            News::Declined(why) => return Some(Happening::Declined(why)),
            News::Welcome { key, plan } => {
                if self.plan.is_none() {
                    match plan.venue(&self.bundled) {
                        Ok(venue) => self.plan = Some((plan, venue)),
                        Err(why) => return Some(Happening::Refused(why)),
                    }
                }
                self.key = Some(key.clone());
                return Some(Happening::Seated(key));
            }
            News::Players { players, you } if you < players.len() => {
                self.players = players;
                self.you = you;
                return Some(Happening::PlayersChanged);
            }
            News::Snapshot { save, sequence, hash } => {
                let copy = self.copy_of(&save, Confirmation { sequence, hash });
                return Some(copy.map_or_else(
                    || Happening::Refused(OTHER_RELEASE.to_owned()),
                    |game| Happening::Replaced(game.into()),
                ));
            }
            News::Confirmed { sequence, at_ms, command, hash } => {
                self.horizon_ms = at_ms;
                self.awaiting.push_back(Awaiting::Confirmed {
                    at_ms,
                    command,
                    confirmation: Confirmation { sequence, hash },
                });
            }
            News::Ignored => self.awaiting.push_back(Awaiting::Ignored),
            News::Clock(at_ms) => self.horizon_ms = at_ms,
            News::Opened(_) | News::Players { .. } | News::Pulse => {}
        }
        None
    }

    fn copy_of(&mut self, save: &str, confirmation: Confirmation) -> Option<Game> {
        let (_, venue) = self.plan.as_ref().filter(|_| self.failed_resyncs < MOST_RESYNCS)?;
        let game = Save::exact_copy(save, venue.campaign.clone()).filter(|game| self.you < game.seats().len())?;
        self.confirmation = confirmation;
        self.horizon_ms = game.now_ms();
        self.awaiting.clear();
        self.pending.clear();
        self.is_in_step = true;
        Some(game)
    }

    /// Runs the guest's game to its next event, or to `until_ms` or the horizon if there is none before. `on_command` is
    /// shown each confirmed command just before the game is given it.
    pub fn next_event(
        &mut self,
        game: &mut Game,
        until_ms: i64,
        on_command: &mut dyn FnMut(&Game, &Command),
    ) -> Option<TimedEvent> {
        while self.is_in_step {
            let due_ms = match self.awaiting.front() {
                Some(Awaiting::Ignored) => game.now_ms(),
                Some(Awaiting::Confirmed { at_ms, .. }) => *at_ms,
                None => return game.next_event(until_ms.min(self.horizon_ms)),
            };
            if let Some(event) = game.next_event(until_ms.min(due_ms)) {
                return Some(event);
            }
            if due_ms > until_ms.max(game.now_ms()) {
                return None;
            }
            match self.awaiting.pop_front()? {
                Awaiting::Ignored => _ = self.pending.pop_front(),
                Awaiting::Confirmed { command, confirmation, .. } => {
                    on_command(game, &command);
                    self.obey(game, command, confirmation);
                }
            }
        }
        None
    }

    fn obey(&mut self, game: &mut Game, command: Command, confirmation: Confirmation) {
        if matches!(command, Command::As(hero, _) if hero == self.you)
            && let Some(pending) = self.pending.pop_front()
        {
            let taken_ms = (game.now_ms() - pending.sent_ms).min(MOST_LAG_MS);
            self.round_trip_ms =
                if self.round_trip_ms == 0 { taken_ms } else { (self.round_trip_ms * 3 + taken_ms) / 4 };
        }
        _ = game.command(command);
        self.confirmation = confirmation;
        if game.hash() == confirmation.hash {
            self.failed_resyncs = 0;
        } else {
            self.is_in_step = false;
            self.failed_resyncs += 1;
            self.ask(Request::Resync);
        }
    }
}
