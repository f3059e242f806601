//! What a player can do. Each takes one turn, and there is no waiting.

use glam::IVec2;

use super::{Run, Source, Who};
use crate::delve::{Class, Effect, FoeId, Slot, THROW_RANGE, steps_between};

/// An item is given by its place in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// One of [`WAYS`](crate::delve::WAYS). Into a foe, it is a swing.
    Step(IVec2),
    /// With the launcher or the wand in hand.
    Shoot(FoeId),
    Throw(usize, FoeId),
    Equip(usize),
    Remove(usize),
    /// A scroll of remove curse needs the slot of what it is to destroy.
    Read(usize, Option<Slot>),
    Drop(usize),
    /// What lies underfoot.
    Take,
    Descend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The run is over.")]
    Over,
    #[error("The way is blocked.")]
    Blocked,
    #[error("No such foe is in sight.")]
    NoTarget,
    #[error("It is out of range.")]
    OutOfRange,
    #[error("You need a launcher in hand and its ammunition, or a charged wand.")]
    NoShot,
    #[error("You have nothing that can be used so.")]
    NoItem,
    #[error("Something cursed is in its place.")]
    Cursed,
    #[error("You wear nothing for it to work on.")]
    NoUse,
    #[error("Your pack is full.")]
    PackFull,
    #[error("There is no stair here.")]
    NoStair,
    #[error("The trap holds you.")]
    Pinned,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Run {
    /// Whether [`command`](Self::command) would carry it out.
    pub fn allows(&self, command: Command) -> Result<(), Refusal> {
        let (hero, rules) = (self.hero(), &*self.rules);
        let item = |place: usize| hero.pack.get(place).map(|it| (it, rules.ware(&it.id))).ok_or(Refusal::NoItem);
        let is_loose = |place| item(place).and_then(|(it, _)| require(!(it.is_worn && it.is_cursed), Refusal::Cursed));
        let reaches = |id: FoeId, range: i32| {
            let (_, foe) = self.foes_in_sight().find(|it| it.0 == id).ok_or(Refusal::NoTarget)?;
            require(steps_between(hero.at, foe.at) <= range, Refusal::OutOfRange)
        };
        require(self.ending().is_none(), Refusal::Over)?;
        match command {
            Command::Step(way) => {
                let is_step = crate::delve::WAYS.contains(&way);
                require(is_step && self.layout.grid.adjoins(hero.at, hero.at + way), Refusal::Blocked)
            }
            Command::Shoot(foe) => reaches(foe, hero.shot(rules).ok_or(Refusal::NoShot)?.range),
            Command::Throw(place, foe) => is_loose(place).and(reaches(foe, THROW_RANGE)),
            Command::Equip(place) => {
                let (item, ware) = item(place)?;
                let slot = ware.class.slot().filter(|_| !item.is_worn).ok_or(Refusal::NoItem)?;
                hero.place_of(slot, rules).map_or(Ok(()), is_loose)
            }
            Command::Remove(place) => require(item(place)?.0.is_worn, Refusal::NoItem).and(is_loose(place)),
            Command::Drop(place) => is_loose(place),
            Command::Read(place, slot) => {
                let (_, ware) = item(place)?;
                let effect = ware.effect.filter(|_| ware.class == Class::Scroll).ok_or(Refusal::NoItem)?;
                let worn = effect.enchants().or(slot).and_then(|it| hero.worn(it, rules));
                let has_use = match effect {
                    Effect::RemoveCurse => worn.is_some_and(|it| it.0.is_cursed),
                    _ => effect.enchants().is_none() || worn.is_some_and(|it| it.0.is_cursed || it.1.has_bonus()),
                };
                require(has_use, Refusal::NoUse)
            }
            Command::Take => {
                let lying = &self.floor().lying[self.underfoot().ok_or(Refusal::NoItem)?];
                require(hero.has_room_for(&lying.item, rules), Refusal::PackFull)
            }
            Command::Descend => {
                require(self.stair() == Some(hero.at), Refusal::NoStair).and(require(hero.pinned == 0, Refusal::Pinned))
            }
        }
    }

    /// The hero's turn, and then every foe's. A refused command changes nothing, and costs no turn.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.allows(command)?;
        self.events.clear();
        let (was_pinned, state) = (self.state.hero.pinned > 0, &mut self.state);
        (state.turn, state.still) = (state.turn.saturating_add(1), state.still.saturating_add(1));
        match command {
            Command::Step(way) => match self.floor().foe_at(self.hero().at + way) {
                Some(foe) => _ = self.strike(self.hero().swing(&self.rules), Source::Swing(Who::Hero), Who::Foe(foe)),
                None => self.step(Who::Hero, self.hero().at + way),
            },
            Command::Shoot(foe) => self.shoot(foe),
            Command::Throw(place, foe) => self.throw(place, foe),
            Command::Equip(place) => self.equip(place),
            Command::Remove(place) => self.remove(place),
            Command::Read(place, slot) => self.read(place, slot),
            Command::Drop(place) => self.drop(place),
            Command::Take => self.underfoot().into_iter().for_each(|it| self.take(it)),
            Command::Descend => {
                self.descend();
                return Ok(());
            }
        }
        self.loosen(Who::Hero, was_pinned);
        self.foes_turn();
        Ok(())
    }
}
