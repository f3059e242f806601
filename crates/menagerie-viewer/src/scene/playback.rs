//! What the viewer is playing, and the playhead that moves through it.

use menagerie_game::ring::{Bout, Horde, Input, LONGEST_MS, RecordingError};
use menagerie_shell::link::{Link, LinkError, Selection};
use monster_definition::{State, Unknown};
use monster_runtime::{LATEST_MS, Moment, Sample, Timeline, TrackId};

use super::{Subject, ring};

/// A program that does not loop stays on its end this long before it plays again.
const HOLD_MS: i64 = 600;

/// The way that a step moves the playhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// What is being played.
#[derive(Clone, Debug)]
pub enum Program {
    /// One of the definition's movesets, moves, states or scenarios.
    Track { id: TrackId, timeline: Timeline },
    /// An animation of the model's own. `index` is its place among the rig's clips.
    Clip { index: usize, name: String, duration_ms: i64 },
    /// The sparring ring. Its length is that of the timeline so far.
    Bout { duration_ms: i64 },
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub program: Program,
    /// The playhead. It keeps fractions of a millisecond, so that slow speeds add up.
    time_ms: f64,
    playing: bool,
    /// The fixture that was asked for, until the time moves.
    fixture: Option<String>,
    /// The bout, while the program is one. It is at the playback's time, or on its way there.
    bout: Option<Bout>,
}

impl Program {
    /// `key` is the part of the link that an error blames.
    fn track(subject: &Subject, id: TrackId, key: &'static str) -> Result<Self, LinkError> {
        Ok(Self::Track { timeline: subject.runtime.track(&id).map_err(LinkError::unknown(key))?, id })
    }

    fn clip(subject: &Subject, name: &str) -> Result<Self, LinkError> {
        let clips = subject.rig().clips();
        let unknown = || LinkError::unknown("clip")(Unknown::new("clip", name, clips.iter().map(|clip| &clip.name)));
        let index = clips.iter().position(|clip| clip.name == name).ok_or_else(unknown)?;
        Ok(Self::Clip { index, name: name.to_owned(), duration_ms: i64::from(clips[index].duration_ms.max(1)) })
    }

    /// Chooses what to play for a link that does not say: the first moveset, attack or clip, or else idle.
    fn usual(subject: &Subject) -> Result<Self, LinkError> {
        let monster = subject.definition();
        let brains_first = monster.brain.iter().flat_map(|brain| brain.movesets()).next();
        if let Some(id) = brains_first.or(monster.movesets.first().map(|moveset| &moveset.id)) {
            Self::track(subject, TrackId::Moveset(id.clone()), "track")
        } else if let Some(attack) = monster.attacks.first() {
            Self::track(subject, TrackId::Attack(attack.id.clone()), "track")
        } else if let Some(clip) = subject.rig().clips().first() {
            Self::clip(subject, &clip.name)
        } else {
            Self::track(subject, TrackId::State(State::Idle), "track")
        }
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        match self {
            Self::Track { timeline, .. } => Some(timeline),
            _ => None,
        }
    }

    pub fn duration_ms(&self) -> i64 {
        match self {
            Self::Track { timeline, .. } => timeline.duration_ms(),
            Self::Clip { duration_ms, .. } | Self::Bout { duration_ms } => *duration_ms,
        }
    }

    pub fn is_looping(&self) -> bool {
        match self {
            Self::Track { timeline, .. } => timeline.is_looping(),
            Self::Clip { .. } => true,
            Self::Bout { .. } => false,
        }
    }
}

impl Playback {
    /// It starts paused if the selection is a fixture or a time is given, and otherwise plays from the start.
    pub fn new(subject: &Subject, selection: &Selection, mut t_ms: Option<i64>) -> Result<Self, LinkError> {
        let runtime = &subject.runtime;
        let mut fixture = None;
        let mut bout = None;
        let program = match selection {
            Selection::Default => Program::usual(subject)?,
            Selection::Clip(name) => Program::clip(subject, name)?,
            Selection::Bout { seed, horde, recording, until_ms } => {
                let mut whole = ring::bout(subject, *seed, *horde, recording.clone())?;
                // All of a duel is played once, so that its log and its lanes go on past the link's own time.
                if horde.is_none() {
                    whole.seek(ring::last_input_ms(&whole).max(*until_ms));
                }
                bout = Some(whole);
                Program::Bout { duration_ms: 1 }
            }
            Selection::Moveset(id) => {
                let moveset = subject.definition().moveset(id).map_err(LinkError::unknown("moveset"))?;
                Program::track(subject, TrackId::Moveset(moveset.id.clone()), "moveset")?
            }
            Selection::Track(id) => {
                Program::track(subject, runtime.track_id(id).map_err(LinkError::unknown("track"))?, "track")?
            }
            Selection::Fixture(id) => {
                let found = runtime.fixture(id).map_err(LinkError::unknown("fixture"))?;
                t_ms = Some(found.t_ms);
                fixture = Some(found.id);
                Program::track(subject, found.track, "fixture")?
            }
        };
        let mut playback =
            Self { program, time_ms: t_ms.unwrap_or(0).max(0) as f64, playing: t_ms.is_none(), fixture, bout };
        playback.run_bout();
        Ok(playback)
    }

    /// Gives how a link asks for what is playing.
    pub fn selection(&self) -> Selection {
        match (&self.program, &self.bout) {
            (Program::Track { id: TrackId::Moveset(id), .. }, _) => Selection::Moveset(id.to_string()),
            (Program::Track { id, .. }, _) => Selection::Track(id.to_string()),
            (Program::Clip { name, .. }, _) => Selection::Clip(name.clone()),
            (_, Some(bout)) => {
                let is_implied = bout.furthest_ms() <= ring::last_input_ms(bout).max(bout.now_ms());
                let horde = self.horde().map(Horde::count);
                let until_ms = if is_implied || horde.is_some() { 0 } else { bout.furthest_ms() };
                Selection::Bout { seed: bout.seed(), horde, recording: bout.recording().clone(), until_ms }
            }
            (_, None) => Selection::Default,
        }
    }

    pub fn bout(&self) -> Option<&Bout> {
        self.bout.as_ref()
    }

    pub fn horde(&self) -> Option<&Horde> {
        self.bout.as_ref()?.fight().horde()
    }

    /// Says whether a horde has yet to reach the playhead. Each [`advance`](Self::advance) brings it nearer.
    pub fn is_catching_up(&self) -> bool {
        self.bout.as_ref().is_some_and(|bout| bout.now_ms() != self.t_ms())
    }

    pub(crate) fn bout_mut(&mut self) -> Option<&mut Bout> {
        self.bout.as_mut()
    }

    /// Gives the bout a player's press. Outside the ring it does nothing.
    pub(crate) fn press(&mut self, input: Input) -> Result<(), RecordingError> {
        let Some(bout) = &mut self.bout else { return Ok(()) };
        bout.press(input)
    }

    /// Brings the bout, if there is one, toward the playhead.
    fn run_bout(&mut self) {
        if let Some(bout) = &mut self.bout {
            self.time_ms = self.time_ms.min(LONGEST_MS as f64);
            bout.seek_toward(self.time_ms as i64);
            self.program = Program::Bout { duration_ms: ring::timeline_ms(bout) };
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Gives the playhead's time. A moveset that has ended goes on to rest in idle, and any other track that does not
    /// loop stays on its last millisecond.
    pub fn t_ms(&self) -> i64 {
        let is_moveset = matches!(self.program, Program::Track { id: TrackId::Moveset(_), .. });
        let goes_on = is_moveset || self.bout.is_some() || self.program.is_looping();
        let last_ms = if goes_on { LATEST_MS } else { self.program.duration_ms() - 1 };
        (self.time_ms as i64).min(last_ms)
    }

    /// Gives the time within the current loop. A program that does not loop stops at its duration.
    pub fn t_in_cycle_ms(&self) -> i64 {
        let duration_ms = self.program.duration_ms();
        if self.program.is_looping() { self.t_ms() % duration_ms } else { self.t_ms().min(duration_ms) }
    }

    pub fn sample(&self) -> Option<Sample<'_>> {
        Some(self.program.timeline()?.sample(self.t_ms()))
    }

    /// Gives what the monster is doing now. A model's own clip has no such state.
    pub fn moment(&self) -> Option<Moment> {
        match &self.bout {
            Some(bout) => Some(ring::moment(bout.fight(), ring::Side::Monster)),
            None => Some(self.program.timeline()?.moment(self.t_ms())),
        }
    }

    /// Gives a link that has only the selection and the time which show this frame.
    pub(crate) fn link(&self) -> Link {
        if let Some(id) = &self.fixture {
            return Link { selection: Selection::Fixture(id.clone()), ..Link::default() };
        }
        let t_ms = if self.playing { None } else { Some(self.t_ms()) };
        Link { selection: self.selection(), t_ms, ..Link::default() }
    }

    /// Plays on, unless it is paused. A bout pauses at its end, and a track that does not loop starts again.
    pub fn advance(&mut self, ms: f64) {
        if self.is_catching_up() {
            return self.run_bout();
        }
        if !self.playing {
            return;
        }
        // A horde that the machine cannot keep up with plays slowly.
        self.time_ms += self.bout.as_ref().map_or(ms, |bout| ms.min(bout.slice_ms() as f64));
        self.run_bout();
        if let Some(end_ms) = self.bout.as_ref().map(ring::end_ms) {
            if self.t_ms() >= end_ms {
                self.seek(end_ms);
            }
        } else if !self.program.is_looping() && self.time_ms as i64 >= self.program.duration_ms() + HOLD_MS {
            self.time_ms = 0.0;
        }
    }

    /// Plays or pauses. A bout that is over plays again from its start.
    pub fn toggle(&mut self) {
        let was_playing = self.playing;
        let is_over = self.bout.as_ref().is_some_and(|bout| self.t_ms() >= ring::end_ms(bout));
        self.seek(if is_over { 0 } else { self.t_ms() });
        self.playing = !was_playing;
    }

    /// Pauses at a time.
    pub fn seek(&mut self, t_ms: i64) {
        self.time_ms = t_ms.clamp(0, LATEST_MS) as f64;
        self.playing = false;
        self.fixture = None;
        self.run_bout();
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
    pub fn step_frame(&mut self, direction: Direction) {
        let start_of = |frame: i64| (frame * 50 + 1).div_euclid(3);
        let now_ms = self.t_ms();
        let near_frame = now_ms * 3 / 50;
        let mut starts = (near_frame - 1..=near_frame + 2).map(start_of);
        let next_ms = match direction {
            Direction::Forward => starts.find(|&start_ms| start_ms > now_ms),
            Direction::Back => starts.rfind(|&start_ms| start_ms < now_ms),
        };
        self.seek(next_ms.unwrap_or(now_ms));
    }

    /// Pauses at the next edge: the start of a track's span or of a clip's loop, or an entry of a bout's log.
    pub fn step_edge(&mut self, direction: Direction) {
        if let Some(bout) = &mut self.bout {
            let edge_ms = ring::next_edge(bout, direction);
            return self.seek(edge_ms);
        }
        let now_ms = self.t_ms();
        let duration_ms = self.program.duration_ms();
        self.seek(match (self.program.timeline(), direction) {
            (Some(timeline), Direction::Forward) => {
                timeline.edges(now_ms, LATEST_MS).next().map_or(now_ms, |edge| edge.at_ms)
            }
            (Some(timeline), Direction::Back) => timeline.edge_before(now_ms),
            (None, Direction::Forward) => (now_ms / duration_ms + 1) * duration_ms,
            (None, Direction::Back) => (now_ms - 1) / duration_ms * duration_ms,
        });
    }
}
