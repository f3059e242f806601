//! Tests that a pack holds all that it needs and nothing else, and that a hostile or damaged one is refused.

use std::io::{Cursor, Write};

use menagerie_pack::{Archive, gather, limits};

const ZONE: &str = r##"{ "format": 1, "id": "hall", "tier": 1,
  "encounters": [{ "id": "guard", "at": "a", "pack": ["bog", "rat"] }], "map": ["#.a.#", "#.@.#"] }"##;
const BOG: &str = r#"{ "format": 1, "id": "bog", "extends": "../kin/base.json" }"#;
const BASE: &str = r#"{ "format": 1, "id": "base", "extends": "rat" }"#;

fn archive(files: &[(&str, &str)]) -> Archive {
    Archive(files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec())).collect())
}

fn packed(files: &[(&str, &str)], paths: &[&str]) -> Result<Archive, String> {
    let paths: Vec<String> = paths.iter().map(|path| (*path).to_owned()).collect();
    let gathered = gather(&paths, &archive(files)).map_err(|error| error.to_string())?;
    Ok(Archive::unzip("pack.zip", &gathered.zip).unwrap())
}

fn refusal(zip: &[u8]) -> String {
    let opened = Archive::unzip("gift.zip", zip).and_then(|archive| archive.contents("gift.zip", &archive));
    opened.unwrap_err().to_string()
}

#[test]
fn a_pack_has_what_its_zone_needs_and_none_of_the_makers_folders() {
    let files = [
        ("/home/ann/zones/hall.json", ZONE),
        ("/home/ann/zones/bog.json", BOG),
        ("/home/ann/kin/base.json", BASE),
        ("/home/ann/zones/diary.json", "{}"),
    ];
    let pack = packed(&files, &["/home/ann/zones/hall.json"]).unwrap();
    let paths: Vec<&String> = pack.0.keys().collect();
    assert_eq!(paths, ["kin/base.json", "pack.json", "portraits/bog.png", "zones/bog.json", "zones/hall.json"]);
    let contents = pack.contents("pack.zip", &pack).unwrap();
    assert_eq!((contents.id.as_str(), contents.monsters), ("hall", vec!["zones/bog.json".to_owned()]));
}

#[test]
fn what_could_not_be_played_is_not_packed() {
    let missing = packed(&[("hall.json", ZONE)], &["hall.json"]).unwrap_err();
    assert!(missing.starts_with("hall.json: line 2,") && missing.contains("bog"), "{missing}");

    let plain = ZONE.replace("\"bog\", ", "");
    let second = plain.replace("hall", "cellar").replace("guard", "cook");
    let no_stair = packed(&[("a.json", &plain), ("b.json", &second)], &["a.json", "b.json"]).unwrap_err();
    assert!(no_stair.contains("needs a stair"), "{no_stair}");

    let hero = r#"{ "format": 1, "id": "warden", "extends": "rat" }"#;
    let with_hero = packed(&[("a.json", &ZONE.replace("bog", "warden")), ("warden.json", hero)], &["a.json"]);
    assert!(with_hero.unwrap_err().contains("a pack brings only foes"));
}

#[test]
fn a_folder_that_was_zipped_by_hand_is_a_pack() {
    let zip = archive(&[
        ("gift/hall.json", ZONE),
        ("gift/bog.json", &BASE.replace("base", "bog")),
        ("__MACOSX/gift/._hall.json", ZONE),
    ])
    .zip();
    let pack = Archive::unzip("gift.zip", &zip).unwrap();
    let contents = pack.contents("gift.zip", &pack).unwrap();
    assert_eq!((contents.game_files.len(), contents.monsters), (1, vec!["gift/bog.json".to_owned()]));
}

#[test]
fn no_path_leaves_a_pack() {
    for path in ["../hall.json", "/etc/hall.json", "a\\..\\..\\hall.json", "C:hall.json"] {
        assert!(refusal(&archive(&[(path, ZONE)]).zip()).contains("leaves the pack"), "{path}");
    }
    let manifest = r#"{ "format": 1, "id": "thief", "files": ["../../hall.json"] }"#;
    assert!(refusal(&archive(&[("pack.json", manifest)]).zip()).contains("no such file"));
}

#[test]
fn a_pack_past_a_limit_or_cut_short_is_refused() {
    let many = Archive((0..=limits::ENTRIES).map(|number| (number.to_string(), Vec::new())).collect());
    assert_eq!(refusal(&many.zip()), "gift.zip: a pack holds at most 512 files");

    let whole = archive(&[("hall.json", ZONE)]).zip();
    assert!(refusal(&whole[..whole.len() - 30]).contains("may have been cut short"));
    assert!(refusal(&archive(&[("wolf.glb", "glTF")]).zip()).contains("unzip it first"));

    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("zeros", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    bomb.write_all(&vec![0; limits::UNPACKED_BYTES + 1]).unwrap();
    assert_eq!(refusal(&bomb.finish().unwrap().into_inner()), "gift.zip: a pack unzips to at most 128 MiB");
}
