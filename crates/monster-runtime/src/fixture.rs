//! Lists a monster's fixtures: named milliseconds of its tracks, which links, tests and pictures freeze.

use monster_definition::Unknown;

use crate::{MonsterRuntime, Scenario, Span, Timeline, TrackId};

/// The names of the three times that [`Span::points`] gives.
const POINT_NAMES: [&str; 3] = ["start", "mid", "end"];

/// A named millisecond of a track, for a link, a test or a picture to freeze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The fixture's name, such as `attack.rake.active.mid`.
    pub id: String,
    /// The track to play, through [`MonsterRuntime::track`].
    pub track: TrackId,
    /// The time from the start of that track.
    pub t_ms: i64,
}

impl MonsterRuntime {
    /// Every fixture: of states, attacks, actions, movesets and scenarios, in that order.
    pub fn fixtures(&self) -> Vec<Fixture> {
        self.track_ids().iter().flat_map(|track| self.fixtures_of(track)).collect()
    }

    /// The fixtures of one track: the start, middle and end of each span that the track is about, or a scenario's one
    /// key moment. The list is empty for a track that the monster lacks.
    pub fn fixtures_of(&self, track: &TrackId) -> Vec<Fixture> {
        let Ok(timeline) = self.track(track) else { return Vec::new() };
        let of_span = |name: String, span: &Span| {
            let points = POINT_NAMES.iter().zip(span.points());
            points.map(move |(point, t_ms)| Fixture { id: format!("{name}.{point}"), track: track.clone(), t_ms })
        };
        let spans = timeline.spans().iter();
        match track {
            TrackId::State(state) => {
                spans.filter(|span| span.state == *state).flat_map(|span| of_span(track.to_string(), span)).collect()
            }
            TrackId::Attack(_) | TrackId::Action(_) => {
                spans.filter_map(|span| Some(of_span(format!("{track}.{}", span.phase()?), span))).flatten().collect()
            }
            TrackId::Moveset(_) => {
                spans.enumerate().flat_map(|(i, span)| of_span(format!("{track}.{i}"), span)).collect()
            }
            TrackId::Scenario(scenario) => {
                vec![Fixture { id: track.to_string(), track: track.clone(), t_ms: key_moment_ms(*scenario, &timeline) }]
            }
        }
    }

    /// The fixture with an ID such as `attack.rake.active.mid`. The error names the nearest IDs.
    pub fn fixture(&self, id: &str) -> Result<Fixture, Unknown> {
        let tracks = self.track_ids().into_iter().filter(|track| id.starts_with(&track.to_string()));
        let found = tracks.flat_map(|track| self.fixtures_of(&track)).find(|fixture| fixture.id == id);
        found.ok_or_else(|| Unknown::new("fixture", id, self.fixtures().into_iter().map(|fixture| fixture.id)))
    }
}

/// The millisecond that shows what a scenario is about.
fn key_moment_ms(scenario: Scenario, timeline: &Timeline) -> i64 {
    let spans = timeline.spans();
    let [start, mid, end] = spans[spans.len() - 1].points();
    match scenario {
        Scenario::Interrupt => (start + mid) / 2,
        Scenario::Death => end,
        Scenario::LodSwitch => {
            let [_, mid_active, _] = spans[1].points();
            mid_active
        }
        Scenario::Reset => start,
    }
}
