//! A link gives its receiver what its sender saw.

use glam::Vec2;
use menagerie_game::ring::Input;
use menagerie_shell::link::Link;
use menagerie_stage::Viewport;
use menagerie_viewer::scene::Viewer;
use monster_render::DrawList;

use crate::common::{ghoul, link, scenery_with_hero};

#[test]
fn a_shared_link_costs_the_same_on_a_screen_of_any_size_until_its_shot_is_changed() {
    let sizes = [[1900, 1000], [390, 844], [200, 150]].map(|size| Viewport { size, pixel_ratio: 1.0 });
    let mut viewer = ghoul("t=0");
    let mut scenery = scenery_with_hero();
    let mut cost = |viewer: &mut Viewer, viewport: Viewport| {
        let mut list = DrawList::default();
        viewer.draw(&mut scenery, viewport, &mut list);
        list.batches.iter().map(|batch| batch.mesh.indices.len()).collect::<Vec<_>>()
    };
    for shot in ["t=0", "t=0&camera=side", "t=0&lod=near", "ring=1&t=500"] {
        for sender in sizes {
            viewer.show(&link(shot)).unwrap();
            let seen = cost(&mut viewer, sender);
            let shared = viewer.shared_link(Some(sender)).to_string();
            for receiver in sizes {
                viewer.show(&link(&shared)).unwrap();
                assert_eq!(cost(&mut viewer, receiver), seen, "{shared} on {receiver:?}");
                assert_eq!(viewer.shared_link(Some(receiver)).to_string(), shared);
            }
        }
    }
    viewer.show(&link("t=0&stage=1900x1000")).unwrap();
    let senders = cost(&mut viewer, sizes[2]);
    viewer.move_camera(sizes[2], |orbit| orbit.zoomed(1.01));
    viewer.settle();
    assert_ne!(cost(&mut viewer, sizes[2]), senders);
}

#[test]
fn a_shared_bout_goes_on_past_the_shared_moment_and_its_inputs_are_in_the_fragment() {
    let mut played = ghoul("ring=3&t=0");
    played.spar(Vec2::X, Some(Input::Strike)).unwrap();
    played.playback.advance(6000.0);
    played.playback.seek(1000);
    let text = played.link().to_string();
    assert!(
        text.split_once('#')
            .is_some_and(|(query, fragment)| !query.contains("inputs") && fragment.starts_with("inputs="))
    );
    let shared = ghoul(&text);
    let [ours, theirs] = [&played, &shared].map(|viewer| viewer.playback.bout().unwrap());
    assert!(ours.whole_log().len() > ours.log().len());
    assert_eq!((theirs.now_ms(), theirs.furthest_ms(), theirs.whole_log()), (1000, 6000, ours.whole_log()));
}

#[test]
fn the_keys_for_sharing_are_read_and_written_and_a_wrong_one_is_explained() {
    for text in ["?src=wolf.glb&t=5&stage=800x600#def=abc", "?monster=rat&ring=2&t=5&until=900#inputs=5s"] {
        assert_eq!(Link::parse(text).unwrap(), (link(text), Vec::new()));
        assert_eq!(link(text).to_string(), text);
    }
    for (text, words) in [("stage=800", "WIDTHxHEIGHT"), ("stage=0x5", "from 1"), ("until=5", "ring=SEED")] {
        assert!(Link::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
    assert_eq!(Link::corrected("?t=1#lod=neer", "lod", "neer", "near"), "?t=1#lod=near");
}
