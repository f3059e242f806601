//! The nearest value that passes, found by asking the rule itself.

use std::ops::RangeInclusive;

/// The least that passes, where all above it do too.
pub fn least(range: RangeInclusive<u32>, passes: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut low, mut high) = range.into_inner();
    if low > high || !passes(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    Some(high)
}

/// The most that passes, where all below it do too.
pub fn most(range: RangeInclusive<u32>, passes: impl Fn(u32) -> bool) -> Option<u32> {
    let mirrored = |it: u32| range.start() + range.end() - it;
    least(range.clone(), |it| passes(mirrored(it))).map(mirrored)
}
