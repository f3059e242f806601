//! Reads files as they were at a revision of a git repository, by running `git`. It changes nothing there.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use monster_definition::{Library, Source, limits, resolve_path, tidy_path};

use crate::bundled::LIBRARY;
use crate::failure::Failure;

/// The mode by which git marks a symbolic link.
const LINK_MODE: &str = "120000";
/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 40;

/// The files of one commit. Paths are from the repository's root, with `/` between their steps.
pub struct Revision {
    pub root: PathBuf,
    /// The path of the folder that is compared. It ends in `/`, unless it is the root and so is empty.
    folder: String,
    blobs: BTreeMap<String, Blob>,
}

struct Blob {
    id: String,
    bytes: usize,
    is_link: bool,
}

impl Revision {
    /// Opens the revision called `name` in the repository that holds `folder`. The folder itself may have been deleted.
    pub fn open(name: &str, folder: &Path) -> Result<Self, Failure> {
        if folder.is_file() {
            return Err(Failure::Usage(format!("{} is a file; --git takes the folder to look in", folder.display())));
        }
        let absolute = std::path::absolute(folder).map_err(Failure::file(folder))?;
        let existing = absolute.ancestors().find(|path| path.is_dir()).unwrap_or(&absolute);
        let in_repository = |cause: String| Failure::Usage(format!("{}: {cause}", folder.display()));
        let root = PathBuf::from(git_line(existing, &["rev-parse", "--show-toplevel"]).map_err(in_repository)?);
        let mut prefix = git_line(existing, &["rev-parse", "--show-prefix"]).map_err(in_repository)?;
        for step in absolute.strip_prefix(existing).unwrap_or(Path::new("")) {
            prefix += &format!("{}/", step.to_string_lossy());
        }
        let commit =
            git_line(&root, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")]);
        let commit = commit.map_err(|_| {
            Failure::Usage(format!("git knows no revision {name:?} in {}; {}", root.display(), advice_on(name, &root)))
        })?;
        let listing = git(&root, &["ls-tree", "-r", "-l", "-z", "--full-tree", &commit]).map_err(in_repository)?;
        let blobs = String::from_utf8_lossy(&listing).split('\0').filter_map(parse_entry).collect();
        let revision = Self { root, folder: prefix, blobs };
        if !folder.is_dir() && revision.files_then().next().is_none() {
            return Err(Failure::Usage(format!("{}: no such folder, now or at {name}", folder.display())));
        }
        Ok(revision)
    }

    /// The files that were in the folder at the revision.
    pub fn files_then(&self) -> impl Iterator<Item = &str> {
        self.blobs.keys().map(String::as_str).filter(|path| path.starts_with(&self.folder))
    }

    /// The files that are in the folder now, tracked or not, but for those that git ignores.
    pub fn files_now(&self) -> Result<BTreeSet<String>, Failure> {
        let listing = git(&self.root, &["ls-files", "--cached", "--others", "--exclude-standard", "-z"]);
        let listing = listing.map_err(Failure::Usage)?;
        let listing = String::from_utf8_lossy(&listing);
        let is_there = |path: &&str| path.starts_with(&self.folder) && self.root.join(path).symlink_metadata().is_ok();
        Ok(listing.split('\0').filter(|path| !path.is_empty()).filter(is_there).map(str::to_owned).collect())
    }

    /// Returns the part of a path that is under the folder.
    pub fn within_folder<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    /// Reads a file of at most `limit` bytes as a checkout would have it, with its line ends and any large-file storage.
    pub fn read_at_most(&self, path: &str, limit: usize) -> Result<Vec<u8>, String> {
        let mut path = tidy_path(path);
        for _ in 0..MOST_LINKS {
            let blob = self.blobs.get(&path).ok_or("no such file at that revision")?;
            if blob.bytes > limit {
                return Err(format!("it is larger than the limit of {limit} bytes"));
            }
            if !blob.is_link {
                return git(&self.root, &["cat-file", "--filters", &format!("--path={path}"), &blob.id]);
            }
            path = tidy_path(&resolve_path(&path, &git_line(&self.root, &["cat-file", "blob", &blob.id])?));
        }
        Err("its links go round in a loop".to_owned())
    }
}

impl Source for Revision {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_at_most(path, limits::FILE_BYTES)
    }

    fn has(&self, path: &str) -> bool {
        self.blobs.contains_key(&tidy_path(path))
    }
}

/// Reads an entry of a long listing: its mode, kind, ID and size, and after a tab its path. A submodule has no size.
fn parse_entry(entry: &str) -> Option<(String, Blob)> {
    let (fields, path) = entry.split_once('\t')?;
    let [mode, _, id, size] = fields.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((path.to_owned(), Blob { id: id.to_owned(), bytes: size.parse().ok()?, is_link: mode == LINK_MODE }))
}

fn git_line(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&git(folder, arguments)?).trim_end_matches('\n').to_owned())
}

/// Runs git in a folder, and returns what it prints. The error is its complaint.
fn git(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, String> {
    match Command::new("git").arg("-C").arg(folder).args(arguments).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err("git is not installed, or not on the PATH".to_owned()),
        Err(error) => Err(format!("git did not run: {error}")),
    }
}

/// Says what to do about a revision that git does not know.
fn advice_on(name: &str, root: &Path) -> String {
    if git_line(root, &["rev-parse", "--verify", "--quiet", "HEAD"]).is_err() {
        "nothing is committed yet, so there is nothing to compare with".to_owned()
    } else if Path::new(name).exists() {
        format!("the revision comes before the folder, as in `HEAD {name}`")
    } else if let Some((first, _)) = name.split_once("..") {
        format!("give one revision, such as {first:?}, and the working files are compared with it")
    } else if git_line(root, &["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true") {
        "this clone is shallow, so fetch it first, as with `fetch-depth: 2`".to_owned()
    } else {
        "`git branch --all` lists the branches, and HEAD is the last commit".to_owned()
    }
}
