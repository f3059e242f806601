//! Cameras, level of detail, overlays and the scene.

use menagerie_scene::{CameraChoice, Choice, MOST_MONSTERS, Overlay, Preset, Settings};
use monster_definition::Lod;
use monster_view::overlay::{SKELETON_COLOR, SOCKET_COLOR, layer_color};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{HtmlButton, div, input, label, section, span};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlInputElement};

use super::widgets::{capitalized, each, entry, menu, segments, swatch, toggle};
use super::{Ui, glossary};
use crate::command::{Command, commit};
use crate::navigate;
use crate::preferences::Preferences;

pub fn controls(ui: Ui) -> View {
    let cameras = Preset::ALL.iter().map(|&(preset, word)| {
        let camera = CameraChoice::Preset(preset);
        setting(ui, capitalized(word), move |it| it.camera == camera, move |it| it.camera = camera)
    });
    let lods = <Option<Lod>>::ALL
        .iter()
        .map(|&(lod, word)| setting(ui, capitalized(word), move |it| it.lod == lod, move |it| it.lod = lod));
    let overlays = Overlay::ALL.iter().map(|&(overlay, word)| {
        let label = (color_of(overlay).map(swatch), capitalized(word));
        setting(ui, label, move |it| it.shows(overlay), move |it| it.toggle(overlay)).title(glossary::explain(word))
    });
    let groups = (
        group("Camera", "Encounter is the game's own battle camera", segments("Camera", cameras)),
        group("LOD", "Level of detail. Auto goes by size on screen", segments("Level of detail", lods)),
        move || phases(ui),
        number(
            ui,
            "Facing",
            "Degrees that the monster is turned",
            (-360.0, 360.0, 45.0),
            |it| it.facing,
            |it, to| it.facing = to,
        ),
        number(
            ui,
            "Crowd",
            "How many to draw",
            (1.0, MOST_MONSTERS as f32, 1.0),
            |it| it.count as f32,
            |it, to| it.count = to as u32,
        ),
        div().class("group").children((
            setting(ui, "Hero", |it| it.hero, |it| it.hero = !it.hero).title("A figure for scale"),
            setting(ui, "Shadows", |it| it.shadows, |it| it.shadows = !it.shadows),
            setting(ui, "Effects", |it| it.effects, |it| it.effects = !it.effects),
            toggle("Sound", move || ui.sound.get(), || commit(Command::Prefer(Preferences::toggle_sound)))
                .title("Mute or unmute (M)"),
            toggle(
                "Reduced motion",
                move || ui.reduced_motion.get(),
                || commit(Command::Prefer(Preferences::toggle_reduced_motion)),
            )
            .title("No shake and no flashes"),
        )),
        group("Overlays", "Drawn over the monster", each(overlays)),
    );
    section().class("controls").attr("aria-label", "View").children(groups).into()
}

fn color_of(overlay: Overlay) -> Option<[u8; 3]> {
    match overlay {
        Overlay::Skeleton => Some(SKELETON_COLOR),
        Overlay::Sockets => Some(SOCKET_COLOR),
        Overlay::Layer(layer) => Some(layer_color(layer)),
        Overlay::Wireframe | Overlay::Trail | Overlay::Silhouette => None,
    }
}

fn group(name: &'static str, tip: &'static str, content: impl Into<View>) -> View {
    div().class("group").children((span().title(tip).children(name), content.into())).into()
}

fn setting(
    ui: Ui,
    label: impl Into<View>,
    is_on: impl Fn(&Settings) -> bool + 'static,
    change: impl Fn(&mut Settings) + Copy + 'static,
) -> HtmlButton {
    toggle(label, move || ui.settings.with(&is_on), move || commit(Command::set(change)))
}

fn number(
    ui: Ui,
    name: &'static str,
    tip: &'static str,
    (min, max, step): (f32, f32, f32),
    get: fn(&Settings) -> f32,
    set: fn(&mut Settings, f32),
) -> View {
    let value = create_selector(move || ui.settings.with(get));
    let field = input().id(name).attr("type", "number").attr("min", min.to_string()).attr("max", max.to_string());
    let field = field.attr("step", step.to_string()).prop("value", move || JsValue::from(value.get().to_string()));
    let field = field.on(events::change, move |event: Event| {
        let Some(field) = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok()) else { return };
        let typed = field.value().parse().map_or(value.get(), |typed: f32| typed.round().clamp(min, max));
        field.set_value(&typed.to_string());
        commit(Command::set(move |settings| set(settings, typed)));
    });
    div().class("group").title(tip).children((label().attr("for", name).children(name), field)).into()
}

/// Only a monster with phases has this menu.
fn phases(ui: Ui) -> Option<View> {
    let shown = ui.shown.get_clone()?;
    let (phases, current) = (&shown.runtime.definition().phases, shown.boss_phase);
    let names = phases.iter().map(|phase| phase.id.as_ref().map_or("", |id| id.as_str()));
    let options = std::iter::once("base").chain(names).enumerate();
    let options =
        options.map(|(number, name)| entry(number.to_string(), format!("{number} {name}"), move || number == current));
    let choose = |number: String| navigate::change_phase(number.parse().unwrap_or(0));
    (!phases.is_empty()).then(|| group("Phase", "A boss's form and moves", menu("Boss phase", each(options), choose)))
}
