//! Moves a battle from one fighter's go to the next: it begins turns, has each foe choose its phase and intent, and
//! sees when the battle is over.

use monster_definition::{Factor, MonsterDefinition};
use monster_runtime::{Command, Facts, PhaseFacts, choose_moveset, choose_phase};

use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Outcome, Stage};
use crate::descent::Occasion;
use crate::turns::Intent;

/// What a foe has chosen for a turn.
struct Decision {
    phase: usize,
    intent: Intent,
}

impl Battle {
    /// Returns what a foe will do on its next go, or `None` if it is staggered, stunned or gone. Once its go in this turn has
    /// passed, the answer follows the state of the battle until the next turn fixes it.
    pub fn intent(&self, id: FoeId) -> Option<Intent> {
        let foe = self.foes.get(id.0)?;
        if foe.is_staggered || foe.statuses.is_stunned() || !self.is_standing(FighterId::Foe(id)) {
            return None;
        }
        if self.turns.is_due(FighterId::Foe(id)) {
            return Some(foe.intent.clone());
        }
        Some(self.decide(id, self.turns.turn() + 1).intent)
    }

    /// Returns a foe's definition in the phase in which it will carry out its [`intent`](Self::intent).
    pub fn intending(&self, id: FoeId) -> &MonsterDefinition {
        let now = self.definition(FighterId::Foe(id));
        if self.turns.is_due(FighterId::Foe(id)) || !self.is_standing(FighterId::Foe(id)) {
            return now;
        }
        let phase = self.decide(id, self.turns.turn() + 1).phase;
        self.arena.kind(self.foes[id.0].actor).in_phase(phase).unwrap_or(now)
    }

    /// Asks a foe's triggers and its brain what it would do in a turn, as things stand.
    fn decide(&self, id: FoeId, turn: u32) -> Decision {
        let foe = &self.foes[id.0];
        let kind = self.arena.kind(foe.actor);
        let health = self.arena.actor(foe.actor).health();
        let max_health = self.arena.actor(foe.actor).max_health();
        let players_alive = self.living_heroes().count() as u32;
        let phase = choose_phase(kind.definition(), PhaseFacts { health, max_health, turn, players_alive });
        let monster = kind.in_phase(phase).unwrap_or(kind.definition());

        let health_percent = f64::from(health) * 100.0 / f64::from(max_health);
        let flees_below = monster.behavior.as_ref().and_then(|behavior| behavior.flee_below_pct);
        if foe.can_flee() && flees_below.is_some_and(|percent| health_percent < percent.into()) {
            return Decision { phase, intent: Intent::Flee };
        }

        let distances = self.living_heroes().map(|hero| self.heroes[hero.0].mark.ground().distance(foe.mark.ground()));
        let distance = distances.fold(f32::MAX, f32::min).into();
        let allies = self.standing_foes().count() as u32 - 1;
        let facts = Facts { health: health_percent, turn, distance, allies, others: &[] };
        let intent = match choose_moveset(monster, &facts) {
            Some(moveset) => Intent::Play(moveset.clone()),
            None => Intent::Wait,
        };
        Decision { phase, intent }
    }

    /// Steps the stage between goes. It ends the battle if a side is beaten, plays any counter, ends the last go, waits
    /// for everyone to be on their marks, and then calls the next fighter.
    pub(super) fn settle(&mut self, until_ms: i64) -> Next {
        if self.living_heroes().next().is_none() {
            self.admit_heroes();
        }
        if self.living_heroes().next().is_none() {
            return self.end(Outcome::Lost);
        }
        if self.standing_foes().next().is_none() {
            return self.end(Outcome::Won);
        }
        if let Some(counter) = self.counter.take().filter(|counter| self.is_standing(FighterId::Foe(counter.foe))) {
            return self.begin_counter(counter);
        }
        if let Some(fighter) = self.going.take() {
            self.end_go(fighter);
            return self.wait(Stage::Settling { until_ms }, Next::Now);
        }
        let is_overdue = self.now_ms() >= until_ms;
        if !self.gather(is_overdue) {
            let next = if is_overdue { Next::OnEvent } else { Next::At(until_ms) };
            return self.wait(Stage::Settling { until_ms }, next);
        }
        self.face_off();
        match self.turns.call() {
            None => self.begin_turn(),
            Some(fighter) if !self.is_standing(fighter) => {}
            Some(fighter) => {
                self.going = Some(fighter);
                return match fighter {
                    FighterId::Hero(hero) => self.call_hero(hero),
                    FighterId::Foe(foe) => self.begin_go(foe),
                };
            }
        }
        Next::Now
    }

    fn call_hero(&mut self, hero: HeroId) -> Next {
        let member = &mut self.heroes[hero.0];
        member.is_guarding = false;
        member.is_taunting = false;
        member.lost_last_go = member.statuses.is_stunned();
        // A hero who has helped with another's skill has had its go.
        if std::mem::take(&mut member.owes_a_go) {
            return Next::Now;
        }
        if member.lost_last_go {
            self.report(BattleEvent::LostGo(FighterId::Hero(hero)));
            return Next::Now;
        }
        self.report(BattleEvent::Called(FighterId::Hero(hero)));
        self.wait(Stage::Choosing(hero), Next::OnEvent)
    }

    fn begin_turn(&mut self) {
        self.admit_heroes();
        self.turns.begin_turn();
        let turn = self.turns.turn();
        let slowed: Vec<FighterId> = self.fighters().filter(|&who| self.statuses(who).speed() < Factor::ONE).collect();
        self.turns.hold_back(|who| slowed.contains(&who));
        self.hazards.retain(|hazard| turn <= hazard.last_turn);
        self.report(BattleEvent::TurnBegan(turn));
        if turn == 1 {
            for hero in self.living_heroes().collect::<Vec<_>>() {
                let first_foe = self.standing_foes().next();
                self.set_off(hero, Occasion::Start, first_foe);
            }
        }
        for id in self.standing_foes().collect::<Vec<_>>() {
            let Decision { phase, intent } = self.decide(id, turn);
            let actor = self.foes[id.0].actor;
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
