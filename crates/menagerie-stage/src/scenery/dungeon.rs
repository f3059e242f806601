//! Draws and lights a dungeon, which is built from the very tiles that block feet and sight.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Layout, Look, Spot};
use monster_render::{Detail, DrawList, Fog, Instance, Lighting, Mesh, Owner, RowIndex, Veil};

use super::fringe::Fringe;
use super::lamps::{self, Lamp};
use super::palette::ground;
use super::props::{PropIndex, Props, Shadows};
use super::sightline::{self, SIGHT, View};
use super::walls::{Standing, Style, Walls, placed};
use super::{air, fittings, floor, furnishing};

/// The number of tiles across a chunk of floor.
const CHUNK_SIZE: i32 = 16;
/// The ground of a stage reaches this many tiles from its middle.
const STAGE_REACH: i32 = 16;
/// A prop that hides a figure fades by this share. One that is lower than this, in metres, hides nobody.
const FADED: f32 = 0.75;
const HIDES_FROM: f32 = 1.5;
/// This many figures need the draw calls that litter, far scenery and the shadows of props would take.
const CROWD: usize = 8;
/// What hangs on a wall is left out once that has sunk this far.
const HANGS_UNTIL_SUNK: f32 = 0.3;

#[derive(Debug)]
pub struct Dungeon {
    look: Look,
    style: Style,
    chunks: Vec<Chunk>,
    /// The ground round a board. Any other dungeon stands over a gulf.
    fringe_mesh: Option<Arc<Mesh>>,
    walls: Walls,
    props: Props,
    /// Every prop of the layout. It is `None` until the first tiles are shown.
    furnished: Option<Vec<Placed>>,
    /// The x and y of each tile of floor that is shown.
    open_tiles: BTreeSet<[i32; 2]>,
    /// The walls and props of the last view, which are kept since the view seldom changes in a battle.
    arranged: Arrangement,
    course_mesh: Arc<Mesh>,
    footing_mesh: Arc<Mesh>,
    open_chest_mesh: Arc<Mesh>,
}

/// A square of floor, as one mesh.
#[derive(Clone, Debug)]
struct Chunk {
    middle: Vec3,
    /// The number of tiles that the mesh holds.
    tile_count: usize,
    mesh: Arc<Mesh>,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    prop: PropIndex,
    spot: Spot,
    tile: IVec2,
    yaw: f32,
    is_shown: bool,
}

/// All that stands in one view.
#[derive(Debug, Default)]
struct Arrangement {
    /// The eye, the middle and then the subjects of that view.
    view: Vec<Vec3>,
    walls: Standing,
    props: Vec<PropCopy>,
    lamps: Vec<Lamp>,
}

#[derive(Debug)]
struct PropCopy {
    prop: PropIndex,
    instance: Instance,
    /// How much it hides a figure, from 0 to 1.
    hiding: f32,
    spot: Spot,
}

impl Dungeon {
    /// Gives a dungeon that figures move through freely, with every tile shown.
    pub fn new(layout: &Layout, look: &Look) -> Self {
        Self::whole(layout, look, Style::Rooms)
    }

    /// Gives an open stage, with the look's backdrop behind its middle.
    pub fn stage(layout: &Layout, look: &Look) -> Self {
        Self::whole(layout, look, Style::Stage)
    }

    /// Gives a dungeon that is played tile by tile, from above. It is empty until [`show`](Self::show) is called.
    pub fn board(look: &Look) -> Self {
        Self::empty(look, Style::Board)
    }

    /// Shows these tiles of one layout. They must include all that were shown before.
    pub fn show(&mut self, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) {
        self.open_tiles = if self.style == Style::Stage {
            Grid::around(IVec2::ZERO, STAGE_REACH - 1).map(IVec2::into).collect()
        } else {
            layout
                .grid
                .tiles()
                .filter(|&tile| !layout.tile(tile).is_wall() && is_shown(tile))
                .map(IVec2::into)
                .collect()
        };
        let corners: BTreeSet<[i32; 2]> =
            self.open_tiles.iter().map(|tile| tile.map(|axis| axis - axis.rem_euclid(CHUNK_SIZE))).collect();
        self.chunks = corners.into_iter().map(|corner| self.chunk_at(corner.into(), layout)).collect();
        self.walls = Walls::new(layout, is_shown, self.style, self.look.dark);
        let furnished = self.furnished.get_or_insert_with(|| {
            let built = furnishing::furnish(layout, &self.look, self.style).into_iter().filter_map(|chosen| {
                let furnishing::Furnishing { part, spot, tile, yaw } = chosen;
                Some(Placed { prop: self.props.find(part)?, spot, tile, yaw, is_shown: false })
            });
            built.collect()
        });
        for placed in furnished {
            placed.is_shown = placed.is_shown
                || match placed.spot {
                    Spot::Beyond => Grid::around(placed.tile, 6).any(|near| self.open_tiles.contains(&near.to_array())),
                    _ => is_shown(placed.tile),
                };
            if placed.is_shown && placed.spot == Spot::Landmark {
                self.walls.make_room_for_landmark(placed.tile);
            }
        }
        self.arranged.view.clear();
    }

    /// Lays ground round what is shown, in the place of the gulf and of any ground laid before.
    pub fn surround(&mut self, layout: &Layout, fringe: &Fringe) {
        self.fringe_mesh = Some(Arc::new(fringe.mesh(layout, &self.look)));
    }

    /// Says whether a place is near enough to the middle of the picture to be seen through the dark.
    pub fn is_in_view(place: Vec3, middle: Vec3) -> bool {
        sightline::is_in_view(place, middle)
    }

    /// Gives the lighting for a picture that is centred on `middle`, without the lamps.
    pub fn lighting(&self, middle: Vec3) -> Lighting {
        let mut lighting = air::lighting(&self.look, Fog { center: middle, start: 6.0, end: SIGHT });
        if self.fringe_mesh.is_some() {
            // The ground fades to the dark, and its edge would show against a haze.
            lighting.air.haze = Vec3::from(self.look.dark.0.map(f32::from)) / 255.0;
        }
        lighting
    }

    pub fn draw_open_chests(&self, places: impl Iterator<Item = Vec3> + Clone, list: &mut DrawList) {
        if places.clone().next().is_some() {
            list.add(&self.open_chest_mesh, Owner::default(), places.map(|place| placed(place, 0.0, 1.0)));
        }
    }

    /// Adds the walls, props, lamps, floor and air. The camera and the [`lighting`](Self::lighting) must be set already.
    ///
    /// Nothing hides any of `subjects`.
    pub fn draw(&mut self, subjects: &[Vec3], list: &mut DrawList) {
        let view = View { eye: list.camera.eye, middle: list.lighting.fog.center, subjects };
        if self.arranged.view.split_first_chunk() != Some((&[view.eye, view.middle], subjects)) {
            self.arrange(&view);
        }
        let is_fine = list.detail == Detail::Fine;
        list.add(&self.course_mesh, Owner::default(), self.arranged.walls.courses.iter().copied());
        let has_ornaments = is_fine && subjects.len() < CROWD;
        let is_drawn = |copy: &&PropCopy| match copy.spot {
            Spot::Beyond => has_ornaments && self.fringe_mesh.is_none(),
            Spot::Litter => has_ornaments,
            Spot::Wall => is_fine,
            _ => true,
        };
        for copy in self.arranged.props.iter().filter(is_drawn) {
            let prop = self.props.get(copy.prop);
            let middle = copy.instance.transform.translation() + Vec3::Y * prop.height / 2.0;
            if !sightline::is_in_picture(&list.camera, middle, prop.radius) {
                continue;
            }
            // A plain frame has no fading, so there a prop is either whole or gone.
            if is_fine {
                let veil = Veil::NONE.faded(copy.hiding * FADED);
                self.props.place(copy.prop, Instance { veil, ..copy.instance });
            } else if copy.hiding < 0.5 {
                self.props.place(copy.prop, copy.instance);
            }
        }
        self.props.submit(if has_ornaments { Shadows::Cast } else { Shadows::None }, list);
        lamps::draw(&mut self.arranged.lamps, list);
        air::draw(&self.look, &|tile| self.open_tiles.contains(&tile.to_array()), list);

        // The floor and what is under it come last, so that the depth test spares their hidden pixels.
        for chunk in self.chunks.iter().filter(|chunk| chunk.distance_to(view.middle) < SIGHT - 1.0) {
            list.add(&chunk.mesh, Owner::default(), [placed(Vec3::ZERO, 0.0, 1.0)]);
        }
        if let Some(mesh) = &self.fringe_mesh {
            list.add(mesh, Owner::default(), [placed(Vec3::ZERO, 0.0, 1.0)]);
        } else if is_fine {
            list.add(&self.footing_mesh, Owner::default(), self.arranged.walls.footings.iter().copied());
        }
    }

    fn whole(layout: &Layout, look: &Look, style: Style) -> Self {
        let mut dungeon = Self::empty(look, style);
        dungeon.show(layout, &|_| true);
        dungeon
    }

    fn empty(look: &Look, style: Style) -> Self {
        Self {
            look: look.clone(),
            style,
            chunks: Vec::new(),
            fringe_mesh: None,
            walls: Walls::default(),
            props: Props::new(look),
            furnished: None,
            open_tiles: BTreeSet::new(),
            arranged: Arrangement::default(),
            course_mesh: Arc::new(fittings::course(look)),
            footing_mesh: Arc::new(fittings::footing(look)),
            open_chest_mesh: Arc::new(fittings::open_chest()),
        }
    }

    /// Gives the chunk that starts at `corner`. It is built only if it has gained tiles.
    fn chunk_at(&self, corner: IVec2, layout: &Layout) -> Chunk {
        let square = (0..CHUNK_SIZE).flat_map(|y| (0..CHUNK_SIZE).map(move |x| corner + IVec2::new(x, y)));
        let tiles = square.filter(|tile| self.open_tiles.contains(&tile.to_array()));
        let tile_count = tiles.clone().count();
        let middle = ground(corner + CHUNK_SIZE / 2);
        match self.chunks.iter().find(|chunk| chunk.middle == middle && chunk.tile_count == tile_count) {
            Some(built) => built.clone(),
            None => Chunk { middle, tile_count, mesh: Arc::new(floor::floor(layout, &self.look, self.style, tiles)) },
        }
    }

    fn arrange(&mut self, view: &View<'_>) {
        let mut arranged = std::mem::take(&mut self.arranged);
        arranged.view.clear();
        arranged.view.extend([view.eye, view.middle]);
        arranged.view.extend(view.subjects);
        self.walls.lay(view, &mut arranged.walls);
        arranged.props.clear();
        arranged.lamps.clear();
        for placed in
            self.furnished.iter().flatten().filter(|placed| placed.is_shown && view.shows(ground(placed.tile)))
        {
            let Some((transform, hiding)) = self.stance_of(placed, view) else { continue };
            let instance = Instance::new(transform, RowIndex::NONE);
            let is_ornament = matches!(placed.spot, Spot::Beyond | Spot::Litter | Spot::Wall);
            arranged.props.push(PropCopy { prop: placed.prop, instance, hiding, spot: placed.spot });
            if !is_ornament {
                arranged.lamps.extend(self.props.get(placed.prop).lamps.iter().map(|lamp| lamp.moved(transform)));
            }
        }
        self.arranged = arranged;
    }

    /// Says where a prop stands in a view, and how much it hides. Gives `None` if its wall has sunk from under it.
    fn stance_of(&self, placed: &Placed, view: &View<'_>) -> Option<(Affine3A, f32)> {
        let mut foot = ground(placed.tile);
        let mut scale = Vec3::ONE;
        let height = self.props.get(placed.prop).height;
        let mut hiding = if height > HIDES_FROM { view.hiding(foot, height) } else { 0.0 };
        match placed.spot {
            Spot::Torch | Spot::Wall | Spot::Roots => {
                self.walls.sunk_at(placed.tile, view).filter(|&sunk| sunk < HANGS_UNTIL_SUNK)?;
                scale = Vec3::ONE.with_y(self.style.stature());
                hiding = 0.0;
            }
            Spot::Landmark => hiding = hiding.max(self.walls.sunk_at(placed.tile, view)?),
            Spot::Beyond => {
                let in_front = -(foot - view.middle).dot(view.away_from_eye());
                foot.y -= (in_front + 4.0).clamp(0.0, 4.5);
                hiding = 0.0;
            }
            Spot::Pillar => scale.y = self.style.stature(),
            Spot::Backdrop => hiding = 0.0,
            _ => {}
        }
        let transform = Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_y(placed.yaw), foot);
        Some((transform, hiding))
    }
}

impl Chunk {
    /// Gives the distance from a point to the nearest part of the chunk.
    fn distance_to(&self, point: Vec3) -> f32 {
        ((self.middle - point).abs() - CHUNK_SIZE as f32 / 2.0).max(Vec3::ZERO).length()
    }
}
