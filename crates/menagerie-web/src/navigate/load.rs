//! Fetches, decodes and builds what a link names.

use std::rc::Rc;

use menagerie_scene::{Files, Link, OpenError, Origin, Reading, Subject, SubjectBuilder};

use super::{Failure, Ticket};
use crate::app::with_app;
use crate::{dom, fetch};

/// The files that one `src=` may pull in.
const MOST_FILES: usize = 64;

/// `None` if the subject that is up will do.
pub(super) async fn subject_for(link: &Link, ticket: Ticket) -> Result<Option<Subject>, Failure> {
    let origin = match &link.origin {
        Some(origin) => origin.clone(),
        None => Origin::Bundled(menagerie_assets::featured_monster().to_owned()),
    };
    let known = with_app(|app| {
        let subject = app.viewer.as_ref()?.subject();
        (subject.origin == origin).then(|| (subject.reading.clone(), subject.boss_phase))
    });
    let reading = match (&origin, known) {
        // A file at an address may have been saved again, so it is always fetched.
        (Origin::Url(url), _) => Rc::new(with_pixels(fetched(url).await?).await?),
        (_, Some((_, phase))) if phase == link.boss_phase => return Ok(None),
        (_, Some((reading, _))) => reading,
        (Origin::Bundled(id), None) => Rc::new(Reading::bundled(id)?),
        (Origin::Packed(packed), None) => Rc::new(Reading::packed(packed)?),
        (Origin::Local(name), None) => {
            let cause = "this link names a file on someone's own computer; drop that file on the page".to_owned();
            return Err(OpenError::File { path: name.clone(), cause }.into());
        }
    };
    build(origin, reading, link.boss_phase, ticket).await.map(Some)
}

/// Loading is synchronous, so it is tried again after fetching each file that it turns out to need.
async fn fetched(url: &str) -> Result<Reading, OpenError> {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    let mut files = Files::default();
    files.0.insert(path.to_owned(), fetch::url(url).await);
    loop {
        let reading = Reading::file(path, &files);
        let wanted = reading.as_ref().err().and_then(OpenError::wanted);
        let Some(wanted) = wanted.filter(|it| !files.0.contains_key(it) && files.0.len() < MOST_FILES) else {
            return reading;
        };
        let bytes = fetch::url(&wanted).await;
        files.0.insert(wanted, bytes);
    }
}

pub(super) async fn with_pixels(mut reading: Reading) -> Result<Reading, OpenError> {
    let Some(import) = &mut reading.import else { return Ok(reading) };
    for (index, encoded) in std::mem::take(&mut import.encoded_images).iter().enumerate() {
        import.model.images.push(fetch::pixels(encoded).await.map_err(|error| OpenError::File {
            path: reading.path.clone(),
            cause: format!("its texture {} cannot be decoded: {}", index + 1, dom::describe(&error)),
        })?);
    }
    Ok(reading)
}

pub(super) async fn build(
    origin: Origin,
    reading: Rc<Reading>,
    boss_phase: usize,
    ticket: Ticket,
) -> Result<Subject, Failure> {
    let mut slices = dom::Slices::begin();
    let mut builder = SubjectBuilder::new(origin, reading.clone(), boss_phase)?;
    // A model may have changed under the same name, so only generated meshes are taken over.
    if reading.import.is_none() {
        builder = with_app(|app| app.viewer.iter().fold(builder, |builder, shown| builder.reusing(shown.subject())));
    }
    while builder.step()? {
        slices.share().await;
        ticket.check()?;
    }
    let subject = builder.finish()?;
    ticket.check()?;
    with_app(|app| (app.stats.build_ms, app.stats.longest_slice_ms) = (slices.worked_ms(), slices.longest_ms()));
    Ok(subject)
}
