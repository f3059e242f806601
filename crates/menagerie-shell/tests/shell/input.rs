//! Tests the rule for presses, the names of keys, and the times of a gamepad's presses.

use glam::Vec2;
use menagerie_shell::input::{
    Attention, Code, Control, KeyboardLayout, Offer, PressSource, Stakes, press_time, shortcut,
};

/// A name that starts with `+` repeats, and one that starts with `~` is timed.
fn offer(name: &str) -> Offer {
    let stakes = match name.as_bytes()[0] {
        b'+' => Stakes::Repeats,
        b'~' => Stakes::Timed,
        _ => Stakes::Once,
    };
    Offer { name: name.to_owned(), stakes }
}

/// A source is a key's code, a number of pixels along the screen, or `aim` for a key that only moves the target.
fn source(word: &str) -> PressSource {
    if let Ok(across) = word.parse() {
        return PressSource::Pointer(Vec2::new(across, 0.0));
    }
    let code = if word == "aim" { Code::KeyE } else { word.parse().unwrap() };
    PressSource::Control(Control::Key(code))
}

/// Each line is a time in milliseconds and then `show OFFER...`, `aim`, or `SOURCE OFFER` with `acts` or `ignored`.
/// With `-` for its offer, a press lands on nothing.
fn check(script: &str) {
    let mut attention = Attention::default();
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let words: Vec<&str> = line.split(' ').collect();
        let at_ms: f64 = words[0].parse().unwrap();
        if words[1] == "show" {
            attention.show(words[2..].iter().map(|name| offer(name)).collect(), at_ms);
            continue;
        }
        let press = attention.press(source(words[1]), at_ms);
        match words[1..] {
            ["aim"] => attention.navigate(press),
            [_, "-"] => {}
            _ => assert_eq!(attention.allows(press, &offer(words[2])), words[3] == "acts", "{line}"),
        }
    }
}

#[test]
fn a_double_tap_acts_once_even_on_what_was_there_before() {
    check(
        "0 show sword shield
        1000 100 sword acts
        1000 show shield
        1250 110 shield ignored
        1600 110 shield acts",
    );
}

#[test]
fn a_player_who_means_it_never_waits() {
    check(
        "0 show menu
        1000 100 menu acts
        1016 show first second +more
        1050 300 first acts
        1060 Space second acts
        1070 aim
        1080 Space first acts
        1100 500 +more acts
        1200 500 +more acts
        1300 500 +more acts",
    );
}

#[test]
fn mashing_stops_at_whatever_comes_next_for_as_long_as_it_goes_on() {
    check(
        "0 show +troll
        1000 Space +troll acts
        1000 show +troll
        1200 Space +troll acts
        1200 show
        1400 Space -
        1500 show new-run
        1600 Space new-run ignored
        1850 Space new-run ignored
        2100 Space new-run ignored
        2500 Space new-run acts",
    );
}

#[test]
fn a_slow_rhythm_or_a_sudden_change_gives_time_to_look() {
    check(
        "0 Space -
        400 show new-run
        500 Space new-run ignored
        1000 Space new-run acts
        1000 show hurry
        3000 show score
        3100 KeyF score ignored
        3450 KeyF score acts",
    );
}

#[test]
fn what_turns_up_while_a_finger_is_down_is_not_pressed() {
    let mut attention = Attention::default();
    let press = attention.press(PressSource::Pointer(Vec2::ZERO), 0.0);
    attention.show(vec![offer("reward")], 900.0);
    attention.release(press, 1000.0);
    assert!(!attention.allows(press, &offer("reward")));
}

#[test]
fn a_timed_press_is_lost_only_as_the_second_half_of_a_double_tap() {
    check(
        "0 show strike
        1000 Space strike acts
        1200 Space ~timing ignored
        1500 Space ~timing acts
        1600 Space ~timing acts",
    );
}

#[test]
fn a_player_who_goes_on_being_ignored_is_told_once() {
    let mut attention = Attention::default();
    let told = (0..12).filter(|&number| {
        let press = attention.press(PressSource::Other, f64::from(number) * 100.0);
        !attention.allows(press, &offer("same")) && attention.is_stuck(press)
    });
    assert_eq!(told.collect::<Vec<_>>(), [4]);
}

#[test]
fn one_letter_out_of_its_place_names_the_whole_keyboard() {
    let mut layout = KeyboardLayout::default();
    let names = |layout: &KeyboardLayout| {
        [Code::KeyW, Code::KeyA, Code::KeyZ, Code::KeyM, Code::Period, Code::Escape].map(|code| layout.name(code))
    };
    assert!(!layout.learn(Code::KeyS, "s") && !layout.learn(Code::KeyW, "ц") && !layout.learn(Code::Digit1, "&"));
    assert_eq!(layout.code_of("w"), Some(Code::KeyW));
    assert!(layout.learn(Code::KeyZ, "w"));
    assert_eq!(names(&layout), ["Z", "Q", "W", ",", ":", "Esc"]);
    assert_eq!(KeyboardLayout::read(&layout.to_string()).as_ref(), Some(&layout));
    assert!(layout.learn(Code::KeyW, "W"));
    assert_eq!(layout, KeyboardLayout::default());
}

#[test]
fn a_shortcut_goes_by_its_letter_and_in_another_script_by_its_place() {
    let keys = [("Z", Code::KeyW), ("я", Code::KeyZ), ("х", Code::BracketLeft), ("ArrowLeft", Code::ArrowLeft)];
    assert_eq!(keys.map(|(typed, code)| shortcut(typed, code)), ["z", "z", "[", "arrowleft"]);
}

#[test]
fn a_pads_time_is_believed_in_any_unit_that_puts_it_between_two_polls() {
    assert_eq!(
        [9010.0, 9.01, 86_400.5, 0.0].map(|stamp| press_time(stamp, 9000.0, 9016.0)),
        [9010.0, 9010.0, 9016.0, 9016.0]
    );
}
