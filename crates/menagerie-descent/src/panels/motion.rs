//! Places the foes' tags, the timing ring and the needles in each frame.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::ShownRing;
use menagerie_game::descent::battle::{Battle, FighterId};
use menagerie_game::timing::SWEEP_MS;
use menagerie_shell::panel::{Motion, Part};
use menagerie_shell::play::NEEDLE_DEGREES_A_MS;
use menagerie_stage::Theatre;

/// CSS pixels: the room that a tag needs, and that the top bar and the ring do.
const TAG: Vec2 = Vec2::new(104.0, 64.0);
const TOP: f32 = 46.0;
const RING: f32 = 96.0;
/// More foes than stand in any battle.
const MOST_TAGS: usize = 16;

/// `size` is the picture's, in CSS pixels.
pub fn place_parts(battle: &Battle, theatre: &Theatre, size: Vec2, motion: &mut Motion) {
    let place = |seat: FighterId, share: f32| {
        let (at, height) =
            (battle.arena().placement(battle.actor(seat)).position, battle.definition(seat).locomotion.height);
        theatre.project(at + Vec3::Y * height * share) * size
    };
    for (foe, at) in battle.standing_foes().zip(spread(battle, size, |it| place(it, 1.0))) {
        motion.set(Part::foe(foe.0), "--x", at.x.round());
        motion.set(Part::foe(foe.0), "--y", at.y.round());
    }
    if let Some(ShownRing { ring, pressed_ms }) = battle.ring() {
        // Between the two, on the spot where the foe wound up, so that a lunge does not carry it off.
        let target = ring.target.map_or(battle.formation().middle, |it| battle.mark(FighterId::Hero(it)).ground());
        let at = theatre.project(
            Vec3::new(target.x, 1.0, target.y).lerp(battle.mark(FighterId::Foe(ring.foe)).position + Vec3::Y, 0.4),
        ) * size;
        let at = at.min(size - RING).max(Vec2::splat(RING));
        let shown_ms = pressed_ms.unwrap_or(battle.now_ms()) - ring.contact_ms;
        motion.set(Part::DIAL, "--x", at.x.round());
        motion.set(Part::DIAL, "--y", at.y.round());
        motion.set(Part::NEEDLE, "--turn", shown_ms as f32 * NEEDLE_DEGREES_A_MS);
    }
    if let Some(sweep) = battle.sweep() {
        motion.set(
            Part::NEEDLE,
            "--along",
            ((battle.now_ms() - sweep.start_ms) as f32 / SWEEP_MS as f32).clamp(0.0, 1.0),
        );
    }
}

/// The foot of each foe's tag: over its head, or as near as it can be without covering another.
fn spread(battle: &Battle, size: Vec2, head: impl Fn(FighterId) -> Vec2) -> [Vec2; MOST_TAGS] {
    let (least, mut all) = (Vec2::new(TAG.x / 2.0, TOP + TAG.y), [Vec2::ZERO; MOST_TAGS]);
    for (number, foe) in battle.standing_foes().take(MOST_TAGS).enumerate() {
        let places = &all[..number];
        let inside = |at: Vec2| at.min(size - Vec2::X * least.x).max(least);
        let wanted = inside(head(FighterId::Foe(foe)));
        let beside = places.iter().flat_map(|&it| {
            [
                wanted.with_x(it.x + TAG.x),
                wanted.with_x(it.x - TAG.x),
                wanted.with_y(it.y - TAG.y),
                wanted.with_y(it.y + TAG.y),
            ]
        });
        let free = std::iter::once(wanted)
            .chain(beside)
            .map(inside)
            .filter(|at| places.iter().all(|it| (*it - *at).abs().cmpge(TAG - 1.0).any()));
        // Below is the last resort, since there it covers the foe.
        let cost = |at: &Vec2| at.distance(wanted) * if at.y > wanted.y { 4.0 } else { 1.0 };
        let at = free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);
        all[number] = at;
    }
    all
}
