//! Chooses the few frames that show most of what has changed, and draws both versions at each.

use std::collections::BTreeMap;

use monster_audit::sheet::{FramePair, Picture, pairs};
use monster_audit::{Rigged, retimed_poses};
use monster_definition::Layer;
use monster_runtime::{MonsterRuntime, TrackId};

use crate::facts::IDLE_FIXTURE;
use crate::{Assessment, Change, Section, Sight};

const MOST_FRAMES: usize = 3;

/// A frame to draw. A time is `None` in a version that does not have the frame.
struct Choice {
    track: TrackId,
    boss_phase: usize,
    before_ms: Option<i64>,
    after_ms: Option<i64>,
    layer: Layer,
}

/// Draws up to three frames, the earlier version over the later. With no earlier version, it draws the monster at idle
/// and in its first blows. It gives `None` if no change can be seen.
pub fn picture(before: Option<&Assessment<'_>>, after: &Assessment<'_>, changes: &[Change]) -> Option<Picture> {
    let candidates = match before {
        Some(before) => most_changed(before, after, changes),
        None => first_sights(after),
    };
    let mut chosen: Vec<Choice> = Vec::new();
    for choice in candidates {
        let is_like = |other: &Choice| other.track == choice.track && other.boss_phase == choice.boss_phase;
        if chosen.len() < MOST_FRAMES && !chosen.iter().any(is_like) {
            chosen.push(choice);
        }
    }
    let mut forms: BTreeMap<usize, [Option<Rigged>; 2]> = BTreeMap::new();
    for &Choice { boss_phase, .. } in &chosen {
        forms.entry(boss_phase).or_insert_with(|| [before, Some(after)].map(|version| version?.rigged(boss_phase)));
    }
    let frames = chosen.into_iter().map(|Choice { track, boss_phase, before_ms, after_ms, layer }| {
        let [before, after] = &forms[&boss_phase];
        FramePair { track, before: before.as_ref().zip(before_ms), after: after.as_ref().zip(after_ms), layer }
    });
    let frames: Vec<FramePair<'_>> = frames.collect();
    if frames.is_empty() { None } else { Some(pairs(&frames)) }
}

/// Lists frames from the most telling to the least: the largest change of each kind, and then the smaller ones.
fn most_changed(before: &Assessment<'_>, after: &Assessment<'_>, changes: &[Change]) -> Vec<Choice> {
    let [earlier, later] = [before, after].map(|version| MonsterRuntime::new(version.monster().clone().into()));
    let of_section = |section: Section| -> Vec<Choice> {
        let choice_of = |change: &Change| {
            let sight = change.sight()?;
            // A frame that only one version has a fact about may still be in both.
            let before = locate(change.seen_before.as_ref().unwrap_or(sight), &earlier);
            let after = locate(sight, &later);
            let (track, _) = after.clone().or(before.clone())?;
            let [before_ms, after_ms] = [before, after].map(|frame| frame.map(|(_, t_ms)| t_ms));
            Some(Choice {
                track,
                boss_phase: sight.boss_phase,
                before_ms,
                after_ms,
                layer: change.layer().unwrap_or(Layer::Attack),
            })
        };
        changes.iter().filter(|change| change.section == section).filter_map(choice_of).collect()
    };
    let retimed = before.rigged(0).zip(after.rigged(0)).map(|(earlier, later)| retimed_poses(&earlier, &later));
    let retimed = retimed.unwrap_or_default().into_iter().map(|pose| Choice {
        track: pose.track,
        boss_phase: 0,
        before_ms: Some(pose.before_ms),
        after_ms: Some(pose.after_ms),
        layer: Layer::Attack,
    });
    let kinds = [
        of_section(Section::Pose),
        of_section(Section::Reach),
        retimed.collect(),
        of_section(Section::Other),
        of_section(Section::Conformance),
    ];
    let mut ranked: Vec<(usize, Choice)> =
        kinds.into_iter().flat_map(|choices| choices.into_iter().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, choice)| choice).collect()
}

fn first_sights(version: &Assessment<'_>) -> Vec<Choice> {
    let runtime = MonsterRuntime::new(version.monster().clone().into());
    let blows =
        version.monster().attacks.iter().take(MOST_FRAMES).map(|attack| format!("attack.{}.active.mid", attack.id));
    let fixtures = std::iter::once(IDLE_FIXTURE.to_owned()).chain(blows).filter_map(|id| runtime.fixture(&id).ok());
    let choices = fixtures.map(|fixture| Choice {
        track: fixture.track,
        boss_phase: 0,
        before_ms: None,
        after_ms: Some(fixture.t_ms),
        layer: Layer::Attack,
    });
    choices.collect()
}

fn locate(sight: &Sight, runtime: &MonsterRuntime) -> Option<(TrackId, i64)> {
    sight.exactly.clone().or_else(|| runtime.fixture(&sight.fixture).ok().map(|fixture| (fixture.track, fixture.t_ms)))
}
