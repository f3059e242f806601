//! Tells a fault of an artist's clip from the sign of a wrong guess, and points the user at that guess.

use monster_audit::{Code, Finding, Report, Severity};

use super::guess::{Confidence, Guesser};

/// No artist's foot slides by this percentage of the height, and no body stands that far into the floor.
const WILDEST_SLIDE: f64 = 50.0;
const DEEPEST_STANCE: f64 = 25.0;

/// Returns the keys of the guesses that a finding casts doubt on. The importer never excuses a finding that has any.
pub fn suspects(finding: &Finding) -> Vec<String> {
    let measured = finding.measure.map_or(0.0, |measure| measure.measured);
    let state = finding
        .place
        .key
        .strip_prefix("body.states.")
        .map(|rest| format!("state.{}", rest.split('.').next().unwrap_or(rest)));
    let keys = |keys: &[&str]| keys.iter().map(|key| key.to_string()).collect::<Vec<_>>();
    match finding.code {
        Code::WrongFit if finding.subject == "up" => keys(&["up"]),
        Code::WrongFit if finding.subject == "yaw" => keys(&["yaw", "state.pursue"]),
        Code::WrongFit => state.map_or(keys(&["attack.1"]), |state| vec![state]),
        Code::FootSlide if measured >= WILDEST_SLIDE => state.into_iter().chain(keys(&["yaw"])).collect(),
        Code::GroundPenetration if measured >= DEEPEST_STANCE && state.as_deref() == Some("state.idle") => {
            keys(&["offset", "up", "joint.shoulder-l", "joint.hip-l"])
        }
        _ => Vec::new(),
    }
}

/// Casts doubt on each guess that a failed check points at, and says so in a note.
pub fn point_at_guesses(report: &Report, guesser: &mut Guesser<'_>) {
    for finding in report.findings.iter().filter(|finding| finding.severity == Severity::Error) {
        let suspects = suspects(finding);
        if suspects.is_empty() {
            continue;
        }
        for guess in guesser.guesses.iter_mut().filter(|guess| suspects.contains(&guess.key)) {
            guess.confidence = Confidence::Doubtful;
        }
        let note = format!(
            "It fails {} in a way that a wrong guess would cause. Look at {}.",
            finding.code,
            suspects.join(" and ")
        );
        if !guesser.notes.contains(&note) {
            guesser.notes.push(note);
        }
    }
}
