//! How far one loop of a walking clip carries the body.

use glam::Vec3;
use monster_rig::JointIndex;

use super::bench::Bench;

const SAMPLES: usize = 120;
/// A foot is down while it is within this share of the height of its lowest.
const DOWN: f32 = 0.01;
/// Strides are tried from and to these shares of the height.
const TRIED: [f32; 2] = [0.1, 5.0];

/// The stride at which planted feet slide least; or with no such feet, the travel that was baked into the clip.
pub fn measure(bench: &Bench, clip: usize, feet: &[JointIndex]) -> Option<f32> {
    let poses: Vec<_> = (0..SAMPLES).map(|index| bench.in_clip(Some(clip), index as f32 / SAMPLES as f32)).collect();
    let mut stances: Vec<Vec<Vec3>> = Vec::new();
    for &foot in feet {
        let mut path: Vec<Vec3> = poses.iter().map(|pose| pose.position(foot)).collect();
        let highest_down = path.iter().map(|it| it.y).fold(f32::MAX, f32::min) + DOWN * bench.height();
        // A stance may run over the end of the loop.
        let lifted = path.iter().position(|it| it.y > highest_down).unwrap_or(0);
        path.rotate_left(lifted);
        stances.extend(path.split(|it| it.y > highest_down).filter(|it| it.len() > 1).map(<[Vec3]>::to_vec));
    }
    let slide = |stride: f32| {
        let slides = stances.iter().flat_map(|stance| {
            let step = Vec3::Z * stride / SAMPLES as f32;
            stance.iter().enumerate().map(move |(index, at)| (*at + step * index as f32).distance(stance[0]))
        });
        slides.fold(0.0, f32::max)
    };
    let [least, most] = TRIED.map(|share| share * bench.height());
    let tried = std::iter::successors(Some(least), |it| Some(it * 1.01)).take_while(|&it| it < most);
    let best = tried.min_by(|&a, &b| slide(a).total_cmp(&slide(b))).filter(|&best| slide(best) < 0.8 * slide(0.0));
    best.or(Some(bench.rig.clip_travel(clip).length()).filter(|&travel| travel > least))
}
