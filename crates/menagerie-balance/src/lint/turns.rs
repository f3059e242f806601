//! Checks what a monster does with a whole turn, in which it plays one moveset: `heavy-turn`, `slow-turn`,
//! `never-attacks` and `out-heals`.

use std::collections::{BTreeMap, BTreeSet};

use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, rolls};
use menagerie_game::descent::battle::HEALS;
use monster_definition::{Action, Attack, Factor, KeyPath, MonsterDefinition, MoveId, MoveIndex, Role, Status};
use monster_runtime::Statuses;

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
/// Over a cycle of turns, a monster's statuses must let at least this percentage of Strike's damage through.
const LEAST_THROUGH_PCT: u32 = 50;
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

impl<'a> Turn<'a> {
    /// Yields the statuses that the monster gains.
    fn grants(&self, monster: &'a MonsterDefinition) -> impl Iterator<Item = &'a Status> {
        self.actions.iter().flat_map(|action| monster.statuses_named(&action.grants))
    }

    /// Yields the statuses that a hero may be given.
    fn inflicts(&self, monster: &'a MonsterDefinition) -> impl Iterator<Item = &'a Status> {
        self.attacks.iter().flat_map(|attack| inflicted_by(monster, attack))
    }
}

fn inflicted_by<'a>(monster: &'a MonsterDefinition, attack: &'a Attack) -> impl Iterator<Item = &'a Status> {
    let left = attack.hazard.iter().flat_map(|hazard| monster.statuses_named(&hazard.inflicts));
    monster.statuses_named(&attack.inflicts).chain(left)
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
        for turn in &phase.picked {
            faults.extend(phase.heavy_turn(turn, &[]).or_else(|| phase.heavy_turn(turn, &phase.picked)));
        }
        faults.extend(phase.out_heals());
        faults.extend(phase.wards_off());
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
            let [startup_ms, active_ms, recovery_ms] = *lengths;
            let recovery_ms = recovery_ms.saturating_add_signed(step.recovery_extra_ms.unwrap_or(0));
            turn.length_ms = [startup_ms, active_ms, recovery_ms].into_iter().fold(turn.length_ms, u32::saturating_add);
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
    /// Judges a turn by itself, or under the statuses that last from `earlier` turns. The player has then had a turn's
    /// warning, so only its blows count, and they may be as heavy as an enraged phase's.
    fn heavy_turn(&self, turn: &Turn<'_>, earlier: &[&Turn<'_>]) -> Option<Fault> {
        let Self { monster, figures, phase, .. } = *self;
        let form = &figures.forms[phase];
        let hero = figures.tier.reference();
        // A status that the turn gives the monster may be in force for any of its blows.
        let mut gained = Statuses::default();
        let mut exposed = Statuses::default();
        let mut inflicted = Statuses::default();
        for other in earlier {
            for status in other.grants(monster).filter(|status| status.turns > 1 && status.deals > Factor::ONE) {
                gained.inflict(status);
            }
            for status in other.inflicts(monster).filter(|status| status.turns > 1 && status.takes > Factor::ONE) {
                exposed.inflict(status);
            }
        }
        for status in turn.grants(monster) {
            gained.inflict(status);
        }
        let mut shares = Vec::new();
        for attack in &turn.attacks {
            shares.push(Ratio::from(gained.deals()) * exposed.takes().into());
            for status in inflicted_by(monster, attack) {
                exposed.inflict(status);
                inflicted.inflict(status);
            }
        }
        let doses = [&gained, &exposed].into_iter().flat_map(Statuses::doses).map(|dose| &dose.status);
        let to_blame: Vec<&str> = doses
            .filter(|status| status.damage > 0 || status.deals.max(status.takes) > Factor::ONE)
            .map(|status| status.id.as_str())
            .collect();
        let lingering = Some(inflicted.damage_to_come()).filter(|&damage| damage > 0 && earlier.is_empty());
        let hits_at = |roll: u32| -> Vec<u32> {
            let blows = turn.attacks.iter().zip(&shares);
            let hits = blows.map(|(attack, &share)| Blow::by_monster(&form.stats, attack, roll, &hero).on_hero(share));
            hits.chain(lingering).collect()
        };
        let total_at = |roll: u32| hits_at(roll).into_iter().fold(0, u32::saturating_add);
        let (lowest_roll, top_roll) = rolls(&form.stats).into_inner();
        let total = total_at(top_roll);
        let top_hits = if form.is_enraged || !earlier.is_empty() { MOST_TOP_HITS_ENRAGED } else { MOST_TOP_HITS };
        let top_hit = figures.top_hit.band.high();
        let most = Ratio::from(top_hits).floor_of(top_hit);
        // One blow that is over the band has a finding of its own, but not in an enraged phase.
        if total <= most || (turn.attacks.len() == 1 && to_blame.is_empty() && !form.is_enraged) {
            return None;
        }
        let summary = format!(
            "{}{} lands up to {total} in one turn, in {}{}, on a hero with {} HP",
            monster.movesets[turn.index].id,
            self.when(),
            counted(turn.attacks.len() as u32, "blow"),
            if to_blame.is_empty() {
                String::new()
            } else {
                format!(" with all that comes of {}", to_blame.join(" and "))
            },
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
        let own_statuses =
            monster.statuses.iter().enumerate().filter(|(_, status)| to_blame.contains(&status.id.as_str()));
        let causes = own_statuses.map(|(index, _)| KeyPath::root("statuses").index(index)).chain([roll_key.clone()]);
        Some(Fault { causes: causes.collect(), ..fault }.measuring(total, most).fixed_at(&roll_key, roll))
    }

    fn out_heals(&self) -> Option<Fault> {
        let is_heal = |action: &&&Action| action.kind.as_ref().is_some_and(|kind| kind.as_str() == "heal");
        let heals = self.picked.iter().flat_map(|turn| &turn.actions).filter(is_heal).count() as u32;
        let turns = self.picked.len() as u32;
        let hero = self.figures.tier.reference();
        let party = if self.monster.role == Role::PartyBoss { 3 } else { 1 };
        let race = DamageRace::new(self.monster, &hero, party);
        let each_heal = HEALS.ceiling_of(race.max_health);
        let granted = self.picked.iter().flat_map(|turn| turn.grants(self.monster));
        let mends =
            granted.map(|status| status.heal.saturating_mul(status.turns.min(turns)).saturating_add(status.shield));
        let by_statuses = mends.fold(0, u32::saturating_add);
        let healed = each_heal.saturating_mul(heals).saturating_add(by_statuses).checked_div(turns)?;
        let hurt = race.strike(self.phase).on_monster(Ratio::ONE).saturating_mul(party);
        if healed == 0 || healed < hurt {
            return None;
        }
        let summary = format!("it heals{} as fast as Strike hurts it, so the fight need never end", self.when());
        let statuses = if by_statuses > 0 { format!(" and {by_statuses} by statuses") } else { String::new() };
        let arithmetic = format!(
            "{} of {each_heal}{statuses} in {} is {healed} a turn, against {hurt}",
            counted(heals, "heal"),
            counted(turns, "turn")
        );
        Some(
            Fault::new(Code::OutHeals, &self.brain_key(), summary, arithmetic)
                .measuring(healed, hurt.saturating_sub(1)),
        )
    }

    /// A status may soften Strike by shielding the monster or by weakening the hero. Each counts for the turns that it lasts.
    fn wards_off(&self) -> Option<Fault> {
        let monster = self.monster;
        let turns = self.picked.len();
        let mut through = vec![Ratio::ONE; turns];
        let mut counted_ids = BTreeSet::new();
        for (start, turn) in self.picked.iter().enumerate() {
            let wards = turn.grants(monster).map(|status| (status, status.takes));
            let curses = turn.inflicts(monster).map(|status| (status, status.deals));
            for (status, factor) in wards.chain(curses).filter(|&(_, factor)| factor < Factor::ONE) {
                for later in (start..start + turns.min(status.turns as usize)).map(|later| later % turns) {
                    // A second dose never stacks.
                    if counted_ids.insert((&status.id, later)) {
                        through[later] = (through[later] * factor.into()).factor().into();
                    }
                }
            }
        }
        let total_pct: u32 = through.iter().map(|share| share.floor_of(100)).sum();
        let mean_pct = total_pct.checked_div(turns as u32).filter(|&mean_pct| mean_pct < LEAST_THROUGH_PCT)?;
        let ids: BTreeSet<&str> = counted_ids.iter().map(|(id, _)| id.as_str()).collect();
        let summary =
            format!("{} turns aside most of Strike's damage{}", Vec::from_iter(ids).join(" with "), self.when());
        let arithmetic =
            format!("{mean_pct}% gets through over {} < {LEAST_THROUGH_PCT}%", counted(turns as u32, "turn"));
        Some(
            Fault::new(Code::OutHeals, &KeyPath::root("statuses"), summary, arithmetic)
                .measuring(mean_pct, LEAST_THROUGH_PCT),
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
