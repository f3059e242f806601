//! Checks what a monster does with a whole turn, in which it plays one moveset: `heavy-turn`, `slow-turn`,
//! `never-attacks` and `out-heals`.

use std::collections::BTreeMap;

use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, rolls};
use menagerie_game::descent::battle::HEALS;
use monster_definition::{Action, Attack, Factor, KeyPath, MonsterDefinition, MoveId, MoveIndex, Role};

use super::Fault;
use super::search::nearest_in_band;
use crate::figures::stat_key;
use crate::race::DamageRace;
use crate::report::counted;
use crate::table::LARGEST;
use crate::{Band, Code, Figures};

/// A turn may do this many times the most that the tier allows one blow, and more in an enraged phase.
const MOST_TOP_HITS: Factor = Factor::from_thousandths(2500);
const MOST_TOP_HITS_ENRAGED: Factor = Factor::from_thousandths(3000);
/// The longest that the moves of one turn may take.
const LONGEST_TURN_MS: u32 = 10_000;
/// The sum that a finding shows names at most this many blows.
const MOST_TERMS: usize = 6;

/// The moves of one moveset.
struct Turn<'a> {
    /// The moveset's index in the file.
    index: usize,
    attacks: Vec<&'a Attack>,
    actions: Vec<&'a Action>,
    /// How long its moves take. Battle replaces its intents with a walk, so they are left out.
    length_ms: u32,
}

pub(super) fn check(monster: &MonsterDefinition, figures: &Figures, faults: &mut Vec<Fault>) {
    let turns = turns(monster);
    faults.extend(turns.iter().filter_map(|turn| slow_turn(monster, turn)));
    let index_by_id: BTreeMap<_, _> = monster.movesets.iter().map(|moveset| &moveset.id).zip(0..).collect();
    for phase in 0..figures.forms.len() {
        let own_brain = phase.checked_sub(1).and_then(|index| monster.phases[index].brain.as_ref());
        let picked: Vec<&Turn<'_>> = match own_brain.or(monster.brain.as_ref()) {
            Some(brain) => brain.movesets().filter_map(|id| Some(&turns[*index_by_id.get(id)?])).collect(),
            None => turns.iter().collect(),
        };
        let phase = PhaseCheck { monster, figures, phase, picked };
        faults.extend(phase.picked.iter().filter_map(|turn| phase.heavy_turn(turn)));
        faults.extend(phase.out_heals());
        faults.extend(phase.never_attacks());
    }
}

fn turns(monster: &MonsterDefinition) -> Vec<Turn<'_>> {
    let moves: BTreeMap<&MoveId, _> =
        monster.moves().map(|(play, timing)| (timing.id, (play, timing.lengths))).collect();
    let mut turns = Vec::new();
    for (index, moveset) in monster.movesets.iter().enumerate() {
        let mut turn = Turn { index, attacks: Vec::new(), actions: Vec::new(), length_ms: 0 };
        for step in &moveset.steps {
            let Some((play, lengths)) = step.attack.as_ref().or(step.action.as_ref()).and_then(|id| moves.get(id))
            else {
                continue;
            };
            match *play {
                MoveIndex::Attack(attack) => turn.attacks.push(&monster.attacks[attack]),
                MoveIndex::Action(action) => turn.actions.push(&monster.actions[action]),
            }
            turn.length_ms =
                lengths.iter().chain(&step.recovery_extra_ms).fold(turn.length_ms, |sum, &ms| sum.saturating_add(ms));
        }
        turns.push(turn);
    }
    turns
}

fn slow_turn(monster: &MonsterDefinition, turn: &Turn<'_>) -> Option<Fault> {
    if turn.length_ms <= LONGEST_TURN_MS {
        return None;
    }
    let summary = format!("the player waits too long while it plays {}", monster.movesets[turn.index].id);
    let moves = counted((turn.attacks.len() + turn.actions.len()) as u32, "move");
    let arithmetic = format!("{moves} in {} ms > {LONGEST_TURN_MS}", turn.length_ms);
    let key = KeyPath::root("movesets").index(turn.index);
    Some(Fault::new(Code::SlowTurn, &key, summary, arithmetic).measuring(turn.length_ms, LONGEST_TURN_MS))
}

struct PhaseCheck<'a> {
    monster: &'a MonsterDefinition,
    figures: &'a Figures,
    phase: usize,
    /// The turn of each entry of the phase's brain.
    picked: Vec<&'a Turn<'a>>,
}

impl PhaseCheck<'_> {
    fn heavy_turn(&self, turn: &Turn<'_>) -> Option<Fault> {
        let Self { monster, figures, phase, .. } = *self;
        let form = &figures.forms[phase];
        let hero = figures.tier.reference();
        let hits_at = |roll: u32| -> Vec<u32> {
            turn.attacks
                .iter()
                .map(|attack| Blow::by_monster(&form.stats, attack, roll, &hero).on_hero(Ratio::ONE))
                .collect()
        };
        let total_at = |roll: u32| hits_at(roll).into_iter().fold(0, u32::saturating_add);
        let (lowest_roll, top_roll) = rolls(&form.stats).into_inner();
        let total = total_at(top_roll);
        let top_hits = if form.is_enraged { MOST_TOP_HITS_ENRAGED } else { MOST_TOP_HITS };
        let top_hit = figures.top_hit.band.high();
        let most = Ratio::from(top_hits).floor_of(top_hit);
        // One blow that is over the band has a finding of its own, but not in an enraged phase.
        if total <= most || (turn.attacks.len() == 1 && !form.is_enraged) {
            return None;
        }
        let summary = format!(
            "{}{} lands up to {total} in one turn, in {}, on a hero with {} HP",
            monster.movesets[turn.index].id,
            self.when(),
            counted(turn.attacks.len() as u32, "blow"),
            figures.tier.hp,
        );
        let mut terms: Vec<String> = hits_at(top_roll).iter().take(MOST_TERMS).map(u32::to_string).collect();
        if turn.attacks.len() > MOST_TERMS {
            terms.push("...".to_owned());
        }
        let arithmetic =
            format!("{} > {most}, which is {top_hits} x the band's top hit of {top_hit}", terms.join(" + "));
        let roll = nearest_in_band(lowest_roll..=LARGEST, total, Band(0, most), total_at);
        let fault = Fault::new(Code::HeavyTurn, &KeyPath::root("movesets").index(turn.index), summary, arithmetic);
        let roll_key = stat_key(monster, phase, "damage_max", |stats| stats.damage_max);
        Some(Fault { causes: vec![roll_key.clone()], ..fault }.measuring(total, most).fixed_at(&roll_key, roll))
    }

    fn out_heals(&self) -> Option<Fault> {
        let is_heal = |action: &&&Action| action.kind.as_ref().is_some_and(|kind| kind.as_str() == "heal");
        let heals = self.picked.iter().flat_map(|turn| &turn.actions).filter(is_heal).count() as u32;
        let turns = self.picked.len() as u32;
        let hero = self.figures.tier.reference();
        let party = if self.monster.role == Role::PartyBoss { 3 } else { 1 };
        let race = DamageRace::new(self.monster, &hero, party);
        let each_heal = HEALS.ceiling_of(race.max_health);
        let healed = each_heal.saturating_mul(heals).checked_div(turns)?;
        let hurt = race.strike(self.phase).on_monster(Ratio::ONE).saturating_mul(party);
        if heals == 0 || healed < hurt {
            return None;
        }
        let summary = format!("it heals{} as fast as Strike hurts it, so the fight need never end", self.when());
        let arithmetic = format!(
            "{} of {each_heal} in {} is {healed} a turn, against {hurt}",
            counted(heals, "heal"),
            counted(turns, "turn")
        );
        Some(
            Fault::new(Code::OutHeals, &self.brain_key(), summary, arithmetic)
                .measuring(healed, hurt.saturating_sub(1)),
        )
    }

    /// A later phase may leave off attacking, as to run or to heal.
    fn never_attacks(&self) -> Option<Fault> {
        if self.phase > 0 || self.monster.attacks.is_empty() || self.picked.iter().any(|turn| !turn.attacks.is_empty())
        {
            return None;
        }
        let summary = "its brain picks no moveset that has an attack, so its hits are never dealt".to_owned();
        Some(Fault::new(Code::NeverAttacks, &self.brain_key(), summary, String::new()))
    }

    fn brain_key(&self) -> KeyPath {
        match self.phase.checked_sub(1).filter(|&index| self.monster.phases[index].brain.is_some()) {
            Some(index) => KeyPath::root("phases").index(index).key("brain"),
            None if self.monster.brain.is_some() => KeyPath::root("brain"),
            None => KeyPath::root("movesets"),
        }
    }

    /// Names a later phase, in words that follow a verb or a moveset's ID.
    fn when(&self) -> String {
        if self.phase > 0 { format!(" in {}", self.figures.forms[self.phase].name) } else { String::new() }
    }
}
