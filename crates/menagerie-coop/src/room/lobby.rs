//! Takes the players' choices before a room's game begins.

use menagerie_game::descent::game::{Game, Save};
use monster_definition::MonsterId;

use super::seating::tidy_name;
use super::{Line, Player, Room};
use crate::{News, Request, limits};

impl Room {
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
