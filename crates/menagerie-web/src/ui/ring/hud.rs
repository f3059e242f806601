//! Over the stage in the ring: gauges, a word of guidance, and controls for a thumb or a mouse.

use glam::Vec2;
use menagerie_game::ring::{Fighter, Input, Side};
use monster_definition::State;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{b, button, div, kbd, p, span};
use web_sys::{MouseEvent, PointerEvent};

use super::start;
use crate::dom;
use crate::input::spar;
use crate::ui::Ui;
use crate::ui::widgets::{decision, live};

const STICK_ID: &str = "stick";
/// The share of the stick's radius within which it rests.
const DEAD_ZONE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Ready,
    Won,
    Lost,
}

pub fn hud(ui: Ui) -> View {
    let word = create_selector(move || {
        let standing = ui.standing.get_clone()?;
        match standing.fighters.map(|it| it.state == State::Defeated) {
            [_, true] => Some(Word::Lost),
            [true, _] => Some(Word::Won),
            _ => (standing.furthest_ms == 0 && !standing.has_inputs).then_some(Word::Ready),
        }
    });
    let ending = move |text: &'static str| {
        View::from(div().class("word").children((b().children(text), decision("New bout", move || start(ui)))))
    };
    let word = move || {
        word.get().map(|word| match word {
            Word::Won => ending("The hero wins"),
            Word::Lost => ending("The hero falls"),
            Word::Ready => {
                let keys = span()
                    .class("keys")
                    .children((" with ", kbd().children(live(move || ui.key_names(&spar::WAY_KEYS)))));
                div()
                    .class("word")
                    .children(p().children(("Move", keys, " to begin. A dodge just before a blow is a parry.")))
                    .into()
            }
        })
    };
    let buttons = div()
        .class("row")
        .children((press(ui, "Dodge", "KeyK", Input::Dodge), press(ui, "Strike", "KeyJ", Input::Strike)));
    let gauges = div().class("gauges").children((gauge(ui, Side::Monster), gauge(ui, Side::Hero)));
    div().class("hud").children((gauges, word, div().class("pad").children((stick(), buttons)))).into()
}

fn gauge(ui: Ui, side: Side) -> View {
    let fighter =
        create_selector(move || ui.standing.with(|it| it.as_ref().map(|it| it.fighters[side as usize].clone())));
    let text =
        move |of: fn(&Fighter) -> String| live(move || fighter.with(|it| it.as_ref().map(of).unwrap_or_default()));
    let bar = move |class: &'static str, share: fn(&Fighter) -> f32| {
        let width = move || format!("width: {:.1}%", fighter.with(|it| it.as_ref().map_or(0.0, share)) * 100.0);
        div().class(class).title(class).children(span().style(width))
    };
    let words = p().children((
        b().children(text(|it| it.name.clone())),
        span().children(text(|it| format!("{} / {}", it.health, it.max_health))),
    ));
    div()
        .children((words, bar("health", |it| it.health as f32 / it.max_health as f32), bar("posture", |it| it.posture)))
        .into()
}

/// It acts as it goes down, since timing is the point. A click with no pointer is the keyboard's.
fn press(ui: Ui, label: &'static str, code: &'static str, input: Input) -> View {
    button()
        .attr("aria-label", label)
        .on(events::pointerdown, move |_| spar::act(Some(input)))
        .on(events::click, move |event: MouseEvent| {
            if event.detail() == 0 {
                spar::act(Some(input));
            }
        })
        .children((label, kbd().class("keys").attr("data-key", move || ui.key_names(&[code]))))
        .into()
}

fn stick() -> View {
    let tilt = create_signal(None::<Vec2>);
    let follow = move |event: &PointerEvent| {
        let bounds = dom::element(STICK_ID).get_bounding_client_rect();
        let from_corner =
            Vec2::new(event.client_x() as f32 - bounds.left() as f32, bounds.bottom() as f32 - event.client_y() as f32);
        let way = (from_corner / bounds.width() as f32 * 2.0 - 1.0).clamp_length_max(1.0);
        tilt.set(Some(way));
        spar::tilt(if way.length() < DEAD_ZONE { Vec2::ZERO } else { way });
    };
    let release = move |_: PointerEvent| {
        tilt.set(None);
        spar::tilt(Vec2::ZERO);
    };
    let knob = span().style(move || {
        tilt.get().map_or_else(String::new, |way| format!("translate: {}% {}%", way.x * 60.0, way.y * -60.0))
    });
    div()
        .id(STICK_ID)
        .class("stick")
        .attr("role", "img")
        .attr("aria-label", "Stick: drag to move the hero")
        .on(events::pointerdown, move |event: PointerEvent| {
            let _ = dom::element(STICK_ID).set_pointer_capture(event.pointer_id());
            follow(&event);
        })
        .on(events::pointermove, move |event: PointerEvent| tilt.get().map_or((), |_| follow(&event)))
        .on(events::pointerup, release)
        .on(events::pointercancel, release)
        .children(knob)
        .into()
}
