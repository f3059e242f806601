//! Defines [`Source`] and [`Library`], which supply the files that a definition names.

/// Supplies the files that `extends` and `body.include` name.
pub trait Source {
    /// The shared monsters, parts and poses.
    fn library(&self) -> Library;

    /// Reads one of the user's files. `path` is already joined to the folder of the file that named it. The error is
    /// the cause, in words.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// Whether the user has a file at exactly this path, which then wins over a bundled one of its name. A source that
    /// can tell a missing file from an unreadable one should say yes to the second, so that its fault is reported.
    fn has(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }
}

/// A built-in set of files, each a path such as `monsters/ID.json` and its text. As a [`Source`], it has no other
/// files.
#[derive(Clone, Copy)]
pub struct Library(pub &'static [(&'static str, &'static str)]);

impl Library {
    /// A library with no files, for a definition that extends and includes nothing.
    pub const EMPTY: Self = Self(&[]);

    pub(crate) fn file(self, path: &str) -> Option<(&'static str, &'static str)> {
        self.0.iter().copied().find(|(name, _)| *name == path)
    }

    /// The file at exactly this path, such as `parts/bones.json`, if it has one.
    pub fn text(self, path: &str) -> Option<&'static str> {
        self.file(path).map(|(_, text)| text)
    }

    /// The path and text of the monster or hero with this ID.
    pub fn definition(self, id: &str) -> Option<(&'static str, &'static str)> {
        self.0.iter().copied().find(|(path, _)| id_of(path) == Some(id))
    }

    /// The IDs of its monsters and heroes.
    pub fn ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter_map(|(path, _)| id_of(path))
    }

    /// The names that `body.include` accepts.
    pub(crate) fn includes(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter(|(path, _)| id_of(path).is_none()).filter_map(|(path, _)| path.strip_suffix(".json"))
    }
}

fn id_of(path: &str) -> Option<&str> {
    path.strip_prefix("monsters/").or_else(|| path.strip_prefix("heroes/"))?.strip_suffix(".json")
}

impl Source for Library {
    fn library(&self) -> Library {
        *self
    }

    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("only bundled files are at hand".to_owned())
    }
}

/// The path of `relative`, as named inside the file at `from`.
pub fn resolve_path(from: &str, relative: &str) -> String {
    let folder = from.rfind(['/', '\\']).map_or("", |end| &from[..=end]);
    let relative = relative.replace('\\', "/");
    format!("{folder}{}", relative.trim_start_matches("./"))
}

/// Works out each `.` and `..` of a path.
pub fn tidy_path(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split('/').filter(|step| *step != ".") {
        if step != ".." || steps.pop().is_none() {
            steps.push(step);
        }
    }
    steps.join("/")
}
