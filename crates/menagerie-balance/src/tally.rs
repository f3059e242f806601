//! Adds up how some simulated Descent fights went.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use menagerie_game::descent::Attribute;
use menagerie_game::descent::battle::{Battle, BattleEvent, FighterId, Outcome};
use serde::{Deserialize, Serialize};

/// The standard deviations on each side of the mean that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// The totals over some fights. They are all whole numbers, so the order in which fights are merged cannot change them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    /// The fights that were given up as endless. They are not wins.
    pub unfinished: u64,
    /// For each length in turns, the number of fights that were not won and then the number that were.
    pub lengths: BTreeMap<u32, [u64; 2]>,
    /// The damage that the whole party took, overkill included.
    pub damage_taken: u64,
    /// The part of `damage_taken` that statuses did.
    pub damage_from_statuses: u64,
    /// The casts and parts that were broken.
    pub breaks: u64,
    /// The chains that were parried whole.
    pub counters: u64,
    /// The health that the party began with.
    pub party_health: u64,
    pub heroes_fallen: u64,
    pub foes_escaped: u64,
    /// The foes who came after the first turn had begun, on foot or summoned.
    pub foes_joined: u64,
    /// The times that a foe was staggered.
    pub staggers: u64,
    /// The foes' blows that reached a hero.
    pub blows: u64,
    /// Those of the `blows` that were parried.
    pub parries: u64,
    /// The foes' blows whose contact volume touched nobody.
    pub misses: u64,
    /// The fights' length on the battle's clock. In an open arena, no time is spent in menus.
    pub duration_ms: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, event: &BattleEvent) {
        match *event {
            BattleEvent::HeroHurt { damage, .. } => self.damage_taken += u64::from(damage),
            BattleEvent::Suffered { who: FighterId::Hero(_), damage, .. } => {
                self.damage_taken += u64::from(damage);
                self.damage_from_statuses += u64::from(damage);
            }
            BattleEvent::CastBroken(_) | BattleEvent::PartHurt { is_broken: true, .. } => self.breaks += 1,
            BattleEvent::ChainParried { .. } => self.counters += 1,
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

    /// Counts a battle that is over, or is being given up. A longer one than `most_turns` counts as that long.
    pub(crate) fn count_ending(&mut self, battle: &Battle, most_turns: u32) {
        let is_won = battle.outcome() == Some(Outcome::Won);
        self.fights += 1;
        self.wins += u64::from(is_won);
        self.unfinished += u64::from(battle.outcome().is_none());
        let [lost, won] = self.lengths.entry(battle.turns().turn().min(most_turns)).or_default();
        *lost += u64::from(!is_won);
        *won += u64::from(is_won);
        for fighter in battle.heroes() {
            self.party_health += u64::from(fighter.hero.attributes[Attribute::Hp]);
        }
        self.duration_ms += battle.now_ms() as u64;
    }

    /// Adds two tallies together.
    pub fn merge(mut self, other: Self) -> Self {
        for (turns, [other_lost, other_won]) in other.lengths {
            let [lost, won] = self.lengths.entry(turns).or_default();
            *lost += other_lost;
            *won += other_won;
        }
        Self {
            fights: self.fights + other.fights,
            wins: self.wins + other.wins,
            unfinished: self.unfinished + other.unfinished,
            lengths: self.lengths,
            damage_taken: self.damage_taken + other.damage_taken,
            damage_from_statuses: self.damage_from_statuses + other.damage_from_statuses,
            breaks: self.breaks + other.breaks,
            counters: self.counters + other.counters,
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

    /// Divides one of its totals by the number of fights.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.fights.max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins)
    }

    /// Returns the low and high ends of the win rate's 95% confidence interval.
    pub fn interval(&self) -> [f64; 2] {
        win_rate_interval(self.wins, self.fights)
    }

    pub fn mean_turns(&self) -> f64 {
        self.mean(self.lengths.iter().map(|(&turns, [lost, won])| u64::from(turns) * (lost + won)).sum())
    }

    /// Returns the damage taken as a share of the party's health, from 0 to 1.
    pub fn share_of_health_lost(&self) -> f64 {
        (self.damage_taken as f64 / self.party_health.max(1) as f64).min(1.0)
    }

    /// Returns [`lengths`](Self::lengths) as a histogram of at most `bins` equal bins, from the shortest fight to the
    /// longest. Each bin is its range of turns, and the fights in it that were not won and that were.
    pub fn spread(&self, bins: u32) -> Vec<(RangeInclusive<u32>, [u64; 2])> {
        let shortest = self.turns_within(0);
        let longest = self.turns_within(100);
        let width = (longest - shortest + 1).div_ceil(bins.max(1));
        let mut histogram = Vec::new();
        for first in (shortest..=longest).step_by(width as usize) {
            let turns = first..=first + width - 1;
            let counts = || self.lengths.range(turns.clone()).map(|(_, counts)| counts);
            let lost = counts().map(|[lost, _]| lost).sum();
            let won = counts().map(|[_, won]| won).sum();
            histogram.push((turns, [lost, won]));
        }
        histogram
    }

    /// Returns the fewest turns within which this percentage of the fights ended.
    pub fn turns_within(&self, percent: u64) -> u32 {
        let mut ended = 0;
        for (&turns, [lost, won]) in &self.lengths {
            ended += lost + won;
            if ended * 100 >= self.fights * percent {
                return turns;
            }
        }
        0
    }
}

/// Returns Wilson's 95% interval for a win rate. Unlike the normal approximation, it keeps its width at 0 and at 1.
pub(crate) fn win_rate_interval(wins: u64, games: u64) -> [f64; 2] {
    let games = games.max(1) as f64;
    let rate = wins as f64 / games;
    let middle = rate + Z * Z / (2.0 * games);
    let half_width = Z * libm::sqrt(rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games));
    let scale = 1.0 + Z * Z / games;
    [((middle - half_width) / scale).clamp(0.0, rate), ((middle + half_width) / scale).clamp(rate, 1.0)]
}
