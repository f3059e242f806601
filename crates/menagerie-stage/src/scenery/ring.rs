//! Draws the sparring ring's room, which is built from the very grid that blocks sight and blows.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Look};
use monster_render::{DrawList, Fog, Instance, Mesh, Owner, RowIndex};

use super::lamps::{self, Lamp};
use super::palette::ground;
use super::props::{Props, Shadows};
use super::sightline::in_the_way;
use super::{air, masonry};

/// A pier that would hide a fighter sinks to this share of its height.
const SUNK_SHARE: f32 = 0.3;
/// The brazier on a pier is this share of the usual size.
const BRAZIER_SCALE: f32 = 0.55;

#[derive(Debug)]
pub struct RingStage {
    room: Arc<Mesh>,
    pier: Arc<Mesh>,
    look: Look,
    props: Props,
    /// Working memory for the lamps of one frame, kept so that a frame allocates nothing.
    lamps: Vec<Lamp>,
    /// The foot of each pier. A pier is a tile of wall with floor all round it, and a brazier on top.
    piers: Vec<Vec3>,
}

impl Default for RingStage {
    fn default() -> Self {
        let grid = menagerie_game::ring::grid();
        let floor_beside = |tile: IVec2| Grid::around(tile, 1).filter(|&near| !grid.is_wall(near)).count();
        let walls = || grid.tiles().filter(|&tile| grid.is_wall(tile));
        let floor = grid.tiles().filter(|&tile| !grid.is_wall(tile)).map(|tile| tile.as_vec2());
        let border = walls().filter(|&tile| (1..8).contains(&floor_beside(tile))).map(|tile| tile.as_vec2());
        Self {
            room: Arc::new(masonry::ring_room(floor, border)),
            pier: Arc::new(masonry::pier()),
            look: Look::default(),
            props: Props::new(&Look::default()),
            lamps: Vec::new(),
            piers: walls().filter(|&tile| floor_beside(tile) == 8).map(ground).collect(),
        }
    }
}

impl RingStage {
    /// Adds the room and sets the lighting. `fighters` are where the two stand. The camera must be set already.
    pub fn draw(&mut self, fighters: [Vec3; 2], list: &mut DrawList) {
        list.lighting =
            air::lighting(&self.look, Fog { center: fighters[0].midpoint(fighters[1]), start: 4.5, end: 13.0 });
        let eye = list.camera.eye;
        let height_share = |pier: Vec3| {
            let shares = fighters.map(|fighter| 1.0 + (SUNK_SHARE - 1.0) * in_the_way(pier, fighter, eye));
            shares.into_iter().fold(1.0, f32::min)
        };
        let top = |pier: Vec3| pier + Vec3::Y * masonry::PIER_HEIGHT * height_share(pier);
        let brazier = self.props.find("brazier-iron").expect("the library has the brazier");
        self.lamps.clear();
        for &pier in &self.piers {
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(BRAZIER_SCALE), Quat::IDENTITY, top(pier));
            self.props.place(brazier, Instance::new(transform, RowIndex::NONE));
            self.lamps.extend(self.props.get(brazier).lamps.iter().map(|lamp| lamp.moved(transform)));
        }
        self.props.submit(Shadows::Cast, list);
        lamps::draw(&mut self.lamps, list);
        air::draw(&self.look, &|_| false, list);
        let piers = self.piers.iter().map(|&pier| instance(pier, Vec3::ONE.with_y(height_share(pier))));
        list.add(&self.pier, Owner::default(), piers).casts_shadow = true;
        list.add(&self.room, Owner::default(), [instance(Vec3::ZERO, Vec3::ONE)]);
    }
}

fn instance(position: Vec3, scale: Vec3) -> Instance {
    Instance::new(Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, position), RowIndex::NONE)
}
