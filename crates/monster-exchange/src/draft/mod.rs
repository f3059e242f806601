//! Drafts a definition around a model: guesses, measures, checks the result, and mends what the checks find.

mod anatomy;
mod attack;
mod bench;
mod casting;
mod compose;
mod fit;
mod guess;
mod limbs;
mod mend;
mod motions;
mod names;
mod poses;
mod sockets;
mod stride;
mod strike;
mod volumes;

use std::task::{Context, Poll, Waker};

use bench::Bench;
pub use casting::idle_clip;
use guess::Guesser;
pub use guess::{Corrections, Group, Guess};
use mend::Mends;
use monster_audit::{Audit, Report};
use monster_definition::{Unknown, readable_json};
use monster_gltf::Import;

/// Times that a draft is checked and mended.
const ROUNDS: usize = 6;

/// Why no definition was drafted. A draft that fails its checks is no error; see [`Draft::report`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// Each draft starts afresh, so give all of them every time.
    pub corrections: &'a Corrections,
}

/// A drafted definition, with each decision that went into it.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The definition's file. From here on it rules: nothing is guessed when it is loaded.
    pub text: String,
    /// Every decision, corrected or not, in the order of [`Group::ALL`].
    pub guesses: Vec<Guess>,
    /// What was done to the model or its clips, and why.
    pub notes: Vec<String>,
    /// Corrections of guesses that this draft does not make.
    pub unused: Vec<Unknown>,
    /// The check of `text`, after whatever could be mended was. It may still fail.
    pub report: Report,
}

impl Request<'_> {
    /// Guesses, checks and mends in one go, for up to six rounds. The same request gives the same draft.
    pub fn draft(self) -> Result<Draft, DraftError> {
        let mut work = std::pin::pin!(self.draft_in_slices(async || true));
        loop {
            if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return outcome;
            }
        }
    }

    /// Awaits `pause` between slices of the work, and stops if that gives false.
    pub async fn draft_in_slices(self, mut pause: impl AsyncFnMut() -> bool) -> Result<Draft, DraftError> {
        let (mut mends, mut bench, mut round) = (Mends::default(), None::<Bench>, 0);
        loop {
            let mut guesser = Guesser::new(self.corrections);
            let (file, built) = compose::compose(self, &mut guesser, &mends, bench.as_ref())?;
            let Bench { loaded, rig, .. } = bench.insert(built);
            let monster = &loaded.definition;
            let mut audit = Audit::new(monster, &loaded.origin, Some(&self.import.model), Some((monster, rig)));
            while audit.step() {
                if !pause().await {
                    return Err(DraftError::Stopped);
                }
            }
            let report = audit.finish();
            round += 1;
            if round == ROUNDS || !mends.learn(&report, monster, rig, round + 2 >= ROUNDS) {
                let unused = guesser.unused();
                let Guesser { mut guesses, notes, .. } = guesser;
                // An attack's guesses are made at different times, and are read together.
                let slot = |it: &Guess| it.key.strip_prefix("attack.").and_then(|rest| rest.chars().next());
                guesses.sort_by_key(|it| (it.group as usize, slot(it)));
                return Ok(Draft { text: readable_json(&file), guesses, notes, unused, report });
            }
        }
    }
}
