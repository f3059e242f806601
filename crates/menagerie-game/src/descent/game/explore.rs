//! Handles what Descent's party walks into between battles: new rooms, chests, shrines and the stair.

use glam::Vec2;

use super::{DescentEvent, Game};
use crate::descent::Milestone;
use crate::descent::zone::{Chest, Zone};

/// A chest or a shrine is used from within this many metres.
const REACH: f32 = 1.5;
/// The stair is taken from within this many metres.
const ON_THE_STAIR: f32 = 0.9;
/// With several players, the stair is taken at once if all are within this many metres of it, and otherwise after this long.
const NEAR_THE_STAIR: f32 = 4.0;
const STAIR_WAIT_MS: i64 = 10_000;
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

    /// Once a tick, acts on whatever the leader is near, or each hero that has a player of its own.
    pub(super) fn explore(&mut self) {
        if self.moment.seats.is_empty() {
            self.search(self.world().here());
            self.visit();
            return;
        }
        for hero in 0..self.moment.seats.len() {
            let here = self.world().place_of_hero(hero);
            self.search(here);
            let shrine = self.shrine_near(here);
            let was_at_shrine = std::mem::replace(&mut self.moment.seats[hero].is_at_shrine, shrine.is_some());
            if shrine.is_some() && !was_at_shrine {
                self.rest_at(shrine);
            }
        }
        self.gather_on_stair();
    }

    /// Finds the rooms and opens the chests that are near a place.
    fn search(&mut self, here: Vec2) {
        let campaign = self.campaign.clone();
        let Zone { plan, layout, .. } = &campaign.zones[self.moment.zone];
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
    }

    fn shrine_near(&self, here: Vec2) -> Option<usize> {
        self.zone().layout.shrines.iter().position(|&shrine| here.distance(shrine) <= REACH)
    }

    fn is_on_stair(&self, here: Vec2) -> bool {
        self.zone().layout.stair.is_some_and(|stair| here.distance(stair) <= ON_THE_STAIR) && !self.is_skirmish()
    }

    fn rest_at(&mut self, shrine: Option<usize>) {
        self.progress.shrine = shrine;
        self.progress.rest();
        self.report(DescentEvent::Rested);
    }

    /// Returns when the hero who waits on the stair will take the whole party down, on the game's clock.
    pub fn descends_at_ms(&self) -> Option<i64> {
        self.moment
            .on_stair_since_ms
            .filter(|_| !self.is_sealed() && self.battle().is_none())
            .map(|since_ms| since_ms + STAIR_WAIT_MS)
    }

    /// Takes the stair once a hero is on it and every other player's is near, or after a wait for them.
    fn gather_on_stair(&mut self) {
        let attended = (0..self.moment.seats.len()).filter(|&hero| !self.moment.seats[hero].presence.is_away);
        let places: Vec<Vec2> = attended.map(|hero| self.world().place_of_hero(hero)).collect();
        let leads_on = self.moment.zone + 1 < self.campaign.descent().len() || self.is_sealed();
        let Some(&stair) = places.iter().find(|&&here| self.is_on_stair(here) && leads_on) else {
            self.moment.on_stair_since_ms = None;
            return;
        };
        if self.moment.on_stair_since_ms.is_none() {
            self.moment.on_stair_since_ms = Some(self.now_ms());
            if self.is_sealed() {
                self.report(DescentEvent::Sealed);
            }
        }
        let is_everyone_near = places.iter().all(|here| here.distance(stair) <= NEAR_THE_STAIR);
        if self.descends_at_ms().is_some_and(|due_ms| is_everyone_near || self.now_ms() >= due_ms) {
            self.descend();
        }
    }

    /// Rests or takes the stair as the leader of one party comes to it.
    fn visit(&mut self) {
        let shrine = self.shrine_near(self.world().here());
        let is_on_stair = self.is_on_stair(self.world().here());
        let was_visiting = std::mem::replace(&mut self.moment.is_visiting, shrine.is_some() || is_on_stair);
        if was_visiting {
            return;
        }
        if shrine.is_some() {
            self.rest_at(shrine);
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
