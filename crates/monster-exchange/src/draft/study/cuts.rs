//! Makes whole clips of what a file has in other forms: one clip for each object, or every move on one long timeline.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use monster_definition::ClipCut;
use monster_definition::limits::CLIP_SOURCES;
use monster_rig::{Clip, Model};

use super::activity::{Activity, Kind, Watcher};
use super::skin::mean_shift;
use crate::draft::DraftError;
use crate::draft::guess::{Confidence, Group, Guesser, NONE, Topic, format_numbers, parse_numbers, refusal};

/// The moves that can be cut from a timeline.
const MOVES: [&str; 8] = ["idle", "walk", "run", "attack", "attack-2", "attack-3", "hit", "death"];
/// A timeline is at least this long, and each of its moves at least that long.
pub const SHORTEST_TIMELINE_MS: u32 = 2000;
const SHORTEST_MOVE_MS: f32 = 250.0;
/// A timeline is looked at in steps of this long, or longer if it would take over `MOST_STEPS`.
const STEP_MS: f32 = 1000.0 / 30.0;
const MOST_STEPS: usize = 6000;
/// Two poses are the same if the mean point differs by under this share of the body's size.
const SAME_POSE: f32 = 0.0003;

pub type Cuts = BTreeMap<String, ClipCut>;

/// A stretch of a timeline between two breaks.
pub struct Stretch {
    ms: [f32; 2],
    pub activity: Activity,
}

/// Returns a clip for each action that the file has split into one clip for each object, as `arm|walk` and `leg|walk`.
pub fn merges(model: &Model) -> Cuts {
    let mut by_action: BTreeMap<String, Vec<&Clip>> = BTreeMap::new();
    for clip in &model.clips {
        let objects = clip.channels.iter().map(|channel| model.nodes[channel.joint.0].name.as_str());
        let object = objects.filter(|name| clip.name.contains(name)).max_by_key(|name| name.len());
        let action = clip.name.replacen(object.unwrap_or_default(), "", 1);
        let action = action.trim_matches(|letter: char| !letter.is_alphanumeric());
        // Blender numbers each object's copy of an action, as `walk.001`.
        let is_numbered = |(_, number): &(&str, &str)| number.chars().all(|digit| digit.is_ascii_digit());
        let action = action.rsplit_once('.').filter(is_numbered).map_or(action, |(stem, _)| stem);
        by_action.entry(action.to_owned()).or_default().push(clip);
    }
    // An artist may also name each object's clip by hand, as `walk_horse` and `walk_rider`.
    let lone: Vec<(String, Vec<&Clip>)> = by_action.extract_if(.., |_, clips| clips.len() == 1).collect();
    for (action, clips) in lone {
        if let Some((first_word, _)) = action.split_once('_') {
            by_action.entry(first_word.to_owned()).or_default().extend(clips);
        }
    }
    let mut cuts = Cuts::new();
    for (action, clips) in by_action {
        let mut keyed = BTreeSet::new();
        let are_apart = clips.iter().all(|clip| {
            let nodes: BTreeSet<usize> = clip.channels.iter().map(|channel| channel.joint.0).collect();
            nodes.into_iter().all(|node| keyed.insert(node))
        });
        if clips.len() > 1 && are_apart && cuts.len() < CLIP_SOURCES - MOVES.len() {
            let name = free_name(model, if action.is_empty() { "action" } else { &action });
            cuts.insert(name, ClipCut { of: clips.iter().map(|clip| clip.name.clone()).collect(), ms: None });
        }
    }
    cuts
}

fn free_name(model: &Model, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    while model.clips.iter().any(|clip| clip.name == name) {
        name.push('+');
    }
    name
}

/// Splits a clip wherever its pose jumps, holds still, or comes back to the very pose that the stretch or the
/// clip began in.
pub fn stretches(watcher: &Watcher<'_>, clip: &Clip) -> Vec<Stretch> {
    let times = frame_times(clip);
    let frames: Vec<Vec<Vec3>> = times.iter().map(|&time_ms| watcher.frame(clip, time_ms)).collect();
    let steps: Vec<f32> = frames.array_windows().map(|[from, to]| mean_shift(from, to)).collect();
    let is_break = |index: usize| {
        let speed = |index: usize| steps.get(index).map_or(0.0, |step| step / (times[index + 1] - times[index]));
        let is_jump = steps[index] > 0.008 && speed(index) > 2.5 * speed(index.wrapping_sub(1)).max(speed(index + 1));
        is_jump || steps[index] < SAME_POSE / 10.0
    };
    let mut stretches = Vec::new();
    let mut start = 0;
    for end in 0..frames.len() {
        let is_long_enough = times[end] - times[start] >= SHORTEST_MOVE_MS;
        let is_same = |first: usize, second: usize| mean_shift(&frames[first], &frames[second]) < SAME_POSE;
        let gap = |first: usize, second: usize| mean_shift(&frames[first], &frames[second]);
        // A fall may pause or land with a jolt. A move is over only if it has come back, or the next starts elsewhere.
        let may_end = || gap(start, end) < 0.02 || steps[end] > 0.3 * gap(0, end);
        let is_at_break =
            end == steps.len() || (is_break(end) && may_end()) || (is_same(0, end + 1) && !is_same(0, start));
        let has_come_back = is_long_enough && is_same(start, end);
        if is_long_enough && (is_at_break || has_come_back) {
            let ms = [times[start].ceil(), times[end].floor()];
            stretches.push(Stretch { ms, activity: watcher.part(clip, ms) });
        }
        if is_at_break {
            start = end + 1;
        } else if has_come_back {
            start = end;
        }
    }
    stretches
}

/// Returns the times of a clip's keys in milliseconds, with more between any that are far apart.
fn frame_times(clip: &Clip) -> Vec<f32> {
    let length_ms = clip.duration_ms as f32;
    let step_ms = STEP_MS.max(length_ms / MOST_STEPS as f32);
    let keyed =
        clip.channels.iter().flat_map(|channel| &channel.times).map(|seconds| (seconds * 10_000.0).round() as u32);
    let keyed: BTreeSet<u32> = keyed.collect();
    let mut times = vec![0.0];
    for key_ms in keyed.into_iter().map(|tenths| (tenths as f32 / 10.0).min(length_ms)).chain([length_ms]) {
        let last_ms = times[times.len() - 1];
        let count = ((key_ms - last_ms) / step_ms + 0.55) as usize;
        times.extend((1..=count).map(|index| last_ms + (key_ms - last_ms) * index as f32 / count as f32));
    }
    times
}

/// Gives each kind of move its best stretch. `forward` is the way that the body faces.
pub fn propose(stretches: &[Stretch], forward: Vec3) -> BTreeMap<&'static str, [f32; 2]> {
    let of_kind = |kind: Kind| stretches.iter().filter(move |stretch| stretch.activity.kind(forward) == kind);
    let mut moves = BTreeMap::new();
    for (name, kind) in [("idle", Kind::Idle), ("hit", Kind::Flinch), ("death", Kind::Fall)] {
        moves.extend(of_kind(kind).next().map(|stretch| (name, stretch.ms)));
    }
    moves.extend(["attack", "attack-2", "attack-3"].into_iter().zip(of_kind(Kind::Blow).map(|stretch| stretch.ms)));
    // The first gaits of a timeline go forward, and later ones are mostly variants.
    let mut gaits: Vec<&Stretch> = of_kind(Kind::Gait).take(3).collect();
    gaits.sort_by(|a, b| a.activity.pace().total_cmp(&b.activity.pace()));
    match gaits[..] {
        [slow, .., fast] if fast.activity.pace() > 1.3 * slow.activity.pace() => {
            moves.extend([("walk", slow.ms), ("run", fast.ms)])
        }
        [only, ..] => moves.extend([(if only.activity.seconds < 0.75 { "run" } else { "walk" }, only.ms)]),
        [] => {}
    }
    moves
}

/// Makes the guesses `clip.NAME` for the timeline `clip`, and returns the clips to cut.
pub fn guess_moves(
    model: &Model,
    clip: &Clip,
    proposed: &BTreeMap<&'static str, [f32; 2]>,
    guesser: &mut Guesser<'_>,
) -> Result<Cuts, DraftError> {
    let length_ms = clip.duration_ms as f32;
    let mut cuts = Cuts::new();
    for name in MOVES {
        let key = format!("clip.{name}");
        let guess = proposed.get(name).map(|ms| format_numbers(ms));
        let confidence = if guess.is_some() { Confidence::Doubtful } else { Confidence::Likely };
        let why = format!("where it starts and ends, in ms of the timeline's {length_ms}; judged by its motion");
        let text = guesser
            .text(Topic::new(Group::Clips, &key).why(why).confidence(confidence), guess.as_deref().unwrap_or(NONE));
        if text.trim() == NONE {
            continue;
        }
        let ms = match parse_numbers(&text, &(0.0..=length_ms)).as_deref() {
            Some(&[start, end]) if start < end => [start, end],
            _ => {
                return Err(refusal(
                    &key,
                    format!("{text:?} is not a start and a later end from 0 to {length_ms}, or none"),
                ));
            }
        };
        cuts.insert(free_name(model, name), ClipCut { of: vec![clip.name.clone()], ms: Some(ms) });
    }
    Ok(cuts)
}
