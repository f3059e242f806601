//! Plays what the ground does to the hero and to foes alike, and opens vaults.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::{Effect, Foe, Matter, Nature, Patch, Surface, VaultKind};

impl Run {
    /// Returns what is on a tile.
    pub fn patch(&self, tile: IVec2) -> Patch {
        self.floor().ground.at(&self.layout, tile)
    }

    /// Returns what would harm someone who ended a turn on a tile.
    pub fn hazard(&self, tile: IVec2, who: Who) -> Option<Matter> {
        let patch = self.patch(tile);
        if patch.fire > 0 && !self.is(who, Nature::Fireproof) && !self.is(who, Nature::Fiery) {
            Some(Matter::Fire)
        } else if patch.gas > 0 && !self.is(who, Nature::Pure) {
            Some(Matter::Gas)
        } else if patch.surface == Surface::Water && self.is(who, Nature::Fiery) {
            Some(Matter::Water)
        } else {
            None
        }
    }

    /// Returns the health that someone would lose by ending a turn on a tile.
    pub fn harm_of(&self, tile: IVec2, who: Who) -> u32 {
        match self.hazard(tile, who) {
            Some(Matter::Water) => Matter::QUENCH,
            hazard => hazard.map_or(0, Matter::damage),
        }
    }

    /// Ends someone's turn on the tile where they stand.
    pub(super) fn suffer_the_ground(&mut self, who: Who) {
        let at = self.place_of(who);
        if self.health_of(who) == 0 || self.ending().is_some() {
            return;
        }
        if self.patch(at).can_catch_fire() && self.is(who, Nature::Fiery) {
            self.spill(Matter::Fire, at, 0);
        }
        let Some(matter) = self.hazard(at, who) else { return };
        let damage = self.harm_of(at, who);
        self.tell(who, ["lose", "loses"], &format!(" {damage} to the {}", matter.name()), true);
        self.events.push(DelveEvent::Changed(who, -(damage as i32)));
        if let Who::Foe(id) = who {
            self.rouse(id);
        }
        self.wound(who, damage, Source::Ground(matter));
    }

    pub(super) fn spill(&mut self, matter: Matter, at: IVec2, reach: i32) {
        if matter == Matter::Fire && self.patch(at).surface == Surface::Water {
            self.say_if_seen(at, Tone::Plain, "the water turns the fire to steam.");
        }
        self.state.floor.ground.spill(&self.layout, matter, at, reach);
        self.events.push(DelveEvent::Spilt(matter, at));
        self.find_screens();
    }

    /// Returns the kind of the floor's vault, while that is sealed.
    pub fn vault_kind(&self) -> Option<&VaultKind> {
        self.rules.content.vault(self.floor().vault?.id)
    }

    /// Returns the foe that is shut in the vault. Its gate tells of it.
    pub fn vault_guard(&self) -> Option<&Foe> {
        let vault = self.floor().vault?;
        self.floor().living().map(|(_, foe)| foe).find(|foe| vault.holds(foe.at))
    }

    /// Returns the most health that opening the vault takes at once.
    pub fn toll(&self) -> u32 {
        let most = |effect: &Effect| match effect {
            Effect::Harm(magic) => {
                let spread = magic.blow().spread(self.hero().armor(&self.rules), self.hero().health);
                spread.swayed(self.sway(magic.blow(), None, Who::Hero)).most()
            }
            _ => 0,
        };
        self.vault_kind().map_or(0, |kind| kind.toll.iter().map(most).sum())
    }

    /// Breaks the seal of the vault, whose gate is a plain door from then on. The hero stays outside for this turn.
    pub(super) fn open_vault(&mut self) {
        let rules = self.rules.clone();
        let Some(vault) = self.state.floor.vault.take() else { return };
        self.state.floor.ground.lay(&self.layout, vault.gate, Surface::Door);
        self.say(Tone::Great, "the seal breaks.");
        self.events.push(DelveEvent::Opened);
        if let Some(kind) = rules.content.vault(vault.id) {
            self.apply(&kind.toll, Who::Hero, Who::Hero, Source::Toll);
        }
    }
}
