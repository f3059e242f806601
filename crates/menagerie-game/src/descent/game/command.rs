//! What a player can do.

use glam::Vec2;
use monster_definition::Id;

use super::{Game, Standing};
use crate::Skill;
use crate::descent::battle::{self, Battle, FoeId, HeroId, Order};
use crate::descent::{Attribute, Remedy, Slot};
use crate::timing::Aids;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Keeps the leader walking in a direction; zero stops it.
    Steer(Vec2),
    WalkTo(Vec2),
    /// The one button of a ring or a sweep, at the game's time when the input happened.
    Press(i64),
    Skill(Skill, FoeId),
    Guard,
    Flee,
    /// A remedy from the bag, on a hero. In battle it takes a go.
    Use(Id, usize),
    Spend(usize, Attribute),
    Equip(usize, Id),
    Aid(Aids),
    /// After a defeat, from the last shrine. After the ending, back into the crypt. After a single fight, the same
    /// fight again.
    GoOn,
    /// What a hero wears in a slot goes into the bag.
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
    /// A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let (is_playing, is_fighting) = (self.standing() == Standing::Playing, self.battle().is_some());
        let (grid, content) = (&self.campaign.zones[self.moment.zone].layout.grid, &self.campaign.content);
        match command {
            Command::Aid(aids) if aids.is_possible() => {
                self.moment.aids = aids;
                self.moment.fight.iter_mut().for_each(|it| it.battle.aid(aids));
            }
            Command::GoOn if !is_playing => self.go_on(),
            _ if !is_playing => return Err(Refusal::NotNow),
            Command::Press(at_ms) => self.press(at_ms.max(0)),
            Command::Skill(skill, foe) => self.battle_mut()?.order(Order::Skill(skill, foe))?,
            Command::Guard => self.battle_mut()?.order(Order::Guard)?,
            Command::Flee => self.battle_mut()?.order(Order::Flee)?,
            Command::Use(item, hero) => self.use_item(&item, hero)?,
            _ if is_fighting => return Err(Refusal::NotNow),
            Command::Steer(toward) if toward.is_finite() => self.moment.world.steer(toward),
            Command::WalkTo(point) if point.is_finite() => self.moment.world.walk_to(point, grid),
            Command::Spend(hero, on) => {
                self.progress
                    .party
                    .get_mut(hero)
                    .is_some_and(|it| it.sheet.spend(on))
                    .then_some(())
                    .ok_or(Refusal::NoPoint)?;
            }
            Command::Equip(hero, item) => {
                self.progress.equip(hero, &item, content).then_some(()).ok_or(Refusal::NoItem)?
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
        self.moment.fight.as_mut().map(|it| &mut it.battle).ok_or(Refusal::NotNow)
    }

    /// Whether the bag holds this remedy, and it would do the hero any good.
    pub fn can_use(&self, item: &Id, hero: usize) -> bool {
        self.relief(item, hero).is_some()
    }

    /// As much of a remedy in the bag as the hero has room for. `None` if it would do nothing.
    pub fn relief(&self, item: &Id, hero: usize) -> Option<Remedy> {
        let remedy = self.campaign.content.item(item)?.remedy?;
        if hero >= self.progress.party.len() || !self.progress.bag.contains_key(item) {
            return None;
        }
        let (before, mut after) = (self.hero(hero), self.hero(hero));
        after.restore(remedy.hp, remedy.mp);
        let relief = Remedy { hp: after.health - before.health, mp: after.mana - before.mana, ..remedy };
        (before.is_alive() != remedy.revives && after != before).then_some(relief)
    }

    fn use_item(&mut self, item: &Id, hero: usize) -> Result<(), Refusal> {
        let relief = self.relief(item, hero).ok_or(Refusal::NoItem)?;
        match self.battle_mut() {
            Ok(battle) => battle.order(Order::Use(relief, HeroId(hero)))?,
            Err(_) => {
                // A wound may be deeper than the hero's health, once the gear that bore it is off.
                let (before, member) = (self.hero(hero), &mut self.progress.party[hero]);
                member.hurt = before.attributes[Attribute::Hp] - before.health - relief.hp;
                member.drained = before.attributes[Attribute::Mp] - before.mana - relief.mp;
            }
        }
        self.progress.take(item);
        Ok(())
    }
}
