//! Gives each monster its joints, sockets and skinned meshes as entities, and poses them.

use bevy::camera::visibility::DynamicSkinnedMeshBounds;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use menagerie_monsters::{Pose, skin};

use crate::meshes::LookStore;
use crate::{Arena, Fighter, Monster, MonsterAsset};

/// Keeps a monster out of the fight, and shows it at one of its fixtures, such as `attack.rake.active.mid`.
#[derive(Component, Clone, Debug, Default)]
pub struct Frozen {
    /// The fixture's ID.
    pub fixture: String,
    /// The boss phase; 0 is the monster as written.
    pub phase: usize,
}

/// A monster's sockets. Make a torch or a sword the child of one, and it stays there through every change of form.
#[derive(Component, Clone, Debug, Default)]
pub struct Sockets(HashMap<String, Entity>);

impl Sockets {
    /// Gives the entity of a socket, such as `attach-hand-l`.
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.0.get(id).copied()
    }
}

/// The entities that show a monster in one form.
#[derive(Component)]
pub struct Figure {
    pub monster: menagerie_monsters::Monster,
    phase: usize,
    /// All of the others hang from this one.
    root: Entity,
    joints: Vec<Entity>,
    pose: Option<Pose>,
}

pub fn build(
    mut commands: Commands,
    assets: Res<Assets<MonsterAsset>>,
    mut looks: LookStore,
    monsters: Query<(Entity, &Monster, AnyOf<(&Fighter, &Frozen)>, Option<&Figure>, Option<&Sockets>)>,
) {
    looks.forget_unused();
    for (entity, Monster(handle), (fighter, frozen), figure, old_sockets) in &monsters {
        let Some(MonsterAsset(monster)) = assets.get(handle) else { continue };
        let phase = frozen.map(|frozen| frozen.phase).or(fighter.map(|fighter| fighter.phase)).unwrap_or_default();
        let Ok(form) = monster.form(phase) else { continue };
        if figure.is_some_and(|figure| figure.phase == phase && figure.monster.is(monster)) {
            continue;
        }
        let root = commands.spawn((Transform::default(), Visibility::default(), ChildOf(entity))).id();
        let mut joints: Vec<Entity> = Vec::new();
        for joint in skin::joints(form) {
            let parent = ChildOf(joint.parent.map_or(root, |parent| joints[parent]));
            joints.push(
                commands.spawn((Name::new(joint.name), transform(joint.rest), Visibility::default(), parent)).id(),
            );
        }
        let mut sockets = Sockets::default();
        for socket in skin::sockets(form) {
            let kept = old_sockets.and_then(|old| old.get(&socket.name));
            let node = kept.unwrap_or_else(|| commands.spawn(Visibility::default()).id());
            commands.entity(node).insert((transform(socket.rest), ChildOf(joints[socket.parent.unwrap_or_default()])));
            sockets.0.insert(socket.name, node);
        }
        for piece in looks.of(form) {
            let skin = SkinnedMesh {
                inverse_bindposes: piece.inverse_bindposes.clone(),
                joints: piece.joints.iter().map(|&joint| joints[joint]).collect(),
            };
            let surface = (Mesh3d(piece.mesh.clone()), MeshMaterial3d(piece.material.clone()));
            commands.spawn((surface, skin, DynamicSkinnedMeshBounds, ChildOf(root)));
        }
        if let Some(figure) = figure {
            commands.entity(figure.root).despawn();
        }
        commands.entity(entity).insert((Figure { monster: monster.clone(), phase, root, joints, pose: None }, sockets));
    }
}

pub fn pose(
    arena: Res<Arena>,
    mut figures: Query<(Entity, &mut Figure, Option<Ref<Frozen>>)>,
    mut transforms: Query<&mut Transform>,
) {
    for (entity, mut figure, frozen) in &mut figures {
        let is_new = figure.is_changed();
        let figure = figure.bypass_change_detection();
        match (frozen, arena.fighter(entity)) {
            (Some(frozen), _) if frozen.is_changed() || is_new => {
                match figure.monster.form(frozen.phase).and_then(|form| form.fixture(&frozen.fixture)) {
                    Ok(frame) => {
                        figure.pose = Some(frame.pose());
                        if let Ok(mut root) = transforms.get_mut(figure.root) {
                            root.translation = frame.position().into();
                        }
                    }
                    Err(unknown) => error!("{entity} cannot be frozen: {unknown}"),
                }
            }
            (None, Some(fighter)) => fighter.pose_into(figure.pose.get_or_insert_with(|| fighter.pose())),
            _ => continue,
        }
        for (&joint, local) in figure.joints.iter().zip(figure.pose.iter().flat_map(Pose::joints)) {
            if let Ok(mut node) = transforms.get_mut(joint) {
                *node = transform(local);
            }
        }
    }
}

fn transform(skin::Transform { translation, rotation, scale }: skin::Transform) -> Transform {
    Transform { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
}
