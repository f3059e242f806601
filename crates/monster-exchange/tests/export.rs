//! Reads an export back, and compares it with the rig that it came from.

mod common;

use std::sync::Arc;

use common::{LEAN, built, bundled, draft, glb_of, read};
use glam::Vec3;
use monster_audit::{Steering, pose_at};
use monster_definition::{Lod, MonsterDefinition};
use monster_exchange::{Engine, ExportOptions, export, export_with};
use monster_gltf::Import;
use monster_rig::{JointIndex, MonsterRig, Pose};
use monster_runtime::{MonsterRuntime, TrackId};
use serde_json::Value;

fn bounds(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    points.into_iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], point| [min.min(point), max.max(point)])
}

/// Returns the furthest that a joint, a socket or a corner of the skin's bounds is off in any clip, as a share of
/// the height.
fn worst_error(monster: &Arc<MonsterDefinition>, rig: &MonsterRig, Import { model, nodes, .. }: &Import) -> f32 {
    let runtime = MonsterRuntime::new(monster.clone());
    let mut pose = Pose::at_rest(rig);
    let mut worst = 0.0f32;
    let has_movesets = model.clips.iter().any(|clip| clip.name.starts_with("moveset."));
    let is_exported = |id: &&TrackId| {
        if matches!(id, TrackId::Moveset(_)) { has_movesets } else { !matches!(id, TrackId::Scenario(_)) }
    };
    for id in runtime.track_ids().iter().filter(is_exported) {
        let timeline = runtime.track(id).unwrap();
        let clip = model.clips.iter().find(|clip| clip.name == id.to_string()).unwrap();
        let phase = if let TrackId::State(state) = id { state.phase() } else { None };
        let start_ms = timeline.spans()[phase.map_or(0, |phase| phase as usize)].start_ms;
        let is_second_round = matches!(id, TrackId::Moveset(_)) && timeline.is_looping();
        let start_ms = if is_second_round { timeline.duration_ms() } else { start_ms };
        for ms in (0..clip.duration_ms).step_by(clip.duration_ms as usize / 11 + 1) {
            pose_at(rig, &timeline.moment(start_ms + i64::from(ms)), Steering::On, &mut pose);
            let worlds = model.worlds(Some((clip, ms as f32)));
            let skin: Vec<_> = rig.skin(&pose).collect();
            let joints = (0..rig.skeleton().joints().len()).map(|index| pose.position(JointIndex(index)));
            let exact = joints.chain(rig.sockets().iter().map(|socket| socket.position(&pose)));
            let pairs = exact.zip(nodes.iter().map(|node| Vec3::from(worlds[node.0].translation)));
            let skinned = bounds(rig.mesh(Lod::Far).vertices.iter().map(|vertex| vertex.skinned(&skin)));
            let pairs = pairs.chain(skinned.into_iter().zip(bounds(model.points(&worlds))));
            worst = pairs.map(|(a, b)| a.distance(b)).fold(worst, f32::max);
        }
    }
    worst / rig.height()
}

#[test]
fn every_bundled_monster_comes_back_in_the_same_poses() {
    for id in menagerie_assets::monsters() {
        let (monster, rig) = bundled(id);
        let back = read(&export_with(&monster, &rig, Lod::Far, None, LEAN));
        let error = worst_error(&monster, &rig, &back);
        eprintln!("{id}: off by {:.3}% of its height", error * 100.0);
        assert!(error < 0.001, "{id} is off by {error}");
        assert_eq!(back.model.mesh.triangle_count(), rig.mesh(Lod::Far).triangle_count());
    }
}

#[test]
fn the_comparison_sees_a_clip_that_is_wrong() {
    let (monster, rig) = bundled("ghoul");
    let mut back = read(&export(&monster, &rig, Lod::Far, None));
    let [first, second] = back.model.clips.get_disjoint_mut([0, 1]).unwrap();
    std::mem::swap(&mut first.name, &mut second.name);
    assert!(worst_error(&monster, &rig, &back) > 0.02);
}

#[test]
fn an_imported_monster_exports_too() {
    let import = read(&glb_of("ghoul", Lod::Mid));
    let (monster, rig) = built(&draft(&import, &[("license", "CC0-1.0")]).unwrap().text, &import);
    let back = read(&export(&monster, &rig, Lod::Far, Some(&import)));
    assert!(worst_error(&monster, &rig, &back) < 0.001);
    assert_eq!(back.credit.license.as_deref(), Some("CC0-1.0"));
}

#[test]
fn a_clip_carries_its_frame_data() {
    let bytes = glb_of("ghoul", Lod::Far);
    let (monster, _) = bundled("ghoul");
    let file = json_of(&bytes);
    let attack = &monster.attacks[0];
    let clips = file["animations"].as_array().unwrap();
    let extras = &clips.iter().find(|clip| clip["name"] == format!("attack.{}", attack.id)).unwrap()["extras"];
    let phases = [attack.startup_ms, attack.active_ms, attack.recovery_ms];
    assert_eq!(["startup_ms", "active_ms", "recovery_ms"].map(|key| extras[key].clone()), phases.map(Value::from));
    assert_eq!(extras["duration_ms"], phases.iter().sum::<u32>());
    assert_eq!(file["nodes"][0]["extras"]["monster"]["id"], "ghoul");
    assert!(file["nodes"].as_array().unwrap().iter().any(|node| node["name"] == "socket-target"));
}

fn json_of(glb: &[u8]) -> Value {
    serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn a_movesets_clip_plays_its_chain_as_the_rig_does() {
    let (monster, rig) = bundled("bell-ringer");
    let back = read(&export(&monster, &rig, Lod::Far, None));
    let movesets = back.model.clips.iter().filter(|clip| clip.name.starts_with("moveset."));
    assert_eq!(movesets.count(), monster.movesets.len());
    assert!(worst_error(&monster, &rig, &back) < 0.001);
}

#[test]
fn materials_have_their_own_names_and_for_godot_their_own_colours() {
    let (monster, rig) = bundled("ghoul");
    let file = json_of(&export_with(&monster, &rig, Lod::Mid, None, ExportOptions { engine: Engine::Godot, ..LEAN }));
    let materials = names(&file["materials"]);
    assert!(
        materials.iter().all(|name| monster.body.materials.iter().any(|own| own.id.as_str() == *name)),
        "{materials:?}"
    );
    let skin = &file["materials"][materials.iter().position(|name| *name == "skin").unwrap()];
    let [red, green, blue] =
        [0, 1, 2].map(|channel| skin["pbrMetallicRoughness"]["baseColorFactor"][channel].as_f64().unwrap());
    assert!(green > red && red > blue && green < 0.5, "{skin}");
    let clips = names(&file["animations"]);
    assert!(clips.contains(&"state.idle-loop") && clips.contains(&"attack.rake") && clips.contains(&"state.defeated"));
}

#[test]
fn an_export_is_imported_with_its_definition_and_its_sockets_in_their_places() {
    for id in ["ghoul", "gallows-wisp"] {
        let (monster, rig) = bundled(id);
        let options = ExportOptions { engine: Engine::Godot, ..ExportOptions::default() };
        let import = read(&export_with(&monster, &rig, Lod::Mid, None, options));
        let (back, back_rig) = built(&draft(&import, &[]).unwrap().text, &import);
        let without_body =
            MonsterDefinition { body: monster.body.clone(), asset: monster.asset.clone(), ..(*back).clone() };
        assert_eq!(without_body, *monster);

        let runtime = MonsterRuntime::new(monster.clone());
        for fixture in [format!("attack.{}.active.mid", monster.attacks[0].id), "state.defeated.end".to_owned()] {
            let fixture = runtime.fixture(&fixture).unwrap();
            let moment = runtime.track(&fixture.track).unwrap().moment(fixture.t_ms);
            let [before, after] = [&rig, &back_rig].map(|rig| {
                let mut pose = Pose::at_rest(rig);
                pose_at(rig, &moment, Steering::On, &mut pose);
                rig.sockets().iter().map(|socket| socket.position(&pose)).collect::<Vec<_>>()
            });
            let furthest = before.iter().zip(&after).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
            assert!(furthest < 0.02, "{id} at {}: {furthest}", fixture.id);
        }
    }
}

#[test]
fn a_carried_definition_can_be_set_aside_and_one_that_is_lost_or_damaged_is_told_of() {
    let (monster, rig) = bundled("slime");
    let mut import = read(&export(&monster, &rig, Lod::Far, None));
    assert_eq!(draft(&import, &[("license", "MIT")]).unwrap().report.id, "slime");
    assert_eq!(draft(&import, &[("definition", "guessed")]).unwrap().report.id, "model");
    import.definition = Some(r#"{ "format": 1, "asset": 3 }"#.to_owned());
    assert!(draft(&import, &[]).unwrap_err().to_string().contains("cannot be read"));
    import.definition = None;
    assert!(draft(&import, &[]).unwrap().notes.iter().any(|note| note.contains("Custom Properties")));
}
