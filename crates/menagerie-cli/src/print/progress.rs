//! Shows how a long verb is getting on, in one line of standard error. Nothing is shown unless that is a terminal.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const REDRAWN_EVERY: Duration = Duration::from_millis(200);

static LINE: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Shows what is being done, such as "Importing", and for how long, until `work` ends.
pub fn during<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    LINE.set_style(style("{spinner} {prefix}, {elapsed} so far"));
    LINE.set_prefix(doing);
    LINE.set_draw_target(ProgressDrawTarget::stderr());
    LINE.enable_steady_tick(REDRAWN_EVERY);
    let outcome = work();
    LINE.finish_and_clear();
    outcome
}

/// Turns the line into a bar of so many things, such as "fights". Call [`advance`] after each.
pub fn count(total: usize, things: &'static str) {
    if total > 1 {
        LINE.reset();
        LINE.set_length(total as u64);
        LINE.set_message(things);
        LINE.set_style(style("{prefix} {wide_bar} {human_pos} of {human_len} {msg}, {eta} left"));
    }
}

pub fn advance() {
    LINE.inc(1);
}

/// Takes the line away while something else is printed.
pub(super) fn aside<T>(print: impl FnOnce() -> T) -> T {
    LINE.suspend(print)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
