//! Drafts a definition around a model: guesses, measures, checks the result, and repairs what the checks find.

mod anatomy;
mod attack;
mod blame;
mod borrowed;
mod compose;
mod contact;
mod fall;
mod guess;
mod motions;
mod names;
mod poses;
mod prototype;
mod repairs;
mod restore;
mod sockets;
mod stride;
mod strike;
mod study;
mod volumes;

pub use volumes::fit_hurt_volumes;

use std::task::{Context, Poll, Waker};

use guess::Guesser;
pub use guess::{Confidence, Corrections, Group, Guess};
use monster_audit::{Audit, Report};
use monster_definition::{Library, Unknown, readable_json};
use monster_gltf::Import;
use prototype::Prototype;
use repairs::Repairs;
use serde::{Deserialize, Serialize};
use study::Study;
pub use study::idle_clip;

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

/// A request, with the library whose motions its model may borrow.
#[derive(Clone, Copy)]
pub struct Drafter<'a> {
    request: Request<'a>,
    library: Library,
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

impl<'a> Request<'a> {
    /// Lets a state that has no clip borrow the motions that a library has for the model's body plan, such as those of
    /// `poses/biped`. They are copied into the draft, which needs no library to load.
    pub fn borrowing(self, library: Library) -> Drafter<'a> {
        Drafter { request: self, library }
    }

    /// Drafts with no library, so that a state with no clip gets a plain generated motion. See [`Drafter::draft`].
    pub fn draft(self) -> Result<Draft, DraftError> {
        self.borrowing(Library::EMPTY).draft()
    }

    /// Does the work of [`draft`](Self::draft) in slices. See [`Drafter::draft_in_slices`].
    pub async fn draft_in_slices(self, pause: impl AsyncFnMut() -> bool) -> Result<Draft, DraftError> {
        self.borrowing(Library::EMPTY).draft_in_slices(pause).await
    }
}

impl Draft {
    fn new(file: &serde_json::Value, guesser: Guesser<'_>, report: Report) -> Self {
        let unused = guesser.unused_corrections();
        let Guesser { mut guesses, notes, .. } = guesser;
        // An attack's guesses are made at different times, but are listed together.
        let slot = |guess: &Guess| guess.key.strip_prefix("attack.").and_then(|rest| rest.chars().next());
        guesses.sort_by_key(|guess| (guess.group as usize, slot(guess)));
        Self { text: readable_json(file), guesses, notes, unused, report }
    }

    /// Returns the guesses that a person should look at first: those in doubt that have not been corrected.
    pub fn doubts(&self) -> impl Iterator<Item = &Guess> {
        self.guesses.iter().filter(|guess| guess.confidence == Confidence::Doubtful && !guess.is_corrected)
    }
}

impl Drafter<'_> {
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
        let Self { request, library } = self;
        let mut first_guesses = Guesser::new(request.corrections);
        if let Some(file) = restore::carried_file(request, &mut first_guesses)? {
            let report = check(&Prototype::new(&file, &request.import.model, None)?, request, &mut pause).await?;
            return Ok(Draft::new(&file, first_guesses, report));
        }
        let study = Study::of(request, &mut first_guesses)?;
        let mut repairs = Repairs::default();
        let mut earlier: Option<Prototype> = None;
        let mut round = 1;
        loop {
            let mut guesser = first_guesses.clone();
            let (file, prototype) =
                compose::compose(request, library, &study, &mut guesser, &repairs, earlier.as_ref())?;
            let prototype = earlier.insert(prototype);
            let report = check(prototype, request, &mut pause).await?;
            let is_late = round >= FIRST_LATE_ROUND;
            if round == MOST_ROUNDS || !repairs.learn(&report, &prototype.loaded.definition, &prototype.rig, is_late) {
                blame::point_at_guesses(&report, &mut guesser);
                return Ok(Draft::new(&file, guesser, report));
            }
            round += 1;
        }
    }
}

async fn check(
    Prototype { loaded, rig }: &Prototype,
    request: Request<'_>,
    pause: &mut impl AsyncFnMut() -> bool,
) -> Result<Report, DraftError> {
    let monster = &loaded.definition;
    let mut audit = Audit::new(monster, &loaded.origin, Some(&request.import.model), Some((monster, rig)));
    while audit.step() {
        if !pause().await {
            return Err(DraftError::Stopped);
        }
    }
    Ok(audit.finish())
}
