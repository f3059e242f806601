//! Follows `extends` and `body.include` to one merged tree.

use super::origin::{File, Origin};
use super::warn::Warning;
use crate::tree::{self, Content, Node, Place};
use crate::{FORMAT_VERSION, LoadError, Location, Problem, ProblemKind, Source, Unknown, limits, resolve_path, text};

/// What a name may end in, in any case, to be a path. A name with neither is tried with each in turn.
const ENDINGS: [&str; 2] = [".json", ".jsonc"];

/// A file that is yet to be parsed.
pub struct Fetched {
    pub name: String,
    pub bytes: Vec<u8>,
    /// A bundled file has no neighbours, so no file of the user's can change it.
    pub is_bundled: bool,
    /// For a neighbour that hides a bundled file, a sentence that says why it was read.
    pub why_read: Option<String>,
}

impl Fetched {
    /// Adds [`why_read`](Self::why_read) to each problem that lies in this file.
    fn explain(&self, mut error: LoadError) -> LoadError {
        let Some(why_read) = &self.why_read else { return error };
        for problem in error.problems.iter_mut().filter(|problem| problem.at.file == self.name) {
            problem.message = format!("{}. {why_read}", problem.message);
        }
        error
    }
}

/// Reads a file and all that it names, and keeps their texts so that any problem can be placed.
pub struct Resolver<'a> {
    source: &'a dyn Source,
    files: Vec<File>,
    /// The indices in `files` of the bundled monsters.
    bundled_files: Vec<usize>,
    /// The files whose `extends` is being followed.
    chain: Vec<String>,
    /// The paths of the user's other files that have been read.
    user_files: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl<'a> Resolver<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self {
            source,
            files: Vec::new(),
            bundled_files: Vec::new(),
            chain: Vec::new(),
            user_files: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Gives the origin of the merged tree, and the paths of the user's other files that were read.
    pub fn finish(self, merged: Node) -> (Origin, Vec<String>) {
        (Origin::new(self.files, merged), self.user_files)
    }

    /// The ID that the first file gives itself.
    pub fn id(&self) -> Option<crate::MonsterId> {
        self.files.first()?.tree.id()?.parse().ok()
    }

    pub fn extends_another(&self) -> bool {
        !self.chain.is_empty()
    }

    pub fn problem(&self, kind: ProblemKind, place: Place, message: String) -> Problem {
        Problem { kind, at: self.files[place.file].location(place.offset), message, breach: None }
    }

    fn invalid(&self, node: &Node, message: impl Into<String>) -> LoadError {
        self.problem(ProblemKind::Invalid, node.place, message.into()).into()
    }

    /// The error for a file that does not look like a monster. Only the loaded file, with no ID, counts as
    /// `NotAMonster`.
    fn foreign(&self, root: &Node, message: String) -> LoadError {
        let is_foreign = root.place.file == 0 && root.get("id").is_none();
        let kind = if is_foreign { ProblemKind::NotAMonster } else { ProblemKind::Invalid };
        self.problem(kind, root.place, message).into()
    }

    /// Parses a monster file, and lays it over the files that it includes and extends.
    pub fn monster(&mut self, file: &Fetched) -> Result<Node, LoadError> {
        if file.is_bundled {
            self.bundled_files.push(self.files.len());
        }
        let mut tree = self.parse(&file.name, &file.bytes)?;
        self.check_header(&tree)?;
        if let Some(body) = tree.get_mut("body") {
            self.apply_includes(file, body)?;
        }
        let Some(extends) = tree.take("extends") else { return Ok(tree) };
        let parent =
            extends.as_str().ok_or_else(|| self.invalid(&extends, "expected a monster's ID or a file name"))?;
        self.chain.push(file.name.clone());
        if self.chain.len() >= limits::EXTENDS_DEPTH {
            let message = format!("the chain of extends is longer than the limit of {}", limits::EXTENDS_DEPTH);
            return Err(self.invalid(&extends, message));
        }
        let library = self.source.library();
        let unknown = || Unknown::new("monster", parent, library.ids());
        let parent_file = self.fetch(file, &extends, library.definition(parent), &unknown)?;
        if !parent_file.is_bundled && self.chain.contains(&parent_file.name) {
            let chain = self.chain.join(" > ");
            let message = format!("the files extend each other in a cycle: {chain} > {}", parent_file.name);
            return Err(self.invalid(&extends, message));
        }
        let mut base = self.monster(&parent_file).map_err(|error| parent_file.explain(error))?;
        rebase_model(&mut base, parent);
        if let Some(warning) = super::warn::replaced_shapes(&base, &tree)
            && warning.place.file == 0
        {
            self.warnings.push(warning);
        }
        base.merge(tree);
        if !file.is_bundled {
            super::orphans::drop_orphans(&mut base, &|index| self.bundled_files.contains(&index));
        }
        Ok(base)
    }

    /// Finds the file of the monster that a summon names, from the file that holds the name.
    pub fn fetch_summoned(&mut self, name: &Node) -> Result<Fetched, LoadError> {
        let File { name: path, text, .. } = &self.files[name.place.file];
        let is_bundled = self.bundled_files.contains(&name.place.file);
        let from = Fetched { name: path.clone(), bytes: text.clone().into_bytes(), is_bundled, why_read: None };
        let library = self.source.library();
        let id = name.as_str().unwrap_or_default();
        self.fetch(&from, name, library.definition(id), &|| Unknown::new("monster", id, library.ids()))
    }

    /// Counts more of the user's files as read.
    pub fn note_read(&mut self, paths: Vec<String>) {
        self.user_files.extend(paths);
    }

    /// Parses a data file that is not a monster, and checks and removes its `format`.
    pub fn data(&mut self, name: &str, bytes: &[u8]) -> Result<Node, LoadError> {
        let mut tree = self.parse(name, bytes)?;
        self.check_format(&tree, "the file needs")?;
        tree.take("format");
        Ok(tree)
    }

    fn parse(&mut self, name: &str, bytes: &[u8]) -> Result<Node, LoadError> {
        let unreadable = |(line, column): (usize, usize), key: String, message: String| Problem {
            kind: ProblemKind::Unreadable,
            at: Location { file: name.to_owned(), line, column, key },
            message,
            breach: None,
        };
        if bytes.len() > limits::FILE_BYTES {
            let message = format!("the file is larger than the limit of {} bytes", limits::FILE_BYTES);
            return Err(unreadable((1, 1), String::new(), message).into());
        }
        let text = text::decode(bytes)
            .map_err(|error| unreadable((error.line, error.column), String::new(), error.to_string()))?;
        let tree = tree::parse(&text, self.files.len()).map_err(|error| {
            unreadable(text::line_and_column(&text, error.offset), error.path.to_string(), error.message)
        })?;
        self.files.push(File { name: name.to_owned(), text, tree: tree.clone() });
        match tree.content {
            Content::Object(_) => Ok(tree),
            _ => Err(self.foreign(&tree, "expected one JSON object, in { }".to_owned())),
        }
    }

    /// Requires `format` and `id`, which are never inherited.
    fn check_header(&self, tree: &Node) -> Result<(), LoadError> {
        self.check_format(tree, "a monster file has")?;
        let message = || "the key \"id\" is missing".to_owned();
        let looks_like_monster =
            ["extends", "body", "locomotion", "stats", "attacks"].iter().any(|key| tree.get(key).is_some());
        match tree.get("id") {
            Some(_) => Ok(()),
            None if looks_like_monster => Err(self.invalid(tree, message())),
            // It may be a game's other data, which has a format too.
            None => Err(self.foreign(tree, message())),
        }
    }

    /// Checks `format` before anything else, so that a newer one is named before its new keys are called unknown.
    fn check_format(&self, tree: &Node, lead: &str) -> Result<(), LoadError> {
        let format = tree.get("format").ok_or_else(|| {
            self.foreign(tree, format!("the key \"format\" is missing; {lead} \"format\": {FORMAT_VERSION}"))
        })?;
        match format.scalar().and_then(serde_json::Value::as_u64) {
            Some(version) if version == u64::from(FORMAT_VERSION) => Ok(()),
            Some(version) if version > u64::from(FORMAT_VERSION) => {
                let message = format!("format {version} is newer than this release, which reads {FORMAT_VERSION}");
                Err(self.invalid(format, message))
            }
            _ => Err(self.invalid(format, format!("expected the number {FORMAT_VERSION}"))),
        }
    }

    fn apply_includes(&mut self, file: &Fetched, body: &mut Node) -> Result<(), LoadError> {
        let Some(include) = body.take("include") else { return Ok(()) };
        let entries = match &include.content {
            Content::List(entries) if entries.len() <= limits::INCLUDES => entries,
            _ => return Err(self.invalid(&include, format!("expected a list of at most {} names", limits::INCLUDES))),
        };
        let library = self.source.library();
        let mut merged = Node { place: body.place, content: Content::Object(Vec::new()) };
        for entry in entries {
            let wanted = entry.as_str().ok_or_else(|| self.invalid(entry, "expected a name in quotes"))?;
            let unknown = || Unknown::new("library file", wanted, library.includes());
            let fetched = self.fetch(file, entry, library.file(&format!("{wanted}.json")), &unknown)?;
            let included = self.parse(&fetched.name, &fetched.bytes).map_err(|error| fetched.explain(error))?;
            if let Some(nested) = included.get("include") {
                return Err(self.invalid(nested, "an included file cannot include others"));
            }
            merged.merge(included);
        }
        std::mem::swap(body, &mut merged);
        body.merge(merged);
        Ok(())
    }

    /// The user's file beside `from` if there is one, or else the library's. So a name that a later release bundles
    /// cannot change a user's monster.
    fn fetch(
        &mut self,
        from: &Fetched,
        reference: &Node,
        bundled: Option<(&str, &str)>,
        unknown: &dyn Fn() -> Unknown,
    ) -> Result<Fetched, LoadError> {
        let given = reference.as_str().unwrap_or_default();
        if is_absolute(given) {
            return Err(self.invalid(reference, "expected a bundled name, or a path relative to this file"));
        }
        let is_path = ENDINGS.iter().any(|ending| given.to_ascii_lowercase().ends_with(ending));
        let mut own = if is_path { Some(resolve_path(&from.name, given)) } else { self.neighbour(from, given) };
        if let Some(path) = own.as_ref().filter(|_| bundled.is_some())
            && let Some(id) = self.id_in(path).filter(|id| id != given)
        {
            let advice = "to use that file instead, write its name with the ending";
            let message = format!("{path} has the ID {id:?}, so {given:?} is the bundled one; {advice}");
            self.warnings.push(Warning { place: reference.place, message });
            own = None;
        }
        if let (None, Some((name, text))) = (&own, bundled) {
            return Ok(Fetched {
                name: name.to_owned(),
                bytes: text.as_bytes().to_vec(),
                is_bundled: true,
                why_read: None,
            });
        }
        let path = own.unwrap_or_else(|| resolve_path(&from.name, &format!("{given}.json")));
        self.user_files.push(path.clone());
        let why_read = bundled.map(|_| {
            let advice = "if you meant the bundled one, rename or move this file";
            format!("This file was read because {} names {given:?}, and a neighbour comes first; {advice}", from.name)
        });
        match self.source.read(&path) {
            Ok(bytes) => Ok(Fetched { name: path, bytes, is_bundled: false, why_read }),
            Err(cause) => {
                let message = if is_path || bundled.is_some() {
                    format!("cannot read {path}: {cause}")
                } else {
                    format!("{} (nor can {path} be read: {cause})", unknown())
                };
                let problems = vec![self.problem(ProblemKind::MissingFile, reference.place, message)];
                Err(LoadError { problems, wanted: Some(path), id: None })
            }
        }
    }

    /// The ID that one of the user's files gives itself, if the file can be parsed.
    fn id_in(&self, path: &str) -> Option<String> {
        let bytes = self.source.read(path).ok().filter(|bytes| bytes.len() <= limits::FILE_BYTES)?;
        let tree = tree::parse(&text::decode(&bytes).ok()?, 0).ok()?;
        tree.id().map(str::to_owned)
    }

    /// The path of the user's file that a name without an ending stands for. It is never `from` itself.
    fn neighbour(&self, from: &Fetched, given: &str) -> Option<String> {
        if from.is_bundled {
            return None;
        }
        // A link, or a disk that ignores case, can give the same file under another name.
        let is_alias = |path: &str| self.source.read(path).is_ok_and(|bytes| bytes == from.bytes);
        let mut paths = ENDINGS.iter().map(|ending| resolve_path(&from.name, &format!("{given}{ending}")));
        paths.find(|path| *path != from.name && self.source.has(path) && !is_alias(path))
    }
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':')
}

/// A model's path is relative to the file that states it, so an inherited one gains the way to that file.
fn rebase_model(parent: &mut Node, way_to_parent: &str) {
    let Some(source) = parent.get_mut("asset").and_then(|asset| asset.get_mut("source")) else { return };
    if way_to_parent.contains(['/', '\\'])
        && let Some(path) = source.as_str().filter(|path| !is_absolute(path))
    {
        source.content = Content::Scalar(resolve_path(way_to_parent.trim_start_matches("./"), path).into());
    }
}
