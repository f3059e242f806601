//! What a player can do.

use super::{GambitEvent, Run, Stage, State};
use crate::gambit::fight::{Table, pay};
use crate::gambit::{ACTS, Charm, Fight, FoeId, Offer, Room, map};

/// Six dice are the most that a hand is picked from.
const MOST_DICE: usize = 6;
/// What any won fight gives back, as a percentage of full health. A boss gives back all of it.
const BREATHER: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// To this lane of the next floor.
    Go(usize),
    /// Holds a die, or lets it go.
    Hold(usize),
    Reroll,
    /// A consumable, by its place on the belt. Only a flip and a set read `die`, and only a set reads `face`.
    Use {
        charm: usize,
        die: usize,
        face: u8,
    },
    Score(FoeId),
    /// After a score: the foes' next action, or the next turn, or the end of the fight.
    Next,
    Take(usize),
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
    /// Whether [`command`](Self::command) would carry it out.
    pub fn allows(&self, command: Command) -> Result<(), Refusal> {
        let (hero, at) = (self.hero(), |stage| require(self.stage() == stage, Refusal::NotNow));
        let fight = |is_rolling| {
            at(Stage::Fight).and(self.fight().filter(|it| it.is_rolling == is_rolling).ok_or(Refusal::NotNow))
        };
        let die = |place: usize| fight(true)?.tray.dice.get(place).copied().ok_or(Refusal::NotNow);
        match command {
            Command::Go(lane) => at(Stage::Map).and(require(self.ways().any(|it| it.lane == lane), Refusal::NotNow)),
            Command::Hold(place) => require(fight(true)?.tray.can_toggle(die(place)?), Refusal::Locked),
            Command::Reroll => require(fight(true)?.tray.can_reroll(), Refusal::NoReroll),
            Command::Use { charm, die: place, face } => {
                let fight = fight(true)?;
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
            Command::Score(id) => require(fight(true)?.living().any(|it| it.0 == id), Refusal::NotNow),
            Command::Next => fight(false).map(drop),
            Command::Take(place) => {
                let offer = at(Stage::Offers).and(self.offers().get(place).ok_or(Refusal::NotNow))?;
                require(offer.helps(hero), Refusal::NoUse)
                    .and(require(offer.gold <= hero.gold && offer.health < hero.health, Refusal::TooDear))
            }
            Command::Leave => at(Stage::Offers),
        }
    }

    /// The health that the hero's own dice would take for a command.
    pub fn cost(&self, command: Command) -> u32 {
        match command {
            _ if self.allows(command).is_err() => 0,
            Command::Reroll => self.fight().map_or(0, |fight| fight.tray.reroll_cost()),
            Command::Score(_) => self.score().map_or(0, |score| score.cost),
            _ => 0,
        }
    }

    /// Whether that would be all the health that the hero has.
    pub fn is_fatal(&self, command: Command) -> bool {
        self.cost(command) >= self.hero().health.max(1)
    }

    /// A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.allows(command)?;
        self.events.clear();
        match command {
            Command::Go(lane) => self.enter(lane),
            Command::Next if self.fight().is_some_and(Fight::is_won) => self.clear(),
            Command::Take(place) => {
                let offer = self.state.offers.remove(place);
                offer.give(&mut self.state.hero);
                self.events.push(GambitEvent::Took(offer));
                if self.node().is_none_or(|it| it.room != Room::Shop) {
                    self.leave();
                }
            }
            Command::Leave => self.leave(),
            _ => self.play(command),
        }
        Ok(())
    }

    fn play(&mut self, command: Command) {
        let State { hero, dice, fight: Some(fight), .. } = &mut self.state else { return };
        let table = &mut Table { rules: &self.rules, hero, dice, events: &mut self.events };
        match command {
            Command::Hold(place) => fight.tray.dice[place].is_held ^= true,
            Command::Reroll => {
                pay(fight.tray.reroll_cost(), table);
                table.events.push(GambitEvent::Rolled(fight.tray.reroll(table.dice)));
            }
            Command::Use { charm, die, face } => use_charm(table.hero.charms.remove(charm), (die, face), fight, table),
            Command::Score(id) => fight.score(id, table),
            _ => fight.go_on(table),
        }
        if let Some(GambitEvent::Scored(_, score, _)) = self.events.first() {
            (self.state.hands, self.state.best_hit) =
                (self.state.hands.saturating_add(1), self.state.best_hit.max(score.damage));
        }
        if self.hero().health == 0 {
            self.state.stage = Stage::Lost;
        }
    }

    pub(super) fn enter(&mut self, lane: usize) {
        self.state.path.push(lane);
        self.events.push(GambitEvent::Arrived);
        let Some(node) = self.node().cloned() else { return };
        let State { hero, dice, fight, offers, stage, book, .. } = &mut self.state;
        if node.foes.is_empty() {
            (*offers, *stage) = (Offer::at(node.room, hero, dice), Stage::Offers);
        } else {
            node.foes.iter().for_each(|it| _ = book.meet(it));
            *fight =
                Some(Fight::new(&node.foes, &mut Table { rules: &self.rules, hero, dice, events: &mut self.events }));
            *stage = Stage::Fight;
        }
    }

    fn clear(&mut self) {
        let (room, foes) = self.node().map_or((Room::Combat, 1), |it| (it.room, it.foes.len() as u32));
        if self.is_single() || room == Room::Boss && self.act() + 1 == ACTS {
            self.state.stage = Stage::Won;
            return;
        }
        let State { hero, dice, offers, stage, .. } = &mut self.state;
        let gold = dice.roll(6..=12) + 5 * foes + if room == Room::Combat { 0 } else { 20 };
        let health = hero.heal(hero.max_health * if room == Room::Boss { 100 } else { BREATHER } / 100);
        hero.gold += gold;
        (*offers, *stage) = (Offer::rewards(room, hero, dice), Stage::Offers);
        self.events.push(GambitEvent::Cleared { gold, health });
    }

    fn leave(&mut self) {
        let state = &mut self.state;
        (state.fight, state.offers, state.stage) = (None, Vec::new(), Stage::Map);
        if state.path.len() >= state.map.len() {
            state.act = (state.act + 1).min(ACTS - 1);
            (state.map, state.path) = (map::generate(&self.rules, state.seed, state.act), Vec::new());
            self.events.push(GambitEvent::Arrived);
        }
    }
}

fn use_charm(charm: Charm, (die, face): (usize, u8), fight: &mut Fight, table: &mut Table<'_>) {
    let (count, tray) = (fight.tray.dice.len(), &mut fight.tray);
    match charm {
        Charm::Purify => {
            tray.lift(|_| true, table.dice);
            tray.dice.truncate(MOST_DICE);
            fight.is_warded = true;
        }
        Charm::Flip => tray.dice[die].face = 7 - tray.dice[die].face,
        Charm::Set => tray.dice[die].face = face,
        Charm::AddDie => tray.add_die(table.dice),
        Charm::Reroll => tray.rerolls += 1,
        Charm::Shield => fight.block += Charm::STRENGTH,
        Charm::Salve => table.events.push(GambitEvent::Regained(table.hero.heal(Charm::STRENGTH))),
    }
    table.events.extend([
        GambitEvent::Used(charm),
        GambitEvent::Rolled(if charm.needs_a_die() { 1 << die } else { u32::MAX << count }),
    ]);
}
