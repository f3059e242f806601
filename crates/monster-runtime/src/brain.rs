//! Chooses a monster's next moveset and boss phase, as pure functions of facts that the caller supplies.

use monster_definition::{Brain, Condition, MonsterDefinition, MovesetId, Trigger};

/// What a brain's rules can test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facts<'a> {
    /// The monster's health as a percentage of its maximum, from 0 to 100.
    pub health: f64,
    /// The number of this turn, from 1. In real time, each choice of a moveset is a turn.
    pub turn: u32,
    /// The distance to the target, in metres.
    pub distance: f64,
    /// How many others of the monster's team are alive.
    pub allies: u32,
    /// The game's own facts, each as a name and a value.
    pub others: &'a [(String, f64)],
}

impl Facts<'_> {
    fn get(&self, name: &str) -> Option<f64> {
        match name {
            "health" => Some(self.health),
            "turn" => Some(self.turn.into()),
            "distance" => Some(self.distance),
            "allies" => Some(self.allies.into()),
            _ => self.others.iter().find(|(known, _)| known == name).map(|(_, value)| *value),
        }
    }
}

fn holds(test: &Condition, value: f64) -> bool {
    test.below.is_none_or(|limit| value < limit)
        && test.above.is_none_or(|limit| value > limit)
        && test.equals.is_none_or(|expected| value == expected)
}

/// The next moveset, or none if no rule matches. A rule that tests an absent fact does not match.
/// A monster with no brain plays all of its movesets in order.
pub fn choose_moveset<'a>(monster: &'a MonsterDefinition, facts: &Facts<'_>) -> Option<&'a MovesetId> {
    match &monster.brain {
        Some(brain) => choose_by(brain, facts),
        None => Some(&in_cycle(&monster.movesets, facts)?.id),
    }
}

/// Like [`choose_moveset`], for any brain. The brain's cycle is used when no rule matches.
pub fn choose_by<'a>(brain: &'a Brain, facts: &Facts<'_>) -> Option<&'a MovesetId> {
    match matching_rule(brain, facts) {
        Some(index) => Some(&brain.rules[index].moveset),
        None => in_cycle(&brain.cycle, facts),
    }
}

/// The index of the brain's first rule whose conditions all hold.
pub fn matching_rule(brain: &Brain, facts: &Facts<'_>) -> Option<usize> {
    brain
        .rules
        .iter()
        .position(|rule| rule.when.iter().all(|(name, test)| facts.get(name).is_some_and(|value| holds(test, value))))
}

/// The entry for this turn, going round `cycle` again and again. `None` if the cycle is empty.
fn in_cycle<'a, T>(cycle: &'a [T], facts: &Facts<'_>) -> Option<&'a T> {
    cycle.get((facts.turn.saturating_sub(1) as usize).checked_rem(cycle.len())?)
}

/// What a phase's trigger can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhaseFacts {
    /// The monster's remaining health, in points and not as a percentage.
    pub health: u32,
    /// The health that counts as 100%.
    pub max_health: u32,
    /// The number of this turn, from 1.
    pub turn: u32,
    /// How many of the monster's foes are alive. In an arena, that is every living actor of another team.
    pub players_alive: u32,
}

/// Whether all of the trigger's tests hold. A test of 0 is not set, and a value equal to its limit does not pass.
pub fn trigger_holds(trigger: &Trigger, facts: PhaseFacts) -> bool {
    let hurt_enough = u64::from(facts.health) * 100 < u64::from(trigger.hp_pct_below) * u64::from(facts.max_health);
    (trigger.hp_pct_below == 0 || hurt_enough)
        && (trigger.turn_count_above == 0 || facts.turn > trigger.turn_count_above)
        && (trigger.players_alive_below == 0 || facts.players_alive < trigger.players_alive_below)
}

/// The last boss phase whose trigger holds, counting from 1. If none holds it is 0, the monster as written.
pub fn choose_phase(monster: &MonsterDefinition, facts: PhaseFacts) -> usize {
    monster.phases.iter().rposition(|phase| trigger_holds(&phase.trigger, facts)).map_or(0, |index| index + 1)
}
