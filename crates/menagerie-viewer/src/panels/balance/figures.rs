//! Draws a monster's measured figures: each against its band, the phases of a fight, and how its attacks leak.

use menagerie_shell::panel::{Node, element, group, text};
use menagerie_worker::lint::{Figures, Gauge, Leak, Stretch};

use crate::panels::widgets::{heading, term};

/// Phases past this many share their colours with earlier ones.
const PHASE_COLOURS: usize = 5;

pub fn gauges(figures: &Figures) -> Vec<Node> {
    figures.gauges.iter().map(gauge).collect()
}

pub fn phases(figures: &Figures) -> [Node; 4] {
    let colour = |phase: usize| (phase % PHASE_COLOURS).to_string();
    let strip = |who: &str, course: &[Stretch]| {
        let stretches = course.iter().map(|Stretch { phase, name, turns }| {
            let words = format!("{turns} · {name}");
            text("span", "", &words)
                .with("data-phase", colour(*phase))
                .with("style", format!("flex-grow: {turns}"))
                .with("title", words)
        });
        group("course", [text("p", "", who), group("", stretches)])
    };
    let notes = figures.phases.iter().zip(1..).map(|(note, phase)| {
        element("li")
            .with("data-phase", colour(phase))
            .child(text("b", "", &note.name))
            .child(format!(": {}", note.about))
    });
    [
        heading("Phases, in turns"),
        strip("Alone", &figures.course),
        strip("Three", &figures.course_for_three),
        text("ul", "triggers", "").holding(notes),
    ]
}

pub fn leaks(figures: &Figures) -> [Node; 3] {
    let key = text("p", "key", "How much of a blow gets through, from none to all, by the error of the press.");
    [heading("Leak"), key, group("curves", figures.leaks.iter().map(leak_curve))]
}

fn gauge(gauge: &Gauge) -> Node {
    let &Gauge { value, low, high, .. } = gauge;
    // The track reaches a quarter past the value or the band, whichever is further.
    let furthest = value.unwrap_or(0).max(if high == u32::MAX { low } else { high }).max(1);
    let percent = |value: u32| (f64::from(value) / (f64::from(furthest) * 1.25) * 100.0).min(100.0);
    let is_in_band = value.is_some_and(|value| (low..=high).contains(&value));
    let side = if is_in_band {
        "in band:"
    } else if value.is_some_and(|value| value < low) {
        "too low:"
    } else {
        "too high:"
    };
    let number = text("b", "", value.map_or_else(|| "none".to_owned(), |value| value.to_string()));
    let reading = element("span").holding([number, text("span", "muted", format!(" {side} {}", gauge.band))]);
    let style = format!(
        "--low: {:.1}%; --high: {:.1}%; --at: {:.1}%",
        percent(low),
        percent(high),
        value.map_or(100.0, percent)
    );
    let arithmetic = (!gauge.arithmetic.is_empty()).then(|| text("p", "working", &gauge.arithmetic));
    let parts = [
        element("p").holding([term(&gauge.name), reading]),
        text("div", "track", "").with("style", style),
        arithmetic.into(),
    ];
    group("band", parts).state("data-inside", is_in_band)
}

fn leak_curve(leak: &Leak) -> Node {
    let &Leak { parry_ms, dodge_ms, .. } = leak;
    let points =
        (-Leak::SPAN_MS..).zip(&leak.percents).map(|(error_ms, percent)| format!("{error_ms} {}", 100 - percent));
    let line = format!("M{}", points.collect::<Vec<_>>().join("L"));
    let window =
        |class: &str, ms: u32| element("path").with("class", class).with("d", format!("M-{ms} 0H{ms}V100H-{ms}z"));
    let drawing = element("svg")
        .with("viewBox", format!("-{} -4 {} 108", Leak::SPAN_MS, 2 * Leak::SPAN_MS))
        .with("preserveAspectRatio", "none")
        .with("role", "img")
        .with("aria-label", format!("No damage within {} ms, rising to all of it at {dodge_ms} ms", parry_ms / 4))
        .holding([
            window("dodge", dodge_ms),
            window("parry", parry_ms),
            element("path").with("class", "leak").with("d", line),
        ]);
    let axis = ["early".to_owned(), format!("parry ±{parry_ms} · dodge ±{dodge_ms} ms"), "late".to_owned()];
    element("figure").holding([
        element("figcaption").holding([text("b", "", &leak.attack), text("span", "muted", &leak.damage)]),
        drawing,
        element("p").holding(axis.map(|label| text("span", "", label))),
    ])
}
