//! Which clip serves which state or attack, going by its name.

use monster_definition::State;
use monster_rig::Clip;

use super::DraftError;
use super::guess::{Corrections, Group, Guesser};
use super::names::Name;

/// What stands for a clip where poses are made up instead.
pub const GENERATED: &str = "generated";

const HURT: &str = "stagger* hit hitreact* hurt* damage* flinch* react* pain gethit";
const DEATH: &str = "defeat* death die dies dying dead";
const WALK: &str = "walk* move* moving crawl* slither* hop* swim* trot* fly* run* jog* gallop*";
const STRIKE: &str = "attack* atk melee punch* bite slash* chop slice stab swing swipe strike claw* smash slam thrust headbutt kick weapon";
/// A clip with one of these is a variant that no state wants.
const ODD: &str =
    "jump* sit* lie pose block* aim* reload crouch* strafe back* to start stop turn* ranged shoot* spinning";

/// A state's words, best first.
const WORDS: [(State, &str); 6] = [
    (State::Idle, "idle* stand breath* survey rest wait* hover* float*"),
    (State::Investigate, WALK),
    (State::Pursue, "run* gallop* jog* sprint* fast charge"),
    (State::Reposition, WALK),
    (State::Stagger, HURT),
    (State::Defeated, DEATH),
];

/// The clip that a draft would take for the idle.
pub fn idle_clip(clips: &[Clip]) -> Option<&Clip> {
    let casting = Casting::guess(clips, &mut Guesser::new(&Corrections::new())).ok()?;
    clips.get(casting.of(State::Idle)?)
}

pub struct Casting {
    /// By `State`. Those of an attack have none.
    states: [Option<usize>; 9],
    /// The likely attacks, best first.
    pub attacks: Vec<usize>,
    pub names: Vec<String>,
}

impl Casting {
    pub fn guess(clips: &[Clip], guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let words: Vec<Name> = clips.iter().map(|clip| Name::of(&clip.name)).collect();
        let usable = || (0..clips.len()).filter(|&clip| clips[clip].duration_ms > 0 && !words[clip].has(ODD));
        let best = |wanted: &str| {
            let is_other = |clip: usize| [HURT, DEATH, STRIKE].iter().any(|&it| it != wanted && words[clip].has(it));
            let is_resting = |clip: usize| wanted == WALK && words[clip].has("idle*");
            let fitting = usable().filter(|&clip| !is_other(clip) && !is_resting(clip));
            let ranked = fitting.filter_map(|clip| Some((words[clip].rank(wanted)?, clips[clip].name.len(), clip)));
            ranked.min().map(|it| it.2)
        };
        // The clip of a state that was baked from an attack is only a part of it.
        let is_attack = |clip: &usize| words[*clip].has(STRIKE) && !words[*clip].has("state idle* react* hit");
        let attacks: Vec<usize> = usable().filter(is_attack).collect();
        let names: Vec<String> = clips.iter().map(|clip| clip.name.clone()).collect();
        let mut states = [None; 9];
        for (state, wanted) in WORDS {
            let is_own = |clip: &usize| words[*clip].words.iter().filter(|it| *it != "state").eq([state.as_str()]);
            let own =
                usable().filter(is_own).min_by_key(|&clip| names[clip].len()).filter(|_| state != State::Reposition);
            let guess = own.or_else(|| best(wanted)).or(match state {
                State::Pursue | State::Reposition => states[State::Investigate as usize],
                _ => None,
            });
            let why = match (guess, state) {
                (None, _) => "no clip's name fits, so it gets generated poses",
                (_, State::Reposition) => "played backward",
                _ => "",
            };
            let topic = (Group::States, &*format!("state.{state}"), why);
            states[state as usize] = guesser.optional(topic, guess, (GENERATED, &names))?;
        }
        Ok(Self { states, attacks, names })
    }

    pub fn of(&self, state: State) -> Option<usize> {
        self.states[state as usize]
    }
}
