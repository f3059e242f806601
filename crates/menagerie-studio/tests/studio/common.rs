//! An author at a desk, with one text in hand.

use menagerie_pack::Archive;
use menagerie_studio::Desk;
use monster_audit::Report;
use monster_definition::{Library, Loaded, load, pack};
use serde_json::{Value, json};

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub fn ask(desk: &Desk, request: &Value, files: &Archive) -> Result<Value, String> {
    let mut answer: Value = serde_json::from_str(&desk.ask(&request.to_string(), files).json).unwrap();
    match answer["refusal"].as_str() {
        Some(refusal) => Err(refusal.to_owned()),
        None => Ok(answer["value"].take()),
    }
}

pub struct Author {
    desk: Desk,
    pub text: String,
    pub frame: Value,
}

impl Author {
    pub fn of(text: &str) -> Self {
        Self {
            desk: Desk::default(),
            text: text.to_owned(),
            frame: json!({ "track": "state.idle", "t_ms": 500, "facing": 30 }),
        }
    }

    pub fn bundled(id: &str) -> Self {
        Self::of(LIBRARY.definition(id).unwrap().1)
    }

    pub fn from_plan(monster: &str) -> Self {
        let packed = Self::of("")
            .ask(json!({ "ask": "new-monster", "monster": monster, "id": "mine", "name": "Mine" }))
            .unwrap();
        Self::of(&String::from_utf8(pack::unpack(packed.as_str().unwrap()).unwrap()).unwrap())
    }

    pub fn show(&mut self, track: &str, t_ms: i64) {
        self.frame["track"] = track.into();
        self.frame["t_ms"] = t_ms.into();
    }

    pub fn ask(&self, mut request: Value) -> Result<Value, String> {
        request["text"] = self.text.as_str().into();
        request["frame"] = self.frame.clone();
        ask(&self.desk, &request, &Archive::default())
    }

    pub fn look(&self) -> Value {
        self.ask(json!({ "ask": "look" })).unwrap()
    }

    pub fn try_gesture(&mut self, gesture: Value) -> Result<Value, String> {
        let edited = self.ask(json!({ "ask": "edit", "gesture": gesture }))?;
        self.text = edited["text"].as_str().unwrap().to_owned();
        Ok(edited)
    }

    #[track_caller]
    pub fn gesture(&mut self, gesture: Value) -> Value {
        self.try_gesture(gesture).unwrap()
    }

    pub fn place_of(&self, thing: &Value) -> glam::Vec3 {
        let look = self.look();
        let handle = look["handles"].as_array().unwrap().iter().find(|handle| handle["thing"] == *thing);
        serde_json::from_value(handle.unwrap_or_else(|| panic!("there is no {thing}"))["at"].clone()).unwrap()
    }

    pub fn loaded(&self) -> Loaded {
        load("mine.json", self.text.as_bytes(), &LIBRARY).unwrap()
    }

    pub fn report(&self) -> Report {
        let loaded = self.loaded();
        monster_audit::check(&loaded.definition, &loaded.origin, None)
    }

    pub fn findings(&self) -> Vec<String> {
        let raised = self.report().findings.into_iter().filter(|finding| finding.exception.is_none());
        raised.map(|finding| format!("{}: {}", finding.code.as_str(), finding.message)).collect()
    }
}

/// Gives the lines of `before` that `after` lacks, if the rest are in it in their order. A line may gain or lose its comma.
pub fn lost_lines<'a>(before: &'a str, after: &str) -> Vec<&'a str> {
    let bare = |line: &str| line.replacen(", //", " //", 1).trim_end_matches(',').to_owned();
    let mut rest: &[String] = &after.lines().map(bare).collect::<Vec<_>>();
    let mut lost = Vec::new();
    for line in before.lines() {
        match rest.iter().position(|kept| *kept == bare(line)) {
            // A line of brackets alone fits in many places.
            Some(index) if line.trim().len() > 3 => rest = &rest[index + 1..],
            Some(_) => {}
            None => lost.push(line),
        }
    }
    lost
}
