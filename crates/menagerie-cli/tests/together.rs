//! Has bots play together over real sockets, in real time, through lag and drops.

mod common;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use common::Folder;
use common::guest::{Guest, host, open_room};
use futures::future::join_all;
use menagerie_balance::{Bot, Pilot};
use menagerie_coop::{Plan, Request};
use menagerie_game::Dice;
use menagerie_game::descent::Milestone;
use menagerie_game::descent::battle::{BattleEvent, HeroId};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing};
use menagerie_game::timing::{Accuracy, Grade};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

const SPEED: i64 = 30;
/// Each blow is pressed for at the next of these errors, in milliseconds.
const ERRORS_MS: [i64; 4] = [0, -60, 130, -400];

/// What a party has earned, as far as one guest has seen.
#[derive(Default)]
struct Earned {
    xp: u32,
    milestones: BTreeSet<Milestone>,
}

impl Earned {
    fn of(game: &Game) -> Self {
        let progress = game.progress();
        Self { xp: progress.party[0].sheet.xp, milestones: progress.milestones.iter().cloned().collect() }
    }
}

/// Plays one hero until the campaign is won. It drops its connection now and then. Returns how often it has joined again.
async fn play_campaign(mut guest: Guest, port: u16, code: &str, highest_xp: &Cell<u32>) -> u32 {
    let hero = guest.follower.you;
    let mut dice = Dice::new(hero as u64);
    let mut pilot = Pilot::new(Bot::new(Accuracy::Skilled, dice.fork()), dice.fork()).playing(hero);
    let started = Instant::now();
    let mut earned = Earned::default();
    let mut rejoins = 0;
    let mut drop_ms = 0;
    while !earned.milestones.contains(&Milestone::Won) {
        assert!(started.elapsed() < Duration::from_secs(1500), "it is stuck in {}", guest.game().zone().plan.id);
        let own_ms = started.elapsed().as_millis() as i64 * SPEED;
        guest.report(own_ms);
        if own_ms > drop_ms {
            drop_ms = own_ms + i64::from(dice.roll(200_000..=600_000));
            _ = guest.line.0.close(None).await;
            sleep(Duration::from_millis(dice.roll(0..=1000).into())).await;
        }
        if !guest.listen().await {
            guest.rejoin(port, code).await;
            rejoins += 1;
        }
        while guest.follower.is_in_step() {
            let is_waiting = guest.follower.pending().any(|pending| !matches!(pending.command, Command::Press(_)));
            let due_ms = if is_waiting { i64::MAX } else { pilot.due_ms(guest.game()) };
            if let Some(event) = guest.next_event(due_ms) {
                pilot.watch(guest.game(), &event);
            } else if guest.game().now_ms() >= due_ms || guest.game().standing() != Standing::Playing && !is_waiting {
                for command in pilot.commands(guest.game()) {
                    guest.command(command);
                }
            } else {
                break;
            }
        }
        let now = Earned::of(guest.game());
        assert!(
            now.xp >= earned.xp && now.milestones.is_superset(&earned.milestones),
            "hero {hero} has lost something"
        );
        assert_eq!(guest.follower.you, hero);
        highest_xp.set(highest_xp.get().max(now.xp));
        earned = now;
    }
    rejoins
}

#[tokio::test]
async fn bots_finish_the_campaign_in_real_time_through_drops_and_a_host_that_is_killed() {
    let folder = Folder::new();
    let flags = format!("--speed {SPEED}");
    let mut server = host(&folder, &flags, 0);
    let port = server.port();
    let (code, guests) = Guest::party(port, Plan { seed: 3, ..Plan::default() }, 3).await;
    let highest_xp = Cell::new(0);
    let mut kills = 0;
    // The host is killed just after a gain has been seen, which is when a late save would lose it.
    let kill_now_and_then = async {
        loop {
            sleep(Duration::from_secs(8)).await;
            let before = highest_xp.get();
            while highest_xp.get() == before {
                sleep(Duration::from_millis(1)).await;
            }
            assert_eq!(server.stop(), "");
            server = host(&folder, &flags, port);
            kills += 1;
        }
    };
    let rejoins = tokio::select! {
        rejoins = join_all(guests.into_iter().map(|guest| play_campaign(guest, port, &code, &highest_xp))) => rejoins,
        () = kill_now_and_then => unreachable!(),
    };
    assert!(kills >= 3 && rejoins.iter().all(|&rejoins| rejoins > kills), "{kills} kills, {rejoins:?} rejoins");
}

/// Passes bytes on in their order, each lot after the delay and up to a quarter more or less.
async fn delay(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay_ms: u32) {
    let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut dice = Dice::new(1);
        let mut bytes = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut bytes).await {
            let wait = Duration::from_millis(dice.roll(delay_ms * 3 / 4..=delay_ms * 5 / 4).into());
            _ = sender.send((tokio::time::Instant::now() + wait, bytes[..length].to_vec()));
        }
    });
    while let Some((due, bytes)) = receiver.recv().await {
        tokio::time::sleep_until(due).await;
        _ = to.write_all(&bytes).await;
    }
}

/// Starts a proxy on loopback that delays each way, and gives its port.
async fn delaying_proxy(host_port: u16, delay_ms: u32) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            let far = TcpStream::connect(("127.0.0.1", host_port)).await.unwrap();
            let [(near_in, near_out), (far_in, far_out)] = [near, far].map(|stream| {
                stream.set_nodelay(true).unwrap();
                stream.into_split()
            });
            tokio::spawn(delay(near_in, far_out, delay_ms));
            tokio::spawn(delay(far_in, near_out, delay_ms));
        }
    });
    port
}

/// Guards against a rat, and presses for its blows by the ring of the guest's own copy.
async fn grades_through(port: u16) -> Vec<(Option<i64>, Grade)> {
    let plan = Plan { encounter: Some("rat".to_owned()), level: Some(12), ..Plan::default() };
    let mut guest = Guest::join(port, &open_room(port, plan).await.unwrap()).await;
    guest.follower.ask(Request::Begin);
    let started = Instant::now();
    let mut grades = Vec::new();
    let mut errors_ms = ERRORS_MS.into_iter().cycle();
    let mut press_ms = None;
    while grades.len() < 2 * ERRORS_MS.len() {
        assert!(guest.listen().await);
        while let Some(event) = guest.next_event(press_ms.unwrap_or(i64::MAX)) {
            match event.report {
                DescentEvent::Battle(BattleEvent::Called(_)) => guest.command(Command::Guard),
                DescentEvent::Battle(BattleEvent::RingSet(ring)) => {
                    press_ms = Some(guest.game().battle_began_ms() + ring.contact_ms + errors_ms.next().unwrap());
                }
                DescentEvent::Battle(BattleEvent::Defended { hero: Some(HeroId(0)), error_ms, grade, .. }) => {
                    grades.push((error_ms, grade))
                }
                _ => {}
            }
        }
        if let Some(at_ms) = press_ms.take_if(|at_ms| guest.game().now_ms() >= *at_ms) {
            guest.command(Command::Press(at_ms));
        }
        if guest.game.is_some() {
            guest.report(started.elapsed().as_millis() as i64);
        }
    }
    grades
}

#[tokio::test]
async fn the_same_press_has_the_same_grade_at_any_lag_in_real_time() {
    let folder = Folder::new();
    let server = host(&folder, "", 0);
    let through = async |delay_ms| grades_through(delaying_proxy(server.port(), delay_ms).await).await;
    let graded = join_all([0, 150, 400].map(through)).await;
    let grades = [Grade::Perfect, Grade::Parry, Grade::Dodge, Grade::Hit];
    let expected: Vec<_> = ERRORS_MS.map(Some).into_iter().zip(grades).cycle().take(8).collect();
    assert_eq!(graded, [expected.clone(), expected.clone(), expected]);
}
