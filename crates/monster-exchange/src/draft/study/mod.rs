//! Learns all that can be learned from a model before a rig is built on it: its fit, its joints' roles and its clips' uses.

mod activity;
mod body;
mod clips;
mod cuts;
mod eyes;
mod fit;
mod lenders;
mod meshes;
mod orientation;
mod skin;

use body::Body;
use clips::Candidate;
pub use clips::{ClipChoices, GENERATED, idle_clip, list_of, says_nothing, without_a_clip};
use cuts::{Cuts, Stretch};
pub use fit::Fit;
use glam::{Quat, Vec3};
pub use meshes::HELD_WORDS;
use monster_definition::{Budgets, Id, State, UpAxis};
use monster_rig::Model;
use serde_json::{Value, json};
pub use skin::{Bounds, Skin, mean};

use super::anatomy::{self, Limb};
use super::guess::{Confidence, Group, Guesser, NONE, Topic};
use super::names::Name;
use super::{DraftError, Request};
use crate::round;

/// A clip that splits into this many kinds of move is a timeline.
const FEWEST_MOVES: usize = 3;

pub struct Study {
    /// The file's `body.model`, without `hovering`.
    pub mapping: Value,
    pub fit: Fit,
    pub limbs: Vec<Limb>,
    /// True if it has arms that it does not stand on.
    pub has_arms: bool,
    /// True if the joints with an arm's roles are legs, whether or not they have enough joints for a limb.
    pub has_forelegs: bool,
    pub clips: ClipChoices,
}

/// The clip that may hold every move, split at its breaks.
struct Timeline {
    clip: usize,
    stretches: Vec<Stretch>,
}

impl Study {
    pub fn of(request: Request<'_>, guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let import = request.import;
        let hidden = meshes::guess_hidden(&import.model, guesser)?;
        let mut cuts = cuts::merges(&import.model);
        note_merges(&cuts, guesser);
        let mut body = Body::new(with_cuts(&import.model, &cuts)?, &hidden, request.source);
        if !(1e-6..1e7).contains(&body.size) {
            return Err(DraftError::Unfit("nothing of it is shown, or it has no size".to_owned()));
        }

        let up = guess_up(&body, guesser)?;
        let timeline = find_timeline(&body, up, &cuts, guesser);
        let stretches: Vec<_> =
            timeline.iter().flat_map(|timeline| &timeline.stretches).map(|stretch| &stretch.activity).collect();
        let facing = body.vote_on_yaw(up, &stretches, import.avatar.as_ref().map(|avatar| avatar.forward));
        let why = format!("degrees that turn it to face +Z; {}", facing.evidence);
        let topic = Topic::new(Group::Fit, "yaw").why(why).confidence(facing.confidence);
        let [yaw] = guesser.numbers(topic, [facing.choice], -360.0..=360.0)?;
        let turn = up.upright(yaw);
        // Joints and clips are what they are whichever way the user turns the model.
        let own_turn = if facing.confidence == Confidence::Sure { up.upright(facing.choice) } else { turn };

        if let Some(timeline) = timeline {
            let forward = up.upright(0.0) * own_turn.conjugate() * Vec3::Z;
            cuts.extend(guess_timeline(&body.model, &timeline, forward, guesser)?);
            body = Body::new(with_cuts(&import.model, &cuts)?, &hidden, request.source);
        }
        let mut mapping = json!({});
        if up != UpAxis::PlusY {
            mapping["up"] = up.as_str().into();
        }
        mapping["yaw"] = round(yaw).into();
        mapping["offset"] = Value::Null;
        let mut candidates = body.candidates(own_turn);
        set_aside_unusable(&mut candidates, &cuts, guesser);
        if let Some(clip) = body.stance_clip.filter(|_| !body.plays_as_it_rests()) {
            let name = body.model.clips[clip].name.clone();
            guesser
                .notes
                .push(format!("It rests another way than it plays, so the start of {name} is taken as its rest pose."));
            mapping["rest"] = name.into();
            body.model.rest_as_in(clip);
        }

        let bones = body.bones(own_turn);
        let roles = anatomy::guess_roles(&bones, import.avatar.as_ref(), guesser)?;
        let limbs = anatomy::complete_limbs(&bones, &roles);
        let has_forelegs = anatomy::has_forelegs(&bones, &roles);
        let has_arms = roles.contains_key("shoulder-r") && !has_forelegs;
        for (role, &node) in roles.iter().filter(|(role, _)| role.parse::<Id>().is_ok()) {
            mapping["joints"][role] = body.model.label(node).into();
        }
        let new_parents = anatomy::new_parents(&bones, &roles, &limbs, guesser)?;
        for change in &new_parents {
            mapping["parents"][body.model.label(change.node)] = body.model.label(change.parent).into();
        }
        let riding: Vec<String> =
            new_parents.iter().filter(|change| change.rides).map(|change| body.model.label(change.node)).collect();
        if !riding.is_empty() {
            mapping["riding"] = riding.into();
        }
        for (name, cut) in &cuts {
            mapping["clips"][name] = json!({ "of": cut.of });
            if let Some(ms) = cut.ms {
                mapping["clips"][name]["ms"] = json!(ms.map(round));
            }
        }
        // The rig adds borrowed clips in the order of their files' names.
        let mut lenders: Vec<_> = import.model.lenders.iter().collect();
        lenders.sort_by_key(|lender| &lender.file);
        for (index, lender) in lenders.into_iter().enumerate() {
            if let Some(loan) = lenders::guess(lender, index + 1, &roles, guesser)? {
                mapping["borrow"][&lender.file] = loan.mapping;
                candidates.extend(loan.clips);
            }
        }

        let clips = ClipChoices::guess(&candidates, roles.contains_key("hip-l"), guesser)?;
        let own_idle = clips.for_state(State::Idle).filter(|&clip| clip < body.model.clips.len());
        let fit = Fit::guess(bounds_at_start_of(&body, own_idle, turn), guesser)?;
        mapping["offset"] = json!(fit.offset.to_array().map(round));
        if !hidden.is_empty() {
            mapping["hidden"] = hidden.iter().map(|&node| body.model.label(node)).collect();
        }
        limit_triangles(&import.model, &mut mapping, guesser);
        Ok(Self { mapping, fit, limbs, has_arms, has_forelegs, clips })
    }
}

fn with_cuts(model: &Model, cuts: &Cuts) -> Result<Model, DraftError> {
    let mut model = model.clone();
    model.cut_clips(cuts).map_err(|error| DraftError::Unfit(error.to_string()))?;
    Ok(model)
}

fn note_merges(merges: &Cuts, guesser: &mut Guesser<'_>) {
    for (name, cut) in merges {
        guesser.notes.push(format!("{} clips each move another part, so they play together as {name}.", cut.of.len()));
    }
}

fn guess_up(body: &Body, guesser: &mut Guesser<'_>) -> Result<UpAxis, DraftError> {
    let verdict = body.vote_on_up();
    let choices: Vec<String> = UpAxis::ALL.iter().map(UpAxis::to_string).collect();
    let why = format!("the model's axis that points up; {}", verdict.evidence);
    let topic = Topic::new(Group::Fit, "up").why(why).confidence(verdict.confidence);
    Ok(UpAxis::ALL[guesser.choice(topic, verdict.choice as usize, &choices)?])
}

/// Takes the clip that the user has named as the timeline. Failing that, it is the longest whose name says nothing, in a
/// model that has no clip named as an idle.
fn find_timeline(body: &Body, up: UpAxis, merges: &Cuts, guesser: &Guesser<'_>) -> Option<Timeline> {
    let clips = &body.model.clips;
    let own = || (0..clips.len()).filter(|&clip| !merges.contains_key(&clips[clip].name));
    let chosen = guesser.correction("timeline").and_then(|name| own().find(|&clip| clips[clip].name == name));
    let may_be_one = |&clip: &usize| {
        clips[clip].duration_ms >= cuts::SHORTEST_TIMELINE_MS && clips::says_nothing(&Name::of(&clips[clip].name))
    };
    let longest = own().filter(may_be_one).max_by_key(|&clip| clips[clip].duration_ms);
    let clip = chosen.or(longest.filter(|_| idle_clip(clips).is_none()))?;
    Some(Timeline { clip, stretches: cuts::stretches(&body.watcher(up.upright(0.0)), &clips[clip]) })
}

/// Makes the guess `timeline` and those of its moves, and returns the clips to cut.
fn guess_timeline(
    model: &Model,
    timeline: &Timeline,
    forward: Vec3,
    guesser: &mut Guesser<'_>,
) -> Result<Cuts, DraftError> {
    let clip = &model.clips[timeline.clip];
    let proposed = cuts::propose(&timeline.stretches, forward);
    let kind_count = proposed.keys().filter(|name| !name.starts_with("attack-")).count();
    let has_ranges = guesser.has_correction_under("clip.");
    let guess = (kind_count >= FEWEST_MOVES || has_ranges).then_some(0);
    let topic = Topic::new(Group::Clips, "timeline").why("the clip that holds several moves, one after another");
    match guesser.optional_choice(topic, guess, std::slice::from_ref(&clip.name), NONE)? {
        Some(_) => cuts::guess_moves(model, clip, &proposed, guesser),
        None => Ok(Cuts::new()),
    }
}

/// Keeps the guesses from taking a clip that others were made from, and tells the user of any that moves nothing.
fn set_aside_unusable(candidates: &mut [Candidate], cuts: &Cuts, guesser: &mut Guesser<'_>) {
    for clip in candidates {
        let is_source = cuts.values().any(|cut| cut.of.contains(&clip.label));
        if !clip.is_usable && !is_source && clip.activity.seconds > 0.3 && !clip.name.has("pose tpose reset static") {
            guesser.notes.push(format!("The clip {} moves nothing that is shown, so it is not used.", clip.label));
        }
        clip.is_usable &= !is_source;
    }
}

fn bounds_at_start_of(body: &Body, clip: Option<usize>, turn: Quat) -> Bounds {
    let points = body.skin.shown(&body.model, &body.worlds_at_start_of(clip));
    Bounds::of(&points.into_iter().map(|point| turn * point).collect::<Vec<Vec3>>())
}

fn limit_triangles(model: &Model, mapping: &mut Value, guesser: &mut Guesser<'_>) {
    let triangles = model.mesh.triangle_count();
    let budget = Budgets::default().near_triangles;
    if triangles > budget as usize {
        mapping["most_triangles"] = budget.into();
        let note =
            format!("Its {triangles} triangles are over the budget, so the near level is simplified to {budget}.");
        guesser.notes.push(note);
    }
}
