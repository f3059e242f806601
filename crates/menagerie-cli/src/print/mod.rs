//! The one way to a terminal. Only a [`Text`] is printed, and a user's words cannot become more than words in one.

mod escape;
pub mod fit;
pub mod markdown;
pub mod progress;
mod table;
mod text;

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

pub use escape::visible;
use same_file::Handle;
pub use table::or_dash;
pub use text::Text;

/// True once a file has been written to standard output.
static OUTPUT_HOLDS_A_FILE: AtomicBool = AtomicBool::new(false);

/// Prints to standard output, or to standard error if a file has gone to standard output and would be garbled.
pub fn output(text: &Text) -> io::Result<()> {
    let stream = if OUTPUT_HOLDS_A_FILE.load(Ordering::Relaxed) { Stream::Errors } else { Stream::Output };
    stream.send(text.as_str().as_bytes())
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn to_standard_error(text: &Text) {
    let _ = progress::aside(|| Stream::Errors.send(text.as_str().as_bytes()));
}

/// Prints one line to standard error.
pub fn warning(line: impl Display) {
    to_standard_error(&Text::of(format!("warning: {line}")));
}

/// This program's standard output or standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

#[expect(clippy::disallowed_methods, reason = "this is the one way to print")]
impl Stream {
    /// The stream that a path leads to: `/dev/stdout`, say, or the file or pipe at which the shell has pointed it.
    pub fn named_by(path: &Path) -> Option<Self> {
        // A stream may be thrown away there too, and neither would spoil the other.
        if path == Path::new("/dev/null") {
            None
        } else if Handle::stdout().is_ok_and(|stream| leads_to(path, &stream)) {
            Some(Self::Output)
        } else if Handle::stderr().is_ok_and(|stream| leads_to(path, &stream)) {
            Some(Self::Errors)
        } else {
            None
        }
    }

    pub fn is_terminal(self) -> bool {
        match self {
            Self::Output => io::stdout().is_terminal(),
            Self::Errors => io::stderr().is_terminal(),
        }
    }

    /// Sends the bytes of a file that the user asked to have written to this stream.
    pub fn send_file(self, contents: crate::write::Contents<'_>) -> io::Result<()> {
        if self == Self::Output {
            OUTPUT_HOLDS_A_FILE.store(true, Ordering::Relaxed);
        }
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

/// Compares without opening the path, since opening a pipe could wait for ever.
#[cfg(unix)]
fn leads_to(path: &Path, stream: &Handle) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|found| found.dev() == stream.dev() && found.ino() == stream.ino())
}

#[cfg(not(unix))]
fn leads_to(path: &Path, stream: &Handle) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| file == *stream)
}

/// A reader such as `head` may stop early, which is no fault.
pub fn unless_closed(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
