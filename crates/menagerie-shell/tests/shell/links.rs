//! Tests that links are read and written whole, and that a wrong one is explained.

use menagerie_shell::link::{CameraChoice, Link, LinkError, Origin, Selection};

fn parse(text: &str) -> Link {
    let (link, notices) = Link::parse(text).unwrap();
    assert_eq!(notices, Vec::<String>::new());
    link
}

#[test]
fn a_link_loses_nothing_when_read_and_written() {
    for text in [
        "?monster=ghoul&fixture=attack.rake.active.mid",
        "?monster=slime&boss_phase=2&moveset=engulf&t=86400000&lod=far&overlay=skeleton,hurt,trail&camera=top&facing=135&count=12",
        "?src=models/My+Fox%26Co.glb&clip=%3Cb%3E%23run&camera=-12.5,30,4.25&pan=0.1,0,-2&speed=0.1&hero=0&shadows=0&tab=cost",
        "?track=state.stagger&t=5&backend=webgl2&dpr=1.5&ui=0#def=abc_-9",
        "?file=Fox.glb&clip=Run",
    ] {
        assert_eq!(parse(text).to_string(), text);
    }
    let link = parse("src=a%20b.glb&clip=%3Cb%3E");
    assert_eq!((link.origin, link.selection), (Some(Origin::Url("a b.glb".into())), Selection::Clip("<b>".into())));
}

#[test]
fn a_free_camera_can_be_given_either_way() {
    assert_eq!(parse("yaw=10&pitch=20&distance=3"), parse("camera=10,20,3"));
    assert!(
        matches!(parse("yaw=90").settings.camera, CameraChoice::Orbit(orbit) if orbit.yaw == 90.0 && orbit.pitch == 20.0)
    );
}

#[test]
fn a_wrong_value_is_an_error_that_says_what_would_do() {
    for (text, words) in [
        ("lod=neer", "nearest: near"),
        ("overlay=hurt,skelton", "unknown overlay \"skelton\"; nearest: skeleton"),
        ("camera=sides", "nearest: side"),
        ("camera=1,2", "YAW,PITCH,DISTANCE"),
        ("camera=NaN,2,3", "degrees"),
        ("backend=webgl", "nearest: webgl2"),
        ("t=1.5", "whole milliseconds"),
        ("count=0", "from 1 to 20000"),
        ("dpr=inf", "from 0.25 to 4"),
        ("shadows=no", "nearest: 0, 1"),
        ("fixture=a&moveset=b", "cannot be used together"),
        ("fixture=a&t=1", "cannot be used together"),
        ("seed=3", "add play= and the game's name"),
    ] {
        let error = Link::parse(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn what_is_not_used_gets_a_notice() {
    let (link, notices) = Link::parse("monster=a&monster=b&overlays=hurt&src=c.json").unwrap();
    assert_eq!(link.origin, Some(Origin::Url("c.json".into())));
    assert!(
        notices[0].contains("more than once")
            && notices[1].contains("nearest: overlay")
            && notices[2].contains("instead")
    );
}

#[test]
fn a_correction_changes_only_the_wrong_word() {
    let text = "?monster=ghoul&overlay=hurt,skelton#def=x";
    let Err(LinkError::Unknown { key, unknown }) = Link::parse(text) else { panic!() };
    assert_eq!(
        Link::corrected(text, key, &unknown.given, &unknown.nearest[0]),
        "?monster=ghoul&overlay=hurt,skeleton#def=x"
    );
}

#[test]
fn only_a_link_that_asks_nothing_of_the_viewer_is_the_title() {
    assert!(parse("").is_title() && parse("?backend=webgl2").is_title());
    assert!(!parse("monster=ghoul").is_title() && !parse("lod=far").is_title());
}
