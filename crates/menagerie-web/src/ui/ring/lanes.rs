//! A bout on the timeline: a lane of spans for each fighter, and a mark for each contact.

use menagerie_game::ring::{Bout, Outcome, Side};
use monster_definition::State;
use monster_runtime::EventKind;
use sycamore::prelude::*;
use sycamore::web::tags::{div, span};

use crate::ui::Ui;
use crate::ui::timeline::{percent, placed};
use crate::ui::widgets::each;

pub struct Bar {
    side: Side,
    from_ms: i64,
    /// `None` while it lasts.
    to_ms: Option<i64>,
    state: State,
    label: String,
    /// The time of its contact, and a sign for what came of that.
    contact: Option<(i64, &'static str)>,
}

pub fn bars(bout: &Bout) -> Vec<Bar> {
    let (mut bars, mut open) = (Vec::<Bar>::new(), [None::<usize>; 2]);
    for entry in bout.whole_log() {
        let (side, at_ms) = (entry.side(), entry.event.at_ms);
        let current = open[side as usize].and_then(|index| bars.get_mut(index));
        match (&entry.event.kind, entry.outcome, current) {
            (&EventKind::Entered { state, play, action }, _, current) => {
                current.into_iter().for_each(|bar| bar.to_ms = Some(at_ms));
                let name = play.and_then(|play| bout.fight().definition(side).timing(play)).zip(action);
                let label = name.map_or_else(
                    || if (side, state) == (Side::Hero, State::Pursue) { "walk" } else { state.as_str() }.to_owned(),
                    |(it, action)| format!("{} #{}", it.id, action.0),
                );
                open[side as usize] = (state != State::Idle).then_some(bars.len());
                bars.extend(open[side as usize].map(|_| Bar {
                    side,
                    from_ms: at_ms,
                    to_ms: None,
                    state,
                    label,
                    contact: None,
                }));
            }
            (_, Some(outcome), Some(bar)) => {
                bar.contact = Some((at_ms, if matches!(outcome, Outcome::Hit { .. }) { "✕" } else { "○" }))
            }
            _ => {}
        }
    }
    bars
}

pub fn lanes(ui: Ui, duration_ms: i64) -> View {
    let furthest_ms = create_selector(move || ui.standing.with(|it| it.as_ref().map_or(0, |it| it.furthest_ms)));
    let bar = move |it: &Bar| {
        let (class, from_ms) = (if it.side == Side::Hero { "span lane low" } else { "span lane" }, it.from_ms);
        let bar = match it.to_ms {
            Some(to_ms) => placed(class, from_ms, to_ms, duration_ms),
            None => div().class(class).style(move || {
                format!(
                    "left: {:.3}%; width: {:.3}%",
                    percent(from_ms, duration_ms),
                    percent(furthest_ms.get() - from_ms, duration_ms)
                )
            }),
        };
        let bar = bar.attr("data-tone", it.state.as_str()).title(format!("{}, from {from_ms} ms", it.label));
        let label = (!matches!(it.state, State::Attack | State::Recover))
            .then(|| View::from(span().class("label").children(it.label.clone())));
        let class = if it.side == Side::Hero { "contact low" } else { "contact" };
        (
            bar.children(label),
            it.contact.map(|(at_ms, sign)| View::from(placed(class, at_ms, at_ms, duration_ms).children(sign))),
        )
    };
    let ticks = (0..10).map(|index| {
        let from_ms = duration_ms * index / 10;
        placed("tick", from_ms, from_ms + duration_ms / 10, duration_ms)
            .children(span().children(format!("{} s", from_ms / 1000)))
    });
    (each(ticks), move || each(ui.history.get_clone().bars.iter().map(bar))).into()
}
