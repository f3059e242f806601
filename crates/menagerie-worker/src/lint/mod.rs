//! The job of judging whether a monster's numbers are fair. Its answer is worded for the Balance tab.

mod figures;

use std::cell::LazyCell;
use std::rc::Rc;

pub use figures::{Figures, Gauge, Leak, PhaseNote, Stretch};
use menagerie_balance::{Bundle, Likeness, Report, Severity, checklist, lint};
use monster_definition::Location;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::job::as_json;
use crate::{Caller, Job, Sources};

#[derive(Serialize, Deserialize)]
pub struct Lint {
    pub sources: Sources,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub fairness: Fairness,
    /// The verdict in words, such as "fair" or "2 warnings".
    pub verdict: String,
    /// It is `None` for a monster with no combat numbers.
    pub figures: Option<Figures>,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    /// The part of the author's checklist that needs no fights.
    pub checklist: Vec<ChecklistItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fairness {
    Errors,
    Warnings,
    Fair,
    /// The monster has no numbers to judge.
    Unjudged,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Finding {
    pub code: String,
    pub is_warning: bool,
    pub summary: String,
    /// The sum that shows the fault. It may be empty.
    pub arithmetic: String,
    /// The summary, the arithmetic and the fixes in one line.
    pub message: String,
    /// The nearest changes to the monster's file that pass.
    pub fixes: Vec<Fix>,
    pub place: Location,
    /// The reason that the file gives for allowing it.
    pub exception: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The change in words, such as `stats.defense = 8`.
    pub label: String,
    /// The path of the key, such as `attacks[0].scaling_factor`.
    pub key: String,
    #[serde(with = "as_json")]
    pub value: Value,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ChecklistItem {
    pub question: String,
    pub tick: Tick,
    /// The codes that were raised, or what the fights gave.
    pub evidence: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Tick {
    Passes,
    /// It was raised, and the file says why.
    Explained,
    Fails,
    /// There is no result to tick it from.
    Open,
}

impl From<checklist::Item> for ChecklistItem {
    fn from(item: checklist::Item) -> Self {
        let tick = match item.tick {
            checklist::Tick::Passes => Tick::Passes,
            checklist::Tick::Explained => Tick::Explained,
            checklist::Tick::Fails => Tick::Fails,
            checklist::Tick::Open => Tick::Open,
        };
        Self { question: item.question.to_owned(), tick, evidence: item.evidence }
    }
}

/// What a monster is judged against.
pub(crate) struct Standards {
    pub bundle: Bundle,
    /// The bundled monsters, for telling whether one is a copy of another.
    others: Likeness,
}

thread_local! {
    static STANDARDS: LazyCell<Rc<Standards>> = LazyCell::new(|| Rc::new(Standards::load()));
}

impl Standards {
    /// The first call reads the whole bestiary.
    pub fn shared() -> Rc<Self> {
        STANDARDS.with(|standards| Rc::clone(standards))
    }

    fn load() -> Self {
        let bundle = Bundle::bundled().expect("the bundled files load");
        let mut others = Likeness::default();
        for kind in bundle.campaign.kinds() {
            others.add(kind.definition());
        }
        Self { bundle, others }
    }
}

impl Job for Lint {
    const NAME: &'static str = "lint";
    type Answer = Judgement;

    async fn run(self, _: &dyn Caller) -> Judgement {
        let loaded = self.sources.load();
        let standards = Standards::shared();
        let report = lint(&loaded.definition, &loaded.origin, &standards.bundle, &standards.others);
        let waves = report.waves.iter().map(|wave| format!("Next wave in {} s; {}.", wave.seconds, wave.arithmetic));
        Judgement {
            fairness: fairness(&report),
            verdict: report.verdict(),
            figures: report.figures.as_ref().map(|figures| Figures::new(&loaded.definition, figures)),
            findings: report.findings.iter().map(worded).collect(),
            notes: report.notes.iter().cloned().chain(waves).collect(),
            checklist: checklist::linted(&report).into_iter().map(ChecklistItem::from).collect(),
        }
    }
}

fn fairness(report: &Report) -> Fairness {
    if report.errors() > 0 {
        Fairness::Errors
    } else if report.warnings() > 0 {
        Fairness::Warnings
    } else if report.figures.is_some() {
        Fairness::Fair
    } else {
        Fairness::Unjudged
    }
}

fn worded(finding: &menagerie_balance::Finding) -> Finding {
    // A fix to an encounter belongs in a zone's file, which the page cannot edit.
    let own_fixes = finding.fixes.iter().filter(|fix| !fix.label.starts_with("encounters"));
    let fixes = own_fixes.map(|fix| Fix { label: fix.to_string(), key: fix.key.to_string(), value: fix.value.clone() });
    Finding {
        code: finding.code.as_str().to_owned(),
        is_warning: finding.severity() == Severity::Warning,
        summary: finding.summary.clone(),
        arithmetic: finding.arithmetic.clone(),
        message: finding.message(),
        fixes: fixes.collect(),
        place: finding.place.clone(),
        exception: finding.exception.clone(),
    }
}
