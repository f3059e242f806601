//! Defines [`KeyPath`], the way from a file's root to one of its values.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::MoveIndex;

/// One step of a [`KeyPath`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Segment {
    /// A member of an object.
    Key(String),
    /// An item of a list, from 0.
    Index(usize),
}

/// The way to a value, outermost step first. It displays as `attacks[0].startup_ms`; the default is the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyPath(pub Vec<Segment>);

impl KeyPath {
    /// The path of a top-level key.
    pub fn root(key: &str) -> Self {
        Self::default().key(key)
    }

    /// Reads what `Display` writes, such as `body.shapes[3].joint`.
    pub fn parse(text: &str) -> Self {
        let words = text.split(['.', '[']).filter(|word| !word.is_empty());
        let segment = |word: &str| match word.strip_suffix(']').and_then(|digits| digits.parse().ok()) {
            Some(index) => Segment::Index(index),
            None => Segment::Key(word.to_owned()),
        };
        Self(words.map(segment).collect())
    }

    /// The path of a move's entry in `attacks` or `actions`.
    pub fn of_move(play: MoveIndex) -> Self {
        match play {
            MoveIndex::Attack(index) => Self::root("attacks").index(index),
            MoveIndex::Action(index) => Self::root("actions").index(index),
        }
    }

    /// A copy that goes on into a member of the object here.
    pub fn key(&self, key: &str) -> Self {
        self.with(Segment::Key(key.to_owned()))
    }

    /// A copy that goes on into an item of the list here.
    pub fn index(&self, index: usize) -> Self {
        self.with(Segment::Index(index))
    }

    fn with(&self, segment: Segment) -> Self {
        let mut path = self.clone();
        path.0.push(segment);
        path
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => write!(f, "{}", key.escape_debug())?,
                Segment::Key(key) => write!(f, ".{}", key.escape_debug())?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}
