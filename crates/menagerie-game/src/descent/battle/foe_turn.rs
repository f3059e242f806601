//! Plays a foe's go, its part of a battle's turn: the attacks and actions of its moveset, chain by chain. The moveset's
//! `intent` steps are skipped, since the foe instead walks into range of each chain.

use std::collections::VecDeque;

use monster_definition::MoveIndex;
use monster_runtime::{Command, Terrain};
use serde::{Deserialize, Serialize};

use super::blow::Swing;
use super::footwork::{Floor, Spot, Walk};
use super::intent::Move;
use super::plan::Chain;
use super::{Battle, BattleEvent, FighterId, Foe, FoeId, HeroId, Next, Stage};
use crate::Ratio;
use crate::turns::Intent;

/// The share of its health that a healer gives back to the most wounded of its side.
pub const HEALS: Ratio = Ratio::new(15, 100);
/// A fleeing foe runs for this long before it has escaped.
const FLIGHT_MS: i64 = 900;

/// What a foe is doing within its go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FoeActivity {
    /// It is about to take its next move, once it is free.
    Choosing,
    /// It is getting into range of `aim` for its next chain.
    Closing {
        aim: HeroId,
        walk: Walk,
    },
    Swinging(Swing),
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
        foe.landed.clear();
        let is_helpless = std::mem::take(&mut foe.is_staggered) || foe.statuses.is_stunned();
        foe.lost_last_go = is_helpless || (intent == Intent::Flee && !foe.can_flee());
        if foe.lost_last_go {
            self.report(BattleEvent::LostGo(FighterId::Foe(id)));
            return Next::Now;
        }
        self.report(BattleEvent::Called(FighterId::Foe(id)));
        let mut acting = ActingFoe { foe: id, moves: self.moves_of(id, &intent), doing: FoeActivity::Choosing };
        if intent == Intent::Flee {
            self.tell(actor, Command::Steer(-mark.forward()));
            acting.doing = FoeActivity::Fleeing { until_ms: self.now_ms() + FLIGHT_MS };
        }
        self.wait(Stage::Attacking(acting), Next::Now)
    }

    /// Notes that a foe has been staggered. It drops its guard and the rest of its moveset, and loses its next go.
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
            return Next::Now;
        }
        let (doing, wake) = match acting.doing {
            FoeActivity::Choosing if !self.arena.actor(actor).is_free() => (FoeActivity::Choosing, Next::OnEvent),
            FoeActivity::Choosing => match acting.moves.front().map(|next| next.beat) {
                None => return Next::Now,
                Some(beat) if matches!(beat.play, MoveIndex::Action(_)) => {
                    acting.moves.pop_front();
                    self.tell(actor, Command::Chain(vec![beat]));
                    (FoeActivity::Choosing, Next::Now)
                }
                Some(_) => (self.close_in(foe, &acting.moves, floor), Next::Now),
            },
            FoeActivity::Closing { aim, walk } => match self.keep_walking(walk) {
                Some(wake) => (FoeActivity::Closing { aim, walk }, wake),
                None => (FoeActivity::Swinging(self.wind_up(foe, &mut acting.moves, aim, floor)), Next::Now),
            },
            FoeActivity::Swinging(swing) => self.step_swing(foe, swing),
            FoeActivity::Fleeing { until_ms } if self.now_ms() < until_ms => {
                (FoeActivity::Fleeing { until_ms }, Next::At(until_ms))
            }
            FoeActivity::Fleeing { .. } => {
                self.tell(actor, Command::Steer(glam::Vec2::ZERO));
                self.foes[foe.0].has_escaped = true;
                self.report(BattleEvent::Escaped(foe));
                self.dismiss_summoned(foe);
                return Next::Now;
            }
        };
        self.wait(Stage::Attacking(ActingFoe { doing, ..acting }), wake)
    }

    /// Picks the hero whom the chain at the front of `moves` is for, and sets the foe walking into its range.
    fn close_in(&mut self, foe: FoeId, moves: &VecDeque<Move>, floor: &Floor<'_>) -> FoeActivity {
        let is_taunted = self.living_heroes().any(|hero| self.heroes[hero.0].is_taunting);
        let heroes: Vec<HeroId> =
            self.living_heroes().filter(|hero| self.heroes[hero.0].is_taunting == is_taunted).collect();
        let aim = self.dice.pick(heroes.into_iter()).expect("a hero is alive");
        let monster = self.definition(FighterId::Foe(foe));
        let chain = Chain::at_front(monster, moves);
        let spot = match chain.beats[0].play {
            MoveIndex::Attack(attack) if chain.attacks(monster).count() == 1 => Spot::ForBlow(attack),
            _ => Spot::ForChain(chain.range),
        };
        let walk = self.set_out(self.foes[foe.0].actor, self.heroes[aim.0].actor, spot, floor);
        FoeActivity::Closing { aim, walk }
    }

    /// Applies the foe's action of this index, as its active window opens.
    pub(super) fn take_effect(&mut self, foe: FoeId, index: usize, terrain: &dyn Terrain) {
        let kind = self.arena.kind(self.foes[foe.0].actor).clone();
        let monster = kind.definition();
        let action = &monster.actions[index];
        if action.is("guard") {
            self.foes[foe.0].is_guarding = true;
            self.report(BattleEvent::Guarded(FighterId::Foe(foe)));
        } else if action.is("heal") {
            let actor = |id: FoeId| self.arena.actor(self.foes[id.0].actor);
            let patient =
                self.standing_foes().max_by_key(|&id| actor(id).max_health() - actor(id).health()).unwrap_or(foe);
            self.heal(FighterId::Foe(patient), HEALS.ceiling_of(actor(foe).max_health()), 0);
        }
        for status in monster.statuses_named(&action.grants) {
            self.inflict(FighterId::Foe(foe), status);
        }
        self.summon(foe, index, terrain);
    }
}
