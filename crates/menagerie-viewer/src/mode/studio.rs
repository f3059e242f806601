//! What the studio's script can read of the viewer, and ask of it. That script draws the gizmos and the code editor.

use menagerie_shell::input::{Event, PanelEvent};
use menagerie_shell::link::Choice;
use menagerie_shell::panel::Element;
use menagerie_shell::{Host, Mode};
use menagerie_worker::request;
use serde_json::{Value, json};

use super::verdicts::check_job;
use super::{Command, Step, ViewerMode};
use crate::scene::{Marker, Program};

/// Gives the event by which the script asks for something. Each verb is told of in `use_studio`.
pub fn studio_event(verb: String, value: String) -> Event {
    let element = Element { message: Some(Command::Studio(verb).into()), ..Element::default() };
    Event::Panel { element: element.into(), event: PanelEvent::Changed(value) }
}

impl ViewerMode {
    /// Tells what is on the stage. It is null unless that is one monster, playing one of its tracks.
    pub fn studio_frame(&self, host: &Host) -> Value {
        let Some((viewer, editor)) = self.viewer.as_ref().zip(self.editor.as_ref()) else { return Value::Null };
        let Program::Track { id, .. } = &viewer.playback.program else { return Value::Null };
        let rig = viewer.subject().rig();
        let marked = viewer.marker.map(|marker| match marker {
            Marker::Joint(joint) => format!("joint {}", rig.skeleton().joint(joint).name),
            Marker::Socket(socket) => format!("socket {}", rig.sockets()[socket].id),
        });
        json!({
            "revision": host.revision(),
            "tab": viewer.settings.tab.word(),
            "track": id.to_string(),
            "t_ms": viewer.playback.t_ms(),
            "boss_phase": viewer.subject().boss_phase,
            "facing": viewer.settings.facing,
            "is_playing": viewer.playback.is_playing(),
            "is_loading": host.notices.is_loading() || self.typing.is_some() || !self.is_ready(),
            "marked": marked,
            "is_broken": editor.is_broken(),
        })
    }

    /// Gives the text in hand, the text on the stage, the text as it was opened, and the path of its file.
    pub fn studio_texts(&self) -> Value {
        let texts = self
            .editor
            .as_ref()
            .map(|editor| [&editor.text, editor.shown.text(), editor.base.text(), &editor.base.reading.path]);
        json!(texts)
    }

    /// Gives the monster on the stage, with its other files and its meshes, packed for the studio's worker.
    pub fn studio_subject(&self) -> Vec<u8> {
        self.viewer.as_ref().and_then(|viewer| check_job(viewer.subject())).map(|job| request(&job)).unwrap_or_default()
    }

    pub(super) fn use_studio(&mut self, verb: &str, value: String, host: &mut Host) {
        match verb {
            // All the texts of one drag, up to the one that is written, are one step to undo.
            "drag" => {
                // A camera that fits the monster would move under the pointer.
                self.move_camera(host, |orbit| orbit);
                self.rewrite(value, false, host);
            }
            "write" => self.rewrite(value, true, host),
            "track" => self.take_value(Command::ChooseTrack, value, host),
            "seek" => {
                self.step(Step::To(value.parse().unwrap_or(0)), host);
                self.settle(host);
            }
            // The value is `joint NAME`, `socket NAME` or nothing.
            "mark" => {
                let rig = self.viewer.as_ref().map(|viewer| viewer.subject().rig());
                let marker = rig.zip(value.split_once(' ')).and_then(|(rig, (kind, name))| match kind {
                    "joint" => rig.skeleton().find(name).map(Marker::Joint),
                    _ => rig.sockets().iter().position(|socket| socket.id.as_str() == name).map(Marker::Socket),
                });
                self.mark(marker, host);
            }
            // The value is the times of the onion skins, between commas.
            "skins" => {
                self.onion_skins_ms = value.split(',').filter_map(|t_ms| t_ms.parse().ok()).collect();
                self.touch(host);
            }
            // The value is the query of a link, whose overlays are taken.
            "overlays" if let Ok((link, _)) = menagerie_shell::link::Link::parse(&value) => {
                self.change_settings(host, |settings| settings.overlays = link.settings.overlays);
            }
            "say" => host.confirm(&value, Vec::new()),
            "refuse" => host.flash(&value),
            _ => {}
        }
    }

    fn rewrite(&mut self, text: String, ends_step: bool, host: &mut Host) {
        let Some(editor) = &mut self.editor else { return };
        editor.text = text.clone();
        let is_new = if ends_step { editor.edits.end_typing(text) } else { editor.edits.record_typing(text) };
        // The draft and the address are slow to write, so they wait for the end of a drag.
        if ends_step {
            editor.keep_draft(host);
        }
        if is_new {
            self.rebuild(host);
        } else if ends_step {
            self.settle(host);
        }
    }

    pub(super) fn is_dragging_gizmo(&self) -> bool {
        self.typing.is_none() && self.editor.as_ref().is_some_and(|editor| editor.edits.is_open())
    }
}
