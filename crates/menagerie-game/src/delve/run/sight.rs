//! Works out what Delve's hero sees, past walls, shut doors and smoke.

use glam::IVec2;

use super::{DelveEvent, Run, Who};
use crate::delve::{Foe, FoeId, Nature, Surface, Trap, steps_between};
use crate::{Seen, Tone};

/// A tile that cannot be seen past.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screen {
    at: IVec2,
    /// Smoke also hides whoever is in it, and blinds them.
    is_smoke: bool,
}

impl Screen {
    fn hides(self, from: IVec2, to: IVec2) -> bool {
        if self.at == from || self.at == to {
            return self.is_smoke;
        }
        let way = to - from;
        let is_between = self.at.cmpge(from.min(to)).all() && self.at.cmple(from.max(to)).all();
        is_between && 2 * way.perp_dot(self.at - from).abs() <= way.abs().element_sum()
    }
}

/// Nothing hides the next tile.
fn is_screened(screens: &[Screen], from: IVec2, to: IVec2) -> bool {
    steps_between(from, to) > 1 && screens.iter().any(|screen| screen.hides(from, to))
}

impl Run {
    pub fn has_seen(&self, tile: IVec2) -> bool {
        self.state.floor.seen.has(&self.layout, tile)
    }

    /// Says whether the hero sees a tile now.
    pub fn sees(&self, tile: IVec2) -> bool {
        self.has_seen(tile) && self.is_in_sight(self.state.hero.at, tile)
    }

    pub(super) fn is_in_sight(&self, from: IVec2, to: IVec2) -> bool {
        from.distance_squared(to) <= Seen::SIGHT.pow(2)
            && self.layout.grid.is_clear(from, to)
            && !is_screened(&self.screens, from, to)
    }

    /// Says whether the hero sees a foe now, living or dead.
    pub fn sees_foe(&self, foe: &Foe) -> bool {
        self.sees(foe.at) && !self.is_veiled(foe)
    }

    fn is_veiled(&self, foe: &Foe) -> bool {
        if !foe.is_alive() || steps_between(self.hero().at, foe.at) == 1 || !foe.is(Nature::Unseen, &self.rules) {
            return false;
        }
        let patch = self.patch(foe.at);
        let leaves_a_trace = patch.is_astir() || matches!(patch.surface, Surface::Grass | Surface::Water);
        !leaves_a_trace && !self.hero().is(Nature::Keen, &self.rules)
    }

    pub fn foes_in_sight(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.state.floor.living().filter(|(_, foe)| self.sees_foe(foe))
    }

    /// Says whether the door on a tile stands open, as it does while someone is in it.
    pub fn is_ajar(&self, tile: IVec2) -> bool {
        self.hero().at == tile || self.floor().foe_at(tile).is_some()
    }

    /// Call it whenever someone has moved, or the ground has changed.
    pub(super) fn find_screens(&mut self) {
        let patches = self.floor().ground.patches().iter();
        let screening = patches.filter(|patch| patch.smoke > 0 || patch.is_door() && !self.is_ajar(patch.at));
        self.screens = screening.map(|patch| Screen { at: patch.at, is_smoke: patch.smoke > 0 }).collect();
    }

    /// Lets the hero see the map from where it stands, and notice traps.
    pub(super) fn look_round(&mut self) {
        self.find_screens();
        let here = self.hero().at;
        let screens = &self.screens;
        let is_hidden =
            |tile| is_screened(screens, here, tile) || tile != here && screens.iter().any(|screen| screen.at == tile);
        self.state.floor.seen.look_past(&self.layout, here.as_vec2(), &is_hidden);
        let is_keen = self.hero().is(Nature::Keen, &self.rules);
        for number in 0..self.floor().traps.len() {
            let trap = self.floor().traps[number].clone();
            if !trap.is_known && (is_keen || self.is_obvious(&trap)) && self.sees(trap.at) {
                self.state.floor.traps[number].is_known = true;
                if !trap.is_sprung {
                    self.say(Tone::Great, &format!("you notice {}.", trap.kind.name()));
                    self.events.push(DelveEvent::Spotted(trap.at));
                }
            }
        }
    }

    /// A trap on the next tile is noticed if it is crude, or if it could leave the hero too weak to live out the turn.
    fn is_obvious(&self, trap: &Trap) -> bool {
        let hero = self.hero();
        let could_kill = || {
            let Some(blow) = trap.kind.blow(self.floor().depth) else { return false };
            let most =
                blow.spread(hero.armor(&self.rules), hero.health).swayed(self.sway(blow, None, Who::Hero)).most();
            most + hero.statuses.damage_to_come() + self.harm_of(trap.at, Who::Hero) >= hero.health
        };
        trap.is_sprung || steps_between(hero.at, trap.at) == 1 && (trap.is_crude || could_kill())
    }
}
