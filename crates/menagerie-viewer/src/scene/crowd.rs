//! Where the members of a crowd stand, and how far apart in time they are.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use monster_render::{Crowd, Member};
use monster_runtime::Placement;
use monster_view::root_matrix;

/// 1 over the golden ratio. Its multiples never bunch, whatever the count.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// With the one at the origin, which is posed exactly and is no member.
    pub count: u32,
    /// About how far apart neighbours are.
    pub spacing: f32,
    pub yaw: f32,
    pub tint: [u8; 4],
}

/// The crowd of the last plan. While that stays, so does its copy on the GPU.
#[derive(Debug, Default)]
pub struct Gathering(Option<(Plan, Arc<Crowd>)>);

impl Gathering {
    pub fn of(&mut self, plan: Plan) -> Option<&Arc<Crowd>> {
        if self.0.as_ref().is_none_or(|it| it.0 != plan) {
            self.0 = (plan.count > 1).then(|| (plan, Arc::new((1..plan.count).map(|it| member(it, plan)).collect())));
        }
        self.0.as_ref().map(|it| &it.1)
    }
}

/// On a sunflower spiral.
fn member(index: u32, Plan { spacing, yaw, tint, .. }: Plan) -> Member {
    let angle = (f64::from(index) * GOLDEN).fract() * std::f64::consts::TAU;
    let on_ground = Vec2::from_angle(angle as f32) * radius(index, spacing);
    let transform = root_matrix(Placement { position: Vec3::new(on_ground.x, 0.0, on_ground.y), yaw });
    // Time runs on another irrational, or neighbours along one arm of the spiral would move in step.
    Member { transform, lead: (f64::from(index) * 2f64.sqrt()).fract() as f32, tint }
}

/// How far from the origin the member with this index stands.
pub fn radius(index: u32, spacing: f32) -> f32 {
    if index == 0 { 0.0 } else { spacing * 0.6 * (index as f32 + 1.5).sqrt() }
}
