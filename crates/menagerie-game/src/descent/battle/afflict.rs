//! Keeps the statuses of a battle's fighters and the hazards on its floor, and takes the health that those cost.

use monster_definition::Status;
use monster_runtime::{Command, Patch, Statuses, Terrain};
use serde::{Deserialize, Serialize};

use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Ring};
use crate::descent::Perk;

/// A hazard on a battle's floor. A hero who ends a go in it gets its statuses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloorHazard {
    pub patch: Patch,
    pub inflicts: Vec<Status>,
    /// It is gone after this turn.
    pub last_turn: u32,
}

impl Battle {
    pub fn statuses(&self, fighter: FighterId) -> &Statuses {
        match fighter {
            FighterId::Hero(id) => &self.heroes[id.0].statuses,
            FighterId::Foe(id) => &self.foes[id.0].statuses,
        }
    }

    fn statuses_mut(&mut self, fighter: FighterId) -> &mut Statuses {
        match fighter {
            FighterId::Hero(id) => &mut self.heroes[id.0].statuses,
            FighterId::Foe(id) => &mut self.foes[id.0].statuses,
        }
    }

    /// Says whether a status would take hold of a fighter. Nobody loses two goes running to a stun.
    pub fn is_open_to(&self, fighter: FighterId, status: &Status) -> bool {
        let (lost_last_go, perks) = match fighter {
            FighterId::Hero(id) => (self.heroes[id.0].lost_last_go, self.heroes[id.0].hero.perks.as_slice()),
            FighterId::Foe(id) => (self.foes[id.0].lost_last_go, [].as_slice()),
        };
        let is_immune = perks.iter().any(|perk| matches!(perk, Perk::Immune(ailment) if ailment.is_done_by(status)));
        !(is_immune || status.stuns && lost_last_go)
    }

    pub(super) fn inflict(&mut self, who: FighterId, status: &Status) {
        if !self.is_standing(who) {
            return;
        }
        if self.is_open_to(who, status) {
            self.statuses_mut(who).inflict(status);
            self.report(BattleEvent::Inflicted { who, status: status.clone() });
        } else {
            self.report(BattleEvent::Resisted { who, status: status.id.clone() });
        }
    }

    pub(super) fn cure(&mut self, hero: HeroId) {
        if !self.heroes[hero.0].statuses.cure().is_empty() {
            self.report(BattleEvent::Cured(hero));
        }
    }

    /// Lets a fighter's shields take what they can of a blow, and returns the rest.
    pub(super) fn past_shields(&mut self, who: FighterId, damage: u32) -> u32 {
        let rest = self.statuses_mut(who).absorb(damage);
        if rest < damage {
            self.report(BattleEvent::Absorbed { who, damage: damage - rest });
        }
        rest
    }

    /// Ends a fighter's go: each of its statuses passes a turn, and then any hazard under a hero acts.
    pub(super) fn end_go(&mut self, who: FighterId) {
        for upkeep in self.statuses_mut(who).pass_turn() {
            if upkeep.heal > 0 && self.is_standing(who) {
                self.heal(who, upkeep.heal, 0);
            }
            if upkeep.damage > 0 && self.is_standing(who) {
                self.report(BattleEvent::Suffered { who, damage: upkeep.damage, status: Some(upkeep.status) });
                match who {
                    FighterId::Hero(hero) => self.hurt_hero(hero, upkeep.damage),
                    FighterId::Foe(foe) => self.wound_foe(foe, upkeep.damage),
                }
            }
        }
        if let FighterId::Hero(hero) = who {
            let statuses: Vec<Status> = self.hazards_under(hero).flat_map(|hazard| hazard.inflicts.clone()).collect();
            for status in &statuses {
                self.inflict(who, status);
            }
        }
    }

    /// Gives a fighter health and mana, and reports as much of them as there was room for.
    pub(super) fn heal(&mut self, who: FighterId, health: u32, mana: u32) {
        let (health, mana) = match who {
            FighterId::Hero(id) => {
                let hero = &mut self.heroes[id.0].hero;
                let health_before = hero.health;
                let mana_before = hero.mana;
                hero.restore(health, mana);
                (hero.health - health_before, hero.mana - mana_before)
            }
            FighterId::Foe(id) => {
                let actor = self.arena.actor(self.foes[id.0].actor);
                let health = health.min(actor.max_health() - actor.health());
                self.tell(actor.id(), Command::Heal(health));
                (health, 0)
            }
        };
        self.report(BattleEvent::Healed { who, health, mana });
    }

    pub(super) fn hurt_hero(&mut self, id: HeroId, damage: u32) {
        let member = &mut self.heroes[id.0];
        member.hero.health = member.hero.health.saturating_sub(damage);
        if member.hero.is_alive() {
            return;
        }
        if member.hero.perks.contains(&Perk::LastStand) && !member.has_made_last_stand {
            member.has_made_last_stand = true;
            member.hero.health = 1;
            self.report(BattleEvent::LastStand(id));
            return;
        }
        member.statuses = Statuses::default();
        member.is_taunting = false;
        member.owes_a_go = false;
        let actor = member.actor;
        self.tell(actor, Command::Hurt { health: u32::MAX, posture: 0 });
        self.report(BattleEvent::Fell(FighterId::Hero(id)));
    }

    /// Takes health from a standing foe, and its spoils if that fells it.
    pub(super) fn wound_foe(&mut self, foe: FoeId, damage: u32) {
        self.tell(self.foes[foe.0].actor, Command::Hurt { health: damage, posture: 0 });
        if !self.is_standing(FighterId::Foe(foe)) {
            self.foes[foe.0].statuses = Statuses::default();
            self.take_spoils(foe);
            self.dismiss_summoned(foe);
        }
    }

    pub fn hazards(&self) -> &[FloorHazard] {
        &self.hazards
    }

    /// Returns the hazards that will act on a hero who ends a go where it stands.
    pub fn hazards_under(&self, hero: HeroId) -> impl Iterator<Item = &FloorHazard> {
        let member = &self.heroes[hero.0];
        let is_exposed = !member.hero.perks.contains(&Perk::Surefooted);
        self.hazards.iter().filter(move |hazard| is_exposed && hazard.patch.holds(member.mark.ground()))
    }

    /// Leaves a blow's hazard, if it has one, under the hero that the foe was facing. It replaces any that was there.
    pub(super) fn leave_hazard(&mut self, ring: Ring, aim: HeroId) {
        let monster = self.definition(FighterId::Foe(ring.foe));
        let attack = &monster.attacks[ring.attack];
        let center = self.heroes[aim.0].mark.ground();
        let Some((hazard, patch)) = attack.hazard.as_ref().zip(Patch::left_by(monster, attack, center, self.now_ms()))
        else {
            return;
        };
        let inflicts =
            monster.statuses_named(&hazard.inflicts).map(|status| self.status_from(ring.foe, status)).collect();
        // A hero whose go in this turn is still to come stands in it once before the turn ends.
        let last_turn = self.turns.turn() + hazard.turns - u32::from(self.turns.is_due(FighterId::Hero(aim)));
        self.hazards.retain(|earlier| earlier.patch.center != center);
        self.hazards.push(FloorHazard { patch, inflicts, last_turn });
        self.report(BattleEvent::LeftHazard(aim));
    }

    /// Says whether a guard would take a hero out of a hazard.
    pub fn can_step_clear(&self, hero: HeroId) -> bool {
        self.hazards_under(hero).next().is_some() && !self.heroes[hero.0].statuses.is_bound()
    }

    /// Gives a hero who stands in a hazard a new mark, clear of all of them.
    pub(super) fn step_clear(&mut self, hero: HeroId, terrain: &dyn Terrain) {
        let fighter = FighterId::Hero(hero);
        let radius = self.definition(fighter).locomotion.radius;
        let mut taken = self.taken_marks(Some(fighter));
        // A body keeps more than its own radius from what is taken, so its middle ends well outside.
        taken.extend(self.hazards.iter().map(|FloorHazard { patch, .. }| super::formation::TakenMark {
            at: patch.center,
            radius: patch.radius - radius,
        }));
        self.heroes[hero.0].mark = self.formation.mark(true, radius, &taken, terrain);
    }
}
