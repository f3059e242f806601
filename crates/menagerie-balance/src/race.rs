//! Counts the turns that reference heroes need to kill a Descent monster, if each uses Strike once a turn.

use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, armour};
use menagerie_game::descent::Hero;
use monster_definition::{DamageType, MonsterDefinition, Stats};
use monster_runtime::{PhaseFacts, choose_phase};

use crate::figures::blow_arithmetic;
use crate::report::counted;
use crate::{Band, Gauge, PhaseSpan};

/// Past this many turns, the health that is left is divided by the last turn's damage.
const COUNTED_TURNS: u32 = 1000;

/// A party that wears a monster down. The linter changes `max_health` or `defense` to find the nearest that passes.
#[derive(Clone, Copy)]
pub struct DamageRace<'a> {
    pub monster: &'a MonsterDefinition,
    pub hero: &'a Hero,
    /// The number of heroes.
    pub party: u32,
    pub max_health: u32,
    /// The monster's defense in each phase that does not state its own.
    pub defense: u32,
}

/// How a race goes.
pub struct Course {
    /// The phases in the order in which they come.
    pub spans: Vec<PhaseSpan>,
    /// The turns to kill the monster, or `None` if it never falls.
    pub turns: Option<u32>,
}

impl<'a> DamageRace<'a> {
    pub fn new(monster: &'a MonsterDefinition, hero: &'a Hero, party: u32) -> Self {
        let defense = armour(&monster.stats, DamageType::Physical);
        Self { monster, hero, party, max_health: monster.stats.max_health.unwrap_or(1), defense }
    }

    pub fn course(self) -> Course {
        let mut spans: Vec<PhaseSpan> = Vec::new();
        let mut health = self.max_health;
        for turn in 1..=COUNTED_TURNS {
            let facts = PhaseFacts { health, max_health: self.max_health, turn, players_alive: self.party };
            let phase = choose_phase(self.monster, facts);
            let damage = self.strike(phase).on_monster(Ratio::ONE).saturating_mul(self.party);
            let turns = if turn == COUNTED_TURNS && damage > 0 { health.div_ceil(damage) } else { 1 };
            match spans.last_mut() {
                Some(last) if last.phase == phase => last.turns += turns,
                _ => spans.push(PhaseSpan { phase, turns }),
            }
            health = health.saturating_sub(damage.saturating_mul(turns));
            if health == 0 {
                return Course { turns: Some(spans.iter().map(|span| span.turns).sum()), spans };
            }
        }
        Course { spans, turns: None }
    }

    /// Returns the turns to kill, with the band that they should be in and the arithmetic behind them.
    pub fn gauge(self, band: Band) -> Gauge {
        let Course { spans, turns } = self.course();
        // Phases in a row in which a strike does the same damage are written as one.
        let mut merged: Vec<PhaseSpan> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if self.strike(last.phase) == self.strike(span.phase) => last.turns += span.turns,
                _ => merged.push(span),
            }
        }
        let each = if self.party > 1 { " each" } else { "" };
        let strike = |span: &PhaseSpan| blow_arithmetic(self.strike(span.phase), " STR", "defense") + each;
        let arithmetic = match (turns, merged.last()) {
            (None, Some(last)) => format!("{}, so it never falls", strike(last)),
            _ => {
                let steps = merged.iter().map(|span| format!("{} for {}", strike(span), counted(span.turns, "turn")));
                format!("{} HP, less {}", self.max_health, steps.collect::<Vec<_>>().join(", then "))
            }
        };
        Gauge { value: turns, band, arithmetic }
    }

    /// Returns one hero's Strike on the monster in a phase.
    pub fn strike(self, phase: usize) -> Blow {
        let stated = phase.checked_sub(1).and_then(|index| self.monster.phases[index].stats.defense);
        let stats = Stats { defense: Some(stated.unwrap_or(self.defense)), ..Stats::default() };
        Blow::neutral(self.hero, DamageType::Physical, &stats)
    }
}
