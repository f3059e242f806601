//! Tests `pack`, what `play` and `view` do with a zone, and saving from the page.

mod common;

use std::io::Write;

use common::server::{Answer, Server, answer};
use common::{Finished, Folder, monster};
use serde_json::{Value, json};

const HALL: &str = r##"{ "format": 1, "id": "hall", "tier": 1,
  "encounters": [{ "id": "guard", "at": "a", "pack": ["bog"] }], "map": ["#.a.#", "#.@.#"] }"##;

fn with_zone() -> Folder {
    let folder = Folder::new();
    folder.write("dist/index.html", "<head></head><p>site</p>");
    folder.write("mine/hall.json", HALL);
    folder.write("mine/bog.json", &monster("bog", "rat", ""));
    folder.write("mine/diary.json", "{}");
    folder
}

fn as_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

/// What a page sends with a request to save.
struct Sender {
    origin: String,
    token: String,
}

impl Sender {
    fn own_page(server: &Server) -> Self {
        let changes: Value = serde_json::from_str(&server.get("changes").body).unwrap();
        Self { origin: "http://localhost".to_owned(), token: changes["token"].as_str().unwrap().to_owned() }
    }

    fn save(&self, server: &Server, base: &str, text: &str) -> Answer {
        let Self { origin, token } = self;
        let body = json!({ "base": base, "text": text }).to_string();
        let headers = format!(
            "Host: localhost\r\nOrigin: {origin}\r\nMenagerie-Token: {token}\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        let mut stream = server.connect();
        write!(stream, "POST /save HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
        answer(&mut stream)
    }
}

#[test]
fn pack_writes_a_zip_a_site_and_a_link() {
    let folder = with_zone();
    let made = folder.json("pack mine/hall.json -o gift.zip --publish out --link --base-url https://example.org/m/");
    assert_eq!(made["files"], json!(["bog.json", "hall.json", "pack.json", "portraits/bog.png"]));
    assert!(made["url"].as_str().unwrap().starts_with("https://example.org/m/?play=descent#pack="));
    assert_eq!(folder.bytes("out/pack.zip"), folder.bytes("gift.zip"));
    assert!(folder.read("out/index.html").contains("?play=descent&src=pack.zip"));
    assert!(folder.run("pack mine/hall.json --link").errors.contains("a friend cannot open this link"));
}

#[test]
fn pack_replaces_only_an_earlier_version_of_the_same_pack() {
    let folder = with_zone();
    folder.text("pack mine/hall.json -o gift.zip");
    folder.write("mine/hall.json", &HALL.replace("guard", "porter"));
    folder.text("pack mine/hall.json -o gift.zip");
    let kept = folder.bytes("gift.zip");

    folder.write("mine/other.json", &HALL.replace("hall", "cellar"));
    for line in ["pack mine/other.json -o gift.zip", "pack mine/hall.json --publish mine"] {
        assert_eq!(folder.run(line).status, 2, "{line}");
    }
    assert_eq!(folder.bytes("gift.zip"), kept);
}

#[test]
fn pack_names_the_line_of_a_monster_that_is_missing() {
    let folder = with_zone();
    folder.write("mine/hall.json", &HALL.replace("bog", "bgo"));
    let Finished { status, errors, .. } = folder.run("pack mine/hall.json -o gift.zip");
    assert!(status != 0 && errors.contains("hall.json: line 2") && errors.contains("bgo"), "{errors}");
    assert!(!folder.path("gift.zip").exists());
}

#[test]
fn play_opens_the_game_and_view_the_editor_and_both_serve_only_what_the_zone_needs() {
    let folder = with_zone();
    folder.text("pack mine/hall.json -o gift.zip");
    assert!(Server::start(&folder, "play gift.zip").url.contains("/?play=descent&src="));
    assert!(Server::start(&folder, "play mine/hall.json").url.contains("/?play=descent&src="));

    let server = Server::start(&folder, "view mine/hall.json");
    assert!(server.url.contains("/zones.html?src="));
    let serves = |name: &str| server.get(&server.src().replace("hall.json", name)).is_ok;
    assert!(serves("hall.json") && serves("bog.json") && !serves("diary.json"));
}

#[test]
fn only_the_servers_own_page_can_save_and_never_over_a_change_on_disk() {
    let folder = with_zone();
    let first = folder.read("mine/bog.json");
    let server = Server::start(&folder, "view mine/bog.json");
    let page = Sender::own_page(&server);
    let other_site = Sender { origin: "https://example.org".to_owned(), ..Sender::own_page(&server) };
    let no_token = Sender { token: "0".to_owned(), ..Sender::own_page(&server) };
    for sender in [other_site, no_token] {
        assert!(sender.save(&server, &first, "theirs").headers.starts_with("http/1.1 403"));
    }
    assert_eq!(folder.read("mine/bog.json"), first);

    assert!(page.save(&server, &first, "second").is_ok);
    assert_eq!(folder.read("mine/bog.json"), "second");
    folder.write("mine/bog.json", "from another editor");
    assert!(page.save(&server, "second", "third").body.contains("it has changed on disk"));
    assert_eq!(folder.read("mine/bog.json"), "from another editor");
}

#[test]
fn a_save_keeps_the_files_line_ends_and_encoding() {
    let as_utf_8 = |text: &str| as_windows(text).into_bytes();
    let as_utf_16 = |text: &str| as_windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = with_zone();
    let (old, new) = (monster("bog", "rat", "\"name\": \"Bog\""), monster("bog", "rat", "\"name\": \"Bög\""));
    for encode in [as_utf_8, as_utf_16] {
        folder.write_bytes("mine/bog.json", &encode(&old));
        let server = Server::start(&folder, "view mine/bog.json");
        let saved = Sender::own_page(&server).save(&server, &old, &new);
        assert!(saved.is_ok, "{}", saved.body);
        assert_eq!(folder.bytes("mine/bog.json"), encode(&new));
    }
}
