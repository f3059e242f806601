//! Works out the exact odds of a Delve fight between the hero and one foe, before it begins.

use menagerie_game::delve::{Blow, Duel, Foe, Hero, Rating, Rules, Spread, Sway};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The hero's melee blow.
    pub swing: BlowOdds,
    /// The hero's shot, if the hero has something to shoot.
    pub shot: Option<BlowOdds>,
    /// The foe's melee blow.
    pub taken: BlowOdds,
    /// The foe's spell, if it has one.
    pub spell: Option<BlowOdds>,
    /// How the whole fight goes if the two trade blows until one falls.
    pub duel: Duel,
    /// The traits, spells and statuses that could change the duel, and that it does not count.
    pub left_out: Vec<String>,
}

/// One kind of blow against the armour that it meets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlowOdds {
    pub blow: Blow,
    pub armor: Rating,
    /// The exact distribution of the damage of the next such blow, with statuses and traits.
    pub spread: Spread,
    /// True if the hero deals the blow, and false if the foe does.
    pub is_by_hero: bool,
}

impl Odds {
    pub fn new(hero: &Hero, foe: &Foe, rules: &Rules) -> Self {
        let by_hero = |blow: Blow| {
            let armor = foe.armor(rules);
            let is_proof = blow.kind.stopped_by().is_some_and(|nature| foe.is(nature, rules));
            let sway = Sway::new(&hero.statuses, &foe.statuses, is_proof);
            BlowOdds { blow, armor, spread: blow.spread(armor, foe.health).swayed(sway), is_by_hero: true }
        };
        // The hero's statuses lose a turn before the foe acts.
        let mut lasting = hero.statuses.clone();
        lasting.pass_turn();
        let by_foe = |blow: Blow| {
            let armor = hero.armor(rules);
            let is_proof = blow.kind.stopped_by().is_some_and(|nature| hero.is(nature, rules));
            let sway = Sway::new(&foe.statuses, &lasting, is_proof);
            BlowOdds { blow, armor, spread: blow.spread(armor, hero.health).swayed(sway), is_by_hero: false }
        };
        Self {
            swing: by_hero(hero.swing(rules)),
            shot: hero.shot(rules).map(|shot| by_hero(shot.blow)),
            taken: by_foe(foe.blow(rules)),
            spell: rules.row(&foe.monster).spell.as_ref().map(|spell| by_foe(spell.blow())),
            duel: Duel::new(hero, foe, rules),
            left_out: Duel::leaves_out(hero, foe, rules),
        }
    }

    /// Returns each blow that this fight has, with its name: `swing`, `shot`, `blow` (the foe's) and `spell`.
    pub fn blows(&self) -> impl Iterator<Item = (&'static str, &BlowOdds)> {
        let named = [
            ("swing", Some(&self.swing)),
            ("shot", self.shot.as_ref()),
            ("blow", Some(&self.taken)),
            ("spell", self.spell.as_ref()),
        ];
        named.into_iter().filter_map(|(name, odds)| Some((name, odds?)))
    }
}
