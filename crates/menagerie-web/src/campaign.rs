//! The games' data, read once, when it is first needed.

use std::cell::OnceCell;
use std::sync::Arc;

use menagerie_game::delve::Rules;
use menagerie_game::descent::Campaign;
use menagerie_game::{Bestiary, gambit};
use menagerie_scene::LIBRARY;
use monster_definition::Library;

use crate::dom::Slices;

pub const DESCENT: Library = Library(menagerie_assets::DESCENT);

thread_local! {
    static CAMPAIGN: OnceCell<Arc<Campaign>> = const { OnceCell::new() };
    static ROSTERS: OnceCell<(Arc<Rules>, Arc<gambit::Rules>)> = const { OnceCell::new() };
}

/// Delve's and Gambit's, which share the monsters that Descent has read.
pub fn rules(bundled: &Campaign) -> (Arc<Rules>, Arc<gambit::Rules>) {
    let load = || {
        let (delve, gambit) =
            (menagerie_scene::delve::rules(bundled, None), menagerie_scene::gambit::rules(bundled, None));
        (delve.expect("the bundled files load").into(), gambit.expect("the bundled files load").into())
    };
    ROSTERS.with(|it| it.get_or_init(load).clone())
}

/// The first call reads the whole bestiary, in slices.
pub async fn bundled() -> Arc<Campaign> {
    if let Some(loaded) = CAMPAIGN.with(|it| it.get().cloned()) {
        return loaded;
    }
    let (mut figures, mut slices) = (Vec::new(), Slices::begin());
    for figure in Bestiary::figures(LIBRARY) {
        figures.push(figure.expect("the bundled files load"));
        slices.share().await;
    }
    let campaign = Campaign::new(Bestiary::new(figures), DESCENT).expect("the bundled files load");
    CAMPAIGN.with(|it| it.get_or_init(|| campaign.into()).clone())
}
