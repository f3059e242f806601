//! Merges trees for `extends` and `include`: objects merge, lists with IDs merge by ID, and all else is replaced.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Content, Node};

impl Node {
    /// Lays `over` on top of this node.
    pub fn merge(&mut self, over: Node) {
        self.place = over.place;
        match (&mut self.content, over.content) {
            (Content::Object(members), Content::Object(over)) => merge_members(members, over),
            (Content::List(items), Content::List(over)) if have_ids(&over) => merge_items(items, over),
            (content, over) => *content = over,
        }
    }
}

fn have_ids(items: &[Node]) -> bool {
    !items.is_empty() && items.iter().all(|item| item.id().is_some())
}

fn merge_members(members: &mut Vec<(String, Node)>, over: Vec<(String, Node)>) {
    let positions: BTreeMap<String, usize> = members.iter().enumerate().map(|(i, (key, _))| (key.clone(), i)).collect();
    for (key, node) in over {
        match positions.get(&key) {
            Some(&position) => {
                let (_, inherited) = &mut members[position];
                inherited.merge(node);
            }
            None => members.push((key, node)),
        }
    }
}

fn merge_items(items: &mut Vec<Node>, over: Vec<Node>) {
    let mut positions: BTreeMap<String, usize> =
        items.iter().enumerate().filter_map(|(i, item)| Some((item.id()?.to_owned(), i))).collect();
    let mut removed = vec![false; items.len()];
    for mut item in over {
        // Each inherited item matches once, so an ID given twice stays twice and is reported.
        match item.id().and_then(|id| positions.remove(id)) {
            Some(position) => {
                removed[position] = item.take("remove").is_some_and(|flag| flag.scalar() == Some(&Value::Bool(true)));
                items[position].merge(item);
            }
            None => items.push(item),
        }
    }
    let mut removed = removed.into_iter();
    items.retain(|_| !removed.next().unwrap_or(false));
}
