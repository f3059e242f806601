//! Defines an exception, by which an author keeps a finding on purpose, and decides which findings one covers.

use crate::Id;

record! {
    /// Accepts findings of one code, where that code can be excused.
    pub struct Exception {
        /// The finding's code.
        pub code: Id,
        /// The subject of the one finding that it accepts, as a report gives it. By default, it accepts them all.
        pub only: Option<String>,
        /// The worst measure that it accepts, in the finding's unit. By default, it accepts any.
        pub up_to: Option<f64>,
        /// Why it is meant to be so. It cannot be blank, and reports quote it.
        pub reason: String,
    }
}

/// A finding of any checker, as an exception sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raised<'a> {
    /// The name of the rule.
    pub code: &'a str,
    /// What the finding is about, such as `attacks.rake.contact`.
    pub subject: &'a str,
    /// How far it is from its limit. It is `None` if the rule measures nothing.
    pub excess: Option<Excess>,
}

/// A measure that is past its limit. Some limits are the most that is allowed, and some the least.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Excess {
    /// The value that was found.
    pub measured: f64,
    /// The last value that the rule allows.
    pub limit: f64,
}

impl Exception {
    /// Whether it names both one finding and a measure, so that it cannot excuse a worse fault later.
    pub fn is_narrow(&self) -> bool {
        self.only.is_some() && self.up_to.is_some()
    }

    /// Whether it accepts a finding, if findings of that code can be excused at all.
    pub fn covers(&self, finding: Raised<'_>) -> bool {
        let is_within = |up_to: f64| {
            finding
                .excess
                .is_some_and(|Excess { measured, limit }| (limit.min(up_to)..=limit.max(up_to)).contains(&measured))
        };
        self.names(finding) && self.up_to.is_none_or(is_within)
    }

    /// Says why it covers none of a monster's findings, or gives `None` if it covers one.
    pub fn why_unused(&self, findings: &[Raised<'_>]) -> Option<String> {
        if findings.iter().any(|&finding| self.covers(finding)) {
            return None;
        }
        let code = &self.code;
        let named = findings.iter().find(|&&finding| self.names(finding));
        let of_its_code = findings.iter().find(|finding| finding.code == code.as_str());
        Some(match (named.zip(self.up_to), self.only.as_ref().zip(of_its_code)) {
            (Some((Raised { subject, excess: Some(Excess { measured, .. }), .. }, up_to)), _) => {
                format!("The exception for {code} goes up to {up_to}, and {subject} measures {measured}.")
            }
            (Some(_), _) => format!("The exception for {code} has an up_to, and its finding has no measure."),
            (None, Some((only, other))) => {
                format!("The exception for {code} is only for {only}, and the finding is about {}.", other.subject)
            }
            (None, None) => format!("The exception for {code} is not needed: nothing raises it."),
        })
    }

    fn names(&self, finding: Raised<'_>) -> bool {
        self.code.as_str() == finding.code && self.only.as_ref().is_none_or(|only| only == finding.subject)
    }
}
