//! Defines [`Fighter`], through which one live monster is read.

use monster_definition::{MonsterDefinition, MoveId, State};
use monster_runtime::{Actor, ActorId, Arena, Team};

use crate::{Form, Monster, Point, Pose, Volume};

/// One live monster or hero, as it is now. To change it, give its fight an [`Order`](crate::Order).
#[derive(Clone, Copy, Debug)]
pub struct Fighter<'a> {
    pub(crate) arena: &'a Arena,
    pub(crate) id: ActorId,
    pub(crate) monster: &'a Monster,
}

impl<'a> Fighter<'a> {
    /// The ID by which events and orders name it.
    pub fn id(self) -> ActorId {
        self.id
    }

    /// What it was spawned from.
    pub fn monster(self) -> &'a Monster {
        self.monster
    }

    /// Its boss phase; 0 is the monster as written.
    pub fn phase(self) -> usize {
        self.actor().phase()
    }

    /// Its form in that phase.
    pub fn form(self) -> &'a Form {
        &self.monster.forms()[self.phase()]
    }

    /// Its side.
    pub fn team(self) -> Team {
        self.actor().team()
    }

    /// Where its root stands.
    pub fn position(self) -> Point {
        self.arena.placement(self.id).position.into()
    }

    /// Its facing, in radians about +Y. 0 faces +Z.
    pub fn yaw(self) -> f32 {
        self.arena.placement(self.id).yaw
    }

    /// What it is doing.
    pub fn state(self) -> State {
        self.actor().state()
    }

    /// The attack or action that it is playing, if any.
    pub fn move_id(self) -> Option<&'a MoveId> {
        Some(self.definition().timing(self.actor().span().play?)?.id)
    }

    /// Its health. At 0 it falls.
    pub fn health(self) -> u32 {
        self.actor().health()
    }

    /// Its health when it was spawned.
    pub fn max_health(self) -> u32 {
        self.actor().max_health()
    }

    /// False from the first millisecond of its fall.
    pub fn is_alive(self) -> bool {
        self.actor().is_alive()
    }

    /// Poses it.
    pub fn pose(self) -> Pose {
        Pose::new(self.form().rig(), &self.arena.moment(self.id), self.arena.placement(self.id))
    }

    /// Like [`pose`](Self::pose), in the memory of an earlier pose of the same form.
    pub fn pose_into(self, pose: &mut Pose) {
        pose.set(self.form().rig(), &self.arena.moment(self.id), self.arena.placement(self.id));
    }

    /// Every volume of it that is on: the very ones from which contacts are worked out.
    pub fn volumes(self) -> Vec<Volume> {
        self.arena.volumes(self.id).map(|volume| Volume::of(volume, self.definition())).collect()
    }

    /// All that the [runtime](crate::runtime) knows of it, such as its posture, statuses and cooldowns.
    pub fn actor(self) -> &'a Actor {
        self.arena.actor(self.id)
    }

    fn definition(self) -> &'a MonsterDefinition {
        self.arena.definition(self.id)
    }
}
