//! Runs every check on every boss phase, in slices short enough for a page to keep drawing.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use monster_definition::contract::ARCHETYPES;
use monster_definition::{KeyPath, MonsterDefinition, Origin, Unknown};
use monster_rig::{Model, MonsterRig, RigBuilder, RigError};

use crate::fault::Fault;
use crate::pause::pause;
use crate::report::idle_exceptions;
use crate::specimen::Specimen;
use crate::{Code, Finding, Report, Severity, Shot, checks};

/// A rig, and the definition that it was built from.
type Built<'a> = (&'a MonsterDefinition, &'a MonsterRig);

/// The verdict on a monster. `model` is the one that it names, if it names one.
pub fn check(monster: &MonsterDefinition, origin: &Origin, model: Option<&Model>) -> Report {
    Audit::new(monster, origin, model, None).finish()
}

/// [`check`], in slices.
pub struct Audit<'a> {
    work: Pin<Box<dyn Future<Output = Report> + 'a>>,
    report: Option<Report>,
}

impl<'a> Audit<'a> {
    /// The meshes of `built` serve wherever they are the same.
    pub fn new(
        monster: &'a MonsterDefinition,
        origin: &'a Origin,
        model: Option<&'a Model>,
        built: Option<Built<'a>>,
    ) -> Self {
        Self { work: Box::pin(audit(monster, origin, model, built)), report: None }
    }

    /// Does one slice of the work, and says whether there is more.
    pub fn step(&mut self) -> bool {
        if self.report.is_none()
            && let Poll::Ready(report) = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.report = Some(report);
        }
        self.report.is_none()
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Report {
        while self.step() {}
        self.report.expect("the last step leaves the report")
    }
}

async fn audit(
    monster: &MonsterDefinition,
    origin: &Origin,
    model: Option<&Model>,
    built: Option<Built<'_>>,
) -> Report {
    let lacking = monster.archetype.iter().filter(|it| !ARCHETYPES.contains(&it.as_str())).map(|archetype| {
        let message = format!("the contract lacks this: {}", Unknown::new("archetype", archetype.as_str(), ARCHETYPES));
        Finding::unmeasured(Code::NeedsCapability, message, origin.locate(&KeyPath::root("archetype")))
    });
    let (mut findings, mut before): (Vec<Finding>, Option<Specimen>) = (lacking.collect(), None);
    let mut notes = Vec::new();
    for (phase, form) in (0..).map_while(|phase| Some((phase, monster.in_phase(phase).ok()?))) {
        let earlier = before.as_ref().map(|it| (it.monster(), &*it.rig)).or(built);
        let specimen = match build(&form, model, earlier).await {
            Ok(rig) => Specimen::new(form, rig.into()),
            Err(error) => {
                let place = origin.locate(&KeyPath::parse(error.key()));
                findings.push(Finding::unmeasured(Code::InvalidDefinition, error.to_string(), place));
                break;
            }
        };
        for finding in checks::faults(&specimen).await.into_iter().map(|fault| finding(fault, phase, monster, origin)) {
            // What a later phase merely inherits has been said already.
            if findings.iter().all(|it| (&it.message, &it.place) != (&finding.message, &finding.place)) {
                findings.push(finding);
            }
        }
        if phase == 0 {
            notes = checks::advice(monster, &specimen);
        }
        before = Some(specimen);
    }
    notes.extend(idle_exceptions(monster, &findings));
    Report::new(monster.id.as_str(), findings, notes)
}

async fn build(
    monster: &MonsterDefinition,
    model: Option<&Model>,
    earlier: Option<Built<'_>>,
) -> Result<MonsterRig, RigError> {
    let mut builder =
        earlier.into_iter().fold(RigBuilder::new(monster, model)?, |builder, it| builder.reusing(monster, it));
    while builder.step()? {
        pause().await;
    }
    builder.finish()
}

fn finding(fault: Fault<'_>, boss_phase: usize, monster: &MonsterDefinition, origin: &Origin) -> Finding {
    let (frame, fixture) = (fault.frame, fault.frame.nearest_fixture().id.clone());
    let parts = [
        if boss_phase > 0 { format!("boss_phase={boss_phase}") } else { String::new() },
        if frame.is_fixture() {
            format!("fixture={fixture}")
        } else {
            format!("track={}&t={}", frame.track.id, frame.t_ms)
        },
        fault.view,
    ];
    let query = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("&");
    let written = monster.exceptions.iter().find(|it| it.code.as_str() == fault.code.as_str());
    let exception = written.filter(|_| fault.code.is_excusable() && !fault.is_unbounded).map(|it| it.reason.clone());
    let mut places = std::iter::once(&fault.path).chain(&fault.causes).map(|path| origin.locate(path));
    Finding {
        code: fault.code,
        severity: if exception.is_some() { Severity::Warning } else { Severity::Error },
        message: fault.message,
        measure: Some(fault.measure),
        place: places.find(|place| place.file == origin.file_name()).unwrap_or_else(|| origin.locate(&fault.path)),
        shot: Some(Shot { fixture, boss_phase, query }),
        exception,
    }
}
