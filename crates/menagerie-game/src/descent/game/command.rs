//! What a player can do.

use glam::Vec2;
use monster_definition::Id;

use super::{Game, Standing};
use crate::descent::battle::{self, Battle, FoeId, HeroId, Order};
use crate::descent::timing::Aids;
use crate::descent::{Attribute, Skill};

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
    /// After a defeat, from the last shrine. After the ending, back into the crypt. After a single fight, again.
    GoOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that cannot be done now")]
    NotNow,
    #[error("the bag holds no such item, or it is of no use to that hero")]
    NoItem,
    #[error("that hero has no point to spend")]
    NoPoint,
    #[error(transparent)]
    Order(#[from] battle::Refusal),
}

impl Game {
    /// A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let (is_playing, is_fighting) = (self.standing() == Standing::Playing, self.battle().is_some());
        let (grid, content) = (&self.campaign.zones[self.present.zone].layout.grid, &self.campaign.content);
        match command {
            Command::Aid(aids) if aids.is_possible() => {
                self.present.aids = aids;
                self.present.fight.iter_mut().for_each(|it| it.battle.aid(aids));
            }
            Command::GoOn if !is_playing => self.go_on(),
            _ if !is_playing => return Err(Refusal::NotNow),
            Command::Press(at_ms) => self.press(at_ms.max(0)),
            Command::Skill(skill, foe) => self.battle_mut()?.order(Order::Skill(skill, foe))?,
            Command::Guard => self.battle_mut()?.order(Order::Guard)?,
            Command::Flee => self.battle_mut()?.order(Order::Flee)?,
            Command::Use(item, hero) => self.use_item(&item, hero)?,
            _ if is_fighting => return Err(Refusal::NotNow),
            Command::Steer(toward) if toward.is_finite() => self.present.world.steer(toward),
            Command::WalkTo(point) if point.is_finite() => self.present.world.walk_to(point, grid),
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
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    fn battle_mut(&mut self) -> Result<&mut Battle, Refusal> {
        self.present.fight.as_mut().map(|it| &mut it.battle).ok_or(Refusal::NotNow)
    }

    /// Whether the bag holds this remedy, and it would do the hero any good.
    pub fn can_use(&self, item: &Id, hero: usize) -> bool {
        let remedy = self.campaign.content.item(item).and_then(|it| it.remedy);
        remedy.filter(|_| hero < self.progress.party.len() && self.progress.bag.contains_key(item)).is_some_and(
            |remedy| {
                let (before, mut after) = (self.hero(hero), self.hero(hero));
                after.restore(remedy.hp, remedy.mp);
                before.is_alive() != remedy.revives && after != before
            },
        )
    }

    fn use_item(&mut self, item: &Id, hero: usize) -> Result<(), Refusal> {
        let remedy = self.campaign.content.item(item).and_then(|it| it.remedy).filter(|_| self.can_use(item, hero));
        let remedy = remedy.ok_or(Refusal::NoItem)?;
        match self.battle_mut() {
            Ok(battle) => battle.order(Order::Use(remedy, HeroId(hero)))?,
            Err(_) => {
                let it = &mut self.progress.party[hero];
                (it.hurt, it.drained) = (it.hurt.saturating_sub(remedy.hp), it.drained.saturating_sub(remedy.mp));
            }
        }
        self.progress.take(item);
        Ok(())
    }
}
