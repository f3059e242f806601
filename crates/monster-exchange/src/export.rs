//! A monster's real timelines, baked into clips with their frame data.

use glam::Vec3;
use monster_audit::pose_at;
use monster_definition::{Lod, MonsterDefinition, Phase};
use monster_gltf::{Credit, Export, Import, Take};
use monster_rig::{JointIndex, MonsterRig, Pose};
use monster_runtime::{MonsterRuntime, Timeline, TrackId};
use serde_json::{Value, json};

/// A looping state is cut where it comes nearest to its start, between these times.
const LOOP_MS: std::ops::Range<u32> = 500..6000;
/// A seam of this share of the height is not seen, so no longer loop is looked for.
const SEAMLESS: f32 = 0.004;

/// The bytes of a `.glb` with a clip for each state, attack and action, named as its track is: `state.idle`.
/// `import` is the model that the rig was built on, if any.
pub fn export(monster: &MonsterDefinition, rig: &MonsterRig, lod: Lod, import: Option<&Import>) -> Vec<u8> {
    let (runtime, mut data) = (MonsterRuntime::new(monster.clone().into()), monster.to_value());
    let takes = runtime.track_ids().into_iter().filter_map(|id| take(rig, runtime.track(&id).ok()?, &id, &data));
    let takes: Vec<Take<'_>> = takes.collect();
    if let Some(members) = data.as_object_mut() {
        members.retain(|key, _| !["body", "$schema"].contains(&key.as_str()));
    }
    // The way to a model tells of the author's own folders, and leads nowhere from an export.
    if let Some(source) = &monster.asset.source {
        data["asset"]["source"] = json!(source.rsplit(['/', '\\']).next());
    }
    let credit = Credit { license: monster.asset.license.clone(), provenance: monster.asset.provenance.clone() };
    let extras = json!({ "monster": data });
    Export { name: monster.id.as_str(), rig, lod, import, takes: &takes, credit, extras }.to_glb()
}

fn take<'a>(rig: &'a MonsterRig, timeline: Timeline, id: &TrackId, data: &Value) -> Option<Take<'a>> {
    let of_move = |list: &str, id: &str| data[list].as_array()?.iter().find(|it| it["id"] == id).cloned();
    let (spans, extras) = match id {
        TrackId::Attack(id) => (timeline.spans(), of_move("attacks", id.as_str())?),
        TrackId::Action(id) => (timeline.spans(), of_move("actions", id.as_str())?),
        // The track of a windup, an attack or a recovery is the whole first attack.
        TrackId::State(state) => {
            let span = &timeline.spans()[state.phase().map_or(0, |phase: Phase| phase as usize)];
            let speed = crate::round(span.velocity.y);
            (std::slice::from_ref(span), json!({ "state": state, "loop": state.is_intent(), "speed": speed }))
        }
        TrackId::Moveset(_) | TrackId::Scenario(_) => return None,
    };
    let (start_ms, mut extras) = (spans[0].start_ms, extras);
    let mut edges: Vec<u32> =
        std::iter::once(0).chain(spans.iter().map(|it| (it.end_ms() - start_ms) as u32)).collect();
    // A timeline that has ended rests in idle, which is not the end of a fall.
    let last_ms = if spans[0].state.is_intent() { i64::MAX } else { timeline.duration_ms() - 1 };
    let is_loop = spans[0].state.is_intent();
    let pose = move |ms: u32, pose: &mut Pose| {
        pose_at(rig, &timeline.moment((start_ms + i64::from(ms)).min(last_ms)), true, pose);
    };
    if is_loop {
        edges[1] = loop_length(rig, &pose);
    }
    extras["duration_ms"] = json!(edges.last());
    Some(Take { name: id.to_string(), edges, pose: Box::new(pose), extras })
}

fn loop_length(rig: &MonsterRig, pose_at: &dyn Fn(u32, &mut Pose)) -> u32 {
    let mut pose = Pose::at_rest(rig);
    let mut marks = |ms: u32| {
        pose_at(ms, &mut pose);
        let joints = rig.skeleton().joints().iter().enumerate();
        let off_joint = |scale: f32| Vec3::splat(rig.height() / 5.0 / scale);
        let marks =
            joints.map(|(i, it)| pose.world(JointIndex(i)).transform_point3(off_joint(it.rest_world.x_axis.length())));
        marks.collect::<Vec<Vec3>>()
    };
    // A moment later counts too, or a swing passing back through its start would do.
    let starts = [0, 100].map(|ms| (ms, marks(ms)));
    let mut best = (f32::MAX, LOOP_MS.start);
    for length in LOOP_MS.step_by(10) {
        let gaps = starts.iter().flat_map(|(ms, start)| marks(length + ms).into_iter().zip(start));
        let seam = gaps.map(|(end, start)| end.distance(*start)).fold(0.0, f32::max) / rig.height();
        if seam < best.0 {
            best = (seam, length);
        } else if best.0 < SEAMLESS {
            break;
        }
    }
    best.1
}
