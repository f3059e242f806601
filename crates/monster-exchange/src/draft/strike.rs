//! Which part of the body strikes in a clip, and when.

use glam::Vec3;
use monster_rig::{JointIndex, Pose};

use super::bench::Bench;
use super::names::Name;

const SAMPLES: usize = 100;
/// The blow lasts while its tip keeps this share of its top speed.
const STILL_FAST: f32 = 0.4;
/// The top speed is looked for from this long before the furthest reach, to this long after.
const AROUND_MS: [f32; 2] = [300.0, 60.0];

/// Each part that can strike: the roles at which it starts, and the words that name it in a clip.
const PARTS: [(&str, &str, &str); 7] = [
    ("arm-r", "elbow-r shoulder-r", "punch* slash* chop slice stab swing swipe claw* melee weapon sword thrust"),
    ("arm-l", "elbow-l shoulder-l", "punch* slash* chop slice stab swing swipe claw* melee weapon sword thrust"),
    ("head", "head", "bite* headbutt head peck ram gore"),
    ("leg-r", "knee-r hip-r", "kick stomp"),
    ("leg-l", "knee-l hip-l", "kick stomp"),
    ("tail", "tail", "tail whip sting"),
    ("body", "body", ""),
];

/// The far end of a part, with whatever it holds.
#[derive(Clone, Copy)]
pub struct Tip {
    pub part: &'static str,
    pub joint: JointIndex,
    /// At rest.
    pub at: Vec3,
}

impl Tip {
    /// The vertex that is furthest from a joint of those that it carries; for a head or a body, the foremost.
    pub fn of(bench: &Bench, part: &'static str, top: JointIndex) -> Option<Self> {
        let (rest, from) = (bench.points(&bench.in_clip(None, 0.0)), bench.rig.skeleton().rest_position(top));
        let is_carried: Vec<bool> =
            (0..bench.rig.skeleton().joints().len()).map(|it| bench.carries(top, JointIndex(it))).collect();
        let out = |at: Vec3| if matches!(part, "head" | "body") { at.z - at.x.abs() } else { at.distance(from) };
        let tips =
            bench.vertices().iter().zip(rest).map(|(vertex, at)| Self { part, joint: bench.joint_of(vertex), at });
        let tips: Vec<Self> = tips.filter(|tip| is_carried[tip.joint.0]).collect();
        let furthest = *tips.iter().max_by(|a, b| out(a.at).total_cmp(&out(b.at)))?;
        // A polearm is held by its middle, and its head is the end with more to it.
        let held = || tips.iter().filter(|tip| tip.joint == furthest.joint);
        let other = *held().max_by(|a, b| a.at.distance(furthest.at).total_cmp(&b.at.distance(furthest.at)))?;
        let length = other.at.distance(furthest.at);
        let bulk = |end: &Self| held().filter(|tip| tip.at.distance(end.at) < length / 3.0).count();
        let is_polearm = part.starts_with("arm") && length > out(furthest.at) && out(other.at) > 0.7 * out(furthest.at);
        Some(if is_polearm && bulk(&other) > bulk(&furthest) { other } else { furthest })
    }

    pub fn all(bench: &Bench) -> Vec<Self> {
        let tips = PARTS
            .iter()
            .filter_map(|(part, roles, _)| Self::of(bench, part, roles.split(' ').find_map(|role| bench.joint(role))?));
        tips.collect()
    }

    pub fn position(&self, bench: &Bench, pose: &Pose) -> Vec3 {
        (pose.world(self.joint) * bench.rig.skeleton().joint(self.joint).rest_world.inverse()).transform_point3(self.at)
    }
}

/// How a tip moves through a clip.
pub struct Swing {
    /// Where the blow starts and ends, as shares of the clip.
    pub window: [f32; 2],
    /// Metres a second.
    pub top_speed: f32,
    /// How much it looks like a blow: fast, and far forward.
    force: f32,
}

impl Swing {
    pub fn of(bench: &Bench, clip: usize, tip: &Tip) -> Self {
        let step_ms = (bench.rig.clips()[clip].duration_ms as f32 / SAMPLES as f32).max(0.01);
        let path: Vec<Vec3> = (0..=SAMPLES)
            .map(|it| tip.position(bench, &bench.in_clip(Some(clip), it as f32 / SAMPLES as f32)))
            .collect();
        let speed = |index: usize| path[index].distance(path[index + 1]) / step_ms * 1000.0;
        let most = |range: std::ops::Range<usize>, value: &dyn Fn(usize) -> f32| {
            range.rev().max_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(SAMPLES / 2)
        };
        let furthest = most(SAMPLES / 12..SAMPLES * 11 / 12, &|index| path[index].z);
        let [before, after] = AROUND_MS.map(|ms| ((ms / step_ms) as usize).max(1));
        // Going out counts in full, and the way back for less.
        let outward = |index: usize| speed(index) * if path[index + 1].z >= path[index].z { 1.0 } else { 0.5 };
        let fastest = most(furthest.saturating_sub(before)..(furthest + after).min(SAMPLES), &outward);
        let is_fast = |index: &usize| speed(*index) >= STILL_FAST * speed(fastest);
        // Past the furthest reach it is a follow-through only while the tip does not turn back.
        let goes_on = |index: &usize| {
            *index <= furthest || (path[*index + 1] - path[*index]).dot(path[fastest + 1] - path[fastest]) > 0.0
        };
        let start = (fastest.saturating_sub(before)..fastest).rev().take_while(is_fast).last().unwrap_or(fastest);
        let end =
            (fastest..SAMPLES.min(fastest + before)).take_while(is_fast).take_while(goes_on).last().unwrap_or(fastest)
                + 1;
        let start = start.min(furthest - 1).clamp(2, SAMPLES - 8);
        let end = end.max(furthest.min(end + after * 2)).clamp(start + 4, SAMPLES - 2);
        Self {
            window: [start, end].map(|index| index as f32 / SAMPLES as f32),
            top_speed: speed(fastest),
            force: speed(fastest) * path[furthest].z.max(0.05),
        }
    }
}

/// The index of the tip that strikes. With no clip, it is the one that generated poses swing.
pub fn striker(bench: &Bench, clip: Option<usize>, tips: &[Tip], has_arms: bool) -> usize {
    let usual: &[&str] = if has_arms { &["arm-r", "arm-l", "head"] } else { &["head"] };
    let Some(clip) = clip else {
        return tips.iter().position(|tip| usual.contains(&tip.part)).unwrap_or(tips.len() - 1);
    };
    let name = Name::of(&bench.rig.clips()[clip].name);
    // The later words are the more telling: "melee kick" is a kick.
    let named = PARTS.iter().rev().find(|(part, _, words)| name.has(words) && tips.iter().any(|tip| tip.part == *part));
    let fits = |tip: &Tip| match named {
        Some((.., words)) => PARTS.iter().any(|it| (it.0, it.2) == (tip.part, words)),
        None => usual.contains(&tip.part),
    };
    let forces =
        tips.iter().enumerate().filter(|it| fits(it.1)).map(|(index, tip)| (index, Swing::of(bench, clip, tip).force));
    forces.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(tips.len() - 1, |it| it.0)
}
