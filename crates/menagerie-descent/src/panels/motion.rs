//! Places the foes' tags, the timing ring and the needles in each frame.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FighterId, ShownRing};
use menagerie_game::descent::game::Game;
use menagerie_shell::panel::{Motion, Part};
use menagerie_shell::play::NEEDLE_DEGREES_PER_MS;
use menagerie_stage::Theatre;

use crate::draw::fighters;
use crate::framing::is_boss;
use crate::outlook::Outlook;

/// The most room that a foe's tag takes, and that a boss's takes, in CSS pixels.
const TAG_WIDTH: f32 = 112.0;
const BOSS_TAG_WIDTH: f32 = 340.0;
/// A tag stays this many CSS pixels above each head, or to one side of it.
const ABOVE_HEADS: f32 = 10.0;
const BESIDE_HEADS: f32 = 18.0;
/// The ring's middle stays this many CSS pixels from each edge.
const RING_MARGIN: f32 = 96.0;
/// No battle has this many foes standing.
const MOST_TAGS: usize = 16;

/// Writes this frame's places into `motion`. `size` is the picture's, in CSS pixels.
pub fn place_parts(game: &Game, battle: &Battle, outlook: Outlook, theatre: &Theatre, size: Vec2, motion: &mut Motion) {
    place_tags(battle, theatre, size, motion);
    if let Some(ShownRing { ring, .. }) = outlook.ring(game, battle) {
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
    for ShownRing { ring, pressed_ms } in outlook.rings(game, battle) {
        let shown_ms = pressed_ms.unwrap_or(battle.now_ms()) - ring.contact_ms;
        motion.set(Part::needle(ring.place), "--turn", shown_ms as f32 * NEEDLE_DEGREES_PER_MS);
    }
    if let Some(sweep) = outlook.sweep(game, battle) {
        let run_ms = if sweep.awaits_hold() { 0 } else { battle.now_ms() - sweep.start_ms };
        let along = run_ms as f32 / sweep.length_ms() as f32;
        motion.set(Part::NEEDLE, "--along", along.clamp(0.0, 1.0));
    }
}

/// Gives the middle of a fighter's face, when it stands on its mark.
pub fn face_of(battle: &Battle, fighter: FighterId) -> Vec3 {
    battle.mark(fighter).position + Vec3::Y * battle.definition(fighter).locomotion.height * 0.85
}

#[derive(Clone, Copy, Default)]
struct Tag {
    foe: usize,
    /// The top of its foe's head, in CSS pixels.
    head: Vec2,
    left: f32,
    width: f32,
}

/// Lays the foes' tags side by side in their foes' order, each as low as the heads under it allow, with a line to its own.
fn place_tags(battle: &Battle, theatre: &Theatre, size: Vec2, motion: &mut Motion) {
    let head = |fighter: FighterId| {
        theatre.project(battle.mark(fighter).position + Vec3::Y * battle.definition(fighter).locomotion.height) * size
    };
    let [min, max] = [theatre.area().min, theatre.area().max].map(|corner| corner * size);
    let count = battle.standing_foes().count().min(MOST_TAGS);
    let usual_width = ((max.x - min.x) / count as f32).min(TAG_WIDTH);
    let mut spare = max.x - min.x - usual_width * count as f32;
    let mut tags = [Tag::default(); MOST_TAGS];
    let tags = &mut tags[..count];
    for (tag, foe) in tags.iter_mut().zip(battle.standing_foes()) {
        let extra =
            if is_boss(battle.definition(FighterId::Foe(foe))) { spare.min(BOSS_TAG_WIDTH - usual_width) } else { 0.0 };
        spare -= extra;
        *tag = Tag { foe: foe.0, head: head(FighterId::Foe(foe)), left: 0.0, width: usual_width + extra };
    }
    tags.sort_unstable_by(|first, second| first.head.x.total_cmp(&second.head.x));
    pack(tags, min.x, max.x);
    for tag in tags {
        let middle = tag.left + tag.width / 2.0;
        let heads = fighters(battle).filter(|&fighter| battle.is_standing(fighter)).map(head);
        let heads_under = heads.filter(|head| (head.x - middle).abs() < tag.width / 2.0 + BESIDE_HEADS);
        let highest = heads_under.map(|head| head.y).fold(tag.head.y, f32::min);
        let at = Vec2::new(middle, (highest - ABOVE_HEADS).max(min.y));
        let line = tag.head + Vec2::Y * ABOVE_HEADS - at;
        let values = [("--x", at.x), ("--y", at.y), ("--width", tag.width), ("--across", line.x), ("--down", line.y)];
        for (name, value) in values {
            motion.set(Part::foe(tag.foe), name, value.round());
        }
    }
}

/// Puts each tag as nearly over its head as it can be, with none overlapping or passing an edge.
fn pack(tags: &mut [Tag], left_edge: f32, right_edge: f32) {
    let mut free_from = f32::NEG_INFINITY;
    for tag in tags.iter_mut() {
        tag.left = (tag.head.x - tag.width / 2.0).max(free_from);
        free_from = tag.left + tag.width;
    }
    // That pushed tags only to the right, so all go back by their mean error.
    let mean_error = tags.iter().map(|tag| tag.left + tag.width / 2.0 - tag.head.x).sum::<f32>() / tags.len() as f32;
    let mut free_from = left_edge;
    for tag in tags.iter_mut() {
        tag.left = (tag.left - mean_error).max(free_from);
        free_from = tag.left + tag.width;
    }
    let mut free_until = right_edge;
    for tag in tags.iter_mut().rev() {
        tag.left = tag.left.min(free_until - tag.width);
        free_until = tag.left;
    }
}
