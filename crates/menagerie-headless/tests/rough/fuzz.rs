//! Damaged input to each of our parsers. What they accept is then used, since that is where a missed check panics.
//! `MENAGERIE_FUZZ=100` runs a hundred times as many cases. A case that fails is written to a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use menagerie_game::replay::{Replay, ReplayError};
use menagerie_game::{Dice, Playable, delve, descent, gambit, save_file};
use menagerie_headless::{block_on, services};
use menagerie_shell::LIBRARY;
use menagerie_shell::link::{Link, Origin};
use menagerie_shell::open::{Files, OpenError, Reading};
use menagerie_stage::Viewport;
use menagerie_viewer::scene::{Scenery, Subject, Viewer};
use monster_definition::{Lod, pack};
use monster_render::DrawList;
use serde_json::Value;

use crate::mutate;
use crate::seat::{CAMPAIGN, DELVE, GAMBIT, Held, MODES, Screen, Seat};

/// `open` says whether the input was accepted. Some must be, and some not, or the cases are too wild or too tame.
fn fuzz(name: &str, cases: u64, mut make: impl FnMut(&mut Dice) -> Vec<u8>, mut open: impl FnMut(&[u8]) -> bool) {
    let cases = cases * std::env::var("MENAGERIE_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let mut accepted = 0;
    let mut failed = Vec::new();
    for seed in 0..cases {
        let input = make(&mut Dice::new(seed));
        match catch_unwind(AssertUnwindSafe(|| open(&input))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => {
                let path = format!("{}/{name}-{seed}", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&path, input).unwrap();
                failed.push(path);
            }
        }
    }
    println!("{name}: {accepted} of {cases} accepted");
    assert!(failed.is_empty() && (cases / 50..cases).contains(&accepted), "{accepted} accepted; panics: {failed:#?}");
}

fn draw(viewer: &mut Viewer, scenery: &mut Scenery) {
    for _ in 0..3 {
        viewer.draw(scenery, Viewport { size: [80, 60], pixel_ratio: 1.0 }, &mut DrawList::default());
        viewer.playback.advance(333.0);
    }
}

fn bundled(id: &str) -> Subject {
    block_on(Subject::bundled(id, &services())).unwrap()
}

/// Opens a monster's file or a model, draws it, and fights it in the ring if it can be fought.
fn open_file(name: &str, bytes: &[u8], scenery: &mut Scenery) -> Result<(), OpenError> {
    let services = services();
    let files = Files::from_iter([(name.to_owned(), Ok(bytes.to_vec()))]);
    let reading = block_on(Reading::file(name, &files, &services))?;
    let subject = block_on(Subject::build(Origin::Local(name.into()), Rc::new(reading), 0, None, &services))?;
    let mut viewer = Viewer::new(subject, &Link::default())?;
    draw(&mut viewer, scenery);
    let (bout, _) = Link::parse("ring=1&inputs=10w16.900s.700s&t=5000").unwrap();
    if viewer.show(&bout).is_ok() {
        viewer.set_forms(block_on(viewer.build_forms(&services)));
        draw(&mut viewer, scenery);
    }
    Ok(())
}

/// Has a monkey play a game that has just been opened.
fn play_on(held: Held) {
    let mut seat = Seat::holding(held);
    let dice = &mut Dice::new(1);
    let screen = &mut Screen::default();
    for _ in 0..60 {
        seat.monkey(dice);
        seat.pass(400, screen);
    }
}

pub fn open_save(mode: &str, bytes: &[u8]) -> Result<(), String> {
    let held = match mode {
        "delve" => save_file::Save::<delve::Run>::read("save", bytes, &DELVE.rules).map(|save| Held::delve(save.run)),
        "gambit" => {
            save_file::Save::<gambit::Run>::read("save", bytes, &GAMBIT.rules).map(|save| Held::gambit(save.run))
        }
        _ => descent::game::Save::read("save", bytes, &CAMPAIGN).map(|save| {
            let (game, _how) = save.resume(CAMPAIGN.clone());
            Held::descent(game)
        }),
    };
    play_on(held.map_err(|error| error.to_string())?);
    Ok(())
}

pub fn open_replay(mode: &str, json: &[u8]) -> Result<(), String> {
    fn play<Played: Playable>(json: &[u8], game: Played) -> Result<Played, ReplayError> {
        Replay::unpack(&pack::pack(&String::from_utf8_lossy(json)))?.play(game)
    }
    let held = match start_of_replays(mode).held {
        Held::Descent(descending) => play(json, descending.game).map(Held::descent),
        Held::Delve(delving) => play(json, delving.run().clone()).map(Held::delve),
        Held::Gambit(playing) => play(json, playing.run().clone()).map(Held::gambit),
    };
    play_on(held.map_err(|error| error.to_string())?);
    Ok(())
}

fn start_of_replays(mode: &str) -> Seat {
    if mode == "descent" {
        Seat::open("play=descent&encounter=den&party=2&seed=1").unwrap()
    } else {
        Seat::new(mode, 1)
    }
}

/// Reads a game's save from the fixtures.
pub fn fixture(mode: &str) -> Value {
    let path = format!("{}/../../tests/fixtures/format-1/{mode}-save.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn definitions() {
    let all: Vec<Value> = menagerie_assets::monsters()
        .map(|id| monster_definition::load_bundled(id, LIBRARY).unwrap().unwrap().definition.to_value())
        .collect();
    let scenery = &mut Scenery::default();
    let make = |dice: &mut Dice| {
        let monster = dice.pick(all.iter()).unwrap();
        mutate::json(dice, monster)
    };
    fuzz("definition", 200, make, |text| open_file("mine.json", text, scenery).is_ok());
}

#[test]
fn models() {
    let subject = bundled("slime");
    let glb = monster_exchange::export(subject.definition(), subject.rig(), Lod::Far, None);
    // The JSON starts at byte 20, and its length is at byte 12. All but one clip are cut, so that damage falls
    // elsewhere.
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let mut document: Value = serde_json::from_slice(&glb[20..end]).unwrap();
    document["animations"].as_array_mut().unwrap().truncate(1);
    let accessors = document["animations"][0]["samplers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|sampler| sampler["output"].as_u64().unwrap());
    let used = accessors.max().unwrap() as usize + 1;
    document["accessors"].as_array_mut().unwrap().truncate(used);
    let make = |dice: &mut Dice| {
        let mut text = mutate::json(dice, &document);
        let mut tail = glb[end..].to_vec();
        text.resize(text.len().next_multiple_of(4), b' ');
        let at = mutate::below(dice, tail.len().min(60_000) - 4);
        tail[at..at + 4].fill(dice.pick([0, 0x7f, 0xff].into_iter()).unwrap());
        let sizes = [20 + text.len() + tail.len(), text.len()].map(|size| (size as u32).to_le_bytes());
        [&glb[..8], sizes.as_flattened(), b"JSON", &text, &tail].concat()
    };
    let scenery = &mut Scenery::default();
    fuzz("model", 300, make, |model| open_file("mine.glb", model, scenery).is_ok());
}

#[test]
fn links() {
    // Each N becomes a number.
    let pairs = "fixture=attack.rake.active.mid moveset=hunt track=state.stagger clip=a ring=N t=N boss_phase=N lod=far \
        inputs=Nw16.Nh.Ns overlay=skeleton,hurt,attack,trail camera=N,N,N camera=top pan=N,N,N yaw=N pitch=N distance=N \
        facing=N count=N speed=N dpr=N level=N party=N play=descent encounter=den seed=N replay=N";
    let make = |dice: &mut Dice| {
        let chosen: Vec<_> = (0..dice.roll(1..=4)).map(|_| dice.pick(pairs.split_whitespace()).unwrap()).collect();
        let text: String =
            chosen.join("&").split_inclusive('N').map(|piece| piece.replace('N', mutate::number(dice))).collect();
        if dice.percent(30) { mutate::bytes(dice, text.as_bytes()) } else { text.into() }
    };
    let mut viewer = Viewer::new(bundled("ghoul"), &Link::default()).unwrap();
    let scenery = &mut Scenery::default();
    fuzz("link", 5000, make, |bytes| {
        let Ok((link, _)) = Link::parse(&String::from_utf8_lossy(bytes)) else { return false };
        let (read_back, _) = Link::parse(&link.to_string()).unwrap();
        assert_eq!(read_back, link);
        match link.play {
            Some(_) => Seat::open(&link.to_string()).is_ok(),
            None => viewer.show(&link).map(|()| draw(&mut viewer, scenery)).is_ok(),
        }
    });
}

#[test]
fn saves() {
    for mode in MODES {
        let save = fixture(mode);
        fuzz(&format!("{mode}-save"), 600, |dice| mutate::json(dice, &save), |text| open_save(mode, text).is_ok());
    }
}

#[test]
fn replays() {
    for mode in MODES {
        let mut seat = start_of_replays(mode);
        let dice = &mut Dice::new(2);
        for _ in 0..80 {
            seat.monkey(dice);
            seat.pass(300, &mut Screen::default());
        }
        let mut replay: Value = serde_json::from_slice(&pack::unpack(&seat.replay()).unwrap()).unwrap();
        replay["save"].take();
        fuzz(
            &format!("{mode}-replay"),
            600,
            |dice| mutate::json(dice, &replay),
            |text| open_replay(mode, text).is_ok(),
        );
    }
}
