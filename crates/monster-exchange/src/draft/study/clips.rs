//! Guesses which clip serves each state and which clips are attacks: by their names, or by their motion where a name
//! says nothing.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_definition::State;
use monster_rig::Clip;

use super::activity::{Activity, Kind};
use crate::draft::DraftError;
use crate::draft::guess::{Confidence, Group, Guesser, Topic};
use crate::draft::names::Name;

/// The value of a guess that uses generated poses in place of a clip.
pub const GENERATED: &str = "generated";

// Each list has its best word first. A word that ends in `*` matches any word that starts that way.
const IDLE_WORDS: &str = "idle* stand breath* survey rest wait* hover* float*";
const HURT_WORDS: &str = "stagger* hit hitreact* hurt* damage* flinch* react* pain gethit impact";
const DEATH_WORDS: &str = "defeat* death die dies dying dead";
const WALK_WORDS: &str = "walk* move* moving crawl* slither* hop* swim* trot* fly* run* jog* gallop*";
const RUN_WORDS: &str = "run* gallop* jog* sprint* fast charge";
const STRIKE_WORDS: &str = "attack* atk melee punch* bite slash* chop slice stab swing swipe strike claw* smash slam \
                            thrust headbutt kick* weapon";
/// A clip with one of these words is a variant that no state wants.
const UNWANTED_WORDS: &str = "jump* sit* lie block* aim* reload crouch* strafe back* to start stop turn* \
                              ranged shoot* spinning moveset";
/// A fall with one of these words ends a life, if no clip is named as a death.
const COLLAPSE_WORDS: &str = "fall* knock* collaps* faint* ko";
/// These words say that a clip is for something else, so its motion is not judged.
const OTHER_WORDS: &str = "state danc* wav* roar* yes no eat* drink* cheer* talk* emote* taunt* duck dodge* roll* climb* \
                           pick* throw* spell* cast* interact* sleep* fall* land* spawn* look* nod* thumbs* agree* use \
                           shrug* salut* clap* point* victory standing moveset";

const WORDS_BY_STATE: [(State, &str); 6] = [
    (State::Idle, IDLE_WORDS),
    (State::Investigate, WALK_WORDS),
    (State::Pursue, RUN_WORDS),
    (State::Reposition, WALK_WORDS),
    (State::Stagger, HURT_WORDS),
    (State::Defeated, DEATH_WORDS),
];

/// A clip that a state or an attack could play.
pub struct Candidate {
    /// Its name as the rig has it.
    pub label: String,
    /// The words that say what it is for. They are its file's if it has none of its own.
    pub name: Name,
    pub activity: Activity,
    /// What its motion looks like.
    pub kind: Kind,
    /// False for a clip that others have been cut or merged from, and for one that moves nothing.
    pub is_usable: bool,
}

/// What each of the rig's clips is used for. A clip is given by its index in the rig.
pub struct ClipChoices {
    states: BTreeMap<State, usize>,
    /// The clips that are attacks, best first.
    pub attacks: Vec<Pick>,
    /// The name of every clip.
    pub names: Vec<String>,
    /// Whether each clip holds one pose.
    pub are_still: Vec<bool>,
    /// The clips that move the body, without those that others were cut from.
    pub moving: Vec<usize>,
    /// The names of the clips that neither a name nor a motion showed a use for.
    pub unplaced: Vec<String>,
}

/// A clip, and how it was found.
#[derive(Clone, Copy)]
pub struct Pick {
    pub clip: usize,
    pub confidence: Confidence,
    pub why: &'static str,
}

/// Returns the clip whose name best says that it is for the idle state.
pub fn idle_clip(clips: &[Clip]) -> Option<&Clip> {
    let names: Vec<Name> = clips.iter().map(|clip| Name::of(&clip.name)).collect();
    let playable = (0..clips.len()).filter(|&clip| clips[clip].duration_ms > 0);
    let index = best_named(State::Idle, IDLE_WORDS, playable.map(|clip| (clip, &names[clip], clips[clip].name.len())))?;
    Some(&clips[index])
}

/// Returns whether a name has no word that says what its clip is for.
pub fn says_nothing(name: &Name) -> bool {
    let lists = [IDLE_WORDS, HURT_WORDS, DEATH_WORDS, WALK_WORDS, RUN_WORDS, STRIKE_WORDS, UNWANTED_WORDS, OTHER_WORDS];
    !lists.into_iter().any(|words| name.has(words))
}

/// Returns whether a name is that of a plain walk or run, which goes forward.
pub fn is_named_gait(name: &Name) -> bool {
    (name.has(WALK_WORDS) || name.has(RUN_WORDS) || name.has("pursue"))
        && !name.has(UNWANTED_WORDS)
        && name.side.is_none()
}

/// An export's clip `state.attack` is only one phase of an attack, so it does not count.
pub fn is_named_blow(name: &Name) -> bool {
    name.has(STRIKE_WORDS) && !name.has("state idle* react* hit") && !name.has(UNWANTED_WORDS)
}

impl ClipChoices {
    /// Makes the `state.STATE` guesses. A body that flies, swims or has no legs may idle in its gait, and one with no legs
    /// may travel in a lively idle.
    pub fn guess(clips: &[Candidate], has_legs: bool, guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let names: Vec<String> = clips.iter().map(|clip| clip.label.clone()).collect();
        let mut picks = BTreeMap::new();
        for (state, words) in WORDS_BY_STATE {
            let pick = by_name(state, words, clips).or_else(|| variant(state, words, clips));
            picks.extend(pick.or_else(|| by_motion(state, clips, has_legs)).map(|pick| (state, pick)));
        }
        let attacks = attacks(clips);
        let is_taken = |clip: usize| picks.values().chain(&attacks).any(|pick| pick.clip == clip);
        let spare = usable(clips)
            .filter(|&(index, clip)| !is_taken(index) && clip.kind != Kind::Still && says_nothing(&clip.name));
        let unplaced: Vec<String> = spare.map(|(_, clip)| clip.label.clone()).collect();
        let mut states = BTreeMap::new();
        for (state, _) in WORDS_BY_STATE {
            let walk =
                states.get(&State::Investigate).map(|&clip| Pick { clip, confidence: Confidence::Likely, why: "" });
            let pick = match (picks.get(&state).copied(), state) {
                (_, State::Reposition) => walk.map(|walk| Pick { why: "played backward", ..walk }),
                (None, State::Pursue) => walk,
                (None, State::Investigate) if !has_legs => {
                    picks.get(&State::Idle).copied().filter(|idle| clips[idle.clip].activity.footwork > 0.08)
                }
                (None, State::Idle) => picks
                    .get(&State::Investigate)
                    .copied()
                    .filter(|gait| !has_legs || clips[gait.clip].name.has("fly* swim*")),
                (pick, _) => pick,
            };
            let topic = Topic::new(Group::States, format!("state.{state}"));
            let topic = match pick {
                Some(pick) => topic.why(pick.why).confidence(pick.confidence),
                None => without_a_clip(topic, &unplaced),
            };
            if let Some(clip) = guesser.optional_choice(topic, pick.map(|pick| pick.clip), &names, GENERATED)? {
                states.insert(state, clip);
            }
        }
        let are_still = clips.iter().map(|clip| clip.kind == Kind::Still).collect();
        let moving = usable(clips).filter(|(_, clip)| clip.kind != Kind::Still).map(|(index, _)| index).collect();
        Ok(Self { states, attacks, names, are_still, moving, unplaced })
    }

    /// Returns a state's clip, or `None` if it gets generated poses.
    pub fn for_state(&self, state: State) -> Option<usize> {
        self.states.get(&state).copied()
    }
}

/// Words the guess that something gets generated poses. It is in doubt while any clip is `unplaced`, since that may be it.
pub fn without_a_clip(topic: Topic, unplaced: &[String]) -> Topic {
    if unplaced.is_empty() {
        return topic.why("no clip fits, so it gets generated poses");
    }
    topic.why(format!("no clip plainly fits, but it may be {}", list_of(unplaced))).confidence(Confidence::Doubtful)
}

/// Lists the first few of some clips' names.
pub fn list_of(names: &[String]) -> String {
    const MOST_LISTED: usize = 8;
    let listed = names[..names.len().min(MOST_LISTED)].join(", ");
    if names.len() > MOST_LISTED { format!("{listed} and {} more", names.len() - MOST_LISTED) } else { listed }
}

fn usable(clips: &[Candidate]) -> impl Iterator<Item = (usize, &Candidate)> + Clone {
    clips.iter().enumerate().filter(|(_, clip)| clip.is_usable)
}

/// Returns the clips whose names say nothing, and whose motion is of this kind.
fn unnamed(clips: &[Candidate], kind: Kind) -> impl Iterator<Item = (usize, &Candidate)> + Clone {
    usable(clips).filter(move |(_, clip)| clip.kind == kind && says_nothing(&clip.name))
}

fn judged(clip: usize) -> Pick {
    Pick { clip, confidence: Confidence::Doubtful, why: "its name says nothing, so it is judged by its motion" }
}

fn named(clips: &[Candidate], clip: usize, kind: Kind) -> Pick {
    if clips[clip].kind == kind {
        Pick { clip, confidence: Confidence::Sure, why: "" }
    } else {
        Pick { clip, confidence: Confidence::Likely, why: "" }
    }
}

fn kind_for(state: State) -> Kind {
    match state {
        State::Idle => Kind::Idle,
        State::Stagger => Kind::Flinch,
        State::Defeated => Kind::Fall,
        _ => Kind::Gait,
    }
}

fn attacks(clips: &[Candidate]) -> Vec<Pick> {
    let by_name = usable(clips).filter(|(_, clip)| is_named_blow(&clip.name) && clip.kind != Kind::Still);
    let by_name: Vec<Pick> = by_name.map(|(index, _)| named(clips, index, Kind::Blow)).collect();
    if by_name.is_empty() { unnamed(clips, Kind::Blow).map(|(index, _)| judged(index)).collect() } else { by_name }
}

fn by_name(state: State, words: &str, clips: &[Candidate]) -> Option<Pick> {
    // A held pose will do for idle, which gets a breath of its own.
    let playable = usable(clips).filter(|(_, clip)| clip.kind != Kind::Still || state == State::Idle);
    let clip = best_named(state, words, playable.map(|(index, clip)| (index, &clip.name, clip.label.len())))?;
    Some(named(clips, clip, kind_for(state)))
}

/// Finds a stagger or a death whose name has a word too many, such as "Dying Backwards", and whose motion bears it out.
fn variant(state: State, words: &str, clips: &[Candidate]) -> Option<Pick> {
    let is_named = |name: &Name| match state {
        State::Defeated => name.has(words) || name.has(COLLAPSE_WORDS),
        State::Stagger => name.has(words) && !name.has("block*"),
        _ => false,
    };
    let (clip, _) = usable(clips).find(|(_, clip)| clip.kind == kind_for(state) && is_named(&clip.name))?;
    Some(Pick { clip, confidence: Confidence::Likely, why: "going by its motion, and part of its name" })
}

/// Finds the clip that has the state's own name, as an export's `state.idle` does. Failing that, it is the clip with the
/// earliest of the `wanted` words, of those that are not named as another kind of motion.
///
/// Each clip comes as its index, its name and that name's length. Of two that fit alike, the shorter is the plainer.
fn best_named<'a>(state: State, wanted: &str, clips: impl Iterator<Item = (usize, &'a Name, usize)>) -> Option<usize> {
    let has_its_name = |name: &Name| name.words.iter().filter(|word| *word != "state").eq([state.as_str()]);
    let is_another_kind = |name: &Name| {
        let is_resting = wanted == WALK_WORDS && name.has("idle*");
        is_resting || [HURT_WORDS, DEATH_WORDS, STRIKE_WORDS].iter().any(|&words| words != wanted && name.has(words))
    };
    let fits = |name: &Name| {
        has_its_name(name)
            || (name.has(wanted) && !is_another_kind(name) && !name.has(UNWANTED_WORDS) && !name.has("pose"))
    };
    let ranked = clips.filter(|(_, name, _)| fits(name));
    let best =
        ranked.min_by_key(|&(_, name, length)| (!has_its_name(name), name.rank(wanted), name.side.is_some(), length));
    best.map(|(index, ..)| index)
}

fn by_motion(state: State, clips: &[Candidate], has_legs: bool) -> Option<Pick> {
    let mut fitting = unnamed(clips, kind_for(state));
    let by_pace =
        |(_, a): &(usize, &Candidate), (_, b): &(usize, &Candidate)| a.activity.pace().total_cmp(&b.activity.pace());
    let found = match state {
        State::Investigate => fitting
            .min_by(by_pace)
            .or_else(|| unnamed(clips, Kind::Other).find(|(_, clip)| !has_legs && clip.activity.is_a_slither(Vec3::Z))),
        // A named walk is a better run than a clip that only looks like one.
        State::Pursue if by_name(State::Investigate, WALK_WORDS, clips).is_some() => None,
        State::Pursue => fitting.max_by(by_pace),
        // A model's only clip is meant to be seen, so any loop will do.
        State::Idle if usable(clips).count() == 1 => {
            fitting.chain(unnamed(clips, Kind::Other)).find(|(_, clip)| clip.activity.loops())
        }
        // Of two loops that stay in place, the one that steps less is the idle.
        State::Idle => fitting.min_by(|(_, a), (_, b)| a.activity.footwork.total_cmp(&b.activity.footwork)),
        _ => fitting.next(),
    };
    found.map(|(index, _)| judged(index))
}
