//! Seats the guests of a room, and takes their choices before its game begins.

use menagerie_game::descent::LARGEST_PARTY;
use menagerie_game::descent::game::{Game, Save};
use monster_definition::MonsterId;

use super::{Guest, Line, Player, Room};
use crate::{Joining, News, Request, limits};

/// A seat answers to this many keys, of which the first is that of whoever had it first.
const MOST_KEYS: usize = 4;

impl Room {
    /// Seats a guest, or turns it away. `new_key` is a text that cannot be guessed, and is used if the guest needs a key.
    pub fn join(&mut self, guest: Guest, joining: &Joining, new_key: String) {
        let Some(seat) = self.seat_for(joining).or_else(|| self.add_seat()) else {
            let why = if self.game.is_some() { "every hero of this game has a player" } else { "this room is full" };
            return self.dismiss(guest, why);
        };
        if let Some(earlier) = self.players[seat].line.guest {
            self.dismiss(earlier, "your hero is now being played from another tab");
        }
        let player = &mut self.players[seat];
        let key = joining.keys.iter().find(|key| player.keys.contains(key)).cloned().unwrap_or_else(|| {
            player.keys.truncate(MOST_KEYS - 1);
            player.keys.push(new_key.clone());
            self.has_earned = true;
            new_key
        });
        player.line = Line { guest: Some(guest), heard_ms: self.now_ms, ..Line::default() };
        if player.name.is_empty() || !joining.name.trim().is_empty() {
            player.name = tidy_name(&joining.name, seat);
        }
        self.send(guest, &News::Welcome { key, plan: self.plan.clone() });
        self.tell_players();
        self.send_snapshot(seat);
    }

    /// Returns the guest's own seat, or once the game has begun any that is empty.
    fn seat_for(&self, joining: &Joining) -> Option<usize> {
        let is_own = |player: &Player| player.keys.iter().any(|key| joining.keys.contains(key));
        let is_empty = |player: &Player| player.line.guest.is_none();
        let find = |test: &dyn Fn(&Player) -> bool| self.players.iter().position(test);
        let own_and_empty = find(&|player| is_own(player) && is_empty(player));
        let any_empty = find(&is_empty).filter(|_| self.game.is_some());
        // A second tab of one browser is another player if there is room for one, and otherwise takes over from the first.
        let own = find(&is_own).filter(|_| joining.is_returning || self.game.is_some());
        if joining.is_returning { own.or(any_empty) } else { own_and_empty.or(any_empty).or(own) }
    }

    fn add_seat(&mut self) -> Option<usize> {
        let callings = self.venue.campaign.content.heroes.iter().map(|calling| &calling.id);
        let has_room = self.game.is_none() && self.players.len() < LARGEST_PARTY;
        let hero = callings.clone().find(|&id| has_room && !self.is_taken(id))?.clone();
        self.players.push(Player { name: String::new(), hero, keys: Vec::new(), line: Line::default() });
        Some(self.players.len() - 1)
    }

    fn is_taken(&self, hero: &MonsterId) -> bool {
        self.players.iter().any(|player| player.hero == *hero)
    }

    pub(super) fn free_dropped_seats(&mut self) {
        let now_ms = self.now_ms;
        let has_gone =
            |player: &Player| player.line.guest.is_none() && now_ms - player.line.heard_ms > limits::LOBBY_SEAT_MS;
        if self.game.is_none() && self.players.iter().any(has_gone) {
            self.players.retain(|player| !has_gone(player));
            self.tell_players();
        }
    }

    pub(super) fn hear_in_lobby(&mut self, seat: usize, request: Request) {
        let is_first = self.players[..seat].iter().all(|player| player.line.guest.is_none());
        let outcome = match request {
            Request::Name(name) => {
                self.players[seat].name = tidy_name(&name, seat);
                Ok(())
            }
            _ if self.game.is_some() => Err("the game has begun".to_owned()),
            Request::Pick(hero) if self.venue.campaign.content.calling(&hero).is_some() && !self.is_taken(&hero) => {
                self.players[seat].hero = hero;
                Ok(())
            }
            Request::Pick(_) => Err("that hero is taken".to_owned()),
            Request::Begin if is_first => self.begin(),
            Request::CarryOn(save) if is_first => self.carry_on(&save),
            _ => Err("only the first player can begin".to_owned()),
        };
        match (outcome, self.players.get(seat).and_then(|player| player.line.guest)) {
            (Err(why), Some(guest)) => self.send(guest, &News::Declined(why)),
            _ => self.tell_players(),
        }
    }

    fn begin(&mut self) -> Result<(), String> {
        let party: Vec<MonsterId> = self.players.iter().map(|player| player.hero.clone()).collect();
        self.start(self.plan.begin(&self.venue, &party).ok_or("this party cannot play")?);
        Ok(())
    }

    /// Each player keeps the hero that it has picked if the saved party has it, and otherwise takes one that is left.
    fn carry_on(&mut self, save: &str) -> Result<(), String> {
        if self.plan.encounter.is_some() {
            return Err("this room is for a single fight".to_owned());
        }
        let campaign = &self.venue.campaign;
        let save = Save::read("the saved game", save.as_bytes(), campaign).map_err(|error| error.to_string())?;
        let game: Game = save.wake_at_shrine(campaign.clone());
        let party = game.progress().callings();
        let mut waiting: Vec<Player> =
            self.players.iter().filter(|player| player.line.guest.is_some()).cloned().collect();
        if waiting.len() > party.len() {
            return Err(format!("that game has heroes for only {} of you", party.len()));
        }
        let mut take = |test: &dyn Fn(&Player) -> bool| Some(waiting.remove(waiting.iter().position(test)?));
        let picked: Vec<Option<Player>> = party.iter().map(|&hero| take(&|player| player.hero == *hero)).collect();
        let seats = picked.into_iter().zip(&party).map(|(player, &hero)| match player.or_else(|| take(&|_| true)) {
            Some(player) => Player { hero: hero.clone(), ..player },
            None => Player { name: String::new(), hero: hero.clone(), keys: Vec::new(), line: Line::default() },
        });
        self.players = seats.collect();
        self.start(game);
        Ok(())
    }
}

/// Shortens a name, and drops whatever is not shown as a character or would turn the text after it round.
fn tidy_name(name: &str, seat: usize) -> String {
    let is_shown = |sign: &char| {
        !sign.is_control()
            && !matches!(sign, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name: String = name.trim().chars().filter(is_shown).take(limits::NAME_CHARACTERS).collect();
    if name.trim().is_empty() { format!("Player {}", seat + 1) } else { name }
}
