//! Exports a monster as a `.glb`, with its real timelines baked into clips that carry their timing and reach.

use std::collections::BTreeSet;

use glam::Vec3;
use monster_audit::{Steering, pose_at};
use monster_definition::{Id, Lod, MonsterDefinition, Status};
use monster_gltf::{Coloring, Credit, Export, Import, Take};
use monster_rig::{JointIndex, MonsterRig, Palette, Pose};
use monster_runtime::{MonsterRuntime, Timeline, TrackId};
use serde_json::{Value, json};

use crate::portable;

/// A looping state is cut where it comes nearest to its start, between these times.
const LOOP_MS: std::ops::Range<u32> = 500..6000;
/// A seam (the jump from a loop's end to its start) of this share of the height cannot be seen.
const SEAMLESS: f32 = 0.004;

/// How a monster is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    /// The program that is to read it.
    pub engine: Engine,
    /// How much it holds.
    pub contents: Contents,
}

/// The program that an export is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Any that reads glTF.
    #[default]
    Any,
    /// A clip that repeats ends in `-loop`, and each material has its own colour.
    Godot,
}

/// How much an export holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// All its clips, and the definition with which it is imported again.
    #[default]
    Whole,
    /// No clips of movesets, and no such definition.
    Lean,
}

/// Returns the bytes of a `.glb` with a clip for each state, attack, action and moveset, named as its track is: `state.idle`.
/// `import` is the model that the rig was built on, if any.
pub fn export(monster: &MonsterDefinition, rig: &MonsterRig, lod: Lod, import: Option<&Import>) -> Vec<u8> {
    export_with(monster, rig, lod, import, ExportOptions::default())
}

/// Like [`export`], with options.
pub fn export_with(
    monster: &MonsterDefinition,
    rig: &MonsterRig,
    lod: Lod,
    import: Option<&Import>,
    ExportOptions { engine, contents }: ExportOptions,
) -> Vec<u8> {
    let runtime = MonsterRuntime::new(monster.clone().into());
    let mut data = monster.to_value();
    // Another engine has no bundled statuses, so each that is named is written out.
    let of_attacks = monster
        .attacks
        .iter()
        .flat_map(|attack| attack.inflicts.iter().chain(attack.hazard.iter().flat_map(|hazard| &hazard.inflicts)));
    let named: BTreeSet<&Id> = of_attacks.chain(monster.actions.iter().flat_map(|action| &action.grants)).collect();
    let statuses: Vec<&Status> = named.into_iter().filter_map(|id| Status::find(id, &monster.statuses)).collect();
    if !statuses.is_empty() {
        data["statuses"] = json!(statuses);
    }
    let is_wanted = |id: &TrackId| contents == Contents::Whole || !matches!(id, TrackId::Moveset(_));
    let tracks = runtime.track_ids().into_iter().filter(is_wanted);
    let mut takes: Vec<Take<'_>> = tracks.filter_map(|id| take(rig, runtime.track(&id).ok()?, &id, &data)).collect();
    let definition = (contents == Contents::Whole).then(|| portable::definition(monster, rig, &takes).to_string());
    for take in takes.iter_mut().filter(|take| engine == Engine::Godot && take.extras["loop"] == true) {
        take.name += "-loop";
    }
    if let Some(members) = data.as_object_mut() {
        members.retain(|key, _| !["body", "$schema"].contains(&key.as_str()));
    }
    // The way to a model tells of the author's own folders, and leads nowhere from an export.
    if let Some(source) = &monster.asset.source {
        data["asset"]["source"] = json!(source.rsplit(['/', '\\']).next());
    }
    let credit = Credit { license: monster.asset.license.clone(), provenance: monster.asset.provenance.clone() };
    let extras = json!({ "monster": data });
    let palette = import.is_none().then(|| Palette::new(&monster.body.materials));
    let export = Export {
        name: monster.id.as_str(),
        rig,
        lod,
        import,
        takes: &takes,
        credit,
        extras,
        definition: definition.as_deref(),
        palette: palette.as_ref(),
        coloring: if engine == Engine::Godot { Coloring::InMaterials } else { Coloring::InVertices },
    };
    export.to_glb()
}

/// Describes the clip for one track. Scenarios get none. `data` is the monster's definition as JSON.
fn take<'a>(rig: &'a MonsterRig, timeline: Timeline, id: &TrackId, data: &Value) -> Option<Take<'a>> {
    let entry_in = |list: &str, id: &str| data[list].as_array()?.iter().find(|entry| entry["id"] == id).cloned();
    let (spans, mut extras) = match id {
        TrackId::Attack(id) => (timeline.spans(), entry_in("attacks", id.as_str())?),
        TrackId::Action(id) => (timeline.spans(), entry_in("actions", id.as_str())?),
        TrackId::State(state) => {
            // The track of a windup, an attack or a recovery is the whole first attack, so one span is picked from it.
            let span = &timeline.spans()[state.phase().map_or(0, |phase| phase as usize)];
            let speed = crate::round(span.velocity.y);
            (std::slice::from_ref(span), json!({ "state": state, "loop": state.is_intent(), "speed": speed }))
        }
        TrackId::Moveset(_) => return Some(moveset_take(rig, timeline, id)),
        TrackId::Scenario(_) => return None,
    };
    let start_ms = spans[0].start_ms;
    let is_loop = spans[0].state.is_intent();
    let mut edges = vec![0];
    edges.extend(spans.iter().map(|span| (span.end_ms() - start_ms) as u32));
    // A timeline that has ended rests in idle, which is not how a fall should end.
    let last_ms = if is_loop { i64::MAX } else { timeline.duration_ms() - 1 };
    let pose = move |ms: u32, pose: &mut Pose| {
        let t_ms = (start_ms + i64::from(ms)).min(last_ms);
        pose_at(rig, &timeline.moment(t_ms), Steering::On, pose);
    };
    if is_loop {
        edges[1] = loop_length_ms(rig, &pose);
    }
    extras["duration_ms"] = json!(edges.last());
    Some(Take { name: id.to_string(), edges, pose: Box::new(pose), extras })
}

/// Describes the clip of a whole moveset, in which each move starts from where the last one ended.
fn moveset_take<'a>(rig: &'a MonsterRig, timeline: Timeline, id: &TrackId) -> Take<'a> {
    let spans = timeline.spans().iter().map(|span| {
        let played = span.play.and_then(|play| timeline.monster().timing(play)).map(|timing| timing.id);
        let speed = crate::round(span.velocity.y);
        json!({ "state": span.state, "move": played, "start_ms": span.start_ms, "length_ms": span.length_ms, "speed": speed })
    });
    let duration_ms = timeline.duration_ms();
    let extras =
        json!({ "loop": timeline.is_looping(), "duration_ms": duration_ms, "spans": spans.collect::<Vec<_>>() });
    let edges = std::iter::once(0).chain(timeline.spans().iter().map(|span| span.end_ms() as u32)).collect();
    // A loop is taken on its second round, which starts from where a round ends.
    let start_ms = if timeline.is_looping() { duration_ms } else { 0 };
    let pose = move |ms: u32, pose: &mut Pose| {
        let t_ms = start_ms + i64::from(ms).min(duration_ms - 1);
        pose_at(rig, &timeline.moment(t_ms), Steering::On, pose);
    };
    Take { name: id.to_string(), edges, pose: Box::new(pose), extras }
}

/// Returns the length at which a looping motion has the smallest seam, or the first at which it has no seam to see.
fn loop_length_ms(rig: &MonsterRig, pose_at: &dyn Fn(u32, &mut Pose)) -> u32 {
    let mut pose = Pose::at_rest(rig);
    // Each joint is marked by a point a little way off it, so that a turn shows as well as a move.
    let mut markers_at = |ms: u32| -> Vec<Vec3> {
        pose_at(ms, &mut pose);
        let markers = rig.skeleton().joints().iter().enumerate().map(|(index, joint)| {
            let offset = Vec3::splat(rig.height() / 5.0 / joint.rest_world.x_axis.length());
            pose.world(JointIndex(index)).transform_point3(offset)
        });
        markers.collect()
    };
    // A moment after the start is compared too, or a swing that passes back through its start would count as a loop.
    let starts = [0, 100].map(|ms| (ms, markers_at(ms)));
    let mut best_seam = f32::MAX;
    let mut best_length_ms = LOOP_MS.start;
    for length_ms in LOOP_MS.step_by(10) {
        let pairs = starts.iter().flat_map(|(ms, markers)| markers_at(length_ms + ms).into_iter().zip(markers));
        let seam = pairs.map(|(end, start)| end.distance(*start)).fold(0.0, f32::max) / rig.height();
        if seam < best_seam {
            best_seam = seam;
            best_length_ms = length_ms;
        } else if best_seam < SEAMLESS {
            break;
        }
    }
    best_length_ms
}
