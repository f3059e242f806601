//! The checks. Lengths are weighed as shares of the monster's height.

mod advice;
mod attachment;
mod budget;
mod chains;
mod colliders;
mod motion;
mod reach;
mod sockets;
mod states;
mod strike;

pub use advice::advice;
pub use reach::{landing_range, reach};

use crate::fault::Fault;
use crate::pause::pause;
use crate::specimen::Specimen;

/// Of one check in one phase. More would bury the others.
const MOST_FAULTS: usize = 12;

const QUICK: [fn(&Specimen) -> Vec<Fault<'_>>; 11] = [
    states::missing,
    sockets::missing,
    chains::flat,
    sockets::drifting,
    budget::exceeded,
    colliders::coverage,
    reach::unreachable,
    strike::misses,
    strike::weak_telegraphs,
    motion::sliding,
    motion::popping,
];

/// In the order of their codes.
pub async fn faults(it: &Specimen) -> Vec<Fault<'_>> {
    let mut found = vec![attachment::floating(it).await, motion::sinking(it).await];
    for check in QUICK {
        found.push(check(it));
        pause().await;
    }
    let mut faults: Vec<Fault<'_>> =
        found.into_iter().flat_map(|faults| faults.into_iter().take(MOST_FAULTS)).collect();
    faults.sort_by_key(|fault| fault.code);
    faults
}
