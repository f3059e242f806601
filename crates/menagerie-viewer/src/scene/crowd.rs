//! Where the members of a crowd stand, and how far apart in time they are.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use monster_render::{Crowd, Member};
use monster_runtime::Placement;
use monster_view::root_matrix;

/// This is 1 over the golden ratio. Its multiples never bunch, whatever the count.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// All that decides how a crowd is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrowdPlan {
    /// The number of monsters. It counts the one at the origin, which is posed exactly and is not a [`Member`].
    pub count: u32,
    /// About how far apart neighbours are, in metres.
    pub spacing: f32,
    /// The way that they all face, in radians.
    pub yaw: f32,
    /// A colour that is laid over them all. Its last byte is its strength.
    pub tint: [u8; 4],
}

/// Keeps the crowd of the last plan. While that stays, so does its copy on the GPU.
#[derive(Debug, Default)]
pub struct CrowdCache {
    plan: Option<CrowdPlan>,
    crowd: Option<Arc<Crowd>>,
}

impl CrowdCache {
    /// Gives the crowd of a plan, or `None` if the monster is alone.
    pub fn get(&mut self, plan: CrowdPlan) -> Option<&Arc<Crowd>> {
        if self.plan != Some(plan) {
            self.plan = Some(plan);
            let members = (1..plan.count).map(|index| member(index, plan));
            self.crowd = if plan.count > 1 { Some(Arc::new(members.collect())) } else { None };
        }
        self.crowd.as_ref()
    }
}

/// Places one member on a sunflower spiral.
fn member(index: u32, CrowdPlan { spacing, yaw, tint, .. }: CrowdPlan) -> Member {
    let angle = (f64::from(index) * GOLDEN).fract() * std::f64::consts::TAU;
    let on_ground = Vec2::from_angle(angle as f32) * radius(index, spacing);
    let transform = root_matrix(Placement { position: Vec3::new(on_ground.x, 0.0, on_ground.y), yaw });
    // Time runs on another irrational, or neighbours along one arm of the spiral would move in step.
    Member { transform, lead: (f64::from(index) * 2f64.sqrt()).fract() as f32, tint }
}

/// Gives how far from the origin the member with this index stands, in metres.
pub fn radius(index: u32, spacing: f32) -> f32 {
    if index == 0 { 0.0 } else { spacing * 0.6 * (index as f32 + 1.5).sqrt() }
}
