//! Sums up what a hero's relics reward in a few coarse numbers, so that heroes who should hold alike share one solver.

use menagerie_game::gambit::{Boon, Count, Hand, Held, Perk, Trigger};

/// What a bot plays for, beyond the plain damage of a hand. Each number is in points of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aim {
    straight: u32,
    /// This is for each 1, each 2 and each 3 in the hand.
    low_dice: [u32; 3],
    /// This is for each reroll that is left.
    thrift: u32,
    has_short_straight: bool,
    has_loose_straight: bool,
}

/// Gives a perk's worth for each that it counts, in tenths of a point of damage.
fn tenths(perk: &Perk) -> u32 {
    let each = match perk.gives {
        Boon::Damage | Boon::Block | Boon::Heal => 10,
        Boon::Pips => 8,
        Boon::Splash => 4,
        Boon::Might => 1,
        Boon::Growth => 30,
        _ => 0,
    };
    each * perk.amount
}

impl Aim {
    pub fn of(perks: &[Held<'_>]) -> Self {
        let mut sum = Self::default();
        for Held { perk, .. } in perks {
            sum.has_short_straight |= perk.gives == Boon::ShortStraight;
            sum.has_loose_straight |= perk.gives == Boon::LooseStraight;
            let worth = if perk.on == Trigger::Score { tenths(perk) } else { 0 };
            let mut add_low = |numbers: &[u8], worth: u32| {
                for (number, weight) in (1..).zip(&mut sum.low_dice) {
                    *weight += if numbers.contains(&number) { worth } else { 0 };
                }
            };
            match &perk.per {
                Count::Hand(hands) if hands.contains(&Hand::Straight) => sum.straight += worth,
                Count::Variety => sum.straight += 2 * worth,
                Count::Scored(numbers) | Count::Shown(numbers) => add_low(numbers, worth),
                Count::AllScored(numbers) => add_low(numbers, worth / 4),
                Count::FirstRoll => sum.thrift += worth / 2,
                Count::RerollsLeft => sum.thrift += worth,
                _ => {}
            }
        }
        let rounded = |tenths: u32, step: u32, most: u32| ((tenths + step * 5) / (step * 10) * step).min(most);
        sum.straight = rounded(sum.straight, 6, 24);
        sum.low_dice = sum.low_dice.map(|weight| rounded(weight, 2, 6));
        sum.thrift = rounded(sum.thrift, 2, 8);
        sum
    }

    /// Gives the part of it that is kept under a hex. Solving each aim under each set of hexes would take too long.
    pub fn under_hex(self) -> Self {
        Self { thrift: self.thrift, ..Self::default() }
    }

    /// Gives perks that reward just what it aims at.
    pub fn perks(self) -> Vec<Perk> {
        let damage = |per, amount| Perk { on: Trigger::Score, per, gives: Boon::Damage, amount };
        let rule = |gives, holds: bool| Perk { on: Trigger::Always, per: Count::Once, gives, amount: holds.into() };
        let mut perks = vec![
            damage(Count::Hand(vec![Hand::Straight]), self.straight),
            damage(Count::RerollsLeft, self.thrift),
            rule(Boon::ShortStraight, self.has_short_straight),
            rule(Boon::LooseStraight, self.has_loose_straight),
        ];
        perks.extend((1..).zip(self.low_dice).map(|(number, weight)| damage(Count::Scored(vec![number]), weight)));
        perks.retain(|perk| perk.amount > 0);
        perks
    }
}
