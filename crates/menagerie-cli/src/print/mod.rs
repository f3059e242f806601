//! The one way to a terminal. Only a [`Text`] is printed, and a user's words cannot become more than words in one.

mod escape;
pub mod markdown;
mod table;
mod text;

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

pub use escape::visible;
use same_file::Handle;
pub use table::or_dash;
pub use text::Text;

/// Prints to standard output.
pub fn output(text: &Text) -> io::Result<()> {
    Stream::Output.send(text.as_str().as_bytes())
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn aside(text: &Text) {
    let _ = Stream::Errors.send(text.as_str().as_bytes());
}

pub fn warning(line: impl Display) {
    aside(&Text::of(format!("warning: {line}")));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

#[expect(clippy::disallowed_methods, reason = "this is the one way to print")]
impl Stream {
    /// The stream that the shell has pointed at this plain file, if any.
    pub fn redirected_to(path: &Path) -> Option<Self> {
        // Opening a pipe to compare it could wait for ever.
        if !path.is_file() {
            return None;
        }
        let file = Handle::from_path(path).ok()?;
        if Handle::stdout().is_ok_and(|stream| stream == file) {
            return Some(Self::Output);
        }
        Handle::stderr().is_ok_and(|stream| stream == file).then_some(Self::Errors)
    }

    pub fn is_terminal(self) -> bool {
        match self {
            Self::Output => io::stdout().is_terminal(),
            Self::Errors => io::stderr().is_terminal(),
        }
    }

    /// Takes a file's bytes, for an output that was named as one but is this stream.
    pub fn send_file(self, contents: crate::write::Contents<'_>) -> io::Result<()> {
        self.send(contents.bytes())
    }

    fn send(self, bytes: &[u8]) -> io::Result<()> {
        let outcome = match self {
            Self::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Errors => io::stderr().write_all(bytes),
        };
        unless_closed(outcome)
    }
}

/// A reader such as `head` may stop early, which is no fault.
pub fn unless_closed(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
