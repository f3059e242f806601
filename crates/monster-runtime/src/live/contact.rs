//! Finds what an attack touches, by sweeping its contact shape through one millisecond.

use glam::{Vec2, Vec3, Vec3Swizzles};
use monster_definition::{Attack, Contact, HurtShift, Layer, MonsterDefinition, MoveIndex, State};

use super::actor::Clock;
use super::cells::Circle;
use super::{Actor, ActorId, EventKind, GRID_MS, Terrain};
use crate::volume::breakable_index;
use crate::{Placement, Solid, contact_solid, shot_root};

/// Volumes this close, in metres, touch.
const TOUCH: f32 = 1e-4;
/// The least distance, in metres, that a contact moves between two tests as it grazes past a target.
const GRAZE: f32 = 1e-3;
/// After this many tests in one millisecond, the rest of it is covered by at most as many again.
const FINE_TESTS: f32 = 4096.0;

/// A target that an attack has touched.
struct Touch {
    target: ActorId,
    /// Where the target stood.
    ground: Vec2,
    point: Vec3,
    /// The index in the target's `breakable` of the part that was touched.
    part: Option<usize>,
}

/// What one millisecond of an attack did.
pub(super) struct SweepOutcome {
    touched: Vec<Touch>,
    /// A bit for each projectile that has just ended at a wall.
    spent_shots: u32,
    /// Where the attack met a wall, if it did.
    wall: Option<Vec3>,
    /// At the present speeds, the attack can meet nothing for this many milliseconds.
    pub clear_ms: f32,
}

/// Whether a contact reaches one target in the millisecond that is swept.
enum Approach {
    /// It first touches at `point`, `within` (0 to 1) of the way through the millisecond.
    Touches { within: f32, point: Vec3, part: Option<usize> },
    /// It cannot touch for at least this many milliseconds.
    Misses { clear_ms: f32 },
}

/// One millisecond of an active window. `within`, from 0 to 1, is the way through that millisecond.
struct Sweep<'a> {
    actor: &'a Actor,
    contact: &'a Contact,
    /// Which projectile of a fan it is. For any other contact it is 0.
    shot: u32,
    now_ms: i64,
}

impl Actor {
    /// The attack whose contact is switched on: one in its active window, unless its projectiles have all met walls.
    pub(super) fn live_attack<'a>(&self, monster: &'a MonsterDefinition) -> Option<&'a Attack> {
        if self.state() != State::Attack {
            return None;
        }
        monster.attack(self.span().play).filter(|attack| self.live_shots(&attack.contact).next().is_some())
    }

    fn live_shots(&self, contact: &Contact) -> impl Iterator<Item = u32> + use<> {
        let spent_shots = self.attack_progress.spent_shots;
        (0..contact.shots()).filter(move |shot| spent_shots >> shot & 1 == 0)
    }

    /// The root of each volume of a contact that is still on.
    pub(super) fn contact_roots<'a>(&'a self, contact: &'a Contact, now_ms: i64) -> impl Iterator<Item = Placement> {
        self.live_shots(contact).map(move |shot| Sweep { actor: self, contact, shot, now_ms }.root(0.0))
    }

    /// The ground that each volume of a contact can reach within `within_ms`, which must not pass the grid step's end.
    pub(super) fn ground_reached<'a>(
        &'a self,
        contact: &'a Contact,
        now_ms: i64,
        within_ms: i64,
    ) -> impl Iterator<Item = Circle> {
        self.live_shots(contact).map(move |shot| {
            let sweep = Sweep { actor: self, contact, shot, now_ms };
            let solid = sweep.solid(0.0);
            let center = solid.center().xz();
            Circle { center, radius: solid.reach_from(center) + sweep.speed() * within_ms as f32 }
        })
    }

    /// Sweeps the contact through the current millisecond, against every enemy that it has not yet touched.
    pub(super) fn sweep<'a>(
        &self,
        contact: &Contact,
        others: impl Iterator<Item = (&'a Actor, &'a MonsterDefinition)> + Clone,
        terrain: &dyn Terrain,
        now_ms: i64,
    ) -> SweepOutcome {
        let clear_ms = if contact.projectile && terrain.has_walls() { 0.0 } else { f32::INFINITY };
        let mut outcome = SweepOutcome { touched: Vec::new(), spent_shots: 0, wall: None, clear_ms };
        for shot in self.live_shots(contact) {
            Sweep { actor: self, contact, shot, now_ms }.run(others.clone(), terrain, &mut outcome);
        }
        outcome
    }

    /// Records what a sweep found, and reports it as events.
    pub(super) fn land(&mut self, outcome: SweepOutcome, clock: &mut Clock) {
        let (Some(action), Some(MoveIndex::Attack(attack))) = (self.action_id(), self.span().play) else { return };
        self.attack_progress.spent_shots |= outcome.spent_shots;
        for Touch { target, ground, point, part } in outcome.touched {
            self.attack_progress.landed_on.push(target);
            self.attack_progress.struck_at.get_or_insert(ground);
            self.report(clock, EventKind::Contact { action, attack, target, point, part });
        }
        if let Some(point) = outcome.wall
            && !self.attack_progress.met_wall
        {
            self.attack_progress.met_wall = true;
            self.attack_progress.struck_at.get_or_insert(point.xz());
            self.report(clock, EventKind::Blocked { action, point });
        }
    }
}

impl Sweep<'_> {
    /// Adds what this volume meets to the outcome.
    fn run<'a>(
        &self,
        others: impl Iterator<Item = (&'a Actor, &'a MonsterDefinition)>,
        terrain: &dyn Terrain,
        outcome: &mut SweepOutcome,
    ) {
        let Self { actor, contact, .. } = *self;
        let stop = if contact.projectile { self.wall(terrain) } else { None };
        if let Some(within) = stop {
            outcome.wall = Some(self.point(within));
            outcome.spent_shots |= 1 << self.shot;
        }
        for (target, monster) in others {
            let has_landed = actor.attack_progress.landed_on.contains(&target.id)
                || outcome.touched.iter().any(|touch| touch.target == target.id);
            if !actor.is_enemy(target) || has_landed {
                continue;
            }
            let (within, point, part) = match self.approach(target, monster, stop.unwrap_or(1.0)) {
                Approach::Touches { within, point, part } => (within, point, part),
                Approach::Misses { clear_ms } => {
                    outcome.clear_ms = outcome.clear_ms.min(clear_ms);
                    continue;
                }
            };
            outcome.clear_ms = outcome.clear_ms.min(0.0);
            let from = if contact.is_let_go() { self.point(within) } else { self.root(within).position };
            let to = target.stride.placement_at(self.now_ms, within).position;
            match terrain.wall_between(from.xz(), to.xz()) {
                None => outcome.touched.push(Touch { target: target.id, ground: to.xz(), point, part }),
                // A projectile that only reaches around a corner flies on.
                Some(_) if contact.projectile => {}
                Some(share) => outcome.wall = Some((from + (to - from) * share).with_y(point.y)),
            }
        }
    }

    /// How far through the active window the attack is, from 0 to 1.
    fn progress(&self, within: f32) -> f32 {
        let span = self.actor.span();
        ((self.now_ms - span.start_ms) as f32 + within) / span.planned_ms as f32
    }

    fn root(&self, within: f32) -> Placement {
        if self.contact.is_let_go() {
            shot_root(self.contact, self.shot, self.actor.attack_progress.let_go)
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

    /// How far through the millisecond a projectile meets a wall, if it does. It follows each corner of the path.
    fn wall(&self, terrain: &dyn Terrain) -> Option<f32> {
        // It starts from the thrower, so that a hand held through a wall throws nothing.
        let thrower = self.actor.attack_progress.let_go.ground();
        if self.progress(0.0) == 0.0 && terrain.wall_between(thrower, self.point(0.0).xz()).is_some() {
            return Some(0.0);
        }
        let legs = self.contact.path.len().saturating_sub(1);
        let first = self.progress(0.0);
        let last = self.progress(1.0);
        let corners = (1..legs).map(|corner| (corner as f32 / legs as f32 - first) / (last - first));
        let mut from = 0.0;
        for to in corners.filter(|within| 0.0 < *within && *within < 1.0).chain([1.0]) {
            if let Some(share) = terrain.wall_between(self.point(from).xz(), self.point(to).xz()) {
                return Some(from + (to - from) * share);
            }
            from = to;
        }
        None
    }

    /// Looks for the first touch on a target's hurt volumes, up to `until` of the way through the millisecond. Each
    /// test skips only as far as the gap is sure to stay open, so no speed carries the contact through the target.
    fn approach(&self, target: &Actor, monster: &MonsterDefinition, until: f32) -> Approach {
        let hurt_volumes = |within: f32| {
            let root = target.stride.placement_at(self.now_ms, within);
            target.bearing(self.now_ms, within).colliders(monster, Layer::Hurt, root)
        };
        let shift_length = |shift: &HurtShift| {
            let [from, to] = shift.ends(target.state());
            from.distance(to)
        };
        let longest_shift =
            target.bearing(self.now_ms, 0.0).shifts(monster).iter().map(shift_length).fold(0.0, f32::max);
        let shift_speed = longest_shift / target.span().planned_ms as f32;
        let root = target.stride.placement_at(self.now_ms, 0.0).ground();
        let turn = target.stride.radians_per_ms();
        let swing_radius = if turn > 0.0 {
            hurt_volumes(0.0).map(|volume| volume.solid.reach_from(root)).fold(0.0, f32::max) + longest_shift
        } else {
            0.0
        };
        let closing_speed = self.speed() + target.stride.metres_per_ms() + turn * swing_radius + shift_speed;
        let mut within = 0.0;
        let mut tests = 0.0;
        let mut clear_ms = 0.0;
        while within <= until {
            let solid = self.solid(within);
            let gaps = hurt_volumes(within).map(|volume| (volume.solid.gap(&solid), volume));
            let Some((gap, hurt)) = gaps.min_by(|(a, _), (b, _)| a.total_cmp(b)) else {
                return Approach::Misses { clear_ms: f32::INFINITY };
            };
            if gap <= TOUCH {
                let point = hurt.solid.nearest(solid.nearest(hurt.solid.center()));
                return Approach::Touches { within, point, part: breakable_index(monster, hurt.part) };
            }
            clear_ms = within + (gap - GRAZE) / closing_speed;
            tests += 1.0;
            let least_step = if tests < FINE_TESTS { 0.0 } else { 1.0 / FINE_TESTS };
            within += (gap.max(GRAZE) / closing_speed).max(least_step);
        }
        Approach::Misses { clear_ms }
    }

    /// The most metres that any point of the contact moves in a millisecond of this grid step.
    fn speed(&self) -> f32 {
        let legs = self.contact.path.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into()));
        let radii = self.contact.ring_radius(0.0).zip(self.contact.ring_radius(1.0));
        let spread = radii.map_or(0.0, |(first, last)| (last - first).abs());
        let along =
            (legs.clone().fold(0.0, f32::max) * legs.len() as f32 + spread) / self.actor.span().planned_ms as f32;
        let walk = self.actor.stride.metres_per_ms();
        let turn = self.actor.stride.radians_per_ms();
        let swing_radius = if turn > 0.0 { self.solid(0.0).reach_from(self.root(0.0).ground()) } else { 0.0 };
        along + walk + turn * (swing_radius + along * GRID_MS as f32)
    }
}
