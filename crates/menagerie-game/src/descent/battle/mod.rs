//! A turn-based battle, played out in an arena of the runtime. It takes orders and presses, and answers with events.
//!
//! A turn is one round of everybody, and a go is one fighter's part of it. Between goes, each fighter stands on its
//! mark.

mod afflict;
mod blow;
mod dread;
mod event;
mod fighters;
mod foe_turn;
mod footwork;
mod formation;
mod hero_turn;
mod intent;
mod landing;
mod plan;
mod players;
mod ring;
mod round;
mod summon;
mod sweep;

use std::collections::VecDeque;

pub use afflict::FloorHazard;
pub use dread::MOST_DREAD;
pub use event::{BattleEvent, Outcome, Spoils, TimedEvent};
pub use fighters::{FighterId, Foe, FoeId, HeroId, Member};
pub use foe_turn::HEALS;
pub use formation::Formation;
pub use hero_turn::{Order, Refusal};
pub use intent::Cast;
pub use landing::{Aim, BODY_SHARE};
use monster_definition::{MoveIndex, State};
use monster_runtime::{ActorId, Arena, Command, EventKind, Kind, LATEST_MS, Terrain};
pub use players::Gesture;
pub use ring::{Answer, Ring, ShownRing};
use serde::{Deserialize, Serialize};
pub use summon::MOST_FOES;
pub use sweep::{HOLD_MS, SHOT_MS, Sweep};

use self::footwork::{Floor, Walk};
use crate::Dice;
use crate::descent::Severity;
use crate::timing::Aids;
use crate::turns::Turns;

/// What the battle is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    /// Everyone is going back to their marks. At `until_ms`, any who are late are put there.
    Settling {
        until_ms: i64,
    },
    /// This hero awaits an order.
    Choosing(HeroId),
    /// A hero is using a skill.
    Striking(hero_turn::Strike),
    /// A hero has raised its guard, and is yet to step out of any hazard.
    Guarding(HeroId),
    /// A foe is having its go.
    Attacking(foe_turn::ActingFoe),
    Over(Outcome),
}

/// When a stage needs to be stepped again. Any event of the arena brings that forward to now.
enum Next {
    Now,
    At(i64),
    OnEvent,
}

/// One battle, with a clock that starts at 0. Serialising it gives all of its state but the fighters' definitions,
/// which [`with_kinds`](Self::with_kinds) puts back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    arena: Arena,
    dice: Dice,
    formation: Formation,
    heroes: Vec<Member>,
    foes: Vec<Foe>,
    turns: Turns<FighterId>,
    stage: Stage,
    /// When the stage is next to be stepped.
    wake_ms: i64,
    /// For each player, the last blow that had no press, so that a late press is not taken for the next blow's.
    unanswered: Vec<ring::Unanswered>,
    aids: Aids,
    /// The aids of each hero's own player. It is empty while one player has all the heroes.
    own_aids: Vec<Aids>,
    severity: Severity,
    /// The fighter whose go is under way, and whose statuses pass a turn as that ends.
    going: Option<FighterId>,
    /// The counter that has been earned, and is struck once the foe's go is over.
    counter: Option<blow::Counter>,
    hazards: Vec<FloorHazard>,
    spoils: Spoils,
    /// The events that the caller has yet to take.
    events: VecDeque<TimedEvent>,
}

impl Battle {
    /// Returns a battle with nobody in it. [`enlist`](Self::enlist) the heroes, and let the foes [`join`](Self::join).
    pub fn new(formation: Formation, dice: Dice) -> Self {
        Self {
            arena: Arena::staged(),
            dice,
            formation,
            heroes: Vec::new(),
            foes: Vec::new(),
            turns: Turns::default(),
            stage: Stage::Settling { until_ms: Walk::PATIENCE_MS },
            wake_ms: 0,
            unanswered: Vec::new(),
            aids: Aids::default(),
            own_aids: Vec::new(),
            severity: Severity::default(),
            going: None,
            counter: None,
            hazards: Vec::new(),
            spoils: Spoils::default(),
            events: VecDeque::new(),
        }
    }

    /// Gives a deserialised battle its definitions back. Returns `None` unless there is one for each fighter, in the
    /// order in which they came. Those that were summoned may all be left out.
    pub fn with_kinds(self, kinds: Vec<Kind>) -> Option<Self> {
        let kinds = if kinds.len() == self.arena.actors().len() { kinds } else { self.with_summoned_kinds(kinds)? };
        Some(Self { arena: self.arena.with_kinds(kinds)?, ..self })
    }

    /// Sets the allowances that are made for the player's presses.
    pub fn aid(&mut self, aids: Aids) {
        if std::mem::replace(&mut self.aids, aids) != aids {
            self.wake();
        }
    }

    /// Sets what the difficulty changes.
    pub fn set_severity(&mut self, severity: Severity) {
        self.severity = severity;
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub fn formation(&self) -> Formation {
        self.formation
    }

    /// Returns where everyone stands and what each is doing, for a view.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn now_ms(&self) -> i64 {
        self.arena.now_ms()
    }

    pub fn turns(&self) -> &Turns<FighterId> {
        &self.turns
    }

    /// Returns the hero whose order is awaited.
    pub fn choosing(&self) -> Option<HeroId> {
        if let Stage::Choosing(hero) = self.stage { Some(hero) } else { None }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Stage::Over(outcome) = self.stage { Some(outcome) } else { None }
    }

    /// Returns what the fallen foes have given so far.
    pub fn spoils(&self) -> &Spoils {
        &self.spoils
    }

    /// Runs until the next event, or until `until_ms` if there is none before. Walls guide walking, and stop no blow.
    pub fn next_event(&mut self, until_ms: i64, terrain: &dyn Terrain) -> Option<TimedEvent> {
        let floor = Floor(terrain);
        let until_ms = until_ms.min(LATEST_MS - 1);
        while self.events.is_empty() {
            if let Some(event) = self.arena.next_event(self.wake_ms.min(until_ms), &floor) {
                self.events.push_back(TimedEvent { at_ms: event.at_ms, report: BattleEvent::Arena(event.clone()) });
                self.observe(event.actor, &event.kind, terrain);
                self.wake();
            } else if self.now_ms() >= self.wake_ms {
                self.wake_ms = match self.step(&floor) {
                    Next::Now => self.now_ms(),
                    Next::At(at_ms) => at_ms,
                    Next::OnEvent => LATEST_MS,
                };
            } else {
                break;
            }
        }
        self.events.pop_front()
    }

    /// Presses the button that parries a blow and times a skill. `at_ms` is when the input happened, which may be before
    /// the frame that handles it. Run the battle up to that time first.
    pub fn press(&mut self, at_ms: i64) {
        self.gesture(None, Gesture::Press, at_ms);
    }

    /// Presses the button that jumps a ground wave. `at_ms` is as for [`press`](Self::press).
    pub fn jump(&mut self, at_ms: i64) {
        self.gesture(None, Gesture::Jump, at_ms);
    }

    /// Lets go of the button of [`press`](Self::press), which ends a hold.
    pub fn release(&mut self, at_ms: i64) {
        self.gesture(None, Gesture::Release, at_ms);
    }

    fn wake(&mut self) {
        self.wake_ms = self.now_ms();
    }

    fn step(&mut self, floor: &Floor<'_>) -> Next {
        let settling = Stage::Settling { until_ms: self.now_ms() + Walk::PATIENCE_MS };
        match std::mem::replace(&mut self.stage, settling) {
            Stage::Settling { until_ms } => self.settle(until_ms),
            Stage::Striking(strike) => self.step_strike(strike, floor),
            Stage::Guarding(hero) => {
                if self.can_step_clear(hero) {
                    self.step_clear(hero, floor.0);
                }
                Next::Now
            }
            Stage::Attacking(acting) => self.step_go(acting, floor),
            waiting => self.wait(waiting, Next::OnEvent),
        }
    }

    /// Stays in a stage until `next`. A step that does not call this ends its stage, and the battle settles for the
    /// next go.
    fn wait(&mut self, stage: Stage, next: Next) -> Next {
        self.stage = stage;
        next
    }

    /// Lets the stage know of a contact, an action or a stagger in the arena.
    fn observe(&mut self, actor: ActorId, event: &EventKind, terrain: &dyn Terrain) {
        match (event, self.foe_of(actor)) {
            (&EventKind::Contact { target, attack, .. }, Some(_)) => self.note_blow(attack, target),
            (&EventKind::Entered { state: State::Attack, play: Some(MoveIndex::Action(action)), .. }, Some(foe)) => {
                self.take_effect(foe, action, terrain);
            }
            (&EventKind::Contact { target, .. }, None) => self.note_strike(actor, target),
            (EventKind::Entered { state: State::Stagger, .. }, Some(foe)) => self.note_stagger(foe),
            _ => {}
        }
    }

    fn report(&mut self, report: BattleEvent) {
        self.events.push_back(TimedEvent { at_ms: self.now_ms(), report });
    }

    /// Gives a body a command, and says whether it obeyed. The fallen obey nothing.
    fn tell(&mut self, actor: ActorId, command: Command) -> bool {
        self.arena.command(actor, command).is_ok()
    }
}
