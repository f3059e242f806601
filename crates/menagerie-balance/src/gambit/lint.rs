//! A row against its act: its numbers, its brain, its poses and its encounters.

use menagerie_game::gambit::{Action, MOST_CHANCE, Rank, Row, Rules, Situation};
use monster_definition::{KeyPath, MonsterId};
use monster_runtime::matching_rule;

use crate::{Code, Finding, Fix};

/// By rank, the foes of an act.
const POOL: [usize; 3] = [8, 4, 2];

struct Subject<'a> {
    rules: &'a Rules,
    act: usize,
    row: &'a Row,
    key: KeyPath,
    findings: Vec<Finding>,
}

/// Errors first. An encounter's fault is its first foe's.
pub fn lint(monster: &MonsterId, rules: &Rules) -> Vec<Finding> {
    let roster = rules.roster();
    let places =
        roster.acts.iter().enumerate().flat_map(|(act, it)| (0..).zip(&it.foes).map(move |(at, row)| (act, at, row)));
    let mut places = places
        .filter(|it| it.2.monster == *monster)
        .map(|(act, at, row)| (act, KeyPath::root("acts").index(act).key("foes").index(at), row));
    let Some((act, key, row)) = places.next() else {
        let summary = format!("the roster has no row for {monster}; add one to a roster of your own");
        return vec![Finding::bare(Code::Unrated, summary, roster.origin.locate(&KeyPath::root("acts")))];
    };
    let mut it = Subject { rules, act, row, key, findings: Vec::new() };
    for (again, key, _) in places {
        it.flag(Code::InTwoActs, &key, format!("it has a row in act {}, and another in act {}", act + 1, again + 1));
    }
    it.numbers();
    it.brains();
    it.poses();
    it.encounters();
    it.findings.sort_by_key(|it| it.code.severity());
    it.findings
}

impl Subject<'_> {
    fn flag(&mut self, code: Code, key: &KeyPath, summary: String) -> &mut Finding {
        self.findings.push_mut(Finding::bare(code, summary, self.rules.roster().origin.locate(key)))
    }

    fn numbers(&mut self) {
        let (row, pool) = (self.row, &self.rules.roster().acts[self.act]);
        let (band, whose) = (pool.bands[row.rank as usize], format!("an act {} {}'s", self.act + 1, row.rank.name()));
        let hits = row.moves.iter().flat_map(|(id, all)| (0..).zip(all).map(move |it| (id, it))).filter_map(
            |(id, (at, action))| {
                let Action::Attack(damage) = *action else { return None };
                Some((KeyPath::root("moves").key(id.as_str()).index(at), "damage", damage, band.damage))
            },
        );
        for (path, what, value, [least, most]) in [(KeyPath::root("hp"), "HP", row.hp, band.hp)].into_iter().chain(hits)
        {
            if !(least..=most).contains(&value) {
                let (key, nearest) =
                    (KeyPath([self.key.0.clone(), path.0.clone()].concat()), value.min(most).max(least));
                let nearest = if what == "HP" { nearest.into() } else { Action::Attack(nearest).to_string().into() };
                let fix = Fix { key: key.clone(), label: format!("{}.{path}", row.monster), value: nearest };
                self.flag(Code::OutOfBand, &key, format!("its {what} is {value}, and {whose} is {least} to {most}"))
                    .fixes
                    .push(fix);
            }
        }
        let (mut peers, wanted) = (pool.foes.iter().filter(|it| it.rank == row.rank), POOL[row.rank as usize]);
        let count = peers.clone().count();
        if count != wanted && peers.next_back().is_some_and(|it| it.monster == row.monster) {
            let summary =
                format!("act {} has {count} of rank {}, and should have {wanted}", self.act + 1, row.rank.name());
            self.flag(Code::OutOfBand, &self.key.key("rank"), summary);
        }
    }

    fn brains(&mut self) {
        let (row, key) = (self.row, self.key.key("minds"));
        let (has_rules, last) =
            (row.minds.iter().any(|it| !it.brain.rules.is_empty()), &row.minds[row.minds.len() - 1]);
        let is_busy_late = last.brain.cycle.iter().any(|it| (2..=3).contains(&row.moves[it].len()));
        let (is_right, wanted) = match row.rank {
            Rank::Basic => (!has_rules && row.minds.len() == 1, "a basic foe has one fixed cycle"),
            Rank::Elite => (has_rules, "an elite has rules"),
            Rank::Boss => (
                has_rules && row.minds.len() > 1 && is_busy_late,
                "a boss has rules and phases, and 2 or 3 actions a turn in its last",
            ),
        };
        if !is_right {
            self.flag(Code::WrongBrain, &key, wanted.to_owned());
        }
        let played =
            row.minds.iter().flat_map(|it| it.brain.cycle.iter().chain(it.brain.rules.iter().map(|it| &it.moveset)));
        if !played.flat_map(|it| &row.moves[it]).any(|it| matches!(it, Action::Attack(_))) {
            self.flag(Code::WrongBrain, &key, "it never attacks, so a fight with it may never end".to_owned());
        }
        let situations = self.situations();
        for (number, mind) in row.minds.iter().enumerate() {
            let within = situations.iter().filter(|it| row.mind_at(it[0], it[1]) == number);
            let mut fired: Vec<Option<usize>> = within
                .map(|&[health, turn, allies, element_chance]| {
                    row.with_facts(Situation { health, turn, allies, element_chance }, |facts| {
                        matching_rule(&mind.brain, facts)
                    })
                })
                .collect();
            fired.dedup();
            if fired.is_empty() {
                self.flag(Code::DeadRule, &key.index(number), format!("its phase {number} can never begin"));
            }
            for (at, rule) in
                mind.brain.rules.iter().enumerate().filter(|it| !fired.is_empty() && !fired.contains(&Some(it.0)))
            {
                let summary = format!(
                    "its rule for {} can never fire: its tests cannot hold in this phase, or an earlier rule always matches first",
                    rule.moveset
                );
                self.flag(Code::DeadRule, &key.index(number).key("brain").key("rules").index(at), summary);
            }
        }
    }

    /// Health, turn, allies and element chance, at and beside each number that it tests. Turn 1 finds it unhurt.
    fn situations(&self) -> Vec<[u32; 4]> {
        let (row, pool) = (self.row, &self.rules.roster().acts[self.act]);
        let around = |fact: &str, scale: f64, more: &[u32], [least, most]: [u32; 2]| {
            let tests = row.minds.iter().flat_map(|it| &it.brain.rules).filter_map(|it| it.when.get(fact));
            let marks =
                tests.flat_map(|it| [it.below, it.above, it.equals]).flatten().chain(more.iter().map(|&it| it.into()));
            let near = marks.flat_map(|it| [-1.0, 0.0, 1.0].map(|by| ((it * scale).floor() + by) as u32));
            let mut all: Vec<u32> = near.chain([least, most]).map(|it| it.clamp(least, most)).collect();
            all.sort_unstable();
            all.dedup();
            all
        };
        let triggers = |of: fn(&monster_definition::Trigger) -> u32| {
            row.minds.iter().map(|it| of(&it.trigger)).collect::<Vec<_>>()
        };
        let fights = pool.encounters().into_iter().flat_map(|it| it.2).filter(|it| it.contains(&row.monster));
        let healths = around("health", f64::from(row.hp) / 100.0, &triggers(|it| it.hp_pct_below), [1, row.hp]);
        let turns = around("turn", 1.0, &triggers(|it| it.turn_count_above), [1, 999]);
        let allies = around("allies", 1.0, &[], [0, fights.map(|it| it.len() as u32 - 1).max().unwrap_or(0)]);
        let chances = around("element_chance", 1.0, &[], [self.rules.content.hero.chance, MOST_CHANCE]);
        let times = healths
            .iter()
            .flat_map(|&health| turns.iter().map(move |&turn| (health, turn)))
            .filter(|it| it.1 > 1 || it.0 == row.hp);
        let company = || allies.iter().flat_map(|&allies| chances.iter().map(move |&chance| (allies, chance)));
        times.flat_map(|(health, turn)| company().map(move |(allies, chance)| [health, turn, allies, chance])).collect()
    }

    fn poses(&mut self) {
        let monster = self.rules.definition(&self.row.monster);
        let has =
            |kind: &&str| monster.actions.iter().any(|it| it.kind.as_ref().is_some_and(|it| it.as_str() == *kind));
        let mut lacking: Vec<&str> = self
            .row
            .moves
            .values()
            .flatten()
            .map(|it| it.shown_by())
            .filter(|it| !it.iter().any(has))
            .filter_map(|it| it.first().copied())
            .collect();
        lacking.sort_unstable();
        lacking.dedup();
        for kind in lacking {
            self.flag(
                Code::MissingPose,
                &self.key.key("moves"),
                format!("the monster has no action of kind {kind}, to show such a move"),
            );
        }
    }

    fn encounters(&mut self) {
        let (roster, id, mut is_placed) = (self.rules.roster(), &self.row.monster, false);
        for (act, (room, name, all)) in
            roster.acts.iter().enumerate().flat_map(|(act, it)| it.encounters().map(|it| (act, it)))
        {
            for (at, foes) in all.iter().enumerate() {
                is_placed |= foes.contains(id);
                if let Some(rule) = roster.fault_of(act, room, foes).filter(|_| foes[0] == *id) {
                    let ranked = foes.iter().filter_map(|it| roster.find(it));
                    let names: Vec<String> = ranked
                        .map(|(act, it)| format!("{} (act {} {})", it.monster, act + 1, it.rank.name()))
                        .collect();
                    self.flag(
                        Code::IllegalEncounter,
                        &KeyPath::root("acts").index(act).key(name).index(at),
                        format!("{}: {rule}", names.join(", ")),
                    );
                }
            }
        }
        if !is_placed {
            self.flag(
                Code::NeverSpawned,
                &self.key.key("monster"),
                "no encounter has it, so no player will meet it".to_owned(),
            );
        }
    }
}
