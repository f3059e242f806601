//! Tests that setting one value leaves the rest of a file's text as it was.

mod common;

use common::{ghoul_text, load_among};
use monster_definition::{KeyPath, edit};
use serde_json::{Value, json};

fn set(text: &str, path: &KeyPath, value: Value) -> String {
    edit::set(text, &load_among(&[("mine.json", text)]).unwrap().definition, path, value).unwrap()
}

#[test]
fn a_stat_is_replaced_added_or_overridden_and_comments_stay() {
    let speed = KeyPath::root("stats").key("speed");
    let cases = [
        (r#""stats": { /* slow */ "speed": 2 }"#, r#""stats": { /* slow */ "speed": 5 }"#),
        (r#""stats": { "defense": 1 }"#, r#""stats": { "defense": 1, "speed": 5 }"#),
        (r#""name": "É" // last"#, "\"name\": \"É\",\n\"stats\": { \"speed\": 5 } // last"),
    ];
    for (before, after) in cases {
        assert_eq!(set(&ghoul_text(before), &speed, json!(5)), ghoul_text(after));
    }
}

#[test]
fn an_inherited_list_without_ids_is_copied_whole() {
    let text = set(&ghoul_text(""), &KeyPath::root("loot").index(0).key("chance"), json!(0.01));
    let loot = load_among(&[("mine.json", &text)]).unwrap().definition.loot;
    assert_eq!((loot[0].item.as_str(), loot[0].chance), ("grave-shackle", 0.01));
}
