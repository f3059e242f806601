//! `menagerie.game()`.

use menagerie_game::Playable;
use menagerie_game::descent::game::{Game, Standing};
use serde::Serialize;

use super::{Page, Play};

#[derive(Serialize)]
#[serde(untagged)]
pub enum State {
    Descent(Descent),
    Delve(super::delve::State),
    Gambit(super::gambit::State),
}

#[derive(Serialize)]
pub struct Descent {
    mode: &'static str,
    page: Option<Page>,
    standing: Standing,
    t_ms: i64,
    hash: String,
    zone: String,
    level: u32,
    position: [f32; 2],
    in_battle: bool,
    is_choosing: bool,
    /// The game's time of the mark of the sweep or the ring that is waiting for a press.
    sweep_ms: Option<i64>,
    ring_ms: Option<i64>,
}

impl Play {
    pub fn state(&self) -> Option<State> {
        if let Some(playing) = &self.gambit {
            return Some(State::Gambit(super::gambit::State::new(self, playing)));
        }
        self.descent()
            .map(State::Descent)
            .or_else(|| Some(State::Delve(super::delve::State::new(self, self.delving.as_ref()?))))
    }

    fn descent(&self) -> Option<Descent> {
        let game = self.game.as_ref()?;
        let (battle, began_ms) = (game.battle(), game.battle_began_ms());
        Some(Descent {
            mode: Game::MODE,
            page: self.page(),
            standing: game.standing(),
            t_ms: game.now_ms(),
            hash: format!("{:016x}", game.hash()),
            zone: game.zone().plan.id.to_string(),
            level: game.progress().level(),
            position: game.world().here().into(),
            in_battle: battle.is_some(),
            is_choosing: battle.is_some_and(|it| it.choosing().is_some()),
            sweep_ms: battle.and_then(|it| it.sweep()).map(|it| began_ms + it.middle_ms()),
            ring_ms: battle
                .and_then(|it| it.ring())
                .filter(|it| it.pressed_ms.is_none())
                .map(|it| began_ms + it.ring.contact_ms),
        })
    }
}
