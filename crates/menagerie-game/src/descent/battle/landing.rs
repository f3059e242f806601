//! Lands a hero's skill: its damage, what it breaks, and the effects of the skill and of the hero's gear.

use monster_definition::{BehaviorKind, Factor};
use monster_runtime::Command;
use serde::{Deserialize, Serialize};

use super::{Battle, BattleEvent, FighterId, FoeId, HeroId};
use crate::Ratio;
use crate::damage::Blow;
use crate::descent::{Attribute, Boost, Effects, Occasion, Opening, Perk, Skill, Technique};
use crate::hunt::behaviour;

/// Of a blow at a part, the foe itself takes this share.
pub const BODY_SHARE: Ratio = Ratio::HALF;

/// What a skill is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub foe: FoeId,
    /// An index into the foe's `breakable`, or `None` for its body.
    pub part: Option<usize>,
}

impl Aim {
    /// Aims at a foe's body.
    pub fn at(foe: FoeId) -> Self {
        Self { foe, part: None }
    }
}

impl Battle {
    /// Returns all that can be aimed at: each standing foe, followed by its parts that are whole.
    pub fn aims(&self) -> impl Iterator<Item = Aim> + Clone + use<'_> {
        self.standing_foes().flat_map(|foe| {
            let healths = self.arena.actor(self.foes[foe.0].actor).part_health();
            let parts = (0..healths.len()).filter(move |&part| healths[part] > 0).map(Some);
            std::iter::once(None).chain(parts).map(move |part| Aim { foe, part })
        })
    }

    /// Returns the foe that would take a skill aimed at `foe`, if another would. A foe of the `guard` behaviour stands
    /// in for the others while its guard is up, unless the skill breaks guards.
    pub fn struck_instead(&self, foe: FoeId, technique: &Technique) -> Option<FoeId> {
        let shields_others = |id: FoeId| {
            self.foes[id.0].is_guarding && behaviour(self.definition(FighterId::Foe(id))) == BehaviorKind::Guard
        };
        let guard = self.standing_foes().find(|&id| shields_others(id))?;
        if technique.breaks_guard || !technique.is_blow() || shields_others(foe) { None } else { Some(guard) }
    }

    /// Says whether a blow would find this opening.
    pub fn finds(&self, opening: Opening, aim: Aim) -> bool {
        let foe = &self.foes[aim.foe.0];
        let actor = self.arena.actor(foe.actor);
        match opening {
            Opening::Unhurt => actor.health() == actor.max_health(),
            Opening::Wounded => actor.health() * 2 < actor.max_health(),
            Opening::Afflicted => foe.statuses.doses().iter().any(|dose| dose.status.is_harmful()),
            Opening::Staggered => foe.is_staggered || foe.statuses.is_stunned(),
            Opening::Summoned => foe.summoner().is_some(),
            Opening::Casting => self.cast(aim.foe).is_some(),
            Opening::Part => aim.part.is_some(),
        }
    }

    /// Returns what a hero's skill would do to a foe or its part, as things stand and before any shield. `timing` is the
    /// multiplier from the sweep.
    pub fn damage_to(&self, aim: Aim, by: HeroId, technique: &Technique, timing: Ratio) -> u32 {
        let foe = &self.foes[aim.foe.0];
        let member = &self.heroes[by.0];
        let of_gear =
            member.hero.perks.iter().filter_map(|perk| if let Perk::Boost(boost) = perk { Some(*boost) } else { None });
        let boosts =
            of_gear.chain(technique.boost).filter(|boost| self.finds(boost.against, aim)).map(|Boost { by, .. }| by);
        // These are multiplied as factors, so that the one fraction that is left stays small.
        let factor = boosts
            .chain([member.statuses.deals(), foe.statuses.takes()])
            .fold(technique.power, |all, factor| Factor::from_thousandths(factor.of(all.thousandths()) as i32));
        let guard = if foe.is_guarding && !technique.breaks_guard { Ratio::HALF } else { Ratio::ONE };
        let mut blow = Blow::by_hero(&member.hero, technique, self.definition(FighterId::Foe(aim.foe)));
        if let Some(partner) = self.partner(by, technique) {
            blow.power = blow.power.max(self.heroes[partner.0].hero.attributes.power(technique.damage_type));
        }
        blow.on_monster(timing * guard * factor.into())
    }

    pub(super) fn land_skill(&mut self, hero: HeroId, technique: &Technique, aim: Aim, timing: Ratio) {
        let foes: Vec<FoeId> = self.standing_foes().collect();
        if technique.is_blow() {
            self.land_on(hero, technique, aim, timing);
        }
        if let Some(share) = technique.splash {
            for other in foes.into_iter().filter(|&other| other != aim.foe) {
                self.land_on(hero, technique, Aim::at(other), timing * share.into());
            }
        }
        self.foes[aim.foe.0].is_pinned |= technique.pins;
        let member = &mut self.heroes[hero.0];
        member.is_taunting |= technique.taunts;
        if technique.ripostes {
            member.riposte = Some(technique.id);
        }
        self.help_heroes(hero, &technique.does, timing);
    }

    /// Lands an ordered skill on one foe, with its statuses, and counts its affinity against any cast.
    fn land_on(&mut self, hero: HeroId, technique: &Technique, aim: Aim, timing: Ratio) {
        let foe = aim.foe;
        self.hurt_foe(hero, technique.id, aim, timing);
        if !self.is_standing(FighterId::Foe(foe)) {
            return;
        }
        let affinity = self.heroes[hero.0].hero.affinity_of(technique);
        if !self.foes[foe.0].landed.contains(&affinity) {
            self.foes[foe.0].landed.push(affinity);
        }
        if self.cast(foe).is_some_and(|cast| cast.needed == 0) && self.tell(self.foes[foe.0].actor, Command::Interrupt)
        {
            self.report(BattleEvent::CastBroken(foe));
            self.set_off(hero, Occasion::Break, Some(foe));
        }
        self.harm_foe(hero, &technique.does, foe);
        if technique.id == Skill::Strike {
            self.set_off(hero, Occasion::Strike, Some(foe));
        }
    }

    /// Deals the damage of a skill that the hero knows, if the foe is still standing.
    pub(super) fn hurt_foe(&mut self, by: HeroId, skill: Skill, aim: Aim, timing: Ratio) {
        let foe = aim.foe;
        let Some(technique) = self.heroes[by.0].hero.technique(skill).cloned() else { return };
        if !self.is_standing(FighterId::Foe(foe)) {
            return;
        }
        if technique.breaks_guard && std::mem::take(&mut self.foes[foe.0].is_guarding) {
            self.report(BattleEvent::GuardBroken(foe));
        }
        let actor = self.foes[foe.0].actor;
        let affinity = self.heroes[by.0].hero.affinity_of(&technique);
        let is_weak = crate::weaknesses(self.arena.definition(actor)).any(|weakness| weakness == affinity);
        let dealt = self.damage_to(aim, by, &technique, timing);
        // No shield covers a part.
        let on_body = if aim.part.is_some() { BODY_SHARE.floor_of(dealt) } else { dealt };
        let damage = self.past_shields(FighterId::Foe(foe), on_body);
        self.report(BattleEvent::FoeHurt { foe, by, skill, affinity, damage });
        self.wound_foe(foe, damage);
        if let Some(part) = aim.part
            && self.tell(actor, Command::HurtPart { part, health: dealt })
        {
            let is_broken = self.arena.actor(actor).broken().has(part);
            self.report(BattleEvent::PartHurt { foe, part, damage: dealt, is_broken });
            if is_broken {
                self.set_off(by, Occasion::Break, Some(foe));
            }
        }
        if !self.is_standing(FighterId::Foe(foe)) {
            self.set_off(by, Occasion::Kill, None);
        }
        if is_weak {
            self.set_off(by, Occasion::Weakness, Some(foe));
        }
    }

    /// Does whatever a hero's gear does on an occasion. `foe` is the one that it is about, if any.
    pub(super) fn set_off(&mut self, hero: HeroId, occasion: Occasion, foe: Option<FoeId>) {
        let perks = self.heroes[hero.0].hero.perks.iter();
        let due = perks.filter_map(|perk| match perk {
            Perk::When { on, does } if *on == occasion => Some(does.clone()),
            _ => None,
        });
        for effects in due.collect::<Vec<_>>() {
            self.help_heroes(hero, &effects, Ratio::ONE);
            if let Some(foe) = foe {
                self.harm_foe(hero, &effects, foe);
            }
        }
    }

    /// Applies the part of some effects that is for a foe.
    fn harm_foe(&mut self, by: HeroId, effects: &Effects, foe: FoeId) {
        let who = FighterId::Foe(foe);
        for id in &effects.inflicts {
            if let Some(status) = self.heroes[by.0].hero.status(id) {
                self.inflict(who, &status);
            }
        }
        if effects.posture > 0 {
            self.tell(self.foes[foe.0].actor, Command::Hurt { health: 0, posture: effects.posture });
        }
        if effects.damage > 0 && self.is_standing(who) {
            self.report(BattleEvent::Suffered { who, damage: effects.damage, status: None });
            self.wound_foe(foe, effects.damage);
        }
    }

    /// Applies the part of some effects that is for the heroes. `timing` multiplies their healing.
    fn help_heroes(&mut self, by: HeroId, effects: &Effects, timing: Ratio) {
        let helped: Vec<HeroId> = self.living_heroes().filter(|&hero| effects.for_all || hero == by).collect();
        for hero in helped {
            if effects.cures {
                self.cure(hero);
            }
            if effects.heals + effects.mana > 0 {
                let full_health = self.heroes[hero.0].hero.attributes[Attribute::Hp];
                let health = (Ratio::new(effects.heals.into(), 100) * timing).ceiling_of(full_health);
                self.heal(FighterId::Hero(hero), health, effects.mana);
            }
            for id in &effects.grants {
                if let Some(status) = self.heroes[by.0].hero.status(id) {
                    self.inflict(FighterId::Hero(hero), &status);
                }
            }
        }
    }
}
