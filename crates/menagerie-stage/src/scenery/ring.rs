//! The sparring ring's room, built from the very grid that blocks sight and blows.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec3};
use monster_render::{DrawList, Fog, Instance, Mesh, Owner, PointLight, RowIndex};

use super::{FIRE, flame, in_the_way, lighting, masonry};

/// A pier that would hide a fighter sinks to this share of its height.
const STUMP: f32 = 0.3;

#[derive(Debug)]
pub struct RingStage {
    room: Arc<Mesh>,
    pier: Arc<Mesh>,
    brazier: Arc<Mesh>,
    piers: Vec<Vec3>,
}

impl Default for RingStage {
    fn default() -> Self {
        let grid = menagerie_game::ring::grid();
        let floor_beside =
            |tile: IVec2| (0..9).filter(|it| !grid.is_wall(tile + IVec2::new(it % 3, it / 3) - 1)).count();
        let walls = || grid.tiles().filter(|&tile| grid.is_wall(tile));
        let floor = grid.tiles().filter(|&tile| !grid.is_wall(tile)).map(|tile| tile.as_vec2());
        let around = walls().filter(|&tile| (1..8).contains(&floor_beside(tile))).map(|tile| tile.as_vec2());
        Self {
            room: Arc::new(masonry::room(floor, around)),
            pier: Arc::new(masonry::pier()),
            brazier: Arc::new(masonry::brazier()),
            piers: walls()
                .filter(|&tile| floor_beside(tile) == 8)
                .map(|it| Vec3::new(it.x as f32, 0.0, it.y as f32))
                .collect(),
        }
    }
}

impl RingStage {
    /// Adds the room and sets the lighting. The camera must be set already.
    pub fn draw(&self, fighters: [Vec3; 2], list: &mut DrawList) {
        list.lighting = lighting(1.0);
        list.lighting.fog = Fog { center: fighters[0].midpoint(fighters[1]), start: 3.5, end: 12.0 };
        let eye = list.camera.eye;
        let height = |pier: Vec3| {
            fighters.iter().map(|&fighter| 1.0 + (STUMP - 1.0) * in_the_way(pier, fighter, eye)).fold(1.0, f32::min)
        };
        let top = |pier: Vec3| pier + Vec3::Y * masonry::PIER_HEIGHT * height(pier);
        for (&pier, light) in self.piers.iter().zip(&mut list.lighting.points) {
            let position = top(pier) + masonry::BRAZIER_FLAME;
            *light = PointLight { position: position + Vec3::Y * 0.5, color: FIRE * 4.0, range: 4.5 };
            list.glows.extend(flame(position, 1.0));
        }
        let instance = |at: Vec3, scale: Vec3| {
            Instance::new(Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, at), RowIndex::NONE)
        };
        let piers = self.piers.iter().map(|&pier| instance(pier, Vec3::ONE.with_y(height(pier))));
        list.add(&self.pier, Owner::default(), piers).casts_shadow = true;
        list.add(&self.brazier, Owner::default(), self.piers.iter().map(|&pier| instance(top(pier), Vec3::ONE)));
        list.add(&self.room, Owner::default(), [instance(Vec3::ZERO, Vec3::ONE)]);
    }
}
