//! Times the replay of a whole sparring bout, as opening its link does.

use menagerie_game::ring::{Bout, LONGEST_MS, MOST_INPUTS};
use monster_definition::{Library, load};
use monster_runtime::Kind;

/// Replays the longest bout that a link can hold, between fighters too sturdy to fall.
#[divan::bench(sample_count = 10)]
fn longest_bout(bencher: divan::Bencher<'_, '_>) {
    let [monster, hero] = ["ghoul", "warden"].map(|id| {
        let file =
            format!(r#"{{ "format": 1, "id": "sturdy", "extends": "{id}", "stats": {{ "max_health": 1000000 }} }}"#);
        Kind::new(&load("sturdy.json", file.as_bytes(), &Library(menagerie_assets::FILES)).unwrap().definition)
    });
    let inputs = "150w3.150w19.150h.150s.".repeat(MOST_INPUTS / 4);
    bencher.bench(|| Bout::new(&monster, &hero, 1, inputs.parse().unwrap()).seek(LONGEST_MS));
}

fn main() {
    divan::main();
}
