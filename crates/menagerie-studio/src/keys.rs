//! The dope sheet: the keys of each span of a timeline, and the gestures that add, move, copy and change them.

use monster_definition::{Ease, Id, KeyPath, Motion, State};
use monster_rig::eased;
use monster_runtime::Span;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Refusal;
use crate::document::{Document, number};
use crate::poses::FlatPose;
use crate::subject::Posed;

/// A held pose is settled into over this long.
const SETTLES_MS: f32 = 220.0;
/// The playhead is on a key if it is within this long of it.
const ON_A_KEY_MS: i64 = 8;
/// Keys stay at least this share of their span apart, and this far from its start, where the body would jump.
const LEAST_GAP: f32 = 0.02;

#[derive(Clone, Debug, Serialize)]
pub struct SpanKeys {
    pub start_ms: i64,
    pub length_ms: u32,
    pub state: State,
    pub keys: Vec<ShownKey>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ShownKey {
    pub t_ms: i64,
    pub pose: Id,
    pub ease: Ease,
    /// True for a motion's one `pose`, which has no time or ease of its own.
    pub is_held: bool,
    /// The share of its span at which it is reached.
    #[serde(skip)]
    at: f32,
}

/// A key, by its span's index in the timeline and its own in that span.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct KeyPlace {
    pub span: usize,
    pub key: usize,
}

const NO_KEY: &str = "that key is no longer there";

impl Posed<'_> {
    pub fn dope_sheet(&self) -> Vec<SpanKeys> {
        let row = |span: &Span| SpanKeys {
            start_ms: span.start_ms,
            length_ms: span.length_ms,
            state: span.state,
            keys: self.keys_of(span),
        };
        self.timeline.spans().iter().map(row).collect()
    }

    /// Gives the index of the span that the playhead is in.
    pub(crate) fn span_index(&self) -> usize {
        self.span_at(self.t_ms)
    }

    fn span_at(&self, t_ms: i64) -> usize {
        self.timeline.spans().iter().rposition(|span| span.start_ms <= t_ms).unwrap_or(0)
    }

    /// Gives the motion that plays in a span, after its path.
    pub(crate) fn motion_of(&self, span: &Span) -> Option<(KeyPath, &Motion)> {
        let monster = self.subject.monster();
        if let Some((play, phase)) = span.play.zip(span.phase())
            && let Some(index) =
                monster.body.moves.iter().position(|own| Some(&own.id) == monster.timing(play).map(|timing| timing.id))
            && let Some(motion) = monster.body.moves[index].during(phase)
        {
            return Some((KeyPath::parse("body.moves").index(index).key(phase.as_str()), motion));
        }
        let mut states = [span.state, State::Idle].into_iter();
        states.find_map(|state| {
            Some((KeyPath::parse("body.states").key(state.as_str()), monster.body.states.get(&state)?))
        })
    }

    fn keys_of(&self, span: &Span) -> Vec<ShownKey> {
        let Some((_, motion)) = self.motion_of(span) else { return Vec::new() };
        let length_ms = span.planned_ms.max(1) as f32;
        let shown = |at: f32, pose: &Id, ease: Option<Ease>, is_held| ShownKey {
            t_ms: (span.start_ms + (at * length_ms).round() as i64).min(span.end_ms() - 1),
            pose: pose.clone(),
            ease: ease.unwrap_or(Ease::Smooth),
            is_held,
            at,
        };
        let held = motion.pose.iter().map(|pose| shown((SETTLES_MS / length_ms).min(1.0), pose, None, true));
        held.chain(motion.keys.iter().map(|key| shown(key.at, &key.pose, key.ease, false))).collect()
    }

    fn key(&self, place: KeyPlace) -> Result<(&Span, ShownKey), Refusal> {
        let span = self.timeline.spans().get(place.span).ok_or(NO_KEY)?;
        Ok((span, self.keys_of(span).into_iter().nth(place.key).ok_or(NO_KEY)?))
    }

    /// Gives the pose that posing changes here: that of the key under the playhead, or one that is held.
    pub fn pose_in_hand(&self) -> Option<Id> {
        let span = self.timeline.spans().get(self.span_index())?;
        let leaves_no_room = |key: &ShownKey| (key.at - share_at(span, self.t_ms)).abs() < LEAST_GAP / 2.0;
        let is_near = |key: &ShownKey| (key.t_ms - self.t_ms).abs() <= ON_A_KEY_MS || leaves_no_room(key);
        let near = self.keys_of(span).into_iter().filter(|key| key.is_held || is_near(key));
        near.min_by_key(|key| (key.t_ms - self.t_ms).abs()).map(|key| key.pose)
    }

    /// Gives the pose that the keys give at the playhead.
    pub(crate) fn keyed_pose(&self) -> FlatPose {
        let spans = self.timeline.spans();
        let span = &spans[self.span_index()];
        let keys = self.keys_of(span);
        let share = (self.t_ms - span.start_ms) as f32 / span.planned_ms.max(1) as f32;
        let flat = |key: Option<&ShownKey>| FlatPose::of(self.subject, key.map(|key| &key.pose));
        let Some(next) = keys.iter().position(|key| key.at > share) else { return flat(keys.last()) };
        let (from, from_share) = match next.checked_sub(1) {
            Some(earlier) => (flat(keys.get(earlier)), keys[earlier].at),
            // Before its first key, a span starts from where the one before it ended.
            None => {
                let moment = self.timeline.moment(self.t_ms);
                let before = moment.recent().get(1).map(|before| {
                    let mut earlier = *span;
                    earlier.state = before.state;
                    earlier.play = before.play;
                    earlier
                });
                (flat(before.map(|before| self.keys_of(&before)).as_deref().unwrap_or(&keys[..1]).last()), 0.0)
            }
        };
        from.blended(&flat(keys.get(next)), eased(keys[next].ease, (share - from_share) / (keys[next].at - from_share)))
    }

    /// Gives a span a motion that nothing else plays, and returns its path.
    fn own_motion(&self, span: &Span, document: &mut Document) -> Result<KeyPath, Refusal> {
        let own = match self.move_id(span).zip(span.phase()) {
            Some((id, phase)) => {
                let moves = KeyPath::parse("body.moves");
                let entry = match document.find(&moves, id) {
                    Some(entry) => entry,
                    None => document.push(&moves, json!({ "id": id }))?,
                };
                entry.key(phase.as_str())
            }
            None => KeyPath::parse("body.states").key(span.state.as_str()),
        };
        if let Some((shared, _)) = self.motion_of(span).filter(|_| document.get(&own).is_null()) {
            document.set(&own, document.get(&shared).clone())?;
        }
        Ok(own)
    }

    fn move_id(&self, span: &Span) -> Option<&str> {
        Some(self.subject.monster().timing(span.play?)?.id.as_str())
    }

    /// Gives the start of the ID of a new pose for a span.
    fn pose_stem(&self, span: &Span) -> String {
        match self.move_id(span).zip(span.phase()) {
            Some((id, phase)) => format!("{id}-{phase}"),
            None => format!("{}-key", span.state),
        }
    }

    /// Turns a held pose into a key, so that a span's keys can be changed one by one. Returns the path of their list.
    fn own_keys(&self, span: &Span, document: &mut Document) -> Result<KeyPath, Refusal> {
        let motion = self.own_motion(span, document)?;
        if let Some(held) =
            self.keys_of(span).into_iter().find(|key| key.is_held && !document.get(&motion.key("pose")).is_null())
        {
            document.set(&motion.key("keys"), json!([{ "at": number(held.at), "pose": held.pose }]))?;
            document.forget(&motion.key("pose"))?;
        }
        Ok(motion.key("keys"))
    }

    fn insert_key(&self, t_ms: i64, mut key: Value, document: &mut Document) -> Result<(), Refusal> {
        let span = &self.timeline.spans()[self.span_at(t_ms)];
        let share = share_at(span, t_ms);
        let keys = self.own_keys(span, document)?;
        let shares: Vec<f32> =
            document.items(&keys).iter().map(|key| key["at"].as_f64().unwrap_or_default() as f32).collect();
        if shares.iter().any(|other| (other - share).abs() < LEAST_GAP / 2.0) {
            return Err("there is a key there already".into());
        }
        key["at"] = number(share);
        document.insert(&keys, shares.partition_point(|&other| other < share), key)
    }

    /// Adds a key at the playhead, with a new pose that is the one showing. Returns that pose's ID.
    pub(crate) fn add_key(&self, document: &mut Document) -> Result<String, Refusal> {
        let stem = self.pose_stem(&self.timeline.spans()[self.span_index()]);
        let pose = self.keyed_pose().write(self.subject, &stem, document)?;
        self.insert_key(self.t_ms, json!({ "at": 0, "pose": pose }), document)?;
        Ok(pose)
    }

    /// Moves a key as near to a time as its neighbours and its span allow.
    pub(crate) fn move_key(&self, place: KeyPlace, t_ms: i64, document: &mut Document) -> Result<(), Refusal> {
        let (span, key) = self.key(place)?;
        let keys = self.keys_of(span);
        let earliest = place.key.checked_sub(1).map_or(0.0, |earlier| keys[earlier].at) + LEAST_GAP;
        let latest = keys.get(place.key + 1).map_or(1.0, |later| later.at - LEAST_GAP);
        let share = share_at(span, t_ms).clamp(earliest.min(key.at), latest.max(key.at));
        let list = self.own_keys(span, document)?;
        document.set(&list.index(place.key).key("at"), number(share))
    }

    /// Adds a key at a time in any span, with a copy of another key's pose.
    pub(crate) fn copy_key(&self, place: KeyPlace, t_ms: i64, document: &mut Document) -> Result<(), Refusal> {
        let (_, key) = self.key(place)?;
        let stem = self.pose_stem(&self.timeline.spans()[self.span_at(t_ms)]);
        let pose = FlatPose::of(self.subject, Some(&key.pose)).write(self.subject, &stem, document)?;
        self.insert_key(t_ms, json!({ "at": 0, "pose": pose, "ease": key.ease }), document)
    }

    pub(crate) fn ease_key(&self, place: KeyPlace, ease: Ease, document: &mut Document) -> Result<(), Refusal> {
        let (span, _) = self.key(place)?;
        let list = self.own_keys(span, document)?;
        document.set(&list.index(place.key).key("ease"), json!(ease))
    }

    /// Gives a key another pose, or with none a copy of its present one that nothing else uses.
    pub(crate) fn pose_key(&self, place: KeyPlace, pose: Option<&Id>, document: &mut Document) -> Result<(), Refusal> {
        let (span, key) = self.key(place)?;
        let pose = match pose {
            Some(pose) => pose.to_string(),
            None => FlatPose::of(self.subject, Some(&key.pose)).write(self.subject, &self.pose_stem(span), document)?,
        };
        let motion = self.own_motion(span, document)?;
        let owner = if key.is_held { motion } else { motion.key("keys").index(place.key) };
        document.set(&owner.key("pose"), pose.into())
    }

    pub(crate) fn remove_key(&self, place: KeyPlace, document: &mut Document) -> Result<(), Refusal> {
        let (span, _) = self.key(place)?;
        if self.keys_of(span).len() == 1 {
            return Err("a span needs at least one key".into());
        }
        let list = self.own_keys(span, document)?;
        document.remove(&list.index(place.key))
    }
}

/// Gives the share of a span at which a key falls on a time. Its last millisecond is its end.
fn share_at(span: &Span, t_ms: i64) -> f32 {
    let is_at_end = t_ms >= span.start_ms + i64::from(span.planned_ms) - 1;
    if is_at_end { 1.0 } else { ((t_ms - span.start_ms) as f32 / span.planned_ms.max(1) as f32).max(LEAST_GAP) }
}
