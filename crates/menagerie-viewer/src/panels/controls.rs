//! The controls under the stage: cameras, level of detail, the scene and overlays.

use std::ops::RangeInclusive;

use menagerie_game::names::capitalized;
use menagerie_game::ring::{Horde, LARGEST_HORDE};
use menagerie_shell::Host;
use menagerie_shell::link::{CameraChoice, Choice, MOST_MONSTERS, Overlay, Preset, ViewSettings};
use menagerie_shell::panel::{Listen, Node, drop_down, element, group, option, text};
use monster_definition::Lod;
use monster_view::overlay::{SKELETON_COLOR, SOCKET_COLOR, layer_color};

use super::glossary;
use super::widgets::{segments, toggle};
use crate::ViewerMode;
use crate::mode::{Command, Setting};
use crate::scene::Subject;

pub fn controls(mode: &ViewerMode, settings: &ViewSettings, host: &Host) -> Node {
    let cameras = Preset::ALL.iter().map(|&(preset, word)| {
        toggle(
            &capitalized(word),
            settings.camera == CameraChoice::Preset(preset),
            Command::Set(Setting::Camera(preset)),
        )
    });
    let lods = <Option<Lod>>::ALL.iter();
    let lods =
        lods.map(|&(lod, word)| toggle(&capitalized(word), settings.lod == lod, Command::Set(Setting::Lod(lod))));
    let overlays = Overlay::ALL.iter().map(|&(overlay, word)| {
        toggle("", settings.shows(overlay), Command::Set(Setting::ToggleOverlay(overlay)))
            .child(swatch(overlay))
            .child(capitalized(word))
            .with("title", glossary::explain(word).unwrap_or_default())
    });
    let switches = [
        toggle("Hero", settings.hero, Command::Set(Setting::ToggleHero)).with("title", "A figure for scale"),
        toggle("Shadows", settings.shadows, Command::Set(Setting::ToggleShadows)),
        toggle("Effects", settings.effects, Command::Set(Setting::ToggleEffects)),
        toggle("Sound", mode.has_sound(host), Command::ToggleSound).with("title", "Mute or unmute (M)"),
        toggle("Reduced motion", host.preferences.has_reduced_motion(), Command::ToggleReducedMotion)
            .with("title", "No shake and no flashes"),
    ];
    let facing = number_field(settings.facing, -360.0..=360.0, 45.0, Command::SetFacing);
    let count = number_field(settings.count as f32, 1.0..=MOST_MONSTERS as f32, 1.0, Command::SetCount);
    let soldiers = mode.viewer.as_ref().and_then(|viewer| viewer.playback.horde()).map_or(0, Horde::count);
    let horde = number_field(soldiers as f32, 0.0..=LARGEST_HORDE as f32, 100.0, Command::SetHorde);
    text("section", "controls", "").with("aria-label", "View").holding([
        named("Camera", "Encounter is the game's own battle camera", [segments("Camera", cameras)]),
        named("LOD", "Level of detail. Auto goes by size on screen", [segments("Level of detail", lods)]),
        mode.viewer.as_ref().map(|viewer| phases(viewer.subject())).into(),
        labelled("Facing", "Degrees that the monster is turned", facing),
        labelled("Crowd", "How many to draw, all playing the same track", count),
        labelled("Horde", "How many fight in two armies, each by its own brain", horde),
        group("group", switches),
        named("Overlays", "Drawn over the monster", overlays),
    ])
}

fn swatch(overlay: Overlay) -> Node {
    let [red, green, blue] = match overlay {
        Overlay::Skeleton => SKELETON_COLOR,
        Overlay::Sockets => SOCKET_COLOR,
        Overlay::Layer(layer) => layer_color(layer),
        Overlay::Wireframe | Overlay::Trail | Overlay::Silhouette => return Node::Nothing,
    };
    text("span", "swatch", "").with("style", format!("--swatch: rgb({red} {green} {blue})"))
}

fn named(name: &str, tip: &str, controls: impl IntoIterator<Item = Node>) -> Node {
    group("group", [text("span", "", name).with("title", tip)]).holding(controls)
}

fn labelled(name: &str, tip: &str, field: Node) -> Node {
    group("group", [text("label", "", name).with("for", name), field.with("id", name)]).with("title", tip)
}

fn number_field(value: f32, range: RangeInclusive<f32>, step: f32, command: Command) -> Node {
    element("input")
        .with("type", "number")
        .with("min", range.start().to_string())
        .with("max", range.end().to_string())
        .with("step", step.to_string())
        .valued(value.to_string())
        .on(&[Listen::Change], command)
}

/// Only a monster with phases has this drop-down.
fn phases(subject: &Subject) -> Node {
    let phases = &subject.definition().phases;
    if phases.is_empty() {
        return Node::Nothing;
    }
    let names = phases.iter().map(|phase| phase.id.as_ref().map_or("", |id| id.as_str()));
    let options = ["base"].into_iter().chain(names).enumerate();
    let options = options.map(|(number, name)| option(number.to_string(), format!("{number} {name}")));
    let chooser = drop_down("Boss phase", subject.boss_phase.to_string(), Command::ChoosePhase).holding(options);
    named("Phase", "A boss's form and moves", [chooser])
}
