//! The job of having bots fight a monster at every level and size of party. It sends its results as they grow.

use menagerie_balance::{Matchup, Study, StudyResults, Tally, checklist};
use menagerie_game::LARGEST_PARTY;
use menagerie_game::timing::Accuracy;
use monster_definition::Role;
use monster_runtime::Kind;
use serde::{Deserialize, Serialize};

use crate::job::pack;
use crate::lint::{ChecklistItem, Standards};
use crate::{Caller, Job, Sources};

/// The results so far are sent after this many fights.
const FIGHTS_AN_ANSWER: usize = 400;
/// The most bars in the chart of fight lengths.
const BARS: u32 = 24;

#[derive(Serialize, Deserialize)]
pub struct Simulate {
    pub sources: Sources,
    /// How well the bots time their presses.
    pub accuracy: Accuracy,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Results {
    /// The share of the fights that is done, from 0 to 1.
    pub progress: f64,
    /// The level that the monster is meant for.
    pub level: u32,
    /// The highest level that is fought at. The lowest is 1.
    pub last_level: u32,
    /// One for each level and size of party that has had a fight.
    pub cells: Vec<Cell>,
    /// The part of the author's checklist that needs fights.
    pub checklist: Vec<ChecklistItem>,
}

/// The fights at one level with one size of party.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cell {
    pub level: u32,
    /// The number of heroes.
    pub party: usize,
    pub percent_won: u32,
    pub percent_of_health_lost: u32,
    /// How long the fights took, from the shortest to the longest.
    pub lengths: Vec<LengthBar>,
    /// The range of turns that holds nine fights in ten, such as "3 to 5".
    pub usual_turns: String,
    pub facts: Vec<Fact>,
}

/// The fights that ended within a range of turns.
#[derive(Debug, Serialize, Deserialize)]
pub struct LengthBar {
    pub first_turn: u32,
    /// Counts the fights that the heroes won.
    pub won: u64,
    pub lost: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fact {
    pub name: String,
    pub value: String,
}

impl Job for Simulate {
    const NAME: &'static str = "simulate";
    type Answer = Results;

    async fn run(self, caller: &dyn Caller) -> Results {
        let monster = self.sources.load().definition;
        let standards = Standards::shared();
        let last_level = standards.bundle.table.last_level();
        let mut study = Study::new(&Kind::new(&monster), self.accuracy, &standards.bundle);
        for fought in 0.. {
            if fought % FIGHTS_AN_ANSWER == 0 {
                caller.send(pack(&self.results(study.results(), monster.role, last_level)));
            }
            if !study.step() {
                break;
            }
            caller.pause().await;
        }
        self.results(study.results(), monster.role, last_level)
    }
}

impl Simulate {
    fn results(&self, study: &StudyResults, role: Role, last_level: u32) -> Results {
        let mut cells = Vec::new();
        for level in 1..=last_level {
            for party in 1..=LARGEST_PARTY {
                if let Some(tally) = study.tally(Matchup { level, party, accuracy: self.accuracy }) {
                    cells.push(cell(level, party, tally));
                }
            }
        }
        let checklist = checklist::fought(role, study.for_checklist()).into_iter().map(ChecklistItem::from);
        Results { progress: study.progress(), level: study.level, last_level, cells, checklist: checklist.collect() }
    }
}

fn cell(level: u32, party: usize, tally: &Tally) -> Cell {
    let percent = |share: f64| (share * 100.0).round() as u32;
    let usual_turns = format!("{} to {}", tally.turns_within(5), tally.turns_within(95));
    let bars =
        tally.spread(BARS).into_iter().map(|(turns, [lost, won])| LengthBar { first_turn: *turns.start(), won, lost });
    Cell {
        level,
        party,
        percent_won: percent(tally.win_rate()),
        percent_of_health_lost: percent(tally.share_of_health_lost()),
        lengths: bars.collect(),
        facts: facts(tally, &usual_turns),
        usual_turns,
    }
}

fn facts(tally: &Tally, usual_turns: &str) -> Vec<Fact> {
    let fact = |name: &str, value: String| Fact { name: name.to_owned(), value };
    let [low, high] = tally.interval().map(|share| share * 100.0);
    let damage = format!("{:.0} of {:.0} HP", tally.mean(tally.damage_taken), tally.mean(tally.party_health));
    let mut facts = vec![
        fact("Won", format!("{} of {} ({low:.0} to {high:.0}%)", tally.wins, tally.fights)),
        fact("Mean turns", format!("{:.1}", tally.mean_turns())),
        fact("Nine in ten take", usual_turns.to_owned()),
        fact("Damage taken", damage),
    ];
    if tally.foes_escaped > 0 {
        facts.push(fact("Ran away", tally.foes_escaped.to_string()));
    }
    if tally.unfinished > 0 {
        facts.push(fact("Endless", tally.unfinished.to_string()));
    }
    facts
}
