//! Tests encodings, writing a definition back out, boss phases and packing for a link.

mod common;

use common::{BOSS, LIBRARY, load_among};
use monster_definition::pack::{UnpackError, pack, unpack};
use monster_definition::{Library, limits, load, load_bundled, load_vetted};

#[test]
fn a_resolved_definition_is_itself_a_file_that_needs_no_library() {
    let bundled = LIBRARY.ids().map(|id| {
        let definition = load_bundled(id, LIBRARY).unwrap().unwrap().definition;
        assert_eq!(definition.id.as_str(), id, "a bundled file is named after its ID");
        definition
    });
    for definition in bundled.chain([load_among(&[("boss.json", BOSS)]).unwrap().definition]) {
        assert_eq!(load("out.json", definition.to_json().as_bytes(), &Library::EMPTY).unwrap().definition, definition);
    }
}

#[test]
fn files_as_editors_save_them_give_the_clean_result() {
    let clean = BOSS.replace("Bell Warden", "Bell Wärden’s");
    let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean
            .replace("\"startup_ms\": 900", "\"startup_ms\": 9.0e2 /* slow */")
            .replace("[\"test\"]", "[\"test\",]")
            .into(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{clean}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{clean}")),
    ];
    let expected = load("a", clean.as_bytes(), &Library::EMPTY).unwrap().definition;
    for (index, bytes) in forms.iter().enumerate() {
        assert_eq!(
            load("a", bytes, &Library::EMPTY).map(|loaded| loaded.definition).as_ref(),
            Ok(&expected),
            "form {index}"
        );
    }
}

#[test]
fn any_other_encoding_is_refused_at_its_line() {
    let refusal = |bytes: &[u8]| load("a.json", bytes, &LIBRARY).unwrap_err().to_string();
    let stray_byte = refusal(b"{ \"format\": 1, \"id\": \"a\",\r\n\"name\": \"Caf\xc3\xa9\" // don\x92t\n}");
    assert!(stray_byte.starts_with("a.json: line 2, column 22:"), "{stray_byte}");
    let unmarked_utf16: Vec<u8> = BOSS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cut_utf16 = b"\xff\xfe{\0}";
    for message in [stray_byte, refusal(&unmarked_utf16), refusal(cut_utf16)] {
        assert!(message.ends_with("save it as UTF-8"), "{message}");
    }
}

#[test]
fn a_phase_states_only_what_differs() {
    let boss = load_among(&[("boss.json", BOSS)]).unwrap().definition;
    assert_eq!(boss.in_phase(0).unwrap(), boss);
    let cracked = boss.in_phase(1).unwrap();
    assert_eq!((cracked.stats.defense, cracked.stats.max_health), (Some(12), Some(600)));
    assert_eq!(cracked.brain.unwrap().cycle[0].as_str(), "knell");
    assert_eq!(cracked.body.hidden.iter().map(|group| group.as_str()).collect::<Vec<_>>(), ["cap"]);
    assert_eq!(cracked.body.materials[0].color.0, [0xa0, 0x30, 0x20]);
    assert_eq!(boss.in_phase(2).unwrap_err().nearest, ["0", "1"]);
}

#[test]
fn factors_are_exact() {
    let boss = load_among(&[("boss.json", BOSS)]).unwrap().definition;
    assert_eq!(boss.attacks[0].scaling_factor.of(45), 63);
}

#[test]
fn packed_text_survives_and_damage_to_it_is_noticed() {
    let packed = pack(BOSS);
    assert_eq!(unpack(&packed).unwrap(), BOSS.as_bytes());
    assert_eq!(unpack(&packed[..packed.len() - 4]), Err(UnpackError::Damaged));
    assert_eq!(unpack(&pack(&" ".repeat(limits::FILE_BYTES + 1))), Err(UnpackError::TooLarge));
}

#[test]
fn a_bundled_file_that_is_read_as_vetted_is_what_a_full_load_gives() {
    for id in LIBRARY.ids() {
        assert_eq!(load_vetted(id, LIBRARY), load_bundled(id, LIBRARY).unwrap().unwrap().definition, "{id}");
    }
}
