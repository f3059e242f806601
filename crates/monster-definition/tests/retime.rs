//! Tests changing one duration in a file's text.

mod common;

use common::{LIBRARY, ghoul_text, load_among};
use monster_definition::retime::Duration;
use monster_definition::{MoveIndex, Phase};

const ALL: [Duration; 6] = [
    Duration::Phase(MoveIndex::Attack(1), Phase::Active),
    Duration::Phase(MoveIndex::Action(0), Phase::Recovery),
    Duration::Intent { moveset: 0, step: 2 },
    Duration::LoopDelay { moveset: 0 },
    Duration::Stagger,
    Duration::Defeat,
];

fn set(text: &str, duration: Duration, ms: u32) -> String {
    duration.set(text, &load_among(&[("mine.json", text)]).unwrap().definition, ms).unwrap()
}

#[test]
fn a_written_duration_changes_and_no_other_character_does() {
    let (_, text) = LIBRARY.definition("ghoul").unwrap();
    assert_eq!(set(text, ALL[0], 333), text.replace("\"active_ms\": 240", "\"active_ms\": 333"));
}

#[test]
fn each_duration_can_be_set_wherever_it_comes_from() {
    let files = [
        LIBRARY.definition("ghoul").unwrap().1.to_owned(),
        ghoul_text(""),
        ghoul_text(
            r#""attacks": [{ "id": "rake" } /* é */, ], "reactions": {}, "movesets": [{ "id": "hunt" }] // last"#,
        ),
    ];
    for (text, duration) in files.iter().flat_map(|text| ALL.map(|duration| (text, duration))) {
        let [before, after] =
            [text, &set(text, duration, 333)].map(|text| load_among(&[("mine.json", text)]).unwrap().definition);
        assert_eq!(duration.of(&after), Some(333));
        let restored = set(&set(text, duration, 333), duration, duration.of(&before).unwrap());
        assert_eq!(load_among(&[("mine.json", &restored)]).unwrap().definition, before);
        assert_eq!(restored.contains("// last"), text.contains("// last"));
    }
}
