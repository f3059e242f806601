//! Compiles a definition's poses and motions against a skeleton. Names become indices, so posing looks nothing up.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use monster_definition::{self as file, Ease, Id, LimbKind, MonsterDefinition, MoveId, Phase, State, Unknown, mirror};

use super::channels::{JointChange, mirrored_reach};
use super::{Channels, ClipExcerpt, Key, Limb, Motion, Motions, Rhythm, Striker, Swinger, Trailer, Wave};
use crate::{Clip, JointIndex, RigError, Skeleton, Socket};

/// Each lag costs one more pose of the whole body, so a body has at most this many.
const MOST_LAGS: usize = 16;

struct Compiler<'a> {
    body: &'a file::Body,
    skeleton: &'a Skeleton,
    clips: &'a [Clip],
    limb_by_name: BTreeMap<String, usize>,
    /// Indices into `body.poses`.
    pose_by_id: BTreeMap<&'a Id, usize>,
    rest: Channels,
}

impl Motions {
    pub fn compile(
        monster: &MonsterDefinition,
        skeleton: &Skeleton,
        sockets: &[Socket],
        clips: &[Clip],
    ) -> Result<Self, RigError> {
        let body = &monster.body;
        let named = body.all_limbs();
        let limbs =
            named.iter().map(|(index, limb)| compile_limb(limb, *index, skeleton)).collect::<Result<Vec<_>, _>>()?;
        // At rest, IK holds each leg's ankle where it is and leaves the arms free.
        let planted =
            |limb: &Limb| if limb.is_leg { skeleton.rest_position(limb.joints[2]).extend(1.0) } else { Vec4::ZERO };
        let compiler = Compiler {
            limb_by_name: named.iter().enumerate().map(|(index, (_, limb))| (limb.id.to_string(), index)).collect(),
            pose_by_id: body.poses.iter().enumerate().map(|(index, pose)| (&pose.id, index)).collect(),
            rest: Channels {
                joints: vec![JointChange::default(); skeleton.joints().len()],
                reaches: limbs.iter().map(planted).collect(),
            },
            body,
            skeleton,
            clips,
        };
        let poses = (0..body.poses.len()).map(|index| compiler.pose(index));
        let states = State::ALL.iter().map(|state| {
            let own = body.states.get(state).or(body.states.get(&State::Idle));
            compiler.motion(own.unwrap_or(&file::Motion::default()), &format!("body.states.{state}"))
        });
        let strikers = monster.attacks.iter().map(|attack| {
            let socket = sockets.iter().position(|socket| socket.id == attack.contact.socket)?;
            let carries = |joint: JointIndex| limbs.iter().position(|limb| limb.joints[1] == joint);
            let limb = skeleton.lineage(sockets[socket].joint).find_map(carries);
            Some(Striker { socket, limb, contact: attack.contact.clone() })
        });
        let breakable = monster.breakable.iter().enumerate().map(|(index, part)| {
            part.hides.as_deref().map(|name| skeleton.require(name, &format!("breakable[{index}].hides"))).transpose()
        });
        Ok(Self {
            strikers: strikers.collect(),
            trailers: trailers(skeleton),
            lags_ms: lags_ms(skeleton),
            swingers: swingers(skeleton, &limbs),
            breakable: breakable.collect::<Result<_, _>>()?,
            look: body.look.as_deref().map(|name| skeleton.require(name, "body.look")).transpose()?,
            turn_radius: monster.locomotion.radius * 0.5,
            poses: std::iter::once(Ok(compiler.rest.clone())).chain(poses).collect::<Result<_, _>>()?,
            stance: body.stance.as_ref().map(|id| compiler.pose_slot(id)),
            ambient: compiler.waves(&body.waves, "body")?,
            states: states.collect::<Result<_, _>>()?,
            attacks: monster.attacks.iter().map(|attack| compiler.phases(&attack.id)).collect::<Result<_, _>>()?,
            actions: monster.actions.iter().map(|action| compiler.phases(&action.id)).collect::<Result<_, _>>()?,
            limbs,
        })
    }
}

fn compile_limb(limb: &file::Limb, index: usize, skeleton: &Skeleton) -> Result<Limb, RigError> {
    let [upper, middle, end] =
        limb.joints.each_ref().map(|name| skeleton.require(name, &format!("body.limbs[{index}]")));
    let joints = [upper?, middle?, end?];
    let [upper, middle, end] = joints.map(|joint| skeleton.rest_position(joint));
    let is_leg = limb.kind == LimbKind::Leg;
    let bent = (middle - upper).reject_from_normalized((end - upper).normalize_or_zero());
    // A limb that is straight at rest folds forward if it is a leg, and backward if it is an arm.
    let fold = if bent.length() > 1e-4 { bent.normalize() } else { Vec3::Z * if is_leg { 1.0 } else { -1.0 } };
    Ok(Limb { joints, is_leg, phase: limb.phase.unwrap_or(0.0), fold })
}

/// The far end of a joint's bone, in its own space. The last bone of a chain has no child to point at, so it carries on
/// as the one before it went.
fn tip_of(skeleton: &Skeleton, joint: JointIndex) -> Vec3 {
    let child = skeleton.joints().iter().find(|other| other.parent == Some(joint));
    child.unwrap_or(skeleton.joint(joint)).rest.translation
}

/// Gives the lags at which the body is posed again, from the shortest. Of more than `MOST_LAGS`, some are spread evenly.
fn lags_ms(skeleton: &Skeleton) -> Vec<u32> {
    let mut all: Vec<u32> = skeleton.joints().iter().filter_map(|joint| joint.lag_ms).collect();
    all.sort_unstable();
    all.dedup();
    if all.len() <= MOST_LAGS {
        return all;
    }
    (0..MOST_LAGS).map(|number| all[number * (all.len() - 1) / (MOST_LAGS - 1)]).collect()
}

fn trailers(skeleton: &Skeleton) -> Vec<Trailer> {
    let lags_ms = lags_ms(skeleton);
    let trailer = |joint: JointIndex| {
        let own_ms = skeleton.joint(joint).lag_ms?;
        let lag_ms = lags_ms.iter().copied().min_by_key(|lag_ms| lag_ms.abs_diff(own_ms))?;
        Some(Trailer { joint, lag_ms, tip: tip_of(skeleton, joint) })
    };
    (0..skeleton.joints().len()).map(JointIndex).filter_map(trailer).collect()
}

fn swingers(skeleton: &Skeleton, limbs: &[Limb]) -> Vec<Swinger> {
    let swinger = |joint: JointIndex| {
        let pendulum = skeleton.joint(joint).pendulum?;
        // A reach places a limb's last joint, and leaves it free to turn.
        let limb = limbs.iter().position(|limb| limb.joints[..2].contains(&joint));
        Some(Swinger { joint, pendulum, tip: tip_of(skeleton, joint), limb })
    };
    (0..skeleton.joints().len()).map(JointIndex).filter_map(swinger).collect()
}

impl Compiler<'_> {
    /// The index in `Motions::poses`, where the rest pose comes first.
    fn pose_slot(&self, id: &Id) -> usize {
        self.pose_by_id.get(id).map_or(0, |index| index + 1)
    }

    fn pose(&self, index: usize) -> Result<Channels, RigError> {
        let pose = &self.body.poses[index];
        let key = format!("body.poses[{index}]");
        let base = pose.base.as_ref().and_then(|id| self.pose_by_id.get(id));
        let mut channels = match base {
            Some(&base) => self.pose(base)?,
            None => self.rest.clone(),
        };
        let none = JointChange::default();
        let turns = pose.turn.iter().map(|(name, &by)| (name, JointChange { turn: by.into(), ..none }));
        let shifts = pose.shift.iter().map(|(name, &by)| (name, JointChange { shift: by.into(), ..none }));
        let swells =
            pose.scale.iter().map(|(name, by)| (name, JointChange { swell: by.xyz().map(f32::ln).into(), ..none }));
        for (name, change) in turns.chain(shifts).chain(swells) {
            for (joint, mirrored) in mirror::sides(name) {
                channels.joints[self.skeleton.require(&joint, &key)?.0].add(&change.on_side(mirrored), 1.0);
            }
        }
        let reaches = pose.reach.iter().map(|(name, &at)| (name, Vec3::from(at).extend(1.0)));
        for (name, reach) in pose.free.iter().map(|name| (name, Vec4::ZERO)).chain(reaches) {
            for (limb, mirrored) in mirror::sides(name) {
                if let Some(&limb) = self.limb_by_name.get(&limb) {
                    channels.reaches[limb] = if mirrored { mirrored_reach(reach) } else { reach };
                }
            }
        }
        Ok(if pose.flip { self.flipped(&channels) } else { channels })
    }

    fn flipped(&self, channels: &Channels) -> Channels {
        let mut flipped = channels.clone();
        for (index, joint) in self.skeleton.joints().iter().enumerate() {
            let twin = self.skeleton.find(&mirror::twin(&joint.name)).map_or(index, |twin| twin.0);
            flipped.joints[index] = channels.joints[twin].mirrored();
        }
        for (name, &index) in &self.limb_by_name {
            if let Some(&twin) = self.limb_by_name.get(&mirror::twin(name)) {
                flipped.reaches[index] = mirrored_reach(channels.reaches[twin]);
            }
        }
        flipped
    }

    fn waves(&self, waves: &[file::Wave], owner: &str) -> Result<Vec<Wave>, RigError> {
        let mut compiled = Vec::new();
        for wave in waves {
            let [turn, shift, swell] =
                [wave.turn, wave.shift, wave.swell].map(|crest| crest.unwrap_or_default().into());
            let rhythm = match wave.period_ms {
                Some(period_ms) => Rhythm::PeriodMs(period_ms),
                None => Rhythm::PerStride(wave.per_stride.unwrap_or(1.0)),
            };
            for (position, name) in wave.joints.iter().enumerate() {
                for (joint, mirrored) in mirror::sides(name) {
                    let behind = wave.spread.unwrap_or(0.0) * position as f32;
                    let side_offset = if mirrored && wave.alternate { 0.5 } else { 0.0 };
                    compiled.push(Wave {
                        joint: self.skeleton.require(&joint, &format!("{owner}.waves"))?,
                        crest: JointChange { turn, shift, swell }.on_side(mirrored),
                        phase: wave.phase.unwrap_or(0.0) - behind + side_offset,
                        rhythm,
                    });
                }
            }
        }
        Ok(compiled)
    }

    fn motion(&self, motion: &file::Motion, key: &str) -> Result<Motion, RigError> {
        let timed = |key: &file::Key| Key {
            at: Some(key.at),
            pose: self.pose_slot(&key.pose),
            ease: key.ease.unwrap_or(Ease::Smooth),
        };
        let held = Key { at: None, pose: motion.pose.as_ref().map_or(0, |id| self.pose_slot(id)), ease: Ease::Smooth };
        let clip = motion.clip.as_ref().map(|name| {
            let names = || self.clips.iter().map(|clip| &clip.name);
            let unknown =
                || RigError::Unknown { key: format!("{key}.clip"), unknown: Unknown::new("clip", name, names()) };
            names().position(|known| known == name).ok_or_else(unknown)
        });
        Ok(Motion {
            keys: if motion.keys.is_empty() { vec![held] } else { motion.keys.iter().map(timed).collect() },
            waves: self.waves(&motion.waves, key)?,
            ambient: motion.ambient.unwrap_or(1.0),
            gait: motion.gait,
            clip: clip.transpose()?.map(|index| ClipExcerpt {
                index,
                range: motion.clip_range.unwrap_or([0.0, 1.0]),
                stride: motion.clip_stride,
            }),
        })
    }

    /// A move's own motions for startup, active and recovery, where it has them.
    fn phases(&self, id: &MoveId) -> Result<[Option<Motion>; 3], RigError> {
        let own = self.body.moves.iter().enumerate().find(|(_, motions)| motions.id == *id);
        let [startup, active, recovery] = [Phase::Startup, Phase::Active, Phase::Recovery].map(|phase| {
            let (index, motions) = own?;
            Some(self.motion(motions.during(phase)?, &format!("body.moves[{index}].{phase}")))
        });
        Ok([startup.transpose()?, active.transpose()?, recovery.transpose()?])
    }
}
