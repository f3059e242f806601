//! Lists the conformance checks, and runs them all on one boss phase of a monster.
//!
//! A check is a function from a [`Specimen`] to the [`Fault`]s that it finds. To add one, give it a
//! [`Code`](crate::Code) and list it in `QUICK_CHECKS`.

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

use crate::fault::Fault;
use crate::pause::pause;
use crate::specimen::Specimen;

/// One check reports at most this many faults in one phase, since more would bury the others.
const MOST_FAULTS: usize = 12;

/// The checks that each fit in one slice of an audit. The slower ones are `async`, and pause as they go.
const QUICK_CHECKS: &[fn(&Specimen) -> Vec<Fault<'_>>] = &[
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

/// Runs every check, and returns the faults in the order of their codes.
pub async fn faults(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut by_check = vec![attachment::floating(specimen).await, motion::sinking(specimen).await];
    for check in QUICK_CHECKS {
        by_check.push(check(specimen));
        pause().await;
    }
    let mut faults: Vec<_> = by_check.into_iter().flat_map(|faults| faults.into_iter().take(MOST_FAULTS)).collect();
    faults.sort_by_key(|fault| fault.code);
    faults
}
