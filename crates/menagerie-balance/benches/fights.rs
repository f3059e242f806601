//! Times 10,000 ordinary fights: a lone reference hero of average timing against one monster.

use menagerie_balance::{Bundle, Matchup, Simulation};
use menagerie_game::timing::Accuracy;
use monster_definition::{Library, load_bundled};
use monster_runtime::Kind;

#[divan::bench(args = ["goblin", "ghoul", "skeleton", "fallen-knight", "stone-golem"], sample_count = 3)]
fn ten_thousand(bencher: divan::Bencher<'_, '_>, id: &str) {
    let library = Library(menagerie_assets::FILES);
    let bundle = Bundle::load(library, Library(menagerie_assets::DESCENT)).unwrap();
    let monster = load_bundled(id, library).unwrap().unwrap().definition;
    let level = bundle.table.level_for(monster.stats.tier.unwrap());
    let matchup = Matchup { level, party: 1, accuracy: Accuracy::Average };
    let simulation = Simulation::new(vec![Kind::new(&monster)], matchup, &bundle, 1);
    bencher.bench(|| simulation.run_in_parallel(0..10_000, || {}));
}

fn main() {
    divan::main();
}
