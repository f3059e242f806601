//! Makes the studio's gestures in a whole tab, as the page's script does, and undoes them.

use std::any::Any;

use menagerie_headless::Tab;
use menagerie_studio::Desk;
use menagerie_viewer::{ViewerMode, studio_event};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

struct Studio {
    tab: Tab,
    desk: Desk,
}

impl Studio {
    fn open(file: &str) -> Self {
        let mut tab = Tab::open(&[], "?monster=rat&tab=edit");
        tab.drop_file("mine.json", file.into());
        let mut studio = Self { tab, desk: Desk::default() };
        studio.tell("track", "attack.bite");
        studio
    }

    fn viewer(&self) -> &ViewerMode {
        (self.tab.runner.home() as &dyn Any).downcast_ref().unwrap()
    }

    /// Gives the text in hand, and the text of the monster on the stage.
    fn texts(&self) -> [String; 2] {
        let texts = self.viewer().studio_texts();
        [0, 1].map(|index| texts[index].as_str().unwrap().to_owned())
    }

    fn tell(&mut self, verb: &str, value: &str) {
        self.tab.send(studio_event(verb.to_owned(), value.to_owned()));
        self.tab.wait(16.0);
    }

    fn ask(&self, mut request: Value) -> Value {
        request["frame"] = self.viewer().studio_frame(&self.tab.runner.host);
        let answer: Value =
            serde_json::from_str(&self.desk.ask(&request.to_string(), &Default::default()).json).unwrap();
        answer["value"].clone()
    }

    /// Drags the handle with this number in three steps. It gives false if that changes nothing.
    fn drag(&mut self, number: usize, metres: f32) -> bool {
        let [first, _] = self.texts();
        let handles = self.ask(json!({ "ask": "look", "text": first }))["handles"].take();
        let thing = &handles[number % handles.as_array().unwrap().len()]["thing"];
        let mut text = first.clone();
        for share in [0.3, 0.6, 1.0] {
            let change = json!({ "move": [0, metres * share, 0] });
            let gesture = json!({ "do": "transform", "thing": thing, "change": change, "is_posing": number.is_multiple_of(2), "mirrors": false, "snaps": false });
            if let Some(edited) = self.ask(json!({ "ask": "edit", "text": first, "gesture": gesture }))["text"].as_str()
            {
                text = edited.to_owned();
                self.tell("drag", &text);
            }
        }
        self.tell("write", &text);
        text != first
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(24), failure_persistence: None, max_shrink_iters: 8, ..ProptestConfig::default() })]

    #[test]
    fn the_stage_shows_the_text_after_each_drag_and_undoing_them_all_restores_the_file(
        drags in prop::collection::vec((0..4096usize, 0..900u32, 0.05..0.2f32), 3..6),
    ) {
        let file = "// Mine.\n{\n\t\"format\": 1, \"id\": \"mine\",\n\t\"extends\": \"rat\", // The plague rat.\n}\n";
        let mut studio = Studio::open(file);
        let mut versions = Vec::new();
        for (handle, t_ms, metres) in drags {
            let [before, _] = studio.texts();
            studio.tell("seek", &t_ms.to_string());
            if studio.drag(handle, metres) {
                versions.push(before);
            }
            let [in_hand, on_stage] = studio.texts();
            prop_assert_eq!(&in_hand, &on_stage);
            let drafts = studio.tab.browser.storage.texts("draft.mine");
            prop_assert!(in_hand == file || drafts.iter().any(|draft| draft.ends_with(&in_hand)));
        }
        prop_assert_eq!(versions.first().map(String::as_str), Some(file));
        while let Some(version) = versions.pop() {
            studio.tab.click("Undo");
            prop_assert_eq!(studio.texts(), [version.clone(), version]);
        }
        prop_assert!(studio.tab.button("Undo").is_none());
    }
}
