//! Writes the path of a value for people, in a form that stays the same when lists are reordered or extended.

use crate::{KeyPath, MonsterDefinition, Segment};

impl MonsterDefinition {
    /// Writes a path with an item's ID in place of its index, as in `attacks.rake.startup_ms`. An item that has no ID
    /// keeps its index.
    pub fn label(&self, path: &KeyPath) -> String {
        let mut labelled = KeyPath::default();
        for segment in &path.0 {
            let id = match segment {
                Segment::Index(index) => self.id_in_list(&labelled.to_string(), *index),
                Segment::Key(_) => None,
            };
            labelled.0.push(id.map_or_else(|| segment.clone(), |id| Segment::Key(id.to_owned())));
        }
        labelled.to_string()
    }

    fn id_in_list(&self, list: &str, index: usize) -> Option<&str> {
        Some(match list {
            "attacks" => self.attacks.get(index)?.id.as_str(),
            "actions" => self.actions.get(index)?.id.as_str(),
            "statuses" => self.statuses.get(index)?.id.as_str(),
            "breakable" => self.breakable.get(index)?.id.as_str(),
            "movesets" => self.movesets.get(index)?.id.as_str(),
            "phases" => self.phases.get(index)?.id.as_ref()?.as_str(),
            "body.joints" => self.body.joints.get(index)?.id.as_str(),
            "body.sockets" => self.body.sockets.get(index)?.id.as_str(),
            "body.shapes" => self.body.shapes.get(index)?.id.as_ref()?.as_str(),
            "body.poses" => self.body.poses.get(index)?.id.as_str(),
            "body.moves" => self.body.moves.get(index)?.id.as_str(),
            _ => return None,
        })
    }
}
