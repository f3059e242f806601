//! Keeps track of the heroes and foes in a battle: how they join it, where they stand, and what they leave on falling.

use monster_definition::MonsterDefinition;
use monster_runtime::{ActorId, Command, Control, Kind, Placement, Spawn, Team, Terrain};
use serde::{Deserialize, Serialize};

use super::formation::TakenMark;
use super::{Battle, BattleEvent};
use crate::damage::tier;
use crate::descent::{Attribute, Hero, kill_xp};
use crate::turns::{Initiative, Intent};

/// Each fighter rolls a die of this many sides for its place in the order.
const INITIATIVE_SIDES: u32 = 20;

/// A hero's index, counted from 0 in the order of enlisting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroId(pub usize);

/// A foe's index, counted from 0 in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterId {
    Hero(HeroId),
    Foe(FoeId),
}

/// A hero in a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub actor: ActorId,
    pub hero: Hero,
    /// If true, the hero takes half damage until its next go.
    pub is_guarding: bool,
    /// If true, the hero counters the next blow that is parried.
    pub has_riposte: bool,
    /// Where the hero stands between goes.
    pub(super) mark: Placement,
}

/// A monster in a battle. Its health, posture and phase are kept by its actor in the arena.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub actor: ActorId,
    /// If true, it will lose its next go.
    pub is_staggered: bool,
    /// If true, it takes half damage until its next go.
    pub is_guarding: bool,
    /// If true, it cannot flee.
    pub is_pinned: bool,
    /// Its blows are weaker for this many goes.
    pub weakened_for: u32,
    pub has_escaped: bool,
    /// What it chose to do as this turn began.
    pub(super) intent: Intent,
    /// Where it stands between goes.
    pub(super) mark: Placement,
}

impl Battle {
    /// Adds a hero, who walks from `from` to its mark, or with `None` starts there. Enlist every hero before the battle
    /// runs.
    pub fn enlist(&mut self, figure: &Kind, hero: Hero, from: Option<Placement>, terrain: &dyn Terrain) -> HeroId {
        let id = HeroId(self.heroes.len());
        let speed = hero.attributes[Attribute::Spd];
        let (actor, mark) = self.spawn_fighter(FighterId::Hero(id), figure, speed, from, terrain);
        if !hero.is_alive() {
            self.tell(actor, Command::Hurt { health: u32::MAX, posture: 0 });
        }
        self.heroes.push(Member { actor, hero, is_guarding: false, has_riposte: false, mark });
        id
    }

    /// Adds a foe, at any time. It walks from `from` to its mark, can be struck at once, and acts from the next turn.
    pub fn join(&mut self, kind: &Kind, from: Option<Placement>, terrain: &dyn Terrain) -> FoeId {
        let id = FoeId(self.foes.len());
        let speed = kind.definition().stats.speed_points() as u32;
        let (actor, mark) = self.spawn_fighter(FighterId::Foe(id), kind, speed, from, terrain);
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

    /// Takes health from a foe that comes to the battle already hurt. It leaves at least 1.
    pub fn wound(&mut self, foe: FoeId, by: u32) {
        let actor = self.foes[foe.0].actor;
        let health = by.min(self.arena.actor(actor).health().saturating_sub(1));
        self.tell(actor, Command::Hurt { health, posture: 0 });
    }

    /// Gives a fighter a body, a mark in its line and a place in the order. Returns the body and the mark.
    fn spawn_fighter(
        &mut self,
        fighter: FighterId,
        kind: &Kind,
        speed: u32,
        from: Option<Placement>,
        terrain: &dyn Terrain,
    ) -> (ActorId, Placement) {
        let is_hero = matches!(fighter, FighterId::Hero(_));
        let taken: Vec<TakenMark> = self
            .fighters()
            .filter(|&other| matches!(other, FighterId::Hero(_)) || self.is_standing(other))
            .map(|other| TakenMark { at: self.mark(other).ground(), radius: self.definition(other).locomotion.radius })
            .collect();
        let mark = self.formation.mark(is_hero, kind.definition().locomotion.radius, &taken, terrain);
        let spawn = Spawn { placement: from.unwrap_or(mark), team: Team(is_hero.into()), control: Control::Commanded };
        let actor = self.arena.spawn(kind, spawn);
        if from.is_some() {
            self.tell(actor, Command::MoveTo(mark.ground()));
        }
        self.turns.join(fighter, Initiative { roll: self.dice.roll(1..=INITIATIVE_SIDES), speed });
        (actor, mark)
    }

    pub fn heroes(&self) -> &[Member] {
        &self.heroes
    }

    pub fn foes(&self) -> &[Foe] {
        &self.foes
    }

    pub fn living_heroes(&self) -> impl Iterator<Item = HeroId> + Clone + use<'_> {
        (0..self.heroes.len()).map(HeroId).filter(|&hero| self.is_standing(FighterId::Hero(hero)))
    }

    pub fn standing_foes(&self) -> impl Iterator<Item = FoeId> + Clone + use<'_> {
        (0..self.foes.len()).map(FoeId).filter(|&foe| self.is_standing(FighterId::Foe(foe)))
    }

    pub(super) fn fighters(&self) -> impl Iterator<Item = FighterId> + use<> {
        let heroes = (0..self.heroes.len()).map(|index| FighterId::Hero(HeroId(index)));
        heroes.chain((0..self.foes.len()).map(|index| FighterId::Foe(FoeId(index))))
    }

    /// Says whether a fighter is alive and has not fled. It is false for one that this battle does not have.
    pub fn is_standing(&self, fighter: FighterId) -> bool {
        match fighter {
            FighterId::Hero(id) => self.heroes.get(id.0).is_some_and(|member| member.hero.is_alive()),
            FighterId::Foe(id) => {
                self.foes.get(id.0).is_some_and(|foe| !foe.has_escaped && self.arena.actor(foe.actor).is_alive())
            }
        }
    }

    pub fn actor(&self, fighter: FighterId) -> ActorId {
        match fighter {
            FighterId::Hero(id) => self.heroes[id.0].actor,
            FighterId::Foe(id) => self.foes[id.0].actor,
        }
    }

    /// Returns a fighter's definition, with its current phase applied.
    pub fn definition(&self, fighter: FighterId) -> &MonsterDefinition {
        self.arena.definition(self.actor(fighter))
    }

    /// Returns where a fighter stands between goes.
    pub fn mark(&self, fighter: FighterId) -> Placement {
        match fighter {
            FighterId::Hero(id) => self.heroes[id.0].mark,
            FighterId::Foe(id) => self.foes[id.0].mark,
        }
    }

    pub(super) fn foe_of(&self, actor: ActorId) -> Option<FoeId> {
        self.foes.iter().position(|foe| foe.actor == actor).map(FoeId)
    }

    /// Reports a foe's fall, adds its XP to the spoils, and rolls its loot.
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
