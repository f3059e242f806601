//! Judges both versions of each monster, and keeps all that any kind of output tells of them.

use futures::FutureExt;
use menagerie_balance::{Bundle, Likeness};
use menagerie_review::{Assessment, Change, Judges, Remark, Standing, Version, Weight, changes, picture};
use monster_audit::sheet::Picture;
use rayon::prelude::*;

use super::versions::{Opened, Pair, Side, Versions};
use crate::failure::Failure;
use crate::links::{BaseUrl, Links};
use crate::print::progress;

pub struct Compared {
    pub id: String,
    /// The argument or the path of the later version, or of the earlier one if the monster was removed.
    pub source: String,
    pub before: Option<Judged>,
    pub after: Option<Judged>,
    /// It is empty unless both versions loaded.
    pub changes: Vec<Change>,
    pub picture: Option<Picture>,
}

pub struct Judged {
    /// The argument that named it, or its path from the repository's root.
    pub source: String,
    pub standing: Standing,
    /// This is `None` if the file did not load.
    pub links: Option<Links>,
    /// The path of its model, which no link can carry.
    pub model: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    Drawn,
    Skipped,
}

pub fn compare(
    versions: Versions,
    bundle: &Bundle,
    site: &BaseUrl,
    pictures: Pictures,
) -> Result<Vec<Compared>, Failure> {
    let Versions { pairs, others_before, others_after } = versions;
    let compare_pair = |Pair { mut before, mut after }| {
        if pictures == Pictures::Drawn {
            before.iter_mut().chain(&mut after).for_each(decode_images);
        }
        let earlier = before.as_ref().map(|side| assess(side, bundle, &others_before));
        let later = after.as_ref().map(|side| assess(side, bundle, &others_after));
        let [loaded_earlier, loaded_later] = [&earlier, &later].map(|side| side.as_ref()?.as_ref().ok());
        let changes =
            loaded_earlier.zip(loaded_later).map(|(earlier, later)| changes(earlier, later)).unwrap_or_default();
        let picture = match loaded_later {
            Some(later) if pictures == Pictures::Drawn => picture(loaded_earlier, later, &changes),
            _ => None,
        };
        let judged = |side: &Option<Side>, assessment: Option<Result<Assessment<'_>, Standing>>| {
            let Some((side, assessment)) = side.as_ref().zip(assessment) else { return Ok(None) };
            let input = side.opened.as_ref().ok().map(|opened| &opened.input).filter(|_| assessment.is_ok());
            Ok::<_, Failure>(Some(Judged {
                source: side.source.clone(),
                standing: assessment.map_or_else(|refused| refused, |assessment| assessment.standing),
                links: input.map(|input| site.links(input)).transpose()?,
                model: input.and_then(|input| input.model_path()),
            }))
        };
        let Some(Side { id, source, .. }) = after.as_ref().or(before.as_ref()) else { return Ok(None) };
        Ok(Some(Compared {
            id: id.clone(),
            source: source.clone(),
            before: judged(&before, earlier)?,
            after: judged(&after, later)?,
            changes,
            picture,
        }))
    };
    progress::count(pairs.len(), "monsters");
    pairs.into_par_iter().map(compare_pair).inspect(|_| progress::advance()).filter_map(Result::transpose).collect()
}

/// A texture that cannot be decoded makes the version one that does not open.
fn decode_images(side: &mut Side) {
    if let Ok(Opened { input, import: Some(import), .. }) = &mut side.opened
        && let Err(error) = import.decode_images()
    {
        side.opened = Err(Failure::Model { path: input.model_path().unwrap_or_default(), error });
    }
}

/// The error is the standing of a version that does not open or cannot be built.
fn assess<'a>(side: &'a Side, bundle: &Bundle, others: &Likeness) -> Result<Assessment<'a>, Standing> {
    let refused = |failure: &Failure| {
        let report = failure.to_report(&side.id);
        Standing::refused(
            &report.unwrap_or_else(|| monster_audit::Report::unreadable(&side.id, &side.source, failure.to_string())),
        )
    };
    let Opened { input, import, model_hash } = side.opened.as_ref().map_err(refused)?;
    let rig = input.rig_of(&input.loaded.definition, import.as_ref()).map_err(|failure| refused(&failure))?;
    let model = import.as_ref().map(|import| &import.model);
    let version = Version { loaded: &input.loaded, model, model_hash: *model_hash, rig: rig.into() };
    let work = Assessment::new(version, Judges { bundle, others }, async || {});
    Ok(work.now_or_never().expect("work that never pauses is done at once"))
}

impl Compared {
    /// Returns "added", "removed" or "changed".
    pub fn status(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        }
    }

    /// Returns the findings that the later version has and the earlier had not, or had only in a milder form.
    pub fn new_remarks(&self) -> Vec<&Remark> {
        let before = self.before.as_ref().map(|before| &before.standing);
        self.after.iter().flat_map(|after| after.standing.remarks_beyond(before)).collect()
    }

    /// Returns the findings of the earlier version that the later has no trace of.
    pub fn mended_remarks(&self) -> Vec<&Remark> {
        let (Some(before), Some(after @ Judged { links: Some(_), .. })) = (&self.before, &self.after) else {
            return Vec::new();
        };
        let is_gone = |remark: &&Remark| {
            !after.standing.remarks.iter().any(|kept| kept.code == remark.code && kept.subject == remark.subject)
        };
        before.standing.remarks.iter().filter(is_gone).collect()
    }

    /// Returns the weight of the worst new finding.
    pub fn harm(&self) -> Option<Weight> {
        self.new_remarks().iter().map(|remark| remark.weight).max()
    }
}
