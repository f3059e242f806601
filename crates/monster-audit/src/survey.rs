//! Lists what the checks measure on a monster whether or not it passes. The limits are set from such lists.

use std::task::{Context, Poll, Waker};

use monster_definition::MonsterDefinition;
use monster_rig::{Model, MonsterRig, RigError};

use crate::specimen::Specimen;
use crate::{Code, Measure, checks};

/// One measure of one thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The rule that limits it.
    pub code: Code,
    /// What was measured, as a finding would name it.
    pub subject: String,
    /// The value and its limit.
    pub measure: Measure,
    /// True if it would be a finding.
    pub is_breach: bool,
    /// What the finding would say.
    pub message: String,
}

/// Measures a monster in every boss phase. Some checks, such as that of sockets, give a reading only for a breach.
pub fn survey(monster: &MonsterDefinition, model: Option<&Model>) -> Result<Vec<Reading>, RigError> {
    let mut readings = Vec::new();
    for phase in 0.. {
        let Ok(form) = monster.in_phase(phase) else { break };
        let rig = MonsterRig::build(&form, model)?;
        let specimen = Specimen::new(form, rig.into());
        let mut work = std::pin::pin!(checks::faults(&specimen, phase));
        let faults = loop {
            if let Poll::Ready(faults) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                break faults;
            }
        };
        readings.extend(faults.into_iter().map(|fault| Reading {
            code: fault.code,
            subject: fault.subject.unwrap_or_else(|| monster.label(&fault.path)),
            measure: fault.measure,
            is_breach: fault.is_breach,
            message: fault.message,
        }));
    }
    Ok(readings)
}
