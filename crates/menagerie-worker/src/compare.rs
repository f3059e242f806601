//! The job of comparing two versions of a monster. Its answer is worded for the Changes tab.

use std::rc::Rc;

use menagerie_balance::Likeness;
use menagerie_review::{Assessment, Change, Judges, Section, Standing, Version, Weight, abridged, changes};
use monster_definition::Loaded;
use monster_gltf::Import;
use monster_rig::MonsterRig;
use serde::{Deserialize, Serialize};

use crate::lint::Standards;
use crate::{Caller, Job, Sources};

/// A longer value is cut short.
const LONGEST_VALUE_CHARS: usize = 80;

#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub before: Side,
    pub after: Side,
}

#[derive(Serialize, Deserialize)]
pub struct Side {
    pub sources: Sources,
    /// The model that the monster names, if it names one, and a hash of its files.
    #[serde(serialize_with = "crate::job::any_without_textures")]
    pub import: Option<Rc<Import>>,
    pub model_hash: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The verdicts and the simulated fights.
    pub standings: Vec<Difference>,
    /// The findings that the later version has and the earlier had not, or had only in a milder form.
    pub new_findings: Vec<NewFinding>,
    pub groups: Vec<Group>,
}

/// The changes of one kind, such as timing.
#[derive(Debug, Serialize, Deserialize)]
pub struct Group {
    pub title: String,
    pub changes: Vec<Difference>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Difference {
    pub what: String,
    pub before: String,
    pub after: String,
    /// By how much a number has changed. For any other value it is empty.
    pub by: String,
    /// The parameters of a link that shows it: a frame if it has one, and otherwise the tab that tells of it.
    pub query: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct NewFinding {
    pub code: String,
    pub message: String,
    pub is_excused: bool,
    /// The parameters of a link that shows it.
    pub query: String,
}

impl Job for Compare {
    const NAME: &'static str = "compare";
    type Answer = Result<Comparison, String>;

    async fn run(self, caller: &dyn Caller) -> Self::Answer {
        let loaded = [&self.before, &self.after].map(|side| side.sources.load());
        let [earlier, later] = &loaded;
        let before = self.before.assess(earlier, caller).await?;
        let after = self.after.assess(later, caller).await?;
        let new_findings = after.standing.remarks_beyond(Some(&before.standing)).map(|remark| NewFinding {
            code: remark.code.to_owned(),
            message: remark.message.clone(),
            is_excused: remark.weight == Weight::Excused,
            query: remark.shot.as_ref().map_or_else(|| "tab=balance".to_owned(), |shot| shot.query.clone()),
        });
        let mut changes = changes(&before, &after);
        changes.retain(|change| !change.is_of_the_standing());
        let groups = changes.chunk_by(|first, second| first.section == second.section).map(|changes| Group {
            title: changes[0].section.title().to_owned(),
            changes: changes.iter().map(worded).collect(),
        });
        Ok(Comparison {
            standings: standings(&before.standing, &after.standing),
            new_findings: new_findings.collect(),
            groups: groups.collect(),
        })
    }
}

impl Side {
    async fn assess<'a>(&'a self, loaded: &'a Loaded, caller: &dyn Caller) -> Result<Assessment<'a>, String> {
        let model = self.import.as_ref().map(|import| &import.model);
        let rig = MonsterRig::build(&loaded.definition, model).map_err(|error| error.to_string())?;
        let version = Version { loaded, model, model_hash: self.model_hash, rig: rig.into() };
        let standards = Standards::shared();
        let judges = Judges { bundle: &standards.bundle, others: &Likeness::default() };
        Ok(Assessment::new(version, judges, async || caller.pause().await).await)
    }
}

fn standings(before: &Standing, after: &Standing) -> Vec<Difference> {
    let row = |what: &str, tab: &str, read: fn(&Standing) -> Option<String>| {
        let [before, after] = [before, after].map(|standing| read(standing).unwrap_or_else(|| "-".to_owned()));
        Difference { what: what.to_owned(), before, after, by: String::new(), query: format!("tab={tab}") }
    };
    vec![
        row("Conformance", "checks", |standing| Some(standing.conformance.to_string())),
        row("Balance", "balance", |standing| Some(standing.balance.clone())),
        row("Fights won", "balance", |standing| Some(format!("{}%", standing.fights?.percent_won))),
        row("Health lost", "balance", |standing| Some(format!("{}%", standing.fights?.percent_of_health_lost))),
    ]
}

fn worded(change: &Change) -> Difference {
    let query = match (&change.seen_after, change.section) {
        (Some(sight), _) => change.query_at(sight),
        (None, Section::Timing | Section::Reach) => "tab=frames".to_owned(),
        (None, Section::Cost) => "tab=cost".to_owned(),
        (None, Section::Balance) => "tab=balance".to_owned(),
        (None, Section::Conformance) => "tab=checks".to_owned(),
        (None, Section::Pose | Section::Other) => "tab=source".to_owned(),
    };
    let [before, after] = [&change.before, &change.after].map(|value| abridged(value, LONGEST_VALUE_CHARS));
    Difference { what: change.what.clone(), before, after, by: change.difference(), query }
}
