//! Finds which part of the body strikes in an attack's clip, and when the blow falls.

use std::ops::Range;

use glam::Vec3;
use monster_rig::{JointIndex, Pose};

use super::names::Name;
use super::prototype::Prototype;

/// A clip is cut into this many even steps.
const STEPS: usize = 100;
/// The blow lasts while its tip keeps this share of its top speed.
const STILL_FAST: f32 = 0.4;
/// The top speed is looked for from this long before the tip is furthest forward, to this long after.
const LOOK_BEFORE_MS: f32 = 300.0;
const LOOK_AFTER_MS: f32 = 60.0;

/// A part of the body that can strike.
struct Part {
    name: &'static str,
    /// The roles at which it may start, best first.
    roles: &'static str,
    /// The words in a clip's name that say this part strikes.
    clip_words: &'static str,
}

const ARM_WORDS: &str = "punch* slash* chop slice stab swing swipe claw* melee weapon sword thrust";
/// `body` comes last, and every model has it.
const PARTS: [Part; 7] = [
    Part { name: "arm-r", roles: "elbow-r shoulder-r", clip_words: ARM_WORDS },
    Part { name: "arm-l", roles: "elbow-l shoulder-l", clip_words: ARM_WORDS },
    Part { name: "head", roles: "head", clip_words: "bite* headbutt head peck ram gore" },
    Part { name: "leg-r", roles: "knee-r hip-r", clip_words: "kick stomp" },
    Part { name: "leg-l", roles: "knee-l hip-l", clip_words: "kick stomp" },
    Part { name: "tail", roles: "tail", clip_words: "tail whip sting" },
    Part { name: "body", roles: "body", clip_words: "" },
];

/// The far end of a part, or of the weapon that it holds.
#[derive(Clone, Copy)]
pub struct Tip {
    /// The part's name, such as `arm-r`.
    pub part: &'static str,
    /// The joint that pulls the tip most.
    pub joint: JointIndex,
    /// Where the tip is in the rest pose, in metres.
    pub at_rest: Vec3,
    /// The index of its vertex in the near mesh.
    vertex: usize,
}

impl Tip {
    /// Takes the vertex that is furthest from `top` of those that it carries. For a head or a body it is the foremost.
    pub fn of(prototype: &Prototype, part: &'static str, top: JointIndex) -> Option<Self> {
        let skeleton = prototype.rig.skeleton();
        let is_carried = prototype.carried_by(&[top]);
        let mut candidates = Vec::new();
        for (vertex, at_rest) in prototype.rest_points().into_iter().enumerate() {
            let joint = prototype.joint_of(&prototype.vertices()[vertex]);
            if is_carried[joint.0] {
                candidates.push(Self { part, joint, at_rest, vertex });
            }
        }
        let root = skeleton.rest_position(top);
        let reach = |tip: &Self| match part {
            "head" | "body" => tip.at_rest.z - tip.at_rest.x.abs(),
            _ => tip.at_rest.distance(root),
        };
        let furthest = *candidates.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))?;

        // A polearm is held by its middle, and its head is the end with more vertices.
        candidates.retain(|tip| tip.joint == furthest.joint);
        let from_furthest = |tip: &Self| tip.at_rest.distance(furthest.at_rest);
        let other_end = *candidates.iter().max_by(|a, b| from_furthest(a).total_cmp(&from_furthest(b)))?;
        let length = from_furthest(&other_end);
        let bulk = |end: Self| candidates.iter().filter(|tip| tip.at_rest.distance(end.at_rest) < length / 3.0).count();
        let is_polearm =
            part.starts_with("arm") && length > reach(&furthest) && reach(&other_end) > 0.7 * reach(&furthest);
        Some(if is_polearm && bulk(other_end) > bulk(furthest) { other_end } else { furthest })
    }

    /// Returns the tip of each part that the model has. The last is the body's.
    pub fn all(prototype: &Prototype) -> Vec<Self> {
        let tip_of = |part: &Part| {
            let top = part.roles.split(' ').find_map(|role| prototype.joint(role))?;
            Self::of(prototype, part.name, top)
        };
        PARTS.iter().filter_map(tip_of).collect()
    }

    /// Returns where its vertex is drawn, which a morph target may take far from where its joint carries it.
    pub fn seen_position(&self, prototype: &Prototype, pose: &Pose) -> Vec3 {
        let vertex = &prototype.vertices()[self.vertex];
        if vertex.morphs.count == 0 {
            return self.position(prototype, pose);
        }
        prototype.rig.point(vertex, &prototype.rig.skin(pose).collect::<Vec<_>>())
    }

    /// Returns where its joint carries it.
    pub fn position(&self, prototype: &Prototype, pose: &Pose) -> Vec3 {
        let joint_at_rest = prototype.rig.skeleton().joint(self.joint).rest_world;
        (pose.world(self.joint) * joint_at_rest.inverse()).transform_point3(self.at_rest)
    }
}

/// How a tip moves through a clip.
pub struct Swing {
    /// Where the blow starts and ends, as shares of the clip.
    pub window: [f32; 2],
    /// The tip's speed at the height of the blow, in metres a second.
    pub top_speed: f32,
    /// How much it looks like a blow: the top speed, times the metres that the tip gets forward.
    score: f32,
}

/// Returns the first of the steps at which `value` is greatest.
fn best_step(steps: Range<usize>, value: impl Fn(usize) -> f32) -> usize {
    steps.rev().max_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(STEPS / 2)
}

impl Swing {
    pub fn of(prototype: &Prototype, clip: usize, tip: &Tip) -> Self {
        let share_at = |step: usize| step as f32 / STEPS as f32;
        let step_ms = (prototype.rig.clips()[clip].duration_ms as f32 / STEPS as f32).max(0.01);
        let poses = (0..=STEPS).map(|step| prototype.pose_in_clip(clip, share_at(step)));
        let path: Vec<Vec3> = poses.map(|pose| tip.seen_position(prototype, &pose)).collect();
        let movement = |step: usize| path[step + 1] - path[step];
        let speed = |step: usize| movement(step).length() / step_ms * 1000.0;

        let furthest = best_step(STEPS / 12..STEPS * 11 / 12, |step| path[step].z);
        let [steps_before, steps_after] = [LOOK_BEFORE_MS, LOOK_AFTER_MS].map(|ms| ((ms / step_ms) as usize).max(1));
        // Speed on the way out counts in full, and on the way back for half.
        let outward_speed = |step: usize| if movement(step).z >= 0.0 { speed(step) } else { speed(step) * 0.5 };
        let around_furthest = furthest.saturating_sub(steps_before)..(furthest + steps_after).min(STEPS);
        let fastest = best_step(around_furthest, outward_speed);
        let top_speed = speed(fastest);

        let is_fast = |&step: &usize| speed(step) >= STILL_FAST * top_speed;
        // Past the furthest reach, it is a follow-through only while the tip does not turn back.
        let goes_on = |&step: &usize| step <= furthest || movement(step).dot(movement(fastest)) > 0.0;
        let earlier = (fastest.saturating_sub(steps_before)..fastest).rev();
        let first_fast = earlier.take_while(is_fast).last().unwrap_or(fastest);
        let later = fastest..STEPS.min(fastest + steps_before);
        let past_last_fast = later.take_while(is_fast).take_while(goes_on).last().unwrap_or(fastest) + 1;

        // The window takes in the furthest reach if that is near, and leaves some of the clip on both sides.
        let start = first_fast.min(furthest - 1).clamp(2, STEPS - 8);
        let end = furthest.clamp(past_last_fast, past_last_fast + steps_after * 2).clamp(start + 4, STEPS - 2);
        Self { window: [share_at(start), share_at(end)], top_speed, score: top_speed * path[furthest].z.max(0.05) }
    }
}

/// Returns the index in `tips` of the one that strikes. With no clip, it is the one that generated poses will swing.
pub fn striker(prototype: &Prototype, clip: Option<usize>, tips: &[Tip], has_arms: bool) -> usize {
    let body = tips.len() - 1;
    let mut likely_parts = if has_arms { vec!["arm-r", "arm-l", "head"] } else { vec!["head"] };
    let Some(clip) = clip else {
        return tips.iter().position(|tip| likely_parts.contains(&tip.part)).unwrap_or(body);
    };
    let clip_name = Name::of(&prototype.rig.clips()[clip].name);
    let is_named = |part: &&Part| clip_name.has(part.clip_words) && tips.iter().any(|tip| tip.part == part.name);
    // The later parts have the more telling words: "melee kick" is a kick.
    if let Some(named) = PARTS.iter().rfind(is_named) {
        likely_parts = PARTS.iter().filter(|part| part.clip_words == named.clip_words).map(|part| part.name).collect();
    }
    let likely = tips.iter().enumerate().filter(|(_, tip)| likely_parts.contains(&tip.part));
    let scores = likely.map(|(index, tip)| (index, Swing::of(prototype, clip, tip).score));
    scores.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(body, |(index, _)| index)
}
