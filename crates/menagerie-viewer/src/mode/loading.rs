//! Puts a monster on the stage: from a link, from the user's files, from an edit, or in another phase.

use std::rc::Rc;

use menagerie_shell::link::{Link, LinkError, Origin, Selection, Tab, ViewSettings};
use menagerie_shell::open::{Files, OpenError, Reading};
use menagerie_shell::{Failure, Home, Host, Role, Task};
use monster_definition::pack;

use super::ViewerMode;
use crate::editor::{Editor, Version};
use crate::scene::{Playback, Subject, Viewer};

/// The hero who stands by for scale, and who fights in the ring.
#[derive(Default)]
pub(super) enum Hero {
    #[default]
    Unasked,
    Building(#[expect(dead_code, reason = "holding the task keeps it running")] Task),
    /// It is in the scenery, or could not be built.
    Done,
}

impl ViewerMode {
    pub(super) fn is_waiting_for_hero(&self) -> bool {
        matches!(self.hero, Hero::Building(_)) && !self.is_backdrop
    }

    /// Shows what a link asks for. The monster is read and built only if it is not the one on the stage.
    pub(super) fn load_link(&mut self, link: Link, role: Role, host: &mut Host) {
        let origin =
            link.origin.clone().unwrap_or_else(|| Origin::Bundled(menagerie_assets::featured_monster().to_owned()));
        // A file at a URL may have been saved again, so it is always fetched.
        let shown = self.viewer.as_ref().map(Viewer::subject);
        let same = shown.filter(|subject| subject.origin == origin && !matches!(origin, Origin::Url(_)));
        if same.is_some_and(|subject| subject.boss_phase == link.boss_phase) {
            let outcome = self.present(None, &link, role, host);
            return host.finish_load(outcome.map(|()| Vec::new()).map_err(Failure::from));
        }
        let known = match (&origin, same) {
            (_, Some(subject)) => Some(subject.reading.clone()),
            (Origin::Local(name), None) => host.dropped.get(name).cloned(),
            _ => None,
        };
        let services = host.services.clone();
        let read = async move {
            let reading = match known {
                Some(reading) => reading,
                None => Rc::new(Reading::of_origin(&origin, &services).await?),
            };
            // A link's text that needs nothing from its URL stands by itself from now on.
            let origin = match origin {
                Origin::Edited { packed, .. } if reading.path == Reading::PACKED => Origin::Packed(packed),
                origin => origin,
            };
            Ok::<_, OpenError>(Version { origin, reading })
        };
        let step = host.spawn(read, move |mode: &mut Self, host, version| match version {
            Ok(version) => {
                mode.build(version, link.boss_phase, host, move |mode, host, subject| {
                    let outcome = mode.present_new(subject, &link, role, host);
                    host.finish_load(outcome);
                });
                // The hero and the scenery are made while the monster is.
                if role == Role::Foreground {
                    mode.build_hero(host);
                }
                mode.preparing = Some(host.after(0, |mode: &mut Self, _| mode.scenery.prepare()));
            }
            Err(error) => host.finish_load(Err(error.into())),
        });
        host.continue_load(step);
    }

    /// Opens the definition among the files, or else the model. The others are its side files.
    pub(super) fn load_files(&mut self, files: Files, host: &mut Host) {
        let services = host.services.clone();
        let backend = self.viewer.as_ref().and_then(|viewer| viewer.settings.backend);
        let read = async move {
            let reading = Reading::among(&files, &services).await?;
            services.platform.connect_gpu(backend).await.map_err(Failure::NoGpu)?;
            Ok(reading)
        };
        let step = host.spawn(read, |mode: &mut Self, host, reading| match reading {
            Ok(reading) => mode.build_own_file(reading, host),
            Err(failure) => host.finish_load(Err(failure)),
        });
        host.continue_load(step);
    }

    /// Builds a monster from the user's own files, and gives it an entry in the browser's history.
    fn build_own_file(&mut self, reading: Reading, host: &mut Host) {
        let origin = match reading.portable_text() {
            Some(text) => Origin::Packed(pack::pack(text)),
            None => self.dropped.origin_for(&reading),
        };
        let viewer = self.viewer.as_ref().filter(|_| !self.is_backdrop);
        let shown = viewer.map(Viewer::link).unwrap_or_default();
        let is_same_monster = viewer.is_some_and(|viewer| viewer.subject().definition().id == reading.definition.id);
        let boss_phase = if is_same_monster { shown.boss_phase.min(reading.definition.phases.len()) } else { 0 };
        note_for_faults(&origin, boss_phase, host);
        self.build(Version { origin, reading: Rc::new(reading) }, boss_phase, host, move |mode, host, subject| {
            let link =
                subject.as_ref().map(|subject| link_for_own_file(subject, shown, is_same_monster)).unwrap_or_default();
            let outcome = mode.present_new(subject, &link, Role::Foreground, host);
            if outcome.is_ok() {
                mode.push_address(host);
            }
            host.finish_load(outcome);
        });
    }

    /// Builds the editor's last edit. Any problem goes to the Source tab, and the last good monster stays up.
    pub(super) fn rebuild(&mut self, host: &mut Host) {
        let Some(editor) = self.editor.as_mut().filter(|_| self.viewer.is_some()) else { return };
        host.begin_load();
        match editor.read() {
            Ok(version) => self.build_edit(version, host),
            Err(error) => {
                editor.report_problem(&error, host);
                host.finish_load(Ok(Vec::new()));
            }
        }
    }

    /// Builds an edit that has been read, as the rest of the current load.
    pub(super) fn build_edit(&mut self, version: Version, host: &mut Host) {
        let Some((editor, viewer)) = self.editor.as_mut().zip(self.viewer.as_ref()) else { return };
        editor.latest = version.reading.clone();
        let boss_phase = viewer.subject().boss_phase.min(version.reading.definition.phases.len());
        // An edit tells only of what is new, since Source lists the rest.
        let told = self.editor.as_ref().map_or(&[][..], |editor| &editor.shown.reading.notices);
        let without_line = |notice: &str| notice.split_once(", at ").map_or(notice, |(_, rest)| rest).to_owned();
        let mut notices = version.reading.notices.clone();
        notices.retain(|notice| told.iter().all(|known| without_line(known) != without_line(notice)));
        note_for_faults(&version.origin, boss_phase, host);
        self.build(version, boss_phase, host, |mode, host, subject| {
            match subject.and_then(|subject| Ok(mode.present_again(subject, host)?)) {
                Ok(more) => notices.extend(more),
                Err(error) => {
                    notices.clear();
                    if let Some(editor) = &mut mode.editor {
                        editor.report_problem(&error, host);
                    }
                }
            }
            host.finish_load(Ok(notices));
        });
    }

    /// A phase has its own meshes, so choosing one is a load.
    pub(super) fn change_phase(&mut self, boss_phase: usize, host: &mut Host) {
        let Some(version) = self.viewer.as_ref().map(|viewer| Version::of(viewer.subject())) else { return };
        host.begin_load();
        note_for_faults(&version.origin, boss_phase, host);
        self.build(version, boss_phase, host, |mode, host, subject| {
            let outcome = subject.and_then(|subject| Ok(mode.present_again(subject, host)?));
            host.finish_load(outcome.map(Vec::from_iter).map_err(Failure::from));
        });
    }

    /// Has a boss's later forms built, if a bout needs them.
    pub(super) fn build_forms(&mut self, host: &Host) {
        let Some(viewer) = self.viewer.as_ref().filter(|viewer| viewer.lacks_forms()) else { return };
        self.building_forms.get_or_insert_with(|| {
            host.spawn(viewer.build_forms(&host.services), |mode: &mut Self, _, rigs| {
                mode.is_dirty = true;
                if let Some(viewer) = &mut mode.viewer {
                    viewer.set_forms(rigs);
                }
            })
        });
    }

    /// Builds a subject as the next step of the current load.
    fn build(
        &self,
        version: Version,
        boss_phase: usize,
        host: &mut Host,
        then: impl FnOnce(&mut Self, &mut Host, Result<Subject, OpenError>) + 'static,
    ) {
        // A model may have changed under the same name, so its meshes are taken over only if it has not been read again.
        let model_of = |reading: &Reading| reading.import.as_ref().map(Rc::as_ptr);
        let shown = self.viewer.as_ref().map(Viewer::subject);
        let earlier = shown.filter(|shown| model_of(&shown.reading) == model_of(&version.reading));
        let building = Subject::build(version.origin, version.reading, boss_phase, earlier, &host.services);
        let began_ms = host.platform.now_ms();
        let platform = host.platform.clone();
        // Meshing is the worker's. Each poll is a slice of the page's own work, such as unpacking the meshes.
        let mut building = Box::pin(building);
        let mut longest_slice_ms = 0.0;
        let timed = std::future::poll_fn(move |context| {
            let slice_began_ms = platform.now_ms();
            let progress = building.as_mut().poll(context);
            longest_slice_ms = f64::max(longest_slice_ms, platform.now_ms() - slice_began_ms);
            progress.map(|subject| (subject, longest_slice_ms))
        });
        let step = host.spawn(timed, move |mode, host, (subject, longest_slice_ms)| {
            host.stats.build_ms = host.platform.now_ms() - began_ms;
            host.stats.longest_slice_ms = longest_slice_ms;
            then(mode, host, subject);
        });
        host.continue_load(step);
    }

    /// Shows a subject that has just been read, and gives its notices.
    fn present_new(
        &mut self,
        subject: Result<Subject, OpenError>,
        link: &Link,
        role: Role,
        host: &mut Host,
    ) -> Result<Vec<String>, Failure> {
        let subject = subject?;
        let notices = subject.reading.notices.clone();
        self.present(Some(subject), link, role, host)?;
        Ok(notices)
    }

    /// Shows another build of the same monster at the frame that is showing. Gives a notice if that frame is gone.
    fn present_again(&mut self, subject: Subject, host: &mut Host) -> Result<Option<String>, LinkError> {
        let Some((editor, viewer)) = self.editor.as_mut().zip(self.viewer.as_ref()) else { return Ok(None) };
        editor.report_shown(&subject, host);
        let was_playing = viewer.playback.is_playing();
        let was_bare = viewer.subject().is_bare();
        let mut link = viewer.link();
        if was_playing {
            link.t_ms = Some(viewer.playback.t_ms());
        }
        let missing = Playback::new(&subject, &link.selection, None).err().filter(|_| !was_bare);
        // A model that has just become a monster is shown as one, and not in its own clip.
        if was_bare || missing.is_some() {
            link.selection = Selection::Default;
        }
        self.present(Some(subject), &link, Role::Foreground, host)?;
        if let Some(viewer) = self.viewer.as_mut().filter(|viewer| was_playing && !viewer.playback.is_playing()) {
            viewer.playback.toggle();
        }
        if !self.is_dragging_gizmo() {
            self.write_address(host);
        }
        Ok(missing.map(|error| format!("What was showing is not here: {error}")))
    }

    /// With no new subject, the link is shown on the one that is up. After an error nothing has changed.
    fn present(&mut self, subject: Option<Subject>, link: &Link, role: Role, host: &mut Host) -> Result<(), LinkError> {
        match (subject, &mut self.viewer) {
            (Some(subject), viewer) => {
                let link = on_idle_if_bare(link, &subject);
                let mut next = Viewer::new(subject, &link)?;
                next.set_before(viewer.as_mut().and_then(Viewer::take_before));
                *viewer = Some(next);
                self.building_forms = None;
            }
            (None, Some(viewer)) => viewer.show(&on_idle_if_bare(link, viewer.subject()))?,
            (None, None) => {}
        }
        self.is_backdrop = role == Role::Backdrop;
        self.is_dirty = true;
        self.panels.dragged_edge = None;
        self.turn_editor_to_subject(host);
        if !self.is_backdrop {
            self.build_hero(host);
        }
        Ok(())
    }

    /// Opens an editor on the subject, unless the one that is open is showing it.
    fn turn_editor_to_subject(&mut self, host: &mut Host) {
        let Some(opened) = self.viewer.as_ref().map(|viewer| Version::of(viewer.subject())) else { return };
        let mut needs_rebuild = false;
        if !self.editor.as_ref().is_some_and(|editor| editor.is_showing(&opened)) {
            let mut editor = self.dropped.take_back(&opened.reading).unwrap_or_else(|| Editor::new(opened, host));
            editor.list_drafts(host);
            needs_rebuild = editor.text != editor.shown.text();
            self.typing = None;
            self.drafting = None;
            if let Some(mut left) = self.editor.replace(editor) {
                left.edits.end_typing(left.text.clone());
                left.guide.stop();
                self.dropped.hold(left);
            }
        }
        let Some(editor) = &self.editor else { return };
        self.dropped.publish(editor, host);
        if needs_rebuild {
            self.typing = Some(host.after(0, |mode: &mut Self, host| {
                mode.typing = None;
                mode.rebuild(host);
            }));
        } else if editor.text != editor.edits.text() && self.typing.is_none() {
            self.rebuild_after_rest(host);
        }
    }

    fn build_hero(&mut self, host: &Host) {
        if !matches!(self.hero, Hero::Unasked) {
            return;
        }
        let building = Subject::bundled(menagerie_assets::featured_hero(), &host.services);
        self.hero = Hero::Building(host.spawn(building, |mode: &mut Self, _, hero| {
            mode.hero = Hero::Done;
            mode.is_dirty = true;
            if let Ok(hero) = hero {
                mode.scenery.set_hero(hero);
            }
        }));
    }
}

/// An author who drops the same monster again, or one that has the frozen fixture, wants that frame of it.
fn link_for_own_file(subject: &Subject, shown: Link, is_same_monster: bool) -> Link {
    let is_at_fixture = matches!(shown.selection, Selection::Fixture(_)) && !subject.definition().attacks.is_empty();
    let keeps_frame =
        (is_same_monster || is_at_fixture) && Playback::new(subject, &shown.selection, shown.t_ms).is_ok();
    let mut link = shown;
    if !keeps_frame {
        link = Link {
            selection: Selection::Default,
            t_ms: None,
            settings: ViewSettings { count: 1, ..link.settings },
            ..link
        };
    }
    if subject.is_bare() {
        link.settings.tab = Tab::Import;
    }
    link
}

/// A bare model opens on its idle. Its clips are often in the order of the alphabet, which puts Death first.
fn on_idle_if_bare(link: &Link, subject: &Subject) -> Link {
    let is_unchosen = subject.is_bare() && link.selection == Selection::Default;
    match monster_exchange::idle_clip(subject.rig().clips()).filter(|_| is_unchosen) {
        Some(idle) => Link { selection: Selection::Clip(idle.name.clone()), ..link.clone() },
        None => link.clone(),
    }
}

/// Has a panic reported with a link to this monster. Call it before building one that no link has named yet.
fn note_for_faults(origin: &Origin, boss_phase: usize, host: &Host) {
    host.fault_link.note(&Link { origin: Some(origin.clone()), boss_phase, ..Link::default() }.to_string());
}
