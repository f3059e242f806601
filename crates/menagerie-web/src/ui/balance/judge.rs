//! Linting what is shown, whenever a tab that tells of it is open.

use std::cell::OnceCell;
use std::rc::Rc;

use menagerie_balance::{Bundle, Likeness, Report, lint};
use menagerie_scene::{Reading, Tab};
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::campaign;
use crate::ui::Ui;

pub struct Judged {
    pub reading: Rc<Reading>,
    pub report: Report,
    pub bundle: Rc<Bundle>,
}

impl PartialEq for Judged {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.reading, &other.reading)
    }
}

thread_local! {
    static BUNDLED: OnceCell<(Rc<Bundle>, Rc<Likeness>)> = const { OnceCell::new() };
}

pub fn keep_current(ui: Ui) {
    let is_wanted = create_selector(move || ui.settings.with(|it| matches!(it.tab, Tab::Balance | Tab::Source)));
    create_effect(move || {
        if ui.shown.with(Option::is_some) && is_wanted.get() {
            spawn_local(judge(ui));
        }
    });
}

async fn judge(ui: Ui) {
    let (bundle, others) = bundled().await;
    let Some(reading) = ui.shown.get_clone_untracked().map(|it| it.reading.clone()) else { return };
    if let Some(written) = &reading.written {
        let report = lint(&reading.definition, written, &bundle, &others);
        ui.judged.set(Some(Rc::new(Judged { reading, report, bundle })));
    }
}

async fn bundled() -> (Rc<Bundle>, Rc<Likeness>) {
    if let Some(loaded) = BUNDLED.with(|it| it.get().cloned()) {
        return loaded;
    }
    let bundle = Bundle::new(campaign::bundled().await, campaign::DESCENT).expect("the bundled files load");
    let (delve, gambit) = campaign::rules(&bundle.campaign);
    let bundle = bundle.with_delve(delve).with_gambit(gambit);
    let mut others = Likeness::default();
    bundle.campaign.kinds().for_each(|it| others.add(it.definition()));
    BUNDLED.with(|it| it.get_or_init(|| (bundle.into(), others.into())).clone())
}
