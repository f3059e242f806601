//! When a blow will land, found by playing it out in a copy of the arena.

use monster_definition::{MoveIndex, State, Target};
use monster_runtime::{ActorId, Command, EventKind};

use super::blow::{Ring, Swing};
use super::foe_turn::Move;
use super::footwork::Floor;
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId};
use crate::timing::{RING_LEAD_MS, Windows};

/// A blow that takes longer than this to land counts as a miss.
const HORIZON_MS: i64 = 60_000;

impl Move {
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

    /// Plans a blow that follows the last one without a pause, if it is for the same hero and would land.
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
        swing.ring.into_iter().for_each(|ring| self.report(BattleEvent::RingSet(ring)));
        swing
    }

    /// It waits to begin if its startup alone would give the ring too little time.
    fn plan(&self, foe: FoeId, next: Move, aim: HeroId, earliest_ms: i64, floor: &Floor<'_>) -> Swing {
        let attack = &self.definition(FighterId::Foe(foe)).attacks[next.attack()];
        let [least_ms, most_ms] = RING_LEAD_MS;
        let begin_ms = earliest_ms.max(self.now_ms() + least_ms - i64::from(attack.startup_ms));
        let target = (attack.target == Target::Targeted).then_some(aim);
        let rehearsed = self.rehearse(self.foes[foe.0].actor, next, begin_ms, target, floor);
        let ring = rehearsed.map(|(begin_ms, contact_ms)| {
            let shown_ms = self.now_ms().max(contact_ms - most_ms);
            (begin_ms, Ring { foe, attack: next.attack(), target, shown_ms, contact_ms, windows: Windows::of(attack) })
        });
        Swing::new(next, aim, ring.map_or(begin_ms, |it| it.0), ring.map(|it| it.1))
    }

    /// When the move would begin, which is once the actor is free, and when it would touch `target`, or any hero.
    fn rehearse(
        &self,
        actor: ActorId,
        next: Move,
        begin_ms: i64,
        target: Option<HeroId>,
        floor: &Floor<'_>,
    ) -> Option<(i64, i64)> {
        let (mut arena, horizon_ms) = (self.arena.clone(), self.now_ms() + HORIZON_MS);
        loop {
            let is_free = arena.actor(actor).is_free();
            match arena.next_event(if is_free { begin_ms.min(horizon_ms) } else { horizon_ms }, floor) {
                _ if arena.actor(actor).state() == State::Stagger => return None,
                Some(_) => {}
                None => break,
            }
        }
        let begin_ms = arena.now_ms();
        arena.command(actor, next.command()).ok()?;
        let is_meant = |it: ActorId| target.is_none_or(|hero| self.heroes[hero.0].actor == it);
        while matches!(arena.actor(actor).state(), State::Windup | State::Attack) {
            let event = arena.next_event(horizon_ms, floor)?;
            if matches!(event.kind, EventKind::Contact { target, .. } if event.actor == actor && is_meant(target)) {
                return Some((begin_ms, event.at_ms));
            }
        }
        None
    }
}
