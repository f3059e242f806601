//! A monster in one phase, built and ready to be posed at any millisecond of any track.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use monster_definition::{Id, KeyPath, Lod, MonsterDefinition, MoveIndex, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Fixture, Moment, MonsterRuntime, Placement, Span, Timeline, TrackId};

pub struct Track {
    pub id: TrackId,
    pub timeline: Timeline,
    /// In order of time. Never empty.
    pub fixtures: Vec<Fixture>,
}

/// One millisecond of a track.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub track: &'a Track,
    pub t_ms: i64,
}

impl Track {
    pub fn at(&self, t_ms: i64) -> Frame<'_> {
        Frame { track: self, t_ms }
    }

    /// Its middle fixture.
    pub fn middle(&self) -> Frame<'_> {
        self.at(self.fixtures[self.fixtures.len() / 2].t_ms)
    }

    /// A span's three fixtures, and frames between them: `every_ms` apart, or fewer if that would pass `most`.
    pub fn through<'a>(&'a self, span: &Span, every_ms: u32, most: u32) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        let step = every_ms.max(span.length_ms.div_ceil(most)) as usize;
        span.points().into_iter().chain((span.start_ms..span.end_ms()).step_by(step).skip(1)).map(|t_ms| self.at(t_ms))
    }
}

impl<'a> Frame<'a> {
    pub fn moment(self) -> Moment {
        self.track.timeline.moment(self.t_ms)
    }

    pub fn root(self) -> Placement {
        Placement::default().at(&self.moment())
    }

    pub fn nearest_fixture(self) -> &'a Fixture {
        let fixtures = &self.track.fixtures;
        let after = fixtures.partition_point(|it| it.t_ms < self.t_ms).min(fixtures.len() - 1);
        let (before, after) = (&fixtures[after.saturating_sub(1)], &fixtures[after]);
        if self.t_ms - before.t_ms < after.t_ms - self.t_ms { before } else { after }
    }

    pub fn is_fixture(self) -> bool {
        self.nearest_fixture().t_ms == self.t_ms
    }

    /// What is playing, in words.
    pub fn doing(self) -> String {
        let sample = self.track.timeline.sample(self.t_ms);
        match sample.attack.or(sample.action).zip(sample.phase) {
            Some((id, phase)) => format!("the {phase} phase of {id}"),
            None => format!("the {} state", sample.state),
        }
    }
}

/// Poses a rig at a moment of a timeline, as the checks do. Without `steer`, it is the key poses alone.
pub fn pose_at(rig: &MonsterRig, moment: &Moment, steer: bool, pose: &mut Pose) {
    let spans = moment.recent().iter().map(|it| {
        let (state, play, age_ms, walked, velocity) = (it.state, it.play, it.age_ms, it.walked, it.velocity);
        PoseSpan { state, play, age_ms, length_ms: it.planned_ms, walked, velocity }
    });
    let spans: Vec<PoseSpan> = spans.collect();
    rig.pose(&PoseInput { lift: moment.lift, steer, ..PoseInput::new(moment.clock_ms, &spans) }, pose);
}

pub struct Specimen {
    pub runtime: MonsterRuntime,
    pub rig: Arc<MonsterRig>,
    pub tracks: Vec<Track>,
}

impl Specimen {
    pub fn new(monster: MonsterDefinition, rig: Arc<MonsterRig>) -> Self {
        let runtime = MonsterRuntime::new(monster.into());
        let track =
            |id: TrackId| Some(Track { timeline: runtime.track(&id).ok()?, fixtures: runtime.fixtures_of(&id), id });
        Self { tracks: runtime.track_ids().into_iter().filter_map(track).collect(), runtime, rig }
    }

    pub fn monster(&self) -> &MonsterDefinition {
        self.runtime.definition()
    }

    pub fn height(&self) -> f32 {
        self.rig.height()
    }

    /// Tracks are listed states first, and then attacks.
    pub fn state(&self, state: State) -> &Track {
        &self.tracks[state as usize]
    }

    pub fn attack(&self, index: usize) -> &Track {
        &self.tracks[State::ALL.len() + index]
    }

    pub fn idle(&self) -> Frame<'_> {
        self.state(State::Idle).middle()
    }

    /// Every fixture of every track.
    pub fn fixtures(&self) -> impl Iterator<Item = Frame<'_>> {
        self.tracks.iter().flat_map(|track| track.fixtures.iter().map(|fixture| track.at(fixture.t_ms)))
    }

    pub fn pose_input(&self, input: &PoseInput<'_>) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        self.rig.pose(input, &mut pose);
        pose
    }

    pub fn pose(&self, frame: Frame<'_>) -> Pose {
        self.pose_with(frame, true)
    }

    /// Without `steer`, it is the key poses alone.
    pub fn pose_with(&self, frame: Frame<'_>, steer: bool) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        pose_at(&self.rig, &frame.moment(), steer, &mut pose);
        pose
    }

    /// A mesh's vertices in a pose, in root space.
    pub fn points(&self, pose: &Pose, lod: Lod) -> Vec<Vec3> {
        let skin: Vec<Affine3A> = self.rig.skin(pose).collect();
        self.rig.mesh(lod).vertices.iter().map(|vertex| vertex.skinned(&skin)).collect()
    }

    /// Where the file gives the motion for a state, or for that phase of a move.
    pub fn motion_path(&self, state: State, play: Option<MoveIndex>) -> KeyPath {
        let (monster, body) = (self.monster(), KeyPath::root("body"));
        let own = play.and_then(|it| monster.timing(it)).zip(state.phase()).and_then(|(timing, phase)| {
            let index = monster.body.moves.iter().position(|it| it.id == *timing.id && it.during(phase).is_some())?;
            Some(body.key("moves").index(index).key(phase.as_str()))
        });
        own.unwrap_or_else(|| body.key("states").key(state.as_str()))
    }

    /// The poses that a frame's motion uses, and then those that they are built on.
    pub fn pose_paths_at(&self, frame: Frame<'_>) -> Vec<KeyPath> {
        let (body, span) = (&self.monster().body, *frame.moment().current());
        let own = span
            .play
            .and_then(|it| self.monster().timing(it))
            .zip(span.state.phase())
            .and_then(|(timing, phase)| body.moves.iter().find(|it| it.id == *timing.id)?.during(phase));
        let named = own
            .or(body.states.get(&span.state))
            .into_iter()
            .flat_map(|it| it.pose.iter().chain(it.keys.iter().map(|key| &key.pose)));
        let find = |id: &Id| body.poses.iter().position(|pose| pose.id == *id);
        let lineage =
            |id| std::iter::successors(find(id), move |&index| find(body.poses[index].base.as_ref()?)).enumerate();
        let mut poses: Vec<(usize, usize)> = named.flat_map(lineage).collect();
        poses.sort_by_key(|(depth, _)| *depth);
        poses.into_iter().map(|(_, index)| KeyPath::root("body").key("poses").index(index)).collect()
    }

    pub fn motion_path_at(&self, frame: Frame<'_>) -> KeyPath {
        let span = *frame.moment().current();
        self.motion_path(span.state, span.play)
    }
}
