//! Places a draft's sockets: the named points on the body that the contract asks for, and one for each attack.

use glam::Vec3;
use monster_rig::JointIndex;
use serde_json::{Value, json};

use super::DraftError;
use super::attack::AttackPlan;
use super::guess::{Group, Guesser, Topic};
use super::prototype::Prototype;
use super::strike::Tip;
use super::study::Bounds;
use crate::round;

struct RequiredSocket {
    id: &'static str,
    /// The roles that may carry it, best first.
    roles: &'static str,
    /// Where it sits in the vertices that its joint pulls, from -1 at their back to 1 at their front.
    forward: f32,
}

const REQUIRED: [RequiredSocket; 5] = [
    RequiredSocket { id: "target", roles: "chest spine pelvis head", forward: 0.0 },
    RequiredSocket { id: "vfx-hit", roles: "chest spine pelvis head", forward: 0.8 },
    RequiredSocket { id: "vfx-death", roles: "spine pelvis chest head", forward: 0.0 },
    RequiredSocket { id: "audio-voice", roles: "jaw head chest", forward: 0.6 },
    RequiredSocket { id: "attach-back", roles: "chest spine pelvis head", forward: -0.9 },
];

/// Makes the `socket.ID` guesses, and returns `body.sockets`. A corrected attack socket moves its plan's tip with it.
pub fn guess(
    prototype: &Prototype,
    plans: &mut [AttackPlan],
    guesser: &mut Guesser<'_>,
) -> Result<Vec<Value>, DraftError> {
    let skeleton = prototype.rig.skeleton();
    let names: Vec<String> = skeleton.joints().iter().map(|joint| joint.name.clone()).collect();
    let mut choose_joint = |id: &str, JointIndex(guess): JointIndex| {
        guesser.choice(Topic::new(Group::Sockets, format!("socket.{id}")), guess, &names).map(JointIndex)
    };
    let entry = |id: &str, joint: JointIndex, at_rest: Vec3| {
        let offset = at_rest - skeleton.rest_position(joint);
        json!({ "id": id, "joint": prototype.joint_name(joint), "at": offset.to_array().map(round) })
    };
    let rest_points = prototype.rest_points();
    let mut sockets = vec![json!({ "id": "ground", "joint": "root" })];
    for RequiredSocket { id, roles, forward } in REQUIRED {
        let joint = choose_joint(id, prototype.joint(prototype.first_role_of(roles)).unwrap_or(JointIndex::BODY))?;
        let mut pulled = Vec::new();
        for (vertex, &point) in prototype.vertices().iter().zip(&rest_points) {
            if joint == JointIndex::BODY || prototype.joint_of(vertex) == joint {
                pulled.push(point);
            }
        }
        let Bounds { min, max } = Bounds::of(&pulled);
        let position = min.midpoint(max) + Vec3::Z * (max.z - min.z) / 2.0 * forward;
        // A joint that pulls no vertex has no bounds.
        sockets.push(entry(id, joint, if position.is_finite() { position } else { skeleton.rest_position(joint) }));
    }
    for plan in plans {
        let joint = choose_joint(&plan.socket(), plan.tip.joint)?;
        if joint != plan.tip.joint {
            let tip = Tip::of(prototype, plan.tip.part, joint);
            plan.tip.at_rest = tip.map_or(skeleton.rest_position(joint), |tip| tip.at_rest);
            plan.tip.joint = joint;
        }
        sockets.push(entry(&plan.socket(), joint, plan.tip.at_rest));
    }
    Ok(sockets)
}
