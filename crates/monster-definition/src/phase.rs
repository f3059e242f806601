//! Works out a boss's definition as it stands in one of its phases.

use crate::{MonsterDefinition, Unknown};

impl MonsterDefinition {
    /// This monster with a phase's stats, brain and form laid over it. Phase 0 is the monster as written, and phase N
    /// is `phases[N - 1]`.
    pub fn in_phase(&self, number: usize) -> Result<Self, Unknown> {
        let mut monster = self.clone();
        let Some(index) = number.checked_sub(1) else { return Ok(monster) };
        let phase = self.phases.get(index).ok_or_else(|| {
            Unknown::new("boss_phase", &number.to_string(), (0..=self.phases.len()).map(|n| n.to_string()))
        })?;
        monster.stats = self.stats.with(&phase.stats);
        monster.brain = phase.brain.clone().or(monster.brain);
        let body = &mut monster.body;
        let form = &phase.form;
        body.hidden.retain(|group| !form.show.contains(group));
        body.hidden.extend(form.hide.iter().cloned());
        body.stance = form.stance.clone().or(body.stance.take());
        for material in &mut body.materials {
            material.color = form.colors.get(&material.id).copied().unwrap_or(material.color);
        }
        Ok(monster)
    }
}
