//! Teaches Descent's timing: the first strike and the first defence of a game stop the clock until the player presses.

use super::Game;
use crate::descent::Milestone;
use crate::timing::Aids;

/// In a lesson, a press that is earlier than the mark by more than this is ignored, so that the lesson cannot be
/// failed.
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
    /// Returns the milestone that records this lesson as learnt.
    fn milestone(self) -> Milestone {
        match self {
            Self::Strike => Milestone::LearntToStrike,
            Self::Defend => Milestone::LearntToDefend,
        }
    }
}

impl Game {
    /// Returns the lesson that is under way. There are none in a single fight, or with the timing assist.
    pub fn lesson(&self) -> Option<ActiveLesson> {
        let fight = self.moment.fight.as_ref()?;
        if self.is_skirmish() || self.aids().is_assisted {
            return None;
        }
        let (lesson, battle_ms) = match (fight.battle.sweep(), fight.battle.ring()) {
            (Some(sweep), _) => (Lesson::Strike, sweep.middle_ms()),
            (None, Some(shown)) if shown.pressed_ms.is_none() => (Lesson::Defend, shown.ring.contact_ms),
            _ => return None,
        };
        if self.progress.milestones.contains(&lesson.milestone()) {
            return None;
        }
        Some(ActiveLesson { lesson, mark_ms: fight.began_ms + battle_ms })
    }

    /// Returns the time that the game's clock may not pass.
    pub(super) fn holds_at_ms(&self) -> i64 {
        self.lesson().map_or(i64::MAX, |lesson| lesson.mark_ms)
    }

    /// Gives the battle a press, which also ends any lesson that it is in time for.
    pub(super) fn press(&mut self, at_ms: i64) {
        let mut at_ms = at_ms.min(self.now_ms());
        let aids = self.aids();
        let lesson = self.lesson();
        let Some(fight) = &mut self.moment.fight else { return };
        if let Some(ActiveLesson { lesson, mark_ms }) = lesson {
            if at_ms < mark_ms - NEAR_ENOUGH_MS {
                return;
            }
            self.progress.milestones.insert(lesson.milestone());
            // The clock has waited for this press, so no latency has made it late.
            fight.battle.aid(Aids { latency_ms: 0, ..aids });
            at_ms = at_ms.min(mark_ms);
        }
        fight.battle.press(at_ms - fight.began_ms);
        fight.battle.aid(aids);
    }
}
