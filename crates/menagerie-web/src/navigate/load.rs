//! Fetches, decodes and builds what a link names.

use std::rc::Rc;

use menagerie_scene::{Files, Link, OpenError, Origin, Reading, Subject, SubjectBuilder};

use super::{Failure, Ticket};
use crate::app::with_app;
use crate::input::files::Chosen;
use crate::textures::Decoder;
use crate::{dom, fetch};

/// The files that one `src=` may pull in.
const MOST_FILES: usize = 64;
const MOST_CHOSEN_BYTES: usize = 256 << 20;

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
        (Origin::Edited { url, packed }, None) => match Reading::packed(packed) {
            // It needs nothing from the address.
            Ok(mut reading) => {
                reading.notices.push("The link's def is shown instead of its src.".to_owned());
                return build(Origin::Packed(packed.clone()), Rc::new(reading), link.boss_phase, ticket)
                    .await
                    .map(Some);
            }
            Err(_) => Rc::new(with_pixels(fetched(url).await?).await?.edited_by_link(packed)?),
        },
        (Origin::Local(name), None) => with_app(|app| app.dropped.reading_of(&origin)).ok_or_else(|| {
            let cause = "this link names a file on someone's own computer; drop that file on the page".to_owned();
            OpenError::File { path: name.clone(), cause }
        })?,
    };
    build(origin, reading, link.boss_phase, ticket).await.map(Some)
}

/// Loading is synchronous, so it is tried again after fetching each file that it turns out to need.
async fn fetched(url: &str) -> Result<Reading, OpenError> {
    let download = fetch::Download::begin(with_app(|app| app.ui));
    let address = url.split(['?', '#']).next().unwrap_or(url);
    let (folder, name) = address.split_at(address.rfind('/').map_or(0, |end| end + 1));
    // A model's name goes into its definition, which must find it on a disk too.
    let plain =
        Some(dom::percent_decoded(name)).filter(|it| monster_gltf::is_gltf(it, &[]) && !it.contains(['/', '\\']));
    let (path, mut files) = (&format!("{folder}{}", plain.as_deref().unwrap_or(name)), Files::default());
    files.0.insert(path.to_owned(), download.get(url).await?);
    loop {
        let has_room = files.0.values().flatten().count() < MOST_FILES;
        // A `data:` address has no folder, and any piece of it would be answered.
        let neighbour = files.untried_neighbour(path).filter(|_| has_room && !url.starts_with("data:"));
        let wanted = match neighbour {
            Some(neighbour) => neighbour,
            None => {
                let reading = Reading::file(path, &files);
                match reading.as_ref().err().and_then(OpenError::wanted) {
                    Some(wanted) if has_room && !files.0.contains_key(&wanted) => wanted,
                    _ => return reading,
                }
            }
        };
        let name = wanted.strip_prefix(folder).unwrap_or(&wanted);
        let escaped = name.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        let mut bytes = download.get(&format!("{folder}{escaped}")).await?;
        // A definition may give a name as an address would.
        if bytes.is_err() && escaped != name {
            bytes = download.get(&wanted).await?.or(bytes);
        }
        files.0.insert(wanted, bytes);
    }
}

pub(super) async fn with_pixels(mut reading: Reading) -> Result<Reading, OpenError> {
    let Some(import) = &mut reading.import else { return Ok(reading) };
    let undecoded = |index: usize, error| OpenError::File {
        path: reading.path.clone(),
        cause: format!("its texture {} cannot be decoded: {}", index + 1, dom::describe(&error)),
    };
    let mut decoded = Vec::new();
    if !import.encoded_images.is_empty() {
        let decoder = Decoder::new().map_err(|error| undecoded(0, error))?;
        for (index, encoded) in import.encoded_images.iter().enumerate() {
            decoded.push(decoder.pixels(encoded).await.map_err(|error| undecoded(index, error))?);
        }
    }
    import.set_images(&decoded);
    Ok(reading)
}

/// The bytes of what the user chose.
pub(super) async fn read_all(chosen: Chosen) -> Result<Files, OpenError> {
    let (chosen, mut files) = (chosen?, Files::default());
    if chosen.len() > 1 && chosen.iter().map(|it| it.1.size()).sum::<f64>() > MOST_CHOSEN_BYTES as f64 {
        let cause = format!("they come to over {} MiB; choose one model with its side files", MOST_CHOSEN_BYTES >> 20);
        return Err(OpenError::File { path: format!("{} and the files with it", chosen[0].0), cause });
    }
    for (path, file) in chosen {
        files.0.insert(path, fetch::file(&file).await);
    }
    Ok(files)
}

pub(super) async fn build(
    origin: Origin,
    reading: Rc<Reading>,
    boss_phase: usize,
    ticket: Ticket,
) -> Result<Subject, Failure> {
    ticket.check()?;
    with_app(|app| app.ui.show_awaited(None));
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
