//! How each kind of `behavior` hunts.

use glam::{IVec2, Vec2};
use monster_definition::{BehaviorKind, Range, Role};
use monster_runtime::Command;

use super::{Mood, Part, Roamer, World, behaviour};
use crate::Grid;

/// For one that states no `keep`.
const DEFAULT_KEEP: Range = Range { min: 2.5, max: 4.5 };
/// A caster opens the fight from where it stands after this long.
const CASTS_AFTER_MS: i64 = 3000;
/// A stalker closes on one who stands still for the first, or whom it has followed for the second.
const POUNCES_AFTER_MS: [i64; 2] = [2000, 12_000];
const JINK_MS: i64 = 650;
/// Metres: how wide a flanker swings, and the distance within which it runs straight.
const SWING: f32 = 2.2;
/// A guard stands this far in front of its ward.
const SHIELD: f32 = 1.7;
/// A corridor is at most this many tiles wide, and a blocker looks for one this far from home.
const CORRIDOR: i32 = 3;
const POST_WITHIN: i32 = 4;
/// A blocker leans this far from its post.
const LEAN: f32 = 1.1;

enum Step {
    Stand,
    Run(Vec2),
    /// With its face to the hero.
    Edge(Vec2),
    /// It starts the fight from where it is.
    Strike,
}

impl World {
    /// Says whether it starts a fight without waiting for a touch.
    pub(super) fn hunt(&mut self, number: usize, grid: &Grid, battle: Option<Vec2>) -> bool {
        let it = &self.roamers[number];
        let Mood::Hunting { since_ms, seen, seen_ms } = it.mood else { return false };
        let (actor, here) = (it.actor, self.place_of(it.actor));
        let step = match battle {
            _ if self.is_fleeing(it) => Step::Run(refuge(grid, here, seen)),
            Some(middle) => Step::Run(middle),
            None => self.step(it, grid, seen, seen_ms == self.now_ms(), self.now_ms() - since_ms),
        };
        self.tell(actor, Command::Target(Some(self.heroes()[0])));
        match step {
            Step::Run(to) => self.walk(actor, to, grid),
            Step::Edge(to) if to.distance(here) > 0.15 => self.tell(actor, Command::BackTo(to)),
            _ => self.tell(actor, Command::Steer(Vec2::ZERO)),
        }
        matches!(step, Step::Strike)
    }

    /// Wounded, and of a kind that runs.
    pub fn is_fleeing(&self, it: &Roamer) -> bool {
        let (actor, monster) = (self.arena.actor(it.actor), self.arena.definition(it.actor));
        let below = monster.behavior.as_ref().and_then(|it| it.flee_below_pct).unwrap_or(0);
        u64::from(actor.health()) * 100 < u64::from(below) * u64::from(actor.max_health())
    }

    fn step(&self, it: &Roamer, grid: &Grid, quarry: Vec2, is_in_sight: bool, hunted_ms: i64) -> Step {
        let (monster, here) = (self.arena.definition(it.actor), self.place_of(it.actor));
        let (distance, toward) = (here.distance(quarry), (quarry - here).normalize_or(Vec2::Y));
        let keep = monster.behavior.as_ref().and_then(|it| it.keep).unwrap_or(DEFAULT_KEEP);
        let at_bay = || match distance {
            _ if !is_in_sight || distance > keep.max => Step::Run(quarry),
            _ if distance < keep.min && grid.can_see(here, here - toward * 1.2) => Step::Edge(here - toward * 0.8),
            _ => Step::Stand,
        };
        let swinging = |side: f32| {
            let wide = quarry + toward.perp() * side * SWING;
            Step::Run(if distance > SWING + 0.6 && grid.can_see(quarry, wide) { wide } else { quarry })
        };
        let is_still = self.now_ms() - self.party.moved_ms >= POUNCES_AFTER_MS[0];
        match behaviour(monster) {
            BehaviorKind::Ambush => Step::Strike,
            BehaviorKind::Ranged if is_in_sight && distance <= keep.max && hunted_ms >= CASTS_AFTER_MS => Step::Strike,
            BehaviorKind::Ranged => at_bay(),
            BehaviorKind::Stalk if is_still || hunted_ms >= POUNCES_AFTER_MS[1] => Step::Run(quarry),
            BehaviorKind::Stalk => at_bay(),
            BehaviorKind::Evade => swinging(if hunted_ms / JINK_MS % 2 == 0 { 1.0 } else { -1.0 }),
            BehaviorKind::Block => {
                post(grid, it.home).map_or(Step::Run(quarry), |post| Step::Edge(post.move_towards(quarry, LEAN)))
            }
            BehaviorKind::Guard => {
                self.ward_of(it).map_or(Step::Run(quarry), |ward| Step::Edge(ward.move_towards(quarry, SHIELD)))
            }
            // The first of a pack runs straight, and the others come round by turns.
            BehaviorKind::Chase => match it.part {
                Part::Pack(place) if place > 0 => swinging(if place % 2 == 0 { 1.0 } else { -1.0 }),
                _ => Step::Run(quarry),
            },
        }
    }

    /// Where the caster or the boss of its pack stands.
    fn ward_of(&self, guard: &Roamer) -> Option<Vec2> {
        let is_ward = |it: &&Roamer| {
            let monster = self.arena.definition(it.actor);
            it.is_abroad() && (behaviour(monster) == BehaviorKind::Ranged || monster.role != Role::Regular)
        };
        self.pack_of(guard).find(is_ward).map(|it| self.place_of(it.actor))
    }
}

/// The middle of the nearest corridor.
fn post(grid: &Grid, home: Vec2) -> Option<Vec2> {
    let across = |tile: IVec2, axis: IVec2| {
        let [ahead, behind] =
            [axis, -axis].map(|way| (1..=CORRIDOR).take_while(|&it| !grid.is_wall(tile + way * it)).count() as i32);
        (ahead + behind < CORRIDOR).then(|| tile.as_vec2() + axis.as_vec2() * (ahead - behind) as f32 / 2.0)
    };
    let floor = Grid::around(Grid::tile_at(home), POST_WITHIN).filter(|it| grid.can_see(home, it.as_vec2()));
    // One that is narrow both ways is a nook.
    let posts = floor.filter_map(|it| across(it, IVec2::X).xor(across(it, IVec2::Y)));
    posts.min_by(|a, b| a.distance_squared(home).total_cmp(&b.distance_squared(home)))
}

/// Of the places in sight a few metres off, the furthest from the danger.
fn refuge(grid: &Grid, here: Vec2, danger: Vec2) -> Vec2 {
    let places = Grid::around(IVec2::ZERO, 1).map(|it| here + it.as_vec2().normalize_or_zero() * 2.5);
    let open = places.filter(|&it| grid.can_see(here, it));
    open.max_by(|a, b| a.distance_squared(danger).total_cmp(&b.distance_squared(danger))).unwrap_or(here)
}
