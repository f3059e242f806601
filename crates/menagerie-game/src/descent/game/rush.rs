//! Runs the boss rush: the crypt's strongest, one room after another with no shrine, against the clock.

use super::{Game, Standing};
use crate::descent::Milestone;
use crate::descent::world::Mood;

impl Game {
    /// Says whether the boss rush is open, which it is once the game has been won.
    pub fn can_rush(&self) -> bool {
        self.progress.milestones.contains(&Milestone::Won) && !self.is_skirmish() && !self.campaign.is_own
    }

    /// Returns how long the boss rush under way has taken, or `None` outside it.
    pub fn rush_ms(&self) -> Option<u64> {
        self.progress.rush_began_ms.map(|began_ms| self.progress.played_ms.saturating_sub(began_ms))
    }

    /// Starts the rush afresh, with all of its monsters alive.
    pub(super) fn begin_rush(&mut self) {
        let campaign = self.campaign.clone();
        let Some(zone) = campaign.zone(&campaign.content.rush) else { return };
        let is_of_the_rush = |milestone: &Milestone| matches!(milestone, Milestone::Slain(id, _) if campaign.zones[zone].encounter(id.as_str()).is_some());
        self.progress.milestones.retain(|milestone| !is_of_the_rush(milestone));
        self.progress.rush_began_ms = Some(self.progress.played_ms);
        self.travel_to(zone);
    }

    /// Takes the party back to its last shrine in the crypt.
    pub(super) fn leave_rush(&mut self) {
        self.progress.rush_began_ms = None;
        self.travel_to(self.campaign.descent().len() - 1);
    }

    fn travel_to(&mut self, zone: usize) {
        self.progress.zone = self.campaign.zones[zone].plan.id.clone();
        self.moment.zone = zone;
        self.moment.standing = Standing::Playing;
        self.arrive();
    }

    /// Records the time of a rush whose monsters are all dead. Returns false if there is no such rush.
    pub(super) fn claim_rush(&mut self) -> bool {
        let is_cleared = self.world().roamers().iter().all(|roamer| matches!(roamer.mood, Mood::Dead { .. }));
        let Some(rush_ms) = self.rush_ms().filter(|_| is_cleared) else { return false };
        self.progress.best_rush_ms = Some(self.progress.best_rush_ms.map_or(rush_ms, |best_ms| best_ms.min(rush_ms)));
        true
    }
}
