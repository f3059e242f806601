//! Rolls and deals a hit in an arena, by the two definitions' own numbers.

use monster_runtime::{ActorId, Arena, Command};
use serde::Serialize;

use super::rules;
use crate::{Dice, Ratio};

/// A contact that is to hurt its target.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hit {
    pub attacker: ActorId,
    /// An index into the attacker's `attacks`.
    pub attack: usize,
    pub target: ActorId,
    /// The index of the target's breakable part that was touched, if any.
    pub part: Option<usize>,
}

impl Hit {
    /// Rolls its damage, with both fighters' statuses counted in.
    pub fn roll(self, arena: &Arena, dice: &mut Dice) -> u32 {
        let own = arena.definition(self.attacker);
        let [dealer, taker] = [self.attacker, self.target].map(|id| arena.actor(id).statuses());
        let share = Ratio::from(dealer.deals()) * taker.takes().into();
        rules::damage(&own.attacks[self.attack], own, arena.definition(self.target), share, dice)
    }

    /// Deals this much damage, and with it the attack's posture damage and statuses.
    pub fn deal(self, damage: u32, arena: &mut Arena) {
        let own = arena.definition(self.attacker);
        let attack = &own.attacks[self.attack];
        let mut commands = vec![Command::Hurt { health: damage, posture: attack.posture_damage }];
        commands.extend(self.part.map(|part| Command::HurtPart { part, health: damage }));
        commands.extend(attack.affinity.clone().map(Command::Disrupt));
        commands.extend(own.statuses_named(&attack.inflicts).cloned().map(Command::Inflict));
        for command in commands {
            // One who has just fallen refuses the rest.
            arena.command(self.target, command).ok();
        }
    }
}
