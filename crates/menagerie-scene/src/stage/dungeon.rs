//! A zone or a floor on screen, built from the very tiles that block feet and sight. Walls that would hide anyone sink.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Layout, Look, Tile};
use monster_render::{DrawList, Fog, Glow, Instance, Lighting, Mesh, Owner, PointLight, RowIndex};

use super::fittings::{self, COURSE};
use super::palette::{HOLY, chance, ground, linear};
use super::{furniture, in_the_way};

/// Tiles across one mesh of floor.
const CHUNK: i32 = 20;
/// Metres from the middle of the picture at which all is dark.
const SIGHT: f32 = 14.5;
/// Of a wall that nothing sinks: in a zone, and on a board.
const COURSES: [f32; 2] = [5.0, 3.0];
/// The rest of the renderer's lights are for the party and the monsters.
const LAMPS: usize = 6;

#[derive(Debug)]
struct Wall {
    tile: IVec2,
    /// The ways in which floor lies beside it.
    faces: Vec<Vec3>,
    has_torch: bool,
}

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
    walls: Vec<Wall>,
    pillars: Vec<Vec3>,
    /// Those that do not hang on a wall.
    lamps: Vec<Lamp>,
    /// A course of wall, a pillar, a torch and an open chest.
    meshes: [Arc<Mesh>; 4],
    /// Kept for their memory.
    lit: Vec<Lamp>,
    torches: Vec<Instance>,
}

fn placed(at: Vec3, yaw: f32, tall: f32) -> Instance {
    Instance::new(
        Affine3A::from_scale_rotation_translation(Vec3::ONE.with_y(tall), Quat::from_rotation_y(yaw), at),
        RowIndex::NONE,
    )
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
        let (chunks, walls, pillars, lamps, lit, torches) = Default::default();
        Self {
            look: look.clone(),
            is_board: true,
            chunks,
            walls,
            pillars,
            lamps,
            meshes: meshes.map(Arc::new),
            lit,
            torches,
        }
    }

    /// Shows these tiles, which include all that were shown before. Only floor that has gained some is built again.
    pub fn show(&mut self, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) {
        let (look, all) = (&self.look, || layout.grid.tiles().filter(|&it| is_shown(it)));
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
        let edge = (layout.first.y - 1..=layout.first.y + layout.size.y)
            .flat_map(|y| (layout.first.x - 1..=layout.first.x + layout.size.x).map(move |x| IVec2::new(x, y)));
        let walls = edge.filter(|&it| layout.tile(it).is_wall() && is_shown(it)).filter_map(|tile| {
            let mut faces: Vec<Vec3> =
                Grid::around(tile, 1).filter(|&it| is_floor(it)).map(|it| ground(it - tile)).collect();
            // Floor that is only at its corners counts if there is no other.
            if faces.iter().any(|it| it.length_squared() == 1.0) {
                faces.retain(|it| it.length_squared() == 1.0);
            }
            (!faces.is_empty()).then(|| Wall { tile, faces, has_torch: layout.tile(tile) == Tile::Torch })
        });
        let lamps = all().filter_map(|tile| {
            let (above, color) = match layout.tile(tile) {
                Tile::Brazier => (furniture::BRAZIER_FLAME, linear(look.fire)),
                Tile::Shrine => (furniture::CRYSTAL, HOLY * 0.55),
                Tile::Growth if chance(tile, 50) < 0.4 => (Vec3::Y * 0.8, linear(look.growth) * 0.35),
                _ => return None,
            };
            Some(Lamp { at: ground(tile) + above, color })
        });
        self.pillars = all().filter(|&it| layout.tile(it) == Tile::Pillar).map(ground).collect();
        (self.chunks, self.walls, self.lamps) = (chunks.collect(), walls.collect(), lamps.collect());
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
        let (eye, middle, [red, green, blue]) = (list.camera.eye, list.lighting.fog.center, self.look.dark.0);
        let away = (middle - eye).with_y(0.0).normalize_or_zero();
        // From above, only what is close in front of someone can hide them.
        let tallest = COURSES[usize::from(self.is_board)];
        let (stature, shadow_length) =
            (tallest / COURSES[0], tallest * COURSE * eye.with_y(0.0).distance(middle) / eye.y.max(0.1) + 1.0);
        let hiding = |at: Vec3| {
            let each = subjects
                .iter()
                .map(|&it| in_the_way(at, it, eye) * (shadow_length + 1.0 - at.distance(it)).clamp(0.0, 1.0));
            each.fold(0.0, f32::max)
        };
        let height = |wall: &Wall| {
            let before_floor =
                wall.faces.iter().map(|it| (it.dot(away) * 4.0 - 0.6).clamp(0.0, 1.0)).fold(0.0, f32::max);
            let is_side = self.is_board && wall.faces.iter().any(|it| it.z <= 0.0);
            if is_side { 1.0 } else { tallest - (tallest - 1.0) * before_floor.max(hiding(ground(wall.tile))) }
        };
        let near = || self.walls.iter().filter(|it| Self::is_in_view(ground(it.tile), middle));
        let courses = near().flat_map(|wall| {
            let (tile, height) = (wall.tile, height(wall));
            (0..height.ceil() as u32).map(move |course| {
                let yaw = FRAC_PI_2 * (course + 2 * u32::from(chance(tile, course) < 0.5)) as f32;
                let dim = chance(tile, 8 + course) * 50.0 + (course * course) as f32 * 5.0;
                let placed =
                    placed(ground(tile) + Vec3::Y * COURSE * course as f32, yaw, (height - course as f32).min(1.0));
                Instance { tint: [red, green, blue, dim as u8], ..placed }
            })
        });
        list.add(&self.meshes[0], Owner::default(), courses);
        self.lit.clear();
        self.lit.extend(self.lamps.iter().filter(|it| Self::is_in_view(it.at, middle)));
        for wall in near().filter(|it| it.has_torch && height(it) > tallest * 0.7) {
            let yaw = wall.faces[0].x.atan2(wall.faces[0].z);
            let foot = ground(wall.tile) - Vec3::Y * (1.0 - stature) * 0.7;
            self.torches.push(placed(foot, yaw, 1.0));
            let at = foot + Quat::from_rotation_y(yaw) * fittings::TORCH_FLAME;
            self.lit.push(Lamp { at, color: linear(self.look.fire) });
        }
        if !self.torches.is_empty() {
            list.add(&self.meshes[2], Owner::default(), self.torches.drain(..));
        }
        let pillars = self.pillars.iter().filter(|&&it| Self::is_in_view(it, middle));
        if pillars.clone().next().is_some() {
            list.add(
                &self.meshes[1],
                Owner::default(),
                pillars.map(|&it| placed(it, 0.0, stature * (1.0 - 0.8 * hiding(it)))),
            )
            .casts_shadow = true;
        }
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
