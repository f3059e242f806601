//! Finds which duration in a monster's file a span of the timeline stands for.

use monster_definition::State;
use monster_definition::retime::Duration;
use monster_runtime::TrackId;

use crate::scene::Program;

/// Gives the authored duration that dragging the end of a span changes. A span that was cut short has none.
pub fn duration_of_span(program: &Program, index: usize) -> Option<Duration> {
    let Program::Track { id, timeline } = program else { return None };
    let span = timeline.spans().get(index).filter(|span| span.length_ms == span.planned_ms)?;
    if let Some((play, phase)) = span.play.zip(span.phase()) {
        return Some(Duration::Phase(play, phase));
    }
    match (span.state, id) {
        (State::Stagger, _) => Some(Duration::Stagger),
        (State::Defeated, _) => Some(Duration::Defeat),
        (_, TrackId::Moveset(id)) => {
            let movesets = &timeline.monster().movesets;
            let moveset = movesets.iter().position(|moveset| moveset.id == *id)?;
            // A move has three spans and is one step, so only its windup is counted.
            let earlier_spans = timeline.spans()[..index].iter();
            let step = earlier_spans.filter(|earlier| earlier.play.is_none() || earlier.state == State::Windup).count();
            if step < movesets[moveset].steps.len() {
                Some(Duration::Intent { moveset, step })
            } else {
                Some(Duration::LoopDelay { moveset })
            }
        }
        _ => None,
    }
}
