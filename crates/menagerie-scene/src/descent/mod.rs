//! Descent on screen: its figures, camera, rooms, words and sound. It reads a game, and changes nothing in it.

mod chart;
mod draw;
mod framing;
mod notes;
mod pace;
mod start;
pub mod words;

use menagerie_game::descent::game::Game;
use monster_runtime::Kind;
pub use pace::Pace;
pub use start::start;

pub use crate::theatre::{Cast, Chart, Note, Theatre, Tone, Window, music};

impl Cast {
    /// Everyone who may be seen in the game's zone.
    pub fn of(game: &Game) -> Vec<Kind> {
        let (campaign, party) = (game.campaign(), game.progress().party.iter().map(|it| &it.sheet.calling));
        let chest = (!game.zone().plan.chests.is_empty()).then_some(&campaign.content.chest_figure);
        let ids = party.chain(chest).chain(game.world().roamers().iter().map(|it| &it.monster));
        campaign.kinds().filter(|kind| ids.clone().any(|it| *it == kind.definition().id)).cloned().collect()
    }
}
