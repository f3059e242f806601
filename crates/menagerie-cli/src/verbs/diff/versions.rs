//! Opens the two versions of each monster that is to be compared: from two arguments, or from git and the disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;
use menagerie_balance::{Bundle, Likeness};
use monster_definition::{Role, Source, load, resolve_path};
use monster_gltf::Import;

use crate::batch;
use crate::disk::{self, Disk};
use crate::failure::Failure;
use crate::file_kind::FileKind;
use crate::git::Revision;
use crate::input::{self, Input};
use crate::model_files::ModelFiles;
use crate::paths::is_json;

/// A version that has loaded, with its model.
pub struct Opened {
    pub input: Input,
    pub import: Option<Import>,
    pub model_hash: Option<u64>,
}

/// One version of a monster, or why it did not open.
pub struct Side {
    /// Its ID, or its file's stem if it did not load.
    pub id: String,
    /// The argument that named it, or its path from the repository's root.
    pub source: String,
    pub opened: Result<Opened, Failure>,
}

/// A monster that was added has no earlier side, and one that was removed has no later side.
pub struct Pair {
    pub before: Option<Side>,
    pub after: Option<Side>,
}

/// All that is to be compared.
#[derive(Default)]
pub struct Versions {
    pub pairs: Vec<Pair>,
    /// The monsters that an earlier version, and a later one, should differ from.
    pub others_before: Likeness,
    pub others_after: Likeness,
}

impl Versions {
    /// Two monsters are often a file and the one that it extends, so neither is faulted for being like another.
    pub fn of_inputs(before: Input, after: Input) -> Result<Self, Failure> {
        let side = |input: Input| -> Result<Option<Side>, Failure> {
            // A body that cannot be built is an error here, as in any other verb that is given one monster.
            input.rig()?;
            Ok(Some(Side {
                id: input.id().to_string(),
                source: input.name.clone(),
                opened: Ok(Opened::on_disk(input)?),
            }))
        };
        Ok(Self { pairs: vec![Pair { before: side(before)?, after: side(after)? }], ..Self::default() })
    }

    /// Finds each monster of the revision's folder that is not as it was, though only a file that it reads has changed.
    pub fn changed_since(revision: &Revision, bundle: &Bundle) -> Result<Self, Failure> {
        let is_searched = |path: &str| is_json(Path::new(path)) && batch::is_searched(revision.within_folder(path));
        let files_now = revision.files_now()?;
        let now: Vec<Side> =
            files_now.iter().filter(|path| is_searched(path)).filter_map(|path| Side::now(revision, path)).collect();
        let monsters_now: BTreeSet<&str> = now.iter().map(|side| side.source.as_str()).collect();
        let then = revision.files_then().filter(|path| is_searched(path));
        // A file that is still there and is no monster is most likely another tool's, and reading it from git is slow.
        let then = then.filter(|path| monsters_now.contains(path) || !files_now.contains(*path));
        let then: Vec<Side> = then.filter_map(|path| Side::then(revision, path)).collect();
        let others_before = likeness(&then, bundle);
        let others_after = likeness(&now, bundle);
        let mut pairs = pair_up(then, now);
        pairs.retain(Pair::has_changed);
        Ok(Self { pairs, others_before, others_after })
    }
}

/// Pairs the sides by path, and then any that are left by ID, which finds a file that has been moved.
fn pair_up(then: Vec<Side>, now: Vec<Side>) -> Vec<Pair> {
    let mut unpaired: BTreeMap<String, Side> = then.into_iter().map(|side| (side.source.clone(), side)).collect();
    let mut pairs: Vec<Pair> =
        now.into_iter().map(|side| Pair { before: unpaired.remove(&side.source), after: Some(side) }).collect();
    let mut added: BTreeMap<String, usize> = BTreeMap::new();
    for (index, pair) in pairs.iter().enumerate() {
        if let Pair { before: None, after: Some(after) } = pair {
            added.insert(after.id.clone(), index);
        }
    }
    for side in unpaired.into_values() {
        match added.remove(&side.id) {
            Some(index) => pairs[index].before = Some(side),
            None => pairs.push(Pair { before: Some(side), after: None }),
        }
    }
    pairs
}

fn likeness(sides: &[Side], bundle: &Bundle) -> Likeness {
    let own: Vec<_> =
        sides.iter().flat_map(|side| &side.opened).map(|opened| &opened.input.loaded.definition).collect();
    let bundled = bundle.campaign.kinds().map(|kind| kind.definition());
    // A file with a bundled ID takes that monster's place.
    let bundled = bundled.filter(|monster| monster.role != Role::Hero && own.iter().all(|own| own.id != monster.id));
    let mut likeness = Likeness::default();
    for monster in own.iter().copied().chain(bundled) {
        likeness.add(monster);
    }
    likeness
}

impl Pair {
    fn has_changed(&self) -> bool {
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return true };
        match (&before.opened, &after.opened) {
            (Ok(before), Ok(after)) => {
                before.input.loaded.definition != after.input.loaded.definition || before.model_hash != after.model_hash
            }
            // A file that was broken and still is has to be reported, since no earlier text of it can be compared.
            _ => true,
        }
    }
}

impl Side {
    /// Opens a file on disk, if it is a monster.
    fn now(revision: &Revision, path: &str) -> Option<Self> {
        let on_disk = revision.root.join(path);
        let from_here =
            std::env::current_dir().ok().and_then(|here| pathdiff::diff_paths(&on_disk, here.canonicalize().ok()?));
        let file = from_here.unwrap_or(on_disk);
        let is_monster = FileKind::of(&file) == FileKind::Monster;
        is_monster.then(|| Self::new(path, input::open_file(&file.to_string_lossy()), Opened::on_disk))
    }

    /// Opens a file as it was, if it was a monster.
    fn then(revision: &Revision, path: &str) -> Option<Self> {
        let bytes = revision.read(path).ok().filter(|bytes| FileKind::of_json(bytes) == FileKind::Monster)?;
        let input =
            load(path, &bytes, revision).map(|loaded| Input { name: path.to_owned(), loaded, is_bundled: false });
        Some(Self::new(path, input.map_err(Failure::from), |input| Opened::in_git(input, revision)))
    }

    fn new(path: &str, input: Result<Input, Failure>, open: impl FnOnce(Input) -> Result<Opened, Failure>) -> Self {
        let id = match &input {
            Ok(input) => input.id().to_string(),
            Err(Failure::Monster(error)) if let Some(id) = &error.id => id.to_string(),
            Err(_) => batch::stem(path),
        };
        Self { id, source: path.to_owned(), opened: input.and_then(open) }
    }
}

impl Opened {
    fn on_disk(input: Input) -> Result<Self, Failure> {
        let Some(path) = input.model_path() else { return Ok(Self { input, import: None, model_hash: None }) };
        let disk = Disk::default();
        let import = disk.model(&path, &input.loaded.definition.asset.clips)?;
        let mut hasher = FnvHasher::default();
        for bytes in disk.into_paths().iter().filter_map(|file| disk::peek(file).ok()) {
            hasher.write(&bytes);
        }
        Ok(Self { input, import: Some(import), model_hash: Some(hasher.finish()) })
    }

    fn in_git(input: Input, revision: &Revision) -> Result<Self, Failure> {
        let Some(path) = input.model_path() else { return Ok(Self { input, import: None, model_hash: None }) };
        let files = HashedRevision { revision, hasher: RefCell::default() };
        let import = files.model(&path, &input.loaded.definition.asset.clips)?;
        Ok(Self { input, import: Some(import), model_hash: Some(files.hasher.into_inner().finish()) })
    }
}

/// Reads from a revision, and hashes all that it reads.
struct HashedRevision<'a> {
    revision: &'a Revision,
    hasher: RefCell<FnvHasher>,
}

impl HashedRevision<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = self.revision.read_at_most(path, monster_gltf::limits::FILE_BYTES);
        bytes.inspect(|bytes| self.hasher.borrow_mut().write(bytes))
    }
}

impl ModelFiles for HashedRevision<'_> {
    fn model_bytes(&self, path: &str) -> Result<Vec<u8>, Failure> {
        self.read(path).map_err(|cause| Failure::file(path)(std::io::Error::other(cause)))
    }

    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String> {
        self.read(&resolve_path(model, name))
    }
}
