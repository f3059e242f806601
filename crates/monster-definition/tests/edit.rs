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
        (r#""name": "É" // last"#, "\"name\": \"É\", // last\n\"stats\": { \"speed\": 5 }"),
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

#[test]
fn an_inherited_item_is_found_even_if_the_file_has_added_to_its_list() {
    let own = r#""body": { "shapes": [/* mine */ { "id": "wart", "shape": "ball", "size": 0.1 }] }"#;
    let text = set(&ghoul_text(own), &KeyPath::parse("body.shapes[0].blend"), json!(0.123));
    let shapes = load_among(&[("mine.json", &text)]).unwrap().definition.body.shapes;
    assert_eq!([shapes[0].blend, shapes[shapes.len() - 1].blend], [Some(0.123), None]);
    assert!(text.contains("/* mine */"));
}

#[test]
fn items_come_and_go_in_the_layout_of_their_list() {
    let list = KeyPath::root("list");
    let file = |list: &str| format!("{{ \"list\": {list} }}");
    let resolved = json!({ "list": [1, 2] });
    // Each case has the list, and then that list with 3 put last, with 3 put first, without its first and without its last.
    let cases = [
        ["[1, 2]", "[1, 2, 3]", "[3, 1, 2]", "[2]", "[1]"],
        ["[\n 1,\n 2\n]", "[\n 1,\n 2,\n 3\n]", "[\n 3,\n 1,\n 2\n]", "[\n 2\n]", "[\n 1\n]"],
        [
            "[\n 1,\n 2, // two\n]",
            "[\n 1,\n 2, // two\n 3,\n]",
            "[\n 3,\n 1,\n 2, // two\n]",
            "[\n 2, // two\n]",
            "[\n 1,\n // two\n]",
        ],
    ];
    for [before, wanted @ ..] in cases {
        let edited = [
            edit::insert(&file(before), &resolved, &list, 2, json!(3)),
            edit::insert(&file(before), &resolved, &list, 0, json!(3)),
            edit::remove(&file(before), &resolved, &list.index(0)),
            edit::remove(&file(before), &resolved, &list.index(1)),
        ];
        assert_eq!(edited, wanted.map(|list| Some(file(list))));
    }
}
