//! Works out which moves a foe will really play on its next go, and whether those hold a cast that can be broken.

use std::collections::VecDeque;

use monster_definition::{Affinity, Attack, MoveIndex};
use monster_runtime::Beat;
use serde::{Deserialize, Serialize};

use super::plan::Chain;
use super::{Battle, FoeId};
use crate::Ratio;
use crate::turns::Intent;

/// One attack or action of a moveset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Move {
    pub beat: Beat,
    /// True if it follows the move before with no other step between.
    pub is_chained: bool,
}

/// A big cast that a foe will let go on its next go, unless the heroes break it first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    /// The index of the attack in the foe's definition.
    pub attack: usize,
    /// The affinities that would count toward breaking it, and have yet to land.
    pub open: Vec<Affinity>,
    /// How many of those must still land. It takes one affinity for each two heroes.
    pub needed: usize,
}

impl Battle {
    /// Returns the attacks and actions that a foe will play on its next go, as things stand.
    pub fn coming_moves(&self, foe: FoeId) -> Vec<MoveIndex> {
        let moves = self.intent(foe).map(|intent| self.moves_of(foe, &intent)).unwrap_or_default();
        moves.into_iter().map(|next| next.beat.play).collect()
    }

    /// Returns the attacks among a foe's coming moves.
    pub fn coming_attacks(&self, foe: FoeId) -> impl Iterator<Item = &Attack> {
        let monster = self.intending(foe);
        self.coming_moves(foe).into_iter().filter_map(move |play| monster.attack(Some(play)))
    }

    /// Says whether any of a foe's coming attacks follow one another as a chain, and not each from a place of its own.
    pub fn is_chain_coming(&self, foe: FoeId) -> bool {
        let monster = self.intending(foe);
        let mut moves = self.intent(foe).map(|intent| self.moves_of(foe, &intent)).unwrap_or_default();
        while !moves.is_empty() {
            let chain = Chain::at_front(monster, &moves);
            if chain.attacks(monster).count() > 1 {
                return true;
            }
            moves.drain(..chain.beats.len());
        }
        false
    }

    /// Returns the moves of an intent, less those that a broken part, a bind or a slow takes away.
    pub(super) fn moves_of(&self, id: FoeId, intent: &Intent) -> VecDeque<Move> {
        let monster = self.intending(id);
        let foe = &self.foes[id.0];
        let broken = self.arena.actor(foe.actor).broken();
        let mut moves = VecDeque::new();
        let Intent::Play(moveset) = intent else { return moves };
        let Ok(moveset) = monster.moveset(moveset.as_str()) else { return moves };
        let lunges = |attack: &Attack| attack.lunge.is_some_and(|lunge| lunge.active > 0.0);
        let mut is_chained = false;
        for step in &moveset.steps {
            let play = step.attack.as_ref().or(step.action.as_ref()).and_then(|id| monster.find_move(id.as_str()).ok());
            let play = play.filter(|&play| {
                let is_held = foe.statuses.is_bound() && monster.attack(Some(play)).is_some_and(lunges);
                !is_held && !broken.disable(monster, play)
            });
            if let Some(play) = play {
                let recovery_extra_ms = step.recovery_extra_ms.unwrap_or(0);
                moves.push_back(Move { beat: Beat { play, recovery_extra_ms }, is_chained });
            }
            is_chained = play.is_some();
        }
        let is_blow = |next: &Move| matches!(next.beat.play, MoveIndex::Attack(_));
        let blows = moves.iter().filter(|next| is_blow(next)).count() as u32;
        let most_blows = Ratio::from(foe.statuses.speed()).ceiling_of(blows);
        let mut counted = 0;
        moves.retain(|next| {
            counted += u32::from(is_blow(next));
            !is_blow(next) || counted <= most_blows
        });
        moves
    }

    /// Returns the first cast of a foe's next go, if that has one.
    pub fn cast(&self, foe: FoeId) -> Option<Cast> {
        if self.arena.definition(self.foes[foe.0].actor).attacks.iter().all(|attack| attack.broken_by.is_empty()) {
            return None;
        }
        let monster = self.intending(foe);
        let landed = &self.foes[foe.0].landed;
        self.coming_moves(foe).into_iter().find_map(|play| {
            let MoveIndex::Attack(attack) = play else { return None };
            let breaks_it =
                |kind: &Affinity| monster.attacks[attack].broken_by.iter().any(|id| id.as_str() == kind.as_str());
            let (done, open): (Vec<Affinity>, _) =
                Affinity::ALL.iter().copied().filter(breaks_it).partition(|kind| landed.contains(kind));
            let locks = self.living_heroes().count().div_ceil(2).min(done.len() + open.len());
            (locks > 0).then(|| Cast { attack, open, needed: locks.saturating_sub(done.len()) })
        })
    }
}
