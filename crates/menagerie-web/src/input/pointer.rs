//! Orbit, pan and zoom, by mouse or touch.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use glam::Vec2;
use web_sys::{Event, PointerEvent, WheelEvent};

use crate::command::{Command, send};
use crate::dom::{self, listen};
use crate::ui;

/// A wheel has no release, so its gesture ends when it has been still this long.
const WHEEL_REST_MS: i32 = 250;

thread_local! {
    /// The pointers that are down, and where each was last.
    static DOWN: RefCell<BTreeMap<i32, Vec2>> = const { RefCell::new(BTreeMap::new()) };
    static MOVED: Cell<bool> = const { Cell::new(false) };
    static WHEEL_TURNS: Cell<u32> = const { Cell::new(0) };
}

/// In lengths of the view's shorter side.
fn position(event: &PointerEvent) -> Vec2 {
    let view = dom::element(ui::VIEW_ID);
    Vec2::new(event.client_x() as f32, event.client_y() as f32)
        / view.client_height().min(view.client_width()).max(1) as f32
}

pub fn install() {
    let view = dom::element(ui::VIEW_ID);
    listen(&view, "pointerdown", |event: PointerEvent| {
        let _ = dom::element(ui::VIEW_ID).set_pointer_capture(event.pointer_id());
        DOWN.with_borrow_mut(|down| down.insert(event.pointer_id(), position(&event)));
    });
    listen(&view, "pointermove", |event: PointerEvent| DOWN.with_borrow_mut(|down| drag(down, &event)));
    for name in ["pointerup", "pointercancel"] {
        listen(&view, name, |event: PointerEvent| {
            DOWN.with_borrow_mut(|down| down.remove(&event.pointer_id()));
            if MOVED.take() {
                send(Command::Settle);
            }
        });
    }
    listen(&view, "contextmenu", |event: Event| event.prevent_default());
    listen(&view, "wheel", wheel);
}

fn drag(down: &mut BTreeMap<i32, Vec2>, event: &PointerEvent) {
    let Some(last) = down.get_mut(&event.pointer_id()) else { return };
    let to = position(event);
    let from = std::mem::replace(last, to);
    if from == to {
        return;
    }
    MOVED.set(true);
    let other = down.iter().find(|(id, _)| **id != event.pointer_id()).map(|(_, at)| *at);
    let pans = event.shift_key() || event.buttons() > 1;
    send(Command::camera(move |orbit| match other {
        Some(other) => {
            orbit.panned((to - from) / 2.0).zoomed(from.distance(other).max(0.01) / to.distance(other).max(0.01))
        }
        None if pans => orbit.panned(to - from),
        None => orbit.turned(to - from),
    }));
}

fn wheel(event: WheelEvent) {
    event.prevent_default();
    let pixels = event.delta_y() as f32 * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
    send(Command::camera(move |orbit| orbit.zoomed((pixels.clamp(-400.0, 400.0) * 0.0012).exp())));
    let turn = WHEEL_TURNS.get() + 1;
    WHEEL_TURNS.set(turn);
    dom::after(WHEEL_REST_MS, move || {
        if WHEEL_TURNS.get() == turn {
            send(Command::Settle);
        }
    });
}
