//! From what a player asks for to commands. A walk of many steps stops as soon as there is anything to think about.

use glam::IVec2;
use menagerie_game::delve::{Command, FoeId, Refusal, Report, Who, steps_between};

use super::Delving;
use crate::theatre::figure::STEP_MS;

/// A key that is held walks on after this long.
const REPEATS_AFTER_MS: i64 = 260;
/// With a hunter within this many tiles, a walk goes a step at a time.
const WARY: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Do(Command),
    /// A step, and more that way until it is let go.
    Hold(IVec2),
    LetGo(IVec2),
    /// A foe is made the target, or attacked if it already is. The hero's own tile is used, and any other walked to.
    Press(IVec2),
    /// Shoots the target, or swings at it, or steps toward it.
    Attack,
    /// Takes the stair or what lies underfoot; with neither, attacks.
    Use,
    NextTarget,
    /// With nothing left to see, it goes to the stair.
    Explore,
    ToStair,
    Halt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trip {
    Along(IVec2),
    To(IVec2),
    Exploring,
}

impl Delving {
    /// It takes effect at once, whatever is being shown.
    pub fn order(&mut self, order: Order, now_ms: i64) {
        if let Order::LetGo(way) = order {
            self.trip.take_if(|it| *it == Trip::Along(way));
            return;
        }
        (self.trip, self.hint) = (None, None);
        let (run, target) = (&self.run, self.target());
        let stair = run.stair().filter(|&it| run.has_seen(it));
        match order {
            Order::Do(command) => _ = self.tell(command, now_ms),
            Order::Hold(way) => {
                self.trip = self.tell(Command::Step(way), now_ms).then_some(Trip::Along(way));
                self.due_ms = now_ms + REPEATS_AFTER_MS;
            }
            Order::Press(tile) => match self.foe_on(tile) {
                Some(foe) if Some(foe) == target => self.attack(foe, now_ms),
                Some(foe) => self.chosen = Some(foe),
                None if tile == run.hero().at => self.here().into_iter().for_each(|it| _ = self.tell(it, now_ms)),
                None => self.set_out(Trip::To(tile), now_ms),
            },
            Order::Use if self.here().is_some() => self.order(Order::Press(run.hero().at), now_ms),
            Order::Use | Order::Attack => match target {
                Some(foe) => self.attack(foe, now_ms),
                None => self.hint = Some("No foe is in sight.".to_owned()),
            },
            Order::NextTarget => {
                let mut foes = run.foes_in_sight().map(|it| it.0);
                self.chosen = foes.clone().find(|it| Some(it.0) > target.map(|it| it.0)).or_else(|| foes.next());
            }
            Order::Explore if run.way_to_explore().is_some() || stair.is_none() => {
                self.set_out(Trip::Exploring, now_ms)
            }
            Order::Explore | Order::ToStair => match stair {
                Some(stair) if stair == run.hero().at => self.hint = Some("You are on the stair.".to_owned()),
                Some(stair) => self.set_out(Trip::To(stair), now_ms),
                None => self.hint = Some("You have not found the stair.".to_owned()),
            },
            Order::Halt | Order::LetGo(_) => {}
        }
    }

    /// What can be done with the hero's own tile.
    pub fn here(&self) -> Option<Command> {
        let is_on_stair = self.run.stair() == Some(self.run.hero().at);
        if is_on_stair { Some(Command::Descend) } else { self.run.underfoot().map(|_| Command::Take) }
    }

    /// What [`Order::Attack`] would do to a foe.
    pub fn attack_on(&self, foe: FoeId) -> Option<Command> {
        let (run, to) = (&self.run, self.run.foe(foe).at);
        let swing = run.layout().grid.adjoins(run.hero().at, to).then(|| Command::Step(to - run.hero().at));
        Some(Command::Shoot(foe)).filter(|&it| run.allows(it).is_ok()).or(swing)
    }

    fn attack(&mut self, foe: FoeId, now_ms: i64) {
        self.chosen = Some(foe);
        let closing = || self.run.way_to(self.run.foe(foe).at).map(Command::Step);
        self.attack_on(foe).or_else(closing).into_iter().for_each(|it| _ = self.tell(it, now_ms));
    }

    fn foe_on(&self, tile: IVec2) -> Option<FoeId> {
        self.run.floor().foe_at(tile).filter(|_| self.run.sees(tile))
    }

    /// The pointer is over a tile, or over none. Says whether that changed the target.
    pub fn point(&mut self, tile: Option<IVec2>) -> bool {
        let before = self.target();
        if tile != self.pointed.as_ref().map(|it| it.0) {
            self.pointed = tile.map(|it| (it, self.run.route_to(it).unwrap_or_default()));
            self.chosen = tile.and_then(|it| self.foe_on(it)).or(self.chosen);
        }
        before != self.target()
    }

    fn set_out(&mut self, trip: Trip, now_ms: i64) {
        // Only a press on the next tile says that the player means to pay for it.
        let is_one_step = matches!(trip, Trip::To(tile) if steps_between(tile, self.run.hero().at) == 1);
        if self.run.hero().pinned > 0 && !is_one_step {
            return;
        }
        (self.trip, self.due_ms) = (Some(trip), now_ms);
        if !self.travel(now_ms) {
            let is_blocked = self.way_on(trip).is_some();
            self.hint = Some(if is_blocked { "A foe is in the way." } else { "You know no way there." }.to_owned());
        }
    }

    fn way_on(&self, trip: Trip) -> Option<IVec2> {
        let (run, floor) = (&self.run, self.run.floor());
        match trip {
            Trip::Along(way) => Some(way).filter(|&it| {
                let trap = floor.trap_at(run.hero().at + it).filter(|&it| floor.traps[it].is_known);
                trap.is_none() && run.allows(Command::Step(it)).is_ok()
            }),
            Trip::To(tile) => run.way_to(tile),
            Trip::Exploring => run.way_to_explore(),
        }
    }

    /// Call it each frame. Says whether it took a step.
    pub fn travel(&mut self, now_ms: i64) -> bool {
        let Some(trip) = self.trip.filter(|_| now_ms >= self.due_ms) else { return false };
        let way = self.way_on(trip).filter(|&it| self.run.floor().foe_at(self.run.hero().at + it).is_none());
        let goes_on = way.is_some_and(|it| self.tell(Command::Step(it), now_ms));
        let is_there = trip == Trip::To(self.run.hero().at);
        (self.trip, self.due_ms) = ((goes_on && !is_there).then_some(trip), (self.due_ms + STEP_MS).max(now_ms));
        way.is_some()
    }

    /// Says whether all is calm after it.
    fn tell(&mut self, command: Command, now_ms: i64) -> bool {
        let known: Vec<FoeId> = self.run.foes_in_sight().map(|it| it.0).collect();
        self.journal.note_delve(&self.run, command);
        if let Err(refusal) = self.run.command(command) {
            self.hint = (refusal != Refusal::Over).then(|| refusal.to_string());
            return false;
        }
        let (run, here) = (&self.run, self.run.hero().at);
        self.board.watch(run, now_ms);
        self.pointed = None;
        let is_new_floor = run.reports().contains(&Report::Arrived);
        let exchanges = run.reports().iter().filter_map(|report| match report {
            Report::Exchanged(by, on, dice) if run.sees(run.place_of(*on)) => Some((*by, *on, dice.clone())),
            _ => None,
        });
        let exchanges: Vec<_> = exchanges.collect();
        let is_calm = !run.foes_in_sight().any(|it| it.1.is_hunting());
        if !exchanges.is_empty()
            || is_new_floor
            || is_calm && run.log().last().is_none_or(|it| it.turn.saturating_add(3) < run.turn())
        {
            self.exchanges = exchanges;
        }
        self.chosen = self.chosen.filter(|_| !is_new_floor);
        let is_quiet = |it: &Report| matches!(it, Report::Stepped(_) | Report::Found | Report::Changed(Who::Foe(_), _));
        let is_clear = |(id, foe): (FoeId, &menagerie_game::delve::Foe)| {
            known.contains(&id) && !(foe.is_hunting() && steps_between(here, foe.at) <= WARY)
        };
        run.reports().iter().all(is_quiet) && run.foes_in_sight().all(is_clear)
    }
}
