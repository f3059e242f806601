//! Draws the open ground that a horde fights on: a moor, with graves and dead trees round it.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3};
use menagerie_game::{Grid, Look};
use monster_render::{DrawList, Fog, Instance, Mesh, Owner, Pattern, RowIndex};

use super::air;
use super::builder::{Builder, scatter};
use super::palette::{ground, matt};
use super::props::{Props, Shadows};

/// The ground is a grid of squares, which reaches this many to each side. A plain frame is lit at their corners.
const SQUARES: i32 = 8;
const EARTH: Vec3 = Vec3::new(0.075, 0.07, 0.06);
/// What stands round the field, and how many of each.
const SURROUNDINGS: [(&str, u32); 2] = [("set-tree", 26), ("set-graves", 44)];

#[derive(Debug)]
pub struct Battlefield {
    look: Look,
    ground: Arc<Mesh>,
    props: Props,
}

impl Default for Battlefield {
    fn default() -> Self {
        let mut builder = Builder::default();
        builder.pattern = Some(Pattern::Earth);
        for square in Grid::around(IVec2::ZERO, SQUARES) {
            let corners = [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X];
            builder.face(&corners.map(|corner| (ground(square) + corner) / SQUARES as f32), matt(EARTH));
        }
        let look = Look { moss: 45, damp: 20, ..Look::default() };
        Self { ground: Arc::new(builder.finish_as_scenery(&|_| 0.0)), props: Props::new(&look), look }
    }
}

impl Battlefield {
    /// Adds the field and sets the lighting. `half_size` is that of the ground that is fought over, in metres. The camera
    /// must be set already.
    pub fn draw(&mut self, half_size: Vec2, list: &mut DrawList) {
        let radius = half_size.length() + 10.0;
        list.lighting = air::lighting(&self.look, Fog { center: Vec3::ZERO, start: radius, end: 2.4 * radius });
        list.lighting.air.gulf = 0.0;
        for (kind, (part, count)) in (0..).zip(SURROUNDINGS) {
            let prop = self.props.find(part).expect("the library has the graveyard's parts");
            for number in 0..count {
                let [turns, out, yaw] = [0, 1, 2].map(|salt| scatter(kind * 1000 + number * 3 + salt));
                let around = Vec2::from_angle((number as f32 + turns) / count as f32 * TAU);
                let at = around * (half_size * 1.4 + 9.0) * (1.0 + 0.5 * out);
                let transform = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(1.0 + 0.6 * turns),
                    Quat::from_rotation_y(yaw * TAU),
                    Vec3::new(at.x, 0.0, at.y),
                );
                self.props.place(prop, Instance::new(transform, RowIndex::NONE));
            }
        }
        self.props.submit(Shadows::None, list);
        let scaling = Affine3A::from_scale(Vec3::splat(2.6 * radius));
        list.add(&self.ground, Owner::default(), [Instance::new(scaling, RowIndex::NONE)]);
    }
}
