//! Lets each hero of a battle have a player of its own, who presses for it alone and may come to the battle late.
//!
//! A player is named by its hero. `None` stands for one player who has them all.

use monster_runtime::{Command, Kind, Placement, Terrain};

use super::{Answer, Battle, BattleEvent, FighterId, HeroId, Ring};
use crate::descent::Hero;
use crate::timing::Aids;

/// What a player does with a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Release,
    Jump,
}

impl Battle {
    /// Gives each hero a player of its own, with these aids. With none, one player has all the heroes again.
    pub fn share(&mut self, own_aids: Vec<Aids>) {
        if self.own_aids != own_aids {
            self.own_aids = own_aids;
            self.wake();
        }
    }

    /// Returns the aids of the player who presses for a hero.
    pub fn aids_of(&self, player: Option<HeroId>) -> Aids {
        player.and_then(|hero| self.own_aids.get(hero.0)).copied().unwrap_or(self.aids)
    }

    /// Returns the players who must answer a blow.
    pub(super) fn answerers(&self, ring: Ring) -> Vec<Option<HeroId>> {
        if self.own_aids.is_empty() { vec![None] } else { self.targets_of(ring).into_iter().map(Some).collect() }
    }

    /// Takes one player's press. It counts only for that player's own strike, and for the blows that are aimed at its hero.
    /// `at_ms` is as for [`press`](Self::press).
    pub fn gesture(&mut self, player: Option<HeroId>, gesture: Gesture, at_ms: i64) {
        let aids = self.aids_of(player);
        if aids.is_assisted {
            return;
        }
        let at_ms = at_ms.min(self.now_ms()) - aids.latency_ms;
        let is_striking = player.is_none() || player == self.striker();
        match gesture {
            Gesture::Press => {
                if is_striking {
                    self.press_strike(at_ms);
                }
                self.press_defence(player, at_ms, Answer::Parry);
            }
            Gesture::Jump => self.press_defence(player, at_ms, Answer::Jump),
            Gesture::Release if is_striking && self.sweep().is_some_and(|sweep| sweep.is_ended_by_release(at_ms)) => {
                self.press_strike(at_ms);
            }
            Gesture::Release => return,
        }
        self.wake();
    }

    /// Keeps a place for a hero who is elsewhere. It has no part in the battle until it has [`come`](Self::come).
    pub fn expect(&mut self, figure: &Kind, hero: Hero, terrain: &dyn Terrain) -> HeroId {
        let id = self.add_hero(figure, hero, None, terrain);
        self.heroes[id.0].is_absent = true;
        self.tell(self.heroes[id.0].actor, Command::Tangible(false));
        id
    }

    /// Says where an absent hero stands at the battle's edge, or with `None` that it is not there. One that is there as a
    /// turn begins is in the battle from then on.
    pub fn come(&mut self, hero: HeroId, at: Option<Placement>) {
        let member = &mut self.heroes[hero.0];
        member.waits_at = at.filter(|_| member.is_absent);
    }

    /// Brings in each hero who waits at the edge.
    pub(super) fn admit_heroes(&mut self) {
        for hero in (0..self.heroes.len()).map(HeroId) {
            let member = &mut self.heroes[hero.0];
            let Some(at) = member.waits_at.take() else { continue };
            member.is_absent = false;
            let actor = member.actor;
            self.tell(actor, Command::Place(at));
            self.tell(actor, Command::MoveTo(self.mark(FighterId::Hero(hero)).ground()));
            self.tell(actor, Command::Tangible(true));
            self.roll_initiative(hero);
            self.report(BattleEvent::HeroJoined(hero));
        }
    }
}
