//! Draws what a body does not show: bars of health, sparks, bolts, shock waves and hazards.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_menagerie::Shape;
use bevy_menagerie::prelude::*;

const SPARK_SECONDS: f32 = 0.2;

/// It is drawn for one frame.
#[derive(Component)]
struct Mark;

#[derive(Component)]
struct Spark(Timer);

#[derive(Resource)]
struct Kit {
    ball: Handle<Mesh>,
    block: Handle<Mesh>,
    ring: Handle<Mesh>,
    disc: Handle<Mesh>,
    /// An unlit material for each sRGB colour and opacity that has been needed.
    paints: Vec<([u8; 4], Handle<StandardMaterial>)>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Kit>().add_systems(Update, (mark, spark));
}

impl FromWorld for Kit {
    fn from_world(world: &mut World) -> Self {
        Self {
            ball: world.add_asset(Sphere::new(1.0)),
            block: world.add_asset(Cuboid::default()),
            ring: world.add_asset(Torus::new(0.93, 1.07)),
            disc: world.add_asset(Cylinder::new(1.0, 0.04)),
            paints: Vec::new(),
        }
    }
}

impl Kit {
    fn paint(&mut self, color: [u8; 4], materials: &mut Assets<StandardMaterial>) -> MeshMaterial3d<StandardMaterial> {
        let known = self.paints.iter().find(|(known, _)| *known == color).map(|(_, handle)| handle.clone());
        MeshMaterial3d(known.unwrap_or_else(|| {
            let base_color = Srgba::from_u8_array(color).into();
            let handle =
                materials.add(StandardMaterial { base_color, unlit: true, alpha_mode: AlphaMode::Blend, ..default() });
            self.paints.push((color, handle.clone()));
            handle
        }))
    }
}

fn mark(
    mut commands: Commands,
    arena: Res<Arena>,
    mut kit: ResMut<Kit>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    fighters: Query<(Entity, &Fighter, &Transform, Has<Commanded>)>,
    old_marks: Query<Entity, With<Mark>>,
) {
    for old in &old_marks {
        commands.entity(old).despawn();
    }
    let [ball, block, ring, disc] = [&kit.ball, &kit.block, &kit.ring, &kit.disc].map(Handle::clone);
    let mut draw = |mesh: &Handle<Mesh>, [red, green, blue]: [u8; 3], opacity: u8, at: Vec3, scale: Vec3| {
        let paint = kit.paint([red, green, blue, opacity], &mut materials);
        commands.spawn((
            Mark,
            NotShadowCaster,
            Mesh3d(mesh.clone()),
            paint,
            Transform::from_translation(at).with_scale(scale),
        ));
    };
    for (entity, fighter, place, is_hero) in fighters.iter().filter(|(_, fighter, ..)| fighter.health > 0) {
        let share = fighter.health as f32 / fighter.max_health as f32;
        let color = if is_hero { [110, 220, 120] } else { [235, 80, 65] };
        draw(&block, color, 255, place.translation + Vec3::Y * 2.4, Vec3::new(share, 0.07, 0.03));
        for volume in arena.volumes(entity) {
            match (volume.shape, volume.glow) {
                (Shape::Capsule { to, radius, .. }, Some(glow)) => {
                    draw(&ball, glow, 130, to.into(), Vec3::splat(radius))
                }
                (Shape::Box { center, size, .. }, Some(glow)) => draw(&block, glow, 130, center.into(), size.into()),
                (Shape::Ring { center, radius, .. }, Some(glow)) => {
                    draw(&ring, glow, 180, center.into(), Vec3::new(radius, 2.0, radius))
                }
                _ => {}
            }
        }
    }
    for hazard in arena.hazards() {
        let [x, z] = hazard.center;
        draw(&disc, hazard.color, 90, Vec3::new(x, 0.0, z), Vec3::new(hazard.radius, 1.0, hazard.radius));
    }
}

fn spark(
    mut commands: Commands,
    time: Res<Time>,
    mut kit: ResMut<Kit>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut contacts: MessageReader<Contact>,
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
) {
    for (entity, mut spark, mut place) in &mut sparks {
        place.scale = Vec3::splat(0.3 * spark.0.tick(time.delta()).fraction_remaining());
        if spark.0.is_finished() {
            commands.entity(entity).despawn();
        }
    }
    for contact in contacts.read() {
        let place = Transform::from_translation(contact.point).with_scale(Vec3::splat(0.3));
        let life = Spark(Timer::from_seconds(SPARK_SECONDS, TimerMode::Once));
        commands.spawn((
            life,
            NotShadowCaster,
            Mesh3d(kit.ball.clone()),
            kit.paint([255, 240, 200, 220], &mut materials),
            place,
        ));
    }
}
