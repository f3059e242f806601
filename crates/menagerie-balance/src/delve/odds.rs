//! All that can be known of one fight before it begins.

use menagerie_game::delve::{Blow, Duel, Foe, Hero, Rating, Rules, Spread};

/// Each blow with the armour that it meets, and its exact distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub swing: (Blow, Rating, Spread),
    pub shot: Option<(Blow, Rating, Spread)>,
    pub taken: (Blow, Rating, Spread),
    pub spell: Option<(Blow, Rating, Spread)>,
    pub duel: Duel,
}

impl Odds {
    pub fn new(hero: &Hero, foe: &Foe, rules: &Rules) -> Self {
        let on = |armor: Rating, health: u32| move |blow: Blow| (blow, armor, blow.spread(armor, health));
        let (on_foe, on_hero) = (on(foe.armor(rules), foe.health), on(hero.armor(rules), hero.health));
        Self {
            swing: on_foe(hero.swing(rules)),
            shot: hero.shot(rules).map(|it| on_foe(it.blow)),
            taken: on_hero(foe.blow(rules)),
            spell: rules.row(&foe.monster).spell.as_ref().map(|it| on_hero(it.blow())),
            duel: Duel::new(hero, foe, rules),
        }
    }

    /// Each that there is, by name, with whether the hero deals it.
    pub fn blows(&self) -> impl Iterator<Item = (&'static str, bool, &(Blow, Rating, Spread))> {
        let all = [
            ("swing", Some(&self.swing)),
            ("shot", self.shot.as_ref()),
            ("blow", Some(&self.taken)),
            ("spell", self.spell.as_ref()),
        ];
        all.into_iter().enumerate().filter_map(|(place, (name, it))| Some((name, place < 2, it?)))
    }
}
