//! Draws and lights a dungeon, which is built from the very tiles that block feet and sight.

use std::sync::Arc;

use glam::{IVec2, Vec3};
use menagerie_game::{Layout, Look, Tile};
use monster_render::{DrawList, Fog, Glow, Lighting, Mesh, Owner, PointLight};

use super::light::base_lighting;
use super::palette::{HOLY, chance, ground, linear};
use super::sightline::{self, SIGHT};
use super::walls::{Style, Walls, placed};
use super::{fittings, furniture};

/// The number of tiles across a chunk of floor.
const CHUNK_SIZE: i32 = 20;
/// At most this many lamps cast light. The rest of the renderer's lights are for the party and the monsters.
const MOST_LIGHTS: usize = 6;

#[derive(Debug)]
pub struct Dungeon {
    look: Look,
    style: Style,
    chunks: Vec<Chunk>,
    walls: Walls,
    /// The lamps that stand on the floor. The torches belong to `walls`.
    floor_lamps: Vec<Lamp>,
    /// Working memory for all the lamps of one frame, kept so that a frame allocates nothing.
    lamps_in_view: Vec<Lamp>,
    course_mesh: Arc<Mesh>,
    pillar_mesh: Arc<Mesh>,
    torch_mesh: Arc<Mesh>,
    open_chest_mesh: Arc<Mesh>,
}

/// A square of floor, with its furniture, as one mesh.
#[derive(Clone, Debug)]
struct Chunk {
    middle: Vec3,
    /// The number of tiles that the mesh holds.
    tile_count: usize,
    mesh: Arc<Mesh>,
}

/// Anything in the scenery that glows.
#[derive(Clone, Copy, Debug)]
struct Lamp {
    position: Vec3,
    color: Vec3,
}

impl Dungeon {
    /// Gives a dungeon that figures move through freely, with every tile shown.
    pub fn new(layout: &Layout, look: &Look) -> Self {
        let mut dungeon = Self::empty(look, Style::Rooms);
        dungeon.show(layout, &|_| true);
        dungeon
    }

    /// Gives a dungeon that is played tile by tile, from above. It is empty until [`show`](Self::show) is called.
    pub fn board(look: &Look) -> Self {
        Self::empty(look, Style::Board)
    }

    /// Shows these tiles, which must include all that were shown before.
    pub fn show(&mut self, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) {
        let corners = layout.grid.tiles().filter(|&tile| (tile - layout.first) % CHUNK_SIZE == IVec2::ZERO);
        self.chunks = corners.filter_map(|corner| self.chunk_at(corner, layout, is_shown)).collect();
        let shown = layout.grid.tiles().filter(|&tile| is_shown(tile));
        self.floor_lamps = shown.filter_map(|tile| Lamp::on_tile(tile, layout, &self.look)).collect();
        self.walls = Walls::new(layout, is_shown, self.style, self.look.dark);
    }

    /// Says whether a place is near enough to the middle of the picture to be seen through the dark.
    pub fn is_in_view(place: Vec3, middle: Vec3) -> bool {
        sightline::is_in_view(place, middle)
    }

    /// Gives the lighting for a picture that is centred on `middle`, without the lamps.
    pub fn lighting(&self, middle: Vec3) -> Lighting {
        let sky = linear(self.look.sky);
        Lighting {
            key_color: Vec3::new(1.15, 1.0, 0.82),
            rim_color: sky * 2.6,
            sky_color: sky * 1.05,
            fog: Fog { center: middle, start: 5.0, end: SIGHT },
            background: self.look.dark.0,
            ..base_lighting(1.0)
        }
    }

    pub fn draw_open_chests(&self, places: impl Iterator<Item = Vec3> + Clone, list: &mut DrawList) {
        if places.clone().next().is_some() {
            list.add(&self.open_chest_mesh, Owner::default(), places.map(|place| placed(place, 0.0, 1.0)));
        }
    }

    /// Adds the walls, lamps and floor. The camera and the [`lighting`](Self::lighting) must be set already.
    ///
    /// No wall hides any of `subjects`. `flicker_ms` is the time that the flames flicker by.
    pub fn draw(&mut self, subjects: &[Vec3], flicker_ms: i64, list: &mut DrawList) {
        let middle = list.lighting.fog.center;
        let standing = self.walls.standing(list.camera.eye, middle, subjects);
        list.add(&self.course_mesh, Owner::default(), standing.courses.iter().copied());
        if !standing.torches.is_empty() {
            list.add(&self.torch_mesh, Owner::default(), standing.torches.iter().copied());
        }
        if !standing.pillars.is_empty() {
            list.add(&self.pillar_mesh, Owner::default(), standing.pillars.iter().copied()).casts_shadow = true;
        }

        let fire = linear(self.look.fire);
        self.lamps_in_view.clear();
        self.lamps_in_view.extend(self.floor_lamps.iter().filter(|lamp| Self::is_in_view(lamp.position, middle)));
        self.lamps_in_view.extend(standing.flames.iter().map(|&position| Lamp { position, color: fire }));
        self.draw_lamps(middle, flicker_ms, list);

        // The floor comes last, so that the depth test spares its hidden pixels.
        for chunk in &self.chunks {
            if chunk.distance_to(middle) < SIGHT - 1.0 {
                list.add(&chunk.mesh, Owner::default(), [placed(Vec3::ZERO, 0.0, 1.0)]);
            }
        }
    }

    fn empty(look: &Look, style: Style) -> Self {
        Self {
            look: look.clone(),
            style,
            chunks: Vec::new(),
            walls: Walls::default(),
            floor_lamps: Vec::new(),
            lamps_in_view: Vec::new(),
            course_mesh: Arc::new(fittings::course(look)),
            pillar_mesh: Arc::new(fittings::pillar(look)),
            torch_mesh: Arc::new(fittings::torch(look)),
            open_chest_mesh: Arc::new(fittings::open_chest()),
        }
    }

    /// Gives the chunk that starts at `corner`, if it has any floor to show. It is built only if it has gained tiles.
    fn chunk_at(&self, corner: IVec2, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) -> Option<Chunk> {
        let square = (0..CHUNK_SIZE).flat_map(|y| (0..CHUNK_SIZE).map(move |x| corner + IVec2::new(x, y)));
        let tiles = square.filter(|&tile| !layout.tile(tile).is_wall() && is_shown(tile));
        let tile_count = tiles.clone().count();
        if tile_count == 0 {
            return None;
        }
        let middle = ground(corner + CHUNK_SIZE / 2);
        if let Some(built) = self.chunks.iter().find(|chunk| chunk.middle == middle && chunk.tile_count == tile_count) {
            return Some(built.clone());
        }
        Some(Chunk { middle, tile_count, mesh: Arc::new(furniture::floor(layout, &self.look, self.style, tiles)) })
    }

    /// Makes every lamp in view glow, and the nearest cast light.
    fn draw_lamps(&mut self, middle: Vec3, flicker_ms: i64, list: &mut DrawList) {
        let remoteness = |lamp: &Lamp| lamp.position.distance_squared(middle);
        self.lamps_in_view.sort_unstable_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        // A light fades out as it nears the distance of the first lamp that casts none, so they swap without a jump.
        let light_limit = self.lamps_in_view.get(MOST_LIGHTS).map_or(SIGHT, |lamp| lamp.position.distance(middle));
        for (rank, lamp) in self.lamps_in_view.iter().enumerate() {
            let color = lamp.color * lamp.flicker(flicker_ms);
            let distance = lamp.position.distance(middle);
            let visibility = ((SIGHT - distance) / 4.0).min(1.0);
            let halo = Glow { center: lamp.position, radius: 1.0, color: color * 0.1 * visibility };
            let core = Glow { center: lamp.position, radius: 0.32, color: color * 0.5 * visibility };
            list.glows.extend([halo, core]);
            if rank < MOST_LIGHTS {
                let strength = ((light_limit - distance) / 2.0).min(1.0);
                list.lighting.add(PointLight { position: lamp.position, color: color * 6.0 * strength, range: 5.5 });
            }
        }
    }
}

impl Chunk {
    /// Gives the distance from a point to the nearest part of the chunk.
    fn distance_to(&self, point: Vec3) -> f32 {
        ((self.middle - point).abs() - CHUNK_SIZE as f32 / 2.0).max(Vec3::ZERO).length()
    }
}

impl Lamp {
    fn on_tile(tile: IVec2, layout: &Layout, look: &Look) -> Option<Self> {
        let (offset, color) = match layout.tile(tile) {
            Tile::Brazier => (furniture::BRAZIER_FLAME, linear(look.fire)),
            Tile::Shrine => (furniture::SHRINE_CRYSTAL, HOLY * 0.55),
            Tile::Growth if chance(tile, 50) < 0.4 => (Vec3::Y * 0.8, linear(look.growth) * 0.35),
            _ => return None,
        };
        Some(Self { position: ground(tile) + offset, color })
    }

    /// Gives a factor on its brightness, near 1. Its place sets its phase, so lamps do not flicker in step.
    fn flicker(&self, flicker_ms: i64) -> f32 {
        let wave = (flicker_ms % 600_000) as f32 * 0.009 + self.position.x * 2.1 + self.position.z;
        1.0 + 0.07 * wave.sin() + 0.04 * (wave * 2.3).sin()
    }
}
