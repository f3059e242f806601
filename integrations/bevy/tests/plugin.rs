//! Runs the plugin with no window. MENAGERIE_REFERENCE names what the example `reference` of `menagerie-monsters` has printed.

use std::path::Path;
use std::time::Duration;

use bevy::asset::UnapprovedPathMode;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_menagerie::prelude::*;
use bevy_menagerie::{Frozen, MonsterEvent};
use serde_json::Value;

const FRAME: Duration = Duration::from_millis(50);

fn reference() -> Value {
    let path = std::env::var("MENAGERIE_REFERENCE").expect("run this through `scripts/test bevy`");
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn app(seed: u64, folder: &Path) -> App {
    let assets = AssetPlugin {
        file_path: folder.to_string_lossy().into_owned(),
        watch_for_changes_override: Some(true),
        unapproved_path_mode: UnapprovedPathMode::Forbid,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, TransformPlugin, MenageriePlugin { seed }))
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        .init_asset::<StandardMaterial>()
        .init_asset::<SkinnedMeshInverseBindposes>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn bundled(app: &mut App, id: &str) -> Monster {
    Monster(app.world_mut().add_asset(MonsterAsset::bundled(id).unwrap()))
}

/// Runs frames while files load in the background.
fn until(app: &mut App, what: &str, holds: impl Fn(&World) -> bool) {
    for _ in 0..3000 {
        app.update();
        if holds(app.world()) {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{what} never happened");
}

fn numbers<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap() as f32)
}

#[test]
fn a_seeded_fight_has_the_native_events_and_hash() {
    let fight = &reference()["fight"];
    let mut app = app(fight["seed"].as_u64().unwrap(), &std::env::temp_dir().join("none"));
    let room: Vec<[f32; 2]> = fight["room"].as_array().unwrap().iter().map(numbers).collect();
    app.world_mut().resource_mut::<Arena>().set_terrain(Walls::around(&room));
    for entrant in fight["entrants"].as_array().unwrap() {
        let [x, z, team] = ["x", "z", "team"].map(|key| entrant[key].as_f64().unwrap() as f32);
        let monster = bundled(&mut app, entrant["id"].as_str().unwrap());
        app.world_mut().spawn((monster, Team(team as u8), Transform::from_xyz(x, 0.0, z)));
    }
    let mut events = Vec::new();
    let mut contacts = 0;
    while app.world().resource::<Arena>().now_ms() < fight["ms"].as_i64().unwrap() {
        app.update();
        events.extend(app.world_mut().resource_mut::<Messages<MonsterEvent>>().drain().map(|message| message.event));
        contacts += app.world_mut().resource_mut::<Messages<Contact>>().drain().count();
    }
    let events: Vec<Value> = serde_json::from_str(&serde_json::to_string(&events).unwrap()).unwrap();
    assert_eq!(&events, fight["events"].as_array().unwrap());
    assert_eq!(contacts, events.iter().filter(|event| event["kind"] == "contact").count());
    assert_eq!(format!("{:016x}", app.world().resource::<Arena>().hash()), fight["hash"]);
    assert!(
        app.world_mut().query::<(&Fighter, &Sockets)>().iter(app.world()).count() > 4,
        "the summoned have no entities"
    );
}

#[test]
fn sockets_are_within_a_millimetre_of_ours_at_every_fixture() {
    for (name, frames) in reference()["sockets"].as_object().unwrap() {
        let path = Path::new(name);
        let mut app = app(0, &std::env::temp_dir().join("none"));
        let monster = if path.is_file() {
            app = self::app(0, path.parent().unwrap());
            Monster(
                app.world().resource::<AssetServer>().load(path.file_name().unwrap().to_string_lossy().into_owned()),
            )
        } else {
            bundled(&mut app, name)
        };
        let entity = app.world_mut().spawn((monster, Frozen { fixture: "state.idle.start".to_owned(), phase: 0 })).id();
        until(&mut app, "loading", |world| world.get::<Sockets>(entity).is_some());
        let mut furthest = 0.0f32;
        for frame in frames.as_array().unwrap() {
            let frozen = Frozen {
                fixture: frame["fixture"].as_str().unwrap().to_owned(),
                phase: frame["phase"].as_u64().unwrap() as usize,
            };
            app.world_mut().entity_mut(entity).insert(frozen);
            app.update();
            for (id, ours) in frame["sockets"].as_object().unwrap() {
                let socket = app.world().get::<Sockets>(entity).unwrap().get(id).unwrap();
                let theirs = app.world().get::<GlobalTransform>(socket).unwrap().translation();
                furthest = furthest.max(theirs.distance(numbers::<3>(ours).into()));
            }
        }
        println!("{name}: {:.4} mm", furthest * 1000.0);
        assert!(furthest < 0.001, "{name} is off by {furthest} m");
    }
}

#[test]
fn saving_a_file_that_a_monster_extends_reloads_it_and_keeps_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let save_base = |health: &str| {
        let text =
            format!(r#"{{ "format": 1, "id": "base", "extends": "slime", "stats": {{ "max_health": {health} }} }}"#);
        std::fs::write(folder.path().join("base.json"), text).unwrap();
    };
    save_base("11");
    std::fs::write(folder.path().join("mine.json"), r#"{ "format": 1, "id": "mine", "extends": "base.json" }"#)
        .unwrap();
    let mut app = app(0, folder.path());
    let handle = app.world().resource::<AssetServer>().load("mine.json");
    let entity = app.world_mut().spawn((Monster(handle), Transform::from_xyz(3.0, 0.0, 1.0))).id();
    let has_health =
        |health| move |world: &World| world.get::<Fighter>(entity).is_some_and(|fighter| fighter.health == health);
    until(&mut app, "loading", has_health(11));
    let socket = app.world().get::<Sockets>(entity).unwrap().get("target").unwrap();
    let torch = app.world_mut().spawn((Transform::default(), ChildOf(socket))).id();

    save_base("22");
    until(&mut app, "reloading", has_health(22));
    assert!(app.world().get_entity(torch).is_ok());
    assert_eq!(app.world().get::<Transform>(entity).unwrap().translation.x, 3.0);

    app.world_mut().despawn(entity);
    app.update();
    assert_eq!(app.world().resource::<Arena>().id(entity), None);
}
