//! Guesses, from the names of a model's clips, which clip serves each state and which clips are attacks.

use std::collections::BTreeMap;

use monster_definition::State;
use monster_rig::Clip;

use super::DraftError;
use super::guess::{Corrections, Group, Guesser, Topic};
use super::names::Name;

/// The value of a guess that uses generated poses in place of a clip.
pub const GENERATED: &str = "generated";

// Each list has its best word first. A word that ends in `*` matches any word that starts that way.
const HURT_WORDS: &str = "stagger* hit hitreact* hurt* damage* flinch* react* pain gethit";
const DEATH_WORDS: &str = "defeat* death die dies dying dead";
const WALK_WORDS: &str = "walk* move* moving crawl* slither* hop* swim* trot* fly* run* jog* gallop*";
const STRIKE_WORDS: &str = "attack* atk melee punch* bite slash* chop slice stab swing swipe strike claw* smash slam \
                            thrust headbutt kick weapon";
/// A clip with one of these words is a variant that no state wants.
const UNWANTED_WORDS: &str =
    "jump* sit* lie pose block* aim* reload crouch* strafe back* to start stop turn* ranged shoot* spinning";

const WORDS_BY_STATE: [(State, &str); 6] = [
    (State::Idle, "idle* stand breath* survey rest wait* hover* float*"),
    (State::Investigate, WALK_WORDS),
    (State::Pursue, "run* gallop* jog* sprint* fast charge"),
    (State::Reposition, WALK_WORDS),
    (State::Stagger, HURT_WORDS),
    (State::Defeated, DEATH_WORDS),
];

/// Returns the clip that a draft would take for the idle state.
pub fn idle_clip(clips: &[Clip]) -> Option<&Clip> {
    let choices = ClipChoices::guess(clips, &mut Guesser::new(&Corrections::new())).ok()?;
    clips.get(choices.for_state(State::Idle)?)
}

/// What each of the model's clips is used for. A clip is given by its index in the model.
pub struct ClipChoices {
    states: BTreeMap<State, usize>,
    /// The clips that are named like attacks, in the model's order.
    pub attacks: Vec<usize>,
    /// The name of every clip.
    pub names: Vec<String>,
}

/// A clip that can be played, and is no unwanted variant.
struct Candidate {
    index: usize,
    name: Name,
    /// The length of its name as written. Of two clips that fit alike, the one with the shorter name is the plainer.
    name_length: usize,
}

impl ClipChoices {
    /// Makes the `state.STATE` guesses.
    pub fn guess(clips: &[Clip], guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let mut candidates = Vec::new();
        for (index, clip) in clips.iter().enumerate() {
            let name = Name::of(&clip.name);
            if clip.duration_ms > 0 && !name.has(UNWANTED_WORDS) {
                candidates.push(Candidate { index, name, name_length: clip.name.len() });
            }
        }
        // An export's clip `state.attack` is only one phase of an attack.
        let is_attack = |clip: &&Candidate| clip.name.has(STRIKE_WORDS) && !clip.name.has("state idle* react* hit");
        let attacks = candidates.iter().filter(is_attack).map(|clip| clip.index).collect();
        let names: Vec<String> = clips.iter().map(|clip| clip.name.clone()).collect();
        let mut states = BTreeMap::new();
        for (state, words) in WORDS_BY_STATE {
            let mut guess = named_after(state, &candidates).or_else(|| best_match(words, &candidates));
            if matches!(state, State::Pursue | State::Reposition) {
                guess = guess.or(states.get(&State::Investigate).copied());
            }
            let why = match (guess, state) {
                (None, _) => "no clip's name fits, so it gets generated poses",
                (_, State::Reposition) => "played backward",
                _ => "",
            };
            let topic = Topic::new(Group::States, format!("state.{state}")).why(why);
            if let Some(clip) = guesser.optional_choice(topic, guess, &names, GENERATED)? {
                states.insert(state, clip);
            }
        }
        Ok(Self { states, attacks, names })
    }

    /// Returns a state's clip, or `None` if it gets generated poses.
    pub fn for_state(&self, state: State) -> Option<usize> {
        self.states.get(&state).copied()
    }
}

/// Finds a clip that has the state's own name, as an export's `state.idle` does.
fn named_after(state: State, candidates: &[Candidate]) -> Option<usize> {
    // This state plays its clip backward, so it needs a forward walk and not a clip of its own.
    if state == State::Reposition {
        return None;
    }
    let has_its_name = |clip: &&Candidate| clip.name.words.iter().filter(|word| *word != "state").eq([state.as_str()]);
    candidates.iter().filter(has_its_name).min_by_key(|clip| clip.name_length).map(|clip| clip.index)
}

/// Finds the clip with the earliest of the `wanted` words, of those that are not named as another kind of motion.
fn best_match(wanted: &str, candidates: &[Candidate]) -> Option<usize> {
    let is_another_kind = |name: &Name| {
        let is_resting = wanted == WALK_WORDS && name.has("idle*");
        is_resting || [HURT_WORDS, DEATH_WORDS, STRIKE_WORDS].iter().any(|&words| words != wanted && name.has(words))
    };
    let matches = candidates.iter().filter(|clip| clip.name.has(wanted) && !is_another_kind(&clip.name));
    matches.min_by_key(|clip| (clip.name.rank(wanted), clip.name_length)).map(|clip| clip.index)
}
