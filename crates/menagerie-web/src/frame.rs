//! The frame loop. It runs only while something changes, so a frozen scene costs nothing.

use std::cell::Cell;

use monster_view::sound::Hearing;
use wasm_bindgen::prelude::*;

use crate::app::{App, with_app};
use crate::command::{Command, send};
use crate::dom;
use crate::input::pads;

/// After a stall or a hidden tab, playback goes on from where it was.
const LONGEST_STEP_MS: f64 = 250.0;
/// While playing, the cost figures change this often, so that they can be read.
const STATS_EVERY_MS: f64 = 300.0;

thread_local! {
    static REQUESTED: Cell<bool> = const { Cell::new(false) };
    static CALLBACK: Closure<dyn Fn()> = Closure::new(run);
    /// When the last callback began, if it drew.
    static DREW_AT: Cell<Option<f64>> = const { Cell::new(None) };
    static STATS_SHOWN_AT: Cell<f64> = const { Cell::new(0.0) };
}

pub fn request() {
    if !REQUESTED.replace(true) {
        let _ = CALLBACK.with(|callback| dom::window().request_animation_frame(callback.as_ref().unchecked_ref()));
    }
}

/// Draws a frame, and returns when it is on the canvas.
pub async fn shown() {
    dom::wait_for(|resolve| {
        with_app(|app| {
            app.dirty = true;
            app.waiting.push(resolve);
        });
        request();
    })
    .await;
}

fn run() {
    REQUESTED.set(false);
    let (began, allocated) = (dom::now_ms(), crate::stats::allocations());
    let since_drawing = DREW_AT.take().map(|drew_at| began - drew_at);
    poll_pads(began);
    with_app(|app| {
        app.stats.frame_ms = since_drawing.unwrap_or(app.stats.frame_ms);
        app.drain_commands();
        if app.play.is_some() {
            if app.play_frame(began, since_drawing.unwrap_or(0.0)) {
                app.release_waiting();
            }
            return app.close_frame(began, allocated);
        }

        let played_from = app.viewer.as_ref().filter(|it| it.playback.is_playing()).map(|it| it.playback.t_ms());
        let playing = app.advance(since_drawing.unwrap_or(0.0).min(LONGEST_STEP_MS));
        let wanted = std::mem::take(&mut app.dirty) || playing;
        let drew = wanted && app.draw();
        played_from.into_iter().for_each(|from_ms| app.sound(from_ms));
        if let Some(viewer) = app.viewer.as_ref().filter(|_| wanted) {
            app.ui.show_frame(viewer);
            app.ui.show_preferences(app.has_sound(), viewer.reduced_motion);
        }
        if !playing || began - STATS_SHOWN_AT.get() > STATS_EVERY_MS {
            STATS_SHOWN_AT.set(began);
            app.ui.show_stats(&app.stats);
        }
        app.release_waiting();
        if drew {
            app.close_frame(began, allocated);
        }
    });
}

/// Not while the app is borrowed, since a pad may press a button whose handler needs it.
fn poll_pads(now_ms: f64) {
    let ui = with_app(|app| app.ui);
    if ui.is_in_game() {
        pads::poll(now_ms).into_iter().for_each(|event| send(Command::Game(event.into())));
    } else if ui.is_on_title() {
        pads::poll(now_ms).into_iter().filter(|_| !ui.is_loading()).for_each(crate::ui::work_title);
        // A frozen title draws nothing, and must still listen.
        if pads::may_be_connected() {
            request();
        }
    }
}

impl App {
    /// The browser has put the frame on the canvas by the time that it calls back again.
    fn release_waiting(&mut self) {
        for resolve in self.waiting.drain(..) {
            let _ = dom::window().request_animation_frame(&resolve);
        }
    }

    /// There is one more callback even when frozen, to time this frame.
    fn close_frame(&mut self, began_ms: f64, allocated: usize) {
        self.stats.allocations = crate::stats::allocations().wrapping_sub(allocated);
        self.stats.cpu_ms = dom::now_ms() - began_ms;
        DREW_AT.set(Some(began_ms));
        request();
    }

    /// Returns whether time ran.
    fn advance(&mut self, ms: f64) -> bool {
        let Some(viewer) = self.viewer.as_mut().filter(|viewer| viewer.playback.is_playing()) else { return false };
        let from_ms = viewer.playback.t_ms();
        viewer.playback.advance(ms * f64::from(viewer.settings.speed));
        let has_ended = !viewer.playback.is_playing();
        let is_new_second = viewer.playback.t_ms() / 1000 != from_ms / 1000;
        if has_ended || (is_new_second && self.has_played_a_bout()) {
            self.write_address();
        }
        true
    }

    /// Only playing makes a sound; scrubbing and stepping do not.
    fn sound(&mut self, since_ms: i64) {
        if let Some(viewer) = self.viewer.as_ref().filter(|_| self.has_sound()) {
            viewer
                .cues(&self.scenery, since_ms, |cue| drop(self.audio.play(&cue, Hearing::of(&cue, &self.list.camera))));
        }
    }

    /// Returns whether a frame was presented.
    pub fn draw(&mut self) -> bool {
        let viewport = self.viewport();
        let (Some(viewport), Some(viewer), Some(screen)) = (viewport, &mut self.viewer, &mut self.screen) else {
            self.stats.viewport = None;
            return false;
        };
        viewer.draw(&mut self.scenery, viewport, &mut self.list);
        let presented = screen.draw(&self.list, viewport);
        if presented {
            self.stats.record(
                screen,
                viewport,
                if viewer.playback.bout().is_some() { 1 } else { viewer.settings.count },
            );
        } else {
            self.dirty = true;
            request();
        }
        presented
    }
}
