//! Answers the author's checklist for a Descent monster, from the linter's findings and from simulated fights.

use menagerie_game::timing::Accuracy;
use monster_definition::Role;
use serde::{Deserialize, Serialize};

use crate::{Code, Finding, Matchup, Report, Tally};

/// The share of fights against an ordinary monster that an average player of the right level should win.
const WIN_RATE_ORDINARY: f64 = 0.9;
/// The share of fights against a boss that such a player should win.
const WIN_RATE_BOSS: f64 = 0.5;
/// The mean fight against an ordinary monster should be shorter than this.
const LONGEST_ORDINARY_MS: f64 = 60_000.0;

/// Each question that the linter answers, with the codes that fail it.
const LINTED: [(&str, &[Code]); 14] = [
    ("Every attack hurts", &[Code::DamageBelowDefense, Code::CanRollZero, Code::NeverAttacks]),
    ("No blow and no turn is too much to come back from", &[Code::OneShot, Code::HeavyTurn, Code::StunLock]),
    ("The fight moves toward its end", &[Code::OutHeals, Code::SlowTurn]),
    ("It sits between its neighbouring tiers", &[Code::OutTanksNextTier, Code::TierInversion]),
    ("Hit, turns, HP and defense are in band", &[Code::OutOfBand, Code::Sponge]),
    (
        "Its affinities are real, and leave a way to hurt it",
        &[Code::AffinityRange, Code::UnusedAffinity, Code::StrikeProof, Code::ResistsAll],
    ),
    ("Its loot exists, and is modest", &[Code::BrokenReference, Code::DropCap, Code::OverpoweredDrop]),
    ("It can be outrun, and can catch up", &[Code::Sluggish, Code::WastedSpeed, Code::Inescapable]),
    ("A party is safer than one hero", &[Code::AllGlobal]),
    (
        "Its timing windows can be met, and mean something",
        &[Code::UnmeetableWindow, Code::QteClamped, Code::PointlessQte],
    ),
    (
        "Its actions, chains, parts, casts and summons can be answered",
        &[Code::UnknownKind, Code::CrowdedRing, Code::Unbreakable, Code::OvertunedSummon],
    ),
    ("Every phase can happen, and is fair", &[Code::ShadowedPhase, Code::AntiSolo, Code::EarlyEnrage]),
    ("Its room, if it has one, works", &[Code::NeverSpawned, Code::OvertunedAdd, Code::GuttedSwarm]),
    ("It fights like no other monster", &[Code::StatClone]),
];

/// The answer to one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tick {
    Passes,
    /// The linter raised it, but the file has an exception that says why.
    Explained,
    Fails,
    /// There is no result to answer it from yet.
    Open,
}

/// One line of the checklist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub question: String,
    pub tick: Tick,
    /// The codes that were raised, or the figures that the fights gave. It may be empty.
    pub evidence: String,
}

/// Returns the fights that [`fought`] needs: one average player, three of them, and one player who never presses.
pub fn matchups(level: u32) -> [Matchup; 3] {
    [
        Matchup { level, party: 1, accuracy: Accuracy::Average },
        Matchup { level, party: 3, accuracy: Accuracy::Average },
        Matchup { level, party: 1, accuracy: Accuracy::Passive },
    ]
}

/// Returns the items that the linter's report answers.
pub fn linted(report: &Report) -> Vec<Item> {
    let mut items = Vec::new();
    for (question, codes) in LINTED {
        let raised: Vec<&Finding> = report.findings.iter().filter(|finding| codes.contains(&finding.code)).collect();
        let tick = if raised.iter().any(|finding| finding.exception.is_none()) {
            Tick::Fails
        } else if !raised.is_empty() {
            Tick::Explained
        } else if report.figures.is_none() {
            Tick::Open
        } else {
            Tick::Passes
        };
        let raised_codes = codes.iter().filter(|&&code| raised.iter().any(|finding| finding.code == code));
        let names: Vec<&str> = raised_codes.map(|code| code.as_str()).collect();
        items.push(Item { question: question.to_owned(), tick, evidence: names.join(", ") });
    }
    items
}

/// Returns the items that fights answer. `tallies` are those of [`matchups`], and with none every item is open.
pub fn fought(role: Role, tallies: Option<[&Tally; 3]>) -> Vec<Item> {
    let fights = tallies.map(|[alone, three, passive]| Fights { role, alone, three, passive });
    let item = |question: &str, judge: fn(Fights<'_>) -> Answer| {
        let (tick, evidence) = match fights.map(judge) {
            Some(Answer { passes: true, evidence }) => (Tick::Passes, evidence),
            Some(Answer { passes: false, evidence }) => (Tick::Fails, evidence),
            None => (Tick::Open, String::new()),
        };
        Item { question: question.to_owned(), tick, evidence }
    };
    let mut items = Vec::new();
    if role == Role::PartyBoss {
        items.push(item("One usually loses, and three usually win", needs_a_party));
    } else {
        items.push(item("An average player of its level wins", can_be_beaten_alone));
    }
    items.push(item("Pressing in time pays", pressing_pays));
    items.push(item("Every blow reaches its target", no_blow_misses));
    if !role.is_boss() {
        items.push(item("A fight takes under a minute", is_brief));
    }
    items
}

#[derive(Clone, Copy)]
struct Fights<'a> {
    role: Role,
    alone: &'a Tally,
    three: &'a Tally,
    passive: &'a Tally,
}

struct Answer {
    passes: bool,
    evidence: String,
}

fn percent_won(tally: &Tally) -> String {
    format!("{:.0}%", tally.win_rate() * 100.0)
}

fn needs_a_party(Fights { alone, three, .. }: Fights<'_>) -> Answer {
    Answer {
        passes: alone.win_rate() < WIN_RATE_BOSS && three.win_rate() > WIN_RATE_BOSS,
        evidence: format!("one wins {}, three {}", percent_won(alone), percent_won(three)),
    }
}

fn can_be_beaten_alone(Fights { role, alone, .. }: Fights<'_>) -> Answer {
    let needed = if role.is_boss() { WIN_RATE_BOSS } else { WIN_RATE_ORDINARY };
    Answer { passes: alone.win_rate() >= needed, evidence: format!("{} alone", percent_won(alone)) }
}

fn pressing_pays(Fights { alone, passive, .. }: Fights<'_>) -> Answer {
    let per_blow = |tally: &Tally| tally.damage_taken as f64 / tally.blows.max(1) as f64;
    let per_fight = |tally: &Tally| tally.mean(tally.damage_taken);
    Answer {
        passes: per_blow(alone) < per_blow(passive) || per_fight(alone) < per_fight(passive),
        evidence: format!("{:.1} HP a blow, and {:.1} with no press", per_blow(alone), per_blow(passive)),
    }
}

fn no_blow_misses(Fights { alone, three, passive, .. }: Fights<'_>) -> Answer {
    let misses = alone.misses + three.misses + passive.misses;
    let blows = misses + alone.blows + three.blows + passive.blows;
    Answer { passes: misses == 0, evidence: format!("{misses} of {blows} missed") }
}

fn is_brief(Fights { alone, .. }: Fights<'_>) -> Answer {
    let mean_ms = alone.mean(alone.duration_ms);
    Answer { passes: mean_ms < LONGEST_ORDINARY_MS, evidence: format!("{:.0} s, without menus", mean_ms / 1000.0) }
}
