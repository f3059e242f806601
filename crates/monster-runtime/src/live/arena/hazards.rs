//! Keeps the hazards on an arena's floor, and gives their statuses to those who stand in them.

use glam::Vec3Swizzles;
use monster_definition::Status;
use monster_definition::contract::TURN_MS;
use serde::{Deserialize, Serialize, Serializer};

use super::Arena;
use crate::live::cells::Circle;
use crate::{ActorId, EventKind, MOST_HAZARDS, Patch, Team};

/// The hazards of an arena. They are saved as a plain list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Hazards {
    /// Oldest first. One that has been replaced stays until the next grid step, so that the others keep their indices.
    laid: Vec<LiveHazard>,
    /// The index of each actor's newest hazard, by the actor's index.
    #[serde(skip)]
    newest: Vec<Option<usize>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LiveHazard {
    patch: Patch,
    owner: ActorId,
    team: Team,
    inflicts: Vec<Status>,
    /// Those whom it has touched within the last turn.
    touched: Vec<Touched>,
    /// The index of the hazard that its owner left before it.
    #[serde(skip)]
    earlier: Option<usize>,
    #[serde(skip)]
    is_replaced: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Touched {
    actor: ActorId,
    at_ms: i64,
}

impl Serialize for Hazards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.lying().collect::<Vec<_>>().serialize(serializer)
    }
}

impl Hazards {
    pub fn is_empty(&self) -> bool {
        self.laid.is_empty()
    }

    fn lying(&self) -> impl Iterator<Item = &LiveHazard> {
        self.laid.iter().filter(|hazard| !hazard.is_replaced)
    }

    /// Chains each hazard to the one that its owner left before it.
    pub fn link(&mut self) {
        self.newest.fill(None);
        for (index, hazard) in self.laid.iter_mut().enumerate() {
            hazard.earlier = self.newest.get_mut(hazard.owner.index()).and_then(|newest| newest.replace(index));
        }
    }

    /// Makes room for the hazards of so many actors.
    pub fn admit(&mut self, actors: usize) {
        self.newest.resize(actors, None);
    }

    /// Adds a hazard, in the place of its owner's oldest if that has the most that it may.
    fn lay(&mut self, mut hazard: LiveHazard) {
        hazard.earlier = self.newest[hazard.owner.index()].replace(self.laid.len());
        let mut own = std::iter::successors(hazard.earlier, |&index| self.laid[index].earlier);
        if let Some(oldest) = own.nth(MOST_HAZARDS - 1) {
            self.laid[oldest].is_replaced = true;
        }
        self.laid.push(hazard);
    }
}

impl Arena {
    /// The hazards that lie on the floor, oldest first.
    pub fn hazards(&self) -> impl Iterator<Item = Patch> {
        self.hazards.lying().map(|hazard| hazard.patch).filter(|patch| self.clock.now_ms < patch.until_ms)
    }

    /// Leaves the hazard of the actor's attack of this index, if it has one, as its active window closes.
    pub(super) fn leave_hazard(&mut self, owner: ActorId, attack: usize) {
        let actor = &self.actors[owner.index()];
        let monster = self.kinds[owner.index()].phase_or_first(actor.phase);
        let attack = &monster.attacks[attack];
        let Some(hazard) = &attack.hazard else { return };
        let root = if attack.contact.is_let_go() { actor.attack_progress.let_go } else { self.placement(owner) };
        let center = actor.attack_progress.struck_at.unwrap_or(root.to_world(attack.contact.point_at(1.0)).xz());
        let Some(patch) = Patch::left_by(monster, attack, center, self.clock.now_ms) else { return };
        let inflicts = monster.statuses_named(&hazard.inflicts).cloned().collect();
        let team = actor.team();
        self.hazards.lay(LiveHazard {
            patch,
            owner,
            team,
            inflicts,
            touched: Vec::new(),
            earlier: None,
            is_replaced: false,
        });
        actor.report(&mut self.clock, EventKind::LeftHazard(patch));
    }

    /// On a grid step, clears away the hazards that are over, and lets the others act.
    pub(super) fn tend_hazards(&mut self) {
        let now_ms = self.clock.now_ms;
        if self.hazards.is_empty() {
            return;
        }
        self.hazards.laid.retain(|hazard| now_ms < hazard.patch.until_ms && !hazard.is_replaced);
        self.hazards.link();
        for hazard in &mut self.hazards.laid {
            hazard.touched.retain(|touched| now_ms < touched.at_ms + TURN_MS);
            let ground = Circle { center: hazard.patch.center, radius: hazard.patch.radius };
            self.index.bodies.find(ground, Some(hazard.team), &mut self.index.found);
            for &index in &self.index.found {
                let actor = &mut self.actors[index];
                let monster = self.kinds[index].phase_or_first(actor.phase);
                let is_exposed = actor.is_alive() && hazard.touched.iter().all(|touched| touched.actor != actor.id);
                if is_exposed && hazard.patch.holds(actor.stride.placement_at(now_ms, 0.0).ground()) {
                    hazard.touched.push(Touched { actor: actor.id, at_ms: now_ms });
                    for status in &hazard.inflicts {
                        actor.inflict(status, monster, &mut self.clock);
                    }
                }
            }
        }
    }
}
