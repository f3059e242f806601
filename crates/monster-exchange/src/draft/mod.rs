//! Drafts a definition around a model: guesses, measures, checks the result, and repairs what the checks find.

mod anatomy;
mod attack;
mod clips;
mod compose;
mod contact;
mod fit;
mod guess;
mod limbs;
mod motions;
mod names;
mod poses;
mod prototype;
mod repairs;
mod sockets;
mod stride;
mod strike;
mod volumes;

use std::task::{Context, Poll, Waker};

pub use clips::idle_clip;
use guess::Guesser;
pub use guess::{Corrections, Group, Guess};
use monster_audit::{Audit, Report};
use monster_definition::{Unknown, readable_json};
use monster_gltf::Import;
use prototype::Prototype;
use repairs::Repairs;
use serde::{Deserialize, Serialize};

/// A draft is composed and checked at most this many times.
const MOST_ROUNDS: usize = 6;
/// From this round on, what is wrong in an artist's clip is excused and no longer repaired.
const FIRST_LATE_ROUND: usize = 4;

/// Why no definition was drafted. A draft that fails its checks is no error; see [`Draft::report`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum DraftError {
    /// A correction has a value that its guess cannot take.
    #[error("{key}: {cause}")]
    Correction {
        /// The guess, such as `attack.1.timing`.
        key: String,
        /// What is wrong with the value, in words.
        cause: String,
    },
    /// The model shows nothing or has no size, or its draft cannot be loaded or built. It holds the cause, in words.
    #[error("no monster can be made of it: {0}")]
    Unfit(String),
    /// The `pause` of [`Request::draft_in_slices`] gave false.
    #[error("the draft was stopped")]
    Stopped,
}

/// A model to draft a definition around, and what the user has said of it.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The model, from [`monster_gltf::import`].
    pub import: &'a Import,
    /// The model's path from the folder that the definition will be in.
    pub source: &'a str,
    /// The user's own values for guesses. Each draft starts afresh, so give all of them every time.
    pub corrections: &'a Corrections,
}

/// A drafted definition, with each decision that went into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The text of the definition's file. It holds every decision, so nothing is guessed when it is loaded.
    pub text: String,
    /// Every decision, corrected or not, in the order of [`Group::ALL`].
    pub guesses: Vec<Guess>,
    /// What was done to the model or its clips, and why.
    pub notes: Vec<String>,
    /// The corrections whose keys name no guess of this draft.
    #[serde(with = "guess::unused_corrections")]
    pub unused: Vec<Unknown>,
    /// The conformance report on `text`, after all possible repairs. Its verdict may still be a failure.
    pub report: Report,
}

impl Request<'_> {
    /// Guesses, checks and repairs in one go, for up to six rounds. The same request gives the same draft.
    pub fn draft(self) -> Result<Draft, DraftError> {
        let mut work = std::pin::pin!(self.draft_in_slices(async || true));
        loop {
            if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return outcome;
            }
        }
    }

    /// Does the work of [`draft`](Self::draft), but awaits `pause` between slices of it, and stops if that gives false.
    pub async fn draft_in_slices(self, mut pause: impl AsyncFnMut() -> bool) -> Result<Draft, DraftError> {
        let mut repairs = Repairs::default();
        let mut earlier: Option<Prototype> = None;
        let mut round = 1;
        loop {
            let mut guesser = Guesser::new(self.corrections);
            let (file, prototype) = compose::compose(self, &mut guesser, &repairs, earlier.as_ref())?;
            let Prototype { loaded, rig } = earlier.insert(prototype);
            let monster = &loaded.definition;
            let mut audit = Audit::new(monster, &loaded.origin, Some(&self.import.model), Some((monster, rig)));
            while audit.step() {
                if !pause().await {
                    return Err(DraftError::Stopped);
                }
            }
            let report = audit.finish();
            let is_late = round >= FIRST_LATE_ROUND;
            if round == MOST_ROUNDS || !repairs.learn(&report, monster, rig, is_late) {
                let unused = guesser.unused_corrections();
                let Guesser { mut guesses, notes, .. } = guesser;
                // An attack's guesses are made at different times, but are listed together.
                let slot = |guess: &Guess| guess.key.strip_prefix("attack.").and_then(|rest| rest.chars().next());
                guesses.sort_by_key(|guess| (guess.group as usize, slot(guess)));
                return Ok(Draft { text: readable_json(&file), guesses, notes, unused, report });
            }
            round += 1;
        }
    }
}
