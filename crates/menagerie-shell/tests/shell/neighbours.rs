//! A file beside a definition wins over a bundled monster of its name, however the page came by them.

use menagerie_scene::{Files, Reading};
use monster_definition::pack::pack;

const OWN_RAT: &str = r#"{ "format": 1, "id": "rat", "extends": "slime", "stats": { "defense": 77 } }"#;
const BIG_RAT: &str = r#"{ "format": 1, "id": "big-rat", "extends": "rat" }"#;

fn defense(reading: &Reading) -> Option<u32> {
    reading.definition.stats.defense
}

/// Opens `pack/big-rat.json` as `src=` does, from a host that answers the rest with `answer`.
fn fetched(answer: impl Fn(&str) -> Result<&'static str, &'static str>) -> Reading {
    let path = "pack/big-rat.json";
    let mut files = Files([(path.to_owned(), Ok(BIG_RAT.into()))].into());
    while let Some(wanted) = files.untried_neighbour(path) {
        let bytes = answer(&wanted).map(Vec::from).map_err(str::to_owned);
        files.0.insert(wanted, bytes);
    }
    Reading::file(path, &files).unwrap()
}

#[test]
fn a_hosted_neighbour_wins_and_a_link_carries_it() {
    let reading = fetched(|path| if path == "pack/rat.json" { Ok(OWN_RAT) } else { Err("404") });
    assert_eq!(defense(&reading), Some(77));
    assert_eq!(defense(&Reading::packed(&pack(&reading.portable_text.unwrap())).unwrap()), Some(77));
}

#[test]
fn a_neighbour_that_the_host_lacks_leaves_the_bundled_monster() {
    let bundled = defense(&Reading::bundled("rat").unwrap());
    for answer in [Err("404"), Ok("\n<!doctype html><p>Home")] {
        let reading = fetched(|_| answer);
        assert_eq!((defense(&reading), reading.portable_text.as_deref()), (bundled, Some(BIG_RAT)));
    }
    assert_eq!(defense(&Reading::packed(&pack(BIG_RAT)).unwrap()), bundled);
}

#[test]
fn a_dropped_neighbour_wins_through_an_edit() {
    let files = [("rat.json", OWN_RAT), ("z.json", BIG_RAT)].map(|(name, text)| (name.to_owned(), Ok(text.into())));
    let reading = Reading::among(&Files(files.into())).unwrap();
    assert_eq!((reading.definition.id.as_str(), defense(&reading)), ("big-rat", Some(77)));
    assert_eq!(defense(&reading.edited(&BIG_RAT.replace("big", "huge")).unwrap()), Some(77));
}

#[test]
fn a_file_with_its_parents_name_extends_the_bundled_monster() {
    let bundled = Reading::bundled("rat").unwrap();
    let dropped = Reading::among(&Files([("rat.json".to_owned(), Ok(BIG_RAT.into()))].into())).unwrap();
    for reading in [&dropped, &bundled] {
        assert_eq!(defense(&reading.edited(&BIG_RAT.replace("big", "huge")).unwrap()), defense(&bundled));
    }
}
