//! A motion for each state and attack: its clip, fitted; or generated poses where it has none.

use glam::Vec3;
use monster_definition::State;
use serde_json::{Value, json};

use super::attack::Plan;
use super::casting::Casting;
use super::guess::{Group, Guesser};
use super::mend::Mends;
use super::poses::Poses;
use super::{DraftError, stride};
use crate::round;

/// The least and most `stats.speed` that is proposed, and the one for a body with no stride to go by.
const SPEEDS: [f32; 3] = [5.0, 9.0, 6.0];

pub struct Motions<'a> {
    pub poses: Poses<'a>,
    pub casting: &'a Casting,
    pub mends: &'a Mends,
}

fn wave(joint: &str, change: &str, crest: [f32; 3], rhythm: &str, pace: u32) -> Value {
    json!({ "joints": [joint], change: crest.map(round), rhythm: pace })
}

impl Motions<'_> {
    /// Sets `body.states`, `body.moves`, `body.poses`, `reactions` and `stats.speed`.
    pub fn write(mut self, plans: &[Plan], file: &mut Value, guesser: &mut Guesser<'_>) -> Result<(), DraftError> {
        let (bench, mut speed) = (self.poses.bench, SPEEDS[2]);
        let feet: Vec<_> = self.poses.legs().filter_map(|leg| bench.joint(&leg.roles[2])).collect();
        for state in State::ALL.iter().copied().filter(|state| state.phase().is_none()) {
            let clip = self.casting.of(state);
            let mut motion = match clip {
                Some(clip) => json!({ "clip": self.casting.names[clip] }),
                None => self.generated(state),
            };
            if let Some(clip) = clip {
                let (length_ms, travel) = (bench.rig.clips()[clip].duration_ms, bench.rig.clip_travel(clip).length());
                let stride = (state.is_intent() && state != State::Idle).then(|| stride::measure(bench, clip, &feet));
                motion["pose"] = self.poses.as_keyed().into();
                if let Some(stride) = stride.flatten() {
                    motion["clip_stride"] = round(stride).into();
                    speed = if state == State::Pursue { stride / length_ms as f32 * 1000.0 / 0.4 } else { speed };
                }
                match state {
                    State::Stagger => file["reactions"]["stagger_ms"] = length_ms.clamp(500, 1200).into(),
                    State::Defeated => file["reactions"]["defeat_ms"] = length_ms.clamp(800, 3000).into(),
                    _ => {}
                }
                let note =
                    format!("{} travels {travel:.2} m as it was keyed. It plays in place.", self.casting.names[clip]);
                if travel > 0.0 && !guesser.notes.contains(&note) {
                    guesser.notes.push(note);
                }
            }
            self.set_apart(state, &mut motion);
            file["body"]["states"][state.as_str()] =
                self.lifted(&format!("body.states.{state}"), state.as_str(), motion);
        }
        let guess = speed.round().clamp(SPEEDS[0], SPEEDS[1]);
        let [speed] = guesser.numbers((Group::States, "speed", "in points of 0.4 m/s"), [guess], 0.5..=50.0)?;
        file["stats"]["speed"] = round(speed).into();
        file["body"]["moves"] = plans.iter().enumerate().map(|(index, plan)| self.of_attack(index, plan)).collect();
        file["body"]["poses"] = self.poses.written.into();
        Ok(())
    }

    /// Generated poses stand on one frame of the idle clip, since a rest pose is made for modelling.
    fn over_idle(&self, mut motion: Value) -> Value {
        if let Some(idle) = self.casting.of(State::Idle) {
            (motion["clip"], motion["clip_range"]) =
                (json!(self.casting.names[idle]), json!([round(self.poses.still), round(self.poses.still)]));
        }
        motion
    }

    fn generated(&mut self, state: State) -> Value {
        let stand = self.poses.stand();
        let mut recoil = || self.poses.leaning("recoil", &stand, -24.0, Vec3::new(0.0, -0.04, -0.1));
        let motion = match state {
            State::Stagger => {
                json!({ "keys": [{ "at": 0.2, "pose": recoil(), "ease": "out" }, { "at": 1, "pose": stand }] })
            }
            State::Defeated => {
                json!({ "keys": [{ "at": 0.2, "pose": recoil(), "ease": "out" }, { "at": 0.65, "pose": self.poses.fallen(), "ease": "in" }] })
            }
            State::Idle => json!({ "pose": stand }),
            _ => self.walking(&stand, state == State::Pursue),
        };
        self.over_idle(motion)
    }

    fn walking(&mut self, stand: &str, is_fast: bool) -> Value {
        let (bench, legs) = (self.poses.bench, self.poses.leg_length());
        let (height, pace) = (bench.height(), if is_fast { 1.0 } else { 0.7 });
        let crouch = Vec3::Y * -0.14 * legs.unwrap_or(0.0) / height;
        let pose = self.poses.leaning(if is_fast { "run" } else { "walk" }, stand, 14.0 * pace * pace, crouch);
        let mut waves = Vec::new();
        // With no knees to bend, it swings what limbs it has; with no legs at all, it bounces.
        for (pair, degrees) in [("shoulder", 25.0), ("hip", -30.0)] {
            let is_free = |side: &str| {
                let role = format!("{pair}-{side}");
                bench.joint(&role).is_some() && self.poses.legs().all(|leg| leg.roles[0] != role)
            };
            if is_free("l") && is_free("r") {
                let swing =
                    waves.push_mut(wave(&format!("{pair}-*"), "turn", [degrees * pace, 0.0, 0.0], "per_stride", 1));
                swing["alternate"] = true.into();
            }
        }
        waves.push(match legs {
            Some(length) => wave("body", "move", [0.0, 0.015 * length, 0.0], "per_stride", 2),
            None => wave("body", "swell", [-0.04, 0.07, -0.04], "per_stride", 2),
        });
        let stride = legs.map_or(height, |length| 1.5 * length) * pace;
        json!({ "pose": pose, "gait": { "stride": round(stride), "lift": round((0.12 * stride).max(0.04 * height)), "duty": 0.5 }, "waves": waves })
    }

    /// States often share a clip, and a player must still tell them apart.
    fn set_apart(&mut self, state: State, motion: &mut Value) {
        let (bench, upper) = (self.poses.bench, self.poses.upper());
        let looker = bench.first_of("head neck");
        let is_flat = self.mends.flat.contains(&state) || (state == State::Idle && self.casting.of(state).is_none());
        let added = match state {
            State::Investigate => {
                wave(looker, "turn", [0.0, if looker == "body" { 10.0 } else { 28.0 }, 0.0], "period_ms", 2400)
            }
            State::Reposition => {
                let base = motion["pose"].as_str().unwrap_or_default().to_owned();
                return motion["pose"] = self.poses.leaning("wary", &base, -9.0, Vec3::ZERO).into();
            }
            _ if is_flat => wave(upper, "swell", [0.02, 0.03, 0.02], "period_ms", 2400 - 200 * state as u32),
            _ => return,
        };
        motion["waves"] = motion["waves"].as_array().into_iter().flatten().cloned().chain([added]).collect();
    }

    fn of_attack(&mut self, index: usize, plan: &Plan) -> Value {
        let strength = self.mends.telegraphs.get(&index).copied().unwrap_or(0);
        let keys = |at: f32, pose: &str, ease: &str| json!([{ "at": round(at), "pose": pose, "ease": ease }]);
        let phases = match plan.clip {
            Some((clip, [start, end])) => {
                let (name, keyed) = (&self.casting.names[clip], self.poses.as_keyed());
                let mut phases = [[0.0, start], [start, end], [end, 1.0]]
                    .map(|range| json!({ "clip": name, "clip_range": range.map(round), "pose": keyed }));
                if strength > 0 {
                    phases[0].as_object_mut().map(|it| it.shift_remove("pose"));
                    phases[0]["keys"] = keys(0.7, &self.poses.rearing(strength), "out");
                }
                phases
            }
            None => {
                let ([coil, strike], stand) = (self.poses.blow(&plan.id, &plan.tip, strength), self.poses.stand());
                [keys(0.7, &coil, "out"), keys(0.9, &strike, "out"), keys(0.9, &stand, "smooth")]
                    .map(|keys| self.over_idle(json!({ "keys": keys })))
            }
        };
        let mut motions = json!({ "id": plan.id });
        for (phase, motion) in ["startup", "active", "recovery"].into_iter().zip(phases) {
            motions[phase] =
                self.lifted(&format!("body.moves[{index}].{phase}"), &format!("{}-{phase}", plan.id), motion);
        }
        motions
    }

    /// The motion at the file's `key`, raised if the checks found it in the floor.
    fn lifted(&mut self, key: &str, name: &str, mut motion: Value) -> Value {
        let Some(&share) = self.mends.lifts.get(key) else { return motion };
        let is_held = motion["pose"].is_string();
        let pose = if is_held { &mut motion["pose"] } else { &mut motion["keys"][0]["pose"] };
        let lift = share * self.poses.bench.height();
        *pose = self.poses.raised(&format!("{name}-raised"), pose.as_str().unwrap_or_default(), lift).into();
        motion
    }
}
