//! Joins a battle to the world around it: it starts one when a roaming monster reaches the party, lets others join, and
//! carries the wounds and the spoils back out.

use std::collections::BTreeMap;

use monster_runtime::Placement;
use serde::{Deserialize, Serialize};

use super::{DescentEvent, Game, Standing};
use crate::descent::battle::{Battle, BattleEvent, FighterId, FoeId, Formation, HeroId, MOST_FOES, Outcome};
use crate::descent::world::{Mood, Part, Roamer, TICK_MS};
use crate::descent::{Attribute, Campaign, Milestone, Progress};
use crate::{Grid, Ratio};

/// While a hero awaits an order, the world runs on for at most this long.
const MENU_MS: i64 = 4000;
/// Those of a pack who are within this many metres of the one who was met are in the battle from its first turn.
const TOGETHER: f32 = 5.0;
/// The battle stays for this long after it is won or lost.
const AFTERMATH_MS: i64 = 1800;
/// After a battle, no monster can start another for this long.
const SAFE_MS: i64 = 1500;
/// The foes that the party has fled from stand still for this long.
const DAZED_MS: i64 = 2500;
/// After a battle that was not lost, the fallen get up with this share of their health.
const GETS_UP_WITH: Ratio = Ratio::new(1, 4);
/// After a win, each hero gets this much mana back.
const BREATHER_MP: u32 = 10;

/// A battle, and what ties it to the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fight {
    pub battle: Battle,
    /// The game's time at which the battle's own clock was 0.
    pub began_ms: i64,
    /// The index in the world's roamers of each of the battle's foes, but for those that were summoned.
    roamers: BTreeMap<usize, usize>,
    /// The game's time at which a fighter was last called, or the battle ended.
    pub waits_since_ms: i64,
    /// The XP from discoveries during the battle. It is paid at the end, since a new level would change the heroes.
    pub xp: u32,
}

impl Fight {
    /// Gives a deserialised fight its definitions back. Returns `None` if one of them cannot be found.
    pub fn with_kinds(self, campaign: &Campaign, progress: &Progress, world: &super::World) -> Option<Self> {
        let mut kinds = Vec::new();
        for member in &progress.party {
            kinds.push(campaign.find(&member.sheet.calling)?.clone());
        }
        for &roamer in self.roamers.values() {
            kinds.push(campaign.find(&world.roamers().get(roamer)?.monster)?.clone());
        }
        Some(Self { battle: self.battle.with_kinds(kinds)?, ..self })
    }
}

impl Game {
    /// Returns the game's time at which the battle's own clock was 0, or 0 if there is no battle.
    pub fn battle_began_ms(&self) -> i64 {
        self.moment.fight.as_ref().map_or(0, |fight| fight.began_ms)
    }

    /// Runs any battle to its next event, or to the game's time `until_ms` if there is none before. Returns the game's
    /// time that it reached, and the event.
    pub(super) fn run_battle(&mut self, until_ms: i64) -> (i64, Option<BattleEvent>) {
        let Some(fight) = &mut self.moment.fight else { return (until_ms, None) };
        let grid = &self.campaign.zones[self.moment.zone].layout.grid;
        let event = fight.battle.next_event(until_ms - fight.began_ms, grid);
        (fight.began_ms + fight.battle.now_ms(), event.map(|timed| timed.report))
    }

    /// Starts a battle with the roamer of this index, which has reached the party, or adds it to the one under way.
    pub(super) fn engage(&mut self, roamer: usize) {
        if self.moment.fight.is_some() {
            self.admit(roamer);
            return;
        }
        let campaign = self.campaign.clone();
        let grid = &campaign.zones[self.moment.zone].layout.grid;
        let Roamer { actor, encounter, .. } = self.world().roamers()[roamer];
        let met = self.world().place_of(actor);
        let touched = self.world().quarry_from(met, grid);
        let formation = Formation::between(self.world().place_of_hero(touched), met, grid);
        let foes = self.with_nearby_pack(roamer);
        let mut battle = Battle::new(formation, self.moment.dice.fork());
        battle.aid(self.aids());
        battle.set_severity(campaign.content.severity(self.progress.difficulty));
        for number in 0..self.progress.party.len() {
            let figure = campaign.kind(&self.progress.party[number].sheet.calling);
            let from = self.world().arena().placement(self.world().heroes()[number]);
            if number != touched && !self.starts_in_battle(number, formation.middle) {
                battle.expect(figure, self.hero(number), grid);
                continue;
            }
            battle.enlist(figure, self.hero(number), Some(from), grid);
            self.moment.world.put_hero(number, Placement::on_ground(formation.middle, 0.0), 0);
        }
        let now_ms = self.now_ms();
        self.moment.fight =
            Some(Fight { battle, began_ms: now_ms, roamers: BTreeMap::new(), waits_since_ms: now_ms, xp: 0 });
        self.seat_players();
        self.report(DescentEvent::Engaged(encounter));
        for foe in foes {
            self.admit(foe);
        }
    }

    /// Returns a roamer's index, followed by those of the others of its pack that are near it and in its sight.
    fn with_nearby_pack(&self, first: usize) -> Vec<usize> {
        let world = self.world();
        let Roamer { actor, encounter, .. } = world.roamers()[first];
        let met = world.place_of(actor);
        let mut together = vec![first];
        for (number, other) in world.roamers().iter().enumerate() {
            let at = world.place_of(other.actor);
            let is_packmate = number != first && other.encounter == encounter && matches!(other.part, Part::Pack(_));
            if is_packmate && at.distance(met) <= TOGETHER && self.zone().layout.grid.can_see(at, met) {
                together.push(number);
            }
        }
        together
    }

    /// Adds the roamer of this index to the battle, if there is room. One that is fleeing can start a battle by being
    /// caught, but joins none.
    fn admit(&mut self, number: usize) {
        let dread = self.dread(self.world().roamers()[number].encounter);
        let Some(fight) = &mut self.moment.fight else { return };
        let world = &mut self.moment.world;
        let roamer = world.roamers()[number].clone();
        let has_room = fight.battle.outcome().is_none() && fight.battle.standing_foes().count() < MOST_FOES;
        let is_willing = roamer.is_abroad() && (fight.roamers.is_empty() || !world.is_fleeing(&roamer));
        if !has_room || !is_willing {
            return;
        }
        let grid = &self.campaign.zones[self.moment.zone].layout.grid;
        let actor = world.arena().actor(roamer.actor);
        let from = world.arena().placement(roamer.actor);
        let foe = fight.battle.join(self.campaign.kind(&roamer.monster), Some(from), grid);
        fight.battle.wound(foe, actor.max_health() - actor.health());
        fight.battle.set_dread(foe, dread);
        fight.roamers.insert(foe.0, number);
        world.withdraw(number, Some(foe));
        self.meet(&roamer.monster);
    }

    /// Passes an event of the battle on to the caller, and applies it to the world and the party's progress.
    pub(super) fn observe(&mut self, event: BattleEvent) {
        self.report(DescentEvent::Battle(event.clone()));
        let Some(fight) = &mut self.moment.fight else { return };
        match event {
            BattleEvent::FoeHurt { foe, affinity, .. } => {
                let monster = fight.battle.definition(FighterId::Foe(foe)).id.clone();
                self.probe_weakness(&monster, affinity);
            }
            BattleEvent::Joined(foe) if !fight.roamers.contains_key(&foe.0) => {
                let monster = fight.battle.definition(FighterId::Foe(foe)).id.clone();
                if self.campaign.find(&monster).is_some() {
                    self.meet(&monster);
                }
            }
            BattleEvent::Fell(FighterId::Foe(foe)) => {
                if let Some(&roamer) = fight.roamers.get(&foe.0) {
                    self.slay(roamer);
                }
            }
            BattleEvent::HeroJoined(_) => self.seat_players(),
            BattleEvent::Escaped(foe) => self.release(foe, 0),
            BattleEvent::Called(_) => fight.waits_since_ms = self.moment.now_ms,
            BattleEvent::Ended(outcome) => {
                fight.waits_since_ms = self.moment.now_ms;
                self.settle(outcome);
            }
            _ => {}
        }
    }

    /// Records the death of the roamer of this index.
    fn slay(&mut self, number: usize) {
        self.moment.world.withdraw(number, None);
        let roamer = self.world().roamers()[number].clone();
        if let Part::Pack(place) = roamer.part {
            let encounter = self.zone().plan.encounters[roamer.encounter].id.clone();
            self.progress.milestones.insert(Milestone::Slain(encounter, place));
            if place == 0 {
                self.fell_leader(roamer.encounter, &roamer.monster);
            }
        }
    }

    /// Puts a foe that has outlived its part in the battle back into the world.
    fn release(&mut self, foe: FoeId, dazed_ms: i64) {
        let Some(fight) = &self.moment.fight else { return };
        let arena = fight.battle.arena();
        let actor = fight.battle.actor(FighterId::Foe(foe));
        let Some(&number) = fight.roamers.get(&foe.0) else { return };
        if self.moment.world.roamers()[number].mood == Mood::Fighting(foe) {
            let at = self.on_floor(arena.placement(actor));
            self.moment.world.release(number, at, arena.actor(actor).health(), dazed_ms);
        }
    }

    /// Moves a placement that is in a wall to the nearest floor. A fighter who had no room to strike from may have been
    /// put in one, since walls stop no blow in a battle.
    fn on_floor(&self, at: Placement) -> Placement {
        let grid = &self.zone().layout.grid;
        let is_floor = |point| !grid.is_wall(Grid::tile_at(point));
        if is_floor(at.ground()) {
            return at;
        }
        grid.nearest_floor(at.ground(), 0.0, is_floor).map_or(at, |floor| Placement::on_ground(floor, at.yaw))
    }

    /// Copies the heroes' wounds out of a battle that has ended, and pays its spoils.
    fn settle(&mut self, outcome: Outcome) {
        let Some(fight) = &self.moment.fight else { return };
        let breather = if outcome == Outcome::Won { BREATHER_MP } else { 0 };
        for (adventurer, member) in self.progress.party.iter_mut().zip(fight.battle.heroes()) {
            let hero = &member.hero;
            let max_health = hero.attributes[Attribute::Hp];
            let gets_up = outcome != Outcome::Lost && !hero.is_alive();
            let health = if gets_up { GETS_UP_WITH.ceiling_of(max_health) } else { hero.health };
            adventurer.hurt = max_health - health;
            adventurer.drained = (hero.attributes[Attribute::Mp] - hero.mana).saturating_sub(breather);
        }
        let xp = fight.battle.spoils().xp + fight.xp;
        self.find(fight.battle.spoils().items.clone());
        self.earn(xp);
    }

    /// Once a tick, holds the world still if a hero has waited long for an order, and clears away a battle that is
    /// over.
    pub(super) fn tend_fight(&mut self) {
        let Some(fight) = &self.moment.fight else { return };
        let waited_ms = self.now_ms() - fight.waits_since_ms;
        let outcome = fight.battle.outcome();
        // A hero who is not in the battle yet needs the world to move.
        let is_everyone_in = fight.battle.heroes().iter().all(|member| !member.is_absent);
        self.moment.is_world_held =
            fight.battle.choosing().is_some() && waited_ms + TICK_MS > MENU_MS && is_everyone_in;
        match outcome {
            Some(Outcome::Won | Outcome::Lost) if waited_ms < AFTERMATH_MS => {}
            Some(Outcome::Lost) => {
                self.progress.defeats = self.progress.defeats.saturating_add(1);
                self.relent();
                self.moment.standing = Standing::Defeated;
            }
            // A single fight has no shrine to run to.
            Some(Outcome::Fled) if self.is_skirmish() => self.moment.standing = Standing::Defeated,
            Some(outcome) => self.disengage(outcome),
            None => {}
        }
    }

    /// Puts the survivors of a battle that was won or fled back into the world.
    fn disengage(&mut self, outcome: Outcome) {
        let foes = self.battle().map_or(0, |battle| battle.foes().len());
        for foe in (0..foes).map(FoeId) {
            self.release(foe, DAZED_MS);
        }
        let Some(Fight { battle, .. }) = self.moment.fight.take() else { return };
        let safe_ms = SAFE_MS + if outcome == Outcome::Fled { DAZED_MS } else { 0 };
        for number in (0..self.progress.party.len()).filter(|&number| !battle.heroes()[number].is_absent) {
            let at = self.on_floor(battle.arena().placement(battle.actor(FighterId::Hero(HeroId(number)))));
            self.moment.world.put_hero(number, at, safe_ms);
        }
        self.seat_players();
        if outcome == Outcome::Fled {
            self.retreat();
        }
        self.report(DescentEvent::Disengaged);
        let is_over = match self.moment.skirmish {
            Some(encounter) => {
                let is_a_threat = |roamer: &Roamer| {
                    let is_of_the_pack = roamer.encounter == encounter && matches!(roamer.part, Part::Pack(_));
                    is_of_the_pack && roamer.is_abroad() && !self.world().is_fleeing(roamer)
                };
                outcome == Outcome::Won && !self.world().roamers().iter().any(is_a_threat)
            }
            None => self.claim_victory() || self.claim_rush(),
        };
        if is_over {
            self.moment.standing = Standing::Victorious;
        }
    }
}
