//! Events, which the platform reports to the runner, and input, which the runner passes to a mode.

use std::rc::Rc;

use glam::Vec2;
use menagerie_stage::FreeArea;

use super::{Code, PadEvent, PadReading, Press};
use crate::open::{Chosen, ChosenFile};
use crate::panel::Element;

/// Something that has happened in the browser. Times are on the page's clock.
pub enum Event {
    KeyDown(Keystroke),
    KeyUp(Keystroke),
    /// The browser has told what the key at this place types.
    KeyLabel {
        code: Code,
        typed: String,
    },
    /// A pointer has come down anywhere in the window, at a spot in CSS pixels. It comes before any other event of that press.
    PointerDown {
        spot: Vec2,
        at_ms: f64,
    },
    PointerUp {
        at_ms: f64,
    },
    /// The state of each gamepad, by the browser's own index.
    Pads {
        readings: Vec<Option<PadReading>>,
        now_ms: f64,
    },
    Stage(StageEvent),
    /// A button or a link has been clicked, by a pointer or else by a key or assistive technology.
    Click {
        element: Rc<Element>,
        at_ms: f64,
        by_pointer: bool,
    },
    /// Anything else has happened to an element that listens for it.
    Panel {
        element: Rc<Element>,
        event: PanelEvent,
    },
    /// Files are being dragged over the page, or no longer are.
    Dragging(bool),
    Dropped(Chosen),
    /// The stage's size, the pixel ratio or the canvas may have changed, so the picture must be drawn again.
    Resized,
    /// The part of the stage that the panels leave free has been measured.
    Measured(FreeArea),
    /// The window has lost the keyboard. A key that is let go meanwhile sends nothing.
    Blur,
    /// The picture can no longer be seen, since the tab is hidden or the GPU is lost.
    Hidden,
    /// The browser will not promise to keep its storage.
    PersistenceRefused,
}

/// An event as a mode gets it. Whatever may act comes with its [`Press`].
pub enum Input {
    KeyDown {
        key: Keystroke,
        press: Press,
        /// The key that the page had named by this letter, if this keystroke has shown that name to be wrong.
        misnamed: Option<Code>,
    },
    KeyUp(Keystroke),
    Pad(PadEvent),
    /// Only a pointer that comes down has a press.
    Stage(StageEvent, Option<Press>),
    Panel {
        element: Rc<Element>,
        event: PanelEvent,
    },
    Resized,
    Measured(FreeArea),
    Blur,
    PersistenceRefused,
}

#[derive(Clone, Debug, Default)]
pub struct Keystroke {
    /// The key's place on the keyboard.
    pub code: Code,
    /// What it types, or its name, such as `Enter`.
    pub typed: String,
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub meta: bool,
    /// True if the key is being held, and this is not its first event.
    pub is_repeat: bool,
    pub at_ms: f64,
    pub focus: FocusedField,
}

impl Keystroke {
    /// Says whether a modifier other than Shift is held.
    pub fn is_shortcut(&self) -> bool {
        self.control || self.alt || self.meta
    }
}

/// What has the keyboard's focus, and so may have a use of its own for a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FocusedField {
    #[default]
    Nothing,
    Button,
    /// A one-line field, which has its own undo.
    Line,
    /// A text area, a drop-down or a dialog.
    Form,
    /// Anything else, such as a link.
    Other,
}

/// What a pointer does on the picture. Spots are in CSS pixels from the stage's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageEvent {
    /// `pointer` tells one finger from another. `is_main` is false for a mouse's other buttons.
    Down {
        pointer: i32,
        spot: Vec2,
        is_main: bool,
    },
    /// `pans` is true while Shift or a mouse's other button is held.
    Move {
        pointer: i32,
        spot: Vec2,
        is_down: bool,
        pans: bool,
    },
    Up {
        pointer: i32,
        at_ms: f64,
    },
    Leave,
    /// The wheel has turned toward the user by this many pixels.
    Wheel(f32),
}

/// What has happened to an element of the panels.
pub enum PanelEvent {
    Click(Press),
    /// A field or a drop-down has been given this value.
    Changed(String),
    /// A text area's text has become this, by one keystroke or paste.
    Typed(String),
    /// A file input has been given these files.
    Files(Vec<ChosenFile>),
    Pointer(PanelPointer),
    /// The left or the right arrow has gone down. `direction` is -1 or 1.
    Arrow {
        direction: i64,
        shift: bool,
    },
    /// It has been scrolled to this many CSS pixels from its top.
    Scrolled(i32),
}

/// A pointer that has come down on an element. It is followed until it comes up, wherever it goes.
#[derive(Clone, Copy, Debug)]
pub struct PanelPointer {
    pub phase: PointerPhase,
    /// Where it is, from 0 to 1 across and down the element.
    pub place: Vec2,
    /// How far it has gone to the right since it came down, in widths of the element's parent.
    pub travel: f32,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    /// The browser has taken the pointer for a gesture of its own.
    Cancel,
}
