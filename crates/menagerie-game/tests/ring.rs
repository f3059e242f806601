//! The sparring ring: its determinism, rewinding, defences and recordings.

use menagerie_game::ring::*;
use monster_definition::{Library, load_bundled};
use monster_runtime::{EventKind, Kind};

const INPUTS: &str = "400w16.500h.200s.1100w8.300d.600w20.500h.100s.1200s.1100w0.900w24.700h.900s.1000d.800s.1100s";

fn bout(seed: u32, inputs: &str) -> Bout {
    let kind = |id| Kind::new(&load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap().definition);
    Bout::new(&kind("ghoul"), &kind("warden"), seed, inputs.parse().unwrap())
}

fn at(mut bout: Bout, t_ms: i64) -> Bout {
    bout.seek(t_ms);
    bout
}

fn outcomes(bout: &Bout, side: Side) -> Vec<(i64, Outcome)> {
    bout.log()
        .iter()
        .filter(|entry| entry.side() == side)
        .filter_map(|entry| Some((entry.event.at_ms, entry.outcome?)))
        .collect()
}

#[test]
fn steps_of_1_16_33_and_500_ms_give_the_same_log_and_hash() {
    let whole = at(bout(7, INPUTS), 16_500);
    assert!(Side::BOTH.iter().all(|&side| outcomes(&whole, side).len() >= 2));
    for step_ms in [1, 16, 33, 500] {
        let stepped = (0..16_500).step_by(step_ms).chain([16_500]).fold(bout(7, INPUTS), at);
        assert_eq!((stepped.log(), stepped.fight().hash()), (whole.log(), whole.fight().hash()));
    }
}

#[test]
fn the_hash_tells_apart_a_seed_and_one_millisecond_of_one_input() {
    let hash = |seed, inputs: &str| at(bout(seed, inputs), 2000).fight().hash();
    assert_ne!(hash(7, INPUTS), hash(8, INPUTS));
    assert_ne!(hash(7, INPUTS), hash(7, &INPUTS.replace("200s.1100", "201s.1099")));
}

#[test]
fn a_rewind_reaches_the_same_state_and_a_press_takes_over_from_it() {
    let mut rewound = at(bout(7, INPUTS), 12_000);
    for t_ms in [4000, 11_000, 1100, 0, 5300] {
        rewound.seek(t_ms);
        let direct = at(bout(7, INPUTS), t_ms);
        assert_eq!((rewound.log(), rewound.fight().hash()), (direct.log(), direct.fight().hash()));
    }
    assert!(rewound.whole_log().len() > rewound.log().len());
    rewound.press(Input::Walk(3)).unwrap();
    assert!(rewound.recording().to_string().ends_with(".1200s.400w3"));
    let shared = at(bout(7, &rewound.recording().to_string()), 12_000);
    let rewound = at(rewound, 12_000);
    assert_eq!((rewound.whole_log(), rewound.fight().hash()), (shared.log(), shared.fight().hash()));
}

#[test]
fn the_attacks_own_windows_decide_between_parry_dodge_and_hit() {
    let (contact_ms, _) = outcomes(&at(bout(1, ""), 3000), Side::Monster)[0];
    let outcome = |early_ms: i64| {
        let dodging = at(bout(1, &format!("{}d", contact_ms - early_ms)), 3000);
        let (_, first) = outcomes(&dodging, Side::Monster)[0];
        first
    };
    assert_eq!([0, 80].map(outcome), [0, 80].map(|early_ms| Outcome::Parried { early_ms }));
    assert_eq!([81, 200].map(outcome), [81, 200].map(|early_ms| Outcome::Dodged { early_ms }));
    assert!([201, -1].map(outcome).iter().all(|outcome| matches!(outcome, Outcome::Hit { damage: 5..=9 })));
}

#[test]
fn a_pillar_hides_the_hero_and_the_monster_comes_to_look() {
    let bout = at(bout(1, "0w6.1300w13.500h"), 9000);
    let kinds: Vec<_> =
        bout.log().iter().filter(|entry| entry.side() == Side::Monster).map(|entry| &entry.event.kind).collect();
    let lost = kinds.iter().position(|kind| **kind == EventKind::LostTarget).unwrap();
    assert!(kinds[lost..].iter().any(|kind| matches!(kind, EventKind::Noticed { .. })));
}

#[test]
fn a_recording_survives_as_text_and_bad_text_is_refused() {
    assert_eq!(INPUTS.parse::<Recording>().unwrap().to_string(), INPUTS);
    for bad in ["5s.x", "5s.5w32", "5s.s", "5s.5é", "5s.99999999999h"] {
        assert_eq!(bad.parse::<Recording>(), Err(RecordingError::Malformed(2)), "{bad}");
    }
    for long in ["600001s".to_owned(), "1s.".repeat(MOST_INPUTS + 1)] {
        assert_eq!(long.parse::<Recording>(), Err(RecordingError::TooLong));
    }
}
