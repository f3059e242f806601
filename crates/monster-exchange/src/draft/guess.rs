//! Records each decision of a draft as a guess, and lets the user's correction overrule it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use monster_definition::Unknown;
use serde::{Deserialize, Serialize};

use super::DraftError;

/// The user's own value for a guess, by the guess's key.
pub type Corrections = BTreeMap<String, String>;

/// The value of a guess for which there is no node or clip.
pub const NONE: &str = "none";

/// The heading that a guess is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// `id`, `name`, `license` and `provenance`.
    Credit,
    /// `up`, `yaw`, `scale` and `offset`, which stand it on the floor facing +Z.
    Fit,
    /// `timeline` and each `clip.NAME` that is cut from it, and each `borrow.N.yaw`.
    Clips,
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
    /// Every group, in the order in which a draft lists its guesses.
    pub const ALL: [Self; 9] = [
        Self::Credit,
        Self::Fit,
        Self::Clips,
        Self::States,
        Self::Attacks,
        Self::Joints,
        Self::Sockets,
        Self::Colliders,
        Self::Meshes,
    ];

    /// Returns a heading for people to read, such as "Size and facing".
    pub fn title(self) -> &'static str {
        match self {
            Self::Credit => "Name and credit",
            Self::Fit => "Size and facing",
            Self::Clips => "Clips",
            Self::States => "States",
            Self::Attacks => "Attacks",
            Self::Joints => "Joints",
            Self::Sockets => "Sockets",
            Self::Colliders => "Colliders",
            Self::Meshes => "Meshes",
        }
    }
}

/// How well the evidence bears a guess out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// The evidence is thin or at odds, or a check has failed that points at it. A person should look.
    Doubtful,
    /// One kind of evidence shows it, or it is a proposal with no one right answer.
    #[default]
    Likely,
    /// The file states it, or several kinds of evidence agree.
    Sure,
}

impl Confidence {
    /// Returns the word for it, as JSON has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Doubtful => "doubtful",
            Self::Likely => "likely",
            Self::Sure => "sure",
        }
    }
}

/// One decision of a draft. To overrule it, put its key in the [`Corrections`] and draft again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    /// The name by which it is corrected, such as `joint.head`.
    pub key: String,
    /// The heading that it is listed under.
    pub group: Group,
    /// What the draft used, written as a correction would be.
    pub value: String,
    /// What the value means, and what it was guessed from. It may be empty.
    pub why: String,
    /// How well the evidence bore out the guess, whether or not it was then corrected.
    pub confidence: Confidence,
    /// The values that it can be corrected to. If this is empty, it takes free text or numbers.
    pub choices: Vec<String>,
    /// True if the value is the user's own, and was not guessed.
    pub is_corrected: bool,
}

/// What a guess is about. The fields are those of [`Guess`].
pub struct Topic {
    group: Group,
    key: String,
    why: String,
    confidence: Confidence,
}

impl Topic {
    pub fn new(group: Group, key: impl Into<String>) -> Self {
        Self { group, key: key.into(), why: String::new(), confidence: Confidence::Likely }
    }

    pub fn why(self, why: impl Into<String>) -> Self {
        Self { why: why.into(), ..self }
    }

    pub fn confidence(self, confidence: Confidence) -> Self {
        Self { confidence, ..self }
    }
}

/// Collects one draft's guesses and notes. Each method that takes a guess records it, and returns the value to use:
/// the user's correction if there is one, and otherwise the guess.
#[derive(Clone)]
pub struct Guesser<'a> {
    corrections: &'a Corrections,
    pub guesses: Vec<Guess>,
    pub notes: Vec<String>,
}

/// Returns the error for a correction that its guess cannot take.
pub fn refusal(key: &str, cause: impl ToString) -> DraftError {
    DraftError::Correction { key: key.to_owned(), cause: cause.to_string() }
}

pub fn format_numbers(numbers: &[f32]) -> String {
    numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(" ")
}

/// Reads numbers with spaces or commas between them. Returns `None` if any word is not a number within `range`.
pub fn parse_numbers(text: &str, range: &RangeInclusive<f32>) -> Option<Vec<f32>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|number| range.contains(number))).collect()
}

impl<'a> Guesser<'a> {
    pub fn new(corrections: &'a Corrections) -> Self {
        Self { corrections, guesses: Vec::new(), notes: Vec::new() }
    }

    pub fn correction(&self, key: &str) -> Option<&'a str> {
        self.corrections.get(key).map(String::as_str)
    }

    /// Returns whether the key of any correction starts this way.
    pub fn has_correction_under(&self, start: &str) -> bool {
        self.corrections.keys().any(|key| key.starts_with(start))
    }

    /// Guesses free text.
    pub fn text(&mut self, topic: Topic, guess: &str) -> String {
        self.record(topic, guess, Vec::new()).value.clone()
    }

    /// Guesses one of `choices`. Both `guess` and the result are indices into them.
    pub fn choice(&mut self, topic: Topic, guess: usize, choices: &[String]) -> Result<usize, DraftError> {
        let Guess { key, value, .. } = self.record(topic, &choices[guess], choices.to_vec());
        // Two choices may have the same name, and then the guessed one is meant.
        if *value == choices[guess] {
            return Ok(guess);
        }
        // An FBX take is named after its armature too, as in "Armature|Bite", and people type only the take.
        let is_its_take = |choice: &String| choice.split('|').skip(1).any(|take| take == value);
        let index = choices.iter().position(|choice| choice == value).or_else(|| choices.iter().position(is_its_take));
        index.ok_or_else(|| refusal(key, Unknown::new("choice", value, choices)))
    }

    /// Guesses one of `choices` or none of them. The user sees and types `word_for_none` for the latter.
    pub fn optional_choice(
        &mut self,
        topic: Topic,
        guess: Option<usize>,
        choices: &[String],
        word_for_none: &str,
    ) -> Result<Option<usize>, DraftError> {
        let choices = [&[word_for_none.to_owned()], choices].concat();
        let index = self.choice(topic, guess.map_or(0, |index| index + 1), &choices)?;
        Ok(index.checked_sub(1))
    }

    /// Guesses `N` numbers. The guess is brought within `range`, and a correction outside it is refused.
    pub fn numbers<const N: usize>(
        &mut self,
        topic: Topic,
        guess: [f32; N],
        range: RangeInclusive<f32>,
    ) -> Result<[f32; N], DraftError> {
        let (least, most) = range.clone().into_inner();
        // Unlike `clamp`, this also turns a NaN into a number.
        let guess = guess.map(|number| number.max(least).min(most));
        let Guess { key, value, .. } = self.record(topic, &format_numbers(&guess), Vec::new());
        let wanted = if N == 1 { "a number".to_owned() } else { format!("{N} numbers") };
        let numbers = parse_numbers(value, &range).and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| refusal(key, format!("{value:?} is not {wanted} from {least} to {most}")))
    }

    /// Returns the corrections whose keys name no guess that was made.
    pub fn unused_corrections(&self) -> Vec<Unknown> {
        let known_keys: Vec<&String> = self.guesses.iter().map(|guess| &guess.key).collect();
        let unused = self.corrections.keys().filter(|key| !known_keys.contains(key));
        let unknown = |key: &String| match OTHER_WORDS.iter().find(|(words, _)| words.contains(&key.as_str())) {
            Some((_, meant)) => Unknown::new(UNKNOWN_KIND, key, [meant]),
            None => Unknown::new(UNKNOWN_KIND, key, &known_keys),
        };
        unused.map(unknown).collect()
    }

    fn record(&mut self, Topic { group, key, why, confidence }: Topic, guess: &str, choices: Vec<String>) -> &Guess {
        let correction = self.correction(&key);
        let value = correction.unwrap_or(guess).to_owned();
        self.guesses.push_mut(Guess { key, group, value, why, confidence, choices, is_corrected: correction.is_some() })
    }
}

/// The words that people try for a guess, each with the guess's real key.
const OTHER_WORDS: [(&[&str], &str); 2] =
    [(&["facing", "forward", "front", "rotation", "turn"], "yaw"), (&["height", "size", "units"], "scale")];

/// What a message calls the key of an unused correction.
const UNKNOWN_KIND: &str = "guess";

/// Serialises unused corrections. An [`Unknown`] cannot be deserialised alone, since its `what` is a static string.
pub mod unused_corrections {
    use monster_definition::Unknown;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Entry {
        given: String,
        nearest: Vec<String>,
    }

    pub fn serialize<S: Serializer>(unused: &[Unknown], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(unused.iter().cloned().map(|Unknown { given, nearest, .. }| Entry { given, nearest }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Unknown>, D::Error> {
        let entries = Vec::<Entry>::deserialize(deserializer)?.into_iter();
        Ok(entries.map(|Entry { given, nearest }| Unknown { what: super::UNKNOWN_KIND, given, nearest }).collect())
    }
}
