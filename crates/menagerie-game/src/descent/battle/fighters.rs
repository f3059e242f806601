//! Who is in a battle, and how they come and go.

use glam::Vec2;
use monster_definition::MonsterDefinition;
use monster_runtime::{ActorId, Command, Control, Kind, Placement, Spawn, Team, Terrain};
use serde::{Deserialize, Serialize};

use super::{Battle, BattleEvent};
use crate::damage::tier;
use crate::descent::{Attribute, Hero, kill_xp};
use crate::turns::{Initiative, Intent};

const INITIATIVE_SIDES: u32 = 20;

/// Heroes count from 0, in the order of enlisting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroId(pub usize);

/// Foes count from 0, in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterId {
    Hero(HeroId),
    Foe(FoeId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub actor: ActorId,
    pub hero: Hero,
    /// Until its next go.
    pub is_guarding: bool,
    /// It will counter the next hit that is parried.
    pub has_riposte: bool,
    pub(super) mark: Placement,
}

/// Its health, posture and phase are its actor's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub actor: ActorId,
    /// It will lose its next go.
    pub is_staggered: bool,
    /// Until its next go.
    pub is_guarding: bool,
    /// It cannot flee.
    pub is_pinned: bool,
    /// Its blows are weaker for this many goes.
    pub weakened_for: u32,
    pub has_escaped: bool,
    /// Chosen as the turn began.
    pub(super) intent: Intent,
    pub(super) mark: Placement,
}

impl Battle {
    /// `from` is where the hero stands now; without it, on its mark. Enlist everyone before the battle runs.
    pub fn enlist(&mut self, figure: &Kind, hero: Hero, from: Option<Placement>, terrain: &dyn Terrain) -> HeroId {
        let (id, speed) = (HeroId(self.heroes.len()), hero.attributes[Attribute::Spd]);
        let (actor, mark) = self.seat(FighterId::Hero(id), figure, speed, from, terrain);
        if !hero.is_alive() {
            self.tell(actor, Command::Hurt { health: u32::MAX, posture: 0 });
        }
        self.heroes.push(Member { actor, hero, is_guarding: false, has_riposte: false, mark });
        id
    }

    /// It walks to its mark, can be struck at once, and acts from the next turn.
    pub fn join(&mut self, kind: &Kind, from: Option<Placement>, terrain: &dyn Terrain) -> FoeId {
        let (id, speed) = (FoeId(self.foes.len()), kind.definition().stats.speed_points() as u32);
        let (actor, mark) = self.seat(FighterId::Foe(id), kind, speed, from, terrain);
        self.foes.push(Foe {
            actor,
            is_staggered: false,
            is_guarding: false,
            is_pinned: false,
            weakened_for: 0,
            has_escaped: false,
            intent: Intent::Wait,
            mark,
        });
        self.report(BattleEvent::Joined(id));
        id
    }

    /// For one that comes to the battle already hurt. It cannot kill.
    pub fn wound(&mut self, foe: FoeId, by: u32) {
        let actor = self.foes[foe.0].actor;
        let health = by.min(self.arena.actor(actor).health().saturating_sub(1));
        self.tell(actor, Command::Hurt { health, posture: 0 });
    }

    fn seat(
        &mut self,
        seat: FighterId,
        kind: &Kind,
        speed: u32,
        from: Option<Placement>,
        terrain: &dyn Terrain,
    ) -> (ActorId, Placement) {
        let is_hero = matches!(seat, FighterId::Hero(_));
        let taken: Vec<(Vec2, f32)> = self
            .seats()
            .filter(|&it| matches!(it, FighterId::Hero(_)) || self.is_standing(it))
            .map(|it| (self.mark(it).ground(), self.definition(it).locomotion.radius))
            .collect();
        let mark = self.formation.mark(is_hero, kind.definition().locomotion.radius, &taken, terrain);
        let spawn = Spawn { placement: from.unwrap_or(mark), team: Team(is_hero.into()), control: Control::Commanded };
        let actor = self.arena.spawn(kind, spawn);
        if from.is_some() {
            self.tell(actor, Command::MoveTo(mark.ground()));
        }
        self.turns.join(seat, Initiative { roll: self.dice.roll(1..=INITIATIVE_SIDES), speed });
        (actor, mark)
    }

    pub fn heroes(&self) -> &[Member] {
        &self.heroes
    }

    pub fn foes(&self) -> &[Foe] {
        &self.foes
    }

    pub fn living_heroes(&self) -> impl Iterator<Item = HeroId> + Clone + use<'_> {
        (0..self.heroes.len()).map(HeroId).filter(|&it| self.is_standing(FighterId::Hero(it)))
    }

    pub fn standing_foes(&self) -> impl Iterator<Item = FoeId> + Clone + use<'_> {
        (0..self.foes.len()).map(FoeId).filter(|&it| self.is_standing(FighterId::Foe(it)))
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = FighterId> + use<> {
        let heroes = (0..self.heroes.len()).map(|it| FighterId::Hero(HeroId(it)));
        heroes.chain((0..self.foes.len()).map(|it| FighterId::Foe(FoeId(it))))
    }

    /// Alive, and still here. False for a seat that this battle does not have.
    pub fn is_standing(&self, seat: FighterId) -> bool {
        match seat {
            FighterId::Hero(id) => self.heroes.get(id.0).is_some_and(|it| it.hero.is_alive()),
            FighterId::Foe(id) => {
                self.foes.get(id.0).is_some_and(|it| !it.has_escaped && self.arena.actor(it.actor).is_alive())
            }
        }
    }

    pub fn actor(&self, seat: FighterId) -> ActorId {
        match seat {
            FighterId::Hero(id) => self.heroes[id.0].actor,
            FighterId::Foe(id) => self.foes[id.0].actor,
        }
    }

    /// With its phase laid over it.
    pub fn definition(&self, seat: FighterId) -> &MonsterDefinition {
        self.arena.definition(self.actor(seat))
    }

    /// Where it stands between goes.
    pub fn mark(&self, seat: FighterId) -> Placement {
        match seat {
            FighterId::Hero(id) => self.heroes[id.0].mark,
            FighterId::Foe(id) => self.foes[id.0].mark,
        }
    }

    pub(super) fn foe_of(&self, actor: ActorId) -> Option<FoeId> {
        self.foes.iter().position(|it| it.actor == actor).map(FoeId)
    }

    pub(super) fn take_spoils(&mut self, foe: FoeId) {
        self.report(BattleEvent::Fell(FighterId::Foe(foe)));
        let kind = self.arena.kind(self.foes[foe.0].actor).clone();
        self.spoils.xp += kill_xp(tier(&kind.definition().stats));
        for loot in &kind.definition().loot {
            if self.dice.fraction() < loot.chance {
                self.spoils.items.push(loot.item.clone());
                self.report(BattleEvent::Dropped(loot.item.clone()));
            }
        }
    }
}
