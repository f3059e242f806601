//! One fight: intents, the hero's hand, and then each foe's actions from left to right.

use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::{Action, Effect, Foe, FoeId, GambitEvent, Hero, Hex, Rules, Tray};
use crate::Dice;
use crate::turns::{Initiative, Turns};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    pub foes: Vec<Foe>,
    pub turns: Turns<FoeId>,
    pub tray: Tray,
    /// What will be on the dice next turn.
    pub coming: Vec<Effect>,
    /// The hero has yet to score.
    pub is_rolling: bool,
    /// The hero's, until the next roll.
    pub block: u32,
    /// The next hex will come to nothing.
    pub is_warded: bool,
}

/// What a hit would do to a foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub blocked: u32,
    pub wound: u32,
    pub kills: bool,
    pub stuns: bool,
}

/// All else that a fight changes.
pub(super) struct Table<'a> {
    pub rules: &'a Rules,
    pub hero: &'a mut Hero,
    pub dice: &'a mut Dice,
    pub events: &'a mut Vec<GambitEvent>,
}

impl Fight {
    pub(super) fn new(monsters: &[MonsterId], table: &mut Table<'_>) -> Self {
        let (foes, mut turns) = (monsters.iter().map(|it| Foe::new(table.rules.row(it))).collect(), Turns::default());
        (0..monsters.len()).for_each(|it| turns.join(FoeId(it), Initiative { roll: 0, speed: 0 }));
        let (tray, coming) = Default::default();
        let mut fight = Self { foes, turns, tray, coming, is_rolling: true, block: 0, is_warded: false };
        fight.begin_turn(table);
        fight
    }

    pub fn turn(&self) -> u32 {
        self.turns.turn()
    }

    pub fn living(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.foes.iter().enumerate().filter(|it| it.1.is_alive()).map(|(place, it)| (FoeId(place), it))
    }

    pub fn is_won(&self) -> bool {
        self.living().next().is_none()
    }

    pub fn is_stunned(&self, id: FoeId) -> bool {
        self.foes[id.0].is_alive() && self.foes[id.0].stunned_in == Some(self.turn())
    }

    /// Of all the attacks that are still to come this turn.
    pub fn incoming(&self) -> u32 {
        let actions = self.foes.iter().flat_map(|it| &it.intent);
        actions.map(|it| if let Action::Attack(damage) = it { *damage } else { 0 }).sum()
    }

    pub fn forecast(&self, id: FoeId, damage: u32) -> Forecast {
        let foe = &self.foes[id.0];
        let (blocked, wound) = (damage.min(foe.block), damage.saturating_sub(foe.block));
        let kills = wound >= foe.health;
        Forecast { blocked, wound, kills, stuns: !kills && foe.stunned_by(self.turn()).is_some_and(|it| wound >= it) }
    }

    fn begin_turn(&mut self, table: &mut Table<'_>) {
        self.turns.begin_turn();
        let facts = [self.turn(), (self.living().count() as u32).saturating_sub(1), table.hero.chance];
        for (place, foe) in self.foes.iter_mut().enumerate().filter(|it| it.1.is_alive()) {
            let before = foe.mind;
            foe.plan(table.rules.row(&foe.monster), facts, table.dice);
            table.events.extend((foe.mind != before).then_some(GambitEvent::Changed(FoeId(place))));
        }
        self.tray = Tray::new(std::mem::take(&mut self.coming), table.hero.chance);
        self.tray.roll(table.dice);
        (self.is_rolling, self.block) = (true, 0);
        table.events.push(GambitEvent::Rolled(u32::MAX));
    }

    pub(super) fn score(&mut self, id: FoeId, table: &mut Table<'_>) {
        let (score, turn) = (table.hero.scoring.score(&self.tray), self.turn());
        let (hit, foe) = (self.forecast(id, score.damage), &mut self.foes[id.0]);
        (foe.block, foe.health) = (foe.block - hit.blocked, foe.health.saturating_sub(hit.wound));
        if hit.stuns {
            foe.stunned_in = Some(turn);
        }
        if hit.kills || hit.stuns {
            foe.intent.clear();
        }
        let is_returned = |it: &Effect| it.hex == Hex::TakeDie && it.by == id && (hit.kills || hit.stuns);
        let lasting = self.tray.effects.iter().filter(|it| it.turns > 1 && !is_returned(it));
        self.coming = lasting.map(|&it| Effect { turns: it.turns - 1, ..it }).collect();
        self.is_rolling = false;
        table.events.push(GambitEvent::Scored(id, score, hit));
        pay(score.cost, table);
    }

    /// One action of one foe; or with none left, the next turn.
    pub(super) fn go_on(&mut self, table: &mut Table<'_>) {
        let mut acting = self.turns.acting().filter(|it| !self.foes[it.0].intent.is_empty());
        while acting.is_none() {
            let Some(id) = self.turns.call() else { return self.begin_turn(table) };
            let foe = &mut self.foes[id.0];
            if !foe.intent.is_empty() {
                (foe.block, foe.acted, acting) = (0, foe.acted + 1, Some(id));
            }
        }
        let Some(id) = acting else { return };
        let action = self.foes[id.0].intent.remove(0);
        table.events.push(GambitEvent::Acted(id, action));
        self.carry_out(id, action, table);
    }

    fn carry_out(&mut self, by: FoeId, action: Action, table: &mut Table<'_>) {
        let is_for_all = matches!(action, Action::HealAll(_) | Action::BuffAll(_));
        let helped = self.living().map(|(id, _)| id).filter(|&id| is_for_all || id == by).collect();
        match action {
            Action::Attack(damage) => {
                let blocked = damage.min(self.block);
                self.block -= blocked;
                table.hero.health = table.hero.health.saturating_sub(damage - blocked);
                table.events.push(GambitEvent::Hurt { by, wound: damage - blocked, blocked });
            }
            Action::Block(block) => {
                self.foes[by.0].block += block;
                table.events.push(GambitEvent::Guarded(by, block));
            }
            Action::Heal(health) | Action::HealAll(health) => {
                let heal = |foe: &mut Foe| raise(&mut foe.health, health, foe.max_health);
                table.events.extend(self.help(by, helped, heal, GambitEvent::Healed));
            }
            Action::Buff(more) | Action::BuffAll(more) => {
                let strengthen = |foe: &mut Foe| raise(&mut foe.strength, more, super::MOST_DAMAGE);
                table.events.extend(self.help(by, helped, strengthen, GambitEvent::Strengthened));
            }
            Action::Hex(hex, is_odd) if self.is_warded => {
                self.is_warded = false;
                table.events.push(GambitEvent::Warded(Effect::new(hex, by, is_odd)));
            }
            Action::Hex(hex, is_odd) => {
                // Each thief takes a die of its own. No other hex doubles.
                self.coming.retain(|effect| effect.hex != hex || hex == Hex::TakeDie && effect.by != by);
                self.coming.push(Effect::new(hex, by, is_odd));
                table.events.push(GambitEvent::Hexed(Effect::new(hex, by, is_odd)));
            }
        }
    }

    /// Gives a event for each foe that gains anything; or, if none does, one of 0 for the helper.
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

/// Adds to a value, up to its most. Gives what it gained.
fn raise(value: &mut u32, by: u32, most: u32) -> u32 {
    let gained = by.min(most.saturating_sub(*value));
    *value += gained;
    gained
}

/// What the hero's own dice cost. Block does not stop it.
pub(super) fn pay(health: u32, table: &mut Table<'_>) {
    if health > 0 {
        table.hero.health = table.hero.health.saturating_sub(health);
        table.events.push(GambitEvent::Paid(health));
    }
}
