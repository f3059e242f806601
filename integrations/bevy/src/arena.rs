//! Keeps one fight in step with Bevy's entities and its clock.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use menagerie_monsters::sound::Timbre;
use menagerie_monsters::{
    ActorId, CueKind, Event, EventKind, Fight, Hazard, Order, Refusal, Spawn, State, Terrain, Volume,
};

use crate::{Frozen, MonsterAsset};

/// Puts an entity in the fight once its asset has loaded, at its `Transform`. From then on the fight moves it, so give
/// it no parent that moves. A monster faces its +Z.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, Team)]
pub struct Monster(pub Handle<MonsterAsset>);

/// The side on which a monster enters the fight. Those of one team neither notice nor hit each other.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Team(pub u8);

/// Has a monster enter as one that does only what it is [ordered](MonsterOrder) to, as a player's hero does.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Commanded;

/// How a monster stands in the fight. The plugin adds it and keeps it up to date.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fighter {
    /// Its health. At 0 it falls, and lies there until you despawn it.
    pub health: u32,
    /// Its health when it entered.
    pub max_health: u32,
    /// What it is doing.
    pub state: State,
    /// Its boss phase; 0 is the monster as written.
    pub phase: usize,
}

/// Tells a monster to do something. One that is busy ignores it.
#[derive(Message, Clone, Debug)]
pub struct MonsterOrder {
    /// Who is told.
    pub entity: Entity,
    /// What it is told.
    pub order: Order,
}

/// Anything that happened in the fight. [`Arena::entity`] gives the entity of any ID in it.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct MonsterEvent {
    /// Whom it is about.
    pub entity: Entity,
    /// What happened, and when.
    pub event: Event,
}

/// A blow has landed.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Contact {
    /// Who dealt it.
    pub attacker: Entity,
    /// Who took it.
    pub target: Entity,
    /// The attack's ID.
    pub attack: String,
    /// Where it touched.
    pub point: Vec3,
    /// The damage that it deals.
    pub damage: u32,
}

/// A moment to show and to sound, such as a telegraph or a death.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// What it marks.
    pub kind: CueKind,
    /// Where its effect belongs.
    pub seen_at: Vec3,
    /// Where its sound comes from.
    pub heard_at: Vec3,
    /// The colour of the move's own effect, if it has one.
    pub color: Option<Color>,
    /// Its sound. `samples` makes it, in mono at 22,050 Hz.
    pub timbre: Timbre,
}

type DamageRule = dyn FnMut(&Contact) -> Option<u32> + Send + Sync;

/// The fight that all monsters are in. It runs on Bevy's virtual clock.
#[derive(Resource)]
pub struct Arena {
    pub(crate) fight: Fight,
    elapsed: Duration,
    ids: EntityHashMap<ActorId>,
    entities: BTreeMap<ActorId, Entity>,
    damage_rule: Option<Box<DamageRule>>,
    /// The asset of each kind that has been summoned.
    summoned: Vec<Handle<MonsterAsset>>,
}

impl Arena {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            fight: Fight::new(seed),
            elapsed: Duration::ZERO,
            ids: default(),
            entities: default(),
            damage_rule: None,
            summoned: Vec::new(),
        }
    }

    /// Gives it walls: [`Walls`](crate::Walls), or your own.
    pub fn set_terrain(&mut self, terrain: impl Terrain + 'static) {
        self.fight.set_terrain(terrain);
    }

    /// Has your own rule decide each contact's damage, from the roll. With `None` the blow does nothing, and no [`Contact`] is sent.
    pub fn set_damage_rule(&mut self, rule: impl FnMut(&Contact) -> Option<u32> + Send + Sync + 'static) {
        self.damage_rule = Some(Box::new(rule));
    }

    /// The ID by which events and orders name an entity.
    pub fn id(&self, entity: Entity) -> Option<ActorId> {
        self.ids.get(&entity).copied()
    }

    /// The entity that has an ID.
    pub fn entity(&self, id: ActorId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Every volume of a monster that is on. Those with a `glow` are bolts and waves, which a game should draw.
    pub fn volumes(&self, entity: Entity) -> Vec<Volume> {
        self.fighter(entity).map(|fighter| fighter.volumes()).unwrap_or_default()
    }

    /// The hazards that lie on the floor.
    pub fn hazards(&self) -> impl Iterator<Item = Hazard> {
        self.fight.hazards()
    }

    /// The fight's clock.
    pub fn now_ms(&self) -> i64 {
        self.fight.now_ms()
    }

    /// A hash of the whole state, by which two machines can tell that they agree.
    pub fn hash(&self) -> u64 {
        self.fight.hash()
    }

    pub(crate) fn fighter(&self, entity: Entity) -> Option<menagerie_monsters::Fighter<'_>> {
        self.fight.fighter(self.id(entity)?)
    }

    /// Gives the entity that had this ID before, if any had.
    fn tie(&mut self, entity: Entity, id: ActorId) -> Option<Entity> {
        self.ids.insert(entity, id);
        let earlier = self.entities.insert(id, entity)?;
        self.ids.remove(&earlier);
        Some(earlier)
    }

    /// Gives a summoned monster an entity. It takes the place of a fallen one that had its ID.
    fn give_entity(&mut self, id: ActorId, assets: &mut Assets<MonsterAsset>, commands: &mut Commands) {
        let Some(fighter) = self.fight.fighter(id) else { return };
        let is_its_kind = |handle: &&Handle<_>| assets.get(*handle).is_some_and(|asset| asset.0.is(fighter.monster()));
        let handle = match self.summoned.iter().find(is_its_kind) {
            Some(handle) => handle.clone(),
            None => self.summoned.push_mut(assets.add(MonsterAsset(fighter.monster().clone()))).clone(),
        };
        let entity = commands.spawn((Monster(handle), Team(fighter.team().0), Fighter::from(fighter))).id();
        if let Some(fallen) = self.tie(entity, id) {
            commands.entity(fallen).try_despawn();
        }
    }
}

impl From<menagerie_monsters::Fighter<'_>> for Fighter {
    fn from(fighter: menagerie_monsters::Fighter<'_>) -> Self {
        Self {
            health: fighter.health(),
            max_health: fighter.max_health(),
            state: fighter.state(),
            phase: fighter.phase(),
        }
    }
}

pub fn remove(mut arena: ResMut<Arena>, mut gone: RemovedComponents<Fighter>) {
    for entity in gone.read() {
        if let Some(id) = arena.ids.remove(&entity) {
            arena.entities.remove(&id);
            arena.fight.remove(id);
        }
    }
}

pub fn admit(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    assets: Res<Assets<MonsterAsset>>,
    waiting: Query<(Entity, &Monster, &Transform, &Team, Has<Commanded>), (Without<Fighter>, Without<Frozen>)>,
) {
    // The order of entering is part of the fight, so it must not depend on how Bevy stores entities.
    let mut waiting: Vec<_> = waiting.iter().collect();
    waiting.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, Monster(handle), transform, &Team(team), is_commanded) in waiting {
        let Some(MonsterAsset(monster)) = assets.get(handle).filter(|_| transform.is_finite()) else { continue };
        let ahead = transform.rotation * Vec3::Z;
        let spawn = Spawn::new(menagerie_monsters::Team(team), transform.translation.xz().into())
            .facing(ahead.x.atan2(ahead.z));
        let id = arena.fight.spawn(monster, if is_commanded { spawn.commanded() } else { spawn });
        arena.tie(entity, id);
        commands.entity(entity).insert(Fighter::from(arena.fight.fighter(id).expect("it has just entered")));
    }
}

pub fn pass_orders(mut arena: ResMut<Arena>, mut orders: MessageReader<MonsterOrder>) {
    for MonsterOrder { entity, order } in orders.read() {
        let Some(id) = arena.id(*entity) else { continue };
        if let Err(fault @ (Refusal::Unknown(_) | Refusal::NotFinite)) = arena.fight.order(id, order.clone()) {
            error!("{entity} cannot obey {order:?}: {fault}");
        }
    }
}

#[derive(SystemParam)]
pub struct Messages<'w> {
    events: MessageWriter<'w, MonsterEvent>,
    contacts: MessageWriter<'w, Contact>,
    cues: MessageWriter<'w, Cue>,
}

pub fn advance(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    time: Res<Time>,
    mut assets: ResMut<Assets<MonsterAsset>>,
    mut messages: Messages,
) {
    arena.elapsed += time.delta();
    let until_ms = arena.elapsed.as_millis() as i64;
    while let Some(event) = arena.fight.next_event(until_ms) {
        let Some(entity) = arena.entity(event.actor) else { continue };
        match &event.kind {
            EventKind::Contact(contact) if let Some(target) = arena.entity(contact.target) => {
                let attack = contact.attack.to_string();
                let rolled =
                    Contact { attacker: entity, target, attack, point: contact.point.into(), damage: contact.damage };
                match arena.damage_rule.as_mut().map_or(Some(rolled.damage), |rule| rule(&rolled)) {
                    Some(damage) => {
                        arena.fight.set_damage(damage);
                        messages.contacts.write(Contact { damage, ..rolled });
                    }
                    None => arena.fight.turn_aside(),
                }
            }
            EventKind::Summoned { actors } => {
                for &id in actors {
                    arena.give_entity(id, &mut assets, &mut commands);
                }
            }
            _ => {}
        }
        if let Some(cue) = arena.fight.cue(&event) {
            messages.cues.write(Cue {
                kind: cue.kind,
                seen_at: cue.seen_at.to_array().into(),
                heard_at: cue.heard_at.to_array().into(),
                color: cue.color.map(|[red, green, blue]| Color::srgb_u8(red, green, blue)),
                timbre: Timbre::of(&cue),
            });
        }
        messages.events.write(MonsterEvent { entity, event });
    }
}

/// The fight is on level ground, so an entity's height and scale stay the game's own.
pub fn publish(arena: Res<Arena>, mut fighters: Query<(Entity, &mut Fighter, &mut Transform)>) {
    for (entity, mut standing, mut transform) in &mut fighters {
        let Some(fighter) = arena.fighter(entity) else { continue };
        standing.set_if_neq(fighter.into());
        transform.translation = Vec3::from(fighter.position()).with_y(transform.translation.y);
        transform.rotation = Quat::from_rotation_y(fighter.yaw());
    }
}
