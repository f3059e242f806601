//! What input means, apart from the browser that reports it.

mod attention;
mod bindings;
mod event;
mod hands;
mod keyboard;
mod pad;
mod presses;

pub use attention::{Attention, Offer, Press, PressSource, Stakes};
pub use bindings::{Action, Bindings, Control, Device};
pub use event::{Event, FocusedField, Input, Keystroke, PanelEvent, PanelPointer, PointerPhase, StageEvent};
pub use hands::{Hand, Hands};
pub use keyboard::{KeyboardLayout, shortcut};
pub use keyboard_types::Code;
pub(crate) use pad::Pads;
pub use pad::{PadButton, PadEvent, PadReading, flick, press_time};
pub(crate) use presses::Presses;
