//! Works out how dreadful a room is for this party, and lifts some of that after each defeat in it.

use std::collections::BTreeSet;

use super::Game;
use crate::descent::world::Mood;

impl Game {
    /// Returns the dread of the zone's encounter of this index, as things stand.
    pub fn dread(&self, encounter: usize) -> u32 {
        let encounter = &self.zone().plan.encounters[encounter];
        let lifted = self.progress.relented.get(&encounter.id).copied().unwrap_or(0);
        encounter.dread_for(self.progress.party.len()).saturating_sub(lifted)
    }

    /// Says whether the defeat that the party has just met has lifted any dread.
    pub fn has_relented(&self) -> bool {
        self.relenting_steps() > 0
            && self.battle().is_some_and(|battle| battle.standing_foes().any(|foe| battle.foes()[foe.0].dread > 0))
    }

    /// Lifts dread from each encounter whose monsters have just beaten the party.
    pub(super) fn relent(&mut self) {
        if !self.has_relented() {
            return;
        }
        let victors = self.world().roamers().iter().filter(|roamer| matches!(roamer.mood, Mood::Fighting(_)));
        let encounters: BTreeSet<usize> = victors.map(|roamer| roamer.encounter).collect();
        for encounter in encounters {
            let steps = self.relenting_steps().min(self.dread(encounter));
            if steps > 0 {
                let id = self.zone().plan.encounters[encounter].id.clone();
                *self.progress.relented.entry(id).or_default() += steps;
            }
        }
    }

    /// A single fight and the boss rush are the same at every try.
    fn relenting_steps(&self) -> u32 {
        let is_a_trial = self.is_skirmish() || self.rush_ms().is_some();
        if is_a_trial { 0 } else { self.campaign.content.severity(self.progress.difficulty).relents }
    }
}
