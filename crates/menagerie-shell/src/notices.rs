//! Errors, notices and the loading sign, which lie over the stage in every mode.

use crate::link::{Link, LinkError, Origin};
use crate::open::OpenError;
use crate::panel::{Node, button, element, group, text};
use crate::runner::FILE_PICKER;
use crate::{Failure, History, Host, ShellMessage, Task};

/// A notice that goes by itself is shown for this long.
const FLASH_MS: u32 = 2200;

#[derive(Default)]
pub struct Notices {
    pub(crate) is_loading: bool,
    /// The URL that a slow load is waiting for.
    pub(crate) awaited: Option<String>,
    pub(crate) alert: Option<Alert>,
    pub(crate) lines: Vec<String>,
    /// Clears the lines, if they go by themselves.
    expiry: Option<Task>,
}

/// Why the last load failed.
pub(crate) struct Alert {
    text: String,
    /// Buttons that would put it right.
    remedies: Vec<Node>,
    /// The file that was at fault, if one was.
    file: Option<String>,
    /// The monster that the failed link named, if it named one.
    origin: Option<Origin>,
}

impl Alert {
    /// Describes a failure to the user. `link` is the text that was followed.
    pub fn new(failure: &Failure, link: &str) -> Self {
        let mut remedies = Vec::new();
        let mut file = None;
        match failure {
            Failure::Open(OpenError::Link(LinkError::Unknown { key, unknown })) => {
                for name in &unknown.nearest {
                    let corrected = Link::corrected(link, key, &unknown.given, name);
                    remedies.push(button("", name, ShellMessage::Follow(corrected, History::Replace)));
                }
            }
            Failure::Open(OpenError::NotCarried(_)) => {
                remedies.push(button("", "Choose the file…", ShellMessage::PickFiles(FILE_PICKER)));
            }
            Failure::Open(OpenError::Definition(error)) => file = Some(error.problems[0].at.file.clone()),
            Failure::Open(OpenError::File { path, .. }) => file = Some(path.clone()),
            _ => {}
        }
        let origin = Link::parse(link).ok().and_then(|(link, _)| link.origin);
        Self { text: failure.to_string(), remedies, file, origin }
    }

    fn panel(&self, can_dismiss: bool) -> Node {
        let words = group("", [text("p", "", &self.text).with("role", "alert"), group("fixes", self.remedies.clone())]);
        group("message error", [words]).child(can_dismiss.then(|| dismiss(ShellMessage::DismissAlert)))
    }
}

impl Notices {
    /// Takes away the notices that are shown.
    pub fn dismiss(&mut self) {
        self.show(Vec::new());
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Says whether a load has been waiting for the network long enough to tell the user.
    pub fn is_waiting_for_network(&self) -> bool {
        self.awaited.is_some()
    }

    /// Says whether nothing is loading and the last load did not fail. The address is then that of what is shown.
    pub fn is_at_rest(&self) -> bool {
        !self.is_loading && self.alert.is_none()
    }

    /// Says whether the last load failed on the monster from `origin`, or on the file at `path`.
    pub fn is_failure_about(&self, origin: &Origin, path: Option<&str>) -> bool {
        let Some(Alert { file: Some(file), origin: failed_origin, .. }) = &self.alert else { return false };
        failed_origin.as_ref() == Some(origin) || path == Some(file)
    }

    /// Shows what a load has to say. If that is nothing, a notice that goes by itself has its time, since saving a served file
    /// is followed at once by its load.
    pub(crate) fn show_after_load(&mut self, lines: Vec<String>) {
        if !lines.is_empty() || self.expiry.is_none() {
            self.show(lines);
        }
    }

    pub(crate) fn show(&mut self, lines: Vec<String>) {
        self.lines = lines;
        self.expiry = None;
    }

    /// With nothing behind it, an alert is all that the page has to say, so it cannot be dismissed.
    pub(crate) fn panel(&self, has_picture: bool) -> Node {
        let loading = element("progress").with("aria-label", "Loading").flag("hidden", !self.is_loading);
        let alert = self.alert.as_ref().map(|alert| alert.panel(has_picture));
        let waiting = self.awaited.as_ref().map(|url| {
            let words = format!("Waiting for {}", url.chars().take(200).collect::<String>());
            group("message", [text("p", "", words), button("", "Cancel", ShellMessage::CancelLoad)])
        });
        let mut status = element("div").with("role", "status").child(waiting);
        if !self.lines.is_empty() {
            let words = text("p", "", self.lines.join("\n"));
            status = status.child(group("message", [words, dismiss(ShellMessage::DismissNotices)]));
        }
        group("messages", [loading, alert.into(), status])
    }
}

fn dismiss(message: ShellMessage) -> Node {
    button("", "×", message).with("aria-label", "Dismiss")
}

impl Host {
    /// Shows a notice until it is dismissed.
    pub fn tell(&mut self, notice: String) {
        self.notices.show(vec![notice]);
        self.changed();
    }

    /// Shows a notice that goes by itself.
    pub fn flash(&mut self, notice: &str) {
        self.tell(notice.to_owned());
        let expiry =
            self.spawn_for_runner(self.platform.sleep(FLASH_MS), |runner, ()| runner.host.notices.lines.clear());
        self.notices.expiry = Some(expiry);
    }

    /// Says that something was done. With warnings, that stays until it is dismissed.
    pub fn confirm(&mut self, done: &str, warnings: Vec<String>) {
        if warnings.is_empty() {
            self.flash(done);
        } else {
            self.tell(format!("{done}\n{}", warnings.join("\n")));
        }
    }
}
