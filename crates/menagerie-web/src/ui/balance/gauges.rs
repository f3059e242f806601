//! Each figure against its band.

use menagerie_balance::{Band, Figures, Gauge};
use sycamore::prelude::*;
use sycamore::web::tags::{b, div, p, span};

use super::Judged;
use crate::ui::widgets::{each, flag, term};

pub fn gauges(_: &Judged, it: &Figures) -> View {
    let named = [
        ("Top hit", Some(&it.top_hit)),
        ("Turns to kill", Some(&it.turns)),
        ("Turns for three", it.turns_for_three.as_ref()),
        ("HP", Some(&it.health)),
        ("Defense", Some(&it.defense)),
    ];
    each(named.into_iter().filter_map(|(name, it)| Some(gauge(name, it?))))
}

fn gauge(name: &'static str, it: &Gauge) -> View {
    let Band(low, high) = it.band;
    let end = f64::from(it.value.unwrap_or(0).max(if high == u32::MAX { low } else { high }).max(1)) * 1.25;
    let at = |value: u32| (f64::from(value) / end * 100.0).min(100.0);
    let side = match it.value {
        _ if it.is_in_band() => "in band:",
        Some(value) if value < low => "too low:",
        _ => "too high:",
    };
    let value = it.value.map_or_else(|| "none".to_owned(), |it| it.to_string());
    let reading =
        span().children((b().children(value), span().class("muted").children(format!(" {side} {}", it.band))));
    let style = format!("--low: {:.1}%; --high: {:.1}%; --at: {:.1}%", at(low), at(high), it.value.map_or(100.0, at));
    let working = (!it.arithmetic.is_empty()).then(|| View::from(p().class("working").children(it.arithmetic.clone())));
    let content = (p().children((term(name), reading)), div().class("track").style(style), working);
    div().class("band").attr("data-inside", flag(it.is_in_band())).children(content).into()
}
