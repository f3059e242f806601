//! Tests `menagerie host` with guests who misbehave. All of them connect to a host of the test's own, on loopback.

mod common;

use common::Folder;
use common::guest::{Guest, Line, host, open_room};
use futures::SinkExt;
use glam::Vec2;
use menagerie_coop::{Joining, News, Plan, Request, limits, pack};
use menagerie_game::descent::game::{Command, Marked, Presence};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

/// Checks that a guest can still have a command confirmed, with its copy in step.
async fn assert_unharmed(guest: &mut Guest) {
    let copies = guest.copies;
    // A guest that has been silent is first sent a fresh copy, and its commands are ignored until then.
    for attempt in 0..3 {
        let place = Marked::Place(
            guest.game().world().here() + Vec2::X * (guest.follower.confirmation.sequence % 97) as f32 / 100.0,
        );
        guest.follower.ask(Request::Seen { at_ms: guest.game().now_ms(), is_attending: true });
        guest.command(Command::Mark(place));
        while guest.follower.pending().next().is_some() {
            assert!(guest.listen().await, "attempt {attempt}");
            while guest.next_event(i64::MAX).is_some() {}
        }
        if guest.game().mark_of(guest.follower.you).is_some_and(|mark| mark.on == place) && guest.follower.is_in_step()
        {
            return;
        }
    }
    panic!("no command was confirmed, in {} copies", guest.copies - copies);
}

async fn is_let_in(port: u16, headers: &[(&'static str, &str)]) -> bool {
    let mut request = format!("ws://127.0.0.1:{port}/rooms/new").into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().insert(*name, value.parse().unwrap());
    }
    connect_async(request).await.is_ok()
}

async fn knock(port: u16, code: &str) -> Option<String> {
    let mut line = Line::to(port, code).await?;
    line.send(&Request::Join(Joining::default())).await;
    line.farewell().await
}

#[tokio::test]
async fn it_serves_the_site_on_loopback_and_rooms_with_codes_that_differ() {
    let folder = Folder::new();
    let server = host(&folder, "--name east", 0);
    assert!(server.url.starts_with("http://localhost:") && server.get("").body.starts_with("<p>site</p>"));
    let first = open_room(server.port(), Plan::default()).await.unwrap();
    let second = open_room(server.port(), Plan::default()).await.unwrap();
    assert!(first != second && first.starts_with("east-") && first.len() == 25, "{first}");
    for wrong in [&first[..24], "..%2Fdist%2Findex", "a"] {
        assert!(knock(server.port(), wrong).await.unwrap().starts_with("no room here has this code"), "{wrong}");
    }
    for flag in ["--port ", "--listen localhost:", "--listen 127.0.0.1 --port "] {
        let busy = folder.run(&format!("host --rooms rooms {flag}{}", server.port()));
        assert!(busy.status == 2 && busy.errors.contains("Choose another with --port"), "{}", busy.errors);
    }
}

#[tokio::test]
async fn only_its_own_pages_and_those_of_listed_sites_may_connect() {
    let folder = Folder::new();
    let server = host(&folder, "--origin https://Games.example/menagerie/", 0);
    let port = server.port();
    let own = format!("http://localhost:{port}");
    let stranger = ("x-real-ip", "192.0.2.7");
    for (headers, is_expected) in [
        (vec![("origin", own.as_str())], true),
        (vec![("origin", "https://games.example"), stranger], true),
        (vec![("origin", "http://192.0.2.1:8080"), ("host", "192.0.2.1:8080"), stranger], true),
        (vec![("origin", "http://games.example")], false),
        (vec![("origin", "https://games.example.evil.example")], false),
        (vec![("origin", "http://rebound.example:8080"), ("host", "rebound.example:8080")], false),
        (vec![("origin", "http://192.0.2.9:8080"), ("host", "192.0.2.1:8080")], false),
        (vec![("origin", own.as_str()), stranger], false),
        (vec![("origin", "null")], false),
    ] {
        assert_eq!(is_let_in(port, &headers).await, is_expected, "{headers:?}");
    }
}

#[tokio::test]
async fn forged_commands_are_ignored() {
    let folder = Folder::new();
    let server = host(&folder, "", 0);
    let (_, mut guests) = Guest::party(server.port(), Plan::default(), 2).await;
    let away = Presence { is_away: true, lag_ms: 0 };
    for forged in [Command::As(0, Command::Steer(Vec2::X).into()), Command::Seat(0, away), Command::Share(false)] {
        guests[1].follower.ask(Request::Seen { at_ms: 0, is_attending: true });
        guests[1].line.send(&Request::Do(forged.clone())).await;
        loop {
            match guests[1].line.news().await.unwrap() {
                News::Ignored => break,
                News::Confirmed { command: Command::As(..), .. } => panic!("{forged:?} was confirmed"),
                _ => {}
            }
        }
    }
    assert_unharmed(&mut guests[0]).await;
}

#[tokio::test]
async fn a_guest_who_breaks_a_limit_is_turned_away_and_harms_nobody() {
    let folder = Folder::new();
    let server = host(&folder, "", 0);
    let (code, mut guests) = Guest::party(server.port(), Plan::default(), 2).await;
    let (_, mut neighbours) = Guest::party(server.port(), Plan::default(), 1).await;
    let steer = Message::binary(pack(&Request::Do(Command::Steer(Vec2::X))));
    let deep = [&pack(&Request::Do(Command::Guard))[..1], &pack(&r#"{"as":[0,"#.repeat(10_000))].concat();
    for (messages, why) in [
        (vec![Message::binary(vec![0; limits::MESSAGE_BYTES + 1])], "a message may have 128 KB"),
        (vec![steer; 20_000], "a player may send 60 messages a second"),
        (vec![Message::binary(pack(&Request::Resync)); 100], "a player may send 60 messages a second"),
        (vec![Message::Ping(Default::default()); 20_000], "a player may send 60 messages a second"),
        (vec![Message::binary(deep)], "the host did not understand"),
        (vec![Message::text("hello")], "the host did not understand"),
    ] {
        let offender = &mut guests[1];
        offender.rejoin(server.port(), &code).await;
        assert!(offender.listen().await);
        for message in messages {
            _ = offender.line.0.feed(message).await;
        }
        _ = offender.line.0.flush().await;
        // A connection that is closed with bytes unread may lose its last words.
        let farewell = offender.line.farewell().await;
        assert!(farewell.as_ref().is_none_or(|farewell| farewell.starts_with(why)), "{farewell:?}, and not {why}");
        assert_unharmed(&mut guests[0]).await;
        assert_unharmed(&mut neighbours[0]).await;
    }
}

#[tokio::test]
async fn a_guest_who_stalls_is_covered_by_the_assist() {
    let folder = Folder::new();
    let server = host(&folder, "--speed 10", 0);
    let (code, mut guests) = Guest::party(server.port(), Plan::default(), 2).await;
    let _mute = (Line::to(server.port(), &code).await, server.connect());
    assert_unharmed(&mut guests[1]).await;
    let is_away = |guest: &Guest, seat: usize| guest.game().seats()[seat].presence.is_away;
    let steady = &mut guests[0];
    while is_away(steady, 0) || !is_away(steady, 1) {
        assert_unharmed(steady).await;
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
}

#[tokio::test]
async fn rooms_past_the_limits_are_refused_and_an_empty_one_closes() {
    let folder = Folder::new();
    let server = host(&folder, "--most-rooms 10 --speed 50", 0);
    let port = server.port();
    let mut answers = Vec::new();
    for _ in 0..9 {
        let mut request = format!("ws://127.0.0.1:{port}/rooms/new").into_client_request().unwrap();
        request.headers_mut().insert("x-real-ip", "192.0.2.7".parse().unwrap());
        let mut line = Line(connect_async(request).await.unwrap().0);
        line.send(&Request::Open(Plan::default())).await;
        answers.push(line.news().await.unwrap());
    }
    assert!(
        matches!(&answers[7..], [News::Opened(_), News::Refused(why)] if why.starts_with("one address may have 8"))
    );
    for _ in 0..2 {
        open_room(port, Plan::default()).await.unwrap();
    }
    assert!(open_room(port, Plan::default()).await.unwrap_err().contains("this host is full"));
    while open_room(port, Plan::default()).await.is_err() {
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
}

#[tokio::test]
async fn a_room_outlasts_its_host_and_a_damaged_file_is_left_as_it_is() {
    let folder = Folder::new();
    let server = host(&folder, "", 0);
    let (code, mut guests) = Guest::party(server.port(), Plan::default(), 2).await;
    let (damaged, _) = Guest::party(server.port(), Plan::default(), 1).await;
    server.stop();
    folder.write(&format!("rooms/{damaged}.json"), "{ \"format\": 1");

    let server = host(&folder, "", 0);
    let second = &mut guests[1];
    second.rejoin(server.port(), &code).await;
    while second.copies < 2 {
        assert!(second.listen().await);
    }
    assert_eq!(second.follower.you, 1);
    assert_unharmed(second).await;
    assert!(knock(server.port(), &damaged).await.unwrap().starts_with("the host cannot read its file"));
    assert!(server.stop().contains(&format!("{damaged}.json: EOF while parsing an object at line 1")));
    assert_eq!(folder.read(&format!("rooms/{damaged}.json")), "{ \"format\": 1");
}
