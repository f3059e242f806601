//! Checks the rules that types alone cannot hold. A definition that passes can be compiled and built without a panic.

mod combat;
mod mechanics;
mod monster;
mod motion;
mod shapes;
mod skeleton;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::tree::KeyPath;
use crate::{Breach, MonsterDefinition, Status, Unknown, Xyz, limits};

/// The smallest length or scale: a tenth of a millimetre.
const SMALLEST: f32 = 0.0001;

type Names = BTreeSet<String>;

/// A broken rule, and the path of the value that breaks it.
pub struct Fault {
    pub path: KeyPath,
    pub message: String,
    pub breach: Option<Breach>,
}

pub fn validate(monster: &MonsterDefinition) -> Vec<Fault> {
    let mut check = Checker::default();
    let body = skeleton::check(&mut check, monster);
    shapes::check(&mut check, monster, &body);
    motion::check(&mut check, monster, &body);
    let moves = combat::check(&mut check, monster, &body);
    monster::check(&mut check, monster, &body, &moves);
    mechanics::check(&mut check, monster, &body);
    check.faults
}

/// Checks the statuses that a game's own data file lists at `list`.
pub fn validate_statuses(list: &KeyPath, statuses: &[Status]) -> Vec<Fault> {
    let mut check = Checker::default();
    mechanics::check_statuses(&mut check, list, statuses);
    check.faults
}

/// Collects faults, up to [`limits::PROBLEMS`]. Its checks of a value pass when that value is absent.
#[derive(Default)]
struct Checker {
    faults: Vec<Fault>,
}

impl Checker {
    fn is_full(&self) -> bool {
        self.faults.len() >= limits::PROBLEMS
    }

    fn fault(&mut self, path: &KeyPath, message: impl Display) {
        // A mirrored entry is checked once for each side, and should be reported once.
        if !self.is_full() && self.faults.iter().all(|known| known.path != *path) {
            self.faults.push(Fault { path: path.clone(), message: message.to_string(), breach: None });
        }
    }

    /// Marks whatever `check` finds as a breach of the contract.
    fn breaching(&mut self, breach: Breach, check: impl FnOnce(&mut Self)) {
        let known = self.faults.len();
        check(self);
        for fault in &mut self.faults[known..] {
            fault.breach = Some(breach);
        }
    }

    fn require(&mut self, holds: bool, path: &KeyPath, message: &str) {
        if !holds {
            self.fault(path, message);
        }
    }

    fn within<T: PartialOrd + Display>(
        &mut self,
        path: &KeyPath,
        value: impl Into<Option<T>>,
        range: RangeInclusive<T>,
    ) {
        if let Some(value) = value.into()
            && !range.contains(&value)
        {
            self.fault(path, format!("is {value}, but must be from {} to {}", range.start(), range.end()));
        }
    }

    fn duration(&mut self, path: &KeyPath, value: impl Into<Option<u32>>, least: u32) {
        self.within(path, value, least..=limits::DURATION_MS);
    }

    fn positive(&mut self, path: &KeyPath, value: impl Into<Option<f32>>) {
        self.within(path, value, SMALLEST..=limits::MAGNITUDE);
    }

    fn distance(&mut self, path: &KeyPath, value: impl Into<Option<f32>>) {
        self.within(path, value, 0.0..=limits::MAGNITUDE);
    }

    fn fraction(&mut self, path: &KeyPath, value: impl Into<Option<f32>>) {
        self.within(path, value, 0.0..=1.0);
    }

    fn number(&mut self, path: &KeyPath, value: impl Into<Option<f32>>) {
        self.within(path, value, -limits::MAGNITUDE..=limits::MAGNITUDE);
    }

    fn vector(&mut self, path: &KeyPath, value: impl Into<Option<Xyz>>) {
        for axis in value.into().into_iter().flatten() {
            self.number(path, axis);
        }
    }

    fn size(&mut self, path: &KeyPath, value: impl Into<Option<Xyz>>) {
        for axis in value.into().into_iter().flatten() {
            self.positive(path, axis);
        }
    }

    /// A list's items with their paths. A list that is longer than `limit` is a fault, and gives no items.
    fn items<'a, T>(&mut self, path: &KeyPath, items: &'a [T], limit: usize) -> Vec<(KeyPath, &'a T)> {
        if items.len() > limit {
            self.fault(path, format!("has {} items, and the limit is {limit}", items.len()));
            return Vec::new();
        }
        items.iter().enumerate().map(|(index, item)| (path.index(index), item)).collect()
    }

    /// Like [`items`](Self::items), with the usual limit.
    fn list<'a, T>(&mut self, path: &KeyPath, items: &'a [T]) -> Vec<(KeyPath, &'a T)> {
        self.items(path, items, limits::LIST_ITEMS)
    }

    /// Adds an item's ID to `names`. An ID that is there already is a fault.
    fn declare(&mut self, item: &KeyPath, id: &str, names: &mut Names) {
        if !names.insert(id.to_owned()) {
            self.fault(&item.key("id"), format!("the ID {id:?} is used twice"));
        }
    }

    /// Requires `name` to be one of `names`. `what` is the kind of thing named, for the message.
    fn refer(&mut self, path: &KeyPath, what: &'static str, name: &str, names: &Names) {
        if !names.contains(name) && !self.is_full() {
            self.fault(path, Unknown::new(what, name, names));
        }
    }

    /// Checks which keys an object of some `kind` has. `keys` pairs each key with whether it is present. Those in
    /// `needs` must be, and those in neither `needs` nor `takes` must not.
    fn keys_of(&mut self, path: &KeyPath, kind: &str, keys: &[(&str, bool)], needs: &[&str], takes: &[&str]) {
        for &(key, present) in keys {
            if !present && needs.contains(&key) {
                self.fault(&path.key(key), format!("a {kind} needs the key {key:?}"));
            } else if present && !needs.contains(&key) && !takes.contains(&key) {
                self.fault(&path.key(key), format!("a {kind} has no use for the key {key:?}"));
            }
        }
    }
}
