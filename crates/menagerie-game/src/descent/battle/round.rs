//! From one go to the next: turns, phases, intents and the end.

use monster_definition::MonsterDefinition;
use monster_runtime::{Command, Facts, PhaseFacts, choose_moveset, choose_phase};

use super::{Battle, BattleEvent, FighterId, FoeId, Next, Outcome, Stage};
use crate::turns::Intent;

impl Battle {
    /// What a foe will do on its next go. A staggered one shows nothing. Once its go has passed, this follows the
    /// state of the battle until the next turn fixes it.
    pub fn intent(&self, id: FoeId) -> Option<Intent> {
        let foe = self.foes.get(id.0).filter(|it| !it.is_staggered && self.is_standing(FighterId::Foe(id)))?;
        let is_fixed = self.turns.is_due(FighterId::Foe(id));
        Some(if is_fixed { foe.intent.clone() } else { self.decide(id, self.turns.turn() + 1).1 })
    }

    /// A foe in the phase in which it will carry out its [`intent`](Self::intent).
    pub fn intending(&self, id: FoeId) -> &MonsterDefinition {
        let now = self.definition(FighterId::Foe(id));
        if self.turns.is_due(FighterId::Foe(id)) || !self.is_standing(FighterId::Foe(id)) {
            return now;
        }
        let (phase, _) = self.decide(id, self.turns.turn() + 1);
        self.arena.kind(self.foes[id.0].actor).in_phase(phase).unwrap_or(now)
    }

    /// Its phase and intent for a turn.
    fn decide(&self, id: FoeId, turn: u32) -> (usize, Intent) {
        let foe = &self.foes[id.0];
        let (actor, kind) = (self.arena.actor(foe.actor), self.arena.kind(foe.actor));
        let (health, max_health) = (actor.health(), actor.max_health());
        let players_alive = self.living_heroes().count() as u32;
        let phase = choose_phase(kind.definition(), PhaseFacts { health, max_health, turn, players_alive });
        let monster = kind.in_phase(phase).unwrap_or(kind.definition());
        let health = f64::from(health) * 100.0 / f64::from(max_health);
        let flees_below = monster.behavior.as_ref().and_then(|it| it.flee_below_pct);
        if !foe.is_pinned && flees_below.is_some_and(|percent| health < percent.into()) {
            return (phase, Intent::Flee);
        }
        let distances = self.living_heroes().map(|it| self.heroes[it.0].mark.ground().distance(foe.mark.ground()));
        let (distance, allies) = (distances.fold(f32::MAX, f32::min).into(), self.standing_foes().count() as u32 - 1);
        let moveset = choose_moveset(monster, &Facts { health, turn, distance, allies, others: &[] });
        (phase, moveset.map_or(Intent::Wait, |id| Intent::Play(id.clone())))
    }

    pub(super) fn settle(&mut self, until_ms: i64) -> Next {
        if self.living_heroes().next().is_none() {
            return self.end(Outcome::Lost);
        }
        if self.standing_foes().next().is_none() {
            return self.end(Outcome::Won);
        }
        let is_overdue = self.now_ms() >= until_ms;
        if !self.gather(is_overdue) {
            return self
                .wait(Stage::Settling { until_ms }, if is_overdue { Next::OnEvent } else { Next::At(until_ms) });
        }
        self.face_off();
        match self.turns.call() {
            None => self.begin_turn(),
            Some(seat) if !self.is_standing(seat) => {}
            Some(FighterId::Hero(hero)) => {
                self.heroes[hero.0].is_guarding = false;
                self.report(BattleEvent::Called(FighterId::Hero(hero)));
                return self.wait(Stage::Choosing(hero), Next::OnEvent);
            }
            Some(FighterId::Foe(foe)) => return self.begin_go(foe),
        }
        Next::Now
    }

    fn begin_turn(&mut self) {
        self.turns.begin_turn();
        self.report(BattleEvent::TurnBegan(self.turns.turn()));
        for id in self.standing_foes().collect::<Vec<_>>() {
            let ((phase, intent), actor) = (self.decide(id, self.turns.turn()), self.foes[id.0].actor);
            self.foes[id.0].intent = intent;
            if phase != self.arena.actor(actor).phase() {
                self.tell(actor, Command::EnterPhase(phase));
            }
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome) -> Next {
        self.report(BattleEvent::Ended(outcome));
        self.wait(Stage::Over(outcome), Next::OnEvent)
    }
}
