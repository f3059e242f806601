//! Measures a walking clip's stride: the metres that one loop of it carries the body.

use glam::Vec3;
use monster_rig::JointIndex;

use super::prototype::Prototype;

/// The clip is posed at this many even steps.
const SAMPLES: usize = 120;
/// A foot is planted while it is within this share of the height of its lowest point.
const PLANTED: f32 = 0.01;
/// The strides that are tried lie between these shares of the height. The second is for each second of a longer clip.
const SHORTEST: f32 = 0.1;
const LONGEST: f32 = 5.0;

/// Returns the stride at which planted feet slide least, or with no such feet the travel that is baked into the clip.
pub fn measure(prototype: &Prototype, clip: usize, feet: &[JointIndex]) -> Option<f32> {
    let stances = stances(prototype, clip, feet);
    let worst_slide = |stride: f32| {
        let step = Vec3::Z * stride / SAMPLES as f32;
        let slides = stances.iter().flat_map(|stance| {
            stance.iter().enumerate().map(move |(index, &foot)| (foot + step * index as f32).distance(stance[0]))
        });
        slides.fold(0.0, f32::max)
    };
    let shortest = SHORTEST * prototype.height();
    let longest = LONGEST * prototype.height() * (prototype.rig.clips()[clip].duration_ms as f32 / 1000.0).max(1.0);
    let strides = std::iter::successors(Some(shortest), |stride| Some(stride * 1.01));
    let best =
        strides.take_while(|&stride| stride < longest).min_by(|&a, &b| worst_slide(a).total_cmp(&worst_slide(b)));
    // A stride counts only if it is plainly better than standing still.
    if best.is_some_and(|stride| worst_slide(stride) < 0.8 * worst_slide(0.0)) {
        return best;
    }
    let travel = prototype.rig.clip_travel(clip).length();
    (travel > shortest).then_some(travel)
}

/// Returns each run of samples in which a foot is planted, as that foot's positions.
fn stances(prototype: &Prototype, clip: usize, feet: &[JointIndex]) -> Vec<Vec<Vec3>> {
    let poses: Vec<_> = (0..SAMPLES).map(|index| prototype.pose_in_clip(clip, index as f32 / SAMPLES as f32)).collect();
    let mut stances = Vec::new();
    for &foot in feet {
        let mut path: Vec<Vec3> = poses.iter().map(|pose| pose.position(foot)).collect();
        let lowest = path.iter().map(|position| position.y).fold(f32::MAX, f32::min);
        let is_lifted = |position: &Vec3| position.y > lowest + PLANTED * prototype.height();
        // A stance may run over the end of the loop, so the path is made to start with the foot in the air.
        let first_lifted = path.iter().position(is_lifted).unwrap_or(0);
        path.rotate_left(first_lifted);
        stances.extend(path.split(is_lifted).filter(|stance| stance.len() > 1).map(<[Vec3]>::to_vec));
    }
    stances
}
