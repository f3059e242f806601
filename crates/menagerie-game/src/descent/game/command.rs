//! Takes a player's commands in a game of Descent, and carries them out or refuses them.

use glam::Vec2;
use monster_definition::Id;

use super::{Game, Marked, Presence, Standing};
use crate::descent::battle::{self, Aim, FoeId, Gesture, HeroId, Order};
use crate::descent::{Attribute, Difficulty, Milestone, Remedy, Skill, Slot};
use crate::timing::Aids;

/// Something that the player does. A `usize` is a hero's place in the party, counted from 0.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Keeps the leader walking in a direction; zero stops it.
    Steer(Vec2),
    /// Sends the leader to a point on the ground.
    WalkTo(Vec2),
    /// Presses the button that parries a blow and times a skill. It holds the game's time at which the input happened.
    Press(i64),
    /// Lets go of that button, which ends a hold.
    Release(i64),
    /// Presses the button that jumps a ground wave.
    Jump(i64),
    Skill(Skill, FoeId),
    /// Aims a skill at the foe's `breakable` part of this index.
    AtPart(Skill, FoeId, usize),
    Guard,
    Flee,
    /// Uses a remedy from the bag on a hero. In battle it takes a go.
    Use(Id, usize),
    /// Spends one of a hero's points on an attribute.
    Spend(usize, Attribute),
    /// Has a hero take one skill of a pair, in place of the other.
    Choose(usize, Skill),
    Difficulty(Difficulty),
    /// Begins the boss rush, or begins it again.
    Rush,
    /// Gives up the boss rush.
    LeaveRush,
    /// Puts an item from the bag on a hero.
    Equip(usize, Id),
    /// Sets the allowances that are made for the player's presses.
    Aid(Aids),
    /// Goes on after a defeat, from the last shrine; after the ending or a boss rush, in the crypt; or after a single fight, with the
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
    /// With `true`, gives each hero a player of its own. With `false`, one player has them all again.
    Share(bool),
    /// Says whether a hero's own player is there, and how late that player's presses come.
    Seat(usize, Presence),
    /// A command of one hero's own player. It can concern no other hero, and it walks and presses for that one.
    As(usize, Box<Command>),
    /// Points something out to the other players. It is only for [`As`](Self::As).
    Mark(Marked),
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
    #[error("that skill is no choice of that hero's")]
    NoChoice,
    #[error("that is not this player's to command")]
    NotYours,
    #[error(transparent)]
    Order(#[from] battle::Refusal),
}

impl Command {
    /// Returns the command for a skill, at a foe's body or at its part.
    pub fn aimed(skill: Skill, aim: Aim) -> Self {
        match aim.part {
            Some(part) => Self::AtPart(skill, aim.foe, part),
            None => Self::Skill(skill, aim.foe),
        }
    }
}

impl Game {
    /// Carries out a command. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let is_playing = self.standing() == Standing::Playing;
        let is_fighting = self.battle().is_some();
        let grid = &self.campaign.zones[self.moment.zone].layout.grid;
        let content = &self.campaign.content;
        match command {
            Command::Share(is_shared) => self.share(is_shared),
            Command::Seat(hero, presence) => self.set_presence(hero, presence)?,
            Command::As(hero, command) => self.command_as(hero, *command)?,
            Command::Aid(aids) if aids.is_possible() => {
                self.moment.aids = aids;
                if let Some(fight) = &mut self.moment.fight {
                    fight.battle.aid(aids);
                }
            }
            Command::GoOn if !is_playing => self.go_on(),
            Command::Rush if self.can_rush() && !(is_playing && is_fighting) => self.begin_rush(),
            Command::Difficulty(difficulty) => {
                self.progress.difficulty = difficulty;
                if let Some(fight) = &mut self.moment.fight {
                    fight.battle.set_severity(content.severity(difficulty));
                }
            }
            _ if !is_playing => return Err(Refusal::NotNow),
            Command::Press(at_ms) => self.press(Gesture::Press, at_ms),
            Command::Release(at_ms) => self.press(Gesture::Release, at_ms),
            Command::Jump(at_ms) => self.press(Gesture::Jump, at_ms),
            Command::Skill(skill, foe) => self.order(Order::Skill(skill, foe))?,
            Command::AtPart(skill, foe, part) => self.order(Order::AtPart(skill, foe, part))?,
            Command::Guard => self.order(Order::Guard)?,
            Command::Flee => self.order(Order::Flee)?,
            Command::Use(item, hero) => self.use_item(&item, hero)?,
            // The remaining commands are for between battles.
            _ if is_fighting => return Err(Refusal::NotNow),
            Command::Steer(toward) if toward.is_finite() => self.moment.world.steer(0, toward),
            Command::WalkTo(point) if point.is_finite() => self.moment.world.walk_to(0, point, grid),
            Command::Spend(hero, on) => {
                let member = self.progress.party.get_mut(hero).ok_or(Refusal::NoPoint)?;
                if !member.sheet.spend(on) {
                    return Err(Refusal::NoPoint);
                }
            }
            Command::Choose(hero, skill) => {
                let member = self.progress.party.get_mut(hero).ok_or(Refusal::NoChoice)?;
                if !member.sheet.choose(skill, content) {
                    return Err(Refusal::NoChoice);
                }
            }
            Command::LeaveRush if self.rush_ms().is_some() => self.leave_rush(),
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

    /// Gives the battle an order, which ends the lesson of any tip that was shown with it.
    pub(super) fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let told = self.told();
        let hero = self.battle().and_then(|battle| battle.choosing());
        self.moment.fight.as_mut().ok_or(Refusal::NotNow)?.battle.order(order)?;
        self.note_order(hero);
        self.progress.milestones.extend(told.map(Milestone::Learnt));
        Ok(())
    }

    /// Says whether the bag holds this remedy, and it would do the hero any good.
    pub fn can_use(&self, item: &Id, hero: usize) -> bool {
        self.relief(item, hero).is_some()
    }

    /// Returns as much of a remedy in the bag as the hero has room for, or `None` if it would do nothing.
    pub fn relief(&self, item: &Id, hero: usize) -> Option<Remedy> {
        let remedy = self.campaign.content.item(item)?.remedy?;
        let is_elsewhere =
            self.battle().and_then(|battle| battle.heroes().get(hero)).is_some_and(|member| member.is_absent);
        if hero >= self.progress.party.len() || is_elsewhere || !self.progress.bag.contains_key(item) {
            return None;
        }
        let before = self.hero(hero);
        let mut after = before.clone();
        after.restore(remedy.hp, remedy.mp);
        let doses = self
            .battle()
            .filter(|battle| battle.outcome().is_none())
            .map(|battle| battle.heroes()[hero].statuses.doses());
        let cures = remedy.cures && doses.is_some_and(|doses| doses.iter().any(|dose| dose.status.is_harmful()));
        let relief = Remedy { hp: after.health - before.health, mp: after.mana - before.mana, cures, ..remedy };
        let suits_the_hero = before.is_alive() != remedy.revives;
        if suits_the_hero && (after != before || cures) { Some(relief) } else { None }
    }

    fn use_item(&mut self, item: &Id, hero: usize) -> Result<(), Refusal> {
        let relief = self.relief(item, hero).ok_or(Refusal::NoItem)?;
        match self.battle() {
            Some(_) => self.order(Order::Use(relief, HeroId(hero)))?,
            None => {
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
