//! The game's listeners on the window and the stage.

use glam::Vec2;
use web_sys::{Event, KeyboardEvent, PointerEvent};

use super::Input;
use crate::app::with_app;
use crate::command::{Command, send};
use crate::dom::{self, listen};
use crate::input::{layout, presses};
use crate::ui;

pub fn install() {
    let (window, view, ui) = (dom::window(), dom::element(ui::VIEW_ID), with_app(|app| app.ui));
    for (name, is_down) in [("keydown", true), ("keyup", false)] {
        listen(&window, name, move |event: KeyboardEvent| {
            let (code, is_shortcut) =
                (event.code(), is_down && (event.ctrl_key() || event.meta_key() || event.alt_key()));
            let is_ours = with_app(|app| {
                let play = app.play.as_ref().filter(|_| !is_shortcut && !code.is_empty());
                play.is_some_and(|it| {
                    it.controls.rebinding.is_some()
                        || it.settings.action(&code).is_some()
                        || code.starts_with("Digit")
                        || it.gambit.is_some() && crate::play::gambit::key(&code).is_some()
                        || it.delving.is_some() && crate::play::delve::key(&code).is_some()
                })
            });
            if is_ours {
                event.prevent_default();
            }
            // The key that the page had named for an action has turned out to be somewhere else.
            let is_bound = |code| with_app(|app| app.play.as_ref().is_some_and(|play| play.is_bound(code)));
            if is_down && layout::misnamed().is_some_and(is_bound) {
                send(Command::Game(Input::Misnamed));
            } else if is_ours && !event.repeat() {
                send(Command::Game(if is_down { Input::Down(code, presses::of_key()) } else { Input::Up(code) }));
            }
        });
    }
    for name in ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] {
        listen(&view, name, move |event: PointerEvent| {
            if ui.is_in_game() && event.button() <= 0 {
                let view = dom::element(ui::VIEW_ID);
                let place = Vec2::new(
                    event.client_x() as f32 / view.client_width().max(1) as f32,
                    event.client_y() as f32 / view.client_height().max(1) as f32,
                );
                send(Command::Game(match name {
                    "pointerleave" => Input::Hover(None),
                    "pointermove" if event.buttons() == 0 => Input::Hover(Some(place)),
                    "pointerdown" => Input::Touch(place, presses::of_pointer()),
                    "pointermove" => Input::Drag(Some(place)),
                    _ => Input::Drag(None),
                }));
            }
        });
    }
    listen(&window, "blur", |_: Event| send(Command::Game(Input::Blur)));
    // A hidden tab gets no frame, so these cannot wait for one.
    for (target, name) in
        [(dom::document().into(), "visibilitychange"), (web_sys::EventTarget::from(window), "pagehide")]
    {
        listen(&target, name, move |_: Event| {
            if dom::document().hidden() || name == "pagehide" {
                with_app(|app| {
                    app.play.iter_mut().for_each(|it| it.suspend());
                    app.audio.sleep();
                });
            }
        });
    }
}
