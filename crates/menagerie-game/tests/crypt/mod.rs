//! Builds games of Descent in a zone drawn by the test, and plays them with a standing order.

#![allow(dead_code)]

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use menagerie_game::descent::game::*;
use menagerie_game::descent::world::Roamer;
use menagerie_game::descent::zone::Zone;
use menagerie_game::descent::*;
use menagerie_game::{Book, Playable, timing};
use monster_definition::Library;
use serde_json::{Value, json};

pub static CAMPAIGN: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
    Campaign::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DESCENT)).unwrap().into()
});

pub const HALL: [&str; 13] = [
    ".....................",
    "..........a..........",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    ".....................",
    "..........@..........",
    ".....................",
];

pub fn zone_text(map: &[&str], keys: Value) -> String {
    let mut zone = json!({ "format": 1, "id": "cellars", "tier": 1, "map": map, "encounters": [] });
    zone.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    serde_json::to_string_pretty(&zone).unwrap()
}

pub fn pack(monsters: &[&str]) -> Value {
    json!({ "encounters": [{ "id": "room", "at": "a", "pack": monsters }] })
}

/// A game, and a player of fixed habits.
#[derive(Clone)]
pub struct Play {
    pub game: Game,
    pub log: Vec<TimedEvent>,
    /// What the player orders when asked. With `None`, the menu waits.
    pub order: Option<Command>,
}

impl Play {
    /// Starts a game whose first zone has this map and these keys. The hero is a lone warden with the timing assist.
    pub fn new(map: &[&str], keys: Value) -> Self {
        Self::with_party(map, keys, &["warden"])
    }

    pub fn with_party(map: &[&str], keys: Value, callings: &[&str]) -> Self {
        let party: Vec<_> = callings.iter().map(|calling| calling.parse().unwrap()).collect();
        let mut campaign = Campaign::clone(&CAMPAIGN);
        campaign.add_zone(Zone::load("test.json", zone_text(map, keys).as_bytes()).unwrap()).unwrap();
        let mut play = Self::of(Game::new(campaign.into(), &party, 1, Book::default()).unwrap());
        play.tell(Command::Aid(timing::Aids { is_assisted: true, ..Default::default() }));
        play
    }

    pub fn of(game: Game) -> Self {
        Self { game, log: Vec::new(), order: None }
    }

    /// Raises the leader to a level by way of a save, with every point spent on one attribute.
    pub fn seasoned(self, level: u32, on: Attribute) -> Self {
        let mut save = Save::read("save", self.game.save_text(0).as_bytes(), self.game.campaign()).unwrap();
        let sheet = &mut save.progress.party[0].sheet;
        sheet.xp = xp_for_level(level);
        while sheet.spend(on) {}
        let (game, _) = save.resume(self.game.campaign().clone());
        let mut play = Self::of(game);
        play.tell(Command::Aid(self.game.aids()));
        play
    }

    pub fn tell(&mut self, command: Command) -> &mut Self {
        self.game.command(command).unwrap();
        self
    }

    pub fn run(&mut self, ms: i64) -> &mut Self {
        let until_ms = self.game.now_ms() + ms;
        loop {
            if let Some(order) =
                self.order.clone().filter(|_| self.game.battle().is_some_and(|battle| battle.choosing().is_some()))
            {
                let first = self.game.battle().unwrap().standing_foes().next().unwrap();
                self.tell(if let Command::Skill(skill, _) = order { Command::Skill(skill, first) } else { order });
            }
            let Some(event) = self.game.next_event(until_ms) else { return self };
            self.log.push(event);
        }
    }

    /// Runs in steps of 20 ms until the test holds, for up to ten minutes.
    pub fn until(&mut self, test: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..30_000).any(|_| test(self.run(20))), "it never happened");
        self
    }

    pub fn until_battle(&mut self) -> &mut Self {
        self.until(|play| play.game.battle().is_some())
    }

    pub fn attack(&mut self, skill: Skill) -> &mut Self {
        self.order = Some(Command::Skill(skill, battle::FoeId(0)));
        self
    }

    pub fn count(&self, report: &DescentEvent) -> usize {
        self.log.iter().filter(|event| event.report == *report).count()
    }

    pub fn mark(&self, sign: char) -> Vec2 {
        self.game.zone().layout.mark(sign)
    }

    /// Walks to so many metres south of mark a, and stands.
    pub fn approach(&mut self, metres: f32) -> &mut Self {
        let to = self.mark('a') + Vec2::Y * metres;
        self.tell(Command::WalkTo(to)).until(|play| play.game.world().destination(0).is_none())
    }

    pub fn roamer(&self, number: usize) -> &Roamer {
        &self.game.world().roamers()[number]
    }

    pub fn at(&self, number: usize) -> Vec2 {
        self.game.world().place_of(self.roamer(number).actor)
    }

    pub fn gap(&self, number: usize) -> f32 {
        self.at(number).distance(self.game.world().here())
    }
}

pub fn skill(id: &str) -> Skill {
    id.parse().unwrap()
}
