//! A small game: hold a crypt against waves of monsters. W A S D walks, and Space strikes.

mod effects;
mod room;

use bevy::prelude::*;
use bevy_menagerie::prelude::*;

/// The kinds of monster that each wave adds to, in order.
#[derive(Resource)]
struct Waves {
    kinds: Vec<Handle<MonsterAsset>>,
    number: usize,
    rest: Timer,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, MenageriePlugin::default(), room::plugin, effects::plugin))
        .add_systems(Startup, begin)
        .add_systems(Update, (control, send_waves, tell))
        .run();
}

fn begin(mut commands: Commands, mut monsters: ResMut<Assets<MonsterAsset>>, assets: Res<AssetServer>) -> Result {
    let hero = monsters.add(MonsterAsset::bundled("warden")?);
    commands.spawn((Monster(hero), Team(0), Commanded, Transform::from_xyz(0.0, 0.0, 1.5)));
    let mut kinds = vec![assets.load("bog-ghoul.json")];
    for id in ["skeleton", "bell-ringer"] {
        kinds.push(monsters.add(MonsterAsset::bundled(id)?));
    }
    commands.insert_resource(Waves { kinds, number: 0, rest: Timer::from_seconds(2.0, TimerMode::Repeating) });
    Ok(())
}

fn control(
    keys: Res<ButtonInput<KeyCode>>,
    arena: Res<Arena>,
    hero: Single<(Entity, &Transform), With<Commanded>>,
    foes: Query<(Entity, &Transform, &Fighter), Without<Commanded>>,
    mut orders: MessageWriter<MonsterOrder>,
) {
    let (entity, place) = *hero;
    let mut tell = |order| _ = orders.write(MonsterOrder { entity, order });
    let along = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    tell(Order::Steer([along(KeyCode::KeyA, KeyCode::KeyD), along(KeyCode::KeyW, KeyCode::KeyS)]));
    if keys.pressed(KeyCode::Space) {
        let living = foes.iter().filter(|(_, _, fighter)| fighter.health > 0);
        let nearest = living.min_by_key(|(_, foe, _)| (foe.translation.distance(place.translation) * 100.0) as u32);
        tell(Order::Target(nearest.and_then(|(foe, ..)| arena.id(foe))));
        tell(Order::Perform("strike".to_owned()));
    }
}

/// Once the last foe or the hero has fallen, clears the floor and sends the next wave or the first.
fn send_waves(
    mut commands: Commands,
    time: Res<Time>,
    mut waves: ResMut<Waves>,
    hero: Single<(Entity, &Fighter), With<Commanded>>,
    foes: Query<(Entity, Option<&Fighter>), (With<Monster>, Without<Commanded>)>,
    mut orders: MessageWriter<MonsterOrder>,
) {
    let (entity, standing) = *hero;
    let is_cleared = foes.iter().all(|(_, fighter)| fighter.is_some_and(|fighter| fighter.health == 0));
    if !(is_cleared || standing.health == 0) || !waves.rest.tick(time.delta()).just_finished() {
        return;
    }
    for (foe, _) in &foes {
        commands.entity(foe).despawn();
    }
    waves.number = if standing.health == 0 { 1 } else { waves.number + 1 };
    orders.write(MonsterOrder { entity, order: if standing.health == 0 { Order::Reset } else { Order::Heal(50) } });
    for (place, kind) in waves.kinds.iter().cycle().take(waves.number + 1).enumerate() {
        let at = Quat::from_rotation_y(place as f32 * 1.3 - 0.6) * Vec3::NEG_Z * 3.6;
        commands.spawn((Monster(kind.clone()), Team(1), Transform::from_translation(at)));
    }
}

fn tell(waves: Res<Waves>, hero: Single<&Fighter, With<Commanded>>, mut window: Single<&mut Window>) {
    window.title = format!("Wave {}. Health {}. W A S D walks, and Space strikes.", waves.number, hero.health);
}
