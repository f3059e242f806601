//! Works out the exact odds of a Delve fight toe to toe, in which the hero goes first and nobody runs or casts.

use serde::{Deserialize, Serialize};

use super::{Blow, Foe, Hero, Rules, Spread, Trait};

/// A duel that lasts longer is undecided.
pub const MOST_ROUNDS: u32 = 500;
/// The sums stop once the chance that the duel is still going is under this.
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    /// The chance that the hero wins, from 0 to 1.
    pub win: f64,
    /// The chance that the hero dies, from 0 to 1.
    pub loss: f64,
    /// The mean of the health that the hero loses.
    pub health_lost: f64,
    /// The mean of the number of rounds.
    pub rounds: f64,
}

/// All that can change about the foe in a duel.
#[derive(Clone, Copy, PartialEq)]
struct FoeState {
    /// True while its suit is whole.
    is_suited: bool,
    /// The turns of venom that it has left.
    venom: u32,
    health: u32,
}

/// The damage of one of the hero's blows, in each state of the foe that bears on it.
struct Spreads {
    /// This is indexed by whether the foe's suit is whole, and then by whether it has more than its last point, which
    /// no chip takes.
    by_state: [[Spread; 2]; 2],
}

/// Follows the chance of each state of the foe from round to round.
struct FoeOdds<'a> {
    foe: &'a Foe,
    rules: &'a Rules,
    /// Each state in which the foe may still be alive, with its chance.
    chances: Vec<(FoeState, f64)>,
    /// True if the last round changed none of them, as when the foe mends all that it is dealt.
    is_steady: bool,
}

impl Duel {
    /// Works out a duel. The hero shoots while the ammunition or the charges last, unless the foe is proof
    /// against that, and then swings.
    pub fn new(hero: &Hero, foe: &Foe, rules: &Rules) -> Self {
        // Neither side's dice depend on the other's, so each side is followed alone.
        let start = FoeState { is_suited: foe.suit.is_some(), venom: foe.venom, health: foe.health };
        let mut foe_odds = FoeOdds { foe, rules, chances: vec![(start, 1.0)], is_steady: false };
        let mut foe_lives = 1.0;
        // This holds the chance of each amount of health that the hero has lost. The last amount is death.
        let mut wounds = vec![0.0; hero.health as usize + 1];
        wounds[0] = 1.0;

        let shooting = hero.shot_at(foe, rules).map(|shot| (shot, foe_odds.spreads(shot.blow)));
        let shots = shooting.as_ref().map_or(0, |(shot, _)| shot.left);
        let swinging = foe_odds.spreads(hero.swing(rules));
        let taken: Vec<f64> = foe.blow(rules).spread(hero.armor(rules), hero.health).chances().collect();
        let mut duel = Self::default();
        for round in 0..MOST_ROUNDS {
            let foe_dies = match &shooting {
                Some((shot, spreads)) if round < shot.left => foe_odds.round(spreads, shot.venom),
                _ if foe_odds.is_steady && round > shots => 0.0,
                _ => foe_odds.round(&swinging, 0),
            };
            let (&fallen, standing) = wounds.split_last().expect("it has a place for no wound");
            let lost_if_standing: f64 = (0..).zip(standing).map(|(lost, chance)| f64::from(lost) * chance).sum();
            duel.rounds += foe_lives * (1.0 - fallen);
            duel.win += foe_dies * (1.0 - fallen);
            duel.health_lost += foe_dies * lost_if_standing;
            foe_lives -= foe_dies;
            wound(&mut wounds, &taken);
            duel.loss += foe_lives * (wounds[hero.health as usize] - fallen);
            if 1.0 - duel.win - duel.loss < NEGLIGIBLE {
                break;
            }
        }
        duel.health_lost += duel.loss * f64::from(hero.health);
        duel
    }

    /// Names all that could change this duel and that its odds do not count.
    pub fn leaves_out(hero: &Hero, foe: &Foe, rules: &Rules) -> Vec<String> {
        let row = rules.row(&foe.monster);
        let traits = foe.traits(rules).chain(hero.traits(rules)).filter(|each| Trait::bears_on_a_duel(each));
        let mut names: Vec<String> = traits.map(|each| each.id.to_string()).collect();
        names.extend(row.spell.iter().map(|spell| spell.attack.to_string()));
        names.extend(row.inflicts.iter().map(ToString::to_string));
        names.extend(foe.statuses.doses().iter().chain(hero.statuses.doses()).map(|dose| dose.status.id.to_string()));
        if let Some(shot) = hero.shot_at(foe, rules) {
            let spent = rules.ware(&hero.pack[shot.from].id);
            if !spent.does.is_empty() {
                names.push(format!("your wand's {}", spent.name.rsplit(' ').next().unwrap_or_default()));
            }
        }
        let mut distinct: Vec<String> = Vec::new();
        for name in names.iter().map(|name| name.replace('-', " ")) {
            if !distinct.contains(&name) {
                distinct.push(name);
            }
        }
        distinct
    }
}

/// Changes the chance of each amount of health lost by one more blow, which has these chances of each amount of damage.
fn wound(wounds: &mut [f64], blow: &[f64]) {
    let death = wounds.len() - 1;
    // The worst wounds go first, so that nothing is moved twice.
    for lost in (0..death).rev() {
        let was = std::mem::take(&mut wounds[lost]);
        for (damage, chance) in blow.iter().enumerate() {
            wounds[(lost + damage).min(death)] += was * chance;
        }
    }
}

impl FoeOdds<'_> {
    /// Counts a blow's damage once for each state, so that no round need count it again.
    fn spreads(&self, blow: Blow) -> Spreads {
        let bare = self.rules.row(&self.foe.monster).armor();
        let suited = self.foe.armor(self.rules);
        Spreads { by_state: [bare, suited].map(|armor| [1, 2].map(|health| blow.spread(armor, health))) }
    }

    /// Plays one blow of the hero's, which gives `venom` turns of venom if it wounds, and then the foe's upkeep.
    /// Returns the chance that the foe dies of them.
    fn round(&mut self, spreads: &Spreads, venom: u32) -> f64 {
        let row = self.rules.row(&self.foe.monster);
        // The next chances are summed in a table with a place for every state.
        let healths = row.hp.max(self.foe.health) + 1;
        let venoms = self.chances.iter().fold(venom.max(self.foe.venom), |most, (state, _)| most.max(state.venom)) + 1;
        let place_of = |state: FoeState| (u32::from(state.is_suited) * venoms + state.venom) * healths + state.health;
        let state_at = |place: u32| FoeState {
            is_suited: place / healths >= venoms,
            venom: place / healths % venoms,
            health: place % healths,
        };
        let mut next = vec![0.0; (2 * venoms * healths) as usize];
        let mut dies = 0.0;
        for &(before, was) in &self.chances {
            let spread = &spreads.by_state[usize::from(before.is_suited)][usize::from(before.health > 1)];
            for (damage, (&all, &excellent)) in (0..).zip(spread.ways.iter().zip(&spread.excellent)) {
                let venom = if damage > 0 { before.venom.max(venom) } else { before.venom };
                let (health, venom) = row.upkeep(before.health.saturating_sub(damage), venom);
                // An excellent hit shatters the suit.
                for (is_suited, ways) in [(before.is_suited, all - excellent), (false, excellent)] {
                    let chance = was * ways as f64 / spread.total as f64;
                    if health == 0 {
                        dies += chance;
                    } else {
                        next[place_of(FoeState { is_suited, venom, health }) as usize] += chance;
                    }
                }
            }
        }
        let possible = (0..).zip(next).filter(|&(_, chance)| chance > 0.0);
        let after: Vec<(FoeState, f64)> = possible.map(|(place, chance)| (state_at(place), chance)).collect();
        let is_as_before = |(&(state, now), &(former, was)): (&(FoeState, f64), &(FoeState, f64))| {
            state == former && f64::abs(now - was) < NEGLIGIBLE
        };
        self.is_steady =
            dies == 0.0 && after.len() == self.chances.len() && after.iter().zip(&self.chances).all(is_as_before);
        self.chances = after;
        dies
    }
}
