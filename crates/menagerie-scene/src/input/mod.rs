//! What input means, apart from the browser that reports it.

mod attention;
mod keyboard;
mod pad;

pub use attention::{Attention, Control, Offer, Press, Stakes};
pub use keyboard::{KeyboardLayout, shortcut};
pub use pad::press_time;
