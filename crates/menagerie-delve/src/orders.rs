//! Turns the player's orders into commands. A walk of many steps stops as soon as there is anything to think about.
//! Only a step that the player has asked for by itself may spring a known trap, tear at one, enter fire or gas, or open a vault.

use glam::IVec2;
use menagerie_game::delve::{Command, DelveEvent, FoeId, Refusal, Who, steps_between};
use menagerie_game::names::capitalized;
use menagerie_stage::figure::STEP_MS;

use crate::delving::{Pointed, SeenExchange};
use crate::{Delving, words};

/// A key that is held walks on after this long.
const REPEATS_AFTER_MS: i64 = 260;
/// With a hunter within this many tiles, a walk goes a step at a time.
const WARY: i32 = 3;
const NO_WAY: &str = "You know no way there.";

/// What a button, a key or a touch asks for in Delve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Do(Command),
    /// Takes a step, and more that way until it is let go.
    Hold(IVec2),
    LetGo(IVec2),
    /// A foe is made the target, or attacked if it already is. The hero's own tile is used, and any other walked to.
    Press(IVec2),
    /// Shoots the target, or swings at it, or steps toward it.
    Attack,
    /// Takes what lies underfoot, or else the stair; with neither, attacks.
    Use,
    NextTarget,
    /// Shows or hides the sums of the dice, and the chance of each amount of damage.
    ToggleWorking,
    /// Walks toward what has not been seen. With nothing left to see, it goes to the stair.
    Explore,
    ToStair,
    Halt,
}

/// A walk of many steps, which goes on by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trip {
    Along(IVec2),
    To(IVec2),
    Exploring,
}

/// A foe that the hero is closing in on. The way to it may lead out of its sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    pub foe: FoeId,
    last_seen: IVec2,
}

impl Delving {
    /// Carries out an order at once, whatever is still being shown.
    pub fn order(&mut self, order: Order, now_ms: i64) {
        if let Order::LetGo(way) = order {
            self.trip.take_if(|trip| *trip == Trip::Along(way));
            return;
        }
        if order == Order::ToggleWorking {
            self.shows_working = !self.shows_working;
            return;
        }
        if self.is_replay() {
            if order != Order::Halt {
                self.skip(now_ms);
            }
            return;
        }
        self.trip = None;
        self.hint = None;
        let target = self.target();
        let goes_on_attacking = order == Order::Attack || order == Order::Use && self.here().is_none();
        if !goes_on_attacking && order != Order::Halt {
            self.pursuit = None;
        }
        let run = &self.run;
        let stair = run.stair().filter(|&stair| run.has_seen(stair));
        match order {
            Order::Do(command) => _ = self.carry_out(command, now_ms),
            Order::Hold(way) => {
                if self.carry_out(Command::Step(way), now_ms) {
                    self.trip = Some(Trip::Along(way));
                }
                self.next_step_ms = now_ms + REPEATS_AFTER_MS;
            }
            Order::Press(tile) => match self.foe_on(tile) {
                Some(foe) if Some(foe) == target => self.attack(foe, now_ms),
                Some(foe) => self.chosen = Some(foe),
                None if tile == run.hero().at => {
                    if let Some(command) = self.here() {
                        self.carry_out(command, now_ms);
                    }
                }
                None if run.layout().grid.adjoins(run.hero().at, tile) => {
                    self.carry_out(Command::Step(tile - run.hero().at), now_ms);
                }
                None => self.set_out(Trip::To(tile), now_ms),
            },
            Order::Use if self.here().is_some() => self.order(Order::Press(run.hero().at), now_ms),
            Order::Use | Order::Attack => match target {
                Some(foe) => self.attack(foe, now_ms),
                None => self.hint = Some("No foe is in sight.".to_owned()),
            },
            Order::NextTarget => {
                let mut foes = run.foes_in_sight().map(|(id, _)| id);
                let later = foes.clone().find(|&FoeId(number)| target.is_none_or(|FoeId(current)| number > current));
                self.chosen = later.or_else(|| foes.next());
            }
            Order::Explore
                if run
                    .foes_in_sight()
                    .any(|(_, foe)| foe.is_hunting() && run.layout().grid.adjoins(run.hero().at, foe.at)) =>
            {
                self.hint = Some("A foe is upon you. Fight it, or step away yourself.".to_owned())
            }
            Order::Explore if run.way_to_explore().is_some() || stair.is_none() => {
                self.set_out(Trip::Exploring, now_ms)
            }
            Order::Explore | Order::ToStair => match stair {
                Some(stair) if stair == run.hero().at && run.keeper().is_some() => {
                    self.hint = Some(Refusal::Kept.to_string())
                }
                Some(stair) if stair == run.hero().at => self.hint = Some("You are on the stair.".to_owned()),
                Some(stair) => self.set_out(Trip::To(stair), now_ms),
                None => self.hint = Some("You have not found the stair.".to_owned()),
            },
            Order::Halt | Order::LetGo(_) | Order::ToggleWorking => {}
        }
    }

    /// Gives the command that uses the hero's own tile. A thing comes before the stair, since there is no way back for
    /// it.
    pub fn here(&self) -> Option<Command> {
        let is_on_stair = self.run.stair() == Some(self.run.hero().at);
        if is_on_stair && self.run.allows(Command::Take).is_err() {
            return Some(Command::Descend);
        }
        self.run.underfoot().map(|_| Command::Take)
    }

    /// Gives the shot or the swing that would reach a foe from here, if there is one.
    pub fn attack_on(&self, foe: FoeId) -> Option<Command> {
        let can_harm = self.run.hero().shot_at(self.run.foe(foe), self.run.rules()).is_some();
        if can_harm && self.run.allows(Command::Shoot(foe)).is_ok() {
            return Some(Command::Shoot(foe));
        }
        let from = self.run.hero().at;
        let to = self.run.foe(foe).at;
        self.run.layout().grid.adjoins(from, to).then(|| Command::Step(to - from))
    }

    fn attack(&mut self, foe: FoeId, now_ms: i64) {
        self.chosen = Some(foe);
        match self.attack_on(foe) {
            Some(command) => {
                self.pursuit = None;
                self.carry_out(command, now_ms);
            }
            None => self.close_in(foe, now_ms),
        }
    }

    /// Takes one step toward a foe, or toward where it was last seen.
    fn close_in(&mut self, foe: FoeId, now_ms: i64) {
        let at = self.run.foe(foe).at;
        let last_seen = match self.pursuit {
            Some(pursuit) if pursuit.foe == foe && !self.run.sees_foe(self.run.foe(foe)) => pursuit.last_seen,
            _ => at,
        };
        let Some(way) = self.run.way_to(last_seen) else {
            self.pursuit = None;
            self.hint = Some(if self.run.sees(at) { NO_WAY } else { "You have lost sight of it." }.to_owned());
            return;
        };
        self.pursuit = Some(Pursuit { foe, last_seen });
        self.walk(way, now_ms);
    }

    fn foe_on(&self, tile: IVec2) -> Option<FoeId> {
        self.run.floor().foe_at(tile).filter(|&foe| self.run.sees_foe(self.run.foe(foe)))
    }

    /// Notes the tile under the pointer, if there is one. Says whether that changed the target.
    pub fn point(&mut self, tile: Option<IVec2>) -> bool {
        let before = self.target();
        if tile != self.pointed.as_ref().map(|pointed| pointed.tile) {
            self.pointed = tile.map(|tile| Pointed { tile, route: self.run.route_to(tile).unwrap_or_default() });
            if let Some(foe) = tile.and_then(|tile| self.foe_on(tile)) {
                self.chosen = Some(foe);
                self.pursuit = None;
            }
        }
        before != self.target()
    }

    fn set_out(&mut self, trip: Trip, now_ms: i64) {
        if self.way_on(trip).is_none() {
            self.hint = Some(NO_WAY.to_owned());
            return;
        }
        self.trip = Some(trip);
        self.next_step_ms = now_ms;
        self.travel(now_ms);
    }

    /// Gives the direction of a trip's next step.
    fn way_on(&self, trip: Trip) -> Option<IVec2> {
        match trip {
            Trip::Along(way) => self.run.allows(Command::Step(way)).is_ok().then_some(way),
            Trip::To(tile) => self.run.way_to(tile),
            Trip::Exploring => self.run.way_to_explore(),
        }
    }

    /// Takes the trip's next step if it is due, and says whether it did. Call it in each frame.
    pub fn travel(&mut self, now_ms: i64) -> bool {
        let Some(trip) = self.trip.filter(|_| now_ms >= self.next_step_ms) else { return false };
        let turn = self.run.turn();
        let is_calm = self.way_on(trip).is_some_and(|way| self.walk(way, now_ms));
        if !is_calm || trip == Trip::To(self.run.hero().at) {
            self.trip = None;
        }
        self.next_step_ms = (self.next_step_ms + STEP_MS).max(now_ms);
        self.run.turn() != turn
    }

    /// Every step that is taken on the player's behalf comes through here. Says whether it was taken, and all is calm.
    fn walk(&mut self, way: IVec2, now_ms: i64) -> bool {
        self.hint = self.obstacle(self.run.hero().at + way);
        self.hint.is_none() && self.carry_out(Command::Step(way), now_ms)
    }

    /// Tells why a step onto a neighbouring tile would be more than a step, if it would.
    fn obstacle(&self, tile: IVec2) -> Option<String> {
        if self.run.hero().pinned > 0 {
            return Some(format!("The trap holds you. {}", words::pinned(self.run.hero())));
        }
        if self.run.floor().foe_at(tile).is_some() {
            return Some("A foe is in the way.".to_owned());
        }
        if self.run.floor().is_gate(tile) {
            return words::vault(&self.run);
        }
        if self.run.hero().statuses.is_bound() {
            return Some("You are bound. A step, a swing or the use of anything passes a turn.".to_owned());
        }
        let hazard =
            self.run.hazard(tile, Who::Hero).filter(|_| self.run.hazard(self.run.hero().at, Who::Hero).is_none());
        if let Some(matter) = hazard {
            return Some(format!(
                "{} is in the way. It will pass; to cross it, step in yourself.",
                capitalized(matter.name())
            ));
        }
        let trap = self.run.floor().known_trap_at(tile).filter(|_| self.run.is_perilous(tile))?;
        Some(format!("{} is in the way. To cross it, step on it yourself.", capitalized(trap.kind.name())))
    }

    /// Gives the run a command, and shows what comes of it. Says whether it was carried out and all is calm after it.
    pub(crate) fn carry_out(&mut self, command: Command, now_ms: i64) -> bool {
        let seen_before: Vec<FoeId> = self.run.foes_in_sight().map(|(id, _)| id).collect();
        self.last_met = self.subject().cloned();
        self.journal.note(&self.run, command, 0);
        if let Err(refusal) = self.run.command(command) {
            self.hint = if refusal == Refusal::Over { None } else { Some(refusal.to_string()) };
            return false;
        }
        self.board.watch(&self.run, now_ms);
        self.pointed = None;
        if self.run.events().contains(&DelveEvent::Arrived) {
            self.chosen = None;
            self.exchanges.clear();
        }
        self.note_exchanges();
        self.is_calm(&seen_before)
    }

    /// The dice of a turn stay on show until there are new ones, or the fight is well over.
    fn note_exchanges(&mut self) {
        let run = &self.run;
        let mut exchanges = Vec::new();
        for event in run.events() {
            if let DelveEvent::Exchanged(source, victim, dice) = event
                && run.sees(run.place_of(*victim))
            {
                exchanges.push(SeenExchange { source: *source, victim: *victim, dice: dice.clone() });
            }
        }
        let is_hunted = run.foes_in_sight().any(|(_, foe)| foe.is_hunting());
        let is_log_stale = run.log().last().is_none_or(|line| line.turn.saturating_add(3) < run.turn());
        if !exchanges.is_empty() || (!is_hunted && is_log_stale) {
            self.exchanges = exchanges;
        }
    }

    /// Says whether a walk may go on: nothing of note has happened, no new foe is in sight, and no hunter is near.
    fn is_calm(&self, seen_before: &[FoeId]) -> bool {
        let is_quiet = |event: &DelveEvent| {
            matches!(
                event,
                DelveEvent::Stepped(_)
                    | DelveEvent::Found
                    | DelveEvent::Changed(Who::Foe(_), _)
                    | DelveEvent::Changed(_, 1..)
            )
        };
        let here = self.run.hero().at;
        let is_alarmed = self
            .run
            .foes_in_sight()
            .any(|(id, foe)| !seen_before.contains(&id) || (foe.is_hunting() && steps_between(here, foe.at) <= WARY));
        !is_alarmed && self.run.events().iter().all(is_quiet)
    }
}
