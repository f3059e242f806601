//! Runs one game of Descent. It takes a player's commands, advances to a time, and answers with events.

mod command;
mod dread;
mod event;
mod explore;
mod fight;
mod lesson;
mod playable;
mod rewards;
mod rush;
mod save;
mod seats;
mod start;

use std::collections::VecDeque;
use std::sync::Arc;

pub use command::{Command, Refusal};
pub use event::{DescentEvent, TimedEvent};
pub use lesson::{ActiveLesson, Lesson};
pub use playable::TimedCommand;
pub use save::{Resumed, Save};
pub use seats::{MARK_MS, MOST_LAG_MS, Mark, Marked, ORDER_MS, Presence, Seat};
use serde::{Deserialize, Serialize};
pub use start::usual_level;

use self::fight::Fight;
use super::battle::Battle;
use super::world::{TICK_MS, World};
use super::zone::Zone;
use super::{Campaign, Hero, Progress};
use crate::timing::Aids;
use crate::{Dice, state_hash};

/// Whether a game is going on, or waits at a defeat or a victory for [`Command::GoOn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Playing,
    /// The party has fallen, or has fled a single fight.
    Defeated,
    /// The last keeper has fallen, or a single fight is won.
    Victorious,
}

/// All of a game that is not its lasting [`Progress`]: where everyone is, to the millisecond.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Moment {
    now_ms: i64,
    dice: Dice,
    /// The index of the party's zone in the campaign.
    zone: usize,
    world: World,
    fight: Option<Fight>,
    /// True while the world stands still because a hero has waited long for an order.
    is_world_held: bool,
    standing: Standing,
    /// True while the leader stays beside a shrine or a sealed stair, so that each visit acts only once.
    is_visiting: bool,
    aids: Aids,
    /// In a single fight, the index of its encounter in the zone. It is `None` in a whole game.
    skirmish: Option<usize>,
    /// One for each hero while each has a player of its own. It is empty while one player has them all.
    seats: Vec<Seat>,
    /// When a hero began to wait on the stair for the other players.
    on_stair_since_ms: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Game {
    campaign: Arc<Campaign>,
    progress: Progress,
    moment: Moment,
    /// The events that the caller has yet to take.
    events: VecDeque<TimedEvent>,
}

impl Game {
    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn zone(&self) -> &Zone {
        &self.campaign.zones[self.moment.zone]
    }

    pub fn world(&self) -> &World {
        &self.moment.world
    }

    /// Returns the battle, if there is one. It stays for a moment after its outcome.
    pub fn battle(&self) -> Option<&Battle> {
        self.moment.fight.as_ref().map(|fight| &fight.battle)
    }

    pub fn standing(&self) -> Standing {
        self.moment.standing
    }

    /// Says whether this is a single fight, rather than a whole game.
    pub fn is_skirmish(&self) -> bool {
        self.moment.skirmish.is_some()
    }

    /// Returns where the last shrine is, if the party has rested at one in this zone.
    pub fn shrine(&self) -> Option<glam::Vec2> {
        self.zone().layout.shrines.get(self.progress.shrine?).copied()
    }

    pub fn aids(&self) -> Aids {
        self.moment.aids
    }

    pub fn now_ms(&self) -> i64 {
        self.moment.now_ms
    }

    /// Returns the hero at this place in the party as things stand, in a battle or out of one.
    pub fn hero(&self, number: usize) -> Hero {
        match self.battle() {
            Some(battle) if battle.outcome().is_none() => battle.heroes()[number].hero.clone(),
            _ => self.progress.hero(number, &self.campaign.content),
        }
    }

    /// Returns a hash of the whole state. It is the same natively and in wasm, at any frame rate.
    pub fn hash(&self) -> u64 {
        state_hash(&(&self.progress, &self.moment))
    }

    /// Runs until the next event, or until `until_ms` if there is none before. The clock stands still during a
    /// [`lesson`](Self::lesson), and unless the [`standing`](Self::standing) is playing.
    pub fn next_event(&mut self, until_ms: i64) -> Option<TimedEvent> {
        while self.events.is_empty() && self.moment.standing == Standing::Playing {
            let tick_ms = (self.now_ms() / TICK_MS + 1) * TICK_MS;
            let stop_ms = until_ms.min(tick_ms).min(self.holds_at_ms()).max(self.now_ms());
            let (reached_ms, event) = self.run_battle(stop_ms);
            self.pass_to(reached_ms);
            let has_event = event.is_some();
            if let Some(event) = event {
                self.observe(event);
            }
            if reached_ms == tick_ms {
                self.tick();
            } else if !has_event {
                break;
            }
        }
        self.events.pop_front()
    }

    /// Moves the game's clock, and the world's unless that is held, on to `at_ms`.
    fn pass_to(&mut self, at_ms: i64) {
        let ms = at_ms - self.moment.now_ms;
        self.moment.now_ms = at_ms;
        self.progress.played_ms = self.progress.played_ms.saturating_add(ms as u64);
        if !self.moment.is_world_held {
            self.moment.world.pass(ms, &self.campaign.zones[self.moment.zone].layout.grid);
        }
    }

    fn tick(&mut self) {
        if !self.moment.is_world_held {
            let middle = self.battle().map(|battle| battle.formation().middle);
            let outcome = self.moment.world.tick(&self.campaign.zones[self.moment.zone], middle);
            for roamer in outcome.noticed {
                self.report(DescentEvent::Noticed(roamer));
            }
            for roamer in outcome.arrived {
                self.engage(roamer);
            }
        }
        self.tend_seats();
        if self.moment.fight.is_some() { self.tend_fight() } else { self.explore() }
    }

    fn report(&mut self, report: DescentEvent) {
        self.events.push_back(TimedEvent { at_ms: self.now_ms(), report });
    }
}
