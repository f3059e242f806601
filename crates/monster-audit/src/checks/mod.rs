//! Lists the conformance checks, and runs them all on one boss phase of a monster.
//!
//! A check is a function from a [`Specimen`] to the [`Fault`]s that it finds. To add one, give it a
//! [`Code`](crate::Code) and list it in `QUICK_CHECKS`.

mod adrift;
mod advice;
mod attachment;
mod budget;
mod chains;
mod colliders;
mod contact;
mod facing;
mod fit;
mod intrusion;
mod joints;
mod motion;
mod openings;
mod pace;
mod reach;
mod reactions;
mod sockets;
mod states;
mod strike;
mod telegraph;

pub use advice::advice;

use crate::fault::Fault;
use crate::pause::pause;
use crate::specimen::Specimen;

/// A motion may make a fault of idle this many times worse, and still count as the same fault.
const MOST_ECHO: f64 = 1.2;

/// The checks that each fit in one slice of an audit. The slower ones are `async`, and pause as they go.
const QUICK_CHECKS: &[fn(&Specimen) -> Vec<Fault<'_>>] = &[
    states::missing,
    sockets::missing,
    chains::flat,
    sockets::drifting,
    budget::exceeded,
    colliders::coverage,
    colliders::invisible_wall,
    reach::unreachable,
    strike::misses,
    strike::missing,
    telegraph::weak,
    telegraph::weak_in_chains,
    contact::oversized,
    contact::early_waves,
    pace::lingering,
    pace::unseen,
    facing::away,
    fit::wrong,
    reactions::weak_death,
    reactions::weak_stagger,
    joints::overturned,
    adrift::adrift,
    adrift::shifted_into_air,
    openings::seldom_hittable,
    openings::missing,
    motion::sliding,
    motion::popping,
];

/// Runs every check. Some of what it returns may be measures that are within their limits.
pub async fn faults(specimen: &Specimen, boss_phase: usize) -> Vec<Fault<'_>> {
    let mut faults = attachment::floating(specimen).await;
    faults.extend(motion::sinking(specimen).await);
    faults.extend(intrusion::through_body(specimen).await);
    // A later phase may crouch or grow, and has no height of its own to declare.
    if boss_phase == 0 {
        faults.extend(colliders::wrong_height(specimen));
    }
    for check in QUICK_CHECKS {
        faults.extend(check(specimen));
        pause().await;
    }
    faults
}

/// Drops each fault that only repeats one of idle, since a fault of the stance shows in every motion. `faults` has
/// those of idle first, and a higher measure is worse. Each comes with its kind, such as the joint that it is about.
fn without_echoes_of_idle<'a, Kind: PartialEq>(specimen: &Specimen, faults: Vec<(Kind, Fault<'a>)>) -> Vec<Fault<'a>> {
    let is_of_idle = |fault: &Fault<'_>| fault.frame.track.id == specimen.idle().track.id;
    let echoes_idle = |(kind, fault): &(Kind, Fault<'_>)| {
        let mut of_idle = faults.iter().take_while(|(_, other)| is_of_idle(other));
        !is_of_idle(fault)
            && of_idle.any(|(idle_kind, idle)| {
                idle.is_breach && idle_kind == kind && fault.measure.measured <= idle.measure.measured * MOST_ECHO
            })
    };
    let echoes: Vec<bool> = faults.iter().map(echoes_idle).collect();
    faults.into_iter().zip(echoes).filter(|(_, is_echo)| !is_echo).map(|((_, fault), _)| fault).collect()
}
