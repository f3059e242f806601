//! Tests the stage through its public names.

mod motion;
mod quality;
mod scenery;
mod sound;

use menagerie_game::descent::Campaign;
use menagerie_game::{Look, delve, gambit};
use monster_definition::Library;

/// Gives the look of each of Descent's zones, Delve's regions and Gambit's acts.
fn bundled_looks() -> Vec<Look> {
    let library = Library(menagerie_assets::FILES);
    let campaign = Campaign::load(library, Library(menagerie_assets::DESCENT)).unwrap();
    let regions = delve::Rules::load(library, Library(menagerie_assets::DELVE)).unwrap().content.regions;
    let acts = gambit::Rules::load(library, Library(menagerie_assets::GAMBIT)).unwrap().content.acts;
    let mut looks: Vec<Look> = campaign.descent().iter().map(|zone| zone.plan.look.clone()).collect();
    looks.extend(regions.into_iter().map(|region| region.look));
    looks.extend(acts.map(|act| act.look));
    looks
}
