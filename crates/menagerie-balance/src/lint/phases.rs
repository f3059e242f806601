//! `shadowed-phase`, `anti-solo` and `early-enrage`.

use menagerie_game::descent::LARGEST_PARTY;
use monster_definition::{KeyPath, MonsterDefinition, Role, Trigger};
use monster_runtime::{PhaseFacts, trigger_holds};

use super::Fault;
use crate::{Code, Figures, Form};

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    for (index, phase) in monster.phases.iter().enumerate() {
        let (name, key) = (&forms[index + 1].name, KeyPath::root("phases").index(index).key("trigger"));
        let below = phase.trigger.players_alive_below;
        if below > 0 && monster.role != Role::PartyBoss {
            let summary = format!("{name} punishes a small party, which only a party boss may do");
            let arithmetic = format!("players_alive_below is {below}, and its role is {}", monster.role);
            let fault = Fault::new(Code::AntiSolo, &key.key("players_alive_below"), summary, arithmetic).nearest(0);
            faults.push(fault.or(&KeyPath::root("role"), Some(Role::PartyBoss.as_str())));
        }
        faults.extend(shadowed(monster, forms, index, &key));
    }
}

pub(super) fn early_enrage(monster: &MonsterDefinition, figures: &Figures) -> Option<Fault> {
    let course = if monster.role == Role::PartyBoss { &figures.course_for_three } else { &figures.course };
    let enraged = || course.iter().filter(|it| figures.forms[it.0].is_enraged);
    let (turns, all) = (enraged().map(|it| it.1).sum::<u32>(), course.iter().map(|it| it.1).sum::<u32>());
    let key = KeyPath::root("phases").index(enraged().next().filter(|_| turns > all / 2)?.0 - 1).key("enrage");
    let summary = "it is enraged for most of the fight, and so most of its hits escape the band".to_owned();
    Some(Fault::new(Code::EarlyEnrage, &key, summary, format!("{turns} of {all} turns")).nearest(false))
}

/// A note for each phase that states a stat which is fixed when a fight begins.
pub(super) fn unchanging(monster: &MonsterDefinition, forms: &[Form]) -> Vec<String> {
    let stated = monster.phases.iter().zip(&forms[1..]).filter(|it| it.0.stats.max_health.is_some());
    stated
        .map(|(_, form)| format!("The max_health of {} is not used: health is set as a fight begins.", form.name))
        .collect()
}

/// The mildest state in which a trigger holds, if any can be reached. A later phase that holds there holds in every
/// harsher one too.
fn mildest(trigger: &Trigger, max_health: u32) -> Option<PhaseFacts> {
    let under = |percent: u32| (max_health * percent).div_ceil(100) - 1;
    let party = LARGEST_PARTY as u32;
    let facts = PhaseFacts {
        health: if trigger.hp_pct_below > 0 { under(trigger.hp_pct_below) } else { max_health },
        max_health,
        turn: trigger.turn_count_above.saturating_add(1),
        players_alive: trigger.players_alive_below.checked_sub(1).unwrap_or(party).min(party),
    };
    (facts.health > 0 && facts.players_alive > 0).then_some(facts)
}

fn shadowed(monster: &MonsterDefinition, forms: &[Form], index: usize, key: &KeyPath) -> Option<Fault> {
    let (max_health, own) = (monster.stats.max_health.unwrap_or(100), &monster.phases[index].trigger);
    let beaten_by =
        |facts| (index + 1..monster.phases.len()).rfind(|&it| trigger_holds(&monster.phases[it].trigger, facts));
    let can_win = |trigger: Trigger| mildest(&trigger, max_health).is_some_and(|it| beaten_by(it).is_none());
    let (name, party) = (&forms[index + 1].name, LARGEST_PARTY as u32);
    let (summary, arithmetic) = match mildest(own, max_health) {
        None => (
            format!("{name} can never begin"),
            "its trigger holds only once the monster or the whole party is dead".to_owned(),
        ),
        Some(facts @ PhaseFacts { health, turn, players_alive, .. }) => {
            let later = &forms[beaten_by(facts)? + 1].name;
            (
                format!(
                    "{name} is never played: {later} is listed after it and holds whenever it does. Move {name} below {later}"
                ),
                format!(
                    "the mildest case for {name} is {health} of {max_health} HP, turn {turn} and {players_alive} heroes alive; {later} holds there too"
                ),
            )
        }
    };
    let later_turns = monster.phases[index + 1..].iter().map(|it| it.trigger.turn_count_above.saturating_sub(1));
    let health = (own.hp_pct_below + 1..=100)
        .find(|&hp_pct_below| own.hp_pct_below > 0 && can_win(Trigger { hp_pct_below, ..*own }));
    let turn = later_turns.filter(|&turn_count_above| can_win(Trigger { turn_count_above, ..*own })).max();
    let players = (own.players_alive_below.min(party) + 1..=party)
        .find(|&players_alive_below| own.players_alive_below > 0 && can_win(Trigger { players_alive_below, ..*own }));
    let fault = Fault::new(Code::ShadowedPhase, key, summary, arithmetic).or(&key.key("hp_pct_below"), health);
    Some(fault.or(&key.key("turn_count_above"), turn).or(&key.key("players_alive_below"), players))
}
