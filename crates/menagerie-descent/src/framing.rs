//! Descent's camera. It follows the leader from the south, and swings to the encounter camera for a battle.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FighterId, FoeId};
use menagerie_stage::{FreeArea, Orbit, raised};
use monster_definition::{MonsterDefinition, Role};

use crate::draw::fighters;

/// The camera while the party walks.
const FOLLOW: Orbit = Orbit { yaw: 0.0, pitch: 38.0, distance: 13.0, pan: Vec3::ZERO };

/// It draws back by this many metres for each metre between the heroes of one screen.
const WIDEN: f32 = 0.8;

/// The camera looks closely at a boss for this long as its battle begins.
const ENTRANCE_MS: i64 = 1500;
/// After a hit on a foe, the camera makes for a point this share of the way toward it.
const PUSH_IN: f32 = 0.16;

/// Gives where the camera should be, to follow heroes who are about `here`, and `spread` metres apart across and down.
pub fn following(here: Vec2, spread: Vec2, aspect: f32) -> Orbit {
    let distance = FOLLOW.distance + (spread.x / aspect).max(spread.y) * WIDEN;
    Orbit { pan: raised(here - Vec2::Y * 0.6, 0.8), distance, ..FOLLOW }
}

/// Moves a battle's camera in on a boss as it enters, or on a foe that has just been hit.
pub fn dramatised(goal: Orbit, battle: &Battle, just_hit: Option<FighterId>) -> Orbit {
    let chest = |fighter| battle.mark(fighter).position + Vec3::Y * battle.definition(fighter).locomotion.height * 0.55;
    let boss = battle.standing_foes().map(FighterId::Foe).find(|&foe| is_boss(battle.definition(foe)));
    match (boss, just_hit) {
        (Some(boss), _) if battle.now_ms() < ENTRANCE_MS => {
            let distance = (battle.definition(boss).locomotion.height * 3.0).min(goal.distance * 0.7);
            Orbit { pan: chest(boss), pitch: goal.pitch * 0.6, distance, ..goal }
        }
        (_, Some(foe @ FighterId::Foe(_))) => {
            Orbit { pan: goal.pan.lerp(chest(foe), PUSH_IN), distance: goal.distance * (1.0 - PUSH_IN), ..goal }
        }
        _ => goal,
    }
}

/// An elite is shown as a boss is, since it keeps a room or a zone.
pub fn is_boss(monster: &MonsterDefinition) -> bool {
    matches!(monster.role, Role::Elite | Role::Boss | Role::PartyBoss)
}

/// Looks from behind the heroes and to one side, whichever is nearer the south. It fits the fighters' marks, which are
/// where they stand between blows, so the camera holds still while a blow is timed.
pub fn battle_orbit(battle: &Battle, area: FreeArea, aspect: f32) -> Orbit {
    let behind = -battle.formation().toward_foes;
    let room = area.max - area.min;
    let is_tall = aspect * room.x / room.y < 1.1;
    // Lines that are seen end on hide one another, so a crowd is seen more from behind, and from higher.
    let is_crowded = battle.heroes().len() > 1 || battle.foes().len() > 2;
    let (aside_degrees, above_degrees) = match (is_tall, is_crowded) {
        (false, false) => (60.0, 0.0),
        (true, false) => (45.0, 7.0),
        (false, true) => (30.0, 12.0),
        (true, true) => (18.0, 18.0),
    };
    let straight = behind.x.atan2(behind.y).to_degrees();
    let yaw = if straight < -1.0 { straight + aside_degrees } else { straight - aside_degrees };
    let orbit = Orbit { yaw, pitch: Orbit::ENCOUNTER.pitch + above_degrees, ..Orbit::ENCOUNTER };
    let heroes = fighters(battle).filter(|fighter| matches!(fighter, FighterId::Hero(_)));
    // Once every foe has fallen, the last one stays in the picture.
    let last = battle.foes().len().checked_sub(1).filter(|_| battle.standing_foes().next().is_none());
    let foes = battle.standing_foes().chain(last.map(FoeId)).map(FighterId::Foe);
    let points = heroes.chain(foes).flat_map(|fighter| {
        let at = battle.mark(fighter).position;
        let body = &battle.definition(fighter).locomotion;
        let side = orbit.rotation() * Vec3::X * (body.radius + 0.35);
        let before_feet = (orbit.rotation() * Vec3::Z).with_y(0.0) * 0.7;
        [at + side, at - side, at + before_feet, at + Vec3::Y * (body.height + 0.1)]
    });
    let seen = points.clone().map(|point| orbit.rotation().inverse() * point);
    let (min, max) = seen.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
    let pan = orbit.rotation() * min.midpoint(max);
    Orbit { pan, distance: area.fit(orbit, points.map(|point| point - pan), aspect).max(orbit.distance), ..orbit }
}
