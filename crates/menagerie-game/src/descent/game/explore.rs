//! What the party walks into: new rooms, chests, shrines and the stair.

use glam::Vec2;

use super::{DescentEvent, Game};
use crate::descent::Milestone;
use crate::descent::zone::Chest;

/// Metres from which a chest, a shrine or the stair is used, and from which a room is found.
const REACH: f32 = 1.5;
const ON_THE_STAIR: f32 = 0.9;
const FINDS_AREA: f32 = 7.0;

impl Game {
    pub fn is_open(&self, chest: &Chest) -> bool {
        self.progress.milestones.contains(&Milestone::Opened(self.zone().plan.id.clone(), chest.at))
    }

    /// Whether the first of the keeper's pack still lives.
    pub fn is_sealed(&self) -> bool {
        self.zone()
            .plan
            .keeper
            .as_ref()
            .is_some_and(|it| !self.progress.milestones.contains(&Milestone::Slain(it.clone(), 0)))
    }

    pub(super) fn explore(&mut self) {
        let (campaign, here) = (self.campaign.clone(), self.world().here());
        let (plan, layout) = (&campaign.zones[self.moment.zone].plan, &campaign.zones[self.moment.zone].layout);
        let is_near = |at: Vec2, within: f32| here.distance(at) <= within;
        for (number, it) in plan.encounters.iter().enumerate().filter(|it| it.1.area.is_some()) {
            let is_found = is_near(layout.mark(it.at), FINDS_AREA) && layout.grid.can_see(here, layout.mark(it.at));
            if is_found && self.progress.milestones.insert(Milestone::Area(it.id.clone())) {
                self.report(DescentEvent::Area(number));
                self.discover(campaign.content.discoveries.area);
            }
        }
        for chest in plan.chests.iter().filter(|it| is_near(layout.mark(it.at), REACH)) {
            if self.progress.milestones.insert(Milestone::Opened(plan.id.clone(), chest.at)) {
                self.loot(chest);
            }
        }
        let shrine = layout.shrines.iter().position(|&it| is_near(it, REACH));
        let is_on_stair = layout.stair.is_some_and(|it| is_near(it, ON_THE_STAIR)) && !self.is_skirmish();
        let was_visiting = std::mem::replace(&mut self.moment.is_visiting, shrine.is_some() || is_on_stair);
        match shrine {
            _ if was_visiting => {}
            Some(_) => {
                self.progress.shrine = shrine;
                self.progress.rest();
                self.report(DescentEvent::Rested);
            }
            None if is_on_stair && self.is_sealed() => self.report(DescentEvent::Sealed),
            None if is_on_stair => self.descend(),
            None => {}
        }
    }

    pub(super) fn loot(&mut self, chest: &Chest) {
        let each = chest.each.iter().flat_map(|it| std::iter::repeat_n(it, self.progress.party.len()));
        self.find(each.chain(&chest.items).cloned().collect());
    }

    fn descend(&mut self) {
        if let Some(next) = self.campaign.descent().get(self.moment.zone + 1) {
            (self.progress.zone, self.progress.shrine) = (next.plan.id.clone(), None);
            self.moment.zone += 1;
            self.arrive();
        }
    }
}
