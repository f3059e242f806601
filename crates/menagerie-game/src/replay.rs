//! Records a stretch of any game as a save and the steps taken since, packed into a text short enough for a link.

use std::fmt;
use std::marker::PhantomData;

use monster_definition::pack;
use serde::de::{EnumAccess, IgnoredAny, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Playable;

/// The most steps that a replay may hold.
pub const MOST_STEPS: usize = 4000;
/// The most game time that a replay may run through: an hour.
pub const LONGEST_MS: i64 = 3_600_000;
/// An error quotes at most this many characters of its cause, which comes from a link and could be of any length.
const LONGEST_CAUSE: usize = 300;

pub struct Replay<Game: Playable> {
    /// The text of the save from which it begins. Without one, it begins from the game given to [`play`](Self::play).
    pub save: Option<String>,
    pub steps: Vec<Game::Step>,
    /// A game that has a clock runs on to this time after the last step. At 0, it stops at the last step.
    pub until_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is damaged; the link may have been cut short")]
    Damaged,
    #[error("{0}")]
    Malformed(String),
    #[error("a replay has at most {MOST_STEPS} steps, and lasts at most an hour")]
    TooLong,
    /// Holds the step's number, counted from 1.
    #[error("step {0} is of another game")]
    OtherGame(usize),
}

impl<Game: Playable> Replay<Game> {
    /// Returns the replay as compressed JSON that is safe in a link.
    pub fn pack(&self) -> String {
        let steps = self.steps.iter().cloned().map(TaggedStep::<Game>::Own).collect();
        let file = ReplayFile { save: self.save.clone(), steps, until_ms: self.until_ms };
        pack::pack(&serde_json::to_string(&file).expect("every key is text"))
    }

    pub fn unpack(packed: &str) -> Result<Self, ReplayError> {
        let bytes = pack::unpack(packed).map_err(|error| match error {
            pack::UnpackError::Damaged => ReplayError::Damaged,
            pack::UnpackError::TooLarge => ReplayError::TooLong,
        })?;
        let file: ReplayFile<TaggedStep<Game>> = serde_json::from_slice(&bytes).map_err(malformed)?;
        if file.steps.len() > MOST_STEPS {
            return Err(ReplayError::TooLong);
        }
        let mut steps = Vec::new();
        for (number, step) in (1..).zip(file.steps) {
            match step {
                TaggedStep::Own(step) => steps.push(step),
                TaggedStep::OfAnotherGame => return Err(ReplayError::OtherGame(number)),
            }
        }
        Ok(Self { save: file.save, steps, until_ms: file.until_ms })
    }

    /// Returns the game as it stands after the replay. If the replay has a save, `game` lends only its rules.
    pub fn play(&self, mut game: Game) -> Result<Game, ReplayError> {
        if let Some(save) = &self.save {
            game = game.resume("its save", save.as_bytes()).map_err(malformed)?;
        }
        game.replay(&self.steps, self.until_ms)?;
        Ok(game)
    }
}

fn malformed(error: impl ToString) -> ReplayError {
    ReplayError::Malformed(error.to_string().chars().take(LONGEST_CAUSE).collect())
}

// These four are written out because deriving them would ask the same of `Game`, which a replay does not hold.

impl<Game: Playable> Default for Replay<Game> {
    fn default() -> Self {
        Self { save: None, steps: Vec::new(), until_ms: 0 }
    }
}

impl<Game: Playable> Clone for Replay<Game> {
    fn clone(&self) -> Self {
        Self { save: self.save.clone(), steps: self.steps.clone(), until_ms: self.until_ms }
    }
}

impl<Game: Playable> PartialEq for Replay<Game> {
    fn eq(&self, other: &Self) -> bool {
        self.save == other.save && self.steps == other.steps && self.until_ms == other.until_ms
    }
}

impl<Game: Playable> fmt::Debug for Replay<Game> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { save, steps, until_ms } = self;
        f.debug_struct("Replay").field("save", save).field("steps", steps).field("until_ms", until_ms).finish()
    }
}

/// The JSON inside a packed replay. Every key may be left out.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Replay")]
struct ReplayFile<Step> {
    #[serde(default)]
    save: Option<String>,
    #[serde(default = "Vec::new")]
    steps: Vec<Step>,
    #[serde(default)]
    until_ms: i64,
}

/// A step as the JSON has it: an object whose one key is the [`MODE`](Playable::MODE) of its game.
enum TaggedStep<Game: Playable> {
    Own(Game::Step),
    OfAnotherGame,
}

impl<Game: Playable> Serialize for TaggedStep<Game> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self::Own(step) = self else { unreachable!("only a game's own steps are packed") };
        serializer.serialize_newtype_variant("Step", 0, Game::MODE, step)
    }
}

impl<'de, Game: Playable> Deserialize<'de> for TaggedStep<Game> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Step", &[], StepVisitor(PhantomData))
    }
}

struct StepVisitor<Game>(PhantomData<Game>);

impl<'de, Game: Playable> Visitor<'de> for StepVisitor<Game> {
    type Value = TaggedStep<Game>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a step under the name of its game")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Self::Value, A::Error> {
        let (mode, step) = tagged.variant::<String>()?;
        if mode == Game::MODE {
            return step.newtype_variant().map(TaggedStep::Own);
        }
        step.newtype_variant::<IgnoredAny>()?;
        Ok(TaggedStep::OfAnotherGame)
    }
}
