//! The author's checklist.

use std::rc::Rc;

use menagerie_balance::checklist::{self, Item, Tick};
use sycamore::prelude::*;
use sycamore::web::tags::{li, small, span, ul};

use super::Judged;
use super::fights::Progress;
use crate::ui::widgets::{each, heading};

pub fn checklist(judged: ReadSignal<Option<Rc<Judged>>>, study: Progress) -> View {
    let items = create_selector(move || {
        let judged = judged.get_clone()?;
        let fought = study
            .with(|study| Some(checklist::fought(judged.reading.definition.role, study.as_ref()?.for_checklist())))?;
        Some([checklist::linted(&judged.report), fought].concat())
    });
    let list = move || {
        Some(View::from((
            heading("Checklist"),
            ul().class("checklist").children(each(items.get_clone()?.into_iter().map(row))),
        )))
    };
    list.into()
}

fn row(Item { question, tick, evidence }: Item) -> View {
    let (mark, name) = match tick {
        Tick::Passes => ("✓", "passes"),
        Tick::Explained => ("✓", "explained"),
        Tick::Fails => ("✗", "fails"),
        Tick::Open => ("…", "open"),
    };
    let mark = span().attr("role", "img").attr("aria-label", name).children(mark);
    li().attr("data-tick", name).children((mark, span().children((question, small().children(evidence))))).into()
}
