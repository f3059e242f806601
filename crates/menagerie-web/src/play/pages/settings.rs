//! Settings, bindings and the calibration.

use super::{battle, dialog, hud, sheet};
use crate::play::controls::CALIBRATION;
use crate::play::settings::{ACTIONS, Dial};
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, button, group, text};

fn row(name: &str, about: &str, controls: Vec<Node>) -> Node {
    super::row(name, about, group("buttons", controls))
}

fn switch(name: &str, about: &str, is_on: bool, intent: Intent) -> Node {
    row(name, about, vec![button("switch", "", intent).pressed(is_on).with("aria-label", name)])
}

pub fn settings(play: &Play) -> Node {
    let it = &play.settings;
    let stepper = |name: &str, about: &str, dial: Dial, unit: &str| {
        let step = |sign: &str, word: &str, by: i32| {
            button("", sign, Intent::Set(dial, it.get(dial) + by)).with("aria-label", format!("{name} {word}"))
        };
        row(
            name,
            about,
            vec![step("−", "down", -10), text("output", "", format!("{}{unit}", it.get(dial))), step("+", "up", 10)],
        )
    };
    let is_assisted = it.get(Dial::Assist) > 0;
    let options = [
        stepper("Volume", "", Dial::Volume, "%"),
        stepper("Music", "", Dial::Music, "%"),
        switch(
            "Reduced motion",
            "No shake, flashes or camera swings",
            play.theatre.reduced_motion,
            Intent::ReduceMotion,
        ),
        switch(
            "Timing assist",
            "No presses: plain strikes, and half of each blow",
            is_assisted,
            Intent::Set(Dial::Assist, (!is_assisted).into()),
        ),
        stepper("Latency", "Taken off each press", Dial::Latency, " ms"),
        row("Always late, or early?", "", vec![button("", "Calibrate", Intent::Open(Page::Calibration))]),
    ];
    let bindings = ACTIONS.map(|(action, name, ..)| {
        let bound = format!("{} / {}", it.label(action, false), it.label(action, true));
        let label = if play.controls.rebinding == Some(action) { "Press a key or button…" } else { &bound };
        row(name, "", vec![button("", label, Intent::Rebind(action)).with("aria-label", format!("{name}: {label}"))])
    });
    let reset = row("", "The arrows, Enter and 1 to 9 work too", vec![button("", "Reset keys", Intent::ResetBindings)]);
    sheet(
        "options",
        "Settings",
        vec![group("parts", [group("", options), group("", bindings.into_iter().chain([reset]))])],
    )
}

pub fn calibration(play: &Play) -> Node {
    let left = CALIBRATION.0 - play.choices.calibration.len();
    let (widest, words) =
        (monster_definition::Qte::default(), format!("{} each time the needle reaches the top.", hud::pressing(play)));
    let ring = battle::ring(widest.parry_window_ms, widest.dodge_window_ms, format!("{left} more"), "");
    dialog(
        "notice calibration",
        "Calibration",
        vec![text("h2", "", "Calibration"), text("p", "", words), ring, button("", "Cancel", Intent::Close)],
    )
}
