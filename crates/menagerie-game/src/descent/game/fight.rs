//! A battle in its world: who comes to it, and what is left when it ends.

use monster_definition::MonsterId;
use monster_runtime::Placement;
use serde::{Deserialize, Serialize};

use super::{DescentEvent, Game, Standing};
use crate::descent::battle::{self, Battle, FighterId, FoeId, Formation, HeroId, Outcome};
use crate::descent::world::{Mood, Part, Roamer, TICK_MS};
use crate::descent::{Attribute, Campaign, Milestone, Progress};
use crate::{Grid, Ratio};

/// The world runs on for this long at most while a menu waits.
const MENU_MS: i64 = 4000;
/// Any more wait at the edge of the battle.
const MOST_FOES: usize = 5;
/// Those of a pack who are this near the one who was touched are in the battle from its first turn.
const TOGETHER: f32 = 5.0;
/// The battle stays for this long after it is won or lost.
const AFTERMATH_MS: i64 = 1800;
/// After a battle nobody can start another for the first; those who were fled from stand for the second.
const SAFE_MS: i64 = 1500;
const DAZED_MS: i64 = 2500;
/// After a battle, the fallen get up with this share of their health, and all get this much MP back.
const GETS_UP_WITH: Ratio = Ratio::new(1, 4);
const BREATHER_MP: u32 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fight {
    pub battle: Battle,
    pub began_ms: i64,
    /// For each foe, its roamer.
    roamers: Vec<usize>,
    /// When the last hero was called, or the battle ended.
    waits_since_ms: i64,
    /// From discoveries. It is paid at the end, since a level would change the heroes.
    pub xp: u32,
}

impl Fight {
    /// Completes a deserialised fight.
    pub fn with_kinds(self, campaign: &Campaign, progress: &Progress, world: &super::World) -> Option<Self> {
        let foes = self.roamers.iter().map(|&it| world.roamers().get(it).map(|it| &it.monster));
        let ids = progress.party.iter().map(|it| Some(&it.sheet.calling)).chain(foes);
        let kinds = ids.map(|it| campaign.find(it?).cloned()).collect::<Option<_>>()?;
        Some(Self { battle: self.battle.with_kinds(kinds)?, ..self })
    }
}

impl Game {
    /// The game's time at which the battle's own clock was 0.
    pub fn battle_began_ms(&self) -> i64 {
        self.moment.fight.as_ref().map_or(0, |it| it.began_ms)
    }

    /// Up to `until_ms` or its next event. Gives the game's time that it reached.
    pub(super) fn run_battle(&mut self, until_ms: i64) -> (i64, Option<battle::BattleEvent>) {
        let Some(fight) = &mut self.moment.fight else { return (until_ms, None) };
        let event =
            fight.battle.next_event(until_ms - fight.began_ms, &self.campaign.zones[self.moment.zone].layout.grid);
        (fight.began_ms + fight.battle.now_ms(), event.map(|it| it.report))
    }

    /// A roamer has reached the party.
    pub(super) fn engage(&mut self, roamer: usize) {
        if self.moment.fight.is_some() {
            return self.admit(roamer);
        }
        let (campaign, world) = (self.campaign.clone(), self.world());
        let (grid, first) = (&campaign.zones[self.moment.zone].layout.grid, &world.roamers()[roamer]);
        let (encounter, met) = (first.encounter, world.place_of(first.actor));
        let formation = Formation::between(world.here(), met, grid);
        let together = world.roamers().iter().enumerate().filter(|(number, it)| {
            let at = world.place_of(it.actor);
            let is_pack = it.encounter == encounter && matches!(it.part, Part::Pack(_)) && *number != roamer;
            is_pack && at.distance(met) <= TOGETHER && grid.can_see(at, met)
        });
        let foes: Vec<usize> = std::iter::once(roamer).chain(together.map(|it| it.0)).collect();
        let mut battle = Battle::new(formation, self.moment.dice.fork());
        battle.aid(self.aids());
        for number in 0..self.progress.party.len() {
            let from = self.world().arena().placement(self.world().heroes()[number]);
            battle.enlist(
                campaign.kind(&self.progress.party[number].sheet.calling),
                self.hero(number),
                Some(from),
                grid,
            );
            self.moment.world.put_hero(number, Placement::on_ground(formation.middle, 0.0), 0);
        }
        let now_ms = self.now_ms();
        self.moment.fight =
            Some(Fight { battle, began_ms: now_ms, roamers: Vec::new(), waits_since_ms: now_ms, xp: 0 });
        self.report(DescentEvent::Engaged(encounter));
        foes.into_iter().for_each(|it| self.admit(it));
    }

    fn admit(&mut self, number: usize) {
        let (world, grid) = (&mut self.moment.world, &self.campaign.zones[self.moment.zone].layout.grid);
        let (roamer, fight) = (world.roamers()[number].clone(), self.moment.fight.as_mut());
        let has_room = |it: &Battle| it.outcome().is_none() && it.standing_foes().count() < MOST_FOES;
        let is_willing = |it: &Fight| roamer.is_abroad() && (it.roamers.is_empty() || !world.is_fleeing(&roamer));
        let Some(fight) = fight.filter(|it| has_room(&it.battle) && is_willing(it)) else { return };
        let (actor, from) = (world.arena().actor(roamer.actor), world.arena().placement(roamer.actor));
        let foe = fight.battle.join(self.campaign.kind(&roamer.monster), Some(from), grid);
        fight.battle.wound(foe, actor.max_health() - actor.health());
        fight.roamers.push(number);
        world.withdraw(number, Some(foe));
        self.meet(&roamer.monster);
    }

    fn monster_of(&self, foe: FoeId) -> Option<(usize, MonsterId)> {
        let number = self.moment.fight.as_ref()?.roamers[foe.0];
        Some((number, self.world().roamers()[number].monster.clone()))
    }

    pub(super) fn observe(&mut self, report: battle::BattleEvent) {
        self.report(DescentEvent::Battle(report.clone()));
        match report {
            battle::BattleEvent::FoeHurt { foe, skill, .. } => {
                self.monster_of(foe).into_iter().for_each(|(_, monster)| self.probe(&monster, skill));
            }
            battle::BattleEvent::Fell(FighterId::Foe(foe)) => {
                self.monster_of(foe).into_iter().for_each(|it| self.slay(it.0))
            }
            battle::BattleEvent::Escaped(foe) => self.release(foe, 0),
            battle::BattleEvent::Called(_) | battle::BattleEvent::Ended(_) => {
                self.moment.fight.iter_mut().for_each(|it| it.waits_since_ms = self.moment.now_ms);
            }
            _ => {}
        }
        if let battle::BattleEvent::Ended(outcome) = report {
            self.settle(outcome);
        }
    }

    fn slay(&mut self, number: usize) {
        self.moment.world.withdraw(number, None);
        let roamer = self.world().roamers()[number].clone();
        if let Part::Pack(place) = roamer.part {
            self.progress
                .milestones
                .insert(Milestone::Slain(self.zone().plan.encounters[roamer.encounter].id.clone(), place));
            if place == 0 {
                self.fell_leader(roamer.encounter, &roamer.monster);
            }
        }
    }

    fn release(&mut self, foe: FoeId, dazed_ms: i64) {
        let Some(fight) = &self.moment.fight else { return };
        let (arena, actor, number) =
            (fight.battle.arena(), fight.battle.actor(FighterId::Foe(foe)), fight.roamers[foe.0]);
        if self.moment.world.roamers()[number].mood == Mood::Fighting(foe) {
            let at = self.on_floor(arena.placement(actor));
            self.moment.world.release(number, at, arena.actor(actor).health(), dazed_ms);
        }
    }

    /// Walls stop no blow in a battle, so one who had no room to strike from may have been put in one.
    fn on_floor(&self, at: Placement) -> Placement {
        let grid = &self.zone().layout.grid;
        let floor = grid.nearest_floor(at.ground(), 0.0, |it| !grid.is_wall(Grid::tile_at(it)));
        floor.filter(|_| grid.is_wall(Grid::tile_at(at.ground()))).map_or(at, |it| Placement::on_ground(it, at.yaw))
    }

    /// The heroes take their wounds and their spoils out of the battle.
    fn settle(&mut self, outcome: Outcome) {
        let Some(fight) = &self.moment.fight else { return };
        for (it, member) in self.progress.party.iter_mut().zip(fight.battle.heroes()) {
            let (hero, most) = (&member.hero, member.hero.attributes[Attribute::Hp]);
            let gets_up = outcome != Outcome::Lost && !hero.is_alive();
            it.hurt = most - if gets_up { GETS_UP_WITH.ceiling_of(most) } else { hero.health };
            let breather = if outcome == Outcome::Won { BREATHER_MP } else { 0 };
            it.drained = (hero.attributes[Attribute::Mp] - hero.mana).saturating_sub(breather);
        }
        let (spoils, discovered) = (fight.battle.spoils().clone(), fight.xp);
        self.find(spoils.items);
        self.earn(spoils.xp + discovered);
    }

    pub(super) fn tend_fight(&mut self) {
        let Some(fight) = &self.moment.fight else { return };
        let (waited_ms, outcome) = (self.now_ms() - fight.waits_since_ms, fight.battle.outcome());
        self.moment.is_world_held = fight.battle.choosing().is_some() && waited_ms + TICK_MS > MENU_MS;
        match outcome {
            Some(Outcome::Won | Outcome::Lost) if waited_ms < AFTERMATH_MS => {}
            Some(Outcome::Lost) => {
                self.progress.defeats = self.progress.defeats.saturating_add(1);
                self.moment.standing = Standing::Defeated;
            }
            // A single fight has no shrine to run to.
            Some(Outcome::Fled) if self.is_skirmish() => self.moment.standing = Standing::Defeated,
            Some(outcome) => self.disengage(outcome),
            None => {}
        }
    }

    fn disengage(&mut self, outcome: Outcome) {
        (0..self.battle().map_or(0, |it| it.foes().len())).for_each(|it| self.release(FoeId(it), DAZED_MS));
        let Some(Fight { battle, .. }) = self.moment.fight.take() else { return };
        let safe_ms = SAFE_MS + if outcome == Outcome::Fled { DAZED_MS } else { 0 };
        for number in 0..self.progress.party.len() {
            let at = self.on_floor(battle.arena().placement(battle.actor(FighterId::Hero(HeroId(number)))));
            self.moment.world.put_hero(number, at, safe_ms);
        }
        if outcome == Outcome::Fled {
            self.retreat();
        }
        self.report(DescentEvent::Disengaged);
        let is_over = match self.moment.skirmish {
            Some(encounter) => {
                let is_left = |it: &&Roamer| it.encounter == encounter && it.is_abroad();
                let mut left = self.world().roamers().iter().filter(is_left);
                outcome == Outcome::Won && left.all(|it| matches!(it.part, Part::Add(_)) || self.world().is_fleeing(it))
            }
            None => {
                let is_last = self.zone().layout.stair.is_none() && self.zone().plan.keeper.is_some();
                is_last && !self.is_sealed() && self.progress.milestones.insert(Milestone::Won)
            }
        };
        if is_over {
            self.moment.standing = Standing::Victorious;
        }
    }
}
