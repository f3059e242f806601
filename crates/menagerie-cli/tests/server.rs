//! Tests what `view` and `play` serve, to whom, and at which address.

mod common;

use std::io::Read;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::thread;

use common::server::{Server, answer, ask};
use common::{Finished, Folder, monster};

fn with_site() -> Folder {
    let folder = Folder::new();
    folder.write("dist/index.html", "<p>site</p>");
    folder
}

#[test]
fn view_serves_a_models_side_files_and_nothing_else_that_it_names() {
    let folder = with_site();
    for name in ["model/own.bin", "model/other.bin", "private.bin"] {
        folder.write(name, "x");
    }
    let buffers = r#"[{ "uri": "own.bin" }, { "uri": "../private.bin" }]"#;
    folder.write("model/a.gltf", &format!(r#"{{ "asset": {{ "version": "2.0" }}, "buffers": {buffers} }}"#));
    let server = Server::start(&folder, "view model/a.gltf");
    let serves = |name: &str| server.get(&server.src().replace("model/a.gltf", name)).is_ok;
    assert!(serves("model/a.gltf") && serves("model/own.bin"));
    assert!(!["model/other.bin", "private.bin", "model/../private.bin", "model/"].into_iter().any(serves));
}

#[test]
fn view_serves_the_site_and_only_the_files_that_the_monster_reads() {
    let folder = Folder::new();
    folder.write("mine.json", &monster("mine", "base.json", ""));
    folder.write("base.json", &monster("base", "warden", ""));
    folder.write("private.json", "{}");
    let Finished { status, errors, .. } = folder.run("view mine.json");
    assert!(status == 2 && errors.contains("scripts/build"));
    folder.write("dist/index.html", "<p>site</p>");
    folder.write("dist/site.wasm", "wasm");
    let server = Server::start(&folder, "view mine.json");
    let file = server.src();
    assert!(server.get("").body.starts_with("<p>site</p>"));
    let headers = server.get("site.wasm").headers;
    assert!(headers.contains("content-type: application/wasm") && headers.contains("no-store"), "{headers}");
    assert!(server.get(file).body.contains("base.json") && server.get(&file.replace("mine", "base")).is_ok);
    for path in [file.replace("mine", "private").as_str(), "../private.json", "%2e%2e/private.json"] {
        assert!(!server.get(path).is_ok, "{path}");
    }
    for path in ["", "site.wasm", "changes", file] {
        let mut stream = server.connect();
        ask(&mut stream, path, "example.org");
        assert!(!answer(&mut stream).is_ok, "{path}");
    }
    let before = server.get("changes").body;
    assert_eq!(server.get("changes").body, before);
    folder.write("base.json", &monster("base", "warden", r#""name": "Longer""#));
    assert_ne!(server.get("changes").body, before);
}

#[test]
fn view_follows_a_neighbour_that_comes_to_win_over_a_bundled_parent() {
    let folder = with_site();
    folder.write("big-rat.json", &monster("big-rat", "rat", ""));
    let server = Server::start(&folder, "view big-rat.json");
    let neighbour = server.src().replace("big-rat", "rat");
    let before = server.get("changes").body;
    assert!(!server.get(&neighbour).is_ok);
    folder.write("rat.json", &monster("rat", "slime", ""));
    assert_ne!(server.get("changes").body, before);
    assert!(server.get(&neighbour).body.contains("slime"));
}

#[test]
fn play_serves_the_site_alone_and_view_takes_a_bundled_id_unless_a_file_has_that_name() {
    let folder = with_site();
    folder.write("slime", &monster("mine", "warden", ""));
    let server = Server::start(&folder, "play");
    let page = server.get("").body;
    assert!(server.url.ends_with('/') && page.starts_with("<p>site</p>") && !page.contains("changes"));
    assert!(!server.get(&format!("files{}", folder.path("slime").display())).is_ok);
    assert!(Server::start(&folder, "view ghoul").url.ends_with("/?monster=ghoul"));
    assert!(Server::start(&folder, "view slime").url.contains("/?src=files/"));
}

#[test]
fn every_connection_that_a_browser_keeps_alive_is_answered() {
    let folder = with_site();
    // A server that gives each connection a thread from a pool loses this race only on some starts.
    for _ in 0..30 {
        let server = Server::start(&folder, "play");
        let mut streams: Vec<TcpStream> = (0..6).map(|_| server.connect()).collect();
        for stream in &mut streams {
            ask(stream, "", "localhost");
        }
        assert!(streams.iter_mut().all(|stream| answer(stream).is_ok));
    }
}

#[test]
fn a_client_that_stops_reading_holds_up_no_other() {
    let folder = with_site();
    folder.write("mine.json", &monster("mine", "slime", ""));
    // It is more than the sockets' buffers hold.
    folder.write_bytes("dist/site.wasm", &vec![0; 48 << 20]);
    let server = Server::start(&folder, "view mine.json");
    let mut stalled = server.connect();
    ask(&mut stalled, "site.wasm", "localhost");
    stalled.read_exact(&mut [0; 1]).unwrap();
    assert!(server.get("changes").is_ok);
}

#[test]
fn the_address_is_localhost_by_either_loopback_and_another_port_is_said_to_have_other_saves() {
    let folder = with_site();
    let server = Server::start(&folder, "play");
    assert_eq!(server.url, format!("http://localhost:{}/", server.port()));
    let mut stream = server.connect();
    ask(&mut stream, "", "127.0.0.1");
    assert!(answer(&mut stream).is_ok, "saves that were made at 127.0.0.1 can still be reached");
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let mut stream = TcpStream::connect((Ipv6Addr::LOCALHOST, server.port())).unwrap();
        ask(&mut stream, "", "localhost");
        assert!(answer(&mut stream).is_ok);
    }
    let errors = server.stop();
    assert!(errors.contains("belong to the address") && errors.contains("http://localhost:8080"), "{errors}");
}

#[test]
fn a_second_play_shares_the_address_of_the_first_and_takes_over_from_it() {
    let folder = with_site();
    let first = Server::start(&folder, "play");
    let second = Server::start_on(&folder, "play", first.port());
    assert_eq!(second.url, first.url);
    drop(first);
    let is_listening = |_| {
        thread::sleep(std::time::Duration::from_millis(50));
        TcpStream::connect((Ipv4Addr::LOCALHOST, second.port())).is_ok()
    };
    assert!((0..1200).any(is_listening) && second.get("").is_ok);
}

#[test]
fn a_port_that_serves_something_else_is_not_passed_off_as_ours() {
    let folder = with_site();
    let other_build = Folder::new();
    other_build.write("dist/index.html", "<p>another build</p>");
    let other = Server::start(&other_build, "play");
    let Finished { status, output, errors } = folder.run(&format!("play --port {}", other.port()));
    assert!(status == 2 && output.is_empty() && errors.contains("cannot listen"), "{errors}");
}

#[test]
fn an_fbx_file_is_served_as_a_glb_or_as_the_cause_of_its_refusal() {
    let folder = with_site();
    folder.write("flag.fbx", include_str!("../../../tests/fixtures/flag.fbx"));
    let server = Server::start(&folder, "view flag.fbx");
    assert!(server.get(server.src()).body.starts_with("glTF"));
    folder.write("flag.fbx", "<html>");
    assert!(server.get(server.src()).body.contains("not a readable FBX file"));
}
