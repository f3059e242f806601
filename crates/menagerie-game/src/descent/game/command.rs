//! Takes a player's commands in a game of Descent, and carries them out or refuses them.

use glam::Vec2;
use monster_definition::Id;

use super::{Game, Standing};
use crate::Skill;
use crate::descent::battle::{self, Battle, FoeId, HeroId, Order};
use crate::descent::{Attribute, Remedy, Slot};
use crate::timing::Aids;

/// Something that the player does. A `usize` is a hero's place in the party, counted from 0.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Keeps the leader walking in a direction; zero stops it.
    Steer(Vec2),
    /// Sends the leader to a point on the ground.
    WalkTo(Vec2),
    /// Presses the one button that answers a ring or a sweep. It holds the game's time at which the input happened.
    Press(i64),
    Skill(Skill, FoeId),
    Guard,
    Flee,
    /// Uses a remedy from the bag on a hero. In battle it takes a go.
    Use(Id, usize),
    /// Spends one of a hero's points on an attribute.
    Spend(usize, Attribute),
    /// Puts an item from the bag on a hero.
    Equip(usize, Id),
    /// Sets the allowances that are made for the player's presses.
    Aid(Aids),
    /// Goes on after a defeat, from the last shrine; after the ending, in the crypt; or after a single fight, with the
    /// same fight again.
    GoOn,
    /// Puts what a hero wears in a slot into the bag.
    TakeOff(usize, Slot),
    /// One hero puts on what another wears in a slot. What it replaces goes into the bag.
    Give {
        from: usize,
        slot: Slot,
        to: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that cannot be done now")]
    NotNow,
    #[error("the bag holds no such item, or it is of no use to that hero")]
    NoItem,
    #[error("that hero wears nothing there")]
    NotWorn,
    #[error("that hero has no point to spend")]
    NoPoint,
    #[error(transparent)]
    Order(#[from] battle::Refusal),
}

impl Game {
    /// Carries out a command. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let is_playing = self.standing() == Standing::Playing;
        let is_fighting = self.battle().is_some();
        let grid = &self.campaign.zones[self.moment.zone].layout.grid;
        let content = &self.campaign.content;
        match command {
            Command::Aid(aids) if aids.is_possible() => {
                self.moment.aids = aids;
                if let Some(fight) = &mut self.moment.fight {
                    fight.battle.aid(aids);
                }
            }
            Command::GoOn if !is_playing => self.go_on(),
            _ if !is_playing => return Err(Refusal::NotNow),
            Command::Press(at_ms) => self.press(at_ms.max(0)),
            Command::Skill(skill, foe) => self.battle_mut()?.order(Order::Skill(skill, foe))?,
            Command::Guard => self.battle_mut()?.order(Order::Guard)?,
            Command::Flee => self.battle_mut()?.order(Order::Flee)?,
            Command::Use(item, hero) => self.use_item(&item, hero)?,
            // The remaining commands are for between battles.
            _ if is_fighting => return Err(Refusal::NotNow),
            Command::Steer(toward) if toward.is_finite() => self.moment.world.steer(toward),
            Command::WalkTo(point) if point.is_finite() => self.moment.world.walk_to(point, grid),
            Command::Spend(hero, on) => {
                let member = self.progress.party.get_mut(hero).ok_or(Refusal::NoPoint)?;
                if !member.sheet.spend(on) {
                    return Err(Refusal::NoPoint);
                }
            }
            Command::Equip(hero, item) => {
                if !self.progress.equip(hero, &item, content) {
                    return Err(Refusal::NoItem);
                }
            }
            Command::TakeOff(hero, slot) => _ = self.progress.take_off(hero, slot).ok_or(Refusal::NotWorn)?,
            Command::Give { from, slot, to } if to < self.progress.party.len() => {
                let item = self.progress.take_off(from, slot).ok_or(Refusal::NotWorn)?;
                self.progress.equip(to, &item, content);
            }
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    fn battle_mut(&mut self) -> Result<&mut Battle, Refusal> {
        self.moment.fight.as_mut().map(|fight| &mut fight.battle).ok_or(Refusal::NotNow)
    }

    /// Says whether the bag holds this remedy, and it would do the hero any good.
    pub fn can_use(&self, item: &Id, hero: usize) -> bool {
        self.relief(item, hero).is_some()
    }

    /// Returns as much of a remedy in the bag as the hero has room for, or `None` if it would do nothing.
    pub fn relief(&self, item: &Id, hero: usize) -> Option<Remedy> {
        let remedy = self.campaign.content.item(item)?.remedy?;
        if hero >= self.progress.party.len() || !self.progress.bag.contains_key(item) {
            return None;
        }
        let before = self.hero(hero);
        let mut after = before.clone();
        after.restore(remedy.hp, remedy.mp);
        let relief = Remedy { hp: after.health - before.health, mp: after.mana - before.mana, ..remedy };
        let suits_the_hero = before.is_alive() != remedy.revives;
        if suits_the_hero && after != before { Some(relief) } else { None }
    }

    fn use_item(&mut self, item: &Id, hero: usize) -> Result<(), Refusal> {
        let relief = self.relief(item, hero).ok_or(Refusal::NoItem)?;
        match self.battle_mut() {
            Ok(battle) => battle.order(Order::Use(relief, HeroId(hero)))?,
            Err(_) => {
                // The wound is worked out afresh, since it may be deeper than the hero's health after gear that gave
                // HP has come off.
                let before = self.hero(hero);
                let member = &mut self.progress.party[hero];
                member.hurt = before.attributes[Attribute::Hp] - before.health - relief.hp;
                member.drained = before.attributes[Attribute::Mp] - before.mana - relief.mp;
            }
        }
        self.progress.take(item);
        Ok(())
    }
}
