//! Tests the zone editor's gestures, and what it says of a zone.

use menagerie_pack::Archive;
use menagerie_studio::Desk;
use serde_json::{Value, json};

use crate::common::{ask, lost_lines};

const HALL: &str = r######"{
  "format": 1, "id": "hall", "tier": 1, // Mine.
  "encounters": [],
  "map": [
    "#####",
    "#...#",
    "#.@.#",
    "#####"
  ]
}"######;

struct Editor {
    desk: Desk,
    text: String,
}

impl Editor {
    fn new() -> Self {
        Self { desk: Desk::default(), text: HALL.to_owned() }
    }

    fn ask(&self, request: Value) -> Result<Value, String> {
        ask(&self.desk, &request, &Archive([("hall.json".to_owned(), self.text.clone().into_bytes())].into()))
    }

    fn gesture(&mut self, gesture: Value) -> Result<(), String> {
        self.text = self
            .ask(json!({ "ask": "edit-zone", "path": "hall.json", "gesture": gesture }))?
            .as_str()
            .unwrap()
            .to_owned();
        Ok(())
    }

    fn survey(&self) -> Value {
        self.ask(json!({ "ask": "survey-zone", "path": "hall.json" })).unwrap()
    }
}

#[test]
fn painting_changes_its_rows_spares_the_marks_and_grows_the_map() {
    let mut editor = Editor::new();
    editor.gesture(json!({ "do": "paint", "tiles": [[1, 2], [2, 2]], "sign": "~" })).unwrap();
    assert_eq!(lost_lines(HALL, &editor.text), [r##"    "#.@.#","##]);
    editor.gesture(json!({ "do": "paint", "tiles": [[-1, -1], [5, 4]], "sign": "." })).unwrap();
    assert_eq!(
        editor.survey()["zone"]["map"],
        json!([".######", "#######", "##...##", "##~@.##", "#######", "######."])
    );
    assert!(
        editor.gesture(json!({ "do": "paint", "tiles": [[200, 0]], "sign": "." })).unwrap_err().contains("at most 128")
    );
}

#[test]
fn an_encounter_comes_and_goes_with_its_spawns_and_the_survey_tells_of_them() {
    let mut editor = Editor::new();
    editor.gesture(json!({ "do": "add-encounter", "tile": [1, 1], "monster": "goblin" })).unwrap();
    editor.gesture(json!({ "do": "add-spawn", "tile": [3, 1], "monster": "rat", "encounter": 0 })).unwrap();
    editor.gesture(json!({ "do": "set", "path": ["keeper"], "value": "hall-a" })).unwrap();
    assert!(
        editor.gesture(json!({ "do": "add-chest", "tile": [2, 2], "item": "tonic" })).unwrap_err().contains("already")
    );
    let survey = editor.survey();
    assert!((30.0..32.0).contains(&survey["ways"][1]["wave_seconds"].as_f64().unwrap()));
    assert!(survey["remarks"][0]["text"].as_str().unwrap().starts_with("gutted-swarm"));

    editor.gesture(json!({ "do": "move-mark", "sign": "a", "tile": [7, 1] })).unwrap();
    assert_eq!(editor.survey()["remarks"][0]["text"], "No way leads from the start to the encounter a.");
    editor.gesture(json!({ "do": "remove-mark", "sign": "a" })).unwrap();
    let zone = &editor.survey()["zone"];
    assert_eq!((&zone["encounters"], &zone["keeper"], &zone["map"][1]), (&json!([]), &Value::Null, &json!("#...###.")));
    assert!(editor.text.contains("// Mine."));
}
