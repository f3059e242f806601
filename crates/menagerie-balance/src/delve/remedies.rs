//! Decides which potions a Delve bot drinks, tries and mixes.

use menagerie_game::delve::{Class, Command, Effect, Ware};

use super::bot::{first_allowed, safe_tiles};
use super::outfit::Outfit;

/// It tries an unknown potion only with this much health, and with room to step out of what may come of it.
const HEALTH_TO_TASTE: u32 = 7;
const ROOM_TO_TASTE: usize = 5;
/// Out of a fight, it heals once it is down to this much health.
const HURT: u32 = 7;

impl Outfit<'_> {
    /// Returns a known potion whose ware passes a test.
    pub fn potion(&self, test: impl Fn(&Ware) -> bool) -> Option<usize> {
        self.find(|item, ware| ware.class == Class::Potion && item.is_known && test(ware))
    }

    /// Returns the health that a potion gives back, at once or in time.
    fn healing_of(&self, ware: &Ware) -> u32 {
        let healing = |effect: &Effect| match effect {
            Effect::Heal(health) => *health,
            Effect::Status(id) if !self.run.hero().statuses.has(id) => {
                self.run.rules().content.status(id).map_or(0, |status| status.heal * status.turns)
            }
            _ => 0,
        };
        ware.does.iter().map(healing).sum()
    }

    /// Drinks a potion of which little of the healing would be wasted.
    pub fn heal(&self) -> Option<Command> {
        let missing = self.run.rules().content.hero.health - self.run.hero().health;
        self.potion(|ware| (1..=missing + 1).contains(&self.healing_of(ware))).map(Command::Drink)
    }

    /// Returns something to do with a potion while no foe is hunting.
    pub fn recover(&self) -> Option<Command> {
        let run = self.run;
        let hero = run.hero();
        let mut commands = Vec::new();
        commands.extend(self.mix());
        commands.extend(self.potion(|ware| matches!(ware.does[..], [Effect::Might(_)])).map(Command::Drink));
        if hero.drained > 0 || hero.statuses.damage_to_come() >= hero.health {
            commands.extend(self.potion(|ware| ware.does.contains(&Effect::Cure)).map(Command::Drink));
        }
        if hero.health <= HURT + hero.statuses.damage_to_come() {
            commands.extend(self.heal());
        }
        let is_scratched = hero.health < run.rules().content.hero.health;
        let can_taste = hero.health >= HEALTH_TO_TASTE && is_scratched && hero.statuses.is_empty();
        if can_taste && run.foes_in_sight().next().is_none() && safe_tiles(run).count() >= ROOM_TO_TASTE {
            commands.extend(self.find(|item, ware| ware.class == Class::Potion && !item.is_known).map(Command::Drink));
        }
        first_allowed(run, commands)
    }

    /// Mixes two potions if what they make blasts, or heals more than they do.
    fn mix(&self) -> Option<Command> {
        let pack = &self.run.hero().pack;
        let rules = self.run.rules();
        let potions = || (0..pack.len()).filter(|&index| rules.ware(&pack[index].id).class == Class::Potion);
        let is_gain = |&(one, other): &(usize, usize)| {
            let Some(made) = self.run.mixture(one, other).map(|id| rules.ware(id)) else { return false };
            let spent: u32 = [one, other].iter().map(|&index| self.healing_of(rules.ware(&pack[index].id))).sum();
            self.healing_of(made) > spent || matches!(made.does[..], [Effect::Harm(_)])
        };
        let (one, other) = potions().flat_map(|one| potions().map(move |other| (one, other))).find(is_gain)?;
        Some(Command::Mix(one, other))
    }
}
