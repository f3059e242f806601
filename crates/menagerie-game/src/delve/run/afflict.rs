//! Gives Delve's hero the statuses of a foe's row, and plays out what they do.

use monster_definition::Factor;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::FoeId;
use crate::{Ratio, Tone};

impl Run {
    /// Returns a blow's damage once the hero's statuses have had their say in it.
    pub(super) fn through_statuses(&mut self, damage: u32, source: Source, on: Who) -> u32 {
        let statuses = &mut self.state.hero.statuses;
        match (source, on) {
            (_, Who::Hero) => statuses.absorb(Ratio::from(statuses.takes()).floor_of(damage)),
            (Source::Swing(Who::Hero) | Source::Shot(Who::Hero), _) => Ratio::from(statuses.deals()).floor_of(damage),
            _ => damage,
        }
    }

    /// Gives the hero the statuses of a foe whose blow has wounded. A stun does not renew itself.
    pub(super) fn afflict(&mut self, by: FoeId) {
        let rules = self.rules.clone();
        for status in rules.roster().inflicted_by(rules.row(&self.foe(by).monster)) {
            if !(status.stuns && self.hero().statuses.is_stunned()) {
                self.state.hero.statuses.inflict(status);
                self.say(Tone::Bad, &format!("you suffer {}: {}.", status.id, status.effects()));
            }
        }
    }

    /// Ends the hero's turn, and plays the foes'. They go again while the hero is stunned, and on every other turn
    /// while it is slow.
    pub(super) fn end_turn(&mut self) {
        let is_slow = self.hero().statuses.speed() < Factor::ONE && self.turn().is_multiple_of(2);
        self.pass_statuses();
        self.foes_turn();
        if is_slow {
            self.foes_turn();
        }
        while self.ending().is_none() && self.hero().statuses.is_stunned() {
            self.foes_turn();
            self.pass_statuses();
        }
    }

    fn pass_statuses(&mut self) {
        for upkeep in self.state.hero.statuses.pass_turn() {
            let before = self.hero().health;
            if self.ending().is_some() {
                return;
            }
            let healed = before.saturating_add(upkeep.heal).min(self.rules.content.hero.health);
            self.state.hero.health = healed;
            let after = healed.saturating_sub(upkeep.damage);
            if after != before {
                self.events.push(DelveEvent::Changed(Who::Hero, after as i32 - before as i32));
            }
            self.wound(Who::Hero, upkeep.damage, Source::Venom);
        }
    }
}
