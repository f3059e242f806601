//! Builds the room: a round floor, pillars with braziers, and the walls that keep everyone in.

use std::f32::consts::TAU;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_menagerie::prelude::*;

const RADIUS: f32 = 5.6;
const SIDES: usize = 10;
const DARK: Color = Color::srgb(0.05, 0.05, 0.08);
const FIRE: Color = Color::srgb(1.0, 0.6, 0.25);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(DARK))
        .insert_resource(GlobalAmbientLight { color: Color::srgb(0.7, 0.75, 1.0), brightness: 220.0, ..default() })
        .add_systems(Startup, build);
}

fn build(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let corners: Vec<[f32; 2]> =
        (0..SIDES).map(|side| (Vec2::from_angle(side as f32 * TAU / SIDES as f32) * RADIUS).into()).collect();
    arena.set_terrain(Walls::around(&corners));

    let stone = |shade: f32| StandardMaterial {
        base_color: Color::srgb(shade, shade * 0.95, shade),
        perceptual_roughness: 0.9,
        ..default()
    };
    let stones = [0.3, 0.34, 0.38].map(|shade| materials.add(stone(shade)));
    let slab = meshes.add(Cuboid::new(0.95, 0.3, 0.95));
    for tile in (-7..=7)
        .flat_map(|x| (-7..=7).map(move |z| IVec2::new(x, z)))
        .filter(|tile| tile.as_vec2().length() < RADIUS + 1.0)
    {
        let material = stones[(tile.x * tile.x + tile.y * 5 + tile.x * tile.y).rem_euclid(3) as usize].clone();
        commands.spawn((
            Mesh3d(slab.clone()),
            MeshMaterial3d(material),
            Transform::from_xyz(tile.x as f32, -0.15, tile.y as f32),
        ));
    }
    let flame = (
        Mesh3d(meshes.add(Cone::new(0.16, 0.45))),
        MeshMaterial3d(materials.add(StandardMaterial { emissive: FIRE.to_linear() * 4.0, ..default() })),
    );
    for [x, z] in corners {
        // The pillars on the camera's side are stumps, so that they hide nobody.
        let height = if z > 1.0 { 0.4 } else { 2.0 };
        let pillar = Mesh3d(meshes.add(Cylinder::new(0.32, height)));
        commands.spawn((pillar, MeshMaterial3d(stones[2].clone()), Transform::from_xyz(x, height / 2.0, z)));
        let light = PointLight { color: FIRE, intensity: 90_000.0, range: 7.0, ..default() };
        commands.spawn((flame.clone(), light, Transform::from_xyz(x, height + 0.3, z)));
    }
    let moon = DirectionalLight { illuminance: 2200.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((moon, Transform::from_xyz(4.0, 9.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let view = Transform::from_xyz(0.0, 6.8, 9.2).looking_at(Vec3::new(0.0, 0.4, 0.3), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, view));
}
