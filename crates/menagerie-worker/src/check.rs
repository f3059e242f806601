//! The job of checking that a monster conforms to the contract. Its answer is worded for the Checks tab.

use std::rc::Rc;

use menagerie_studio::{Mend, mend_for};
use monster_audit::{Audit, Code, Report};
use monster_definition::{Location, MonsterDefinition};
use monster_gltf::Import;
use monster_rig::{MonsterRig, RigMeshes};
use serde::{Deserialize, Serialize};

use crate::{Caller, Job, Sources};

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub sources: Sources,
    /// The model that the monster names, if it names one.
    #[serde(serialize_with = "crate::job::any_without_textures")]
    pub import: Option<Rc<Import>>,
    /// The phase that the page has built, and its meshes. They spare the check some meshing.
    pub boss_phase: usize,
    pub meshes: RigMeshes,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Checked {
    /// The verdict's name in reports, such as `conforms-with-exceptions`.
    pub verdict_id: String,
    /// The verdict in words.
    pub verdict: String,
    /// What the verdict means, as a sentence.
    pub meaning: String,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    /// Every code that is measured, whether or not it was raised.
    pub codes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Finding {
    pub code: String,
    pub message: String,
    /// What was measured, and the limit.
    pub measure: Option<String>,
    pub place: Location,
    pub shot: Option<Shot>,
    /// The reason that the file gives for allowing it.
    pub exception: Option<String>,
    pub mend: Option<Mend>,
}

/// The frozen frame that shows a finding.
#[derive(Debug, Serialize, Deserialize)]
pub struct Shot {
    /// The ID of the nearest fixture, which is a named millisecond of a track.
    pub fixture: String,
    /// The viewer's link for it, less the monster.
    pub query: String,
}

impl Job for Check {
    const NAME: &'static str = "check";
    type Answer = Checked;

    async fn run(self, caller: &dyn Caller) -> Checked {
        let loaded = self.sources.load();
        let model = self.import.as_ref().map(|import| &import.model);
        let form = loaded.definition.in_phase(self.boss_phase).expect("the page has built this phase");
        let rig = MonsterRig::with_meshes(&form, model, self.meshes).expect("the page has built this rig");
        let mut audit =
            Audit::remembering(&loaded.definition, &loaded.origin, model, Some((&form, &rig)), caller.memory());
        while audit.step() {
            caller.pause().await;
        }
        let balance_codes = menagerie_balance::Code::ALL.iter().map(|code| code.as_str());
        worded(audit.finish().sharing_exceptions(balance_codes), &loaded.definition)
    }
}

fn worded(report: Report, monster: &MonsterDefinition) -> Checked {
    use monster_audit::Verdict;
    let meaning = match report.verdict {
        Verdict::Conforms => "Measured on the built rig and its real timelines, in every phase.",
        Verdict::ConformsWithExceptions => "Each finding has a written exception.",
        Verdict::NeedsCapability => "The file asks for something that the contract lacks.",
        Verdict::Fails => "Mend each finding, or excuse it under \"exceptions\" where that is allowed.",
    };
    let findings = report.findings.into_iter().map(|finding| Finding {
        mend: mend_for(&finding, monster),
        code: finding.code.as_str().to_owned(),
        message: finding.message,
        measure: finding.measure.map(|measure| measure.to_string()),
        place: finding.place,
        shot: finding.shot.map(|shot| Shot { fixture: shot.fixture, query: shot.query }),
        exception: finding.exception,
    });
    let measured = Code::ALL.iter().filter(|&&code| code < Code::NeedsCapability);
    Checked {
        verdict_id: report.verdict.as_str().to_owned(),
        verdict: report.verdict.to_string(),
        meaning: meaning.to_owned(),
        findings: findings.collect(),
        notes: report.notes,
        codes: measured.map(|code| code.as_str().to_owned()).collect(),
    }
}
