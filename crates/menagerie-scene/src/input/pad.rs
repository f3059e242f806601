//! When a gamepad's button went down.

/// A browser may hear of a change this long before it shows it to the page.
const LAG_MS: f64 = 50.0;

/// The page's time of a change that was not there at the last poll, and is now.
///
/// `Gamepad.timestamp` should be in the page's milliseconds. WebKit gives seconds, and not always from the page's start.
/// So it is believed only in a unit that puts it between the two polls.
pub fn press_time(timestamp: f64, last_poll_ms: f64, now_ms: f64) -> f64 {
    let mut readings = [timestamp, timestamp * 1000.0].into_iter();
    let believed = readings.find(|at_ms| (last_poll_ms - LAG_MS..=now_ms + 1.0).contains(at_ms));
    believed.map_or(now_ms, |at_ms| at_ms.min(now_ms))
}
