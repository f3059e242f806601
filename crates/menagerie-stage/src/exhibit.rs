//! Draws the figures that stand in the crypt behind a menu: one monster on show, or a row to choose from.

use glam::Vec3;
use monster_definition::{Lod, State};
use monster_render::{DrawList, Shadow};
use monster_rig::{PoseInput, PoseSpan};
use monster_runtime::{Kind, MonsterRuntime, Placement};
use monster_view::{Actor, pose_at};

use crate::{Frame, Orbit, Theatre, ambient_seconds};

/// The distance between the figures of a row, in metres.
const SPACING: f32 = 1.35;
/// The tint of a figure that is not chosen.
const UNCHOSEN_TINT: [u8; 4] = [14, 15, 23, 140];

/// A figure in a row. One that is chosen stands forward, in the light.
#[derive(Clone)]
pub struct Candidate {
    pub kind: Kind,
    pub is_chosen: bool,
}

impl Theatre {
    /// Draws a monster that plays its first moveset over and over, on the spot. With none, the crypt is empty.
    pub fn draw_exhibit(&mut self, monster: Option<&MonsterRuntime>, frame: Frame, list: &mut DrawList) {
        let half_size = match monster {
            Some(runtime) => {
                let body = &runtime.definition().locomotion;
                Vec3::new(body.radius + 1.3, body.height.max(1.6) * 0.62, 0.0)
            }
            None => Vec3::ONE,
        };
        self.draw_crypt(Orbit { pitch: 12.0, ..Orbit::ENCOUNTER }, half_size, frame, list);
        let Some(runtime) = monster else { return };
        let Some(form) = self.cast.form(&runtime.definition().id, 0) else { return };
        let Some(moveset) = runtime.definition().movesets.first() else { return };
        let Ok(timeline) = runtime.timeline(moveset.id.as_str()) else { return };
        let t_ms = if self.reduced_motion { 0 } else { frame.now_ms % timeline.duration_ms().max(1) };
        pose_at(form.adapter.rig(), &timeline.moment(t_ms), &mut form.pose);
        let actor = Actor { placement: Placement::default(), lod: Lod::Near, tint: [0; 4] };
        form.adapter.add_posed(list, &form.pose, actor);
        self.cast.submit(list);
    }

    /// Draws figures side by side, at idle.
    pub fn draw_row(&mut self, row: &[Candidate], frame: Frame, list: &mut DrawList) {
        let half_size = Vec3::new(row.len() as f32 * SPACING / 2.0, 1.0, 0.0);
        self.draw_crypt(Orbit { yaw: 0.0, pitch: 9.0, ..Orbit::ENCOUNTER }, half_size, frame, list);
        for (number, Candidate { kind, is_chosen }) in row.iter().enumerate() {
            let Some(form) = self.cast.form(&kind.definition().id, 0) else { continue };
            let t_ms = if self.reduced_motion { 0 } else { frame.now_ms + 700 * number as i64 };
            let body = &kind.definition().locomotion;
            let idle = [PoseSpan::settled(State::Idle)];
            form.adapter.rig().pose(&PoseInput { lift: body.hover, ..PoseInput::new(t_ms, &idle) }, &mut form.pose);
            let across = (number as f32 + 0.5) * SPACING - half_size.x;
            let forward = if *is_chosen { 0.2 } else { -0.5 };
            let placement = Placement { position: Vec3::new(across, 0.0, forward), yaw: -across * 0.1 };
            let tint = if *is_chosen { [0; 4] } else { UNCHOSEN_TINT };
            let scale = (0.3 * SPACING / body.radius).min(1.0);
            form.adapter.add_scaled(list, &form.pose, Actor { placement, lod: Lod::Near, tint }, scale);
        }
        self.cast.submit(list);
    }

    /// Starts a frame whose free area is filled by a box. `half_size` is half of the box's size, in metres.
    fn draw_crypt(&mut self, orbit: Orbit, half_size: Vec3, frame: Frame, list: &mut DrawList) {
        let aspect = frame.viewport.aspect();
        let orbit = Orbit { pan: Vec3::Y * half_size.y, ..orbit };
        let extremes = [orbit.rotation() * Vec3::X * half_size.x, Vec3::Y * half_size.y * 1.2];
        let distance = frame.area.fit(orbit, extremes.into_iter(), aspect);
        list.clear();
        list.camera = frame.area.camera(Orbit { distance, ..orbit }, aspect);
        list.pixel_ratio = frame.viewport.pixel_ratio;
        list.time = ambient_seconds(frame.now_ms, self.reduced_motion);
        self.crypt.get_or_insert_default().draw(half_size.y.max(1.0), list);
        if self.has_shadows {
            list.lighting.shadow = Some(Shadow { center: Vec3::Y, radius: half_size.x.max(half_size.y) * 1.6 + 1.0 });
        }
    }
}
