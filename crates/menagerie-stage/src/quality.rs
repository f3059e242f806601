//! Gives up resolution and shadows while the GPU cannot keep up. Figures, markers and panels are never touched.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Of the pixel ratio.
    pub scale: f32,
    pub has_shadows: bool,
}

impl Quality {
    pub const FULL: Self = Self { scale: 1.0, has_shadows: true };
}

const STEPS: [Quality; 4] = [
    Quality::FULL,
    Quality { scale: 0.75, has_shadows: true },
    Quality { scale: 0.75, has_shadows: false },
    Quality { scale: 0.5, has_shadows: false },
];
/// Frames are judged together, so that one hitch changes nothing.
const SPELL: (u32, f64) = (8, 1000.0);
/// Mean frame times: under 42 frames a second, and over 55.
const SLOW_MS: f64 = 24.0;
const FAST_MS: f64 = 18.0;
/// A longer gap is a hidden tab or a stall.
const LONGEST_FRAME_MS: f64 = 2000.0;
/// Fast spells before a step up is first tried.
const PATIENCE: u32 = 8;
/// One pace is plainly slower than another beyond this ratio.
const PLAINLY: f64 = 1.15;

#[derive(Clone, Debug, Default)]
pub struct Governor {
    step: usize,
    /// Of the spell so far: frames, their time, the longest, and the main thread's share.
    frames: u32,
    total_ms: f64,
    longest_ms: f64,
    cpu_ms: f64,
    /// The pace at which full quality was given up.
    left_at_ms: f64,
    /// A pace that the lowest step did not better, such as that of a screen that is held to 30 frames a second.
    accepted_ms: f64,
    fast_spells: u32,
    /// Each doubles the wait for the next, so that it does not flicker between two steps.
    steps_up: u32,
}

impl Governor {
    pub fn quality(&self) -> Quality {
        STEPS[self.step]
    }

    /// Call it each frame, with the time since the last and what the main thread took of that.
    pub fn observe(&mut self, frame_ms: f64, cpu_ms: f64) {
        if frame_ms <= 0.0 || frame_ms > LONGEST_FRAME_MS {
            return;
        }
        self.frames += 1;
        self.total_ms += frame_ms;
        self.longest_ms = self.longest_ms.max(frame_ms);
        self.cpu_ms += cpu_ms;
        if self.frames >= SPELL.0 && self.total_ms >= SPELL.1 {
            let pace_ms = (self.total_ms - self.longest_ms) / f64::from(self.frames - 1);
            self.judge(pace_ms, self.cpu_ms * 2.0 < self.total_ms);
            (self.frames, self.total_ms, self.longest_ms, self.cpu_ms) = (0, 0.0, 0.0, 0.0);
        }
    }

    fn judge(&mut self, pace_ms: f64, waits_for_gpu: bool) {
        self.fast_spells = if pace_ms < FAST_MS { self.fast_spells + 1 } else { 0 };
        if self.step == 0 {
            self.left_at_ms = pace_ms;
        }
        if pace_ms > SLOW_MS.max(self.accepted_ms * PLAINLY) && waits_for_gpu {
            if self.step + 1 < STEPS.len() {
                self.step += 1;
            } else if self.left_at_ms < pace_ms * PLAINLY && pace_ms < self.left_at_ms * PLAINLY {
                (self.step, self.accepted_ms) = (0, pace_ms);
            }
        } else if self.step > 0 && self.fast_spells >= PATIENCE << self.steps_up.min(5) {
            (self.step, self.fast_spells, self.steps_up) = (self.step - 1, 0, self.steps_up + 1);
        }
    }
}
