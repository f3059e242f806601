//! Finds each guest a hero. A seat belongs to whoever had it first, and anyone else only stands in for them.

use menagerie_game::descent::LARGEST_PARTY;
use monster_definition::MonsterId;

use super::{Guest, Line, Player, Room};
use crate::{Joining, News, limits};

/// A seat answers to this many keys, of which the first is its owner's.
const MOST_KEYS: usize = 4;

/// A guest who has no seat yet.
pub(super) struct Arrival {
    pub guest: Guest,
    joining: Joining,
    /// The key that it is given, if it has none for the seat that it gets.
    key: String,
}

impl Room {
    /// Seats a guest, or turns it away. `new_key` is a text that cannot be guessed, and is used if the guest needs a key.
    pub fn join(&mut self, guest: Guest, joining: &Joining, new_key: String) {
        let arrival = Arrival { guest, joining: joining.clone(), key: new_key };
        let is_empty = |player: &Player| player.line.guest.is_none() && self.game.is_some();
        let unclaimed = self.players.iter().position(|player| is_empty(player) && player.keys.is_empty());
        if let Some(seat) = self.own_seat(joining).or(unclaimed).or(self.players.iter().position(is_empty)) {
            return self.seat(seat, arrival);
        }
        let is_single_fight = self.game.as_ref().is_some_and(|game| game.is_skirmish());
        if is_single_fight || self.players.len() + self.arrivals.len() >= LARGEST_PARTY {
            return self.dismiss(
                guest,
                if is_single_fight { "this fight has begun without you" } else { "this room is full" },
            );
        }
        self.arrivals.push(arrival);
        self.admit_arrivals();
        if !self.arrivals.is_empty() {
            self.send(guest, &News::Declined("the party is in a battle. You join them as it ends".to_owned()));
        }
    }

    /// In the lobby, a second tab of one browser is another player. Once the game has begun, it takes over from the first.
    fn own_seat(&self, joining: &Joining) -> Option<usize> {
        let has = |key: Option<&String>| key.is_some_and(|key| joining.keys.contains(key));
        let is_owner = |player: &Player| has(player.keys.first());
        let is_empty = |player: &Player| player.line.guest.is_none();
        let is_stood_in_for = |player: &Player| player.line.key > 0;
        let find = |test: &dyn Fn(&Player) -> bool| self.players.iter().position(test);
        let may_take_over = joining.is_returning || self.game.is_some();
        find(&|player| is_owner(player) && (is_empty(player) || is_stood_in_for(player)))
            .or_else(|| find(&|player| is_empty(player) && player.keys.iter().any(|key| has(Some(key)))))
            .or_else(|| find(&|player| may_take_over && has(player.keys.get(player.line.key))))
    }

    fn seat(&mut self, seat: usize, Arrival { guest, joining, key: new_key }: Arrival) {
        let earlier = self.players[seat].clone();
        let keys = &mut self.players[seat].keys;
        let key = keys.iter().position(|key| joining.keys.contains(key)).unwrap_or_else(|| {
            keys.truncate(MOST_KEYS - 1);
            keys.push(new_key);
            self.has_earned = true;
            keys.len() - 1
        });
        let player = &mut self.players[seat];
        player.line = Line { guest: Some(guest), key, heard_ms: self.now_ms, ..Line::default() };
        player.name = tidy_name(&joining.name, seat);
        let welcome = News::Welcome { key: player.keys[key].clone(), plan: self.plan.clone() };
        self.send(guest, &welcome);
        self.update_presence(seat);
        self.tell_players();
        self.send_snapshot(seat);
        match earlier.line.guest {
            Some(other_tab) if earlier.line.key == key => {
                self.dismiss(other_tab, "your hero is now being played from another tab")
            }
            Some(stand_in) => {
                let key = self.players[seat].keys.remove(earlier.line.key);
                self.send(stand_in, &News::Declined("that hero's own player is back".to_owned()));
                self.join(stand_in, &Joining { name: earlier.name, ..Joining::default() }, key);
            }
            None => {}
        }
    }

    /// Gives each guest who is waiting a new hero, in the lobby or between battles.
    pub(super) fn admit_arrivals(&mut self) {
        while let Some(arrival) = self.arrivals.first() {
            let content = &self.venue.campaign.content;
            let wished = arrival.joining.hero.iter().filter(|hero| content.calling(hero).is_some());
            let mut heroes = wished.chain(content.heroes.iter().map(|calling| &calling.id));
            let Some(hero) = heroes.find(|hero| !self.is_taken(hero)).cloned() else { return };
            if let Some(game) = &mut self.game {
                if !game.recruit(&hero) {
                    return;
                }
                self.sequence += 1;
                self.hash = game.hash();
            }
            let others = self.players.len();
            for seat in (0..others).filter(|&seat| self.players[seat].line.is_following).collect::<Vec<_>>() {
                self.send_snapshot(seat);
            }
            self.players.push(Player { name: String::new(), hero, keys: Vec::new(), line: Line::default() });
            let arrival = self.arrivals.remove(0);
            self.seat(others, arrival);
        }
    }

    pub(super) fn is_taken(&self, hero: &MonsterId) -> bool {
        self.players.iter().any(|player| player.hero == *hero)
    }
}

/// Shortens a name, and drops whatever is not shown as a character or would turn the text after it round.
pub(super) fn tidy_name(name: &str, seat: usize) -> String {
    let is_shown = |sign: &char| {
        !sign.is_control()
            && !matches!(sign, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name: String = name.trim().chars().filter(is_shown).take(limits::NAME_CHARACTERS).collect();
    if name.trim().is_empty() { format!("Player {}", seat + 1) } else { name }
}
