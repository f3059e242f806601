//! The one way to write a file: whole or not at all, and never over something that the user would miss.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::disk;
use crate::failure::Failure;
use crate::paths::{folder_of, has_ending, is_dash, is_special};
use crate::print::{self, Stream};

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 40;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Replace a file that is there already, whatever it holds
    #[arg(long)]
    force: bool,
}

/// How a verb knows a file that it wrote before for the same monster, which it replaces without `--force`.
pub struct OwnOutput<'a> {
    /// Words for such a file in a refusal, such as "a sheet of ID".
    pub description: String,
    /// Says whether a file with these bytes is one.
    pub recognises: &'a dyn Fn(&[u8]) -> bool,
}

/// A place that may be written to.
pub struct Destination<'a> {
    path: &'a Path,
    force: Force,
    own_output: Option<OwnOutput<'a>>,
}

/// Bytes on their way to a [`Destination`]. Only this module can make one, so no other prints unescaped bytes.
pub struct Contents<'a> {
    bytes: &'a [u8],
}

impl Contents<'_> {
    pub fn bytes(&self) -> &[u8] {
        self.bytes
    }
}

impl<'a> Destination<'a> {
    /// Refuses at once what [`write`](Self::write) would, so that no slow work is done in vain.
    pub fn claim(path: &'a Path, force: Force, own_output: Option<OwnOutput<'a>>) -> Result<Self, Failure> {
        let destination = Self { path, force, own_output };
        destination.check()?;
        Ok(destination)
    }

    /// Whether it is a device, a pipe, or where the shell sends this program's output. Those are written in place.
    pub fn is_a_stream(&self) -> bool {
        is_stream(self.path)
    }

    pub fn write(self, bytes: &[u8]) -> Result<(), Failure> {
        // More files have been read since the claim, and another program may have been at work.
        self.check()?;
        let outcome = if self.is_a_stream() { write_in_place(self.path, bytes) } else { replace(self.path, bytes) };
        outcome.map_err(|error| Failure::Usage(format!("{}: it was not written: {error}", name_of(self.path))))
    }

    fn check(&self) -> Result<(), Failure> {
        let refuse = |why: &str| Err(Failure::Usage(format!("{} {why}", self.path.display())));
        if is_dash(self.path) || is_special(self.path) {
            return Ok(());
        }
        if self.path.is_dir() {
            return refuse("is a folder; name the file to write");
        }
        if !folder_of(self.path).is_dir() {
            return refuse("cannot be written: there is no such folder");
        }
        if disk::is_input(self.path) {
            return refuse("is one of the files that this is made from; choose another name");
        }
        if self.force.force || self.is_a_stream() {
            return Ok(());
        }
        match self.what_would_be_lost() {
            Some(why) => refuse(&format!("{why}; pass --force to replace it, or choose another name")),
            None => Ok(()),
        }
    }

    /// Says why replacing the file would be a loss, in words that follow its name.
    fn what_would_be_lost(&self) -> Option<String> {
        let found = match fs::metadata(self.path) {
            Ok(found) => found,
            Err(_) if self.path.is_symlink() => return Some("is a link to a file that is not there".to_owned()),
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            Err(error) => return Some(format!("cannot be looked at ({error})")),
        };
        if found.permissions().readonly() {
            return Some("is read-only".to_owned());
        }
        if found.len() == 0 {
            return None;
        }
        match &self.own_output {
            Some(own_output) if disk::peek(self.path).is_ok_and(|bytes| (own_output.recognises)(&bytes)) => None,
            Some(own_output) => Some(format!("is there already, and is not {}", own_output.description)),
            None => Some("is there already".to_owned()),
        }
    }
}

/// A folder that is not there yet or is empty, so that nothing in it can be lost.
pub struct NewFolder<'a> {
    path: &'a Path,
}

impl<'a> NewFolder<'a> {
    pub fn claim(path: &'a Path) -> Result<Self, Failure> {
        if path.exists() && !fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Failure::Usage(format!("{} is there already; name a new or an empty folder", path.display())));
        }
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    /// Writes a file at a path from this folder, with any folders on the way.
    pub fn write(&self, name: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let path = self.path.join(name);
        fs::create_dir_all(folder_of(&path)).and_then(|()| replace(&path, bytes)).map_err(Failure::file(&path))
    }
}

/// Replaces the file that the user is editing in the page, unless it is read-only.
pub fn save_edited(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    replace(path, bytes)
}

/// Makes a folder for the program's own files, which only this user can read.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Makes or replaces one of the program's own files.
pub fn save_own(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes)
}

/// Refuses a place that does not suit a binary file: a terminal, or a file whose name has none of the `endings`. `what`
/// is the kind of file in words, such as "a sheet".
pub fn require_binary_place(path: &Path, what: &str, endings: &[&str]) -> Result<(), Failure> {
    if own_stream(path).is_some_and(Stream::is_terminal) {
        return Err(Failure::Usage(format!("{what} cannot be shown in a terminal; send it to a file or a pipe")));
    }
    if !is_stream(path) && !endings.iter().any(|ending| has_ending(path, ending)) {
        let endings = endings.join(" or .");
        return Err(Failure::Usage(format!("{}: {what}'s name must end in .{endings}", path.display())));
    }
    Ok(())
}

/// What to call a destination in a sentence.
pub fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard output".to_owned() } else { path.display().to_string() }
}

fn is_stream(path: &Path) -> bool {
    is_special(path) || own_stream(path).is_some()
}

/// This program's standard output or error, if the path means one of them.
fn own_stream(path: &Path) -> Option<Stream> {
    if is_dash(path) { Some(Stream::Output) } else { Stream::named_by(path) }
}

#[expect(clippy::disallowed_methods, reason = "this is the one way to write")]
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match own_stream(path) {
        // Opened again, the file would be written from its start, over what the stream has put there.
        Some(stream) => stream.send_file(Contents { bytes }),
        None => print::unless_closed(OpenOptions::new().write(true).open(path)?.write_all(bytes)),
    }
}

/// Writes beside the file and then renames, so that a full disk or a Ctrl-C leaves the old one whole.
#[expect(clippy::disallowed_methods, reason = "this is the one way to write")]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = through_links(path)?;
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, and this one is to be like any other.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.prefix(".menagerie-").tempfile_in(folder_of(&target)).map_err(|error| error.kind())?;
    if let Ok(old) = fs::metadata(&target) {
        // Some disks have no permissions to keep, and refuse to set any.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// The file that a link leads to, which need not exist. The link itself stays.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a loop"))
}
