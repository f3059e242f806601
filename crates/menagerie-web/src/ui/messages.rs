//! Errors, notices and the loading sign, over the stage.

use sycamore::prelude::*;
use sycamore::web::tags::{div, p, progress};

use super::Ui;
use super::state::{Alert, Screen};
use super::widgets::{action, each};
use crate::command::{Command, send};
use crate::dom::{self, PageState};
use crate::fetch;
use crate::navigate::{self, History};

pub fn messages(ui: Ui) -> View {
    let alert = move || ui.alert.get_clone().map(|alert| error(ui, alert));
    let notices = move || {
        let (notices, bare) = (ui.notices.get_clone(), ui.screen.get() == Screen::Bare);
        if bare {
            // `ui=0` asks for the canvas alone.
            notices.iter().for_each(|notice| web_sys::console::warn_1(&notice.into()));
        }
        let message = || (p().children(notices.join("\n")), dismiss(move || ui.notices.set(Vec::new())));
        (!notices.is_empty() && !bare).then(|| View::from(div().class("message").children(message())))
    };
    let waiting = move || {
        let words =
            p().children(format!("Waiting for {}", ui.awaited.get_clone()?.chars().take(200).collect::<String>()));
        Some(View::from(div().class("message").children((words, action("Cancel", fetch::cancel)))))
    };
    let loading = progress().attr("aria-label", "Loading").bool_attr("hidden", move || !ui.loading.get());
    div().class("messages").children((loading, alert, div().attr("role", "status").children((waiting, notices)))).into()
}

fn dismiss(on_press: impl Fn() + 'static) -> View {
    action("×", on_press).attr("aria-label", "Dismiss").into()
}

fn error(ui: Ui, Alert { text, fixes, .. }: Alert) -> View {
    let fixes =
        fixes.into_iter().map(|(name, link)| action(name, move || navigate::go(link.clone(), History::Replace)));
    let words = div().children((p().attr("role", "alert").children(text), div().class("fixes").children(each(fixes))));
    // With no monster behind it, the message is all that the page has to say, and stays.
    let close = ui.shown.with_untracked(Option::is_some).then(|| {
        dismiss(move || {
            ui.alert.set(None);
            dom::set_state(PageState::Ready);
            send(Command::Settle);
        })
    });
    div().class("message error").children((words, close)).into()
}
