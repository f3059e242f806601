//! Gives statuses to Delve's hero and foes, and plays out what they do.

use monster_definition::{Factor, Status};
use monster_runtime::Statuses;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{Blow, Nature, Sway, status_words};

impl Run {
    /// Returns what statuses and traits make of a blow. Only a swing or a shot has an attacker.
    pub fn sway(&self, blow: Blow, attacker: Option<Who>, on: Who) -> Sway {
        let is_proof = blow.kind.stopped_by().is_some_and(|nature| self.is(on, nature));
        let none = Statuses::default();
        Sway::new(attacker.map_or(&none, |who| self.statuses_of(who)), self.statuses_of(on), is_proof)
    }

    /// Gives someone a status. A stun does not renew itself.
    pub(super) fn inflict(&mut self, status: &Status, on: Who) {
        let is_resisted = status.is_harmful() && self.is(on, Nature::Pure);
        if is_resisted || self.health_of(on) == 0 || status.stuns && self.statuses_of(on).is_stunned() {
            return;
        }
        self.body(on).statuses.inflict(status);
        let verbs = if status.is_harmful() { ["suffer", "suffers"] } else { ["gain", "gains"] };
        self.tell(on, verbs, &format!(" {}: {}", status.id, status_words(status, status.turns)), status.is_harmful());
        self.events.push(DelveEvent::Affected(on));
    }

    /// Says whether someone who is slow loses this turn.
    pub(super) fn lags(&self, who: Who) -> bool {
        self.statuses_of(who).speed() < Factor::ONE && self.turn().is_multiple_of(2)
    }

    /// Ends the hero's turn, and plays the foes' and the ground's. The foes go again while the hero is stunned, and on
    /// every other turn while it is slow.
    pub(super) fn end_turn(&mut self) {
        let lags = self.lags(Who::Hero);
        let was_stunned = self.hero().statuses.is_stunned();
        self.suffer_the_ground(Who::Hero);
        // A stun that the hero has just brought on itself lasts as long as one that a foe gives.
        if !was_stunned {
            self.pass_statuses(Who::Hero);
        }
        self.foes_turn();
        if lags {
            self.foes_turn();
        }
        while self.ending().is_none() && self.hero().statuses.is_stunned() {
            self.foes_turn();
            self.pass_statuses(Who::Hero);
        }
        self.state.floor.ground.pass_turn(&self.layout);
        self.look_round();
        self.sense();
    }

    pub(super) fn pass_statuses(&mut self, who: Who) {
        for upkeep in self.body(who).statuses.pass_turn() {
            if self.ending().is_some() || self.health_of(who) == 0 {
                return;
            }
            self.heal(who, upkeep.heal);
            if upkeep.damage > 0 {
                self.tell(who, ["lose", "loses"], &format!(" {} to {}", upkeep.damage, upkeep.status), true);
                self.events.push(DelveEvent::Changed(who, -(upkeep.damage as i32)));
                self.wound_by(who, upkeep.damage, Source::Venom, upkeep.status.as_str());
            }
        }
    }
}
