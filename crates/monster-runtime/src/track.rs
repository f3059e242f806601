//! Makes a timeline for each track: a state, attack, action, moveset or scenario that is played alone.

use std::fmt;

use monster_definition::{MoveId, MoveIndex, MovesetId, State, Unknown};

use crate::{MonsterRuntime, Span, Timeline};

/// How long an intent lasts when it is shown alone.
const INTENT_MS: u32 = 2400;

/// Something of a monster that can be played alone. It displays as `attack.rake` or `state.idle`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TrackId {
    /// A moveset's steps, looping if the moveset does.
    Moveset(MovesetId),
    /// An attack's three phases, played once.
    Attack(MoveId),
    /// An action's three phases, played once, with no contact.
    Action(MoveId),
    /// An intent loops, and a stagger or a defeat plays once. Windup, attack and recover each play the whole first
    /// attack.
    State(State),
    /// A staged interruption, death, change of detail or reset, played once.
    Scenario(Scenario),
}

/// What any monster can be put through, to show how it passes from one thing to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenario {
    /// An attack is broken off in the middle of its first interruptible phase, and the monster staggers.
    Interrupt,
    /// The monster is killed in the middle of an active window.
    Death,
    /// The monster attacks, while a view steps from the near level of detail to the far one.
    LodSwitch,
    /// The monster is killed and then reset.
    Reset,
}

impl Scenario {
    /// Every scenario, in the order of their tracks.
    pub const ALL: [Self; 4] = [Self::Interrupt, Self::Death, Self::LodSwitch, Self::Reset];

    /// Its name in a track's ID, such as `lod-switch`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Interrupt => "interrupt",
            Self::Death => "death",
            Self::LodSwitch => "lod-switch",
            Self::Reset => "reset",
        }
    }
}

impl fmt::Display for TrackId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moveset(id) => write!(f, "moveset.{id}"),
            Self::Attack(id) => write!(f, "attack.{id}"),
            Self::Action(id) => write!(f, "action.{id}"),
            Self::State(state) => write!(f, "state.{state}"),
            Self::Scenario(scenario) => write!(f, "scenario.{}", scenario.as_str()),
        }
    }
}

impl MonsterRuntime {
    /// Every track: of states, attacks, actions, movesets and scenarios, in that order.
    pub fn track_ids(&self) -> Vec<TrackId> {
        let monster = &self.monster;
        (State::ALL.iter().map(|&state| TrackId::State(state)))
            .chain(monster.attacks.iter().map(|attack| TrackId::Attack(attack.id.clone())))
            .chain(monster.actions.iter().map(|action| TrackId::Action(action.id.clone())))
            .chain(monster.movesets.iter().map(|moveset| TrackId::Moveset(moveset.id.clone())))
            .chain(Scenario::ALL.map(TrackId::Scenario))
            .collect()
    }

    /// The track that is written as `text`, such as `attack.rake`.
    pub fn track_id(&self, text: &str) -> Result<TrackId, Unknown> {
        let ids = self.track_ids();
        let found = ids.iter().find(|id| id.to_string() == text).cloned();
        found.ok_or_else(|| Unknown::new("track", text, ids.iter().map(TrackId::to_string)))
    }

    /// Makes a track's timeline, afresh on each call. It fails on a moveset, attack or action that the monster lacks.
    pub fn track(&self, id: &TrackId) -> Result<Timeline, Unknown> {
        let monster = &self.monster;
        let move_spans = |play: Option<MoveIndex>| match play {
            Some(play) => Ok(Span::of_move(monster, play, 0).to_vec()),
            None => Err(Unknown::new("track", &id.to_string(), self.track_ids().iter().map(TrackId::to_string))),
        };
        let spans = match id {
            TrackId::Moveset(id) => return self.timeline(id.as_str()).cloned(),
            TrackId::Attack(id) => {
                move_spans(monster.attacks.iter().position(|attack| attack.id == *id).map(MoveIndex::Attack))?
            }
            TrackId::Action(id) => {
                move_spans(monster.actions.iter().position(|action| action.id == *id).map(MoveIndex::Action))?
            }
            TrackId::State(state) if state.phase().is_some() => self.first_attack().to_vec(),
            TrackId::State(state) => vec![self.span_in_state(*state)],
            TrackId::Scenario(scenario) => self.scenario(*scenario),
        };
        let looping = matches!(id, TrackId::State(state) if state.is_intent());
        Ok(Timeline::new(monster.clone(), spans, looping))
    }

    fn span_in_state(&self, state: State) -> Span {
        let length_ms = match state {
            State::Stagger => self.monster.reactions.stagger_ms,
            State::Defeated => self.monster.reactions.defeat_ms,
            State::Windup | State::Attack | State::Recover => INTENT_MS / 4,
            _ => INTENT_MS,
        };
        Span::in_state(&self.monster, state, length_ms)
    }

    /// The three spans of the first attack. A monster with no attack passes through the same states with no move.
    fn first_attack(&self) -> [Span; 3] {
        if self.monster.attacks.is_empty() {
            [State::Windup, State::Attack, State::Recover].map(|state| self.span_in_state(state))
        } else {
            Span::of_move(&self.monster, MoveIndex::Attack(0), 0)
        }
    }

    fn scenario(&self, scenario: Scenario) -> Vec<Span> {
        let killed = || cut_short(&self.first_attack()[..2], self.span_in_state(State::Defeated));
        match scenario {
            Scenario::Interrupt => cut_short(&self.until_interruptible(), self.span_in_state(State::Stagger)),
            Scenario::Death => killed(),
            Scenario::LodSwitch => self.first_attack().to_vec(),
            Scenario::Reset => [killed(), vec![Span { fresh: true, ..self.span_in_state(State::Idle) }]].concat(),
        }
    }

    /// The first attack that can be interrupted, up to and including the phase that allows it. If there is none, the
    /// monster idles.
    fn until_interruptible(&self) -> Vec<Span> {
        for index in 0..self.monster.attacks.len() {
            let spans = Span::of_move(&self.monster, MoveIndex::Attack(index), 0);
            if let Some(phase) = spans.iter().position(|span| span.interruptible) {
                return spans[..=phase].to_vec();
            }
        }
        vec![self.span_in_state(State::Idle)]
    }
}

/// `spans` with the last one ended halfway by `next`, which starts where any lunge had got to.
fn cut_short(spans: &[Span], mut next: Span) -> Vec<Span> {
    let mut spans = spans.to_vec();
    if let Some(last) = spans.last_mut() {
        last.length_ms = last.length_ms.div_ceil(2);
        next.ahead = [last.ahead_at(i64::from(last.length_ms)); 2];
    }
    spans.push(next);
    spans
}
