//! Shows the rings that warn of a foe's blows, and gives each press to the blow that it was meant for.

use serde::{Deserialize, Serialize};

use super::blow::Threat;
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId};
use crate::timing::{Aids, Windows};

/// A press this soon after a blow that went unanswered is taken to have been meant for that blow.
const LATE_MS: i64 = 450;

/// The button that answers a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Parry,
    /// A ground wave cannot be parried.
    Jump,
}

/// The warning before a blow, against which the player times a defence. Its times are on the battle's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub foe: FoeId,
    /// The index of the attack in the foe's definition.
    pub attack: usize,
    /// The hero whom the blow is for, or `None` if it is for the whole party.
    pub target: Option<HeroId>,
    /// When the ring appears.
    pub shown_ms: i64,
    /// When the blow lands. A press at this time is perfect.
    pub contact_ms: i64,
    pub windows: Windows,
    pub answer: Answer,
    /// The blow's place in its chain, from 0.
    pub place: usize,
    /// How many blows its chain has.
    pub chain: usize,
}

/// A ring that is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownRing {
    pub ring: Ring,
    /// The battle's time of the press that answered it, or `None` while it still awaits one.
    pub pressed_ms: Option<i64>,
}

/// A press that has been given to a blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Defence {
    pub player: Option<HeroId>,
    pub at_ms: i64,
    pub answer: Answer,
}

/// A blow that one player let land with no press.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Unanswered {
    pub player: Option<HeroId>,
    pub contact_ms: i64,
}

impl Battle {
    /// Returns every ring that is on screen now, in the order of their blows. Where several players must answer one, it
    /// counts as answered once they all have.
    pub fn rings(&self) -> impl Iterator<Item = ShownRing> + Clone {
        self.shown_threats().map(|threat| {
            let last_ms = threat.defences.last().map(|defence| defence.at_ms);
            ShownRing { ring: threat.ring, pressed_ms: last_ms.filter(|_| self.closes_ms(threat).is_none()) }
        })
    }

    /// Returns those of the [`rings`](Self::rings) that one hero's own player must answer.
    pub fn rings_of(&self, hero: HeroId) -> impl Iterator<Item = ShownRing> + Clone {
        let own = self.shown_threats().filter(move |threat| self.is_for(threat.ring, Some(hero)));
        own.map(move |threat| ShownRing {
            ring: threat.ring,
            pressed_ms: threat.defence_of(Some(hero)).map(|defence| defence.at_ms),
        })
    }

    fn shown_threats(&self) -> impl Iterator<Item = &Threat> + Clone {
        self.threats().iter().filter(|threat| threat.grade.is_none() && threat.ring.shown_ms <= self.now_ms())
    }

    fn is_for(&self, ring: Ring, player: Option<HeroId>) -> bool {
        player.is_none_or(|hero| {
            ring.target.is_none_or(|target| target == hero) && self.is_standing(FighterId::Hero(hero))
        })
    }

    /// Returns when the last window on a blow closes, or `None` if it awaits nobody's press.
    pub(super) fn closes_ms(&self, threat: &Threat) -> Option<i64> {
        let Ring { contact_ms, windows, .. } = threat.ring;
        let awaited = self.answerers(threat.ring).into_iter().filter(|&player| threat.defence_of(player).is_none());
        let waits_ms = awaited.map(|player| self.aids_of(player)).filter(|aids| !aids.is_assisted).map(Aids::waits_ms);
        Some(contact_ms + i64::from(windows.dodge_ms) + 1 + waits_ms.max()?)
    }

    /// Returns the first of the [`rings`](Self::rings) that awaits a press, or else one that has been answered.
    pub fn ring(&self) -> Option<ShownRing> {
        self.rings().find(|shown| shown.pressed_ms.is_none()).or_else(|| self.rings().last())
    }

    /// Returns the rings of the chain under way whose blows are still to be settled, shown yet or not.
    pub fn rings_to_come(&self) -> impl Iterator<Item = Ring> {
        self.threats().iter().filter(|threat| threat.grade.is_none()).map(|threat| threat.ring)
    }

    /// Gives a press to the blow that is nearest to it in time. Only a blow's first press counts.
    pub(super) fn press_defence(&mut self, player: Option<HeroId>, at_ms: i64, answer: Answer) {
        let distance_ms = |threat: &Threat| (at_ms - threat.ring.contact_ms).abs();
        let shown = self
            .threats()
            .iter()
            .enumerate()
            .filter(|(_, threat)| threat.ring.shown_ms <= at_ms && self.is_for(threat.ring, player));
        let nearest = shown.min_by_key(|(_, threat)| distance_ms(threat));
        let open = nearest.filter(|(_, threat)| threat.grade.is_none() && threat.defence_of(player).is_none());
        let open = open.map(|(index, threat)| (index, threat.ring, distance_ms(threat)));
        if let Some(late_ms) = self.take_unanswered(player).map(|contact_ms| at_ms - contact_ms)
            && late_ms <= LATE_MS
            && open.is_none_or(|(_, _, distance_ms)| late_ms < distance_ms)
        {
            self.report(BattleEvent::TooLate { hero: player, error_ms: late_ms });
            return;
        }
        let Some((index, ring, _)) = open else { return };
        self.threats_mut()[index].defences.push(Defence { player, at_ms, answer });
        for hero in player.map_or_else(|| self.targets_of(ring), |hero| vec![hero]) {
            match answer {
                Answer::Parry => self.perform(hero, "dodge"),
                Answer::Jump if self.heroes[hero.0].statuses.is_bound() => {}
                Answer::Jump => self.perform(hero, "jump"),
            }
        }
    }

    /// Forgets the last blow that a player left unanswered, and returns when it landed.
    pub(super) fn take_unanswered(&mut self, player: Option<HeroId>) -> Option<i64> {
        let place = self.unanswered.iter().position(|blow| blow.player == player)?;
        Some(self.unanswered.remove(place).contact_ms)
    }
}
