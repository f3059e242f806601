//! Bakes each of a monster's motions, so that any number of live actors can be posed by the GPU.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, MoveIndex, State};
use monster_render::{DrawList, PoseBlend, Row, RowIndex};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Moment, MonsterRuntime, RecentSpan, TrackId};

use crate::pose_at;

/// The time between baked poses, at the finest.
const FRAME_MS: u32 = 25;
/// The most joint matrices of one monster, which take 6 MB. One with many moves or joints is baked more sparsely.
const MOST_MATRICES: usize = 131_072;
/// An intent that has no stride repeats after this long.
const LOOP_MS: u32 = 2400;
/// An intent is baked as it is this long after it began, when it has settled.
const SETTLED_MS: i64 = 10_000;
/// One motion fades into another, which does not follow on from it, over this long.
const FADE_MS: i64 = 140;

/// The poses of every state and move of one monster. Each motion is baked when it is first shown.
///
/// An actor that is posed from it costs one instance. It has no aim, and keeps its broken parts.
#[derive(Debug)]
pub struct PoseAtlas {
    runtime: MonsterRuntime,
    rig: Arc<MonsterRig>,
    /// The number of matrices in each pose.
    matrices: usize,
    /// The states come first, and then three phases for each attack and each action.
    motions: Vec<Option<Motion>>,
}

#[derive(Debug)]
struct Motion {
    rows: Arc<[Row]>,
    /// The number of steps from its first pose to its last. A loop's last pose is its first again.
    steps: usize,
    /// The metres of one loop, if the distance walked drives it.
    stride: Option<f32>,
    /// Where its rows are in the frame that is being drawn.
    first: RowIndex,
}

impl PoseAtlas {
    /// `rig` must have been built from `monster`.
    pub fn new(monster: &MonsterDefinition, rig: Arc<MonsterRig>) -> Self {
        let count = State::ALL.len() + 3 * monster.moves().count();
        let matrices = rig.skin(&Pose::at_rest(&rig)).len();
        Self {
            runtime: MonsterRuntime::new(monster.clone().into()),
            matrices,
            motions: std::iter::repeat_with(|| None).take(count).collect(),
            rig,
        }
    }

    /// Adds its poses to a frame. Call it once in each, before [`blend`](Self::blend).
    pub fn add_to(&mut self, list: &mut DrawList) {
        for motion in self.motions.iter_mut().flatten() {
            motion.first = list.add_baked(&motion.rows);
        }
    }

    /// Gives the two baked poses that show a moment, and the blend between them.
    pub fn blend(&mut self, moment: &Moment, list: &mut DrawList) -> PoseBlend {
        let span = moment.current();
        let now = self.blend_within(span, span.age_ms, moment.clock_ms, list);
        // A move's later phases were baked as they follow on from the one before.
        let fades_in = span.age_ms < FADE_MS && !matches!(span.state, State::Attack | State::Recover);
        let Some(earlier) = moment.recent().get(1).filter(|_| fades_in) else { return now };
        let left = self.blend_within(earlier, earlier.age_ms - span.age_ms, moment.clock_ms - span.age_ms, list);
        let nearest = |PoseBlend { poses, blend }| poses[usize::from(blend > 0.5)];
        PoseBlend { poses: [nearest(left), nearest(now)], blend: span.age_ms as f32 / FADE_MS as f32 }
    }

    fn blend_within(&mut self, span: &RecentSpan, elapsed_ms: i64, clock_ms: i64, list: &mut DrawList) -> PoseBlend {
        let index = self.index_of(span);
        if self.motions[index].is_none() {
            self.motions[index] = Some(self.bake(span, list));
        }
        let motion = self.motions[index].as_ref().expect("it has just been baked");
        let through = match motion.stride {
            _ if !span.state.is_intent() => (elapsed_ms as f32 / span.planned_ms as f32).min(1.0),
            Some(stride) => {
                let walked = span.walked + f64::from(span.velocity.length()) * elapsed_ms as f64 / 1000.0;
                let laps = walked / f64::from(stride);
                (laps - laps.floor()) as f32
            }
            None => clock_ms.rem_euclid(LOOP_MS.into()) as f32 / LOOP_MS as f32,
        };
        let position = through * motion.steps as f32;
        let step = (position as usize).min(motion.steps - 1);
        let poses = [step, step + 1].map(|pose| motion.first.plus(pose * self.matrices));
        PoseBlend { poses, blend: position - step as f32 }
    }

    fn index_of(&self, span: &RecentSpan) -> usize {
        let number = match span.play {
            Some(MoveIndex::Attack(index)) => index,
            Some(MoveIndex::Action(index)) => self.runtime.definition().attacks.len() + index,
            None => return span.state as usize,
        };
        State::ALL.len() + 3 * number + span.state.phase().map_or(0, |phase| phase as usize)
    }

    /// Bakes the motion that a span plays, from the track that has only that state or move.
    fn bake(&self, live: &RecentSpan, list: &mut DrawList) -> Motion {
        let monster = self.runtime.definition();
        let track = match live.play {
            Some(MoveIndex::Attack(index)) => TrackId::Attack(monster.attacks[index].id.clone()),
            Some(MoveIndex::Action(index)) => TrackId::Action(monster.actions[index].id.clone()),
            None => TrackId::State(live.state),
        };
        let timeline = self.runtime.track(&track).expect("the span is of this monster");
        let span = timeline.spans().iter().find(|span| span.state == live.state).expect("its track has the state");
        let speed = span.velocity.length();
        let stride = self.rig.stride(span.state).filter(|_| speed > 0.0);
        let length_ms = match stride {
            _ if !span.state.is_intent() => span.length_ms - 1,
            Some(stride) => (stride / speed * 1000.0) as u32,
            None => LOOP_MS,
        };
        let most_steps = MOST_MATRICES / self.matrices.max(1) / self.motions.len();
        let steps = (length_ms.div_ceil(FRAME_MS) as usize).min(most_steps).max(2);
        let mut pose = Pose::at_rest(&self.rig);
        let mut rows = Vec::new();
        for step in 0..=steps {
            if span.state.is_intent() {
                let offset_ms = i64::from(length_ms) * (step % steps) as i64 / steps as i64;
                let looping = PoseSpan {
                    age_ms: SETTLED_MS + offset_ms,
                    walked: -f64::from(speed) * SETTLED_MS as f64 / 1000.0,
                    velocity: span.velocity,
                    ..PoseSpan::settled(span.state)
                };
                let lift = monster.locomotion.hover;
                self.rig.pose(&PoseInput { lift, ..PoseInput::new(offset_ms, &[looping]) }, &mut pose);
            } else {
                let offset_ms = i64::from(length_ms) * step as i64 / steps as i64;
                pose_at(&self.rig, &timeline.moment(span.start_ms + offset_ms), &mut pose);
            }
            rows.extend(self.rig.skin(&pose).map(Row::from));
        }
        let rows: Arc<[Row]> = rows.into();
        Motion { first: list.add_baked(&rows), rows, steps, stride }
    }
}
