//! Plays a foe's go, its part of a battle's turn: the attacks and actions of its moveset, one by one. The moveset's
//! `intent` steps are skipped, since the foe instead walks into range of each attack.

use std::collections::VecDeque;

use monster_definition::{MonsterDefinition, MoveIndex, MovesetId, State};
use monster_runtime::Command;
use serde::{Deserialize, Serialize};

use super::blow::Swing;
use super::footwork::{Floor, Walk};
use super::{Battle, BattleEvent, FighterId, Foe, FoeId, HeroId, Next, Stage};
use crate::Ratio;
use crate::turns::Intent;

/// The share of its health that a healer gives back to the most wounded of its side.
pub const HEALS: Ratio = Ratio::new(15, 100);
/// A fleeing foe runs for this long before it has escaped.
const FLIGHT_MS: i64 = 900;

/// One attack or action of a moveset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Move {
    pub play: MoveIndex,
    pub recovery_extra_ms: u32,
    /// True if it follows the move before with no `intent` step between.
    pub is_chained: bool,
}

impl Move {
    pub fn command(self) -> Command {
        Command::Begin { play: self.play, recovery_extra_ms: self.recovery_extra_ms }
    }

    /// Returns the moves of one of a monster's movesets, in order.
    fn all_of(monster: &MonsterDefinition, id: &MovesetId) -> VecDeque<Self> {
        let mut moves = VecDeque::new();
        let Ok(moveset) = monster.moveset(id.as_str()) else { return moves };
        for (index, step) in moveset.steps.iter().enumerate() {
            let Some(name) = step.attack.as_ref().or(step.action.as_ref()) else { continue };
            let Ok(play) = monster.find_move(name.as_str()) else { continue };
            let is_chained = index > 0 && moveset.steps[index - 1].intent.is_none();
            moves.push_back(Self { play, recovery_extra_ms: step.recovery_extra_ms.unwrap_or(0), is_chained });
        }
        moves
    }
}

/// What a foe is doing within its go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FoeActivity {
    /// It is about to take its next move. `aim` is the hero whom its last blow was for.
    Choosing {
        aim: Option<HeroId>,
    },
    /// It is getting into range of `aim` for the attack `next`. `walk` is `None` until it has set out.
    Closing {
        next: Move,
        aim: HeroId,
        walk: Option<Walk>,
    },
    Swinging(Swing),
    /// It is playing the action of this index, such as a guard or a heal.
    Acting(usize),
    Fleeing {
        until_ms: i64,
    },
}

/// The foe whose go it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ActingFoe {
    pub foe: FoeId,
    /// The moves that it has yet to begin.
    pub moves: VecDeque<Move>,
    pub doing: FoeActivity,
}

impl Battle {
    pub(super) fn begin_go(&mut self, id: FoeId) -> Next {
        let foe = &mut self.foes[id.0];
        let Foe { actor, mark, .. } = *foe;
        let intent = foe.intent.clone();
        foe.is_guarding = false;
        if std::mem::take(&mut foe.is_staggered) || (intent == Intent::Flee && foe.is_pinned) {
            self.report(BattleEvent::LostGo(id));
            return self.end_go(id);
        }
        self.report(BattleEvent::Called(FighterId::Foe(id)));
        let mut acting = ActingFoe { foe: id, moves: VecDeque::new(), doing: FoeActivity::Choosing { aim: None } };
        match intent {
            Intent::Play(moveset) => acting.moves = Move::all_of(self.arena.definition(actor), &moveset),
            Intent::Flee => {
                self.tell(actor, Command::Steer(-mark.forward()));
                acting.doing = FoeActivity::Fleeing { until_ms: self.now_ms() + FLIGHT_MS };
            }
            Intent::Wait => {}
        }
        self.wait(Stage::Attacking(acting), Next::Now)
    }

    fn end_go(&mut self, id: FoeId) -> Next {
        self.foes[id.0].weakened_for = self.foes[id.0].weakened_for.saturating_sub(1);
        Next::Now
    }

    /// Notes that a foe's posture has broken. It drops its guard and the rest of its moveset, and loses its next go.
    pub(super) fn note_stagger(&mut self, foe: FoeId) {
        self.foes[foe.0].is_staggered = true;
        self.foes[foe.0].is_guarding = false;
        self.report(BattleEvent::Staggered(foe));
    }

    /// Carries a foe's go on as far as it can go now.
    pub(super) fn step_go(&mut self, mut acting: ActingFoe, floor: &Floor<'_>) -> Next {
        let foe = acting.foe;
        let actor = self.foes[foe.0].actor;
        if self.foes[foe.0].is_staggered
            || !self.is_standing(FighterId::Foe(foe))
            || self.living_heroes().next().is_none()
        {
            return self.end_go(foe);
        }
        let state = self.arena.actor(actor).state();
        let is_free = self.arena.actor(actor).is_free();
        let (doing, wake) = match acting.doing {
            FoeActivity::Choosing { aim: before } => match acting.moves.front().copied() {
                Some(next @ Move { play: MoveIndex::Attack(_), .. }) => {
                    acting.moves.pop_front();
                    let living: Vec<HeroId> = self.living_heroes().collect();
                    let aim = self.dice.pick(living.into_iter()).expect("a hero is alive");
                    match self.chain(foe, next, before, aim, floor) {
                        Some(swing) => (FoeActivity::Swinging(swing), Next::Now),
                        None => (FoeActivity::Closing { next, aim, walk: None }, Next::Now),
                    }
                }
                _ if !is_free => (FoeActivity::Choosing { aim: before }, Next::OnEvent),
                Some(next @ Move { play: MoveIndex::Action(action), .. }) => {
                    acting.moves.pop_front();
                    self.tell(actor, next.command());
                    (FoeActivity::Acting(action), Next::OnEvent)
                }
                None => return self.end_go(foe),
            },
            waiting @ FoeActivity::Closing { walk: None, .. } if !is_free => (waiting, Next::OnEvent),
            FoeActivity::Closing { next, aim, walk } => {
                let target = self.heroes[aim.0].actor;
                let walk = walk.unwrap_or_else(|| self.set_out(actor, target, Some(next.attack()), floor));
                match self.keep_walking(walk) {
                    Some(wake) => (FoeActivity::Closing { next, aim, walk: Some(walk) }, wake),
                    None => (FoeActivity::Swinging(self.wind_up(foe, next, aim, floor)), Next::Now),
                }
            }
            FoeActivity::Swinging(swing) => self.step_swing(foe, swing),
            FoeActivity::Acting(action) if state == State::Windup => (FoeActivity::Acting(action), Next::OnEvent),
            FoeActivity::Acting(action) => {
                self.take_effect(foe, action);
                (FoeActivity::Choosing { aim: None }, Next::Now)
            }
            FoeActivity::Fleeing { until_ms } if self.now_ms() < until_ms => {
                (FoeActivity::Fleeing { until_ms }, Next::At(until_ms))
            }
            FoeActivity::Fleeing { .. } => {
                self.tell(actor, Command::Steer(glam::Vec2::ZERO));
                self.foes[foe.0].has_escaped = true;
                self.report(BattleEvent::Escaped(foe));
                return self.end_go(foe);
            }
        };
        self.wait(Stage::Attacking(ActingFoe { doing, ..acting }), wake)
    }

    /// Applies the foe's action of this index, if it is a guard or a heal. An action of any other kind is only for
    /// show.
    fn take_effect(&mut self, foe: FoeId, action: usize) {
        let kind = self.definition(FighterId::Foe(foe)).actions[action].kind.as_ref().map(|kind| kind.as_str());
        match kind {
            Some("guard") => {
                self.foes[foe.0].is_guarding = true;
                self.report(BattleEvent::Guarded(FighterId::Foe(foe)));
            }
            Some("heal") => {
                let actor = |id: FoeId| self.arena.actor(self.foes[id.0].actor);
                let lacks = |id: &FoeId| actor(*id).max_health() - actor(*id).health();
                let patient = self.standing_foes().max_by_key(lacks).unwrap_or(foe);
                let health = HEALS.ceiling_of(actor(foe).max_health()).min(lacks(&patient));
                self.tell(self.foes[patient.0].actor, Command::Heal(health));
                self.report(BattleEvent::Healed { who: FighterId::Foe(patient), health, mana: 0 });
            }
            _ => {}
        }
    }
}
