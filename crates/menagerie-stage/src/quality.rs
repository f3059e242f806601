//! Gives up fine detail, and then resolution and shadows, while the GPU cannot keep up. Figures, markers and panels are never touched.

use monster_render::Detail;

/// Each level of quality, from the best down.
const STEPS: [Quality; 5] = [
    Quality::FULL,
    Quality::LOW,
    Quality { scale: 0.75, ..Quality::LOW },
    Quality { scale: 0.75, has_shadows: false, ..Quality::LOW },
    Quality { scale: 0.5, has_shadows: false, ..Quality::LOW },
];
/// A batch is judged once it has this many frames and has lasted this long.
const BATCH_FRAMES: u32 = 4;
const BATCH_MS: f64 = 1000.0;
/// A longer mean frame time than this is slow: under 42 frames a second.
const SLOW_MS: f64 = 24.0;
/// A shorter mean frame time than this is fast: over 55 frames a second.
const FAST_MS: f64 = 18.0;
/// A longer gap between frames is a hidden tab or a stall, and is ignored.
const LONGEST_FRAME_MS: f64 = 10_000.0;
/// The first step up is tried after this many fast batches in a row.
const FAST_BATCHES_TO_STEP_UP: u32 = 8;
/// The wait before a step up is doubled at most this many times.
const MOST_DOUBLINGS: u32 = 5;
/// One frame time is plainly longer than another beyond this ratio.
const PLAINLY_LONGER: f64 = 1.15;

/// How well a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// The factor on the pixel ratio, from 0.5 to 1.
    pub scale: f32,
    pub has_shadows: bool,
    pub detail: Detail,
}

impl Quality {
    pub const FULL: Self = Self { scale: 1.0, has_shadows: true, detail: Detail::Fine };
    /// The best of the low tier.
    pub const LOW: Self = Self { detail: Detail::Plain, ..Self::FULL };
}

/// Watches frame times, and chooses the quality to draw at.
#[derive(Clone, Debug, Default)]
pub struct Governor {
    /// The index of the present quality in `STEPS`.
    step: usize,
    batch: FrameBatch,
    /// The mean frame time when full quality was last in use.
    full_quality_ms: f64,
    /// A frame time that the lowest step did not shorten, as on a screen that is held to 30 frames a second. It no
    /// longer counts as slow. It is 0 until one is found.
    accepted_ms: f64,
    /// Counts the fast batches in a row.
    fast_batches: u32,
    /// Counts the steps up. Each doubles the wait for the next, so that the quality does not flicker between two steps.
    steps_up: u32,
}

impl Governor {
    pub fn quality(&self) -> Quality {
        STEPS[self.step]
    }

    /// Takes in one frame. `frame_ms` is the time since the last, and `cpu_ms` is the main thread's part of that.
    pub fn observe(&mut self, frame_ms: f64, cpu_ms: f64) {
        if frame_ms <= 0.0 || frame_ms > LONGEST_FRAME_MS {
            return;
        }
        self.batch.add(frame_ms, cpu_ms);
        if self.batch.is_complete() {
            let batch = std::mem::take(&mut self.batch);
            self.judge(&batch);
        }
    }

    fn judge(&mut self, batch: &FrameBatch) {
        let mean_ms = batch.mean_frame_ms();
        self.fast_batches = if mean_ms < FAST_MS { self.fast_batches + 1 } else { 0 };
        if self.step == 0 {
            self.full_quality_ms = mean_ms;
        }
        let is_slow = mean_ms > SLOW_MS.max(self.accepted_ms * PLAINLY_LONGER);
        let fast_batches_needed = FAST_BATCHES_TO_STEP_UP << self.steps_up.min(MOST_DOUBLINGS);
        if is_slow && batch.waits_for_gpu() {
            self.step_down(mean_ms);
        } else if self.step > 0 && self.fast_batches >= fast_batches_needed {
            self.step -= 1;
            self.fast_batches = 0;
            self.steps_up += 1;
        }
    }

    /// Lowers the quality. If even the lowest is no faster than the best was, it goes back to the best.
    fn step_down(&mut self, mean_ms: f64) {
        if self.step + 1 < STEPS.len() {
            self.step += 1;
            return;
        }
        let is_unchanged =
            self.full_quality_ms < mean_ms * PLAINLY_LONGER && mean_ms < self.full_quality_ms * PLAINLY_LONGER;
        if is_unchanged {
            self.step = 0;
            self.accepted_ms = mean_ms;
        }
    }
}

/// Frames that are judged together, so that one hitch changes nothing.
#[derive(Clone, Debug, Default)]
struct FrameBatch {
    frames: u32,
    total_ms: f64,
    longest_ms: f64,
    /// The main thread's part of the total.
    cpu_ms: f64,
}

impl FrameBatch {
    fn add(&mut self, frame_ms: f64, cpu_ms: f64) {
        self.frames += 1;
        self.total_ms += frame_ms;
        self.longest_ms = self.longest_ms.max(frame_ms);
        self.cpu_ms += cpu_ms;
    }

    fn is_complete(&self) -> bool {
        self.frames >= BATCH_FRAMES && self.total_ms >= BATCH_MS
    }

    /// Gives the mean time of all its frames but the longest.
    fn mean_frame_ms(&self) -> f64 {
        (self.total_ms - self.longest_ms) / f64::from(self.frames - 1)
    }

    /// Says whether the main thread was idle for most of the time. If it was not, a lower quality would not help.
    fn waits_for_gpu(&self) -> bool {
        self.cpu_ms * 2.0 < self.total_ms
    }
}
