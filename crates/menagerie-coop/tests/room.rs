//! Tests a room and its followers, with letters that are handed over at once.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use menagerie_coop::*;
use menagerie_game::Playable;
use menagerie_game::descent::Campaign;
use menagerie_game::descent::game::{Command, Game};
use monster_definition::Library;

static BUNDLED: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
    Campaign::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DESCENT)).unwrap().into()
});

struct Visitor {
    follower: Follower,
    game: Option<Game>,
    keys: Vec<String>,
    /// Each reason that the room has given for turning it down.
    told: Vec<String>,
    is_silent: bool,
}

struct Table {
    room: Room,
    visitors: Vec<Visitor>,
    now_ms: i64,
}

impl Table {
    fn of(players: usize) -> Self {
        let mut table =
            Self { room: Room::open(Plan::default(), &BUNDLED, 0).unwrap(), visitors: Vec::new(), now_ms: 0 };
        for _ in 0..players {
            table.arrive(Vec::new());
        }
        table
    }

    fn playing(players: usize) -> Self {
        let mut table = Self::of(players);
        table.ask(0, Request::Begin);
        table
    }

    fn arrive(&mut self, keys: Vec<String>) -> &Visitor {
        let mut follower = Follower::new(BUNDLED.clone());
        follower.join(String::new(), None, keys);
        self.visitors.push(Visitor { follower, game: None, keys: Vec::new(), told: Vec::new(), is_silent: false });
        self.pass(200);
        self.visitors.last().unwrap()
    }

    fn ask(&mut self, visitor: usize, request: Request) {
        self.visitors[visitor].follower.ask(request);
        self.pass(1000);
    }

    fn leave(&mut self, visitor: usize) {
        self.visitors[visitor].is_silent = true;
        self.room.leave(Guest(visitor as u64));
    }

    fn pass(&mut self, ms: i64) {
        for _ in 0..ms / 50 {
            self.now_ms += 50;
            self.room.advance(self.now_ms);
            for (number, visitor) in (0..).zip(&mut self.visitors).filter(|(_, visitor)| !visitor.is_silent) {
                for request in visitor.follower.take_requests() {
                    match unpack(&pack(&request)).unwrap() {
                        Request::Join(joining) => self.room.join(Guest(number), &joining, format!("key-{number}")),
                        request => self.room.hear(Guest(number), request),
                    }
                }
            }
            self.room.tell_time();
            for letter in self.room.take_letters() {
                let visitor = &mut self.visitors[letter.to.0 as usize];
                match visitor.follower.hear(unpack(&letter.bytes).unwrap()) {
                    Some(Happening::Replaced(game)) => visitor.game = Some(*game),
                    Some(Happening::Seated(key)) => visitor.keys.push(key),
                    Some(Happening::Refused(why) | Happening::Declined(why)) => visitor.told.push(why),
                    _ => {}
                }
            }
            for Visitor { follower, game, .. } in &mut self.visitors {
                let Some(game) = game else { continue };
                while follower.next_event(game, i64::MAX, &mut |_, _| {}).is_some() {}
                follower.report(game, self.now_ms, true);
            }
        }
    }

    fn agrees(&self, visitor: usize) -> bool {
        self.visitors[visitor].game.as_ref().unwrap().hash() == self.room.game().unwrap().hash()
    }

    fn are_away(&self) -> Vec<bool> {
        self.room.game().unwrap().seats().iter().map(|seat| seat.presence.is_away).collect()
    }
}

#[test]
fn a_lobby_seats_four_who_each_have_another_hero_and_only_the_first_begins() {
    let mut table = Table::of(5);
    assert_eq!(table.visitors[4].told, ["this room is full"]);
    let first_hero = table.visitors[0].follower.players[0].hero.clone();
    table.ask(1, Request::Pick(first_hero));
    table.ask(1, Request::Begin);
    assert_eq!(table.visitors[1].told, ["that hero is taken", "only the first player can begin"]);
    table.ask(0, Request::Begin);
    assert!((0..4).all(|visitor| table.agrees(visitor)));
    assert_eq!(table.arrive(Vec::new()).told, ["this room is full"]);
}

#[test]
fn a_friend_who_comes_late_is_given_a_new_hero_once_any_battle_is_over() {
    let mut table = Table::playing(2);
    assert_eq!(table.arrive(Vec::new()).follower.you, 2);
    table.ask(0, Request::Do(Command::Steer(Vec2::NEG_Y)));
    while table.room.game().unwrap().battle().is_none_or(|battle| battle.choosing().is_none()) {
        table.pass(100);
    }
    let late = table.arrive(Vec::new());
    assert!(late.game.is_none() && late.told[0].starts_with("the party is in a battle"));
    let up = table.room.game().unwrap().battle().unwrap().choosing().unwrap().0;
    table.ask(up, Request::Do(Command::Flee));
    table.pass(3000);
    assert_eq!(table.are_away(), [false; 4]);
    assert!((0..4).all(|visitor| table.agrees(visitor) && table.visitors[visitor].follower.you == visitor));
}

#[test]
fn whoever_stands_in_for_a_player_makes_way_when_that_player_is_back() {
    let mut table = Table::playing(2);
    table.ask(0, Request::Name("First".to_owned()));
    table.leave(0);
    let stand_in = &table.arrive(Vec::new()).follower;
    assert_eq!((stand_in.you, stand_in.players[0].name.as_str()), (0, "Player 1"));
    assert_eq!(table.arrive(table.visitors[0].keys.clone()).follower.you, 0);
    table.pass(1000);
    assert_eq!((table.visitors[2].follower.you, table.are_away()), (2, vec![false; 3]));
    assert!((1..4).all(|visitor| table.agrees(visitor)));

    // The invitation is opened a second time in the first player's browser.
    assert_eq!(table.arrive(table.visitors[0].keys.clone()).follower.you, 0);
    assert_eq!(table.visitors[3].told, ["your hero is now being played from another tab"]);
}

#[test]
fn a_name_is_short_and_cannot_turn_the_text_after_it() {
    let mut table = Table::of(2);
    table.ask(0, Request::Name(format!(" \u{202e}<b>\n{}", "x".repeat(1000))));
    table.ask(1, Request::Name("\u{200b} ".to_owned()));
    let names: Vec<&str> = table.visitors[0].follower.players.iter().map(|player| player.name.as_str()).collect();
    assert_eq!(names, ["<b>xxxxxxxxxxxxxxxxx", "Player 2"]);
}

#[test]
fn players_who_drop_are_covered_and_each_comes_back_to_its_own_hero() {
    let mut table = Table::playing(3);
    table.leave(1);
    table.leave(2);
    assert_eq!(table.are_away(), [false, true, true]);
    for seat in [2, 1] {
        assert_eq!(table.arrive(table.visitors[seat].keys.clone()).follower.you, seat);
    }
    table.pass(1000);
    assert_eq!(table.are_away(), [false; 3]);
    assert!(table.agrees(3) && table.agrees(4));
}

#[test]
fn a_silent_player_is_covered_and_catches_up_when_it_speaks() {
    let mut table = Table::playing(2);
    table.visitors[1].is_silent = true;
    table.pass(limits::SILENCE_MS + 500);
    assert_eq!(table.are_away(), [false, true]);
    table.visitors[1].is_silent = false;
    table.pass(1000);
    assert!(table.are_away() == [false, false] && table.agrees(1));
}

#[test]
fn a_copy_that_has_gone_wrong_is_set_right_at_the_next_command() {
    let mut table = Table::playing(2);
    table.visitors[1].game.as_mut().unwrap().command(Command::As(0, Command::Steer(Vec2::X).into())).unwrap();
    table.pass(200);
    assert!(!table.agrees(1));
    table.ask(0, Request::Do(Command::Steer(Vec2::NEG_Y)));
    assert!(table.agrees(0) && table.agrees(1));
}

#[test]
fn any_player_can_carry_on_in_a_new_room_from_its_own_copy() {
    let mut first = Table::playing(3);
    first.ask(0, Request::Do(Command::Difficulty(menagerie_game::descent::Difficulty::Harsh)));
    let copy = first.visitors[2].game.as_ref().unwrap();
    let mut second = Table::of(2);
    second.ask(0, Request::CarryOn("{".to_owned()));
    assert!(second.visitors[0].told[0].starts_with("the saved game: "), "{:?}", second.visitors[0].told);
    second.ask(0, Request::CarryOn(copy.save_text(0)));
    let progress = second.room.game().unwrap().progress();
    assert_eq!((&progress.party, progress.difficulty), (&copy.progress().party, copy.progress().difficulty));
    assert_eq!(second.are_away(), [false, false, true]);
}

#[test]
fn a_command_that_nests_deeply_is_not_read() {
    let nested = |depth| (0..depth).fold(Command::Guard, |inner, _| Command::As(0, inner.into()));
    assert!(unpack::<Request>(&pack(&Request::Do(nested(1)))).is_some());
    assert!(unpack::<Request>(&pack(&Request::Do(nested(100)))).is_none());
}

#[test]
fn a_plan_with_a_fault_is_refused_with_its_place() {
    let refusal = |plan| Room::open(plan, &BUNDLED, 0).err().unwrap();
    let zone = ZoneFile { path: "hall.json".to_owned(), text: "{\n\"format\": 1, \"id\": 5 }".to_owned() };
    assert!(refusal(Plan { zones: vec![zone.clone()], ..Plan::default() }).starts_with("hall.json: line 2"));
    assert!(refusal(Plan { zones: vec![zone; 17], ..Plan::default() }).contains("at most 16 zones"));
    assert!(refusal(Plan { encounter: Some("goul".to_owned()), ..Plan::default() }).contains("ghoul"));
}

#[test]
fn a_room_that_was_kept_in_the_first_format_opens_with_its_players() {
    let text = include_str!("../../../tests/fixtures/room-format-1.json");
    let room = Room::reopen("room", serde_json::from_str(text).unwrap(), &BUNDLED, 0).unwrap();
    let mut table = Table { room, visitors: Vec::new(), now_ms: 0 };
    let kept: serde_json::Value = serde_json::from_str(text).unwrap();
    let last = table.arrive(vec![kept["players"][2]["keys"][0].as_str().unwrap().to_owned()]);
    assert_eq!((last.follower.you, last.follower.players[0].name.as_str()), (2, "North"));
    assert_eq!(last.game.as_ref().unwrap().progress().callings()[2].as_str(), "arcanist");
}
