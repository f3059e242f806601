//! The part of a session that is about other players: seats on one screen, a host's room, and marks.

use menagerie_coop::{Happening, Request};
use menagerie_game::descent::game::{Command, Game, Marked, Presence};
use menagerie_game::timing::Aids;
use menagerie_shell::Journal;
use menagerie_shell::game::Table;
use menagerie_shell::input::Hand;
use menagerie_stage::{Note, Tone};
use monster_definition::MonsterId;
use serde_json::{Value, json};

use super::Session;
use crate::company::{Company, Couch, Visit};
use crate::{DescentRules, words};

/// What a player asks for that concerns the others.
#[derive(Clone, Debug, PartialEq)]
pub enum Together {
    /// Points out the foe that is aimed at, or else a place.
    Mark,
    /// Walks to a battle that has begun elsewhere.
    RunToBattle,
    ShareScreen,
    /// Takes all the heroes again, and leaves any room.
    PlayAlone,
    /// Asks something of the host, in its lobby.
    Ask(Request),
    TryAgain,
    /// These stand for the fields of the player's name and of the host's address.
    Name,
    Host,
}

impl Session {
    /// Stands in a room's lobby. `game` is only a backdrop, until the host sends its own.
    pub(crate) fn visiting(game: Game, visit: Visit, now_ms: f64) -> Self {
        Self { company: Company::Online(visit.into()), ..Self::new(game, now_ms) }
    }

    /// Gives each hero to the assist, until a hand takes it.
    pub(crate) fn share_screen(&mut self) {
        self.carry_out(Command::Share(true));
        for hero in 0..self.game.seats().len() {
            self.set_away(hero, true);
        }
        self.company = Company::OneScreen(Couch::default());
        self.told_aids = None;
    }

    pub(crate) fn play_alone(&mut self) {
        self.company = Company::Alone;
        self.scene.outlook.own = None;
        self.scene.foresight = None;
        self.foreseen = None;
        if self.game.is_shared() {
            self.carry_out(Command::Share(false));
        }
    }

    pub(super) fn is_in_lobby(&self) -> bool {
        self.company.visit().is_some_and(|visit| !visit.has_begun)
    }

    /// Says whether an order could not be sent just now, or one has been and awaits the host.
    pub(super) fn is_awaiting_host(&self) -> bool {
        let is_order = |command: &Command| {
            matches!(
                command,
                Command::Skill(..) | Command::AtPart(..) | Command::Guard | Command::Flee | Command::Use(..)
            )
        };
        self.company
            .visit()
            .is_some_and(|visit| visit.is_cut_off || visit.follower.pending().any(|pending| is_order(&pending.command)))
    }

    /// Says whether this screen's own hero has come to the edge of a battle that it is not in yet, if there is one.
    pub(crate) fn has_reached_battle(&self) -> Option<bool> {
        let member = &self.game.battle().filter(|battle| battle.outcome().is_none())?.heroes()[self.outlook().own?];
        member.is_absent.then_some(member.waits_at.is_some())
    }

    /// Names whoever plays a hero: a player in the room, or a device.
    pub(crate) fn player_of(&self, hero: usize) -> Option<String> {
        match &self.company {
            Company::Alone => None,
            Company::OneScreen(couch) => couch.hand_of(hero).map(words::hand),
            Company::Online(visit) => {
                Some(visit.follower.players.get(hero)?.name.clone()).filter(|name| !name.is_empty())
            }
        }
    }

    pub(super) fn act_together(&mut self, order: Together, table: &mut Table<'_>) {
        match (order, &mut self.company) {
            (Together::Mark, _) => self.mark(table),
            (Together::RunToBattle, _) if let Some(battle) = self.game.battle() => {
                self.carry_out_by(table.hands.latest, Command::WalkTo(battle.formation().middle));
            }
            (Together::ShareScreen, Company::Alone) => {
                self.share_screen();
                self.seat_hand(table);
                table.wants.close_menus = true;
            }
            (Together::PlayAlone, company) => {
                table.wants.address = company.visit().is_some();
                table.wants.close_menus = true;
                table.wants.save = true;
                self.play_alone();
            }
            (Together::Ask(request), Company::Online(visit)) => visit.follower.ask(request),
            (Together::TryAgain, Company::Online(visit)) => visit.try_again(),
            _ => {}
        }
    }

    pub(super) fn fill_in(&mut self, field: &Together, text: &str) {
        match (field, &mut self.company) {
            (Together::Name, Company::Online(visit)) => visit.rename(text),
            (Together::Host, Company::Online(visit)) => {
                visit.address.host = Some(text.trim().to_owned()).filter(|host| !host.is_empty());
                visit.try_again();
            }
            _ => {}
        }
    }

    /// Outside a battle it marks the ground under the mouse, or else where the hero is going or stands.
    fn mark(&mut self, table: &Table<'_>) {
        let hand = table.hands.latest;
        let hero = self.company.couch().and_then(|couch| couch.hero_of(hand)).or(self.outlook().own).unwrap_or(0);
        let pointed =
            self.steering.hover.filter(|_| hand == Hand::Keyboard).and_then(|place| table.theatre.ground_at(place));
        let world = self.game.world();
        let marked = match self.battle().and(self.target()) {
            Some(aim) => Marked::Foe(aim.foe),
            None => Marked::Place(pointed.or(world.destination(hero)).unwrap_or(world.place_of_hero(hero))),
        };
        self.carry_out_by(hand, Command::Mark(marked));
    }

    pub(super) fn seat_hand(&mut self, table: &mut Table<'_>) {
        if let Company::OneScreen(couch) = &mut self.company
            && let Some(hero) = couch.seat(table.hands.latest, self.game.seats().len())
        {
            self.set_away(hero, false);
            let news = format!("{} plays the {}", words::hand(table.hands.latest), words::hero(&self.game, hero));
            table.theatre.notes.push(Note::Toast(news, Tone::Good));
            table.wants.panels = true;
        }
    }

    pub(super) fn unseat_hand(&mut self, hand: Hand, table: &mut Table<'_>) {
        if let Company::OneScreen(couch) = &mut self.company
            && let Some(hero) = couch.unseat(hand)
        {
            self.set_away(hero, true);
            table.wants.panels = true;
        }
    }

    fn set_away(&mut self, hero: usize, is_away: bool) {
        self.carry_out(Command::Seat(hero, Presence { is_away, lag_ms: 0 }));
    }

    pub(super) fn tell_aids(&mut self, aids: Aids) {
        match &self.company {
            Company::Alone if self.game.aids() != aids => self.carry_out(Command::Aid(aids)),
            Company::OneScreen(_) if self.told_aids.replace(aids) != Some(aids) => {
                for hero in 0..self.game.seats().len() {
                    self.carry_out(Command::As(hero, Command::Aid(aids).into()));
                }
            }
            Company::Online(_) if self.told_aids.replace(aids) != Some(aids) => self.carry_out(Command::Aid(aids)),
            _ => {}
        }
    }

    /// Takes in all that the host has sent since the last frame.
    pub(super) fn hear_host(&mut self, table: &mut Table<'_>) {
        while let Company::Online(visit) = &mut self.company {
            let is_first_copy = !visit.has_begun;
            let Some(happening) = visit.next_happening() else { break };
            table.wants.panels = true;
            match happening {
                Happening::Seated(_) => table.wants.address = true,
                Happening::PlayersChanged
                    if let Some((plan, venue)) = visit.follower.plan.as_ref().filter(|_| is_first_copy) =>
                {
                    let party: Vec<MonsterId> =
                        visit.follower.players.iter().map(|player| player.hero.clone()).collect();
                    if let Some(backdrop) = plan.begin(venue, &party) {
                        self.take_game(backdrop, table);
                    }
                }
                Happening::Replaced(game) => {
                    let you = visit.follower.you;
                    if self.scene.outlook.own.replace(you) != Some(you) {
                        table
                            .theatre
                            .notes
                            .push(Note::Toast(format!("You play the {}", words::hero(&game, you)), Tone::Good));
                    }
                    let zone = &game.zone().plan;
                    if is_first_copy && !game.is_skirmish() {
                        table.theatre.notes.push(Note::Banner(zone.name.clone(), zone.about.clone()));
                    }
                    table.wants.close_menus |= is_first_copy;
                    self.take_game(*game, table);
                }
                Happening::Declined(why) => table.theatre.notes.push(Note::Toast(words::sentence(&why), Tone::Bad)),
                Happening::PlayersChanged | Happening::Refused(_) => {}
            }
        }
    }

    fn take_game(&mut self, game: Game, table: &mut Table<'_>) {
        self.rules = DescentRules { campaign: game.campaign().clone() };
        self.journal = Journal::from_save(&game, game.now_ms());
        self.pace.settle(table.now_ms, game.now_ms());
        self.steering.note_stop(&game);
        self.scene.hits.clear();
        self.told_aids = None;
        self.game = game;
        table.theatre.reset();
        table.wants.cast = true;
        table.wants.save = true;
    }

    /// After each frame, paces the copy of the host's game, looks ahead of it, and tells the host what has been seen.
    pub(super) fn keep_up_with_host(&mut self, table: &Table<'_>) {
        let elapsed_ms = table.now_ms - std::mem::replace(&mut self.advanced_ms, table.now_ms);
        let Company::Online(visit) = &mut self.company else { return };
        if visit.has_begun {
            self.pace.skip(visit.catch_up_ms(self.game.now_ms(), elapsed_ms, table.theatre.is_timing));
            visit.follower.report(&self.game, table.now_ms as i64, table.is_running);
            let is_walking =
                self.scene.outlook.plays(&self.game, visit.follower.you) && !self.game.is_fighting(visit.follower.you);
            self.scene.foresight = is_walking.then(|| visit.follower.foresee_walk(&self.game));
            self.foreseen = visit.follower.foresee_presses(&self.game);
        }
        visit.flush();
    }

    /// Gives `heroes` of `menagerie.game()`, which is empty for a lone player.
    pub(super) fn heroes_state(&self) -> Value {
        let hero = |hero: usize| {
            json!({
                "id": self.game.progress().party[hero].sheet.calling,
                "player": self.player_of(hero),
                "is_away": self.game.seats()[hero].presence.is_away,
                "in_battle": self.game.is_fighting(hero),
                "position": self.game.world().place_of_hero(hero),
            })
        };
        (0..self.game.seats().len()).map(hero).collect()
    }

    /// Gives `room` of `menagerie.game()`, once this player has a seat in one.
    pub(super) fn room_state(&self) -> Value {
        let Some(visit) = self.company.visit().filter(|visit| !visit.follower.players.is_empty()) else {
            return Value::Null;
        };
        let follower = &visit.follower;
        let players = follower
            .players
            .iter()
            .map(|player| json!({ "name": player.name, "hero": player.hero, "is_connected": player.is_connected }));
        json!({
            "code": visit.address.code,
            "players": players.collect::<Value>(),
            "you": follower.you,
            "has_begun": visit.has_begun,
            "sequence": follower.confirmation.sequence,
            "hash": format!("{:016x}", follower.confirmation.hash),
        })
    }
}
