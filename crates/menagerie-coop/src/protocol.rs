//! The messages between a host and its guests. Each is one binary WebSocket message, in postcard's format.

use menagerie_game::descent::game::Command;
use monster_definition::MonsterId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Plan;

/// What a guest sends. The address `rooms/new` takes one [`Open`](Self::Open), and `rooms/CODE` takes a
/// [`Join`](Self::Join) and then any of the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Open(Plan),
    Join(Joining),
    Name(String),
    /// Chooses a hero, before the game has begun.
    Pick(MonsterId),
    /// Begins a new game. It is for the first player who is there, as is the next.
    Begin,
    /// Begins from the text of a saved game.
    CarryOn(String),
    /// Gives a command for the guest's own hero.
    Do(#[serde(with = "short")] Command),
    /// Says which time of the game is on the guest's screen. A guest who is in a menu is not attending.
    Seen {
        at_ms: i64,
        is_attending: bool,
    },
    /// Asks for the whole game again, since the guest's hash has differed.
    Resync,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Joining {
    /// The keys that this room has given the guest before, the latest last.
    pub keys: Vec<String>,
    pub name: String,
    /// The hero that the guest would like, if that is free.
    pub hero: Option<MonsterId>,
    /// True if the guest was in the room a moment ago, so that any connection which still has its key is dead.
    pub is_returning: bool,
}

/// What a host sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// The guest is turned away for this reason, and the connection closes. It is first so that it reads the same in every
    /// release.
    Refused(String),
    /// A room with this code has been opened.
    Opened(String),
    /// The guest has a seat, to which this key brings it back.
    Welcome { key: String, plan: Plan },
    /// Lists the players in the order of their heroes. `you` is the guest's own place.
    Players { players: Vec<PlayerCard>, you: usize },
    /// Holds the whole game as a save, and the sequence number and hash of the last command in it.
    Snapshot { save: String, sequence: u64, hash: u64 },
    /// The host has carried out a command at this time of the game, which then had this hash.
    Confirmed {
        sequence: u64,
        at_ms: i64,
        #[serde(with = "short")]
        command: Command,
        hash: u64,
    },
    /// The rules have refused the oldest of the guest's commands that had no answer.
    Ignored,
    /// The host's game has reached this time.
    Clock(i64),
    /// Something has come to nothing, for this reason.
    Declined(String),
    /// The connection is alive.
    Pulse,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerCard {
    /// It is empty for a hero that nobody has taken.
    pub name: String,
    pub hero: MonsterId,
    pub is_connected: bool,
}

pub fn pack(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every list in a message has a known length")
}

/// Returns `None` for bytes that are no such message.
pub fn unpack<Message: DeserializeOwned>(bytes: &[u8]) -> Option<Message> {
    postcard::from_bytes(bytes).ok()
}

/// Sends a command as JSON of a limited length, as a replay has it. One command can hold another, so a long one could overflow its reader's stack.
mod short {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Command;
    use crate::limits::COMMAND_BYTES;

    pub fn serialize<S: Serializer>(command: &Command, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(command).expect("every key is text"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Command, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        Some(bytes)
            .filter(|bytes| bytes.len() <= COMMAND_BYTES)
            .and_then(|bytes| serde_json::from_slice(bytes).ok())
            .ok_or_else(|| D::Error::custom("no command"))
    }
}
