//! The author's checklist, ticked from the linter's findings and from fights.

use menagerie_game::timing::Accuracy;
use monster_definition::Role;

use crate::{Code, Matchup, Report, Tally};

/// The share of fights that an average player of the right level should win.
const WINS_ORDINARY: f64 = 0.9;
const WINS_BOSS: f64 = 0.5;
const LONGEST_ORDINARY_MS: f64 = 60_000.0;

const LINTED: [(&str, &[Code]); 11] = [
    ("Every attack hurts", &[Code::DamageBelowDefense, Code::CanRollZero]),
    ("It sits between its neighbouring tiers", &[Code::OutTanksNextTier, Code::TierInversion]),
    ("Hit, turns, HP and defense are in band", &[Code::OutOfBand, Code::Sponge]),
    (
        "Its affinities are real, and leave a way to hurt it",
        &[Code::AffinityRange, Code::UnusedAffinity, Code::StrikeProof],
    ),
    ("Its loot exists, and is modest", &[Code::BrokenReference, Code::DropCap, Code::OverpoweredDrop]),
    ("It can be outrun, and can catch up", &[Code::Sluggish, Code::WastedSpeed, Code::Inescapable]),
    ("A party is safer than one hero", &[Code::AllGlobal]),
    ("Its timing windows mean something", &[Code::QteClamped, Code::PointlessQte]),
    ("Every phase can happen, and is fair", &[Code::ShadowedPhase, Code::AntiSolo, Code::EarlyEnrage]),
    ("Its room, if it has one, works", &[Code::NeverSpawned, Code::OvertunedAdd, Code::GuttedSwarm]),
    ("It fights like no other monster", &[Code::StatClone]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    Passes,
    /// It is raised, and the file says why.
    Explained,
    Fails,
    /// There is no result to tick it from.
    Open,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub question: &'static str,
    pub tick: Tick,
    /// The codes raised, or what the fights gave.
    pub evidence: String,
}

/// The fights that [`fought`] needs, in its order.
pub fn matchups(level: u32) -> [Matchup; 3] {
    [(1, Accuracy::Average), (3, Accuracy::Average), (1, Accuracy::Passive)].map(|(party, accuracy)| Matchup {
        level,
        party,
        accuracy,
    })
}

pub fn linted(report: &Report) -> Vec<Item> {
    let items = LINTED.map(|(question, codes)| {
        let raised = || report.findings.iter().filter(|it| codes.contains(&it.code));
        let tick = match raised().next() {
            Some(_) if raised().all(|it| it.exception.is_some()) => Tick::Explained,
            Some(_) => Tick::Fails,
            None if report.figures.is_none() => Tick::Open,
            None => Tick::Passes,
        };
        let named = codes.iter().filter(|&&code| raised().any(|it| it.code == code)).map(|it| it.as_str());
        Item { question, tick, evidence: named.collect::<Vec<_>>().join(", ") }
    });
    items.into()
}

/// `tallies` are of [`matchups`].
pub fn fought(role: Role, tallies: Option<[&Tally; 3]>) -> Vec<Item> {
    let item = |question, judge: &dyn Fn([&Tally; 3]) -> (bool, String)| match tallies.map(judge) {
        Some((passes, evidence)) => Item { question, tick: if passes { Tick::Passes } else { Tick::Fails }, evidence },
        None => Item { question, tick: Tick::Open, evidence: String::new() },
    };
    let percent = |it: &Tally| format!("{:.0}%", it.win_rate() * 100.0);
    let is_boss = role.is_boss();
    let mut items = vec![
        match role {
            Role::PartyBoss => item("One usually loses, and three usually win", &|[one, three, _]| {
                let passes = one.win_rate() < WINS_BOSS && three.win_rate() > WINS_BOSS;
                (passes, format!("one wins {}, three {}", percent(one), percent(three)))
            }),
            _ => item("An average player of its level wins", &|[one, ..]| {
                (one.win_rate() >= if is_boss { WINS_BOSS } else { WINS_ORDINARY }, format!("{} alone", percent(one)))
            }),
        },
        item("Pressing in time pays", &|[one, _, passive]| {
            let [with, without] = [one, passive].map(|it| it.damage_taken as f64 / it.blows.max(1) as f64);
            let pays = with < without || one.mean(one.damage_taken) < passive.mean(passive.damage_taken);
            (pays, format!("{with:.1} HP a blow, and {without:.1} with no press"))
        }),
        item("Every blow reaches its target", &|all| {
            let (misses, blows) = all.iter().fold((0, 0), |sum, it| (sum.0 + it.misses, sum.1 + it.blows + it.misses));
            (misses == 0, format!("{misses} of {blows} missed"))
        }),
    ];
    items.extend((!is_boss).then(|| {
        item("A fight takes under a minute", &|[one, ..]| {
            let ms = one.mean(one.duration_ms);
            (ms < LONGEST_ORDINARY_MS, format!("{:.0} s, without menus", ms / 1000.0))
        })
    }));
    items
}
