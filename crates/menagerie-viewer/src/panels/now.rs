//! What the panels show that changes with time.

use menagerie_game::ring::Side;
use monster_definition::{MoveId, Phase, State};
use monster_runtime::ActionId;

use crate::scene::Viewer;

#[derive(Clone, Default, PartialEq)]
pub struct Now {
    /// The time since the start of what is playing.
    pub t_ms: i64,
    /// The time within the current loop.
    pub t_in_cycle_ms: i64,
    pub is_playing: bool,
    /// It is `None` while a model's own clip plays.
    pub state: Option<State>,
    /// The attack or action that is being played, if one is.
    pub current_move: Option<CurrentMove>,
    /// Counts the loops of the track so far.
    pub cycle: i64,
}

#[derive(Clone, PartialEq)]
pub struct CurrentMove {
    pub id: MoveId,
    pub phase: Phase,
    pub action_id: ActionId,
}

impl Now {
    pub fn of(viewer: &Viewer) -> Self {
        let playback = &viewer.playback;
        let mut now = Self {
            t_ms: playback.t_ms(),
            t_in_cycle_ms: playback.t_in_cycle_ms(),
            is_playing: playback.is_playing(),
            ..Self::default()
        };
        if let Some(fight) = playback.bout().map(|bout| bout.fight()) {
            let actor = fight.actor(Side::Monster);
            let timing = actor.span().play.and_then(|play| fight.definition(Side::Monster).timing(play));
            now.state = Some(actor.state());
            now.current_move =
                CurrentMove::new(timing.map(|timing| timing.id), actor.span().phase(), actor.action_id());
        } else if let Some(sample) = playback.sample() {
            now.state = Some(sample.state);
            now.current_move = CurrentMove::new(sample.attack.or(sample.action), sample.phase, sample.action_id);
            now.cycle = sample.cycle;
        }
        now
    }

    pub fn move_id(&self) -> Option<&MoveId> {
        Some(&self.current_move.as_ref()?.id)
    }
}

impl CurrentMove {
    fn new(id: Option<&MoveId>, phase: Option<Phase>, action_id: Option<ActionId>) -> Option<Self> {
        Some(Self { id: id?.clone(), phase: phase?, action_id: action_id? })
    }
}
