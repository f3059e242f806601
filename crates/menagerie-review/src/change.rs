//! Lists what differs between two versions, each difference with the frame that shows it.

use std::collections::{BTreeMap, BTreeSet};

use monster_audit::{PoseChange, pose_changes};
use monster_definition::{Layer, State, readable_json};
use monster_runtime::TrackId;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Assessment;
use crate::facts::{FIGHTS_WON, FINDINGS, Fact, HEALTH_LOST, VERDICT};

/// The groups in which changes are listed, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Timing,
    Reach,
    Pose,
    Cost,
    Balance,
    Conformance,
    Other,
}

/// One fact that differs. A value is null on a side that lacks the fact.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub section: Section,
    /// A key of the file with IDs for indices, such as `attacks.rake.startup_ms`, or the name of a measure.
    pub what: String,
    pub before: Value,
    pub after: Value,
    /// Where it is seen in the earlier version, if anywhere.
    pub seen_before: Option<Sight>,
    /// Where it is seen in the later version, if anywhere.
    pub seen_after: Option<Sight>,
}

/// A frame that shows a change.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// The fixture that shows it, or else the nearest.
    pub fixture: String,
    pub boss_phase: usize,
    /// The track and the time, if the frame is no fixture.
    pub exactly: Option<(TrackId, i64)>,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Timing => "Timing",
            Self::Reach => "Reach",
            Self::Pose => "Pose",
            Self::Cost => "Cost",
            Self::Balance => "Balance",
            Self::Conformance => "Conformance",
            Self::Other => "Other",
        }
    }
}

impl Sight {
    /// Returns the viewer's parameters for the frame.
    pub fn query(&self) -> String {
        let frame = match &self.exactly {
            Some((track, t_ms)) => format!("track={track}&t={t_ms}"),
            None => format!("fixture={}", self.fixture),
        };
        if self.boss_phase > 0 { format!("boss_phase={}&{frame}", self.boss_phase) } else { frame }
    }
}

impl Change {
    /// Returns where it is seen in the later version, or else in the earlier.
    pub fn sight(&self) -> Option<&Sight> {
        self.seen_after.as_ref().or(self.seen_before.as_ref())
    }

    /// Returns the viewer's parameters that show it at a frame, with the overlay of any volumes that it is about.
    pub fn query_at(&self, sight: &Sight) -> String {
        match self.layer() {
            Some(layer) => format!("{}&overlay={layer}", sight.query()),
            None => sight.query(),
        }
    }

    /// Returns the layer whose volumes it is about, if it is about any.
    pub fn layer(&self) -> Option<Layer> {
        match self.what.strip_prefix("colliders.") {
            Some(key) => Layer::ALL.iter().copied().find(|layer| key.starts_with(layer.as_str())),
            None if self.what.starts_with("attacks.") && self.what.contains(".hurt.") => Some(Layer::Hurt),
            None if self.section == Section::Reach && self.what.starts_with("attacks.") => Some(Layer::Attack),
            None => None,
        }
    }

    /// Returns whether it only says again what a [`Standing`](crate::Standing) does: a verdict, a count of findings,
    /// or how the fights went.
    pub fn is_of_the_standing(&self) -> bool {
        [VERDICT, FIGHTS_WON, HEALTH_LOST].contains(&self.what.as_str()) || self.what.ends_with(FINDINGS)
    }

    /// Writes by how much a number has changed, such as "+150". For any other value it is empty.
    pub fn difference(&self) -> String {
        match (self.before.as_f64(), self.after.as_f64()) {
            (Some(before), Some(after)) => format!("{:+}", ((after - before) * 1000.0).round() / 1000.0),
            _ => String::new(),
        }
    }
}

/// Returns every difference, in the order of the sections.
pub fn changes(before: &Assessment<'_>, after: &Assessment<'_>) -> Vec<Change> {
    let before_facts = by_name(&before.facts);
    let after_facts = by_name(&after.facts);
    let poses = poses_in_every_phase(before, after);
    let mut changes: Vec<Change> = poses.iter().map(|(boss_phase, pose)| of_pose(pose, *boss_phase)).collect();
    let mut compared = BTreeSet::new();
    for Fact { section, what, .. } in after.facts.iter().chain(&before.facts) {
        let [earlier, later] = [&before_facts, &after_facts].map(|facts| facts.get(what.as_str()).copied());
        let [before, after] = [earlier, later].map(|fact| fact.map_or(&Value::Null, |fact| &fact.value));
        if compared.insert(what) && before != after {
            changes.push(Change {
                section: *section,
                what: what.clone(),
                before: before.clone(),
                after: after.clone(),
                seen_before: earlier.and_then(sight_of),
                seen_after: later.and_then(sight_of),
            });
        }
    }
    // A pose's keys may be used anywhere, so they are shown by the frame that changed most.
    if let Some((boss_phase, pose)) = poses.first() {
        let Change { seen_before, seen_after, .. } = of_pose(pose, *boss_phase);
        for change in changes.iter_mut().filter(|change| change.section == Section::Pose && change.sight().is_none()) {
            change.seen_before = seen_before.clone();
            change.seen_after = seen_after.clone();
        }
    }
    changes.sort_by_key(|change| change.section);
    changes
}

fn by_name(facts: &[Fact]) -> BTreeMap<&str, &Fact> {
    facts.iter().map(|fact| (fact.what.as_str(), fact)).collect()
}

fn sight_of(fact: &Fact) -> Option<Sight> {
    Some(Sight { fixture: fact.fixture.clone()?, boss_phase: fact.boss_phase, exactly: None })
}

/// Returns each change of pose with its boss phase. A later phase differs only by its stance, which idle shows.
fn poses_in_every_phase(before: &Assessment<'_>, after: &Assessment<'_>) -> Vec<(usize, PoseChange)> {
    let mut all = Vec::new();
    for boss_phase in 0..=after.monster().phases.len() {
        let has_own_stance = |version: &Assessment<'_>| {
            boss_phase == 0
                || version.monster().phases.get(boss_phase - 1).is_some_and(|phase| phase.form.stance.is_some())
        };
        if (has_own_stance(before) || has_own_stance(after))
            && let Some((earlier, later)) = before.rigged(boss_phase).zip(after.rigged(boss_phase))
        {
            let is_telling = |pose: &PoseChange| boss_phase == 0 || pose.track == TrackId::State(State::Idle);
            all.extend(pose_changes(&earlier, &later).into_iter().filter(is_telling).map(|pose| (boss_phase, pose)));
        }
    }
    all
}

fn of_pose(pose: &PoseChange, boss_phase: usize) -> Change {
    let sight =
        |t_ms: i64| Sight { fixture: pose.fixture.clone(), boss_phase, exactly: Some((pose.track.clone(), t_ms)) };
    let mut what = format!("pose of {}", pose.track);
    if let Some(phase) = pose.phase {
        what += &format!(", most in its {phase} phase");
    }
    if boss_phase > 0 {
        what += &format!(" in boss phase {boss_phase}");
    }
    Change {
        section: Section::Pose,
        what,
        before: Value::Null,
        after: json!(format!("{} is {:.0} cm from where it was", pose.joint, (pose.metres * 100.0).max(1.0))),
        seen_before: Some(sight(pose.before_ms)),
        seen_after: Some(sight(pose.after_ms)),
    }
}

/// Writes a value on one line of at most `most_chars` characters.
pub fn abridged(value: &Value, most_chars: usize) -> String {
    let text = match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        _ => {
            // Inside a list, a value is laid out as it would be inside a file. The list's own brackets then come off.
            let list: String = readable_json(&json!([value])).lines().map(str::trim).collect();
            list[1..list.len() - 1].to_owned()
        }
    };
    if text.chars().count() <= most_chars {
        return text;
    }
    text.chars().take(most_chars - 1).chain(['…']).collect()
}
