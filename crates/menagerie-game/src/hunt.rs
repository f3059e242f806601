//! How each kind of `behavior` hunts, in real time or by turns.

use glam::{IVec2, Vec2};
use monster_definition::{BehaviorKind, MonsterDefinition, Range, Role};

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

pub(crate) enum Step {
    Stand,
    Run(Vec2),
    /// With its face to the hero.
    Edge(Vec2),
    /// It starts the fight from where it is.
    Strike,
}

/// All that one hunter goes by.
pub(crate) struct Hunt<'a> {
    pub monster: &'a MonsterDefinition,
    pub here: Vec2,
    pub home: Vec2,
    /// Where it last knew the hero to be.
    pub quarry: Vec2,
    pub is_in_sight: bool,
    pub hunted_ms: i64,
    /// How long the hero has stood still.
    pub still_ms: i64,
    /// Its place in its pack, from 0.
    pub place: usize,
    /// Where the one that it would guard stands.
    pub ward: Option<Vec2>,
}

pub fn behaviour(monster: &MonsterDefinition) -> BehaviorKind {
    monster.behavior.as_ref().map_or(BehaviorKind::Chase, |it| it.kind)
}

/// Metres within which it notices someone in sight.
pub(crate) fn wakes_within(monster: &MonsterDefinition) -> f32 {
    let ambush = monster.behavior.as_ref().filter(|it| it.kind == BehaviorKind::Ambush);
    ambush.and_then(|it| it.wake_distance).unwrap_or(monster.stats.notices_within())
}

/// Wounded, and of a kind that runs.
pub(crate) fn flees(monster: &MonsterDefinition, health: u32, full: u32) -> bool {
    let below = monster.behavior.as_ref().and_then(|it| it.flee_below_pct).unwrap_or(0);
    u64::from(health) * 100 < u64::from(below) * u64::from(full)
}

/// A caster or a boss.
pub(crate) fn is_ward(monster: &MonsterDefinition) -> bool {
    behaviour(monster) == BehaviorKind::Ranged || monster.role != Role::Regular
}

impl Hunt<'_> {
    pub fn step(&self, grid: &Grid) -> Step {
        let &Self { monster, here, quarry, is_in_sight, hunted_ms, place, .. } = self;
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
        let edging =
            |from: Option<Vec2>, by| from.map_or(Step::Run(quarry), |it| Step::Edge(it.move_towards(quarry, by)));
        let pounces = self.still_ms >= POUNCES_AFTER_MS[0] || hunted_ms >= POUNCES_AFTER_MS[1];
        match behaviour(monster) {
            BehaviorKind::Ambush => Step::Strike,
            BehaviorKind::Ranged if is_in_sight && distance <= keep.max && hunted_ms >= CASTS_AFTER_MS => Step::Strike,
            BehaviorKind::Stalk if pounces => Step::Run(quarry),
            BehaviorKind::Ranged | BehaviorKind::Stalk => at_bay(),
            BehaviorKind::Evade => swinging(if hunted_ms / JINK_MS % 2 == 0 { 1.0 } else { -1.0 }),
            BehaviorKind::Block => edging(post(grid, self.home), LEAN),
            BehaviorKind::Guard => edging(self.ward, SHIELD),
            // The first of a pack runs straight, and the others come round by turns.
            BehaviorKind::Chase if place > 0 => swinging(if place % 2 == 0 { 1.0 } else { -1.0 }),
            BehaviorKind::Chase => Step::Run(quarry),
        }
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
