//! The cost tab, and the line under the stage that always shows its headlines.

use monster_definition::Lod;
use sycamore::prelude::*;
use sycamore::web::tags::{b, div, p, section, span, table, tbody, td, th, thead, tr};

use super::Ui;
use super::state::Shown;
use super::widgets::{each, facts, heading, live, term, thousands};
use crate::app::PIXEL_RATIO_CAP;
use crate::dom;
use crate::stats::{Drawn, Stats};

/// A measured value and its budget.
#[derive(Clone, Copy, Default, PartialEq)]
struct Spend {
    used: u64,
    allowed: u32,
}

impl Spend {
    fn is_over(self) -> bool {
        self.used > u64::from(self.allowed)
    }

    fn of_budget(self) -> String {
        format!(" of {}{}", thousands(self.allowed), if self.is_over() { ", over budget" } else { "" })
    }
}

/// Triangles, draw calls and textures.
fn spending(ui: Ui) -> ReadSignal<[Spend; 3]> {
    let lod = create_selector(move || ui.now.with(|now| now.lod));
    create_selector(move || {
        let Some(shown) = ui.shown.get_clone() else { return Default::default() };
        let (cost, budgets) = (ui.stats.get().monster, &shown.runtime.definition().budgets);
        [
            Spend { used: cost.triangles, allowed: budgets.triangles(lod.get().unwrap_or(Lod::Near)) },
            Spend { used: cost.draw_calls.into(), allowed: budgets.draw_calls },
            Spend { used: cost.textures.into(), allowed: budgets.textures },
        ]
    })
}

fn backend(stats: &Stats) -> &'static str {
    match stats.backend {
        Some("webgpu") => "WebGPU",
        Some(_) => "WebGL2",
        None => "No GPU",
    }
}

fn pixel_ratio(stats: &Stats) -> String {
    let rounded = |ratio: f32| (ratio * 100.0).round() / 100.0;
    let device = dom::window().device_pixel_ratio() as f32;
    let capped = stats.pixel_ratio == PIXEL_RATIO_CAP && device > PIXEL_RATIO_CAP;
    let note = if capped { format!(" (capped from {})", rounded(device)) } else { String::new() };
    format!("{}{note}", rounded(stats.pixel_ratio))
}

pub fn status(ui: Ui) -> View {
    let spending = spending(ui);
    let headline = move |index: usize, name: &'static str| {
        let spend = move || spending.get()[index];
        let used =
            b().class(move || spend().is_over().then_some("over")).children(live(move || thousands(spend().used)));
        span().children((name, used, live(move || spend().of_budget())))
    };
    let lod = live(move || ui.now.with(|now| now.lod.map_or("", Lod::as_str).to_owned()));
    let device = live(move || ui.stats.with(|it| format!("{} · pixel ratio {}", backend(it), pixel_ratio(it))));
    section()
        .class("status")
        .attr("aria-label", "Cost of one monster")
        .bool_attr("hidden", move || ui.shown.with(Option::is_none))
        .children((
            headline(0, "Triangles "),
            headline(1, "Draw calls "),
            span().children(("LOD ", b().children(lod))),
            span().class("device").children(device),
        ))
        .into()
}

pub fn cost(ui: Ui, shown: &Shown) -> View {
    let spending = spending(ui);
    let names = ["Triangles", "Draw calls", "Textures"].into_iter().enumerate();
    let gauges = names.map(|(index, name)| gauge(name, move || spending.get()[index]));
    let levels = Lod::ALL.iter().map(|&lod| {
        let allowed = shown.runtime.definition().budgets.triangles(lod);
        let spend = Spend { used: shown.rig.mesh(lod).triangle_count() as u64, allowed };
        let used = b().class(spend.is_over().then_some("over")).children(thousands(spend.used));
        (lod.as_str(), Some((used, span().class("muted").children(spend.of_budget()))))
    });
    let figure = move |text: fn(&Stats) -> String| Some(live(move || ui.stats.with(text)));
    let device = [
        ("Main thread", figure(|it| format!("{:.1} ms", it.cpu_ms))),
        ("Frame time", figure(|it| format!("{:.1} ms", it.frame_ms))),
        ("Rig built in", figure(|it| format!("{:.0} ms", it.build_ms))),
        ("Back end", figure(|it| backend(it).to_owned())),
        ("Pixel ratio", figure(pixel_ratio)),
        ("Canvas", figure(|it| it.viewport.map(|it| format!("{} × {}", it.size[0], it.size[1])).unwrap_or_default())),
        ("GPU memory", figure(|it| format!("{:.1} MB, {} textures", it.gpu_bytes as f64 / 1e6, it.textures))),
    ];
    let sections = [
        ("Budget", each(gauges)),
        ("Levels of detail", facts(levels)),
        ("Whole frame", passes(ui)),
        ("This device", facts(device)),
    ];
    each(sections.map(|(name, content)| (heading(name), content)))
}

fn gauge(name: &'static str, spend: impl Fn() -> Spend + Copy + 'static) -> View {
    let used = b().children(live(move || thousands(spend().used)));
    let figures = span().children((used, span().class("muted").children(live(move || spend().of_budget()))));
    let width =
        move || format!("width: {:.1}%", (spend().used as f64 / f64::from(spend().allowed.max(1))).min(1.0) * 100.0);
    div()
        .class(move || if spend().is_over() { "budget over" } else { "budget" })
        .children((p().children((term(name), figures)), div().class("gauge").children(span().style(width))))
        .into()
}

fn passes(ui: Ui) -> View {
    let row = move |name: &'static str, drawn: fn(&Stats) -> Drawn| {
        let cell = |value: fn(Drawn) -> u64| td().children(live(move || thousands(value(ui.stats.with(drawn)))));
        tr().children((th().children(name), cell(|it| it.draw_calls.into()), cell(|it| it.triangles)))
    };
    let rows = [
        row("Shadow", |it| it.passes.shadow),
        row("Main", |it| it.passes.main),
        row("Glows and overlays", |it| it.passes.marks),
        row("Total", |it| Drawn { draw_calls: it.draw_calls, triangles: it.triangles }),
    ];
    let columns =
        thead().children(tr().children(each(["pass", "draw calls", "triangles"].map(|it| th().children(it)))));
    table().children((columns, tbody().children(each(rows)))).into()
}
