//! Two monsters on one stage: their links, their places, their shared clock, and the list of what differs.

use menagerie_headless::Tab;
use menagerie_shell::input::PanelEvent;
use menagerie_shell::link::{Link, Origin};
use menagerie_shell::panel::Element;
use monster_definition::pack::pack;
use monster_render::DrawList;

use crate::common::{bundled, draw, ghoul, link, show};

const HASTY: &str = r#"{ "format": 1, "id": "hasty", "extends": "slime",
    "attacks": [{ "id": "lash", "startup_ms": 250, "contact": { "radius": 0.3 } }] }"#;

fn labelled(label: &str) -> impl Fn(&Element) -> bool {
    move |element| element.attribute("aria-label") == Some(label)
}

#[test]
fn a_link_names_the_other_monster_by_id_by_address_or_by_its_text() {
    let packed = pack(HASTY);
    for (text, against) in [
        ("?monster=ghoul&against=rat&compare=ghost".to_owned(), Origin::Bundled("rat".into())),
        ("?monster=ghoul&against=old/ghoul.json".to_owned(), Origin::Url("old/ghoul.json".into())),
        (format!("?monster=ghoul#before={packed}"), Origin::Packed(packed.clone())),
    ] {
        let (parsed, notices) = Link::parse(&text).unwrap();
        assert_eq!((parsed.to_string(), parsed.settings.against, notices), (text, Some(against), vec![]));
    }
}

#[test]
fn side_by_side_both_are_in_the_picture_and_apart_from_every_camera() {
    let mut viewer = ghoul("against=rat&t=0");
    viewer.set_before(Some(bundled("rat")));
    for camera in ["encounter", "close", "front", "side", "top"] {
        let list = show(&mut viewer, &format!("against=rat&track=attack.pounce&t=900&camera={camera}"));
        let on_screen = |index: usize| {
            let root = list.instances[index].transform.translation();
            (list.camera.projection * list.camera.view).project_point3(root)
        };
        let [after, before] = [0, 1].map(on_screen);
        assert!(-1.0 < before.x && before.x < after.x - 0.3 && after.x < 1.0, "{camera}: {before} {after}");
    }
}

#[test]
fn a_ghost_follows_the_same_clock_and_is_left_out_of_a_crowd() {
    let mut viewer = ghoul("against=ghoul&compare=ghost&effects=0&track=attack.rake&t=0");
    assert!(viewer.lacks_before() && draw(&mut viewer).fills.is_empty());
    viewer.set_before(Some(bundled("ghoul")));
    let top = |list: DrawList| list.fills.iter().map(|vertex| vertex.position.y).fold(0.0, f32::max);
    let mut top_at = |rest: &str| top(show(&mut viewer, &format!("against=ghoul&compare=ghost&effects=0&{rest}")));
    assert!(top_at("track=attack.rake&t=600") > top_at("track=attack.rake&t=0") + 0.3);
    assert!(top_at("fixture=state.defeated.end") < 1.0);
    assert_eq!(top_at("t=0&count=5"), 0.0);
}

#[test]
fn each_change_is_a_button_to_its_frame_and_the_comparison_stays() {
    let mut tab = Tab::open(&[], &format!("?against=slime&tab=changes#def={}", pack(HASTY)));
    tab.wait(100.0);
    let listed = tab.text("changes");
    for words in
        ["conforms → fails", "weak-telegraph", "attacks.lash.startup_ms", "600 → 250", "attacks.lash.contact.radius"]
    {
        assert!(listed.contains(words), "{words} is not in {listed}");
    }
    tab.click("attacks.lash.contact.radius");
    let shown = link(&tab.address());
    assert!(
        tab.address().contains("fixture=attack.lash.active.mid&overlay=attack")
            && tab.address().contains("tab=changes")
    );
    assert_eq!(shown.settings.against, Some(Origin::Bundled("slime".into())));
    assert!(tab.text("pair-labels").contains("slime") && tab.text("before-lane").contains("600 ms"));
    tab.click("Conformance");
    assert!(tab.address().contains("tab=checks"));
}

#[test]
fn an_edit_is_compared_with_the_text_as_it_was_opened() {
    let mut tab = Tab::open(&[], &format!("?tab=source#def={}", pack(HASTY)));
    tab.use_element(&labelled("The monster's file"), PanelEvent::Typed(HASTY.replace("250", "640")));
    tab.wait(300.0);
    tab.click("Changes");
    tab.use_element(&labelled("Compare with"), PanelEvent::Changed("as opened".to_owned()));
    tab.wait(100.0);
    assert!(tab.text("changes").contains("250 → 640"), "{}", tab.text("changes"));
    assert_eq!(link(&tab.address()).settings.against, Some(Origin::Packed(pack(HASTY))));
}

#[test]
fn a_monster_that_is_not_there_is_named_and_the_other_stays() {
    let mut tab = Tab::open(&[], "?monster=slime&against=slmie&t=0");
    tab.wait(100.0);
    assert!(
        tab.page().to_string().contains("nothing to compare with") && tab.page().to_string().contains("nearest: slime")
    );
    assert!(tab.text("top").contains("Slime"), "{}", tab.text("top"));
}

#[test]
fn the_version_that_a_link_gave_can_be_chosen_again() {
    let mut tab = Tab::open(&[], &format!("?monster=slime&tab=changes#before={}", pack(HASTY)));
    for (choice, against) in [("rat", Origin::Bundled("rat".into())), ("from the link", Origin::Packed(pack(HASTY)))] {
        assert!(tab.page().to_string().contains("The link's earlier version"));
        tab.use_element(&labelled("Compare with"), PanelEvent::Changed(choice.to_owned()));
        tab.wait(100.0);
        assert_eq!(link(&tab.address()).settings.against, Some(against));
    }
}
