//! A foe's go: its moveset, move by move. The intents between moves are footwork, which getting into range replaces.

use std::collections::VecDeque;

use monster_definition::{MonsterDefinition, MoveIndex, MovesetId, State};
use monster_runtime::Command;
use serde::{Deserialize, Serialize};

use super::blow::Swing;
use super::footwork::{Floor, Walk};
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Stage};
use crate::Ratio;
use crate::turns::Intent;

/// The share of its health that a healer gives back to the most wounded of its side.
const HEALS: Ratio = Ratio::new(15, 100);
const FLIGHT_MS: i64 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Move {
    pub play: MoveIndex,
    pub recovery_extra_ms: u32,
    /// It follows the move before with no step between.
    pub is_chained: bool,
}

impl Move {
    pub fn command(self) -> Command {
        Command::Begin { play: self.play, recovery_extra_ms: self.recovery_extra_ms }
    }

    fn all_of(monster: &MonsterDefinition, id: &MovesetId) -> VecDeque<Self> {
        let steps = monster.moveset(id.as_str()).map_or(&[][..], |it| &it.steps);
        let moves = steps.iter().enumerate().filter_map(|(index, step)| {
            Some(Self {
                play: monster.find_move(step.attack.as_ref().or(step.action.as_ref())?.as_str()).ok()?,
                recovery_extra_ms: step.recovery_extra_ms.unwrap_or(0),
                is_chained: index > 0 && steps[index - 1].intent.is_none(),
            })
        });
        moves.collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FoeActivity {
    /// `aim` is whom the last blow was for.
    Choosing {
        aim: Option<HeroId>,
    },
    Closing {
        next: Move,
        aim: HeroId,
        walk: Option<Walk>,
    },
    Swinging(Swing),
    Acting(usize),
    Fleeing {
        until_ms: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ActingFoe {
    pub foe: FoeId,
    pub moves: VecDeque<Move>,
    pub doing: FoeActivity,
}

impl Battle {
    pub(super) fn begin_go(&mut self, id: FoeId) -> Next {
        let foe = &mut self.foes[id.0];
        let (actor, mark, intent) = (foe.actor, foe.mark, foe.intent.clone());
        foe.is_guarding = false;
        if std::mem::take(&mut foe.is_staggered) || (intent == Intent::Flee && foe.is_pinned) {
            self.report(BattleEvent::LostGo(id));
            return self.end_go(id);
        }
        self.report(BattleEvent::Called(FighterId::Foe(id)));
        let mut go = ActingFoe { foe: id, moves: VecDeque::new(), doing: FoeActivity::Choosing { aim: None } };
        match intent {
            Intent::Play(moveset) => go.moves = Move::all_of(self.arena.definition(actor), &moveset),
            Intent::Flee => {
                self.tell(actor, Command::Steer(-mark.forward()));
                go.doing = FoeActivity::Fleeing { until_ms: self.now_ms() + FLIGHT_MS };
            }
            Intent::Wait => {}
        }
        self.wait(Stage::Attacking(go), Next::Now)
    }

    fn end_go(&mut self, id: FoeId) -> Next {
        self.foes[id.0].weakened_for = self.foes[id.0].weakened_for.saturating_sub(1);
        Next::Now
    }

    /// What was left of its moveset is lost too.
    pub(super) fn note_stagger(&mut self, foe: FoeId) {
        (self.foes[foe.0].is_staggered, self.foes[foe.0].is_guarding) = (true, false);
        self.report(BattleEvent::Staggered(foe));
    }

    pub(super) fn step_go(&mut self, mut go: ActingFoe, floor: &Floor<'_>) -> Next {
        let (foe, actor) = (go.foe, self.foes[go.foe.0].actor);
        if self.foes[foe.0].is_staggered
            || !self.is_standing(FighterId::Foe(foe))
            || self.living_heroes().next().is_none()
        {
            return self.end_go(foe);
        }
        let (state, is_free) = (self.arena.actor(actor).state(), self.arena.actor(actor).is_free());
        let (doing, next) = match go.doing {
            FoeActivity::Choosing { aim: before } => match go.moves.front().copied() {
                Some(next @ Move { play: MoveIndex::Attack(_), .. }) => {
                    go.moves.pop_front();
                    let living: Vec<HeroId> = self.living_heroes().collect();
                    let aim = self.dice.pick(living.into_iter()).expect("a hero is alive");
                    let chained = self.chain(foe, next, before, aim, floor);
                    (chained.map_or(FoeActivity::Closing { next, aim, walk: None }, FoeActivity::Swinging), Next::Now)
                }
                _ if !is_free => (FoeActivity::Choosing { aim: before }, Next::OnEvent),
                Some(next @ Move { play: MoveIndex::Action(action), .. }) => {
                    go.moves.pop_front();
                    self.tell(actor, next.command());
                    (FoeActivity::Acting(action), Next::OnEvent)
                }
                None => return self.end_go(foe),
            },
            waiting @ FoeActivity::Closing { walk: None, .. } if !is_free => (waiting, Next::OnEvent),
            FoeActivity::Closing { next, aim, walk } => {
                let (attack, target) = (next.attack(), self.heroes[aim.0].actor);
                let walk = walk.unwrap_or_else(|| self.set_out(actor, target, Some(attack), floor));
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
        self.wait(Stage::Attacking(ActingFoe { doing, ..go }), next)
    }

    /// Actions of any other kind are only seen.
    fn take_effect(&mut self, foe: FoeId, action: usize) {
        let kind = self.definition(FighterId::Foe(foe)).actions[action].kind.as_ref().map(|it| it.as_str());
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
