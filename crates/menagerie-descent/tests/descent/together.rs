//! Tests several players on one screen, and several tabs in one room whose letters take time.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use menagerie_coop::{Guest, News, Request, Room, pack, unpack};
use menagerie_descent::GAME;
use menagerie_game::Dice;
use menagerie_game::descent::Campaign;
use menagerie_game::store::Storage;
use menagerie_headless::{Tab, Wire};
use menagerie_pack::{Archive, for_link, gather};
use menagerie_shell::Platform;
use menagerie_shell::input::{Code, Event, Keystroke, PadButton, PadReading, PanelEvent};
use menagerie_shell::platform::SocketEvent;
use monster_definition::Library;
use serde_json::Value;

const FRAME_MS: i64 = 20;
const CODE: &str = "abc";

/// A socket, and the messages that are on their way along it, each after the time at which it arrives.
struct Connection {
    wire: Rc<Wire>,
    upward: VecDeque<(i64, Vec<u8>)>,
    downward: VecDeque<(i64, Vec<u8>)>,
}

/// A host with one room, and its guests' tabs.
struct Network {
    tabs: Vec<Tab>,
    room: Option<Room>,
    connections: Vec<Connection>,
    /// The delay each way, which varies by a quarter.
    delay_ms: u32,
    dice: Dice,
    now_ms: i64,
}

impl Network {
    fn lobby(link: &str, players: usize, delay_ms: u32) -> Self {
        let tabs = vec![Tab::open(&[GAME], &format!("{link}&room=new"))];
        let mut network = Self { tabs, room: None, connections: Vec::new(), delay_ms, dice: Dice::new(1), now_ms: 0 };
        network.until(|network| !network.game(0)["room"].is_null());
        for guest in 1..players {
            network.tabs.push(Tab::open(&[GAME], &network.tabs[0].address()));
            network.until(|network| !network.game(guest)["room"].is_null());
        }
        network.pass(1000);
        network
    }

    fn playing(link: &str, players: usize, delay_ms: u32) -> Self {
        let mut network = Self::lobby(link, players, delay_ms);
        network.tabs[0].click_at_once("Start");
        network.pass(3000);
        network
    }

    fn game(&self, tab: usize) -> Value {
        self.tabs[tab].game()
    }

    fn until(&mut self, test: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            if test(self) {
                return;
            }
            self.pass(FRAME_MS);
        }
        panic!("it never happened: {}\n{}", self.game(0), self.tabs[0].page());
    }

    fn pass(&mut self, ms: i64) {
        for _ in 0..ms / FRAME_MS {
            self.now_ms += FRAME_MS;
            for tab in &mut self.tabs {
                tab.frame(FRAME_MS as f64);
                for wire in tab.browser.wires.take() {
                    wire.to_page.borrow_mut().push_back(SocketEvent::Opened);
                    self.connections.push(Connection { wire, upward: VecDeque::new(), downward: VecDeque::new() });
                }
            }
            self.run_host();
        }
    }

    fn run_host(&mut self) {
        let now_ms = self.now_ms;
        let mut arrival_ms = || now_ms + i64::from(self.dice.roll(self.delay_ms * 3 / 4..=self.delay_ms * 5 / 4));
        self.room.iter_mut().for_each(|room| room.advance(now_ms));
        for (number, connection) in (0..).zip(&mut self.connections) {
            connection.upward.extend(connection.wire.from_page.take().into_iter().map(|bytes| (arrival_ms(), bytes)));
            while let Some((_, bytes)) = connection.upward.pop_front_if(|(at_ms, _)| *at_ms <= now_ms) {
                match (unpack(&bytes).unwrap(), &mut self.room) {
                    (Request::Open(plan), _) => {
                        let bundled =
                            Campaign::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DESCENT));
                        self.room = Some(Room::open(plan, &Arc::new(bundled.unwrap()), now_ms).unwrap());
                        connection.downward.push_back((arrival_ms(), pack(&News::Opened(CODE.to_owned()))));
                    }
                    (Request::Join(joining), Some(room)) => room.join(Guest(number), &joining, format!("key{number}")),
                    (request, room) => room.as_mut().unwrap().hear(Guest(number), request),
                }
            }
            if let Some(room) = self.room.as_mut().filter(|_| Rc::strong_count(&connection.wire) == 1) {
                room.leave(Guest(number));
            }
            if now_ms % 2000 == 0 {
                connection.downward.push_back((arrival_ms(), pack(&News::Pulse)));
            }
        }
        if let Some(room) = &mut self.room {
            room.tell_time();
            for letter in room.take_letters() {
                self.connections[letter.to.0 as usize].downward.push_back((arrival_ms(), letter.bytes));
            }
        }
        for connection in &mut self.connections {
            while let Some((_, bytes)) = connection.downward.pop_front_if(|(at_ms, _)| *at_ms <= now_ms) {
                connection.wire.to_page.borrow_mut().push_back(SocketEvent::Message(bytes));
            }
        }
    }
}

/// Puts a key down or lets it go, with no time passing.
fn key(tab: &mut Tab, code: Code, event: fn(Keystroke) -> Event) {
    tab.send(event(Keystroke { code, at_ms: tab.browser.now_ms(), ..Keystroke::default() }));
}

fn tap(tab: &mut Tab, code: Code) {
    key(tab, code, Event::KeyDown);
    key(tab, code, Event::KeyUp);
}

fn place(value: &Value) -> Vec2 {
    serde_json::from_value(value.clone()).unwrap()
}

fn hold_pads(tab: &mut Tab, pads: &[Option<(u32, Vec2)>]) {
    let now_ms = tab.browser.now_ms();
    let reading = |(buttons, stick)| PadReading { buttons, stick, timestamp: now_ms, ..PadReading::default() };
    tab.send(Event::Pads { readings: pads.iter().map(|pad| pad.map(reading)).collect(), now_ms });
}

#[test]
fn a_room_has_a_lobby_whose_address_is_its_invitation_and_whose_names_are_text() {
    let mut network = Network::lobby("?play=descent", 2, 0);
    assert_eq!(network.tabs[1].address(), format!("?play=descent&room={CODE}"));
    let name = "<img src=x>";
    network.tabs[1]
        .use_element(&|field| field.attribute("aria-label") == Some("Your name"), PanelEvent::Typed(name.to_owned()));
    network.tabs[1].click("Arcanist");
    network.tabs[0].click("Copy");
    network.pass(200);
    assert_eq!(*network.tabs[0].browser.clipboard.borrow(), format!("?room={CODE}"));
    assert_eq!(
        network.game(0)["room"]["players"][1],
        serde_json::json!({ "name": name, "hero": "arcanist", "is_connected": true })
    );
    assert!(network.tabs[0].text("callings").contains(name) && network.tabs[1].button("Start").is_none());
    assert!(network.tabs[0].browser.storage.keys().iter().all(|key| !key.contains("save")));
}

#[test]
fn ones_own_hero_walks_at_once_and_stops_where_the_host_has_it() {
    let mut network = Network::playing("?play=descent", 2, 200);
    let start = place(&network.game(1)["position"]);
    key(&mut network.tabs[1], Code::KeyW, Event::KeyDown);
    network.pass(160);
    assert!(place(&network.game(1)["position"]).y < start.y - 0.2);
    assert_eq!(place(&network.game(0)["heroes"][1]["position"]), start);
    network.pass(600);
    key(&mut network.tabs[1], Code::KeyW, Event::KeyUp);
    network.pass(100);
    let stopped = place(&network.game(1)["position"]);
    network.pass(1500);
    let settled = place(&network.game(0)["heroes"][1]["position"]);
    assert!(settled == place(&network.game(1)["position"]) && settled.distance(stopped) < 0.7, "{stopped} {settled}");
}

#[test]
fn a_press_by_the_ring_on_screen_has_the_same_grade_at_any_lag() {
    let grade = |network: &Network| {
        network.tabs[0]
            .page()
            .find(&|element| element.attribute("class").is_some_and(|class| class.starts_with("grade")))
    };
    for delay_ms in [0, 150, 400] {
        let mut network = Network::playing("?play=descent&encounter=rat&level=12&seed=1", 1, delay_ms);
        for (error_ms, verdict) in [(0, "Perfect parry"), (-60, "Parry"), (130, "Dodge")] {
            let left_ms = |game: &Value| Some(game["ring_ms"].as_i64()? + error_ms - game["t_ms"].as_i64()?);
            // A blow that is part of a chain follows too soon after the last, so each is the first of its go.
            while network.game(0)["ring_ms"].is_null() {
                network.until(|network| network.game(0)["is_choosing"] == true && grade(network).is_none());
                network.pass(400);
                network.tabs[0].click_at_once("Guard");
                network
                    .until(|network| network.game(0)["is_choosing"] == true || !network.game(0)["ring_ms"].is_null());
            }
            network.until(|network| left_ms(&network.game(0)).is_some_and(|left_ms| left_ms <= FRAME_MS / 2));
            tap(&mut network.tabs[0], Code::Space);
            assert!(network.game(0)["ring_ms"].is_null(), "the needle stops at once");
            network.until(|network| grade(network).is_some());
            assert!(
                grade(&network).unwrap().text().starts_with(verdict),
                "{} at {delay_ms} ms",
                grade(&network).unwrap().text()
            );
            network.until(|network| network.game(0)["is_choosing"] == true);
        }
    }
}

#[test]
fn a_reload_comes_back_to_the_same_hero_and_the_same_save_which_plays_alone() {
    let mut network = Network::playing("?play=descent", 3, 50);
    network.tabs[1].navigate("?play=descent&seed=1").unwrap();
    network.tabs[2].reload();
    network.pass(2000);
    let away: Vec<Value> = (0..3).map(|hero| network.game(0)["heroes"][hero]["is_away"].clone()).collect();
    assert_eq!((away, &network.game(2)["room"]["you"]), (vec![false.into(), true.into(), false.into()], &2.into()));
    let saves = |tab: &Tab| tab.browser.storage.keys().into_iter().filter(|key| key.contains("save.")).count();
    for choice in ["Rejoin the room", "Play alone"] {
        network.tabs[2].navigate("").unwrap();
        network.tabs[2].click("Continue");
        network.tabs[2].click(choice);
        network.pass(2000);
        assert_eq!((network.game(2)["room"].is_null(), saves(&network.tabs[2])), (choice == "Play alone", 1));
    }
    assert_eq!(network.game(2)["heroes"], serde_json::json!([]));
    // What has been played alone is not written over by the room's game.
    network.tabs[2].navigate(&format!("?room={CODE}")).unwrap();
    network.pass(2000);
    assert_eq!((&network.game(2)["room"]["you"], saves(&network.tabs[2])), (&2.into(), 2));
}

#[test]
fn a_room_plays_a_pack_even_for_a_guest_whose_link_lacks_it() {
    let hall = r#"{ "format": 1, "id": "hall", "tier": 1, "map": [".a.", "...", "...", ".@."],
      "encounters": [{ "id": "guard", "at": "a", "pack": ["bog-rat"] }] }"#;
    let bog_rat = r#"{ "format": 1, "id": "bog-rat", "name": "Bog Rat", "extends": "rat" }"#;
    let files = [("hall.json", hall), ("bog-rat.json", bog_rat)];
    let folder = Archive(files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect());
    let packed = for_link(&gather(&["hall.json".to_owned()], &folder).unwrap().zip).unwrap();
    let mut network = Network::lobby(&format!("?play=descent#pack={packed}"), 2, 0);
    network.tabs.push(Tab::open(&[GAME], &format!("?room={CODE}")));
    network.pass(1000);
    network.tabs[0].click_at_once("Start with 3 players");
    network.until(|network| (0..3).all(|tab| network.game(tab)["in_battle"] == true));
    network.pass(11_000);
    assert!(network.tabs[2].text("tags").contains("Bog Rat"));
    // Only a page that has the pack could open a save of it.
    let has_save =
        |tab: &Tab| tab.browser.storage.keys().iter().any(|key| key.contains("pack-") || key.contains("save."));
    assert_eq!(network.tabs.iter().map(has_save).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_party_that_flees_runs_to_the_way_in() {
    let mut network = Network::playing("?play=descent&seed=1", 1, 50);
    let start = place(&network.game(0)["position"]);
    key(&mut network.tabs[0], Code::KeyW, Event::KeyDown);
    network.until(|network| network.game(0)["is_choosing"] == true);
    key(&mut network.tabs[0], Code::KeyW, Event::KeyUp);
    network.pass(1000);
    network.tabs[0].click_at_once("Flee");
    network.pass(12_000);
    assert!(place(&network.game(0)["position"]).distance(start) < 1.0, "{}", network.game(0));
}

#[test]
fn with_no_host_the_page_says_so_and_can_be_pointed_at_one() {
    let mut tab = Tab::open(&[GAME], "?room=ABC.");
    for (typed, url) in [
        (" 192.0.2.1:8080 ", "ws://192.0.2.1:8080/rooms/abc"),
        ("https://games.example/play/?play=descent", "wss://games.example/play/rooms/abc"),
        ("ws://games.example/index.html", "ws://games.example/rooms/abc"),
    ] {
        tab.browser.wires.borrow().last().unwrap().to_page.borrow_mut().push_back(SocketEvent::Closed);
        tab.wait(100.0);
        assert!(tab.text("notice").contains("No host answers"));
        tab.use_element(&|field| field.attribute("aria-label") == Some("Host"), PanelEvent::Changed(typed.to_owned()));
        assert_eq!(tab.browser.wires.borrow().last().unwrap().url, url);
    }
    assert!(tab.navigate("?play=descent&room=new&trial=look").unwrap_err().contains("cannot be used together"));
}

fn on_one_screen(link: &str) -> Tab {
    let mut tab = Tab::open(&[GAME], link);
    tab.press(Code::Escape);
    tab.click("Together");
    tab.click("On this screen");
    hold_pads(&mut tab, &[Some((0, Vec2::ZERO)), Some((1 << PadButton::LEFT_TRIGGER.0, Vec2::ZERO))]);
    tab
}

#[test]
fn on_one_screen_each_device_walks_its_own_hero_and_none_leaves_the_picture() {
    let mut tab = on_one_screen("?play=descent&party=3&seed=1");
    let heroes = |tab: &Tab, field: &str| [0, 1, 2].map(|hero| tab.game()["heroes"][hero][field].clone());
    assert_eq!(heroes(&tab, "player"), ["Keyboard".into(), "Pad 2".into(), Value::Null]);
    let start = heroes(&tab, "position").each_ref().map(place);
    hold_pads(&mut tab, &[Some((0, Vec2::ZERO)), Some((0, Vec2::NEG_Y))]);
    tab.wait(1000.0);
    let now = heroes(&tab, "position").each_ref().map(place);
    assert!(now[0].distance(start[0]) < 0.6 && now[1].y < start[1].y - 2.0, "{start:?} {now:?}");
    while tab.game()["in_battle"] == false && tab.game()["t_ms"].as_i64() < Some(9000) {
        tab.wait(50.0);
        let now = heroes(&tab, "position").each_ref().map(place);
        assert!(now[0].distance(now[1]) < 10.0, "{now:?}");
    }
    hold_pads(&mut tab, &[Some((0, Vec2::ZERO)), None]);
    assert_eq!(heroes(&tab, "is_away"), [false, true, true].map(Value::from));
}

#[test]
fn on_one_screen_only_the_device_whose_hero_is_up_gives_an_order() {
    let mut tab = on_one_screen("?play=descent&encounter=stone-golem&party=2&seed=1");
    while tab.button("Guard").is_none() || !tab.page().to_string().contains("Ranger's orders") {
        assert!(tab.browser.now_ms() < 120_000.0, "{}", tab.page());
        tab.wait(100.0);
    }
    tab.press(Code::Digit1);
    tab.press(Code::Space);
    assert_eq!(tab.game()["is_choosing"], true);
    hold_pads(&mut tab, &[Some((0, Vec2::ZERO)), Some((1 << PadButton::A.0, Vec2::ZERO))]);
    tab.wait(100.0);
    assert_eq!(tab.game()["is_choosing"], false);
    assert!(tab.text("sweep").contains("Ranger: press A"));
}
