//! The game's camera. It follows the leader from the south, and swings to the encounter camera for a battle.

use glam::{Mat4, Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FoeId, HeroId, Seat};
use menagerie_game::descent::game::Game;
use monster_render::Camera;

use crate::Orbit;
use crate::camera::half_view;

const FOLLOW: Orbit = Orbit { yaw: 0.0, pitch: 44.0, distance: 13.5, pan: Vec3::ZERO };
/// It closes about two thirds of the gap in this long.
const EASE_MS: f32 = 260.0;

/// The part of the view that no panel covers, from 0 to 1 across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub min: Vec2,
    pub max: Vec2,
}

impl Window {
    pub const WHOLE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The distance from which these points, measured from the one looked at, fill it.
    pub(super) fn fit(self, orbit: Orbit, points: impl Iterator<Item = Vec3>, aspect: f32) -> f32 {
        let half = Vec2::new(aspect.max(1.0), 1.0 / aspect.min(1.0)) * half_view() * (self.max - self.min);
        points
            .map(|it| orbit.rotation().inverse() * it)
            .map(|it| it.z + (it.truncate().abs() / half).max_element())
            .fold(0.0, f32::max)
    }

    /// The point looked at goes in its middle.
    pub(super) fn camera(self, orbit: Orbit, aspect: f32) -> Camera {
        let (camera, shift) =
            (orbit.looking_at(Vec3::ZERO, orbit.distance * 2.0 + 60.0, aspect), self.min + self.max - 1.0);
        Camera { projection: Mat4::from_translation(Vec3::new(shift.x, -shift.y, 0.0)) * camera.projection, ..camera }
    }
}

#[derive(Default)]
pub(super) struct Lens(Option<(Orbit, Window)>);

pub(super) fn raised(ground: Vec2, y: f32) -> Vec3 {
    Vec3::new(ground.x, y, ground.y)
}

impl Lens {
    /// `window` is for a battle. With an endless `elapsed_ms` it cuts.
    pub fn follow(&mut self, game: &Game, window: Window, aspect: f32, elapsed_ms: f32) -> (Orbit, Window) {
        let following = (Orbit { pan: raised(game.world().here() - Vec2::Y * 0.6, 0.8), ..FOLLOW }, Window::WHOLE);
        let wanted = game.battle().map_or(following, |it| (framing(it, window, aspect), window));
        let (was, share) = (
            self.0.filter(|it| it.0.pan.distance(wanted.0.pan) < 12.0).unwrap_or(wanted),
            1.0 - (-elapsed_ms / EASE_MS).exp(),
        );
        let ease = |from: f32, to: f32| from + (to - from) * share;
        let orbit = Orbit {
            yaw: ease(was.0.yaw, wanted.0.yaw),
            pitch: ease(was.0.pitch, wanted.0.pitch),
            distance: ease(was.0.distance, wanted.0.distance),
            pan: was.0.pan.lerp(wanted.0.pan, share),
        };
        *self.0.insert((
            orbit,
            Window { min: was.1.min.lerp(wanted.1.min, share), max: was.1.max.lerp(wanted.1.max, share) },
        ))
    }
}

/// From behind the heroes and to one side, whichever is nearer the south. It fits marks, not bodies, and so holds
/// still while a blow is timed.
fn framing(battle: &Battle, window: Window, aspect: f32) -> Orbit {
    let (behind, is_tall) = (-battle.formation().toward_foes, aspect < 0.9);
    // Lines that are seen end on hide one another, so a crowd is seen more from behind, and from higher.
    let is_crowded = battle.heroes().len() > 1 || battle.foes().len() > 2;
    let (aside, above) = match (is_tall, is_crowded) {
        (false, false) => (60.0, 0.0),
        (true, false) => (45.0, 7.0),
        (false, true) => (44.0, 12.0),
        (true, true) => (26.0, 18.0),
    };
    let straight = behind.x.atan2(behind.y).to_degrees();
    let yaw = if straight < -1.0 { straight + aside } else { straight - aside };
    let orbit = Orbit { yaw, pitch: Orbit::ENCOUNTER.pitch + above, ..Orbit::ENCOUNTER };
    let heroes = (0..battle.heroes().len()).map(|it| Seat::Hero(HeroId(it)));
    let last = battle.foes().len().checked_sub(1).filter(|_| battle.standing_foes().next().is_none());
    let foes = battle.standing_foes().chain(last.map(FoeId)).map(Seat::Foe);
    let points = heroes.chain(foes).flat_map(|seat| {
        let (at, body) = (battle.mark(seat).position, &battle.definition(seat).locomotion);
        let side = orbit.rotation() * Vec3::X * (body.radius + 0.45);
        [at + side, at - side, at + Vec3::Y * (body.height + 0.25)]
    });
    let seen = points.clone().map(|it| orbit.rotation().inverse() * it);
    let (min, max) = seen.fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
    let pan = orbit.rotation() * min.midpoint(max);
    Orbit { pan, distance: window.fit(orbit, points.map(|it| it - pan), aspect).max(orbit.distance), ..orbit }
}
