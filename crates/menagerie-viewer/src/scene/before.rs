//! The monster that the one on the stage is compared with. It plays the same track at the same millisecond.

use glam::{Affine3A, Vec3};
use menagerie_shell::link::Arrangement;
use monster_definition::State;
use monster_rig::Pose;
use monster_runtime::{Moment, TrackId};

use super::extent::Extent;
use super::{Program, Subject, Viewer};

#[derive(Debug)]
pub struct Before {
    pub subject: Subject,
    /// Its own timeline of what is playing, or of idle if it has none.
    pub program: Program,
    /// False if it lacks what is playing.
    pub has_track: bool,
    pub(crate) extent: Extent,
    /// Working memory for drawing, kept so that a frame allocates nothing.
    pub(crate) pose: Pose,
    pub(crate) skin: Vec<Affine3A>,
    pub(crate) points: Vec<Vec3>,
}

impl Before {
    /// `playing` is the program of the monster that it is compared with.
    pub fn new(subject: Subject, playing: &Program) -> Self {
        let own_track =
            |id: &TrackId| Some(Program::Track { timeline: subject.runtime.track(id).ok()?, id: id.clone() });
        let same = match playing {
            Program::Track { id, .. } => own_track(id),
            Program::Clip { .. } | Program::Bout { .. } => None,
        };
        let has_track = same.is_some();
        let program =
            same.or_else(|| own_track(&TrackId::State(State::Idle))).expect("every monster has an idle state");
        let extent = Extent::of(&subject, &program);
        Self {
            pose: Pose::at_rest(subject.rig()),
            skin: Vec::new(),
            points: Vec::new(),
            subject,
            program,
            has_track,
            extent,
        }
    }
}

impl Viewer {
    /// Gives the monster that is compared with, if it is on the stage. A crowd and the ring leave no room for it.
    pub fn shown_before(&self) -> Option<&Before> {
        let has_room = self.settings.count == 1 && self.playback.bout().is_none();
        self.before.as_ref().filter(|before| has_room && Some(&before.subject.origin) == self.settings.against.as_ref())
    }

    pub(crate) fn is_side_by_side(&self) -> bool {
        self.shown_before().is_some() && self.settings.compare == Arrangement::SideBySide
    }

    /// Gives the boss phase in which the other monster is wanted, if it has this many phases.
    pub(crate) fn phase_for_before(&self, phases: usize) -> usize {
        self.subject.boss_phase.min(phases)
    }

    /// Says whether the link names a monster to compare with that has yet to be built, or built in this phase.
    pub fn lacks_before(&self) -> bool {
        let Some(wanted) = &self.settings.against else { return false };
        !self.before.as_ref().is_some_and(|Before { subject, .. }| {
            subject.origin == *wanted
                && subject.boss_phase == self.phase_for_before(subject.reading.definition.phases.len())
        })
    }

    pub fn set_before(&mut self, subject: Option<Subject>) {
        self.before = subject.map(|subject| Before::new(subject, &self.playback.program));
    }

    pub(crate) fn take_before(&mut self) -> Option<Subject> {
        self.before.take().map(|before| before.subject)
    }

    /// Gives what the other monster is doing now. Two loops of different lengths begin together each time.
    pub(crate) fn moment_of_before(&self) -> Option<Moment> {
        let before = self.shown_before()?;
        let is_in_step = before.program.duration_ms() == self.playback.program.duration_ms();
        let restarts = before.has_track && self.playback.program.is_looping() && !is_in_step;
        let t_ms = if restarts { self.playback.t_in_cycle_ms() } else { self.playback.t_ms() };
        Some(before.program.timeline()?.moment(t_ms))
    }
}
