//! Damaged input to each of our parsers. What they accept is then used, since that is where a missed check panics.
//! `MENAGERIE_FUZZ=100` runs a hundred times as many cases. A case that fails is written to a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use menagerie_game::replay::{Replay, ReplayError};
use menagerie_game::{Dice, Playable, delve, descent, gambit, save_file};
use menagerie_scene::{Files, LIBRARY, Link, Origin, Reading, Scenery, SubjectBuilder, Viewer, Viewport};
use monster_definition::{Lod, pack};
use monster_render::DrawList;
use serde_json::Value;

use crate::mutate;
use crate::seat::{CAMPAIGN, DELVE, FighterId, GAMBIT, Held, MODES, Screen};

/// `open` says whether the input was accepted. Some must be, and some not, or the cases are too wild or too tame.
fn fuzz(name: &str, cases: u64, mut make: impl FnMut(&mut Dice) -> Vec<u8>, mut open: impl FnMut(&[u8]) -> bool) {
    let cases = cases * std::env::var("MENAGERIE_FUZZ").map_or(1, |it| it.parse().unwrap());
    let (mut accepted, mut failed) = (0, Vec::new());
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

pub fn open_file(name: &str, bytes: &[u8], scenery: &mut Scenery) -> Result<(), String> {
    let reading =
        Reading::file(name, &Files([(name.to_owned(), Ok(bytes.to_vec()))].into())).map_err(|it| it.to_string())?;
    let subject = SubjectBuilder::new(Origin::Local(name.into()), Rc::new(reading), 0).and_then(SubjectBuilder::finish);
    let mut viewer =
        Viewer::new(subject.map_err(|it| it.to_string())?, &Link::default()).map_err(|it| it.to_string())?;
    draw(&mut viewer, scenery);
    if viewer.show(&Link::parse("ring=1&inputs=10w16.900s.700s&t=5000").unwrap().0).is_ok() {
        draw(&mut viewer, scenery);
    }
    Ok(())
}

fn play_on(mut seat: FighterId, screen: &mut Screen) {
    let dice = &mut Dice::new(1);
    screen.theatre.reset();
    for _ in 0..60 {
        seat.monkey(dice);
        seat.pass(400, screen);
    }
}

pub fn open_save(mode: &str, bytes: &[u8]) -> Result<(), String> {
    let held = match mode {
        "delve" => save_file::Save::<delve::Run>::read("save", bytes, &DELVE).map(|it| Held::delve(it.run)),
        "gambit" => save_file::Save::<gambit::Run>::read("save", bytes, &GAMBIT).map(|it| Held::gambit(it.run)),
        _ => descent::game::Save::read("save", bytes, &CAMPAIGN)
            .map(|it| Held::Descent(it.resume(CAMPAIGN.clone()).0.into())),
    };
    play_on(FighterId::holding(held.map_err(|it| it.to_string())?, &Link::default()), &mut Screen::default());
    Ok(())
}

pub fn open_replay(mode: &str, json: &[u8]) -> Result<(), String> {
    fn play<Played: Playable>(json: &[u8], game: Played) -> Result<Played, ReplayError> {
        Replay::unpack(&pack::pack(&String::from_utf8_lossy(json)))?.play(game)
    }
    let held = match start_of_replays(mode).held {
        Held::Descent(game) => play(json, *game).map(|game| Held::Descent(game.into())),
        Held::Delve(delving) => play(json, delving.run().clone()).map(Held::delve),
        Held::Gambit(table) => play(json, table.run().clone()).map(Held::gambit),
    };
    let link = Link::parse("play=descent&encounter=none").unwrap().0;
    play_on(FighterId::holding(held.map_err(|it| it.to_string())?, &link), &mut Screen::default());
    Ok(())
}

fn start_of_replays(mode: &str) -> FighterId {
    if mode == "descent" {
        FighterId::open("play=descent&encounter=den&party=2&seed=1").unwrap()
    } else {
        FighterId::new(mode, 1)
    }
}

pub fn fixture(mode: &str) -> Value {
    let path = format!("{}/../../tests/fixtures/format-1/{mode}-save.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn definitions() {
    let all: Vec<Value> = menagerie_assets::monsters()
        .map(|id| monster_definition::load_bundled(id, LIBRARY).unwrap().unwrap().definition.to_value())
        .collect();
    let scenery = &mut Scenery::new(None);
    let make = |dice: &mut Dice| {
        let monster = dice.pick(all.iter()).unwrap();
        mutate::json(dice, monster)
    };
    fuzz("definition", 200, make, |it| open_file("mine.json", it, scenery).is_ok());
}

#[test]
fn models() {
    let subject = SubjectBuilder::bundled("slime").unwrap().finish().unwrap();
    let glb = monster_exchange::export(subject.definition(), subject.rig(), Lod::Far, None);
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let mut document: Value = serde_json::from_slice(&glb[20..end]).unwrap();
    document["animations"].as_array_mut().unwrap().truncate(1);
    let accessors =
        document["animations"][0]["samplers"].as_array().unwrap().iter().map(|it| it["output"].as_u64().unwrap());
    let used = accessors.max().unwrap() as usize + 1;
    document["accessors"].as_array_mut().unwrap().truncate(used);
    let make = |dice: &mut Dice| {
        let (mut text, mut tail) = (mutate::json(dice, &document), glb[end..].to_vec());
        text.resize(text.len().next_multiple_of(4), b' ');
        let at = mutate::below(dice, tail.len().min(60_000) - 4);
        tail[at..at + 4].fill(dice.pick([0, 0x7f, 0xff].into_iter()).unwrap());
        let sizes = [20 + text.len() + tail.len(), text.len()].map(|it| (it as u32).to_le_bytes());
        [&glb[..8], sizes.as_flattened(), b"JSON", &text, &tail].concat()
    };
    let scenery = &mut Scenery::new(None);
    fuzz("model", 300, make, |it| open_file("mine.glb", it, scenery).is_ok());
}

#[test]
fn links() {
    let pairs = "fixture=attack.rake.active.mid moveset=hunt track=state.stagger clip=a ring=N t=N boss_phase=N lod=far \
        inputs=Nw16.Nh.Ns overlay=skeleton,hurt,attack,trail camera=N,N,N camera=top pan=N,N,N yaw=N pitch=N distance=N \
        facing=N count=N speed=N dpr=N level=N party=N play=descent encounter=den seed=N replay=N";
    let make = |dice: &mut Dice| {
        let chosen: Vec<_> = (0..dice.roll(1..=4)).map(|_| dice.pick(pairs.split_whitespace()).unwrap()).collect();
        let text: String =
            chosen.join("&").split_inclusive('N').map(|it| it.replace('N', mutate::number(dice))).collect();
        if dice.percent(30) { mutate::bytes(dice, text.as_bytes()) } else { text.into() }
    };
    let mut viewer =
        Viewer::new(SubjectBuilder::bundled("ghoul").unwrap().finish().unwrap(), &Link::default()).unwrap();
    let scenery = &mut Scenery::new(None);
    fuzz("link", 5000, make, |bytes| {
        let Ok((link, _)) = Link::parse(&String::from_utf8_lossy(bytes)) else { return false };
        assert_eq!(Link::parse(&link.to_string()).unwrap().0, link);
        match link.play {
            Some(_) => FighterId::open(&link.to_string()).is_ok(),
            None => viewer.show(&link).map(|()| draw(&mut viewer, scenery)).is_ok(),
        }
    });
}

#[test]
fn saves() {
    for mode in MODES {
        let save = fixture(mode);
        fuzz(&format!("{mode}-save"), 600, |dice| mutate::json(dice, &save), |it| open_save(mode, it).is_ok());
    }
}

#[test]
fn replays() {
    for mode in MODES {
        let (mut seat, dice) = (start_of_replays(mode), &mut Dice::new(2));
        for _ in 0..80 {
            seat.monkey(dice);
            seat.pass(300, &mut Screen::default());
        }
        let packed = seat.journal.link().unwrap().play.unwrap().replay.unwrap();
        let mut replay: Value = serde_json::from_slice(&pack::unpack(&packed).unwrap()).unwrap();
        replay["save"].take();
        fuzz(&format!("{mode}-replay"), 600, |dice| mutate::json(dice, &replay), |it| open_replay(mode, it).is_ok());
    }
}
