//! Checks that a monster's mechanics can be answered: `unknown-kind`, `stun-lock`, `crowded-ring`, `unbreakable` and
//! `overtuned-summon`.

use menagerie_game::damage::tier;
use menagerie_game::descent::battle::{BODY_SHARE, MOST_FOES};
use monster_definition::contract::ACTION_KINDS;
use monster_definition::{Affinity, KeyPath, MonsterDefinition, MoveIndex, Role, Unknown};

use super::Fault;
use crate::Code;

/// The least time between the opening of one blow's active window and the next's. Nearer blows have overlapping dodge
/// windows, so that a press could be meant for either.
const LEAST_GAP_MS: u32 = 400;

pub(super) fn check(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    check_kinds(monster, faults);
    check_stuns(monster, faults);
    check_chains(monster, faults);
    check_breaks(monster, faults);
    check_summons(monster, faults);
}

fn check_kinds(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    for (index, action) in monster.actions.iter().enumerate() {
        let summary = match &action.kind {
            Some(kind) if !ACTION_KINDS.contains(&kind.as_str()) => {
                format!("{} is only played: {}", action.id, Unknown::new("kind", kind.as_str(), ACTION_KINDS))
            }
            _ if action.is("summon") && action.summons.is_empty() => {
                format!("{} has no \"summons\", so nothing comes", action.id)
            }
            _ => continue,
        };
        faults.push(Fault::new(
            Code::UnknownKind,
            &KeyPath::root("actions").index(index).key("kind"),
            summary,
            String::new(),
        ));
    }
}

fn check_stuns(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    for (index, status) in monster.statuses.iter().enumerate().filter(|(_, status)| status.stuns && status.turns > 1) {
        let summary = format!("{} leaves a hero with nothing to do for {} goes", status.id, status.turns);
        let key = KeyPath::root("statuses").index(index).key("turns");
        faults.push(Fault::new(Code::StunLock, &key, summary, format!("{} > 1", status.turns)).fixed_by(1));
    }
    for (index, attack) in monster.attacks.iter().enumerate() {
        let mut left = attack.hazard.iter().flat_map(|hazard| monster.statuses_named(&hazard.inflicts));
        if let Some(status) = left.find(|status| status.stuns || status.binds) {
            let summary =
                format!("the hazard of {} inflicts {}, so nobody who is in it can step out", attack.id, status.id);
            let key = KeyPath::root("attacks").index(index).key("hazard").key("inflicts");
            faults.push(Fault::new(Code::StunLock, &key, summary, String::new()));
        }
    }
}

fn check_chains(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    let attacks: std::collections::BTreeMap<_, _> = monster.attacks.iter().map(|attack| (&attack.id, attack)).collect();
    for (index, moveset) in monster.movesets.iter().enumerate() {
        for (place, pair) in moveset.steps.windows(2).enumerate() {
            let [Some(first), Some(second)] = [&pair[0], &pair[1]].map(|step| attacks.get(step.attack.as_ref()?))
            else {
                continue;
            };
            let extra_ms = pair[0].recovery_extra_ms.unwrap_or(0);
            let recovery_ms = first.recovery_ms.saturating_add_signed(extra_ms).max(1);
            let gap_ms = first.active_ms + recovery_ms + second.startup_ms;
            if gap_ms < LEAST_GAP_MS {
                let summary = format!(
                    "in {}, {} follows {} too closely for a press to be told to either",
                    moveset.id, second.id, first.id
                );
                let arithmetic = format!(
                    "{} + {recovery_ms} + {} = {gap_ms} ms < {LEAST_GAP_MS}",
                    first.active_ms, second.startup_ms
                );
                let key = KeyPath::root("movesets").index(index).key("steps").index(place).key("recovery_extra_ms");
                let enough_ms =
                    i64::from(LEAST_GAP_MS - first.active_ms - second.startup_ms) - i64::from(first.recovery_ms);
                faults.push(
                    Fault::new(Code::CrowdedRing, &key, summary, arithmetic)
                        .measuring(gap_ms, LEAST_GAP_MS)
                        .fixed_by(enough_ms),
                );
            }
        }
    }
}

fn check_breaks(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    for (index, part) in monster.breakable.iter().enumerate() {
        let Some(max_health) = monster.stats.max_health.filter(|&max_health| part.health >= max_health) else {
            continue;
        };
        let summary = format!("its {} takes as long to break as it does to kill, so nobody will try", part.id);
        let arithmetic =
            format!("{} >= {max_health} HP, of which a blow at a part takes x{}", part.health, BODY_SHARE.factor());
        let fault =
            Fault::new(Code::Unbreakable, &KeyPath::root("breakable").index(index).key("health"), summary, arithmetic);
        faults.push(fault.measuring(part.health, max_health - 1).fixed_by(max_health.saturating_sub(1).max(1)));
    }
    for (index, attack) in monster.attacks.iter().enumerate().filter(|(_, attack)| !attack.broken_by.is_empty()) {
        let is_dealt = |name: &str| Affinity::ALL.iter().any(|affinity| affinity.as_str() == name);
        if !attack.broken_by.iter().any(|name| is_dealt(name.as_str())) {
            let summary = format!("no skill deals any affinity that breaks {}", attack.id);
            let key = KeyPath::of_move(MoveIndex::Attack(index)).key("broken_by");
            faults.push(Fault::new(Code::Unbreakable, &key, summary, String::new()));
        }
    }
}

/// What a monster summons must be regular, and of no higher tier. A regular summoner may keep only one of its own tier.
fn check_summons(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    let own_tier = tier(&monster.stats);
    for (index, action) in monster.actions.iter().enumerate() {
        for (place, summon) in action.summons.iter().enumerate() {
            let key = KeyPath::root("actions").index(index).key("summons").index(place);
            let called = summon.called().unwrap_or(monster);
            let called_tier = tier(&called.stats);
            let most = if called_tier == own_tier && monster.role == Role::Regular { 1 } else { MOST_FOES as u32 - 1 };
            if called_tier > own_tier || called.role != Role::Regular {
                let summary = format!(
                    "it summons {}, a tier {called_tier} {}, which is more than a helper",
                    called.id, called.role
                );
                faults.push(Fault::new(Code::OvertunedSummon, &key.key("monster"), summary, String::new()));
            } else if summon.most_alive() > most {
                let summary =
                    format!("it can keep {} of {} alive, and the most is {most}", summon.most_alive(), called.id);
                let fault = Fault::new(
                    Code::OvertunedSummon,
                    &key.key("cap"),
                    summary,
                    format!("{} > {most}", summon.most_alive()),
                );
                faults.push(fault.measuring(summon.most_alive(), most).fixed_by(most));
            }
        }
    }
}
