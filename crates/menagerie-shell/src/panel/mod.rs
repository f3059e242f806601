//! Panels are plain trees, built from a mode's state. The page shows a tree by touching only what differs from the last.

mod free_area;
mod message;
mod motion;
mod node;
mod outline;
mod widgets;

pub use free_area::{Rect, free_area};
pub use message::{Message, MessageKind};
pub use motion::{Motion, Part, Variable};
pub use node::{Element, Listen, Memo, Node, Picture, element};
pub use widgets::{Pick, bar, button, drop_down, group, icon, inner_link, link, option, text};

/// What a mode can have the page do once its panels are shown.
#[derive(Clone, Debug, PartialEq)]
pub enum PanelCommand {
    /// Scrolls the first element that fits a CSS selector into view, as little as will do.
    Reveal(String),
    /// Scrolls the first element that fits a CSS selector to `top`, in CSS pixels.
    ScrollTo { selector: &'static str, top: i32 },
    /// Focuses the text area with this ID, and puts its caret on a line, counted from 1.
    PlaceCaret { id: &'static str, line: usize },
    /// Opens the dialog with this ID.
    ShowDialog(&'static str),
    /// Gives the focus to the first choice of the open menu, unless something else has it.
    FocusMenu,
}
