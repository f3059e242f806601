//! Finds when a foe's blow will land by playing it out in a copy of the arena, so that its ring can be shown
//! beforehand.

use monster_definition::{MoveIndex, State, Target};
use monster_runtime::{ActorId, Command, EventKind};

use super::blow::{Ring, Swing};
use super::foe_turn::Move;
use super::footwork::Floor;
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId};
use crate::timing::{RING_LEAD_MS, Windows};

/// A blow that takes longer than this to land counts as a miss.
const HORIZON_MS: i64 = 60_000;

/// How a blow went in the copy of the arena.
struct Rehearsal {
    begin_ms: i64,
    contact_ms: i64,
}

impl Move {
    /// Returns the move's index among the foe's attacks. Call it only on an attack.
    pub(super) fn attack(self) -> usize {
        let (MoveIndex::Attack(index) | MoveIndex::Action(index)) = self.play;
        index
    }
}

impl Battle {
    /// Plans a blow from where the foe stands.
    pub(super) fn wind_up(&mut self, foe: FoeId, next: Move, aim: HeroId, floor: &Floor<'_>) -> Swing {
        self.tell(self.heroes[aim.0].actor, Command::Target(Some(self.foes[foe.0].actor)));
        let swing = self.plan(foe, next, aim, self.now_ms(), floor);
        self.announce(swing)
    }

    /// Plans a blow that follows the last one without a pause. Returns `None` unless the move is chained, is for the
    /// hero whom the last was for (`before`), and would land.
    pub(super) fn chain(
        &mut self,
        foe: FoeId,
        next: Move,
        before: Option<HeroId>,
        aim: HeroId,
        floor: &Floor<'_>,
    ) -> Option<Swing> {
        let actor = self.arena.actor(self.foes[foe.0].actor);
        if !next.is_chained || before != Some(aim) || actor.is_free() {
            return None;
        }
        let free_ms = if actor.state() == State::Recover { actor.span().end_ms() } else { self.now_ms() };
        let swing = self.plan(foe, next, aim, free_ms, floor);
        swing.ring.is_some().then(|| self.announce(swing))
    }

    fn announce(&mut self, swing: Swing) -> Swing {
        if let Some(ring) = swing.ring {
            self.report(BattleEvent::RingSet(ring));
        }
        swing
    }

    /// Plans a blow that begins no sooner than `earliest_ms`. It begins later if its startup alone would give the ring
    /// too little time.
    fn plan(&self, foe: FoeId, next: Move, aim: HeroId, earliest_ms: i64, floor: &Floor<'_>) -> Swing {
        let attack = &self.definition(FighterId::Foe(foe)).attacks[next.attack()];
        let [least_lead_ms, most_lead_ms] = RING_LEAD_MS;
        let wanted_ms = earliest_ms.max(self.now_ms() + least_lead_ms - i64::from(attack.startup_ms));
        let target = if attack.target == Target::Targeted { Some(aim) } else { None };
        let rehearsal = self.rehearse(self.foes[foe.0].actor, next, wanted_ms, target, floor);
        let Some(Rehearsal { begin_ms, contact_ms }) = rehearsal else {
            return Swing::new(next, aim, wanted_ms, None);
        };
        let shown_ms = self.now_ms().max(contact_ms - most_lead_ms);
        let ring = Ring { foe, attack: next.attack(), target, shown_ms, contact_ms, windows: Windows::of(attack) };
        Swing::new(next, aim, begin_ms, Some(ring))
    }

    /// Plays a move in a copy of the arena, from `begin_ms` or as soon after that as the actor is free. Returns `None`
    /// unless it touches `target` or, with no target, any hero.
    fn rehearse(
        &self,
        actor: ActorId,
        next: Move,
        begin_ms: i64,
        target: Option<HeroId>,
        floor: &Floor<'_>,
    ) -> Option<Rehearsal> {
        let mut arena = self.arena.clone();
        let horizon_ms = self.now_ms() + HORIZON_MS;
        loop {
            let until_ms = if arena.actor(actor).is_free() { begin_ms.min(horizon_ms) } else { horizon_ms };
            let event = arena.next_event(until_ms, floor);
            if arena.actor(actor).state() == State::Stagger {
                return None;
            }
            if event.is_none() {
                break;
            }
        }
        let begin_ms = arena.now_ms();
        arena.command(actor, next.command()).ok()?;
        let is_meant = |touched: ActorId| target.is_none_or(|hero| self.heroes[hero.0].actor == touched);
        while matches!(arena.actor(actor).state(), State::Windup | State::Attack) {
            let event = arena.next_event(horizon_ms, floor)?;
            if matches!(event.kind, EventKind::Contact { target, .. } if event.actor == actor && is_meant(target)) {
                return Some(Rehearsal { begin_ms, contact_ms: event.at_ms });
            }
        }
        None
    }
}
