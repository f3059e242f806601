//! What the next draft does differently, learnt from the checks of the last.

use std::collections::{BTreeMap, BTreeSet};

use monster_audit::{Code, Finding, Report, Severity};
use monster_definition::{KeyPath, MonsterDefinition, Motion, Phase, Segment, State};
use monster_rig::MonsterRig;

/// A clip is raised by at most this share of the height. Any more and it would be seen to float.
const MOST_LIFT: f32 = 0.03;
/// A raised motion may still be this share of the height under the floor.
const LEFT_UNDER: f32 = 0.02;
const MOST_STRENGTH: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mends {
    /// By attack: how much is added to its windup.
    pub telegraphs: BTreeMap<usize, u32>,
    /// By a motion's key in the file: shares of the height.
    pub lifts: BTreeMap<String, f32>,
    /// States whose clips do not set them apart.
    pub flat: BTreeSet<State>,
    pub hovering: BTreeSet<String>,
    /// Added to the share of the surface that hurt volumes aim to hold.
    pub held: f32,
    /// The reason for each exception, by its code.
    pub exceptions: BTreeMap<&'static str, String>,
}

/// The index of the attack that a key is under, or the state.
fn owner(key: &str) -> (Option<usize>, Option<State>) {
    match KeyPath::parse(key).0.get(2) {
        Some(Segment::Index(index)) => (Some(*index), None),
        Some(Segment::Key(name)) => (None, State::ALL.iter().copied().find(|state| state.as_str() == name)),
        None => (None, None),
    }
}

/// The artist's clip that plays at a key, if it is not just the ground for generated poses.
fn clip_at<'a>(monster: &'a MonsterDefinition, key: &str) -> Option<&'a str> {
    let motion: &Motion = match owner(key) {
        (Some(index), _) => {
            monster.body.moves.get(index)?.during(*Phase::ALL.iter().find(|it| key.ends_with(it.as_str()))?)?
        }
        (_, state) => monster.body.states.get(&state?)?,
    };
    motion.clip.as_deref().filter(|_| motion.clip_range.is_none_or(|[start, end]| start != end))
}

impl Mends {
    /// Says whether anything was learnt. When it `is_late`, what can be excused is no longer mended.
    pub fn learn(&mut self, report: &Report, monster: &MonsterDefinition, rig: &MonsterRig, is_late: bool) -> bool {
        let (before, mut excused) = (self.clone(), BTreeMap::<&str, Vec<String>>::new());
        for finding in &report.findings {
            let (key, measured) = (finding.place.key.as_str(), finding.measure.map_or(0.0, |it| it.measured as f32));
            let (lift, clip) =
                (self.lifts.get(key).unwrap_or(&0.0) + measured / 100.0 - LEFT_UNDER, clip_at(monster, key));
            match (finding.code, clip) {
                (Code::FootSlide | Code::GroundPenetration, Some(clip))
                    if finding.code == Code::FootSlide || lift > MOST_LIFT || is_late =>
                {
                    let clips = excused.entry(finding.code.as_str()).or_default();
                    if !clips.iter().any(|it| it.starts_with(&format!("{clip} ("))) {
                        clips.push(format!("{clip} ({measured:.1}%)"));
                    }
                }
                (Code::GroundPenetration, _) => drop(self.lifts.insert(key.to_owned(), lift)),
                _ if finding.severity == Severity::Error => self.mend(finding, rig),
                _ => {}
            }
        }
        let reason = |(code, clips): (&'static str, Vec<String>)| {
            let what =
                if code == Code::FootSlide.as_str() { "a planted foot moves" } else { "a part goes under the floor" };
            (
                code,
                format!(
                    "In the model's own clips, as they are fitted here, {what}, by this share of the height: {}.",
                    clips.join(", ")
                ),
            )
        };
        self.exceptions = excused.into_iter().map(reason).collect();
        *self != before
    }

    fn mend(&mut self, finding: &Finding, rig: &MonsterRig) {
        match (finding.code, owner(&finding.place.key)) {
            (Code::WeakTelegraph | Code::MissingState, (Some(attack), _)) => {
                let strength = self.telegraphs.entry(attack).or_default();
                *strength = MOST_STRENGTH.min(*strength + 1);
            }
            (Code::MissingState, (_, state)) => self.flat.extend(state),
            (Code::FloatingAttachment, _) => {
                let joints = rig.skeleton().joints().iter().map(|joint| &joint.name);
                self.hovering
                    .extend(joints.filter(|name| finding.message.contains(&format!(" on {name:?} "))).cloned());
            }
            (Code::ColliderCoverage, _) => {
                let is_too_small = finding.measure.is_some_and(|it| it.measured < it.limit);
                self.held = (self.held + if is_too_small { 0.06 } else { -0.05 }).clamp(-0.15, 0.12);
            }
            _ => {}
        }
    }

    /// What was done, for the user to read.
    pub fn notes(&self, attack_ids: &[&str]) -> Vec<String> {
        let windups = self.telegraphs.keys().filter_map(|&index| attack_ids.get(index));
        let windups = windups
            .map(|id| format!("The windup of {id} did not show from the battle camera, so it leans back further."));
        let lifts = self.lifts.iter().map(|(key, lift)| {
            let what = match owner(key) {
                (Some(index), _) => {
                    format!("The {} of {}", key.rsplit('.').next().unwrap_or(key), attack_ids.get(index).unwrap_or(&""))
                }
                (_, state) => format!("The {} state", state.map_or("", State::as_str)),
            };
            format!("{what} went into the floor, so it is raised by {:.1}% of the height.", lift * 100.0)
        });
        windups.chain(lifts).collect()
    }
}
