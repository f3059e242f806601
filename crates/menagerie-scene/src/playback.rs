//! What is playing, and the time in it.

use monster_definition::{State, Unknown};
use monster_runtime::{LATEST_MS, Moment, Sample, Timeline, TrackId};

use crate::{LinkError, Selection, Subject};

/// A one-shot stays on its end this long before it plays again.
const HOLD_MS: i64 = 600;

#[derive(Clone, Debug)]
pub enum Program {
    Track { id: TrackId, timeline: Timeline },
    Clip { index: usize, name: String, duration_ms: i64 },
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub program: Program,
    time_ms: f64,
    playing: bool,
    /// The fixture that was asked for, until the time moves.
    fixture: Option<String>,
}

impl Program {
    fn track(subject: &Subject, id: TrackId, key: &'static str) -> Result<Self, LinkError> {
        Ok(Self::Track { timeline: subject.runtime.track(&id).map_err(LinkError::unknown(key))?, id })
    }

    fn clip(subject: &Subject, name: &str) -> Result<Self, LinkError> {
        let clips = subject.rig().clips();
        let unknown = || LinkError::unknown("clip")(Unknown::new("clip", name, clips.iter().map(|clip| &clip.name)));
        let index = clips.iter().position(|clip| clip.name == name).ok_or_else(unknown)?;
        Ok(Self::Clip { index, name: name.to_owned(), duration_ms: i64::from(clips[index].duration_ms.max(1)) })
    }

    fn usual(subject: &Subject) -> Result<Self, LinkError> {
        let monster = subject.definition();
        let mut movesets =
            monster.brain.iter().flat_map(|it| it.movesets()).chain(monster.movesets.iter().map(|it| &it.id));
        let attack = || monster.attacks.first().map(|attack| TrackId::Attack(attack.id.clone()));
        match (movesets.next().cloned().map(TrackId::Moveset).or_else(attack), subject.rig().clips().first()) {
            (Some(id), _) => Self::track(subject, id, "track"),
            (None, Some(clip)) => Self::clip(subject, &clip.name),
            (None, None) => Self::track(subject, TrackId::State(State::Idle), "track"),
        }
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        match self {
            Self::Track { timeline, .. } => Some(timeline),
            Self::Clip { .. } => None,
        }
    }

    pub fn duration_ms(&self) -> i64 {
        match self {
            Self::Track { timeline, .. } => timeline.duration_ms(),
            Self::Clip { duration_ms, .. } => *duration_ms,
        }
    }

    pub fn is_looping(&self) -> bool {
        self.timeline().is_none_or(Timeline::is_looping)
    }

    /// How a link asks for it.
    pub fn selection(&self) -> Selection {
        match self {
            Self::Track { id: TrackId::Moveset(id), .. } => Selection::Moveset(id.to_string()),
            Self::Track { id, .. } => Selection::Track(id.to_string()),
            Self::Clip { name, .. } => Selection::Clip(name.clone()),
        }
    }
}

impl Playback {
    /// Frozen if the selection is a fixture or has a time, and otherwise playing from the start.
    pub fn new(subject: &Subject, selection: &Selection, t_ms: Option<i64>) -> Result<Self, LinkError> {
        let (runtime, mut t_ms, mut fixture) = (&subject.runtime, t_ms, None);
        let program = match selection {
            Selection::Default => Program::usual(subject)?,
            Selection::Clip(name) => Program::clip(subject, name)?,
            Selection::Moveset(id) => {
                let moveset = subject.definition().moveset(id).map_err(LinkError::unknown("moveset"))?;
                Program::track(subject, TrackId::Moveset(moveset.id.clone()), "moveset")?
            }
            Selection::Track(id) => {
                Program::track(subject, runtime.track_id(id).map_err(LinkError::unknown("track"))?, "track")?
            }
            Selection::Fixture(id) => {
                let found = runtime.fixture(id).map_err(LinkError::unknown("fixture"))?;
                (t_ms, fixture) = (Some(found.t_ms), Some(found.id));
                Program::track(subject, found.track, "fixture")?
            }
        };
        Ok(Self { program, time_ms: t_ms.unwrap_or(0).max(0) as f64, playing: t_ms.is_none(), fixture })
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Only a moveset goes on to rest in idle. Any other one-shot stays on its last millisecond.
    pub fn t_ms(&self) -> i64 {
        let rests = self.program.is_looping() || matches!(self.program, Program::Track { id: TrackId::Moveset(_), .. });
        (self.time_ms as i64).min(if rests { LATEST_MS } else { self.program.duration_ms() - 1 })
    }

    /// The time within the current loop. A finished one-shot is at its duration.
    pub fn t_in_cycle_ms(&self) -> i64 {
        let duration_ms = self.program.duration_ms();
        if self.program.is_looping() { self.t_ms() % duration_ms } else { self.t_ms().min(duration_ms) }
    }

    pub fn sample(&self) -> Option<Sample<'_>> {
        Some(self.program.timeline()?.sample(self.t_ms()))
    }

    pub fn moment(&self) -> Option<Moment> {
        Some(self.program.timeline()?.moment(self.t_ms()))
    }

    /// The selection and time that a link needs to show this.
    pub(crate) fn address(&self) -> (Selection, Option<i64>) {
        match &self.fixture {
            Some(id) => (Selection::Fixture(id.clone()), None),
            None => (self.program.selection(), (!self.playing).then(|| self.t_ms())),
        }
    }

    pub fn advance(&mut self, ms: f64) {
        if self.playing {
            self.time_ms += ms;
            if !self.program.is_looping() && self.time_ms as i64 >= self.program.duration_ms() + HOLD_MS {
                self.time_ms = 0.0;
            }
        }
    }

    pub fn toggle(&mut self) {
        let was_playing = self.playing;
        self.seek(self.t_ms());
        self.playing = !was_playing;
    }

    /// Pauses at a time.
    pub fn seek(&mut self, t_ms: i64) {
        (self.time_ms, self.playing, self.fixture) = (t_ms.clamp(0, LATEST_MS) as f64, false, None);
    }

    /// Pauses at a share (0 to 1) of the way through the current loop.
    pub fn scrub(&mut self, share: f64) {
        let duration_ms = self.program.duration_ms();
        let cycle_start = if self.program.is_looping() { self.t_ms() - self.t_in_cycle_ms() } else { 0 };
        self.seek(cycle_start + ((share * duration_ms as f64) as i64).clamp(0, duration_ms - 1));
    }

    pub fn step_ms(&mut self, ms: i64) {
        self.seek(self.t_ms() + ms);
    }

    /// Steps along the grid of 60 frames a second, so that three steps are exactly 50 ms.
    pub fn step_frame(&mut self, forward: bool) {
        let start_of = |frame: i64| (frame * 50 + 1).div_euclid(3);
        let (now, near) = (self.t_ms(), self.t_ms() * 3 / 50);
        let mut starts = (near - 1..=near + 2).map(start_of);
        let next = if forward { starts.find(|&t| t > now) } else { starts.rfind(|&t| t < now) };
        self.seek(next.unwrap_or(now));
    }

    pub fn step_edge(&mut self, forward: bool) {
        let (now, duration_ms) = (self.t_ms(), self.program.duration_ms());
        self.seek(match (self.program.timeline(), forward) {
            (Some(timeline), true) => timeline.edges(now, LATEST_MS).next().map_or(now, |edge| edge.at_ms),
            (Some(timeline), false) => timeline.edge_before(now),
            (None, true) => (now / duration_ms + 1) * duration_ms,
            (None, false) => (now - 1) / duration_ms * duration_ms,
        });
    }
}
