//! Each decision of a draft, on record, and open to correction.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use monster_definition::Unknown;
use serde::Serialize;

use super::DraftError;

/// The user's own value for a guess, by the guess's key.
pub type Corrections = BTreeMap<String, String>;

/// The value of a guess for which there is no node or clip.
pub const NONE: &str = "none";

/// The heading that a guess is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// `id`, `name`, `license` and `provenance`.
    Credit,
    /// `scale`, `yaw` and `offset`, which stand it on the floor facing +Z.
    Fit,
    /// The clip of each `state.STATE`, and `speed`.
    States,
    /// The clip of each `attack.N`, with its striker, window, timing and reach.
    Attacks,
    /// The node that plays each `joint.ROLE`.
    Joints,
    /// The joint that carries each `socket.ID`.
    Sockets,
    /// `radius`, and each `hurt.N`.
    Colliders,
    /// Whether each `mesh.NAME` is shown, and what is `hovering`.
    Meshes,
}

impl Group {
    /// In the order in which a draft lists its guesses.
    pub const ALL: [Self; 8] = [
        Self::Credit,
        Self::Fit,
        Self::States,
        Self::Attacks,
        Self::Joints,
        Self::Sockets,
        Self::Colliders,
        Self::Meshes,
    ];

    /// A heading for people to read, such as "Size and facing".
    pub fn title(self) -> &'static str {
        ["Name and credit", "Size and facing", "States", "Attacks", "Joints", "Sockets", "Colliders", "Meshes"]
            [self as usize]
    }
}

/// One decision of a draft. To overrule it, put its key in the [`Corrections`] and draft again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Guess {
    /// Such as `joint.head`.
    pub key: String,
    /// The heading that it is listed under.
    pub group: Group,
    /// What the draft used, written as a correction would be.
    pub value: String,
    /// What the value means, and what it was guessed from. It may be empty.
    pub why: String,
    /// What it can be corrected to. With none, it is text or numbers.
    #[serde(skip)]
    pub choices: Vec<String>,
    /// The value is the user's own, and was not guessed.
    pub is_corrected: bool,
}

/// A guess that is about to be made: its group, its key, and why.
pub type Topic<'a> = (Group, &'a str, &'a str);

pub struct Guesser<'a> {
    corrections: &'a Corrections,
    pub guesses: Vec<Guess>,
    pub notes: Vec<String>,
}

pub fn refusal(key: &str, cause: impl ToString) -> DraftError {
    DraftError::Correction { key: key.to_owned(), cause: cause.to_string() }
}

pub fn written(numbers: &[f32]) -> String {
    numbers.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}

/// Split at spaces or commas.
pub fn parsed(text: &str, range: &RangeInclusive<f32>) -> Option<Vec<f32>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|it| range.contains(it))).collect()
}

impl<'a> Guesser<'a> {
    pub fn new(corrections: &'a Corrections) -> Self {
        Self { corrections, guesses: Vec::new(), notes: Vec::new() }
    }

    pub fn correction(&self, key: &str) -> Option<&'a str> {
        self.corrections.get(key).map(String::as_str)
    }

    pub fn text(&mut self, topic: Topic<'_>, guess: &str) -> String {
        self.record(topic, guess, Vec::new())
    }

    fn record(&mut self, (group, key, why): Topic<'_>, guess: &str, choices: Vec<String>) -> String {
        let (value, is_corrected) = (self.correction(key).unwrap_or(guess).to_owned(), self.correction(key).is_some());
        let (key, why) = (key.to_owned(), why.to_owned());
        self.guesses.push(Guess { key, group, value: value.clone(), why, choices, is_corrected });
        value
    }

    /// Returns an index into `choices`.
    pub fn choice(&mut self, topic: Topic<'_>, guess: usize, choices: &[String]) -> Result<usize, DraftError> {
        let value = self.record(topic, &choices[guess], choices.to_vec());
        let found = if value == choices[guess] { Some(guess) } else { choices.iter().position(|it| *it == value) };
        found.ok_or_else(|| refusal(topic.1, Unknown::new("choice", &value, choices)))
    }

    /// [`choice`](Self::choice), or none of them, which is called `absent`.
    pub fn optional(
        &mut self,
        topic: Topic<'_>,
        guess: Option<usize>,
        (absent, choices): (&str, &[String]),
    ) -> Result<Option<usize>, DraftError> {
        let choices = [&[absent.to_owned()], choices].concat();
        Ok(self.choice(topic, guess.map_or(0, |it| it + 1), &choices)?.checked_sub(1))
    }

    /// The guess is brought within `range`, and a correction must be.
    pub fn numbers<const N: usize>(
        &mut self,
        topic: Topic<'_>,
        guess: [f32; N],
        range: RangeInclusive<f32>,
    ) -> Result<[f32; N], DraftError> {
        let (least, most) = (*range.start(), *range.end());
        let value = self.text(topic, &written(&guess.map(|it| it.max(least).min(most))));
        let wanted = if N == 1 { "a number".to_owned() } else { format!("{N} numbers") };
        let numbers = parsed(&value, &range).and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| refusal(topic.1, format!("{value:?} is not {wanted} from {least} to {most}")))
    }

    pub fn unused(&self) -> Vec<Unknown> {
        let keys = || self.guesses.iter().map(|it| &it.key);
        let unused = self.corrections.keys().filter(|key| keys().all(|it| it != *key));
        unused.map(|key| Unknown::new("guess", key, keys())).collect()
    }
}
