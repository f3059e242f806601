//! Places the foes' tags, the timing ring and the needles in each frame.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FighterId, ShownRing};
use menagerie_shell::panel::{Motion, Part};
use menagerie_shell::play::NEEDLE_DEGREES_PER_MS;
use menagerie_stage::Theatre;

/// The room that a foe's tag needs, in CSS pixels.
const TAG_SIZE: Vec2 = Vec2::new(104.0, 76.0);
/// The height of the bar at the top, in CSS pixels.
const TOP_BAR: f32 = 46.0;
/// The ring's middle stays this many CSS pixels from each edge.
const RING_MARGIN: f32 = 96.0;
/// No battle has this many foes standing.
const MOST_TAGS: usize = 16;

/// Writes this frame's places into `motion`. `size` is the picture's, in CSS pixels.
pub fn place_parts(battle: &Battle, theatre: &Theatre, size: Vec2, motion: &mut Motion) {
    let head = |fighter: FighterId| {
        let feet = battle.arena().placement(battle.actor(fighter)).position;
        theatre.project(feet + Vec3::Y * battle.definition(fighter).locomotion.height) * size
    };
    for (foe, at) in battle.standing_foes().zip(place_tags(battle, size, head)) {
        motion.set(Part::foe(foe.0), "--x", at.x.round());
        motion.set(Part::foe(foe.0), "--y", at.y.round());
    }
    if let Some(ShownRing { ring, .. }) = battle.ring() {
        // The ring lies between the target's mark and the foe's, so that a lunge does not carry it off. A chain's blows
        // may be for one hero or for all, and its ring holds still through them.
        let hero = ring.target.filter(|_| ring.chain == 1);
        let target = hero.map_or(battle.formation().middle, |hero| battle.mark(FighterId::Hero(hero)).ground());
        let foe = battle.mark(FighterId::Foe(ring.foe)).position + Vec3::Y;
        let at = theatre.project(Vec3::new(target.x, 1.0, target.y).lerp(foe, 0.4)) * size;
        let at = at.min(size - RING_MARGIN).max(Vec2::splat(RING_MARGIN));
        motion.set(Part::DIAL, "--x", at.x.round());
        motion.set(Part::DIAL, "--y", at.y.round());
    }
    for ShownRing { ring, pressed_ms } in battle.rings() {
        let shown_ms = pressed_ms.unwrap_or(battle.now_ms()) - ring.contact_ms;
        motion.set(Part::needle(ring.place), "--turn", shown_ms as f32 * NEEDLE_DEGREES_PER_MS);
    }
    if let Some(sweep) = battle.sweep() {
        let run_ms = if sweep.awaits_hold() { 0 } else { battle.now_ms() - sweep.start_ms };
        let along = run_ms as f32 / sweep.length_ms() as f32;
        motion.set(Part::NEEDLE, "--along", along.clamp(0.0, 1.0));
    }
}

/// Gives the foot of each foe's tag: over its head, or as near as it can be without covering another tag.
fn place_tags(battle: &Battle, size: Vec2, head: impl Fn(FighterId) -> Vec2) -> [Vec2; MOST_TAGS] {
    let least = Vec2::new(TAG_SIZE.x / 2.0, TOP_BAR + TAG_SIZE.y);
    let mut all = [Vec2::ZERO; MOST_TAGS];
    for (number, foe) in battle.standing_foes().take(MOST_TAGS).enumerate() {
        let places = &all[..number];
        let inside = |at: Vec2| at.min(size - Vec2::X * least.x).max(least);
        let wanted = inside(head(FighterId::Foe(foe)));
        let beside = places.iter().flat_map(|&other| {
            [
                wanted.with_x(other.x + TAG_SIZE.x),
                wanted.with_x(other.x - TAG_SIZE.x),
                wanted.with_y(other.y - TAG_SIZE.y),
                wanted.with_y(other.y + TAG_SIZE.y),
            ]
        });
        let free = std::iter::once(wanted)
            .chain(beside)
            .map(inside)
            .filter(|at| places.iter().all(|other| (*other - *at).abs().cmpge(TAG_SIZE - 1.0).any()));
        // Below is the last resort, since there it covers the foe.
        let cost = |at: &Vec2| at.distance(wanted) * if at.y > wanted.y { 4.0 } else { 1.0 };
        let at = free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);
        all[number] = at;
    }
    all
}
