//! A draft's guesses as fields. Pressing a guess's name shows it on the stage.

use menagerie_scene::{Marker, Overlay, Selection};
use monster_definition::Layer;
use monster_exchange::{Draft, Group, Guess};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{details, div, input, option, select, small, span, summary};
use wasm_bindgen::JsValue;
use web_sys::Event;

use super::{Current, refusal};
use crate::command::{Command, commit, send};
use crate::editor::guide;
use crate::ui::Ui;
use crate::ui::state::Shown;
use crate::ui::widgets::{action, each, flag, live};

type Source = ReadSignal<Option<Current>>;

pub fn groups(ui: Ui, current: Source) -> View {
    // Each field shows what the text says, which may have been edited since it was drafted.
    let stated = create_selector(move || {
        let text = ui.text.get_clone();
        current.with(|current| current.as_ref().map(|current| current.0.guesses_in(&text)).unwrap_or_default())
    });
    each(Group::ALL.map(|group| {
        // Rows outlive a new draft, and so keep the focus.
        let keys = create_selector(move || {
            let draft = current.get_clone();
            let guesses = draft.iter().flat_map(|it| &it.0.guesses).filter(|it| it.group == group);
            guesses.map(|it| it.key.clone()).collect::<Vec<_>>()
        });
        let rows = view! { Keyed(list = keys, key = String::clone, view = move |key| row(ui, current, stated, key)) };
        let is_open = matches!(group, Group::Credit | Group::Fit | Group::States | Group::Attacks);
        details().bool_attr("open", is_open).children((summary().children(group.title()), div().children(rows)))
    }))
}

fn row(ui: Ui, current: Source, stated: ReadSignal<Vec<Guess>>, key: String) -> View {
    let Some(first) = untrack(|| find(stated, &key)) else { return View::default() };
    let (is_menu, is_seen) =
        (!first.choices.is_empty(), !matches!(first.group, Group::Credit | Group::Fit | Group::Meshes));
    let guess = create_selector(move || find(stated, &key).unwrap_or_else(|| first.clone()));
    let key = move || guess.with_untracked(|it| it.key.clone());
    // With the count, so that it changes each time. The field then goes back to the value that holds.
    let refused = create_selector(move || {
        let key = Some(key());
        ui.guide.with(|guide| {
            Some((guide.refusals.iter().find(|refusal| refusal.key == key)?.cause.clone(), guide.refused_so_far))
        })
    });
    let on_change = move |event: Event| {
        let value = event.target().and_then(|field| js_sys::Reflect::get(&field, &"value".into()).ok()?.as_string());
        guide::correct(&key(), value);
    };
    let field: View = if is_menu {
        let options = move || {
            refused.track();
            let Guess { mut choices, value, .. } = guess.get_clone();
            if !choices.contains(&value) {
                choices.push(value.clone());
            }
            let entry = |it: String| option().bool_attr("selected", it == value).attr("value", it.clone()).children(it);
            each(choices.into_iter().map(entry))
        };
        select().attr("aria-label", key()).on(events::change, on_change).children(options).into()
    } else {
        let value = move || {
            refused.track();
            JsValue::from(guess.with(|guess| guess.value.clone()))
        };
        let field = input().attr("aria-label", key()).attr("spellcheck", "false").attr("autocapitalize", "off");
        field.prop("value", value).on(events::change, on_change).into()
    };
    let name: View = match is_seen {
        true => {
            let on_press = move || {
                if let Some((shown, draft)) = ui.shown.get_clone().zip(current.get_clone()) {
                    show(&shown, &draft.0, &guess.get_clone());
                }
            };
            action(label(&key()), on_press).class("bare name").attr("aria-label", format!("Show {}", key())).into()
        }
        false => span().class("name").children(label(&key())).into(),
    };
    let is_corrected = move || guess.with(|it| it.is_corrected);
    let again = action("↺", move || guide::correct(&key(), None))
        .attr("aria-label", format!("Guess {} again", key()))
        .title("Guess it again")
        .bool_attr("hidden", move || !is_corrected());
    let why = small().children(live(move || guess.with(|it| it.why.clone())));
    let content = (name, div().class("field").children((field, again)), why, move || {
        refused.get_clone().map(|(cause, _)| refusal(cause))
    });
    div().class("guess").attr("data-corrected", move || flag(is_corrected())).children(content).into()
}

fn find(stated: ReadSignal<Vec<Guess>>, key: &str) -> Option<Guess> {
    stated.with(|guesses| guesses.iter().find(|guess| guess.key == key).cloned())
}

/// A key without what its group's title already says.
fn label(key: &str) -> String {
    match key.split_once('.') {
        Some(("attack", rest)) => rest.split_once('.').map_or_else(|| format!("Attack {rest}"), |it| it.1.to_owned()),
        Some(("hurt", number)) => format!("hurt {number}"),
        Some((_, rest)) => rest.to_owned(),
        None => key.to_owned(),
    }
}

fn show(shown: &Shown, draft: &Draft, guess: &Guess) {
    let name = guess.key.split_once('.').map_or("", |it| it.1);
    let play = |track: String| {
        send(Command::Select(Selection::Track(track)));
        send(Command::play(|playback| {
            if !playback.is_playing() {
                playback.toggle();
            }
        }));
    };
    let (overlay, marker) = match guess.group {
        Group::States => {
            play(format!("state.{}", if name.is_empty() { "pursue" } else { name }));
            (None, None)
        }
        Group::Attacks => {
            let slot = name.split('.').next().unwrap_or(name);
            // Only a slot that is filled has a timing.
            let mut filled =
                draft.guesses.iter().filter_map(|it| it.key.strip_prefix("attack.")?.strip_suffix(".timing"));
            let attack = filled.position(|it| it == slot).and_then(|it| shown.runtime.definition().attacks.get(it));
            attack.into_iter().for_each(|it| play(format!("attack.{}", it.id)));
            (Some(Overlay::Layer(Layer::Attack)), None)
        }
        Group::Joints => (Some(Overlay::Skeleton), shown.rig.skeleton().find(name).map(Marker::Joint)),
        Group::Sockets => (
            Some(Overlay::Sockets),
            shown.rig.sockets().iter().position(|it| it.id.as_str() == name).map(Marker::Socket),
        ),
        _ => (Some(Overlay::Layer(if name.is_empty() { Layer::Solid } else { Layer::Hurt })), None),
    };
    send(Command::Mark(marker));
    commit(Command::set(move |settings| settings.overlays = overlay.into_iter().collect()));
}
