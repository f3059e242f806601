//! Makes gestures at random, and holds the text to what the studio promises of it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::{Author, LIBRARY, lost_lines};

/// No gesture but the fitting of the hurt volumes rewrites more of the lines that were there.
const MOST_LINES_LOST: usize = 8;

/// The choices behind one gesture. Each number picks from whatever there is by then.
#[derive(Clone, Debug)]
struct Choice {
    kind: usize,
    track: usize,
    target: usize,
    t_ms: i64,
    amount: f32,
    switches: [bool; 3],
}

fn choice() -> impl Strategy<Value = Choice> {
    (0..16usize, 0..64usize, 0..4096usize, 0..1400i64, -1.0..1.0f32, any::<[bool; 3]>()).prop_map(
        |(kind, track, target, t_ms, amount, switches)| Choice { kind, track, target, t_ms, amount, switches },
    )
}

/// Files as people save them: whole, with a comment on every line, with tabs and trailing commas, and nearly empty.
fn files() -> Vec<String> {
    let whole = LIBRARY.definition("rat").unwrap().1;
    let commented = whole.lines().enumerate().map(|(number, line)| format!("{line} // é{number};\n")).collect();
    let loose = LIBRARY
        .definition("goblin")
        .unwrap()
        .1
        .replace("  ", "\t")
        .replace("}\n", "},\n")
        .trim_end()
        .trim_end_matches(',')
        .to_owned();
    let heir = "// é0;\n{\n  \"format\": 1, /* é1; */ \"id\": \"mine\",\n  \"extends\": \"goblin\" // é2;\n}\n";
    vec![whole.to_owned(), commented, loose, heir.to_owned()]
}

fn gesture_of(choice: &Choice, author: &mut Author) -> Value {
    let monster = author.loaded().definition;
    let attacks = monster.attacks.iter().map(|attack| format!("attack.{}", attack.id));
    let tracks: Vec<String> =
        attacks.chain(["state.idle", "state.stagger", "state.pursue"].map(str::to_owned)).collect();
    author.show(&tracks[choice.track % tracks.len()], choice.t_ms);
    let look = author.look();
    let handles = look["handles"].as_array().unwrap();
    let handle = &handles[choice.target % handles.len()];
    let place =
        json!({ "span": choice.target % look["spans"].as_array().unwrap().len(), "key": choice.target / 7 % 2 });
    let attack = monster.attacks.get(choice.target % monster.attacks.len().max(1));
    let [is_posing, mirrors, snaps] = choice.switches;
    let transform = |change: Value| json!({ "do": "transform", "thing": handle["thing"], "change": change, "is_posing": is_posing, "mirrors": mirrors, "snaps": snaps });
    let amount = choice.amount;
    match choice.kind {
        0..=2 => transform(json!({ "move": [amount * 0.2, 0.1, -amount * 0.1] })),
        3 | 4 => transform(json!({ "turn": { "axis": [amount, 1, 0.5], "degrees": amount * 170.0 } })),
        5 => transform(json!({ "size": [1.0 + amount * 0.5, 1, 1] })),
        6 => json!({ "do": "add-key" }),
        7 => json!({ "do": "move-key", "place": place, "t_ms": choice.t_ms }),
        8 => json!({ "do": "copy-key", "place": place, "t_ms": choice.t_ms }),
        9 => json!({ "do": "ease-key", "place": place, "ease": "in" }),
        10 => json!({ "do": "remove-key", "place": place }),
        11 => {
            json!({ "do": "add-part", "part": if snaps { "claw" } else { "axe" }, "joint": handle["joint"], "mirrors": mirrors })
        }
        12 => json!({ "do": "add-attack" }),
        13 => {
            json!({ "do": "fit-contact", "attack": attack.map(|attack| &attack.id), "socket": attack.map(|attack| &attack.contact.socket) })
        }
        14 => json!({ "do": "remove", "path": handle["path"] }),
        _ => {
            json!({ "do": "paint", "material": choice.target % monster.body.materials.len(), "color": "#123456" })
        }
    }
}

fn comments(text: &str) -> Vec<&str> {
    text.split('é').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(24), failure_persistence: None, max_shrink_iters: 64, ..ProptestConfig::default() })]

    #[test]
    fn after_any_gestures_the_text_loads_and_keeps_what_they_did_not_touch(file in 0..4usize, choices in prop::collection::vec(choice(), 1..12)) {
        let mut author = Author::of(&files()[file]);
        for choice in &choices {
            let gesture = gesture_of(choice, &mut author);
            let before = author.text.clone();
            if let Err(refusal) = author.try_gesture(gesture.clone()) {
                // Only a removal may be refused for leaving a file that would not load.
                prop_assert!(gesture["do"] == "remove" || !refusal.contains(".json: line"), "{gesture}: {refusal}");
                continue;
            }
            author.loaded();
            let lost = lost_lines(&before, &author.text);
            let copies_a_list = file == 3 && !before.contains("\"shape\": \"limb\"");
            prop_assert!(lost.len() <= MOST_LINES_LOST || copies_a_list, "{gesture}: {lost:?}");
            prop_assert_eq!(comments(&author.text), comments(&before), "{}", gesture);
        }
    }
}

#[test]
fn a_line_that_has_changed_or_moved_counts_as_lost() {
    assert_eq!(lost_lines("first\nsecond\nthird", "first,\nnew\nsecond \nthird"), ["second"]);
    assert_eq!(lost_lines("first\nsecond", "second\nfirst"), ["second"]);
}
