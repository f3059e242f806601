//! Measures how a clip moves the body, and judges from that alone what kind of motion it is.
//!
//! Every length here is a share of the body's greatest measure, and +Y is up.

use glam::{Quat, Vec3};
use monster_audit::stepping;
use monster_rig::{Clip, Model};

use super::skin::{Bounds, Skin, mean, mean_shift};

/// A clip is looked at in this many even steps.
const STEPS: usize = 40;
/// The lowest points of the body, by this share of their number, count as its feet.
const FEET: f32 = 0.1;
/// A clip in which no point moves this far is a held pose.
const LEAST_MOVE: f32 = 0.002;

/// What a motion is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It holds one pose.
    Still,
    Idle,
    /// It walks, runs, flies or slithers.
    Gait,
    Blow,
    Flinch,
    Fall,
    Other,
}

/// Follows one model through its clips.
pub struct Watcher<'a> {
    pub model: &'a Model,
    pub skin: &'a Skin,
    /// The turn that stands the model upright.
    pub upright: Quat,
    /// The body's greatest measure, in the model's units.
    pub size: f32,
}

#[derive(Clone, Debug)]
pub struct Activity {
    pub seconds: f32,
    /// How far it carries the whole body over the ground.
    pub travel: Vec3,
    /// The way that its steps would carry it. Its length is 1 for a clear gait, and 0 for none.
    pub stepping: Vec3,
    /// The way that the body's fastest parts go. Its length is 1 if they all agree, and 0 if they cancel out.
    pub thrust: Vec3,
    /// The box around the moves of all points from their starts.
    reach: Bounds,
    /// The furthest that the upper half of the body gets from its start, over the ground.
    sway: Vec3,
    /// The furthest that any point gets from its start.
    pub peak: f32,
    /// The furthest that the mean point gets from its start.
    pub amplitude: f32,
    /// How far the mean point ends from its start.
    gap: f32,
    /// The body's speed in its slow moments, over its mean speed.
    steadiness: f32,
    /// How far the mean foot moves from its own middle place.
    pub footwork: f32,
    /// How high the body's middle ends, over how high it starts.
    height_kept: f32,
}

fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

fn longest(vectors: impl Iterator<Item = Vec3>) -> Vec3 {
    vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}

impl Watcher<'_> {
    /// Returns the body's points at a moment of a clip.
    pub fn frame(&self, clip: &Clip, time_ms: f32) -> Vec<Vec3> {
        let points = self.skin.sample(self.model, &self.model.worlds(Some((clip, time_ms))));
        points.into_iter().map(|point| self.upright * point / self.size).collect()
    }

    pub fn whole(&self, clip: &Clip) -> Activity {
        self.part(clip, [0.0, clip.duration_ms as f32])
    }

    /// Measures a clip between two times, in milliseconds.
    pub fn part(&self, clip: &Clip, [start_ms, end_ms]: [f32; 2]) -> Activity {
        let share_at = |step: usize| step as f32 / STEPS as f32;
        let mut frames: Vec<Vec<Vec3>> =
            (0..=STEPS).map(|step| self.frame(clip, start_ms + (end_ms - start_ms) * share_at(step))).collect();
        let travel = travel(&frames[0], &frames[STEPS]);
        for (step, points) in frames.iter_mut().enumerate() {
            for point in points {
                *point -= travel * share_at(step);
            }
        }
        let first = &frames[0];
        let last = &frames[STEPS];
        let mut lowest_first: Vec<usize> = (0..first.len()).collect();
        let lowest_y = |point: usize| frames.iter().map(|points| points[point].y).fold(f32::MAX, f32::min);
        lowest_first.sort_by(|&a, &b| lowest_y(a).total_cmp(&lowest_y(b)));
        let feet = &lowest_first[..(first.len() as f32 * FEET) as usize];
        let upper_half = &lowest_first[first.len() / 2..];
        let moves = || frames.iter().flat_map(|points| points.iter().zip(first).map(|(now, start)| *now - *start));
        let mut speeds: Vec<f32> = frames.array_windows().map(|[from, to]| mean_shift(from, to)).collect();
        speeds.sort_by(f32::total_cmp);
        let floor = Bounds::of(first).min.y.min(Bounds::of(last).min.y);
        let height = |points: &[Vec3]| mean(points.iter().copied()).y - floor;
        Activity {
            seconds: (end_ms - start_ms) / 1000.0,
            travel,
            stepping: stepping(&frames, feet, 1.0),
            thrust: thrust(&frames),
            reach: Bounds::of(&moves().collect::<Vec<Vec3>>()),
            sway: longest(
                frames.iter().map(|points| level(mean(upper_half.iter().map(|&point| points[point] - first[point])))),
            ),
            peak: longest(moves()).length(),
            amplitude: frames.iter().map(|points| mean_shift(first, points)).fold(0.0, f32::max),
            gap: mean_shift(first, last),
            steadiness: speeds[STEPS / 5] / (speeds.iter().sum::<f32>() / STEPS as f32),
            footwork: feet.iter().map(|&foot| wander(&frames, foot)).sum::<f32>() / feet.len().max(1) as f32,
            height_kept: height(last) / height(first),
        }
    }
}

/// Returns how far the body has gone over the ground, if it ends in much the pose that it began in.
fn travel(first: &[Vec3], last: &[Vec3]) -> Vec3 {
    let moves = || first.iter().zip(last).map(|(from, to)| *to - *from);
    let common = level(mean(moves()));
    let stray = moves().map(|moved| moved.distance(common)).sum::<f32>() / first.len().max(1) as f32;
    if common.length() > 0.05 && stray < 0.25 * common.length() { common } else { Vec3::ZERO }
}

/// Returns the furthest that one point gets from its own middle place.
fn wander(frames: &[Vec<Vec3>], point: usize) -> f32 {
    let middle = mean(frames.iter().map(|points| points[point]));
    frames.iter().map(|points| points[point].distance(middle)).fold(0.0, f32::max)
}

/// A blow goes out faster than it is wound up or drawn back, so each move counts by the cube of its speed.
fn thrust(frames: &[Vec<Vec3>]) -> Vec3 {
    let moves = frames.array_windows().flat_map(|[from, to]| from.iter().zip(to).map(|(from, to)| level(*to - *from)));
    let weighed = moves.map(|moved| moved * moved.length_squared());
    weighed.clone().sum::<Vec3>() / (weighed.map(Vec3::length).sum::<f32>() + f32::MIN_POSITIVE)
}

impl Activity {
    pub fn is_still(&self) -> bool {
        self.peak < LEAST_MOVE && self.travel == Vec3::ZERO
    }

    /// Returns whether it ends as it began.
    pub fn loops(&self) -> bool {
        self.gap < 0.3 * self.amplitude + 0.01
    }

    /// `forward` is the way that the body faces.
    pub fn is_gait(&self, forward: Vec3) -> bool {
        let ahead = self.stepping.dot(forward);
        let steps = ahead > 0.3 && self.footwork > 0.03;
        // Stiff legs and wings work evenly both ways, and coils never rest.
        let works_evenly =
            ahead > -0.3 && self.footwork > 0.06 && self.sway.length() < 0.15 && self.thrust.length() < 0.35;
        let writhes = self.steadiness > 0.72 && self.footwork > 0.15;
        let is_steady_loop = self.loops() && self.steadiness > 0.53;
        let longest_seconds = if steps { 4.0 } else { 2.2 };
        self.travel.dot(forward) > 0.15
            || (is_steady_loop && (steps || works_evenly || writhes) && self.seconds < longest_seconds)
    }

    /// Returns whether some part darts `forward` and comes back, however short the way.
    pub fn is_a_lunge(&self, forward: Vec3) -> bool {
        self.thrust.dot(forward) > 0.5 && self.peak > 0.1 && self.loops() && !self.is_gait(forward)
    }

    /// Returns whether it swings widely to the sides and favours no direction, as a serpent does when it travels.
    pub fn is_a_slither(&self, forward: Vec3) -> bool {
        let is_sideways = self.reach.size().dot(forward).abs() < 0.6 * level(self.reach.size()).length();
        self.loops() && is_sideways && self.footwork > 0.06 && self.steadiness > 0.3 && self.thrust.length() < 0.35
    }

    /// Returns the way that it would go, if it is a gait.
    pub fn heading(&self) -> Vec3 {
        self.travel.try_normalize().unwrap_or(self.stepping)
    }

    /// Returns how fast a gait works, to tell a run from a walk.
    pub fn pace(&self) -> f32 {
        (4.0 * self.footwork).max(self.travel.length()) / self.seconds
    }

    /// `forward` is the way that the body faces.
    pub fn kind(&self, forward: Vec3) -> Kind {
        let reach = (self.reach.min * forward).max(self.reach.max * forward).element_sum();
        if self.is_still() {
            Kind::Still
        } else if self.gap > 0.08 && (self.height_kept < 0.7 || (self.height_kept < 0.92 && self.gap > 0.3)) {
            Kind::Fall
        } else if self.is_gait(forward) {
            Kind::Gait
        } else if self.thrust.dot(forward) < -0.3 && self.amplitude > 0.03 && self.seconds < 1.2 && self.loops() {
            Kind::Flinch
        } else if (self.thrust.dot(forward) > 0.03 && reach > 0.2 || self.is_a_lunge(forward)) && self.seconds < 3.0 {
            Kind::Blow
        } else if self.loops() && self.amplitude < 0.075 && self.footwork < 0.08 {
            Kind::Idle
        } else {
            Kind::Other
        }
    }
}
