//! Reads and builds the monster that the link compares against, and shows the changes that the Changes tab lists.

use std::rc::Rc;

use menagerie_shell::link::{Link, Origin, Selection, ViewSettings};
use menagerie_shell::open::{OpenError, Reading};
use menagerie_shell::{History, Host, Task};
use monster_definition::pack;

use super::ViewerMode;
use crate::scene::Subject;

/// In the drop-down of monsters to compare with, this stands for the text as it was before any edit.
pub const AS_OPENED: &str = "as opened";
/// This stands for the version that a link gave.
pub const LINKED: &str = "from the link";

#[derive(Default)]
pub struct Comparing {
    building: Option<Building>,
    /// What the last choice of the unedited text was read from. A link cannot name a model that was dropped.
    as_opened: Option<(Origin, Rc<Reading>)>,
    /// The version that a link gave, once another has been chosen in its place.
    pub linked: Option<Origin>,
}

struct Building {
    origin: Origin,
    /// The phase of the monster on the stage.
    boss_phase: usize,
    /// Dropping this stops the work.
    _work: Task,
}

impl Comparing {
    /// Returns the entry of the drop-down that stands for a monster to compare with.
    pub fn choice_of<'a>(&self, against: &'a Origin) -> &'a str {
        match against {
            Origin::Bundled(id) => id,
            _ if self.as_opened.as_ref().is_some_and(|(origin, _)| origin == against) => AS_OPENED,
            _ => LINKED,
        }
    }
}

impl ViewerMode {
    /// Has the other monster built, if the link names one that is not.
    pub(super) fn build_before(&mut self, host: &Host) {
        let Some(viewer) = self.viewer.as_ref().filter(|viewer| viewer.lacks_before()) else {
            self.comparing.building = None;
            return;
        };
        let Some(origin) = viewer.settings.against.clone() else { return };
        let boss_phase = viewer.subject().boss_phase;
        let is_under_way = |building: &Building| building.origin == origin && building.boss_phase == boss_phase;
        if self.comparing.building.as_ref().is_some_and(is_under_way) {
            return;
        }
        let built =
            viewer.before.as_ref().map(|before| (before.subject.origin.clone(), before.subject.reading.clone()));
        let known = [built, self.comparing.as_opened.clone()].into_iter().flatten().find(|(known, _)| *known == origin);
        let services = host.services.clone();
        let wanted = origin.clone();
        let build = async move {
            let reading = match known {
                Some((_, reading)) => reading,
                None => Rc::new(Reading::of_origin(&wanted, &services).await?),
            };
            let own_phase = boss_phase.min(reading.definition.phases.len());
            Subject::build(wanted, reading, own_phase, None, &services).await
        };
        self.comparing.building = Some(Building { origin, boss_phase, _work: host.spawn(build, Self::take_before) });
    }

    fn take_before(&mut self, host: &mut Host, built: Result<Subject, OpenError>) {
        let Some(viewer) = &mut self.viewer else { return };
        match built {
            Ok(subject) => viewer.set_before(Some(subject)),
            Err(error) => {
                viewer.settings.against = None;
                host.tell(format!("There is nothing to compare with: {error}"));
            }
        }
        self.comparing.building = None;
        self.touch(host);
        host.changed();
    }

    /// `choice` is a bundled ID, [`AS_OPENED`], [`LINKED`], or empty for no comparison.
    pub(super) fn choose_before(&mut self, choice: String, host: &mut Host) {
        let current = self.viewer.as_ref().and_then(|viewer| viewer.settings.against.clone());
        if let Some(current) = current.filter(|current| self.comparing.choice_of(current) == LINKED) {
            self.comparing.linked = Some(current);
        }
        let against = match choice.as_str() {
            "" => None,
            AS_OPENED => self.editor.as_ref().map(|editor| {
                // The file at an address may be saved again, so the link carries the text as it is now.
                let origin = match (&editor.base.origin, editor.base.reading.portable_text()) {
                    (Origin::Url(_), Some(text)) => Origin::Packed(pack::pack(text)),
                    (origin, _) => origin.clone(),
                };
                self.comparing.as_opened = Some((origin.clone(), editor.base.reading.clone()));
                origin
            }),
            LINKED => self.comparing.linked.clone(),
            _ => Some(Origin::Bundled(choice)),
        };
        self.change_settings(host, |settings| settings.against = against);
    }

    /// A change decides the frame and any overlay, or else the tab. The camera stays as the user has it.
    pub(super) fn show_change(&mut self, query: &str, host: &mut Host) {
        let (Ok((shown, _)), Some(viewer)) = (Link::parse(query), &self.viewer) else { return };
        if shown.selection == Selection::Default {
            return self.change_settings(host, |settings| settings.tab = shown.settings.tab);
        }
        let current = viewer.link();
        let settings = ViewSettings { overlays: shown.settings.overlays.clone(), count: 1, ..current.settings };
        host.follow(&Link { origin: current.origin, settings, ..shown }, History::Replace);
    }
}
