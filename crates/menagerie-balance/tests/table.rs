//! Checks the reference table: the heroes that it gives, and how a user's own table is loaded.

mod common;

use common::*;
use menagerie_balance::*;
use menagerie_game::descent::{Attribute, Attributes};

fn edited(from: &str, to: &str) -> Result<Table, String> {
    let text = DESCENT.text(Table::PATH).unwrap();
    assert!(text.contains(from), "{from}");
    Table::load("mine.json", text.replacen(from, to, 1).as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_simulated_hero_grows_from_a_new_one_through_each_reference_hero() {
    let table = &BUNDLE.table;
    assert_eq!(table.hero_at(1).attributes, Attributes::LEVEL_ONE);
    assert_eq!(
        [2, 6, 10].map(|level| table.hero_at(level)).to_vec(),
        table.tiers.iter().map(Tier::reference).collect::<Vec<_>>()
    );
    assert_eq!(
        [4, 8, 12].map(|level| (table.hero_at(level).tier, table.hero_at(level).attributes[Attribute::Hp])),
        [(2, 150), (3, 230), (4, 330)]
    );
}

#[test]
fn another_table_changes_the_verdict_and_can_add_a_tier() {
    let verdict = |table: Result<Table, String>, text: String| {
        let loaded = read(&text).unwrap();
        let bundle = Bundle { table: table.unwrap(), ..BUNDLE.clone() };
        codes(&lint(&loaded.definition, &loaded.origin, &bundle, &Likeness::default()))
    };
    assert!(verdict(edited(r#""def": 7"#, r#""def": 12"#), file("goblin", "")).contains(&"damage-below-defense"));
    let fourth = r#"0.02 }, { "tier": 4, "hero": "Champion", "levels": [12, 15], "hp": 400, "str": 40, "int": 40, "def": 20, "res": 20,
        "scaling": 1.8, "monster_hp": [280, 500], "defense": [9, 20], "top_hit_pct": [1, 15], "turns_to_kill": [5, 10], "drop_cap": 0.02 }"#;
    assert_eq!(verdict(edited("0.02 }", fourth), file("stone-golem", "")), ["out-tanks-next-tier"]);
    assert_eq!(
        verdict(edited("0.02 }", fourth), file("stone-golem", r#""stats": { "tier": 4, "max_health": 400 }"#)),
        [""; 0]
    );
}

#[test]
fn a_bad_table_is_refused_with_its_file_place_and_cause() {
    let cases = [
        ("[25, 60]", "[60, 25]", "mine.json: line 6,", "low <= high"),
        (r#""tier": 2"#, r#""tier": 1"#, "mine.json: line 7,", "each above the one before"),
        (r#""tier": 3"#, r#""tier": 11"#, "mine.json: line 9,", "1 to 10"),
        ("[4, 7]", "[3, 7]", "mine.json: line 7,", "4 <= low"),
        (r#""hp": 120"#, r#""hp": 0"#, "mine.json: line 5,", "at least 1"),
        (r#""hp": 120"#, r#""hp": "lots""#, "mine.json: line 5,", "hp"),
        ("0.10", "10", "mine.json: line 6,", "from 0 to 1"),
        (r#""str""#, r#""strength""#, "mine.json: line 5,", "strength"),
        (r#""format": 1"#, r#""format": 2"#, "mine.json: line 3,", "format"),
    ];
    for (from, to, place, cause) in cases {
        let error = edited(from, to).unwrap_err();
        assert!(error.contains(place) && error.contains(cause), "{to}: {error}");
    }
}
