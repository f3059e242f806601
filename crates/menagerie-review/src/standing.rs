//! Holds the verdicts on one version of a monster, with the findings of both checkers in one list.

use menagerie_balance::Severity;
use monster_audit::{Shot, Verdict};
use monster_definition::{Excess, Location};

pub struct Standing {
    pub conformance: Verdict,
    /// The balance linter's verdict, such as "fair" or "1 error".
    pub balance: String,
    /// This is `None` for a hero, and for a monster that did not load.
    pub fights: Option<Fights>,
    /// The findings of conformance, and then those of balance.
    pub remarks: Vec<Remark>,
}

/// How seeded fights went for average players of the monster's own level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fights {
    pub level: u32,
    /// The number of heroes.
    pub party: usize,
    pub percent_won: u32,
    pub percent_of_health_lost: u32,
}

/// A finding of either checker.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub code: &'static str,
    pub weight: Weight,
    pub subject: String,
    /// What is wrong, with its figures.
    pub message: String,
    pub excess: Option<Excess>,
    pub place: Location,
    pub shot: Option<Shot>,
    /// The reason that the file gives, if the finding is excused.
    pub exception: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Excused,
    Warning,
    Error,
}

impl Standing {
    pub fn new(
        conformance: &monster_audit::Report,
        balance: &menagerie_balance::Report,
        fights: Option<Fights>,
    ) -> Self {
        let remarks = conformance.findings.iter().map(Remark::from).chain(balance.findings.iter().map(Remark::from));
        Self { conformance: conformance.verdict, balance: balance.verdict(), fights, remarks: remarks.collect() }
    }

    /// Makes the standing of a file that did not load, from the report that says why.
    pub fn refused(report: &monster_audit::Report) -> Self {
        let remarks = report.findings.iter().map(Remark::from).collect();
        Self { conformance: report.verdict, balance: "not judged".to_owned(), fights: None, remarks }
    }

    pub fn has_errors(&self) -> bool {
        self.remarks.iter().any(|remark| remark.weight == Weight::Error)
    }

    /// Returns the findings that another version lacks, or has only in a milder form.
    pub fn remarks_beyond<'a>(&'a self, other: Option<&'a Self>) -> impl Iterator<Item = &'a Remark> {
        let known = other.map_or(&[][..], |other| &other.remarks);
        self.remarks.iter().filter(|remark| !known.iter().any(|known| known.is_as_bad_as(remark)))
    }
}

impl Remark {
    fn is_as_bad_as(&self, other: &Self) -> bool {
        let overshoot = |remark: &Self| remark.excess.map_or(0.0, |excess| (excess.measured - excess.limit).abs());
        let is_alike = self.code == other.code && self.subject == other.subject;
        is_alike && self.weight >= other.weight && overshoot(self) >= overshoot(other)
    }
}

impl Weight {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Excused => "excused",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl From<&monster_audit::Finding> for Remark {
    fn from(finding: &monster_audit::Finding) -> Self {
        Self {
            code: finding.code.as_str(),
            weight: if finding.exception.is_some() { Weight::Excused } else { Weight::Error },
            subject: finding.subject.clone(),
            message: match finding.measure {
                Some(measure) => format!("{} ({measure})", finding.message),
                None => finding.message.clone(),
            },
            excess: finding.raised().excess,
            place: finding.place.clone(),
            shot: finding.shot.clone(),
            exception: finding.exception.clone(),
        }
    }
}

impl From<&menagerie_balance::Finding> for Remark {
    fn from(finding: &menagerie_balance::Finding) -> Self {
        Self {
            code: finding.code.as_str(),
            weight: match finding.severity() {
                Severity::Error => Weight::Error,
                Severity::Warning if finding.exception.is_some() => Weight::Excused,
                Severity::Warning => Weight::Warning,
            },
            subject: finding.subject.clone(),
            message: finding.message(),
            excess: finding.excess,
            place: finding.place.clone(),
            shot: finding.fixture.as_ref().map(|fixture| Shot {
                fixture: fixture.clone(),
                boss_phase: 0,
                query: format!("fixture={fixture}"),
            }),
            exception: finding.exception.clone(),
        }
    }
}
