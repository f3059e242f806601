//! How much of each attack gets through, by the error of the press.

use std::collections::BTreeSet;

use menagerie_balance::{Figures, Hit};
use menagerie_game::timing::Windows;
use monster_definition::Attack;
use sycamore::prelude::*;
use sycamore::web::tags::{b, div, figcaption, figure, p, path, span, svg};

use super::Judged;
use crate::ui::widgets::{each, heading};

/// Milliseconds to each side of the contact.
const SPAN_MS: i64 = 250;
const MOST_CURVES: usize = 24;

pub fn curves(judged: &Judged, figures: &Figures) -> View {
    let (mut hits, mut seen) = (figures.hits.clone(), BTreeSet::new());
    hits.sort_by_key(|it| (it.attack, it.is_enraged, std::cmp::Reverse(it.most())));
    let hits = hits.iter().filter(|it| seen.insert(it.attack)).take(MOST_CURVES);
    let curves = hits.map(|hit| curve(&judged.reading.definition.attacks[hit.attack], hit));
    let key =
        p().class("key").children("How much of a blow gets through, from none to all, by the error of the press.");
    (heading("Leak"), key, div().class("curves").children(each(curves))).into()
}

fn curve(attack: &Attack, hit: &Hit) -> View {
    let windows = Windows::of(attack);
    let Windows { parry_ms, dodge_ms } = windows;
    let points = (-SPAN_MS..=SPAN_MS).map(|ms| format!("L{ms} {}", 100 - windows.leak(Some(ms)).floor_of(100)));
    let line: String = points.collect();
    let window = |class: &'static str, ms: u32| path().class(class).attr("d", format!("M-{ms} 0H{ms}V100H-{ms}z"));
    let drawing = svg()
        .attr("viewBox", format!("-{SPAN_MS} -4 {} 108", 2 * SPAN_MS))
        .attr("preserveAspectRatio", "none")
        .attr("role", "img")
        .attr("aria-label", format!("No damage within {} ms, rising to all of it at {dodge_ms} ms", parry_ms / 4))
        .children((
            window("dodge", dodge_ms),
            window("parry", parry_ms),
            path().class("leak").attr("d", format!("M{}", &line[1..])),
        ));
    let enraged = if hit.is_enraged { ", enraged" } else { "" };
    let damage = span().class("muted").children(format!("{} to {} HP{enraged}", hit.least(), hit.most()));
    let axis = ["early".to_owned(), format!("parry ±{parry_ms} · dodge ±{dodge_ms} ms"), "late".to_owned()];
    let axis = p().children(each(axis.map(|it| span().children(it))));
    figure().children((figcaption().children((b().children(attack.id.to_string()), damage)), drawing, axis)).into()
}
