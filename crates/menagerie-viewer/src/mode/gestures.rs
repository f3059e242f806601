//! Orbit, pan and zoom, by mouse or touch.

use std::collections::BTreeMap;

use glam::Vec2;
use menagerie_shell::input::StageEvent;
use menagerie_shell::{Host, Task};
use menagerie_stage::Orbit;

use super::ViewerMode;

/// A wheel has no release, so its gesture ends when it has been still this long.
const WHEEL_REST_MS: u32 = 250;

#[derive(Default)]
pub(super) struct Gestures {
    /// Where each pointer that is down was last, in lengths of the view's shorter side.
    pointers: BTreeMap<i32, Vec2>,
    has_moved: bool,
    wheel_rest: Option<Task>,
}

impl ViewerMode {
    pub(super) fn gesture(&mut self, event: StageEvent, host: &mut Host) {
        let shorter_side = host.platform.stage().size.min_element().max(1.0);
        match event {
            StageEvent::Down { pointer, spot, .. } => _ = self.gestures.pointers.insert(pointer, spot / shorter_side),
            StageEvent::Move { pointer, spot, pans, .. } => self.drag(pointer, spot / shorter_side, pans, host),
            StageEvent::Up { pointer, .. } => {
                self.gestures.pointers.remove(&pointer);
                if std::mem::take(&mut self.gestures.has_moved) {
                    self.settle_picture(host);
                }
            }
            StageEvent::Wheel(pixels) => {
                self.move_camera(host, |orbit| orbit.zoomed((pixels.clamp(-400.0, 400.0) * 0.0012).exp()));
                self.gestures.wheel_rest = Some(host.after(WHEEL_REST_MS, Self::settle_picture));
            }
            StageEvent::Leave => {}
        }
    }

    pub(super) fn move_camera(&mut self, host: &mut Host, change: impl FnOnce(Orbit) -> Orbit) {
        if let Some((viewport, viewer)) = self.viewport(host).zip(self.viewer.as_mut()) {
            viewer.move_camera(viewport, change);
        }
        self.touch(host);
    }

    /// Ends a gesture that has moved the picture. Settling rounds the camera, so the picture is drawn again.
    pub(super) fn settle_picture(&mut self, host: &mut Host) {
        self.settle(host);
        self.touch(host);
    }

    /// Two pointers pan and zoom, and one turns the camera or pans it.
    fn drag(&mut self, pointer: i32, to: Vec2, pans: bool, host: &mut Host) {
        let Some(last) = self.gestures.pointers.get_mut(&pointer) else { return };
        let from = std::mem::replace(last, to);
        if from == to {
            return;
        }
        self.gestures.has_moved = true;
        let other = self.gestures.pointers.iter().find(|(id, _)| **id != pointer).map(|(_, spot)| *spot);
        self.move_camera(host, |orbit| match other {
            Some(other) => {
                let pinch = from.distance(other).max(0.01) / to.distance(other).max(0.01);
                orbit.panned((to - from) / 2.0).zoomed(pinch)
            }
            None if pans => orbit.panned(to - from),
            None => orbit.turned(to - from),
        });
    }
}
