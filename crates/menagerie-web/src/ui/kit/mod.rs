//! The HUD kit, for any game mode: panels from trees of nodes, menus that keys and pads can walk, and passing words.

mod focus;
mod motion;
mod news;
mod node;
mod spread;

use std::rc::Rc;

pub use focus::{choose, is_focus_outside_menus, keep_focus, move_focus};
use menagerie_scene::theatre::Chart;
pub use motion::{Motion, Part};
pub use news::announce;
pub use node::{Button, Node, bar, button, group, link, render, text};
pub use spread::spread;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{canvas, div, input};
use wasm_bindgen::{Clamped, JsCast};
use wasm_bindgen_futures::spawn_local;
use web_sys::{CanvasRenderingContext2d, Event, HtmlCanvasElement, HtmlInputElement, ImageData};

use crate::command::{Command, send};
use crate::play::Input;
use crate::{dom, fetch};

const ROOT: &str = "game";
const CHART: &str = "chart";
const PICKER: &str = "save-picker";

pub(super) fn game(panels: ReadSignal<Rc<Node>>) -> View {
    let picker = input()
        .id(PICKER)
        .attr("type", "file")
        .attr("aria-label", "Saved game")
        .bool_attr("hidden", true)
        .on(events::change, |_: Event| import());
    let chart =
        div().class("chart").attr("role", "img").attr("aria-label", "Map").children(div().children(canvas().id(CHART)));
    let news = (div().id(news::POPS), div().id(news::BANNER), div().id(news::TOASTS).attr("role", "log"));
    div().id(ROOT).children((render(panels), chart, news, picker)).into()
}

pub fn paint_chart(chart: &Chart) {
    let (canvas, size) = (dom::element(CHART).unchecked_into::<HtmlCanvasElement>(), chart.size.as_uvec2());
    if (canvas.width(), canvas.height()) != (size.x, size.y) {
        canvas.set_width(size.x);
        canvas.set_height(size.y);
    }
    let image = ImageData::new_with_u8_clamped_array(Clamped(&chart.pixels), size.x);
    if let (Ok(Some(context)), Ok(image)) = (canvas.get_context("2d"), image) {
        let _ = context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&image, 0.0, 0.0);
    }
}

fn picker() -> HtmlInputElement {
    dom::element(PICKER).unchecked_into()
}

pub fn pick_file() {
    picker().click();
}

fn import() {
    let Some(file) = picker().files().and_then(|it| it.item(0)) else { return };
    picker().set_value("");
    spawn_local(async move { send(Command::Game(Input::Imported(file.name(), fetch::file(&file).await))) });
}
