//! From what a player asks for to commands. A walk of many steps stops as soon as there is anything to think about.
//! Only a step that the player has asked for by itself may spring a known trap, or tear at one.

use glam::IVec2;
use menagerie_game::delve::{Command, DelveEvent, FoeId, Refusal, Who, steps_between};
use menagerie_game::names::capitalized;
use menagerie_stage::figure::STEP_MS;

use super::Delving;

/// A key that is held walks on after this long.
const REPEATS_AFTER_MS: i64 = 260;
/// With a hunter within this many tiles, a walk goes a step at a time.
const WARY: i32 = 3;
const NO_WAY: &str = "You know no way there.";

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
    /// Takes what lies underfoot, or else the stair; with neither, attacks.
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

/// A foe that the hero is closing in on. The way to it may lead out of its sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pursuit {
    pub foe: FoeId,
    last_seen: IVec2,
}

impl Delving {
    /// It takes effect at once, whatever is being shown.
    pub fn order(&mut self, order: Order, now_ms: i64) {
        if let Order::LetGo(way) = order {
            self.trip.take_if(|it| *it == Trip::Along(way));
            return;
        }
        (self.trip, self.hint) = (None, None);
        let target = self.target();
        let goes_on_attacking = order == Order::Attack || order == Order::Use && self.here().is_none();
        if !goes_on_attacking && order != Order::Halt {
            self.pursuit = None;
        }
        let run = &self.run;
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
                None if run.layout().grid.adjoins(run.hero().at, tile) => {
                    self.tell(Command::Step(tile - run.hero().at), now_ms);
                }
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

    /// What can be done with the hero's own tile. A thing comes before the stair, since there is no way back for it.
    pub fn here(&self) -> Option<Command> {
        let is_on_stair = self.run.stair() == Some(self.run.hero().at);
        if is_on_stair && self.run.allows(Command::Take).is_err() {
            return Some(Command::Descend);
        }
        self.run.underfoot().map(|_| Command::Take)
    }

    /// What [`Order::Attack`] would do to a foe.
    pub fn attack_on(&self, foe: FoeId) -> Option<Command> {
        let (run, to) = (&self.run, self.run.foe(foe).at);
        let swing = run.layout().grid.adjoins(run.hero().at, to).then(|| Command::Step(to - run.hero().at));
        Some(Command::Shoot(foe)).filter(|&it| run.allows(it).is_ok()).or(swing)
    }

    fn attack(&mut self, foe: FoeId, now_ms: i64) {
        self.chosen = Some(foe);
        match self.attack_on(foe) {
            Some(command) => {
                self.pursuit = None;
                self.tell(command, now_ms);
            }
            None => self.close_in(foe, now_ms),
        }
    }

    /// One step toward a foe, or toward where it was last seen.
    fn close_in(&mut self, foe: FoeId, now_ms: i64) {
        let at = self.run.foe(foe).at;
        let last_seen = match self.pursuit {
            Some(pursuit) if pursuit.foe == foe && !self.run.sees(at) => pursuit.last_seen,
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
        self.run.floor().foe_at(tile).filter(|_| self.run.sees(tile))
    }

    /// The pointer is over a tile, or over none. Says whether that changed the target.
    pub fn point(&mut self, tile: Option<IVec2>) -> bool {
        let before = self.target();
        if tile != self.pointed.as_ref().map(|it| it.0) {
            self.pointed = tile.map(|it| (it, self.run.route_to(it).unwrap_or_default()));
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
        self.due_ms = now_ms;
        self.travel(now_ms);
    }

    fn way_on(&self, trip: Trip) -> Option<IVec2> {
        match trip {
            Trip::Along(way) => self.run.allows(Command::Step(way)).is_ok().then_some(way),
            Trip::To(tile) => self.run.way_to(tile),
            Trip::Exploring => self.run.way_to_explore(),
        }
    }

    /// Call it each frame. Says whether it took a step.
    pub fn travel(&mut self, now_ms: i64) -> bool {
        let Some(trip) = self.trip.filter(|_| now_ms >= self.due_ms) else { return false };
        let turn = self.run.turn();
        let is_calm = self.way_on(trip).is_some_and(|way| self.walk(way, now_ms));
        if !is_calm || trip == Trip::To(self.run.hero().at) {
            self.trip = None;
        }
        self.due_ms = (self.due_ms + STEP_MS).max(now_ms);
        self.run.turn() != turn
    }

    /// Every step that is taken on the player's behalf comes through here. Says whether it was taken, and all is calm.
    fn walk(&mut self, way: IVec2, now_ms: i64) -> bool {
        self.hint = self.obstacle(self.run.hero().at + way);
        self.hint.is_none() && self.tell(Command::Step(way), now_ms)
    }

    /// Why a step onto the next tile would be more than a step.
    fn obstacle(&self, tile: IVec2) -> Option<String> {
        if self.run.hero().pinned > 0 {
            return Some(format!("The trap holds you. {}", super::words::pinned(self.run.hero())));
        }
        if self.run.floor().foe_at(tile).is_some() {
            return Some("A foe is in the way.".to_owned());
        }
        let trap = self.run.floor().known_trap_at(tile)?;
        Some(format!("{} is in the way. To cross it, step on it yourself.", capitalized(trap.kind.name())))
    }

    /// Says whether all is calm after it.
    fn tell(&mut self, command: Command, now_ms: i64) -> bool {
        let known: Vec<FoeId> = self.run.foes_in_sight().map(|it| it.0).collect();
        self.last_met = self.subject().cloned();
        self.journal.note(&self.run, command, 0);
        if let Err(refusal) = self.run.command(command) {
            self.hint = (refusal != Refusal::Over).then(|| refusal.to_string());
            return false;
        }
        let (run, here) = (&self.run, self.run.hero().at);
        self.board.watch(run, now_ms);
        self.pointed = None;
        let is_new_floor = run.events().contains(&DelveEvent::Arrived);
        let exchanges = run.events().iter().filter_map(|report| match report {
            DelveEvent::Exchanged(by, on, dice) if run.sees(run.place_of(*on)) => Some((*by, *on, dice.clone())),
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
        let is_quiet = |it: &DelveEvent| {
            matches!(it, DelveEvent::Stepped(_) | DelveEvent::Found | DelveEvent::Changed(Who::Foe(_), _))
        };
        let is_clear = |(id, foe): (FoeId, &menagerie_game::delve::Foe)| {
            known.contains(&id) && !(foe.is_hunting() && steps_between(here, foe.at) <= WARY)
        };
        run.events().iter().all(is_quiet) && run.foes_in_sight().all(is_clear)
    }
}
