//! Finds the nearest value that passes a check, by binary search over the game's own rule.

use std::ops::RangeInclusive;

use crate::Band;

/// Returns the value in `range` that brings a figure just inside `band`, from the side on which it is `now`.
/// `figure_at` works the figure out for a value, and must never fall as the value rises.
pub fn nearest_in_band(
    range: RangeInclusive<u32>,
    now: u32,
    band: Band,
    figure_at: impl Fn(u32) -> u32,
) -> Option<u32> {
    let value = if now < band.low() {
        least(range, |value| figure_at(value) >= band.low())?
    } else {
        most(range, |value| figure_at(value) <= band.high())?
    };
    // One step of the value may take the figure right over the band.
    band.holds(figure_at(value)).then_some(value)
}

/// Returns the least value that passes. Every value above that one must pass too.
pub fn least(range: RangeInclusive<u32>, passes: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut low, mut high) = range.into_inner();
    if low > high || !passes(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(high)
}

/// Returns the greatest value that passes. Every value below that one must pass too.
fn most(range: RangeInclusive<u32>, passes: impl Fn(u32) -> bool) -> Option<u32> {
    let mirrored = |value: u32| range.start() + range.end() - value;
    least(range.clone(), |value| passes(mirrored(value))).map(mirrored)
}
