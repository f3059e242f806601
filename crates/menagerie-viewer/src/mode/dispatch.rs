//! Carries out the viewer's commands, whether a click, a field's new value, a pointer or a key has sent them.

use menagerie_shell::input::{Offer, PanelEvent, PanelPointer, PointerPhase};
use menagerie_shell::link::{Link, MOST_MONSTERS, Selection, Tab, ViewSettings};
use menagerie_shell::panel::{Message, PanelCommand, Pick};
use menagerie_shell::{History, Home, Host, Picks};
use monster_definition::KeyPath;

use super::{Command, Setting, Step, ViewerMode};
use crate::panels::{self, CLIP_PREFIX, DraggedEdge, Edge, Sheet, Stat};
use crate::scene::Marker;

/// A drag or an arrow key moves a span's edge in steps of this many milliseconds. With Shift, a step is 1 ms.
const EDGE_STEP_MS: i64 = 10;

impl ViewerMode {
    pub(super) fn use_panel(&mut self, message: &Message, event: PanelEvent, host: &mut Host) {
        if let (Some(&Pick(name)), PanelEvent::Changed(value)) = (message.get(), &event) {
            let Picks(picks) = &mut self.panels.picks;
            picks.insert(name, value.clone());
            return host.changed();
        }
        let Some(command) = message.get::<Command>().cloned() else { return };
        match (command, event) {
            // A ring's button acts as a pointer comes down on it, since timing is the point.
            (Command::Spar(_), PanelEvent::Click(press)) if press.by_pointer => {}
            (command, PanelEvent::Click(press)) => {
                let is_allowed = !command.is_weighty() || host.attention.allows(press, &Offer::once(""));
                if is_allowed {
                    self.run(command, host);
                    self.settle(host);
                }
            }
            (command, PanelEvent::Changed(value) | PanelEvent::Typed(value)) => self.take_value(command, value, host),
            (command, PanelEvent::Pointer(pointer)) => self.follow_pointer(command, pointer, host),
            (Command::MoveEdge(index), PanelEvent::Arrow { direction, shift }) => {
                self.move_edge(index, direction * if shift { 1 } else { EDGE_STEP_MS }, host);
            }
            (_, PanelEvent::Scrolled(top)) => self.panels.note_tab_scroll(top),
            _ => {}
        }
    }

    /// Carries out a command that needs no value. The caller settles once the gesture has ended.
    pub(super) fn run(&mut self, command: Command, host: &mut Host) {
        host.changed();
        match command {
            Command::Step(step) => self.step(step, host),
            Command::Select(selection) => self.select(&selection, host),
            Command::Set(setting) => self.change_settings(host, |settings| setting.apply(settings)),
            Command::ToggleSound => {
                host.preferences.set_viewer_sound(!self.has_sound(host));
                self.touch(host);
            }
            Command::ToggleReducedMotion => {
                host.preferences.toggle_reduced_motion();
                self.touch(host);
            }
            Command::Mark(marker) => self.mark(marker, host),
            Command::ShowFinding(link) => self.show_finding(&link, host),
            Command::ShowChange(link) => self.show_change(&link, host),
            Command::ShowGuess(key) => self.show_guess(&key, host),
            Command::ToggleSheet(sheet, tab) => self.toggle_sheet(sheet, tab, host),
            Command::ShowKeys => host.after_panels(PanelCommand::ShowDialog(panels::KEYS_DIALOG)),
            Command::Reveal(selector) => host.after_panels(PanelCommand::Reveal(selector)),
            Command::JudgeAgain => self.verdicts.try_again(host),
            Command::GoToLine(line) => {
                self.change_settings(host, |settings| settings.tab = Tab::Source);
                host.after_panels(PanelCommand::PlaceCaret { id: panels::SOURCE_FIELD, line });
            }
            Command::Undo => self.edit(host, |editor, _| editor.undo()),
            Command::Redo => self.edit(host, |editor, _| editor.redo()),
            Command::ApplyFix(fix) => self.edit(host, |editor, _| editor.set(&KeyPath::parse(&fix.key), fix.value)),
            Command::RestoreDraft(draft) => self.edit(host, |editor, _| editor.restore_draft(&draft)),
            Command::DiscardDraft(draft) if let Some(editor) = &mut self.editor => editor.discard_draft(&draft, host),
            Command::UndoDiscard if let Some(editor) = &mut self.editor => editor.undo_discard(host),
            Command::DraftMonster if let Some(editor) = &mut self.editor => {
                editor.ask_for_draft(host);
                self.draft(host);
            }
            Command::GuessAgain(key) => self.correct(&key, None, host),
            Command::Download
            | Command::CopyLink
            | Command::SavePng
            | Command::SaveGif
            | Command::SaveGlb
            | Command::Fight
            | Command::NewBout => {
                self.when_settled(command, host);
            }
            Command::LeaveRing => self.select(&Selection::Default, host),
            Command::Spar(button) => self.spar(Some(button), host),
            _ => {}
        }
    }

    /// Carries out a command that has waited for the last edit to reach the stage.
    pub(super) fn run_settled(&mut self, command: Command, host: &mut Host) {
        match command {
            Command::Download => self.download_text(host),
            Command::CopyLink => self.copy_link(host),
            Command::SavePng => self.save_png(host),
            Command::SaveGif => self.save_gif(host),
            Command::SaveGlb => self.save_glb(host),
            Command::Fight => self.fight(host),
            Command::NewBout => self.begin_bout(host),
            _ => {}
        }
        host.changed();
    }

    /// Ends a gesture. The view lets go of what a link cannot carry, and the address is written.
    pub(super) fn settle(&mut self, host: &mut Host) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.settle();
        if !host.notices.is_loading() {
            self.write_address(host);
        }
    }

    /// Has the picture drawn again, after the user has changed it.
    pub(super) fn touch(&mut self, host: &mut Host) {
        self.is_dirty = true;
        host.moved();
        if self.has_sound(host) {
            host.platform.wake_audio();
        }
    }

    pub(super) fn step(&mut self, step: Step, host: &mut Host) {
        if let Some(viewer) = &mut self.viewer {
            step.take(&mut viewer.playback);
        }
        self.touch(host);
    }

    pub(super) fn change_settings(&mut self, host: &mut Host, change: impl FnOnce(&mut ViewSettings)) {
        if let Some(viewer) = &mut self.viewer {
            change(&mut viewer.settings);
        }
        self.touch(host);
    }

    /// Plays something else. A bout that is left stays in the browser's history.
    pub(super) fn select(&mut self, selection: &Selection, host: &mut Host) {
        let leaves_a_bout = self.has_played_a_bout();
        if leaves_a_bout {
            self.write_address(host);
        }
        if let Some(Err(error)) = self.viewer.as_mut().map(|viewer| viewer.select(selection, None)) {
            host.tell(error.to_string());
        }
        if leaves_a_bout {
            self.push_address(host);
        }
        self.touch(host);
    }

    pub(super) fn mark(&mut self, marker: Option<Marker>, host: &mut Host) {
        if let Some(viewer) = &mut self.viewer {
            viewer.marker = marker;
        }
        self.touch(host);
    }

    pub(super) fn take_value(&mut self, command: Command, value: String, host: &mut Host) {
        host.changed();
        let number = value.parse::<f32>().ok().filter(|number| number.is_finite());
        match (command, number) {
            (Command::Search, _) => return self.panels.search = value,
            (Command::EditText, _) => return self.typed(value, host),
            (Command::Studio(verb), _) => return self.use_studio(&verb, value, host),
            (Command::Correct(key), _) => return self.correct(&key, Some(value), host),
            (Command::Tune(stat), Some(number)) => return self.tune(stat, number, host),
            (Command::ChoosePhase, Some(phase)) => return self.change_phase(phase as usize, host),
            (Command::ChooseBefore, _) => self.choose_before(value, host),
            (Command::ChooseTrack, _) => match value.strip_prefix(CLIP_PREFIX) {
                Some(clip) => self.select(&Selection::Clip(clip.to_owned()), host),
                None => self.select(&Selection::Track(value), host),
            },
            (Command::ChooseFixture, _) if !value.is_empty() => self.select(&Selection::Fixture(value), host),
            (Command::ChooseSpeed, Some(speed)) => self.change_settings(host, |settings| settings.speed = speed),
            (Command::SetFacing, Some(degrees)) => {
                self.change_settings(host, |settings| settings.facing = degrees.round().clamp(-360.0, 360.0));
            }
            (Command::SetHorde, Some(count)) => self.muster_horde(count.round() as u32, host),
            (Command::SetCount, Some(count)) => {
                if self.viewer.as_ref().is_some_and(|viewer| viewer.playback.horde().is_some()) {
                    self.muster_horde(0, host);
                }
                self.change_settings(host, |settings| settings.count = (count.round() as u32).clamp(1, MOST_MONSTERS));
            }
            _ => return,
        }
        self.settle(host);
    }

    fn follow_pointer(&mut self, command: Command, pointer: PanelPointer, host: &mut Host) {
        let is_down = matches!(pointer.phase, PointerPhase::Down | PointerPhase::Move);
        match command {
            Command::Scrub if is_down => self.step(Step::ToShare(pointer.place.x.into()), host),
            Command::Scrub => self.settle(host),
            Command::Spar(button) if pointer.phase == PointerPhase::Down => self.spar(Some(button), host),
            Command::TiltStick => self.tilt_stick(if is_down { Some(pointer.place) } else { None }, host),
            Command::MoveEdge(index) => self.drag_edge(index, pointer, host),
            _ => {}
        }
    }

    fn drag_edge(&mut self, index: usize, pointer: PanelPointer, host: &mut Host) {
        let Some(edge) = self.viewer.as_ref().and_then(|viewer| Edge::of(&viewer.playback.program, index)) else {
            return;
        };
        let moved_ms = self.panels.dragged_edge.map_or(0, |dragged| dragged.by_ms);
        self.panels.dragged_edge = match pointer.phase {
            PointerPhase::Down => Some(DraggedEdge { index, by_ms: 0, is_held: true }),
            PointerPhase::Move => {
                let step_ms = if pointer.shift { 1 } else { EDGE_STEP_MS };
                let length_ms = edge.length_ms() as f64 + f64::from(pointer.travel) * edge.track_ms as f64;
                let by_ms = ((length_ms / step_ms as f64).round() as i64 * step_ms).max(1) - edge.length_ms();
                Some(DraggedEdge { index, by_ms, is_held: true })
            }
            // The handle stays where it was dropped until the edit has reached the stage.
            PointerPhase::Up if moved_ms != 0 => Some(DraggedEdge { index, by_ms: moved_ms, is_held: false }),
            PointerPhase::Up | PointerPhase::Cancel => None,
        };
        if pointer.phase == PointerPhase::Up && moved_ms != 0 {
            self.move_edge(index, moved_ms, host);
        }
        host.moved();
    }

    fn move_edge(&mut self, index: usize, by_ms: i64, host: &mut Host) {
        if let Some(edge) = self.viewer.as_ref().and_then(|viewer| Edge::of(&viewer.playback.program, index)) {
            self.edit(host, |editor, _| editor.stretch(edge.duration, by_ms));
        }
    }

    fn tune(&mut self, stat: Stat, number: f32, host: &mut Host) {
        self.edit(host, |editor, _| {
            let range = stat.range(&editor.latest.definition.stats);
            let value = (number.round() as u32).clamp(*range.start(), *range.end());
            editor.set(&KeyPath::root("stats").key(stat.key()), value.into())
        });
    }

    fn correct(&mut self, key: &str, value: Option<String>, host: &Host) {
        if let Some(editor) = &mut self.editor {
            editor.ask_for_correction(key, value);
        }
        self.draft(host);
    }

    fn toggle_sheet(&mut self, sheet: Sheet, tab: Option<Tab>, host: &mut Host) {
        let open_tab = self.viewer.as_ref().map(|viewer| viewer.settings.tab);
        let was_open = self.panels.sheet == sheet && (tab.is_none() || tab == open_tab);
        self.panels.sheet = if was_open { Sheet::None } else { sheet };
        if let Some(tab) = tab {
            self.change_settings(host, |settings| Setting::Tab(tab).apply(settings));
        }
    }

    /// The finding decides the frame, the camera and the overlays. The rest stays as the user has it.
    fn show_finding(&self, query: &str, host: &mut Host) {
        let (Ok((shot, _)), Some(viewer)) = (Link::parse(query), &self.viewer) else { return };
        let current = viewer.link();
        let ViewSettings { lod, overlays, camera, .. } = shot.settings.clone();
        let settings = ViewSettings { lod, overlays, camera, count: 1, facing: 0.0, ..current.settings };
        host.follow(&Link { origin: current.origin, settings, ..shot }, History::Replace);
    }

    fn show_guess(&mut self, key: &str, host: &mut Host) {
        let Some((viewer, editor)) = self.viewer.as_ref().zip(self.editor.as_ref()) else { return };
        let Some(draft) = editor.guide.draft_of(&editor.text) else { return };
        let Some(view) = panels::view_of_guess(key, draft, viewer.subject()) else { return };
        if let Some(track) = view.track {
            self.select(&Selection::Track(track), host);
        }
        self.mark(view.marker, host);
        self.change_settings(host, |settings| settings.overlays = view.overlay.into_iter().collect());
    }
}
