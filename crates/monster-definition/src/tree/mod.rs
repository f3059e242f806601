//! Defines a JSON tree in which every value remembers its file and offset, through any number of merges.

mod merge;
mod mismatch;
mod parse;
mod path;
mod read;
mod refusal;

pub use parse::{parse, syntax};
pub use path::{KeyPath, Segment};
pub use refusal::is_typo;
use serde_json::Value;

/// Where a value was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// An index into the loader's list of files.
    pub file: usize,
    /// The offset into that file's text, in bytes. For a member of an object, it is where its key starts.
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Content::Object(members) = &self.content else { return None };
        members.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Content::Object(members) = &mut self.content else { return None };
        members.iter_mut().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    /// Removes a member, and returns its value unless that is `null`.
    pub fn take(&mut self, key: &str) -> Option<Node> {
        let Content::Object(members) = &mut self.content else { return None };
        let index = members.iter().position(|(name, _)| name == key)?;
        let (_, node) = members.remove(index);
        if node.is_null() { None } else { Some(node) }
    }

    pub fn scalar(&self) -> Option<&Value> {
        match &self.content {
            Content::Scalar(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    pub fn id(&self) -> Option<&str> {
        self.get("id")?.as_str()
    }

    /// The items of a list. It is empty for any other value.
    pub fn items(&self) -> &[Node] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn children(&self) -> impl Iterator<Item = &Node> {
        let members = if let Content::Object(members) = &self.content { members.as_slice() } else { &[] };
        members.iter().map(|(_, node)| node).chain(self.items())
    }

    fn is_null(&self) -> bool {
        self.scalar().is_some_and(Value::is_null)
    }

    fn child(&self, segment: &Segment) -> Option<&Node> {
        match (segment, &self.content) {
            (Segment::Key(key), _) => self.get(key),
            (Segment::Index(index), Content::List(items)) => items.get(*index),
            _ => None,
        }
    }

    /// The value at `path`, or the nearest thing around it if it was left out.
    pub fn at(&self, path: &KeyPath) -> &Node {
        let mut node = self;
        for segment in &path.0 {
            match node.child(segment) {
                Some(child) => node = child,
                None => break,
            }
        }
        node
    }

    /// The place of the value that [`at`](Self::at) finds.
    pub fn place_of(&self, path: &KeyPath) -> Place {
        self.at(path).place
    }

    /// The path of the last value that starts at or before `offset`.
    pub fn path_at(&self, offset: usize) -> KeyPath {
        let started = |node: &Node| node.place.offset <= offset;
        let mut path = KeyPath::default();
        let mut node = self;
        loop {
            let next = match &node.content {
                Content::Scalar(_) => None,
                Content::List(items) => items.iter().rposition(started).map(|i| (Segment::Index(i), &items[i])),
                Content::Object(members) => {
                    members.iter().rfind(|(_, node)| started(node)).map(|(key, node)| (Segment::Key(key.clone()), node))
                }
            };
            let Some((segment, child)) = next else { return path };
            path.0.push(segment);
            node = child;
        }
    }
}
