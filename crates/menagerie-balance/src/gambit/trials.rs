//! The runs that measure what each relic and face is worth, and whether each way of building a hero can win.

use std::sync::Arc;

use menagerie_game::ShortId;
use menagerie_game::chronicle::Setup;
use menagerie_game::gambit::{Family, Forging, Hero, Hoard, Rules, Run};

use super::shopper::best_sides;

/// A hero has a build once it owns this many relics of one family.
const RELICS_IN_A_BUILD: usize = 3;

/// Starts a run in which the hero already has a relic, or has a face on one side.
pub fn starting_with(rules: &Arc<Rules>, setup: Setup, treasure: ShortId) -> Run {
    let run = Run::of(rules.clone(), setup);
    let mut hero = run.hero().clone();
    match rules.hoard.face(treasure) {
        Some(face) => rules.hoard.forge(&mut hero, Forging { face: treasure, die: 4, side: best_sides(face)[0] }),
        None => hero.relics.push(treasure),
    }
    run.with_hero(hero)
}

/// Gives the family that a hero has more relics of than any other, if that is enough to be a build.
pub fn build_of(hero: &Hero, hoard: &Hoard) -> Option<Family> {
    let families: Vec<Family> = hero.relics.iter().filter_map(|&id| Some(hoard.treasure(id)?.family)).collect();
    let count = |family: Family| families.iter().filter(|&&each| each == family).count();
    let most = families.iter().copied().max_by_key(|&family| count(family))?;
    let is_alone = families.iter().all(|&other| other == most || count(other) < count(most));
    (is_alone && count(most) >= RELICS_IN_A_BUILD).then_some(most)
}
