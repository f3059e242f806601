//! Takes a player's commands in Gambit, and carries them out or refuses them.

use super::{GambitEvent, Run, Stage, State};
use crate::chronicle::LONGEST_SCRIPT;
use crate::gambit::fight::{FightContext, pay};
use crate::gambit::{Charm, DICE, Fight, FoeId, MOST_DICE, Trigger};

/// Something that the player does. Dice, consumables and offers are named by their places, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Goes to the node in this lane of the next floor.
    Go(usize),
    /// Holds a die, or lets it go.
    Hold(usize),
    Reroll,
    /// Uses a consumable from the belt. Only a flip and a set read `die`, and only a set reads `face`.
    Use {
        charm: usize,
        die: usize,
        face: u8,
    },
    /// Scores the dice as they lie, on this foe.
    Score(FoeId),
    /// After a score, plays the foes' next action, or begins the next turn, or ends a fight that is won.
    Next,
    /// Takes an offer.
    Take(usize),
    /// Puts the face that has just been taken on a side of a die. Sides count from 1.
    Forge {
        die: usize,
        side: u8,
    },
    /// Leaves the remaining offers, and goes back to the map.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That cannot be done now.")]
    NotNow,
    #[error("That die is locked.")]
    Locked,
    #[error("You have no reroll left, or no die to roll.")]
    NoReroll,
    #[error("It would do nothing.")]
    NoUse,
    #[error("You cannot pay for it.")]
    TooDear,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Run {
    /// Says whether [`command`](Self::command) would carry a command out, or why it would not.
    pub fn allows(&self, command: Command) -> Result<(), Refusal> {
        let hero = self.hero();
        let at = |stage| require(self.stage() == stage, Refusal::NotNow);
        let fight = || {
            at(Stage::Fight)?;
            self.fight().ok_or(Refusal::NotNow)
        };
        let rolling = || -> Result<&Fight, Refusal> {
            let fight = fight()?;
            require(fight.is_rolling, Refusal::NotNow)?;
            Ok(fight)
        };
        let die = |place: usize| rolling()?.tray.dice.get(place).copied().ok_or(Refusal::NotNow);
        match command {
            Command::Go(lane) => {
                at(Stage::Map)?;
                require(self.ways().any(|node| node.lane == lane), Refusal::NotNow)
            }
            Command::Hold(place) => require(rolling()?.tray.can_toggle(die(place)?), Refusal::Locked),
            Command::Reroll => require(rolling()?.tray.can_reroll(), Refusal::NoReroll),
            Command::Use { charm, die: place, face } => {
                let fight = rolling()?;
                let has_use = match hero.charms.get(charm).ok_or(Refusal::NotNow)? {
                    Charm::Purify => !fight.is_warded || !fight.tray.effects.is_empty(),
                    Charm::Flip => die(place).is_ok(),
                    Charm::Set => (1..=6).contains(&face) && die(place)?.face != face,
                    Charm::AddDie => fight.tray.dice.len() < MOST_DICE,
                    Charm::Salve => hero.health < hero.max_health,
                    Charm::Reroll | Charm::Shield => true,
                };
                require(has_use, Refusal::NoUse)
            }
            Command::Score(target) => require(rolling()?.living().any(|(id, _)| id == target), Refusal::NotNow),
            Command::Next => require(!fight()?.is_rolling, Refusal::NotNow),
            Command::Take(place) => {
                at(Stage::Offers)?;
                require(self.forging().is_none(), Refusal::NotNow)?;
                let offer = self.offers().get(place).ok_or(Refusal::NotNow)?;
                require(offer.helps(hero), Refusal::NoUse)?;
                require(offer.is_affordable(hero), Refusal::TooDear)
            }
            Command::Forge { die, side } => {
                require(self.forging().is_some() && die < DICE && (1..=6).contains(&side), Refusal::NotNow)
            }
            Command::Leave => at(Stage::Offers),
        }
    }

    /// Returns the health that the hero's own cursed or burning dice would take for a command.
    pub fn cost(&self, command: Command) -> u32 {
        match command {
            _ if self.allows(command).is_err() => 0,
            Command::Reroll => self.fight().map_or(0, |fight| fight.tray.reroll_cost()),
            Command::Score(_) => self.score().map_or(0, |score| score.cost),
            _ => 0,
        }
    }

    /// Says whether a command's [`cost`](Self::cost) would kill the hero.
    pub fn is_fatal(&self, command: Command) -> bool {
        self.cost(command) >= self.hero().health.max(1)
    }

    /// Carries out a command. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.allows(command)?;
        self.events.clear();
        match command {
            Command::Go(lane) => self.enter(lane),
            Command::Next if self.fight().is_some_and(Fight::is_won) => self.win_fight(),
            Command::Take(place) => self.take(place),
            Command::Forge { die, side } => self.forge(die, side),
            Command::Leave => self.leave(),
            _ => self.play(command),
        }
        if let Some(script) = &mut self.state.script {
            command.note_in(script);
        }
        self.state.script.take_if(|script| script.0.len() > LONGEST_SCRIPT);
        if self.is_over() && !self.is_single() {
            self.record_ending();
        }
        Ok(())
    }

    /// Carries out a command within a fight.
    fn play(&mut self, command: Command) {
        let State { hero, dice, fight: Some(fight), .. } = &mut self.state else { return };
        let context = &mut FightContext { rules: &self.rules, hero, dice, events: &mut self.events };
        match command {
            Command::Hold(place) => fight.tray.dice[place].is_held ^= true,
            Command::Reroll => {
                pay(fight.tray.reroll_cost(), context);
                context.events.push(GambitEvent::Rolled(fight.tray.reroll(context.dice)));
                fight.turn_wild_dice(context);
            }
            Command::Use { charm, die, face } => {
                use_charm(context.hero.charms.remove(charm), die, face, fight, context)
            }
            Command::Score(id) => fight.score(id, context),
            _ => fight.go_on(context),
        }
        if let Some(GambitEvent::Scored(_, score, _)) = self.events.first() {
            self.state.hands = self.state.hands.saturating_add(1);
            self.state.best_hit = self.state.best_hit.max(score.damage);
        }
        if self.hero().health == 0 {
            self.state.stage = Stage::Lost;
        }
    }
}

fn use_charm(charm: Charm, die: usize, face: u8, fight: &mut Fight, context: &mut FightContext<'_>) {
    let tray = &mut fight.tray;
    let count_before = tray.dice.len();
    match charm {
        Charm::Purify => {
            tray.lift(|_| true, context.dice);
            tray.dice.truncate(MOST_DICE);
            fight.is_warded = true;
        }
        Charm::Flip => {
            let opposite = 7 - tray.dice[die].face;
            tray.dice[die].turn_to(opposite);
        }
        Charm::Set => tray.dice[die].turn_to(face),
        Charm::AddDie => tray.add_die(context.dice),
        Charm::Reroll => tray.rerolls += 1,
        Charm::Shield => fight.block += Charm::STRENGTH,
        Charm::Salve => context.events.push(GambitEvent::Regained(context.hero.heal(Charm::STRENGTH))),
    }
    // The dice that have changed are the chosen one, or else any that were added.
    let changed = if charm.needs_a_die() { 1 << die } else { u32::MAX << count_before };
    context.events.push(GambitEvent::Used(charm));
    context.events.push(GambitEvent::Rolled(changed));
    fight.fire(Trigger::Use, context);
    fight.turn_wild_dice(context);
}
