//! Learns, from the conformance report on one round's draft, what the next round should do differently.

use std::collections::{BTreeMap, BTreeSet};

use monster_audit::{Code, Finding, MOST_OF_A_CODE, Report, Severity, Unit};
use monster_definition::{Attack, KeyPath, MonsterDefinition, Phase, Segment, State};
use monster_rig::MonsterRig;
use serde_json::{Value, json};

use super::blame;

/// A clip is raised by at most this share of the height. Any more and it would be seen to float.
const MOST_LIFT: f32 = 0.03;
/// A generated motion that needs raising by more than this has been made on a wrong guess, and is left to fail.
const MOST_GENERATED_LIFT: f32 = 0.3;
/// A raised motion may still be this share of the height under the floor.
const LEFT_UNDER: f32 = 0.02;
/// A motion may sink this many times as far as the clip before it does, and still count as that clip's fault.
const MOST_ECHO: f32 = 1.2;
const IDLE: &str = "body.states.idle";
/// A windup is exaggerated by at most this many steps.
const MOST_EXAGGERATION: u32 = 3;
/// Hurt volumes are split at most this many more times, which gives 32 of them.
const MOST_EXTRA_SPLITS: u32 = 2;
/// An exception allows this many times what was measured, so that a slight retiming does not undo it.
const EXCUSED_MARGIN: f64 = 1.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repairs {
    /// The steps by which a windup is exaggerated, by the index of its attack.
    pub exaggerations: BTreeMap<usize, u32>,
    /// The indices of the attacks whose clips move no joint, so that the whole body is thrust forward with the blow.
    pub thrusts: BTreeSet<usize>,
    /// The share of the height by which a motion is raised, by its key in the file, such as `body.states.idle`.
    pub lifts: BTreeMap<String, f32>,
    /// The states that look like another state, and so get a motion of their own on top of their clip.
    pub indistinct_states: BTreeSet<State>,
    /// The stagger or the defeat, if its clip looks like idle. It gets generated poses in place of the clip.
    pub still_reactions: BTreeSet<State>,
    /// The joints whose pieces float clear of the body.
    pub hovering: BTreeSet<String>,
    /// This is added to the share of the surface that hurt volumes aim to cover. It may be negative.
    pub extra_coverage: f32,
    /// How many more times the body is halved to fit hurt volumes to it. Thin legs and wings need many small ones.
    pub extra_splits: u32,
    /// What is wrong in the artist's own clips, by the finding's code and subject.
    exceptions: BTreeMap<(Code, String), Excuse>,
}

#[derive(Clone, Debug, PartialEq)]
struct Excuse {
    /// The worst measure that is excused.
    up_to: f64,
    reason: String,
}

/// The attack or the state that a key of the file belongs to.
enum Owner {
    Attack(usize),
    State(State),
}

impl Owner {
    /// Reads a key such as `body.moves[0].startup` or `body.states.idle`.
    fn of(key: &str) -> Option<Self> {
        let KeyPath(segments) = KeyPath::parse(key);
        match segments.get(2)? {
            Segment::Index(index) => Some(Self::Attack(*index)),
            Segment::Key(name) => State::ALL.iter().copied().find(|state| state.as_str() == name).map(Self::State),
        }
    }
}

/// Returns the artist's clip that plays at a key. One frame of a clip, held under generated poses, does not count.
fn clip_at<'a>(monster: &'a MonsterDefinition, key: &str) -> Option<&'a str> {
    let motion = match Owner::of(key)? {
        Owner::Attack(index) => {
            let phase = Phase::ALL.iter().find(|phase| key.ends_with(phase.as_str()))?;
            monster.body.moves.get(index)?.during(*phase)?
        }
        Owner::State(state) => monster.body.states.get(&state)?,
    };
    let is_one_frame = motion.clip_range.is_some_and(|[start, end]| start == end);
    if is_one_frame { None } else { motion.clip.as_deref() }
}

/// Words a fault that lies in an artist's clip, where no repair can reach it. Any other code gives `None`.
fn fault_of_a_clip(code: Code) -> Option<&'static str> {
    match code {
        Code::FootSlide => Some("a planted foot moves"),
        Code::GroundPenetration => Some("a part goes under the floor"),
        Code::ThroughBody => Some("a part passes through the body"),
        Code::OverturnedJoint => Some("a joint turns further than is usual"),
        _ => None,
    }
}

impl Repairs {
    /// Adds the repairs that a report calls for, and returns whether there were any. In a round that `is_late`, a clip
    /// that sinks is excused and no longer raised, so that the rounds come to an end.
    pub fn learn(&mut self, report: &Report, monster: &MonsterDefinition, rig: &MonsterRig, is_late: bool) -> bool {
        let before = self.clone();
        // A report cuts a long list of findings short, and what it leaves out must stay excused.
        let count_of = |code: Code| report.findings.iter().filter(|finding| finding.code == code).count();
        self.exceptions.retain(|(code, _), _| count_of(*code) >= MOST_OF_A_CODE);
        let sinking_clips = || {
            let sinking = report.findings.iter().filter(|finding| finding.code == Code::GroundPenetration);
            sinking.filter(|finding| clip_at(monster, &finding.place.key).is_some())
        };
        for finding in report.findings.iter().filter(|finding| blame::suspects(finding).is_empty()) {
            let key = finding.place.key.as_str();
            let percent = finding.measure.map_or(0.0, |measure| measure.measured as f32);
            let lift = self.lifts.get(key).unwrap_or(&0.0) + percent / 100.0 - LEFT_UNDER;
            let is_sinking = finding.code == Code::GroundPenetration;
            // A motion starts from idle, or from a gait, and so sinks as far as that clip does however it is raised.
            let is_echo_of = |other: &&Finding| {
                let comes_before = other.place.key == IDLE || before.lifts.contains_key(key);
                is_sinking
                    && comes_before
                    && other.measure.is_some_and(|depth| percent <= depth.measured as f32 * MOST_ECHO)
            };
            let played =
                clip_at(monster, key).or_else(|| clip_at(monster, &sinking_clips().find(is_echo_of)?.place.key));
            let is_beyond_repair = !is_sinking || clip_at(monster, key).is_none() || lift > MOST_LIFT || is_late;
            if is_beyond_repair
                && let Some(what) = fault_of_a_clip(finding.code)
                && let Some(clip) = played
            {
                let reason = format!("In the model's own clip {clip}, as it is fitted here, {what}.");
                self.excuse(finding, reason);
            } else if finding.measure.is_some_and(|measure| matches!(measure.unit, Unit::Textures | Unit::DrawCalls)) {
                self.excuse(finding, "The model has this many materials of its own.".to_owned());
            } else if is_sinking {
                self.lifts.insert(key.to_owned(), lift.min(MOST_GENERATED_LIFT));
            } else if finding.severity == Severity::Error {
                self.repair(finding, monster, rig);
            }
        }
        *self != before
    }

    /// Returns the file's `exceptions`. Each is narrowed to one finding, up to its measure.
    pub fn exceptions(&self) -> Value {
        let exceptions = self.exceptions.iter().map(|((code, subject), Excuse { up_to, reason })| {
            json!({ "code": code, "only": subject, "up_to": up_to, "reason": reason })
        });
        exceptions.collect()
    }

    fn excuse(&mut self, finding: &Finding, reason: String) {
        let measured = finding.measure.map_or(0.0, |measure| measure.measured);
        let up_to = (measured * EXCUSED_MARGIN * 10.0).ceil() / 10.0;
        self.exceptions.insert((finding.code, finding.subject.clone()), Excuse { up_to, reason });
    }

    fn repair(&mut self, finding: &Finding, monster: &MonsterDefinition, rig: &MonsterRig) {
        match (finding.code, Owner::of(&finding.place.key)) {
            (Code::WeakTelegraph | Code::MissingState, Some(Owner::Attack(index))) => {
                let steps = self.exaggerations.entry(index).or_default();
                *steps = MOST_EXAGGERATION.min(*steps + 1);
            }
            (Code::NoStrike, _) => {
                let is_its_subject = |attack: &Attack| finding.subject == format!("attack.{}", attack.id);
                self.thrusts.extend(monster.attacks.iter().position(is_its_subject));
            }
            (Code::MissingState, Some(Owner::State(state))) => {
                self.indistinct_states.insert(state);
            }
            (Code::WeakDeath | Code::WeakStagger, Some(Owner::State(state))) => {
                let looks_like_idle = state == State::Stagger || finding.subject == "state.defeated pose";
                if looks_like_idle && clip_at(monster, &finding.place.key).is_some() {
                    self.still_reactions.insert(state);
                }
            }
            (Code::FloatingAttachment, _) => {
                // Only the finding's message names the joint.
                for joint in rig.skeleton().joints() {
                    if finding.message.contains(&format!(" on {:?} ", joint.name)) {
                        self.hovering.insert(joint.name.clone());
                    }
                }
            }
            (Code::ColliderCoverage, _) => {
                let is_too_small = finding.measure.is_some_and(|measure| measure.measured < measure.limit);
                let change = if is_too_small { 0.06 } else { -0.05 };
                if !is_too_small {
                    self.extra_splits = MOST_EXTRA_SPLITS.min(self.extra_splits + 1);
                }
                self.extra_coverage = (self.extra_coverage + change).clamp(-0.15, 0.12);
            }
            _ => {}
        }
    }

    /// Says what was changed in the motions, for the user to read.
    pub fn notes(&self, attack_ids: &[&str]) -> Vec<String> {
        let mut notes = Vec::new();
        for id in self.exaggerations.keys().filter_map(|&index| attack_ids.get(index)) {
            notes.push(format!("The windup of {id} did not show from the battle camera, so it leans back further."));
        }
        for id in self.thrusts.iter().filter_map(|&index| attack_ids.get(index)) {
            notes.push(format!("No joint carried the blow of {id}, so the whole body is thrust forward with it."));
        }
        for state in &self.still_reactions {
            notes
                .push(format!("The clip for the {state} state looks like idle, so generated poses play in its place."));
        }
        for (key, lift) in &self.lifts {
            let motion = match Owner::of(key) {
                Some(Owner::Attack(index)) => {
                    let phase = key.rsplit('.').next().unwrap_or(key);
                    format!("{phase} of {}", attack_ids.get(index).unwrap_or(&""))
                }
                Some(Owner::State(state)) => format!("{state} state"),
                None => "state".to_owned(),
            };
            let percent = lift * 100.0;
            notes.push(format!("The {motion} went into the floor, so it is raised by {percent:.1}% of the height."));
        }
        notes
    }
}
