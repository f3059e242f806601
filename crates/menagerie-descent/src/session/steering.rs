//! Turns held keys, sticks and pointers into commands to walk. The camera looks north while heroes walk, so up is north.

use glam::Vec2;
use menagerie_game::LARGEST_PARTY;
use menagerie_game::descent::game::{Command, Game};
use menagerie_shell::game::Table;
use menagerie_shell::input::Hand;

use super::Session;
use crate::company::Company;

/// A pointer that is held is followed once the ground under it has moved this many metres.
const FOLLOWS_AFTER: f32 = 0.5;
/// On one screen, heroes stay within this many metres of each other.
const TETHER: f32 = 9.0;
/// A host is told of a stick's direction at most this often, in milliseconds.
const TELL_EVERY_MS: f64 = 60.0;

#[derive(Default)]
pub(super) struct Steering {
    /// Where a pointer is held on the picture, and where one is that is not held.
    pub pointer: Option<Vec2>,
    pub hover: Option<Vec2>,
    /// The direction that each hero was last given. It is `None` at first, since a saved party may be on the move.
    directions: [Option<Vec2>; LARGEST_PARTY],
    /// The place on the ground that the pointer's hero was last told to walk to.
    destination: Option<Vec2>,
    /// When the last of these was given, on the page's clock.
    told_ms: f64,
}

impl Steering {
    /// Notes that the game has stopped the party.
    pub fn note_stop(&mut self, game: &Game) {
        self.directions = [Some(Vec2::ZERO).filter(|_| !game.is_shared()); LARGEST_PARTY];
        self.pointer = None;
    }
}

impl Session {
    pub(super) fn walk_toward(&mut self, place: Vec2, table: &Table<'_>) {
        self.steering.pointer = Some(place);
        self.steering.destination = None;
        self.steer(table);
    }

    pub(super) fn steer(&mut self, table: &Table<'_>) {
        for hero in 0..self.game.seats().len().max(1) {
            if !self.outlook().plays(&self.game, hero) || self.game.is_fighting(hero) {
                self.steering.directions[hero].take_if(|_| self.game.is_shared());
                continue;
            }
            match &self.company {
                Company::OneScreen(couch) if let Some(hand) = couch.hand_of(hero) => {
                    self.steer_on_one_screen(hero, hand, table)
                }
                _ => self.lead(hero, Hand::Keyboard, table.hands.steering(), table),
            }
        }
    }

    /// Gives a hero its direction if that has changed, and sends it after a pointer that is held.
    fn lead(&mut self, hero: usize, hand: Hand, direction: Vec2, table: &Table<'_>) {
        let is_too_soon = self.company.visit().is_some() && table.now_ms - self.steering.told_ms < TELL_EVERY_MS;
        // A party that has fled runs on until its players steer it.
        let is_running_on = self.game.is_shared() && self.game.world().destination(hero).is_some();
        let last = self.steering.directions[hero].or(is_running_on.then_some(Vec2::ZERO));
        let starts_or_stops = direction == Vec2::ZERO || last.is_none_or(|last| last == Vec2::ZERO);
        if last != Some(direction) && (starts_or_stops || !is_too_soon) {
            self.steering.directions[hero] = Some(direction);
            self.steering.told_ms = table.now_ms;
            self.carry_out_by(hand, Command::Steer(direction));
        }
        let pointer = self.steering.pointer.filter(|_| hand == Hand::Keyboard);
        let Some(ground) = pointer.and_then(|place| table.theatre.ground_at(place)) else { return };
        if self.steering.destination.is_none_or(|last| last.distance(ground) > FOLLOWS_AFTER && !is_too_soon) {
            self.steering.destination = Some(ground);
            self.steering.told_ms = table.now_ms;
            self.carry_out_by(hand, Command::WalkTo(ground));
        }
    }

    /// The one camera goes to any battle, so a hero runs there by itself. Otherwise one who strays waits, and draws the others after it.
    fn steer_on_one_screen(&mut self, hero: usize, hand: Hand, table: &Table<'_>) {
        let world = self.game.world();
        let destination = world.destination(hero);
        if let Some(battle) = self.game.battle() {
            self.steering.directions[hero] = None;
            if destination.is_none() && battle.heroes()[hero].waits_at.is_none() {
                self.carry_out_by(hand, Command::WalkTo(battle.formation().middle));
            }
            return;
        }
        let here = world.place_of_hero(hero);
        let direction = table.hands.steering_of(hand);
        let played = (0..self.game.seats().len()).filter(|&other| self.outlook().plays(&self.game, other));
        let Some(far) = played.map(|other| world.place_of_hero(other)).find(|place| place.distance(here) > TETHER)
        else {
            return self.lead(hero, hand, direction, table);
        };
        let heading = destination.map_or(direction, |point| point - here);
        if heading.dot(far - here) < 0.0 && direction != Vec2::ZERO {
            self.lead(hero, hand, Vec2::ZERO, table);
        } else if heading == Vec2::ZERO {
            self.carry_out_by(hand, Command::WalkTo(here.midpoint(far)));
        } else {
            self.lead(hero, hand, direction, table);
        }
    }
}
