//! Fighting the monster: the hero's controls in the ring, and the way into a game's battle.

use glam::Vec2;
use menagerie_game::ring::{Horde, Input, LARGEST_HORDE, Recording};
use menagerie_shell::input::{Code, Keystroke};
use menagerie_shell::link::{Link, Selection, Start, Tab};
use menagerie_shell::{History, Home, Host};

use super::{Step, ViewerMode};
use crate::panels::Sheet;

/// The keys that move the hero, by their places on the keyboard.
pub const MOVE_KEYS: [Code; 4] = [Code::KeyW, Code::KeyA, Code::KeyS, Code::KeyD];
/// The way that each of them moves the hero, with x to the right and y up.
const MOVES: [Vec2; 4] = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
pub const STRIKE_KEY: Code = Code::KeyJ;
pub const DODGE_KEY: Code = Code::KeyK;
/// The on-screen stick rests within this share of its radius.
const DEAD_ZONE: f32 = 0.25;

#[derive(Default)]
pub struct Sparring {
    /// Which of the move keys are down.
    held: [bool; 4],
    /// How the on-screen stick is tilted while a pointer holds it, with x to the right and y up.
    pub tilt: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
enum KeyState {
    Down,
    Up,
}

impl Sparring {
    /// Gives the sum of the keys and the stick, with x to the right and y up.
    fn direction(&self) -> Vec2 {
        let keys: Vec2 = MOVES.into_iter().zip(self.held).filter(|&(_, is_held)| is_held).map(|(way, _)| way).sum();
        keys + self.tilt.filter(|tilt| tilt.length() >= DEAD_ZONE).unwrap_or_default()
    }
}

impl ViewerMode {
    /// Says whether the key is one of the hero's.
    pub(super) fn press_ring_key(&mut self, key: &Keystroke, host: &mut Host) -> bool {
        let button = match key.code {
            STRIKE_KEY => Input::Strike,
            DODGE_KEY => Input::Dodge,
            code => return self.move_key(code, KeyState::Down, host),
        };
        if !key.is_repeat {
            self.spar(Some(button), host);
        }
        true
    }

    /// Says whether the key is one of the hero's.
    pub(super) fn release_ring_key(&mut self, code: Code, host: &mut Host) -> bool {
        self.move_key(code, KeyState::Up, host) || code == STRIKE_KEY || code == DODGE_KEY
    }

    pub(super) fn let_go_of_hero(&mut self, host: &mut Host) {
        if std::mem::take(&mut self.sparring.held).contains(&true) {
            self.spar(None, host);
        }
    }

    /// `place` is from 0 to 1 across and down the stick's pad, and `None` once the pointer has come up.
    pub(super) fn tilt_stick(&mut self, place: Option<Vec2>, host: &mut Host) {
        let before = self.sparring.direction();
        self.sparring.tilt =
            place.map(|place| Vec2::new(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0).clamp_length_max(1.0));
        host.moved();
        if self.sparring.direction() != before {
            self.spar(None, host);
        }
    }

    /// Gives the hero the controls as they are now. A bout that is taken over part of the way through stays in the
    /// history.
    pub(super) fn spar(&mut self, button: Option<Input>, host: &mut Host) {
        if !self.is_in_ring() {
            return;
        }
        let was_replaying = self.viewer.as_ref().is_some_and(|viewer| viewer.is_replaying());
        if was_replaying {
            self.write_address(host);
        }
        let Some(viewer) = &mut self.viewer else { return };
        if let Err(error) = viewer.spar(self.sparring.direction(), button) {
            host.tell(format!("Start a new bout: {error}."));
        }
        if was_replaying && !viewer.is_replaying() {
            self.push_address(host);
        } else {
            self.write_address(host);
        }
        self.touch(host);
    }

    /// Starts a bout with the next seed. A duel waits for the player's first move.
    pub(super) fn begin_bout(&mut self, host: &mut Host) {
        if !self.can_fight(host) {
            return;
        }
        let Some(viewer) = &self.viewer else { return };
        // On a phone, the ring needs the whole stage.
        if viewer.settings.tab == Tab::Import {
            self.panels.sheet = Sheet::None;
        }
        let seed = viewer.playback.bout().map_or(1, |bout| bout.seed().wrapping_add(1));
        let horde = viewer.playback.horde().map(Horde::count);
        self.select(&Selection::Bout { seed, horde, recording: Recording::default(), until_ms: 0 }, host);
        if horde.is_none() {
            self.step(Step::To(0), host);
        }
        self.change_settings(host, |settings| {
            if !matches!(settings.tab, Tab::Source | Tab::Edit) {
                settings.tab = Tab::Ring;
            }
        });
        self.settle(host);
    }

    /// Sets so many monsters fighting in two armies. Fewer than two end the horde.
    pub(super) fn muster_horde(&mut self, count: u32, host: &mut Host) {
        if count < 2 {
            self.select(&Selection::Default, host);
        } else if self.can_fight(host) {
            self.change_settings(host, |settings| settings.count = 1);
            let horde = Some(count.min(LARGEST_HORDE));
            let recording = Recording::default();
            self.select(&Selection::Bout { seed: Selection::HORDE_SEED, horde, recording, until_ms: 0 }, host);
        }
        host.changed();
    }

    /// Starts a battle against the monster, with the Balance tab's level and party.
    pub(super) fn fight(&mut self, host: &mut Host) {
        if !self.can_fight(host) {
            return;
        }
        let Some((viewer, game)) = self.viewer.as_ref().zip(host.games.entries().first()) else { return };
        let start = Start { game: game.id.to_owned(), ..Start::default() };
        host.follow(&Link { play: Some(start), boss_phase: 0, ..viewer.link() }, History::Push);
    }

    pub(super) fn has_played_a_bout(&self) -> bool {
        let bout = self.viewer.as_ref().and_then(|viewer| viewer.playback.bout());
        bout.is_some_and(|bout| !bout.recording().inputs().is_empty())
    }

    /// Says whether what is shown is a monster. The user of a bare model is sent to the Import tab instead.
    fn can_fight(&mut self, host: &mut Host) -> bool {
        let is_bare = self.viewer.as_ref().is_some_and(|viewer| viewer.subject().is_bare());
        if is_bare {
            host.flash("A bare model cannot fight. Make it a monster first.");
            self.change_settings(host, |settings| settings.tab = Tab::Import);
        }
        !is_bare
    }

    /// Says whether the key is one that moves the hero.
    fn move_key(&mut self, code: Code, state: KeyState, host: &mut Host) -> bool {
        let Some(place) = MOVE_KEYS.iter().position(|&key| key == code) else { return false };
        let is_down = state == KeyState::Down;
        if std::mem::replace(&mut self.sparring.held[place], is_down) != is_down {
            self.spar(None, host);
        }
        true
    }
}
