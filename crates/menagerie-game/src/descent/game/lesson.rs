//! The first sweep and the first ring of a campaign stop at their marks, and wait for the press.

use super::Game;
use crate::descent::Milestone;
use crate::timing::Aids;

/// In a lesson, a press that is earlier than this is let pass, so that it cannot be failed.
const NEAR_ENOUGH_MS: i64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Strike,
    Defend,
}

/// A lesson that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveLesson {
    pub lesson: Lesson,
    /// The game's time at which the clock stops until the player presses.
    pub mark_ms: i64,
}

impl Lesson {
    fn deed(self) -> Milestone {
        [Milestone::LearntToStrike, Milestone::LearntToDefend][self as usize].clone()
    }
}

impl Game {
    /// The lesson that is under way, and the game's time at which it waits.
    pub fn lesson(&self) -> Option<ActiveLesson> {
        let fight = self.moment.fight.as_ref().filter(|_| !self.is_skirmish() && !self.aids().is_assisted)?;
        let ring =
            || fight.battle.ring().filter(|it| it.pressed_ms.is_none()).map(|it| (Lesson::Defend, it.ring.contact_ms));
        let (lesson, mark_ms) = fight.battle.sweep().map(|it| (Lesson::Strike, it.middle_ms())).or_else(ring)?;
        (!self.progress.milestones.contains(&lesson.deed()))
            .then_some(ActiveLesson { lesson, mark_ms: fight.began_ms + mark_ms })
    }

    pub(super) fn holds_at_ms(&self) -> i64 {
        self.lesson().map_or(i64::MAX, |it| it.mark_ms)
    }

    pub(super) fn press(&mut self, at_ms: i64) {
        let (mut at_ms, aids) = (at_ms.min(self.now_ms()), self.aids());
        let lesson = self.lesson();
        let Some(fight) = &mut self.moment.fight else { return };
        if let Some(ActiveLesson { lesson, mark_ms }) = lesson {
            if at_ms < mark_ms - NEAR_ENOUGH_MS {
                return;
            }
            self.progress.milestones.insert(lesson.deed());
            // The clock has waited for this press, so no latency has made it late.
            fight.battle.aid(Aids { latency_ms: 0, ..aids });
            at_ms = at_ms.min(mark_ms);
        }
        fight.battle.press(at_ms - fight.began_ms);
        fight.battle.aid(aids);
    }
}
