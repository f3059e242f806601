//! Takes a player's commands in Delve, and carries them out or refuses them. Each takes one turn, and there is no
//! waiting.

use glam::IVec2;

use super::{Run, Source, Who};
use crate::Tone;
use crate::chronicle::LONGEST_SCRIPT;
use crate::delve::{Class, Effect, FoeId, Slot, THROW_RANGE, steps_between};

/// Something that the player does. A `usize` is an item's place in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Steps by one of [`WAYS`](crate::delve::WAYS). A step into a foe is a swing at it, and one into a vault's gate
    /// opens that.
    Step(IVec2),
    /// Shoots with the launcher or the wand in hand.
    Shoot(FoeId),
    Throw(usize, FoeId),
    Equip(usize),
    /// Takes off an item, and keeps it in the pack.
    Remove(usize),
    /// Reads a scroll. A scroll of remove curse needs the slot of what it is to destroy.
    Read(usize, Option<Slot>),
    Drop(usize),
    /// Picks up what lies underfoot.
    Take,
    /// Takes the stair underfoot.
    Descend,
    Drink(usize),
    /// Pours two known potions together.
    Mix(usize, usize),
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
    #[error("The stair is shut while its keeper lives.")]
    Kept,
    #[error("The vault's toll would kill you.")]
    Toll,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Run {
    /// Says whether [`command`](Self::command) would carry a command out, or why it would not.
    pub fn allows(&self, command: Command) -> Result<(), Refusal> {
        let hero = self.hero();
        let rules = &*self.rules;
        let item = |place: usize| hero.pack.get(place).ok_or(Refusal::NoItem);
        let is_loose = |place| {
            let item = item(place)?;
            require(!(item.is_worn && item.is_cursed), Refusal::Cursed)
        };
        let reaches = |target: FoeId, range: i32| {
            let (_, foe) = self.foes_in_sight().find(|&(id, _)| id == target).ok_or(Refusal::NoTarget)?;
            require(steps_between(hero.at, foe.at) <= range, Refusal::OutOfRange)
        };
        require(self.ending().is_none(), Refusal::Over)?;
        match command {
            Command::Step(way) => {
                let is_step = crate::delve::WAYS.contains(&way);
                require(is_step && self.layout.grid.adjoins(hero.at, hero.at + way), Refusal::Blocked)?;
                require(!self.floor().is_gate(hero.at + way) || self.toll() < hero.health, Refusal::Toll)
            }
            Command::Shoot(foe) => reaches(foe, hero.shot(rules).ok_or(Refusal::NoShot)?.range),
            Command::Throw(place, foe) => is_loose(place).and(reaches(foe, THROW_RANGE)),
            Command::Equip(place) => {
                let item = item(place)?;
                let slot = rules.ware(&item.id).class.slot().filter(|_| !item.is_worn).ok_or(Refusal::NoItem)?;
                hero.place_of(slot, rules).map_or(Ok(()), is_loose)
            }
            Command::Remove(place) => require(item(place)?.is_worn, Refusal::NoItem).and(is_loose(place)),
            Command::Drop(place) => is_loose(place),
            Command::Read(place, slot) => {
                let ware = rules.ware(&item(place)?.id);
                require(ware.class == Class::Scroll, Refusal::NoItem)?;
                let worn = ware.enchants().or(slot).and_then(|slot| hero.worn(slot, rules));
                let has_use = if ware.does.contains(&Effect::RemoveCurse) {
                    worn.is_some_and(|(item, _)| item.is_cursed)
                } else {
                    ware.enchants().is_none() || worn.is_some_and(|(item, ware)| item.is_cursed || ware.has_bonus())
                };
                require(has_use, Refusal::NoUse)
            }
            Command::Drink(place) => require(rules.ware(&item(place)?.id).class == Class::Potion, Refusal::NoItem),
            Command::Mix(one, other) => {
                let made = rules.ware(self.mixture(one, other).ok_or(Refusal::NoItem)?).with_bonus(0);
                let empties_a_stack =
                    [one, other].iter().any(|&place| hero.pack[place].count <= 1 + u32::from(one == other));
                require(empties_a_stack || hero.has_room_for(&made, rules), Refusal::PackFull)
            }
            Command::Take => {
                let lying = &self.floor().lying[self.underfoot().ok_or(Refusal::NoItem)?];
                require(hero.has_room_for(&lying.item, rules), Refusal::PackFull)
            }
            Command::Descend => {
                require(self.stair() == Some(hero.at), Refusal::NoStair)?;
                require(self.keeper().is_none(), Refusal::Kept)?;
                require(hero.pinned == 0, Refusal::Pinned)
            }
        }
    }

    /// Plays the hero's turn, and then every foe's. A refused command changes nothing, and costs no turn.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.allows(command)?;
        self.events.clear();
        self.foreseen = self.foes_in_sight().map(|(id, _)| id).collect();
        if let Some(script) = &mut self.state.script {
            command.note_in(script);
        }
        self.state.script.take_if(|script| script.0.len() > LONGEST_SCRIPT);
        let was_pinned = self.state.hero.pinned > 0;
        self.state.turn = self.state.turn.saturating_add(1);
        self.state.still = self.state.still.saturating_add(1);
        match command {
            Command::Step(way) => match self.floor().foe_at(self.hero().at + way) {
                Some(foe) => _ = self.strike(self.hero().swing(&self.rules), Source::Swing(Who::Hero), Who::Foe(foe)),
                None if self.floor().is_gate(self.hero().at + way) => self.open_vault(),
                None if self.hero().statuses.is_bound() => self.say(Tone::Bad, "you are bound, and cannot move."),
                None => self.step(Who::Hero, self.hero().at + way),
            },
            Command::Shoot(foe) => self.shoot(foe),
            Command::Throw(place, foe) => self.throw(place, foe),
            Command::Equip(place) => self.equip(place),
            Command::Remove(place) => self.remove(place),
            Command::Read(place, slot) => self.read(place, slot),
            Command::Drink(place) => self.drink(place),
            Command::Mix(one, other) => self.mix(one, other),
            Command::Drop(place) => self.drop(place),
            Command::Take => {
                if let Some(lying) = self.underfoot() {
                    self.take(lying);
                }
            }
            Command::Descend => {
                self.descend();
                return Ok(());
            }
        }
        self.loosen(Who::Hero, was_pinned);
        self.end_turn();
        Ok(())
    }
}
