//! Paths as a monster file writes them.

use std::path::Path;

use crate::failure::Failure;

/// It is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub fn is_json(path: &Path) -> bool {
    has_ending(path, "json") || has_ending(path, "jsonc")
}

/// The way from the folder of one file to another file, with `/` between its steps. Both folders must exist.
pub fn way_between(from: &Path, to: &Path) -> Result<String, Failure> {
    let whole_folder = |file: &Path| folder_of(file).canonicalize().map_err(Failure::file(folder_of(file)));
    let target = whole_folder(to)?.join(to.file_name().unwrap_or_default());
    let way = pathdiff::diff_paths(&target, whole_folder(from)?).filter(|way| way.is_relative());
    let way = way.ok_or_else(|| {
        Failure::Usage(format!(
            "no relative path leads from {} to {}; put them on one drive",
            from.display(),
            to.display()
        ))
    })?;
    Ok(way.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"))
}
