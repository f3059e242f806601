//! Writes a motion for each state and attack of a draft: its clip, fitted, or generated poses where it has no clip.

use glam::Vec3;
use monster_definition::State;
use monster_rig::JointIndex;
use serde_json::{Value, json};

use super::attack::{AttackPlan, Blow};
use super::borrowed::Borrowed;
use super::guess::{Group, Guesser, Topic};
use super::poses::{Poses, Swing};
use super::repairs::Repairs;
use super::study::ClipChoices;
use super::{DraftError, fall, stride};
use crate::round;

/// The metres a second that one point of `stats.speed` stands for.
const SPEED_POINT: f32 = 0.4;
/// The proposed `stats.speed` lies between these.
const LEAST_SPEED: f32 = 5.0;
const MOST_SPEED: f32 = 9.0;
/// The `stats.speed` that is proposed for a body with no stride to go by.
const USUAL_SPEED: f32 = 6.0;

pub struct Motions<'a> {
    pub poses: Poses<'a>,
    pub clips: &'a ClipChoices,
    /// The library's motions for its body plan, if there are any.
    pub borrowed: Option<Borrowed>,
    pub repairs: &'a Repairs,
}

/// How often a wave repeats.
enum Rhythm {
    PerStride(u32),
    PeriodMs(u32),
}

/// Returns an entry of a motion's `waves`. `change` is `turn`, `move` or `swell`, and `crest` is its largest value.
fn wave(joint: &str, change: &str, crest: [f32; 3], rhythm: Rhythm) -> Value {
    let mut wave = json!({ "joints": [joint], change: crest.map(round) });
    match rhythm {
        Rhythm::PerStride(times) => wave["per_stride"] = times.into(),
        Rhythm::PeriodMs(ms) => wave["period_ms"] = ms.into(),
    }
    wave
}

fn add_wave(motion: &mut Value, wave: Value) {
    match &mut motion["waves"] {
        Value::Array(waves) => waves.push(wave),
        absent => *absent = json!([wave]),
    }
}

/// Returns an entry of a motion's `keys`, which reaches `pose` at the share `at` of the motion.
fn key(at: f32, pose: &str, ease: &str) -> Value {
    json!({ "at": round(at), "pose": pose, "ease": ease })
}

impl Motions<'_> {
    /// Sets the file's `body.states`, `body.moves`, `body.poses`, `reactions` and `stats.speed`. If its defeat is
    /// generated, it returns the poses that it might end in.
    pub fn write(
        mut self,
        plans: &[AttackPlan],
        file: &mut Value,
        guesser: &mut Guesser<'_>,
    ) -> Result<Vec<Value>, DraftError> {
        let prototype = self.poses.prototype;
        let feet: Vec<JointIndex> = self.poses.legs().filter_map(|leg| prototype.joint(&leg.roles[2])).collect();
        let mut speed = USUAL_SPEED;
        let mut falls = Vec::new();
        for state in State::ALL.iter().copied().filter(|state| state.phase().is_none()) {
            let mut motion;
            if let Some(clip) = self.clips.for_state(state).filter(|_| !self.repairs.still_reactions.contains(&state)) {
                let length_ms = prototype.rig.clips()[clip].duration_ms;
                motion = json!({ "clip": self.clips.names[clip], "pose": self.poses.as_keyed() });
                let travels = state.is_intent() && state != State::Idle;
                if travels && let Some(stride) = stride::measure(prototype, clip, &feet) {
                    motion["clip_stride"] = round(stride).into();
                    if state == State::Pursue {
                        speed = stride / length_ms as f32 * 1000.0 / SPEED_POINT;
                    }
                }
                match state {
                    State::Stagger => file["reactions"]["stagger_ms"] = length_ms.clamp(500, 1200).into(),
                    State::Defeated => file["reactions"]["defeat_ms"] = length_ms.clamp(800, 3000).into(),
                    _ => {}
                }
                self.note_travel(clip, &mut guesser.notes);
            } else {
                motion = self.generated(state, guesser);
                if state == State::Defeated {
                    falls = fall::candidates(&mut self.poses);
                }
            }
            self.set_apart(state, &mut motion);
            self.lift(&mut motion, &format!("body.states.{state}"), state.as_str());
            file["body"]["states"][state.as_str()] = motion;
        }
        let guess = speed.round().clamp(LEAST_SPEED, MOST_SPEED);
        let topic = Topic::new(Group::States, "speed").why("in points of 0.4 m/s");
        let [speed] = guesser.numbers(topic, [guess], 0.5..=50.0)?;
        file["stats"]["speed"] = round(speed).into();
        file["body"]["moves"] = plans.iter().enumerate().map(|(index, plan)| self.of_attack(index, plan)).collect();
        file["body"]["poses"] = self.poses.written.into();
        Ok(falls)
    }

    /// Tells the user, once, if a clip was made to travel and will play in place.
    fn note_travel(&self, clip: usize, notes: &mut Vec<String>) {
        let metres = self.poses.prototype.rig.clip_travel(clip).length();
        let note = format!("{} travels {metres:.2} m as it was keyed. It plays in place.", self.clips.names[clip]);
        if metres > 0.0 && !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Puts generated poses on top of one frame of the idle clip, since a rest pose is made for modelling.
    fn over_idle(&self, mut motion: Value) -> Value {
        if let Some(idle) = self.clips.for_state(State::Idle) {
            let share = round(self.poses.standing_share);
            motion["clip"] = json!(self.clips.names[idle]);
            motion["clip_range"] = json!([share, share]);
        }
        motion
    }

    /// Returns the motion for a state that has no clip.
    fn generated(&mut self, state: State, guesser: &mut Guesser<'_>) -> Value {
        let stand = self.poses.stand();
        let mut motion = match &self.borrowed {
            Some(borrowed) if let Some(motion) = borrowed.motion(state, &mut self.poses) => {
                let note = format!("Where it has no clip, it borrows the motions of {}.", borrowed.name());
                if !guesser.notes.contains(&note) {
                    guesser.notes.push(note);
                }
                motion
            }
            _ => match state {
                State::Stagger => json!({ "keys": [key(0.2, &self.recoil(), "out"), { "at": 1, "pose": stand }] }),
                State::Defeated => json!({ "keys": [key(0.2, &self.recoil(), "smooth"), key(0.65, fall::POSE, "in")] }),
                State::Idle => json!({ "pose": stand }),
                State::Pursue => self.gait("run", &stand, 1.0),
                _ => self.gait("walk", &stand, 0.7),
            },
        };
        if state != State::Defeated
            && ["wing-l", "wing-r"].iter().all(|wing| self.poses.prototype.joint(wing).is_some())
        {
            add_wave(&mut motion, self.wingbeat(state));
        }
        self.over_idle(motion)
    }

    fn recoil(&mut self) -> String {
        let stand = self.poses.stand();
        self.poses.leaning("thrown-back", &stand, -24.0, Vec3::new(0.0, -0.04, -0.1))
    }

    /// Wings beat hard to keep a legless body up or to keep its balance, and otherwise only stir.
    fn wingbeat(&self, state: State) -> Value {
        let (degrees, period_ms) = match state {
            State::Stagger => (24.0, 330),
            _ if self.poses.prototype.joint("hip-l").is_none() => (22.0, 600),
            State::Pursue => (12.0, 700),
            _ => (4.0, 2400),
        };
        wave("wing-*", "turn", [0.0, 0.0, degrees], Rhythm::PeriodMs(period_ms))
    }

    /// Returns a walk or a run, which leans on from the pose `stand`. `effort` scales it, and is 1 for a run.
    fn gait(&mut self, pose_id: &str, stand: &str, effort: f32) -> Value {
        let prototype = self.poses.prototype;
        let height = prototype.height();
        let leg_length = self.poses.leg_length();
        let crouch = Vec3::Y * -0.14 * leg_length.unwrap_or(0.0) / height;
        let pose = self.poses.leaning(pose_id, stand, 14.0 * effort * effort, crouch);
        let mut waves = Vec::new();
        // It swings each pair of limbs that the gait does not step with.
        for (pair, degrees) in [("shoulder", 25.0), ("hip", -30.0)] {
            let is_free = |side: &str| {
                let role = format!("{pair}-{side}");
                prototype.joint(&role).is_some() && self.poses.legs().all(|leg| leg.roles[0] != role)
            };
            if is_free("l") && is_free("r") {
                let mut swing = wave(&format!("{pair}-*"), "turn", [degrees * effort, 0.0, 0.0], Rhythm::PerStride(1));
                swing["alternate"] = true.into();
                waves.push(swing);
            }
        }
        // It bobs on its legs, or with no legs it squashes and stretches.
        waves.push(match leg_length {
            Some(length) => wave("body", "move", [0.0, 0.015 * length, 0.0], Rhythm::PerStride(2)),
            None => wave("body", "swell", [-0.04, 0.07, -0.04], Rhythm::PerStride(2)),
        });
        let stride = leg_length.map_or(height, |length| 1.5 * length) * effort;
        let lift = (0.12 * stride).max(0.04 * height);
        json!({ "pose": pose, "gait": { "stride": round(stride), "lift": round(lift), "duty": 0.5 }, "waves": waves })
    }

    /// Adds a touch of its own to a state's motion. States often share a clip, and a player must still tell them apart.
    fn set_apart(&mut self, state: State, motion: &mut Value) {
        let is_borrowed =
            self.clips.for_state(state).is_none() && motion["waves"].is_array() && self.borrowed.is_some();
        if is_borrowed && !self.repairs.indistinct_states.contains(&state) {
            return;
        }
        let is_still_idle =
            state == State::Idle && self.clips.for_state(state).is_none_or(|clip| self.clips.are_still[clip]);
        let added = match state {
            State::Investigate => {
                let looker = self.poses.prototype.first_role_of("head neck");
                let degrees = if looker == "body" { 10.0 } else { 28.0 };
                wave(looker, "turn", [0.0, degrees, 0.0], Rhythm::PeriodMs(2400))
            }
            State::Reposition => {
                let base = motion["pose"].as_str().unwrap_or_default();
                motion["pose"] = self.poses.leaning("backing", base, -9.0, Vec3::ZERO).into();
                return;
            }
            _ if is_still_idle || self.repairs.indistinct_states.contains(&state) => {
                // Each state breathes at a rate of its own.
                let period = Rhythm::PeriodMs(2400 - 200 * state as u32);
                wave(self.poses.prototype.first_role_of("spine chest"), "swell", [0.02, 0.03, 0.02], period)
            }
            _ => return,
        };
        add_wave(motion, added);
    }

    /// Returns the entry of `body.moves` for the attack at `index`.
    fn of_attack(&mut self, index: usize, plan: &AttackPlan) -> Value {
        let exaggeration = self.repairs.exaggerations.get(&index).copied().unwrap_or(0);
        let mut phases = match plan.blow {
            Some(blow) => self.phases_from_clip(blow, exaggeration),
            None => self.generated_phases(plan, exaggeration),
        };
        if plan.blow.is_some() && self.repairs.thrusts.contains(&index) {
            self.thrust(&mut phases);
        }
        let mut entry = json!({ "id": plan.id });
        for (phase, mut motion) in ["startup", "active", "recovery"].into_iter().zip(phases) {
            self.lift(&mut motion, &format!("body.moves[{index}].{phase}"), &format!("{}-{phase}", plan.id));
            entry[phase] = motion;
        }
        entry
    }

    /// Cuts a clip into the startup before the blow, the blow, and the recovery after it.
    fn phases_from_clip(&mut self, Blow { clip, start, end }: Blow, exaggeration: u32) -> [Value; 3] {
        let name = &self.clips.names[clip];
        let as_keyed = self.poses.as_keyed();
        let part = |from: f32, to: f32| json!({ "clip": name, "clip_range": [round(from), round(to)] });
        let mut startup = part(0.0, start);
        let mut active = part(start, end);
        let mut recovery = part(end, 1.0);
        if exaggeration > 0 {
            startup["keys"] = json!([key(0.7, &self.poses.rearing(exaggeration), "out")]);
        } else {
            startup["pose"] = json!(as_keyed);
        }
        active["pose"] = json!(as_keyed);
        recovery["pose"] = json!(as_keyed);
        [startup, active, recovery]
    }

    /// Carries the whole body forward during a clip's blow, and back in its recovery.
    fn thrust(&mut self, [_, active, recovery]: &mut [Value; 3]) {
        let as_keyed = self.poses.as_keyed();
        let thrust = self.poses.leaning("thrust", &as_keyed, 0.0, Vec3::Z * 0.3);
        for (motion, pose, ease) in [(active, &thrust, "out"), (recovery, &as_keyed, "smooth")] {
            *motion =
                json!({ "clip": motion["clip"], "clip_range": motion["clip_range"], "keys": [key(0.9, pose, ease)] });
        }
    }

    fn generated_phases(&mut self, plan: &AttackPlan, exaggeration: u32) -> [Value; 3] {
        let Swing { coil, arc, strike, follow_through } = self.poses.swing(&plan.id, &plan.tip, exaggeration);
        let stand = self.poses.stand();
        let active = arc.iter().map(|arc| key(0.4, arc, "linear")).chain([key(0.9, &strike, "out")]);
        let recovery = follow_through.iter().map(|pose| key(0.45, pose, "smooth")).chain([key(0.9, &stand, "smooth")]);
        [vec![key(0.7, &coil, "out")], active.collect(), recovery.collect()]
            .map(|keys| self.over_idle(json!({ "keys": keys })))
    }

    /// Raises the motion that is at `path` in the file, if the checks found it in the floor. Each raised pose gets an
    /// ID that starts with `name`.
    fn lift(&mut self, motion: &mut Value, path: &str, name: &str) {
        let Some(&share) = self.repairs.lifts.get(path) else { return };
        let metres = share * self.poses.prototype.height();
        if let Some(pose) = motion["pose"].as_str() {
            motion["pose"] = self.poses.raised(&format!("{name}-raised"), pose, metres).into();
        }
        for key in motion.get_mut("keys").and_then(Value::as_array_mut).into_iter().flatten() {
            // A motion that ends standing ends as idle does.
            let Some(pose) = key["pose"].as_str().filter(|&pose| pose != self.poses.stand()) else { continue };
            key["pose"] = self.poses.raised(&format!("{name}-{pose}-raised"), pose, metres).into();
        }
    }
}
