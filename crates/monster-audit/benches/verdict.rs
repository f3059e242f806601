//! Times the way from a file's text to its verdict: loading, meshing and every check.

use monster_definition::{Library, load_bundled};

#[divan::bench(args = menagerie_assets::monsters(), sample_count = 10)]
fn verdict(id: &str) -> monster_audit::Report {
    let loaded = load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap();
    monster_audit::check(&loaded.definition, &loaded.origin, None)
}

fn main() {
    divan::main();
}
