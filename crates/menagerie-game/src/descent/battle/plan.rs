//! Finds when each blow of a foe's chain will land by playing it out in a copy of the arena, so that its rings can be
//! shown beforehand.

use std::collections::VecDeque;

use monster_definition::{Attack, MonsterDefinition, MoveIndex, Range, State, Target};
use monster_runtime::{Beat, Command, EventKind};

use super::blow::Swing;
use super::footwork::Floor;
use super::intent::Move;
use super::{Answer, Battle, BattleEvent, FighterId, FoeId, HeroId, Ring};
use crate::timing::{RING_LEAD_MS, Windows};

/// A blow that lands later than this after its chain has begun is left for another chain, or counts as a miss.
const HORIZON_MS: i64 = 60_000;
/// A longer run of moves is played as several chains.
const LONGEST_CHAIN: usize = 16;

/// The moves at the front of a foe's go that it can play from one spot.
pub(super) struct Chain {
    pub beats: Vec<Beat>,
    /// The distances from which all of their attacks are used.
    pub range: Range,
}

impl Chain {
    /// Returns the chain that begins with the first of `moves`, which must be an attack.
    pub fn at_front(monster: &MonsterDefinition, moves: &VecDeque<Move>) -> Self {
        let mut chain = Self { beats: Vec::new(), range: Range { min: 0.0, max: f32::MAX } };
        for next in moves.iter().take(LONGEST_CHAIN) {
            let own = monster.attack(Some(next.beat.play)).map_or(chain.range, Attack::range_or_default);
            let shared = Range { min: own.min.max(chain.range.min), max: own.max.min(chain.range.max) };
            if !chain.beats.is_empty() && (!next.is_chained || shared.min >= shared.max) {
                break;
            }
            chain.beats.push(next.beat);
            chain.range = shared;
        }
        chain
    }

    pub fn attacks<'a>(&self, monster: &'a MonsterDefinition) -> impl Iterator<Item = &'a Attack> {
        self.beats.iter().filter_map(move |beat| monster.attack(Some(beat.play)))
    }
}

impl Battle {
    /// Plans the chain at the front of `moves` from where the foe stands, and takes it off them. It begins late if its
    /// first startup alone would give the first ring too little time, and ends before a later blow that would miss.
    pub(super) fn wind_up(&mut self, foe: FoeId, moves: &mut VecDeque<Move>, aim: HeroId, floor: &Floor<'_>) -> Swing {
        self.tell(self.heroes[aim.0].actor, Command::Target(Some(self.foes[foe.0].actor)));
        let monster = self.definition(FighterId::Foe(foe));
        let Chain { mut beats, .. } = Chain::at_front(monster, moves);
        let [least_lead_ms, most_lead_ms] = RING_LEAD_MS;
        let startup_ms = monster.attack(Some(beats[0].play)).map_or(0, |attack| i64::from(attack.startup_ms));
        let begin_ms = self.now_ms() + (least_lead_ms - startup_ms).max(0);
        let contacts_ms = self.rehearse(foe, &beats, begin_ms, aim, floor);

        let mut rings = Vec::new();
        let mut played = beats.len();
        for (index, (beat, contact_ms)) in beats.iter().zip(contacts_ms).enumerate() {
            let MoveIndex::Attack(attack) = beat.play else { continue };
            let Some(contact_ms) = contact_ms else {
                played = index.max(1);
                break;
            };
            let written = &monster.attacks[attack];
            rings.push(Ring {
                foe,
                attack,
                target: if written.target == Target::Targeted { Some(aim) } else { None },
                shown_ms: self.now_ms().max(contact_ms - most_lead_ms),
                contact_ms,
                windows: Windows::of(written),
                answer: if written.is_ground_wave() { Answer::Jump } else { Answer::Parry },
                place: rings.len(),
                chain: 0,
            });
        }
        beats.truncate(played);
        moves.drain(..played);
        let chain = rings.len();
        for ring in &mut rings {
            ring.chain = chain;
            self.report(BattleEvent::RingSet(*ring));
        }
        Swing::new(beats, aim, begin_ms, rings)
    }

    /// Plays moves in a copy of the arena, from `begin_ms`. Returns when each first touches a hero whom it is for.
    fn rehearse(&self, foe: FoeId, beats: &[Beat], begin_ms: i64, aim: HeroId, floor: &Floor<'_>) -> Vec<Option<i64>> {
        let actor = self.foes[foe.0].actor;
        let monster = self.arena.definition(actor);
        let mut arena = self.arena.clone();
        let mut contacts_ms = vec![None; beats.len()];
        arena.advance_to(begin_ms, floor);
        if arena.command(actor, Command::Chain(beats.to_vec())).is_err() {
            return contacts_ms;
        }
        let mut begun = 0;
        while let Some(event) = arena.next_event(begin_ms + HORIZON_MS, floor) {
            match event.kind {
                _ if event.actor != actor => {}
                EventKind::Entered { state: State::Windup, .. } => begun += 1,
                EventKind::Entered { state: State::Recover, .. } if begun < beats.len() => {}
                EventKind::Entered { state, .. } if state != State::Attack => break,
                EventKind::Contact { attack, target, .. } => {
                    let is_meant =
                        monster.attacks[attack].target != Target::Targeted || self.heroes[aim.0].actor == target;
                    if is_meant {
                        contacts_ms[begun - 1].get_or_insert(event.at_ms);
                    }
                }
                _ => {}
            }
        }
        contacts_ms
    }
}
