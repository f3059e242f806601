//! Fields that change a stat in the monster's file.

use std::rc::Rc;

use menagerie_game::damage::rolls;
use monster_definition::{KeyPath, Stats};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, input, label, span};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlInputElement};

use super::Judged;
use crate::editor;
use crate::ui::Ui;
use crate::ui::widgets::each;

const LARGEST: u32 = 1_000_000;

/// Its value, and the least and most that the file would load with.
type Reader = fn(&Stats) -> (Option<u32>, u32, u32);

const FIELDS: [(&str, &str, Reader); 8] = [
    ("Tier", "tier", |it| (it.tier, 1, 10)),
    ("HP", "max_health", |it| (it.max_health, 1, LARGEST)),
    ("Low roll", "damage_min", |it| (it.damage_min, 0, it.damage_max.unwrap_or(LARGEST))),
    ("Top roll", "damage_max", |it| (it.damage_max, it.damage_min.map_or(0, |_| *rolls(it).start()), LARGEST)),
    ("Defense", "defense", |it| (it.defense, 0, LARGEST)),
    ("Resistance", "resistance", |it| (it.resistance, 0, LARGEST)),
    ("Posture", "posture", |it| (it.posture, 0, LARGEST)),
    ("Run speed", "speed", |it| (it.speed.map(|it| it.round() as u32), 0, 1000)),
];

/// They cannot change a text that does not load, and are disabled meanwhile.
pub fn fields(ui: Ui, judged: ReadSignal<Option<Rc<Judged>>>) -> View {
    let fields = FIELDS.map(|(name, key, read)| {
        let stated = create_selector(move || {
            judged.with(|it| it.as_ref().map_or((None, 0, 0), |it| read(&it.reading.definition.stats)))
        });
        let text = move || stated.get().0.map(|it| it.to_string()).unwrap_or_default();
        let field = input()
            .attr("type", "number")
            .bool_attr("disabled", move || ui.source.with(|source| !source.problems.is_empty()))
            .attr("inputmode", "numeric")
            .attr("min", move || stated.get().1.to_string())
            .attr("max", move || stated.get().2.to_string())
            .prop("value", move || JsValue::from(text()))
            .on(events::change, move |event: Event| {
                let Some(field) = event.target().and_then(|it| it.dyn_into::<HtmlInputElement>().ok()) else { return };
                let (_, least, most) = stated.get();
                let typed = field.value().parse().ok().map(|it: f32| (it.round() as u32).clamp(least, most));
                field.set_value(&typed.map_or_else(text, |it| it.to_string()));
                typed.into_iter().for_each(|it| editor::set(&KeyPath::root("stats").key(key), it.into()));
            });
        label().children((span().children(name), field))
    });
    div().class("tuning").children(each(fields)).into()
}
