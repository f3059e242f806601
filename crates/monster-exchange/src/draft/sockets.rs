//! The sockets that the contract asks for.

use glam::Vec3;
use monster_rig::JointIndex;
use serde_json::{Value, json};

use super::DraftError;
use super::attack::Plan;
use super::bench::Bench;
use super::fit::bounds;
use super::guess::{Group, Guesser};
use super::strike::Tip;
use crate::round;

/// Each with the roles that may carry it, and where it sits from the back (-1) to the front (1) of what they draw.
const SOCKETS: [(&str, &str, f32); 5] = [
    ("target", "chest spine pelvis head", 0.0),
    ("vfx-hit", "chest spine pelvis head", 0.8),
    ("vfx-death", "spine pelvis chest head", 0.0),
    ("audio-voice", "jaw head chest", 0.6),
    ("attach-back", "chest spine pelvis head", -0.9),
];

/// A corrected attack socket moves the plan's tip with it.
pub fn guess(bench: &Bench, plans: &mut [Plan], guesser: &mut Guesser<'_>) -> Result<Vec<Value>, DraftError> {
    let (skeleton, rest) = (bench.rig.skeleton(), bench.points(&bench.in_clip(None, 0.0)));
    let names: Vec<String> = skeleton.joints().iter().map(|joint| joint.name.clone()).collect();
    let mut choose = |id: &str, guess: JointIndex| {
        guesser.choice((Group::Sockets, &format!("socket.{id}"), ""), guess.0, &names).map(JointIndex)
    };
    let socket = |id: &str, joint: JointIndex, at: Vec3| json!({ "id": id, "joint": bench.name(joint), "at": (at - skeleton.rest_position(joint)).to_array().map(round) });
    let mut sockets = vec![json!({ "id": "ground", "joint": "root" })];
    for (id, roles, forward) in SOCKETS {
        let joint = choose(id, bench.joint(bench.first_of(roles)).unwrap_or(JointIndex::BODY))?;
        let own =
            bench.vertices().iter().zip(&rest).filter(|it| joint == JointIndex::BODY || bench.joint_of(it.0) == joint);
        let (min, max) = bounds(&own.map(|it| *it.1).collect::<Vec<_>>());
        let at = min.midpoint(max) + Vec3::Z * (max.z - min.z) / 2.0 * forward;
        sockets.push(socket(id, joint, if at.is_finite() { at } else { skeleton.rest_position(joint) }));
    }
    for plan in plans {
        let joint = choose(&plan.socket(), plan.tip.joint)?;
        if joint != plan.tip.joint {
            let at = Tip::of(bench, plan.tip.part, joint).map_or(skeleton.rest_position(joint), |tip| tip.at);
            plan.tip = Tip { joint, at, ..plan.tip };
        }
        sockets.push(socket(&plan.socket(), joint, plan.tip.at));
    }
    Ok(sockets)
}
