//! Plays a hero's perks in a fight of Gambit, and gives what they bring.

use super::fight::FightContext;
use super::perk::{self, Boon, Circumstances, Part, Trigger};
use super::{BELT, Charm, Fight, FoeId, GambitEvent, Hero, Hex, MOST_CHANCE, MOST_DICE, Rank, Reckoning, Rules};

/// Nothing that perks build up passes this.
const MOST_BUILT_UP: u32 = 9_999;

impl Fight {
    pub fn circumstances(&self, hero: &Hero, rules: &Rules) -> Circumstances {
        Circumstances {
            last_hand: self.last_hand,
            block: self.block,
            gold: hero.gold,
            charms: hero.charms.len() as u32,
            grudges: self.grudges,
            turn: self.turn(),
            foes: self.living().count() as u32,
            is_wounded: hero.health * 2 < hero.max_health,
            is_great_foe: self.foes.iter().any(|foe| rules.row(&foe.monster).rank != Rank::Basic),
            ..Circumstances::default()
        }
    }

    /// Returns what the dice would score as they lie, with each perk's part in that.
    pub fn reckon(&self, hero: &Hero, rules: &Rules) -> Reckoning {
        hero.scoring.reckon(&self.tray, &rules.hoard.perks(hero, &self.tray), self.circumstances(hero, rules))
    }

    /// Plays the perks of a trigger that no foe has caused.
    pub(super) fn fire(&mut self, trigger: Trigger, context: &mut FightContext<'_>) {
        self.answer(trigger, None, 0, context);
    }

    /// Plays the perks of a trigger. `foe` has caused it, with an attack of which block has absorbed `blocked`.
    pub(super) fn answer(
        &mut self,
        trigger: Trigger,
        foe: Option<FoeId>,
        blocked: u32,
        context: &mut FightContext<'_>,
    ) {
        let now = Circumstances { blocked, ..self.circumstances(context.hero, context.rules) };
        let perks = context.rules.hoard.perks(context.hero, &self.tray);
        for part in perk::parts(&perks, trigger, &self.tray, now) {
            if context.hero.health > 0 {
                context.events.push(GambitEvent::Played(part));
                self.grant(part, foe, context);
            }
        }
    }

    /// Gives a part's boon. `foe` is the one that has been scored on, or that is to be struck.
    pub(super) fn grant(
        &mut self,
        Part { boon, amount, .. }: Part,
        foe: Option<FoeId>,
        context: &mut FightContext<'_>,
    ) {
        let hero = &mut *context.hero;
        let build_up = |value: &mut u32| *value = (*value + amount).min(MOST_BUILT_UP).max(*value);
        match boon {
            Boon::Splash | Boon::Strike => {
                let is_hit = |id: &FoeId| (Some(*id) == foe) == (boon == Boon::Strike);
                for id in self.living().map(|(id, _)| id).filter(is_hit).collect::<Vec<_>>() {
                    self.strike(id, amount, context);
                }
            }
            Boon::Block => build_up(&mut self.block),
            Boon::Heal => _ = hero.heal(amount),
            Boon::Gold => build_up(&mut hero.gold),
            Boon::Ward => self.is_warded = true,
            Boon::Rerolls => self.tray.rerolls += amount,
            Boon::FewerRerolls => self.tray.rerolls = self.tray.rerolls.saturating_sub(amount),
            Boon::Dice => {
                let count = (self.tray.dice.len() + amount as usize).min(MOST_DICE);
                self.tray.dice.resize(count, Default::default());
            }
            Boon::Chance => self.tray.chance = (self.tray.chance + amount).min(MOST_CHANCE),
            Boon::Growth => build_up(&mut hero.scoring.might),
            Boon::Vigor => {
                build_up(&mut hero.max_health);
                hero.heal(amount);
            }
            Boon::Charm if hero.charms.len() < BELT && context.dice.percent(amount) => {
                hero.charms.extend(context.dice.pick(Charm::ALL.into_iter()));
            }
            // The rest are counted in a hand's damage, or hold always.
            _ => {}
        }
    }

    /// Wounds a foe by a perk. Its block absorbs that, and it is never stunned.
    fn strike(&mut self, id: FoeId, damage: u32, context: &mut FightContext<'_>) {
        let foe = &mut self.foes[id.0];
        let blocked = damage.min(foe.block);
        foe.block -= blocked;
        foe.health = foe.health.saturating_sub(damage - blocked);
        let kills = !foe.is_alive();
        context.events.push(GambitEvent::Struck { foe: id, wound: damage - blocked, kills });
        if kills {
            foe.intent.clear();
            self.coming.retain(|effect| effect.hex != Hex::TakeDie || effect.by != id);
            self.fire(Trigger::Kill, context);
        }
    }

    /// Turns each wild die to the number that deals most, and the highest among equals.
    pub(super) fn turn_wild_dice(&mut self, context: &FightContext<'_>) {
        for place in 0..self.tray.dice.len() {
            let face = self.tray.dice[place].forged.and_then(|id| context.rules.hoard.face(id));
            if face.is_some_and(|face| face.is_wild) {
                let best = (1..=6).max_by_key(|&number| {
                    self.tray.dice[place].face = number;
                    self.reckon(context.hero, context.rules).score.damage
                });
                self.tray.dice[place].face = best.unwrap_or(6);
            }
        }
    }
}
