//! Figures on the viewer's stage: a monster of the Book at its moves, or the heroes to choose from.

use glam::Vec3;
use monster_definition::{Lod, State};
use monster_render::{DrawList, Shadow};
use monster_rig::{PoseInput, PoseSpan};
use monster_runtime::{Kind, MonsterRuntime, Placement};
use monster_view::{Actor, pose_at};

use super::{Theatre, Window};
use crate::stage::Stage;
use crate::{Orbit, Viewport};

/// Metres between heroes in a row.
const APART: f32 = 1.35;
const PASSED_OVER: [u8; 4] = [14, 15, 23, 185];

impl Theatre {
    fn set_stage(&mut self, orbit: Orbit, half: Vec3, (viewport, window): (Viewport, Window), list: &mut DrawList) {
        let (orbit, across) = (Orbit { pan: Vec3::Y * half.y, ..orbit }, orbit.rotation() * Vec3::X * half.x);
        let distance = window.fit(orbit, [across, Vec3::Y * half.y * 1.2].into_iter(), viewport.aspect());
        list.clear();
        (list.camera, list.pixel_ratio) =
            (window.camera(Orbit { distance, ..orbit }, viewport.aspect()), viewport.pixel_ratio);
        self.stage.get_or_insert_with(Stage::new).draw(half.y.max(1.0), list);
        list.lighting.shadow =
            self.has_shadows.then_some(Shadow { center: Vec3::Y, radius: half.x.max(half.y) * 1.6 + 1.0 });
    }

    /// With no monster, the empty stage. It plays its first moveset over and over, on the spot.
    pub fn draw_page(
        &mut self,
        monster: Option<&MonsterRuntime>,
        t_ms: i64,
        view: (Viewport, Window),
        list: &mut DrawList,
    ) {
        let body = monster.map(|it| &it.definition().locomotion);
        let half = body.map_or(Vec3::ONE, |it| Vec3::new(it.radius + 1.3, it.height.max(1.6) * 0.62, 0.0));
        self.set_stage(Orbit { pitch: 12.0, ..Orbit::ENCOUNTER }, half, view, list);
        let Some((runtime, form)) = monster.and_then(|it| Some((it, self.cast.form(&it.definition().id, 0)?))) else {
            return;
        };
        let Some(timeline) = runtime.definition().movesets.first().and_then(|it| runtime.timeline(it.id.as_str()).ok())
        else {
            return;
        };
        let moment = timeline.moment(if self.reduced_motion { 0 } else { t_ms % timeline.duration_ms().max(1) });
        pose_at(form.adapter.rig(), &moment, &mut form.pose);
        form.adapter.add_posed(
            list,
            &form.pose,
            Actor { placement: Placement::default(), lod: Lod::Near, tint: [0; 4] },
        );
        self.cast.submit(list);
    }

    /// Each with whether it is chosen.
    pub fn draw_row(&mut self, heroes: &[(Kind, bool)], t_ms: i64, view: (Viewport, Window), list: &mut DrawList) {
        self.draw_figures(heroes.iter().map(|it| (&it.0, it.1)), t_ms, view, list);
    }

    /// [`draw_row`](Self::draw_row), with no list to make.
    pub fn draw_figures<'a>(
        &mut self,
        heroes: impl ExactSizeIterator<Item = (&'a Kind, bool)>,
        t_ms: i64,
        view: (Viewport, Window),
        list: &mut DrawList,
    ) {
        let half = Vec3::new(heroes.len() as f32 * APART / 2.0, 1.0, 0.0);
        self.set_stage(Orbit { yaw: 0.0, pitch: 9.0, ..Orbit::ENCOUNTER }, half, view, list);
        for (number, (kind, is_chosen)) in heroes.enumerate() {
            let Some(form) = self.cast.form(&kind.definition().id, 0) else { continue };
            let t_ms = if self.reduced_motion { 0 } else { t_ms + 700 * number as i64 };
            let (body, idle) = (&kind.definition().locomotion, [PoseSpan::settled(State::Idle)]);
            form.adapter.rig().pose(&PoseInput { lift: body.hover, ..PoseInput::new(t_ms, &idle) }, &mut form.pose);
            let position = Vec3::new((number as f32 + 0.5) * APART - half.x, 0.0, if is_chosen { 0.2 } else { -0.5 });
            let placement = Placement { position, yaw: -position.x * 0.1 };
            let actor = Actor { placement, lod: Lod::Near, tint: if is_chosen { [0; 4] } else { PASSED_OVER } };
            form.adapter.add_scaled(list, &form.pose, actor, (0.3 * APART / body.radius).min(1.0));
        }
        self.cast.submit(list);
    }
}
