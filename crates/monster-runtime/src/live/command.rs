//! Defines the commands that an actor can be given, and carries them out at the arena's current millisecond.

use glam::Vec2;
use monster_definition::{Id, MonsterDefinition, MoveId, MoveIndex, MovesetId, State, Status, Unknown, limits};

use super::actor::Clock;
use super::motion::{Goal, Shove, Stride};
use super::script::ResolvedStep;
use super::{Actor, ActorId, EventKind, Kind};
use crate::Placement;

/// One move of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Beat {
    /// The move, by its index in the actor's definition.
    pub play: MoveIndex,
    /// Milliseconds added to the move's recovery, this once. A negative number shortens it.
    pub recovery_extra_ms: i32,
}

/// What [`Arena::command`](crate::Arena::command) can tell an actor. A defeated one takes only `Reset`.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Plays a moveset with the sampler's exact timing, whatever the ranges and cooldowns.
    Play(MovesetId),
    /// Plays one attack or action, unless it is cooling down.
    Perform(MoveId),
    /// Plays one attack or action as a moveset's step would, whatever its cooldown.
    Begin {
        /// The move, by its index in the actor's definition.
        play: MoveIndex,
        /// Milliseconds added to the move's recovery, this once.
        recovery_extra_ms: u32,
    },
    /// Plays some moves one straight after another, as a moveset's steps would, whatever their cooldowns.
    Chain(Vec<Beat>),
    /// Walks to a point of the ground, around walls.
    MoveTo(Vec2),
    /// Walks to a point of the ground like `MoveTo`, but faces its target all the way.
    BackTo(Vec2),
    /// Puts the actor at a placement at once.
    Place(Placement),
    /// Keeps walking in a direction; zero stops it. Inside a move, both this and `MoveTo` wait for its end.
    Steer(Vec2),
    /// Sets whether its body blocks others and is blocked by them, as it does at first. Walls always block it.
    Tangible(bool),
    /// Sets whom it turns to face. `None` makes it lose its target.
    Target(Option<ActorId>),
    /// Staggers it, if its current span can be interrupted.
    Interrupt,
    /// Deals damage that the game's rules have worked out.
    Hurt {
        /// Points to take away, less what a shield absorbs. With none left, it is defeated.
        health: u32,
        /// Added to its posture damage, unless it is staggering. At `stats.posture` it staggers, as soon as it can be
        /// interrupted.
        posture: u32,
    },
    /// Deals damage to one of its `breakable` parts alone. A part that has no health left breaks, and staggers it.
    HurtPart {
        /// An index into its `breakable`.
        part: usize,
        /// Points to take from the part.
        health: u32,
    },
    /// Says that a blow of this affinity has landed. It staggers if it is winding up an attack that is `broken_by` that.
    Disrupt(Id),
    /// Gives it a status, whose turns then pass by themselves. A stun also staggers it.
    Inflict(Status),
    /// Ends its harmful statuses.
    Cure,
    /// Gives back this much health, up to the maximum. It cannot revive.
    Heal(u32),
    /// Slides it over the ground, as in a knockback or a dodge.
    Shove {
        /// Metres along the world's x and z. Walls and bodies can stop it short.
        by: Vec2,
        /// How long the slide takes, rounded up to at least one whole grid step. It starts fast and slows.
        over_ms: u32,
    },
    /// Changes to this boss phase; 0 is the monster as written. A driven monster changes phase by itself.
    EnterPhase(usize),
    /// Sets one of the game's own facts, for its brain's rules.
    Tell {
        /// The name that a rule's `when` tests. The four built-in facts cannot be overridden.
        fact: String,
        /// The fact's value, which must be finite. It holds until the actor is told another, or is reset.
        value: f64,
    },
    /// Returns the actor to how it was spawned, from any state.
    Reset,
}

impl Command {
    /// Whether every floating-point number in the command is finite.
    fn is_finite(&self) -> bool {
        match self {
            Self::Place(at) => at.position.is_finite() && at.yaw.is_finite(),
            Self::MoveTo(point) | Self::BackTo(point) => point.is_finite(),
            Self::Steer(direction) => direction.is_finite(),
            Self::Shove { by, .. } => by.is_finite(),
            Self::Tell { value, .. } => value.is_finite(),
            _ => true,
        }
    }
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The actor has fallen, and takes only [`Command::Reset`].
    #[error("it is defeated")]
    Defeated,
    /// It is in this state of a move or a stagger, and so cannot start anything new, or cannot be interrupted.
    #[error("it is committed to its {0}")]
    Committed(State),
    /// A status stuns it.
    #[error("it is stunned")]
    Stunned,
    /// The move has been lost with a part.
    #[error("the part that it needs for that move is broken")]
    Broken,
    /// The move can be performed from this time of the arena's clock.
    #[error("that move is cooling down until {0} ms")]
    CoolingDown(i64),
    /// The actor, or the target given to it, has this index and is not of this arena.
    #[error("the arena has no actor {0}")]
    NoSuchActor(usize),
    /// A number in the command is NaN or infinite.
    #[error("a position, direction or fact is not a finite number")]
    NotFinite,
    /// Its definition has no such moveset, move or phase.
    #[error(transparent)]
    Unknown(#[from] Unknown),
}

impl Actor {
    fn require_free(&self) -> Result<(), Refusal> {
        if !self.is_free() {
            return Err(Refusal::Committed(self.state()));
        }
        if self.statuses.is_stunned() { Err(Refusal::Stunned) } else { Ok(()) }
    }

    fn require_move(&self, play: MoveIndex, monster: &MonsterDefinition) -> Result<(), Refusal> {
        let ids = monster.moves().map(|(_, timing)| timing.id.as_str());
        monster.timing(play).ok_or_else(|| Unknown::new("move", &format!("{play:?}"), ids))?;
        if self.broken().disable(monster, play) { Err(Refusal::Broken) } else { Ok(()) }
    }

    fn begin(&mut self, beats: &[Beat], monster: &MonsterDefinition, clock: &mut Clock) -> Result<(), Refusal> {
        beats.iter().try_for_each(|beat| self.require_move(beat.play, monster))?;
        self.require_free()?;
        self.goal = Goal::Stand;
        let steps = beats.iter().map(|&Beat { play, recovery_extra_ms }| ResolvedStep::Move {
            play,
            recovery_extra_ms: recovery_extra_ms.min(limits::DURATION_MS as i32),
        });
        self.play_once(steps.collect(), monster, clock);
        Ok(())
    }

    pub(super) fn obey(&mut self, command: Command, kind: &Kind, clock: &mut Clock) -> Result<(), Refusal> {
        let monster = kind.phase_or_first(self.phase);
        match command {
            Command::Reset => {
                let summoned = self.summoned.take();
                *self = Self { summoned, ..Self::new(self.id, self.spawn, kind.phase_or_first(0), clock.now_ms) };
                self.report(clock, EventKind::Reset);
            }
            _ if !self.is_alive() => return Err(Refusal::Defeated),
            _ if !command.is_finite() => return Err(Refusal::NotFinite),
            Command::Play(id) => {
                let moveset = monster.moveset(id.as_str())?;
                self.require_free()?;
                self.goal = Goal::Stand;
                let steps = ResolvedStep::all_of(monster, moveset, self.broken());
                if moveset.looping {
                    self.play_looping(steps, monster, clock);
                } else {
                    self.play_once(steps, monster, clock);
                }
            }
            Command::Perform(id) => {
                let play = monster.find_move(id.as_str())?;
                self.require_move(play, monster)?;
                self.require_free()?;
                if self.ready_at(play) > clock.now_ms {
                    return Err(Refusal::CoolingDown(self.ready_at(play)));
                }
                self.play_once([ResolvedStep::Move { play, recovery_extra_ms: 0 }].into(), monster, clock);
            }
            Command::Begin { play, recovery_extra_ms } => {
                let recovery_extra_ms = recovery_extra_ms.try_into().unwrap_or(i32::MAX);
                self.begin(&[Beat { play, recovery_extra_ms }], monster, clock)?;
            }
            Command::Chain(beats) => self.begin(&beats, monster, clock)?,
            Command::Place(at) => {
                self.stride = Stride::standing(at);
                self.head_for(Goal::Stand, monster, clock);
            }
            Command::BackTo(point) => self.head_for(Goal::BackTo(point), monster, clock),
            Command::MoveTo(point) => self.head_for(Goal::Point(point, State::Pursue), monster, clock),
            Command::Steer(toward) => {
                let goal = toward.try_normalize().map_or(Goal::Stand, Goal::Direction);
                self.head_for(goal, monster, clock);
            }
            Command::Target(None) => self.lose_target(monster, clock),
            Command::Target(target) => self.target = target,
            Command::Interrupt if self.span().interruptible => self.stagger(monster, clock),
            Command::Interrupt => return Err(Refusal::Committed(self.state())),
            Command::Hurt { health, posture } => {
                self.health = self.health.saturating_sub(self.statuses.absorb(health));
                // One stagger cannot be chained into the next.
                if self.state() != State::Stagger {
                    self.posture_damage = self.posture_damage.saturating_add(posture);
                }
                if self.health == 0 { self.defeat(monster, clock) } else { self.stagger_if_due(monster, clock) }
            }
            Command::HurtPart { part, health } => self.hurt_part(part, health, monster, clock),
            Command::Disrupt(affinity) => self.disrupt(&affinity, monster, clock),
            Command::Inflict(status) => self.inflict(&status, monster, clock),
            Command::Cure => _ = self.statuses.cure(),
            Command::Tangible(is_tangible) => self.is_tangible = is_tangible,
            Command::Heal(health) => self.health = self.health.saturating_add(health).min(self.max_health),
            Command::Shove { by, over_ms } => self.shove = Some(Shove::new(by, over_ms)),
            Command::EnterPhase(phase) => {
                let numbers = (0..=monster.phases.len()).map(|number| number.to_string());
                let next = kind.in_phase(phase).ok_or_else(|| Unknown::new("phase", &phase.to_string(), numbers))?;
                self.require_free()?;
                self.change_phase(phase, next, clock);
            }
            Command::Tell { fact, value } => {
                self.facts.retain(|(known, _)| *known != fact);
                self.facts.push((fact, value));
            }
        }
        Ok(())
    }
}
