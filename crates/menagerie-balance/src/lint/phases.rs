//! Checks a monster's boss phases: `shadowed-phase`, `anti-solo` and `early-enrage`.
//!
//! The phase at `index` in the file's `phases` has the form at `index + 1`, since form 0 is the monster as written.

use menagerie_game::descent::LARGEST_PARTY;
use monster_definition::{KeyPath, MonsterDefinition, Role, Trigger};
use monster_runtime::{PhaseFacts, trigger_holds};

use super::Fault;
use crate::{Code, Figures, Form, PhaseSpan};

const FULL_PARTY: u32 = LARGEST_PARTY as u32;

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    for (index, phase) in monster.phases.iter().enumerate() {
        let key = KeyPath::root("phases").index(index).key("trigger");
        let below = phase.trigger.players_alive_below;
        if below > 0 && monster.role != Role::PartyBoss {
            let summary = format!("{} punishes a small party, which only a party boss may do", forms[index + 1].name);
            let arithmetic = format!("players_alive_below is {below}, and its role is {}", monster.role);
            let fault = Fault::new(Code::AntiSolo, &key.key("players_alive_below"), summary, arithmetic);
            faults.push(fault.fixed_by(0).fixed_at(&KeyPath::root("role"), Some(Role::PartyBoss.as_str())));
        }
        faults.extend(shadowed(monster, forms, index, &key));
    }
}

/// A monster must not be enraged for over half of the turns that it lasts.
pub(super) fn early_enrage(monster: &MonsterDefinition, figures: &Figures) -> Option<Fault> {
    let course = if monster.role == Role::PartyBoss { &figures.course_for_three } else { &figures.course };
    let enraged: Vec<&PhaseSpan> = course.iter().filter(|span| figures.forms[span.phase].is_enraged).collect();
    let enraged_turns: u32 = enraged.iter().map(|span| span.turns).sum();
    let all_turns: u32 = course.iter().map(|span| span.turns).sum();
    if enraged_turns <= all_turns / 2 {
        return None;
    }
    let key = KeyPath::root("phases").index(enraged[0].phase - 1).key("enrage");
    let summary = "it is enraged for most of the fight, and so most of its hits escape the band".to_owned();
    let arithmetic = format!("{enraged_turns} of {all_turns} turns");
    Some(
        Fault::new(Code::EarlyEnrage, &key, summary, arithmetic)
            .measuring(enraged_turns, all_turns / 2)
            .fixed_by(false),
    )
}

/// Returns a note for each phase that states a `max_health`, which no phase can change.
pub(super) fn notes_on_unused_health(monster: &MonsterDefinition, forms: &[Form]) -> Vec<String> {
    let mut notes = Vec::new();
    for (phase, form) in monster.phases.iter().zip(&forms[1..]) {
        if phase.stats.max_health.is_some() {
            notes.push(format!("The max_health of {} is not used: health is set as a fight begins.", form.name));
        }
    }
    notes
}

/// Returns the most health, the earliest turn and the largest party at which a trigger holds, unless someone is dead by
/// then. A later phase that holds in this mildest case holds in every harsher one too.
fn mildest_case(trigger: &Trigger, max_health: u32) -> Option<PhaseFacts> {
    let facts = PhaseFacts {
        health: match trigger.hp_pct_below {
            0 => max_health,
            percent => (max_health * percent).div_ceil(100) - 1,
        },
        max_health,
        turn: trigger.turn_count_above.saturating_add(1),
        players_alive: match trigger.players_alive_below {
            0 => FULL_PARTY,
            below => FULL_PARTY.min(below - 1),
        },
    };
    (facts.health > 0 && facts.players_alive > 0).then_some(facts)
}

/// The last phase whose trigger holds is the one that plays, so a later phase can keep this one from ever playing.
fn shadowed(monster: &MonsterDefinition, forms: &[Form], index: usize, trigger_key: &KeyPath) -> Option<Fault> {
    let max_health = monster.stats.max_health.unwrap_or(100);
    let trigger = &monster.phases[index].trigger;
    let name = &forms[index + 1].name;
    let later_phase_that_holds =
        |facts| (index + 1..monster.phases.len()).rfind(|&later| trigger_holds(&monster.phases[later].trigger, facts));
    let mut fault = if let Some(facts) = mildest_case(trigger, max_health) {
        let PhaseFacts { health, turn, players_alive, .. } = facts;
        let later = &forms[later_phase_that_holds(facts)? + 1].name;
        let summary = format!(
            "{name} is never played: {later} is listed after it and holds whenever it does. Move {name} below {later}"
        );
        let arithmetic = format!(
            "the mildest case for {name} is {health} of {max_health} HP, turn {turn} and {players_alive} heroes alive; \
             {later} holds there too"
        );
        Fault::new(Code::ShadowedPhase, trigger_key, summary, arithmetic)
    } else {
        let arithmetic = "its trigger holds only once the monster or the whole party is dead".to_owned();
        Fault::new(Code::ShadowedPhase, trigger_key, format!("{name} can never begin"), arithmetic)
    };

    // Each fix loosens one test of the trigger, just enough for the phase to play.
    let plays = |trigger: Trigger| {
        mildest_case(&trigger, max_health).is_some_and(|facts| later_phase_that_holds(facts).is_none())
    };
    if trigger.hp_pct_below > 0 {
        let percent =
            (trigger.hp_pct_below + 1..=100).find(|&hp_pct_below| plays(Trigger { hp_pct_below, ..*trigger }));
        fault = fault.fixed_at(&trigger_key.key("hp_pct_below"), percent);
    }
    let turns = monster.phases[index + 1..].iter().map(|later| later.trigger.turn_count_above.saturating_sub(1));
    let turn = turns.filter(|&turn_count_above| plays(Trigger { turn_count_above, ..*trigger })).max();
    fault = fault.fixed_at(&trigger_key.key("turn_count_above"), turn);
    if trigger.players_alive_below > 0 {
        let mut counts = trigger.players_alive_below.min(FULL_PARTY) + 1..=FULL_PARTY;
        let count = counts.find(|&players_alive_below| plays(Trigger { players_alive_below, ..*trigger }));
        fault = fault.fixed_at(&trigger_key.key("players_alive_below"), count);
    }
    Some(fault)
}
