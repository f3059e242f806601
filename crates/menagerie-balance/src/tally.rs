//! What came of some fights. It holds only sums of whole numbers, so their order cannot change it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use menagerie_game::descent::Attribute;
use menagerie_game::descent::battle::{Battle, BattleEvent, FighterId, Outcome};

/// For a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    /// Given up as endless. They are not wins.
    pub unfinished: u64,
    /// By length in turns, the fights that were not won and those that were.
    pub lengths: BTreeMap<u32, [u64; 2]>,
    /// By the whole party, overkill included.
    pub damage_taken: u64,
    /// What the party began with.
    pub party_health: u64,
    pub heroes_fallen: u64,
    pub foes_escaped: u64,
    /// Those who came after the first turn had begun.
    pub foes_joined: u64,
    pub staggers: u64,
    /// Blows that reached a hero, and those of them that were parried.
    pub blows: u64,
    pub parries: u64,
    /// Blows whose volume touched nobody.
    pub misses: u64,
    /// With no time spent in menus.
    pub duration_ms: u64,
}

impl Tally {
    pub(crate) fn watch(&mut self, report: &BattleEvent) {
        match *report {
            BattleEvent::HeroHurt { damage, .. } => self.damage_taken += u64::from(damage),
            BattleEvent::Fell(FighterId::Hero(_)) => self.heroes_fallen += 1,
            BattleEvent::TurnBegan(1) => self.foes_joined = 0,
            BattleEvent::Joined(_) => self.foes_joined += 1,
            BattleEvent::Escaped(_) => self.foes_escaped += 1,
            BattleEvent::Staggered(_) => self.staggers += 1,
            BattleEvent::Missed { .. } => self.misses += 1,
            BattleEvent::Defended { grade, .. } => {
                self.blows += 1;
                self.parries += u64::from(grade.parries());
            }
            _ => {}
        }
    }

    pub(crate) fn close(&mut self, battle: &Battle, most_turns: u32) {
        let is_won = battle.outcome() == Some(Outcome::Won);
        self.fights += 1;
        self.wins += u64::from(is_won);
        self.unfinished += u64::from(battle.outcome().is_none());
        self.lengths.entry(battle.turns().turn().min(most_turns)).or_default()[usize::from(is_won)] += 1;
        self.party_health += battle.heroes().iter().map(|it| u64::from(it.hero.attributes[Attribute::Hp])).sum::<u64>();
        self.duration_ms += battle.now_ms() as u64;
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (turns, [lost, won]) in other.lengths {
            let counts = self.lengths.entry(turns).or_default();
            *counts = [counts[0] + lost, counts[1] + won];
        }
        Self {
            fights: self.fights + other.fights,
            wins: self.wins + other.wins,
            unfinished: self.unfinished + other.unfinished,
            lengths: self.lengths,
            damage_taken: self.damage_taken + other.damage_taken,
            party_health: self.party_health + other.party_health,
            heroes_fallen: self.heroes_fallen + other.heroes_fallen,
            foes_escaped: self.foes_escaped + other.foes_escaped,
            foes_joined: self.foes_joined + other.foes_joined,
            staggers: self.staggers + other.staggers,
            blows: self.blows + other.blows,
            parries: self.parries + other.parries,
            misses: self.misses + other.misses,
            duration_ms: self.duration_ms + other.duration_ms,
        }
    }

    /// One of its sums, for each fight.
    pub fn mean(&self, sum: u64) -> f64 {
        sum as f64 / self.fights.max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins)
    }

    /// Wilson's 95% interval, which keeps its width at 0 and at 1.
    pub fn interval(&self) -> [f64; 2] {
        let (rate, fights) = (self.win_rate(), self.fights.max(1) as f64);
        let (middle, scale) = (rate + Z * Z / (2.0 * fights), 1.0 + Z * Z / fights);
        let half = Z * libm::sqrt(rate * (1.0 - rate) / fights + Z * Z / (4.0 * fights * fights));
        [((middle - half) / scale).clamp(0.0, rate), ((middle + half) / scale).clamp(rate, 1.0)]
    }

    pub fn mean_turns(&self) -> f64 {
        self.mean(self.lengths.iter().map(|(&turns, [lost, won])| u64::from(turns) * (lost + won)).sum())
    }

    /// From 0 to 1.
    pub fn share_of_health_lost(&self) -> f64 {
        (self.damage_taken as f64 / self.party_health.max(1) as f64).min(1.0)
    }

    /// [`lengths`](Self::lengths), from the shortest to the longest in at most so many equal bins.
    pub fn spread(&self, bins: u32) -> Vec<(RangeInclusive<u32>, [u64; 2])> {
        let (first, last) = (self.turns_within(0), self.turns_within(100));
        let width = (last - first + 1).div_ceil(bins.max(1));
        let count = |turns: RangeInclusive<u32>| {
            [0, 1].map(|side| self.lengths.range(turns.clone()).map(|it| it.1[side]).sum())
        };
        (first..=last)
            .step_by(width as usize)
            .map(|from| from..=from + width - 1)
            .map(|it| (it.clone(), count(it)))
            .collect()
    }

    /// The fewest turns within which this percentage of the fights ended.
    pub fn turns_within(&self, percent: u64) -> u32 {
        let mut ended = 0;
        let found = self.lengths.iter().find(|(_, [lost, won])| {
            ended += lost + won;
            ended * 100 >= self.fights * percent
        });
        found.map_or(0, |(&turns, _)| turns)
    }
}
