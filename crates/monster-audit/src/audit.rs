//! Runs every check on every boss phase, in slices short enough for a page to keep drawing.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use monster_definition::contract::ARCHETYPES;
use monster_definition::{KeyPath, MonsterDefinition, Origin, Unknown};
use monster_rig::{Model, MonsterRig, RigBuilder, RigError, RigMeshes};

use crate::fault::Fault;
use crate::pause::pause;
use crate::report::notes_on_exceptions;
use crate::specimen::Specimen;
use crate::{Code, Finding, Memory, Report, Rigged, Severity, Shot, checks};

/// At most this many findings of one code are reported for one phase, since more would bury the others.
pub const MOST_OF_A_CODE: usize = 12;

/// A definition, and the rig that was built from it.
type Built<'a> = (&'a MonsterDefinition, &'a MonsterRig);

/// Checks a monster against the contract. `model` is the imported model that it names, if it names one.
pub fn check(monster: &MonsterDefinition, origin: &Origin, model: Option<&Model>) -> Report {
    Audit::new(monster, origin, model, None).finish()
}

/// Does the work of [`check`] in slices, so that the caller can do other things between them.
pub struct Audit<'a> {
    work: Pin<Box<dyn Future<Output = Report> + 'a>>,
    report: Option<Report>,
}

impl<'a> Audit<'a> {
    /// Starts an audit. The meshes of a rig that is already `built` are reused wherever they would be the same.
    pub fn new(
        monster: &'a MonsterDefinition,
        origin: &'a Origin,
        model: Option<&'a Model>,
        built: Option<Built<'a>>,
    ) -> Self {
        Self::remembering(monster, origin, model, built, Memory::default())
    }

    /// Like [`new`](Self::new), but it measures only what is not in `memory`, and adds that. The report is the same.
    pub fn remembering(
        monster: &'a MonsterDefinition,
        origin: &'a Origin,
        model: Option<&'a Model>,
        built: Option<Built<'a>>,
        memory: Memory,
    ) -> Self {
        Self { work: Box::pin(audit(monster, origin, model, built, memory)), report: None }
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

    /// Does whatever work is left, and returns the report.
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
    memory: Memory,
) -> Report {
    memory.begin_audit();
    let mut findings = Vec::new();
    if let Some(archetype) = &monster.archetype
        && !ARCHETYPES.contains(&archetype.as_str())
    {
        let message = format!("the contract lacks this: {}", Unknown::new("archetype", archetype.as_str(), ARCHETYPES));
        findings.push(Finding::unmeasured(Code::NeedsCapability, message, origin.locate(&KeyPath::root("archetype"))));
    }
    let mut notes = checks::advice(monster);
    let mut previous_phase: Option<Specimen> = None;
    for phase in 0.. {
        let Ok(form) = monster.in_phase(phase) else { break };
        // A model can change under the same definition, so only a generated body's meshes are remembered.
        let remembered = if model.is_none() { memory.rigs() } else { Vec::new() };
        let mut known: Vec<Built<'_>> = built.into_iter().collect();
        known.extend(previous_phase.as_ref().map(|specimen| (specimen.monster(), &*specimen.rig)));
        known.extend(remembered.iter().map(|rigged| (&rigged.monster, &*rigged.rig)));
        let with_its_meshes = known.iter().find(|(other, _)| RigMeshes::are_shared(&form, other));
        let with_its_shape = || known.iter().find(|(other, _)| RigMeshes::have_one_shape(&form, other));
        let reusable = with_its_meshes.or_else(with_its_shape).copied();
        let specimen = match build_rig(&form, model, reusable).await {
            Ok(rig) => Specimen::new(form, rig.into()).with_memory(memory.clone()),
            Err(error) => {
                let place = origin.locate(&KeyPath::parse(error.key()));
                findings.push(Finding::unmeasured(Code::InvalidDefinition, error.to_string(), place));
                break;
            }
        };
        if model.is_none() {
            memory.keep_rig(Rigged { monster: specimen.monster().clone(), rig: specimen.rig.clone() });
        }
        let breaches = checks::faults(&specimen, phase).await.into_iter().filter(|fault| fault.is_breach);
        let found = breaches.map(|fault| to_finding(fault, phase, monster, origin)).collect();
        for finding in foremost(found) {
            if !findings.iter().any(|known| repeats(&finding, known)) {
                findings.push(finding);
            }
        }
        previous_phase = Some(specimen);
    }
    notes.extend(notes_on_exceptions(monster, &findings));
    Report::new(monster.id.as_str(), findings, notes)
}

/// Keeps the first few findings of each code. Errors come first, so that excused findings cannot crowd one out.
fn foremost(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.code, finding.exception.is_some()));
    let by_code = findings.chunk_by(|first, second| first.code == second.code);
    by_code.flat_map(|findings| findings.iter().take(MOST_OF_A_CODE).cloned()).collect()
}

/// Returns whether a finding only says again, for a later phase, what has been said already.
fn repeats(finding: &Finding, known: &Finding) -> bool {
    known.message == finding.message && known.place == finding.place && known.severity == finding.severity
}

async fn build_rig(
    monster: &MonsterDefinition,
    model: Option<&Model>,
    reusable: Option<Built<'_>>,
) -> Result<MonsterRig, RigError> {
    let mut builder = RigBuilder::new(monster, model)?;
    if let Some(reusable) = reusable {
        builder = builder.reusing(monster, reusable);
    }
    while builder.step()? {
        pause().await;
    }
    builder.finish()
}

/// Places a fault in the file, and applies the file's exception for it, if there is one.
fn to_finding(fault: Fault<'_>, boss_phase: usize, monster: &MonsterDefinition, origin: &Origin) -> Finding {
    let mut places = std::iter::once(&fault.path).chain(&fault.causes).map(|path| origin.locate(path));
    let place_in_own_file = places.find(|place| place.file == origin.file_name());
    let mut finding = Finding {
        code: fault.code,
        severity: Severity::Error,
        measure: Some(fault.measure),
        place: place_in_own_file.unwrap_or_else(|| origin.locate(&fault.path)),
        shot: Some(shot(&fault, boss_phase)),
        exception: None,
        subject: fault.subject.unwrap_or_else(|| monster.label(&fault.path)),
        message: fault.message,
    };
    if fault.code.is_excusable()
        && !fault.is_inexcusable
        && let Some(exception) = monster.exceptions.iter().find(|exception| exception.covers(finding.raised()))
    {
        finding.severity = Severity::Warning;
        finding.exception = Some(exception.reason.clone());
    }
    finding
}

fn shot(fault: &Fault<'_>, boss_phase: usize) -> Shot {
    let frame = fault.frame;
    let fixture = frame.nearest_fixture().id.clone();
    let mut parameters = Vec::new();
    if boss_phase > 0 {
        parameters.push(format!("boss_phase={boss_phase}"));
    }
    if frame.is_fixture() {
        parameters.push(format!("fixture={fixture}"));
    } else {
        parameters.push(format!("track={}&t={}", frame.track.id, frame.t_ms));
    }
    if !fault.view.is_empty() {
        parameters.push(fault.view.clone());
    }
    Shot { fixture, boss_phase, query: parameters.join("&") }
}
