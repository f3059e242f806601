//! The pages for settings, bindings and the calibration of timed presses.

use monster_definition::Qte;

use super::{Menus, dialog, needle, row, sheet, timing_ring};
use crate::input::{Action, Device};
use crate::panel::{Node, button, group, text};
use crate::play::controls::CALIBRATION_PRESSES;
use crate::play::{Menu, MenuPage, Play};
use crate::{Dial, Host, Preferences};

/// One press of a stepper's button changes its dial by this much.
const STEP: i32 = 10;

pub fn settings(play: &Play, host: &Host) -> Node {
    let preferences = &host.preferences;
    let is_assisted = preferences.get(Dial::Assist) > 0;
    let toggle_assist = Menu::Set(Dial::Assist, i32::from(!is_assisted));
    let options = [
        stepper("Volume", "", Dial::Volume, "%", preferences),
        stepper("Music", "", Dial::Music, "%", preferences),
        switch(
            "Reduced motion",
            "No shake, flashes or camera swings",
            preferences.has_reduced_motion(),
            Menu::ToggleReducedMotion,
        ),
        switch("Timing assist", "In timed battles: plain strikes, and half of each blow", is_assisted, toggle_assist),
        stepper("Latency", "Taken off each timed press", Dial::Latency, " ms", preferences),
        setting("Always late, or early?", "", [button("", "Calibrate", Menu::Open(MenuPage::Calibration))]),
    ];
    let bindings = Action::ALL.map(|action| binding(action, play.controls.rebinding == Some(action), host));
    let reset = setting("", "The arrows, Enter and 1 to 9 work too", [button("", "Reset keys", Menu::ResetBindings)]);
    sheet("options", "Settings", vec![group("parts", [group("", options), group("", bindings).child(reset)])])
}

pub fn calibration(play: &Play, menus: &Menus<'_>) -> Node {
    let presses_left = CALIBRATION_PRESSES - play.choices.calibration_errors.len();
    let windows = Qte::default();
    let content = vec![
        text("h2", "", "Calibration"),
        text("p", "", format!("{} each time the needle reaches the top.", menus.how_to_press())),
        timing_ring(
            windows.parry_window_ms,
            windows.dodge_window_ms,
            vec![needle(0, "")],
            format!("{presses_left} more"),
            "",
        ),
        button("", "Cancel", Menu::Close),
    ];
    dialog("notice calibration", "Calibration", content)
}

fn setting(name: &str, about: &str, controls: impl IntoIterator<Item = Node>) -> Node {
    row(name, about, group("buttons", controls))
}

fn switch(name: &str, about: &str, is_on: bool, toggle: Menu) -> Node {
    setting(name, about, [button("switch", "", toggle).pressed(is_on).with("aria-label", name)])
}

fn stepper(name: &str, about: &str, dial: Dial, unit: &str, preferences: &Preferences) -> Node {
    let value = preferences.get(dial);
    let controls = [
        button("", "−", Menu::Set(dial, value - STEP)).with("aria-label", format!("{name} down")),
        text("output", "", format!("{value}{unit}")),
        button("", "+", Menu::Set(dial, value + STEP)).with("aria-label", format!("{name} up")),
    ];
    setting(name, about, controls)
}

fn binding(action: Action, is_waiting: bool, host: &Host) -> Node {
    let name_on = |device| host.preferences.bindings().control(action, device).name(&host.keyboard);
    let label = if is_waiting {
        "Press a key or button…".to_owned()
    } else {
        format!("{} / {}", name_on(Device::Keyboard), name_on(Device::Pad))
    };
    let rebind = button("", &label, Menu::Rebind(action)).with("aria-label", format!("{}: {label}", action.name()));
    setting(action.name(), "", [rebind])
}
