//! Learns, from the conformance report on one round's draft, what the next round should do differently.

use std::collections::{BTreeMap, BTreeSet};

use monster_audit::{Code, Finding, Report, Severity};
use monster_definition::{KeyPath, MonsterDefinition, Phase, Segment, State};
use monster_rig::MonsterRig;

/// A clip is raised by at most this share of the height. Any more and it would be seen to float.
const MOST_LIFT: f32 = 0.03;
/// A raised motion may still be this share of the height under the floor.
const LEFT_UNDER: f32 = 0.02;
/// A windup is exaggerated by at most this many steps.
const MOST_EXAGGERATION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repairs {
    /// The steps by which a windup is exaggerated, by the index of its attack.
    pub exaggerations: BTreeMap<usize, u32>,
    /// The share of the height by which a motion is raised, by its key in the file, such as `body.states.idle`.
    pub lifts: BTreeMap<String, f32>,
    /// The states that look like another state, and so get a motion of their own on top of their clip.
    pub indistinct_states: BTreeSet<State>,
    /// The joints whose pieces float clear of the body.
    pub hovering: BTreeSet<String>,
    /// This is added to the share of the surface that hurt volumes aim to cover. It may be negative.
    pub extra_coverage: f32,
    /// The reason to write for each exception, by its code.
    pub exceptions: BTreeMap<&'static str, String>,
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

impl Repairs {
    /// Adds the repairs that a report calls for, and returns whether there were any. In a round that `is_late`, a clip
    /// that sinks is excused and no longer raised, so that the rounds come to an end.
    pub fn learn(&mut self, report: &Report, monster: &MonsterDefinition, rig: &MonsterRig, is_late: bool) -> bool {
        let before = self.clone();
        let mut excused_clips: BTreeMap<Code, Vec<String>> = BTreeMap::new();
        for finding in &report.findings {
            let key = finding.place.key.as_str();
            let percent = finding.measure.map_or(0.0, |measure| measure.measured as f32);
            let lift = self.lifts.get(key).unwrap_or(&0.0) + percent / 100.0 - LEFT_UNDER;
            let is_sinking = finding.code == Code::GroundPenetration;
            let is_beyond_repair = finding.code == Code::FootSlide || (is_sinking && (lift > MOST_LIFT || is_late));
            if is_beyond_repair && let Some(clip) = clip_at(monster, key) {
                let listed = excused_clips.entry(finding.code).or_default();
                if !listed.iter().any(|entry| entry.starts_with(&format!("{clip} ("))) {
                    listed.push(format!("{clip} ({percent:.1}%)"));
                }
            } else if is_sinking {
                self.lifts.insert(key.to_owned(), lift);
            } else if finding.severity == Severity::Error {
                self.repair(finding, rig);
            }
        }
        self.exceptions.clear();
        for (code, clips) in excused_clips {
            let what = if code == Code::FootSlide { "a planted foot moves" } else { "a part goes under the floor" };
            let reason = format!(
                "In the model's own clips, as they are fitted here, {what}, by this share of the height: {}.",
                clips.join(", ")
            );
            self.exceptions.insert(code.as_str(), reason);
        }
        *self != before
    }

    fn repair(&mut self, finding: &Finding, rig: &MonsterRig) {
        match (finding.code, Owner::of(&finding.place.key)) {
            (Code::WeakTelegraph | Code::MissingState, Some(Owner::Attack(index))) => {
                let steps = self.exaggerations.entry(index).or_default();
                *steps = MOST_EXAGGERATION.min(*steps + 1);
            }
            (Code::MissingState, Some(Owner::State(state))) => {
                self.indistinct_states.insert(state);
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
