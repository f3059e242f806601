//! A file beside a definition wins over a bundled monster of its name, however the page came by them.

use std::rc::Rc;

use menagerie_headless::{StandIn, block_on, services};
use menagerie_shell::Services;
use menagerie_shell::link::Origin;
use menagerie_shell::open::{Files, Reading};
use monster_definition::pack::pack;

const OWN_RAT: &str = r#"{ "format": 1, "id": "rat", "extends": "slime", "stats": { "defense": 77 } }"#;
const BIG_RAT: &str = r#"{ "format": 1, "id": "big-rat", "extends": "rat" }"#;

fn defense(reading: &Reading) -> Option<u32> {
    reading.definition.stats.defense
}

/// Opens `pack/big-rat.json` as `src=` does, from a host that has it beside whatever else the browser can fetch.
fn fetched(browser: StandIn) -> Reading {
    let url = "pack/big-rat.json";
    browser.hosted.borrow_mut().insert(url.to_owned(), BIG_RAT.into());
    block_on(Reading::of_origin(&Origin::Url(url.to_owned()), &Services::new(Rc::new(browser)))).unwrap()
}

/// Opens files that are dropped together. Each is a name and a text.
fn dropped(files: &[(&str, &str)]) -> Reading {
    let files: Files = files.iter().map(|&(name, text)| (name.to_owned(), Ok(text.into()))).collect();
    block_on(Reading::among(&files, &services())).unwrap()
}

#[test]
fn a_hosted_neighbour_wins_and_a_link_carries_it() {
    let browser = StandIn::default();
    browser.hosted.borrow_mut().insert("pack/rat.json".to_owned(), OWN_RAT.into());
    let reading = fetched(browser);
    assert_eq!(defense(&reading), Some(77));
    assert_eq!(defense(&Reading::packed(&pack(reading.portable_text().unwrap())).unwrap()), Some(77));
}

#[test]
fn a_neighbour_that_the_host_lacks_leaves_the_bundled_monster() {
    let bundled = defense(&Reading::bundled("rat").unwrap());
    for fallback_page in [None, Some("\n<!doctype html><p>Home")] {
        let browser = StandIn::default();
        browser.fallback_page.replace(fallback_page.map(Vec::from));
        let reading = fetched(browser);
        assert_eq!((defense(&reading), reading.portable_text()), (bundled, Some(BIG_RAT)));
    }
    assert_eq!(defense(&Reading::packed(&pack(BIG_RAT)).unwrap()), bundled);
}

#[test]
fn a_dropped_neighbour_wins_through_an_edit() {
    let reading = dropped(&[("rat.json", OWN_RAT), ("z.json", BIG_RAT)]);
    assert_eq!((reading.definition.id.as_str(), defense(&reading)), ("big-rat", Some(77)));
    assert_eq!(defense(&reading.edited(&BIG_RAT.replace("big", "huge")).unwrap()), Some(77));
}

#[test]
fn a_file_with_its_parents_name_extends_the_bundled_monster() {
    let bundled = Reading::bundled("rat").unwrap();
    let dropped = dropped(&[("rat.json", BIG_RAT)]);
    for reading in [&dropped, &bundled] {
        assert_eq!(defense(&reading.edited(&BIG_RAT.replace("big", "huge")).unwrap()), defense(&bundled));
    }
}
