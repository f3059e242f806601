//! Suggests the nearest valid names for a wrong one.

use std::fmt;

const SUGGESTIONS: usize = 4;
/// A set this small is given whole, since the wrong word may be a synonym and not a typo.
const SMALL_SET: usize = 10;
/// Longer text is no typo, and comparing it would cost time.
const COMPARED_CHARS: usize = 80;

/// The few valid names most like `given`, best first.
pub fn nearest<S: AsRef<str>>(given: &str, valid: impl IntoIterator<Item = S>) -> Vec<String> {
    ranked(given, valid.into_iter().map(|name| name.as_ref().to_owned()).collect())
}

/// It is not generic, so that a program holds one copy of its sort.
fn ranked(given: &str, valid: Vec<String>) -> Vec<String> {
    let given: String = given.chars().take(COMPARED_CHARS).flat_map(char::to_lowercase).collect();
    let mut scored: Vec<(f64, String)> = valid
        .into_iter()
        .map(|name| {
            let short: String = name.chars().take(COMPARED_CHARS).flat_map(char::to_lowercase).collect();
            let bonus = if given.len() > 2 && short.contains(&given) { 0.5 } else { 0.0 };
            (strsim::normalized_levenshtein(&given, &short) + bonus, name)
        })
        .collect();
    scored.sort_by(|(score, _), (other_score, _)| other_score.total_cmp(score));
    let count = if scored.len() <= SMALL_SET { SMALL_SET } else { SUGGESTIONS };
    scored.into_iter().take(count).map(|(_, name)| name).collect()
}

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Unknown {
    /// The kind of thing asked for, such as "moveset".
    pub what: &'static str,
    /// What was asked for, cut to 80 characters.
    pub given: String,
    /// Valid names, best first: all of them if there are ten or fewer, and otherwise four.
    pub nearest: Vec<String>,
}

impl Unknown {
    /// Ranks the `valid` names by their likeness to `given`.
    pub fn new<S: AsRef<str>>(what: &'static str, given: &str, valid: impl IntoIterator<Item = S>) -> Self {
        Self { what, given: given.chars().take(COMPARED_CHARS).collect(), nearest: nearest(given, valid) }
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.what, self.given)?;
        if self.nearest.is_empty() {
            write!(f, "; there is none to choose from")
        } else {
            write!(f, "; nearest: {}", self.nearest.join(", "))
        }
    }
}
