//! Handles what Descent's party walks into between battles: new rooms, chests, shrines and the stair.

use glam::Vec2;

use super::{DescentEvent, Game};
use crate::descent::Milestone;
use crate::descent::zone::{Chest, Zone};

/// A chest or a shrine is used from within this many metres.
const REACH: f32 = 1.5;
/// The stair is taken from within this many metres.
const ON_THE_STAIR: f32 = 0.9;
/// A room is found once its encounter's mark is in sight within this many metres.
const FINDS_AREA: f32 = 7.0;

impl Game {
    pub fn is_open(&self, chest: &Chest) -> bool {
        self.progress.milestones.contains(&Milestone::Opened(self.zone().plan.id.clone(), chest.at))
    }

    /// Says whether the zone has a keeper, the encounter that seals its stair, whose leader still lives.
    pub fn is_sealed(&self) -> bool {
        let Some(keeper) = &self.zone().plan.keeper else { return false };
        !self.progress.milestones.contains(&Milestone::Slain(keeper.clone(), 0))
    }

    /// Records the win if the last zone's keeper has fallen. Returns true only the first time.
    pub(super) fn claim_victory(&mut self) -> bool {
        let leads_on = self.zone().layout.stair.is_some() && self.moment.zone + 1 != self.campaign.descent().len();
        let is_last_zone = !leads_on && self.zone().plan.keeper.is_some();
        is_last_zone && !self.is_sealed() && self.progress.milestones.insert(Milestone::Won)
    }

    /// Once a tick, acts on whatever the leader is near.
    pub(super) fn explore(&mut self) {
        let campaign = self.campaign.clone();
        let Zone { plan, layout, .. } = &campaign.zones[self.moment.zone];
        let here = self.world().here();
        let is_near = |at: Vec2, within: f32| here.distance(at) <= within;
        for (number, encounter) in plan.encounters.iter().enumerate() {
            let mark = layout.mark(encounter.at);
            let is_found = encounter.area.is_some() && is_near(mark, FINDS_AREA) && layout.grid.can_see(here, mark);
            if is_found && self.progress.milestones.insert(Milestone::Area(encounter.id.clone())) {
                self.report(DescentEvent::Area(number));
                self.discover(campaign.content.discoveries.area);
            }
        }
        for (number, chest) in plan.chests.iter().enumerate().filter(|(_, chest)| is_near(layout.mark(chest.at), REACH))
        {
            if self.progress.milestones.insert(Milestone::Opened(plan.id.clone(), chest.at)) {
                self.loot(chest);
                if chest.secret.is_some() {
                    self.report(DescentEvent::Secret(number));
                    self.discover(campaign.content.discoveries.secret);
                }
            }
        }
        let shrine = layout.shrines.iter().position(|&shrine| is_near(shrine, REACH));
        let is_on_stair = layout.stair.is_some_and(|stair| is_near(stair, ON_THE_STAIR)) && !self.is_skirmish();
        let was_visiting = std::mem::replace(&mut self.moment.is_visiting, shrine.is_some() || is_on_stair);
        if was_visiting {
            return;
        }
        if shrine.is_some() {
            self.progress.shrine = shrine;
            self.progress.rest();
            self.report(DescentEvent::Rested);
        } else if is_on_stair && self.is_sealed() {
            self.report(DescentEvent::Sealed);
        } else if is_on_stair {
            self.descend();
        }
    }

    fn loot(&mut self, chest: &Chest) {
        let each = chest.each.iter().flat_map(|item| std::iter::repeat_n(item, self.progress.party.len()));
        self.find(each.chain(&chest.items).cloned().collect());
    }

    fn descend(&mut self) {
        if let Some(next) = self.campaign.descent().get(self.moment.zone + 1) {
            self.progress.zone = next.plan.id.clone();
            self.progress.shrine = None;
            self.moment.zone += 1;
            self.arrive();
        }
    }
}
