//! Loads a host on loopback with rooms of four bots, and prints its share of a core, its memory, and how soon it confirms a
//! command. It reads the host's costs from /proc, so it needs Linux. Its arguments are numbers of rooms.
#![allow(clippy::disallowed_macros, reason = "a benchmark prints its own figures")]

#[path = "../tests/common/mod.rs"]
mod common;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use common::Folder;
use common::guest::{Guest, Line, host};
use futures::future::join_all;
use menagerie_balance::{Bot, Pilot};
use menagerie_coop::{News, Plan, Request, limits};
use menagerie_game::Dice;
use menagerie_game::descent::game::{Command, Marked, Standing};
use menagerie_game::timing::Accuracy;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const WARM_UP: Duration = Duration::from_secs(15);
const MEASURED: Duration = Duration::from_secs(60);
/// Besides its bot's commands, each player marks a place this often, as a person would change direction.
const FIDGET_MS: i64 = 500;
/// /proc counts a process's time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

/// Sends one player's requests, and returns how long each command took to be answered. The first passes its news on.
async fn talk(
    mut line: Line,
    hero: usize,
    mut requests: UnboundedReceiver<Request>,
    copy: Option<UnboundedSender<News>>,
    measured_from: Instant,
) -> Vec<Duration> {
    let mut sent = VecDeque::new();
    let mut waits = Vec::new();
    loop {
        tokio::select! {
            request = requests.recv() => {
                let Some(request) = request else { return waits };
                sent.extend(matches!(request, Request::Do(_)).then(Instant::now));
                line.send(&request).await;
            }
            news = line.news() => {
                let news = news.expect("the host keeps its guests");
                if matches!(news, News::Ignored) || matches!(news, News::Confirmed { command: Command::As(own, _), .. } if own == hero) {
                    waits.extend(sent.pop_front().filter(|&at| at >= measured_from).map(|at: Instant| at.elapsed()));
                }
                if let Some(copy) = &copy {
                    _ = copy.send(news);
                }
            }
        }
    }
}

/// Plays a room. Its four bots look at one copy of the game, so that the load takes less of the computer than the host does.
async fn play_room(guests: Vec<Guest>, seed: u64, measured_from: Instant) -> Vec<Duration> {
    let (copy, mut heard) = unbounded_channel();
    let mut dice = Dice::new(seed);
    let mut pilots = Vec::new();
    let mut talkers = Vec::new();
    let mut first = None;
    for (hero, Guest { line, follower, game, .. }) in guests.into_iter().enumerate() {
        let (outbox, requests) = unbounded_channel();
        talkers.push(tokio::spawn(talk(line, hero, requests, (hero == 0).then(|| copy.clone()), measured_from)));
        pilots.push((Pilot::new(Bot::new(Accuracy::Average, dice.fork()), dice.fork()).playing(hero), outbox));
        first = first.or(game.map(|game| (follower, game)));
    }
    let (mut follower, mut game) = first.unwrap();
    let mut reported = Instant::now() - WARM_UP;
    let mut fidgeted_ms = 0;
    while Instant::now() < measured_from + MEASURED {
        if reported.elapsed().as_millis() as i64 >= limits::REPORT_MS {
            reported = Instant::now();
            for (_, outbox) in &pilots {
                _ = outbox.send(Request::Seen { at_ms: game.now_ms(), is_attending: true });
            }
        }
        if let Some(menagerie_coop::Happening::Replaced(fresh)) = follower.hear(heard.recv().await.unwrap()) {
            game = *fresh;
        }
        while let Some(event) = follower.next_event(&mut game, i64::MAX, &mut |_, _| {}) {
            pilots.iter_mut().for_each(|(pilot, _)| pilot.watch(&game, &event));
        }
        for (pilot, outbox) in &mut pilots {
            if game.now_ms() >= pilot.due_ms(&game) || game.standing() != Standing::Playing {
                pilot.commands(&game).into_iter().for_each(|command| _ = outbox.send(Request::Do(command)));
            }
        }
        if game.now_ms() - fidgeted_ms >= FIDGET_MS / 4 {
            fidgeted_ms += FIDGET_MS / 4;
            let (_, outbox) = &pilots[(fidgeted_ms / (FIDGET_MS / 4) % 4) as usize];
            _ = outbox.send(Request::Do(Command::Mark(Marked::Place(game.world().here()))));
        }
    }
    drop(pilots);
    join_all(talkers).await.into_iter().flat_map(Result::unwrap).collect()
}

fn cpu_seconds(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

fn resident_kb(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

async fn measure(rooms: u32) {
    let folder = Folder::new();
    let server = host(&folder, "--most-rooms 2000", 0);
    let process = server.process_id();
    assert!(server.get("").is_ok);
    let empty_kb = resident_kb(process);
    let measured_from = Instant::now() + WARM_UP;
    let mut playing = Vec::new();
    for seed in 0..rooms {
        let (_, guests) = Guest::party(server.port(), Plan { seed, ..Plan::default() }, 4).await;
        playing.push(tokio::spawn(play_room(guests, seed.into(), measured_from)));
    }
    assert!(Instant::now() < measured_from, "the rooms took too long to open");
    tokio::time::sleep_until(measured_from.into()).await;
    let before = cpu_seconds(process);
    tokio::time::sleep(MEASURED).await;
    let cores = (cpu_seconds(process) - before) / MEASURED.as_secs_f64();
    let room_kb = (resident_kb(process) - empty_kb) / f64::from(rooms);
    let mut waits: Vec<Duration> = join_all(playing).await.into_iter().flat_map(Result::unwrap).collect();
    waits.sort();
    let [median, p99, p999, most] =
        [500, 990, 999, 1000].map(|share| waits[(waits.len() - 1) * share / 1000].as_secs_f64() * 1000.0);
    println!(
        "{rooms} rooms: {cores:.2} of a core, {:.0} rooms a core, {room_kb:.0} KB a room beyond {:.0} MB; {} commands confirmed in {median:.1} ms (median), {p99:.1} (99%), {p999:.1} (99.9%), {most:.1} (most)",
        f64::from(rooms) / cores,
        empty_kb / 1024.0,
        waits.len(),
    );
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    _ = rlimit::increase_nofile_limit(1 << 16);
    let given: Vec<u32> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    for rooms in if given.is_empty() { vec![50, 200] } else { given } {
        measure(rooms).await;
    }
}
