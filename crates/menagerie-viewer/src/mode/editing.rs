//! The author's loop: the text changes, and the monster is rebuilt or its problems are shown.

use menagerie_shell::Host;
use menagerie_shell::open::Files;
use menagerie_shell::panel::PanelCommand;
use menagerie_worker::draft::{Drafted, Refusal};
use monster_rig::RigMeshes;
use percent_encoding::percent_decode_str;

use super::{Command, ViewerMode};
use crate::editor::Editor;

/// Typing has to rest this long before it is one step to undo, and before anything is said of a text that does not load.
const REST_MS: u32 = 220;

impl ViewerMode {
    pub(super) fn typed(&mut self, text: String, host: &mut Host) {
        let Some(editor) = &mut self.editor else { return };
        editor.text = text;
        editor.keep_draft(host);
        self.show_at_once(host);
        self.rebuild_after_rest(host);
    }

    /// Puts a keystroke on the stage without waiting for typing to rest, if the text loads. A model is costly to send to a
    /// worker, so a change to its meshes waits.
    fn show_at_once(&mut self, host: &mut Host) {
        let Some(editor) = &mut self.editor else { return };
        let Ok(version) = editor.read_text(&editor.text) else { return };
        let keeps_meshes = || RigMeshes::are_shared(&version.reading.definition, &editor.shown.reading.definition);
        if (version.reading.import.is_none() || keeps_meshes()) && editor.edits.record_typing(editor.text.clone()) {
            host.begin_load();
            self.build_edit(version, host);
        }
    }

    pub(super) fn rebuild_after_rest(&mut self, host: &Host) {
        self.typing = Some(host.after(REST_MS, Self::commit_typing));
    }

    /// Makes a step of what has been typed since the last one, and rebuilds the monster from it.
    fn commit_typing(&mut self, host: &mut Host) {
        self.edit(host, |_, _| false);
        self.typing = None;
    }

    /// Makes an edit, which says whether it changed the text. Typing that has not rested becomes a step of its own
    /// first.
    pub(super) fn edit(&mut self, host: &mut Host, edit: impl FnOnce(&mut Editor, &mut Host) -> bool) {
        let Some(editor) = &mut self.editor else { return };
        let has_typed = editor.edits.end_typing(editor.text.clone());
        let has_edited = edit(editor, host);
        if has_typed || has_edited {
            editor.edits.text().clone_into(&mut editor.text);
            editor.keep_draft(host);
            self.typing = None;
            self.rebuild(host);
        }
    }

    /// Carries out a command once all that has been typed has reached the stage or been refused.
    pub(super) fn when_settled(&mut self, command: Command, host: &mut Host) {
        self.commit_typing(host);
        self.deferred.push(command);
        self.run_deferred(host);
    }

    pub(super) fn run_deferred(&mut self, host: &mut Host) {
        let is_building = host.notices.is_loading() && !host.notices.is_waiting_for_network();
        let is_drafting = self.editor.as_ref().is_some_and(|editor| editor.guide.is_drafting());
        if !is_building && !is_drafting {
            for command in std::mem::take(&mut self.deferred) {
                self.run_settled(command, host);
            }
        }
    }

    /// Has a worker make the draft that the editor has asked for, in the place of any that is being made.
    pub(super) fn draft(&mut self, host: &Host) {
        let job = self.editor.as_ref().and_then(Editor::draft_job);
        self.drafting = job.map(|job| {
            host.spawn(host.services.ask(&job), |mode: &mut Self, host, answer| {
                mode.take_draft(answer.unwrap_or_else(|cause| Err(Refusal { key: None, cause })), host);
            })
        });
    }

    fn take_draft(&mut self, answer: Result<Drafted, Refusal>, host: &mut Host) {
        match answer {
            Ok(Drafted { draft }) => self.edit(host, |editor, host| editor.adopt_draft(draft, host)),
            Err(refusal) => {
                if let Some(editor) = &mut self.editor {
                    editor.take_refusal(refusal);
                }
                host.after_panels(PanelCommand::Reveal(".refusal".to_owned()));
                self.draft(host);
            }
        }
    }

    /// Offers the text as a file, under the name of the file that it came from if it has one.
    pub(super) fn download_text(&self, host: &mut Host) {
        let Some(editor) = &self.editor else { return };
        let own_name = Files::name_of(&editor.base.reading.path);
        let name = if own_name.to_lowercase().ends_with(".json") {
            percent_decode_str(own_name).decode_utf8_lossy().into_owned()
        } else {
            format!("{}.json", editor.shown.reading.definition.id)
        };
        let warning = if editor.is_broken() {
            Some("It is the text as you have it, which does not load.")
        } else {
            editor.guide.refusal_warning()
        };
        host.download(&name, editor.text.as_bytes(), warning);
    }
}
