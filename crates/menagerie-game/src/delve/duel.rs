//! The odds of a fight toe to toe, in which the hero goes first and nobody runs or casts.

use serde::{Deserialize, Serialize};

use super::{Blow, Foe, Hero, Rules, Spread};

/// A duel that lasts longer is undecided.
const MOST_ROUNDS: u32 = 500;
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub win: f64,
    pub loss: f64,
    /// Means.
    pub health_lost: f64,
    pub rounds: f64,
}

/// The chance of each state of the foe: whether its suit is whole, its turns of venom, and its health.
struct Chain<'a> {
    foe: &'a Foe,
    rules: &'a Rules,
    chances: Vec<((bool, u32, u32), f64)>,
}

impl Duel {
    /// The hero shoots while the ammunition or the charges last, and then swings.
    pub fn new(hero: &Hero, foe: &Foe, rules: &Rules) -> Self {
        let (shot, swing) = (hero.shot(rules), hero.swing(rules));
        let taken = foe.blow(rules).spread(hero.armor(rules), hero.health);
        let mut chain = Chain { foe, rules, chances: vec![((foe.suit.is_some(), foe.venom, foe.health), 1.0)] };
        // Neither side's dice depend on the other's, so each is followed alone. This is by health lost.
        let mut wounds = vec![0.0; hero.health as usize + 1];
        wounds[0] = 1.0;
        let (mut duel, mut foe_lives) = (Self::default(), 1.0);
        let mut spreads = [shot.map(|it| chain.spreads(it.blow)), Some(chain.spreads(swing))];
        for round in 0..MOST_ROUNDS {
            let shot = shot.filter(|it| round < it.left);
            let Some(spreads) = &mut spreads[usize::from(shot.is_none())] else { break };
            let dies = chain.round(spreads, shot.map_or(0, |it| it.venom));
            let (&fallen, standing) = wounds.split_last().expect("it has a place for no wound");
            duel.rounds += foe_lives * (1.0 - fallen);
            duel.win += dies * (1.0 - fallen);
            duel.health_lost += dies * (0..).zip(standing).map(|(lost, it)| f64::from(lost) * it).sum::<f64>();
            foe_lives -= dies;
            wounds = wounded(&wounds, &taken);
            duel.loss += foe_lives * (wounds[hero.health as usize] - fallen);
            if 1.0 - duel.win - duel.loss < NEGLIGIBLE {
                break;
            }
        }
        Self { health_lost: duel.health_lost + duel.loss * f64::from(hero.health), ..duel }
    }
}

fn wounded(before: &[f64], blow: &Spread) -> Vec<f64> {
    let mut after = vec![0.0; before.len()];
    for (lost, was) in before.iter().enumerate() {
        blow.chances().enumerate().for_each(|(more, it)| after[(lost + more).min(before.len() - 1)] += was * it);
    }
    after
}

impl Chain<'_> {
    /// By whether its suit is whole, and whether it has more than its last point, which no chip takes.
    fn spreads(&self, blow: Blow) -> [[Spread; 2]; 2] {
        [self.rules.row(&self.foe.monster).armor(), self.foe.armor(self.rules)]
            .map(|armor| [1, 2].map(|health| blow.spread(armor, health)))
    }

    /// The hero's go and the foe's upkeep. Gives the chance that it dies in them.
    fn round(&mut self, spreads: &[[Spread; 2]; 2], venom: u32) -> f64 {
        let row = self.rules.row(&self.foe.monster);
        let (healths, venoms) = (row.hp.max(self.foe.health) + 1, venom.max(self.foe.venom) + 1);
        let venoms = self.chances.iter().fold(venoms, |most, it| most.max(it.0.1 + 1));
        let (mut next, mut dies) = (vec![0.0; (2 * venoms * healths) as usize], 0.0);
        for &((is_suited, poisoned, health), was) in &self.chances {
            let spread = &spreads[usize::from(is_suited)][usize::from(health > 1)];
            for (damage, (&all, &best)) in (0..).zip(spread.ways.iter().zip(&spread.excellent)) {
                let poisoned = if damage > 0 { poisoned.max(venom) } else { poisoned };
                let (health, poisoned) = row.upkeep(health.saturating_sub(damage), poisoned);
                for (is_suited, ways) in [(is_suited, all - best), (false, best)] {
                    let place = &mut next[((u32::from(is_suited) * venoms + poisoned) * healths + health) as usize];
                    *(if health == 0 { &mut dies } else { place }) += was * ways as f64 / spread.total as f64;
                }
            }
        }
        let state = |at: u32| (at / healths >= venoms, at / healths % venoms, at % healths);
        self.chances = (0..).zip(next).filter(|it| it.1 > 0.0).map(|(at, chance)| (state(at), chance)).collect();
        dies
    }
}
