//! The crypt that a monster is shown in: a round floor within an arcade, and its light.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use menagerie_game::Look;
use monster_render::{DrawList, Fog, Instance, Mesh, Owner, RowIndex};

use super::lamps::{self, Lamp};
use super::props::{Props, Shadows};
use super::{air, masonry};

const BAYS: usize = 10;
/// The distance from the middle to each bay of the arcade, in metres.
const BAY_DISTANCE: f32 = 5.0;

#[derive(Debug)]
pub struct Crypt {
    look: Look,
    floor: Arc<Mesh>,
    props: Props,
    /// Working memory for the lamps of one frame, kept so that a frame allocates nothing.
    lamps: Vec<Lamp>,
}

impl Default for Crypt {
    fn default() -> Self {
        let look = Look::default();
        Self { floor: Arc::new(masonry::crypt_floor()), props: Props::new(&look), lamps: Vec::new(), look }
    }
}

impl Crypt {
    /// Adds the crypt at `scale` times its size, and sets the lighting. The camera must be set already.
    pub fn draw(&mut self, scale: f32, list: &mut DrawList) {
        list.lighting = air::lighting(&self.look, Fog { center: Vec3::ZERO, start: 3.0 * scale, end: 9.5 * scale });
        // An overlay's colours must stay as its legend has them.
        list.lighting.grade.contrast = 0.0;
        list.lighting.air.gulf = 0.0;
        let scaling = Affine3A::from_scale(Vec3::splat(scale));
        let toward_eye = list.camera.eye.with_y(0.0).normalize_or_zero();
        let bay = self.props.find("arcade-bay").expect("the library has the arcade");
        self.lamps.clear();
        for index in 0..BAYS {
            // The offset keeps every pier from standing straight behind the monster in the encounter camera.
            let turn = Quat::from_rotation_y((index as f32 - 0.11) / BAYS as f32 * TAU);
            let outward = turn * Vec3::NEG_Z;
            // The bays on the camera's side are left out, so that none ever hides the monster.
            if outward.dot(toward_eye) < 0.1 {
                let transform = scaling * Affine3A::from_rotation_translation(turn, outward * BAY_DISTANCE);
                self.props.place(bay, Instance::new(transform, RowIndex::NONE));
                self.lamps.extend(self.props.get(bay).lamps.iter().map(|lamp| lamp.moved(transform)));
            }
        }
        // The arcade would shade the monster from some sides.
        self.props.submit(Shadows::None, list);
        lamps::draw(&mut self.lamps, list);
        air::draw(&self.look, &|_| false, list);
        list.add(&self.floor, Owner::default(), [Instance::new(scaling, RowIndex::NONE)]);
    }
}
