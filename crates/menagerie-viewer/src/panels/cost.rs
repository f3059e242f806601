//! The Cost tab, and the line under the stage that always shows its headlines.

use menagerie_shell::Host;
use menagerie_shell::panel::{Node, element, group, text};
use menagerie_shell::stats::{Drawn, Stats};
use monster_definition::Lod;

use super::Context;
use super::widgets::{Facts, heading, table, term, thousands};

/// A measured value and its budget.
#[derive(Clone, Copy)]
struct BudgetUse {
    name: &'static str,
    used: u64,
    allowed: u32,
}

impl BudgetUse {
    fn is_over(self) -> bool {
        self.used > u64::from(self.allowed)
    }

    fn figure(self) -> Node {
        text("b", if self.is_over() { "over" } else { "" }, thousands(self.used))
    }

    fn of_budget(self) -> String {
        format!(" of {}{}", thousands(self.allowed), if self.is_over() { ", over budget" } else { "" })
    }

    fn against_budget(self) -> Node {
        element("span").holding([self.figure(), text("span", "muted", self.of_budget())])
    }

    fn gauge(self) -> Node {
        let percent = (self.used as f64 / f64::from(self.allowed.max(1))).min(1.0) * 100.0;
        let bar = group("gauge", [element("span").with("style", format!("width: {percent:.1}%"))]);
        let words = element("p").holding([term(self.name), self.against_budget()]);
        group(if self.is_over() { "budget over" } else { "budget" }, [words, bar])
    }
}

pub fn status(context: Context<'_>) -> Node {
    let [triangles, draw_calls, _] = budget_uses(context);
    let headline =
        |usage: BudgetUse| text("span", "", format!("{} ", usage.name)).child(usage.figure()).child(usage.of_budget());
    let stats = &context.mode.panels.stats;
    text("section", "status", "").with("aria-label", "Cost of one monster").holding([
        headline(triangles),
        headline(draw_calls),
        text("span", "", "LOD ").child(text("b", "", context.viewer.lod().as_str())),
        text("span", "device", format!("{} · pixel ratio {}", backend(stats), pixel_ratio(stats, context.host))),
    ])
}

pub fn cost(context: Context<'_>) -> Node {
    let subject = context.subject();
    let stats = &context.mode.panels.stats;
    let mut levels = Facts::default();
    for &lod in Lod::ALL {
        let used = subject.rig().mesh(lod).triangle_count() as u64;
        let usage = BudgetUse { name: lod.as_str(), used, allowed: subject.definition().budgets.triangles(lod) };
        levels = levels.with(usage.name, usage.against_budget());
    }
    let canvas = stats.viewport.map(|viewport| format!("{} × {}", viewport.size[0], viewport.size[1]));
    let device = Facts::default()
        .with("Main thread", format!("{:.1} ms", stats.cpu_ms))
        .with("Frame time", format!("{:.1} ms", stats.frame_ms))
        .with("Rig built in", format!("{:.0} ms", stats.build_ms))
        .with("Back end", backend(stats))
        .with("Pixel ratio", pixel_ratio(stats, context.host))
        .with("Canvas", canvas.unwrap_or_default())
        .with("GPU memory", format!("{:.1} MB, {} textures", stats.gpu_bytes as f64 / 1e6, stats.textures));
    element("div")
        .child(heading("Budget"))
        .holding(budget_uses(context).map(BudgetUse::gauge))
        .holding([heading("Levels of detail"), levels.into()])
        .holding([heading("Whole frame"), passes(stats)])
        .holding([heading("This device"), device.into()])
}

fn budget_uses(context: Context<'_>) -> [BudgetUse; 3] {
    let cost = context.mode.panels.stats.monster;
    let budgets = &context.subject().definition().budgets;
    [
        BudgetUse { name: "Triangles", used: cost.triangles, allowed: budgets.triangles(context.viewer.lod()) },
        BudgetUse { name: "Draw calls", used: cost.draw_calls.into(), allowed: budgets.draw_calls },
        BudgetUse { name: "Textures", used: cost.textures.into(), allowed: budgets.textures },
    ]
}

fn backend(stats: &Stats) -> &'static str {
    match stats.backend {
        Some("webgpu") => "WebGPU",
        Some(_) => "WebGL2",
        None => "No GPU",
    }
}

fn pixel_ratio(stats: &Stats, host: &Host) -> String {
    let rounded = |ratio: f32| (ratio * 100.0).round() / 100.0;
    let screen_ratio = host.platform.stage().device_pixel_ratio;
    if stats.pixel_ratio == Host::PIXEL_RATIO_CAP && screen_ratio > Host::PIXEL_RATIO_CAP {
        format!("{} (capped from {})", rounded(stats.pixel_ratio), rounded(screen_ratio))
    } else {
        rounded(stats.pixel_ratio).to_string()
    }
}

fn passes(stats: &Stats) -> Node {
    let rows = [
        ("Shadow", stats.passes.shadow),
        ("Main", stats.passes.main),
        ("Glows and overlays", stats.passes.marks),
        ("Total", Drawn { draw_calls: stats.draw_calls, triangles: stats.triangles }),
    ];
    let rows = rows.map(|(name, drawn)| {
        let cells = [text("td", "", thousands(drawn.draw_calls)), text("td", "", thousands(drawn.triangles))];
        element("tr").child(text("th", "", name)).holding(cells)
    });
    table(["pass", "draw calls", "triangles"].map(Node::from), rows)
}
