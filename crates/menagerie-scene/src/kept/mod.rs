//! What a browser keeps for its user, all of it in one [`Store`](menagerie_game::store::Store).

mod corrections;
mod drafts;
mod saves;

pub use corrections::{KeptCorrections, ModelName};
pub use drafts::{Draft, DraftKeeper, Work, discarded_drafts};
pub use saves::{SavedGame, SavedGames, save_family};
