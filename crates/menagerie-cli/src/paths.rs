//! Answers questions about paths: what kind of thing one names, whether two name the same, and the way between two.

use std::fs;
use std::path::{Path, PathBuf};

use monster_definition::resolve_path;

use crate::failure::Failure;

/// As an argument, this name means standard input, or standard output where a file is to be written.
pub const DASH: &str = "-";

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == DASH
}

/// Whether the path is a device, a pipe or a socket.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether the path gives its bytes only once. On some systems an open descriptor does, even that of a plain file.
pub fn is_input_stream(path: &Path) -> bool {
    is_dash(path) || is_special(path) || path.starts_with("/dev/stdin") || path.starts_with("/dev/fd")
}

/// The path of a file that the file `from` names by a `relative` path. The result never means standard input.
pub fn named_in(from: &str, relative: &str) -> String {
    let path = resolve_path(from, relative);
    if path == DASH { format!("./{DASH}") } else { path }
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One spelling for all the paths that lead to a file, which need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    if is_dash(path) {
        return path.to_owned();
    }
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    match (folder_of(path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}

pub fn is_same_file(first: &str, second: &str) -> bool {
    real_path(Path::new(first)) == real_path(Path::new(second))
}

/// Compares in any case. The `ending` has no dot.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub fn is_json(path: &Path) -> bool {
    has_ending(path, "json") || has_ending(path, "jsonc")
}

/// The relative path from the folder of one file to another file, with `/` between its steps. Both folders must exist.
pub fn relative_path(from: &Path, to: &Path) -> Result<String, Failure> {
    let real_folder = |file: &Path| folder_of(file).canonicalize().map_err(Failure::file(folder_of(file)));
    let target = real_folder(to)?.join(to.file_name().unwrap_or_default());
    let Some(relative) = pathdiff::diff_paths(&target, real_folder(from)?).filter(|path| path.is_relative()) else {
        return Err(Failure::Usage(format!(
            "no relative path leads from {} to {}; put them on one drive",
            from.display(),
            to.display()
        )));
    };
    let steps: Vec<_> = relative.iter().map(|step| step.to_string_lossy()).collect();
    Ok(steps.join("/"))
}
