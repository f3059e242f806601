//! Holds one boss phase of a monster, built and ready to be posed at any millisecond of any track.
//!
//! A track is the timeline of a state, move, moveset or scenario. A fixture is a named moment of a track.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Quat, Vec3};
use monster_definition::{Id, KeyPath, Lod, MonsterDefinition, MoveIndex, State};
use monster_rig::{JointIndex, MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Fixture, Moment, MonsterRuntime, Placement, Span, Timeline, TrackId};

use crate::bulk::Bulk;
use crate::memory::{Key, Memory};
use crate::poser::Poser;

/// This many points stand in for the body.
const BULK_POINTS: usize = 500;
/// A smaller body is measured as if it were this many metres, since its blows must still reach a hero.
const LEAST_SIZE: f32 = 1.5;
/// A track is watched at frames this far apart, or further in a span that would have over `MOST_WATCHED_FRAMES`.
const WATCHED_EVERY_MS: u32 = 60;
const MOST_WATCHED_FRAMES: u32 = 16;

pub struct Track {
    pub id: TrackId,
    pub timeline: Timeline,
    /// The fixtures are in order of time, and there is at least one.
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

    /// Returns the frame of the middle fixture.
    pub fn middle(&self) -> Frame<'_> {
        self.at(self.fixtures[self.fixtures.len() / 2].t_ms)
    }

    /// Returns a span's three fixtures, and then frames that are `every_ms` apart, or further if there would be more
    /// than `most` of them.
    pub fn frames_through<'a>(
        &'a self,
        span: &Span,
        every_ms: u32,
        most: u32,
    ) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        let step_ms = every_ms.max(span.length_ms.div_ceil(most)) as usize;
        let between = (span.start_ms..span.end_ms()).step_by(step_ms).skip(1);
        span.points().into_iter().chain(between).map(|t_ms| self.at(t_ms))
    }

    /// Returns the frame of each of its fixtures.
    pub fn fixture_frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.fixtures.iter().map(|fixture| self.at(fixture.t_ms))
    }

    /// Returns frames through the whole track, in order, that are close enough together to see every pose that is held.
    pub fn watched_frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.timeline.spans().iter().flat_map(|span| {
            let step_ms = WATCHED_EVERY_MS.max(span.length_ms.div_ceil(MOST_WATCHED_FRAMES)) as usize;
            (span.start_ms..span.end_ms()).step_by(step_ms).map(|t_ms| self.at(t_ms))
        })
    }
}

impl<'a> Frame<'a> {
    pub fn moment(self) -> Moment {
        self.track.timeline.moment(self.t_ms)
    }

    /// Returns where the monster stands, which a lunge moves from the origin.
    pub fn root(self) -> Placement {
        Placement::default().at(&self.moment())
    }

    pub fn nearest_fixture(self) -> &'a Fixture {
        let fixtures = &self.track.fixtures;
        let after = fixtures.partition_point(|fixture| fixture.t_ms < self.t_ms).min(fixtures.len() - 1);
        let before = &fixtures[after.saturating_sub(1)];
        let after = &fixtures[after];
        if self.t_ms - before.t_ms < after.t_ms - self.t_ms { before } else { after }
    }

    pub fn is_fixture(self) -> bool {
        self.nearest_fixture().t_ms == self.t_ms
    }

    /// Says what is playing, such as "the idle state".
    pub fn description(self) -> String {
        let sample = self.track.timeline.sample(self.t_ms);
        match sample.attack.or(sample.action).zip(sample.phase) {
            Some((id, phase)) => format!("the {phase} phase of {id}"),
            None => format!("the {} state", sample.state),
        }
    }
}

/// Whether inverse kinematics steers the striking limb onto its attack's contact volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// The pose is the one that a game shows.
    On,
    /// The pose comes from the authored motion alone.
    Off,
}

/// Poses a rig at a moment of a timeline, as the checks do.
pub fn pose_at(rig: &MonsterRig, moment: &Moment, steering: Steering, pose: &mut Pose) {
    rig.pose(&pose_input(moment, &pose_spans(moment), steering), pose);
}

/// Returns the input that poses a rig at a moment, given that moment's [spans](pose_spans).
pub fn pose_input<'a>(moment: &Moment, spans: &'a [PoseSpan], steering: Steering) -> PoseInput<'a> {
    PoseInput { lift: moment.lift, steer: steering == Steering::On, ..PoseInput::new(moment.clock_ms, spans) }
}

/// Returns the recent spans of a moment, as the rig takes them.
pub fn pose_spans(moment: &Moment) -> Vec<PoseSpan> {
    let spans = moment.recent().iter().map(|span| PoseSpan {
        state: span.state,
        play: span.play,
        age_ms: span.age_ms,
        length_ms: span.planned_ms,
        walked: span.walked,
        velocity: span.velocity,
    });
    spans.collect()
}

/// One boss phase of a monster, and the rig that was built from it.
#[derive(Clone, Debug)]
pub struct Rigged {
    /// The definition, with the phase laid over it.
    pub monster: MonsterDefinition,
    /// The rig.
    pub rig: Arc<MonsterRig>,
}

impl From<&Rigged> for Specimen {
    fn from(rigged: &Rigged) -> Self {
        Self::new(rigged.monster.clone(), rigged.rig.clone())
    }
}

/// The monster that the checks measure.
pub struct Specimen {
    pub runtime: MonsterRuntime,
    pub rig: Arc<MonsterRig>,
    /// The states come first, in order, and then the attacks.
    pub tracks: Vec<Track>,
    pub bulk: Bulk,
    size: OnceLock<f32>,
    pub memory: Memory,
    shape_key: OnceLock<Key>,
    pub poser: Poser,
}

impl Specimen {
    pub fn new(monster: MonsterDefinition, rig: Arc<MonsterRig>) -> Self {
        let runtime = MonsterRuntime::new(monster.into());
        let track =
            |id: TrackId| Some(Track { timeline: runtime.track(&id).ok()?, fixtures: runtime.fixtures_of(&id), id });
        let tracks = runtime.track_ids().into_iter().filter_map(track).collect();
        Self {
            tracks,
            bulk: Bulk::new(&rig, BULK_POINTS),
            size: OnceLock::new(),
            memory: Memory::default(),
            shape_key: OnceLock::new(),
            poser: Poser::new(rig.clone(), Memory::default()),
            runtime,
            rig,
        }
    }

    pub fn with_memory(self, memory: Memory) -> Self {
        Self { poser: Poser::new(self.rig.clone(), memory.clone()), memory, ..self }
    }

    /// Returns the key of a measure that depends only on the shape of the body.
    pub fn shape_key(&self) -> Key {
        *self.shape_key.get_or_init(|| Key::of_shape(&self.rig))
    }

    /// Returns the key of a measure that depends only on that shape and a pose.
    pub fn key_of(&self, pose: &Pose) -> Key {
        self.shape_key().and_pose(&self.rig, pose)
    }

    pub fn monster(&self) -> &MonsterDefinition {
        self.runtime.definition()
    }

    pub fn height(&self) -> f32 {
        self.rig.height()
    }

    /// Returns the body's largest measure at idle, in metres, but at least `LEAST_SIZE`.
    pub fn size(&self) -> f32 {
        *self.size.get_or_init(|| {
            let points = self.points(&self.pose(self.idle()), Lod::Far);
            let min = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
            let max = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
            (max - min).max_element().max(LEAST_SIZE)
        })
    }

    /// Gives some metres as a percentage of the [size](Self::size).
    pub fn percent_of_size(&self, metres: f32) -> f32 {
        metres / self.size() * 100.0
    }

    /// Returns the tracks that between them play each motion of the living body once: its states and its moves.
    pub fn living_tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| match track.id {
            TrackId::State(state) => state.phase().is_none() && state != State::Defeated,
            TrackId::Attack(_) | TrackId::Action(_) => true,
            TrackId::Moveset(_) | TrackId::Scenario(_) => false,
        })
    }

    /// Returns the track of each moveset, in the file's order.
    pub fn movesets(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| matches!(track.id, TrackId::Moveset(_)))
    }

    /// Returns the points of the bulk at a frame, in metres from where the monster stands.
    pub fn bulk_at(&self, frame: Frame<'_>) -> Vec<Vec3> {
        self.bulk.points(&self.rig, &self.pose(frame))
    }

    /// Returns how far a joint has turned from its rest, about the axes of the monster as a whole.
    pub fn turn_of(&self, joint: JointIndex, pose: &Pose) -> Quat {
        let skeleton = self.rig.skeleton();
        let mut posed = Quat::IDENTITY;
        let mut at_rest = Quat::IDENTITY;
        for ancestor in skeleton.lineage(joint) {
            posed = pose.local(ancestor).rotation * posed;
            at_rest = skeleton.joint(ancestor).rest.rotation * at_rest;
        }
        (posed * at_rest.conjugate()).normalize()
    }

    /// Returns the joint that carries the `target` socket, which is taken for the middle of the trunk.
    pub fn chest(&self) -> Option<JointIndex> {
        Some(self.rig.socket("target")?.joint)
    }

    /// Returns the joint that looks at a target, or else the one called `head`.
    pub fn head(&self) -> Option<JointIndex> {
        self.rig.skeleton().find(self.monster().body.look.as_deref().unwrap_or("head"))
    }

    /// Returns the track with this ID, if the monster has one.
    pub fn track(&self, id: &TrackId) -> Option<&Track> {
        self.tracks.iter().find(|track| track.id == *id)
    }

    /// Returns the track of a state.
    pub fn state(&self, state: State) -> &Track {
        &self.tracks[state as usize]
    }

    /// Returns the track of the attack with this index.
    pub fn attack(&self, index: usize) -> &Track {
        &self.tracks[State::ALL.len() + index]
    }

    pub fn idle(&self) -> Frame<'_> {
        self.state(State::Idle).middle()
    }

    /// Returns every fixture of every track.
    pub fn fixtures(&self) -> impl Iterator<Item = Frame<'_>> {
        self.tracks.iter().flat_map(Track::fixture_frames)
    }

    /// Returns the name of the joint behind one of a vertex's bindings.
    pub fn joint_name_of_binding(&self, binding: u16) -> &str {
        &self.rig.skeleton().joint(self.rig.bindings()[usize::from(binding)].joint).name
    }

    pub fn pose(&self, frame: Frame<'_>) -> Arc<Pose> {
        self.pose_with(frame, Steering::On)
    }

    pub fn pose_with(&self, frame: Frame<'_>, steering: Steering) -> Arc<Pose> {
        let moment = frame.moment();
        self.poser.pose(&pose_input(&moment, &pose_spans(&moment), steering))
    }

    /// Poses a frame with the clock that drives its waves set to another time.
    pub fn pose_at_clock(&self, frame: Frame<'_>, steering: Steering, clock_ms: i64) -> Arc<Pose> {
        let moment = frame.moment();
        self.poser.pose(&PoseInput { clock_ms, ..pose_input(&moment, &pose_spans(&moment), steering) })
    }

    /// Returns a mesh's vertices in a pose, in metres from where the monster stands.
    pub fn points(&self, pose: &Pose, lod: Lod) -> Vec<Vec3> {
        let skin: Vec<Affine3A> = self.rig.skin(pose).collect();
        self.rig.mesh(lod).vertices.iter().map(|vertex| self.rig.point(vertex, &skin)).collect()
    }

    /// Returns where the file gives the motion for a state, or for that phase of the move that is playing.
    pub fn motion_path(&self, state: State, play: Option<MoveIndex>) -> KeyPath {
        let monster = self.monster();
        if let Some(timing) = play.and_then(|play| monster.timing(play))
            && let Some(phase) = state.phase()
            && let Some(index) = monster
                .body
                .moves
                .iter()
                .position(|motions| motions.id == *timing.id && motions.during(phase).is_some())
        {
            return KeyPath::root("body").key("moves").index(index).key(phase.as_str());
        }
        KeyPath::root("body").key("states").key(state.as_str())
    }

    /// Returns where the file gives the motion that plays at a frame.
    pub fn motion_path_at(&self, frame: Frame<'_>) -> KeyPath {
        let span = *frame.moment().current();
        self.motion_path(span.state, span.play)
    }

    /// Returns where the file gives the poses that a frame's motion uses and the stance, and then the poses that those
    /// are built on.
    pub fn pose_paths_at(&self, frame: Frame<'_>) -> Vec<KeyPath> {
        let body = &self.monster().body;
        let span = *frame.moment().current();
        let motion_of_move = || {
            let timing = self.monster().timing(span.play?)?;
            body.moves.iter().find(|motions| motions.id == *timing.id)?.during(span.state.phase()?)
        };
        let Some(motion) = motion_of_move().or(body.states.get(&span.state)) else { return Vec::new() };
        let index_of = |id: &Id| body.poses.iter().position(|pose| pose.id == *id);
        let named = motion.pose.iter().chain(motion.keys.iter().map(|key| &key.pose)).chain(&body.stance);
        let mut generation: Vec<usize> = named.filter_map(index_of).collect();
        let mut paths = Vec::new();
        while !generation.is_empty() {
            paths.extend(generation.iter().map(|&index| KeyPath::root("body").key("poses").index(index)));
            generation = generation.iter().filter_map(|&index| index_of(body.poses[index].base.as_ref()?)).collect();
        }
        paths
    }
}
