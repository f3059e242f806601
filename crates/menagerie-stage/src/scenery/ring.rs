//! Draws the sparring ring's room, which is built from the very grid that blocks sight and blows.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::Grid;
use monster_render::{DrawList, Fog, Instance, Mesh, Owner, PointLight, RowIndex};

use super::light::{FIRE, base_lighting, flame_glows};
use super::masonry;
use super::palette::ground;
use super::sightline::in_the_way;

/// A pier that would hide a fighter sinks to this share of its height.
const SUNK_SHARE: f32 = 0.3;

#[derive(Debug)]
pub struct RingStage {
    room: Arc<Mesh>,
    pier: Arc<Mesh>,
    brazier: Arc<Mesh>,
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
            brazier: Arc::new(masonry::brazier()),
            piers: walls().filter(|&tile| floor_beside(tile) == 8).map(ground).collect(),
        }
    }
}

impl RingStage {
    /// Adds the room and sets the lighting. `fighters` are where the two stand. The camera must be set already.
    pub fn draw(&self, fighters: [Vec3; 2], list: &mut DrawList) {
        list.lighting = base_lighting(1.0);
        list.lighting.fog = Fog { center: fighters[0].midpoint(fighters[1]), start: 3.5, end: 12.0 };
        let eye = list.camera.eye;
        let height_share = |pier: Vec3| {
            let shares = fighters.map(|fighter| 1.0 + (SUNK_SHARE - 1.0) * in_the_way(pier, fighter, eye));
            shares.into_iter().fold(1.0, f32::min)
        };
        let top = |pier: Vec3| pier + Vec3::Y * masonry::PIER_HEIGHT * height_share(pier);
        for (&pier, light) in self.piers.iter().zip(&mut list.lighting.points) {
            let flame = top(pier) + masonry::BRAZIER_FLAME;
            *light = PointLight { position: flame + Vec3::Y * 0.5, color: FIRE * 4.0, range: 4.5 };
            list.glows.extend(flame_glows(flame, 1.0));
        }
        let piers = self.piers.iter().map(|&pier| instance(pier, Vec3::ONE.with_y(height_share(pier))));
        list.add(&self.pier, Owner::default(), piers).casts_shadow = true;
        let braziers = self.piers.iter().map(|&pier| instance(top(pier), Vec3::ONE));
        list.add(&self.brazier, Owner::default(), braziers);
        list.add(&self.room, Owner::default(), [instance(Vec3::ZERO, Vec3::ONE)]);
    }
}

fn instance(position: Vec3, scale: Vec3) -> Instance {
    Instance::new(Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, position), RowIndex::NONE)
}
