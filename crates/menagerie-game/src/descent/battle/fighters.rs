//! Keeps track of the heroes and foes in a battle: how they join it, where they stand, and what they leave on falling.

use monster_definition::{Affinity, Factor, MonsterDefinition};
use monster_runtime::{ActorId, Command, Control, Kind, Placement, Spawn, Statuses, Team, Terrain};
use serde::{Deserialize, Serialize};

use super::formation::TakenMark;
use super::summon::Summoned;
use super::{Battle, BattleEvent};
use crate::damage::tier;
use crate::descent::{Attribute, Hero, Perk, Skill, kill_xp};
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
    /// The skill that the hero's next parry repeats.
    pub riposte: Option<Skill>,
    /// If true, the blows that are meant for one hero are aimed at this one until its next go.
    pub is_taunting: bool,
    /// If true, it has helped with another's skill, and gives up its next go.
    pub owes_a_go: bool,
    pub statuses: Statuses,
    /// If true, it has not come to the battle yet. It is then not standing, whatever its health.
    pub is_absent: bool,
    /// Where an absent hero waits at the battle's edge, to join as the next turn begins.
    pub waits_at: Option<Placement>,
    pub(super) lost_last_go: bool,
    pub(super) has_made_last_stand: bool,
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
    pub statuses: Statuses,
    pub has_escaped: bool,
    /// How many tiers above its own its blows count as.
    pub dread: u32,
    pub(super) lost_last_go: bool,
    /// The affinities of the skills that have landed on it since its last go.
    pub(super) landed: Vec<Affinity>,
    pub(super) summoned: Option<Summoned>,
    /// What it chose to do as this turn began.
    pub(super) intent: Intent,
    /// Where it stands between goes.
    pub(super) mark: Placement,
}

impl Member {
    pub fn is_slowed(&self) -> bool {
        self.statuses.speed() < Factor::ONE
    }
}

impl Foe {
    /// Returns the foe that summoned this one, if any did.
    pub fn summoner(&self) -> Option<FoeId> {
        self.summoned.as_ref().map(|summoned| summoned.by)
    }

    /// Says whether it is free to run. What has been summoned never does.
    pub fn can_flee(&self) -> bool {
        !self.is_pinned && !self.statuses.is_bound() && self.summoned.is_none()
    }
}

impl Battle {
    /// Adds a hero, who walks from `from` to its mark, or with `None` starts there. Enlist every hero before the battle
    /// runs.
    pub fn enlist(&mut self, figure: &Kind, hero: Hero, from: Option<Placement>, terrain: &dyn Terrain) -> HeroId {
        let id = self.add_hero(figure, hero, from, terrain);
        self.roll_initiative(id);
        id
    }

    pub(super) fn roll_initiative(&mut self, id: HeroId) {
        let hero = &self.heroes[id.0].hero;
        let speed = hero.attributes[Attribute::Spd];
        let head_start = if hero.perks.contains(&Perk::First) { INITIATIVE_SIDES } else { 0 };
        let roll = self.dice.roll(1..=INITIATIVE_SIDES) + head_start;
        self.turns.join(FighterId::Hero(id), Initiative { roll, speed });
    }

    pub(super) fn add_hero(
        &mut self,
        figure: &Kind,
        hero: Hero,
        from: Option<Placement>,
        terrain: &dyn Terrain,
    ) -> HeroId {
        let id = HeroId(self.heroes.len());
        let (actor, mark) = self.spawn_fighter(FighterId::Hero(id), figure, from, terrain);
        if !hero.is_alive() {
            self.tell(actor, Command::Hurt { health: u32::MAX, posture: 0 });
        }
        self.heroes.push(Member {
            actor,
            hero,
            is_guarding: false,
            riposte: None,
            is_taunting: false,
            owes_a_go: false,
            statuses: Statuses::default(),
            is_absent: false,
            waits_at: None,
            lost_last_go: false,
            has_made_last_stand: false,
            mark,
        });
        id
    }

    /// Adds a foe, at any time. It walks from `from` to its mark, can be struck at once, and acts from the next turn.
    pub fn join(&mut self, kind: &Kind, from: Option<Placement>, terrain: &dyn Terrain) -> FoeId {
        let id = FoeId(self.foes.len());
        let speed = kind.definition().stats.speed_points() as u32;
        let (actor, mark) = self.spawn_fighter(FighterId::Foe(id), kind, from, terrain);
        self.turns.join(FighterId::Foe(id), Initiative { roll: self.dice.roll(1..=INITIATIVE_SIDES), speed });
        self.foes.push(Foe {
            actor,
            is_staggered: false,
            is_guarding: false,
            is_pinned: false,
            statuses: Statuses::default(),
            has_escaped: false,
            dread: 0,
            lost_last_go: false,
            landed: Vec::new(),
            summoned: None,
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

    /// Gives a fighter a body and a mark in its line, and returns them.
    fn spawn_fighter(
        &mut self,
        fighter: FighterId,
        kind: &Kind,
        from: Option<Placement>,
        terrain: &dyn Terrain,
    ) -> (ActorId, Placement) {
        let is_hero = matches!(fighter, FighterId::Hero(_));
        let taken = self.taken_marks(None);
        let mark = self.formation.mark(is_hero, kind.definition().locomotion.radius, &taken, terrain);
        let spawn = Spawn { placement: from.unwrap_or(mark), team: Team(is_hero.into()), control: Control::Commanded };
        let actor = self.arena.spawn(kind, spawn);
        if from.is_some() {
            self.tell(actor, Command::MoveTo(mark.ground()));
        }
        (actor, mark)
    }

    /// Returns the marks of all heroes and of the standing foes, but for one fighter's.
    pub(super) fn taken_marks(&self, but: Option<FighterId>) -> Vec<TakenMark> {
        self.fighters()
            .filter(|&other| Some(other) != but && (matches!(other, FighterId::Hero(_)) || self.is_standing(other)))
            .map(|other| TakenMark { at: self.mark(other).ground(), radius: self.definition(other).locomotion.radius })
            .collect()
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

    /// Says whether a fighter is alive, has come and has not fled. It is false for one that this battle does not have.
    pub fn is_standing(&self, fighter: FighterId) -> bool {
        match fighter {
            FighterId::Hero(id) => {
                self.heroes.get(id.0).is_some_and(|member| member.hero.is_alive() && !member.is_absent)
            }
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

    /// Reports a foe's fall, adds its XP to the spoils, and rolls its loot. One that was summoned leaves nothing.
    pub(super) fn take_spoils(&mut self, foe: FoeId) {
        self.report(BattleEvent::Fell(FighterId::Foe(foe)));
        if self.foes[foe.0].summoned.is_some() {
            return;
        }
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
