//! The phases that a fight passes through, turn by turn.

use menagerie_balance::{Figures, PhaseSpan};
use monster_definition::Trigger;
use sycamore::prelude::*;
use sycamore::web::tags::{b, div, li, p, span, ul};

use super::Judged;
use crate::ui::widgets::{each, heading};

/// Phases past this many share colours.
const TONES: usize = 5;

pub fn strips(judged: &Judged, figures: &Figures) -> View {
    let tone = |phase: usize| (phase % TONES).to_string();
    let strip = |who: &'static str, course: &[PhaseSpan]| {
        let stretches = course.iter().map(|&PhaseSpan { phase, turns }| {
            let words = format!("{turns} · {}", figures.forms[phase].name);
            span()
                .attr("data-phase", tone(phase))
                .style(format!("flex-grow: {turns}"))
                .title(words.clone())
                .children(words)
        });
        div().class("course").children((p().children(who), div().children(each(stretches))))
    };
    let phases = judged.reading.definition.phases.iter().zip(1..).map(|(phase, number)| {
        let hits = figures.hits.iter().filter(|it| it.phase == number).map(|it| it.most()).max();
        let notes = [
            Some(trigger(&phase.trigger)),
            phase.enrage.then(|| "enraged".to_owned()),
            hits.map(|it| format!("new hits up to {it}")),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        let name = b().children(figures.forms[number].name.clone());
        li().attr("data-phase", tone(number)).children((name, format!(": {}", notes.join("; "))))
    });
    let strips = (strip("Alone", &figures.course), strip("Three", &figures.course_for_three));
    (heading("Phases, in turns"), strips, ul().class("triggers").children(each(phases))).into()
}

fn trigger(it: &Trigger) -> String {
    let tests = [
        (it.hp_pct_below, format!("under {}% HP", it.hp_pct_below)),
        (it.turn_count_above, format!("after turn {}", it.turn_count_above)),
        (it.players_alive_below, format!("fewer than {} heroes alive", it.players_alive_below)),
    ];
    let set: Vec<String> = tests.into_iter().filter(|it| it.0 > 0).map(|it| it.1).collect();
    if set.is_empty() { "from the start".to_owned() } else { set.join(", ") }
}
