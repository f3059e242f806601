//! One live monster or hero: its state, timers, target, health, posture and cooldowns.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};
use monster_definition::{MonsterDefinition, MoveIndex, State};
use serde::{Deserialize, Serialize};

use super::driver::Mind;
use super::motion::{Goal, Shove, Stride};
use super::script::Script;
use super::{Event, EventKind, may_follow};
use crate::placement::heading;
use crate::span::lift;
use crate::{ActionId, Moment, Placement, RECENT_SPANS, RecentSpan, Span};

/// For a definition that states no `max_health`.
const DEFAULT_HEALTH: u32 = 100;
/// The planned length of an intent that lasts until the next command.
const OPEN_ENDED_MS: u32 = 1000;

/// Names an actor within the [`Arena`](crate::Arena) that spawned it, for as long as that lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(pub(super) usize);

impl ActorId {
    /// Actors count from 0, in the order of spawning.
    pub fn index(self) -> usize {
        self.0
    }
}

/// Actors of one team neither notice nor hit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team(pub u8);

/// Who gives an actor its commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// In real time: it perceives, asks its brain and commands itself.
    Driven,
    /// It does only what it is told, as a player's hero does, or a monster in a turn-based battle.
    Commanded,
}

/// How an actor enters an arena, and what a reset returns it to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// Also its home, for the leash and for a reset.
    pub placement: Placement,
    /// Every actor of another team is its enemy.
    pub team: Team,
    /// Whether it fights by itself or waits to be told.
    pub control: Control,
}

/// A span as it is being lived.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stint {
    pub span: Span,
    pub action: Option<ActionId>,
    /// It lasts until the next command.
    pub open_ended: bool,
}

/// The time, and where actors put what happens to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    pub now_ms: i64,
    pub actions_begun: u64,
    pub events: VecDeque<Event>,
}

/// One live monster or hero, to be read. It is changed through its [`Arena`](crate::Arena), which also gives its
/// placement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub(super) id: ActorId,
    pub(super) spawn: Spawn,
    pub(super) born_ms: i64,
    pub(super) phase: usize,
    pub(super) health: u32,
    pub(super) max_health: u32,
    pub(super) posture_damage: u32,
    pub(super) target: Option<ActorId>,
    /// The current span, then those before it.
    pub(super) stints: Vec<Stint>,
    pub(super) script: Script,
    /// When each move that is cooling down can be used again.
    pub(super) cooldowns: Vec<(MoveIndex, i64)>,
    pub(super) blow: Blow,
    pub(super) stride: Stride,
    pub(super) goal: Goal,
    pub(super) shove: Option<Shove>,
    pub(super) is_tangible: bool,
    pub(super) mind: Mind,
    pub(super) facts: Vec<(String, f64)>,
}

/// The progress of the current attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Blow {
    pub landed_on: Vec<ActorId>,
    pub met_wall: bool,
    /// Where the root stood as the active window opened.
    pub let_go: Placement,
    /// Metres of lunge that have been asked for so far, and that walls and bodies have allowed.
    pub asked: f32,
    pub allowed: f32,
}

impl Actor {
    pub(super) fn new(id: ActorId, spawn: Spawn, monster: &MonsterDefinition, now_ms: i64) -> Self {
        let max_health = monster.stats.max_health.unwrap_or(DEFAULT_HEALTH);
        let span = Span { start_ms: now_ms, ..Span::in_state(monster, State::Idle, OPEN_ENDED_MS) };
        Self {
            id,
            spawn,
            born_ms: now_ms,
            phase: 0,
            health: max_health,
            max_health,
            posture_damage: 0,
            target: None,
            stints: vec![Stint { span, action: None, open_ended: true }],
            script: Script::default(),
            cooldowns: Vec::new(),
            blow: Blow::default(),
            stride: Stride::standing(spawn.placement),
            goal: Goal::Stand,
            shove: None,
            is_tangible: true,
            mind: Mind::default(),
            facts: Vec::new(),
        }
    }

    /// What its arena's commands and events call it.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The one that it was spawned on. It never changes.
    pub fn team(&self) -> Team {
        self.spawn.team
    }

    /// That of its current [`span`](Self::span).
    pub fn state(&self) -> State {
        self.span().state
    }

    /// The current span. Its `start_ms` is the arena's time.
    pub fn span(&self) -> &Span {
        &self.stints[0].span
    }

    /// This playing of its attack or action. `None` outside a move.
    pub fn action_id(&self) -> Option<ActionId> {
        self.stints[0].action
    }

    /// The boss phase; 0 is the monster as written.
    pub fn phase(&self) -> usize {
        self.phase
    }

    /// From [`max_health`](Self::max_health) down to 0, at which it is defeated.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The definition's, or 100 if that states none. It is set at spawning, and no phase changes it.
    pub fn max_health(&self) -> u32 {
        self.max_health
    }

    /// Taken since it last staggered.
    pub fn posture_damage(&self) -> u32 {
        self.posture_damage
    }

    /// Whom it turns to face. `None` until it notices or is given someone, and after it loses them.
    pub fn target(&self) -> Option<ActorId> {
        self.target
    }

    /// False from the first millisecond of its fall until it is reset.
    pub fn is_alive(&self) -> bool {
        self.state() != State::Defeated
    }

    /// Whether it can take up something new: it is in one of the four intents.
    pub fn is_free(&self) -> bool {
        self.state().is_intent()
    }

    /// The time from which a move is off cooldown.
    pub fn ready_at(&self, play: MoveIndex) -> i64 {
        self.cooldowns.iter().find(|(it, _)| *it == play).map_or(0, |(_, at_ms)| *at_ms)
    }

    pub(super) fn is_enemy(&self, other: &Self) -> bool {
        other.team() != self.team() && other.is_alive()
    }

    /// When the current span ends of its own accord.
    pub(super) fn edge_ms(&self) -> Option<i64> {
        (!self.stints[0].open_ended).then(|| self.span().end_ms())
    }

    pub(super) fn report(&self, clock: &mut Clock, kind: EventKind) {
        clock.events.push_back(Event { at_ms: clock.now_ms, actor: self.id, kind });
    }

    /// Every change of state goes through here.
    pub(super) fn enter(&mut self, mut stint: Stint, clock: &mut Clock) {
        let (state, now_ms) = (stint.span.state, clock.now_ms);
        debug_assert!(may_follow(self.state(), state), "{} cannot follow {}", state, self.state());
        if !state.is_intent() && !matches!(state, State::Attack | State::Recover) {
            self.stride.halt(now_ms);
        }
        (stint.span.start_ms, stint.span.walked, stint.span.velocity) =
            (now_ms, self.stride.walked_at(now_ms), Vec2::ZERO);
        // A span that lasted no time was never seen, and would push a real one out of the pose's memory.
        if self.span().start_ms == now_ms && self.stints.len() > 1 {
            self.stints.remove(0);
        }
        self.stints.truncate(RECENT_SPANS - 1);
        self.stints.insert(0, stint);
        self.report(clock, EventKind::Entered { state, play: stint.span.play, action: stint.action });
    }

    /// Takes up an intent until further notice.
    pub(super) fn intend(&mut self, state: State, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.state() != state || !self.stints[0].open_ended {
            self.enter(
                Stint { span: Span::in_state(monster, state, OPEN_ENDED_MS), action: None, open_ended: true },
                clock,
            );
        }
    }

    pub(super) fn moment(&self, monster: &MonsterDefinition, now_ms: i64) -> Moment {
        let progress = self.span().progress(now_ms - self.span().start_ms);
        let recent = self.stints.iter().enumerate().map(|(index, Stint { span, .. })| {
            let age_ms = now_ms - span.start_ms;
            // A pose counts on from the start of a span at its velocity, which for a live one has varied.
            let walked = if index == 0 { self.stride.walked_at(now_ms) - span.walked_in(age_ms) } else { span.walked };
            RecentSpan::of(span, age_ms, walked)
        });
        let mut moment = Moment::new(now_ms - self.born_ms, recent);
        let (gaze, far) = (self.stride.gaze_at(now_ms), 100.0);
        moment.aim = (gaze != 0.0).then(|| Vec3::new(heading(gaze).x, 0.0, heading(gaze).y) * far);
        (moment.progress, moment.lift) = (progress, lift(monster, self.state(), progress));
        moment.turned = self.stride.turned_at(now_ms);
        moment
    }
}
