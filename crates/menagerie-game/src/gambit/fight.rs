//! Plays one fight of Gambit. In each turn the foes show their intents, the hero rolls and scores a hand, and then the
//! foes act from left to right.

use monster_definition::MonsterId;
use monster_runtime::Statuses;
use serde::{Deserialize, Serialize};

use super::perk::standing;
use super::{
    Action, Boon, Effect, Foe, FoeId, GambitEvent, Hand, Hero, Hex, Reckoning, Rules, Situation, Step, Tray, Trigger,
};
use crate::turns::{Initiative, Turns};
use crate::{Dice, Ratio};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// The foes from left to right, the dead among them.
    pub foes: Vec<Foe>,
    pub turns: Turns<FoeId>,
    /// The hero's dice in this turn.
    pub tray: Tray,
    /// The hexes that will be on the dice next turn.
    pub coming: Vec<Effect>,
    /// True until the hero has scored in this turn.
    pub is_rolling: bool,
    /// The damage that the hero's block can still absorb. It lasts until the next turn.
    pub block: u32,
    /// If true, the next hex will come to nothing.
    pub is_warded: bool,
    /// The statuses that the hero is under. Each passes a turn as a hand is scored.
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub statuses: Statuses,
    /// The kind of the last hand that was scored.
    pub last_hand: Option<Hand>,
    /// How many hexes the foes have laid.
    #[serde(default)]
    pub grudges: u32,
}

/// What a hit would do to a foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The damage that the foe's block absorbs.
    pub blocked: u32,
    /// The damage that gets through.
    pub wound: u32,
    pub kills: bool,
    pub stuns: bool,
}

/// The parts of a run that a fight reads or changes.
pub(super) struct FightContext<'a> {
    pub rules: &'a Rules,
    pub hero: &'a mut Hero,
    pub dice: &'a mut Dice,
    pub events: &'a mut Vec<GambitEvent>,
}

impl Fight {
    pub(super) fn new(monsters: &[MonsterId], severity: &Step, context: &mut FightContext<'_>) -> Self {
        let foes = monsters.iter().map(|monster| Foe::hardened(context.rules.row(monster), severity)).collect();
        let mut turns = Turns::default();
        for place in 0..monsters.len() {
            turns.join(FoeId(place), Initiative { roll: 0, speed: 0 });
        }
        let mut fight = Self {
            foes,
            turns,
            tray: Tray::default(),
            coming: Vec::new(),
            is_rolling: true,
            block: 0,
            is_warded: false,
            statuses: Statuses::default(),
            last_hand: None,
            grudges: 0,
        };
        fight.begin_turn(context);
        fight
    }

    pub fn turn(&self) -> u32 {
        self.turns.turn()
    }

    pub fn living(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.foes.iter().enumerate().filter(|(_, foe)| foe.is_alive()).map(|(place, foe)| (FoeId(place), foe))
    }

    pub fn is_won(&self) -> bool {
        self.living().next().is_none()
    }

    pub fn is_stunned(&self, id: FoeId) -> bool {
        self.foes[id.0].is_alive() && self.foes[id.0].stunned_in == Some(self.turn())
    }

    /// Returns the damage of all the attacks that are still to come in this turn.
    pub fn incoming(&self) -> u32 {
        let actions = self.foes.iter().flat_map(|foe| &foe.intent);
        actions.map(|action| if let Action::Attack(damage) = action { self.as_taken(*damage) } else { 0 }).sum()
    }

    /// Returns an attack's damage under the hero's statuses.
    fn as_taken(&self, damage: u32) -> u32 {
        Ratio::from(self.statuses.takes()).floor_of(damage)
    }

    /// Returns what a hit of this much damage would do to a foe now.
    pub fn forecast(&self, id: FoeId, damage: u32) -> Forecast {
        let foe = &self.foes[id.0];
        let damage = if self.statuses.is_stunned() { 0 } else { Ratio::from(self.statuses.deals()).floor_of(damage) };
        let blocked = damage.min(foe.block);
        let wound = damage - blocked;
        let kills = wound >= foe.health;
        let stuns = !kills && foe.stunned_by(self.turn()).is_some_and(|least| wound >= least);
        Forecast { blocked, wound, kills, stuns }
    }

    /// Has each living foe choose its intent, and rolls the hero's dice.
    fn begin_turn(&mut self, context: &mut FightContext<'_>) {
        self.turns.begin_turn();
        let turn = self.turn();
        let allies = (self.living().count() as u32).saturating_sub(1);
        for (place, foe) in self.foes.iter_mut().enumerate().filter(|(_, foe)| foe.is_alive()) {
            let mind_before = foe.mind;
            let situation = Situation { health: foe.health, turn, allies, element_chance: context.hero.chance };
            foe.plan(context.rules.row(&foe.monster), situation, context.dice);
            if foe.mind != mind_before {
                context.events.push(GambitEvent::Changed(FoeId(place)));
            }
        }
        self.tray = Tray::new(std::mem::take(&mut self.coming), context.hero.chance);
        self.tray.bag = context.hero.bag.clone();
        let kept = standing(&context.rules.hoard.perks(context.hero, &self.tray), Boon::KeepBlock);
        self.block = self.block * kept.min(100) / 100;
        self.fire(Trigger::Turn, context);
        let rerolls = Ratio::from(self.statuses.speed()).floor_of(self.tray.rerolls);
        self.tray.rerolls = if self.statuses.is_bound() { 0 } else { rerolls };
        self.tray.roll(context.dice);
        self.turn_wild_dice(context);
        self.is_rolling = true;
        context.events.push(GambitEvent::Rolled(u32::MAX));
    }

    /// Scores the dice as they lie, on one foe.
    pub(super) fn score(&mut self, id: FoeId, context: &mut FightContext<'_>) {
        let Reckoning { score, parts } = self.reckon(context.hero, context.rules);
        let turn = self.turn();
        let hit = self.forecast(id, score.damage);
        let foe = &mut self.foes[id.0];
        foe.block -= hit.blocked;
        foe.health = foe.health.saturating_sub(hit.wound);
        if hit.stuns {
            foe.stunned_in = Some(turn);
        }
        if hit.kills || hit.stuns {
            foe.intent.clear();
        }
        // A thief that is killed or stunned gives its die back.
        let is_returned = |effect: &Effect| effect.hex == Hex::TakeDie && effect.by == id && (hit.kills || hit.stuns);
        let lasting = self.tray.effects.iter().filter(|effect| effect.turns > 1 && !is_returned(effect));
        self.coming = lasting.map(|&effect| Effect { turns: effect.turns - 1, ..effect }).collect();
        self.is_rolling = false;
        context.events.push(GambitEvent::Scored(id, score, hit));
        pay(score.cost, context);
        self.last_hand = Some(score.hand);
        if context.hero.health == 0 {
            return;
        }
        for part in parts {
            self.grant(part, Some(id), context);
        }
        if hit.kills || hit.stuns {
            self.fire(if hit.kills { Trigger::Kill } else { Trigger::Stun }, context);
        }
        for upkeep in self.statuses.pass_turn() {
            if context.hero.health > 0 && !self.is_won() {
                raise(&mut context.hero.health, upkeep.heal, context.hero.max_health);
                pay(upkeep.damage, context);
            }
        }
    }

    /// Carries out the foes' next action, or begins the next turn if they have none left.
    pub(super) fn go_on(&mut self, context: &mut FightContext<'_>) {
        let Some(id) = self.next_to_act() else {
            self.begin_turn(context);
            return;
        };
        let action = self.foes[id.0].intent.remove(0);
        context.events.push(GambitEvent::Acted(id, action));
        self.carry_out(id, action, context);
    }

    /// Returns the acting foe while it has actions left, and then calls the next that has any. A foe's block ends as it
    /// is called.
    fn next_to_act(&mut self) -> Option<FoeId> {
        if let Some(id) = self.turns.acting()
            && !self.foes[id.0].intent.is_empty()
        {
            return Some(id);
        }
        while let Some(id) = self.turns.call() {
            let foe = &mut self.foes[id.0];
            if !foe.intent.is_empty() {
                foe.block = 0;
                foe.acted += 1;
                return Some(id);
            }
        }
        None
    }

    fn carry_out(&mut self, by: FoeId, action: Action, context: &mut FightContext<'_>) {
        let is_for_all = matches!(action, Action::HealAll(_) | Action::BuffAll(_));
        let helped = self.living().map(|(id, _)| id).filter(|&id| is_for_all || id == by).collect();
        match action {
            Action::Attack(damage) => {
                let damage = self.as_taken(damage);
                let by_block = damage.min(self.block);
                self.block -= by_block;
                let wound = self.statuses.absorb(damage - by_block);
                context.hero.health = context.hero.health.saturating_sub(wound);
                context.events.push(GambitEvent::Hurt { by, wound, blocked: damage - wound });
                let row = context.rules.row(&self.foes[by.0].monster);
                for status in context.rules.roster().inflicted_by(row).filter(|_| wound > 0) {
                    self.statuses.inflict(status);
                }
                self.answer(Trigger::Attacked, Some(by), by_block, context);
            }
            Action::Block(block) => {
                self.foes[by.0].block += block;
                context.events.push(GambitEvent::Guarded(by, block));
            }
            Action::Heal(health) | Action::HealAll(health) => {
                let heal = |foe: &mut Foe| raise(&mut foe.health, health, foe.max_health);
                context.events.extend(self.help(by, helped, heal, GambitEvent::Healed));
            }
            Action::Buff(more) | Action::BuffAll(more) => {
                let strengthen = |foe: &mut Foe| raise(&mut foe.strength, more, super::MOST_DAMAGE);
                context.events.extend(self.help(by, helped, strengthen, GambitEvent::Strengthened));
            }
            Action::Hex(hex, is_odd) => self.suffer(Effect::new(hex, by, is_odd), context),
        }
    }

    fn suffer(&mut self, laid: Effect, context: &mut FightContext<'_>) {
        if self.is_warded {
            self.is_warded = false;
            context.events.push(GambitEvent::Warded(laid));
        } else {
            // Each thief takes a die of its own. No other hex doubles.
            self.coming.retain(|effect| effect.hex != laid.hex || laid.hex == Hex::TakeDie && effect.by != laid.by);
            self.coming.push(laid);
            context.events.push(GambitEvent::Hexed(laid));
        }
        self.grudges = self.grudges.saturating_add(1);
        self.answer(Trigger::Hexed, Some(laid.by), 0, context);
    }

    /// Calls `give` on each helped foe. Returns an event for each that gains anything or, if none does, an event of 0
    /// for the helper.
    fn help(
        &mut self,
        by: FoeId,
        helped: Vec<FoeId>,
        give: impl Fn(&mut Foe) -> u32,
        event: fn(FoeId, u32) -> GambitEvent,
    ) -> Vec<GambitEvent> {
        let mut events = Vec::new();
        for id in helped {
            let gained = give(&mut self.foes[id.0]);
            if gained > 0 {
                events.push(event(id, gained));
            }
        }
        if events.is_empty() {
            events.push(event(by, 0));
        }
        events
    }
}

/// Adds to a value, but not past `most`. Returns what it gained.
fn raise(value: &mut u32, by: u32, most: u32) -> u32 {
    let gained = by.min(most.saturating_sub(*value));
    *value += gained;
    gained
}

/// Takes the health that the hero's own dice cost. Block does not stop it.
pub(super) fn pay(health: u32, context: &mut FightContext<'_>) {
    if health > 0 {
        context.hero.health = context.hero.health.saturating_sub(health);
        context.events.push(GambitEvent::Paid(health));
    }
}
