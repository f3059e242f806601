//! A zone or a floor on screen, built from the very tiles that block feet and sight.

use std::sync::Arc;

use glam::{IVec2, Vec3};
use menagerie_game::{Layout, Look, Tile};
use monster_render::{DrawList, Fog, Glow, Lighting, Mesh, Owner, PointLight};

use super::palette::{HOLY, chance, ground, linear};
use super::walls::{Walls, placed};
use super::{fittings, furniture};

/// Tiles across one mesh of floor.
const CHUNK: i32 = 20;
/// Metres from the middle of the picture at which all is dark.
const SIGHT: f32 = 14.5;
/// The rest of the renderer's lights are for the party and the monsters.
const LAMPS: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Lamp {
    at: Vec3,
    color: Vec3,
}

#[derive(Debug)]
pub struct Dungeon {
    look: Look,
    /// It is played on by tiles, from above. So each tile is one flagstone, and only a wall at the back stands tall.
    is_board: bool,
    /// Each with its middle, and the number of its tiles.
    chunks: Vec<(Vec3, usize, Arc<Mesh>)>,
    walls: Walls,
    /// Those that do not hang on a wall.
    lamps: Vec<Lamp>,
    /// A course of wall, a pillar, a torch and an open chest.
    meshes: [Arc<Mesh>; 4],
    /// Kept for its memory.
    lit: Vec<Lamp>,
}

impl Dungeon {
    pub fn new(layout: &Layout, look: &Look) -> Self {
        let mut dungeon = Self { is_board: false, ..Self::board(look) };
        dungeon.show(layout, &|_| true);
        dungeon
    }

    /// With no tile shown yet.
    pub fn board(look: &Look) -> Self {
        let meshes = [fittings::course(look), fittings::pillar(look), fittings::torch(look), fittings::open_chest()];
        let (chunks, walls, lamps, lit) = Default::default();
        Self { look: look.clone(), is_board: true, chunks, walls, lamps, meshes: meshes.map(Arc::new), lit }
    }

    /// Shows these tiles, which include all that were shown before. Only floor that has gained some is built again.
    pub fn show(&mut self, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) {
        let look = &self.look;
        let is_floor = |it: IVec2| !layout.tile(it).is_wall() && is_shown(it);
        let corners = layout.grid.tiles().filter(|&it| (it - layout.first) % CHUNK == IVec2::ZERO);
        let chunks = corners.filter_map(|corner| {
            let tiles =
                (0..CHUNK * CHUNK).map(|it| corner + IVec2::new(it % CHUNK, it / CHUNK)).filter(|&it| is_floor(it));
            let (middle, count) = (ground(corner + CHUNK / 2), tiles.clone().count());
            let kept = self.chunks.iter().find(|it| (it.0, it.1) == (middle, count)).cloned();
            kept.or_else(|| {
                (count > 0).then(|| (middle, count, Arc::new(furniture::floor(layout, look, self.is_board, tiles))))
            })
        });
        let lamps = layout.grid.tiles().filter(|&it| is_shown(it)).filter_map(|tile| {
            let (above, color) = match layout.tile(tile) {
                Tile::Brazier => (furniture::BRAZIER_FLAME, linear(look.fire)),
                Tile::Shrine => (furniture::CRYSTAL, HOLY * 0.55),
                Tile::Growth if chance(tile, 50) < 0.4 => (Vec3::Y * 0.8, linear(look.growth) * 0.35),
                _ => return None,
            };
            Some(Lamp { at: ground(tile) + above, color })
        });
        self.walls = Walls::new(layout, is_shown, self.is_board, look.dark);
        (self.chunks, self.lamps) = (chunks.collect(), lamps.collect());
    }

    pub fn is_in_view(at: Vec3, middle: Vec3) -> bool {
        at.distance(middle) < SIGHT
    }

    pub fn lighting(&self, middle: Vec3) -> Lighting {
        let sky = linear(self.look.sky);
        Lighting {
            key_color: Vec3::new(1.15, 1.0, 0.82),
            rim_color: sky * 2.6,
            sky_color: sky * 1.05,
            fog: Fog { center: middle, start: 5.0, end: SIGHT },
            background: self.look.dark.0,
            ..super::lighting(1.0)
        }
    }

    pub fn draw_open_chests(&self, places: impl Iterator<Item = Vec3> + Clone, list: &mut DrawList) {
        if places.clone().next().is_some() {
            list.add(&self.meshes[3], Owner::default(), places.map(|it| placed(it, 0.0, 1.0)));
        }
    }

    /// The camera and the [`lighting`](Self::lighting) must be set already. No wall hides any of `subjects`. Flames
    /// flicker by `flicker_ms`.
    pub fn draw(&mut self, subjects: &[Vec3], flicker_ms: i64, list: &mut DrawList) {
        let middle = list.lighting.fog.center;
        let (standing, fire) = (self.walls.standing(list.camera.eye, middle, subjects), linear(self.look.fire));
        list.add(&self.meshes[0], Owner::default(), standing.courses.iter().copied());
        if !standing.torches.is_empty() {
            list.add(&self.meshes[2], Owner::default(), standing.torches.iter().copied());
        }
        if !standing.pillars.is_empty() {
            list.add(&self.meshes[1], Owner::default(), standing.pillars.iter().copied()).casts_shadow = true;
        }
        self.lit.clear();
        self.lit.extend(self.lamps.iter().filter(|it| Self::is_in_view(it.at, middle)));
        self.lit.extend(standing.flames.iter().map(|&at| Lamp { at, color: fire }));
        self.light(middle, flicker_ms, list);
        // The floor comes last, so that the depth test spares its hidden pixels.
        let is_near = |at: Vec3| ((at - middle).abs() - CHUNK as f32 / 2.0).max(Vec3::ZERO).length() < SIGHT - 1.0;
        for (_, _, mesh) in self.chunks.iter().filter(|it| is_near(it.0)) {
            list.add(mesh, Owner::default(), [placed(Vec3::ZERO, 0.0, 1.0)]);
        }
    }

    /// Every lamp glows, and the nearest give light. One that is about to lose its place fades first.
    fn light(&mut self, middle: Vec3, flicker_ms: i64, list: &mut DrawList) {
        self.lit.sort_unstable_by(|a, b| a.at.distance_squared(middle).total_cmp(&b.at.distance_squared(middle)));
        let furthest = self.lit.get(LAMPS).map_or(SIGHT, |it| it.at.distance(middle));
        for (rank, &Lamp { at, color }) in self.lit.iter().enumerate() {
            let wave = (flicker_ms % 600_000) as f32 * 0.009 + at.x * 2.1 + at.z;
            let (color, distance) =
                (color * (1.0 + 0.07 * wave.sin() + 0.04 * (wave * 2.3).sin()), at.distance(middle));
            let seen = ((SIGHT - distance) / 4.0).min(1.0);
            list.glows.extend([(1.0, 0.1), (0.32, 0.5)].map(|(radius, glow)| Glow {
                center: at,
                radius,
                color: color * glow * seen,
            }));
            if rank < LAMPS {
                list.lighting.add(PointLight {
                    position: at,
                    color: color * 6.0 * ((furthest - distance) / 2.0).min(1.0),
                    range: 5.5,
                });
            }
        }
    }
}
