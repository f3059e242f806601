//! Authoritative contacts: the definition's shapes, swept through one millisecond.

use glam::{Vec3, Vec3Swizzles};
use monster_definition::{Attack, Contact, Layer, MonsterDefinition, MoveIndex, State};

use super::actor::Clock;
use super::{Actor, ActorId, EventKind, GRID_MS, Terrain};
use crate::{Placement, Solid, colliders, contact_solid};

/// Volumes this close, in metres, touch.
const TOUCH: f32 = 1e-4;
/// A blow that grazes past a target moves this many metres between looks. After `FINE_LOOKS` of them in one
/// millisecond, as many again cover the rest.
const GRAZE: f32 = 1e-3;
const FINE_LOOKS: f32 = 4096.0;

/// What one millisecond of an attack did.
pub(super) struct Swept {
    touched: Vec<(ActorId, Vec3)>,
    wall: Option<Vec3>,
    /// At the present speeds, it can meet nothing for this long.
    pub clear_ms: f32,
}

/// One millisecond of an active window. `within`, from 0 to 1, is the way through that millisecond.
struct Sweep<'a> {
    actor: &'a Actor,
    contact: &'a Contact,
    now_ms: i64,
}

impl Actor {
    /// The attack whose volume is on.
    pub(super) fn live_attack<'a>(&self, monster: &'a MonsterDefinition) -> Option<&'a Attack> {
        let attack = monster.attack(self.span().play).filter(|_| self.state() == State::Attack)?;
        (!(attack.contact.projectile && self.blow.met_wall)).then_some(attack)
    }

    pub(super) fn contact_solid(&self, contact: &Contact, now_ms: i64) -> Solid {
        Sweep { actor: self, contact, now_ms }.solid(0.0)
    }

    pub(super) fn sweep<'a>(
        &self,
        contact: &Contact,
        others: impl Iterator<Item = (&'a Actor, &'a MonsterDefinition)>,
        terrain: &dyn Terrain,
        now_ms: i64,
    ) -> Swept {
        let sweep = Sweep { actor: self, contact, now_ms };
        let stop = if contact.projectile { sweep.wall(terrain) } else { None };
        let clear_ms = if contact.projectile && terrain.has_walls() { 0.0 } else { f32::INFINITY };
        let mut swept = Swept { touched: Vec::new(), wall: stop.map(|within| sweep.point(within)), clear_ms };
        for (target, monster) in others.filter(|(it, _)| self.is_enemy(it) && !self.blow.landed_on.contains(&it.id)) {
            let touch = sweep.touch(target, monster, stop.unwrap_or(1.0));
            swept.clear_ms = swept.clear_ms.min(touch.err().unwrap_or(0.0));
            let Ok((within, point)) = touch else { continue };
            let from = if contact.projectile { sweep.point(within) } else { sweep.root(within).position };
            let to = target.stride.placement_at(now_ms, within).position;
            match terrain.wall_between(from.xz(), to.xz()) {
                None => swept.touched.push((target.id, point)),
                // A projectile that only reaches around a corner flies on.
                Some(_) if contact.projectile => {}
                Some(share) => swept.wall = Some((from + (to - from) * share).with_y(point.y)),
            }
        }
        swept
    }

    pub(super) fn land(&mut self, swept: Swept, clock: &mut Clock) {
        let (Some(action), Some(MoveIndex::Attack(attack))) = (self.action_id(), self.span().play) else { return };
        for (target, point) in swept.touched {
            self.blow.landed_on.push(target);
            self.report(clock, EventKind::Contact { action, attack, target, point });
        }
        if let Some(point) = swept.wall.filter(|_| !self.blow.met_wall) {
            self.blow.met_wall = true;
            self.report(clock, EventKind::Blocked { action, point });
        }
    }
}

impl Sweep<'_> {
    fn progress(&self, within: f32) -> f32 {
        let span = self.actor.span();
        ((self.now_ms - span.start_ms) as f32 + within) / span.planned_ms as f32
    }

    fn root(&self, within: f32) -> Placement {
        if self.contact.projectile {
            self.actor.blow.let_go
        } else {
            self.actor.stride.placement_at(self.now_ms, within)
        }
    }

    fn point(&self, within: f32) -> Vec3 {
        self.root(within).to_world(self.contact.point_at(self.progress(within)))
    }

    fn solid(&self, within: f32) -> Solid {
        contact_solid(self.contact, self.progress(within), self.root(within))
    }

    /// Where a projectile meets a wall, following each corner of its path.
    fn wall(&self, terrain: &dyn Terrain) -> Option<f32> {
        // It starts from the thrower, so that a hand held through a wall throws nothing.
        if self.progress(0.0) == 0.0 && terrain.wall_between(self.root(0.0).ground(), self.point(0.0).xz()).is_some() {
            return Some(0.0);
        }
        let (legs, [first, last]) = (self.contact.path.len().saturating_sub(1), [0.0, 1.0].map(|it| self.progress(it)));
        let corners = (1..legs).map(|corner| (corner as f32 / legs as f32 - first) / (last - first));
        let mut from = 0.0;
        corners.filter(|within| 0.0 < *within && *within < 1.0).chain([1.0]).find_map(|to| {
            let from = std::mem::replace(&mut from, to);
            terrain.wall_between(self.point(from).xz(), self.point(to).xz()).map(|share| from + (to - from) * share)
        })
    }

    /// When and where it first touches a target; or else the milliseconds for which it surely will not. Each look
    /// skips only as far as the gap is sure to stay open, so no speed carries it through.
    fn touch(&self, target: &Actor, monster: &MonsterDefinition, until: f32) -> Result<(f32, Vec3), f32> {
        let hurt = |within: f32| {
            colliders(monster, Layer::Hurt, target.state(), target.stride.placement_at(self.now_ms, within))
                .map(|it| it.solid)
        };
        let root = target.stride.placement_at(self.now_ms, 0.0).ground();
        let (walk, turn) = target.stride.speeds();
        let swing = if turn > 0.0 { hurt(0.0).map(|it| it.reach_from(root)).fold(0.0, f32::max) } else { 0.0 };
        let closing = self.speed() + walk + turn * swing;
        let (mut within, mut looks, mut clear_ms) = (0.0, 0.0, 0.0);
        while within <= until {
            let solid = self.solid(within);
            let nearest = hurt(within).map(|it| (it.gap(&solid), it)).min_by(|a, b| a.0.total_cmp(&b.0));
            let (gap, part) = nearest.ok_or(f32::INFINITY)?;
            if gap <= TOUCH {
                return Ok((within, part.nearest(solid.nearest(part.center()))));
            }
            clear_ms = within + (gap - GRAZE) / closing;
            looks += 1.0;
            within += (gap.max(GRAZE) / closing).max(if looks < FINE_LOOKS { 0.0 } else { 1.0 / FINE_LOOKS });
        }
        Err(clear_ms)
    }

    /// The most that any point of the volume moves in a millisecond of this grid step.
    fn speed(&self) -> f32 {
        let legs = self.contact.path.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into()));
        let along = legs.clone().fold(0.0, f32::max) * legs.len() as f32 / self.actor.span().planned_ms as f32;
        let (walk, turn) = self.actor.stride.speeds();
        let swing = if turn > 0.0 { self.solid(0.0).reach_from(self.root(0.0).ground()) } else { 0.0 };
        along + walk + turn * (swing + along * GRID_MS as f32)
    }
}
