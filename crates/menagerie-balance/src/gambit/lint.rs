//! Checks a monster's row of Gambit's roster against its act: its numbers, brains, poses and encounters.

use std::collections::BTreeSet;

use menagerie_game::gambit::{ActRoster, Action, MOST_CHANCE, Rank, Row, Rules, Situation};
use monster_definition::{KeyPath, MonsterId};
use monster_runtime::matching_rule;
use serde_json::Value;

use crate::{Code, Finding, Fix};

/// Returns the findings on a monster's row, errors first. A fault of an encounter is given to its first foe.
pub fn lint(monster: &MonsterId, rules: &Rules) -> Vec<Finding> {
    let roster = rules.roster();
    let mut linter: Option<RowLinter<'_>> = None;
    for (act, act_roster) in roster.acts.iter().enumerate() {
        for (index, row) in act_roster.foes.iter().enumerate().filter(|(_, row)| row.monster == *monster) {
            let key = KeyPath::root("acts").index(act).key("foes").index(index);
            if let Some(first) = &mut linter {
                let summary = format!("it has a row in act {}, and another in act {}", first.act + 1, act + 1);
                first.flag(Code::InTwoActs, &key, summary);
            } else {
                linter = Some(RowLinter { rules, act, act_roster, row, key, findings: Vec::new() });
            }
        }
    }
    let Some(mut linter) = linter else {
        let summary = format!("the roster has no row for {monster}; add one to a roster of your own");
        return vec![Finding::bare(Code::Unrated, summary, roster.origin.locate(&KeyPath::root("acts")))];
    };
    linter.check_bands();
    linter.check_rank_count();
    linter.check_brains();
    linter.check_rules_can_fire();
    linter.check_poses();
    linter.check_encounters();
    linter.findings.sort_by_key(|finding| finding.code.severity());
    linter.findings
}

struct RowLinter<'a> {
    rules: &'a Rules,
    /// The index of the row's act, from 0.
    act: usize,
    act_roster: &'a ActRoster,
    row: &'a Row,
    /// Where the row is in the roster's file.
    key: KeyPath,
    findings: Vec<Finding>,
}

impl RowLinter<'_> {
    fn flag(&mut self, code: Code, key: &KeyPath, summary: String) -> &mut Finding {
        self.findings.push_mut(Finding::bare(code, summary, self.rules.roster().origin.locate(key)))
    }

    /// Checks the row's health, and the damage of each attack, against the bands for its act and rank.
    fn check_bands(&mut self) {
        let row = self.row;
        let bands = self.act_roster.bands[row.rank as usize];
        self.check_band(KeyPath::root("hp"), "HP", row.hp, bands.hp, Value::from);
        for (id, actions) in &row.moves {
            for (index, action) in actions.iter().enumerate() {
                if let Action::Attack(damage) = *action {
                    let path = KeyPath::root("moves").key(id.as_str()).index(index);
                    let as_written = |damage: u32| Action::Attack(damage).to_string().into();
                    self.check_band(path, "damage", damage, bands.damage, as_written);
                }
            }
        }
    }

    /// Flags the value at `path` within the row if it is outside a band. `as_written` gives a number as the file has it.
    fn check_band(&mut self, path: KeyPath, what: &str, value: u32, band: [u32; 2], as_written: fn(u32) -> Value) {
        let [least, most] = band;
        if (least..=most).contains(&value) {
            return;
        }
        let rank = self.row.rank.name();
        let summary = format!("its {what} is {value}, and an act {} {rank}'s is {least} to {most}", self.act + 1);
        let label = format!("{}.{path}", self.row.monster);
        let KeyPath(mut segments) = self.key.clone();
        segments.extend(path.0);
        let key = KeyPath(segments);
        let finding = self.flag(Code::OutOfBand, &key, summary);
        finding.fixes.push(Fix { key, label, value: as_written(value.min(most).max(least)) });
    }

    /// Checks that the act has the right number of foes of this rank. Only the last of them is flagged.
    fn check_rank_count(&mut self) {
        let rank = self.row.rank;
        let wanted = match rank {
            Rank::Basic => 8,
            Rank::Elite => 4,
            Rank::Boss => 2,
        };
        let peers: Vec<&Row> = self.act_roster.foes.iter().filter(|peer| peer.rank == rank).collect();
        let count = peers.len();
        if count != wanted && peers.last().is_some_and(|last| last.monster == self.row.monster) {
            let summary = format!("act {} has {count} of rank {}, and should have {wanted}", self.act + 1, rank.name());
            self.flag(Code::OutOfBand, &self.key.key("rank"), summary);
        }
    }

    /// Checks that the row's minds (its brains, one for each phase) suit its rank, and that one of them attacks.
    fn check_brains(&mut self) {
        let row = self.row;
        let key = self.key.key("minds");
        let has_rules = row.minds.iter().any(|mind| !mind.brain.rules.is_empty());
        let last_cycle = &row.minds[row.minds.len() - 1].brain.cycle;
        let ends_busy = last_cycle.iter().any(|moveset| (2..=3).contains(&row.moves[moveset].len()));
        let (suits_rank, demand) = match row.rank {
            Rank::Basic => (!has_rules && row.minds.len() == 1, "a basic foe has one fixed cycle"),
            Rank::Elite => (has_rules, "an elite has rules"),
            Rank::Boss => (
                has_rules && row.minds.len() > 1 && ends_busy,
                "a boss has rules and phases, and 2 or 3 actions a turn in its last",
            ),
        };
        if !suits_rank {
            self.flag(Code::WrongBrain, &key, demand.to_owned());
        }
        let brains = row.minds.iter().map(|mind| &mind.brain);
        let movesets = brains.flat_map(|brain| brain.cycle.iter().chain(brain.rules.iter().map(|rule| &rule.moveset)));
        let mut actions = movesets.flat_map(|moveset| &row.moves[moveset]);
        if !actions.any(|action| matches!(action, Action::Attack(_))) {
            self.flag(Code::WrongBrain, &key, "it never attacks, so a fight with it may never end".to_owned());
        }
    }

    /// Checks that each phase can begin, and that each of its rules is the first to match in some situation.
    fn check_rules_can_fire(&mut self) {
        let row = self.row;
        let situations = self.situations();
        for (phase, mind) in row.minds.iter().enumerate() {
            let key = self.key.key("minds").index(phase);
            let in_phase = situations.iter().filter(|situation| row.mind_at(situation.health, situation.turn) == phase);
            let first_match =
                |&situation: &Situation| row.with_facts(situation, |facts| matching_rule(&mind.brain, facts));
            let matches: BTreeSet<Option<usize>> = in_phase.map(first_match).collect();
            if matches.is_empty() {
                self.flag(Code::DeadRule, &key, format!("its phase {phase} can never begin"));
                continue;
            }
            for (index, rule) in mind.brain.rules.iter().enumerate() {
                if !matches.contains(&Some(index)) {
                    let summary = format!(
                        "its rule for {} can never fire: its tests cannot hold in this phase, \
                         or an earlier rule always matches first",
                        rule.moveset
                    );
                    self.flag(Code::DeadRule, &key.key("brain").key("rules").index(index), summary);
                }
            }
        }
    }

    /// Returns enough situations to tell all of the row's rules and triggers apart: each number that one of them
    /// tests, and the numbers beside it, in every combination.
    fn situations(&self) -> Vec<Situation> {
        let row = self.row;
        let triggers = || row.minds.iter().map(|mind| &mind.trigger);
        let percents = self.tested_values("health").chain(triggers().map(|trigger| trigger.hp_pct_below.into()));
        let healths = values_around(percents.map(|percent| percent * (f64::from(row.hp) / 100.0)), 1, row.hp);
        let turns = self.tested_values("turn").chain(triggers().map(|trigger| trigger.turn_count_above.into()));
        let turns = values_around(turns, 1, 999);
        let encounters = self.act_roster.encounters().into_iter().flat_map(|(_, _, encounters)| encounters);
        let own_encounters = encounters.filter(|foes| foes.contains(&row.monster));
        let most_allies = own_encounters.map(|foes| foes.len() as u32 - 1).max().unwrap_or(0);
        let ally_counts = values_around(self.tested_values("allies"), 0, most_allies);
        let chances = values_around(self.tested_values("element_chance"), self.rules.content.hero.chance, MOST_CHANCE);

        let mut situations = Vec::new();
        for &health in &healths {
            // Turn 1 always finds the foe unhurt.
            for &turn in turns.iter().filter(|&&turn| turn > 1 || health == row.hp) {
                for &allies in &ally_counts {
                    for &element_chance in &chances {
                        situations.push(Situation { health, turn, allies, element_chance });
                    }
                }
            }
        }
        situations
    }

    /// Returns each number that one of the row's rules compares a fact with.
    fn tested_values(&self, fact: &str) -> impl Iterator<Item = f64> {
        let rules = self.row.minds.iter().flat_map(|mind| &mind.brain.rules);
        let tests = rules.filter_map(move |rule| rule.when.get(fact));
        tests.flat_map(|test| [test.below, test.above, test.equals]).flatten()
    }

    /// Checks that the monster's definition has an action to show each of the row's moves with.
    fn check_poses(&mut self) {
        let monster = self.rules.definition(&self.row.monster);
        let own_kinds: Vec<&str> =
            monster.actions.iter().filter_map(|action| Some(action.kind.as_ref()?.as_str())).collect();
        let mut missing_kinds = BTreeSet::new();
        for action in self.row.moves.values().flatten() {
            let kinds = action.shown_by();
            if !kinds.iter().any(|kind| own_kinds.contains(kind)) {
                missing_kinds.extend(kinds.first().copied());
            }
        }
        for kind in missing_kinds {
            let summary = format!("the monster has no action of kind {kind}, to show such a move");
            self.flag(Code::MissingPose, &self.key.key("moves"), summary);
        }
    }

    /// Checks that the monster is in some encounter, and that each encounter that lists it first is a legal one.
    fn check_encounters(&mut self) {
        let roster = self.rules.roster();
        let id = &self.row.monster;
        let mut is_placed = false;
        for (act, act_roster) in roster.acts.iter().enumerate() {
            for (room, list_key, encounters) in act_roster.encounters() {
                for (index, foes) in encounters.iter().enumerate() {
                    is_placed |= foes.contains(id);
                    if let Some(broken_rule) = roster.fault_of(act, room, foes)
                        && foes[0] == *id
                    {
                        let rows = foes.iter().filter_map(|foe| roster.find(foe));
                        let names =
                            rows.map(|(act, row)| format!("{} (act {} {})", row.monster, act + 1, row.rank.name()));
                        let summary = format!("{}: {broken_rule}", names.collect::<Vec<_>>().join(", "));
                        let key = KeyPath::root("acts").index(act).key(list_key).index(index);
                        self.flag(Code::IllegalEncounter, &key, summary);
                    }
                }
            }
        }
        if !is_placed {
            let summary = "no encounter has it, so no player will meet it".to_owned();
            self.flag(Code::NeverSpawned, &self.key.key("monster"), summary);
        }
    }
}

/// Returns `least`, `most`, and the whole numbers between them that are at or beside a threshold.
fn values_around(thresholds: impl Iterator<Item = f64>, least: u32, most: u32) -> BTreeSet<u32> {
    let near = thresholds.flat_map(|threshold| [-1.0, 0.0, 1.0].map(|step| (threshold.floor() + step) as u32));
    near.chain([least, most]).map(|value| value.clamp(least, most)).collect()
}
