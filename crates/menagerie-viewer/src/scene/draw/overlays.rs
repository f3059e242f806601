//! Draws the overlays that are switched on: volumes, trails, the skeleton, sockets and the marked point.

use glam::Vec3;
use menagerie_shell::link::Overlay;
use monster_definition::{Layer, MoveIndex, State};
use monster_render::{DrawList, Line, Paint};
use monster_rig::{JointIndex, Pose};
use monster_runtime::{Placement, Volume, volumes};
use monster_view::{overlay, root_matrix};

use crate::scene::{Marker, Viewer};

/// A trail reaches back this long, with a point for each step.
const TRAIL_MS: i64 = 480;
const TRAIL_STEP_MS: i64 = 8;
const MARKER_COLOR: [u8; 3] = [255, 214, 102];

impl Viewer {
    /// Visits every collider volume that is live now. In the ring, that takes in every fighter that is drawn in detail.
    fn each_volume(&self, visit: impl FnMut(Volume<'_>)) {
        if let Some(arena) = self.playback.bout().map(|bout| bout.fight().arena()) {
            self.in_detail.iter().flat_map(|&id| arena.volumes(id)).for_each(visit);
        } else if let Some(moment) = self.playback.moment() {
            volumes(self.subject.definition(), &moment, self.placement()).for_each(visit);
        }
    }

    pub(super) fn draw_overlays(&mut self, root: Placement, list: &mut DrawList) {
        self.each_volume(|volume| {
            if self.settings.shows(Overlay::Layer(volume.layer)) {
                overlay::volume(list, volume.solid, volume.layer);
            }
        });
        if self.settings.shows(Overlay::Layer(Layer::Attack)) {
            for patch in self.hazards() {
                overlay::volume(list, patch.solid(), Layer::Attack);
            }
        }
        if self.settings.shows(Overlay::Layer(Layer::Attack)) && self.playback.bout().is_none() {
            let span = self.playback.moment().map(|moment| *moment.current());
            if let Some(span) = span
                && span.state == State::Attack
                && let Some(attack) = self.subject.definition().attack(span.play)
            {
                overlay::range(list, attack.range_or_default(), self.placement());
            }
        }
        if self.settings.shows(Overlay::Trail) {
            self.draw_trails(list);
        }
        let rig = self.subject.rig();
        let pose = self.pose.borrow();
        if self.settings.shows(Overlay::Skeleton) {
            overlay::skeleton(list, rig, &pose, root_matrix(root));
        }
        if self.settings.shows(Overlay::Sockets) {
            overlay::sockets(list, rig, &pose, root_matrix(root));
        }
        if let Some(marker) = self.marker {
            overlay::dot(list, root.to_world(self.position_of(marker, &pose)), 13.0, MARKER_COLOR);
        }
    }

    /// Gives where a joint or socket is in the world.
    pub fn locate(&self, marker: Marker) -> Vec3 {
        let mut pose = self.pose.borrow_mut();
        self.pose_at(self.playback.t_ms(), &mut pose).to_world(self.position_of(marker, &pose))
    }

    fn position_of(&self, marker: Marker, pose: &Pose) -> Vec3 {
        match marker {
            Marker::Joint(joint) => pose.position(joint),
            Marker::Socket(index) => self.subject.rig().sockets()[index].position(pose),
        }
    }

    /// Gives the points that leave a trail: the socket of the attack that is playing, or else those of all attacks.
    /// A model with no attacks trails the ends of its limbs.
    fn trailed(&self) -> Vec<Marker> {
        let rig = self.subject.rig();
        let attacks = &self.subject.definition().attacks;
        if attacks.is_empty() {
            let joints = rig.skeleton().joints();
            let is_end = |&index: &JointIndex| joints.iter().all(|joint| joint.parent != Some(index));
            return (0..joints.len()).map(JointIndex).filter(is_end).map(Marker::Joint).collect();
        }
        let attacks = match self.playback.moment().and_then(|moment| moment.current().play) {
            Some(MoveIndex::Attack(index)) => &attacks[index..=index],
            _ => attacks,
        };
        let strikes = |&index: &usize| attacks.iter().any(|attack| attack.contact.socket == rig.sockets()[index].id);
        (0..rig.sockets().len()).filter(strikes).map(Marker::Socket).collect()
    }

    /// Draws where each point has just been. The part inside an active window is thicker, and red.
    fn draw_trails(&mut self, list: &mut DrawList) {
        let now_ms = self.playback.t_ms();
        let markers = self.trailed();
        let mut pose = Pose::at_rest(self.subject.rig());
        let mut earlier: Vec<Vec3> = Vec::new();
        for ago_ms in (0..=TRAIL_MS.min(now_ms) / TRAIL_STEP_MS).rev().map(|step| step * TRAIL_STEP_MS) {
            // A bout is replayed step by step. The last step is now, so it ends where it was.
            if let Some(bout) = self.playback.bout_mut() {
                bout.seek(now_ms - ago_ms);
            }
            let root = self.pose_at(now_ms - ago_ms, &mut pose);
            let points: Vec<Vec3> =
                markers.iter().map(|&marker| root.to_world(self.position_of(marker, &pose))).collect();
            let is_active = match self.playback.program.timeline() {
                Some(timeline) => timeline.sample(now_ms - ago_ms).active,
                None => self.playback.moment().is_some_and(|moment| moment.current().state == State::Attack),
            };
            let (color, width) =
                if is_active { (overlay::layer_color(Layer::Attack), 4.0) } else { (MARKER_COLOR, 2.0) };
            let paint = Paint::new(color, 1.0 - 0.85 * ago_ms as f32 / TRAIL_MS as f32).on_top();
            list.lines.extend(points.iter().zip(&earlier).map(|(&from, &to)| Line { from, to, width, paint }));
            earlier = points;
        }
    }
}
