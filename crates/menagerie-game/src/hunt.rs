//! Decides where a monster that is hunting a hero goes next, by the `kind` of its `behavior`. It serves both games in
//! real time and games by turns.

use glam::{IVec2, Vec2};
use monster_definition::{BehaviorKind, MonsterDefinition, Range, Role};

use crate::Grid;

/// The distance in metres that a monster holds if its behaviour states no `keep`.
const DEFAULT_KEEP: Range = Range { min: 2.5, max: 4.5 };
/// A caster opens the fight from where it stands once it has hunted for this long.
const CASTS_AFTER_MS: i64 = 3000;
/// A stalker closes in on a hero who has stood still for this long.
const POUNCES_ON_STILLNESS_MS: i64 = 2000;
/// A stalker closes in anyway once it has hunted for this long.
const POUNCES_AFTER_MS: i64 = 12_000;
/// An evader changes sides this often.
const JINK_MS: i64 = 650;
/// A flanker heads for a point this many metres to one side of the hero.
const SWING: f32 = 2.2;
/// A guard stands this many metres in front of the one that it protects.
const SHIELD: f32 = 1.7;
/// A corridor is at most this many tiles wide.
const CORRIDOR: i32 = 3;
/// A blocker looks for a corridor within this many tiles of its home.
const POST_WITHIN: i32 = 4;
/// A blocker moves at most this many metres from its post toward the hero.
const LEAN: f32 = 1.1;

/// What a hunter does next.
pub(crate) enum HuntStep {
    Stand,
    /// It runs to this point.
    Run(Vec2),
    /// It moves to this point with its face to the hero.
    Edge(Vec2),
    /// It starts the fight from where it is.
    Strike,
}

/// All that one hunter knows.
pub(crate) struct Hunt<'a> {
    pub monster: &'a MonsterDefinition,
    /// Where the hunter stands.
    pub here: Vec2,
    /// Where it stood before the hunt.
    pub home: Vec2,
    /// Where it last knew the hero to be.
    pub quarry: Vec2,
    /// True if it can see the hero now.
    pub is_in_sight: bool,
    /// How long it has been hunting.
    pub hunted_ms: i64,
    /// How long the hero has stood still.
    pub still_ms: i64,
    /// Its place in its pack, counted from 0.
    pub place: usize,
    /// Where its ward stands, if it has one. A ward is the caster or boss that a guard protects.
    pub ward: Option<Vec2>,
}

/// Returns the kind of a monster's behaviour. A monster that states none chases.
pub fn behaviour(monster: &MonsterDefinition) -> BehaviorKind {
    monster.behavior.as_ref().map_or(BehaviorKind::Chase, |behavior| behavior.kind)
}

/// Returns the distance in metres within which a resting monster notices a hero in sight.
pub(crate) fn wakes_within(monster: &MonsterDefinition) -> f32 {
    let ambush = monster.behavior.as_ref().filter(|behavior| behavior.kind == BehaviorKind::Ambush);
    ambush.and_then(|behavior| behavior.wake_distance).unwrap_or(monster.stats.notices_within())
}

/// Says whether a monster's health is under its `flee_below_pct`.
pub(crate) fn flees(monster: &MonsterDefinition, health: u32, max_health: u32) -> bool {
    let below_percent = monster.behavior.as_ref().and_then(|behavior| behavior.flee_below_pct).unwrap_or(0);
    u64::from(health) * 100 < u64::from(below_percent) * u64::from(max_health)
}

/// Says whether guards protect this monster, as they do a caster or a boss.
pub(crate) fn is_ward(monster: &MonsterDefinition) -> bool {
    behaviour(monster) == BehaviorKind::Ranged || monster.role != Role::Regular
}

impl Hunt<'_> {
    pub fn step(&self, grid: &Grid) -> HuntStep {
        let can_cast = self.is_in_sight && self.distance() <= self.keep().max && self.hunted_ms >= CASTS_AFTER_MS;
        let pounces = self.still_ms >= POUNCES_ON_STILLNESS_MS || self.hunted_ms >= POUNCES_AFTER_MS;
        match behaviour(self.monster) {
            BehaviorKind::Ambush => HuntStep::Strike,
            BehaviorKind::Ranged if can_cast => HuntStep::Strike,
            BehaviorKind::Stalk if pounces => HuntStep::Run(self.quarry),
            BehaviorKind::Ranged | BehaviorKind::Stalk => self.keep_distance(grid),
            BehaviorKind::Evade => self.flank(if self.hunted_ms / JINK_MS % 2 == 0 { 1.0 } else { -1.0 }, grid),
            BehaviorKind::Block => self.stand_before(nearest_corridor(grid, self.home), LEAN),
            BehaviorKind::Guard => self.stand_before(self.ward, SHIELD),
            // The first of a pack runs straight, and the others come round alternate sides.
            BehaviorKind::Chase if self.place == 0 => HuntStep::Run(self.quarry),
            BehaviorKind::Chase => self.flank(if self.place.is_multiple_of(2) { 1.0 } else { -1.0 }, grid),
        }
    }

    fn distance(&self) -> f32 {
        self.here.distance(self.quarry)
    }

    fn toward_quarry(&self) -> Vec2 {
        (self.quarry - self.here).normalize_or(Vec2::Y)
    }

    fn keep(&self) -> Range {
        self.monster.behavior.as_ref().and_then(|behavior| behavior.keep).unwrap_or(DEFAULT_KEEP)
    }

    /// Closes in or backs off, so as to stay within the `keep` range and in sight.
    fn keep_distance(&self, grid: &Grid) -> HuntStep {
        let toward = self.toward_quarry();
        if !self.is_in_sight || self.distance() > self.keep().max {
            HuntStep::Run(self.quarry)
        } else if self.distance() < self.keep().min && grid.can_see(self.here, self.here - toward * 1.2) {
            HuntStep::Edge(self.here - toward * 0.8)
        } else {
            HuntStep::Stand
        }
    }

    /// Runs at a point beside the hero, and straight at the hero once it is close. `side` is 1 or -1.
    fn flank(&self, side: f32, grid: &Grid) -> HuntStep {
        let beside = self.quarry + self.toward_quarry().perp() * side * SWING;
        let has_room = self.distance() > SWING + 0.6 && grid.can_see(self.quarry, beside);
        HuntStep::Run(if has_room { beside } else { self.quarry })
    }

    /// Stands `metres` from `post` toward the hero. With no post, it chases.
    fn stand_before(&self, post: Option<Vec2>, metres: f32) -> HuntStep {
        match post {
            Some(post) => HuntStep::Edge(post.move_towards(self.quarry, metres)),
            None => HuntStep::Run(self.quarry),
        }
    }
}

/// Returns the middle of the nearest corridor that can be seen from `home`.
fn nearest_corridor(grid: &Grid, home: Vec2) -> Option<Vec2> {
    let floor_from =
        |tile: IVec2, way: IVec2| (1..=CORRIDOR).take_while(|&steps| !grid.is_wall(tile + way * steps)).count() as i32;
    let middle_if_narrow = |tile: IVec2, axis: IVec2| {
        let ahead = floor_from(tile, axis);
        let behind = floor_from(tile, -axis);
        (ahead + behind < CORRIDOR).then(|| tile.as_vec2() + axis.as_vec2() * (ahead - behind) as f32 / 2.0)
    };
    Grid::around(Grid::tile_at(home), POST_WITHIN)
        .filter(|tile| grid.can_see(home, tile.as_vec2()))
        // A place that is narrow both ways is a nook, and no corridor.
        .filter_map(|tile| middle_if_narrow(tile, IVec2::X).xor(middle_if_narrow(tile, IVec2::Y)))
        .min_by(|a, b| a.distance_squared(home).total_cmp(&b.distance_squared(home)))
}
