//! Defines [`Actor`], one live monster or hero: its state, timers, target, health, posture and cooldowns.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};
use monster_definition::{MonsterDefinition, MonsterId, MoveIndex, State};
use serde::{Deserialize, Serialize};

use super::afflict::StatusClock;
use super::driver::Mind;
use super::motion::{Goal, Shove, Stride};
use super::script::Script;
use super::{Event, EventKind, may_follow};
use crate::placement::heading;
use crate::span::lift;
use crate::volume::Bearing;
use crate::{ActionId, BrokenParts, Moment, Placement, RECENT_SPANS, RecentSpan, Span, Statuses};

/// The health of a monster whose definition states no `max_health`.
const DEFAULT_HEALTH: u32 = 100;
/// The planned length of an intent that lasts until the next command.
const OPEN_ENDED_MS: u32 = 1000;
/// How far away, in metres, the point that an actor looks at is placed.
const AIM_DISTANCE: f32 = 100.0;

/// Names an actor within the [`Arena`](crate::Arena) that spawned it, for as long as that arena lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(pub(super) usize);

impl ActorId {
    /// Actors count from 0, in the order of spawning.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A side in a fight. Actors of one team neither notice nor hit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team(pub u8);

/// Who gives an actor its commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// The actor commands itself in real time, from what it perceives and what its brain chooses.
    Driven,
    /// The actor does only what it is told, as a player's hero does, or a monster in a turn-based battle.
    Commanded,
}

/// How an actor enters an arena, and what a reset returns it to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// Where the actor starts. This is also its home, for the leash and for a reset.
    pub placement: Placement,
    /// The actor's side. Every actor of another team is its enemy.
    pub team: Team,
    /// Whether it fights by itself or waits to be told.
    pub control: Control,
}

/// A span that an actor is in, or was in lately.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LiveSpan {
    pub span: Span,
    /// The playing of a move that the span belongs to, if any.
    pub action: Option<ActionId>,
    /// True if the span lasts until the next command, whatever its length.
    pub open_ended: bool,
}

/// The arena's time, its counter of action IDs, and the queue of events that the caller has not yet taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    pub now_ms: i64,
    pub actions_begun: u64,
    pub events: VecDeque<Event>,
}

/// One live monster or hero. It can only be read: change it through its [`Arena`](crate::Arena), which also gives its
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
    #[serde(rename = "stints")]
    pub(super) spans: Vec<LiveSpan>,
    pub(super) script: Script,
    /// When each move that is cooling down can be used again.
    pub(super) cooldowns: Vec<(MoveIndex, i64)>,
    #[serde(rename = "blow")]
    pub(super) attack_progress: AttackProgress,
    pub(super) stride: Stride,
    pub(super) goal: Goal,
    pub(super) shove: Option<Shove>,
    pub(super) is_tangible: bool,
    pub(super) mind: Mind,
    /// The game's own facts, each as a name and a value, for the brain's rules to test.
    pub(super) facts: Vec<(String, f64)>,
    pub(super) statuses: Statuses,
    pub(super) status_clocks: Vec<StatusClock>,
    /// The health that each of its `breakable` parts has left.
    pub(super) part_health: Vec<u32>,
    pub(super) summoned: Option<Summoned>,
}

/// Where a summoned actor came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Summoned {
    pub by: ActorId,
    /// Its own kind, among its summoner's.
    pub monster: MonsterId,
}

/// The progress of the current attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct AttackProgress {
    /// The targets that it has touched. It touches each only once.
    pub landed_on: Vec<ActorId>,
    /// True once a wall has stopped it.
    pub met_wall: bool,
    /// A bit for each projectile that has ended at a wall.
    pub spent_shots: u32,
    /// The point of the ground where it first hit a target or a wall.
    pub struck_at: Option<Vec2>,
    /// Where the root stood as the active window opened.
    pub let_go: Placement,
    /// Metres of lunge that the attack has asked for so far.
    pub asked: f32,
    /// Metres of that lunge that walls and bodies have allowed.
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
            spans: vec![LiveSpan { span, action: None, open_ended: true }],
            script: Script::default(),
            cooldowns: Vec::new(),
            attack_progress: AttackProgress::default(),
            stride: Stride::standing(spawn.placement),
            goal: Goal::Stand,
            shove: None,
            is_tangible: true,
            mind: Mind::default(),
            facts: Vec::new(),
            statuses: Statuses::default(),
            status_clocks: Vec::new(),
            part_health: monster.breakable.iter().map(|part| part.health).collect(),
            summoned: None,
        }
    }

    /// The ID that the arena's commands and events use for this actor.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The team that the actor was spawned on. It never changes.
    pub fn team(&self) -> Team {
        self.spawn.team
    }

    /// The state of the current [`span`](Self::span).
    pub fn state(&self) -> State {
        self.span().state
    }

    /// The current span. Its `start_ms` is on the arena's clock.
    pub fn span(&self) -> &Span {
        &self.spans[0].span
    }

    /// The ID of this playing of an attack or action. `None` outside a move.
    pub fn action_id(&self) -> Option<ActionId> {
        self.spans[0].action
    }

    /// The boss phase; 0 is the monster as written.
    pub fn phase(&self) -> usize {
        self.phase
    }

    /// The remaining health, from [`max_health`](Self::max_health) down to 0, at which the actor is defeated.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The definition's `max_health`, or 100 if it states none. It is set at spawning, and no phase changes it.
    pub fn max_health(&self) -> u32 {
        self.max_health
    }

    /// The posture damage taken since the actor last staggered.
    pub fn posture_damage(&self) -> u32 {
        self.posture_damage
    }

    /// The statuses that it is under in real time. A turn-based game keeps its own.
    pub fn statuses(&self) -> &Statuses {
        &self.statuses
    }

    /// The health that each of its `breakable` parts has left, in their order.
    pub fn part_health(&self) -> &[u32] {
        &self.part_health
    }

    /// The parts that have no health left.
    pub fn broken(&self) -> BrokenParts {
        let bits = self.part_health.iter().zip(0..u8::BITS).map(|(&health, bit)| u8::from(health == 0) << bit);
        BrokenParts(bits.sum())
    }

    /// The actor that summoned this one, if any did.
    pub fn summoner(&self) -> Option<ActorId> {
        self.summoned.as_ref().map(|summoned| summoned.by)
    }

    /// Whom it turns to face. `None` until it notices or is given someone, and after it loses them.
    pub fn target(&self) -> Option<ActorId> {
        self.target
    }

    /// False from the first millisecond of its fall until it is reset.
    pub fn is_alive(&self) -> bool {
        self.state() != State::Defeated
    }

    /// Whether the actor can start something new: it is idle, investigating, pursuing or repositioning.
    pub fn is_free(&self) -> bool {
        self.state().is_intent()
    }

    /// The time from which a move is off cooldown.
    pub fn ready_at(&self, play: MoveIndex) -> i64 {
        match self.cooldowns.iter().find(|(cooling, _)| *cooling == play) {
            Some(&(_, ready_ms)) => ready_ms,
            None => 0,
        }
    }

    /// What decides its colliders at `now_ms` plus `within_ms`, a fraction of a millisecond.
    pub(super) fn bearing(&self, now_ms: i64, within_ms: f32) -> Bearing {
        let span = self.span();
        let progress = ((now_ms - span.start_ms) as f32 + within_ms) / span.planned_ms as f32;
        Bearing { state: span.state, play: span.play, progress, broken: self.broken() }
    }

    /// Whether it is alive, and decides for itself.
    pub(super) fn is_driven(&self) -> bool {
        self.spawn.control == Control::Driven && self.is_alive()
    }

    pub(super) fn is_enemy(&self, other: &Self) -> bool {
        other.team() != self.team() && other.is_alive()
    }

    /// When the current span ends by itself. `None` if it lasts until the next command.
    pub(super) fn edge_ms(&self) -> Option<i64> {
        if self.spans[0].open_ended { None } else { Some(self.span().end_ms()) }
    }

    pub(super) fn report(&self, clock: &mut Clock, kind: EventKind) {
        clock.events.push_back(Event { at_ms: clock.now_ms, actor: self.id, kind });
    }

    /// Starts a span now. Every change of state goes through here.
    pub(super) fn enter(&mut self, mut entered: LiveSpan, clock: &mut Clock) {
        let state = entered.span.state;
        let now_ms = clock.now_ms;
        debug_assert!(may_follow(self.state(), state), "{} cannot follow {}", state, self.state());
        if !state.is_intent() && !matches!(state, State::Attack | State::Recover) {
            self.stride.halt(now_ms);
        }
        entered.span.start_ms = now_ms;
        entered.span.walked = self.stride.walked_at(now_ms);
        entered.span.velocity = Vec2::ZERO;
        // A span that lasted no time was never seen, and would push a real one out of the pose's memory.
        if self.span().start_ms == now_ms && self.spans.len() > 1 {
            self.spans.remove(0);
        }
        self.spans.truncate(RECENT_SPANS - 1);
        self.spans.insert(0, entered);
        self.report(clock, EventKind::Entered { state, play: entered.span.play, action: entered.action });
    }

    /// Enters an intent, such as idle or pursue, that lasts until the next command.
    pub(super) fn intend(&mut self, state: State, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.state() != state || !self.spans[0].open_ended {
            let span = Span::in_state(monster, state, OPEN_ENDED_MS);
            self.enter(LiveSpan { span, action: None, open_ended: true }, clock);
        }
    }

    pub(super) fn moment(&self, monster: &MonsterDefinition, now_ms: i64) -> Moment {
        let progress = self.span().progress(now_ms - self.span().start_ms);
        let recent = self.spans.iter().enumerate().map(|(index, LiveSpan { span, .. })| {
            let age_ms = now_ms - span.start_ms;
            // A pose adds velocity times age to `walked`. A live velocity varies, so work back from the true total.
            let walked = if index == 0 { self.stride.walked_at(now_ms) - span.walked_in(age_ms) } else { span.walked };
            RecentSpan::of(span, age_ms, walked)
        });
        let mut moment = Moment::new(now_ms - self.born_ms, recent);
        let gaze = self.stride.gaze_at(now_ms);
        if gaze != 0.0 {
            let direction = heading(gaze);
            moment.aim = Some(Vec3::new(direction.x, 0.0, direction.y) * AIM_DISTANCE);
        }
        moment.progress = progress;
        moment.broken = self.broken();
        moment.lift = lift(monster, self.state(), progress);
        moment.turned = self.stride.turned_at(now_ms);
        moment
    }
}
